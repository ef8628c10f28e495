//! Searches a page's controls by words and filters, and its text by words.

use std::collections::HashSet;

use super::ids::Ids;
use super::look::{Item, View};
use crate::driver::answer::{LiveError, Match, Matches, Result, quote};
use crate::page::NodeId;
use crate::render::{Mention, Reader};
use crate::text::{count_tokens, fold, similarity};

const MAX_RESULTS: usize = 25;
const MAX_TOKENS: usize = 1200;
/// Whoever has found a control needs less of the text.
const MAX_MENTIONS: usize = 5;
const MAX_MENTIONS_BESIDE_CONTROLS: usize = 2;
const MAX_QUERY_CHARS: usize = 500;

/// How alike a word must be to pass for a misspelling of another.
const WORD_SIMILARITY: f64 = 0.75;

#[derive(Debug, PartialEq)]
enum Filter {
    Type(String),
    Group(String),
    Intent(String),
    Id(String),
    Label(String),
    Placeholder(String),
    Href(String),
}

/// Free words and filters, all of which must hold.
#[derive(Debug, PartialEq)]
pub struct Query {
    written: String,
    words: Vec<String>,
    filters: Vec<Filter>,
}

impl Query {
    pub fn parse(written: &str) -> Result<Self> {
        let mut query = Self { written: written.into(), words: Vec::new(), filters: Vec::new() };
        for term in terms(written).filter(|term| term != "AND") {
            let (key, value) = term.split_once([':', '~']).filter(|(_, value)| !value.is_empty()).unwrap_or_default();
            let (lower, folded) = (value.to_lowercase(), fold(value).trim().to_owned());
            match key.to_lowercase().as_str() {
                "type" | "role" => query.filters.push(Filter::Type(lower)),
                "group" => query.filters.push(Filter::Group(lower)),
                "intent" => query.filters.push(Filter::Intent(lower.replace('-', "_"))),
                "id" => query.filters.push(Filter::Id(value.to_owned())),
                "label" => query.filters.push(Filter::Label(folded)),
                "placeholder" => query.filters.push(Filter::Placeholder(folded)),
                "href" => query.filters.push(Filter::Href(lower)),
                _ => query.words.extend(fold(&term).split_whitespace().map(str::to_owned)),
            }
        }
        if query.words.is_empty() && query.filters.is_empty() || written.chars().count() > MAX_QUERY_CHARS {
            return Err(LiveError::invalid("Give a few words, or filters such as type:button label~cart."));
        }
        Ok(query)
    }

    /// Lists the matching controls and text, best first.
    pub fn matches(&self, view: &View, ids: &Ids) -> Result<Matches> {
        let intents = self
            .filters
            .iter()
            .filter_map(|filter| if let Filter::Intent(name) = filter { Some(view.with_intent(name)) } else { None });
        let intents: Vec<HashSet<NodeId>> = intents.collect::<Result<_>>()?;
        let passes = |control: &&Item| {
            intents.iter().all(|nodes| nodes.contains(&control.node))
                && self.filters.iter().all(|filter| filter.holds(control, view, ids))
        };
        let mut found: Vec<_> = view
            .controls()
            .iter()
            .filter(passes)
            .filter_map(|control| Some((self.score(control, view)?, control)))
            .collect();
        found.sort_by(|(a, _), (b, _)| b.total_cmp(a));
        let mut left = MAX_TOKENS;
        let fits = |one: &Match| left.checked_sub(count_tokens(&one.to_string())).map(|rest| left = rest).is_some();
        let controls: Vec<_> =
            found.iter().take(MAX_RESULTS).map(|(_, control)| described(control, view, ids)).take_while(fits).collect();
        let (mentions, more_mentions) = self.mentions(view, found.iter().map(|(_, control)| control.node).collect())?;
        let (more, among) = (found.len() - controls.len(), view.controls().len());
        Ok(Matches { controls, more, among, mentions, more_mentions })
    }

    fn mentions(&self, view: &View, controls: Vec<NodeId>) -> Result<(Vec<Mention>, usize)> {
        if !self.filters.is_empty() {
            return Ok((Vec::new(), 0));
        }
        let most = if controls.is_empty() { MAX_MENTIONS } else { MAX_MENTIONS_BESIDE_CONTROLS };
        Ok(view.analyse(None, |analysis| Reader::new(analysis).mentions(&self.written, &controls, most))?)
    }

    /// How well the words fit, unless one is missing. A word counts most in the name, and a short name fits best.
    fn score(&self, control: &Item, view: &View) -> Option<f64> {
        if self.words.is_empty() {
            return Some(0.0);
        }
        let attr = |name| view.snapshot.attr(control.node, name).unwrap_or_default();
        let name = fold(&control.name);
        let around = fold(
            &[
                control.context.as_deref().unwrap_or_default(),
                control.role,
                attr("placeholder"),
                attr("title"),
                &control.row,
            ]
            .join(" "),
        );
        let each = self
            .words
            .iter()
            .map(|word| likeness(word, &name).or_else(|| likeness(word, &around).map(|score| score / 2.0)));
        Some(each.sum::<Option<f64>>()? + similarity(&self.words.join(" "), &name) / 2.0)
    }
}

impl Filter {
    fn holds(&self, control: &Item, view: &View, ids: &Ids) -> bool {
        let tree = &view.snapshot;
        let attr = |name| tree.attr(control.node, name).unwrap_or_default();
        match self {
            Self::Type(kind) => {
                [control.role, tree.tag(control.node), attr("type")].iter().any(|own| own.eq_ignore_ascii_case(kind))
            }
            Self::Group(group) => group.split('-').all(|part| control.groups().iter().any(|own| own.starts_with(part))),
            Self::Intent(_) => true,
            Self::Id(id) => {
                attr("id") == id
                    || ids
                        .get(control.reference)
                        .strip_prefix(id.as_str())
                        .is_some_and(|rest| rest.is_empty() || rest.starts_with('-'))
            }
            Self::Label(text) => fold(&control.name).contains(text),
            Self::Placeholder(text) => fold(attr("placeholder")).contains(text),
            Self::Href(part) => {
                attr("href").to_lowercase().contains(part)
                    || control.href.as_ref().is_some_and(|whole| whole.to_lowercase().starts_with(part))
            }
        }
    }
}

/// Splits at white space outside double quotes, and drops the quotes.
fn terms(written: &str) -> impl Iterator<Item = String> {
    let mut quoted = false;
    let splits = move |letter: char| {
        quoted ^= letter == '"';
        letter.is_whitespace() && !quoted
    };
    written.split(splits).map(|term| term.replace('"', "")).filter(|term| !term.is_empty())
}

fn likeness(word: &str, text: &str) -> Option<f64> {
    let is_number = word.contains(|letter: char| letter.is_ascii_digit());
    let score = |other: &str| match () {
        () if other == word => 1.0,
        // A number that is nearly right names something else.
        () if is_number => 0.0,
        () if other.starts_with(word) || word.len() > 2 && other.contains(word) => 0.9,
        () if word.len() > 3 => similarity(word, other) * 0.9,
        () => 0.0,
    };
    text.split_whitespace().map(score).reduce(f64::max).filter(|&score| score >= WORD_SIMILARITY * 0.9 - f64::EPSILON)
}

fn described(control: &Item, view: &View, ids: &Ids) -> Match {
    let href = view.snapshot.attr(control.node, "href").map(|href| quote(href, 80));
    Match { reference: control.reference, id: ids.get(control.reference).into(), line: control.line(), href }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_query_splits_into_filters_and_words() {
        let query = Query::parse(r#"type:Button AND label~"Add to" Wool 14:30"#).unwrap();
        assert_eq!(query.filters, [Filter::Type("button".into()), Filter::Label("add to".into())]);
        assert_eq!(query.words, ["wool", "14", "30"]);
        assert!(Query::parse("  ").is_err());
    }

    #[test]
    fn words_may_be_misspelt_but_numbers_may_not() {
        assert!(likeness("chekout", "go to checkout").is_some());
        assert!(likeness("1001", "order 1002").is_none());
        assert!(likeness("cart", "about us").is_none());
    }
}
