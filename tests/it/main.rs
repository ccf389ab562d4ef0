//! Tests through the public library and the `hanoi` command. They share one binary, because each
//! binary links Typst again.

mod support;

#[cfg(feature = "cli")]
mod check_command;
#[cfg(feature = "worksheet")]
mod class;
#[cfg(feature = "worksheet")]
mod course;
mod diagnosis;
mod events;
mod figures;
#[cfg(all(target_os = "linux", feature = "worksheet"))]
mod grade;
#[cfg(unix)]
mod listings;
#[cfg(feature = "worksheet")]
mod manual;
mod move_lists;
mod narration;
#[cfg(all(unix, feature = "worksheet"))]
mod output_files;
#[cfg(feature = "cli")]
mod program_output;
#[cfg(feature = "cli")]
mod programs;
mod recurrences;
#[cfg(all(unix, feature = "cli"))]
mod released_output;
mod self_checks;
#[cfg(feature = "cli")]
mod solve_command;
mod solvers;
#[cfg(feature = "cli")]
mod step_command;
mod structure;
mod student_code;
mod traces;
mod typed_mathematics;
#[cfg(feature = "worksheet")]
mod worksheets;
