//! `pagelens map --batch`: JSON Lines in and out, on all cores.

use std::io::{BufRead, BufReader, IsTerminal, Read, Stdin};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value, json};

use super::Mapper;
use super::job::{self, Job};
use super::order::Order;
use crate::Snapshot;
use crate::cli::Failure;
use crate::cli::source::{self, Opener};
use crate::text::scrub;

/// Ends with a failure if any job failed, after all have been answered.
pub fn run(mapper: &Mapper, opener: &Opener) -> Result<(), Failure> {
    // A stream in UTF-16 must be decoded before it can be cut into lines.
    let input =
        BufReader::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(std::io::stdin()));
    let lines = Mutex::new(Lines { input, number: 0, longest: mapper.limits.bytes.saturating_mul(2).max(1 << 20) });
    let order = Order::default();
    let next_line = || -> Result<_, Failure> {
        let mut lines = lines.lock().unwrap_or_else(PoisonError::into_inner);
        Ok(lines.next()?.inspect(|(number, _)| order.begin(*number)))
    };
    let (progress, failed) = (progress_bar(), AtomicUsize::new(0));
    let work = || -> Result<(), Failure> {
        while let Some((number, line)) = next_line()? {
            let (id, job) = job::read(number, &line);
            let has_id = id.is_some();
            // A bare number could be another job's id.
            let answer = answer(id.unwrap_or_else(|| format!("line {number}").into()), job, mapper, opener);
            if answer.get("error").is_some() {
                progress.set_message(format!(", {} failed", failed.fetch_add(1, Ordering::Relaxed) + 1));
            }
            order.end(number, answer.to_string(), has_id)?;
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
        tracing::warn!("standard input held no job");
    }
    match failed.into_inner() {
        0 => Ok(()),
        failed => Err(Failure::Job(format!(
            "{failed} of {} jobs failed; each answer says why under \"error\"",
            progress.position()
        ))),
    }
}

/// The lines of standard input. A worker takes one only when it is free, so memory stays flat.
struct Lines {
    input: BufReader<DecodeReaderBytes<Stdin, Vec<u8>>>,
    number: usize,
    /// Room for a page at the limit, with JSON's escapes.
    longest: usize,
}

impl Lines {
    /// The next line that is not blank, with its number. An overlong one is cut, and so fails as a job.
    fn next(&mut self) -> Result<Option<(usize, Vec<u8>)>, Failure> {
        let unreadable = |cause| Failure::Job(format!("cannot read standard input: {cause}"));
        let input = &mut self.input;
        loop {
            let mut line = Vec::new();
            match input.by_ref().take(self.longest as u64).read_until(b'\n', &mut line).map_err(unreadable)? {
                0 => return Ok(None),
                read if read == self.longest && !line.ends_with(b"\n") => {
                    input.skip_until(b'\n').map_err(unreadable)?;
                }
                _ => {}
            }
            self.number += 1;
            if !line.trim_ascii().is_empty() {
                return Ok(Some((self.number, line)));
            }
        }
    }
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
    let outcome = catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|_| Err("pagelens failed on this page; please report it with the page attached".into()));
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
