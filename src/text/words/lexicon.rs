//! Finds which dictionary terms a text says, in one scan.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::Range;

use aho_corasick::automaton::Automaton;
use aho_corasick::nfa::contiguous::NFA;
use aho_corasick::{AhoCorasick, Anchored};
use indexmap::IndexMap;
use smallvec::SmallVec;

use super::fold::{fold, is_unspaced};

/// The name of a word list, such as `add_to_cart`. It is a hash, so packs compile apart from each other.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Term(u64);

impl Term {
    pub fn new(name: &str) -> Self {
        Self(BuildHasherDefault::<DefaultHasher>::default().hash_one(name))
    }
}

/// The terms found in one text.
pub type Said = SmallVec<[Term; 4]>;

/// What must lie beside one end of a phrase.
#[derive(Debug, Clone, Copy)]
enum Edge {
    Text,
    Word,
    Anything,
}

impl Edge {
    fn holds(self, inside: Option<char>, outside: Option<char>) -> bool {
        match (self, outside) {
            (_, None) | (Self::Anything, _) => true,
            (Self::Text, Some(_)) => false,
            (Self::Word, Some(c)) => c == ' ' || is_unspaced(c) || inside.is_some_and(is_unspaced),
        }
    }
}

#[derive(Debug)]
struct Meaning {
    term: Term,
    end: Edge,
}

/// Word lists compiled into automata.
///
/// A phrase matches whole words. `=phrase` must be the whole text and `^phrase` must start it;
/// `*` at either end lets the word go on there.
#[derive(Debug, Default)]
pub struct Lexicon {
    from_text_start: Phrases<NFA>,
    /// Tried only where a word starts. A search at every byte would find each phrase of one letter all the time.
    from_word_start: Phrases<NFA>,
    from_anywhere: Phrases<AhoCorasick>,
}

#[derive(Debug)]
struct Phrases<A> {
    automaton: Option<A>,
    meanings: Vec<Vec<Meaning>>,
}

impl<A> Default for Phrases<A> {
    fn default() -> Self {
        Self { automaton: None, meanings: Vec::new() }
    }
}

type Meanings = IndexMap<String, Vec<Meaning>>;

impl Phrases<NFA> {
    fn anchored(phrases: Meanings) -> Self {
        // Most walks end within three bytes.
        let automaton = NFA::builder().prefilter(false).dense_depth(3).build(phrases.keys()).ok();
        Self { automaton, meanings: phrases.into_values().collect() }
    }

    /// Hands over each phrase that opens at one of `starts`, with its start and end.
    fn each_from(
        &self,
        text: &str,
        starts: impl Iterator<Item = usize>,
        mut take: impl FnMut(&[Meaning], usize, usize),
    ) {
        let Some(automaton) = &self.automaton else { return };
        let Ok(root) = automaton.start_state(Anchored::Yes) else { return };
        for start in starts {
            let mut state = root;
            for (end, &byte) in (start + 1..).zip(&text.as_bytes()[start..]) {
                state = automaton.next_state(Anchored::Yes, state, byte);
                if automaton.is_dead(state) {
                    break;
                }
                // A state lists its own phrase first, and then those that are only its ends.
                let phrase = automaton.is_match(state).then(|| automaton.match_pattern(state, 0));
                if let Some(phrase) = phrase.filter(|&phrase| automaton.pattern_len(phrase) == end - start) {
                    take(&self.meanings[phrase.as_usize()], start, end);
                }
            }
        }
    }
}

impl Lexicon {
    /// Takes pairs of a term's name and one of its phrases.
    pub fn new<'a>(phrases: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let [mut at_start, mut at_words, mut anywhere]: [Meanings; 3] = Default::default();
        for (name, phrase) in phrases {
            let (start, words, end) = edges(phrase);
            let folded = fold(words);
            if !folded.is_empty() {
                let meanings = match start {
                    Edge::Text => &mut at_start,
                    Edge::Word => &mut at_words,
                    Edge::Anything => &mut anywhere,
                };
                meanings.entry(folded).or_default().push(Meaning { term: Term::new(name), end });
            }
        }
        // Building fails only past 2^31 states, far beyond the size limit of packs.
        Self {
            from_text_start: Phrases::anchored(at_start),
            from_word_start: Phrases::anchored(at_words),
            from_anywhere: Phrases {
                automaton: AhoCorasick::new(anywhere.keys()).ok().filter(|_| !anywhere.is_empty()),
                meanings: anywhere.into_values().collect(),
            },
        }
    }

    pub fn scan(&self, text: &str) -> Said {
        self.scan_folded(&fold(text))
    }

    /// Like [`Self::scan`], for a text that [`fold`] would leave as it is.
    pub fn scan_folded(&self, text: &str) -> Said {
        let mut said = Said::new();
        self.each_hit(text, |term, _| {
            if !said.contains(&term) {
                said.push(term);
            }
        });
        said
    }

    /// Where in a text the last phrase of a term ends.
    pub fn end_of(&self, text: &str, wanted: Term) -> Option<usize> {
        let mut folded_end = None;
        self.each_hit(&fold(text), |term, hit| folded_end = folded_end.max((term == wanted).then_some(hit.end)));
        let folded_end = folded_end?;
        let mut ends = text.char_indices().filter(|(_, c)| c.is_alphanumeric()).map(|(at, c)| at + c.len_utf8());
        ends.find(|&end| fold(&text[..end]).len() >= folded_end)
    }

    /// Where a short text has phrases of these terms, in order. Those that overlap are one.
    pub fn spans(&self, text: &str, wanted: &[Term]) -> Vec<Range<usize>> {
        let mut hits = Vec::new();
        self.each_hit(&fold(text), |term, hit| hits.extend(wanted.contains(&term).then_some(hit)));
        hits.sort_by_key(|hit| hit.start);
        hits.dedup_by(|later, earlier| {
            let overlaps = later.start < earlier.end;
            earlier.end = if overlaps { earlier.end.max(later.end) } else { earlier.end };
            overlaps
        });
        let letters = text.char_indices().filter(|(_, c)| c.is_alphanumeric());
        let letters: Vec<Range<usize>> = letters.map(|(at, c)| at..at + c.len_utf8()).collect();
        // The first letter with which the folded text has this length.
        let reaching = |length| letters.get(letters.partition_point(|own| fold(&text[..own.end]).len() < length));
        let mut spans: Vec<_> =
            hits.iter().filter_map(|hit| Some(reaching(hit.start + 1)?.start..reaching(hit.end)?.end)).collect();
        // One letter may fold into several.
        spans.dedup_by(|later, earlier| later.start < earlier.end);
        spans
    }

    /// Hands over each term that a folded text says, with the place of its phrase.
    fn each_hit(&self, text: &str, mut take: impl FnMut(Term, Range<usize>)) {
        let mut judge = |meanings: &[Meaning], start: usize, end: usize| {
            let (inside, outside) = (text[start..end].chars().next_back(), text[end..].chars().next());
            meanings
                .iter()
                .filter(|meaning| meaning.end.holds(inside, outside))
                .for_each(|it| take(it.term, start..end));
        };
        let Phrases { automaton, meanings } = &self.from_anywhere;
        for hit in automaton.iter().flat_map(|automaton| automaton.find_overlapping_iter(text)) {
            judge(&meanings[hit.pattern().as_usize()], hit.start(), hit.end());
        }
        self.from_text_start.each_from(text, std::iter::once(0), &mut judge);
        if text.is_ascii() {
            let starts = memchr::memchr_iter(b' ', text.as_bytes()).map(|space| space + 1);
            self.from_word_start.each_from(text, std::iter::once(0).chain(starts), judge);
        } else {
            self.from_word_start.each_from(text, word_starts(text), judge);
        }
    }
}

fn word_starts(folded: &str) -> impl Iterator<Item = usize> {
    let mut after_break = true;
    folded.char_indices().filter_map(move |(at, c)| {
        let is_break = c == ' ' || (!c.is_ascii() && is_unspaced(c));
        ((std::mem::replace(&mut after_break, is_break) || is_break) && c != ' ').then_some(at)
    })
}

fn edges(phrase: &str) -> (Edge, &str, Edge) {
    if let Some(whole) = phrase.strip_prefix('=') {
        return (Edge::Text, whole, Edge::Text);
    }
    let (start, rest) = match phrase.split_at_checked(1) {
        Some(("^", rest)) => (Edge::Text, rest),
        Some(("*", rest)) => (Edge::Anything, rest),
        _ => (Edge::Word, phrase),
    };
    rest.strip_suffix('*').map_or((start, rest, Edge::Word), |stem| (start, stem, Edge::Anything))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn says(phrase: &str, text: &str) -> bool {
        Lexicon::new([("term", phrase)]).scan(text).contains(&Term::new("term"))
    }

    #[test]
    fn phrases_match_whole_words_unless_marked() {
        assert!(says("cart", "Add to CART!") && !says("cart", "cartoon"));
        assert!(says("cart*", "cartoon") && !says("cart*", "go-kart ascart"));
        assert!(says("*korb", "Warenkorb"));
        assert!(says("=next", "Next »") && !says("=next", "next day"));
        assert!(says("^next", "next day") && !says("^next", "the next"));
        assert!(says("=»", " » "));
    }

    #[test]
    fn finds_where_a_label_ends() {
        let lexicon = Lexicon::new([("label", "^réf"), ("label", "^réf produit"), ("label", "品番")]);
        let rest = |text: &'static str| lexicon.end_of(text, Term::new("label")).map(|end| &text[end..]);
        assert_eq!(rest("RÉF. produit : 12"), Some(" : 12"));
        assert_eq!(rest("品番：A1"), Some("：A1"));
        assert_eq!(rest("Réflecteur 12"), None);
    }

    #[test]
    fn finds_where_phrases_are() {
        let lexicon = Lexicon::new([("lead", "ecrit par"), ("lead", "par"), ("lead", "作者"), ("other", "et")]);
        let text = "« Écrit  par Léa et PAR Paris 作者：林";
        let found: Vec<_> = lexicon.spans(text, &[Term::new("lead")]).into_iter().map(|span| &text[span]).collect();
        assert_eq!(found, ["Écrit  par", "PAR", "作者"]);
    }

    #[test]
    fn unspaced_scripts_match_anywhere() {
        assert!(says("장바구니 담기", "상품을장바구니담기하세요"));
        assert!(says("cookie", "本网站使用Cookie来"));
    }
}
