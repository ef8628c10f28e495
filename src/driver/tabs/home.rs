//! A session's own cookies, and the browser that holds them.

use std::sync::Arc;

use crate::browser::{Chrome, Context};
use crate::driver::answer::Result;
use crate::driver::launch::BrowserOptions;

pub struct Home {
    pub context: Arc<Context>,
    pub chrome: Arc<Chrome>,
}

/// A fresh set of cookies, or else those of the browser's own profile.
pub async fn context(chrome: &Chrome, options: &BrowserOptions, of_profile: bool) -> Result<Arc<Context>> {
    let context = if of_profile { chrome.profile_context() } else { chrome.new_context().await? };
    let folder = options.download_dir.as_deref().and_then(|folder| std::path::absolute(folder).ok());
    // How someone's running browser treats downloads is theirs to say.
    if !of_profile || options.cdp_url.is_none() {
        context.keep_downloads(folder.as_deref()).await?;
    }
    Ok(Arc::new(context))
}
