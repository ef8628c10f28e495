//! One set of cookies and storage, and the pages that share it.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use url::Url;

use crate::browser::downloads::{Charge, Downloads, Saver};
use crate::browser::page::{Emulator, Host, Page};
use crate::browser::protocol::{BROWSER, text};
use crate::browser::{Result, lock};

/// A cookie to set before a tab's first request.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Cookie {
    /// The cookie's name.
    pub name: String,
    /// The cookie's value.
    pub value: String,
    /// Without one, the cookie belongs to the host of the tab's address.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub domain: Option<String>,
    /// `/` unless given.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
    /// Sent over https only.
    #[serde(default)]
    pub secure: bool,
    /// Hidden from the page's scripts.
    #[serde(default, alias = "http_only")]
    pub http_only: bool,
}

/// One set of cookies and storage.
pub struct Context {
    pub(super) host: Arc<Host>,
    /// None for the profile's own.
    id: Option<String>,
    pub(super) saver: Arc<Saver>,
    /// Origins that may have web storage here, though no open tab has shown them. The browser keeps no such list.
    origins: Mutex<BTreeSet<String>>,
}

impl Context {
    pub(super) async fn start(
        host: Arc<Host>,
        id: Option<String>,
        charge: Charge,
        downloads: &Downloads,
    ) -> Result<Self> {
        let saver = host.savers.add(&host.connection, id.as_deref(), charge, downloads);
        let context = Self { host, id, saver, origins: Mutex::default() };
        context.saver.start().await?;
        Ok(context)
    }

    pub fn downloads(&self) -> &Downloads {
        &self.saver.downloads
    }

    pub fn note_origins(&self, origins: impl IntoIterator<Item = String>) {
        const MAX_NOTED: usize = 2000;
        let mut noted = lock(&self.origins);
        for origin in origins {
            if noted.len() < MAX_NOTED {
                noted.insert(origin);
            }
        }
    }

    pub fn noted_origins(&self) -> BTreeSet<String> {
        lock(&self.origins).clone()
    }

    pub fn is_profile(&self) -> bool {
        self.id.is_none()
    }

    pub(in crate::browser) async fn call(&self, method: &'static str, mut params: Value) -> Result<Value> {
        if let Some(id) = &self.id {
            params["browserContextId"] = id.as_str().into();
        }
        self.host.connection.call(BROWSER, method, params).await
    }

    pub async fn new_page(&self) -> Result<Page> {
        // A tab behind another in its window draws no frames, so each gets a window.
        let created = self.call("Target.createTarget", json!({"url": "about:blank", "newWindow": true})).await?;
        let target = text(&created["targetId"]);
        let params = json!({"targetId": target, "flatten": true});
        let attached = self.host.connection.call(BROWSER, "Target.attachToTarget", params).await?;
        let page = Page::start(self.host.clone(), target, text(&attached["sessionId"]));
        page.save_downloads_by(self.saver.clone());
        // A navigation that overtakes the tab's setup commands can crash its renderer.
        self.host.connection.call(&page.session, "Page.getFrameTree", json!({})).await?;
        Ok(page)
    }

    /// Puts one of its pages under an emulator, before that page goes anywhere.
    pub fn emulate(&self, page: &Page, emulator: &Emulator) {
        page.emulate_by(emulator, self.id.clone());
    }

    pub async fn set_cookies(&self, cookies: &[Cookie], url: &Url) -> Result<()> {
        let placed = |cookie: &Cookie| {
            let mut param = json!(cookie);
            param["path"] = cookie.path.as_deref().unwrap_or("/").into();
            if cookie.domain.is_none() {
                param["url"] = url.as_str().into();
            }
            param
        };
        self.call("Storage.setCookies", json!({"cookies": cookies.iter().map(placed).collect::<Value>()}))
            .await
            .map(drop)
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        if let Some(id) = &self.id {
            self.host.connection.send(BROWSER, "Target.disposeBrowserContext", json!({"browserContextId": id}));
        }
    }
}
