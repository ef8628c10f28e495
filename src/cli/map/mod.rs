//! `pagelens map`: one page in, one result out.

mod batch;
mod job;
mod order;

use std::path::Path;

use super::source::{self, Opener};
use super::{Failure, Settings, print};
use crate::loader::Loader;
use crate::net::Visit;
use crate::render::{Format, SMALLEST_BUDGET};
use crate::{Limits, Options, Packs, PageAnalysis, Snapshot, Task};

#[derive(clap::Args)]
pub struct Arguments {
    /// An http(s) address, an HTML, MHTML, text or snapshot file (gzipped or not), or `-`
    #[arg(required_unless_present_any = ["batch", "url"])]
    page: Option<String>,
    /// The address that the file came from. With no file, the address to open
    #[arg(long, value_parser = address)]
    url: Option<String>,
    /// Read jobs {"id", "url", "file"?} or addresses as JSON Lines from standard input, and answer each on a line
    #[arg(long, conflicts_with_all = ["page", "url"])]
    batch: bool,
    #[command(flatten)]
    engine: source::EngineFlags,
    /// What to print
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Print only a part: the role of a region or an element, interactive, action:click or #id. Not for a map
    #[arg(long, value_parser = clap::builder::NonEmptyStringValueParser::new())]
    selector: Option<String>,
    /// The most cl100k tokens that the map may have
    #[arg(long, value_name = "TOKENS", default_value_t = Options::default().budget as u64, value_parser = clap::value_parser!(u64).range(SMALLEST_BUDGET as u64..=u32::MAX.into()))]
    budget: u64,
    /// What the map is for; it changes which controls and text come first
    #[arg(long, value_enum, default_value_t)]
    task: Task,
}

fn address(text: &str) -> Result<String, String> {
    url::Url::parse(text)
        .map(|_| text.to_owned())
        .map_err(|_| "write it whole, as in https://example.com/page".to_owned())
}

/// Turns snapshots into results, as the flags ask.
pub struct Mapper {
    packs: Packs,
    pub limits: Limits,
    options: Options,
    format: Format,
    selector: Option<String>,
}

impl Mapper {
    /// An object for JSON and SOM, and otherwise a string. A warning may come with it.
    pub fn output(&self, page: &Snapshot) -> Result<(serde_json::Value, Option<String>), String> {
        self.format.check(page)?;
        Ok(self.format.output(&PageAnalysis::new(page, &self.packs, &self.options), self.selector.as_deref()))
    }
}

pub fn run(arguments: &Arguments, settings: &Settings) -> Result<(), Failure> {
    let engine = arguments.engine.engine()?;
    let options = Options { budget: arguments.budget as usize, task: arguments.task, ..Options::default() };
    let (format, selector) = (arguments.format, arguments.selector.clone());
    format.check_selector(selector.as_deref()).map_err(Failure::Usage)?;
    let mapper = Mapper { packs: settings.packs()?, limits: settings.limits.limits(), options, format, selector };
    // The process ends with this command, and to free the packs piece by piece takes a twentieth of its time.
    let mapper = std::mem::ManuallyDrop::new(mapper);
    let visit = if arguments.batch { Visit::Crawl } else { Visit::Single };
    let opener = || -> Result<Opener, Failure> {
        let loader = source::loader(settings, mapper.packs.clone(), engine, visit)?;
        Ok(Opener::new(Loader { sheets: arguments.batch.then(Default::default), ..loader }))
    };
    let url = arguments.url.as_deref();
    if arguments.page.as_deref().is_some_and(|page| !source::is_address(page)) {
        settings.har.refuse_with("the map of a saved page")?;
        settings.emulation.warn_of_saved_page();
        arguments.engine.warn_of_saved_page();
    }
    let page = match (arguments.page.as_deref(), url) {
        (None, None) => {
            let opener = opener()?;
            let outcome = batch::run(&mapper, &opener);
            return opener.finish().and(outcome);
        }
        (Some("-"), _) => source::from_reader(std::io::stdin(), "standard input", url, &mapper.limits),
        (Some(page), Some(_)) if source::is_address(page) => {
            return Err(Failure::Usage(
                "`--url` names the address that a file came from; give one address only".into(),
            ));
        }
        (Some(page), _) if !source::is_address(page) => source::from_file(Path::new(page), url, &mapper.limits),
        (Some(address), _) | (None, Some(address)) => {
            let opener = opener()?;
            let page = opener.open(address);
            opener.finish()?;
            page
        }
    };
    let page = page.map_err(Failure::Job)?;
    let (output, warning) = mapper.output(&page).map_err(Failure::Job)?;
    if let Some(engine) = page.engine().filter(|_| !matches!(arguments.format, Format::Text | Format::Json)) {
        tracing::info!("engine: {engine}");
    }
    if let Some(warning) = warning {
        tracing::warn!("{warning}");
    }
    match output {
        serde_json::Value::String(text) => print(&text),
        json => print(&format!("{json:#}")),
    }
}
