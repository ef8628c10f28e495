//! `pagelens map --batch`: a list of pages in, and JSON Lines or CSV out, on all cores.

use std::io::IsTerminal;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value, json};

use super::order::Order;
use crate::Snapshot;
use crate::cli::output::Mapper;
use crate::cli::source::{self, Opener};
use crate::cli::table::Keys;
use crate::cli::{Failure, print};
use crate::diagnostic::OUR_FAULT;
use crate::records::{Columns, Entry, Job, Jobs};
use crate::text::scrub;

pub const KEYS: Keys = Keys { before: &["id", "url"], after: &["error"], others: &["warning", "engine"] };

/// Ends with a failure if any job failed, after all have been answered.
pub fn run(
    (name, jobs): (String, Jobs),
    mapper: &Mapper,
    opener: &Opener,
    columns: Option<&Columns>,
) -> Result<(), Failure> {
    columns.map_or(Ok(()), |columns| print(&columns.header()))?;
    let jobs = Mutex::new(jobs);
    let order = Order::default();
    let next_entry = || -> Result<_, Failure> {
        let mut jobs = jobs.lock().unwrap_or_else(PoisonError::into_inner);
        let entry = jobs.next().transpose().map_err(|why| Failure::Job(format!("{name}: {why}")))?;
        Ok(entry.inspect(|entry| order.begin(entry.line)))
    };
    let (progress, failed) = (progress_bar(), AtomicUsize::new(0));
    let work = || -> Result<(), Failure> {
        while let Some(Entry { line, id, job }) = next_entry()? {
            let (url, is_matched_by_id) =
                (job.as_ref().ok().and_then(Job::url).map(|url| scrub(url).to_string()), id.is_some());
            // A bare number could be another job's id.
            let answer = answer(id.unwrap_or_else(|| format!("line {line}").into()), job, mapper, opener);
            if answer.get("error").is_some() {
                progress.set_message(format!(", {} failed", failed.fetch_add(1, Ordering::Relaxed) + 1));
            }
            match columns {
                Some(columns) => order.end(line, rows(answer, url, columns), false),
                None => order.end(line, answer.to_string(), is_matched_by_id),
            }?;
            progress.inc(1);
        }
        Ok(())
    };
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let outcome = std::thread::scope(|scope| {
        let workers: Vec<_> = (0..cores).map(|_| scope.spawn(work)).collect();
        workers
            .into_iter()
            .try_for_each(|worker| worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    });
    progress.finish_and_clear();
    outcome?;
    if progress.position() == 0 {
        tracing::warn!("{name} held no job");
    }
    match failed.into_inner() {
        0 => Ok(()),
        failed => Err(Failure::Job(format!(
            "{failed} of {} jobs failed; each answer says why under \"error\"",
            progress.position()
        ))),
    }
}

/// What no column holds goes to standard error.
fn rows(mut answer: Value, url: Option<String>, columns: &Columns) -> String {
    for key in ["error", "warning"].into_iter().filter(|key| !columns.shows(key)) {
        if let Some(text) = answer[key].as_str() {
            tracing::warn!("{}: {text}", answer["id"]);
        }
    }
    answer["url"] = url.into();
    columns.rows(&answer)
}

fn answer(id: Value, job: Result<Job, String>, mapper: &Mapper, opener: &Opener) -> Value {
    let work = || {
        let page = match job? {
            Job::File(file, url) => source::from_file(&file, url.as_deref(), &mapper.limits)?,
            Job::Html(html, url) => {
                Snapshot::from_html_within(&html, url.as_deref(), &mapper.limits).map_err(|cause| cause.to_string())?
            }
            Job::Address(url) => opener.open(&url)?,
        };
        let (output, warning) = mapper.output(&page)?;
        let mut answer = json!({"id": id, "output": output});
        warning.into_iter().for_each(|warning| answer["warning"] = warning.into());
        page.engine().into_iter().for_each(|engine| answer["engine"] = engine.into());
        Ok(answer)
    };
    // A fault of ours on one page must not lose the rest of a long batch.
    let outcome = catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(OUR_FAULT.into()));
    outcome.unwrap_or_else(|error: String| json!({"id": id, "error": scrub(&error)}))
}

/// Shown on a terminal, unless the answers go there too and would tear it.
fn progress_bar() -> ProgressBar {
    if !std::io::stderr().is_terminal() || std::io::stdout().is_terminal() {
        return ProgressBar::hidden();
    }
    let style = ProgressStyle::with_template("{spinner} {human_pos} pages{msg} in {elapsed}, {per_sec}");
    ProgressBar::new_spinner().with_style(style.unwrap_or_else(|_| ProgressStyle::default_spinner()))
}
