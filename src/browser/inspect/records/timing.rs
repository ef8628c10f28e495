//! When a page loaded, and where a request's time went.

use std::sync::OnceLock;

use serde_json::Value;

/// One document of a tab's top frame.
pub struct PageLoad {
    pub url: String,
    /// Seconds since 1970.
    pub began: f64,
    /// The same moment by the browser's steady clock.
    started: f64,
    /// Seconds from then until it was parsed, and until it had loaded.
    pub parsed: OnceLock<f64>,
    pub loaded: OnceLock<f64>,
}

impl PageLoad {
    pub(super) fn new(url: &str, began: f64, started: f64) -> Self {
        Self { url: url.into(), began, started, parsed: OnceLock::new(), loaded: OnceLock::new() }
    }

    pub(super) fn hear(&self, method: &str, params: &Value) {
        let moment = if method == "Page.loadEventFired" { &self.loaded } else { &self.parsed };
        moment.get_or_init(|| (params["timestamp"].as_f64().unwrap_or_default() - self.started).max(0.0));
    }
}

/// The milliseconds of each step up to a response's headers. They follow each other, but `ssl` is a part of `connect`.
#[derive(Clone, Copy, Default)]
pub struct Phases {
    pub blocked: f64,
    pub dns: Option<f64>,
    pub connect: Option<f64>,
    pub ssl: Option<f64>,
    pub send: f64,
    pub wait: f64,
}

impl Phases {
    /// From the protocol's `ResourceTiming`. A response from the memory cache has that of an earlier request.
    pub(super) fn of(timing: &Value, started: f64) -> Option<Self> {
        let queued = (timing["requestTime"].as_f64()? - started) * 1e3;
        let mark = |name: &str| timing[name].as_f64().filter(|at| *at >= 0.0).map(|at| (queued + at).max(0.0));
        let mut now = 0.0_f64;
        let mut until = |at: Option<f64>| {
            let length = (at? - now).max(0.0);
            now += length;
            Some(length)
        };
        let blocked = until(mark("dnsStart").or(mark("connectStart")).or(mark("sendStart"))).unwrap_or_default();
        let (dns, connect) = (until(mark("dnsEnd")), until(mark("connectEnd")));
        let idle = until(mark("sendStart")).unwrap_or_default();
        Some(Self {
            blocked: blocked + idle,
            dns,
            connect,
            ssl: mark("sslStart").zip(mark("sslEnd")).zip(connect).map(|((from, to), all)| (to - from).clamp(0.0, all)),
            send: until(mark("sendEnd")).unwrap_or_default(),
            wait: until(mark("receiveHeadersEnd")).unwrap_or_default(),
        })
    }

    pub fn total(&self) -> f64 {
        self.blocked + self.dns.unwrap_or_default() + self.connect.unwrap_or_default() + self.send + self.wait
    }
}
