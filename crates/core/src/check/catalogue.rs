//! The known mistakes. Their names, questions and explanations are in `phrases/en.ftl`.

use super::faulty;
use crate::puzzle::Peg;

/// A mistake that students often make, with a solver that makes it.
///
/// ```
/// use hanoi::{check::Mistake, puzzle::Puzzle};
///
/// let mistake: Mistake = "second-call-missing".parse()?;
/// assert_eq!(mistake.trace(&Puzzle::classic(3)?)?.move_count(), 3);
/// assert!(mistake.source().starts_with("fn tower("));
/// # Ok::<(), hanoi::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Mistake {
    /// Never resumes after the first call returns.
    NeverResumes,
    /// Moves before recursing.
    MovesFirst,
    /// Moves after both calls.
    MovesLast,
    /// Second call missing.
    NoSecondCall,
    /// Pegs never swapped.
    NeverSwapped,
    /// Pegs not swapped in the first call.
    FirstNotSwapped,
    /// Pegs not swapped in the second call.
    SecondNotSwapped,
    /// Base case makes no move.
    IdleBaseCase,
    /// Base case at n = 0 makes a move.
    ZeroMovesADisk,
    /// All calls share one set of variables.
    SharedVariables,
    /// Inter and dest exchanged in the outer call.
    OuterCallSwapped,
    /// No base case.
    NoBaseCase,
    /// Base case never reached.
    UnreachableBaseCase,
    /// Argument does not shrink.
    NotShrinking,
    /// Loop that ends on the wrong peg for even n.
    WrongWayForEven,
    /// List cut short.
    CutShort,
    /// Legal, but longer than needed.
    LongerThanNeeded,
}

pub(super) struct Known {
    pub mistake: Mistake,
    /// Scripts and saved tables depend on this, so it never changes.
    pub id: &'static str,
    pub solver: fn(u8, Peg, Peg, Peg),
    pub line: Option<u32>,
    /// Where to look: more than the question, less than the explanation.
    pub pointer: &'static str,
}

/// In the order of [`Mistake`], which is also the order of preference when several fit.
pub(super) static KNOWN: [Known; 17] = [
    Known {
        mistake: Mistake::NeverResumes,
        id: "never-resumes",
        solver: faulty::never_resumes::tower,
        line: Some(6),
        pointer: "Follow the call for 2 disks. Which of its lines have not run yet when the \
            call for 1 disk ends?",
    },
    Known {
        mistake: Mistake::MovesFirst,
        id: "moves-before-recursing",
        solver: faulty::moves_first::tower,
        line: Some(6),
        pointer: "Look at the order of the two calls and the move.",
    },
    Known {
        mistake: Mistake::MovesLast,
        id: "moves-after-both-calls",
        solver: faulty::moves_last::tower,
        line: Some(8),
        pointer: "Look at the order of the two calls and the move.",
    },
    Known {
        mistake: Mistake::NoSecondCall,
        id: "second-call-missing",
        solver: faulty::no_second_call::tower,
        line: None,
        pointer: "Count the steps of the plan, and then the steps that the program does.",
    },
    Known {
        mistake: Mistake::NeverSwapped,
        id: "pegs-never-swapped",
        solver: faulty::never_swapped::tower,
        line: None,
        pointer: "Compare the pegs that each call receives with the pegs that it gives to \
            its own calls.",
    },
    Known {
        mistake: Mistake::FirstNotSwapped,
        id: "first-call-not-swapped",
        solver: faulty::first_not_swapped::tower,
        line: Some(6),
        pointer: "Look at the pegs in the first recursive call.",
    },
    Known {
        mistake: Mistake::SecondNotSwapped,
        id: "second-call-not-swapped",
        solver: faulty::second_not_swapped::tower,
        line: Some(8),
        pointer: "Look at the pegs in the second recursive call.",
    },
    Known {
        mistake: Mistake::IdleBaseCase,
        id: "base-case-makes-no-move",
        solver: faulty::idle_base_case::tower,
        line: Some(3),
        pointer: "Try the smallest tower. What happens for 1 disk?",
    },
    Known {
        mistake: Mistake::ZeroMovesADisk,
        id: "base-case-zero-moves",
        solver: faulty::zero_moves_a_disk::tower,
        line: Some(2),
        pointer: "Compare the size at which the recursion stops with what it does there.",
    },
    Known {
        mistake: Mistake::SharedVariables,
        id: "shared-variables",
        solver: faulty::shared_variables::start,
        line: Some(1),
        pointer: "Write down the caller's four values just before its first call, and \
            again just after.",
    },
    Known {
        mistake: Mistake::OuterCallSwapped,
        id: "outer-call-swapped",
        solver: faulty::outer_call_swapped::solve,
        line: Some(2),
        pointer: "Compare the order of the pegs in the very first call with the order of \
            the parameters.",
    },
    Known {
        mistake: Mistake::NoBaseCase,
        id: "no-base-case",
        solver: |n, a, b, c| faulty::no_base_case::tower(n.into(), a, b, c),
        line: None,
        pointer: "Look for a way through the function that makes no recursive call.",
    },
    Known {
        mistake: Mistake::UnreachableBaseCase,
        id: "unreachable-base-case",
        solver: |n, a, b, c| faulty::unreachable_base_case::tower(n.into(), a, b, c),
        line: Some(2),
        pointer: "Take the call that should have been the last, and follow it line by \
            line.",
    },
    Known {
        mistake: Mistake::NotShrinking,
        id: "argument-does-not-shrink",
        solver: |n, a, b, c| faulty::not_shrinking::tower(n.into(), a, b, c),
        line: Some(6),
        pointer: "Read the arguments down the stack, from one call to the next.",
    },
    Known {
        mistake: Mistake::WrongWayForEven,
        id: "wrong-peg-for-even-n",
        solver: faulty::wrong_way_for_even::tower,
        line: Some(2),
        pointer: "Compare the peg that the tower ends on for odd and for even numbers of \
            disks.",
    },
    Known {
        mistake: Mistake::CutShort,
        id: "cut-short",
        solver: faulty::cut_short::tower,
        line: Some(6),
        pointer: "Look at where the moves stop. Does a loop end too soon, or was only part \
            of the output copied?",
    },
    Known {
        mistake: Mistake::LongerThanNeeded,
        id: "longer-than-needed",
        solver: faulty::longer_than_needed::tower,
        line: None,
        pointer: "Look for a disk that moves twice in a row, or a position that appears twice. \
            Then ask whether the largest disk could take another route.",
    },
];
