//! Keeping a long list in a temporary file, so that memory does not grow with it.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};

use crate::check::read::{Entry, Store};
use crate::{Result, files};

const BLOCK_BYTES: usize = Entry::BYTES << 13;

/// Holds the latest block of moves in memory, and any before it in a temporary file.
#[derive(Default)]
pub(crate) struct Spool {
    file: Option<File>,
    blocks: usize,
    latest: Vec<u8>,
    /// Reading and writing go on after a failure, so that [`Spool::check`] must be asked.
    failure: RefCell<Option<io::Error>>,
}

impl Spool {
    pub fn check(&self) -> Result<()> {
        self.failure.borrow().as_ref().map_or(Ok(()), |cause| {
            Err(files::io_error(
                "keep a long list in",
                &std::env::temp_dir(),
                cause,
            ))
        })
    }

    fn write_block(&mut self) -> io::Result<()> {
        let file = match &mut self.file {
            Some(file) => file,
            none => none.insert(tempfile::tempfile()?),
        };
        file.write_all(&self.latest)?;
        self.blocks += 1;
        Ok(())
    }

    fn block(&self, index: usize) -> Vec<[u8; Entry::BYTES]> {
        let Some(mut file) = self.file.as_ref().filter(|_| index < self.blocks) else {
            return self.latest.as_chunks().0.to_vec();
        };
        let mut block = vec![[0; Entry::BYTES]; BLOCK_BYTES / Entry::BYTES];
        let start = SeekFrom::Start(index as u64 * BLOCK_BYTES as u64);
        if let Err(cause) =
            (file.seek(start)).and_then(|_| file.read_exact(block.as_flattened_mut()))
        {
            self.failure.replace(Some(cause));
            block.clear();
        }
        block
    }
}

impl Store for Spool {
    fn keep(&mut self, entry: Entry) {
        self.latest.extend(entry.to_bytes());
        if self.latest.len() == BLOCK_BYTES {
            if let Err(cause) = self.write_block() {
                self.failure.replace(Some(cause));
            }
            self.latest.clear();
        }
    }

    fn entries(&self) -> impl Iterator<Item = Entry> {
        (0..=self.blocks)
            .flat_map(|index| self.block(index))
            .map(Entry::from_bytes)
    }
}
