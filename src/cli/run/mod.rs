//! `pagelens run`: replays or checks a plan, and prints a JSON report.

mod origin;
mod verdict;

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::serve::stop_on_signal;
use super::{Failure, Settings, print, runtime};
use crate::author::edit::Draft;
use crate::disk::{self, Access};
use crate::driver::plans::Model;
use crate::plan::Plan;
use crate::replay::{self, Report, Status, Terms};
use crate::text::{printable, scrub};
use crate::{Browser, Consent};
use verdict::verdict;

#[derive(clap::Args)]
pub struct Arguments {
    /// A YAML plan, as the `plan` tool exports it
    plan: PathBuf,
    /// Validate the plan and list its steps, with no browser
    #[arg(long)]
    dry_run: bool,
    /// Open the plan's addresses and look for its controls, but click and type nothing, and answer no cookie banner
    #[arg(long, conflicts_with = "dry_run")]
    check: bool,
    /// Let this step click, type or otherwise change something. Repeatable
    #[arg(long, value_name = "ID", value_delimiter = ',')]
    confirm_step: Vec<String>,
    /// Confirm every step
    #[arg(long, short)]
    yes: bool,
    /// Run on this origin in place of the one that the plan opens first, such as https://staging.example.com
    #[arg(long, value_name = "URL", value_parser = origin::parse)]
    origin: Option<String>,
    /// How long a step waits for its control, text or check
    #[arg(long, value_name = "SECONDS", default_value_t = 10, value_parser = clap::value_parser!(u64).range(..=3600))]
    step_timeout: u64,
    /// Write the report to this file too
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// Once the run has passed, write the controls that were healed back into the plan's file
    #[arg(long, conflicts_with_all = ["dry_run", "check"])]
    save_healed: bool,
    /// Where no control fits a step or several do, let the model at --heal-url pick one
    #[cfg(feature = "heal")]
    #[arg(long)]
    ask_model: bool,
    #[cfg(feature = "heal")]
    #[command(flatten)]
    model: crate::heal::ModelFlags,
}

pub fn run(arguments: &Arguments, settings: &Settings) -> Result<(), Failure> {
    let file = arguments.report.as_deref();
    file.map_or(Ok(()), |file| check_report_file(file, &arguments.plan))?;
    let (report, outcome) = match replay(arguments, settings) {
        Ok(ran) => ran,
        Err(failure) => {
            // An earlier run's report must not pass for this one's.
            write_report(file, &Report::of_no_run(scrub(&failure.to_string()).trim_start_matches("error: ")))?;
            return Err(failure);
        }
    };
    let (written, printed) = (write_report(file, &report), print(&report.to_json()));
    written.and(outcome).and(printed)
}

/// Fails by itself if no step was taken.
fn replay(arguments: &Arguments, settings: &Settings) -> Result<(Report, Result<(), Failure>), Failure> {
    // Opened first, so that it notices a change to the file at any later time.
    let draft = arguments.save_healed.then(|| open_for_change(&arguments.plan)).transpose()?;
    let mut plan = Plan::load(&arguments.plan).map_err(failed)?;
    let recorded = arguments.origin.as_ref().and_then(|origin| origin::move_to(&mut plan, origin));
    let ids: Vec<_> = plan.steps.iter().map(|step| step.id.clone()).collect();
    if let Some(unknown) = arguments.confirm_step.iter().find(|id| !ids.contains(id)) {
        return Err(Failure::Usage(format!("the plan has no step {unknown:?}; --dry-run lists its steps")));
    }
    let model = model(arguments, settings)?;
    let terms = Terms {
        confirmed: if arguments.yes { ids } else { arguments.confirm_step.clone() },
        patience: Duration::from_secs(arguments.step_timeout),
        model: model.as_deref(),
    };
    if arguments.dry_run { settings.har.refuse_with("--dry-run") } else { settings.har.check_writable() }?;
    let mut options = settings.browser_options();
    options.consent = arguments.check.then_some(Consent::Leave).or(options.consent);
    let browser = Browser::new(settings.packs()?, options);
    let runtime = runtime()?;
    let mut report = runtime.block_on(take_steps(&plan, arguments, &terms, &browser))?;
    let finished = runtime.block_on(browser.finish());
    if let Some((origin, recorded)) = arguments.origin.as_ref().zip(recorded) {
        origin::move_back(&mut report, origin, &recorded);
    }
    let draft = draft.filter(|_| report.status == Status::Passed);
    let saved = draft.map_or(Ok(()), |draft| replay::save_healed(&plan, draft, &mut report));
    let saved = saved.map_err(|fault| failed(format!("{fault}\nThe run passed, but the plan stays as it was.")));
    let report = browser.gate().for_logs(report);
    let outcome = finished.map_err(Failure::from).and(verdict(&report, &terms.confirmed)).and(saved);
    Ok((report, outcome))
}

async fn take_steps(
    plan: &Plan,
    arguments: &Arguments,
    terms: &Terms<'_>,
    browser: &Browser,
) -> Result<Report, Failure> {
    let (mut session, mut report) = (browser.session(), Report::new(plan));
    let faults = replay::faults(plan, &session).await.join("\n");
    if !faults.is_empty() {
        return Err(Failure::Job(format!("the plan has faults, and no step was taken\n{faults}")));
    }
    if arguments.check {
        stop_on_signal()?.run_until_cancelled(replay::preview(plan, terms, &mut session, &mut report)).await;
    } else if !arguments.dry_run {
        stop_on_signal()?.run_until_cancelled(replay::run(plan, terms, &mut session, &mut report)).await;
    }
    Ok(report)
}

#[cfg(feature = "heal")]
fn model(arguments: &Arguments, settings: &Settings) -> Result<Option<Box<dyn Model>>, Failure> {
    let wrong = |why: &str| Err(Failure::Usage(why.into()));
    match arguments.ask_model {
        true => match arguments.model.endpoint(&settings.net.options()).map_err(Failure::Usage)? {
            Some(endpoint) => Ok(Some(Box::new(endpoint))),
            None => wrong("--ask-model needs a model; set PAGELENS_HEAL_URL and PAGELENS_HEAL_MODEL"),
        },
        false if arguments.model.is_on_command_line() => wrong("a run asks no model unless told to; add --ask-model"),
        false => Ok(None),
    }
}

#[cfg(not(feature = "heal"))]
fn model(_: &Arguments, _: &Settings) -> Result<Option<Box<dyn Model>>, Failure> {
    Ok(None)
}

fn failed(fault: impl Display) -> Failure {
    Failure::Job(fault.to_string().trim_start_matches("error: ").to_owned())
}

fn open_for_change(plan: &Path) -> Result<Draft, Failure> {
    let tried = match plan.metadata() {
        Ok(old) if old.is_file() => disk::try_replacing(plan, Access::Usual),
        Ok(_) => Err(std::io::Error::other("it is no file")),
        Err(_) => Ok(()),
    };
    let plan_name = plan.display();
    tried.map_err(|cause| Failure::Usage(format!("cannot write {plan_name}: {cause}; leave out --save-healed")))?;
    Draft::open(plan).map_err(failed)
}

/// A slip in the order of two arguments must not cost a plan.
fn check_report_file(path: &Path, plan: &Path) -> Result<(), Failure> {
    let is_own_plan = || path.canonicalize().ok() == plan.canonicalize().ok();
    let tried = match path.is_file() && (is_own_plan() || Plan::load(path).is_ok()) {
        true => Err(std::io::Error::other("it is a plan")),
        false => disk::try_replacing(path, Access::Usual),
    };
    tried.map_err(|cause| {
        Failure::Usage(format!("cannot write {}: {cause}; give --report another file", path.display()))
    })
}

fn write_report(path: Option<&Path>, report: &Report) -> Result<(), Failure> {
    let Some(path) = path else { return Ok(()) };
    let text = format!("{}\n", printable(&report.to_json()));
    disk::replace(path, text.as_bytes(), Access::Usual)
        .map_err(|cause| Failure::Job(format!("cannot write {}: {cause}", path.display())))
}
