//! Puts a storage state into a set of cookies.

use std::fmt;
use std::time::Duration;

use serde::Serialize;

use crate::browser::{Context, StorageState};
use crate::driver::answer::{Cause, Result, texts};
use crate::driver::launch::BrowserOptions;

/// What each origin, being a page load, adds to the deadline.
const ORIGIN_ALLOWANCE: Duration = Duration::from_secs(1);

/// How much of a state arrived. Each pair is what was taken and what was offered.
#[derive(Serialize)]
pub struct Imported {
    pub cookies: (usize, usize),
    pub origins: (usize, usize),
    has_more: bool,
}

texts!(Imported { cookies, origins, has_more });

impl Imported {
    pub async fn of(context: &Context, state: &StorageState) -> Result<Self> {
        Ok(Self {
            cookies: (context.add_cookies(&state.cookies).await?, state.cookies.len()),
            origins: (context.write_origins(&state.origins).await?, state.origins.len()),
            has_more: state.has_more,
        })
    }

    fn lacks_some(&self) -> bool {
        self.cookies.0 < self.cookies.1 || self.origins.0 < self.origins.1
    }
}

impl fmt::Display for Imported {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { cookies: (cookies, all_cookies), origins: (origins, all_origins), has_more } = self;
        write!(f, "Imported {cookies} of {all_cookies} cookie(s), ")?;
        write!(f, "and the local storage of {origins} of {all_origins} origin(s).")?;
        if self.lacks_some() {
            f.write_str(" The rest has expired, or the browser or the address policy refused it.")?;
        }
        if *has_more {
            f.write_str(" IndexedDB, files and passkeys are not imported.")?;
        }
        Ok(())
    }
}

/// Gives a session's first context the state that it starts from, if the options have one.
pub async fn seed(context: &Context, options: &BrowserOptions) -> Result<()> {
    let Some(state) = &options.storage_state else { return Ok(()) };
    let late = |_| Cause::Late.says("The storage state did not load in time. `--timeout` raises the limit.");
    let limit = options.timeout.saturating_add(allowance(state));
    let imported = tokio::time::timeout(limit, Imported::of(context, state)).await.map_err(late)??;
    if imported.lacks_some() || imported.has_more {
        tracing::warn!("--storage-state: {imported}");
    }
    Ok(())
}

pub fn allowance(state: &StorageState) -> Duration {
    ORIGIN_ALLOWANCE * state.origins.len() as u32
}
