//! The one way from an address to a snapshot.

mod saved;
mod sheets;

use std::sync::Arc;

use reqwest::header::{CONTENT_DISPOSITION, CONTENT_TYPE, HeaderValue, REFRESH};
use url::{Position, Url};

use crate::net::{Fetched, Visit};
use crate::page::{Arrival, LinkedSheets};
use crate::{Browser, Limits, LiveError, PageError, Snapshot};

pub use saved::read_saved;
use sheets::{SheetCache, fetch_sheets};

/// What fetches a page.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Engine {
    Chromium,
    /// A plain request: no script runs, and cookies last only for the way to one page.
    Http,
}

/// Why an address gave no page.
#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    /// It was refused or out of reach, or the browser failed.
    #[error("{}", .0.in_brief())]
    Open(#[from] LiveError),
    /// What it gave is no page.
    #[error("{url}: {cause}")]
    Read { url: String, cause: PageError },
}

/// Opens addresses, each in a session of its own so that no cache answers in a site's place.
#[derive(Clone)]
pub struct Loader {
    /// Holds the network and the limits for every engine. Chromium starts only when it is needed.
    pub browser: Browser,
    pub engine: Engine,
    pub visit: Visit,
    /// Keeps the cookies of a kept profile, an attached browser or a storage state from the page.
    pub isolated: bool,
    /// Lets the pages of one batch share their style sheets, where no browser does.
    pub sheets: Option<Arc<SheetCache>>,
}

impl Loader {
    pub fn new(browser: Browser, engine: Engine, visit: Visit) -> Self {
        Self { browser, engine, visit, isolated: false, sheets: None }
    }

    /// The page at an address, whatever its status. A crawl waits for its turn, and asks once more after a rate limit.
    pub async fn load(&self, url: &str) -> Result<Snapshot, LoadError> {
        self.browser.options().check_online(&self.browser.options().emulation)?;
        if self.visit == Visit::Single {
            return self.load_once(url).await;
        }
        let (address, network) = (crate::driver::address(url)?, self.browser.network().await?);
        let wait = || network.wait_for_turn(&address, self.browser.options().timeout);
        let is_limited = |page: &Snapshot| network.note_answer(&address, page);
        wait().await.map_err(LiveError::Net)?;
        let mut page = self.load_once(address.as_str()).await?;
        if is_limited(&page) && wait().await.is_ok() {
            page = self.load_once(address.as_str()).await?;
            is_limited(&page);
        }
        Ok(page)
    }

    async fn load_once(&self, url: &str) -> Result<Snapshot, LoadError> {
        let secrets = &self.browser.options().secrets;
        let page = match self.engine {
            Engine::Chromium => {
                let session = if self.isolated { self.browser.isolated_session() } else { self.browser.session() };
                let mut session = session.only_reading();
                session.snapshot_as(Some(url), self.visit).await?
            }
            Engine::Http => secrets.conceal_fetched(self.fetch(url).await?),
        };
        match secrets.access().why_unauthorized(&page, self.engine == Engine::Chromium) {
            Some(why) => Err(LiveError::Net(why).into()),
            None => Ok(page),
        }
    }

    async fn fetch(&self, url: &str) -> Result<Snapshot, LoadError> {
        let unread = |cause| LoadError::Read { url: url.to_owned(), cause };
        let mut address: Url = url.parse().map_err(|cause| {
            LiveError::invalid(format!("that is no address ({cause}); write it whole, with https://"))
        })?;
        let (network, limits) = (self.browser.network().await?, self.browser.options().limits);
        let (mut trip, mut has_reloaded) =
            (network.trip_as(&self.browser.options().emulation, self.browser.options().timeout), false);
        let (fetched, page) = loop {
            let cookies = trip.cookies_for(&address);
            let fetched = network.fetch(&address, self.visit, limits.bytes, &mut trip).await.map_err(LiveError::Net)?;
            let fetched = Arc::new(fetched);
            let page = read_aside(fetched.clone(), LinkedSheets::default(), limits).await.map_err(unread)?;
            // An error page that leads to the home page would hide the error.
            let Some(next) = page.refresh_target().filter(|_| fetched.status < 400) else { break (fetched, page) };
            // To ask for the same page again is of use only with a new cookie.
            let is_same = next[..Position::AfterQuery] == fetched.url[..Position::AfterQuery];
            if is_same && (std::mem::replace(&mut has_reloaded, true) || trip.cookies_for(&next) == cookies) {
                break (fetched, page);
            }
            address = next;
        };
        // A server that is overrun is not asked for more.
        if matches!(fetched.status, 429 | 500..) {
            return Ok(page);
        }
        let mut sheets = LinkedSheets::of(&page, fetched.url.clone(), &limits);
        fetch_sheets(&mut sheets, network, trip, self.sheets.as_deref()).await;
        if sheets.is_empty() {
            return Ok(page);
        }
        drop(page);
        read_aside(fetched, sheets, limits).await.map_err(unread)
    }
}

async fn read_aside(fetched: Arc<Fetched>, sheets: LinkedSheets, limits: Limits) -> Result<Snapshot, PageError> {
    let page = tokio::task::spawn_blocking(move || read(&fetched, &sheets, &limits)).await;
    page.unwrap_or_else(|failed| std::panic::resume_unwind(failed.into_panic()))
}

fn read(fetched: &Fetched, sheets: &LinkedSheets, limits: &Limits) -> Result<Snapshot, PageError> {
    let text = |value: &HeaderValue| String::from_utf8_lossy(value.as_bytes()).into_owned();
    let url = Some(fetched.url.as_str());
    let [content_type, disposition] =
        [CONTENT_TYPE, CONTENT_DISPOSITION].map(|name| fetched.headers.get(name).map(text));
    let arrival =
        Arrival { url, file: None, content_type: content_type.as_deref(), disposition: disposition.as_deref() };
    let mut page = match sheets.read_page(&arrival, &fetched.body, limits) {
        Err(PageError::Empty) if fetched.headers.contains_key(REFRESH) => Snapshot::from_html("<html>", url),
        // An error status is the news, whatever came with it.
        Err(PageError::Empty | PageError::Binary | PageError::Unsupported(_) | PageError::DamagedPdf(_))
            if fetched.status >= 400 =>
        {
            Snapshot::from_html("<html>", url)
        }
        page => page,
    }?;
    page.set_status(Some(fetched.status));
    page.set_headers(fetched.headers.iter().map(|(name, value)| (name.to_string(), text(value))));
    Ok(page)
}

#[cfg(test)]
mod tests {
    use tokio::io::{AsyncReadExt, AsyncWriteExt};

    use super::*;
    use crate::{BrowserOptions, Packs};

    /// Loads from a server that gives this one answer.
    async fn load(engine: Engine, answer: &'static str) -> Result<Snapshot, LoadError> {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}/", listener.local_addr().unwrap());
        tokio::spawn(async move {
            while let Ok((mut visitor, _)) = listener.accept().await {
                tokio::spawn(async move {
                    _ = visitor.read(&mut [0; 8192]).await;
                    _ = visitor.write_all(answer.as_bytes()).await;
                });
            }
        });
        let mut options = BrowserOptions::default();
        options.net.allow_local = true;
        let loader = Loader::new(Browser::new(Packs::embedded(), options), engine, Visit::Single);
        let page = loader.load(&url).await;
        loader.browser.close().await;
        page
    }

    #[tokio::test]
    async fn a_page_keeps_its_status_and_headers_but_no_cookie() {
        let answer = "HTTP/1.0 410 Gone\r\nContent-Type: text/html\r\nETag: \"7\"\r\nSet-Cookie: id=1\r\n\r\n<p>Gone";
        for engine in [Engine::Http, Engine::Chromium] {
            let page = load(engine, answer).await.unwrap();
            let header = |name| page.headers().find(|header| header.0 == name).map(|header| header.1);
            assert_eq!(
                (page.status(), header("etag"), header("set-cookie")),
                (Some(410), Some("\"7\""), None),
                "{engine:?}"
            );
        }
    }

    #[tokio::test]
    async fn what_is_no_page_is_refused_by_type_unless_its_status_tells_more() {
        let refusal = load(Engine::Http, "HTTP/1.0 200 OK\r\nContent-Type: image/gif\r\n\r\nGIF89a").await.unwrap_err();
        assert!(refusal.to_string().contains("the input is image/gif"), "{refusal}");
        let page = load(Engine::Http, "HTTP/1.0 404 No\r\nContent-Type: image/gif\r\n\r\nGIF89a").await.unwrap();
        assert_eq!(page.status(), Some(404));
    }
}
