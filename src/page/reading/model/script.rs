//! Reads superscripts, subscripts and the marks of footnotes.

use super::inline::Content;
use super::line::Detail;
use crate::page::reading::joint::{ends_with_price, is_currency_sign, is_digits, is_numerator};
use crate::page::reading::parts::Part;
use crate::page::reading::prose::Prose;
use crate::page::sight::Sight;
use crate::page::snapshot::NodeId;
use crate::text::{Shift, Tidy};

/// Longer text is small print, and more nodes are more than one script.
const LONGEST_SCRIPT: usize = 32;
const MOST_NODES: usize = 40;

/// What an element reads as, if it is a script or a note's mark that must not run into the text before it.
pub fn read(document: &Prose, node: NodeId, detail: Detail) -> Option<Content> {
    let tree = document.tree;
    let is_noteref = || tree.tag(node) == "a" && tree.attr(node, "role") == Some("doc-noteref");
    let shift = match document.part(node) {
        Part::Script(shift) => shift,
        _ if is_noteref() => Shift::Up,
        _ => return None,
    };
    let spaced = document.spaced_text_of(node..tree.end(node));
    let holds_formula = || tree.descendants(node).any(|inner| matches!(document.part(inner), Part::Formula { .. }));
    if spaced.len() > LONGEST_SCRIPT || tree.descendants(node).len() > MOST_NODES || holds_formula() {
        return None;
    }
    let before = &document.whole_text()[..document.text_before(node)];
    let text = Some(nested_text(document, node)).filter(|text| !text.is_empty())?;
    let touches = !spaced.starts_with(' ') && !before.is_empty();
    let follows_digit = touches && before.ends_with(|c: char| c.is_ascii_digit());
    if shift == Shift::Up && (is_noteref() || leads_to_note(document, node)) {
        let label = text.trim_matches(['[', ']', '(', ')', ' ']);
        let is_label = !label.is_empty()
            && label.chars().all(|c| c.is_alphabetic() || c.is_ascii_digit() || matches!(c, ' ' | '-'));
        if is_label && (detail != Detail::Words || follows_digit && text == label) {
            return Some(Content::Note(label.replace(' ', "-")));
        } else if is_label {
            return None;
        }
    }
    let is_ending =
        || document.markup().words(|own| &own.raised_endings).any(|ending| ending.eq_ignore_ascii_case(&text));
    let is_level = match shift {
        Shift::Up => {
            let is_fraction = is_digits(&text) && is_numerator(tree, document.parts(), tree.end(node) - 1);
            // One letter after a letter is an exponent, as in e to the e.
            is_fraction || is_cents(before, spaced) || (follows_digit || text.chars().count() > 1) && is_ending()
        }
        Shift::Down => {
            is_digits(&text) && before.ends_with(['⁄', '/', '∕']) || detail == Detail::Words && !follows_digit
        }
    };
    // With no base, a short one is the mark that opens a footnote.
    let has_base = touches || shift.digits(&text).is_some() || text.chars().count() == 1;
    let after = &document.whole_text()[document.text_before(tree.end(node))..];
    let runs_on =
        text.chars().count() == 1 && text.starts_with(char::is_alphabetic) && after.starts_with(char::is_alphanumeric);
    (has_base && !is_level).then(|| Content::Text(shift.spell(&if runs_on { format!("({text})") } else { text })))
}

/// The page's text has the decimal mark of raised cents, or else they carry a mark or a currency's sign.
fn is_cents(before: &str, own: &str) -> bool {
    let digits = own.trim().trim_matches(is_currency_sign).trim();
    own.starts_with(['.', ','])
        || digits.len() == 2 && before.strip_suffix(['.', ',']).is_some_and(ends_with_price)
        || digits.is_empty()
}

fn leads_to_note(document: &Prose, script: NodeId) -> bool {
    let tree = document.tree;
    let around = tree.parent(script).filter(|&parent| document.span(parent) == document.span(script));
    let mut links = around.into_iter().chain(script..tree.end(script)).filter_map(|node| tree.attr(node, "href"));
    links.next().is_some_and(|href| href.contains('#')) && links.next().is_none()
}

/// The text of a script, in which further scripts are spelt.
fn nested_text(document: &Prose, script: NodeId) -> String {
    let tree = document.tree;
    // Each open script, with the text that stood before it.
    let (mut text, mut open) = (Tidy::default(), Vec::<(NodeId, Shift, Tidy)>::new());
    for node in script + 1..=tree.end(script) {
        while let Some((_, shift, outer)) = open.pop_if(|(end, ..)| *end <= node) {
            let inner = std::mem::replace(&mut text, outer);
            text.push(&shift.spell(inner.as_str()));
        }
        if node == tree.end(script) || document.sight(node) == Sight::Hidden {
            continue;
        }
        match document.part(node) {
            Part::Script(shift) => open.push((tree.end(node), shift, std::mem::take(&mut text))),
            Part::Unread => {}
            _ => text.push(tree.own_text(node).unwrap_or_else(|| document.spaced_text(node))),
        }
    }
    text.finish()
}
