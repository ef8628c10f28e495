//! How much the current page's origin has stored, without any of it.

use serde::Serialize;

use super::cookies::cookies_of;
use super::web::{out_of_reach, page_with_storage};
use crate::browser::WebStorage;
use crate::driver::answer::{Result, Worded, Wording, texts};
use crate::driver::session::Session;
use crate::driver::size::size;

/// What an origin has stored.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Usage {
    /// The page's.
    pub origin: String,
    /// The bytes that count against the quota. Cookies and web storage do not.
    pub usage: u64,
    /// In bytes.
    pub quota: u64,
    /// Cookies, local and session storage, and then what counts against the quota.
    pub kinds: Vec<Share>,
}

/// One kind of storage.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Share {
    /// Such as `cookies`, `local_storage`, `indexeddb` or `cache_storage`.
    pub kind: String,
    /// For cookies and web storage, of names and values as UTF-8.
    pub bytes: u64,
    /// How many cookies or items.
    pub items: Option<usize>,
}

texts!(Usage { origin, usage, quota, kinds });
texts!(Share { kind, bytes, items });

impl Share {
    fn of_pairs(kind: &str, pairs: Vec<(String, String)>) -> Self {
        let bytes = pairs.iter().map(|(name, value)| (name.len() + value.len()) as u64).sum();
        Self { kind: kind.into(), bytes, items: Some(pairs.len()) }
    }
}

impl Worded for Usage {
    fn worded(&self, _: Wording) -> String {
        let (origin, usage, quota) = (&self.origin, size(self.usage), size(self.quota));
        let head = format!("{origin} uses {usage} of a quota of {quota}, apart from cookies and web storage.");
        self.kinds.iter().fold(head, |text, Share { kind, bytes, items }| {
            let items = items.map(|items| format!(" in {items} item(s)")).unwrap_or_default();
            format!("{text}\n- {kind}: {}{items}", size(*bytes))
        })
    }
}

impl Session {
    /// How much the current page's origin has stored of each kind, and its quota. It gives no names or values.
    pub async fn storage_usage(&mut self) -> Result<Usage> {
        self.within_deadline(async |tabs| {
            let (page, origin) = page_with_storage(tabs).await?;
            let cookies = cookies_of(tabs, None, None).await?.1.into_iter().map(|cookie| (cookie.name, cookie.value));
            let mut kinds = vec![Share::of_pairs("cookies", cookies.collect())];
            for (kind, is_local) in [("local_storage", true), ("session_storage", false)] {
                let entries = WebStorage::of(&page, &origin, is_local).entries().await.map_err(out_of_reach)?;
                kinds.push(Share::of_pairs(kind, entries));
            }
            let (quota, counted) = page.quota(&origin).await.map_err(out_of_reach)?;
            let usage = counted.iter().map(|(_, bytes)| bytes).sum();
            kinds.extend(counted.into_iter().map(|(kind, bytes)| Share { kind, bytes, items: None }));
            Ok(Usage { origin, usage, quota, kinds })
        })
        .await
    }
}
