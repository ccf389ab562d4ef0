//! Trees and figures: what they say, and that they are sound SVG.

use hanoi::prelude::*;
use hanoi::view::{self, Figure, Scale, Tree};

use crate::support::trace_of;

/// The words in a figure, as an XML parser reads them.
fn words(figure: &Figure) -> Vec<String> {
    assert!(!figure.svg().contains("NaN") && !figure.svg().contains("inf\""));
    let document = roxmltree::Document::parse(figure.svg()).unwrap();
    let texts = document
        .descendants()
        .filter(|node| node.has_tag_name("text"));
    texts
        .filter_map(|node| node.text().map(str::to_owned))
        .collect()
}

fn number_before(unit: &str, line: &str) -> u128 {
    let words: Vec<_> = line.split([' ', ']']).collect();
    let place = words
        .iter()
        .position(|word| word.starts_with(unit))
        .unwrap();
    words[place - 1].replace(',', "").parse().unwrap()
}

#[test]
fn a_folded_tree_accounts_for_every_call_and_move() {
    for setup in [
        puzzle(7),
        puzzle(64),
        puzzle(64).cyclic(),
        puzzle(64).pegs(4),
    ] {
        let trace = trace_of(setup);
        let text = Tree::new(&trace).text().unwrap();
        assert!(text.lines().count() <= 130);
        let mut calls = 0;
        let mut moves = 0;
        for line in text.lines() {
            let is_move = line.contains("─ move ");
            (calls, moves) = (calls + u128::from(!is_move), moves + u128::from(is_move));
            if let Some((_, hidden)) = line.split_once("[hides") {
                calls += number_before("call", hidden);
                moves += number_before("move", hidden);
            }
        }
        assert_eq!((calls, moves), (trace.call_count(), trace.move_count()));
    }
}

#[test]
fn a_long_loop_is_cut_and_says_so() {
    let text = Tree::new(&trace_of(puzzle(10).method("gray")))
        .text()
        .unwrap();
    assert!(text.ends_with("[then 895 moves]\n"), "{text}");
}

#[test]
fn a_tree_figure_names_each_swap() {
    let words = words(&Tree::new(&trace_of(3)).figure().unwrap());
    for swap in ["inter ↔ dest", "source ↔ inter"] {
        assert_eq!(words.iter().filter(|word| *word == swap).count(), 3);
    }
}

#[test]
fn the_top_of_a_tree_gives_away_no_count() {
    let text = tree_top(5).to_string();
    assert!(text.contains("move, disk 5"), "{text}");
    assert!(
        ["15", "16", "31"].iter().all(|count| !text.contains(count)),
        "{text}"
    );
}

#[test]
fn no_two_boxes_of_a_tree_overlap() {
    for setup in [
        puzzle(4),
        puzzle(3).cyclic(),
        puzzle(6).pegs(4),
        between("BCABA", "AABCC"),
    ] {
        let figure = Tree::new(&trace_of(setup)).depth(9).figure().unwrap();
        let document = roxmltree::Document::parse(figure.svg()).unwrap();
        let boxes: Vec<[f64; 4]> = (document.descendants())
            .filter(|node| node.has_tag_name("rect") && node.has_attribute("x"))
            .map(|node| {
                ["x", "y", "width", "height"]
                    .map(|name| node.attribute(name).unwrap().parse().unwrap())
            })
            .filter(|[.., height]| *height > 40.0)
            .collect();
        assert!(boxes.len() > 10);
        for (index, a) in boxes.iter().enumerate() {
            let meets =
                |b: &[f64; 4]| (0..2).all(|i| a[i] < b[i] + b[i + 2] && b[i] < a[i] + a[i + 2]);
            assert!(a[0] >= 0.0 && !boxes[..index].iter().any(meets));
        }
    }
}

#[test]
fn a_students_text_stays_text() {
    #[trace]
    fn echo(text: &str) -> usize {
        text.len()
    }
    let tree = Tree::new(&record(|| echo("</text>\"&<script>")));
    assert!(words(&tree.figure().unwrap()).contains(&r#""</text>\"&<script>""#.to_owned()));
    assert!(
        tree.dot()
            .unwrap()
            .contains(r#"echo(text=\"</text>\\\"&amp;<script>\")"#)
    );
}

#[test]
fn the_state_graph_is_a_sierpinski_triangle() {
    let figure = view::state_graph(&Puzzle::classic(3).unwrap(), []).unwrap();
    assert_eq!(words(&figure).len(), 27);
    let document = roxmltree::Document::parse(figure.svg()).unwrap();
    let lines = document
        .descendants()
        .filter_map(|node| node.attribute("points"));
    let lengths: Vec<_> = lines
        .map(|points| {
            points
                .split([' ', ','])
                .map(|n| n.parse().unwrap())
                .collect::<Vec<f64>>()
        })
        .filter(|ends| ends.len() == 4)
        .map(|ends| (ends[0] - ends[2]).hypot(ends[1] - ends[3]).round())
        .collect();
    // Only the true layout makes every move equally long.
    assert_eq!(lengths, [lengths[0]; 39]);
}

#[test]
fn the_hypercube_walk_visits_each_corner_once() {
    let figure = view::hypercube(&trace_of(4)).unwrap();
    let gray: Vec<_> = (0..16)
        .map(|count| format!("{:04b}", count ^ (count >> 1)))
        .collect();
    assert!(figure.alt().contains(&gray.join(", ")));
    assert_eq!(words(&figure).len(), 16);
}

#[test]
fn figures_hold_at_their_limits_and_refuse_beyond() {
    let position = |disks| Position::tower(disks, Peg::B).unwrap();
    let graph =
        |disks| view::state_graph(&Puzzle::classic(disks).unwrap(), trace_of(disks).moves());
    let within = [
        Ok(view::pegs(&position(0), 3)),
        Ok(view::pegs(&position(64), 8)),
        view::monsters(&position(6)),
        view::ruler(&trace_of(8)),
        view::unrolled(&trace_of(10)),
        view::unrolled(&trace_of(puzzle(4).cyclic())),
        view::growth(2, Scale::Log),
        view::growth(24, Scale::Linear),
        view::flowchart(),
        Tree::new(&trace_of(0)).figure(),
        graph(1),
        graph(6),
    ];
    for figure in within {
        assert!(!words(&figure.unwrap()).is_empty());
    }
    let beyond = [
        view::monsters(&position(7)),
        view::ruler(&trace_of(64)),
        view::hypercube(&trace_of(5)),
        view::unrolled(&trace_of(64)),
        view::growth(65, Scale::Log),
        view::fitness(&[]),
        Tree::new(&trace_of(64)).depth(63).figure(),
        graph(64),
    ];
    for figure in beyond {
        assert!(figure.unwrap_err().hint().is_some());
    }
}

/// The points of each element with this name.
fn shapes(figure: &Figure, name: &str) -> Vec<Vec<(f64, f64)>> {
    let document = roxmltree::Document::parse(figure.svg()).unwrap();
    let point = |pair: &str| {
        let (x, y) = pair.split_once(',').unwrap();
        (x.parse().unwrap(), y.parse().unwrap())
    };
    let found = document
        .descendants()
        .filter(|node| node.has_tag_name(name));
    found
        .map(|node| {
            node.attribute("points")
                .unwrap()
                .split(' ')
                .map(point)
                .collect()
        })
        .collect()
}

#[test]
fn an_arrowhead_on_a_cube_touches_only_its_own_edge() {
    for disks in [3, 4] {
        let figure = view::hypercube(&trace_of(puzzle(disks))).unwrap();
        let lines = shapes(&figure, "polyline");
        // The faint edges are drawn first.
        let edges = &lines[..(disks as usize) << (disks - 1)];
        let heads = shapes(&figure, "polygon");
        assert_eq!(heads.len(), (1 << disks) - 1);
        for head in heads {
            let is_near = |edge: &&Vec<(f64, f64)>| {
                (0..=200).map(|step| f64::from(step) / 200.0).any(|share| {
                    let x = edge[0].0 + share * (edge[1].0 - edge[0].0);
                    let y = edge[0].1 + share * (edge[1].1 - edge[0].1);
                    head.iter()
                        .any(|corner| (corner.0 - x).hypot(corner.1 - y) < 5.0)
                })
            };
            assert_eq!(edges.iter().filter(is_near).count(), 1, "{head:?}");
        }
    }
}

#[test]
fn cyclic_pegs_are_joined_by_a_closed_clockwise_ring() {
    let mut pegs = view::Pegs::new(&"AAA".parse().unwrap(), 3);
    let arcs = |pegs: &view::Pegs| {
        let lines = shapes(&pegs.figure(), "polyline").into_iter();
        lines.filter(|line| line.len() > 4).collect::<Vec<_>>()
    };
    assert!(arcs(&pegs).is_empty());
    pegs.is_cyclic = true;
    let ring = arcs(&pegs).concat();
    assert_eq!(ring.first(), ring.last());
    // With y downward, a positive area means clockwise.
    let area: f64 = ring
        .windows(2)
        .map(|it| it[0].0 * it[1].1 - it[1].0 * it[0].1)
        .sum();
    assert!(area > 1000.0);
    assert!(pegs.figure().alt().contains("circle"));
}

#[test]
fn in_the_unrolled_tree_t_names_only_counts() {
    let words = words(&view::unrolled(&trace_of(puzzle(4))).unwrap());
    assert_eq!(words.iter().filter(|word| *word == "n=1").count(), 8);
    let with_t = words.iter().filter(|word| word.contains('T'));
    assert_eq!(
        with_t.map(|word| word.trim()).collect::<Vec<_>>(),
        [
            "T(4)",
            "= 1 + 2T(3)",
            "= 1 + 2 + 4T(2)",
            "= 1 + 2 + 4 + 8T(1)"
        ]
    );
}
