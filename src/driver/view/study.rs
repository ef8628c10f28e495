//! All that is worked out from one snapshot before any ref is given: the costly part of a look.

use std::ops::Range;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::identity::{Census, Identity};
use crate::engine::{Analysis, Datum, Options, Reading};
use crate::pack::{Layer, RuleSet};
use crate::page::{Block, Document, NodeId, Snapshot};

/// One block of text in sight.
pub struct Line {
    pub text: String,
    pub nodes: Range<NodeId>,
    /// The element that holds it.
    pub holder: NodeId,
    /// It says nothing but the names of controls.
    pub is_control: bool,
    /// A caution of the packs is about it.
    pub is_suspect: bool,
}

/// What the driver knows of a control beyond its [`Action`](crate::engine::Action).
pub struct Extra {
    pub identity: Arc<Identity>,
    pub face: NodeId,
}

pub struct Study {
    pub snapshot: Arc<Snapshot>,
    pub rules: Arc<RuleSet>,
    /// The merged rules of the packs that apply.
    pub layer: Arc<Layer>,
    pub options: Options,
    pub reading: Reading,
    /// One for each of the reading's actions.
    pub extras: Vec<Extra>,
    pub census: Arc<Census>,
    pub lines: Vec<Line>,
    /// The consent flows that apply.
    pub consent_flows: Vec<String>,
    /// How many skeletons, spinners and the like the packs find.
    pub loading_marks: usize,
    pub took: Duration,
}

impl Study {
    pub fn of(snapshot: Arc<Snapshot>, rules: Arc<RuleSet>, options: Options) -> Self {
        let start = Instant::now();
        let analysis = Analysis::new(&snapshot, &rules, &options);
        let (reading, document) = (analysis.read(), analysis.document());
        let census = Arc::new(Census { language: analysis.page.language.clone(), ..census(document, &reading) });
        let extras = extras(document, &reading, &census);
        let lines = document.blocks().all().iter().filter_map(|block| line(document, block, &reading)).collect();
        let consent_flows = consent_flows(&analysis);
        let loading_marks = loading_marks(&analysis).unwrap_or(0);
        let layer = analysis.rules.clone();
        drop(analysis);
        Self {
            snapshot,
            rules,
            layer,
            options,
            reading,
            extras,
            census,
            lines,
            consent_flows,
            loading_marks,
            took: start.elapsed(),
        }
    }

    pub fn was_made_by(&self, rules: &Arc<RuleSet>, options: &Options) -> bool {
        // The budget matters only once a map is written.
        Arc::ptr_eq(&self.rules, rules) && self.options == Options { budget: self.options.budget, ..options.clone() }
    }
}

fn loading_marks(analysis: &Analysis) -> Option<usize> {
    let fields = analysis.section("loading", analysis.rules.groups.get("loading")?).values;
    if let Datum::Number(marks) = fields.get("marks")? { Some(*marks as usize) } else { None }
}

/// Those that apply, with the one that suits any provider last.
fn consent_flows(analysis: &Analysis) -> Vec<String> {
    let flows = analysis.rules.flows.iter().filter(|(name, _)| name.starts_with("consent."));
    let applying = flows.filter(|(_, flow)| flow.when.as_ref().is_some_and(|when| analysis.eval(when).holds()));
    let mut names: Vec<_> = applying.map(|(name, _)| name.to_owned()).collect();
    names.sort_by_key(|name| name.ends_with(".generic"));
    names
}

fn census(document: &Document, reading: &Reading) -> Census {
    let mut controls: Vec<_> =
        reading.actions.iter().filter_map(|action| document.controls().get(action.node)).collect();
    controls.sort_unstable_by_key(|control| control.node);
    Census::of(document, &controls)
}

fn extras(document: &Document, reading: &Reading, census: &Census) -> Vec<Extra> {
    let extra = |node: NodeId| {
        let (face, identity) = (document.controls().get(node)?.face, census.controls[census.place(node)?].clone());
        Some(Extra { identity, face })
    };
    reading.actions.iter().map(|action| action.node).filter_map(extra).collect()
}

fn line(document: &Document, block: &Block, reading: &Reading) -> Option<Line> {
    let tree = document.tree;
    let mut texts =
        block.nodes.clone().filter(|&node| !tree.is_element(node) && !document.text_of(node..node + 1).is_empty());
    let first = texts.find(|&node| document.is_visible(node))?;
    let names_control = |node| {
        tree.ancestors(node).any(|above| {
            tree.tag(above) == "label" && tree.attr(above, "for").is_none() || is_named_by_text(document, above)
        })
    };
    Some(Line {
        is_suspect: reading.cautions.iter().any(|caution| caution.nodes.binary_search(&block.node).is_ok()),
        text: block.line(document),
        nodes: block.nodes.clone(),
        holder: tree.parent(first)?,
        is_control: names_control(first) && texts.all(names_control),
    })
}

fn is_named_by_text(document: &Document, node: NodeId) -> bool {
    /// A map cuts longer names, so a change at their end would go untold.
    const WHOLE_NAME: usize = 80;
    document.controls().get(node).is_some_and(|control| {
        let text = document.readable(node);
        control.name == text && text.len() <= WHOLE_NAME || matches!(control.role, "textbox" | "combobox")
    })
}
