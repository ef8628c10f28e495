//! Writes the log to standard error, as text or JSON Lines, with credentials blanked.

use std::fmt::Debug;
use std::io::Write;
use std::sync::OnceLock;
use std::sync::mpsc::SyncSender;

use serde_json::{Map, Value};
use tracing::field::{Field, Visit};
use tracing::{Event, Subscriber};
use tracing_subscriber::layer::{Context, SubscriberExt};
use tracing_subscriber::util::SubscriberInitExt;
use tracing_subscriber::{EnvFilter, Layer};

use crate::text::scrub;

#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum LogFormat {
    /// The message, then `name=value` pairs
    #[default]
    Text,
    /// One object on each line
    Json,
}

/// Takes the lines in place of standard error, if set.
static QUEUE: OnceLock<SyncSender<String>> = OnceLock::new();

/// For a parent that may never read standard error: lines are dropped once that pipe and a queue are full.
#[cfg(feature = "plasmate")]
pub fn never_wait() {
    const QUEUED_LINES: usize = 256;
    let (queue, lines) = std::sync::mpsc::sync_channel(QUEUED_LINES);
    std::thread::spawn(move || lines.into_iter().for_each(write));
    QUEUE.get_or_init(|| queue);
    std::panic::set_hook(Box::new(|panic| tracing::error!("{panic}")));
}

fn write(line: String) {
    // With nobody reading the log, the work still goes on.
    std::io::stderr().write_all((line + "\n").as_bytes()).ok();
}

pub fn start(format: LogFormat) {
    let filter = EnvFilter::try_from_env("PAGELENS_LOG").unwrap_or_else(|_| EnvFilter::new("pagelens=info"));
    // These crates log whole pages and the browser's messages, with any secret in them.
    let silenced = ["html5ever=off", "tungstenite=off"].into_iter().flat_map(str::parse);
    let filter = silenced.fold(filter, EnvFilter::add_directive);
    tracing_subscriber::registry().with(filter).with(format).init();
}

impl<S: Subscriber> Layer<S> for LogFormat {
    fn on_event(&self, event: &Event, _: Context<S>) {
        let mut fields = Fields::default();
        fields.0.insert("time".into(), format!("{:.3}", jiff::Timestamp::now()).into());
        fields.0.insert("level".into(), event.metadata().level().as_str().into());
        event.record(&mut fields);
        let pair = |(name, value): (&String, &Value)| match (name.as_str(), value) {
            ("time" | "level" | "message", Value::String(text)) => text.clone(),
            _ => format!("{name}={value}"),
        };
        let line = match self {
            Self::Text => fields.0.iter().map(pair).collect::<Vec<_>>().join(" "),
            Self::Json => Value::Object(fields.0).to_string(),
        };
        match QUEUE.get() {
            Some(queue) => drop(queue.try_send(line)),
            None => write(line),
        }
    }
}

#[derive(Default)]
struct Fields(Map<String, Value>);

impl Visit for Fields {
    fn record_u64(&mut self, field: &Field, value: u64) {
        self.0.insert(field.name().into(), value.into());
    }

    fn record_str(&mut self, field: &Field, value: &str) {
        self.0.insert(field.name().into(), scrub(value).into());
    }

    fn record_debug(&mut self, field: &Field, value: &dyn Debug) {
        self.record_str(field, &format!("{value:?}"));
    }
}
