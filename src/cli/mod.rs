//! The command line: arguments and messages only. Each command has a module of its own.

mod browser;
mod check;
mod completions;
mod diagnostic;
mod doctor;
mod flags;
#[cfg(feature = "worksheet")]
mod grade;
mod kernel;
mod lab;
mod lesson;
mod lessons;
mod output;
mod play;
mod program;
mod puzzle;
#[cfg(feature = "worksheet")]
mod roster;
#[cfg(feature = "worksheet")]
mod site;
mod solve;
mod spinner;
mod step;
mod terminal;
mod tree;
mod uninstall;
#[cfg(feature = "worksheet")]
mod worksheet;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::Result;

/// Teach recursion with the Tower of Hanoi.
#[derive(Parser)]
#[command(name = "hanoi", version, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Print the moves that solve a puzzle
    Solve(solve::SolveArgs),
    /// Print the recursion tree of a solver, or of your own program
    Tree(tree::TreeArgs),
    /// Step through a solver or your own program: its pegs, code, call stack and recursion tree
    Step(step::StepArgs),
    /// Solve a puzzle by hand, with hints
    Play(play::PlayArgs),
    /// Replay a list of moves or run a program, or a folder of them, and say what went wrong
    Check(check::Check),
    /// Mark a class's hand-ins: write the marks, feedback for each student, and a page for you
    #[cfg(feature = "worksheet")]
    Grade(Box<grade::Args>),
    /// Write a printable activity, with its key and facilitator notes
    #[cfg(feature = "worksheet")]
    Worksheet(Box<worksheet::Args>),
    /// Set up what is missing, hand out the lessons and open them in JupyterLab
    Lab(lab::Args),
    /// Make and test the notebooks of a lesson that you have written
    Lesson(lesson::Args),
    /// Write the course as a web site that needs only a browser
    #[cfg(feature = "worksheet")]
    Site(site::Args),
    /// Install the notebook kernel for a Jupyter or JupyterHub of your own
    Kernel(kernel::Args),
    /// Say what notebooks lack on this machine, and how to fix it
    Doctor(doctor::Args),
    /// Remove all that `hanoi lab` installed, leaving your notebooks
    Uninstall(uninstall::Args),
    /// Print a script that completes commands in your shell
    Completions(completions::Args),
}

/// How a command ended, unless its input was bad.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Done = 0,
    /// The work that was checked is wrong.
    Wrong = 1,
}

fn run(command: Command) -> Result<Status> {
    match command {
        Command::Solve(args) => solve::run(&args),
        Command::Tree(args) => tree::run(&args),
        Command::Step(args) => step::run(&args),
        Command::Check(args) => check::run(&args),
        #[cfg(feature = "worksheet")]
        Command::Grade(args) => grade::run(&args),
        Command::Play(args) => play::run(&args),
        #[cfg(feature = "worksheet")]
        Command::Worksheet(args) => worksheet::run(&args),
        Command::Lab(args) => lab::run(args),
        Command::Lesson(args) => lesson::run(&args),
        #[cfg(feature = "worksheet")]
        Command::Site(args) => site::run(&args),
        Command::Kernel(args) => kernel::run(args),
        Command::Doctor(args) => doctor::run(args),
        Command::Uninstall(args) => uninstall::run(args),
        Command::Completions(args) => completions::run(args),
    }
}

/// Runs the command named by this process's arguments.
pub fn main() -> ExitCode {
    // SAFETY: this is the first thing that the program does.
    unsafe { crate::lab::use_own_environment() };
    match run(Cli::parse().command) {
        Ok(status) => ExitCode::from(status as u8),
        Err(error) => {
            diagnostic::show(&error);
            ExitCode::from(2)
        }
    }
}
