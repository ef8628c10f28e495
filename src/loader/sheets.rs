//! Fetches the style sheets of a page that came without a browser.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use futures::stream::{FuturesUnordered, StreamExt};
use reqwest::header::CONTENT_TYPE;
use url::Url;

use crate::net::{Fetched, Network, Trip};
use crate::page::LinkedSheets;

/// As many as a browser opens to one host.
const AT_ONCE: usize = 6;
/// A sheet that stalls must not cost a page all its time.
const TIME_LIMIT: Duration = Duration::from_secs(10);
const CACHE_BYTES: usize = 32 << 20;
const CACHE_SHEETS: usize = 1024;

#[derive(Default)]
pub struct SheetCache(Mutex<HashMap<Url, Arc<Fetched>>>);

impl SheetCache {
    fn get(&self, address: &Url) -> Option<Arc<Fetched>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).get(address).cloned()
    }

    fn keep(&self, address: &Url, sheet: &Arc<Fetched>) {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if kept.len() >= CACHE_SHEETS || kept.values().map(|sheet| sheet.body.len()).sum::<usize>() > CACHE_BYTES {
            kept.clear();
        }
        kept.insert(address.clone(), sheet.clone());
    }
}

/// What cannot be had in the time that the page has left stays missing.
pub async fn fetch_sheets(sheets: &mut LinkedSheets, network: &Network, mut trip: Trip, cache: &SheetCache) {
    trip.shorten(TIME_LIMIT);
    let mut fetching = FuturesUnordered::new();
    loop {
        while fetching.len() < AT_ONCE
            && let Some(address) = sheets.next_wanted()
        {
            fetching.push(fetch(address, network, sheets.room(), trip.to_style_sheet(), cache));
        }
        let Some(outcome) = fetching.next().await else { return };
        if let Some((address, sheet)) = outcome {
            let kind = media_type(&sheet);
            let charset = kind.as_ref().and_then(|kind| kind.get_param(mime::CHARSET));
            sheets.add(address, sheet.url.clone(), &sheet.body, charset.map(|name| name.as_str()));
        }
    }
}

async fn fetch(
    address: Url,
    network: &Network,
    max_bytes: usize,
    trip: Trip,
    cache: &SheetCache,
) -> Option<(Url, Arc<Fetched>)> {
    if let Some(sheet) = cache.get(&address) {
        return Some((address, sheet));
    }
    let sheet = network.fetch_part(&address, max_bytes, trip).await;
    let sheet = Arc::new(sheet.inspect_err(|cause| tracing::debug!("a style sheet is missing: {cause}")).ok()?);
    // Many servers give a page for any address that they lack.
    if !(200..300).contains(&sheet.status) || media_type(&sheet).is_some_and(|kind| kind.subtype() == mime::HTML) {
        return None;
    }
    cache.keep(&address, &sheet);
    Some((address, sheet))
}

fn media_type(sheet: &Fetched) -> Option<mime::Mime> {
    sheet.headers.get(CONTENT_TYPE)?.to_str().ok()?.parse().ok()
}
