//! Begins a crawl, keeps it going step by step, and ends it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use jiff::Timestamp;
use rustc_hash::{FxHashMap, FxHashSet};
use tokio::sync::Semaphore;
use tokio::task::JoinSet;
use tokio_util::sync::CancellationToken;
use url::Url;

use super::address::{Address, Key, site_of};
use super::error::Result;
use super::fetch::Answer;
use super::frontier::Frontier;
use super::lanes::Lane;
use super::lore::Lore;
use super::reading::Finding;
use super::scope::{LaneId, Scope};
use super::sitemaps::NESTING;
use super::store::Place;
use super::task::{Rank, Role, Task};
use super::way::HOPS;
use super::{Journal, Plan, Sitemaps, Tally};
use crate::loader::{Engine, Loader};
use crate::net::Network;

/// A kill costs at most this much work, or on a slow disk a multiple of the time that a commit takes.
const COMMIT_EVERY: Duration = Duration::from_millis(200);
const WORK_PER_COMMIT: u32 = 20;
const BATCH_BYTES: usize = 1 << 20;
/// Of requests to all sites together, for each core.
const PLAIN_REQUESTS: usize = 8;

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
    /// More pages in analysis than there are cores would only push each other out of the caches.
    pub cores: Arc<Semaphore>,
}

pub struct Job {
    pub place: Place,
    pub task: Task,
    pub address: Address,
    /// The pause that its answer asked for.
    pub pause: Option<Duration>,
    pub sitemaps: Vec<Url>,
}

impl Job {
    pub fn lane(&self) -> LaneId {
        self.place.0
    }
}

pub enum Step {
    Fetched(Job, Box<Answer>),
    Read(Job, Finding),
}

pub struct Crawl<'a> {
    pub shared: Arc<Shared>,
    pub frontier: Frontier,
    pub tell: &'a dyn Fn(News),
    pub lanes: FxHashMap<LaneId, Lane>,
    /// The addresses of the steps. One may be in the queue twice.
    pub in_hand: FxHashSet<Key>,
    pub steps: JoinSet<Step>,
    pub most_steps: usize,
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
    } else if loader.engine == Engine::Http {
        network.guard().keep_connections();
    }
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let requests = if loader.engine == Engine::Http { PLAIN_REQUESTS * cores } else { cores };
    let most_steps = plan.concurrency.max(requests) + cores;
    let (shared, frontier) = (
        Arc::new(Shared { plan, scope, loader, network, cores: Semaphore::new(cores).into() }),
        Frontier::new(journal),
    );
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

    pub fn lane(&mut self, lane: LaneId) -> &mut Lane {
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

    pub fn address(&self, url: &str) -> Option<Address> {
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
