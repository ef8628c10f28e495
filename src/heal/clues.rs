//! What a broken selector still tells of its control. It may be CSS, XPath, one of Playwright's, or no selector at all.

use std::cell::LazyCell;
use std::collections::BTreeSet;
use std::sync::LazyLock;

use indexmap::IndexMap;
use regex::Regex;

use super::selector::INJECTED;
use crate::driver::plans::offline::{Candidate, View, is_record, words};
use crate::extract::learn::search::generated::is_test_id;
use crate::text::{fold, split_identifier};

const MAX_CLUES: usize = 16;
/// How many elements, from a control up, may say whose it is.
const LEVELS: usize = 8;
/// The name under which a text to look for is kept.
const TEXT: &str = "";

static CLUE: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"(?x) :not\( [^)]* \)
        | (?: text (?:-is)? | contains ) \s* (?: \(\) )? \s* [(=,] \s* (?<text> "[^"]*" | '[^']*' | [^"'()\]>]+ )
        | [\[@] @? \s* (?<name> [\w:-]+ ) \s* [~|^$*]? [=,] \s* (?<value> "(?:[^"\\]|\\.)*" | '[^']*' | [^\]\s]+ )
        | (?<sign> [\#.] ) (?<identifier> (?: [\w-] | \\. )+ )"#;
    Regex::new(pattern).expect("the pattern is valid")
});

type Words = BTreeSet<String>;

/// An attribute that the selector asks for, with its value.
struct Clue {
    name: String,
    value: String,
    /// Those of its words that do not repeat the label.
    words: Words,
}

pub struct Clues(Vec<Clue>);

fn parts(identifier: &str) -> Words {
    let mut split = String::new();
    split_identifier(identifier, &mut split);
    words(&split)
}

fn is_number(word: &str) -> bool {
    word.chars().all(char::is_numeric)
}

impl Clues {
    pub fn of(selector: &str, label: &str) -> Self {
        let label = words(label);
        let clue = |found: regex::Captures| {
            let part = |name| found.name(name).map(|part| part.as_str());
            let (name, value) = match part("sign") {
                Some(sign) => (if sign == "#" { "id" } else { "class" }, part("identifier")?),
                None => (part("name").unwrap_or(TEXT), part("value").or(part("text"))?),
            };
            let value = value.trim().trim_matches(['"', '\'']).replace('\\', "");
            let is_injected = INJECTED.iter().any(|mark| name.starts_with(mark));
            (!is_injected).then(|| Clue { name: name.to_lowercase(), words: &parts(&value) - &label, value })
        };
        Self(CLUE.captures_iter(selector).filter_map(clue).take(MAX_CLUES).collect())
    }

    /// The last value that it asks of an attribute, which is the nearest to the control.
    pub fn value_of(&self, name: &str) -> Option<String> {
        self.0.iter().rfind(|clue| clue.name == name).map(|clue| clue.value.clone())
    }

    pub fn text(&self) -> Option<String> {
        self.value_of(TEXT)
    }

    /// Whether it says anything that the label does not.
    pub fn tell_more(&self) -> bool {
        self.0.iter().any(|clue| !clue.words.is_empty())
    }

    /// Whether a control has, under any name, an id that the selector asks for.
    pub fn identify(&self, view: &View, one: Candidate) -> bool {
        let is_id = |name: &str| matches!(name, "id" | "name") || is_test_id(name);
        let last = self.0.iter().rfind(|clue| is_id(&clue.name));
        let mut own = view.snapshot.attributes(one.item.node).filter(|(name, _)| is_id(name));
        last.is_some_and(|clue| own.any(|(_, value)| value == clue.value))
    }

    /// Of controls that fit a label alike, the one that the selector points at, or all if it says nothing of them.
    pub fn narrow<'v>(&self, view: &View, twins: Vec<Candidate<'v>>) -> Vec<Candidate<'v>> {
        match self.single_out(view, &twins) {
            Some(one) => vec![one],
            // Those that are ruled out must not leave a twin behind that passes for the only one.
            None if twins.iter().any(|&one| self.rule_out(view, one)) => Vec::new(),
            None => twins,
        }
    }

    /// The same for each name among controls.
    pub fn narrow_namesakes<'v>(&self, view: &View, all: &[Candidate<'v>]) -> Vec<Candidate<'v>> {
        let mut namesakes: IndexMap<String, Vec<Candidate>> = IndexMap::new();
        all.iter().for_each(|&one| namesakes.entry(fold(&one.item.name)).or_default().push(one));
        namesakes.into_values().flat_map(|twins| self.narrow(view, twins)).collect()
    }

    fn single_out<'v>(&self, view: &View, twins: &[Candidate<'v>]) -> Option<Candidate<'v>> {
        if twins.len() < 2 {
            return None;
        }
        let clues = self.0.iter().filter(|clue| !clue.words.is_empty());
        let fits: Vec<(&Clue, Vec<bool>)> =
            clues.map(|clue| (clue, twins.iter().map(|&one| clue.fits(view, one)).collect())).collect();
        let telling: Vec<_> = fits.iter().filter(|(_, fits)| fits.contains(&true) && fits.contains(&false)).collect();
        // The row that was meant may be gone, and a class that another row has does not make up for that.
        let is_by_looks = telling.iter().all(|(clue, _)| clue.name == "class");
        let misses = fits.iter().any(|(clue, fits)| clue.name != "class" && !fits.contains(&true));
        let mut winners = (0..twins.len()).filter(|&place| telling.iter().all(|(_, fits)| fits[place]));
        let one = twins[winners.next().filter(|_| winners.next().is_none())?];
        (!(is_by_looks && misses && is_record(view, one) || self.rule_out(view, one))).then_some(one)
    }

    /// Whether the selector names one row, and this control's is named the same way but otherwise.
    fn rule_out(&self, view: &View, one: Candidate) -> bool {
        let tree = &view.snapshot;
        let around = || tree.lineage(one.item.node).take(LEVELS);
        let is_in_row = is_record(view, one) || around().any(|above| matches!(tree.tag(above), "li" | "td"));
        let shown = LazyCell::new(|| row_words(view, one));
        self.0.iter().filter(|clue| clue.name != "class" && !clue.words.is_empty() && !clue.fits(view, one)).any(
            |clue| {
                let (sought, is_data) = (parts(&clue.value), clue.name.starts_with("data-"));
                let mut values = around().filter_map(|node| Some((node, parts(tree.attr(node, &clue.name)?))));
                clue.name == TEXT && is_in_row
                    || values.any(|(node, own)| {
                        let (lost, gained) = (&sought - &own, &own - &sought);
                        let are_numbers = lost.iter().chain(&gained).all(|word| is_number(word));
                        // A lone control's own id may be a serial number that each build gives anew.
                        let is_of_a_row = is_in_row || node != one.item.node || clue.name != "id";
                        (is_data || !sought.is_disjoint(&own))
                            && !lost.is_empty()
                            && !gained.is_empty()
                            && (are_numbers && is_of_a_row || gained.is_subset(&shown))
                    })
            },
        )
    }
}

/// A piece of a page may be a lone row, which no twin shows to be one. Then the short texts beside the control name it.
fn row_words(view: &View, one: Candidate) -> Words {
    const NAME_WORDS: usize = 3;
    let (tree, node) = (&view.snapshot, one.item.node);
    if is_record(view, one) {
        return words(&one.identity.row.join(" "));
    }
    let is_caption = |above| matches!(tree.tag(above), "label" | "legend" | "h1" | "h2" | "button" | "a");
    let beside = tree.descendants(tree.parent(node).unwrap_or(node)).take(4 * LEVELS);
    let texts = beside.filter(|&text| !tree.contains(node, text) && !tree.ancestors(text).take(2).any(is_caption));
    let names = texts.filter_map(|text| tree.own_text(text)).map(words).filter(|words| words.len() <= NAME_WORDS);
    &names.flatten().collect::<Words>() - &words(&one.item.name)
}

impl Clue {
    /// Whether the markup or the text around a control says the same.
    fn fits(&self, view: &View, one: Candidate) -> bool {
        let (tree, identity) = (&view.snapshot, one.identity);
        let attributes = tree.lineage(one.item.node).take(LEVELS).flat_map(|node| tree.attributes(node));
        let mut attributes = attributes.filter(|(name, _)| !INJECTED.iter().any(|mark| name.starts_with(mark)));
        // A short number is a place or a count, which means nothing in another attribute or in the text.
        let is_telling = |word: &String| !is_number(word) || word.len() > 2;
        let has_words = self.words.iter().any(is_telling);
        let is_in_markup =
            attributes.any(|(name, value)| (has_words || **name == *self.name) && self.words.is_subset(&parts(value)));
        let pieces: Vec<_> = identity.row.iter().chain([&identity.heading]).map(|piece| words(piece)).collect();
        let shown: Words = pieces.iter().flatten().filter(|word| is_telling(word)).cloned().collect();
        is_in_markup
            || self.words.is_subset(&shown)
            || self.words.iter().any(|word| is_number(word) && shown.contains(word))
            || pieces.iter().any(|piece| piece.iter().any(is_telling) && piece.is_subset(&self.words))
    }
}
