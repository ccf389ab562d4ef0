//! The part of the printed course that confronts each misconception.

/// An activity, the title of one of its models, and the ids of the diagnoses that it is for.
const REMEDIES: [(&str, &str, &[&str]); 8] = [
    ("unplugged", "The game", &["never-resumes", "cut-short"]),
    (
        "unplugged",
        "Misprinted cards",
        &[
            "moves-before-recursing",
            "second-call-missing",
            "no-base-case",
            "unreachable-base-case",
            "argument-does-not-shrink",
            "endless-recursion",
        ],
    ),
    (
        "tracing-calls",
        "A function, and one run of it",
        &[
            "shared-variables",
            "base-case-makes-no-move",
            "base-case-zero-moves",
            "outer-call-swapped",
            "wrong-pegs-printed",
            "crashed",
        ],
    ),
    (
        "tracing-calls",
        "A picture of a longer run",
        &[
            "moves-after-both-calls",
            "first-call-not-swapped",
            "second-call-not-swapped",
        ],
    ),
    ("tracing-calls", "Inside the computer", &["did-not-finish"]),
    (
        "recursive-strategy",
        "Snapshots of larger puzzles",
        &["pegs-never-swapped"],
    ),
    (
        "recursive-strategy",
        "Two solved puzzles",
        &["longer-than-needed"],
    ),
    (
        "binary-counting",
        "Shortest solutions from A to C",
        &["wrong-peg-for-even-n"],
    ),
];

/// The activity and the model.
pub(super) fn remedy(diagnosis: &str) -> Option<(&'static str, &'static str)> {
    let found = REMEDIES.iter().find(|(_, _, ids)| ids.contains(&diagnosis));
    found.map(|&(activity, model, _)| (activity, model))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::Mistake;

    #[test]
    fn every_known_mistake_has_a_model_that_exists() {
        assert!(Mistake::all().all(|mistake| remedy(mistake.id()).is_some()));
        for (activity, model, _) in REMEDIES {
            let text = std::fs::read_to_string(format!("exercises/{activity}.md")).unwrap();
            assert!(text.contains(&format!("::: model \"{model}\"")), "{model}");
        }
    }
}
