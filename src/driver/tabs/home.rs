//! A session's own cookies, and the browser that holds them.

use std::sync::Arc;

use crate::browser::downloads::Downloads;
use crate::browser::{Chrome, Context};
use crate::driver::answer::Result;

pub struct Home {
    pub context: Arc<Context>,
    pub chrome: Arc<Chrome>,
}

/// A fresh set of cookies, or else those of the browser's own profile.
pub async fn context(chrome: &Chrome, downloads: &Downloads, of_profile: bool) -> Result<Arc<Context>> {
    let context =
        if of_profile { chrome.profile_context(downloads).await } else { chrome.new_context(downloads).await };
    Ok(Arc::new(context?))
}
