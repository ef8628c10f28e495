//! How long a tab has been in use, and where it has been.

use std::time::Instant;

use indexmap::IndexSet;
use url::Url;

use crate::driver::launch::Recycling;

/// Storage is carried over one origin at a time. With more than this, the context is kept.
pub const MAX_ORIGINS: usize = 200;

/// How much a tab has been used.
pub struct Wear {
    since: Instant,
    navigations: usize,
    document: u32,
    pub origins: IndexSet<String>,
}

impl Default for Wear {
    fn default() -> Self {
        Self { since: Instant::now(), navigations: 0, document: 0, origins: IndexSet::new() }
    }
}

impl Wear {
    pub fn has_reached(&self, limits: Recycling) -> bool {
        self.navigations >= limits.navigations || self.since.elapsed() >= limits.age
    }

    pub fn saw(&mut self, document: u32, address: &str) {
        if std::mem::replace(&mut self.document, document) != document {
            self.navigations += 1;
            let origin = Url::parse(address).ok().map(|url| url.origin()).filter(url::Origin::is_tuple);
            self.origins.extend(
                origin.filter(|_| self.origins.len() <= MAX_ORIGINS).map(|origin| origin.ascii_serialization()),
            );
        }
    }

    pub fn origins(&self) -> impl Iterator<Item = String> {
        self.origins.iter().cloned()
    }
}
