//! Lets a person at the window answer a request or point at an element.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::json;

use super::probe::{records, tell_all};
use crate::browser::Result;
use crate::browser::page::Page;
use crate::browser::protocol::{BROWSER, text};
use crate::page::Handle;

/// The button of the bar that was pressed.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Reply {
    Done,
    Declined,
}

/// A person's turn at a tab. What they send meanwhile is not recorded. It ends when dropped.
pub struct Picker {
    page: Arc<Page>,
    /// Those in which a click picks an element and does nothing else.
    sessions: Vec<String>,
}

impl Picker {
    pub fn new(page: Arc<Page>) -> Self {
        page.bring_to_front();
        let mut records = records(&page);
        (records.requests.discreet, records.picked) = (true, None);
        drop(records);
        Self { page, sessions: Vec::new() }
    }

    /// Turns on the browser's own element picker, which the page can neither see nor work.
    pub async fn start_picking(&mut self) -> Result<()> {
        self.sessions = records(&self.page).members.iter().map(|member| member.session.clone()).collect();
        let tint = json!({"contentColor": {"r": 111, "g": 168, "b": 220, "a": 0.5}});
        let mode = json!({"mode": "searchForNode", "highlightConfig": tint});
        let commands = vec![("DOM.enable", json!({})), ("Overlay.enable", json!({})), ("Overlay.setInspectMode", mode)];
        tell_all(&self.page, commands).await.map(drop)
    }

    /// The picked node, once for each document that it may be in.
    pub async fn picked(&self) -> Result<Option<Vec<Handle>>> {
        let Some((session, node)) = records(&self.page).picked.take() else { return Ok(None) };
        let documents = self.page.documents().await?.into_iter().filter(|document| document.session == session);
        Ok(Some(documents.map(|document| Handle { document: document.number, node }).collect()))
    }
}

impl Drop for Picker {
    fn drop(&mut self) {
        records(&self.page).requests.discreet = false;
        for session in &self.sessions {
            let connection = &self.page.host.connection;
            connection.send(session, "Overlay.setInspectMode", json!({"mode": "none", "highlightConfig": {}}));
            connection.send(session, "Overlay.disable", json!({}));
            connection.send(session, "DOM.disable", json!({}));
        }
    }
}

/// Whether a person could see it. An attached browser tells by its user agent.
pub async fn has_window(page: &Page) -> Result<bool> {
    let version = page.host.connection.call(BROWSER, "Browser.getVersion", json!({})).await?;
    Ok(!page.host.windowless && !text(&version["userAgent"]).contains("HeadlessChrome"))
}
