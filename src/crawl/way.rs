//! Chooses where to go on from a page, and whether the page itself is wanted.

use rustc_hash::FxHashSet;

use super::address::{Key, sign};
use super::links::{Lead, Scout};
use super::lore::{holds, texts};
use super::task::{Rank, Role};
use super::{Follow, Outcome, Sitemaps};

/// How many pages in a row that are not wanted may be passed on the way to one that is.
pub const HOPS: u8 = 3;

#[derive(Default)]
pub struct Way {
    pub leads: Vec<Lead>,
    pub is_wanted: bool,
    /// It is a list that holds what its previous page held.
    pub is_repeat: bool,
    pub is_exhausted: bool,
    /// Its list has more, but no address for that.
    pub is_cut_short: bool,
    pub is_goods: bool,
}

impl Scout<'_, '_> {
    /// `has_data` says whether the extraction finds anything here.
    pub fn way(&self, has_data: impl Fn() -> bool) -> Way {
        match self.shared.plan.follow {
            Follow::Links if self.shared.plan.sitemaps == Sitemaps::Only => {
                Way { is_wanted: self.task.role != Role::Start, ..Way::default() }
            }
            Follow::Links => self.by_links(),
            Follow::Pages => Way { is_wanted: true, ..self.by_pages(&texts(self.page, "crawl.items")) },
            Follow::Items => self.by_items(has_data),
        }
    }

    fn by_links(&self) -> Way {
        let scope = &self.shared.scope;
        let hops = if scope.wants(&self.here.url) { 0 } else { self.task.hops };
        let mut leads = self.links(Role::Page, Rank::Usual);
        for lead in leads.iter_mut().filter(|lead| !scope.wants(&lead.address.url)) {
            // The pages that `--include` names may lie behind others.
            (lead.task.hops, lead.task.rank) = (hops.saturating_sub(1), lead.task.rank.max(Rank::Searching));
            lead.bar = lead.bar.or((hops == 0).then_some(Outcome::Excluded));
        }
        let is_exhausted = self.here.paging(&scope.lore).is_some() && holds(self.page, "crawl.is_exhausted");
        Way { leads, is_wanted: true, is_exhausted, ..Way::default() }
    }

    fn by_pages(&self, items: &[String]) -> Way {
        let (held, is_exhausted) = (sign((self.gist, items)), holds(self.page, "crawl.is_exhausted"));
        let is_repeat = !items.is_empty() && self.task.previous == Some(held);
        let next = texts(self.page, "crawl.next").into_iter().filter(|_| !is_repeat && !is_exhausted);
        let mut leads = self.leads_to(next, Role::List, Rank::Onward);
        for Lead { task, address, .. } in &mut leads {
            // A list's pages are one step, and are whole however the list was filtered.
            (task.depth, task.rank, task.previous) = (self.task.depth, Rank::Onward, Some(held));
            task.family = task.family.filter(|_| address.paging(&self.shared.scope.lore).is_none());
        }
        let is_cut_short = leads.is_empty() && !is_repeat && holds(self.page, "crawl.has_more");
        Way { leads, is_repeat, is_exhausted, is_cut_short, ..Way::default() }
    }

    fn by_items(&self, has_data: impl Fn() -> bool) -> Way {
        let (role, is_goods) = (self.task.role, holds(self.page, "crawl.is_goods"));
        let is_list = match role {
            Role::List => true,
            Role::Item => holds(self.page, "crawl.is_inner_list"),
            _ => holds(self.page, "crawl.is_list"),
        };
        let may_be_list = role == Role::Start && holds(self.page, "crawl.may_be_list");
        let is_wide = self.task.is_wide || role == Role::Start && self.here.is_home();
        if self.shared.plan.takes_rows && (is_list || role == Role::Start && !is_goods) && has_data() {
            return Way { is_wanted: true, ..self.by_pages(&texts(self.page, "crawl.items")) };
        }
        // An item may look like a list, as an issue does with its events.
        if self.shared.plan.knows_items && role == Role::Item && has_data() {
            return Way { is_wanted: true, is_goods, ..Way::default() };
        }
        let mut way = if is_list || may_be_list {
            self.through_list(is_wide, is_list)
        } else if role == Role::Item || is_goods {
            // Goods that merely lie under a list's path may be those of its sidebar.
            Way { is_wanted: role != Role::Seek || is_wide || self.task.hops > 0, is_goods, ..Way::default() }
        } else {
            let hops = self.task.hops.checked_sub(1);
            Way { leads: hops.map(|hops| self.search(is_wide, hops)).unwrap_or_default(), ..Way::default() }
        };
        way.leads.iter_mut().for_each(|lead| lead.task.is_wide = is_wide);
        way
    }

    fn through_list(&self, is_wide: bool, is_sure: bool) -> Way {
        let items = texts(self.page, "crawl.items");
        let mut way = self.by_pages(&items);
        if way.is_repeat || way.is_exhausted {
            return way;
        }
        // On a whole site, what has no price may be a shop's blog. It waits until it is known if there are goods.
        let rank = if is_wide && !holds(self.page, "crawl.has_goods") { Rank::Doubtful } else { Rank::Usual };
        let mut leads = self.leads_to(items.iter().cloned(), Role::Item, rank);
        for Lead { task, near, .. } in &mut leads {
            (task.rank, task.family, task.hops, *near) = (rank, None, HOPS, None);
        }
        way.leads.extend(leads);
        if self.task.role != Role::List {
            let mut further = match items.is_empty() || !is_sure {
                _ if is_wide => self.search(true, HOPS - 1),
                true => self.task.hops.checked_sub(1).map(|hops| self.search(false, hops)).unwrap_or_default(),
                false => Vec::new(),
            };
            // A category may show only some of what its subcategories hold.
            let below = self.links(Role::Seek, Rank::Searching).into_iter().filter(|_| self.here.url.query().is_none());
            further.extend(below.filter(|lead| lead.address.lies_under(self.here) && lead.task.family.is_none()));
            let mut known: FxHashSet<Key> = way.leads.iter().map(|lead| lead.address.key).collect();
            further.retain(|lead| {
                known.insert(lead.address.key) && lead.address.paging(&self.shared.scope.lore).is_none()
            });
            way.leads.extend(further);
        }
        way
    }

    /// The links that may lead to lists: all of them, or those of the page's own content.
    fn search(&self, is_wide: bool, hops: u8) -> Vec<Lead> {
        let mut leads = match is_wide {
            true => self.links(Role::Seek, Rank::Searching),
            false => self.leads_to(texts(self.page, "crawl.sections"), Role::Seek, Rank::Searching),
        };
        // A list's filters and orders hold nothing that the list lacks.
        let is_list = holds(self.page, "crawl.is_list");
        leads.retain(|lead| !is_list || lead.task.family.is_none() || lead.address.url.path() != self.here.url.path());
        leads.iter_mut().for_each(|lead| lead.task.hops = hops);
        leads
    }
}
