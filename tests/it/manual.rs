//! The manual's examples and links. Its Rust examples are doc tests.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::hanoi;

fn files_in(folder: &Path, ending: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let found = paths.flat_map(|path| {
        if path.is_dir() {
            files_in(&path, ending)
        } else {
            vec![path]
        }
    });
    found
        .filter(|path| path.extension().is_some_and(|found| found == ending))
        .collect()
}

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn pages() -> Vec<(PathBuf, String)> {
    let mut paths = files_in(&root().join("docs"), "md");
    paths.push(root().join("README.md"));
    paths
        .into_iter()
        .map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
        .collect()
}

fn blocks(language: &str) -> Vec<String> {
    let fence = format!("\n```{language}\n");
    let within = |text: &str| text.split("```").next().unwrap().to_owned();
    (pages().iter())
        .flat_map(|(_, text)| text.split(&fence).skip(1).map(within).collect::<Vec<_>>())
        .collect()
}

#[cfg(unix)]
#[test]
fn console_examples_print_what_they_show() {
    let blocks = blocks("console");
    assert!(blocks.len() > 5);
    for block in blocks {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("submissions")).unwrap();
        fs::write(
            folder.path().join("submissions/ada.txt"),
            hanoi(["solve", "-n4"]).ok(),
        )
        .unwrap();
        for example in format!("\n{block}").split("\n$ ").skip(1) {
            let (line, shown) = example.split_once('\n').unwrap_or((example, ""));
            let ran = crate::support::shell(line, folder.path());
            assert!(ran.status < 2, "{line}\n{}", ran.stderr);
            assert_eq!(ran.stdout.trim_end(), shown.trim_end(), "{line}");
        }
    }
}

/// These open a browser, install things or make whole class sets, which other tests do.
#[test]
fn shell_examples_use_real_commands_flags_and_values() {
    let mut checked = 0;
    for line in blocks("sh").concat().lines() {
        let words = line
            .strip_prefix("hanoi ")
            .or(line.strip_prefix("cargo run -- "))
            .or(line
                .strip_prefix("cargo ")
                .filter(|it| it.starts_with("lab ")));
        if let Some(words) = words.and_then(|words| words.split(" #").next()) {
            let help = hanoi(words.split_whitespace().chain(["--help"]));
            assert!(help.stdout.contains("Usage:"), "{line}\n{}", help.stderr);
            checked += 1;
        }
    }
    assert!(checked > 15);
}

#[test]
fn links_lead_to_pages_and_headings_that_exist() {
    let anchor = |heading: &str| {
        let words = heading
            .trim_start_matches('#')
            .trim()
            .to_lowercase()
            .replace(' ', "-");
        words.replace(|c: char| !c.is_alphanumeric() && c != '-', "")
    };
    for (path, text) in pages() {
        let prose: String = text
            .split("```")
            .step_by(2)
            .flat_map(|part| part.split('`').step_by(2))
            .collect();
        let links = prose
            .split("](")
            .skip(1)
            .chain(prose.split("src=\"").skip(1));
        for link in links
            .filter_map(|rest| rest.split([')', '"']).next())
            .filter(|link| !link.starts_with("http"))
        {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() {
                path.clone()
            } else {
                path.with_file_name(file)
            };
            let bytes = fs::read(target).unwrap_or_else(|_| panic!("{link} in {}", path.display()));
            let page = String::from_utf8_lossy(&bytes);
            let mut headings = page
                .lines()
                .filter(|line| line.starts_with('#'))
                .map(anchor);
            assert!(
                heading.is_empty() || headings.any(|found| found == heading),
                "{link} in {}",
                path.display()
            );
        }
    }
}
