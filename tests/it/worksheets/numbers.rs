//! Computed numbers, points, shuffled choices and everyday TeX.

use std::collections::HashSet;
use std::fs;

use super::{Desk, between, blanks, sheet, without_tags};
use crate::support::data;

/// A folder whose `a.md` is that file of tests/data.
fn sample(name: &str) -> Desk {
    let desk = Desk::new();
    desk.write(
        "a.md",
        fs::read(data(&format!("worksheets/numbers/{name}.md"))).unwrap(),
    );
    desk
}

fn key(desk: &Desk, flags: &[&str]) -> String {
    desk.run(&[&["a.md", "--format", "md"], flags, &["-o", "out"]].concat())
        .ok();
    desk.read("out/a-key.md")
}

fn printed(body: &str) -> String {
    without_tags(&sheet(body)).trim().to_owned()
}

#[test]
fn a_computed_number_prints_as_a_teacher_writes_it() {
    for (name, on_blanks, as_answer) in [
        ("division-blank", &["8"][..], "**8**"),
        ("float-noise", &["0.3", "1.01", "419.568", "4"], r"**0\.7**"),
    ] {
        let desk = sample(name);
        desk.html(&[]).ok();
        assert_eq!(blanks(&desk.main("a-key.html")), on_blanks);
        assert!(key(&desk, &[]).contains(as_answer));
    }
    let set = r#"[% set x = 16 / 2 %][% set m = {"t": 0.1 * 3} %]"#;
    for (text, expected) in [
        (
            "[= x =] [= m.t =] [= m['t'] =] [= 2 / 3 =] [= '3.0' =]",
            "8 0.3 0.3 0.666666… 3.0",
        ),
        ("a [=- x -=] b [=- x / 2 -=] c", "a8b4c"),
        ("[= x ~ ' s, ' ~ m.t ~ ' s' =]", "8 s, 0.3 s"),
        (
            "[= 3 * m.t ~ ' and ' ~ (x - 1) ~ ' ' ~ x ** 2 ~ ' ' ~ -x =]",
            "0.9 and 7 64 -8",
        ),
        ("[% set s = 'n=' ~ x if x > 1 else x ~ '' %][= s =]", "n=8"),
        (
            "[= [x, m.t] | join(sep=' ') =] [= x | str | length =] [= [x, m.t] =]",
            "8 0.3 1 [8, 0.3]",
        ),
        (
            "[= (x - 1242) | commas =] [= 1234.5 | commas =] [= (2 ** 70) | commas =]",
            "-1,234 1,234.5 1,180,591,620,717,411,303,424",
        ),
        (
            "[= 2.5 | round =] [= (m.t * 10) | round(method='ceil') =] [= 1250 | round(precision=-2) =]",
            "3 3 1300",
        ),
    ] {
        assert_eq!(printed(&format!("{set}{text}")), expected, "{text}");
    }
    Desk::with("[% set size = 1 %][= sise =]")
        .html(&[])
        .refused(&["a.md:4", "`sise`", "size"]);
}

#[test]
fn half_points_and_scientific_notation_reach_every_format() {
    let desk = sample("half-point");
    desk.run(&["a.md", "--format", "pdf,html,docx,md", "-o", "out"])
        .ok();
    let word = desk.tool("unzip", &["-p", "out/a.docx", "word/document.xml"]);
    for text in [
        desk.text("out/a.pdf"),
        desk.read("out/a.html"),
        desk.read("out/a.md"),
        word,
    ] {
        assert!(
            text.contains("(0.5 points)") && text.contains("(2 points)"),
            "{text}"
        );
    }
    for points in ["0", "0.001", "-1", "half", "1001"] {
        let desk = Desk::with(&format!(
            "::: question points={points}\n[= 1 | blank =]\n:::\n"
        ));
        desk.html(&[]).refused(&["a.md:4", "0.01 to 1000"]);
    }
    let desk = sample("scientific-number");
    desk.run(&["a.md"]).ok();
    let key = desk.text("a-key.pdf");
    assert!(
        key.contains("1.8 × 10¹⁹ ± 1 × 10¹⁸") && key.contains("4 × 10⁻⁷"),
        "{key}"
    );
}

#[test]
fn none_of_the_above_stays_last_and_so_does_a_fixed_choice() {
    let fixed = Desk::with(
        "::: question shuffle fixed=1\nWhich?\n\n- [ ] 5\n- [ ] 6\n- [ ] 8\n- [x] Dim un\n:::\n",
    );
    for desk in [sample("none-of-the-above"), fixed] {
        let orders: HashSet<Vec<String>> = ["1", "2", "3", "4", "5", "6"]
            .map(|seed| between(&key(&desk, &["--seed", seed]), "\n- [", "\n"))
            .into();
        assert!(orders.len() > 1);
        assert!(
            orders.iter().all(|order| order[3].starts_with("x] d.")),
            "{orders:?}"
        );
    }
}

#[test]
fn dollar_signs_bars_and_braces_mean_what_the_author_meant() {
    let text = "Sets cost $5-$7 each, or $2/$3. In PHP, $a+$b is a sum.";
    assert_eq!(printed(text), text);
    let formulas = "$n$th, $x=$5, $\\frac{{a}}{{b}}$, $\\frac{{n + 1}}{2}$, $x^{{2}}$";
    assert_eq!(sheet(formulas).matches("<math").count(), 5);
    Desk::with("[% set k = 2 %]$\\frac{{k}}{{b}}$")
        .html(&[])
        .refused(&["double braces"]);

    let desk = sample("bar-in-table-maths");
    desk.html(&[]).ok();
    let cells = between(&desk.main("a.html"), "<math", "</math>");
    let cells: Vec<_> = cells.iter().map(|cell| cell.matches('|').count()).collect();
    assert_eq!(cells, [2, 1]);
    let table = sheet("| $|S|$ | Cost |\n|---|---|\n|$5|$7|\n");
    assert!(
        table.contains("<table") && without_tags(table.split_once("$5").unwrap().1).contains("$7")
    );
    assert_eq!(table.matches("<math").count(), 1);
}

#[test]
fn brackets_grow_round_what_they_hold() {
    // The tallest thing in each picture is its brace, if that has grown.
    let height = |tex: &str| {
        let desk = Desk::with(&format!("$${tex}$$"));
        desk.run(&["a.md"]).ok();
        desk.tool(
            "pdftoppm",
            &["-r", "72", "-gray", "-singlefile", "a.pdf", "page"],
        );
        let page = fs::read(desk.path("page.pgm")).unwrap();
        let rows = page[page.len() - 612 * 792..].chunks(612);
        rows.filter(|row| row.iter().any(|&shade| shade < 200))
            .count()
    };
    let tall = r"\phantom{\sum_{i=1}^k} \phantom{\frac{1}{i}}";
    let small = height(&format!(r"\{{ {tall} \}}"));
    for tex in [
        format!(r"\left\{{ {tall} \right\}}"),
        format!(r"\left. {tall} \middle| x \right."),
    ] {
        assert!(height(&tex) > small + 12, "{tex}");
    }
    let desk = sample("left-right-not-stretched");
    desk.run(&["a.md", "--format", "docx"]).ok();
    let word = desk.tool("unzip", &["-p", "a.docx", "word/document.xml"]);
    assert_eq!(word.matches("<m:begChr").count(), 4);
}

#[test]
fn everyday_latex_builds() {
    let tex = r"\boxed{2^n} \mbox{ so } \textcolor{red}{y} \sum_{\substack{i \\ j}} \text{if $n$ is odd}
                \begin{split} a &= b \end{split} \qed";
    let desk = Desk::with(&format!("$${tex}$$"));
    desk.run(&["a.md", "--format", "pdf,html,docx"]).ok();
    assert!(desk.main("a.html").contains("outline:1px solid"));
    assert!(desk.text("a.pdf").contains("is odd"));
}

#[test]
fn a_code_from_before_these_rules_gives_the_key_as_it_was() {
    for name in [
        "division-blank",
        "float-noise",
        "none-of-the-above",
        "dollar-range",
    ] {
        let released =
            fs::read_to_string(data(&format!("worksheets/numbers/{name}.released-key.txt")))
                .unwrap();
        let code = between(&released, "Version ", "\n").remove(0);
        let desk = sample(name);
        assert!(
            !key(&desk, &["--seed", "2"]).contains(&code),
            "{name} is as it was"
        );
        desk.run(&["a.md", "--format", "md", "--key", &code]).ok();
        // The release had no line for a score, and the seal at the foot covers that line.
        let content = |key: &str| {
            let is_kept = |part: &&str| !part.contains("· Score:") && !part.starts_with("<!--");
            Vec::from_iter(key.split("\n\n").filter(is_kept)).join("\n\n")
        };
        let key = desk.read(&format!("a-{code}-key.md"));
        assert_eq!(content(&key), content(&released));
    }
}
