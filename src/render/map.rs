//! A map, and what a program can ask of it.

use std::time::Duration;

use serde_json::Value;

use super::json::{JsonMap, PAGINATION};
use super::lines::Refs;
use super::parts::{Barrier, Caution, Control, Form, Pagination};
use super::text;
use crate::engine::{Datum, Provenance, Reading};

/// The map of one page: what kind it is, what is in the way, its key facts and its numbered controls.
///
/// ```
/// use pagelens::{Options, Packs, Snapshot};
///
/// let html = r#"<title>Field jacket</title> <link rel=next href=/products/coat>
///     <h1>Field jacket</h1> <p class=price>€89.00</p> <button>Add to cart</button>
///     <form role=search><input type=search name=q aria-label=Search></form>"#;
/// let page = Snapshot::from_html(html, Some("https://shop.example.com/products/jacket"))?;
/// let map = pagelens::map(&page, &Packs::embedded(), &Options::default());
///
/// assert_eq!((map.page_type(), map.title()), ("product_detail", "Field jacket"));
/// assert_eq!(map.url(), Some("https://shop.example.com/products/jacket"));
/// assert_eq!(map.data()["price"], "89.00");
/// assert_eq!(map.source("price").map(|source| source.pack.ends_with(".yaml")), Some(true));
/// assert!(map.barriers().is_empty() && map.tokens() < 2000);
///
/// let buy = map.controls().into_iter().find(|control| control.name == "Add to cart").unwrap();
/// assert_eq!((buy.reference, buy.role), (1, "button"));
/// assert_eq!((map.forms()[0].kind, map.forms()[0].fields[0].purpose), ("search", Some("query")));
/// assert_eq!(map.pagination().next, Some("https://shop.example.com/products/coat"));
/// # Ok::<(), pagelens::PageError>(())
/// ```
#[derive(Debug, Clone)]
pub struct Map {
    reading: Reading,
    fitted: text::Fitted,
}

impl Map {
    /// Fits a reading into `budget` tokens. `elapsed` is how long it took to make, for the Meta line.
    pub(crate) fn new(reading: Reading, budget: usize, elapsed: Duration) -> Self {
        Self { fitted: text::fit(&reading, budget, elapsed), reading }
    }

    /// The map for a model to read. It never has more tokens than the budget.
    pub fn text(&self) -> &str {
        &self.fitted.text
    }

    /// The map for a program to read, with every field and list item whatever the budget.
    pub fn json(&self) -> Value {
        serde_json::json!(JsonMap::new(&self.reading, &self.fitted))
    }

    /// The page's address, if it is known.
    pub fn url(&self) -> Option<&str> {
        Some(&*self.reading.url).filter(|url| !url.is_empty())
    }

    /// The page's title; empty if it has none.
    pub fn title(&self) -> &str {
        &self.reading.title
    }

    /// The HTTP status, if it is known and no success.
    pub fn status(&self) -> Option<u16> {
        self.reading.status
    }

    /// The page's language code.
    pub fn locale(&self) -> &str {
        &self.reading.locale
    }

    /// The kind of page, such as `product_detail`, or `unknown`. Packs can add kinds.
    pub fn page_type(&self) -> &str {
        &self.reading.page_type
    }

    /// What is in the way.
    pub fn barriers(&self) -> Vec<Barrier<'_>> {
        Barrier::all(&self.reading, &Refs::of(&self.reading))
    }

    /// What to be wary of.
    pub fn cautions(&self) -> Vec<Caution<'_>> {
        Caution::all(&self.reading, &Refs::of(&self.reading))
    }

    /// What was done about a consent banner.
    pub fn consent(&self) -> Option<&str> {
        self.reading.consent.as_deref()
    }

    /// The fields of the page's type, as an object that serde can turn into a type of yours.
    /// A field that is not known is absent, and amounts are decimal strings.
    pub fn data(&self) -> Value {
        JsonMap::new(&self.reading, &self.fitted).data.into_iter().collect()
    }

    /// The pack and rule that gave a field of [`Self::data`]. A nested field is named `key.field`.
    pub fn source(&self, field: &str) -> Option<&Provenance> {
        JsonMap::new(&self.reading, &self.fitted).sources.get(field).copied()
    }

    /// Every visible control in page order, also those that the text has no room for.
    pub fn controls(&self) -> Vec<Control<'_>> {
        let mut all: Vec<_> = self.reading.actions.iter().collect();
        all.sort_by_key(|action| action.node);
        all.into_iter().map(Control::of).collect()
    }

    /// Every form, hidden ones too.
    pub fn forms(&self) -> Vec<Form<'_>> {
        Form::all(&self.reading, &Refs::of(&self.reading))
    }

    /// Where the page goes on, and where it came from.
    pub fn pagination(&self) -> Pagination<'_> {
        let section = self.reading.sections.iter().find(|section| section.name == PAGINATION);
        let address = |key| match section?.values.get(key)? {
            Datum::Text(address) => Some(&**address),
            _ => None,
        };
        Pagination { next: address("next"), previous: address("previous") }
    }

    /// The cl100k tokens of [`Self::text`].
    pub fn tokens(&self) -> usize {
        self.fitted.tokens
    }

    /// The rules that ran out of steps, and so gave nothing.
    pub fn warnings(&self) -> &[String] {
        &self.reading.warnings
    }
}
