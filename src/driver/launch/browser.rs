//! The browser that sessions share: started on first need, and again after it dies.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{Mutex, OnceCell};
use tokio::time::timeout;

use super::attaching::Attaching;
use super::options::BrowserOptions;
use crate::Packs;
use crate::browser::{self, Chrome, FilePolicy, Launch, Remote};
use crate::chromium::Supply;
use crate::driver::answer::Result;
use crate::driver::privacy::Gate;
use crate::net::Network;

const START_LIMIT: Duration = Duration::from_secs(60);

/// A Chromium that starts on first need. Clones share it.
///
/// ```
/// use pagelens::outcome::{Done, Sight};
/// use pagelens::{Action, Browser, BrowserOptions, NetOptions, Options, Packs};
///
/// # #[tokio::main]
/// # async fn main() -> Result<(), Box<dyn std::error::Error>> {
/// # use std::io::{BufRead, BufReader, Write};
/// # const PAGE: &str = "<input aria-label=Name id=who> <button onclick='out.append(`Hello ${who.value}`)'>Greet</button> <p id=out>";
/// # let site = std::net::TcpListener::bind("127.0.0.1:0")?;
/// # let url = format!("http://{}/", site.local_addr()?);
/// # std::thread::spawn(move || for mut visitor in site.incoming().flatten() {
/// #     std::thread::spawn(move || {
/// #         BufReader::new(&visitor).lines().map_while(Result::ok).find(String::is_empty);
/// #         write!(visitor, "HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n{PAGE}")
/// #     });
/// # });
/// // `url` is a small form on this machine.
/// let net = NetOptions { allow_local: true, allow_hosts: vec!["127.0.0.1".parse()?], ..NetOptions::default() };
/// let browser = Browser::new(Packs::embedded(), BrowserOptions { net, ..BrowserOptions::default() });
/// let mut session = browser.session();
///
/// let map = session.map(Some(&url), &Options::default()).await?.to_string();
/// assert!(map.contains("[1] textbox: Name") && map.contains("[2] button: Greet"));
///
/// session.act(1, Action::Type("Ada".into())).await?;
/// let change = session.act(2, Action::Click).await?;
/// assert!(matches!(change.done[..], [Done::Clicked { .. }]));
/// assert!(matches!(&change.page, Some(Sight::Changes(changes)) if changes.text.shown == ["> Hello Ada"]));
/// browser.close().await;
/// # Ok(())
/// # }
/// ```
#[derive(Clone)]
pub struct Browser(Arc<Shared>);

struct Shared {
    packs: Packs,
    options: BrowserOptions,
    network: OnceCell<Arc<Network>>,
    chrome: Mutex<Option<Arc<Chrome>>>,
    attaching: Attaching,
    supply: Mutex<Supply>,
    #[cfg(feature = "inspect")]
    har: Option<super::har_file::HarFile>,
}

impl Browser {
    /// Starts nothing yet.
    pub fn new(packs: Packs, options: BrowserOptions) -> Self {
        Self(Arc::new(Shared {
            #[cfg(feature = "inspect")]
            har: options.har.clone().map(super::har_file::HarFile::new),
            packs,
            options,
            network: OnceCell::new(),
            chrome: Mutex::default(),
            attaching: Attaching::default(),
            supply: Mutex::default(),
        }))
    }

    /// Ends the browser, and waits until its processes and throwaway profile are gone.
    ///
    /// Dropping the last clone and session does the same without waiting, but may lose a kept profile's newest cookies.
    pub async fn close(&self) {
        if let Err(error) = self.finish().await {
            tracing::error!("{error}");
        }
    }

    /// Like [`Self::close`], but fails if the HAR that the options ask for cannot be written.
    pub async fn finish(&self) -> Result<()> {
        // First, since a client that has left may kill a server that takes long to end.
        let written = self.write_har().await;
        self.0.attaching.close().await;
        if let Some(chrome) = self.0.chrome.lock().await.take() {
            chrome.close().await;
        }
        *self.0.supply.lock().await = Supply::default();
        written
    }

    async fn write_har(&self) -> Result<()> {
        #[cfg(feature = "inspect")]
        if let Some(har) = &self.0.har {
            har.write(&self.0.options.secrets).await?;
        }
        Ok(())
    }

    #[cfg(feature = "inspect")]
    pub(in crate::driver) fn journal(&self) -> Option<&crate::driver::har::Journal> {
        self.0.har.as_ref().map(|har| &*har.journal)
    }

    pub(crate) fn packs(&self) -> &Packs {
        &self.0.packs
    }

    pub(crate) fn options(&self) -> &BrowserOptions {
        &self.0.options
    }

    pub(crate) fn gate(&self) -> Gate<'_> {
        Gate { secrets: &self.0.options.secrets, max_bytes: self.0.options.max_answer_bytes }
    }

    pub(crate) async fn network(&self) -> Result<&Arc<Network>> {
        let BrowserOptions { net, secrets, .. } = &self.0.options;
        let start = || async { Network::start_with(net, secrets.access().clone()).await.map(Arc::new) };
        Ok(self.0.network.get_or_try_init(start).await?)
    }

    #[cfg(feature = "cli")]
    pub(crate) async fn start_now(&self) -> Result<()> {
        self.chrome().await.map(drop)
    }

    /// The running browser, started now if need be.
    pub(in crate::driver) async fn chrome(&self) -> Result<Arc<Chrome>> {
        if let Some(remote) = self.0.options.remote() {
            return self.attach(remote).await;
        }
        let mut slot = self.0.chrome.lock().await;
        if let Some(dead) = slot.take_if(|chrome| !chrome.is_alive()) {
            dead.close().await;
        }
        if let Some(chrome) = &*slot {
            return Ok(chrome.clone());
        }
        let chrome = self.start(false).await?;
        chrome.present(self.0.options.secrets.access()).await?;
        Ok(slot.insert(Arc::new(chrome)).clone())
    }

    fn files(&self) -> FilePolicy {
        let options = &self.0.options;
        FilePolicy { limits: options.limits, keeps_downloads: options.download_dir.is_some() || options.attaches() }
    }

    async fn attach(&self, remote: Remote) -> Result<Arc<Chrome>> {
        let (packs, net, files) = (self.0.packs.clone(), self.0.options.net.clone(), self.files());
        let (user_agent, access) = (self.network().await?.user_agent(), self.0.options.secrets.access().clone());
        let attach = async move {
            packs.preload();
            if !net.ca_certs.is_empty() {
                tracing::warn!("an attached browser loads pages by its own authorities, and not by those of --ca-cert");
            }
            let chrome = Chrome::attach(&remote, &net, user_agent, files).await?;
            chrome.present(&access).await.map(|()| chrome)
        };
        Ok(self.0.attaching.chrome(attach).await?)
    }

    /// Starts a browser that is the caller's to close. `is_lent` says that a guest will drive it.
    pub(in crate::driver) async fn start(&self, is_lent: bool) -> Result<Chrome> {
        self.0.packs.preload();
        let (options, network) = (&self.0.options, self.network().await?);
        let late = |_| browser::Error::Launch(format!("no answer within {} s", START_LIMIT.as_secs()));
        let files = self.files();
        let found = self.0.supply.lock().await.program(options.chrome.as_deref(), &options.net).await;
        // A guest opens its own tabs, so none can be told by itself.
        let identity = network.user_agent().filter(|_| is_lent).map(|agent| format!("--user-agent={agent}"));
        let launch = Launch {
            executable: found.map_err(|error| browser::Error::Launch(error.to_string()))?,
            headed: options.headed,
            profile: options.profile.clone(),
            flags: [options.chrome_args.clone(), Vec::from_iter(identity), network.guard().chromium_flags()].concat(),
            ca_certs: options.net.ca_certs.clone(),
            is_lent,
        };
        let chrome =
            timeout(START_LIMIT, Chrome::launch(&launch, network.user_agent(), files)).await.map_err(late)??;
        chrome.port.into_iter().for_each(|port| network.guard().shut_control_port(port));
        Ok(chrome)
    }
}
