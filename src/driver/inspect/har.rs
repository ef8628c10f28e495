//! The HAR of one session.

use futures::stream::{self, StreamExt};

use super::guards::known_in_fields;
use super::logs::response_body;
use crate::browser::inspect::{Exchange, is_of};
use crate::driver::answer::{LiveError, Result};
use crate::driver::har::Har;
use crate::driver::session::Session;
use crate::driver::tab::{Tab, credentials};
use crate::driver::tabs::Tabs;
use crate::driver::view::off_thread;

/// These are never text.
const BINARY_KINDS: [&str; 3] = ["image", "media", "font"];
const BODIES_AT_ONCE: usize = 16;

impl Session {
    /// From now on the session keeps its requests for [`Self::har`].
    pub fn record_har(&mut self) {
        self.tabs.start_journal();
    }

    /// The requests of all tabs, closed ones too, with credentials blanked. `bodies` adds the text of responses.
    pub async fn har(&mut self, bodies: bool) -> Result<Har> {
        self.within_deadline(async |tabs| har(tabs, bodies).await).await
    }
}

async fn har(tabs: &mut Tabs, bodies: bool) -> Result<Har> {
    let unrecorded = || LiveError::invalid("No requests were kept. Call `record_har` before opening a page.");
    let journal = tabs.recording.journal.clone().ok_or_else(unrecorded)?;
    let mut known = known_in_fields(tabs).await;
    let (mut exchanges, dropped) = journal.archive.exchanges();
    for tab in tabs.all() {
        known.extend(credentials::known(tab).await?);
    }
    if bodies {
        let open = tabs.all();
        let fetches: Vec<_> = exchanges.iter_mut().map(|exchange| add_body(open, exchange)).collect();
        stream::iter(fetches).buffer_unordered(BODIES_AT_ONCE).count().await;
    }
    let secrets = tabs.browser.options().secrets.clone();
    off_thread(move || journal.har((exchanges, dropped), bodies, secrets, known)).await
}

/// One that cannot be had is marked as missing in the file.
async fn add_body(open: &[Tab], exchange: &mut Exchange) {
    if exchange.response_body.is_none()
        && !BINARY_KINDS.contains(&exchange.kind.as_str())
        && let Some(tab) = open.iter().find(|tab| is_of(&tab.page, exchange))
    {
        exchange.response_body = response_body(tab, exchange).await.ok().and_then(std::result::Result::ok);
    }
}
