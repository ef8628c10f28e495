//! Starts the tasks whose turn has come.

use std::time::Instant;

use url::Url;

use super::error::{CrawlError, Result};
use super::fetch::fetch;
use super::lanes::Turn;
use super::run::{Crawl, Job, Step};
use super::scope::LaneId;
use super::store::Place;
use super::task::{Rank, Role};

impl Crawl<'_> {
    fn has_room_for_a_step(&self) -> bool {
        self.steps.len() < self.most_steps && (self.steps.len() as u64) < self.room()
    }

    /// Starts all that may start now, and says when a lane that waits has its turn.
    pub fn hand_out(&mut self) -> Result<Option<Instant>> {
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
        let (gap, shared) = (lane.gap(), self.shared.clone());
        self.steps.spawn(async move {
            // A start address is asked for as it was typed.
            let url = Url::parse(&job.task.url).unwrap_or_else(|_| job.address.url.clone());
            let answer = fetch(&shared, &job.task, &url, gap).await;
            Step::Fetched(job, answer.into())
        });
    }
}
