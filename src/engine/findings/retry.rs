//! Reads how long a site asks to be left alone.

use jiff::Timestamp;
use jiff::fmt::{rfc2822, strtime};
use jiff::tz::TimeZone;

use crate::page::Snapshot;

/// What a page's `Retry-After` says (RFC 9110, section 10.2.3).
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Wait {
    /// Unknown for a date in a response that does not give its own, since the engine has no clock.
    pub seconds: Option<u64>,
    until: Option<Timestamp>,
}

impl Wait {
    pub fn of(page: &Snapshot) -> Option<Self> {
        let header = |wanted: &str| page.headers().find(|(name, _)| *name == wanted).map(|(_, value)| value.trim());
        let asked = header("retry-after")?;
        if let Ok(seconds) = asked.parse() {
            return Some(Self { seconds: Some(seconds), until: None });
        }
        let until = http_date(asked)?;
        let ahead = header("date").and_then(http_date).map(|now| until.as_second() - now.as_second());
        Some(Self { seconds: ahead.map(|ahead| ahead.max(0).unsigned_abs()), until: Some(until) })
    }

    /// How long that is. The caller's clock counts only where the response does not give its own time.
    #[cfg(feature = "browser")]
    pub fn counted_from(self, now: Timestamp) -> std::time::Duration {
        let ahead = || u64::try_from(self.until?.as_second() - now.as_second()).ok();
        std::time::Duration::from_secs(self.seconds.or_else(ahead).unwrap_or_default())
    }

    /// The words that follow "wait".
    pub fn worded(self) -> String {
        let seconds = self.seconds.map(|seconds| format!("{seconds} s"));
        let until = self.until.map(|until| format!("until {}", until.strftime("%a, %d %b %Y %H:%M:%S GMT")));
        seconds.into_iter().chain(until).collect::<Vec<_>>().join(", ")
    }
}

/// Any of the three forms of RFC 9110, section 5.6.7.
fn http_date(text: &str) -> Option<Timestamp> {
    let obsolete = |format: &&str| {
        let civil = strtime::parse(format, text).ok()?.to_datetime().ok()?;
        TimeZone::UTC.to_timestamp(civil).ok()
    };
    let usual = rfc2822::DateTimeParser::new().relaxed_weekday(true).parse_timestamp(text).ok();
    usual.or_else(|| ["%A, %d-%b-%y %H:%M:%S GMT", "%a %b %e %H:%M:%S %Y"].iter().find_map(obsolete))
}
