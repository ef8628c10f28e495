//! Waits for the controls of a step, and describes anew those that have changed.

use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;
use tokio::time::{Instant, sleep};

use super::ballot::{Ballot, Model, Verdict};
use super::doubts::is_akin;
use super::matching::{Candidate, Found, describe, find, identity_of};
use super::trace::Trace;
use crate::action::Target;
use crate::driver::answer::{Cause, LiveError, Result, quote};
use crate::driver::privacy::Secrets;
use crate::driver::session::Session;
use crate::driver::tabs::catch_up;
use crate::driver::view::{Goal, Item, View, off_thread};
use crate::plan::{Control, Step};
use crate::text::fold;

pub const POLL: Duration = Duration::from_millis(100);
/// How long the very control gets to show, before one that is only like it is taken.
const HEALING_DELAY: Duration = Duration::from_secs(1);

/// How a step's controls are looked for.
#[derive(Clone, Copy)]
pub struct Search<'m> {
    pub limit: Duration,
    /// It is asked if none or several fit once the limit is over.
    pub model: Option<&'m dyn Model>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Healer {
    Matcher,
    Model,
}

/// A description that fits the page as it is now.
pub struct Mend {
    /// The step's key that holds it.
    pub key: &'static str,
    pub control: Control,
}

/// What became of a step, as far as it got.
#[derive(Default)]
pub struct Taken {
    /// How an answer would name the control that was found.
    pub control: Option<String>,
    /// The keys of its descriptions that no longer fit.
    pub healed: Vec<&'static str>,
    pub healer: Option<Healer>,
    /// What came of asking the model.
    pub model: Option<String>,
    pub mends: Vec<Mend>,
}

/// The step's `control` and `to`, as far as it has them. Nothing is done to the page.
pub async fn await_controls(
    session: &mut Session,
    step: &Step,
    search: Search<'_>,
    taken: &mut Taken,
) -> Result<[Option<Target>; 2]> {
    let (secrets, mut targets) = (session.browser().options().secrets.clone(), [None, None]);
    for (target, (key, wanted)) in targets.iter_mut().zip([("control", &step.control), ("to", &step.to)]) {
        let Some(wanted) = wanted else { continue };
        let (view, found) = look_for(session, wanted, search.limit).await?;
        // An optional step's control is often rightly absent, and another must not stand in for it.
        let (reference, is_by_model) = match (&found, search.model.filter(|_| !step.optional)) {
            (Found::One(reference, _), _) => (*reference, false),
            (_, Some(model)) => match ask(model, &view, (step, wanted), &found, &secrets).await {
                Verdict::Chose(reference) => (reference, true),
                verdict => {
                    taken.model = Some(verdict.to_string());
                    return Err(refusal(&view, wanted, &found));
                }
            },
            (_, None) => return Err(refusal(&view, wanted, &found)),
        };
        let item = view.item(Goal::Ref(reference)).ok_or_else(LiveError::bug)?;
        let healed = match found {
            Found::One(_, healed) => healed,
            _ => differences(wanted, &patched(&view, item, wanted)),
        };
        if is_by_model {
            (taken.healer, taken.model) = (Some(Healer::Model), Some(Verdict::Chose(reference).to_string()));
        }
        if is_by_model || !healed.is_empty() {
            taken.healer.get_or_insert(Healer::Matcher);
            taken.mends.extend(mended(&view, item, wanted, &secrets).map(|control| Mend { key, control }));
        }
        taken.control.get_or_insert_with(|| item.label());
        taken.healed.extend(healed);
        *target = Some(Target::Ref(reference));
    }
    Ok(targets)
}

/// The last look that was taken, and what the description means in it.
async fn look_for(session: &mut Session, wanted: &Control, limit: Duration) -> Result<(Arc<View>, Found)> {
    let (start, mut last) = (Instant::now(), None);
    session
        .within(limit, async |tabs| {
            loop {
                let (view, wanted) = (tabs.active()?.look().await?, wanted.clone());
                let (found, view) = off_thread(move || (find(&view, &wanted), view)).await?;
                let patience = match &found {
                    Found::One(_, healed) if healed.is_empty() => Duration::ZERO,
                    Found::One(..) => limit.min(HEALING_DELAY),
                    _ => limit,
                };
                if start.elapsed() >= patience {
                    last = Some((view, found));
                    return Ok(());
                }
                sleep(POLL).await;
                catch_up(tabs).await?;
            }
        })
        .await?;
    last.ok_or_else(LiveError::bug)
}

async fn ask(
    model: &dyn Model,
    view: &View,
    (step, wanted): (&Step, &Control),
    found: &Found,
    secrets: &Secrets,
) -> Verdict {
    let offered = Candidate::all(view, |item| match found {
        Found::Several(all) => all.contains(&item.reference),
        _ => is_akin(item.role, &wanted.role),
    });
    // A recorded id only repeats the step, but a person's may say which control was meant.
    let hint = if step.id.starts_with(&step.slug()) { "" } else { &step.id };
    Ballot::of(view, wanted, hint, &offered, secrets).put_to(model).await
}

fn refusal(view: &View, wanted: &Control, found: &Found) -> LiveError {
    let (cause, why, others) = match found {
        Found::Several(all) => {
            (Cause::Ambiguous, "is ambiguous. Give it a `row`, `heading` or `nth` that fits one of these.", &all[..])
        }
        Found::Nothing(near) if !near.is_empty() => {
            (Cause::Absent, "is not on the page. These differ in `name`, `row` or `heading`.", &near[..])
        }
        _ => (Cause::Absent, "is not on the page.", &[][..]),
    };
    let (role, name) = (quote(&wanted.role, 30), quote(&wanted.name, 80));
    cause.says(format!("Nothing was done: the {role} {name:?} {why}")).among(view.candidates(others)).into()
}

/// The description with only what no longer fits replaced. A key that its author left out stays out.
fn patched(view: &View, item: &Item, wanted: &Control) -> Control {
    let (fresh, old) = (describe(view, item), wanted.clone());
    let is_renamed = fold(&old.name) != fold(&fresh.name);
    let own = Candidate::all(view, |other| other.node == item.node);
    let is_in_row = own.iter().all(|own| old.row.iter().all(|piece| own.row_has(piece)));
    let has_heading = *identity_of(wanted).heading == *fresh.heading.as_deref().unwrap_or_default();
    Control {
        role: fresh.role,
        name: if is_renamed { fresh.name } else { old.name },
        exact: old.exact || is_renamed && fresh.exact,
        row: if is_in_row { old.row } else { fresh.row },
        heading: if has_heading { old.heading } else { old.heading.and(fresh.heading) },
        link: old.link.and(fresh.link),
        field: old.field.and(fresh.field),
        nth: old.nth,
    }
}

fn differences(old: &Control, new: &Control) -> Vec<&'static str> {
    let [old, new] = [old, new].map(|control| serde_json::json!(control));
    ["role", "name", "row", "heading", "link", "field"].into_iter().filter(|key| old[key] != new[key]).collect()
}

/// A description that holds nothing confidential, and by which the matcher alone finds this control.
fn mended(view: &View, item: &Item, wanted: &Control, secrets: &Secrets) -> Option<Control> {
    [patched(view, item, wanted), describe(view, item)].into_iter().find_map(|mut control| {
        Trace::default().redact_control(&mut control, secrets);
        let found = find(view, &control);
        matches!(found, Found::One(reference, healed) if reference == item.reference && healed.is_empty())
            .then_some(control)
    })
}
