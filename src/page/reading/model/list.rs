//! Finds the list items and quotes that a node stands in, and what marks each item.

use html5ever::local_name;
use rustc_hash::FxHashMap;

use super::icon::is_ticked;
use crate::page::markup::NodeSet;
use crate::page::reading::block::{Block, is_item};
use crate::page::reading::prose::Prose;
use crate::page::sight::Sight;
use crate::page::snapshot::{NodeId, Snapshot};

/// Lists and quotes nested deeper than this count as this deep.
const DEEPEST: usize = 8;
/// An item's box is among its first few nodes.
const NEAR: usize = 8;
/// Markdown has no list that starts higher.
const HIGHEST: i64 = 999_999_999;

#[derive(Debug, Clone, PartialEq)]
pub enum Container {
    Quote(NodeId),
    Item {
        node: NodeId,
        label: Label,
        /// The state of a task's box.
        done: Option<bool>,
    },
}

#[derive(Debug, Clone, Default, PartialEq)]
pub enum Label {
    #[default]
    Bullet,
    /// In a list that counts up by one.
    Number(i64),
    /// A letter, a Roman numeral, or a number in a list that counts down or jumps.
    Other {
        text: String,
        /// The list has further lists in it.
        nests: bool,
    },
}

impl Container {
    pub fn node(&self) -> NodeId {
        let (Self::Quote(node) | Self::Item { node, .. }) = *self;
        node
    }
}

/// The labels of the items of numbered lists, and the states of tasks.
#[derive(Debug, Default)]
pub struct Lists {
    labels: FxHashMap<NodeId, Label>,
    tasks: FxHashMap<NodeId, bool>,
    /// For a list that stands directly in another, the item before it.
    adopted: FxHashMap<NodeId, NodeId>,
}

impl Lists {
    pub fn of(document: &Prose) -> Self {
        let (tree, mut lists) = (document.tree, Self::default());
        let tagged = |tag| tree.index().with_tag(tag).iter().copied();
        let (mut by_list, mut last_items) = (FxHashMap::<NodeId, Vec<NodeId>>::default(), FxHashMap::default());
        let all: NodeSet = ["li", "ol", "ul"].into_iter().flat_map(tagged).collect();
        for &node in all.all().iter().filter(|&&node| document.sight(node) != Sight::Hidden) {
            let Some(owner) = tree.ancestors(node).take(NEAR).find(|&above| all.has(above)) else { continue };
            if tree.tag(node) != "li" {
                lists.adopted.extend(last_items.get(&owner).map(|&item| (node, item)));
            } else if tree.tag(owner) != "li" {
                by_list.entry(owner).or_default().push(node);
                last_items.insert(owner, node);
            }
        }
        let (done, to_do) =
            (document.markup().select(tree, |own| &own.done), document.markup().select(tree, |own| &own.to_do));
        for (&list, items) in &by_list {
            if tree.tag(list) == "ol" {
                let nests = all.within(tree.descendants(list)).len() > items.len();
                lists.labels.extend(items.iter().copied().zip(labels(tree, list, items, nests)));
            }
            // Boxes that are all empty and usable are for the reader to tick, and say nothing.
            let boxes: Vec<_> =
                items.iter().filter_map(|&item| Some((item, task(document, item, [&done, &to_do])?))).collect();
            if boxes.iter().any(|(_, task)| task.done || task.is_fixed) {
                lists.tasks.extend(boxes.iter().map(|(item, task)| (*item, task.done)));
            }
        }
        lists
    }
}

fn labels(tree: &Snapshot, list: NodeId, items: &[NodeId], nests: bool) -> Vec<Label> {
    let number = |node, name| tree.attr(node, name).and_then(|own| own.trim().parse::<i32>().ok()).map(i64::from);
    let is_reversed = tree.attr(list, "reversed").is_some();
    let mut next = number(list, "start").unwrap_or(if is_reversed { items.len() as i64 } else { 1 });
    let count = |&item: &NodeId| {
        let own = number(item, "value").unwrap_or(next);
        next = if is_reversed { own - 1 } else { own + 1 };
        own
    };
    let numbers: Vec<i64> = items.iter().map(count).collect();
    let kind = tree.attr(list, "type").filter(|kind| matches!(*kind, "a" | "A" | "i" | "I"));
    let is_plain = kind.is_none()
        && numbers.iter().all(|number| (0..=HIGHEST).contains(number))
        && numbers.windows(2).all(|pair| pair[0] + 1 == pair[1]);
    let label =
        |number| if is_plain { Label::Number(number) } else { Label::Other { text: spelt(number, kind), nests } };
    numbers.into_iter().map(label).collect()
}

fn spelt(mut number: i64, kind: Option<&str>) -> String {
    const ROMAN: [(i64, &str); 13] = [
        (1000, "m"),
        (900, "cm"),
        (500, "d"),
        (400, "cd"),
        (100, "c"),
        (90, "xc"),
        (50, "l"),
        (40, "xl"),
        (10, "x"),
        (9, "ix"),
        (5, "v"),
        (4, "iv"),
        (1, "i"),
    ];
    let mut text = String::new();
    match kind {
        Some("a" | "A") if number > 0 => {
            while number > 0 {
                text.insert(0, char::from(b'a' + ((number - 1) % 26) as u8));
                number = (number - 1) / 26;
            }
        }
        Some("i" | "I") if (1..4000).contains(&number) => {
            for (value, letters) in ROMAN {
                text += &letters.repeat((number / value) as usize);
                number %= value;
            }
        }
        _ => text = number.to_string(),
    }
    if matches!(kind, Some("A" | "I")) { text.to_uppercase() } else { text }
}

struct Task {
    done: bool,
    /// It shows a state, and is no control.
    is_fixed: bool,
}

fn task(document: &Prose, item: NodeId, [done, to_do]: [&NodeSet; 2]) -> Option<Task> {
    let tree = document.tree;
    let is_own = |&node: &NodeId| {
        document.text_before(node) == document.text_before(item) && (node == item || tree.tag(node) != "li")
    };
    (item..tree.end(item)).take(NEAR).take_while(is_own).find_map(|node| {
        if tree.tag(node) == "input"
            && tree.attr(node, "type").is_some_and(|kind| kind.eq_ignore_ascii_case("checkbox"))
        {
            return Some(Task { done: is_ticked(tree, node), is_fixed: tree.attr(node, "disabled").is_some() });
        }
        let aria = tree.attr(node, "aria-checked").filter(|_| tree.attr(node, "role") == Some("checkbox"));
        let marked = (done.has(node) || to_do.has(node)).then(|| done.has(node));
        marked.or(aria.map(|state| state == "true")).map(|done| Task { done, is_fixed: true })
    })
}

impl Prose<'_> {
    /// The items and quotes that a node stands in, outermost first.
    pub fn containers(&self, node: NodeId) -> Vec<Container> {
        let tree = self.tree;
        let item = |node| Container::Item {
            node,
            label: self.lists().labels.get(&node).cloned().unwrap_or_default(),
            done: self.lists().tasks.get(&node).copied(),
        };
        let container = |above: NodeId| match *tree.local_name(above)? {
            local_name!("blockquote") => Some(Container::Quote(above)),
            local_name!("ul") | local_name!("ol") => self.lists().adopted.get(&above).copied().map(item),
            _ => is_item(tree, above).then(|| item(above)),
        };
        let mut around: Vec<_> = tree.lineage(node).filter_map(container).collect();
        around.reverse();
        if around.len() > DEEPEST {
            around.drain(DEEPEST - 1..around.len() - 1);
        }
        around
    }
}

impl Block {
    /// The indentation and marker of a block that opens a list item, such as `- `, `3. ` or `  - [x] `.
    pub fn marker(&self, document: &Prose) -> String {
        let opens = |node: NodeId| document.text_before(node) == document.text_before(self.nodes.start);
        let mut items = document.containers(self.node);
        items.retain(|container| matches!(container, Container::Item { .. }));
        let mut marker = String::new();
        for (place, item) in items.iter().enumerate().filter(|_| items.last().is_some_and(|own| opens(own.node()))) {
            let Container::Item { node, label, done } = item else { continue };
            match label {
                _ if !opens(*node) => marker += "  ",
                Label::Bullet => marker += if place + 1 == items.len() { "- " } else { "  " },
                Label::Number(number) => marker += &format!("{number}. "),
                Label::Other { text, .. } => marker += &format!("{text}. "),
            }
            marker.extend(done.filter(|_| opens(*node)).map(|done| if done { "[x] " } else { "[ ] " }));
        }
        marker
    }
}
