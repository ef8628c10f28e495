//! Decides what stands between two texts that touch in the markup: nothing, a space or a decimal point.

use icu_properties::CodePointMapData;
use icu_properties::props::GeneralCategory;

use super::parts::{Part, Parts};
use crate::page::snapshot::{NodeId, Snapshot};
use crate::text::Shift;

/// How many nodes away the text before or after is looked for.
const NEAR: usize = 8;
const LONGEST_WORD: usize = 80;
const FRACTION_SLASH: char = '⁄';

/// A text node, and the readable text that it would touch.
pub struct Joint<'a> {
    pub tree: &'a Snapshot,
    pub parts: &'a Parts,
    pub node: NodeId,
    pub own: &'a str,
    pub before: &'a str,
}

impl Joint<'_> {
    /// Style sheets set inline elements apart without white space; a capital after a word's end gives that away.
    pub fn starts_word(&self) -> bool {
        let ends_word = |c: char| c.is_lowercase() || c.is_ascii_digit() || matches!(c, '.' | ':' | '!' | '?' | ')');
        self.own.starts_with(char::is_uppercase) && self.before.ends_with(ends_word) && !self.continues_word()
    }

    fn continues_word(&self) -> bool {
        /// How many siblings to look at on each side.
        const SIBLINGS: usize = 3;
        let Self { tree, node, .. } = *self;
        let Some(last) = (1..node).rev().take(NEAR).find(|&other| tree.own_text(other).is_some()) else { return false };
        let sentence = tree.common_ancestor(last, node);
        let wrappers = |text| tree.ancestors(text).take_while(move |&above| above != sentence);
        let is_in_word = |above: NodeId| tree.tag(above) == "mark" || shift_of(self.parts, above) == Some(Shift::Down);
        let is_raised = |above: NodeId| shift_of(self.parts, above).is_some();
        let is_one_text =
            tree.parent(last) == tree.parent(node) && (last + 1..node).all(|other| tree.tag(other) == "wbr");
        if is_one_text
            || wrappers(last).chain(wrappers(node)).any(is_in_word)
            || wrappers(last).any(is_raised)
            || self.own.chars().count() == 1 && wrappers(node).any(is_raised)
            || self.is_drawn_touching(last)
        {
            return true;
        }
        let tail = &self.before[self.before.ceil_char_boundary(self.before.len().saturating_sub(LONGEST_WORD))..];
        let word = tail.rsplit(' ').next().unwrap_or_default();
        let piece = tree.own_text(last).unwrap_or_default();
        // `module.` and `Class` are one name, where no sentence has ended.
        if let Some(stem) = piece.strip_suffix('.').or_else(|| piece.strip_suffix("::")) {
            let is_member = !self.own.contains(' ') && tree.parent(node) != Some(sentence);
            return stem.starts_with(|c: char| c.is_lowercase() || c == '_' || c.is_alphabetic() && is_member)
                && stem.chars().all(|c| c.is_alphanumeric() || matches!(c, '.' | '_' | ':'))
                || stem.is_empty() && word.len() > piece.len() && word.starts_with(char::is_lowercase);
        }
        // No style sheet sets the parts of a word apart in the middle of a sentence, or a lone small letter.
        let part = |text| tree.lineage(text).find(|&own| tree.parent(own) == Some(sentence));
        let is_words =
            |other| tree.own_text(other).is_some_and(|text| text.contains(char::is_alphabetic) && text.contains(' '));
        let earlier = std::iter::successors(part(last), |&other| tree.previous_sibling(other));
        let later = std::iter::successors(part(node), |&other| tree.next_sibling(other));
        let is_emphasis =
            |text| wrappers(text).all(|above| matches!(tree.tag(above), "b" | "strong" | "em" | "i" | "u"));
        let (opened, goes_on) = (earlier.take(SIBLINGS).any(is_words), later.take(SIBLINGS).any(is_words));
        let is_piece = |text: &str| !text.trim().contains(' ');
        let is_amid_paragraph = tree.tag(sentence) == "p"
            && is_piece(piece)
            && part(last).is_some_and(|own| tree.previous_element(own).is_some() || opened)
            && goes_on;
        self.before.ends_with(char::is_lowercase)
            && (is_amid_paragraph
                || word.len() == 1 && is_emphasis(node)
                || (tree.parent(last) != Some(sentence) || tree.parent(node) != Some(sentence))
                    && (opened && goes_on || opened && is_piece(piece) && tree.parent(node) == Some(sentence)))
    }

    /// A browser has laid the two out on one line, with no room between them.
    fn is_drawn_touching(&self, last: NodeId) -> bool {
        let [before, after] = [last, self.node].map(|text| self.tree.live(text).and_then(|live| live.rect));
        before.zip(after).is_some_and(|(before, after)| {
            before.width > 0.0
                && (after.x - before.x - before.width).abs() < 1.0
                && (after.y - before.y).abs() < before.height / 2.0
        })
    }

    /// The `1` and `2` of `1<sup>1</sup>⁄<sub>2</sub>` are no eleven halves.
    pub fn starts_fraction(&self) -> bool {
        let rest = self.own.trim_start_matches(|c: char| c.is_ascii_digit());
        let is_whole = rest.strip_prefix(['/', FRACTION_SLASH]).is_some_and(is_digits);
        rest.len() < self.own.len()
            && self.before.ends_with(|c: char| c.is_ascii_digit())
            && self.tree.previous_sibling(self.node).is_none()
            && (is_whole || rest.is_empty() && is_numerator(self.tree, self.parts, self.node))
    }

    /// A rating of `4.4` and `159 reviews` beside it are no `4.4159`.
    pub fn starts_count(&self) -> bool {
        let is_digit = |c: char| c.is_ascii_digit();
        let (after, before) = (self.own.trim_start_matches(is_digit), self.before.trim_end_matches(is_digit));
        after.len() < self.own.len()
            && after.strip_prefix(' ').is_some_and(|word| word.starts_with(char::is_alphabetic))
            && before.len() < self.before.len()
            && before.strip_suffix(['.', ',']).is_some_and(|whole| whole.ends_with(is_digit))
            && self.tree.previous_sibling(self.node).is_none()
    }

    /// `$84<sup>97</sup>` has no decimal mark in its text.
    pub fn starts_cents(&self) -> bool {
        self.before.ends_with(|c: char| c.is_ascii_digit())
            && self.own.len() == 2
            && is_digits(self.own)
            && self.is_raised()
            && ends_with_price(self.before)
    }

    /// An exponent or a note's number that would pass for a further digit. Two or three digits may be cents.
    pub fn exponent(&self) -> Option<String> {
        let may_be_cents = matches!(self.own.len(), 2 | 3) && is_digits(self.own);
        let follows_digit = self.before.ends_with(|c: char| c.is_ascii_digit());
        (follows_digit && !may_be_cents && self.is_raised() && self.own.ends_with(|c: char| c.is_ascii_digit()))
            .then(|| Shift::Up.digits(self.own))?
    }

    fn is_raised(&self) -> bool {
        self.tree.parent(self.node).is_some_and(|parent| shift_of(self.parts, parent) == Some(Shift::Up))
    }
}

fn shift_of(parts: &Parts, node: NodeId) -> Option<Shift> {
    if let Part::Script(shift) = parts.get(node) { Some(shift) } else { None }
}

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

pub fn is_currency_sign(c: char) -> bool {
    CodePointMapData::<GeneralCategory>::new().get(c) == GeneralCategory::CurrencySymbol
}

/// Whether a text ends with a currency's sign and a whole number.
pub fn ends_with_price(text: &str) -> bool {
    const LONGEST_NUMBER: usize = 12;
    let digits = text.bytes().rev().take(LONGEST_NUMBER).take_while(|byte| matches!(byte, b'0'..=b'9' | b',')).count();
    let (rest, number) = text.split_at(text.len() - digits);
    let has_cents = number.rsplit_once(',').is_some_and(|(_, last)| last.len() < 3);
    digits > 0 && !has_cents && rest.trim_end().ends_with(is_currency_sign)
}

/// Whether a text is followed by a fraction's slash, or by any slash and a lowered number.
pub fn is_numerator(tree: &Snapshot, parts: &Parts, text: NodeId) -> bool {
    let later = (text + 1..tree.node_count() as NodeId).take(NEAR);
    let mut texts =
        later.filter_map(|node| Some((node, tree.own_text(node)?.trim()))).filter(|(_, own)| !own.is_empty());
    let is_lowered = |(node, own): (NodeId, &str)| {
        is_digits(own) && tree.parent(node).is_some_and(|parent| shift_of(parts, parent) == Some(Shift::Down))
    };
    texts.next().is_some_and(|(_, slash)| {
        slash.starts_with(FRACTION_SLASH) || matches!(slash, "/" | "∕") && texts.next().is_some_and(is_lowered)
    })
}
