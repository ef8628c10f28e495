//! Writes the descriptions that a run has healed back into its plan's file. All other bytes stay.

use serde_json::json;

use super::{Report, Status};
use crate::author::edit::{Change, Draft, Put};
use crate::diagnostic::Diagnostic;
use crate::driver::plans::Mend;
use crate::plan::{Plan, flow};

/// `draft` holds the text of `plan`. Either every step is written or none, and the report says which were.
pub fn save_healed(plan: &Plan, mut draft: Draft, report: &mut Report) -> Result<(), Diagnostic> {
    let mut changed = Vec::new();
    // An optional step that failed has not shown that its control was the right one.
    let steps =
        plan.steps.iter().zip(&report.steps).enumerate().filter(|(_, (_, entry))| entry.status == Status::Passed);
    for (index, (step, entry)) in steps {
        for Mend { key, control } in &entry.mends {
            let (old, new) = (json!(step)[*key].take(), json!(control));
            let fresh = new.as_object().into_iter().flatten().filter(|(name, value)| old[name.as_str()] != **value);
            let gone = old.as_object().into_iter().flatten().filter(|(name, _)| new[name.as_str()].is_null());
            let fresh = fresh.map(|(name, value)| (name, Put::Written(flow(value))));
            for (name, value) in fresh.chain(gone.map(|(name, _)| (name, Put::Nothing))) {
                let path = vec!["steps".into(), index.to_string(), (*key).into(), name.clone()];
                draft.put(&Change { path, value }).map_err(|_| {
                    let why = format!("step {:?} cannot be changed alone, as when an alias shares it", step.id);
                    Diagnostic::error(why).help(format!("write this in by hand: {key}: {}", flow(&new)))
                })?;
                changed.push(index);
            }
        }
    }
    if !changed.is_empty() {
        draft.save()?;
    }
    changed.into_iter().for_each(|index| report.steps[index].saved = true);
    Ok(())
}
