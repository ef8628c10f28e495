//! Finds the elements that do not read as their text nodes spell: formulas, emoji, code and its line numbers.

mod code;
mod formula;
mod gutter;
mod mathml;

use icu_properties::CodePointSetData;
use icu_properties::props::{EmojiComponent, ExtendedPictographic};
use rustc_hash::FxHashMap;

use crate::page::markup::Markups;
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
        let listings = gutter::listings(tree);
        let code = code::blocks(tree, markup).with(listings.iter().map(|(listing, _)| *listing));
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
        let mut numbers = gutter::line_numbers(tree, markup, &code, |node| looks[node as usize].sight == Sight::Hidden);
        numbers.extend(listings.into_iter().flat_map(|(_, numbers)| numbers));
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
