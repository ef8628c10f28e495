//! Keeps a crawl going: hands out tasks as the lanes allow, and settles each as it ends.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};

use jiff::Timestamp;
use rustc_hash::{FxHashMap, FxHashSet};
use tokio::task::JoinSet;
use tokio_util::sync::CancellationToken;
use url::Url;

use super::address::{Address, Key, site_of};
use super::error::{CrawlError, Result};
use super::fetch::{Answer, Body, fetch, is_out_of_reach, may_pass};
use super::frontier::Frontier;
use super::lanes::{Lane, Turn};
use super::lore::Lore;
use super::reading::{Finding, Visitor};
use super::scope::{LaneId, Scope};
use super::sitemaps::NESTING;
use super::store::Place;
use super::task::{Rank, Role, Task};
use super::way::HOPS;
use super::{Journal, Outcome, Plan, Sitemaps, Tally};
use crate::loader::{Engine, LoadError, Loader};
use crate::net::Network;
use crate::{LiveError, NetError};

/// A kill costs at most this much work, or on a slow disk a multiple of the time that a commit takes.
const COMMIT_EVERY: Duration = Duration::from_millis(200);
const WORK_PER_COMMIT: u32 = 20;
const BATCH_BYTES: usize = 1 << 20;
/// Of requests to all sites together, for each core.
const PLAIN_REQUESTS: usize = 8;
const TRIES_AT_A_RATE_LIMIT: u8 = 5;
const TRIES_AT_A_FAULT: u8 = 3;

pub enum News<'a> {
    Progress(&'a Tally),
    /// Something that no record tells of.
    Trouble {
        url: &'a str,
        why: &'a str,
    },
}

pub struct Ending {
    /// Over all runs.
    pub tally: Tally,
    pub is_finished: bool,
    pub is_at_limit: bool,
    /// The sites that were given up for now, each with the reason.
    pub halted: Vec<(String, String)>,
}

/// What the work on every page reads.
pub struct Shared {
    pub plan: Plan,
    pub scope: Arc<Scope>,
    pub loader: Loader,
    pub network: Arc<Network>,
}

pub struct Job {
    place: Place,
    pub task: Task,
    pub address: Address,
    /// The pause that its answer asked for.
    pause: Option<Duration>,
    sitemaps: Vec<Url>,
}

impl Job {
    pub fn lane(&self) -> LaneId {
        self.place.0
    }
}

enum Step {
    Fetched(Job, Box<Answer>),
    Read(Job, Finding),
}

pub struct Crawl<'a> {
    pub shared: Arc<Shared>,
    pub frontier: Frontier,
    pub tell: &'a dyn Fn(News),
    lanes: FxHashMap<LaneId, Lane>,
    /// The addresses of the steps. One may be in the queue twice.
    in_hand: FxHashSet<Key>,
    steps: JoinSet<Step>,
    most_steps: usize,
}

/// Runs until nothing is left, the limit is reached or `stop` is cancelled.
pub async fn crawl(
    plan: Plan,
    loader: Loader,
    journal: Journal,
    stop: &CancellationToken,
    tell: &dyn Fn(News),
) -> Result<Ending> {
    let scope = Arc::new(Scope::new(&plan, Lore::of(loader.browser.packs())?));
    let (network, fence) = (loader.browser.network().await?.clone(), scope.clone());
    network.fence(move |url| fence.may_open(url));
    if loader.engine == Engine::Chromium {
        loader.browser.start_now().await?;
    }
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let requests = if loader.engine == Engine::Http { PLAIN_REQUESTS * cores } else { cores };
    let most_steps = plan.concurrency.max(requests) + cores;
    let (shared, frontier) = (Arc::new(Shared { plan, scope, loader, network }), Frontier::new(journal));
    let mut crawl = Crawl {
        shared,
        frontier,
        tell,
        lanes: FxHashMap::default(),
        in_hand: FxHashSet::default(),
        steps: JoinSet::new(),
        most_steps,
    };
    crawl.begin()?;
    crawl.work(stop).await?;
    crawl.end()
}

impl Crawl<'_> {
    /// How many more records the limit allows.
    pub fn room(&self) -> u64 {
        self.shared.plan.limit.unwrap_or(u64::MAX).saturating_sub(self.frontier.journal.tally().records)
    }

    fn lane(&mut self, lane: LaneId) -> &mut Lane {
        self.lanes.entry(lane).or_default()
    }

    fn begin(&mut self) -> Result<()> {
        let (shared, ledger) = (self.shared.clone(), &mut self.frontier.journal.ledger);
        ledger.adopted.iter().for_each(|(site, lane)| shared.scope.adopt(site, *lane));
        let (is_seeded, now) = (std::mem::replace(&mut ledger.is_seeded, true), Timestamp::now().as_second());
        ledger.pauses.retain(|_, until| *until > now);
        for (lane, until) in ledger.pauses.clone() {
            self.lane(lane).pause(Duration::from_secs((until - now).unsigned_abs()));
        }
        let (mut met, mut surveyed) = (FxHashSet::default(), FxHashSet::default());
        for start in &shared.plan.starts {
            let (Some(lane), Some(address)) = (shared.scope.lane_of(start), self.address(start.as_str())) else {
                continue;
            };
            self.frontier.open_lane(lane);
            if is_seeded || !met.insert(address.key) {
                continue;
            }
            let task = if shared.scope.lore.sitemap.is_match(start.path()) {
                Task { hops: NESTING, ..Task::new(start, Role::Sitemap, Rank::Urgent, 0) }
            } else {
                let surveys = shared.plan.sitemaps != Sitemaps::Skip && surveyed.insert(lane);
                Task { hops: HOPS, surveys, ..Task::new(start, Role::Start, Rank::Urgent, 0) }
            };
            // With sitemaps alone, a start page is written only if one of them lists it.
            match shared.plan.sitemaps == Sitemaps::Only && task.role == Role::Start {
                true => self.frontier.push(lane, &task)?,
                false => _ = self.frontier.add(lane, address.key, &task)?,
            }
        }
        Ok(())
    }

    fn address(&self, url: &str) -> Option<Address> {
        Address::new(Url::parse(url).ok()?, &self.shared.scope.lore, self.shared.loader.engine != Engine::Http)
    }

    async fn work(&mut self, stop: &CancellationToken) -> Result<()> {
        let (mut commit_at, mut commit_every) = (None, COMMIT_EVERY);
        loop {
            let next_turn = self.hand_out()?;
            if self.steps.is_empty() && next_turn.is_none() {
                return Ok(());
            }
            let wake_at = next_turn.into_iter().chain(commit_at).min();
            tokio::select! {
                biased;
                () = stop.cancelled() => return Ok(()),
                Some(step) = self.steps.join_next() => {
                    match step.unwrap_or_else(|failed| std::panic::resume_unwind(failed.into_panic())) {
                        Step::Fetched(job, answer) => self.take_answer(job, *answer)?,
                        Step::Read(job, finding) => self.take_finding(job, finding)?,
                    }
                    commit_at.get_or_insert_with(|| Instant::now() + commit_every);
                }
                () = tokio::time::sleep_until(wake_at.unwrap_or_else(Instant::now).into()), if wake_at.is_some() => {}
            }
            let now = Instant::now();
            if commit_at.is_some_and(|time| time <= now) || self.frontier.journal.batch.len() > BATCH_BYTES {
                self.frontier.journal.commit()?;
                (commit_at, commit_every) =
                    (None, (now.elapsed() * WORK_PER_COMMIT).clamp(COMMIT_EVERY, COMMIT_EVERY * 10));
                (self.tell)(News::Progress(self.frontier.journal.tally()));
            }
        }
    }

    fn has_room_for_a_step(&self) -> bool {
        self.steps.len() < self.most_steps && (self.steps.len() as u64) < self.room()
    }

    /// Starts all that may start now, and says when a lane that waits has its turn.
    fn hand_out(&mut self) -> Result<Option<Instant>> {
        let mut next_turn = None::<Instant>;
        for _ in 0..self.frontier.open_lanes.len() {
            if !self.has_room_for_a_step() {
                break;
            }
            let Some(lane) = self.frontier.open_lanes.pop_front() else { break };
            match self.fill(lane)? {
                None => self.frontier.close_lane(lane),
                Some(turn) => {
                    self.frontier.open_lanes.push_back(lane);
                    if let Turn::At(time) = turn {
                        next_turn = Some(next_turn.map_or(time, |other| other.min(time)));
                    }
                }
            }
        }
        Ok(next_turn)
    }

    /// None once the lane has nothing to start.
    fn fill(&mut self, id: LaneId) -> Result<Option<Turn>> {
        while self.has_room_for_a_step() {
            let (lane, plan) = (self.lanes.entry(id).or_default(), &self.shared.plan);
            let next = self.frontier.journal.store.first(id, &lane.taken)?.filter(|_| lane.halted.is_none());
            let Some((place, task)) = next else { return Ok(None) };
            // A depth is right, and a doubt is settled, only once what comes before has been read.
            let comes_before = |&(_, rank, depth, _): &Place| {
                plan.depth.is_some() && depth < task.depth || task.rank == Rank::Doubtful && rank < task.rank as u8
            };
            let turn = if lane.taken.iter().any(comes_before) {
                Turn::Later
            } else {
                lane.turn(plan.concurrency, Instant::now())
            };
            let is_unopened = plan.only_lists() && task.role == Role::Page;
            let address = self.address(&task.url).ok_or_else(|| CrawlError::state("it holds a faulty address"))?;
            let is_in_hand = self.in_hand.contains(&address.key);
            if task.role != Role::Sitemap && self.frontier.is_done(address.key)? {
                self.frontier.remove(place, &task)?;
            } else if is_in_hand {
                return Ok(Some(Turn::Later));
            } else if !matches!(turn, Turn::Now) {
                return Ok(Some(turn));
            } else {
                self.start(Job { place, task, address, pause: None, sitemaps: Vec::new() }, is_unopened);
            }
        }
        Ok(Some(Turn::Later))
    }

    fn start(&mut self, job: Job, is_unopened: bool) {
        self.in_hand.insert(job.address.key);
        let lane = self.lane(job.lane());
        lane.taken.push(job.place);
        lane.begin_request(!is_unopened);
        let shared = self.shared.clone();
        self.steps.spawn(async move {
            // A start address is asked for as it was typed.
            let url = Url::parse(&job.task.url).unwrap_or_else(|_| job.address.url.clone());
            let answer = fetch(&shared, &job.task, &url).await;
            Step::Fetched(job, answer.into())
        });
    }

    fn take_answer(&mut self, mut job: Job, answer: Answer) -> Result<()> {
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
                let shared = self.shared.clone();
                self.steps.spawn_blocking(move || {
                    let visitor = Visitor { shared: &shared, task: &job.task, asked_for: &job.address };
                    let finding = catch_unwind(AssertUnwindSafe(|| match &body {
                        Ok(Body::Page(page)) => visitor.read(page),
                        Ok(_) => visitor.unopened(),
                        Err(error) => Err(visitor.unloaded(error)),
                    }));
                    let finding = finding.unwrap_or_else(|_| Err(visitor.crashed()));
                    Step::Read(job, finding)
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

    fn take_finding(&mut self, mut job: Job, finding: Finding) -> Result<()> {
        self.release(&job);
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

    fn end(mut self) -> Result<Ending> {
        let (mut halted, mut is_finished) = (Vec::new(), true);
        let mut met = FxHashSet::default();
        for start in &self.shared.plan.starts {
            let Some(id) = self.shared.scope.lane_of(start).filter(|id| met.insert(*id)) else { continue };
            if self.frontier.journal.store.first(id, &[])?.is_some() {
                is_finished = false;
                let why = self.lanes.get_mut(&id).and_then(|lane| lane.halted.take());
                halted.extend(why.map(|why| (site_of(start).to_owned(), why)));
            }
        }
        self.frontier.journal.ledger.is_finished = is_finished;
        self.frontier.journal.close()?;
        let is_at_limit = !is_finished && self.room() == 0;
        Ok(Ending { tally: self.frontier.journal.tally().clone(), is_finished, is_at_limit, halted })
    }
}
