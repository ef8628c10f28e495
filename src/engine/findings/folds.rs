//! Finds the runs of controls in which a line for each would say no more than one line does.

use rustc_hash::FxHashMap;

use crate::engine::reading::Action;
use crate::page::{Control, Document, NodeId, runs};

/// More wordless specks than the days that a calendar shows are a picture, such as a heat map.
const MOST_SPECKS: usize = 48;
/// In square pixels.
const LARGEST_SPECK: f32 = 500.0;

/// Points each control of such a run to the first. `controls` are in page order.
pub fn fold_runs(document: &Document, controls: &[&Control], actions: &mut [Action]) {
    let is_speck = |control: &&Control| {
        let rect = document.tree.live(control.face).and_then(|live| live.rect);
        rect.is_some_and(|rect| rect.area() <= LARGEST_SPECK) && document.readable(control.node).is_empty()
    };
    let mut firsts: FxHashMap<NodeId, NodeId> = FxHashMap::default();
    for run in runs(document, controls) {
        if run.iter().all(|control| control.name == run[0].name) || run.len() > MOST_SPECKS && run.iter().all(is_speck)
        {
            // One whose state is not the usual one, such as the chosen one, keeps its line.
            let states: Vec<_> = run.iter().map(|control| control.state(document)).collect();
            let usual = if states[0] == states[1] { &states[0] } else { &states[2] };
            let alike =
                || run.iter().zip(&states).filter(|(_, state)| *state == usual).map(|(control, _)| control.node);
            let first = alike().next();
            firsts.extend(alike().zip(first.into_iter().cycle()));
        }
    }
    actions.iter_mut().for_each(|action| action.alike = firsts.get(&action.node).copied());
}
