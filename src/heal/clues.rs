//! What a broken selector still tells of its control. It may be CSS, XPath, one of Playwright's, or no selector at all.

use std::collections::{BTreeSet, HashMap};
use std::sync::LazyLock;

use regex::Regex;

use super::selector::INJECTED;
use crate::driver::plans::offline::{Candidate, View, is_record, words};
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
        let is_id = |name: &str| matches!(name, "id" | "name") || name.starts_with("data-test");
        let last = self.0.iter().rfind(|clue| is_id(&clue.name));
        let mut own = view.snapshot.attributes(one.item.node).filter(|(name, _)| is_id(name));
        last.is_some_and(|clue| own.any(|(_, value)| value == clue.value))
    }

    /// Leaves out the controls of other rows, and of namesakes all but the one that the selector points at.
    pub fn narrow<'v>(&self, view: &View, all: &[Candidate<'v>]) -> Vec<Candidate<'v>> {
        let mut namesakes: HashMap<String, Vec<Candidate>> = HashMap::new();
        all.iter().for_each(|&one| namesakes.entry(fold(&one.item.name)).or_default().push(one));
        let left = namesakes.into_values().flat_map(|twins| match self.single_out(view, &twins) {
            Some(one) => vec![one],
            // Those that are ruled out must not leave a twin behind that passes for the only one.
            None if twins.iter().any(|&one| self.rule_out(view, one)) => Vec::new(),
            None => twins,
        });
        let mut left: Vec<_> = left.collect();
        left.sort_unstable_by_key(|one| one.item.node);
        left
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
        // A piece of a page may be a lone row, whose text no twin shows to be one.
        let texts = around().take_while(|&above| tree.tag(above) != "body").last().map(|top| tree.descendants(top));
        let texts = texts.into_iter().flatten().filter(|&node| !tree.contains(one.item.node, node));
        let shown = match one.identity.row.is_empty() {
            true => texts.filter_map(|node| tree.own_text(node)).take(LEVELS).flat_map(words).collect(),
            false => words(&one.identity.row.join(" ")),
        };
        self.0.iter().filter(|clue| clue.name != "class" && !clue.fits(view, one)).any(|clue| {
            let sought = parts(&clue.value);
            around().filter_map(|node| Some((node, parts(tree.attr(node, &clue.name)?)))).any(|(node, own)| {
                let (lost, gained) = (&sought - &own, &own - &sought);
                let are_numbers = lost.iter().chain(&gained).all(|word| is_number(word));
                let is_of_a_row = is_record(view, one) || node != one.item.node || clue.name.starts_with("data-");
                let is_same_make = clue.name.starts_with("data-") || !sought.is_disjoint(&own);
                is_same_make
                    && !lost.is_empty()
                    && !gained.is_empty()
                    && (are_numbers && is_of_a_row || gained.is_subset(&shown) && is_record(view, one))
            })
        })
    }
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
