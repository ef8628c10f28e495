//! Cuts a query into terms, and tells how well a text has each.

use icu_properties::CodePointMapData;
use icu_properties::props::Script;

use super::error::LookupError;
use crate::text::{fold, is_unspaced};

const LONGEST_QUERY: usize = 500;

/// How well a text has a term, where it is not spelt just so.
const OTHER_CASE: f64 = 0.85;
const OTHER_ENDING: f64 = 0.75;
const OTHER_PUNCTUATION: f64 = 0.4;
const IN_A_COMPOUND: f64 = 0.5;

/// Two forms of a word share at least so many letters, and differ in at most so many at their ends.
const SHORTEST_STEM: usize = 3;
const LONGEST_ENDING: usize = 4;
const SHORTEST_IN_COMPOUND: usize = 5;

/// A text in the forms in which it is searched.
pub struct Searched<'t> {
    written: &'t str,
    lower: String,
    folded: String,
}

impl<'t> Searched<'t> {
    pub fn of(written: &'t str) -> Self {
        Self { written, lower: written.to_ascii_lowercase(), folded: fold(written) }
    }

    /// In bytes, which weighs dense scripts fairly.
    pub fn length(&self) -> usize {
        self.folded.len()
    }

    pub fn has_phrase(&self, folded: &str) -> bool {
        whole(&self.folded, folded).next().is_some()
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Kind {
    Word,
    /// An identifier, a flag or a quoted phrase, whose punctuation counts.
    Literal,
    /// Two neighbouring characters of a script without spaces, or a lone one.
    Pair,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Term {
    pub kind: Kind,
    pub written: String,
    folded: String,
    /// Whether it is there for the grammar, and says nothing of the subject.
    pub is_filler: bool,
}

/// The terms of a query, in order. `is_filler` knows the words that only make it a question.
pub fn terms(query: &str, is_filler: &dyn Fn(&str) -> bool) -> Result<Vec<Term>, LookupError> {
    if query.trim().is_empty() || query.chars().count() > LONGEST_QUERY {
        return Err(LookupError::Query { longest: LONGEST_QUERY });
    }
    let mut terms = Vec::new();
    for (index, stretch) in query.split(['"', '“', '”']).enumerate() {
        if index % 2 == 1 && stretch.trim().contains(' ') {
            terms.push(Term::new(Kind::Literal, stretch.trim()));
        } else {
            stretch.split_whitespace().flat_map(runs).for_each(|run| add_run(&mut terms, run));
        }
    }
    if terms.is_empty() {
        terms.push(Term::new(Kind::Literal, query.trim()));
    }
    terms.iter_mut().for_each(|term| term.is_filler = term.is_grammar(is_filler));
    if terms.iter().all(|term| term.is_filler) {
        terms.iter_mut().for_each(|term| term.is_filler = false);
    }
    Ok(terms)
}

/// Parts a text where it turns to or from a script without spaces.
fn runs(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let first = is_unspaced(text.chars().next()?);
        let run;
        (run, text) = text.split_at(text.find(|c| is_unspaced(c) != first).unwrap_or(text.len()));
        Some(run)
    })
}

fn add_run(terms: &mut Vec<Term>, run: &str) {
    if run.starts_with(is_unspaced) {
        let letters: Vec<char> = fold(run).chars().collect();
        let pairs = letters.windows(letters.len().clamp(1, 2));
        return terms.extend(pairs.map(|pair| Term::new(Kind::Pair, &String::from_iter(pair))));
    }
    let is_sentence_mark = |c: char| !c.is_alphanumeric() && !c.is_ascii() && fold(&format!("a{c}a")) != "aa";
    let bare = run
        .trim_start_matches(|c| "([`'".contains(c) || is_sentence_mark(c))
        .trim_end_matches(|c| "()]`',.:;!?".contains(c) || is_sentence_mark(c));
    if fold(bare).contains(char::is_alphanumeric) {
        let is_word = fold(&format!("a{bare}a")).chars().all(char::is_alphanumeric);
        terms.push(Term::new(if is_word { Kind::Word } else { Kind::Literal }, bare));
    } else if run.len() > 1 && run.is_ascii() {
        terms.push(Term::new(Kind::Literal, run));
    }
}

impl Term {
    pub fn new(kind: Kind, written: &str) -> Self {
        Self { kind, written: written.to_owned(), folded: fold(written), is_filler: false }
    }

    /// Japanese writes its particles and endings in hiragana.
    fn is_grammar(&self, is_filler: &dyn Fn(&str) -> bool) -> bool {
        let is_hiragana = |c| CodePointMapData::<Script>::new().get(c) == Script::Hiragana;
        match self.kind {
            Kind::Pair => self.folded.contains(is_hiragana) || is_filler(&self.written),
            Kind::Word => is_filler(&self.written),
            Kind::Literal => self.written.contains(['\'', '’']) && is_filler(&self.written),
        }
    }

    /// The words of a literal, for a page that has them only apart.
    pub fn words(&self, is_filler: &dyn Fn(&str) -> bool) -> Vec<Self> {
        let is_one = |word: &&str| word.chars().count() > 1 && word.contains(char::is_alphabetic);
        let words = self.folded.split(' ').filter(is_one);
        words.map(|word| Self { is_filler: is_filler(word), ..Self::new(Kind::Word, word) }).collect()
    }

    /// How well a text has the term, from 0 to 1, and how often.
    pub fn in_text(&self, text: &Searched) -> (f64, usize) {
        let best = |(best, count): (f64, usize), fit: f64| (best.max(fit), count + usize::from(fit > 0.0));
        match self.kind {
            Kind::Pair => text.folded.matches(&self.folded).map(|_| 1.0).fold((0.0, 0), best),
            Kind::Word => {
                let stem = self.stem();
                let fits = text.folded.match_indices(stem).map(|(at, _)| self.fit_of_word(&text.folded, at));
                fits.fold((0.0, 0), best)
            }
            Kind::Literal => {
                let fit = |at| if text.written[at..].starts_with(&self.written) { 1.0 } else { OTHER_CASE };
                let found = whole(&text.lower, &self.written.to_ascii_lowercase()).map(fit).fold((0.0, 0), best);
                // Without its signs, `-f` or `C++` is a mere letter.
                if found.1 > 0 || self.folded.len() < SHORTEST_STEM {
                    return found;
                }
                whole(&text.folded, &self.folded).map(|_| OTHER_PUNCTUATION).fold((0.0, 0), best)
            }
        }
    }

    /// Where a text first has the term, in bytes.
    pub fn position(&self, text: &str) -> Option<usize> {
        let first_word = Self::new(Kind::Word, self.folded.split(' ').next()?);
        let by_word = || {
            let word = text.split(' ').find(|word| first_word.in_text(&Searched::of(word)).1 > 0)?;
            Some(word.as_ptr().addr() - text.as_ptr().addr())
        };
        text.to_ascii_lowercase().find(&self.written.to_ascii_lowercase()).or_else(by_word)
    }

    /// What every form of the word starts with. A number has one form.
    fn stem(&self) -> &str {
        let letters = self.folded.chars().count();
        let kept = letters.saturating_sub(LONGEST_ENDING).max(SHORTEST_STEM);
        let end = self.folded.char_indices().nth(kept).filter(|_| !self.folded.contains(char::is_numeric));
        &self.folded[..end.map_or(self.folded.len(), |(end, _)| end)]
    }

    /// How well the word fits in which its stem was found at `at`.
    fn fit_of_word(&self, text: &str, at: usize) -> f64 {
        let letters = self.folded.chars().count();
        let starts_word = !text[..at].ends_with(is_in_word);
        let found = text[at..].chars().take_while(|&c| is_in_word(c)).take(letters + LONGEST_ENDING + 1);
        let shared = found.clone().zip(self.folded.chars()).take_while(|(a, b)| a == b).count();
        let (own_ending, other_ending) = (letters - shared, found.count() - shared);
        // As in `pad` and `padded`.
        let is_doubled = |word: &str| word.chars().nth(shared).is_some_and(|c| word.chars().nth(shared - 1) == Some(c));
        let is_lengthened = || {
            own_ending.min(other_ending) == 0
                && (shared > SHORTEST_STEM || is_doubled(&text[at..]) || is_doubled(&self.folded))
        };
        let is_number = self.folded.ends_with(char::is_numeric);
        // The less two words share, the less they may differ.
        let is_form = shared >= SHORTEST_STEM
            && own_ending.max(other_ending) <= LONGEST_ENDING
            && (own_ending + other_ending < shared || is_lengthened());
        match () {
            () if starts_word && own_ending + other_ending == 0 => 1.0,
            // A unit may follow a number, as in `40kg`.
            () if is_number => {
                let is_whole = own_ending == 0 && !text[at + self.folded.len()..].starts_with(char::is_numeric);
                if starts_word && is_whole { OTHER_ENDING } else { 0.0 }
            }
            () if starts_word && is_form => OTHER_ENDING,
            () if own_ending == 0 && letters >= SHORTEST_IN_COMPOUND => IN_A_COMPOUND,
            () => 0.0,
        }
    }
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() && !is_unspaced(c)
}

/// Where a text has a name, and not as a part of a longer one: `--force` is not in `--force-with-lease`.
pub fn whole(text: &str, name: &str) -> impl Iterator<Item = usize> {
    let is_flag = name.starts_with('-');
    let joins = move |c: char| is_in_word(c) || c == '_' || is_flag && c == '-';
    let is_open = |edge: Option<char>| edge.is_some_and(|c| is_in_word(c) || c == '_' || c == '-');
    let (open_start, open_end) = (is_open(name.chars().next()), is_open(name.chars().next_back()));
    text.match_indices(name).map(|(at, _)| at).filter(move |&at| {
        !(open_start && text[..at].ends_with(joins) || open_end && text[at + name.len()..].starts_with(joins))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cut(query: &str) -> Vec<String> {
        let terms = terms(query, &|word| word == "how").unwrap();
        terms.into_iter().filter(|term| !term.is_filler).map(|term| term.written).collect()
    }

    fn fit(query: &str, text: &str) -> f64 {
        terms(query, &|_| false).unwrap()[0].in_text(&Searched::of(text)).0
    }

    #[test]
    fn a_query_keeps_its_identifiers_and_loses_its_grammar() {
        assert_eq!(cut("how `tap.open()`, --dry-run or \"cold tap\"?"), ["tap.open", "--dry-run", "or", "cold tap"]);
        assert_eq!(cut("apt的缓存？"), ["apt", "的缓", "缓存"]);
        assert_eq!(cut("返品の期限"), ["返品", "期限"]);
        assert_eq!(cut("how"), ["how"]);
        assert!(terms(" ", &|_| false).is_err() && terms(&"a ".repeat(300), &|_| false).is_err());
    }

    #[test]
    fn a_word_has_other_endings_and_a_number_has_none() {
        assert_eq!([fit("Crème", "la CREME"), fit("batteries", "a battery")], [1.0, OTHER_ENDING]);
        assert_eq!([fit("доставка", "о доставке"), fit("Kosten", "Versandkosten")], [OTHER_ENDING, IN_A_COMPOUND]);
        assert_eq!([fit("pad", "padded"), fit("running", "run")], [OTHER_ENDING; 2]);
        assert_eq!([fit("cat", "category"), fit("40", "400"), fit("1001", "1002")], [0.0; 3]);
    }

    #[test]
    fn a_flag_is_not_the_start_of_another() {
        assert_eq!([fit("-f", "-f, --force"), fit("-f", "-F file"), fit("-f", "--force if")], [1.0, OTHER_CASE, 0.0]);
        assert_eq!([fit("--force", "--force=yes"), fit("--force", "--force-with-lease")], [1.0, OTHER_PUNCTUATION]);
    }
}
