//! Takes the pages of a site's sitemaps into the frontier.

use url::Url;

use super::Outcome;
use super::address::Address;
use super::error::Result;
use super::run::Crawl;
use super::scope::LaneId;
use super::task::{Rank, Role, Task};
use crate::discover::sitemap::{Fault, Kind, Sitemap};
use crate::net::Fetched;

/// The protocol lets no index list another, but sites do.
pub const NESTING: u8 = 4;

impl Crawl<'_> {
    /// Queues those that robots.txt names, and the usual places.
    pub fn survey(&mut self, lane: LaneId, start: &Url, named: Vec<Url>) -> Result<()> {
        let usual = self.shared.scope.lore.usual_sitemaps.iter().take(if named.is_empty() { usize::MAX } else { 1 });
        let guesses: Vec<_> = usual.filter_map(|place| start.join(place).ok()).collect();
        named.into_iter().try_for_each(|url| self.add_sitemap(lane, url, NESTING, false))?;
        guesses.into_iter().try_for_each(|url| self.add_sitemap(lane, url, NESTING, true))
    }

    fn add_sitemap(&mut self, lane: LaneId, url: Url, hops: u8, is_guess: bool) -> Result<()> {
        let Some(address) = Address::new(url, &self.shared.scope.lore, false) else { return Ok(()) };
        let task = Task { hops, is_guess, ..Task::new(&address.url, Role::Sitemap, Rank::Usual, 1) };
        self.frontier.add(lane, address.key, &task).map(drop)
    }

    /// Gives what is wrong with the file, if anything. The entries before a fault hold.
    pub fn take_sitemap(&mut self, lane: LaneId, task: &Task, file: &Fetched) -> Result<Option<String>> {
        if !(200..300).contains(&file.status) {
            return Ok(Some(format!("the server answered with status {}", file.status)).filter(|_| !task.is_guess));
        }
        let sitemap = match Sitemap::open(file.body.as_slice()) {
            // Many sites answer any address with a page.
            Err(Fault::OtherFormat) if task.is_guess => return Ok(None),
            Err(fault) => return Ok(Some(fault.to_string())),
            Ok(sitemap) => sitemap,
        };
        if task.depth == 0 {
            self.adopt(&file.url, lane);
        }
        let (kind, shared, mut strangers) = (sitemap.kind, self.shared.clone(), 0);
        for entry in sitemap {
            let url = match entry {
                Ok(entry) => entry.url,
                Err(limit @ (Fault::TooLarge | Fault::TooMany)) => {
                    return Ok(Some(format!("it passes the limit of {limit}")));
                }
                Err(fault) => return Ok(Some(fault.to_string())),
            };
            if kind == Kind::Index {
                let Some(hops) = task.hops.checked_sub(1) else { return Ok(Some("indexes lie too deep".into())) };
                self.add_sitemap(lane, url, hops, false)?;
            } else if let Some(lane) = shared.scope.lane_of(&url)
                && let Some(address) = Address::new(url, &shared.scope.lore, false)
            {
                match shared.scope.bar(&address).or((!shared.scope.wants(&address.url)).then_some(Outcome::Excluded)) {
                    Some(why) => self.frontier.pass_over(address.key, why)?,
                    None => {
                        _ = self.frontier.add(
                            lane,
                            address.key,
                            &Task::new(&address.url, Role::Page, Rank::Usual, 1),
                        )?
                    }
                }
            } else {
                strangers += 1;
            }
        }
        Ok((strangers > 0).then(|| format!("{strangers} of its addresses are of another site")))
    }
}
