//! Carries cookies and web storage from one context to another, without a request to any site.

use std::sync::Arc;

use serde_json::{Value, json};
use tokio::sync::Notify;
use url::Url;

use crate::browser::Result;
use crate::browser::chrome::Context;
use crate::browser::loading::clear;
use crate::browser::page::Page;
use crate::browser::protocol::{BROWSER, Connection, text};

/// IndexedDB holds values, such as keys that cannot be exported, that no copy would keep.
const READ_LOCAL: &str = "indexedDB.databases().then(found => found.length ? null : entries(localStorage))";
const ENTRIES: &str =
    "var entries = store => Array.from({length: store.length}, (_, i) => [store.key(i), store.getItem(store.key(i))])";

/// A second session on a tab, in which every request is answered with an empty page.
pub(in crate::browser) struct Blanks {
    connection: Connection,
    session: String,
    loaded: Arc<Notify>,
}

impl Blanks {
    pub(in crate::browser) async fn on(page: &Page) -> Result<Self> {
        let connection = page.host.connection.clone();
        let attached = connection
            .call(BROWSER, "Target.attachToTarget", json!({"targetId": page.target, "flatten": true}))
            .await?;
        let blanks = Self { connection, session: text(&attached["sessionId"]).to_owned(), loaded: Arc::default() };
        let loaded = blanks.loaded.clone();
        blanks.connection.listen(
            &blanks.session,
            Arc::new(move |connection, event| match event.method.as_str() {
                "Fetch.requestPaused" => {
                    let headers = [json!({"name": "Content-Type", "value": "text/html"}), json!({"name": "Cache-Control", "value": "no-store"})];
                    let page = json!({"requestId": event.params["requestId"], "responseCode": 200, "responseHeaders": headers, "body": ""});
                    connection.send(&event.session, "Fetch.fulfillRequest", page);
                }
                "Page.frameNavigated" => loaded.notify_one(),
                _ => {}
            }),
        );
        blanks.call("Page.enable", json!({})).await?;
        blanks.call("Fetch.enable", json!({})).await?;
        Ok(blanks)
    }

    async fn call(&self, method: &'static str, params: Value) -> Result<Value> {
        self.connection.call(&self.session, method, params).await
    }

    /// Evaluates an expression on an empty page of this origin. One that fails gives null.
    pub(in crate::browser) async fn evaluate(&self, origin: &str, expression: &str) -> Result<Value> {
        if self.call("Page.navigate", json!({"url": origin})).await?["errorText"].is_string() {
            return Ok(Value::Null);
        }
        self.loaded.notified().await;
        let params =
            json!({"expression": format!("{ENTRIES}; {expression}"), "awaitPromise": true, "returnByValue": true});
        let mut answer = self.call("Runtime.evaluate", params).await?;
        Ok(if answer["exceptionDetails"].is_null() { answer["result"]["value"].take() } else { Value::Null })
    }

    /// Says whether all was written.
    pub(in crate::browser) async fn write(&self, origin: &str, store: &str, entries: &Value) -> Result<bool> {
        let fill = format!("{entries}.forEach(([key, value]) => {store}.setItem(key, value)); true");
        Ok(entries == &json!([]) || self.evaluate(origin, &fill).await? == true)
    }
}

impl Drop for Blanks {
    fn drop(&mut self) {
        self.connection.send(BROWSER, "Target.detachFromTarget", json!({"sessionId": self.session}));
    }
}

impl Context {
    /// Copies all cookies, and the local storage of these origins. False if something would be left behind.
    pub async fn copy_logins(&self, to: &Self, origins: impl Iterator<Item = &String>) -> Result<bool> {
        let (source, target) = (self.new_page().await?, to.new_page().await?);
        let (reader, writer) = (Blanks::on(&source).await?, Blanks::on(&target).await?);
        for origin in origins {
            let entries = reader.evaluate(origin, READ_LOCAL).await?;
            if entries.is_null() || !writer.write(origin, "localStorage", &entries).await? {
                return Ok(false);
            }
        }
        let mut cookies = self.call("Storage.getCookies", json!({})).await?;
        let count = cookies["cookies"].as_array().map(Vec::len);
        for cookie in cookies["cookies"].as_array_mut().into_iter().flatten().filter_map(Value::as_object_mut) {
            if cookie.get("session") == Some(&Value::Bool(true)) {
                cookie.remove("expires");
            }
        }
        to.call("Storage.setCookies", cookies).await?;
        Ok(to.call("Storage.getCookies", json!({})).await?["cookies"].as_array().map(Vec::len) == count)
    }
}

/// The origins in the tab's history, which include the pages that only passed it on.
pub async fn origins(page: &Page) -> Result<Vec<String>> {
    let (entries, _) = page.history().await?;
    let origins = entries.iter().filter_map(|entry| Url::parse(text(&entry["url"])).ok()).map(|url| url.origin());
    let mut origins: Vec<_> =
        origins.filter(url::Origin::is_tuple).map(|origin| origin.ascii_serialization()).collect();
    origins.sort();
    origins.dedup();
    Ok(origins)
}

/// Session storage belongs to a tab. This one is left on an empty page, and the other with no history.
pub async fn copy_session_storage(page: &Page, to: &Page) -> Result<()> {
    let origins = origins(page).await?;
    let (reader, writer) = (Blanks::on(page).await?, Blanks::on(to).await?);
    let mut has_moved = false;
    for origin in origins {
        let entries = reader.evaluate(&origin, "entries(sessionStorage)").await?;
        if entries.as_array().is_some_and(|entries| !entries.is_empty()) {
            has_moved |= writer.write(&origin, "sessionStorage", &entries).await?;
        }
    }
    drop(writer);
    if has_moved {
        clear(to).await?;
        to.call("Page.resetNavigationHistory", json!({})).await?;
    }
    Ok(())
}
