//! Finds the elements that show an amount of money, also one split over several elements.

use crate::page::document::Document;
use crate::page::sight::Sight;
use crate::page::snapshot::NodeId;
use crate::text::{Money, MoneyReader, Tidy};

/// A sign and its digits are at most this many elements apart.
const LEVELS_APART: usize = 4;
/// The parts of one number are at most this many nodes apart.
const NODES_APART: usize = 12;
const MARKS: [char; 2] = ['.', ','];
/// Beyond this many bytes a text is prose that mentions an amount, not a price.
const LONGEST_PRICE: usize = 120;

/// The smallest elements whose text holds an amount with a currency, in document order.
pub fn amounts(document: &Document, reader: MoneyReader) -> Vec<NodeId> {
    let tree = document.tree;
    let is_short = |node: &NodeId| document.readable(*node).len() <= LONGEST_PRICE;
    // Each with whether its sign stands in another text than its digits.
    let mut found: Vec<(NodeId, bool)> = Vec::new();
    for text in tree.ids().filter(|&node| document.text_of(node..node + 1).contains(char::is_numeric)) {
        let digits = document.text_of(text..text + 1);
        let signed_alone = digits.len() <= LONGEST_PRICE && !reader.signed(digits).is_empty();
        let holder = if signed_alone {
            tree.parent(text)
                .map(|parent| with_whole_part(document, text).unwrap_or_else(|| with_cents(document, parent)))
        } else {
            // The sign may stand in a neighbour, unless that has an amount of its own.
            let mut near = tree.ancestors(text).take(LEVELS_APART).take_while(is_short);
            near.find(|&node| !reader.signed(&price_text(document, node)).is_empty())
                .filter(|&node| !holds_whole_amount(document, node, reader))
                .filter(|&node| found.last().is_none_or(|&(last, _)| !tree.contains(node, last)))
                .map(|node| with_cents(document, node))
        };
        found.extend(holder.map(|node| (node, !signed_alone)));
    }
    found.sort_unstable();
    found.dedup_by_key(|(node, _)| *node);
    // Digits that reached up to the sign of an amount further on, as the 4 of "Cup 4oz" does, are no amount.
    let holds_next = |index: usize| found.get(index + 1).is_some_and(|&(next, _)| tree.contains(found[index].0, next));
    (0..found.len()).filter(|&index| !(found[index].1 && holds_next(index))).map(|index| found[index].0).collect()
}

fn holds_whole_amount(document: &Document, node: NodeId, reader: MoneyReader) -> bool {
    document.tree.descendants(node).any(|text| !reader.signed(document.text_of(text..text + 1)).is_empty())
}

/// Widens `<b>$84</b><sup>97</sup>` from the first element to the one around both.
fn with_cents(document: &Document, node: NodeId) -> NodeId {
    let tree = document.tree;
    let own = document.readable(node);
    if has_fraction(own.trim_end_matches(MARKS).trim_end()) {
        return node;
    }
    let mut following = texts_among(document, tree.end(node)..tree.node_count() as NodeId);
    let cents = match following.next() {
        Some((_, mark)) if is_mark(mark) => following.next().filter(|(_, piece)| is_cents(piece)),
        Some((text, piece)) if is_cents(piece.trim_start_matches(MARKS)) => {
            // With no mark between them, only a neighbour or raised digits belong to the amount.
            let is_next = tree.next_element(node).is_some_and(|next| document.readable(next) == piece);
            (is_next || !is_cents(piece) || own.ends_with(MARKS) || is_raised(document, text)).then_some((text, piece))
        }
        _ => None,
    };
    cents.and_then(|(text, _)| around_both(document, node, text)).unwrap_or(node)
}

/// Widens `<b>84,</b><i>97 €</i>` from the text of the cents to the element around both.
fn with_whole_part(document: &Document, text: NodeId) -> Option<NodeId> {
    let own = document.text_of(text..text + 1);
    let unmarked = own.trim_start_matches(MARKS);
    if !(opens_with_cents(unmarked) || is_raised(document, text) && is_signed_cents(own)) {
        return None;
    }
    let mut preceding = texts_among(document, (0..text).rev());
    let last = preceding.next()?;
    let (whole, digits) = if is_mark(last.1) { preceding.next()? } else { last };
    let is_marked = last.1.ends_with(MARKS) || own.starts_with(MARKS) || is_raised(document, text);
    let digits = digits.trim_end_matches(MARKS);
    let is_whole =
        digits.starts_with(char::is_numeric) && !digits.contains(char::is_alphabetic) && !has_fraction(digits);
    around_both(document, whole, text).filter(|_| is_marked && is_whole)
}

/// The readable texts among the first few of some nodes.
fn texts_among<'d>(
    document: &'d Document,
    nodes: impl Iterator<Item = NodeId>,
) -> impl Iterator<Item = (NodeId, &'d str)> {
    let texts = nodes.take(NODES_APART).map(|node| (node, document.text_of(node..node + 1)));
    texts.filter(|(_, piece)| !piece.is_empty())
}

/// The element around two parts of a number, if it can be a price. A crossed-out part belongs to another one.
fn around_both(document: &Document, first: NodeId, second: NodeId) -> Option<NodeId> {
    let both = document.tree.common_ancestor(first, second);
    let are_alike = document.look(first).struck == document.look(second).struck;
    (are_alike && document.readable(both).len() <= LONGEST_PRICE).then_some(both)
}

fn is_raised(document: &Document, text: NodeId) -> bool {
    document.tree.ancestors(text).take(2).any(|above| document.tree.tag(above) == "sup")
}

fn is_mark(text: &str) -> bool {
    text.len() == 1 && text.starts_with(MARKS)
}

/// As in `97` or `97 €`.
fn opens_with_cents(text: &str) -> bool {
    text.split_at_checked(2).is_some_and(|(cents, rest)| is_cents(cents) && !rest.contains(char::is_numeric))
}

/// As in `€97`, where the sign stands for the decimal mark.
fn is_signed_cents(text: &str) -> bool {
    let mut chars = text.chars();
    chars.next().is_some_and(|sign| !sign.is_alphanumeric()) && is_cents(chars.as_str().trim_start())
}

fn is_cents(text: &str) -> bool {
    text.len() == 2 && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn has_fraction(text: &str) -> bool {
    let digits = text.bytes().rev().take_while(u8::is_ascii_digit).count();
    digits == 0 || (digits < 3 && text[..text.len() - digits].ends_with(['.', ',']))
}

/// The amounts in an element, leaving out those crossed out within it.
pub fn money_in(document: &Document, node: NodeId, reader: MoneyReader) -> Vec<Money> {
    if document.sight(node) == Sight::Hidden {
        reader.read(&document.text(node))
    } else {
        reader.read(&price_text(document, node))
    }
}

/// An element's text with the parts of a split number put together.
fn price_text(document: &Document, node: NodeId) -> String {
    price_text_without(document, node, |_| false, "")
}

/// The same, with `stand_in` for each run of texts that are crossed out or `unwanted`.
pub(super) fn price_text_without(
    document: &Document,
    node: NodeId,
    unwanted: impl Fn(NodeId) -> bool,
    stand_in: &str,
) -> String {
    let struck = document.look(node).struck;
    let mut text = Tidy::default();
    let mut after_gap = false;
    for inner in document.extent(node) {
        let piece = document.text_of(inner..inner + 1);
        if piece.is_empty() {
            continue;
        } else if (document.look(inner).struck && !struck) || unwanted(inner) {
            if !std::mem::replace(&mut after_gap, true) {
                text.gap();
                text.push(stand_in);
            }
            continue;
        }
        let spaced = document.whole_text()[document.text_before(inner)..].starts_with(' ');
        let before = text.as_str();
        let after_mark = before.strip_suffix(MARKS).is_some_and(|digits| digits.ends_with(char::is_numeric));
        let is_digits = piece.bytes().all(|byte| byte.is_ascii_digit());
        let goes_on = (after_mark && (opens_with_cents(piece) || is_digits))
            || (before.ends_with(MARKS) && is_cents(piece))
            || (is_mark(piece) && before.ends_with(char::is_numeric))
            || piece.strip_prefix(MARKS).is_some_and(|rest| rest.starts_with(char::is_numeric))
            || (is_signed_cents(piece) && is_raised(document, inner));
        let is_fraction = is_cents(piece) || (opens_with_cents(piece) && is_raised(document, inner));
        if is_fraction && !has_fraction(before) && !after_gap {
            text.push(".");
        } else if after_gap || (spaced && !goes_on) {
            text.gap();
        } else if piece.len() > 1 && piece.starts_with(char::is_numeric) && before.ends_with(char::is_numeric) {
            // Two numbers that only a style sheet parts.
            text.push(" | ");
        }
        text.push(piece);
        after_gap = false;
    }
    text.finish()
}
