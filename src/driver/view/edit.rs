//! Judges whether a row whose text differs is the same row after a change, or another one.
//!
//! A row is all that tells it apart. A change is believed where the row keeps its name and the numbers that name it,
//! and where the rest of its list shows that the list was not replaced.

use rustc_hash::{FxHashMap, FxHashSet};

use super::numbers::{Purpose, first_number, has_digit, is_renumbered, purpose, shape};
use super::scene::{MAX_PIECES, Piece};
use super::tallies::{is_age, is_date, is_quantity, is_tally};
use crate::text::{Language, similarity};

/// The rows of the controls that share a role and a name.
#[derive(Default)]
pub struct Family<'a> {
    pub size: usize,
    /// How many rows hold each piece, and each piece with its numbers masked.
    pieces: FxHashMap<&'a str, usize>,
    shapes: FxHashMap<String, usize>,
}

impl<'a> Family<'a> {
    pub fn add(&mut self, row: &'a [Piece]) {
        self.size += 1;
        for piece in row.iter().map(|piece| &**piece).collect::<FxHashSet<_>>() {
            *self.pieces.entry(piece).or_default() += 1;
        }
        for shape in row.iter().map(|piece| shape(piece)).collect::<FxHashSet<_>>() {
            *self.shapes.entry(shape).or_default() += 1;
        }
    }

    fn is_own(&self, piece: &str) -> bool {
        self.pieces.get(piece).is_none_or(|&rows| rows == 1)
    }

    fn has_own_words(&self, piece: &str) -> bool {
        is_worded(piece) && self.shapes.get(&shape(piece)).is_none_or(|&rows| rows == 1)
    }

    /// Whether a piece names its row among the others. A short number is a rank or a count.
    pub fn names(&self, piece: &str) -> bool {
        self.has_own_words(piece) || self.is_own(piece) && (purpose(piece) == Purpose::Name || is_long_number(piece))
    }

    /// Whether some row of this family may be the one that `earlier` knew by these pieces.
    pub fn may_hold(&self, row: &[Piece], earlier: &Self) -> bool {
        let mut names = row.iter().filter(|piece| earlier.names(piece)).peekable();
        let holds = |piece: &Piece| {
            self.pieces.contains_key(&**piece)
                || earlier.has_own_words(piece) && self.shapes.contains_key(&shape(piece))
        };
        if names.peek().is_some() { names.any(holds) } else { row.first().is_none_or(holds) }
    }
}

/// What is known of a row besides its text.
pub struct Circumstances<'a> {
    /// As it was before.
    pub family: &'a Family<'a>,
    /// How many other rows of the family are exactly as they were, and how many are not there in any form.
    pub unchanged: usize,
    pub vanished: usize,
    /// The row's place in its family, before and now.
    pub places: (usize, usize),
    pub is_same_node: bool,
    pub was_acted_in: bool,
    /// The last input went to a control in no row of its list, as to the one for the next page.
    pub was_acted_outside: bool,
    /// Rows of its make stand beside it, and none of them has such a control.
    pub is_known_by_name: bool,
    /// The control opens such a row, as the name of a file does.
    pub is_title: bool,
}

/// How the pieces of two rows differ.
pub struct Edit<'a> {
    was: &'a [Piece],
    kept: Vec<&'a str>,
    /// Pieces that now have other numbers.
    recounted: Vec<&'a str>,
    lost: Vec<&'a str>,
    gained: Vec<&'a str>,
    is_renumbered: bool,
    language: &'a Language,
}

impl<'a> Edit<'a> {
    /// `typed` is what a field in the row held before and after it was filled, which makes no difference.
    pub fn between(
        was: &'a [Piece],
        is: &'a [Piece],
        places: (usize, usize),
        typed: [Option<&str>; 2],
        language: &'a Language,
    ) -> Self {
        let only_in = |one: &'a [Piece], other: &[Piece], typed: Option<&str>| -> Vec<&'a str> {
            one.iter()
                .filter(|piece| !other.contains(piece) && Some(&***piece) != typed)
                .map(|piece| &**piece)
                .collect()
        };
        // What was pushed off the end of a long row is not lost.
        let last_kept = was.iter().rposition(|piece| is.contains(piece));
        let known = last_kept.filter(|_| is.len() == MAX_PIECES).map_or(was, |last| &was[..=last]);
        let (mut lost, mut gained) = (only_in(known, is, typed[0]), only_in(is, was, typed[1]));
        let mut take = |fits: &dyn Fn(&str) -> bool| {
            gained.iter().position(|piece| fits(piece)).map(|index| gained.remove(index)).is_some()
        };
        lost.retain(|old| !take(&|new| is_rank(old, new, places)));
        let is_renumbered = lost.iter().any(|piece| is_renumbered(piece, is) && !is_quantity(language, piece));
        let (recounted, lost) = lost.into_iter().partition(|old| take(&|new| differ_in_numbers(old, new)));
        let kept = was.iter().filter(|piece| is.contains(piece)).map(|piece| &**piece).collect();
        Self { was, kept, recounted, lost, gained, is_renumbered, language }
    }

    pub fn is_none(&self) -> bool {
        self.lost.is_empty() && self.recounted.is_empty() && self.gained.is_empty()
    }

    /// Whether a piece that named the row is still there.
    pub fn keeps_name(&self, family: &Family) -> bool {
        self.kept.iter().any(|piece| family.names(piece))
            || self.recounted.iter().any(|piece| family.has_own_words(piece))
    }

    pub fn keeps_numbers(&self) -> bool {
        !self.is_renumbered
    }

    pub fn is_believed(&self, around: &Circumstances) -> bool {
        match () {
            () if self.is_none() => around.is_same_node || self.keeps_name(around.family),
            () if self.is_renumbered || self.has_other_id(around) || self.is_of_another_page(around) => false,
            () if around.is_same_node => around.is_title || self.suits_its_node(around),
            () => self.suits_another_node(around),
        }
    }

    fn suits_its_node(&self, around: &Circumstances) -> bool {
        let Circumstances { family, unchanged, places, .. } = *around;
        let is_only_change = unchanged + 1 >= family.size;
        let loses_no_words = !self.lost.iter().any(|piece| is_worded(piece));
        if self.lost.is_empty() && self.recounted.is_empty() {
            // A row that said nothing may have been filled with another.
            return !self.was.is_empty() && self.keeps_name(family) || around.vanished == 0;
        } else if family.size == 1 {
            return self.keeps_name(family) && self.keeps_lead()
                || loses_no_words
                || around.is_known_by_name && (around.was_acted_in || self.keeps_name(family));
        } else if !self.keeps_name(family) {
            let keeps_own = !self.recounted.iter().any(|piece| family.is_own(piece)) || around.was_acted_in;
            return is_only_change && keeps_own && self.keeps_lead() && !self.is_renamed(family);
        }
        // A list that draws new rows in old nodes leaves each node in its place.
        let has_moved = places.0 != places.1;
        (has_moved || is_steady(around))
            && (unchanged > 0 || !self.loses_own_words(family))
            && (self.keeps_lead() || !self.is_renamed(family))
    }

    fn suits_another_node(&self, around: &Circumstances) -> bool {
        let Circumstances { family, places, .. } = *around;
        let is_counted = |piece: &&str| !family.is_own(piece) || is_tally(self.language, piece);
        // An amount changes with the quantity beside it.
        let is_quantity =
            |piece: &&str| piece.len() < 3 && purpose(piece) == Purpose::Bare || is_quantity(self.language, piece);
        let is_only_change = around.unchanged > 0 && around.unchanged + 1 >= family.size;
        let is_restocked = is_only_change && self.recounted.iter().any(is_quantity);
        let numbers = self.recounted.iter().chain(self.lost.iter().filter(|piece| has_digit(piece)));
        let has_id = self.kept.iter().any(|piece| has_digit(piece) && family.names(piece));
        self.keeps_name(family)
            && is_steady(around)
            && (around.unchanged > 0 || !self.loses_own_words(family))
            && !self.is_renamed(family)
            && (numbers.into_iter().all(is_counted)
                || has_id
                || (around.was_acted_in || is_restocked) && places.0 == places.1)
    }

    fn keeps_lead(&self) -> bool {
        self.was.iter().find(|piece| is_worded(piece)).is_none_or(|lead| !self.lost.contains(&&**lead))
    }

    fn loses_own_words(&self, family: &Family) -> bool {
        self.lost.iter().any(|piece| family.has_own_words(piece) && !is_age(self.language, piece))
    }

    /// Whether words of its own gave way to words that no row had. A state is one that other rows have too.
    fn is_renamed(&self, family: &Family) -> bool {
        let is_new = |piece: &&str| is_worded(piece) && !family.shapes.contains_key(&shape(piece));
        self.loses_own_words(family) && self.gained.iter().any(|piece| is_new(piece) && !is_age(self.language, piece))
    }

    /// Whether most of the list has changed, and this row in a number that told it apart: `Gus | $35` to `Gus | $900`.
    /// Counters and ages run on in every row. Amounts and clocks may too, but not in answer to a control outside the list.
    fn is_of_another_page(&self, around: &Circumstances) -> bool {
        let Circumstances { family, unchanged, .. } = *around;
        let is_id = |piece: &&str| {
            family.is_own(piece)
                && (purpose(piece) == Purpose::Name || is_long_number(piece))
                && !is_quantity(self.language, piece)
        };
        let is_telling = |piece: &&str| {
            let may_tick = matches!(purpose(piece), Purpose::Measure | Purpose::Bare) && !around.was_acted_outside;
            has_digit(piece)
                && family.is_own(piece)
                && !is_tally(self.language, piece)
                && (!may_tick || is_date(self.language, piece))
        };
        // A row alone has no others by which a state could be told from a name.
        let is_replaced = family.size == 1
            && around.was_acted_outside
            && !self.gained.is_empty()
            && self.lost.iter().any(|piece| is_worded(piece) && !is_age(self.language, piece));
        2 * unchanged < family.size
            && !(around.was_acted_in || around.is_title || around.is_known_by_name)
            && !self.kept.iter().any(is_id)
            && (is_replaced || self.recounted.iter().chain(&self.lost).any(is_telling))
    }

    /// Whether a number that stands by itself has changed, and is more likely an id than a count.
    fn has_other_id(&self, around: &Circumstances) -> bool {
        let Circumstances { family, unchanged, places, .. } = *around;
        let is_id = |piece: &&Piece| purpose(piece) == Purpose::Name || is_long_number(piece);
        let keeps_id = self.was.iter().find(is_id).is_some_and(|id| self.kept.contains(&&**id) && family.is_own(id));
        // After a deletion, the next row of a longer list comes in at the end.
        let is_recount = around.was_acted_in && unchanged > 0 && places.0 + 1 < family.size;
        let is_suspect = |piece: &&str| {
            let leads = self.was.first().is_some_and(|first| **first == **piece);
            let is_likely = piece.len() > 3 || !around.was_acted_in && (leads && piece.len() > 2 || unchanged == 0);
            purpose(piece) == Purpose::Bare
                && family.is_own(piece)
                && is_likely
                && (piece.len() > 2 || leads || family.size > 1)
        };
        !keeps_id && !is_recount && self.recounted.iter().any(is_suspect)
    }
}

fn is_steady(around: &Circumstances) -> bool {
    around.vanished == 0 || around.unchanged > around.vanished
}

fn is_worded(piece: &str) -> bool {
    piece.contains(char::is_alphabetic)
}

fn is_long_number(piece: &str) -> bool {
    piece.len() > 2 && purpose(piece) == Purpose::Bare
}

/// Whether two texts differ in nothing but the place of their row, counted from 1.
pub fn is_rank(was: &str, is: &str, places: (usize, usize)) -> bool {
    (first_number(was), first_number(is)) == (Some(places.0 + 1), Some(places.1 + 1))
        && shape(was) == shape(is)
        && places.0 != places.1
}

fn differ_in_numbers(was: &str, is: &str) -> bool {
    /// Enough for a plural.
    const ALIKE: f64 = 0.8;
    let is_alike = |was: String, is: String| was == is || is_worded(&was) && similarity(&was, &is) >= ALIKE;
    has_digit(was) && has_digit(is) && is_alike(shape(was), shape(is))
}
