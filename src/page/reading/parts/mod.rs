//! Finds the elements that do not read as their text nodes spell: formulas, emoji, code and its line numbers.

mod formula;
mod gutter;
mod mathml;

use icu_properties::CodePointSetData;
use icu_properties::props::{EmojiComponent, ExtendedPictographic};
use rustc_hash::FxHashMap;

use crate::page::css::declarations;
use crate::page::markup::{Markups, NodeSet};
use crate::page::sight::{Look, Sight};
use crate::page::snapshot::{NodeId, Snapshot};
use crate::text::{Shift, tidy};

/// No emoji, and no name of one, has more bytes.
const LONGEST_EMOJI: usize = 40;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Part {
    #[default]
    Ordinary,
    /// It reads as its TeX.
    Formula {
        display: bool,
    },
    /// A picture that reads as its `alt`.
    Emoji,
    /// Not read: the drawing of a formula, a line number, or the reading above a word.
    Unread,
    /// A block of code.
    Code,
    /// It holds names from a program, in which a capital starts no word.
    Names,
    Script(Shift),
    /// A table's cell by its role.
    Cell,
}

pub struct Parts {
    parts: Vec<Part>,
    stand_ins: FxHashMap<NodeId, String>,
}

impl Parts {
    /// A script that stands for a formula gets the look of its place.
    pub fn of(tree: &Snapshot, markup: &Markups, looks: &mut [Look]) -> Self {
        let mut parts = Self { parts: vec![Part::Ordinary; tree.node_count()], stand_ins: FxHashMap::default() };
        let tagged = |tag| tree.index().with_tag(tag).iter().copied();
        let is_cell = |&node: &NodeId| {
            matches!(tree.attr(node, "role"), Some("cell" | "gridcell" | "columnheader" | "rowheader"))
        };
        let names =
            markup.select(tree, |own| &own.signatures).with(["code", "kbd", "samp", "tt"].into_iter().flat_map(tagged));
        let raised = markup.select(tree, |own| &own.superscripts).with(tagged("sup"));
        let lowered = markup.select(tree, |own| &own.subscripts).with(tagged("sub"));
        let cells = tree.index().with_attribute("role").iter().copied().filter(is_cell).collect();
        let code = code_blocks(tree, markup);
        for (nodes, part) in [
            (&names, Part::Names),
            (&raised, Part::Script(Shift::Up)),
            (&lowered, Part::Script(Shift::Down)),
            (&cells, Part::Cell),
            (&code, Part::Code),
        ] {
            nodes.all().iter().for_each(|&node| parts.parts[node as usize] = part);
        }
        let emoji = markup.select(tree, |own| &own.emoji);
        for picture in tagged("img") {
            let alt = tree.attr(picture, "alt").map(str::trim).filter(|alt| (1..=LONGEST_EMOJI).contains(&alt.len()));
            if let Some(alt) = alt.filter(|alt| emoji.has(picture) || is_emoji(alt)) {
                parts.replace(picture, Part::Emoji, tidy(alt));
            }
        }
        let formulas = formula::find(tree, markup);
        for formula::Formula { node, tex, display } in formulas.found {
            if tree.tag(node) == "script" {
                looks[node as usize] = Look { fixed: false, ..looks[tree.parent(node).unwrap_or(0) as usize] };
            }
            parts.parts[node as usize + 1..tree.end(node) as usize].fill(Part::Unread);
            parts.replace(node, Part::Formula { display }, tex);
        }
        let numbers = gutter::line_numbers(tree, markup, &code, |node| looks[node as usize].sight == Sight::Hidden);
        for node in formulas.drawings.into_iter().chain(numbers).chain(["rt", "rtc"].into_iter().flat_map(tagged)) {
            if parts.get(node) != Part::Unread {
                parts.parts[node as usize..tree.end(node) as usize].fill(Part::Unread);
            }
        }
        parts
    }

    fn replace(&mut self, node: NodeId, part: Part, text: String) {
        self.parts[node as usize] = part;
        self.stand_ins.insert(node, text);
    }

    pub fn get(&self, node: NodeId) -> Part {
        self.parts[node as usize]
    }

    /// The text that a formula or an emoji reads as.
    pub fn stand_in(&self, node: NodeId) -> Option<&str> {
        matches!(self.get(node), Part::Formula { .. } | Part::Emoji).then(|| &*self.stand_ins[&node])
    }
}

fn is_emoji(text: &str) -> bool {
    let (pictures, components) =
        (CodePointSetData::new::<ExtendedPictographic>(), CodePointSetData::new::<EmojiComponent>());
    !text.is_ascii() && text.chars().all(|c| pictures.contains(c) || components.contains(c))
}

fn code_blocks(tree: &Snapshot, markup: &Markups) -> NodeSet {
    let index = tree.index();
    let preformatted = ["pre", "xmp", "listing", "plaintext"].into_iter().flat_map(|tag| index.with_tag(tag));
    let with_lines =
        ["code", "samp"].into_iter().flat_map(|tag| index.with_tag(tag)).filter(|&&code| has_lines(tree, code));
    let styled = index.with_attribute("style").iter().filter(|&&node| is_styled_as_code(tree, node));
    markup.select(tree, |own| &own.code).with(preformatted.chain(with_lines).chain(styled).copied())
}

/// Whether a `code` element shows several lines. In a sentence, a line break in its text is only the source's.
fn has_lines(tree: &Snapshot, code: NodeId) -> bool {
    /// A first line ends within this many nodes.
    const NEAR: usize = 200;
    let inside = || tree.descendants(code).take(NEAR);
    // An unclosed tag takes in the rest of the page.
    if inside().any(|inner| matches!(tree.tag(inner), "pre" | "p" | "h1" | "h2" | "h3" | "h4" | "ul")) {
        return false;
    }
    let is_blank = |node: NodeId| tree.own_text(node).is_some_and(|text| text.trim().is_empty());
    let is_alone = || {
        let holder = tree.parent(code).filter(|&parent| {
            matches!(tree.tag(parent), "div" | "p" | "figure" | "section" | "li" | "dd" | "blockquote")
        });
        holder.is_some_and(|parent| tree.children(parent).all(|child| child == code || is_blank(child)))
            || tree.live(code).is_some_and(|live| live.rect.is_some() && !live.style.inline)
    };
    let start = || inside().filter_map(|inner| tree.own_text(inner)).collect::<String>();
    inside().any(|inner| matches!(tree.tag(inner), "br" | "div")) || is_alone() && start().trim().contains('\n')
}

fn is_styled_as_code(tree: &Snapshot, node: NodeId) -> bool {
    let Some(style) = tree.attr(node, "style").filter(|style| style.contains("white-space")) else { return false };
    let declared = declarations(style);
    let says =
        |property: &str, word: &str| declared.iter().any(|own| &*own.property == property && own.value.has(word));
    let has_break = || tree.descendants(node).len() == 1 && tree.source_text(node).trim().contains('\n');
    let is_code = || match tree.tag(node) {
        "code" | "samp" => says("display", "block") || says("white-space", "pre") && has_break(),
        "div" if says("white-space", "pre") && has_break() => true,
        tag => matches!(tag, "div" | "p") && says("font-family", "monospace"),
    };
    (says("white-space", "pre") || says("white-space", "pre-wrap")) && is_code()
}
