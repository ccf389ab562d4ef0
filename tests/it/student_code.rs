//! `#[trace]` and `record` on functions as students write them. Warnings are errors here, since
//! the attribute must cause none.
#![deny(warnings)]

use hanoi::prelude::*;
use hanoi::trace::Event;

use crate::support::trace_of;

/// Each step as the running call's line and what happens there.
fn steps(trace: &Trace) -> Vec<(u32, Event)> {
    let cursors = (0..trace.step_count()).map(|step| trace.at_step(step).unwrap());
    cursors
        .map(|cursor| (cursor.stack().pop().unwrap().line, cursor.event()))
        .collect()
}

fn returning(value: &str) -> Event {
    Event::Return(Some(value.to_owned()))
}

#[test]
fn any_integer_counts_disks_and_any_name_is_a_peg() {
    macro_rules! tower_with {
        ($disk:ty, $peg:ty, $pegs:expr) => {{
            #[trace]
            fn tower(n: $disk, a: $peg, b: $peg, c: $peg) {
                if n > 0 {
                    tower(n - 1, a, c, b);
                    move_disk(n, a, c);
                    tower(n - 1, b, a, c);
                }
            }
            let [a, b, c] = $pegs;
            record(|| tower(3, a, b, c))
        }};
    }
    for trace in [
        tower_with!(u8, char, ['A', 'B', 'C']),
        tower_with!(i32, char, ['x', 'y', 'z']),
        tower_with!(usize, &str, ["left", "middle", "right"]),
        tower_with!(u64, &str, ["home", "shed", "école"]),
        tower_with!(i128, u8, [1, 2, 3]),
        tower_with!(u32, usize, [0, 1, 2]),
        tower_with!(i16, i64, [10, 20, 30]),
    ] {
        assert!(trace.moves().eq(trace_of(3).moves()), "{trace}");
        assert_eq!(trace.puzzle(), trace_of(3).puzzle(), "{trace}");
    }
}

#[test]
fn results_and_early_returns_are_recorded_at_their_lines() {
    #[trace]
    fn count_moves(disks: u32) -> u64 {
        // Nothing to move.
        if disks == 0 {
            return 0;
        }

        let smaller = count_moves(disks - 1);
        2 * smaller + 1
    }
    let trace = record(|| count_moves(1));
    let expected = [
        (1, Event::Call),
        (1, Event::Call),
        (4, returning("0")),
        (8, returning("1")),
    ];
    assert_eq!(steps(&trace), expected);
    assert_eq!(trace.at_step(1).unwrap().stack()[0].line, 7);
    assert_eq!(
        trace.at_step(0).unwrap().stack()[0].args,
        [("disks".into(), "1".into())]
    );
    assert_eq!(trace.puzzle(), None);
    assert!(
        trace
            .to_json()
            .contains(r"-> u64 {\n    // Nothing to move.\n    if disks")
    );
    assert_eq!(count_moves(10), 1023);
}

#[test]
fn mutual_recursion_is_one_trace() {
    #[trace]
    fn even(n: u32) -> bool {
        match n {
            0 => true,
            _ => odd(n - 1),
        }
    }
    #[trace]
    fn odd(n: u32) -> bool {
        n != 0 && even(n - 1)
    }
    let trace = record(|| even(2));
    let stack = trace.at_step(2).unwrap().stack();
    let calls: Vec<_> = stack
        .iter()
        .map(|frame| (frame.to_string(), frame.line))
        .collect();
    assert_eq!(
        calls,
        [
            ("even(2)".into(), 4),
            ("odd(1)".into(), 2),
            ("even(0)".into(), 1)
        ]
    );
    assert_eq!(trace.result(), Some("true"));
}

#[test]
fn slices_generics_and_borrows_work() {
    #[trace]
    fn merge_sort<T: Ord + Clone + std::fmt::Debug>(list: &[T]) -> Vec<T> {
        if list.len() <= 1 {
            return list.to_vec();
        }
        let (left, right) = list.split_at(list.len() / 2);
        let (mut left, mut right) = (merge_sort(left), merge_sort(right));
        let mut merged = Vec::new();
        while !left.is_empty() && !right.is_empty() {
            merged.push(if left[0] <= right[0] {
                left.remove(0)
            } else {
                right.remove(0)
            });
        }
        [merged, left, right].concat()
    }
    #[trace]
    fn last_mut(list: &mut [u8]) -> Option<&mut u8> {
        let (first, rest) = list.split_first_mut()?;
        if rest.is_empty() {
            Some(first)
        } else {
            last_mut(rest)
        }
    }
    #[trace]
    fn search(list: &[u8], target: u8, start: usize, end: usize) -> Option<usize> {
        let middle = (start < end).then_some((start + end) / 2)?;
        match list[middle].cmp(&target) {
            std::cmp::Ordering::Equal => Some(middle),
            std::cmp::Ordering::Less => search(list, target, middle + 1, end),
            std::cmp::Ordering::Greater => search(list, target, start, middle),
        }
    }
    let sorted = record(|| merge_sort(&[3, 1, 4, 2]));
    assert_eq!(
        sorted.to_string(),
        "merge_sort([3, 1, 4, 2]) = [1, 2, 3, 4]: 7 calls"
    );
    let mut list = [1, 2];
    assert_eq!(record(|| last_mut(&mut list)).result(), Some("Some(2)"));
    let found = record(|| search(&[1, 3, 5], 4, 0, 3));
    assert_eq!((found.result(), found.puzzle()), (Some("None"), None));
}

#[test]
fn methods_patterns_and_values_without_debug_work() {
    struct Node(Vec<Node>);
    impl Node {
        #[trace]
        fn size(&self, mut call: u32) -> u32 {
            for child in &self.0 {
                call = child.size(call);
            }
            call + 1
        }
    }
    #[trace]
    fn leaves(node: Node, (result, _): (u8, u8)) -> impl Iterator<Item = u8> {
        std::iter::repeat_n(result, node.0.len())
    }
    let tree = Node(vec![Node(vec![]), Node(vec![])]);
    assert_eq!(record(|| tree.size(0)).to_string(), "size(0) = 3: 3 calls");
    assert!(
        record(|| leaves(tree, (7, 8)))
            .to_string()
            .starts_with("leaves(…, 7)")
    );
}

#[test]
fn equal_calls_that_act_differently_are_kept_apart() {
    #[trace]
    fn draw(source: &mut dyn FnMut() -> u8) -> u8 {
        source()
    }
    let mut count = 0;
    let mut source = || {
        count += 1;
        count
    };
    let trace = record(|| draw(&mut source) + draw(&mut source));
    let results: Vec<_> = steps(&trace).into_iter().map(|(_, event)| event).collect();
    assert_eq!(
        (&results[2], &results[4]),
        (&returning("1"), &returning("2"))
    );
}

#[test]
fn a_loop_with_a_traced_helper_is_judged_as_a_whole() {
    #[trace]
    fn shift(disk: u32, from: u32, to: u32) {
        move_disk(disk, from, to);
    }
    #[trace]
    fn solve(n: u32) {
        let pegs = [1, 2, 3];
        for turn in 1..1_usize << n {
            let (from, to) = ((turn & (turn - 1)) % 3, ((turn | (turn - 1)) + 1) % 3);
            shift(turn.trailing_zeros() + 1, pegs[from], pegs[to]);
        }
    }
    for disks in 1..=4 {
        assert!(diagnose(&record(|| solve(disks))).is_passed(), "{disks}");
    }
}

#[test]
fn an_illegal_move_is_shown_at_the_call_that_made_it() {
    #[trace]
    fn tower(n: u32, source: &str, inter: &str, dest: &str) {
        if n > 0 {
            tower(n - 1, source, inter, dest);
            move_disk(n, source, dest);
        }
    }
    let trace = record(|| tower(2, "left", "middle", "right"));
    let cursor = trace.at_move(trace.first_illegal().unwrap()).unwrap();
    assert_eq!(
        cursor.stack().pop().unwrap().to_string(),
        "tower(2, left, middle, right)"
    );
    assert_eq!(cursor.position().unwrap().to_string(), "CA");
    assert!(
        trace
            .to_string()
            .contains("disk 2 may not go on the smaller disk 1")
    );
}

#[test]
fn every_runaway_is_stopped_and_explained() {
    #[trace]
    fn same(n: u32) -> u32 {
        if n == 0 { 0 } else { same(n) }
    }
    #[trace]
    fn under(n: u32) -> u32 {
        under(n - 1)
    }
    #[trace]
    fn wide(n: u32) -> u64 {
        if n < 2 { 1 } else { wide(n - 1) + wide(n - 2) }
    }
    #[trace]
    fn bulky(n: usize) -> u8 {
        let room = std::hint::black_box([0; 50_000]);
        bulky(n + 1) + room[n]
    }
    #[trace]
    fn spin(n: u32) {
        while std::hint::black_box(n) > 0 {}
    }
    #[trace]
    fn shuffle(n: u32) {
        loop {
            move_disk(n, 'A', 'B');
        }
    }
    for (trace, words) in [
        (
            record(|| same(3)),
            "2,000 calls deep. These calls repeat forever: same(3) → same(3).",
        ),
        (
            record(|| under(2)),
            "under(0), line 2: attempt to subtract with overflow",
        ),
        (record(|| wide(90)), "1,000,000 calls"),
        (record(|| bulky(0)), "bulky(0) → bulky(1)"),
        (
            record(|| spin(1)),
            "spin(1), line 2, after running 20,000,000 lines",
        ),
        (record(|| shuffle(1)), "1,000,000 moves"),
        (record(|| move_disk(-1, 'A', 'B')), "there is no disk -1"),
    ] {
        assert!(trace.stopped().unwrap().contains(words), "{trace}");
        assert!(trace.at_step(trace.step_count() - 1).is_ok());
    }
    assert_eq!(record(|| wide(4)).to_string(), "wide(4) = 5: 9 calls");

    let outside = std::panic::catch_unwind(|| same(1)).unwrap_err();
    assert!(
        outside
            .downcast_ref::<String>()
            .unwrap()
            .contains("record(|| same(...))")
    );
}
