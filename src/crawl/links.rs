//! Finds a page's links, and judges each by itself.

use rustc_hash::FxHashSet;
use url::Url;

use super::address::{Address, site_of};
use super::lore::nodes;
use super::run::Shared;
use super::task::{Rank, Role, Task};
use super::{Outcome, traps};
use crate::engine::Analysis;

/// The elements that lead to another page, each with the attribute that says where.
const LINKS: [(&str, &str); 5] =
    [("a", "href"), ("area", "href"), ("frame", "src"), ("iframe", "src"), ("link", "href")];

pub struct Lead {
    pub address: Address,
    pub task: Task,
    /// Why it is not followed.
    pub bar: Option<Outcome>,
    /// Its family, if it only varies or lengthens the page's own address.
    pub near: Option<u64>,
}

/// One page, as seen for the way on.
pub struct Scout<'a, 'p> {
    pub shared: &'a Shared,
    pub page: &'a Analysis<'p>,
    pub task: &'a Task,
    pub here: &'a Address,
    /// Of its text.
    pub gist: u64,
}

impl Scout<'_, '_> {
    /// Hidden ones too, since menus are.
    pub fn links(&self, role: Role, rank: Rank) -> Vec<Lead> {
        let (document, acting) = (self.page.document(), nodes(self.page, "crawl.acting"));
        let (tree, obeys) = (document.tree, !self.shared.loader.browser.options().net.ignore_robots);
        let forbids_all = obeys && self.forbids_links();
        let mut found = Vec::new();
        for (tag, attribute) in LINKS {
            for &node in tree.index().with_tag(tag) {
                let relations = tree.attr(node, "rel").unwrap_or_default();
                let is = |wanted: &str| relations.split_whitespace().any(|own| own.eq_ignore_ascii_case(wanted));
                let bar = match acting.has_node(node) {
                    true => Some(Outcome::Acting),
                    false => (forbids_all || obeys && is("nofollow")).then_some(Outcome::Nofollow),
                };
                let written = tree.attr(node, attribute).filter(|_| tag != "link" || is("next"));
                found.extend(written.and_then(|written| document.resolve(written)).map(|link| (link, bar)));
            }
        }
        // One plain link to an address is enough to follow it.
        found.sort_by_key(|(_, bar)| bar.is_some());
        let mut known = FxHashSet::from_iter([self.here.key]);
        let leads = found.into_iter().filter_map(|(link, bar)| self.lead(&link, bar, role, rank));
        leads.filter(|lead| known.insert(lead.address.key)).collect()
    }

    pub fn leads_to(&self, links: impl IntoIterator<Item = String>, role: Role, rank: Rank) -> Vec<Lead> {
        let (document, acting) = (self.page.document(), nodes(self.page, "crawl.acting"));
        let leads_there = |node, link: &str| {
            document
                .tree
                .attr(node, "href")
                .and_then(|written| document.resolve(written))
                .is_some_and(|own| own == link)
        };
        let anchors = document.tree.index().with_tag("a");
        let only_acts = |link: &str| {
            acting.nodes().any(|node| leads_there(node, link))
                && !anchors.iter().any(|&node| !acting.has_node(node) && leads_there(node, link))
        };
        let lead = |link: String| self.lead(&link, only_acts(&link).then_some(Outcome::Acting), role, rank);
        links.into_iter().filter_map(lead).filter(|lead| lead.address.key != self.here.key).collect()
    }

    fn lead(&self, link: &str, bar: Option<Outcome>, role: Role, rank: Rank) -> Option<Lead> {
        let scope = &self.shared.scope;
        let is_ours = |url: &Url| site_of(url) == site_of(&self.here.url) || scope.lane_of(url).is_some();
        let url = Url::parse(link).ok().filter(is_ours)?;
        let address = Address::new(url, &scope.lore, self.page.document().tree.is_live())?;
        let family = traps::suspect(&address, self.here, &scope.lore);
        let rank = if family.is_some() { Rank::Doubtful } else { rank };
        let bar = scope.bar(&address).or(bar).or(traps::is_absurd(&address).then_some(Outcome::Trap));
        let task = Task { family, ..Task::new(&address.url, role, rank, self.task.depth + 1) };
        Some(Lead { near: traps::near(&address, self.here), address, task, bar })
    }

    /// By `<meta name=robots>` or `X-Robots-Tag`, for all crawlers or for this one.
    fn forbids_links(&self) -> bool {
        let tree = self.page.document().tree;
        let is_ours = |name: &str| {
            ["robots", crate::net::RobotsFile::OWN_TOKEN].iter().any(|own| name.trim().eq_ignore_ascii_case(own))
        };
        let tags = tree.index().with_tag("meta").iter().filter(|&&tag| tree.attr(tag, "name").is_some_and(is_ours));
        let headers = tree.headers().filter(|(name, _)| *name == "x-robots-tag").flat_map(|(_, value)| value.lines());
        let headers = headers.filter_map(|value| match value.split_once(':') {
            // What stands before a colon names a crawler, unless it is a rule with a value.
            Some((name, rules)) if !name.contains([',', '_']) && !name.starts_with("max-") => {
                is_ours(name).then_some(rules)
            }
            _ => Some(value),
        });
        let mut rules =
            tags.filter_map(|&tag| tree.attr(tag, "content")).chain(headers).flat_map(|rules| rules.split(','));
        rules.any(|rule| rule.trim().eq_ignore_ascii_case("none") || rule.to_ascii_lowercase().contains("nofollow"))
    }
}
