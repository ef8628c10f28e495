//! The pace of each site, and when to leave it alone.

use std::time::{Duration, Instant};

use super::Outcome;
use super::store::Place;

/// A site that asks for a longer pause is left for a later run.
const LONGEST_PAUSE: Duration = Duration::from_secs(10 * 60);
/// Between requests after a rate limit. It doubles with each further one, and wears off as pages come.
const FIRST_BRAKE: Duration = Duration::from_millis(100);
const HARDEST_BRAKE: Duration = Duration::from_secs(30);
/// A `Crawl-delay` beyond this is no time that a clock can count to.
const LONGEST_DELAY: Duration = Duration::from_secs(365 * 24 * 60 * 60);
/// The strain at which a site is given up.
const BREAKING_POINT: u32 = 100;

/// How fast a site may be asked.
#[derive(Clone, Copy)]
pub struct Terms {
    /// From the start of one request to that of the next.
    pub gap: Duration,
    /// From the end of one to the start of the next. With any, there is one at a time.
    pub delay: Duration,
}

#[derive(Default)]
pub struct Lane {
    /// The tasks that are being fetched or read.
    pub taken: Vec<Place>,
    /// Why no more is asked of it in this run.
    pub halted: Option<String>,
    requests: usize,
    /// Unknown until the first answer.
    terms: Option<Terms>,
    ready_at: Option<Instant>,
    brake: Duration,
    strain: u32,
    pages_read: u32,
}

pub enum Turn {
    Now,
    At(Instant),
    /// When a request has ended.
    Later,
}

impl Lane {
    pub fn turn(&self, concurrency: usize, now: Instant) -> Turn {
        let is_free = self.terms.is_some_and(|terms| terms.delay.is_zero()) && self.brake.is_zero();
        if self.requests >= if is_free { concurrency } else { 1 } {
            return Turn::Later;
        }
        self.ready_at.filter(|&time| time > now).map_or(Turn::Now, Turn::At)
    }

    pub fn gap(&self) -> Option<Duration> {
        self.terms.map(|terms| terms.gap)
    }

    pub fn begin_request(&mut self, asks_the_site: bool) {
        self.requests += 1;
        if asks_the_site {
            self.wait(self.gap().unwrap_or_default().max(self.brake));
        }
    }

    /// Without terms, nothing was asked of the site.
    pub fn end_request(&mut self, terms: Option<Terms>) {
        self.requests -= 1;
        if let Some(terms) = terms {
            self.wait(if self.terms.is_none() { terms.gap.max(terms.delay) } else { terms.delay });
            self.terms = Some(terms);
        }
    }

    pub fn wait(&mut self, time: Duration) {
        self.ready_at = self.ready_at.max(Some(Instant::now() + time.min(LONGEST_DELAY)));
    }

    /// Stays away for as long as the site asks, and comes back slower.
    pub fn pause(&mut self, time: Duration) {
        if time > LONGEST_PAUSE {
            self.halted = Some(format!("it asks to be left alone for {} s", time.as_secs()));
        } else if self.requests == 0 || self.brake.is_zero() {
            self.brake = (self.brake * 2).clamp(FIRST_BRAKE, HARDEST_BRAKE);
        }
        self.wait(time);
    }

    pub fn note_read(&mut self) {
        (self.strain, self.pages_read) = (0, self.pages_read.saturating_add(1));
        self.brake = Some(self.brake.mul_f32(0.9)).filter(|&brake| brake > FIRST_BRAKE / 4).unwrap_or_default();
    }

    /// Gives the site up once it has only turned us away, or been out of reach, for long enough.
    pub fn note_failure(&mut self, outcome: Outcome, is_out_of_reach: bool) {
        self.strain += match outcome {
            Outcome::RateLimited => 50,
            Outcome::BotBlocked | Outcome::RegionRestricted | Outcome::AgeVerification => 10,
            // An open site may well have a large part for its members.
            Outcome::LoginRequired | Outcome::Forbidden if self.pages_read > 1 => 1,
            Outcome::LoginRequired | Outcome::Forbidden => 5,
            _ if is_out_of_reach => 5,
            _ => 0,
        };
        if self.strain >= BREAKING_POINT {
            self.halted.get_or_insert_with(|| format!("page after page ended as {}", outcome.name()));
        }
    }
}
