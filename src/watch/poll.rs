//! Loads one page, and has it judged.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use futures::FutureExt;
use url::Url;

use super::judge::{Finding, Judge, Miss};
use super::state::Memory;
use crate::diagnostic::OUR_FAULT;
use crate::loader::{Engine, LoadError, Loader};
use crate::{LiveError, NetError, PageError};

/// Before a server that stumbled is asked once more. The next run may be a day away.
const PAUSE: Duration = Duration::from_secs(1);

/// Gives back the page's memory, revised. `shown` is its address, masked.
pub async fn poll(
    mut loader: Loader,
    judge: Arc<Judge>,
    address: Url,
    shown: String,
    mut memory: Memory,
) -> (Result<Finding, Miss>, Memory) {
    // Engines read a page differently, so `auto` never goes back to a lighter one.
    loader.lightest = memory.engine.as_deref().and_then(|name| Engine::named(name).ok()).unwrap_or(loader.lightest);
    let mut found = attempt(&loader, &judge, &address, &shown, &mut memory).await;
    if let (Err(_), true) = found {
        tokio::time::sleep(PAUSE).await;
        found = attempt(&loader, &judge, &address, &shown, &mut memory).await;
    }
    (found.0, memory)
}

/// Also tells whether the server or the connection stumbled.
async fn attempt(
    loader: &Loader,
    judge: &Arc<Judge>,
    address: &Url,
    shown: &str,
    memory: &mut Memory,
) -> (Result<Finding, Miss>, bool) {
    // A fault of ours on one page must not stop the rest.
    let ours = || Miss::Passing(OUR_FAULT.into());
    let page = match AssertUnwindSafe(loader.load(address.as_str())).catch_unwind().await {
        Ok(Ok(page)) => page,
        Ok(Err(error)) => return (Err(miss(&error)), is_broken_connection(&error)),
        Err(_) => return (Err(ours()), false),
    };
    // The loader has asked again already where the server named a wait.
    let has_stumbled = page.status() >= Some(500) && !page.headers().any(|(name, _)| name == "retry-after");
    let (judge, shown, mut revised) = (judge.clone(), shown.to_owned(), memory.clone());
    match tokio::task::spawn_blocking(move || (judge.judge(&shown, page, &mut revised), revised)).await {
        Ok((found, revised)) => {
            *memory = revised;
            (found, has_stumbled)
        }
        Err(_) => (Err(ours()), false),
    }
}

fn is_broken_connection(error: &LoadError) -> bool {
    matches!(error, LoadError::Open(LiveError::Net(NetError::Unreachable { .. } | NetError::CutShort { .. })))
}

fn miss(error: &LoadError) -> Miss {
    match error {
        LoadError::Open(LiveError::Net(NetError::RobotsUnreadable { .. })) => Miss::Passing(error.to_string()),
        LoadError::Open(LiveError::Net(cause)) if cause.is_refusal() => Miss::Lasting(error.to_string()),
        LoadError::Read { cause: PageError::Unsupported(_), .. } => Miss::Lasting(error.to_string()),
        _ => Miss::Passing(error.to_string()),
    }
}
