//! Waits until a tab's page has come to rest.

use std::time::Duration;

use tokio::time::timeout;

use super::state::Tab;
use crate::browser::loading;
use crate::driver::answer::Result;

/// Whether the page settled in time.
pub async fn come_to_rest(tab: &mut Tab, limit: Duration) -> Result<bool> {
    Ok(timeout(limit, loading::settle_load(&tab.page)).await.ok().transpose()?.is_some())
}
