//! Says in a line why a run or a check did not pass, and what to do next.

use crate::cli::Failure;
use crate::replay::{Entry, Report, Status};

pub fn verdict(report: &Report, confirmed: &[String]) -> Result<(), Failure> {
    let ids = |fits: &dyn Fn(&Entry) -> bool| {
        report.steps.iter().filter(|step| fits(step)).map(|step| step.id.as_str()).collect::<Vec<_>>().join(",")
    };
    let Some(first) = report.steps.iter().find(|step| step.status == report.status || step.status.is_fault()) else {
        return Ok(());
    };
    let id = &first.id;
    Err(Failure::Job(match report.status {
        Status::Failed => {
            let why: Vec<_> = [&first.error, &first.model].into_iter().filter_map(Option::as_deref).collect();
            format!("step {id:?} failed. {}", why.join("\n"))
        }
        Status::Unknown => {
            let open = ids(&|step| step.status == Status::Unknown);
            format!("no fault was found, but only a run can tell whether these steps work: {open}")
        }
        Status::Interrupted => format!("stopped during step {id:?}, whose action may have been taken"),
        Status::NeedsConfirmation => {
            let open = ids(&|step| step.changes && !confirmed.contains(&step.id));
            format!("stopped before step {id:?}, which may change something; add --yes, or --confirm-step {open}")
        }
        _ => return Ok(()),
    }))
}
