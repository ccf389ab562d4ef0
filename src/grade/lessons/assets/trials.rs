// The root of the program that tries a student's Rust. Each trial is a module.

#![forbid(unsafe_code)]

use hanoi::prelude::*;

include!("trials.rs");

/// Its input is a secret word, the number of a trial, and any typed answer. It has read them before
/// the student's code runs, so nothing that the code prints can pass for the verdict.
fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    std::panic::set_hook(Box::new(|_| {}));
    let judge = move || {
        let mut lines = input.splitn(3, '\n');
        let mut next = || lines.next().unwrap();
        let (secret, trial, answer) = (next(), next(), next());
        let feedback = try_trial(trial.parse().unwrap(), answer);
        let judged = hanoi::view::Judged::from(feedback.panel());
        println!("\n{secret}{}", judged.to_json());
    };
    let thread = std::thread::Builder::new().stack_size(64 << 20);
    let _ = thread.spawn(judge).unwrap().join();
}
