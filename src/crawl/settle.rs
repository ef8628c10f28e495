//! Takes in what a page gave: queues its leads, and writes its record unless that is a copy.

use serde::{Deserialize, Serialize};
use url::Url;

use super::Outcome;
use super::address::{Key, site_of};
use super::copies::{Proof, Signs};
use super::error::Result;
use super::links::Lead;
use super::reading::{Miss, Reading};
use super::run::{Crawl, Job, News};
use super::scope::LaneId;
use super::task::{Rank, Role, Task};
use super::traps::{self, Harvest};
use super::way::HOPS;

/// A record that may yet prove a copy.
#[derive(Serialize, Deserialize)]
struct Draft {
    lane: LaneId,
    task: Task,
    /// Of the address that was asked for, and of the one that answered.
    keys: [Key; 2],
    canonical: Option<(Key, Proof)>,
    signs: Signs,
    text: String,
}

impl Crawl<'_> {
    pub fn settle_page(&mut self, job: &Job, reading: Reading) -> Result<()> {
        let Reading { here, way, found, signs, canonical, mut record } = reading;
        let (lane, task, keys) = (job.lane(), &job.task, [job.address.key, here.key]);
        if task.role == Role::Start {
            self.adopt(&here.url, lane);
        }
        // A page that was only looked at may yet be wanted, as an item or on a sitemap's word.
        let is_look = matches!(task.role, Role::Start | Role::Seek) && !way.is_wanted;
        if self.frontier.is_done(here.key)? {
            self.count(Outcome::Duplicate);
            return self.finish(&keys);
        }
        let ledger = &mut self.frontier.journal.ledger;
        ledger.has_goods |= way.is_goods && way.is_wanted;
        if task.role == Role::Item && task.rank == Rank::Doubtful && ledger.has_goods && !way.is_goods {
            record = record.and(Err(Outcome::Passed));
        }
        if way.is_cut_short {
            let why = "the list goes on behind a button, which a crawl does not press";
            (self.tell)(News::Trouble { url: &task.url, why });
        }
        self.follow(task, way.leads, &found)?;

        let text = match record {
            Ok(text) => text,
            Err(outcome) => {
                self.count(outcome);
                return if is_look { self.frontier.look(&keys) } else { self.finish(&keys) };
            }
        };
        let claim = canonical.as_ref().map(|(named, proof)| (named.key, *proof));
        let draft = Draft { lane, task: task.clone(), keys, canonical: claim, signs, text };
        // Elsewhere a wrong canonical address would bring in a page that is no item.
        let (scope, may_wait) = (&self.shared.scope, task.role == Role::Page);
        let named = canonical.map(|(named, _)| named).filter(|named| may_wait && !keys.contains(&named.key));
        let named = named.filter(|named| scope.may_open(&named.url) && scope.wants(&named.url));
        match named.and_then(|named| Some((scope.lane_of(&named.url)?, named))) {
            // The canonical page goes first, so that the record is the one under its address.
            Some((lane, named)) if !self.frontier.is_done(named.key)? => {
                let first = Task::new(&named.url, Role::Page, Rank::Urgent, task.depth);
                if !self.frontier.add(lane, named.key, &first)? {
                    self.frontier.push(lane, &first)?;
                }
                let number = self.frontier.next_number();
                self.frontier.journal.store.shelve(named.key, number, &draft)?;
            }
            _ => self.write(draft)?,
        }
        self.finish(&keys)
    }

    pub fn settle_miss(&mut self, job: &Job, miss: Miss) -> Result<()> {
        let is_routine = matches!(miss.outcome, Outcome::Robots | Outcome::OffSite | Outcome::File);
        let is_start = job.task.role == Role::Start;
        self.frontier.journal.ledger.tally.failed_starts += u64::from(is_start);
        self.count(miss.outcome);
        if is_start || miss.record.is_none() && !is_routine {
            (self.tell)(News::Trouble { url: &job.task.url, why: &miss.why });
        }
        if let Some(record) = miss.record {
            self.append(&record);
        }
        if job.task.role == Role::Seek { Ok(()) } else { self.finish(&[job.address.key]) }
    }

    /// Takes the site to which a start address has led for its own.
    pub fn adopt(&mut self, url: &Url, lane: LaneId) {
        if self.shared.scope.lane_of(url).is_none() {
            self.shared.scope.adopt(site_of(url), lane);
            self.frontier.journal.ledger.adopted.push((site_of(url).to_owned(), lane));
        }
    }

    fn follow(&mut self, from: &Task, leads: Vec<Lead>, found: &traps::Yield) -> Result<()> {
        let (shared, mut new) = (self.shared.clone(), Vec::new());
        for lead in leads {
            let is_too_deep = shared.plan.depth.is_some_and(|most| lead.task.depth > most);
            match lead.bar.or(is_too_deep.then_some(Outcome::TooDeep)) {
                Some(why) => self.frontier.pass_over(lead.address.key, why)?,
                None if self.frontier.is_new(lead.address.key, lead.task.role)? => new.push(lead),
                None => {}
            }
        }
        let has_led_on = new.iter().any(|lead| lead.task.family.or(lead.near).is_none());
        let harvest = traps::judge(&self.frontier.journal.store, from.family, found, has_led_on)?;
        let has_led_to_wanted = new.iter().any(|lead| shared.scope.wants(&lead.address.url));
        for Lead { address, mut task, near, .. } in new {
            let rationed = match harvest {
                Harvest::Fruitful => None,
                Harvest::Barren => task.family,
                Harvest::Echo => task.family.or(near),
            };
            if has_led_to_wanted && task.role == Role::Page {
                task.hops = HOPS - 1;
            }
            if rationed.map(|family| traps::draw(&self.frontier.journal.store, family)).transpose()? == Some(false) {
                self.frontier.pass_over(address.key, Outcome::Trap)?;
            } else if let Some(lane) = shared.scope.lane_of(&address.url) {
                self.frontier.add(lane, address.key, &task)?;
            }
        }
        Ok(())
    }

    /// Marks addresses as done, and decides on the records that waited for them.
    fn finish(&mut self, keys: &[Key]) -> Result<()> {
        for &key in keys {
            self.frontier.finish(key)?;
            while let Some(draft) = self.frontier.journal.store.unshelve(key)? {
                self.write(draft)?;
            }
        }
        Ok(())
    }

    fn write(&mut self, draft: Draft) -> Result<()> {
        let (store, signs) = (&self.frontier.journal.store, draft.signs);
        // An earlier page may have named this one. Among items it did not wait for it.
        let proof = if matches!(draft.task.role, Role::Item | Role::Seek) { Proof::Title } else { Proof::Text };
        let mut claims = draft.canonical.into_iter().chain([(draft.keys[1], proof)]);
        if claims
            .try_fold(false, |is_copy, (key, proof)| signs.is_written(store, key, proof).map(|own| is_copy || own))?
        {
            self.count(Outcome::Duplicate);
        } else if self.room() == 0 {
            // A run with a higher limit asks for it again.
            draft.keys.into_iter().try_for_each(|key| self.frontier.reopen(key))?;
            self.frontier.push(draft.lane, &draft.task)?;
        } else {
            let mut keys = draft.keys.into_iter().chain(draft.canonical.map(|(key, _)| key));
            keys.try_for_each(|key| signs.keep(store, key))?;
            self.count(Outcome::Ok);
            self.append(&draft.text);
        }
        Ok(())
    }

    fn append(&mut self, record: &str) {
        self.frontier.journal.ledger.tally.records += 1;
        self.frontier.journal.batch.push_str(record);
    }

    fn count(&mut self, outcome: Outcome) {
        self.frontier.journal.ledger.tally.add(outcome);
    }
}
