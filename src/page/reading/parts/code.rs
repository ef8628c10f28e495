//! Finds the blocks of code, by their tags, their styles or their shape.

use crate::page::css::{self, Declaration, declarations};
use crate::page::markup::{Markups, NodeSet};
use crate::page::snapshot::{NodeId, Selector, Snapshot};

/// What an element is shows within this many nodes.
const NEAR: usize = 200;
/// A larger sheet is a framework's, which styles code by its tags.
const LARGEST_SHEET: usize = 50_000;
const MOST_RULES: usize = 20;

pub fn blocks(tree: &Snapshot, markup: &Markups) -> NodeSet {
    let index = tree.index();
    let preformatted = ["pre", "xmp", "listing", "plaintext"].into_iter().flat_map(|tag| index.with_tag(tag));
    let with_lines =
        ["code", "samp"].into_iter().flat_map(|tag| index.with_tag(tag)).filter(|&&code| has_lines(tree, code));
    let styled = index.with_attribute("style").iter().filter(|&&node| {
        let style = tree.attr(node, "style").filter(|style| style.contains("white-space"));
        style.is_some_and(|style| is_styled_as_code(tree, node, &declarations(style)))
    });
    markup
        .select(tree, |own| &own.code)
        .with(preformatted.chain(with_lines).chain(styled).copied().chain(by_sheets(tree)))
}

fn by_sheets(tree: &Snapshot) -> Vec<NodeId> {
    let may_apply =
        |text: &str| text.len() <= LARGEST_SHEET && text.contains("monospace") && text.contains("white-space");
    let sheets = css::sheets(tree);
    let rules = sheets.iter().filter(|(_, text)| may_apply(text)).flat_map(|sheet| css::rules(sheet));
    let mut found = Vec::new();
    for rule in rules.filter(|rule| may_apply(rule.block)).take(MOST_RULES) {
        let declared = declarations(rule.block);
        let picked = Selector::parse(rule.selector).map(|selector| selector.select(tree)).unwrap_or_default();
        found.extend(picked.into_iter().filter(|&node| is_styled_as_code(tree, node, &declared)));
    }
    found
}

fn is_styled_as_code(tree: &Snapshot, node: NodeId, declared: &[Declaration]) -> bool {
    let says =
        |property: &str, word: &str| declared.iter().any(|own| &*own.property == property && own.value.has(word));
    let is_one_text = tree.descendants(node).len() == 1;
    let is_code = || match tree.tag(node) {
        "code" | "samp" => says("display", "block") || says("white-space", "pre") && has_break(tree, node),
        "div" | "p" if says("font-family", "monospace") => has_break(tree, node) || has_line_tags(tree, node),
        "div" => says("white-space", "pre") && is_one_text && has_break(tree, node),
        _ => false,
    };
    (says("white-space", "pre") || says("white-space", "pre-wrap")) && is_code() && !holds_prose(tree, node)
}

/// Whether a `code` element shows several lines. In a sentence, a line break in its text is only the source's.
fn has_lines(tree: &Snapshot, code: NodeId) -> bool {
    let is_alone = || {
        let holder = tree.parent(code).filter(|&parent| {
            matches!(tree.tag(parent), "div" | "p" | "figure" | "section" | "li" | "dd" | "blockquote")
        });
        holder.is_some_and(|parent| tree.non_blank_children(parent).all(|child| child == code))
            || tree.live(code).is_some_and(|live| live.rect.is_some() && !live.style.inline)
    };
    (has_line_tags(tree, code) || is_alone() && has_break(tree, code)) && !holds_prose(tree, code)
}

fn has_line_tags(tree: &Snapshot, node: NodeId) -> bool {
    tree.descendants(node).take(NEAR).any(|inner| matches!(tree.tag(inner), "br" | "div"))
}

fn has_break(tree: &Snapshot, node: NodeId) -> bool {
    tree.descendants(node).take(NEAR).filter_map(|inner| tree.own_text(inner)).collect::<String>().trim().contains('\n')
}

/// An unclosed tag, or a theme's style, takes in the rest of the page.
fn holds_prose(tree: &Snapshot, node: NodeId) -> bool {
    let mut inside = tree.descendants(node).take(NEAR);
    inside.any(|inner| matches!(tree.tag(inner), "pre" | "p" | "h1" | "h2" | "h3" | "h4" | "ul"))
}
