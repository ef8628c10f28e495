//! Reads what the packs know of crawling. Every source of such a field counts, so that a pack can add to it.

use regex::{Regex, RegexBuilder};

use super::error::{CrawlError, Result};
use crate::dsl::{Item, List};
use crate::engine::Analysis;
use crate::{Options, Packs, Snapshot};

fn sources<'a>(page: &'a Analysis, field: &str) -> impl Iterator<Item = List> + use<'a> {
    let rules = page.rules.fields.get(field).into_iter().flat_map(|field| field.from.values());
    rules.map(|rule| page.eval(rule)).collect::<Vec<_>>().into_iter()
}

pub fn holds(page: &Analysis, field: &str) -> bool {
    sources(page, field).any(|value| value.holds())
}

pub fn texts(page: &Analysis, field: &str) -> Vec<String> {
    let text = |item: &Item| if let Item::Text(text) = item { Some(text.to_string()) } else { None };
    sources(page, field).flat_map(|value| value.iter().filter_map(text).collect::<Vec<_>>()).collect()
}

pub fn nodes(page: &Analysis, field: &str) -> List {
    List::of_nodes(sources(page, field).flat_map(|value| value.nodes().collect::<Vec<_>>()))
}

/// What can be told from an address alone. `crawl_addresses.yaml` says what each is held against.
pub struct Lore {
    pub tracking: Regex,
    pub identity: Regex,
    pub facet: Regex,
    pub facet_path: Regex,
    pub paging: Regex,
    pub dated: Regex,
    pub acting: Regex,
    pub file: Regex,
    pub sitemap: Regex,
    pub usual_sitemaps: Vec<String>,
}

impl Lore {
    pub fn of(packs: &Packs) -> Result<Self> {
        let blank = Snapshot::from_html("<html>", None).expect("it is a page");
        let page = Analysis::new(&blank, &packs.current(), &Options::default());
        let pattern = |name: &str| {
            let field = format!("crawl_address.{name}");
            let choices = texts(&page, &field).into_iter().map(|source| format!("(?:{source})"));
            let source = choices.reduce(|all, next| format!("{all}|{next}")).unwrap_or_else(|| "$.".into());
            let regex = RegexBuilder::new(&source).case_insensitive(true).build();
            regex.map_err(|cause| CrawlError::Refused(format!("a pack's `{field}` is no regular expression: {cause}")))
        };
        Ok(Self {
            tracking: pattern("tracking")?,
            identity: pattern("identity")?,
            facet: pattern("facet")?,
            facet_path: pattern("facet_path")?,
            paging: pattern("paging")?,
            dated: pattern("dated")?,
            acting: pattern("acting")?,
            file: pattern("file")?,
            sitemap: pattern("sitemap")?,
            usual_sitemaps: texts(&page, "crawl_address.usual_sitemaps"),
        })
    }
}
