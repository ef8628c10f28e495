//! Counts what the server does, in Prometheus's text format.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

const ROUTES: [&str; 8] =
    ["/mcp", "/v1/map", "/v1/extract", "/v1/heal", "/v1/compress", "/health", "/ready", "/metrics"];
const BUCKET_SECONDS: [f64; 9] = [0.01, 0.05, 0.1, 0.25, 1.0, 2.5, 10.0, 30.0, f64::INFINITY];

/// A path as a label. Clients choose paths, so unknown ones share a label and stay out of the logs.
pub fn route(path: &str) -> &'static str {
    ROUTES.into_iter().find(|route| *route == path).unwrap_or("other")
}

#[derive(Default)]
pub struct Metrics(Mutex<Counts>);

#[derive(Default)]
struct Counts {
    requests: BTreeMap<(&'static str, u16), u64>,
    work: BTreeMap<&'static str, Histogram>,
}

#[derive(Default)]
struct Histogram {
    at_most: [u64; BUCKET_SECONDS.len()],
    seconds: f64,
}

impl Metrics {
    fn counts(&self) -> MutexGuard<'_, Counts> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn answered(&self, route: &'static str, status: u16) {
        *self.counts().requests.entry((route, status)).or_default() += 1;
    }

    /// A tool call or a map has ended.
    pub fn worked(&self, route: &'static str, took: Duration) {
        let mut counts = self.counts();
        let histogram = counts.work.entry(route).or_default();
        histogram.seconds += took.as_secs_f64();
        for (count, bound) in histogram.at_most.iter_mut().zip(BUCKET_SECONDS) {
            *count += u64::from(took.as_secs_f64() <= bound);
        }
    }

    /// Each gauge is a name, its help text and its value.
    pub fn render(&self, gauges: &[(&str, &str, usize)]) -> String {
        let heading =
            |name: &str, kind, help: &str| format!("# HELP pagelens_{name} {help}\n# TYPE pagelens_{name} {kind}\n");
        let counts = self.counts();
        let mut text = heading("http_requests_total", "counter", "Requests answered.");
        for ((route, status), count) in &counts.requests {
            text += &format!("pagelens_http_requests_total{{route=\"{route}\",status=\"{status}\"}} {count}\n");
        }
        text += &heading("call_seconds", "histogram", "Time taken by tool calls and maps.");
        for (route, Histogram { at_most, seconds }) in &counts.work {
            for (count, bound) in at_most.iter().zip(BUCKET_SECONDS) {
                let bound = if bound.is_finite() { bound.to_string() } else { "+Inf".into() };
                text += &format!("pagelens_call_seconds_bucket{{route=\"{route}\",le=\"{bound}\"}} {count}\n");
            }
            text += &format!("pagelens_call_seconds_sum{{route=\"{route}\"}} {seconds}\n");
            text += &format!("pagelens_call_seconds_count{{route=\"{route}\"}} {}\n", at_most[at_most.len() - 1]);
        }
        for (name, help, value) in gauges {
            text += &format!("{}pagelens_{name} {value}\n", heading(name, "gauge", help));
        }
        text
    }
}
