//! What a control is about, beyond its row: the heading above it, and the dialog and tab panel around it.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::numbers::{is_renumbered, shape};
use super::row::{is_dialog, stem};
use super::scene::{Piece, Scene};
use crate::page::{Document, NodeId, Snapshot};

/// A dialog is known by its first pieces of text.
const DIALOG_PIECES: usize = 7;

#[derive(Debug, Clone)]
pub struct Heading {
    pub node: NodeId,
    pub stem: Piece,
    /// Its first piece of text, numbers and all. A badge after it is left out.
    pub opening: Piece,
}

/// Those in sight, in page order.
#[derive(Debug, Default)]
pub struct Headings(Vec<Heading>);

impl Headings {
    pub fn of(document: &Document) -> Self {
        let tree = document.tree;
        let tags = ["h1", "h2", "h3", "h4"].into_iter().flat_map(|tag| tree.index().with_tag(tag));
        let heading = |&node: &NodeId| {
            let mut texts = tree.descendants(node).filter_map(|inner| tree.own_text(inner)).map(str::trim);
            let opening = texts.find(|text| !text.is_empty()).unwrap_or_default().into();
            Heading { node, stem: stem(document.readable(node)).into(), opening }
        };
        let mut shown: Vec<_> = tags.filter(|&&node| document.is_visible(node)).map(heading).collect();
        shown.sort_unstable_by_key(|heading| heading.node);
        Self(shown)
    }

    pub fn stems(&self) -> impl Iterator<Item = &Piece> {
        self.0.iter().map(|heading| &heading.stem)
    }

    /// The last heading before a node's row that speaks for it: one whose section holds the node.
    pub fn above(&self, tree: &Snapshot, node: NodeId, row: NodeId) -> Option<&Heading> {
        let before = &self.0[..self.0.partition_point(|heading| heading.node < row)];
        let section = |heading: NodeId| {
            let mut around = tree.ancestors(heading);
            around.find(|&above| {
                !matches!(tree.tag(above), "header" | "hgroup") && tree.child_elements(above).nth(1).is_some()
            })
        };
        let is_frame = |above: NodeId| matches!(tree.tag(above), "nav" | "footer");
        let speaks = |heading: &&Heading| section(heading.node).is_some_and(|section| tree.contains(section, node));
        before.iter().rev().take(8).find(speaks).filter(|_| !tree.ancestors(node).any(is_frame))
    }
}

/// The dialog and the tab panel that a control is in.
#[derive(Debug, Clone, Default)]
pub struct Setting {
    /// The first pieces of the dialog's text.
    pub dialog: Option<Arc<[Piece]>>,
    /// The dialog has few words, and nothing but buttons and links.
    is_question: bool,
    /// The panel's name, as a stem.
    pub panel: Piece,
    /// The id of the tab that names the panel.
    tab: Piece,
}

impl Setting {
    /// Whether a dialog still opens with the same words: `Delete report A?` is not `Delete report B?`.
    /// One that stayed open and is more than a question may change all but its title.
    pub fn has_dialog_of(&self, later: &Self, stayed_open: bool) -> bool {
        let (Some(was), Some(is)) = (&self.dialog, &later.dialog) else {
            return self.dialog.is_none() && later.dialog.is_none();
        };
        let telling = if self.is_question && later.is_question { 3 } else { 2 - usize::from(stayed_open) };
        let remains =
            |piece: &Piece| is.iter().any(|theirs| shape(theirs) == shape(piece)) && !is_renumbered(piece, is);
        was.iter().take(telling).all(remains) || stayed_open && is.iter().all(|piece| was.contains(piece))
    }

    /// Whether a node's panel still belongs to the same tab, which may have been renamed.
    pub fn has_tab_of(&self, later: &Self) -> bool {
        self.panel == later.panel
            || self.panel.is_empty()
            || later.panel.is_empty()
            || self.tab == later.tab && !self.tab.is_empty()
    }
}

/// Works out each element's setting once.
pub struct Settings<'a> {
    document: &'a Document<'a>,
    scene: &'a Scene,
    inside: FxHashMap<NodeId, Setting>,
}

impl<'a> Settings<'a> {
    pub fn new(document: &'a Document<'a>, scene: &'a Scene) -> Self {
        Self { document, scene, inside: FxHashMap::default() }
    }

    fn has_only_buttons(&self, dialog: NodeId) -> bool {
        let controls = self.document.controls().all();
        let from = controls[controls.partition_point(|control| control.node <= dialog)..].iter();
        let mut inside = from.take_while(|control| self.document.tree.contains(dialog, control.node));
        inside.all(|control| matches!(control.role, "button" | "link" | "checkbox"))
    }

    pub fn around(&mut self, node: NodeId) -> Setting {
        let tree = self.document.tree;
        let unknown: Vec<_> = tree.ancestors(node).take_while(|above| !self.inside.contains_key(above)).collect();
        let known = tree.parent(unknown.last().copied().unwrap_or(node)).and_then(|above| self.inside.get(&above));
        let mut setting = known.cloned().unwrap_or_default();
        for above in unknown.into_iter().rev() {
            if is_dialog(tree, above) {
                let pieces = self.scene.plain_pieces(&(above..tree.end(above)));
                let opening: Arc<[Piece]> = pieces.take(DIALOG_PIECES).cloned().collect();
                setting.is_question = opening.len() < DIALOG_PIECES && self.has_only_buttons(above);
                setting.dialog = Some(opening);
            } else if tree.attr(above, "role") == Some("tabpanel") {
                let tab = tree.attr(above, "aria-labelledby").unwrap_or_default();
                let by_tab = tree.by_id(tab, above).map(|tab| stem(&self.document.text(tab)));
                let name = by_tab.or_else(|| tree.attr(above, "aria-label").map(stem)).unwrap_or_default();
                // The panels of two files may each have an inner one of the same name.
                setting.panel = format!("{}{name}", setting.panel).into();
                setting.tab = format!("{}{tab}", setting.tab).into();
            }
            self.inside.insert(above, setting.clone());
        }
        setting
    }
}
