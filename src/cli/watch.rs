//! `pagelens watch`: polls a page, and prints a line when one of its fields changes.

use std::time::Duration;

use serde_json::{Value, json};
use url::Url;

use super::serve::stop_on_signal;
use super::{Failure, Settings, print, runtime, source};
use crate::loader::{Engine, LoadError, Loader};
use crate::net::{NetError, Visit};
use crate::text::{clip, scrub};
use crate::{LiveError, Options, PageError};

/// Of a value in a line of text.
const MAX_CHARS: usize = 200;

#[derive(clap::Args)]
pub struct Arguments {
    /// An http(s) address
    url: Url,
    /// A key of the JSON map's `data`, a path in it such as items.0.price, or `title`. Repeatable
    #[arg(long, value_name = "NAME", value_delimiter = ',', default_value = "price,currency,availability")]
    field: Vec<String>,
    /// The pause between polls
    #[arg(long, value_name = "SECONDS", default_value_t = 300, value_parser = clap::value_parser!(u32).range(1..))]
    every: u32,
    /// End after this many polls
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    polls: Option<u64>,
    /// Print each line as a JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    engine: source::EngineFlags,
}

/// What one poll found.
struct Seen {
    page_type: Value,
    /// One for each field; null where the page has none.
    values: Vec<Value>,
    /// The one that ran, if the map would name it.
    engine: Option<&'static str>,
    /// What Lightpanda could not load or run.
    flaw: Option<String>,
}

/// Why a poll gave no values.
enum Miss {
    /// The next poll may do better.
    Passing(String),
    /// It will not, unless the page has been read before.
    Lasting(String),
}

pub fn run(arguments: &Arguments, settings: &Settings) -> Result<(), Failure> {
    let loader = source::loader(settings, settings.packs()?, arguments.engine.engine()?, Visit::Crawl)?;
    let runtime = runtime()?;
    runtime.block_on(async {
        let outcome = stop_on_signal()?.run_until_cancelled(watch(arguments, &loader)).await;
        loader.browser.finish().await?;
        outcome.unwrap_or(Ok(()))
    })
}

async fn watch(arguments: &Arguments, loader: &Loader) -> Result<(), Failure> {
    let (mut loader, mut last) = (loader.clone(), None::<Seen>);
    for done in 0..arguments.polls.unwrap_or(u64::MAX) {
        if done > 0 {
            tokio::time::sleep(Duration::from_secs(arguments.every.into())).await;
        }
        match poll(arguments, &loader, last.as_ref()).await {
            Ok(seen) => {
                if let Some(flaw) = seen.flaw.as_ref().filter(|_| last.is_none()) {
                    tracing::warn!("{flaw}");
                }
                if let Some(line) = line(arguments, last.as_ref(), &seen) {
                    print(&loader.browser.options().secrets.conceal(&line))?;
                }
                // Engines read a page differently, so `auto` never goes back to a lighter one.
                loader.lightest = seen.engine.and_then(|name| Engine::named(name).ok()).unwrap_or(loader.lightest);
                last = Some(seen);
            }
            Err(Miss::Lasting(why)) if last.is_none() => return Err(Failure::Job(why)),
            Err(Miss::Passing(why) | Miss::Lasting(why)) => tracing::warn!("the poll failed: {why}"),
        }
    }
    last.map(drop).ok_or_else(|| Failure::Job("every poll failed".into()))
}

async fn poll(arguments: &Arguments, loader: &Loader, last: Option<&Seen>) -> Result<Seen, Miss> {
    let page = loader.load(arguments.url.as_str()).await.map_err(|error| match &error {
        LoadError::Open(LiveError::Net(NetError::RobotsUnreadable { .. })) => Miss::Passing(error.to_string()),
        LoadError::Open(LiveError::Net(cause)) if cause.is_refusal() => Miss::Lasting(error.to_string()),
        LoadError::Read { cause: PageError::Unsupported(_), .. } => Miss::Lasting(error.to_string()),
        _ => Miss::Passing(error.to_string()),
    })?;
    if let Some(status) = page.status().filter(|status| *status >= 400) {
        return Err(Miss::Passing(format!("the server answered with status {status}")));
    }
    let map = crate::map(&page, loader.browser.packs(), &Options::default());
    let (whole, data) = (map.json(), map.data());
    let value = |field: &String| {
        let own = data.pointer(&format!("/{}", field.replace('.', "/")));
        own.or_else(|| whole.get(field).filter(|value| value.is_string())).cloned().unwrap_or_default()
    };
    let (values, engine) = (arguments.field.iter().map(value).collect(), page.engine());
    let flaw = page.lacks().map(|(_, hint)| hint).next().filter(|_| engine == Some("lightpanda"));
    let seen = Seen { page_type: map.page_type().into(), values, engine, flaw };
    // What a script did not get to write is no news either.
    if let Some((flaw, last)) = seen.flaw.as_ref().zip(last)
        && last.values.iter().zip(&seen.values).any(|(was, now)| was != now && (last.flaw.is_none() || now.is_null()))
    {
        return Err(Miss::Passing(flaw.clone()));
    }
    // A wall or a maintenance page in the product's place is no news of the product.
    if seen.values.iter().any(|value| !value.is_null()) || last.is_some_and(|last| last.page_type == seen.page_type) {
        return Ok(seen);
    }
    let has: Vec<_> = data.as_object().into_iter().flatten().map(|(key, _)| key.as_str()).chain(["title"]).collect();
    let lacks = format!("the page, of type {}, has none of: {}", seen.page_type, arguments.field.join(", "));
    Err(match map.barriers().first().map(|barrier| barrier.kind) {
        Some(barrier) => Miss::Passing(format!("{lacks}; it shows the barrier {barrier}")),
        None if let Some(flaw) = &seen.flaw => Miss::Passing(format!("{lacks}; {flaw}")),
        None => Miss::Lasting(format!("{lacks}; --field can name: {}", has.join(", "))),
    })
}

/// The first line has every field that the page has, and each later one those that changed.
///
/// What another engine reads differently need not have changed, so it makes a first line again.
fn line(arguments: &Arguments, last: Option<&Seen>, seen: &Seen) -> Option<String> {
    let is_anew = last.is_some_and(|last| last.engine != seen.engine && last.values != seen.values);
    let last = last.filter(|_| !is_anew);
    let before = |index: usize| last.map_or(&Value::Null, |last| &last.values[index]);
    let fields = arguments.field.iter().zip(&seen.values).enumerate();
    let changes: Vec<_> =
        fields.map(|(index, (name, now))| (name, before(index), now)).filter(|(_, was, now)| was != now).collect();
    let time = format!("{:.0}", jiff::Timestamp::now());
    if changes.is_empty() && !is_anew {
        None
    } else if arguments.json {
        let changes = changes.into_iter().map(|(name, was, now)| (name.clone(), json!({"from": was, "to": now})));
        let (url, changes) = (scrub(arguments.url.as_str()), changes.collect::<Value>());
        let mut line = json!({"time": time, "url": url, "first": last.is_none(), "changes": changes});
        seen.engine.into_iter().for_each(|engine| line["engine"] = engine.into());
        Some(line.to_string())
    } else {
        let changes = changes.into_iter().map(|(name, was, now)| match last {
            Some(_) => format!("{name}: {} -> {}", shown(was), shown(now)),
            None => format!("{name}: {}", shown(now)),
        });
        let engine = seen.engine.filter(|_| last.is_none()).map(|engine| format!("engine: {engine}"));
        Some(format!("{time} {}", changes.chain(engine).collect::<Vec<_>>().join(" | ")))
    }
}

fn shown(value: &Value) -> String {
    let text = match value {
        Value::Null => "(none)".into(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    };
    clip(&text.replace(char::is_control, " "), MAX_CHARS)
}
