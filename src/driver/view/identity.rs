//! What makes a control the one it is, apart from its node: its name, its row and its setting.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::numbers::{has_digit, has_plain_id, is_renumbered, shape};
pub use super::row::stem;
use super::row::{MAX_CARD_PIECES, Row, RowKind, is_list_item, rows};
use super::scene::{Piece, Scene};
use super::setting::{Heading, Headings, Setting, Settings};
use crate::page::{Control, Document, NodeId, Snapshot, WRITTEN_HREF};
use crate::text::{Language, similarity};

/// How alike a reworded name must stay.
const NAME_SIMILARITY: f64 = 0.8;
/// How alike a heading must stay for the controls under it to keep their meaning.
const HEADING_SIMILARITY: f64 = 0.75;

#[derive(Debug, Clone, Default)]
pub struct Identity {
    pub node: NodeId,
    pub role: &'static str,
    pub name: String,
    /// The folded name with its counts masked, which `Cart (2)` and `Cart (3)` share.
    pub stem: String,
    /// Where a link leads, or a field's `name`.
    pub purpose: String,
    /// The start of what a field holds.
    pub value: Option<Piece>,
    /// The nearest heading before it, as a stem.
    pub heading: Piece,
    pub under: Option<Heading>,
    /// The pieces of text in its row, card or dialog.
    pub row: Vec<Piece>,
    /// Its own pieces of text, if it has several.
    pub cells: Vec<Piece>,
    /// Where the pieces of its row are, if they are an item of a list.
    pub item: Option<Row>,
    /// For a control in no list, the piece beside it that holds an id.
    pub caption: Option<Piece>,
    pub setting: Setting,
}

impl Identity {
    /// Whether the names differ only by a count, or by words added to the same ones.
    pub fn is_named_like(&self, other: &Self) -> bool {
        let within = |few: &str, many: &str| {
            // One more letter at the end is a plural.
            let alike = |a: &str, b: &str| {
                a.strip_prefix(b).is_some_and(|rest| rest.is_empty() || rest.len() == 1 && b.len() > 2 && !has_digit(a))
            };
            few.split(' ').all(|word| many.split(' ').any(|theirs| alike(word, theirs) || alike(theirs, word)))
        };
        (within(&self.stem, &other.stem) || within(&other.stem, &self.stem))
            && (self.stem == other.stem || similarity(&self.stem, &other.stem) >= NAME_SIMILARITY)
    }

    /// Whether both stand under one heading. `Order 1001` and `Order 1002` are two, however alike.
    pub fn has_heading_of(&self, other: &Self) -> bool {
        let numbers = |heading| str::split(heading, ' ').filter(|word| has_digit(word));
        let both = self.under.as_ref().zip(other.under.as_ref());
        !both.is_some_and(|(own, theirs)| is_renumbered(&own.opening, &[&theirs.opening]))
            && (self.heading == other.heading
                || numbers(&self.heading).eq(numbers(&other.heading))
                    && similarity(&self.heading, &other.heading) >= HEADING_SIMILARITY)
    }

    /// Whether no id beside it has given way to another, as `Order 1001` does to `Order 1002`.
    pub fn has_caption_of(&self, later: &Self) -> bool {
        let both = self.caption.as_ref().zip(later.caption.as_ref());
        !both.is_some_and(|(was, is)| shape(was) == shape(is) && is_renumbered(was, &[is]))
    }

    /// The same control as the last row of a list whose rows are some levels above their controls, if it may be that.
    pub fn as_last_row(&self, scene: &Scene, levels: usize) -> Option<Self> {
        let nodes = scene.above(self.node, levels);
        let is_brief = scene.plain_pieces(&nodes).nth(MAX_CARD_PIECES).is_none();
        let row = Some(scene.pieces(&nodes, self.node)).filter(|row| is_brief && !row.is_empty())?;
        let item = Some(Row { nodes, levels, kind: RowKind::Only, is_repeated: true, is_led: false });
        Some(Self { row, item, caption: None, ..self.clone() })
    }

    /// Whether it is a link whose address says what it does.
    pub fn leads_somewhere(&self) -> bool {
        let is_idle = self.purpose.starts_with('#') && !self.purpose.contains('/');
        self.role == "link" && !self.purpose.is_empty() && !is_idle && !self.purpose.starts_with("javascript:")
    }
}

/// The id in the few words beside a control. One in a list, or one of several, is about something else.
fn caption(tree: &Snapshot, scene: &Scene, control: NodeId) -> Option<Piece> {
    const LEVELS: usize = 3;
    const MAX_NODES: usize = 60;
    let around = tree.ancestors(control).take(LEVELS).take_while(|&above| tree.tag(above) != "body");
    let mut around = around.map(|above| tree.descendants(above)).take_while(|nodes| nodes.len() <= MAX_NODES);
    let mut nodes = around.find(|nodes| scene.plain_pieces(nodes).next().is_some())?;
    let mut ids = scene.plain_pieces(&nodes).filter(|piece| has_plain_id(piece));
    let id = ids.next().filter(|_| ids.next().is_none())?;
    (!nodes.any(|node| is_list_item(tree, node))).then(|| id.clone())
}

/// All that one look knows of who its controls are.
#[derive(Debug, Default)]
pub struct Census {
    /// The controls in sight, in page order.
    pub controls: Vec<Arc<Identity>>,
    pub hidden: Vec<NodeId>,
    pub scene: Scene,
    /// The stems of the headings in sight.
    pub headings: FxHashSet<Piece>,
    /// The page's, by which dates and ages are known.
    pub language: Arc<Language>,
}

impl Census {
    /// `controls` are those in sight, in page order.
    pub fn of(document: &Document, controls: &[&Control]) -> Self {
        let (tree, scene, headings) = (document.tree, Scene::of(document, controls), Headings::of(document));
        let mut settings = Settings::new(document, &scene);
        let identity = |(control, row): (&&Control, Option<Row>)| {
            let node = control.node;
            let link = tree.attr(node, WRITTEN_HREF).or(tree.attr(node, "href")).filter(|_| control.role == "link");
            let under = headings.above(tree, node, row.as_ref().map_or(node, |row| row.nodes.start)).cloned();
            let item = row.clone().filter(|row| row.kind != RowKind::Area);
            Arc::new(Identity {
                node,
                role: control.role,
                name: control.name.clone(),
                stem: stem(&control.name),
                purpose: link.or_else(|| tree.attr(node, "name")).unwrap_or_default().to_owned(),
                value: scene.value(node),
                heading: under.as_ref().map(|heading| heading.stem.clone()).unwrap_or_default(),
                under,
                row: row.as_ref().map(|row| scene.pieces(&row.nodes, node)).unwrap_or_default(),
                cells: Some(scene.cells(node)).filter(|cells| cells.len() > 1).unwrap_or_default(),
                caption: if item.is_none() { caption(tree, &scene, node) } else { None },
                item,
                setting: settings.around(node),
            })
        };
        let is_hidden = |node: &NodeId| controls.binary_search_by_key(node, |control| control.node).is_err();
        Self {
            controls: controls.iter().zip(rows(document, &scene, controls)).map(identity).collect(),
            hidden: document.controls().all().iter().map(|control| control.node).filter(is_hidden).collect(),
            headings: headings.stems().cloned().collect(),
            scene,
            language: Arc::default(),
        }
    }

    /// The place of a control among those in sight.
    pub fn place(&self, node: NodeId) -> Option<usize> {
        self.controls.binary_search_by_key(&node, |control| control.node).ok()
    }
}
