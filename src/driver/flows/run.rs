//! Runs a pack's flow: steps that each read the page afresh, and a check that they worked.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::{Instant, sleep};

use crate::action::{Action, Spelling, Verb};
use crate::driver::act::perform;
use crate::driver::answer::{Cause, LiveError, Refusal, Result};
use crate::driver::tab::Tab;
use crate::driver::view::{Goal, off_thread};
use crate::engine::Analysis;
use crate::pack::{Rule, Step};
use crate::page::NodeId;

const POLL: Duration = Duration::from_millis(60);
/// The flows that run unasked, and so must never spend the user's money, whichever pack they come from.
const UNASKED: &str = "consent.";
/// The intent that packs give to what names a price, a payment or a subscription.
const PAID: &str = "paid";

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
    /// All that it found names a payment.
    is_barred: bool,
}

/// Runs the flow `name` with `value` as its `$value`. No step is taken twice, and none waits longer than `patience`.
pub async fn run_flow(tab: &mut Tab, name: &str, value: Option<&str>, patience: Duration) -> Result<FlowReport> {
    let flow = tab.look().await?.study.layer.flows.get(name).cloned();
    let flow = flow.ok_or_else(|| LiveError::invalid(format!("No pack for this page has the flow {name:?}.")))?;
    let mut report = FlowReport { has_acted: false, failure: None };
    for (index, step) in flow.steps.iter().flatten().enumerate() {
        // Before anything has been done, there is nothing to wait for.
        let waits = step.verb == Verb::Wait || !step.optional && report.has_acted;
        let limit = if waits { patience } else { Duration::ZERO };
        let must_be_free = name.starts_with(UNASKED) && step.verb != Verb::Wait;
        let taken = match await_rule(tab, &step.target, step.value.as_ref(), value, limit, must_be_free).await? {
            // Also for an optional step: those after it would save a choice that was not made.
            Some(Finding { is_barred: true, .. }) => Err(Cause::NotAllowed.says("It names a payment.").into()),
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
        && await_rule(tab, done, None, value, patience, false).await?.is_none()
    {
        report.failure = Some(Cause::Absent.says("the page did not respond as expected."));
    }
    Ok(report)
}

/// Says whether it sent input.
async fn take(tab: &mut Tab, step: &Step, Finding { goal, value, .. }: Finding, patience: Duration) -> Result<bool> {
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
    must_be_free: bool,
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
                    let paid = if must_be_free { paid_nodes(analysis) } else { Some(Vec::new()) };
                    let overlap = |a: NodeId, b: NodeId| view.snapshot.contains(a, b) || view.snapshot.contains(b, a);
                    let is_free = |&node: &NodeId| {
                        paid.as_ref().is_some_and(|paid| !paid.iter().any(|&paid| overlap(node, paid)))
                    };
                    let goal = found.nodes().find(is_free).map(|node| view.goal(node));
                    let is_barred = goal.is_none() && found.nodes().next().is_some();
                    Some(Finding { goal, value, is_barred })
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

/// None if the packs cannot tell, because a rule ran out of steps.
fn paid_nodes(analysis: &Analysis) -> Option<Vec<NodeId>> {
    let paid = analysis.rules.intents.get(PAID).map(|rule| analysis.eval(rule).nodes().collect()).unwrap_or_default();
    (analysis.page.overruns() == 0).then_some(paid)
}
