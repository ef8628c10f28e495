//! `pagelens map`: one page in, one result out.

mod batch;
mod job;
mod order;

use std::path::Path;

use super::output::{Mapper, OutputFlags};
use super::source::{self, Opener};
use super::{Failure, Settings, print};
use crate::loader::Loader;
use crate::net::Visit;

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
    #[command(flatten)]
    output: OutputFlags,
}

fn address(text: &str) -> Result<String, String> {
    url::Url::parse(text)
        .map(|_| text.to_owned())
        .map_err(|_| "write it whole, as in https://example.com/page".to_owned())
}

pub fn run(arguments: &Arguments, settings: &Settings) -> Result<(), Failure> {
    let engine = arguments.engine.engine()?;
    let mapper = arguments.output.mapper(settings, None)?;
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
    if let Some(engine) = page.engine().filter(|_| !mapper.is_map()) {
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
