//! Writes the values of expressions for a person to read.

use crate::dsl::{Item, List, Page};
use crate::page::{NodeId, Snapshot};
use crate::text::clip;

/// A node is named by this many of its classes.
const CLASSES: usize = 3;

/// One item on one line, with its text cut to `width` characters.
pub fn item(page: &Page, item: &Item, width: usize) -> String {
    match item {
        Item::Node(id) | Item::Ref(id) => match &*page.text(item) {
            "" => node(page.document.tree, *id),
            text => format!("{} {}", node(page.document.tree, *id), quoted(text, width)),
        },
        Item::Json(json) => clip(&serde_json::Value::from(json).to_string(), width),
        Item::Text(text) => quoted(text, width),
        Item::Money(money) => match &money.currency {
            Some(currency) => format!("{money} {}", currency.code),
            None => money.to_string(),
        },
        Item::Number(_) | Item::Bool(_) => page.text(item).into_owned(),
        Item::Record(entries) => {
            let entries: Vec<String> = entries
                .iter()
                .map(|entry| match entry.many {
                    true => format!("{}: [{}]", entry.key, list(page, &entry.value, 10, width)),
                    false => format!("{}: {}", entry.key, list(page, &entry.value.first().cloned().into(), 1, width)),
                })
                .collect();
            format!("{{{}}}", entries.join(", "))
        }
    }
}

/// The first `most` items on one line.
pub fn list(page: &Page, list: &List, most: usize, width: usize) -> String {
    let mut shown: Vec<String> = list.iter().take(most).map(|own| item(page, own, width)).collect();
    if list.len() > most {
        shown.push(format!("and {} more", list.len() - most));
    }
    if shown.is_empty() { "nothing".to_owned() } else { shown.join(", ") }
}

/// Page text in quotes, with control characters escaped so that it cannot drive a terminal.
pub fn quoted(text: &str, width: usize) -> String {
    serde_json::Value::from(clip(text, width)).to_string()
}

/// A node much as a selector would name it: `span#total.price`.
pub fn node(tree: &Snapshot, node: NodeId) -> String {
    let id = tree.attr(node, "id").filter(|id| !id.is_empty()).map(|id| format!("#{id}"));
    let classes = tree.attr(node, "class").unwrap_or_default().split_whitespace().take(CLASSES);
    let tag = Some(tree.tag(node)).filter(|tag| !tag.is_empty()).unwrap_or("text").to_owned();
    let name: String = [tag].into_iter().chain(id).chain(classes.map(|class| format!(".{class}"))).collect();
    clip(&name.replace(char::is_control, ""), 80)
}

/// `1 test`, `2 tests`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
