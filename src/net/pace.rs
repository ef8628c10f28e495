//! Spaces out the pages that a crawl asks of one host, and stays away for as long as the host says.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use url::Url;

use super::NetError;

/// Between two pages of a public host, or of any that has asked us to slow down.
pub const GAP: Duration = Duration::from_millis(250);
/// A host that turns us away this often in a row, though we waited, is left alone for a while.
const MAX_REFUSALS: u32 = 3;
const REST: Duration = Duration::from_secs(5 * 60);
const LONGEST_PAUSE: Duration = Duration::from_secs(24 * 60 * 60);
const MAX_HOSTS: usize = 1024;

#[derive(Default)]
pub struct Pace {
    hosts: Mutex<HashMap<(String, Option<u16>), Turns>>,
}

#[derive(Default)]
struct Turns {
    last: Option<Instant>,
    /// When the latest pause that the host asked for ends.
    paused_until: Option<Instant>,
    refusals: u32,
}

impl Pace {
    /// Waits until the host may be asked for a page. A pause that is longer than `patience` is an error.
    pub async fn turn(&self, url: &Url, gap: Duration, patience: Duration) -> Result<(), NetError> {
        while let Some(wait) = self.claim(url, gap, patience, Instant::now())? {
            tokio::time::sleep(wait).await;
        }
        Ok(())
    }

    /// Takes the turn, or says when to ask again. No later turn is booked, since a pause may come before it.
    fn claim(&self, url: &Url, gap: Duration, patience: Duration, now: Instant) -> Result<Option<Duration>, NetError> {
        let mut hosts = self.hosts(now);
        let turns = hosts.entry(key(url)).or_default();
        let gap = if turns.paused_until.is_some() { gap.max(GAP) } else { gap.min(LONGEST_PAUSE) };
        let spacing = turns.last.map_or(Duration::ZERO, |last| gap.saturating_sub(now.duration_since(last)));
        let wait = spacing.max(turns.paused_until.map_or(Duration::ZERO, |until| until.duration_since(now)));
        if wait > patience {
            Err(NetError::Busy { host: key(url).0, seconds: wait.as_secs_f64().ceil() as u64 })
        } else if wait.is_zero() {
            turns.last = Some(now);
            Ok(None)
        } else {
            Ok(Some(wait))
        }
    }

    /// Takes note of a host's answer, and of the wait in its `Retry-After`. True if it asks for a pause.
    pub fn note(&self, url: &Url, status: u16, asked: Option<Duration>, now: Instant) -> bool {
        let is_refusal = status == 429 || (status >= 400 && asked.is_some());
        let mut hosts = self.hosts(now);
        let turns = hosts.entry(key(url)).or_default();
        // What comes during a pause answers a request from before it.
        if turns.paused_until.is_none_or(|until| until <= now) {
            turns.refusals = if is_refusal { turns.refusals + 1 } else { 0 };
        }
        if is_refusal {
            let least = if turns.refusals < MAX_REFUSALS { Duration::from_secs(1 << turns.refusals) / 2 } else { REST };
            let until = now + asked.unwrap_or_default().clamp(least, LONGEST_PAUSE);
            turns.paused_until = turns.paused_until.max(Some(until));
        }
        is_refusal
    }

    fn hosts(&self, now: Instant) -> MutexGuard<'_, HashMap<(String, Option<u16>), Turns>> {
        let mut hosts = self.hosts.lock().unwrap_or_else(PoisonError::into_inner);
        if hosts.len() >= MAX_HOSTS {
            hosts.retain(|_, turns| turns.last.max(turns.paused_until).is_some_and(|time| time + REST > now));
        }
        hosts
    }
}

fn key(url: &Url) -> (String, Option<u16>) {
    (url.host_str().unwrap_or_default().to_owned(), url.port())
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);
    const PATIENCE: Duration = Duration::from_secs(30);

    fn url(host: &str) -> Url {
        format!("https://{host}/").parse().unwrap()
    }

    #[test]
    fn each_host_has_its_own_turns() {
        let (pace, now) = (Pace::default(), Instant::now());
        let claim = |host, now| pace.claim(&url(host), GAP, PATIENCE, now).unwrap();
        assert_eq!([claim("a.test", now), claim("b.test", now), claim("a.test", now)], [None, None, Some(GAP)]);
        assert_eq!([claim("a.test", now + GAP), claim("a.test", now + GAP)], [None, Some(GAP)]);
    }

    #[test]
    fn a_pause_is_kept_and_a_long_one_is_an_error() {
        let (pace, now, url) = (Pace::default(), Instant::now(), url("a.test"));
        let claim = |now| pace.claim(&url, Duration::ZERO, PATIENCE, now);
        assert!(!pace.note(&url, 503, None, now) && !pace.note(&url, 200, Some(SECOND * 9), now));
        assert_eq!([claim(now), claim(now)], [Ok(None), Ok(None)]);
        assert!(pace.note(&url, 503, Some(SECOND * 9), now));
        assert_eq!(claim(now), Ok(Some(SECOND * 9)));
        assert_eq!([claim(now + SECOND * 9), claim(now + SECOND * 9)], [Ok(None), Ok(Some(GAP))]);
        assert!(pace.note(&url, 429, Some(SECOND * 120), now + SECOND * 10));
        assert_eq!(claim(now + SECOND * 10), Err(NetError::Busy { host: "a.test".into(), seconds: 120 }));
    }

    #[test]
    fn a_host_that_keeps_refusing_is_left_alone() {
        let (pace, mut now, url) = (Pace::default(), Instant::now(), url("a.test"));
        for pause in [SECOND, SECOND * 2] {
            assert!((0..8).all(|_| pace.note(&url, 429, None, now)));
            assert_eq!(pace.claim(&url, GAP, PATIENCE, now), Ok(Some(pause)));
            now += pause;
        }
        pace.note(&url, 429, Some(SECOND), now);
        assert_eq!(pace.claim(&url, GAP, PATIENCE, now), Err(NetError::Busy { host: "a.test".into(), seconds: 300 }));
    }
}
