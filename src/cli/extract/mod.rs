//! `pagelens extract`: one page in, its data out.

mod examples;
mod request;
mod session;

use std::cell::OnceCell;

use serde_json::Value;

use super::output::{Mapper, print_one};
use super::source::{self, Opener};
use super::table::{Keys, TableFlags};
use super::{Failure, Settings, print};
use crate::net::Visit;
use crate::records::csv_line;

pub use request::RequestFlags;

#[derive(clap::Args)]
pub struct Arguments {
    /// An http(s) address, a saved page, or `-` for standard input [default: the shell session's page]
    page: Option<String>,
    /// The shell session whose page to read [default: PAGELENS_SESSION, or default]
    #[arg(long, value_name = "NAME", conflicts_with_all = ["page", "url"])]
    session: Option<String>,
    /// The address that the file came from. With no file, the address to open
    #[arg(long, value_parser = source::whole_address)]
    url: Option<String>,
    #[command(flatten)]
    request: RequestFlags,
    #[command(flatten)]
    table: TableFlags,
    /// What to print [default: json]
    #[arg(long, value_parser = ["json", "csv"], conflicts_with_all = ["csv", "columns"])]
    format: Option<String>,
    #[command(flatten)]
    engine: source::EngineFlags,
}

type Load<'a> = Box<dyn Fn(&Opener) -> Result<crate::Snapshot, String> + 'a>;

pub fn run(arguments: &Arguments, settings: &Settings) -> Result<(), Failure> {
    let (page, url, limits) = (arguments.page.as_deref(), arguments.url.as_deref(), settings.limits.limits());
    let (load, packs): (Load, _) = if page.or(url).is_some() {
        let named = source::Named::new(page, url, &arguments.engine, settings)?;
        (Box::new(move |opener| named.open(opener, &limits)), settings.packs()?)
    } else {
        let (page, packs) = session::open_page(arguments.session.as_deref(), settings)?;
        (Box::new(move |_| Ok(page.clone())), packs)
    };
    let opener = Opener::new(source::loader(settings, packs.clone(), arguments.engine.engine()?, Visit::Single)?);
    // Examples are learnt from the very page that is then read.
    let own = OnceCell::new();
    let own = || own.get_or_init(|| load(&opener)).as_ref().map_err(String::clone);
    let open = |page: Option<&str>| page.map_or_else(|| own().cloned(), |page| opener.open_any(page));
    let outcome = arguments.request.extractor(settings, &open).and_then(|extractor| {
        let why = "say what to extract: --schema FILE, --example NAME=VALUE or --tables";
        let mut mapper = Mapper::extracting(packs, limits, extractor.ok_or_else(|| Failure::Usage(why.into()))?);
        mapper.asks_for_csv = arguments.format.as_deref() == Some("csv");
        let takes_tables = mapper.extractor.as_ref().is_some_and(|extractor| extractor.takes_tables());
        if takes_tables && arguments.table.columns.is_empty() && (mapper.asks_for_csv || arguments.table.is_csv(None)) {
            return print_tables(&mapper.output(own().map_err(Failure::Job)?).map_err(Failure::Job)?.0["data"]);
        }
        let columns = arguments.table.columns(&Keys::ONE_PAGE, &mut mapper, None)?;
        print_one(own().map_err(Failure::Job)?, &mapper, columns.as_ref())
    });
    opener.finish().and(outcome)
}

/// One under another, with an empty line between them.
fn print_tables(tables: &Value) -> Result<(), Failure> {
    fn items(list: &Value) -> impl Iterator<Item = &Value> {
        list.as_array().into_iter().flatten()
    }
    let line = |row| csv_line(items(row).map(|cell| cell.as_str().unwrap_or_default()));
    let written = items(tables).map(|table| -> String {
        let header = Some(&table["columns"]).filter(|columns| items(columns).next().is_some());
        header.into_iter().chain(items(&table["rows"])).map(line).collect()
    });
    match written.collect::<Vec<_>>() {
        written if written.is_empty() => Err(Failure::Job("the page has no data table".into())),
        written => print(&written.join("\n")),
    }
}
