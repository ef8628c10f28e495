//! The text of a page in small pieces, so that what stands around any control can be read without the page.

use std::ops::Range;
use std::sync::Arc;

use crate::page::controls::Control;
use crate::page::document::Document;
use crate::page::snapshot::NodeId;
use crate::text::clip;

/// A row is known by its first pieces of text.
pub const MAX_PIECES: usize = 32;
const MAX_PIECE_CHARS: usize = 80;

pub type Piece = Arc<str>;

/// Each list is in page order.
#[derive(Debug, Default)]
pub struct Scene {
    texts: Vec<(NodeId, Piece)>,
    /// Those of the texts that are in no control.
    plain: Vec<(NodeId, Piece)>,
    values: Vec<(NodeId, Piece)>,
    /// The parent and the end of each node.
    extents: Vec<(NodeId, NodeId)>,
}

impl Scene {
    pub fn of(document: &Document, controls: &[&Control]) -> Self {
        let tree = document.tree;
        let extents =
            (0..tree.node_count() as NodeId).map(|node| (tree.parent(node).unwrap_or(0), tree.end(node))).collect();
        let values =
            controls.iter().filter_map(|control| Some((control.node, piece(&control.state(document).value?)?)));
        let mut scene = Self { extents, values: values.collect(), ..Self::default() };
        let (mut control_end, mut field_end, mut sign) = (0, 0, "");
        for node in tree.ids().filter(|&node| document.is_visible(node)) {
            if let Some(control) = document.controls().get(node) {
                control_end = control_end.max(tree.end(node));
                field_end = if takes_text(control.role) { field_end.max(tree.end(node)) } else { field_end };
            }
            let text = tree.own_text(node).or_else(|| tree.attr(node, "alt")).map(str::trim);
            let Some(text) = text.filter(|text| node >= field_end && !text.is_empty()) else { continue };
            // A sign in an element of its own says what kind of number follows.
            let is_signed = !sign.is_empty() && text.starts_with(|letter: char| letter.is_ascii_digit());
            let found = if is_signed { piece(&format!("{sign}{text}")) } else { piece(text) };
            sign = if matches!(text, "$" | "€" | "£" | "¥" | "₩" | "₹" | "#") { text } else { "" };
            let Some(found) = found else { continue };
            for found in [found].into_iter().chain(late_numbers(text)) {
                scene.plain.extend((node >= control_end).then(|| (node, found.clone())));
                scene.texts.push((node, found));
            }
        }
        scene
    }

    /// What some nodes say besides a control among them. Text comes before what fields hold, which changes more.
    pub fn pieces(&self, nodes: &Range<NodeId>, control: NodeId) -> Vec<Piece> {
        let sides = [nodes.start..control, self.extents[control as usize].1..nodes.end];
        let all = [&self.texts, &self.values].into_iter().flat_map(|list| sides.iter().map(|side| within(list, side)));
        all.flatten().take(MAX_PIECES).cloned().collect()
    }

    pub fn plain_pieces(&self, nodes: &Range<NodeId>) -> impl Iterator<Item = &Piece> + use<'_> {
        within(&self.plain, nodes)
    }

    /// The texts inside a control, which for a row that is itself clicked are its cells.
    pub fn cells(&self, control: NodeId) -> Vec<Piece> {
        within(&self.texts, &self.above(control, 0)).take(MAX_PIECES).cloned().collect()
    }

    pub fn has_text(&self, nodes: &Range<NodeId>) -> bool {
        within(&self.texts, nodes).next().is_some()
    }

    pub fn value(&self, field: NodeId) -> Option<Piece> {
        within(&self.values, &(field..field + 1)).next().cloned()
    }

    /// The nodes of the element that is some levels above a control.
    pub fn above(&self, control: NodeId, levels: usize) -> Range<NodeId> {
        let above = (0..levels).fold(control, |node, _| self.extents[node as usize].0);
        above..self.extents[above as usize].1
    }

    pub fn pieces_above(&self, control: NodeId, levels: usize) -> Vec<Piece> {
        self.pieces(&self.above(control, levels), control)
    }
}

pub fn takes_text(role: &str) -> bool {
    matches!(role, "textbox" | "searchbox")
}

fn piece(text: &str) -> Option<Piece> {
    text.contains(char::is_alphanumeric).then(|| clip(text, MAX_PIECE_CHARS).into())
}

/// What follows the piece of a long text, from the word before its first number, which may be the row's id.
fn late_numbers(text: &str) -> Option<Piece> {
    // A piece may end a quarter short, to end with a word.
    let (cut, _) = text.char_indices().nth(MAX_PIECE_CHARS * 3 / 4)?;
    text.chars().nth(MAX_PIECE_CHARS)?;
    let digit = cut + text[cut..].find(|letter: char| letter.is_ascii_digit())?;
    let start = text[cut..digit].rmatch_indices(' ').nth(1).map_or(cut, |(space, _)| cut + space + 1);
    piece(&text[start..])
}

fn within<'a>(list: &'a [(NodeId, Piece)], nodes: &Range<NodeId>) -> impl Iterator<Item = &'a Piece> + use<'a> {
    let (first, end) = (list.partition_point(|(node, _)| *node < nodes.start), nodes.end);
    list[first..].iter().take_while(move |(node, _)| *node < end).map(|(_, piece)| piece)
}
