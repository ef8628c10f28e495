//! Finds an element by the label before it, as "the cell beside UPC".

use super::parts::literal;
use super::scoped::Namer;
use super::selectors::{Scored, is_identifier};
use crate::page::{Document, NodeId};
use crate::text::COLONS;

const LONGEST_LABEL: usize = 48;
/// A label stands before the element, or before one of so many ancestors.
const WRAPPERS: usize = 3;
/// The scores of what is marked as a label, of what is often one, and of any other text, which may be a value too.
const MARKED: i32 = 44;
const LIKELY: i32 = 28;
const PLAIN: i32 = 18;

/// Calls that lead from the page, or from `row`, to the element.
pub fn calls(document: &Document, namer: Namer, node: NodeId, row: Option<NodeId>) -> Vec<Scored> {
    let (tree, mut found, mut down) = (document.tree, Vec::new(), String::new());
    let below_row = tree.lineage(node).take_while(|&own| Some(own) != row && is_identifier(tree.tag(own)));
    for (value, far) in below_row.take(WRAPPERS + 1).zip(0..) {
        if let Some(label) = tree.previous_element(value).filter(|&label| is_identifier(tree.tag(label))) {
            let (tag, text) = (tree.tag(label), document.readable(label));
            let score = match tag {
                _ if text.ends_with(COLONS) => MARKED,
                "th" | "dt" | "label" => MARKED,
                // A number is a value, and so is a cell of a list or one after the first.
                _ if text.contains(char::is_numeric) => 0,
                "td" if row.is_some() || tree.previous_element(label).is_some() => 0,
                "td" | "b" | "strong" | "h2" | "h3" | "h4" | "h5" | "h6" => LIKELY,
                _ => PLAIN,
            };
            let is_words = text.len() <= LONGEST_LABEL && text.contains(char::is_alphabetic) && tag != "h1";
            // A word of a title may well be in a true label.
            if is_words && score > 0 && (score == MARKED || !namer.own.is_in(text)) {
                let calls = format!("css('{tag}').matches('^{}$').next(){down}", literal(text));
                let holder = namer.holders(label).next().filter(|_| row.is_none());
                let within = holder.map(|(_, holder)| calls.replacen("css('", &format!("css('{holder} "), 1));
                found.extend([(calls, score - far)].into_iter().chain(within.map(|calls| (calls, score - far - 1))));
            }
        }
        down = format!(".children().is('{}'){down}", tree.tag(value));
    }
    found
}
