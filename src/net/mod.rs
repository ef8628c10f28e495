//! Decides what may be fetched, and fetches nothing else.
//!
//! A [`Policy`] judges addresses. The [`Guard`] is a local proxy that holds every connection to that policy.
//! [`Network`] puts them together with robots.txt and plain HTTP fetches: start one and share it.
//! A browser starts with [`Guard::chromium_flags`], opens only what [`Network::admit`] allows, and asks
//! [`Guard::why_failed`] about a navigation that failed.

mod error;
mod fetch;
mod guard;
#[cfg(feature = "inspect")]
mod inspect;
mod policy;
mod robots;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
mod upstream;

use std::sync::Arc;

use url::Url;

pub use error::NetError;
pub(crate) use error::root_cause;
pub(crate) use fetch::client_builder;
#[cfg(feature = "http")]
pub(crate) use fetch::crypto;
pub use fetch::{Fetched, Trip};
pub use guard::Guard;
pub use policy::{HostPattern, Policy, Resolver};
pub use robots::Visit;
pub use upstream::Proxy;

use fetch::Fetcher;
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
    /// Opens pages whatever robots.txt says.
    pub ignore_robots: bool,
    /// Names pagelens in the user agent, and reads robots.txt as a crawler does.
    pub bot_ua: bool,
    /// Looks up host names in place of the system.
    pub resolver: Option<Arc<dyn Resolver>>,
}

/// The one way out to the web.
pub struct Network {
    policy: Arc<Policy>,
    guard: Arc<Guard>,
    fetcher: Fetcher,
    robots: Option<Robots>,
    bot_ua: bool,
}

impl Network {
    /// Starts the guard on a free loopback port. It stops when the network is dropped.
    pub async fn start(options: &NetOptions) -> Result<Self, NetError> {
        let policy = Arc::new(Policy::new(options));
        let guard = Arc::new(Guard::start(policy.clone(), options.proxy.clone()).await?);
        let user_agent = if options.bot_ua { BOT_USER_AGENT } else { CHROME_USER_AGENT };
        let fetcher = Fetcher::new(guard.clone(), user_agent);
        let robots = (!options.ignore_robots).then(Robots::default);
        Ok(Self { policy, guard, fetcher, robots, bot_ua: options.bot_ua })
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

    /// Checks an address that we are asked to open: the policy, then robots.txt unless the address is local.
    pub async fn admit(&self, url: &Url, visit: Visit) -> Result<(), NetError> {
        match (self.policy.check(url).await?, &self.robots) {
            (Reach::Public, Some(robots)) => {
                robots.check(&self.fetcher, url, if self.bot_ua { Visit::Crawl } else { visit }).await
            }
            _ => Ok(()),
        }
    }

    /// Fetches a page without a browser. `max_bytes` counts the body after gunzip.
    pub async fn fetch(&self, url: &Url, visit: Visit, max_bytes: usize, trip: &mut Trip) -> Result<Fetched, NetError> {
        self.admit(url, visit).await?;
        let fetched = self.fetcher.get(url, max_bytes, trip).await?;
        if fetched.cut_short { Err(NetError::TooLarge { limit: max_bytes }) } else { Ok(fetched) }
    }
}
