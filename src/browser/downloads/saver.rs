//! Has a browser context save its downloads, and leads their events to the session that owns it.

use std::sync::{Arc, Mutex, Weak};

use serde_json::json;

use super::ledger::{Carrier, Charge, Downloads};
use crate::browser::protocol::{Connection, Event, text};
use crate::browser::{Result, lock};

/// Of one context. Its running downloads fail when it is dropped.
pub struct Saver {
    pub downloads: Downloads,
    carrier: Arc<Carrier>,
}

impl Saver {
    pub async fn start(&self) -> Result<()> {
        if self.carrier.is_foreign() {
            return Ok(());
        }
        self.set_behavior(None, true).await
    }

    /// For its own context, or for another that it stands for.
    pub async fn set_behavior(&self, other_context: Option<&str>, is_allowed: bool) -> Result<()> {
        // `allow` would let a second download of one name replace the first.
        let mut params = match self.downloads.folder().filter(|_| is_allowed) {
            Some(folder) => json!({"behavior": "allowAndName", "downloadPath": folder.path.to_string_lossy()}),
            None => json!({"behavior": "deny"}),
        };
        // This is one switch for all contexts.
        params["eventsEnabled"] = true.into();
        if let Some(context) = other_context {
            params["browserContextId"] = context.into();
        }
        self.carrier.call("Browser.setDownloadBehavior", params).await.map(drop)
    }

    /// Hears a tab's events. Only they say whose a download is.
    pub fn hear(&self, tab: &str, event: &Event) {
        match event.method.as_str() {
            "Page.downloadWillBegin" => self.downloads.begin(&self.carrier, tab, &event.params),
            "Page.downloadProgress" if self.carrier.is_foreign() => self.downloads.advance(&event.params),
            _ => {}
        }
    }

    /// Saves a file that the browser never gets, or notes why there is none.
    pub fn keep(&self, name: &str, url: &str, body: std::result::Result<&[u8], String>) {
        if !self.carrier.is_foreign() {
            self.downloads.keep(&self.carrier, name, url, body);
        }
    }
}

impl Drop for Saver {
    fn drop(&mut self) {
        self.downloads.stop(Some(&self.carrier), "its tab or the browser was closed before it ended. Try again");
    }
}

/// Those of one browser.
#[derive(Default)]
pub struct Savers(Mutex<Vec<Weak<Saver>>>);

impl Savers {
    pub fn add(
        &self,
        connection: &Connection,
        context: Option<&str>,
        charge: Charge,
        downloads: &Downloads,
    ) -> Arc<Saver> {
        let carrier = Arc::new(Carrier { connection: connection.clone(), context: context.map(String::from), charge });
        let (saver, mut all) = (Arc::new(Saver { downloads: downloads.clone(), carrier }), lock(&self.0));
        all.retain(|saver| saver.strong_count() > 0);
        all.push(Arc::downgrade(&saver));
        saver
    }

    /// Hears the browser's events, which go on after a download's tab has closed.
    pub fn hear(&self, event: &Event) {
        if !event.method.starts_with("Browser.download") {
            return;
        }
        let all: Vec<_> = lock(&self.0).iter().filter_map(Weak::upgrade).collect();
        let id = text(&event.params["guid"]);
        if let Some(lent) = all.iter().find(|saver| saver.carrier.charge == Charge::Lent)
            && event.method == "Browser.downloadWillBegin"
        {
            return lent.downloads.begin(&lent.carrier, text(&event.params["frameId"]), &event.params);
        }
        match all.iter().find(|saver| saver.downloads.knows(id)) {
            Some(owner) if event.method == "Browser.downloadProgress" => owner.downloads.advance(&event.params),
            // No tab of ours began it, so no limit would hold and nobody would hear of it.
            None if event.method == "Browser.downloadWillBegin" => {
                all.iter().filter(|saver| !saver.carrier.is_foreign()).for_each(|saver| saver.carrier.cancel(id));
            }
            _ => {}
        }
    }
}
