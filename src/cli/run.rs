//! `pagelens run`: replays a plan, and prints a JSON report.

use std::path::PathBuf;
use std::time::Duration;

use url::Url;

use super::serve::stop_on_signal;
use super::{Failure, Settings, print};
use crate::Browser;
use crate::plan::Plan;
use crate::replay::{self, Report, Status, Terms};

#[derive(clap::Args)]
pub struct Arguments {
    /// A YAML plan, as the `plan` tool exports it
    plan: PathBuf,
    /// Validate the plan and list its steps, with no browser
    #[arg(long)]
    dry_run: bool,
    /// Let this step click, type or otherwise change something. Repeatable
    #[arg(long, value_name = "ID", value_delimiter = ',')]
    confirm_step: Vec<String>,
    /// Confirm every step
    #[arg(long, short)]
    yes: bool,
    /// Run on this origin in place of the one that the plan opens first, such as https://staging.example.com
    #[arg(long, value_name = "URL", value_parser = origin)]
    origin: Option<String>,
    /// How long a step waits for its control, text or check
    #[arg(long, value_name = "SECONDS", default_value_t = 10, value_parser = clap::value_parser!(u64).range(..=3600))]
    step_timeout: u64,
}

fn origin(text: &str) -> Result<String, String> {
    let url = Url::parse(text).ok().filter(|url| url.origin().is_tuple() && url.path() == "/" && url.query().is_none());
    url.map(|url| url.origin().ascii_serialization()).ok_or_else(|| "give a scheme and a host, with no path".into())
}

pub fn run(arguments: &Arguments, settings: &Settings) -> Result<(), Failure> {
    let mut plan = Plan::load(&arguments.plan)
        .map_err(|faults| Failure::Job(faults.to_string().trim_start_matches("error: ").to_owned()))?;
    if let Some(origin) = &arguments.origin {
        move_to(&mut plan, origin);
    }
    let ids: Vec<_> = plan.steps.iter().map(|step| step.id.clone()).collect();
    if let Some(unknown) = arguments.confirm_step.iter().find(|id| !ids.contains(id)) {
        return Err(Failure::Usage(format!("the plan has no step {unknown:?}; --dry-run lists its steps")));
    }
    let terms = Terms {
        confirmed: if arguments.yes { ids } else { arguments.confirm_step.clone() },
        patience: Duration::from_secs(arguments.step_timeout),
    };
    if arguments.dry_run { settings.har.refuse_with("--dry-run") } else { settings.har.check_writable() }?;
    let browser = settings.browser(settings.packs()?);
    let runtime =
        tokio::runtime::Runtime::new().map_err(|cause| Failure::Job(format!("cannot start threads: {cause}")))?;
    let report = runtime.block_on(replay(&plan, (!arguments.dry_run).then_some(&terms), &browser))?;
    let finished = runtime.block_on(browser.finish());
    let report = browser.gate().for_logs(report);
    let printed = print(&format!("{:#}", serde_json::json!(report)));
    finished?;
    verdict(&report, &terms).and(printed)
}

/// Without terms, it only validates.
async fn replay(plan: &Plan, terms: Option<&Terms>, browser: &Browser) -> Result<Report, Failure> {
    let (mut session, mut report) = (browser.session(), Report::new(plan));
    let faults = replay::faults(plan, &session).await.join("\n");
    if !faults.is_empty() {
        return Err(Failure::Job(format!("the plan has faults, and no step was taken\n{faults}")));
    }
    if let Some(terms) = terms {
        stop_on_signal()?.run_until_cancelled(replay::run(plan, terms, &mut session, &mut report)).await;
    }
    Ok(report)
}

fn move_to(plan: &mut Plan, origin: &str) {
    let mut recorded = None;
    for written in plan.steps.iter_mut().filter_map(|step| step.url.as_mut()) {
        let Ok(url) = Url::parse(written) else { continue };
        if *recorded.get_or_insert_with(|| url.origin()) == url.origin() {
            // Parsing spells the mark of a value that was left out in a way that validation would miss.
            if !written.contains(crate::page::MASK) {
                *written = format!("{origin}{}", &url[url::Position::BeforePath..]);
            }
        }
    }
}

fn verdict(report: &Report, terms: &Terms) -> Result<(), Failure> {
    let Some(last) = report.steps.iter().find(|step| step.status == report.status) else { return Ok(()) };
    let id = &last.id;
    Err(Failure::Job(match report.status {
        Status::Failed => format!("step {id:?} failed. {}", last.error.as_deref().unwrap_or_default()),
        Status::Interrupted => format!("stopped during step {id:?}, whose action may have been taken"),
        Status::NeedsConfirmation => {
            let open = report.steps.iter().filter(|step| step.changes && !terms.confirmed.contains(&step.id));
            let open = open.map(|step| step.id.as_str()).collect::<Vec<_>>().join(",");
            format!("stopped before step {id:?}, which may change something; add --yes, or --confirm-step {open}")
        }
        _ => return Ok(()),
    }))
}
