//! Numbers controls.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

/// Hands out the refs of one session, so that no two controls in any of its tabs ever share one.
#[derive(Debug, Clone, Default)]
pub struct Counter(Arc<AtomicU32>);

impl Counter {
    pub fn next(&self) -> u32 {
        self.0.fetch_add(1, Ordering::Relaxed) + 1
    }

    pub fn has_given(&self, reference: u32) -> bool {
        (1..=self.0.load(Ordering::Relaxed)).contains(&reference)
    }
}
