//! `pagelens find`, which searches the session's page, or a saved one with no session and no browser.

use std::path::Path;

use serde_json::json;

use super::flags::Given;
use super::output::Output;
use crate::cli::{Failure, Settings, source};
use crate::driver::answer::Worded;
use crate::shell::{Link, Order, Place, Reply, with_command_names};
use crate::tools::{Part, Response};
use crate::{LiveError, Options, PageAnalysis};

const TOOL: &str = "find";
const PAGE_ENDINGS: [&str; 5] = [".html", ".htm", ".xhtml", ".mhtml", ".mht"];

#[derive(clap::Args)]
#[command(override_usage = "pagelens find <QUERY>... [FILE]")]
pub struct Find {
    /// Words, and filters such as type:button label~cart href:/cart. A saved page or `-` may follow
    #[arg(required = true)]
    query: Vec<String>,
    /// Search this saved page, or `-` for standard input, in place of the session's
    #[arg(long, value_name = "FILE")]
    pub file: Option<String>,
    /// The address that the saved page came from
    #[arg(long)]
    url: Option<url::Url>,
}

impl Find {
    /// Takes the last word for the file, unless it may as well be a word for the session's page.
    pub fn find_file(&mut self, given: &Given) {
        let [_, .., last] = &self.query[..] else { return };
        if self.file.is_some() || given.is_named {
            return;
        }
        let (name, exists) = (last.to_lowercase(), Path::new(last).metadata().is_ok_and(|found| !found.is_dir()));
        let is_page = PAGE_ENDINGS.iter().any(|ending| name.trim_end_matches(".gz").ends_with(ending));
        let is_sure = last == "-" || self.url.is_some() || exists && (is_page || last.contains(['/', '\\']));
        let may_be = exists || is_page && !last.contains([':', '~']);
        let has_session = || Place::of(&given.session).is_ok_and(|place| !matches!(Link::open(&place), Ok(None)));
        if is_sure || may_be && !has_session() {
            self.file = self.query.pop();
        } else if may_be {
            tracing::warn!("{last:?} is taken as a word for the session's page; --file names a saved page");
        }
    }

    pub fn order(self) -> Result<Order, Failure> {
        if self.file.is_some() || self.url.is_some() {
            let why = "--file and --url are for a saved page, as in: pagelens find QUERY --file FILE --url URL";
            return Err(Failure::Usage(why.into()));
        }
        Ok(Order::of(TOOL, json!({"query": self.query.join(" ")})))
    }

    pub fn run(&self, file: &str, given: &Given, settings: &Settings, output: Output) -> Result<(), Failure> {
        if given.is_named || source::is_address(file) {
            let why = "a saved page is searched without a session; for a live one, run `pagelens open URL` first";
            return Err(Failure::Usage(why.into()));
        }
        settings.har.refuse_with("the search of a saved page")?;
        settings.emulation.warn_of_saved_page();
        let (packs, limits, url) =
            (settings.packs()?, settings.limits.limits(), self.url.as_ref().map(url::Url::as_str));
        let page = source::from_saved(file, url, &limits);
        let found =
            PageAnalysis::new(&page.map_err(Failure::Job)?, &packs, &Options::default()).find(&self.query.join(" "));
        let browser = settings.browser(packs);
        let reply = match futures::executor::block_on(browser.gate().pass(async { found.map_err(LiveError::from) })) {
            Ok(found) => {
                let parts = vec![Part::Page(found.worded(|_| "`pagelens map --format markdown` prints it all".into()))];
                Reply::of(TOOL, Response { parts, data: Some(json!(found)) })
            }
            Err(error) => Reply::failed(TOOL, &error, with_command_names),
        };
        output.show(&json!(reply))
    }
}
