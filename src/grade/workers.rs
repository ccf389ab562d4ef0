//! Marking the class on all cores. A result is kept under a digest of all that it depends on, so
//! a second run, or one after a killed run, marks only what is new.

use std::num::NonZero;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use super::assignment::Outline;
use super::hand_in::Grader;
use super::inbox::Inbox;
use super::sorting::Pile;
use super::store::Store;
use crate::{Result, digest};

/// Where one student's result is.
pub(super) struct Stored {
    pub key: String,
    pub outline: Vec<Outline>,
    pub is_new: bool,
}

pub(super) struct Workers<'w> {
    pub grader: &'w Grader<'w>,
    pub inbox: &'w Inbox,
    pub store: &'w Store,
    /// A digest of this program, and of all that the teacher gave it to mark with.
    pub settings: String,
}

impl Workers<'_> {
    fn mark(&self, pile: &Pile) -> Result<Stored> {
        let uploads =
            (self.inbox).uploads(pile.files.iter().map(|(place, path)| (*place, &**path)));
        let contents = uploads.iter().flat_map(|upload| {
            let bytes = upload.bytes.as_deref();
            [
                upload.path.as_bytes(),
                bytes.unwrap_or_else(|it| it.message().as_bytes()),
            ]
        });
        let key = digest::hex(&digest::of_parts(
            contents.chain([self.settings.as_bytes()]),
        ));
        let old = self.store.load(&key).filter(|work| !work.is_incomplete);
        let is_new = old.is_none();
        let work = old.map_or_else(|| self.grader.mark(&uploads), Ok)?;
        if is_new {
            self.store.save(&key, &work)?;
        }
        Ok(Stored {
            key,
            outline: work.outline(),
            is_new,
        })
    }

    /// The result of each pile that holds a file. `tick` hears of each as it ends.
    pub fn mark_all(
        &self,
        piles: &[Pile],
        tick: &(dyn Fn() + Sync),
    ) -> Result<Vec<Option<Stored>>> {
        let results = Vec::from_iter(piles.iter().map(|_| OnceLock::new()));
        let next = AtomicUsize::new(0);
        let work = || {
            loop {
                let place = next.fetch_add(1, Ordering::Relaxed);
                match piles.get(place) {
                    None => return,
                    Some(pile) if pile.files.is_empty() => {}
                    Some(pile) if results[place].get_or_init(|| self.mark(pile)).is_ok() => tick(),
                    Some(_) => next.store(piles.len(), Ordering::Relaxed),
                }
            }
        };
        thread::scope(|scope| {
            for _ in 0..thread::available_parallelism().map_or(1, NonZero::get) {
                // Reading a deep recursion takes as much stack as the main thread has.
                let worker = thread::Builder::new().stack_size(16 << 20);
                worker
                    .spawn_scoped(scope, work)
                    .expect("the system has room for a thread");
            }
        });
        results
            .into_iter()
            .map(|it| it.into_inner().transpose())
            .collect()
    }
}
