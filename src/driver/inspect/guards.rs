//! What stands between an inspecting caller and the page: the redactor, and the permission to run scripts.

use std::time::Duration;

use crate::driver::answer::{Cause, Result};
use crate::driver::launch::BrowserOptions;
use crate::driver::privacy::redact::Redactor;
use crate::driver::tab::credentials;
use crate::driver::tabs::Tabs;

/// The logs of a busy page are wanted most, so its fields are waited for only briefly.
const GLANCE_LIMIT: Duration = Duration::from_secs(3);

pub async fn redactor(tabs: &mut Tabs) -> Result<Redactor> {
    let known = known_in_fields(tabs).await;
    credentials::redactor(tabs.active()?, known).await
}

/// What was typed in any tab, and what the page's private fields hold now, unless it is blocked or busy.
pub async fn known_in_fields(tabs: &mut Tabs) -> Vec<String> {
    let glance = async { tabs.active()?.glance().await };
    let view = tokio::time::timeout(GLANCE_LIMIT, glance).await.ok().and_then(Result::ok);
    let mut known: Vec<_> = view.iter().flat_map(|view| credentials::private_values(view)).collect();
    known.extend(tabs.all().iter().flat_map(|tab| tab.privacy.typed_texts()).map(str::to_owned));
    known
}

/// Every way to run a caller's own script passes here.
pub fn check_script(options: &BrowserOptions, what: &str) -> Result<()> {
    if options.allow_evaluate {
        return Ok(());
    }
    let what = format!("Nothing was done: {what} needs pagelens to be started with --allow-evaluate.");
    Err(Cause::NotAllowed.says(what).into())
}
