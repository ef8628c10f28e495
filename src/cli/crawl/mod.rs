//! `pagelens crawl`: a record for each page of a site.

mod identity;
mod report;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::Duration;

use clap::{ArgMatches, value_parser};
use serde_json::Value;
use url::Url;

use super::extract::RequestFlags;
use super::list::ListFlag;
use super::output::{Mapper, OutputFlags};
use super::serve::stop_on_signal;
use super::source::{self, EngineFlags, Opener};
use super::table::{Keys, TableFlags};
use super::{Failure, Settings, runtime};
use crate::crawl::{AddressPattern, CrawlError, Files, Follow, Form, Journal, Plan, Reader, Sitemaps, crawl};
use crate::diagnostic::did_you_mean;
use crate::loader::Loader;
use crate::net::Visit;
use crate::render::Format;
use crate::{Packs, PageAnalysis, Snapshot};
use report::Reporter;

const KEYS: Keys = Keys {
    before: &["url"],
    after: &[],
    others: &["id", "type", "depth", "status", "outcome", "engine", "warning", "error"],
};

#[derive(clap::Args)]
pub struct Arguments {
    /// Where to start: pages or sitemaps. The crawl stays on their sites
    #[arg(value_name = "URL", required_unless_present = "urls", value_parser = start)]
    starts: Vec<Url>,
    #[command(flatten)]
    list: ListFlag,
    #[command(flatten)]
    choice: ChoiceFlags,
    /// Stop after this many records. The same command with a higher limit goes on
    #[arg(long, alias = "max-pages", value_name = "N", value_parser = value_parser!(u64).range(1..))]
    limit: Option<u64>,
    /// The most requests at once to one site
    #[arg(long, value_name = "N", env = "PAGELENS_CONCURRENCY", default_value_t = 4, value_parser = value_parser!(u16).range(1..=256))]
    concurrency: u16,
    /// Ask a site for one page at a time, with this pause after each. 0 lifts the usual pace, but never a Crawl-delay
    #[arg(long, value_name = "SECONDS", env = "PAGELENS_DELAY", value_parser = seconds)]
    delay: Option<Duration>,
    /// Write to this file, and keep the crawl's state beside it so that the same command goes on after a kill
    #[arg(long, short, alias = "output", value_name = "FILE")]
    out: Option<PathBuf>,
    /// Where to keep the state [default: the name of --out, with .state added]
    #[arg(long, value_name = "FILE")]
    state: Option<PathBuf>,
    /// Give up what an earlier crawl wrote to these files, and begin anew
    #[arg(long)]
    restart: bool,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    request: RequestFlags,
    #[command(flatten)]
    table: TableFlags,
    #[command(flatten)]
    engine: EngineFlags,
}

/// Which pages are written.
#[derive(clap::Args)]
struct ChoiceFlags {
    /// What leads on from a page [default: links, or pages for examples that are rows of a list]
    #[arg(long, value_enum, ignore_case = true)]
    follow: Option<Follow>,
    /// Go at most this many links from a start page. A sitemap's pages count as 1
    #[arg(long, value_name = "N")]
    depth: Option<u32>,
    /// Write only the pages whose address fits: /docs/, '/blog/*.html' or a regular expression. Repeatable
    #[arg(long, value_name = "PATTERN")]
    include: Vec<AddressPattern>,
    /// Never open an address that fits. Repeatable
    #[arg(long, value_name = "PATTERN")]
    exclude: Vec<AddressPattern>,
    /// Write only the pages of this type, such as product_detail. Repeatable
    #[arg(long = "type", value_name = "TYPE", value_delimiter = ',')]
    types: Vec<String>,
    /// What to take from the site's sitemaps [default: use, with --follow links]
    #[arg(long, alias = "sitemaps", value_enum, ignore_case = true)]
    sitemap: Option<Sitemaps>,
    /// Write only each page's address, as `map --batch` reads them
    #[arg(long, conflicts_with_all = ["format", "selector", "csv", "columns"])]
    urls_only: bool,
}

fn start(written: &str) -> Result<Url, &'static str> {
    let url = crate::driver::address(written).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    url.ok_or("give a web address, as in https://example.com/")
}

fn seconds(written: &str) -> Result<Duration, &'static str> {
    let seconds = written.trim().trim_end_matches('s').replace(',', ".").parse().ok();
    seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()).ok_or("give seconds, as in 2 or 0.5")
}

impl ChoiceFlags {
    /// A list's filters and orders would each give its rows again.
    fn follow(&self, has_example_rows: bool) -> Follow {
        let goes_by_links = self.sitemap.is_some() || self.depth.is_some() || !self.include.is_empty();
        self.follow.unwrap_or(if has_example_rows && !goes_by_links { Follow::Pages } else { Follow::Links })
    }

    fn sitemaps(&self, follow: Follow) -> Result<Sitemaps, Failure> {
        match (self.sitemap, follow == Follow::Links && self.depth != Some(0)) {
            (chosen, true) => Ok(chosen.unwrap_or(Sitemaps::Use)),
            (None | Some(Sitemaps::Skip), false) => Ok(Sitemaps::Skip),
            _ => Err(Failure::Usage(
                "sitemaps go only with --follow links and a depth above 0; leave out --sitemap".into(),
            )),
        }
    }

    fn types(&self, packs: &Packs) -> Result<Vec<String>, Failure> {
        let set = packs.current();
        let defined = set.all_units().flat_map(|unit| unit.layer().types.iter().map(|(name, _)| name));
        let known = std::cell::LazyCell::new(|| defined.chain([crate::engine::UNKNOWN]).collect::<BTreeSet<_>>());
        let check = |written: &String| {
            let name = written.trim().to_lowercase().replace(['-', ' '], "_");
            if set.generic.layer().types.get(&name).is_some() || known.contains(name.as_str()) {
                return Ok(name);
            }
            let all = || format!("the types are {}", Vec::from_iter(known.iter().copied()).join(", "));
            let help = did_you_mean(&name, known.iter().copied()).unwrap_or_else(all);
            Err(Failure::Usage(format!("there is no type `{written}`; {help}")))
        };
        self.types.iter().map(check).collect()
    }
}

impl Reader for Mapper {
    fn analyse<'p>(&self, page: &'p Snapshot) -> PageAnalysis<'p> {
        Mapper::analyse(self, page)
    }

    fn output(&self, page: &PageAnalysis) -> Result<(Value, Option<String>), String> {
        self.output_of(page)
    }
}

impl From<CrawlError> for Failure {
    fn from(error: CrawlError) -> Self {
        match error {
            CrawlError::OutputClosed => Self::OutputClosed,
            CrawlError::Refused(why) => Self::Usage(why),
            error => Self::Job(error.to_string()),
        }
    }
}

pub fn run(arguments: &Arguments, matches: &ArgMatches, settings: &Settings) -> Result<(), Failure> {
    let out = arguments.out.as_deref().filter(|out| *out != "-");
    let (plan, packs) = plan(arguments, settings)?;
    let visit = Visit::Site { is_fenced: true };
    let loader = source::loader(settings, packs, arguments.engine.engine()?, visit)?;
    let loader = Loader { sheets: Some(Default::default()), ..loader };
    let files = Files { out, state: arguments.state.as_deref(), restart: arguments.restart };
    let journal = Journal::open(&files, &identity::of(&plan, matches), plan.form.header())?;
    let reporter = Reporter::new(&plan, &journal, out.is_some(), loader.browser.options().secrets.clone());
    if journal.is_finished() {
        return reporter.finished_earlier(journal.tally());
    }
    let runtime = runtime()?;
    let outcome = runtime.block_on(async {
        let (stop, browser) = (stop_on_signal()?, loader.browser.clone());
        let ending = crawl(plan, loader, journal, &stop, &|news| reporter.tell(news)).await;
        let closed = browser.finish().await;
        reporter.end(&ending?).and(closed.map_err(Failure::from))
    });
    // A lookup that hangs cannot be cancelled, and must not keep the program.
    runtime.shutdown_background();
    outcome
}

fn plan(arguments: &Arguments, settings: &Settings) -> Result<(Plan, Packs), Failure> {
    let choice = &arguments.choice;
    if choice.urls_only && arguments.request.is_given() {
        return Err(Failure::Usage("--urls-only writes no data; leave out that, or what to extract".into()));
    }
    let starts = [arguments.starts.clone(), arguments.list.addresses()?].concat();
    let mut mapper = arguments.output.mapper(settings)?;
    let (packs, types) = (mapper.packs.clone(), choice.types(&mapper.packs)?);
    if arguments.request.is_given() {
        let visit = Visit::Site { is_fenced: false };
        let opener = Opener::new(source::loader(settings, packs.clone(), arguments.engine.engine()?, visit)?);
        let open = |page: Option<&str>| opener.open_any(page.unwrap_or(starts[0].as_str()));
        mapper.extract_by(arguments.request.extractor(settings, &open)?)?;
    }
    let form = match choice.urls_only {
        true => Form::Addresses,
        false => {
            arguments.table.columns(&KEYS, &mut mapper, arguments.out.as_deref())?.map_or(Form::JsonLines, Form::Csv)
        }
    };
    let paths = mapper.extractor.as_ref().map(|extractor| extractor.paths());
    let takes_rows =
        paths.as_ref().is_some_and(|paths| !paths.is_empty() && paths.iter().all(|path| path.starts_with('*')));
    let follow = choice.follow(takes_rows && arguments.request.has_examples());
    let plan = Plan {
        starts,
        follow,
        sitemaps: choice.sitemaps(follow)?,
        limit: arguments.limit,
        depth: choice.depth,
        include: choice.include.clone(),
        exclude: choice.exclude.clone(),
        tells_type: match &form {
            _ if !types.is_empty() || follow == Follow::Items => true,
            Form::Csv(columns) => columns.shows("type"),
            form => {
                matches!(form, Form::JsonLines) && matches!(mapper.format, None | Some(Format::Text | Format::Json))
            }
        },
        types,
        concurrency: arguments.concurrency.into(),
        delay: arguments.delay,
        form,
        extracts: paths.is_some(),
        takes_rows,
        knows_items: !takes_rows && mapper.extractor.as_ref().is_some_and(|extractor| extractor.knows_its_pages()),
        reader: Box::new(mapper),
    };
    Ok((plan, packs))
}
