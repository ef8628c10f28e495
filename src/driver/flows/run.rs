//! Runs a pack's flow: steps that each read the page afresh, and a check that they worked.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::{Instant, sleep};

use crate::action::{Action, Spelling, Verb};
use crate::driver::act::perform;
use crate::driver::answer::{Cause, LiveError, Refusal, Result};
use crate::driver::tab::Tab;
use crate::driver::view::{Goal, off_thread};
use crate::pack::{Rule, Step};

const POLL: Duration = Duration::from_millis(60);

/// How a flow ended.
#[derive(Debug)]
pub struct FlowReport {
    /// Some step sent input.
    pub has_acted: bool,
    /// Why it did not reach its end, if it did not.
    pub failure: Option<Refusal>,
}

/// What a step's expressions gave.
struct Finding {
    goal: Option<Goal>,
    value: Option<String>,
}

/// Runs the flow `name` with `value` as its `$value`. No step is taken twice, and none waits longer than `patience`.
pub async fn run_flow(tab: &mut Tab, name: &str, value: Option<&str>, patience: Duration) -> Result<FlowReport> {
    let flow = tab.look().await?.study.layer.flows.get(name).cloned();
    let flow = flow.ok_or_else(|| LiveError::invalid(format!("No pack for this page has the flow {name:?}.")))?;
    let mut report = FlowReport { has_acted: false, failure: None };
    for (index, step) in flow.steps.iter().flatten().enumerate() {
        // Before anything has been done, there is nothing to wait for.
        let waits = step.verb == Verb::Wait || !step.optional && report.has_acted;
        let found =
            await_rule(tab, &step.target, step.value.as_ref(), value, if waits { patience } else { Duration::ZERO })
                .await?;
        let taken = match found {
            Some(finding) => take(tab, step, finding, patience).await,
            None if step.optional => Ok(false),
            None => Err(Cause::Absent.says("It found nothing.").into()),
        };
        match taken {
            Ok(has_acted) => report.has_acted |= has_acted,
            Err(LiveError::Refused(why)) => {
                let failure = Refusal { what: format!("step {} failed. {}", index + 1, why.what), ..*why };
                return Ok(FlowReport { failure: Some(failure), ..report });
            }
            Err(error) => return Err(error),
        }
    }
    if let Some(done) = &flow.done
        && await_rule(tab, done, None, value, patience).await?.is_none()
    {
        report.failure = Some(Cause::Absent.says("the page did not respond as expected."));
    }
    Ok(report)
}

/// Says whether it sent input.
async fn take(tab: &mut Tab, step: &Step, Finding { goal, value }: Finding, patience: Duration) -> Result<bool> {
    let action = Action::<Goal>::try_from(Spelling::of(step.verb, value));
    match (action.map_err(|_| Cause::Absent.says("It has no value to give."))?, goal) {
        // Finding what it waits for was all that it had to do.
        (Action::Wait(_), _) | (_, None) => Ok(false),
        (action, Some(goal)) => perform(tab, goal, &action, patience).await.map(|_| true),
    }
}

/// Watches the page until a rule holds, and gives its first node and the text of `text_rule`.
async fn await_rule(
    tab: &mut Tab,
    rule: &Arc<Rule>,
    text_rule: Option<&Arc<Rule>>,
    value: Option<&str>,
    limit: Duration,
) -> Result<Option<Finding>> {
    let (start, mut tried) = (Instant::now(), None);
    loop {
        let view = tab.look().await?;
        if tried.replace(view.clone()).is_none_or(|tried| !Arc::ptr_eq(&tried, &view)) {
            let (rule, text_rule, value) = (rule.clone(), text_rule.cloned(), value.map(str::to_owned));
            let evaluate = move || {
                view.analyse(value.as_deref(), |analysis| {
                    let found = Some(analysis.eval(&rule)).filter(|found| found.holds())?;
                    let value =
                        text_rule.and_then(|rule| Some(analysis.page.text(analysis.eval(&rule).first()?).into_owned()));
                    Some(Finding { goal: found.nodes().next().map(|node| view.goal(node)), value })
                })
            };
            if let Some(finding) = off_thread(evaluate).await? {
                return Ok(Some(finding));
            }
        }
        if start.elapsed() >= limit {
            return Ok(None);
        }
        sleep(POLL).await;
    }
}
