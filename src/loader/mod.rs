//! The one way from an address to a snapshot.

mod auto;
mod engine;
mod error;
#[cfg(feature = "lightpanda")]
pub mod lightpanda;
mod plain;
mod saved;
mod sheets;
mod verdict;

use std::sync::Arc;

use url::Url;

use crate::net::Visit;
use crate::{Browser, NetError, Snapshot};

pub use engine::Engine;
#[cfg(feature = "http")]
pub use engine::chromium_only;
pub use error::LoadError;
use plain::Fetch;
#[cfg(feature = "crawl")]
pub use plain::as_answered;
#[cfg(feature = "discover")]
pub use plain::aside;
pub use saved::read_saved;
use sheets::SheetCache;

/// Opens addresses, each in a session of its own so that no cache answers in a site's place.
#[derive(Clone)]
pub struct Loader {
    /// Holds the network and the limits for every engine. Chromium starts only when it is needed.
    pub browser: Browser,
    pub engine: Engine,
    /// Where [`Engine::Auto`] begins.
    pub lightest: Engine,
    pub visit: Visit,
    /// Keeps the cookies of a kept profile, an attached browser or a storage state from the page.
    pub isolated: bool,
    /// Lets the pages of one batch share their style sheets, where no browser does.
    pub sheets: Option<Arc<SheetCache>>,
}

impl Loader {
    pub fn new(browser: Browser, engine: Engine, visit: Visit) -> Self {
        Self { browser, engine, lightest: Engine::Http, visit, isolated: false, sheets: None }
    }

    /// The page at an address, whatever its status. A crawl waits for its turn, and asks once more after a rate limit.
    pub async fn load(&self, url: &str) -> Result<Snapshot, LoadError> {
        self.browser.options().check_online(&self.browser.options().emulation)?;
        let address = crate::driver::address(url)?;
        if self.visit != Visit::Crawl {
            return self.load_once(&address).await;
        }
        let network = self.browser.network().await?;
        let wait = || network.wait_for_turn(&address, self.browser.options().timeout);
        let is_limited = |page: &Snapshot| network.note_answer(&address, page);
        wait().await?;
        let mut page = self.load_once(&address).await?;
        if is_limited(&page) && wait().await.is_ok() {
            page = self.load_once(&address).await?;
            is_limited(&page);
        }
        Ok(page)
    }

    async fn load_once(&self, address: &Url) -> Result<Snapshot, LoadError> {
        match self.engine {
            Engine::Http => {
                let mut fetch = Fetch::begin(self, address).await?;
                let first = fetch.get(address).await?;
                Ok(self.let_out(fetch.read(first).await?)?)
            }
            #[cfg(feature = "lightpanda")]
            Engine::Lightpanda => {
                let mut fetch = Fetch::begin(self, address).await?;
                let lightpanda = lightpanda::Lightpanda::start(&fetch, self.browser.options().timeout)?;
                let first = fetch.get(address).await?;
                Ok(lightpanda.load(&mut fetch, first).await?.0)
            }
            Engine::Chromium => self.by_chromium(address).await,
            Engine::Auto => auto::load(self, address).await,
        }
    }

    async fn by_chromium(&self, address: &Url) -> Result<Snapshot, LoadError> {
        let session = if self.isolated { self.browser.isolated_session() } else { self.browser.session() };
        let page = session.only_reading().snapshot_as(Some(address.as_str()), self.visit).await?;
        Ok(self.authorized(page, true)?)
    }

    /// Masks a page that no driver has.
    fn let_out(&self, page: Snapshot) -> Result<Snapshot, NetError> {
        self.authorized(self.browser.options().secrets.conceal_fetched(page), false)
    }

    fn authorized(&self, page: Snapshot, is_from_browser: bool) -> Result<Snapshot, NetError> {
        self.browser.options().secrets.access().why_unauthorized(&page, is_from_browser).map_or(Ok(page), Err)
    }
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
