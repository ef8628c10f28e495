//! Reaches the active tab's cookies and storage, and makes what they hold fit to show.

use std::sync::Arc;

use url::Url;

use super::outcome::ANSWER_TOKENS;
use crate::browser::Context;
use crate::driver::answer::{Result, quote};
use crate::driver::session::Session;
use crate::driver::tabs::Tabs;
use crate::text::scrub;

/// In a list, a name or a value is cut to this many characters.
const LISTED_CHARS: usize = 100;
/// More than the answer's tokens can hold.
const WHOLE_CHARS: usize = 16 * ANSWER_TOKENS;

/// The current tab's cookies and storage, or before the first page those that it will have.
pub async fn jar(tabs: &mut Tabs) -> Result<Arc<Context>> {
    match tabs.active() {
        Ok(tab) => Ok(tab.context.clone()),
        Err(_) => tabs.home().await,
    }
}

/// Starts the browser, which no deadline should cut short.
pub async fn start_if_idle(session: &mut Session) -> Result<()> {
    let browser = session.browser().clone();
    browser.gate().pass(jar(&mut session.tabs)).await.map(drop)
}

/// The address of the current page, if it is one of the web.
pub async fn web_address(tabs: &mut Tabs) -> Result<Option<Url>> {
    let Ok(tab) = tabs.active() else { return Ok(None) };
    let (address, _) = tab.page.own_address_and_title().await?;
    Ok(Url::parse(&address).ok().filter(|url| matches!(url.scheme(), "http" | "https")))
}

/// A stored text without the secrets, and without what was typed in confidence.
pub fn conceal(tabs: &Tabs, text: &str) -> String {
    let text = tabs.browser.options().secrets.conceal(text).into_owned();
    tabs.all().iter().fold(text, |text, tab| tab.privacy.conceal_typed(text))
}

/// A stored text as an answer shows it. It is concealed first, since a cut secret would not be recognised.
pub fn shown(tabs: &Tabs, text: &str, is_asked_for: bool) -> String {
    let text = conceal(tabs, text);
    if is_asked_for { quote(&text, WHOLE_CHARS) } else { quote(&scrub(&text), LISTED_CHARS) }
}
