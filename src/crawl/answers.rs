//! Decides what comes of an answer: a reading, a pause, or another try.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use jiff::Timestamp;

use super::error::Result;
use super::fetch::{Answer, Body, is_out_of_reach, may_pass};
use super::reading::{Finding, Visitor};
use super::run::{Crawl, Job, News, Step};
use super::task::{Rank, Role};
use super::{Outcome, Sitemaps};
use crate::loader::{LoadError, aside};
use crate::{LiveError, NetError};

const TRIES_AT_A_RATE_LIMIT: u8 = 5;
const TRIES_AT_A_FAULT: u8 = 3;

impl Crawl<'_> {
    pub fn take_answer(&mut self, mut job: Job, answer: Answer) -> Result<()> {
        (job.pause, job.sitemaps) = (answer.pause, answer.sitemaps);
        self.lane(job.lane()).end_request(answer.terms);
        if let Some(asked) = job.pause {
            let time = if asked.is_zero() { Duration::from_secs(1 << job.task.tries) } else { asked };
            let until = Timestamp::now().as_second().saturating_add_unsigned(time.as_secs().saturating_add(1));
            self.frontier.journal.ledger.pauses.insert(job.lane(), until);
            self.lane(job.lane()).pause(time);
        }
        match answer.body {
            // The file may be back later, and until then every page would be refused.
            Err(LoadError::Open(LiveError::Net(cause @ NetError::RobotsUnreadable { .. })))
                if !matches!(job.task.role, Role::Start | Role::Sitemap) =>
            {
                self.lane(job.lane()).halted = Some(cause.to_string());
                self.release(&job);
                Ok(())
            }
            body if job.task.role == Role::Sitemap => self.take_sitemap_answer(&job, body),
            body => {
                let (shared, cores) = (self.shared.clone(), self.shared.cores.clone());
                let read = move || {
                    let visitor = Visitor { shared: &shared, task: &job.task, asked_for: &job.address };
                    let finding = catch_unwind(AssertUnwindSafe(|| match &body {
                        Ok(Body::Page(page)) => visitor.read(page),
                        Ok(Body::Unopened) => visitor.unopened(),
                        Ok(_) => Err(visitor.crashed()),
                        Err(error) => Err(visitor.unloaded(error)),
                    }));
                    let finding = finding.unwrap_or_else(|_| Err(visitor.crashed()));
                    Step::Read(job, finding)
                };
                self.steps.spawn(async move {
                    let _core = cores.acquire().await;
                    aside(read).await
                });
                Ok(())
            }
        }
    }

    fn take_sitemap_answer(&mut self, job: &Job, body: std::result::Result<Body, LoadError>) -> Result<()> {
        self.release(job);
        self.frontier.remove(job.place, &job.task)?;
        let may_pass = match &body {
            Ok(Body::Sitemap(file)) => may_pass(file.status),
            body => body.as_ref().is_err_and(is_out_of_reach),
        };
        if self.try_again(job, job.pause.is_some(), may_pass && !job.task.is_guess)? {
            return Ok(());
        }
        let waited = self.frontier.journal.ledger.last_number;
        let fault = match body {
            Ok(Body::Sitemap(file)) => self.take_sitemap(job.lane(), &job.task, &file)?,
            body => body.err().filter(|_| !job.task.is_guess).map(|error| error.to_string()),
        };
        if let Some(why) = fault {
            let ledger = &mut self.frontier.journal.ledger;
            ledger.tally.failed_starts += u64::from(job.task.depth == 0 && ledger.last_number == waited);
            (self.tell)(News::Trouble { url: &job.task.url, why: &format!("this sitemap is not used whole: {why}") });
        }
        Ok(())
    }

    pub fn take_finding(&mut self, mut job: Job, finding: Finding) -> Result<()> {
        self.release(&job);
        // It stays in the queue for a run with a higher limit.
        if self.room() == 0 {
            return Ok(());
        }
        self.frontier.remove(job.place, &job.task)?;
        let landed = finding.as_ref().ok().map(|reading| reading.here.url.clone());
        match finding {
            Ok(reading) => {
                self.lane(job.lane()).note_read();
                self.settle_page(&job, *reading)?;
            }
            Err(miss) => {
                // A challenge is not asked for again, unless it says when to come back.
                let is_limited = job.pause.is_some_and(|asked| !asked.is_zero() || miss.outcome != Outcome::BotBlocked);
                if self.try_again(&job, is_limited, miss.may_pass)? {
                    return Ok(());
                }
                self.lane(job.lane()).note_failure(miss.outcome, miss.may_pass);
                self.settle_miss(&job, miss)?;
            }
        }
        let is_all_there_is = self.shared.plan.sitemaps == Sitemaps::Only;
        match landed.or_else(|| is_all_there_is.then(|| job.address.url.clone())).filter(|_| job.task.surveys) {
            Some(start) => self.survey(job.lane(), &start, std::mem::take(&mut job.sitemaps)),
            None => Ok(()),
        }
    }

    /// Queues a job anew, unless it has had its tries.
    fn try_again(&mut self, job: &Job, is_limited: bool, may_pass: bool) -> Result<bool> {
        let most = if is_limited { TRIES_AT_A_RATE_LIMIT } else { TRIES_AT_A_FAULT * u8::from(may_pass) };
        let (mut task, lane) = (job.task.clone(), self.lane(job.lane()));
        task.tries += u8::from(lane.halted.is_none());
        if task.tries >= most {
            return Ok(false);
        } else if !is_limited {
            lane.wait(Duration::from_millis(500) * task.tries.into());
        }
        // At a rate limit it goes first, so that one page and not all of them try the site's patience.
        self.frontier.push_at(job.lane(), if is_limited { Rank::Urgent } else { task.rank }, &task).map(|()| true)
    }

    fn release(&mut self, job: &Job) {
        self.in_hand.remove(&job.address.key);
        self.lane(job.lane()).taken.retain(|place| *place != job.place);
    }
}
