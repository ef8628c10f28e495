//! What a page's event listeners say about its nodes, beyond the clicks that a capture marks.

use std::collections::{BTreeSet, HashMap};
use std::sync::LazyLock;

use regex::Regex;
use serde_json::{Value, json};

use crate::browser::Result;
use crate::browser::page::{Document, OBJECTS, Page};
use crate::browser::protocol::text;
use crate::page::State;

/// A node with listeners for this many kinds of event hears them on behalf of all that it holds.
const RELAY_KINDS: usize = 40;
/// A handler that picks out its targets does so within this many bytes.
const SEARCHED_SOURCE: usize = 4000;

/// How a handler asks the DOM which element was hit. After a `!`, it asks whether the element was missed.
static TARGET_TEST: LazyLock<Regex> = LazyLock::new(|| {
    let call =
        r#"(closest|matches|classList\.contains|getAttribute|hasAttribute)\(\s*(?:'([^']+)'|"([^"]+)"|`([^`$]+)`)"#;
    Regex::new(&format!(r"(![A-Za-z0-9_$.?]*)?\.(?:{call}|target\.dataset\.([A-Za-z0-9_]+))")).expect("it is valid")
});

/// The listeners of one process, by backend node id.
#[derive(Default)]
pub struct Listeners {
    kinds: HashMap<i64, BTreeSet<Box<str>>>,
    /// Selectors for the elements whose clicks a listener above them picks out.
    pub delegated: BTreeSet<(i64, String)>,
}

impl Listeners {
    pub async fn of(page: &Page, root: &Document) -> Result<Self> {
        let params = json!({"expression": "document", "objectGroup": OBJECTS});
        let document = page.call_in(&root.session, "Runtime.evaluate", params).await?;
        let params = json!({"objectId": document["result"]["objectId"], "depth": -1, "pierce": true});
        let answer = page.call_in(&root.session, "DOMDebugger.getEventListeners", params).await?;
        let mut listeners = Self::default();
        answer["listeners"].as_array().into_iter().flatten().for_each(|listener| listeners.add(listener));
        Ok(listeners)
    }

    fn add(&mut self, listener: &Value) {
        let (Some(node), kind) = (listener["backendNodeId"].as_i64(), text(&listener["type"])) else { return };
        self.kinds.entry(node).or_default().insert(kind.into());
        if matches!(kind, "click" | "dblclick" | "contextmenu" | "mousedown" | "pointerdown") {
            self.delegated.extend(targets(text(&listener["handler"]["description"])).map(|css| (node, css)));
        }
    }

    /// The state of a node, as far as its listeners give it.
    pub fn state(&self, node: i64) -> State {
        let Some(kinds) = self.kinds.get(&node) else { return State::default() };
        let hears = |wanted: &[&str]| kinds.len() < RELAY_KINDS && wanted.iter().any(|kind| kinds.contains(*kind));
        State {
            listens: hears(&["pointerdown", "pointerup", "dblclick", "contextmenu"]),
            hears_press: hears(&["pointerdown", "mousedown"]),
            hears_hover: hears(&["mouseenter", "mouseover", "mousemove", "pointerenter", "pointerover", "pointermove"]),
            hears_drop: hears(&["drop", "dragover"]),
            relays: kinds.len() >= RELAY_KINDS,
            ..State::default()
        }
    }
}

/// The nodes of the top frame's process that listen for any of these events.
pub async fn listening(page: &Page, events: &[&str]) -> Result<Vec<i64>> {
    let kinds = Listeners::of(page, &page.top_document().await?).await?.kinds;
    let hearing = kinds.into_iter().filter(|(_, kinds)| events.iter().any(|event| kinds.contains(*event)));
    Ok(hearing.map(|(node, _)| node).collect())
}

/// The selectors by which a handler's source tells its targets.
fn targets(source: &str) -> impl Iterator<Item = String> {
    TARGET_TEST.captures_iter(&source[..source.floor_char_boundary(SEARCHED_SOURCE)]).filter_map(|found| {
        let argument = (3..=6).find_map(|group| found.get(group)).filter(|_| found.get(1).is_none())?.as_str();
        match found.get(2).map(|method| method.as_str()) {
            // A bare tag mostly finds the row around a button that was picked out otherwise.
            Some("closest" | "matches") => argument.contains(['.', '[', '#']).then(|| argument.to_owned()),
            Some("classList.contains") => Some(format!(".{argument}")),
            Some(_) => argument.starts_with("data-").then(|| format!("[{argument}]")),
            None => {
                let dashed =
                    argument.chars().flat_map(|c| c.is_ascii_uppercase().then_some('-').into_iter().chain([c]));
                Some(format!("[data-{}]", dashed.collect::<String>().to_ascii_lowercase()))
            }
        }
    })
}

#[cfg(test)]
mod tests {
    use super::targets;

    #[test]
    fn a_handler_tells_its_targets_but_not_what_it_tests_for_a_miss() {
        let source = r#"e => { if (!e.target.closest('.menu')) shut(); pick(e.target.closest("[data-day]"));
            e.target.classList.contains('seat') && book(e.target.dataset.seatId, e.target.getAttribute('id')) }"#;
        assert_eq!(targets(source).collect::<Vec<_>>(), ["[data-day]", ".seat", "[data-seat-id]"]);
    }
}
