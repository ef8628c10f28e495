//! `pagelens map`: one page in, one result out.

mod batch;
mod order;

use std::mem::ManuallyDrop;

use super::extract::RequestFlags;
use super::list::ListFlag;
use super::output::{OutputFlags, print_one};
use super::source::{self, Named, Opener};
use super::table::{Keys, TableFlags};
use super::{Failure, Settings};
use crate::loader::Loader;
use crate::net::Visit;

#[derive(clap::Args)]
pub struct Arguments {
    /// An http(s) address, an HTML, MHTML, text or snapshot file (gzipped or not), or `-`
    #[arg(required_unless_present_any = ["batch", "url", "urls"])]
    page: Option<String>,
    /// The address that the file came from. With no file, the address to open
    #[arg(long, value_parser = source::whole_address)]
    url: Option<String>,
    /// Answer each page of a list on a line: addresses, a CSV, or jobs {"id", "url", "file"?}, from standard input or --urls
    #[arg(long, conflicts_with_all = ["page", "url"])]
    batch: bool,
    #[command(flatten)]
    engine: source::EngineFlags,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    list: ListFlag,
    #[command(flatten)]
    request: RequestFlags,
    #[command(flatten)]
    table: TableFlags,
}

pub fn run(arguments: &Arguments, settings: &Settings) -> Result<(), Failure> {
    let (page, url, engine) = (arguments.page.as_deref(), arguments.url.as_deref(), arguments.engine.engine()?);
    let named = page.or(url).map(|_| Named::new(page, url, &arguments.engine, settings)).transpose()?;
    if named.is_some() && arguments.list.is_given() {
        return Err(Failure::Usage("give one page or --urls, not both".into()));
    }
    if named.is_some() && arguments.request.is_given() {
        return Err(Failure::Usage(
            "the data of one page is a job for `pagelens extract`; use that, or --batch".into(),
        ));
    }
    // The process ends with this command, and to free the packs piece by piece takes a twentieth of its time.
    let mut mapper = ManuallyDrop::new(arguments.output.mapper(settings)?);
    let packs = mapper.packs.clone();
    let loader = |visit| source::loader(settings, packs, engine, visit);
    let Some(named) = named else {
        let opener = Opener::new(Loader { sheets: Some(Default::default()), ..loader(Visit::Crawl)? });
        let open =
            |page: Option<&str>| opener.open_any(page.ok_or("a batch has no one page; name that of the examples")?);
        let outcome = arguments.request.extractor(settings, &open).and_then(|extractor| {
            mapper.extract_by(extractor)?;
            let columns = arguments.table.columns(&batch::KEYS, &mut mapper, None)?;
            batch::run(arguments.list.jobs(&mapper.limits)?, &mapper, &opener, columns.as_ref())
        });
        return opener.finish().and(outcome);
    };
    let columns = arguments.table.columns(&Keys { before: &["url"], ..Keys::ONE_PAGE }, &mut mapper, None)?;
    let page = match named {
        Named::Saved(page, url) => source::from_saved(page, url, &mapper.limits),
        Named::Address(address) => {
            let opener = Opener::new(loader(Visit::Single)?);
            let page = opener.open(address);
            opener.finish()?;
            page
        }
    };
    print_one(&page.map_err(Failure::Job)?, &mapper, columns.as_ref())
}
