//! Tells on standard error how a crawl goes, and how it ended.

use std::io::IsTerminal;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::Secrets;
use crate::cli::Failure;
use crate::crawl::{Ending, Follow, Journal, News, Outcome, Plan, Sitemaps, Tally};

pub struct Reporter {
    progress: ProgressBar,
    secrets: Secrets,
    began: Instant,
    is_kept: bool,
    /// What to try if nothing is written.
    advice: &'static str,
}

impl Reporter {
    pub fn new(plan: &Plan, journal: &Journal, has_file: bool, secrets: Secrets) -> Self {
        let tally = journal.tally();
        if tally.waiting > 0 {
            tracing::info!("going on after {}, {}", records(tally), waiting(tally));
        }
        // Records on the same terminal would tear it.
        let shows = std::io::stderr().is_terminal() && (has_file || !std::io::stdout().is_terminal());
        let progress = if shows { ProgressBar::new_spinner() } else { ProgressBar::hidden() };
        if shows {
            let style = ProgressStyle::with_template("{spinner} {human_pos} records{msg} in {elapsed}");
            progress.set_style(style.unwrap_or_else(|_| ProgressStyle::default_spinner()));
            progress.enable_steady_tick(Duration::from_millis(200));
        }
        let advice = match (plan.follow, plan.sitemaps) {
            (Follow::Items, _) => "; for --follow items, start at a page whose map lists the items",
            (_, Sitemaps::Only) => "; `pagelens discover` shows whether the site has a sitemap",
            _ => "",
        };
        Self { progress, secrets, began: Instant::now(), is_kept: journal.is_kept, advice }
    }

    pub fn tell(&self, news: News) {
        match news {
            News::Progress(tally) => {
                self.progress.set_position(tally.records);
                self.progress.set_message(format!(", {} waiting", tally.waiting));
            }
            News::Trouble { url, why } => {
                self.progress.suspend(|| tracing::warn!("{}", self.secrets.conceal(&format!("{url} : {why}"))));
            }
        }
    }

    pub fn finished_earlier(&self, tally: &Tally) -> Result<(), Failure> {
        self.progress.finish_and_clear();
        tracing::info!("this crawl has finished, and nothing was added; --restart begins anew. {}", counts(tally));
        self.verdict(tally)
    }

    pub fn end(&self, ending: &Ending) -> Result<(), Failure> {
        let Ending { tally, is_finished, is_at_limit, halted } = ending;
        self.progress.finish_and_clear();
        tracing::info!("{} in {:.1} s. {}", records(tally), self.began.elapsed().as_secs_f32(), counts(tally));
        let left = waiting(tally);
        let later = |how: &str| if self.is_kept { format!("; the same command goes on{how}") } else { String::new() };
        if !halted.is_empty() {
            let sites: Vec<_> = halted.iter().map(|(site, why)| format!("{site} was given up: {why}")).collect();
            return Err(Failure::Job(format!(
                "{}. The crawl ended early, {left}{}",
                sites.join("; "),
                later(" later")
            )));
        } else if *is_at_limit {
            tracing::warn!("stopped at --limit, {left}{}", later(" with a higher limit"));
        } else if !is_finished {
            return Err(Failure::Job(format!("the crawl was interrupted, {left}{}", later(""))));
        }
        self.verdict(tally)
    }

    fn verdict(&self, tally: &Tally) -> Result<(), Failure> {
        match (tally.failed_starts, tally.of(Outcome::Ok)) {
            (0, 0) => Err(Failure::Job(format!("no page was written; the counts say why{}", self.advice))),
            (0, _) => Ok(()),
            (1, _) => Err(Failure::Job("a start page could not be read".into())),
            (failed, _) => Err(Failure::Job(format!("{failed} start pages could not be read"))),
        }
    }
}

fn counts(tally: &Tally) -> String {
    let others = tally.outcomes.iter().filter(|&(&outcome, &count)| outcome != Outcome::Ok && count > 0);
    let others: String = others.map(|(outcome, count)| format!(", {}: {count}", outcome.name())).collect();
    format!("ok: {}{others}", tally.of(Outcome::Ok))
}

fn records(tally: &Tally) -> String {
    format!("{} record{}", tally.records, if tally.records == 1 { "" } else { "s" })
}

fn waiting(tally: &Tally) -> String {
    match tally.waiting {
        0 => "with only sitemaps left to read".into(),
        1 => "with 1 address waiting".into(),
        count => format!("with {count} addresses waiting"),
    }
}
