//! Decides what may be fetched, and fetches nothing else.
//!
//! A [`Policy`] judges addresses. The [`Guard`] is a local proxy that holds every connection to that policy.
//! [`Network`] puts them together with robots.txt and plain HTTP fetches: start one and share it.
//! A browser starts with [`Guard::chromium_flags`], opens only what [`Network::admit`] allows, and asks
//! [`Guard::why_failed`] about a navigation that failed.

mod access;
mod error;
mod fetch;
mod gauged;
mod guard;
#[cfg(feature = "inspect")]
mod inspect;
mod kept;
mod pace;
mod policy;
#[cfg(feature = "plans")]
mod post;
mod relayed;
mod robots;
#[cfg(feature = "crawl")]
mod site_visit;
#[cfg(feature = "discover")]
mod start;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
mod tls;
mod upstream;
mod variables;
mod visitor;

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use jiff::Timestamp;
use url::Url;

use crate::engine::Wait;
use crate::page::Snapshot;

pub(crate) use access::{Access, Asker, Header, Login, is_reserved, is_secure, site};
pub use error::NetError;
pub(crate) use error::root_cause;
pub(crate) use fetch::client_builder;
pub use fetch::{Fetched, Trip};
pub use guard::Guard;
pub use policy::{HostPattern, Policy, Resolver};
pub use robots::Visit;
#[cfg(feature = "discover")]
pub use robots::account::{Record, RobotsFile};
pub use tls::CaCert;
#[cfg(feature = "http")]
pub(crate) use tls::crypto;
pub(crate) use tls::{certificate_fault, tls_config};
pub use upstream::Proxy;
pub use variables::ProxyVariables;

use fetch::Fetcher;
use pace::Pace;
use policy::Reach;
use robots::Robots;

/// The name that pagelens looks for in robots.txt.
const BOT_NAME: &str = env!("CARGO_PKG_NAME");
const BOT_USER_AGENT: &str =
    concat!("Mozilla/5.0 (compatible; ", env!("CARGO_PKG_NAME"), "/", env!("CARGO_PKG_VERSION"), ")");
/// Sent by plain fetches, which have no browser to ask for its own.
const CHROME_USER_AGENT: &str =
    "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/156.0.0.0 Safari/537.36";

/// Where pagelens may go, and how it gets there. The default is the public web only.
#[derive(Debug, Clone, Default)]
pub struct NetOptions {
    /// Opens private and loopback addresses. Link-local and cloud metadata addresses stay shut.
    pub allow_local: bool,
    /// If not empty, the only hosts that may be reached.
    pub allow_hosts: Vec<HostPattern>,
    /// Hosts that may never be reached.
    pub deny_hosts: Vec<HostPattern>,
    /// The proxy that all traffic leaves through.
    pub proxy: Option<Proxy>,
    /// The proxies to use without `proxy`, by default those of the environment. Loopback never goes through them.
    pub proxy_variables: ProxyVariables,
    /// Authorities to trust beside the system's. An attached browser keeps to its own.
    pub ca_certs: Vec<CaCert>,
    /// Opens pages whatever robots.txt says.
    pub ignore_robots: bool,
    /// Names pagelens in the user agent, and reads robots.txt as a crawler does.
    pub bot_ua: bool,
    /// Looks up host names in place of the system.
    pub resolver: Option<Arc<dyn Resolver>>,
}

/// Whether an address belongs to the site that is being visited.
type Fence = Box<dyn Fn(&Url) -> bool + Send + Sync>;

/// The one way out to the web.
pub struct Network {
    policy: Arc<Policy>,
    guard: Arc<Guard>,
    fetcher: Fetcher,
    robots: Option<Robots>,
    pace: Pace,
    fence: OnceLock<Fence>,
    bot_ua: bool,
}

impl Network {
    /// Starts the guard on a free loopback port. It stops when the network is dropped.
    pub async fn start(options: &NetOptions) -> Result<Self, NetError> {
        Self::start_with(options, Access::default()).await
    }

    /// The same, for one whose own requests carry their hosts' headers and credentials.
    pub async fn start_with(options: &NetOptions, access: Access) -> Result<Self, NetError> {
        let policy = Arc::new(Policy::new(options));
        let guard = Arc::new(Guard::start(policy.clone()).await?);
        let user_agent = if options.bot_ua { BOT_USER_AGENT } else { CHROME_USER_AGENT };
        let fetcher = Fetcher::new(guard.clone(), user_agent, options.ca_certs.clone(), access);
        let robots = (!options.ignore_robots).then(Robots::default);
        Ok(Self {
            policy,
            guard,
            fetcher,
            robots,
            pace: Pace::default(),
            fence: OnceLock::new(),
            bot_ua: options.bot_ua,
        })
    }

    pub fn policy(&self) -> &Policy {
        &self.policy
    }

    pub fn guard(&self) -> &Guard {
        &self.guard
    }

    /// The user agent that a browser must send in place of its own, if any.
    pub fn user_agent(&self) -> Option<&'static str> {
        self.bot_ua.then_some(BOT_USER_AGENT)
    }

    /// Checks an address that we are asked to open: the policy, then robots.txt unless a local one is exempt.
    pub async fn admit(&self, url: &Url, visit: Visit) -> Result<(), NetError> {
        self.admitted(url, visit).await.map(drop)
    }

    async fn admitted(&self, url: &Url, visit: Visit) -> Result<Reach, NetError> {
        if visit == (Visit::Site { is_fenced: true }) && self.fence.get().is_some_and(|allows| !allows(url)) {
            return Err(NetError::OutOfScope { host: url.host_str().unwrap_or_default().into() });
        }
        let reach = self.policy.check(url).await?;
        let is_bound = reach == Reach::Public || matches!(visit, Visit::Site { .. });
        if let Some(robots) = self.robots.as_ref().filter(|_| is_bound) {
            robots.check(&self.fetcher, url, if self.bot_ua { Visit::Crawl } else { visit }).await?;
        }
        Ok(reach)
    }

    /// Whether robots.txt and the fence also hold for where an address leads, by a redirect or a refresh.
    pub fn vets_redirects(&self, visit: Visit) -> bool {
        matches!(visit, Visit::Site { .. }) || visit == Visit::Crawl && self.robots.is_some()
    }

    /// The `Crawl-delay` for an address that has been admitted.
    pub fn crawl_delay(&self, url: &Url) -> Duration {
        self.robots.as_ref().map_or(Duration::ZERO, |robots| robots.delay(url))
    }

    /// Waits until a crawl may ask this address's host for another page, but not for longer than `patience`.
    pub async fn wait_for_turn(&self, url: &Url, patience: Duration) -> Result<(), NetError> {
        let is_local = Trip::within(patience).in_time(url, self.admitted(url, Visit::Crawl)).await? == Reach::Local;
        self.pace
            .turn(url, if is_local { Duration::ZERO } else { self.crawl_delay(url).max(pace::GAP) }, patience)
            .await
    }

    /// Takes note of what a crawl got for an address. True if the host asks for a pause.
    pub fn note_answer(&self, url: &Url, page: &Snapshot) -> bool {
        let asked = Wait::of(page).map(|wait| wait.counted_from(Timestamp::now()));
        page.status().is_some_and(|status| self.pace.note(url, status, asked, Instant::now()))
    }

    /// Fetches a page without a browser. `max_bytes` counts the body after gunzip.
    pub async fn fetch(&self, url: &Url, visit: Visit, max_bytes: usize, trip: &mut Trip) -> Result<Fetched, NetError> {
        trip.in_time(url, self.admit(url, visit)).await?;
        let vet =
            |next: Url| async move { if self.vets_redirects(visit) { self.admit(&next, visit).await } else { Ok(()) } };
        whole(self.fetcher.get_if(url, max_bytes, trip, vet).await?, max_bytes)
    }

    /// Fetches what a page needs, as a browser would: through the guard, and with no word from robots.txt.
    pub async fn fetch_part(&self, url: &Url, max_bytes: usize, mut trip: Trip) -> Result<Fetched, NetError> {
        whole(self.fetcher.get(url, max_bytes, &mut trip).await?, max_bytes)
    }
}

fn whole(fetched: Fetched, limit: usize) -> Result<Fetched, NetError> {
    if fetched.cut_short { Err(NetError::TooLarge { limit }) } else { Ok(fetched) }
}
