//! Prints the answers of a batch: one with an id as soon as it is ready, and any other after those before it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use crate::cli::{Failure, print};

/// With this many answers behind a slow job, no further job is begun, so that memory stays flat.
const MAX_WAITING: usize = 64;

#[derive(Default)]
pub struct Order {
    jobs: Mutex<Jobs>,
    printed: Condvar,
}

/// By the number of their line.
#[derive(Default)]
struct Jobs {
    begun: BTreeSet<usize>,
    waiting: BTreeMap<usize, String>,
}

impl Order {
    /// Call it in the order of the lines.
    pub fn begin(&self, line: usize) {
        self.jobs().begun.insert(line);
    }

    pub fn end(&self, line: usize, answer: String, has_id: bool) -> Result<(), Failure> {
        let mut jobs = self.jobs();
        jobs.begun.remove(&line);
        let mut due = Vec::new();
        if has_id {
            due.push(answer);
        } else {
            jobs.waiting.insert(line, answer);
        }
        let first_open = jobs.begun.first().copied().unwrap_or(usize::MAX);
        let later = jobs.waiting.split_off(&first_open);
        due.extend(std::mem::replace(&mut jobs.waiting, later).into_values());
        self.printed.notify_all();
        due.iter().try_for_each(|answer| print(answer))?;
        drop(self.printed.wait_while(jobs, |jobs| jobs.waiting.len() >= MAX_WAITING));
        Ok(())
    }

    fn jobs(&self) -> MutexGuard<'_, Jobs> {
        self.jobs.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
