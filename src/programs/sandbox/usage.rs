//! Limits on all the processes of one run together. The kernel's own are for one process each, or
//! for all of a user's, and do not bind root.

use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use walkdir::WalkDir;

use super::Access;
use crate::{Error, Result};

const INTERVAL: Duration = Duration::from_millis(50);
const MAX_PROCESSES: u64 = 32;
const MAX_THREADS: u64 = 512;
const MAX_GIGABYTES: u64 = 2;
const MAX_FILES: usize = 2_000;
const MAX_FILE_MEGABYTES: u64 = 200;

pub(crate) struct Usage {
    /// No process can leave the session that the first one began.
    session: u64,
    folder: PathBuf,
    checked: Instant,
}

impl Usage {
    pub fn of(process: u32, access: &Access) -> Self {
        Self {
            session: process.into(),
            folder: access.folder.clone(),
            checked: Instant::now(),
        }
    }

    /// Fails if a limit has been passed. It looks only now and then, so it may be called often.
    pub fn check(&mut self) -> Result<()> {
        if self.checked.elapsed() < INTERVAL {
            return Ok(());
        }
        let excess = self.of_processes().or_else(|| self.of_files());
        self.checked = Instant::now();
        excess.map_or(Ok(()), |it| {
            Err(Error::new(format!("it was stopped: {it}")))
        })
    }

    fn of_processes(&self) -> Option<String> {
        let (mut processes, mut threads, mut pages) = (0, 0, 0);
        for entry in fs::read_dir("/proc").into_iter().flatten().flatten() {
            let is_process = entry.file_name().as_encoded_bytes()[0].is_ascii_digit();
            let Some(Ok(line)) = is_process.then(|| fs::read(entry.path().join("stat"))) else {
                continue;
            };
            // The numbers are those of proc_pid_stat(5). Field 2 is a name, which may hold anything.
            let line = String::from_utf8_lossy(&line);
            let after_name = line.rsplit(')').next().unwrap_or_default();
            let field = |number: usize| {
                let text = after_name.split_whitespace().nth(number - 3);
                text.and_then(|text| text.parse().ok()).unwrap_or(0_u64)
            };
            if field(6) != self.session {
                continue;
            }
            processes += 1;
            threads += field(20);
            pages += field(24);
            if processes > MAX_PROCESSES {
                return Some(format!("it started over {MAX_PROCESSES} processes"));
            }
        }
        if threads > MAX_THREADS {
            return Some(format!("it started over {MAX_THREADS} threads"));
        }
        (pages * rustix::param::page_size() as u64 > MAX_GIGABYTES << 30)
            .then(|| format!("it used over {MAX_GIGABYTES} GB of memory"))
    }

    fn of_files(&self) -> Option<String> {
        let mut bytes = 0;
        for (count, entry) in WalkDir::new(&self.folder).into_iter().enumerate() {
            if count > MAX_FILES {
                return Some(format!("it made over {MAX_FILES} files"));
            }
            let file = entry.and_then(|entry| entry.metadata());
            bytes += file.map_or(0, |file| file.len());
        }
        (bytes > MAX_FILE_MEGABYTES << 20)
            .then(|| format!("it wrote over {MAX_FILE_MEGABYTES} MB of files"))
    }
}
