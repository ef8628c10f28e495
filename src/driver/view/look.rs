//! One look at a page: its snapshot, as the rules read it, with a ref for each control.

use std::collections::HashSet;
use std::ops::Deref;
use std::sync::{Arc, Mutex};

use super::study::Study;
use crate::browser::{Attention, lock};
use crate::driver::answer::{Candidates, Label, LiveError, Result, quote};
use crate::engine::{self, Analysis, Options};
use crate::page::{Handle, NodeId, Selector, Snapshot};
use crate::render::{self, Ids, Listed, Map, Matches, Query, Refs};
use crate::text::tidy;

const MAX_COVER_CONTROLS: usize = 6;
const MAX_CANDIDATES: usize = 8;

/// What an action is meant for.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Goal {
    /// A control, wherever a re-render has put it.
    Ref(u32),
    /// An element that need not be a control, as a flow may name.
    Node(Handle),
}

impl Goal {
    pub fn reference(self) -> Option<u32> {
        if let Self::Ref(reference) = self { Some(reference) } else { None }
    }
}

/// Where a goal is in one view.
pub struct Spot {
    pub node: NodeId,
    pub handle: Handle,
    /// Empty if it is no control.
    pub role: &'static str,
    pub checked: Option<bool>,
    /// How answers name it.
    pub label: String,
}

impl Spot {
    pub fn labelled(&self, goal: Goal) -> Label {
        Label { reference: goal.reference(), line: self.label.clone() }
    }
}

/// A control with its stable ref.
pub struct Item {
    action: engine::Action,
    pub face: NodeId,
}

impl Deref for Item {
    type Target = engine::Action;

    fn deref(&self) -> &Self::Target {
        &self.action
    }
}

impl Item {
    pub fn line(&self) -> String {
        render::action_line(self)
    }

    /// Its line without its state.
    pub fn label(&self) -> String {
        let context = self.context.as_ref().map(|context| format!(" — {context}")).unwrap_or_default();
        let name = if self.name.is_empty() { "unnamed".into() } else { quote(&self.name, 60) };
        format!("[{}] {}: {name}{context}", self.reference, self.role)
    }

    pub fn differs_from(&self, earlier: &Self) -> bool {
        self.name != earlier.name || self.state != earlier.state
    }
}

pub struct View {
    pub study: Arc<Study>,
    /// Reads like the study's, but has the handles of the document shown now.
    pub snapshot: Arc<Snapshot>,
    pub document: u32,
    pub attention: Attention,
    /// The most useful first.
    controls: Vec<Item>,
    /// The last map written, with its budget.
    written: Mutex<Option<(usize, Arc<Map>)>>,
}

impl View {
    pub fn new(study: Arc<Study>, snapshot: Arc<Snapshot>, document: u32, references: &[u32]) -> Self {
        let controls =
            study.reading.actions.iter().zip(&study.extras).zip(references).map(|((action, extra), &reference)| Item {
                action: engine::Action { reference, ..action.clone() },
                face: extra.face,
            });
        let (controls, attention) = (controls.collect(), Attention::default());
        Self { controls, study, snapshot, document, attention, written: Mutex::default() }
    }

    pub fn attending(self, attention: Attention) -> Self {
        Self { attention, ..self }
    }

    pub fn url(&self) -> &str {
        &self.study.reading.url
    }

    pub fn controls(&self) -> &[Item] {
        &self.controls
    }

    pub fn listed(&self) -> Listed<'_> {
        Listed::new(&self.snapshot, &self.study.reading.forms, self.controls.iter().map(Deref::deref))
    }

    pub fn find(&self, query: &Query, ids: &Ids) -> Result<Matches> {
        Ok(self.analyse(None, |analysis| query.matches(analysis, &self.listed(), ids))?)
    }

    pub fn map(&self, budget: usize) -> Arc<Map> {
        let mut written = lock(&self.written);
        written.take_if(|(known, _)| *known != budget);
        let write = || {
            let mut reading = self.study.reading.clone();
            reading
                .actions
                .iter_mut()
                .zip(&self.controls)
                .for_each(|(action, control)| action.reference = control.reference);
            (budget, Arc::new(Map::new(reading, budget, self.study.took)))
        };
        written.get_or_insert_with(write).1.clone()
    }

    /// The lines that head its map.
    pub fn head(&self) -> Vec<String> {
        let (reading, refs) = (&self.study.reading, Refs::among(self.controls.iter().map(Deref::deref)));
        let own = [format!("URL: {}", quote(&reading.url, 300)), format!("Title: {}", quote(&reading.title, 200))];
        let barriers = reading.barriers.iter().map(|barrier| render::barrier_line(barrier, &refs));
        let consent = reading.consent.iter().map(|account| format!("Consent: {account}"));
        let status = reading.status.map(render::status_line);
        own.into_iter().chain(status).chain(consent).chain(barriers).chain(self.cautions()).collect()
    }

    /// The lines of its map that say what to be wary of.
    pub fn cautions(&self) -> Vec<String> {
        let refs = Refs::among(self.controls.iter().map(Deref::deref));
        self.study.reading.cautions.iter().map(|caution| render::caution_line(caution, &refs)).collect()
    }

    /// Whether a lower-case text is in sight, as text or as a control's name.
    pub fn shows(&self, text: &str) -> bool {
        let lines: Vec<_> = self.study.lines.iter().map(|line| line.text.as_str()).collect();
        lines.join(" ").replace(" | ", " ").to_lowercase().contains(&text.replace(" | ", " "))
            || self.controls.iter().any(|control| {
                self.snapshot.tag(control.node) == "input"
                    && control.role == "button"
                    && control.name.to_lowercase().contains(text)
            })
    }

    /// Whether a selector picks an element that is in sight.
    pub fn shows_element(&self, selector: &Selector) -> bool {
        let picked = selector.select(&self.snapshot);
        !picked.is_empty()
            && self.analyse(None, |analysis| picked.iter().any(|&node| analysis.document().is_visible(node)))
    }

    pub fn item(&self, goal: Goal) -> Option<&Item> {
        self.controls.iter().find(|control| Some(control.reference) == goal.reference())
    }

    pub fn handle(&self, node: NodeId) -> Handle {
        self.snapshot.live(node).map(|live| live.handle).unwrap_or_default()
    }

    pub fn node(&self, handle: Handle) -> Option<NodeId> {
        self.snapshot.ids().find(|&node| self.handle(node) == handle)
    }

    /// The goal for an element: its ref if it has one, since that survives a re-render.
    pub fn goal(&self, node: NodeId) -> Goal {
        let control = self.controls.iter().find(|control| control.node == node);
        control.map_or_else(|| Goal::Node(self.handle(node)), |control| Goal::Ref(control.reference))
    }

    pub fn spot(&self, goal: Goal) -> Option<Spot> {
        match goal {
            Goal::Ref(reference) => {
                self.controls.iter().find(|control| control.reference == reference).map(|control| Spot {
                    node: control.node,
                    handle: self.handle(control.node),
                    role: control.role,
                    checked: control.state.checked,
                    label: control.label(),
                })
            }
            Goal::Node(handle) => {
                self.node(handle).map(|node| Spot { node, handle, role: "", checked: None, label: self.describe(node) })
            }
        }
    }

    /// Controls that a refusal offers in place of the one asked for.
    pub fn candidates(&self, references: &[u32]) -> Candidates {
        let spots = references.iter().take(MAX_CANDIDATES).filter_map(|&reference| self.spot(Goal::Ref(reference)));
        Candidates {
            lines: spots.map(|spot| spot.label).collect(),
            more: references.len().saturating_sub(MAX_CANDIDATES),
        }
    }

    /// What a person points at to reach a control: for an editor's hidden field, the editor.
    pub fn surface(&self, spot: &Spot) -> Handle {
        crate::page::DrawnEditor::of(&self.snapshot, spot.node).map_or(spot.handle, |editor| self.handle(editor.frame))
    }

    /// The other controls inside an element.
    pub fn nested(&self, node: NodeId) -> Vec<Handle> {
        let inside =
            self.controls.iter().filter(|control| control.node != node && self.snapshot.contains(node, control.node));
        inside.map(|control| self.handle(control.node)).collect()
    }

    /// The innermost control that is a node or holds it.
    pub fn control_around(&self, node: NodeId) -> Option<&Item> {
        self.controls
            .iter()
            .filter(|control| self.snapshot.contains(control.node, node))
            .max_by_key(|control| control.node)
    }

    /// How an answer points at a node: by its control, or else by the nearest words.
    pub fn name_of(&self, node: NodeId) -> String {
        let tree = &self.snapshot;
        let has_words = |&above: &NodeId| {
            let first = self.study.lines.partition_point(|line| line.nodes.end <= above);
            tree.attr(above, "aria-label").is_some()
                || self.study.lines.get(first).is_some_and(|line| line.nodes.start < tree.end(above))
        };
        let own = self.control_around(node).map(Item::label);
        own.unwrap_or_else(|| self.describe(tree.lineage(node).take(3).find(has_words).unwrap_or(node)))
    }

    /// An element by its tag, and its label or first words.
    fn describe(&self, node: NodeId) -> String {
        let tree = &self.snapshot;
        let label = (node..tree.end(node)).take(4).find_map(|inner| tree.attr(inner, "aria-label")).map(tidy);
        let words =
            label.or_else(|| Some(self.study.lines.iter().find(|line| tree.contains(node, line.holder))?.text.clone()));
        format!(
            "<{}>{}",
            quote(tree.tag(node), 30),
            words.map(|words| format!(" {:?}", quote(&words, 80))).unwrap_or_default()
        )
    }

    /// What lies over a control, and whether it has controls of its own.
    pub fn describe_cover(&self, cover: Option<Handle>, covered: Handle) -> (String, bool) {
        let tree = &self.snapshot;
        let (Some(hit), Some(covered)) = (cover.and_then(|cover| self.node(cover)), self.node(covered)) else {
            return ("something that is not in the map".into(), false);
        };
        let apart = || tree.lineage(hit).take_while(|&above| !tree.contains(above, covered));
        let floats = |&above: &NodeId| tree.live(above).is_some_and(|live| live.style.fixed || live.style.absolute);
        let whole = apart().filter(floats).last().or_else(|| apart().last());
        let mut offered: Vec<_> = self
            .controls
            .iter()
            .filter(|control| whole.is_some_and(|whole| tree.contains(whole, control.node)))
            .collect();
        // A backdrop is often a dialog's sibling, and holds nothing itself.
        if offered.is_empty() && self.controls.iter().any(|control| control.node == covered && control.covered) {
            offered = self.controls.iter().filter(|control| !control.covered).collect();
        }
        offered.sort_by_key(|control| !tree.contains(control.node, hit));
        let labels = offered.iter().take(MAX_COVER_CONTROLS).map(|control| format!("\n{}", control.label()));
        (self.describe(whole.unwrap_or(hit)) + &labels.collect::<String>(), !offered.is_empty())
    }

    /// Runs rules on the page again, with `value` as their `$value`.
    pub fn analyse<T>(&self, value: Option<&str>, work: impl FnOnce(&Analysis) -> T) -> T {
        let options = Options { value: value.map(str::to_owned), ..self.study.options.clone() };
        work(&Analysis::new(&self.snapshot, &self.study.rules, &options))
    }

    /// The controls that packs give an intent.
    pub fn with_intent(&self, name: &str) -> HashSet<NodeId> {
        let nodes = |analysis: &Analysis| Some(analysis.eval(analysis.rules.intents.get(name)?).nodes().collect());
        self.analyse(None, nodes).unwrap_or_default()
    }
}

pub fn parse_selector(written: &str) -> Result<Selector> {
    Selector::parse(written).map_err(|error| LiveError::invalid(format!("That is no CSS selector ({error}).")))
}

/// Reading a page takes too long for a thread that also serves sockets.
pub async fn off_thread<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(|_| LiveError::bug())
}
