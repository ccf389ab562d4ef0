// The engine as a program, for `hanoi grade`. It reads request.json and writes reply.json. With an
// argument, its standard input and output lead to assets/jobs.py, which runs the student's Python.

#![allow(warnings)]

use std::io::{self, BufRead, Read, Write};

include!("lessons.rs");

fn run_python(job: &str) -> io::Result<String> {
    let (mut from_python, mut to_python) = (io::stdin().lock(), io::stdout().lock());
    writeln!(to_python, "{job}")?;
    loop {
        to_python.flush()?;
        let mut head = [0; 5];
        from_python.read_exact(&mut head)?;
        let [kind, length @ ..] = head;
        let mut bytes = Vec::new();
        (&mut from_python)
            .take(u32::from_be_bytes(length).into())
            .read_to_end(&mut bytes)?;
        if kind == b'E' {
            return Ok(String::from_utf8_lossy(&bytes).into_owned());
        }
        let goes_on = hanoi_lab_web::python::feed(&bytes);
        to_python.write_all(if goes_on { b"y\n" } else { b"n\n" })?;
    }
}

fn main() -> io::Result<()> {
    let python: fn(&str) -> String =
        |job| run_python(job).unwrap_or_else(|_| std::process::exit(1));
    let python = std::env::args().nth(1).map(|_| python);
    let request = std::fs::read_to_string("request.json")?;
    std::fs::write("reply.json", hanoi_lab_web::mark(LESSONS, python, &request))
}
