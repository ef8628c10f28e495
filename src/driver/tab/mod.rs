//! One tab: its page, the latest view of it, and what the caller has been told.

mod bounds;
mod crawl;
#[cfg(feature = "inspect")]
pub mod credentials;
mod dialog;
mod locate;
#[cfg(feature = "inspect")]
pub mod pause;
mod requests;
mod rest;
mod state;
mod wear;

pub use bounds::{is_past_limit, judged_address, refused_address, too_large};
pub use locate::{await_spot, check_may_return, locate, reference};
#[cfg(feature = "inspect")]
pub use pause::pause_place;
pub use requests::{awaited_requests, request_news};
pub use rest::{come_to_rest, loading_sign, look_at_rest};
pub use state::Tab;
pub use wear::MAX_ORIGINS;

/// Without the debugger, no page is ever paused.
#[cfg(not(feature = "inspect"))]
pub async fn pause_place(_: &Tab) -> super::answer::Result<Option<String>> {
    Ok(None)
}
