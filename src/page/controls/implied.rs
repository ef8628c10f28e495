//! Finds the controls that no markup declares: by a listener, a cursor, the tab order or a pack's word.

use html5ever::local_name;
use rustc_hash::{FxHashMap, FxHashSet};

use super::control::{Control, Controls};
use super::label::Labels;
use super::shape::{drawn_box, is_popup, is_row, kind};
use super::widgets::{Widgets, select};
use crate::page::reading::Prose;
use crate::page::snapshot::{Live, NodeId, Snapshot};

/// A listener on more text than this is there to catch the clicks of what it holds.
const LONGEST_LISTENER_TEXT: usize = 160;
/// A pointer cursor is meant for people, so it may cover a whole card.
const LONGEST_POINTER_TEXT: usize = 600;
/// A smaller canvas that does not listen itself is an icon or a sparkline.
const SMALLEST_SURFACE: f32 = 64.0;

/// Elements with these roles listen on behalf of what they hold.
const CONTAINER_ROLES: [&str; 12] = [
    "toolbar",
    "tablist",
    "tabpanel",
    "menubar",
    "tree",
    "grid",
    "list",
    "dialog",
    "navigation",
    "region",
    "main",
    "log",
];

/// Who takes the clicks on what an element holds.
#[derive(Clone, Copy, PartialEq)]
enum Claim {
    Nobody,
    /// An implied control, unless a part has a listener of its own.
    Implied,
    /// A tab, a chip or an item of a tree, which may have icons that close or unfold it.
    Item,
    Declared,
}

pub fn add(document: &Prose, controls: &mut Controls, labels: &Labels, widgets: &Widgets) {
    let tree = document.tree;
    let marked = if tree.is_live() { select(tree, &widgets.buttons) } else { Vec::new() };
    let finder = Finder { document, controls, roving: roving(tree) };
    let (mut implied, mut claims) = (Vec::new(), vec![Claim::Nobody; tree.node_count()]);
    let mut declared = controls.all().iter().peekable();
    for node in tree.ids().filter(|&node| tree.is_element(node)) {
        let above = claims[tree.parent(node).unwrap_or(0) as usize];
        let claim =
            if above != Claim::Nobody && tree.is_live() && is_popup(tree, node) { Claim::Nobody } else { above };
        claims[node as usize] = match declared.next_if(|control| control.node == node).map(|control| control.role) {
            // A list's options may be bare elements.
            Some("listbox") => claim,
            Some("tab" | "treeitem") => Claim::Item,
            Some("button" | "option")
                if matches!(tree.tag(node), "div" | "span" | "li")
                    && document.readable(node).contains(char::is_alphanumeric) =>
            {
                Claim::Item
            }
            Some(_) => Claim::Declared,
            None if claim == Claim::Declared => claim,
            // A click on a label belongs to its field.
            None if tree.tag(node) == "label" && labels.field(node).is_some() => Claim::Declared,
            // One without a field has its pointer cursor from a style rule for all labels.
            None if tree.tag(node) == "label"
                && !listens(tree, node)
                && !finder.takes_focus(node)
                && tree.attr(node, "for").is_some() =>
            {
                claim
            }
            None if claim == Claim::Item => {
                let is_icon = finder.is_icon_of_item(node);
                implied.extend(is_icon.then_some(node));
                if is_icon { Claim::Declared } else { claim }
            }
            None => {
                let responds = listens(tree, node) || finder.takes_focus(node) || marked.binary_search(&node).is_ok();
                if !(responds || claim == Claim::Nobody && starts_pointer(tree, node) || is_surface(tree, node)) {
                    claim
                } else if let Some(items) = finder.delegates(node) {
                    implied.extend(
                        items.into_iter().filter(|&item| !finder.holds_control(item) || finder.has_own_text(item)),
                    );
                    claim
                } else if finder.is_control(node) {
                    implied.push(node);
                    Claim::Implied
                } else {
                    claim
                }
            }
        };
    }
    implied.sort_unstable();
    let needed = finder.needed(&implied);
    controls.add(needed.into_iter().map(|node| Control::new(node, role(tree, node))));
}

fn role(tree: &Snapshot, node: NodeId) -> &'static str {
    match (tree.tag(node), tree.attr(node, "role")) {
        ("a", _) => "link",
        ("canvas", _) => "img",
        (_, Some("row")) => "row",
        (_, Some("gridcell")) => "gridcell",
        (_, Some("columnheader")) => "columnheader",
        _ => "button",
    }
}

fn listens(tree: &Snapshot, node: NodeId) -> bool {
    tree.attr_named(node, &local_name!("onclick")).is_some()
        || tree.live(node).is_some_and(|live| live.state.listens || live.state.delegated)
}

fn points(tree: &Snapshot, node: NodeId) -> bool {
    tree.live(node).is_some_and(|live| live.style.pointer && !live.style.untouchable)
}

/// The cursor is inherited, so only the element where it starts means anything by it.
fn starts_pointer(tree: &Snapshot, node: NodeId) -> bool {
    let is_drawn = |&above: &NodeId| tree.live(above).is_some_and(|live| live.rect.is_some());
    points(tree, node) && !tree.ancestors(node).find(is_drawn).is_some_and(|above| points(tree, above))
}

/// Whether a node is the top one of a stack of canvases, and it or something around it hears the pointer.
fn is_surface(tree: &Snapshot, node: NodeId) -> bool {
    let touchable = |node| {
        let is_canvas = tree.tag(node) == "canvas" && tree.live(node).is_some_and(|live| !live.style.untouchable);
        is_canvas.then(|| drawn_box(tree, node))?
    };
    let Some(own) = touchable(node).filter(|own| own.width.min(own.height) >= SMALLEST_SURFACE) else { return false };
    let hears = |Live { state, .. }: &Live| state.listens || state.hears_hover || state.relays;
    tree.next_element(node).and_then(touchable) != Some(own)
        && (tree.attr(node, "tabindex").is_some() || tree.lineage(node).filter_map(|above| tree.live(above)).any(hears))
}

/// The items of groups in which one has the tab stop, and the arrow keys lead to the others.
fn roving(tree: &Snapshot) -> FxHashSet<NodeId> {
    let all = if tree.is_live() { tree.index().with_attribute("tabindex") } else { &[] };
    let with = |index| all.iter().copied().filter(move |&node| tree.attr(node, "tabindex") == Some(index));
    // Each item may lie in a wrapper or two of its own.
    let groups =
        |node| tree.ancestors(node).take(3).zip(0..).map(move |(above, level)| (above, level, kind(tree, node)));
    let stops: FxHashSet<_> = with("0").flat_map(groups).collect();
    let items: Vec<_> = with("-1").filter(|&node| groups(node).any(|group| stops.contains(&group))).collect();
    let filled: FxHashSet<_> = items.iter().copied().flat_map(groups).collect();
    with("0").filter(|&node| groups(node).any(|group| filled.contains(&group))).chain(items).collect()
}

struct Finder<'a> {
    document: &'a Prose<'a>,
    /// The declared ones.
    controls: &'a Controls,
    roving: FxHashSet<NodeId>,
}

impl Finder<'_> {
    /// Leaves out the wrappers of the others, and the parts of a widget that one field or canvas stands for.
    fn needed(&self, implied: &[NodeId]) -> Vec<NodeId> {
        let (document, tree) = (self.document, self.document.tree);
        let drawn = self
            .controls
            .all()
            .iter()
            .filter(|control| control.face != control.node && tree.contains(control.face, control.node));
        let widgets: FxHashMap<_, _> = drawn.map(|control| (control.face, control.role)).collect();
        let is_needless = |index: usize, node: NodeId| {
            let is_plain = !points(tree, node) && tree.attr(node, "title").is_none();
            let has_text = !document.readable(node).is_empty();
            let is_part = |above| match widgets.get(&above) {
                Some(&"textbox") => is_plain,
                Some(&"combobox") => has_text,
                Some(_) => !has_text,
                None => false,
            };
            let holds_next = implied
                .get(index + 1)
                .is_some_and(|&next| tree.contains(node, next) && next != node && !document.readable(next).is_empty());
            let lies_on_canvas = || {
                implied[..index].last().is_some_and(|&before| {
                    tree.tag(before) == "canvas" && drawn_box(tree, before) == drawn_box(tree, node)
                })
            };
            let has_no_size = || {
                tree.is_live()
                    && document.is_visible(node)
                    && !has_text
                    && tree.tag(node) != "line"
                    && !(node..tree.end(node))
                        .any(|part| tree.live(part).and_then(|live| live.rect).is_some_and(|rect| rect.area() > 0.0))
            };
            let draws_input = || {
                let input = tree.previous_element(node).and_then(|before| self.controls.get(before));
                !has_text
                    && input.is_some_and(|input| {
                        input.face != input.node && tree.tag(input.node) == "input" && document.is_visible(input.face)
                    })
            };
            draws_input()
                || !widgets.is_empty() && tree.lineage(node).any(is_part)
                || is_plain && (holds_next && !is_row(tree, node) || lies_on_canvas())
                || has_no_size()
        };
        implied.iter().enumerate().filter(|&(index, &node)| !is_needless(index, node)).map(|(_, &node)| node).collect()
    }

    /// A bare element in the tab order is there to be used, though its listener may sit far above it.
    fn takes_focus(&self, node: NodeId) -> bool {
        let tree = self.document.tree;
        let Some(index) = tree.attr_named(node, &local_name!("tabindex")) else { return false };
        let is_item = match tree.attr(node, "role") {
            None => index == "0" && matches!(tree.tag(node), "div" | "span" | "li" | "a" | "i" | "svg" | "tr" | "th"),
            Some(role) => matches!(role, "row" | "columnheader"),
        };
        let roves = self.roving.contains(&node) && tree.attr(node, "role") != Some("tabpanel");
        (is_item || roves) && tree.live(node).is_some_and(|live| !live.style.scrolls)
    }

    fn is_icon_of_item(&self, node: NodeId) -> bool {
        let tree = self.document.tree;
        let is_titled = || {
            tree.attr(node, "title").is_some_and(|title| !title.is_empty())
                && tree.parent(node).is_some_and(|item| tree.attr(item, "role") == Some("tab"))
        };
        (listens(tree, node) || is_titled())
            && drawn_box(tree, node).is_some_and(|own| own.width.max(own.height) <= SMALLEST_SURFACE / 2.0)
            && !self.document.readable(node).contains(char::is_alphanumeric)
            && !self.holds_control(node)
    }

    fn is_control(&self, node: NodeId) -> bool {
        let tree = self.document.tree;
        // A card with a link in it leads where the link does, but a row may open on a click beside its buttons.
        let opens = || {
            (points(tree, node) || is_row(tree, node))
                && !tree.descendants(node).any(|inner| tree.tag(inner) == "a")
                && self.has_own_text(node)
        };
        tree.tag(node) == "canvas" || self.is_one_target(node) && (!self.holds_control(node) || opens())
    }

    /// Those in a menu that it opens do not count.
    fn holds_control(&self, node: NodeId) -> bool {
        let tree = self.document.tree;
        if !tree.is_live() || !self.document.is_visible(node) {
            return !self.controls.among(tree.descendants(node)).is_empty();
        }
        // A wrapper that shows nothing but a dialog or a menu does not open it.
        let is_opened = |inner| {
            is_popup(tree, inner)
                && tree.attr(inner, "role") != Some("dialog")
                && (points(tree, node) || !self.document.text_of(node..inner).is_empty())
        };
        let mut shown = self.controls.shown_in(self.document, node);
        shown.any(|control| !tree.lineage(control.node).take_while(|&inner| inner != node).any(is_opened))
    }

    /// Whether an element says something outside the controls that it holds, and is not just one field's label.
    fn has_own_text(&self, node: NodeId) -> bool {
        let inner = self.controls.among(self.document.tree.descendants(node)).iter();
        self.document.readable(node).len() > inner.map(|control| self.document.readable(control.node).len() + 1).sum()
    }

    /// Whether a click anywhere on an element can be taken to mean one thing.
    fn is_one_target(&self, node: NodeId) -> bool {
        let tree = self.document.tree;
        if matches!(tree.tag(node), "html" | "body" | "form" | "main" | "dialog" | "iframe" | "option") {
            return false;
        }
        let is_container = tree.attr(node, "role").is_some_and(|role| CONTAINER_ROLES.contains(&role));
        let is_label = || {
            tree.child_elements(node).next().is_some_and(|child| {
                tree.tag(child) == "label"
                    && tree.attr(child, "for").is_some()
                    && self.document.readable(child) == self.document.readable(node)
            })
        };
        if is_container && !points(tree, node) || is_label() {
            return false;
        }
        let area = tree.live(node).and_then(|live| live.rect).map(|rect| rect.area());
        let is_backdrop = area.zip(tree.viewport()).is_some_and(|(area, viewport)| area > viewport.area() / 2.0);
        let length = self.document.readable(node).len();
        let responds =
            |inner| tree.is_element(inner) && (points(tree, inner) || listens(tree, inner) || is_surface(tree, inner));
        let fits = match points(tree, node) {
            true => length <= LONGEST_POINTER_TEXT,
            false => length <= LONGEST_LISTENER_TEXT && !tree.descendants(node).take(200).any(responds),
        };
        fits && !is_backdrop
    }

    /// The items of a list whose one listener or cursor serves them all.
    fn delegates(&self, node: NodeId) -> Option<Vec<NodeId>> {
        let (document, tree) = (self.document, self.document.tree);
        let list = match tree.tag(node) {
            "table" => tree.child_elements(node).find(|&child| tree.tag(child) == "tbody")?,
            "tr" => return None,
            _ => node,
        };
        let items: Vec<_> = tree.child_elements(list).filter(|&item| document.is_visible(item)).collect();
        let &[first, second, ..] = &items[..] else { return None };
        // What tells a script which item was clicked: one attribute with a value for each.
        let is_keyed = || {
            tree.attributes(first).any(|(name, value)| {
                name.starts_with("data-")
                    && !name.starts_with("data-test")
                    && tree.attr(second, name).is_some_and(|other| other != value)
            })
        };
        let is_list = items.iter().all(|&item| tree.tag(item) == tree.tag(first))
            && (matches!(tree.tag(first), "li" | "tr") || is_keyed());
        let points_elsewhere = || !points(tree, node) && tree.descendants(node).any(|inner| points(tree, inner));
        // Without a cursor to say otherwise, a listener above buttons is there for the buttons.
        let has_buttons = || !self.controls.among(tree.descendants(node)).is_empty();
        let is_short = |&item: &NodeId| (1..=LONGEST_LISTENER_TEXT).contains(&document.readable(item).len());
        (is_list && tree.is_live() && !points_elsewhere() && (points(tree, node) || !has_buttons()))
            .then(|| items.into_iter().filter(is_short).collect())
    }
}
