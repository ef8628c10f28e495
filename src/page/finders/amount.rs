//! Finds the elements that show an amount of money, also one split over several elements.

use crate::page::document::Document;
use crate::page::sight::Sight;
use crate::page::snapshot::NodeId;
use crate::text::{Money, MoneyReader, Tidy};

/// A sign and its digits are at most this many elements apart.
const LEVELS_APART: usize = 4;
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
            tree.parent(text).map(|parent| with_cents(document, parent))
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

/// Widens `<b>$84</b><sup>97</sup>` from the first element to the parent of both.
fn with_cents(document: &Document, node: NodeId) -> NodeId {
    let tree = document.tree;
    let cents_follow = tree.next_element(node).is_some_and(|next| {
        let text = document.readable(next);
        is_cents(text.trim_start_matches(['.', ','])) && !has_fraction(document.readable(node))
    });
    tree.parent(node).filter(|&parent| cents_follow && document.readable(parent).len() <= LONGEST_PRICE).unwrap_or(node)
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
    let struck = document.look(node).struck;
    let mut text = Tidy::default();
    let mut after_gap = false;
    for inner in document.extent(node) {
        let piece = document.text_of(inner..inner + 1);
        if piece.is_empty() || (document.look(inner).struck && !struck) {
            after_gap |= !piece.is_empty();
            continue;
        }
        let spaced = document.whole_text()[document.text_before(inner)..].starts_with(' ');
        let before = text.as_str();
        let mark_then_cents = before.ends_with(['.', ',']) && is_cents(piece);
        let digits_then_fraction =
            piece.strip_prefix(['.', ',']).is_some_and(|rest| rest.starts_with(char::is_numeric));
        if is_cents(piece) && !has_fraction(before) && !after_gap {
            text.push(".");
        } else if after_gap || (spaced && !mark_then_cents && !digits_then_fraction) {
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
