//! Gets a page by plain requests.

use std::sync::Arc;
use std::time::Duration;

use reqwest::header::{CONTENT_DISPOSITION, CONTENT_TYPE, HeaderValue, REFRESH};
use url::{Position, Url};

use super::sheets::{SheetCache, fetch_sheets};
use super::{LoadError, Loader};
use crate::net::{Fetched, Network, Trip};
use crate::page::{Arrival, LinkedSheets};
use crate::{Limits, PageError, Snapshot};

/// The way to one page. Its cookies last only that long.
pub struct Fetch<'l> {
    pub loader: &'l Loader,
    pub network: &'l Network,
    pub trip: Trip,
    pub asked_for: &'l Url,
    /// The `Cookie` header of the latest request.
    sent_cookies: Option<String>,
    sheets: Arc<SheetCache>,
}

impl<'l> Fetch<'l> {
    /// Its time runs from now.
    pub async fn begin(loader: &'l Loader, asked_for: &'l Url) -> Result<Self, LoadError> {
        let (network, options) = (loader.browser.network().await?, loader.browser.options());
        // The built-in packs compile on first use, which takes as long as a page does to load.
        let packs = loader.browser.packs().clone();
        tokio::task::spawn_blocking(move || packs.current());
        let (trip, sheets) = (network.trip_as(&options.emulation, options.timeout), loader.sheets.clone());
        Ok(Self { loader, network, trip, asked_for, sent_cookies: None, sheets: sheets.unwrap_or_default() })
    }

    pub fn limits(&self) -> Limits {
        self.loader.browser.options().limits
    }

    pub fn unread(&self, cause: PageError) -> LoadError {
        LoadError::Read { url: self.asked_for.to_string(), cause }
    }

    /// The answer in which an address's redirects end.
    pub async fn get(&mut self, address: &Url) -> Result<Arc<Fetched>, LoadError> {
        self.sent_cookies = self.trip.cookies_for(address);
        Ok(Arc::new(self.network.fetch(address, self.loader.visit, self.limits().bytes, &mut self.trip).await?))
    }

    /// The page that an answer is or leads on to, with its style sheets.
    pub async fn read(&mut self, mut fetched: Arc<Fetched>) -> Result<Snapshot, LoadError> {
        let mut has_reloaded = false;
        let page = loop {
            let page = self.read_aside(fetched.clone(), LinkedSheets::default()).await?;
            let Some(next) = leads_on(&page) else { break page };
            // To ask for the same page again is of use only with a new cookie.
            if is_same_page(&next, &fetched.url)
                && (std::mem::replace(&mut has_reloaded, true) || self.trip.cookies_for(&next) == self.sent_cookies)
            {
                break page;
            }
            fetched = self.get(&next).await?;
        };
        let sheets = self.sheets_of(&page, &fetched, self.loader.browser.options().timeout).await;
        if sheets.is_empty() {
            return Ok(page);
        }
        drop(page);
        self.read_aside(fetched, sheets).await
    }

    /// Those that come within this time.
    pub async fn sheets_of(&self, page: &Snapshot, fetched: &Fetched, time: Duration) -> LinkedSheets {
        // A server that is overrun is not asked for more.
        if matches!(fetched.status, 429 | 500..) {
            return LinkedSheets::default();
        }
        let (mut sheets, mut trip) =
            (LinkedSheets::of(page, fetched.url.clone(), &self.limits()), self.trip.to_style_sheet());
        trip.shorten(time);
        fetch_sheets(&mut sheets, self.network, trip, &self.sheets).await;
        sheets
    }

    pub async fn read_aside(&self, fetched: Arc<Fetched>, sheets: LinkedSheets) -> Result<Snapshot, LoadError> {
        let limits = self.limits();
        aside(move || read(&fetched, &sheets, &limits)).await.map_err(|cause| self.unread(cause))
    }
}

/// Where a refresh leads. An error page that leads to the home page would hide the error.
pub fn leads_on(page: &Snapshot) -> Option<Url> {
    page.refresh_target().filter(|_| page.status().is_none_or(|status| status < 400))
}

pub fn is_same_page(one: &Url, other: &Url) -> bool {
    one[..Position::AfterQuery] == other[..Position::AfterQuery]
}

/// Runs work that takes a core for a while.
pub async fn aside<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    tokio::task::spawn_blocking(work).await.unwrap_or_else(|failed| std::panic::resume_unwind(failed.into_panic()))
}

fn text(value: &HeaderValue) -> String {
    String::from_utf8_lossy(value.as_bytes()).into_owned()
}

pub fn with_arrival<T>(fetched: &Fetched, work: impl FnOnce(&Arrival) -> T) -> T {
    let [content_type, disposition] =
        [CONTENT_TYPE, CONTENT_DISPOSITION].map(|name| fetched.headers.get(name).map(text));
    let url = Some(fetched.url.as_str());
    work(&Arrival { url, file: None, content_type: content_type.as_deref(), disposition: disposition.as_deref() })
}

/// Gives a page the status and the headers that it came with.
pub fn as_answered(mut page: Snapshot, fetched: &Fetched) -> Snapshot {
    page.set_status(Some(fetched.status));
    page.set_headers(fetched.headers.iter().map(|(name, value)| (name.to_string(), text(value))));
    page
}

fn read(fetched: &Fetched, sheets: &LinkedSheets, limits: &Limits) -> Result<Snapshot, PageError> {
    let url = Some(fetched.url.as_str());
    let page = match with_arrival(fetched, |arrival| sheets.read_page(arrival, &fetched.body, limits)) {
        Err(PageError::Empty) if fetched.headers.contains_key(REFRESH) => Snapshot::from_html("<html>", url),
        // An error status is the news, whatever came with it.
        Err(PageError::Empty | PageError::Binary | PageError::Unsupported(_) | PageError::DamagedPdf(_))
            if fetched.status >= 400 =>
        {
            Snapshot::from_html("<html>", url)
        }
        page => page,
    }?;
    Ok(as_answered(page, fetched))
}
