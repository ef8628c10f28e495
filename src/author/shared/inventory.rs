//! Lists every expression of a layer, with the part that it plays.

use std::sync::Arc;

use crate::dsl::Variables;
use crate::engine::Analysis;
use crate::pack::{Layer, Rule, Scorer, Signal};
use crate::page::NodeId;

#[derive(Clone, Copy)]
pub enum Role<'a> {
    /// A source of the field with this name.
    Source(&'a str),
    Signal(&'a Signal, Subject<'a>),
    /// A part of a flow, which only a browser can run.
    Step,
    /// Any other expression; it has no `it`.
    Plain,
}

/// What a signal is asked about.
#[derive(Clone, Copy)]
pub enum Subject<'a> {
    Page,
    /// The candidates of the pick with this name.
    Pick(&'a str),
    Forms,
    Inputs,
    Blocks,
    Controls,
    Rows,
}

impl Subject<'_> {
    /// The nodes to ask about on a page; `None` is the page itself.
    pub fn candidates(self, analysis: &Analysis) -> Vec<Option<NodeId>> {
        let document = analysis.document();
        let nodes: Vec<NodeId> = match self {
            Self::Page => return vec![None],
            Self::Pick(name) => {
                let among = analysis.rules.picks.get(name).and_then(|pick| pick.among.as_ref());
                among.map(|among| analysis.eval(among).nodes().collect()).unwrap_or_default()
            }
            Self::Forms => analysis.value("forms:").nodes().collect(),
            Self::Inputs => analysis.value("inputs:").nodes().collect(),
            Self::Blocks => document.blocks().all().iter().map(|block| block.node).collect(),
            Self::Controls => document.controls().all().iter().map(|control| control.node).collect(),
            Self::Rows => analysis.page.series().iter().flat_map(|series| series.rows.iter().copied()).collect(),
        };
        nodes.into_iter().map(Some).collect()
    }
}

/// Every scorer, with what its signals are asked about.
pub fn scorers(layer: &Layer) -> impl Iterator<Item = (&Scorer, Subject<'_>)> {
    let barriers = layer.barriers.values().map(|barrier| &barrier.scorer);
    let on_page = layer.types.values().chain(barriers).map(|scorer| (scorer, Subject::Page));
    let content =
        [&layer.content, &layer.passages, &layer.passage_rests].into_iter().chain(layer.content_by_type.values());
    on_page
        .chain(layer.picks.iter().map(|(name, pick)| (pick, Subject::Pick(name))))
        .chain(layer.forms.values().map(|scorer| (scorer, Subject::Forms)))
        .chain(layer.purposes.values().map(|scorer| (scorer, Subject::Inputs)))
        .chain(content.map(|scorer| (scorer, Subject::Blocks)))
        .chain([(&layer.controls, Subject::Controls), (&layer.rows, Subject::Rows)])
}

pub fn rules(layer: &Layer) -> Vec<(&Arc<Rule>, Role<'_>)> {
    let mut plain: Vec<&Arc<Rule>> =
        layer.lets.values().chain(layer.areas.values()).chain(layer.intents.values()).collect();
    plain.extend(layer.control_groups.values());
    plain.extend(layer.private.values().chain(layer.cautions.values().map(|caution| &caution.find)));
    plain.extend([&layer.context, &layer.titled, &layer.titles, &layer.paired].into_iter().flatten());
    plain.extend(layer.groups.values().flat_map(|group| &group.when));
    for barrier in layer.barriers.values() {
        plain.extend(
            barrier
                .providers
                .values()
                .chain(barrier.remedies.values().flat_map(|remedy| remedy.control.iter().chain(&remedy.when))),
        );
    }
    let mut rules = Vec::new();
    for (scorer, subject) in scorers(layer) {
        plain.extend(&scorer.among);
        let signals = scorer.signals.values();
        rules.extend(signals.filter_map(|signal| Some((signal.test.as_ref()?, Role::Signal(signal, subject)))));
    }
    for (name, field) in layer.fields.iter() {
        plain.extend(field.confirm.iter().chain(&field.allow));
        rules.extend(field.from.values().map(|source| (source, Role::Source(name))));
    }
    for flow in layer.flows.values() {
        plain.extend(&flow.when);
        let steps = flow.steps.iter().flatten().flat_map(|step| [&step.target].into_iter().chain(&step.value));
        rules.extend(steps.chain(&flow.done).map(|rule| (rule, Role::Step)));
    }
    rules.extend(plain.into_iter().map(|rule| (rule, Role::Plain)));
    rules
}
