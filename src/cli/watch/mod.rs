//! `pagelens watch`: polls pages, and prints a line for each one that has changed.

mod sheet;
mod sink;

use std::path::PathBuf;
use std::time::Duration;

use clap::value_parser;
use tokio::runtime::Runtime;
use url::Url;

use super::extract::RequestFlags;
use super::list::ListFlag;
use super::serve::stop_on_signal;
use super::table::TableFlags;
use super::{Failure, Settings, runtime, source};
use crate::loader::Loader;
use crate::net::Visit;
use crate::watch::{Actions, Command, Condition, Halt, Judge, Store, Watch, Watched, Webhook};
use sink::Sink;

#[derive(clap::Args)]
pub struct Arguments {
    /// The pages' http(s) addresses
    #[arg(value_name = "URL", required_unless_present = "urls")]
    addresses: Vec<String>,
    #[command(flatten)]
    list: ListFlag,
    /// A key of the JSON map's `data` or of the extraction, a path in it such as items.0.price, or `title`. Repeatable
    /// [default: price,currency,availability]
    #[arg(long, alias = "fields", value_name = "NAME", value_delimiter = ',')]
    field: Vec<String>,
    /// Watch the text of a part, by its heading, its #id or a CSS selector. Repeatable
    #[arg(long, alias = "selector", value_name = "NAME", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    section: Vec<String>,
    #[command(flatten)]
    request: RequestFlags,
    /// Keep what was seen in this file, and report what changed since the last run
    #[arg(long, value_name = "FILE")]
    state: Option<PathBuf>,
    /// Poll each page once, and end. Without --state, print the present values
    #[arg(long, conflicts_with = "polls")]
    once: bool,
    /// The pause between polls
    #[arg(long, value_name = "SECONDS", default_value_t = 300, value_parser = value_parser!(u32).range(1..))]
    every: u32,
    /// End after this many polls
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    polls: Option<u64>,
    /// Print a line for every page at every poll, changed or not
    #[arg(long)]
    all: bool,
    /// Print each line as a JSON object
    #[arg(long)]
    json: bool,
    /// What to print [default: text]
    #[arg(long, value_parser = ["text", "json", "csv"], conflicts_with = "json")]
    format: Option<String>,
    #[command(flatten)]
    table: TableFlags,
    /// Append the lines to this file. A name that ends in .csv or .jsonl chooses the format
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Act only when this holds, as in 'price < 50' or 'price < old_price'
    #[arg(long, value_name = "EXPR")]
    when: Option<String>,
    /// Run this for each change, with no shell. It gets the JSON line as input, and WATCH_* variables
    #[arg(long, value_name = "COMMAND")]
    exec: Option<String>,
    /// End the command after this long
    #[arg(long, value_name = "SECONDS", requires = "exec", default_value_t = 60, value_parser = value_parser!(u32).range(1..))]
    exec_timeout: u32,
    /// POST the JSON line of each change to this address
    #[arg(long, value_name = "URL", env = "PAGELENS_WEBHOOK", hide_env_values = true)]
    webhook: Option<String>,
    #[command(flatten)]
    engine: source::EngineFlags,
}

pub fn run(arguments: &Arguments, settings: &Settings) -> Result<(), Failure> {
    let loader = source::loader(settings, settings.packs()?, arguments.engine.engine()?, Visit::Crawl)?;
    let runtime = runtime()?;
    let outcome = prepare(arguments, settings, &loader, &runtime).and_then(|(mut watch, mut sink)| {
        let ended = runtime.block_on(async {
            let stop = stop_on_signal()?;
            stop.run_until_cancelled(poll(arguments, &mut watch, &mut sink)).await.unwrap_or_else(|| {
                // A watch with no end of its own ends rightly by a signal.
                if arguments.once {
                    Err(Failure::Job("a signal ended the run before it was done".into()))
                } else {
                    Ok(())
                }
            })
        });
        watch.save().map_err(Failure::Job).and(ended)
    });
    runtime.block_on(loader.browser.finish())?;
    outcome
}

/// Checks all that can be checked before the first poll.
fn prepare(
    arguments: &Arguments,
    settings: &Settings,
    loader: &Loader,
    runtime: &Runtime,
) -> Result<(Watch, Sink), Failure> {
    let wrong = |flag: &'static str| move |why: String| Failure::Usage(format!("{flag}: {why}"));
    let mut addresses = arguments.addresses.iter().map(|written| address(written)).collect::<Result<Vec<_>, _>>()?;
    addresses.extend(arguments.list.addresses()?);
    let (packs, options) = (loader.browser.packs(), loader.browser.options());
    let open = |page: Option<&str>| match page.unwrap_or(addresses[0].as_str()) {
        page if source::is_address(page) => runtime.block_on(loader.load(page)).map_err(|cause| cause.to_string()),
        page => source::from_saved(page, None, &options.limits),
    };
    let extractor = arguments.request.extractor(settings, &open)?;
    let mut fields = arguments.field.clone();
    if extractor.is_none() {
        let is_section = |name: &String| arguments.section.iter().any(|section| section.eq_ignore_ascii_case(name));
        fields
            .extend(sheet::fields_among(&arguments.table.columns, packs).into_iter().filter(|name| !is_section(name)));
    }
    // A field that cannot be read ends a watch with status 1, whether that shows now or on the page.
    let watched = Watched::new(&fields, &arguments.section, extractor, packs).map_err(Failure::Job)?;
    let condition = arguments.when.as_ref().map(|written| Condition::new(written, &watched, packs));
    let condition = condition.transpose().map_err(wrong("--when"))?;
    let limit = Duration::from_secs(arguments.exec_timeout.into());
    let command = arguments.exec.as_ref().map(|written| Command::new(written, limit));
    let webhook = arguments.webhook.as_ref().map(|written| runtime.block_on(Webhook::new(written, &loader.browser)));
    let actions = Actions {
        command: command.transpose().map_err(wrong("--exec"))?,
        webhook: webhook.transpose().map_err(wrong("--webhook"))?,
    };
    let form = sink::form(arguments, &watched)?;
    let store = Store::open(arguments.state.as_deref()).map_err(Failure::Job)?;
    let sink = Sink::open(form, arguments.out.as_deref(), arguments.state.as_deref())?;
    let judge = Judge { watched, condition, packs: packs.clone(), secrets: options.secrets.clone() };
    let mut watch = Watch::new(addresses, loader.clone(), judge, actions, store);
    watch.acts_on_first = arguments.once && arguments.state.is_none();
    watch.tells_all = arguments.all || watch.acts_on_first && arguments.when.is_none();
    Ok((watch, sink))
}

fn address(written: &str) -> Result<Url, Failure> {
    if written == "-" || std::path::Path::new(written).is_file() {
        return Err(Failure::Usage(format!("`{written}` is no address; for a list of them, write --urls {written}")));
    }
    crate::driver::address(written).map_err(|cause| Failure::Usage(format!("`{written}`: {}", cause.in_brief())))
}

async fn poll(arguments: &Arguments, watch: &mut Watch, sink: &mut Sink) -> Result<(), Failure> {
    for done in 0..if arguments.once { 1 } else { arguments.polls.unwrap_or(u64::MAX) } {
        if done > 0 {
            tokio::time::sleep(Duration::from_secs(arguments.every.into())).await;
        }
        watch.round(|line| sink.write(line)).await.map_err(|halt| match halt {
            Halt::Unwritten(failure) => failure,
            Halt::Unsaved(why) => Failure::Job(why),
        })?;
        if watch.is_hopeless() {
            break;
        }
    }
    watch.shortfall().map_or(Ok(()), |why| Err(Failure::Job(why)))
}
