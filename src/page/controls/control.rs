//! Finds the controls of a page, each with its ARIA role, its name and the face that it shows.

use super::editor::DrawnEditor;
use super::name::Namer;
use super::role;
use crate::page::reading::Prose;
use crate::page::snapshot::NodeId;

/// Something that a person can click, fill or choose from.
#[derive(Debug, Clone, PartialEq)]
pub struct Control {
    pub node: NodeId,
    /// What a person sees and presses: the node itself, or the label of a hidden checkbox.
    pub face: NodeId,
    pub role: &'static str,
    pub name: String,
}

/// Every control of a page in document order, hidden ones too.
#[derive(Debug, Default)]
pub struct Controls {
    all: Vec<Control>,
    /// For each node its place in `all`, or one past the end.
    places: Vec<u32>,
}

impl Controls {
    pub fn of(document: &Prose) -> Self {
        let tree = document.tree;
        let namer = Namer::new(document);
        let elements = tree.ids().filter(|&node| tree.is_element(node));
        let mut found: Vec<_> = elements.filter_map(|node| Some((node, role::declared(tree, node)?))).collect();
        role::add_implied(document, &mut found, &namer.all_labels());
        role::add_hoverable(document, &mut found);
        let control = |(node, role)| Control {
            node,
            face: face(document, &namer, node, role),
            role,
            name: namer.name(node, role),
        };
        let all: Vec<_> = found.into_iter().map(control).collect();
        let mut places = vec![all.len() as u32; tree.node_count()];
        all.iter().zip(0..).for_each(|(control, place)| places[control.node as usize] = place);
        Self { all, places }
    }

    pub fn all(&self) -> &[Control] {
        &self.all
    }

    pub fn get(&self, node: NodeId) -> Option<&Control> {
        self.all.get(*self.places.get(node as usize)? as usize)
    }
}

/// A styled box, switch or dropdown hides the real one, and shows its label or wrapper in its place.
fn face(document: &Prose, namer: &Namer, node: NodeId, role: &str) -> NodeId {
    let tree = document.tree;
    if let Some(editor) = DrawnEditor::of(tree, node) {
        return editor.frame;
    } else if tree.tag(node) == "area" {
        let name = tree.ancestors(node).find(|&above| tree.tag(above) == "map").and_then(|map| tree.attr(map, "name"));
        let uses_map = |&picture: &NodeId| tree.attr(picture, "usemap").and_then(|used| used.strip_prefix('#')) == name;
        return tree.index().with_attribute("usemap").iter().copied().find(uses_map).unwrap_or(node);
    }
    let is_file = tree.attr(node, "type") == Some("file");
    let is_styled = matches!(role, "checkbox" | "radio" | "switch") || is_file;
    if document.is_visible(node) || !is_styled && tree.tag(node) != "select" {
        return node;
    }
    let is_glass = tree.live(node).is_some_and(|live| {
        live.style.transparent
            && !live.style.untouchable
            && live.rect.is_some_and(|rect| rect.width.min(rect.height) > 1.0)
    });
    let label = namer.label(node).filter(|&label| is_styled && (document.is_visible(label) || !is_glass));
    label.or_else(|| tree.parent(node).filter(|_| is_glass)).unwrap_or(node)
}
