//! Ends the waits of a call early enough for it to give what has loaded.

use std::time::Duration;

use tokio::time::Instant;

tokio::task_local! {
    /// When the call began, and how long it may wait.
    static ALLOWANCE: (Instant, Duration);
}

/// Does the work of a call that has `limit`. The last part of that is kept for reading the page.
pub fn allowing<F: Future>(limit: Duration, work: F) -> impl Future<Output = F::Output> {
    ALLOWANCE.scope((Instant::now(), limit / 3 * 2), work)
}

/// How much longer the current call may wait for a page.
pub fn time_left() -> Duration {
    ALLOWANCE.try_with(|(began, allowed)| allowed.saturating_sub(began.elapsed())).unwrap_or(Duration::MAX)
}
