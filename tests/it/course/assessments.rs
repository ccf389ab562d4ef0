//! Versions of the homework and the quiz, each solved from the words of its own questions.

use super::{Key, strings};

fn versions(name: &str) -> impl Iterator<Item = Key> {
    (0..8).map(move |seed| Key::new(name, &["--seed", &seed.to_string()]))
}

#[test]
fn homework() {
    for key in versions("homework") {
        let moves = key.asking("Write the moves that");
        assert_eq!(moves.blanks(), moves.call().table());

        let stack = key.asking("Complete the call stack");
        let stacks = stack.call().stacks();
        let calls = stacks[stack.numbers()[0] as usize - 1][1..].iter().rev();
        assert_eq!(stack.blanks(), strings(calls.map(|call| call.label())));

        let robot = key.asking("A robot");
        let budget = robot.numbers()[0] * robot.numbers()[1] * 3600;
        assert_eq!(robot.number(), u64::from((budget + 1).ilog2()));

        // G(1) = first, and G(n) = times G(n - 1) - less.
        let table = key.asking("Let G(1)");
        let [_, first, times, _, less, ..] = table.numbers()[..] else {
            panic!("{}", table.prompt());
        };
        let values = std::iter::successors(Some(first), |value| Some(times * value - less));
        let mut wanted = strings(values.skip(1).take(4));
        wanted.push(format!("{times}n+{}", first - times));
        assert_eq!(table.blanks(), wanted);

        let binary = key.asking("in binary");
        let zeros = binary.numbers()[0].trailing_zeros();
        assert_eq!(binary.number(), u64::from(zeros) + 1);

        let circle = key.asking("this circle");
        let (short, long) = (circle.numbers()[1], circle.numbers()[2]);
        assert_eq!(circle.number(), 2 * long + short + 2);

        let toll = key.asking("cents");
        let [light, _, heavy] = toll.numbers()[..] else {
            panic!("{}", toll.prompt());
        };
        let disks = 8;
        assert!(super::text(toll.0).contains("Find C(8)"));
        let cost = (1..disks).fold(light, |cost, _| 2 * cost + heavy);
        assert_eq!(toll.number(), cost);
    }
}

#[test]
fn quiz() {
    for key in versions("quiz") {
        assert_eq!(key.questions().count(), 10);

        let call = key.asking("on line 8");
        assert_eq!(call.choice(), call.call().second().label());

        let moves = key.asking("Which moves");
        let pegs = strings(moves.call().movers().iter().map(|call| call.pegs()));
        assert_eq!(moves.choice(), pegs.join(", "));

        let next = key.asking("What happens next");
        let (from, to) = (next.call().1, next.call().3);
        assert_eq!(next.choice(), format!("Disk 2 moves from {from} to {to}."));

        let peg = key.asking("To which peg");
        let mover = peg.call().movers()[peg.numbers()[0] as usize - 1];
        assert!(peg.answer().starts_with(mover.3));

        let depth = key.asking("on the stack");
        assert_eq!(depth.number(), depth.numbers()[0] - depth.numbers()[1] + 1);

        let taller = key.asking("How many moves");
        assert_eq!(taller.number(), (1 << taller.numbers()[2]) - 1);

        let often = key.asking("How many times");
        let rows = often.numbers()[0] - often.numbers()[5];
        assert_eq!(often.number(), 1 << rows);

        let other = key.asking("A different puzzle");
        let [_, first, times, _, extra, ..] = other.numbers()[..] else {
            panic!("{}", other.prompt());
        };
        let fourth = (1..4).fold(first, |value, _| times * value + extra);
        assert_eq!(other.number(), fourth);

        // H(n) + extra doubles at each step.
        let form = key.asking("Which of these");
        let (first, extra) = (form.numbers()[1], form.numbers()[4]);
        assert_eq!(form.choice(), format!("{}⋅2n−{extra}", (first + extra) / 2));
    }
}
