//! robots.txt (RFC 9309), cached by origin.

#[cfg(feature = "discover")]
pub mod account;
mod rules;
#[cfg(test)]
mod rules_tests;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use tokio::sync::OnceCell;
use url::{Origin, Url};

use super::fetch::{Fetched, Fetcher, Trip};
use super::{BOT_NAME, NetError};
use rules::Rules;

/// The RFC's parsing limit. What follows is ignored.
const MAX_BYTES: usize = 500 * 1024;
const TIMEOUT: Duration = Duration::from_secs(8);
const LIFETIME: Duration = Duration::from_secs(60 * 60);
/// A server in trouble is asked again soon.
const FAILURE_LIFETIME: Duration = Duration::from_secs(60);
const MAX_ORIGINS: usize = 1024;

/// Why a page is opened. A crawl is held to more of robots.txt, and is paced.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Visit {
    /// Someone asked for this one page. It is opened even if robots.txt cannot be read.
    Single,
    /// One of a batch, or a repeated visit.
    Crawl,
    /// Part of a whole site, whose caller keeps the pace. robots.txt holds for local addresses too.
    #[cfg_attr(not(feature = "crawl"), allow(dead_code))]
    Site {
        /// It may lead only where the network's fence allows.
        is_fenced: bool,
    },
}

enum Verdicts {
    AllowAll,
    Rules(Rules),
    ServerError(u16),
    Unreachable(NetError),
}

impl Verdicts {
    /// What an answer for the file means to a crawler.
    fn of(answer: &Result<Fetched, NetError>, crawler: &str) -> Self {
        match answer {
            Ok(file) if (200..300).contains(&file.status) => Self::Rules(Rules::parse(whole_lines(file), crawler)),
            // A rate limit does not say that there is no file.
            Ok(file) if file.status >= 500 || file.status == 429 => Self::ServerError(file.status),
            Ok(_) => Self::AllowAll,
            Err(error) => Self::Unreachable(error.clone()),
        }
    }

    fn check(&self, url: &Url, visit: Visit) -> Result<(), NetError> {
        let host = url.host_str().unwrap_or_default().to_owned();
        match (self, visit) {
            (Self::Rules(rules), _) if !rules.allow(url) => Err(NetError::Robots { host }),
            (Self::ServerError(status), Visit::Crawl | Visit::Site { .. }) => {
                Err(NetError::RobotsUnreadable { host, cause: format!("status {status}") })
            }
            (Self::Unreachable(error), Visit::Crawl | Visit::Site { .. }) => {
                Err(NetError::RobotsUnreadable { host, cause: error.to_string() })
            }
            _ => Ok(()),
        }
    }
}

struct Entry {
    asked: Instant,
    /// Calls that arrive together share one fetch.
    verdicts: OnceCell<Verdicts>,
}

impl Entry {
    fn is_fresh(&self, now: Instant) -> bool {
        let failed = matches!(self.verdicts.get(), Some(Verdicts::ServerError(_) | Verdicts::Unreachable(_)));
        now.duration_since(self.asked) < if failed { FAILURE_LIFETIME } else { LIFETIME }
    }
}

#[derive(Default)]
pub struct Robots {
    origins: Mutex<HashMap<Origin, Arc<Entry>>>,
}

impl Robots {
    pub async fn check(&self, fetcher: &Fetcher, url: &Url, visit: Visit) -> Result<(), NetError> {
        let entry = self.entry(url.origin(), Instant::now());
        let read = || async { Verdicts::of(&fetch(fetcher, url, TIMEOUT).await, BOT_NAME) };
        entry.verdicts.get_or_init(read).await.check(url, visit)
    }

    /// The `Crawl-delay` of a file that has been read.
    pub fn delay(&self, url: &Url) -> Duration {
        match self.entry(url.origin(), Instant::now()).verdicts.get() {
            Some(Verdicts::Rules(rules)) => rules.delay,
            _ => Duration::ZERO,
        }
    }

    /// The `Sitemap` lines of a file that has been read.
    #[cfg(feature = "crawl")]
    pub fn sitemaps(&self, url: &Url) -> Vec<Url> {
        match self.entry(url.origin(), Instant::now()).verdicts.get() {
            Some(Verdicts::Rules(rules)) => rules.sitemaps.iter().filter_map(|named| url.join(named).ok()).collect(),
            _ => Vec::new(),
        }
    }

    fn entry(&self, origin: Origin, now: Instant) -> Arc<Entry> {
        let mut origins = self.origins.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(entry) = origins.get(&origin).filter(|entry| entry.is_fresh(now)) {
            return entry.clone();
        }
        if origins.len() >= MAX_ORIGINS
            && let Some(oldest) = origins.iter().min_by_key(|(_, entry)| entry.asked).map(|(key, _)| key.clone())
        {
            origins.remove(&oldest);
        }
        let entry = Arc::new(Entry { asked: now, verdicts: OnceCell::new() });
        origins.insert(origin, entry.clone());
        entry
    }
}

async fn fetch(fetcher: &Fetcher, page: &Url, timeout: Duration) -> Result<Fetched, NetError> {
    fetcher.get(&address(page), MAX_BYTES, &mut Trip::within(timeout)).await
}

fn address(page: &Url) -> Url {
    page.join("/robots.txt").unwrap_or_else(|_| page.clone())
}

/// Half a rule would match more than the whole one.
fn whole_lines(file: &Fetched) -> &[u8] {
    let end = file.body.iter().rposition(|byte| b"\r\n".contains(byte)).filter(|_| file.cut_short);
    &file.body[..end.unwrap_or(file.body.len())]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn origin(number: usize) -> Origin {
        Url::parse(&format!("http://site{number}.test")).unwrap().origin()
    }

    #[test]
    fn entries_expire_and_failures_sooner() {
        let (robots, now) = (Robots::default(), Instant::now());
        let (good, bad) = (robots.entry(origin(1), now), robots.entry(origin(2), now));
        assert!(good.verdicts.set(Verdicts::AllowAll).is_ok() && bad.verdicts.set(Verdicts::ServerError(503)).is_ok());
        assert!(Arc::ptr_eq(&good, &robots.entry(origin(1), now + FAILURE_LIFETIME)));
        assert!(!Arc::ptr_eq(&bad, &robots.entry(origin(2), now + FAILURE_LIFETIME)));
        assert!(!Arc::ptr_eq(&good, &robots.entry(origin(1), now + LIFETIME)));
    }

    #[test]
    fn the_cache_is_bounded() {
        let robots = Robots::default();
        (0..MAX_ORIGINS + 5).for_each(|number| drop(robots.entry(origin(number), Instant::now())));
        assert_eq!(robots.origins.lock().unwrap().len(), MAX_ORIGINS);
    }
}
