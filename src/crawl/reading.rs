//! Makes of an answer all that the crawl needs, with one analysis of the page. It takes a core for a while.

use std::cell::LazyCell;

use serde_json::Value;
use url::Url;

use super::address::{Address, sign, site_of};
use super::copies::{Proof, Signs};
use super::fetch::{is_out_of_reach, may_pass};
use super::links::Scout;
use super::lore::{holds, texts};
use super::record::{Record, is_empty};
use super::run::Shared;
use super::task::{Role, Task};
use super::traps::{self, Yield};
use super::way::Way;
use super::{Form, Outcome};
use crate::diagnostic::OUR_FAULT;
use crate::loader::LoadError;
use crate::{LiveError, NetError, PageAnalysis, PageError, Snapshot};

pub struct Reading {
    /// Where redirects ended.
    pub here: Address,
    pub way: Way,
    pub found: Yield,
    pub signs: Signs,
    pub canonical: Option<(Address, Proof)>,
    /// Its record, or why it has none.
    pub record: Result<String, Outcome>,
}

pub struct Miss {
    pub outcome: Outcome,
    pub why: String,
    /// None if it is not to be written.
    pub record: Option<String>,
    /// Another try may do better.
    pub may_pass: bool,
}

/// What a task's page gave, or why it gave nothing.
pub type Finding = Result<Box<Reading>, Miss>;

pub struct Visitor<'a> {
    pub shared: &'a Shared,
    pub task: &'a Task,
    pub asked_for: &'a Address,
}

impl Visitor<'_> {
    pub fn read(&self, page: &Snapshot) -> Finding {
        let (plan, scope) = (&self.shared.plan, &self.shared.scope);
        let address = |url: Url| Address::new(url, &scope.lore, page.is_live());
        let here = page.address().cloned().and_then(address).unwrap_or_else(|| self.asked_for.clone());
        let whole = plan.reader.analyse(page);
        let (analysis, document) = (&whole.analysis, whole.analysis.document());
        let page_type = plan.tells_type.then(|| analysis.page_type());
        let mut record = Record { status: page.status(), page_type, engine: page.engine(), ..self.record() };
        if let Some((outcome, why)) = hindrance(&whole) {
            let may_pass = outcome == Outcome::Failed && page.status().is_some_and(may_pass);
            return Err(Miss { may_pass, ..self.miss(&record, outcome, why) });
        } else if self.task.role != Role::Start && scope.lane_of(&here.url).is_none() {
            return Err(self.miss(&record, Outcome::OffSite, "the address leads off the site".into()));
        }

        let text = document.readable(0);
        let gist = traps::gist(text, here.paging(&scope.lore));
        let output = LazyCell::new(|| self.output(&whole));
        let scout = Scout { shared: self.shared, page: analysis, task: self.task, here: &here, gist };
        let way = scout.way(|| matches!(*output, Ok(Some(_))));
        record.url = here.url.as_str();
        let is_of_type = || plan.types.is_empty() || plan.types.iter().any(|own| own == analysis.page_type());
        let written = match () {
            () if !way.is_wanted => Err(Outcome::Passed),
            () if way.is_repeat || self.task.role != Role::Start && holds(analysis, "crawl.is_copy") => {
                Err(Outcome::Duplicate)
            }
            () if !scope.wants(&here.url) => Err(Outcome::Excluded),
            () if !is_of_type() => Err(Outcome::OtherType),
            () => match (*output).clone().map_err(|why| self.miss(&record, Outcome::Failed, why))? {
                Some((output, warning)) => Ok(plan.form.of_output(&record, output, warning)),
                None => Err(Outcome::Empty),
            },
        };

        let away: Vec<_> = way.leads.iter().filter(|lead| lead.near.is_none()).map(|lead| lead.address.key).collect();
        let words = if self.task.family.is_some() { traps::vocabulary(text) } else { Vec::new() };
        let found = Yield { gist: sign((gist, away)), words, is_exhausted: way.is_exhausted };
        let subject = texts(analysis, "crawl.subject");
        let signs = Signs { text: sign(text), title: sign((document.title(), &subject)), subject: sign(subject) };
        let canonical = canonical(&whole).and_then(address).filter(|named| named.key != here.key).map(|named| {
            let is_chosen =
                matches!(self.task.role, Role::Start | Role::List) || site_of(&named.url) != site_of(&here.url);
            let proof = if is_chosen { Proof::Text } else { Proof::needed(&here, &named, &scope.lore) };
            (named, proof)
        });
        let record = written.and_then(|text| if text.is_empty() { Err(Outcome::Empty) } else { Ok(text) });
        Ok(Reading { here, way, found, signs, canonical, record }.into())
    }

    /// For an address that is written on a sitemap's word.
    pub fn unopened(&self) -> Finding {
        let record = Ok(self.shared.plan.form.of_output(&self.record(), Value::Null, None));
        let (here, signs) = (self.asked_for.clone(), Signs { text: sign(self.asked_for.key), ..Signs::default() });
        Ok(Reading { here, way: Way::default(), found: Yield::default(), signs, canonical: None, record }.into())
    }

    pub fn unloaded(&self, error: &LoadError) -> Miss {
        let outcome = match error {
            LoadError::Open(LiveError::Net(cause)) => match cause {
                NetError::Robots { .. } => Outcome::Robots,
                NetError::OutOfScope { .. } => Outcome::OffSite,
                NetError::Credentials { .. } | NetError::CredentialsInClear { .. } => Outcome::LoginRequired,
                NetError::RobotsUnreadable { .. } => Outcome::Failed,
                cause if cause.is_refusal() => Outcome::Refused,
                _ => Outcome::Failed,
            },
            LoadError::Read { cause: PageError::Unsupported(_) | PageError::Binary, .. } => Outcome::File,
            _ => Outcome::Failed,
        };
        Miss { may_pass: is_out_of_reach(error), ..self.miss(&self.record(), outcome, error.to_string()) }
    }

    /// A fault of ours on one page must not lose the rest of a long crawl.
    pub fn crashed(&self) -> Miss {
        self.miss(&self.record(), Outcome::Failed, OUR_FAULT.into())
    }

    fn record(&self) -> Record<'_> {
        let (url, secrets) = (self.asked_for.url.as_str(), &self.shared.loader.browser.options().secrets);
        Record { asked_for: url, url, depth: self.task.depth, status: None, page_type: None, engine: None, secrets }
    }

    /// A page that would not have been written gets no record for failing.
    fn miss(&self, record: &Record, outcome: Outcome, why: String) -> Miss {
        let plan = &self.shared.plan;
        let is_of_type = plan.types.is_empty() || plan.types.iter().any(|own| Some(own.as_str()) == record.page_type);
        let is_wanted = match self.task.role {
            Role::Start => true,
            _ if matches!(outcome, Outcome::Robots | Outcome::OffSite | Outcome::File) => false,
            Role::Item | Role::List => true,
            Role::Page => is_of_type && self.shared.scope.wants(&self.asked_for.url),
            Role::Seek | Role::Sitemap => false,
        };
        let record = is_wanted.then(|| plan.form.of_error(record, outcome, &why)).flatten();
        Miss { outcome, why, record, may_pass: false }
    }

    /// None for an extraction that found nothing.
    fn output(&self, page: &PageAnalysis) -> Result<Option<(Value, Option<String>)>, String> {
        let plan = &self.shared.plan;
        if matches!(plan.form, Form::Addresses) {
            return Ok(Some((Value::Null, None)));
        }
        Ok(Some(plan.reader.output(page)?).filter(|(output, _)| !(plan.extracts && is_empty(&output["data"]))))
    }
}

/// The wall or the error that stands in a page's place.
fn hindrance(page: &PageAnalysis) -> Option<(Outcome, String)> {
    let Some(found) = page.hindrance() else {
        let why = "the page is no content but the barrier age_verification; its map shows what it says";
        return holds(&page.analysis, "crawl.is_gate").then(|| (Outcome::AgeVerification, why.into()));
    };
    let outcome = match (serde_json::from_value(found.kind.into()), page.analysis.document().tree.status()) {
        (Ok(wall), _) => wall,
        (_, Some(429)) => Outcome::RateLimited,
        (_, Some(401)) => Outcome::LoginRequired,
        (_, Some(403)) => Outcome::Forbidden,
        (_, Some(404 | 410)) => Outcome::NotFound,
        (_, Some(400..)) => Outcome::Failed,
        _ => return holds(&page.analysis, "crawl.is_error").then(|| (Outcome::Failed, found.to_string())),
    };
    Some((outcome, found.to_string()))
}

/// By a `link` element, or else the `Link` header.
fn canonical(page: &PageAnalysis) -> Option<Url> {
    let document = page.analysis.document();
    let (tree, says) = (document.tree, |relation: &str| relation.to_ascii_lowercase().contains("canonical"));
    let element = tree.index().with_tag("link").iter().find(|&&link| tree.attr(link, "rel").is_some_and(says));
    let headers = tree.headers().filter(|(name, _)| *name == "link").flat_map(|(_, value)| value.split('<'));
    let mut in_headers = headers.filter_map(|link| link.split_once('>')).filter(|(_, rest)| says(rest));
    let written = element.and_then(|&link| tree.attr(link, "href")).or_else(|| Some(in_headers.next()?.0))?;
    Url::parse(&document.resolve(written)?).ok()
}
