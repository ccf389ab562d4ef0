//! The version of each activity that a whole class shares.

use super::{Call, Key, fewest, strings};

const fn usual(disks: u64) -> Call {
    Call(disks, 'A', 'B', 'C')
}

#[test]
fn tracing_calls() {
    let key = Key::new("tracing-calls", &[]);
    assert_eq!(key.asking("Match the values").blanks().concat(), "1ACB2ABC");

    let lines = key.asking("itself do on each line");
    let call = lines.call();
    let middle = format!("disk {} from {} to {}", call.0, call.1, call.3);
    let wanted = [call.first().label(), middle, call.second().label()];
    assert_eq!(lines.blanks(), wanted);

    let stacks = usual(3).stacks();
    let cell =
        |stack: &Vec<Call>, level: usize| stack.get(level).map_or("–".into(), |c| c.label());
    let rows = [2, 1, 0].map(|level| strings(stacks[4..].iter().map(|stack| cell(stack, level))));
    assert_eq!(key.asking("Continue Model 3").blanks(), rows.concat());

    let tallest = key.asking("At most how many");
    assert_eq!(tallest.choice(), tallest.numbers()[0].to_string());

    let Call(disk, from, _, to) = usual(6).movers()[43];
    let answer = key.asking("Find move 44").answer();
    assert!(answer.contains(&format!("disk {disk} from {from} to {to}")));
}

#[test]
fn closed_form() {
    let key = Key::new("closed-form", &[]);
    let table = [31, 63, 127, 2, 4, 8, 16, 32, 64, 128];
    assert_eq!(key.asking("Complete the table.").blanks(), strings(table));
    assert_eq!(key.asking("to predict").blanks(), ["1,023"]);
    assert_eq!(key.asking("Ben has").blanks(), ["29"]);

    let movers = usual(8).movers();
    let often = [5, 1].map(|disk| movers.iter().filter(|call| call.0 == disk).count());
    assert_eq!(key.asking("In a tower of 8").blanks(), strings(often));

    let years = 2f64.powi(64) / 31.6e6 / 1e9;
    let legend = key.asking("In the legend").answer();
    assert!(legend.contains(&format!("{years:.0} billion")), "{legend}");
    assert_eq!(key.asking("crane").blanks(), ["9, 21, 45", "3(2n−1)"]);
}

#[test]
fn binary_counting() {
    let key = Key::new("binary-counting", &[]);
    let next = |disks, after: usize| {
        let movers = usual(disks).movers();
        let rows = movers[after..after + 3].iter();
        strings(rows.flat_map(|call| [call.0.to_string(), call.pegs()]))
    };
    assert_eq!(key.asking("Five disks are on").blanks(), next(5, 21));
    assert_eq!(key.asking("Six disks are on").blanks(), next(6, 37));

    let bits = (9..15u32).map(|k| format!("{k:04b}"));
    let disks = (9..15u32).map(|k| (k.trailing_zeros() + 1).to_string());
    let table = key.asking("Copy the disks");
    assert_eq!(table.blanks(), strings(bits.chain(disks)));

    let gray = |k: u32, width: usize| format!("{:0width$b}", k ^ (k >> 1));
    let lamps = key.asking("for four lamps");
    assert_eq!(lamps.blanks(), strings((8..14).map(|k| gray(k, 4))));
    assert_eq!(key.asking("Eli says").blanks(), [&format!("{:b}", 88), "4"]);
    assert!(
        key.asking("This uses Model 3")
            .answer()
            .contains(&gray(45, 6))
    );
    assert_eq!(key.asking("the other way").blanks(), ["B", "63"]);
}

#[test]
fn variants() {
    let key = Key::new("variants", &[]);
    let line = (2..5).map(|n| fewest("adjacent", 3, n, "C"));
    assert_eq!(key.asking("Use your recurrence:").blanks(), strings(line));

    let trips = key.asking("List its trips").blanks();
    assert_eq!(trips, ["long, long", "1", "long, short, long", "2"]);
    let circle = ["B", "C"].map(|goal| strings((2..5).map(|n| fewest("cyclic", 3, n, goal))));
    assert_eq!(
        key.asking("Use your recurrences").blanks()[1..],
        circle.concat()
    );

    let best = fewest("classic", 4, 7, "D");
    let costs = (2..7).map(|k| 2 * fewest("classic", 4, k, "D") + (1 << (7 - k)) - 1);
    assert_eq!(costs.clone().min(), Some(best));
    let seven = key.asking("Each person tries");
    assert_eq!(seven.blanks(), strings(costs.chain([best])));
}

#[test]
fn unplugged() {
    let key = Key::new("unplugged", &[]);
    assert_eq!(key.asking("Before you play").blanks().concat(), "1ACB");
    let standing = strings(usual(3).stacks().iter().map(Vec::len));
    let record = key.asking("everyone copies it").blanks();
    assert_eq!(record, [usual(3).table(), standing].concat());

    assert_eq!(
        key.asking("Lay the used").blanks(),
        ["1, 2, 4", "7", "3", "3"]
    );
    assert_eq!(key.asking("Predict a game").blanks(), ["15", "4"]);
    assert_eq!(key.asking("six disks").blanks(), ["63", "6"]);
    let home = key.asking("Write the moves of the game");
    assert_eq!(home.blanks(), Call(3, 'C', 'A', 'B').table());
}

#[test]
fn beyond_hanoi() {
    fn calls(n: u32) -> u32 {
        1 + if n < 2 {
            0
        } else {
            calls(n - 1) + calls(n - 2)
        }
    }
    let key = Key::new("beyond-hanoi", &[]);
    assert_eq!(key.asking("Look at the top box").blanks(), ["6", "2 and 1"]);
    assert_eq!(
        key.asking("Count the calls").blanks(),
        strings((1..5).map(calls))
    );
    assert_eq!(key.asking("Ray says").choice(), calls(10).to_string());
    assert_eq!(key.asking("Ray says").blanks(), strings((4..10).map(calls)));
    assert_eq!(
        key.asking("Use your recurrence.").blanks()[..3],
        ["3", "4", "5"]
    );
    assert_eq!(key.asking("g(n / 2)").blanks(), ["7", "8"]);
    assert_eq!(key.asking("search for 85").blanks(), ["7", "3", "1"]);
    assert_eq!(
        key.asking("A sorted list has").blanks(),
        strings([1023_u32.ilog2() + 1])
    );
    let copied = [4_u32, 8, 16, 32].map(|n| n * n.ilog2());
    assert_eq!(
        key.asking("Use your recurrence to").blanks(),
        strings(copied)
    );
    let search = [0, 14, 7, 41, 0, 6, 3, 12, 4, 6, 5, 23, 6, 6, 6, 38];
    assert_eq!(key.asking("Search the list").blanks(), strings(search));
    let three_way: u32 = (0..=4).map(|level| 3_u32.pow(level)).sum();
    assert_eq!(key.asking("three times").blanks()[1], three_way.to_string());
}

#[test]
fn every_activity_states_its_purpose_and_its_core_fits_45_minutes() {
    let listed = crate::support::hanoi(["worksheet", "--list"]).ok();
    let names = listed.lines().filter_map(|line| line.split(' ').next());
    let names = Vec::from_iter(names.filter(|name| !["homework", "quiz"].contains(name)));
    assert!(names.len() >= 7);
    for name in names {
        crate::support::hanoi(["worksheet", name, "--lint", "--minutes", "45"]).ok();
        let key = Key::new(name, &[]).0;
        assert!(
            key.contains("<strong>Purpose.") || key.contains("<strong>Propósito."),
            "{name}"
        );
    }
}
