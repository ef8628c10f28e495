//! Looks for a site's ARD catalogs. What their entries name is never fetched.

use futures::future::join_all;
use indexmap::IndexSet;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value, json};
use url::Url;

use super::catalog::{self, Rejected, SPEC, URN};
use super::check::{Check, Outcome, Source};
use super::probe::{Probe, opens_as_html};
use crate::Snapshot;
use crate::loader::aside;

const MAX_BYTES: usize = 1 << 20;
/// Of those that the page and robots.txt name.
const MAX_NAMED: usize = 8;
/// Each with the name that it had up to version 0.9.
const PATHS: [&str; 2] = ["/.well-known/ard.json", "/.well-known/ai-catalog.json"];
const RELATIONS: [&str; 2] = ["ard", "ai-catalog"];

/// Catalogs of MCP servers, agents and the like.
#[derive(Serialize, JsonSchema)]
pub struct Ard {
    /// The version of Agentic Resource Discovery that entries are checked by.
    spec: &'static str,
    /// Every place that was looked at.
    pub checks: Vec<Place>,
    catalogs: Vec<Catalog>,
}

/// A place where a catalog may be.
#[derive(Serialize, JsonSchema)]
pub struct Place {
    source: Source,
    #[serde(flatten)]
    pub check: Check,
}

/// One list of entries.
#[derive(Serialize, JsonSchema)]
struct Catalog {
    url: String,
    /// False if it came from another origin than the one that was asked about.
    same_origin: bool,
    /// What it says of its publisher.
    #[serde(skip_serializing_if = "Option::is_none")]
    host: Option<Value>,
    /// How many entries are sound.
    entry_count: usize,
    rejected_count: usize,
    /// Those that are sound, as the site wrote them.
    entries: Vec<Value>,
    rejected: Vec<Rejected>,
    warnings: Vec<String>,
}

/// What a page or robots.txt names, or else why it names nothing.
pub type Named = Result<Vec<Result<Url, Check>>, Check>;

pub async fn look(probe: &Probe<'_>, in_robots: Named) -> Ard {
    let usual: Vec<_> = PATHS.iter().filter_map(|path| probe.page.join(path).ok()).collect();
    let (at_usual, (links, in_page)) = tokio::join!(join_all(usual.iter().map(|url| read(probe, url))), in_page(probe));

    let mut places: Vec<_> = usual.iter().map(|url| (Source::WellKnown, Ok(url.clone()))).collect();
    for (source, named) in [(Source::HtmlLink, links), (Source::RobotsTxt, in_robots)] {
        let mut named = named.unwrap_or_else(|check| vec![Err(check)]);
        if named.len() > MAX_NAMED {
            named.truncate(MAX_NAMED);
            probe.reach(format!("{MAX_NAMED} catalogs from one source"));
        }
        places.extend(named.into_iter().map(|url| (source, url)));
    }
    let urls: IndexSet<Url> = places.iter().filter_map(|(_, url)| url.clone().ok()).collect();
    let further = join_all(urls.iter().skip(usual.len()).map(|url| read(probe, url))).await;
    let (checks, catalogs): (Vec<_>, Vec<_>) = at_usual.into_iter().chain(further).unzip();

    let of = |url: Url| checks[urls.get_index_of(&url).expect("each address was read")].clone();
    let place = |(source, url): (_, Result<Url, Check>)| Place { source, check: url.map_or_else(|check| check, of) };
    let checks = places.into_iter().map(place).chain([Place { source: Source::InPage, check: in_page.0 }]).collect();
    let mut ends = IndexSet::new();
    let catalogs = catalogs.into_iter().chain([in_page.1]).flatten().filter(|catalog| ends.insert(catalog.url.clone()));
    Ard { spec: SPEC, checks, catalogs: catalogs.collect() }
}

async fn read(probe: &Probe<'_>, url: &Url) -> (Check, Option<Catalog>) {
    let file = match probe.get(url, MAX_BYTES).await {
        Ok(file) => file,
        Err(check) => return (check, None),
    };
    if file.fetched.cut_short && !opens_as_html(&file.fetched.body) {
        return (probe.stopped(file.check, format!("{MAX_BYTES} bytes in a catalog")), None);
    }
    match serde_json::from_str::<Value>(&probe.text(&file)) {
        Ok(whole) if whole["entries"].is_array() => (file.check, Some(catalog_of(probe, &file.fetched.url, whole))),
        Ok(_) => (file.check.ending(Outcome::Invalid, "it has no array named entries"), None),
        Err(cause) => (file.unfit(format!("it is not JSON ({cause})")), None),
    }
}

fn catalog_of(probe: &Probe, url: &Url, mut whole: Value) -> Catalog {
    let entries = whole["entries"].as_array_mut().map(std::mem::take).unwrap_or_default();
    let (entries, rejected) = catalog::sift(entries, probe.page.scheme() == "http");
    Catalog {
        url: url.to_string(),
        same_origin: url.origin() == probe.page.origin(),
        warnings: catalog::warnings(&whole, &entries),
        host: whole.get_mut("host").map(Value::take),
        entry_count: entries.len(),
        rejected_count: rejected.len(),
        entries: probe.listed(entries),
        rejected: probe.listed(rejected),
    }
}

/// The catalogs that the page links to, and the entries that it holds itself.
async fn in_page(probe: &Probe<'_>) -> (Named, (Check, Option<Catalog>)) {
    let (check, url, page) = match page(probe).await {
        Ok(read) => read,
        Err(check) => return (Err(check.clone()), (check, None)),
    };
    let with_tag = |tag| page.index().with_tag(tag).iter().copied();
    let base = with_tag("base").find_map(|base| url.join(page.attr(base, "href")?).ok()).unwrap_or(url.clone());
    let is_ours = |word: &str| RELATIONS.iter().any(|relation| word.eq_ignore_ascii_case(relation));
    let links =
        with_tag("link").filter(|&link| page.attr(link, "rel").is_some_and(|rel| rel.split_whitespace().any(is_ours)));
    let links: Vec<_> = links.map(|link| Probe::resolve(&base, page.attr(link, "href").unwrap_or_default())).collect();
    let none = |why: &str| check.clone().ending(Outcome::Absent, why);
    let links =
        if links.is_empty() { Err(none("the page has no link with rel=ard or rel=ai-catalog")) } else { Ok(links) };

    let is_data = |kind: &str| kind.trim().eq_ignore_ascii_case("application/ld+json");
    let scripts = with_tag("script").filter(|&script| page.attr(script, "type").is_some_and(is_data));
    let data = scripts.filter_map(|script| serde_json::from_str(&probe.conceal(&page.source_text(script))).ok());
    let entries: Vec<_> = data.flat_map(entries_in).collect();
    if entries.is_empty() {
        return (links, (none("the page's JSON-LD has no entry"), None));
    }
    (links, (check, Some(catalog_of(probe, &url, json!({"entries": entries})))))
}

async fn page(probe: &Probe<'_>) -> Result<(Check, Url, Snapshot), Check> {
    let limits = probe.errand.browser.options().limits;
    let file = probe.get(&probe.page, limits.bytes).await?;
    if !file.is_html() {
        return Err(file.check.ending(Outcome::Absent, "the address gives no HTML page"));
    }
    if file.fetched.cut_short {
        return Err(probe.stopped(file.check, format!("{} bytes in a page (--max-bytes)", limits.bytes)));
    }
    let (check, url, body) = (file.check, file.fetched.url, file.fetched.body);
    match aside(move || Snapshot::from_bytes_within(&body, None, &limits)).await {
        Ok(page) => Ok((check, url, page)),
        Err(cause) => Err(probe.stopped(check, format!("what can be read as a page ({cause})"))),
    }
}

/// JSON-LD gives one node, a list of them, or a graph.
fn entries_in(mut data: Value) -> Vec<Value> {
    match data.get_mut("@graph").map(Value::take).unwrap_or(data) {
        Value::Array(nodes) => nodes.into_iter().flat_map(entries_in).collect(),
        node if node["identifier"].as_str().is_some_and(|own| own.starts_with(URN)) => vec![node],
        _ => Vec::new(),
    }
}
