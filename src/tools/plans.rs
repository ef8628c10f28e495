//! The `plans` toolset: what the session has done, as a plan for `pagelens run`.

use std::time::Duration;

use schemars::JsonSchema;
use serde::Deserialize;

use super::saved::Saved;
use super::tool::{Call, Effect, Reply, Tool, own_text, page_text};
use crate::action::Verb;
use crate::disk::Access;
use crate::driver::plans::Recording;
use crate::driver::{Advice, Cause, LiveError, Secrets, Session};
use crate::page::MASK;
use crate::plan::Plan;
use crate::replay::check;
use crate::text::count_tokens;

/// About what clients accept in one answer. A plan that is cut would stop halfway.
const PLAN_TOKENS: usize = 20_000;
const MAX_CHECK_BYTES: usize = 2000;

pub fn tools() -> Vec<Tool> {
    vec![Tool::new(
        "plan",
        Effect::Changes,
        "This session's actions are recorded. export: give them as a YAML plan that `pagelens run` replays with no model. \
         check: add a condition that holds now and must hold at this point of a replay. clear: start recording anew.",
        plan,
    )]
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Request {
    Export,
    Check,
    Clear,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Arguments {
    action: Request,
    /// For export: a file's name under --save-dir. Without it, the answer is the YAML
    name: Option<String>,
    /// Replace a file of that name
    #[serde(default)]
    overwrite: bool,
    /// For check: a rule-pack expression (not JavaScript), such as blocks().mentions('Order placed') or field('product.price') < 90
    expression: Option<String>,
}

fn ours(text: impl Into<String>) -> Reply {
    Ok(own_text(text.into()))
}

async fn plan(call: Call<'_>, Arguments { action, name, overwrite, expression }: Arguments) -> Reply {
    let recording = call.recording.ok_or_else(LiveError::bug)?;
    match (action, name, expression) {
        (Request::Export, name, None) => export(call.session, recording, name, overwrite).await,
        (Request::Check, None, Some(expression)) if expression.len() <= MAX_CHECK_BYTES => {
            if !check::await_holding(call.session, &expression, Duration::ZERO).await? {
                return Err(Cause::Absent.says("The check does not hold on this page, so it was not added.").into());
            }
            if !recording.add_check(expression) {
                return Err(Cause::Limit
                    .says("The check holds, but the trace is full. Clear it and record less.")
                    .into());
            }
            ours("The check holds, and is in the plan.")
        }
        (Request::Clear, None, None) => match recording.clear(call.session) {
            true => {
                ours("The plan now starts by opening the current page. A replay has none of this session's cookies.")
            }
            false => ours("The plan is empty."),
        },
        _ => Err(LiveError::invalid(format!(
            "`name` goes with the action export, and check needs an `expression` of up to {MAX_CHECK_BYTES} bytes."
        ))),
    }
}

async fn export(session: &Session, recording: &Recording, name: Option<String>, overwrite: bool) -> Reply {
    let file = name.map(|name| Saved::named(&name, "yaml", session.browser().options())).transpose()?;
    let plan = recording.plan();
    if plan.steps.is_empty() {
        return Err(Cause::Absent.says("No step is recorded.").advising(Advice::OpenAndAct).into());
    }
    let (yaml, summary) = (plan.to_yaml(), summary(&plan));
    match file {
        Some(file) => {
            file.write(yaml, Access::Personal, overwrite, |path| Plan::load(path).is_ok()).await?;
            ours(format!("Saved as {} under --save-dir. {summary}", file.name))
        }
        None if count_tokens(&yaml) > PLAN_TOKENS => Err(Cause::Limit
            .says("The plan is too large for an answer. Give `name` to save it under --save-dir.")
            .into()),
        None => Ok(own_text(summary).into_iter().chain(page_text(yaml)).collect()),
    }
}

/// It names steps by number, since their ids are made of the page's words.
fn summary(plan: &Plan) -> String {
    let numbers = |fits: &dyn Fn(&str, Verb) -> bool| {
        let steps = (1..).zip(&plan.steps).filter(|(_, step)| {
            step.url.iter().chain(&step.value).chain(&step.options).any(|text| fits(text, step.action))
        });
        Some(steps.map(|(number, _): (usize, _)| number.to_string()).collect::<Vec<_>>().join(", "))
            .filter(|all| !all.is_empty())
    };
    let secret = numbers(&|text, verb| verb == Verb::Type && Secrets::names_in(text).next().is_some());
    let masked = numbers(&|text, _| text.contains(MASK));
    let notes = [
        Some(format!("The plan has {} step(s).", plan.steps.len())),
        plan.missing_steps.map(|steps| {
            format!("It lacks the last {steps}, since the trace is full, and will not run: clear it and record less.")
        }),
        secret.map(|steps| format!("Step(s) {steps} type a secret, which a replay takes from --secrets.")),
        masked.map(|steps| format!("In step(s) {steps}, {MASK} stands for a private value that must be written in.")),
    ];
    notes.into_iter().flatten().collect::<Vec<_>>().join(" ")
}
