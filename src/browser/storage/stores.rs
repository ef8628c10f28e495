//! Reads and writes a context's cookies and web storage, without a request to any site.

use std::collections::HashSet;

use futures::future::join_all;
use serde_json::{Value, json};

use super::logins::Blanks;
use super::state::{StoredCookie, StoredOrigin};
use crate::browser::chrome::Context;
use crate::browser::page::Page;
use crate::browser::protocol::{items, text};
use crate::browser::{Error, Result};

impl Context {
    pub async fn cookies(&self) -> Result<Vec<StoredCookie>> {
        let answer = self.call("Storage.getCookies", json!({})).await?;
        Ok(answer["cookies"].as_array().into_iter().flatten().map(StoredCookie::from_protocol).collect())
    }

    /// Says how many the browser now has. It drops one that has expired or breaks its rules, not always with an error.
    pub async fn add_cookies(&self, cookies: &[StoredCookie]) -> Result<usize> {
        // One by one, since a refused cookie would take the rest of its command along.
        let set = |cookie: &StoredCookie| self.call("Storage.setCookies", json!({"cookies": [cookie.to_protocol()]}));
        for answer in join_all(cookies.iter().map(set)).await {
            if let Err(error @ Error::Disconnected) = answer {
                return Err(error);
            }
        }
        let key = |cookie: &StoredCookie| {
            let domain = cookie.domain.trim_start_matches('.').to_ascii_lowercase();
            (domain, cookie.path.clone(), cookie.name.clone(), cookie.value.clone())
        };
        let kept: HashSet<_> = self.cookies().await?.iter().map(key).collect();
        Ok(cookies.iter().filter(|cookie| kept.contains(&key(cookie))).count())
    }

    /// Says how many are gone.
    pub async fn remove_cookies(&self, mut cookies: Vec<StoredCookie>) -> Result<usize> {
        cookies.iter_mut().for_each(|cookie| cookie.expires = Some(0.0));
        Ok(cookies.len() - self.add_cookies(&cookies).await?)
    }

    /// The local storage of those of these origins that have any.
    pub async fn read_origins(&self, origins: Vec<String>) -> Result<Vec<StoredOrigin>> {
        let mut stored = Vec::new();
        if origins.is_empty() {
            return Ok(stored);
        }
        let page = self.new_page().await?;
        let reader = Blanks::on(&page).await?;
        for origin in origins {
            let entries = pairs(reader.evaluate(&origin, "entries(localStorage)").await?);
            stored.extend((!entries.is_empty()).then(|| StoredOrigin::new(origin, entries)));
        }
        Ok(stored)
    }

    /// Adds to the local storage of each origin. Says how many took all their items.
    pub async fn write_origins(&self, origins: &[StoredOrigin]) -> Result<usize> {
        if origins.is_empty() {
            return Ok(0);
        }
        let page = self.new_page().await?;
        let (writer, mut written) = (Blanks::on(&page).await?, 0);
        for StoredOrigin { origin, local_storage, .. } in origins {
            self.note_origins([origin.clone()]);
            let entries = local_storage.iter().map(|item| json!([item.name, item.value])).collect();
            written += usize::from(writer.write(origin, "localStorage", &entries).await?);
        }
        Ok(written)
    }
}

impl Page {
    /// An origin's quota, and the bytes of each kind of storage that count against it.
    pub async fn quota(&self, origin: &str) -> Result<(u64, Vec<(String, u64)>)> {
        let answer = self.call("Storage.getUsageAndQuota", json!({"origin": origin})).await?;
        let bytes = |value: &Value| value.as_f64().unwrap_or_default() as u64;
        let kinds =
            items(&answer["usageBreakdown"]).map(|kind| (text(&kind["storageType"]).into(), bytes(&kind["usage"])));
        Ok((bytes(&answer["quota"]), kinds.collect()))
    }
}

/// The local or session storage of the page in a tab. No script of the page can answer in its place.
pub struct WebStorage<'t> {
    page: &'t Page,
    id: Value,
}

impl<'t> WebStorage<'t> {
    pub fn of(page: &'t Page, origin: &str, is_local: bool) -> Self {
        Self { page, id: json!({"securityOrigin": origin, "isLocalStorage": is_local}) }
    }

    async fn call(&self, method: &'static str, mut params: Value) -> Result<Value> {
        params["storageId"] = self.id.clone();
        self.page.call(method, params).await
    }

    pub async fn entries(&self) -> Result<Vec<(String, String)>> {
        Ok(pairs(self.call("DOMStorage.getDOMStorageItems", json!({})).await?["entries"].take()))
    }

    pub async fn set(&self, key: &str, value: &str) -> Result<()> {
        self.call("DOMStorage.setDOMStorageItem", json!({"key": key, "value": value})).await.map(drop)
    }

    /// Removes one item, or without a key all.
    pub async fn clear(&self, key: Option<&str>) -> Result<()> {
        match key {
            Some(key) => self.call("DOMStorage.removeDOMStorageItem", json!({"key": key})).await,
            None => self.call("DOMStorage.clear", json!({})).await,
        }
        .map(drop)
    }
}

/// Sorted, since the browser keeps no order.
fn pairs(entries: Value) -> Vec<(String, String)> {
    let mut pairs: Vec<(String, String)> = serde_json::from_value(entries).unwrap_or_default();
    pairs.sort_unstable();
    pairs
}
