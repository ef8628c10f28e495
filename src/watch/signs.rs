//! Tells whether the page at an address is still the one that was watched. The packs' `watch` fields give the signs.

use serde::{Deserialize, Serialize};
use url::Url;

use super::subject::Subject;
use crate::PageAnalysis;
use crate::dsl::Variables;

/// What a later poll knows a page again by.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Looks {
    /// Where its redirects ended.
    pub address: String,
    #[serde(rename = "type")]
    pub page_type: String,
    pub is_product: bool,
    pub subject: Subject,
}

impl Looks {
    /// What to know the page by from now on. One that was only half read says little of what it is.
    pub fn following(mut self, was: Self, lacks_fields: bool) -> Self {
        if lacks_fields && !self.is_product {
            return was;
        }
        self.subject.sku = self.subject.sku.or(was.subject.sku.filter(|_| self.is_product));
        self
    }
}

/// What stands in the page's place, each with how that shows.
pub enum Obstacle {
    Wall(String),
    Gone(String),
    /// It is likely to pass.
    Fault(String),
}

/// How much of what is watched a page has.
#[derive(Clone, Copy, PartialEq)]
pub enum Yield {
    Nothing,
    /// It lacks something that it had, or at first most of what was asked for.
    Less,
    Enough,
}

pub struct Signs<'a, 'p>(pub &'a PageAnalysis<'p>);

impl Signs<'_, '_> {
    pub fn texts(&self, field: &str) -> Vec<String> {
        let analysis = &self.0.analysis;
        analysis.value(&format!("field:watch.{field}")).iter().map(|item| analysis.page.text(item).into()).collect()
    }

    pub fn holds(&self, field: &str) -> bool {
        self.0.analysis.value(&format!("field:watch.{field}")).holds()
    }

    fn text(&self, field: &str) -> Option<String> {
        self.texts(field).into_iter().next()
    }

    pub fn looks(&self, conceal: &dyn Fn(&str) -> String) -> Looks {
        let [name, sku] = ["name", "sku"].map(|field| self.text(field).map(|text| conceal(&text)));
        Looks {
            address: conceal(self.0.analysis.document().tree.url().unwrap_or_default()),
            page_type: self.0.analysis.page_type().to_owned(),
            is_product: self.holds("is_product"),
            subject: Subject { name, sku },
        }
    }

    /// One that holds whatever else the page says.
    pub fn plain_obstacle(&self) -> Option<Obstacle> {
        let wall = self.text("wall").map(Obstacle::Wall);
        wall.or_else(|| self.text("gone").map(Obstacle::Gone)).or_else(|| self.text("fault").map(Obstacle::Fault))
    }

    /// One that shows by how the page differs from what was asked for, or from what it `was`.
    pub fn likely_obstacle(&self, asked: &str, was: Option<&Looks>, now: &Looks, gave: Yield) -> Option<Obstacle> {
        let way = Way::between(was.map_or(asked, |was| &was.address), &now.address);
        let is_same = was.is_some_and(|was| now.subject.name.is_some() && was.subject.is_same(&now.subject));
        let was_product = was.is_some_and(|was| was.is_product);
        let is_other = was.is_some() && !is_same && (was_product || way != Way::Stayed);
        let is_bare = gave == Yield::Nothing;
        if let Some(wall) = self.text("maybe_wall").filter(|_| is_bare || is_other && !now.is_product) {
            return Some(Obstacle::Wall(wall));
        } else if is_other || is_bare && (!is_same || was_product) {
            let gone = self.text("maybe_gone").map(Obstacle::Gone);
            if let Some(obstacle) = gone.or_else(|| self.text("maybe_fault").map(Obstacle::Fault)) {
                return Some(obstacle);
            }
        }
        let is_overview = self.holds("is_overview");
        let has_other_type = was.is_none_or(|was| was.page_type != now.page_type);
        let is_gone = match (was, way) {
            // A site's name may head all its pages.
            _ if is_same => way == Way::Home && gave != Yield::Enough,
            (_, Way::Stayed) => was_product && is_overview,
            // With nothing to compare, only what the page lacks tells a new address from a dead one.
            (None, _) => gave != Yield::Enough && !now.is_product && (is_overview || way != Way::Aside),
            (Some(_), Way::Home) => true,
            (Some(_), Way::Up) => !now.is_product,
            (Some(_), Way::Aside) => has_other_type && (is_overview || was_product || gave != Yield::Enough),
        };
        is_gone.then(|| match way {
            Way::Stayed => Obstacle::Gone(format!("a page of type {} stands in its place", now.page_type)),
            _ => Obstacle::Gone(format!("it leads to {}", now.address)),
        })
    }
}

/// Where an address leads, seen from another.
#[derive(Clone, Copy, PartialEq)]
enum Way {
    Stayed,
    Home,
    /// To a page whose path begins the other's.
    Up,
    Aside,
}

impl Way {
    fn between(from: &str, to: &str) -> Self {
        let (Ok(from), Ok(to)) = (Url::parse(from), Url::parse(to)) else { return Self::Stayed };
        // A query's values vary from visit to visit, so it counts only that there is one.
        let steps = |url: &Url| -> Vec<String> {
            url.path().split('/').filter(|step| !step.is_empty()).map(str::to_lowercase).collect()
        };
        let (before, after, drops_query) = (steps(&from), steps(&to), from.query().is_some() && to.query().is_none());
        match () {
            () if before == after && !drops_query => Self::Stayed,
            () if after.is_empty() => Self::Home,
            () if before.starts_with(&after) => Self::Up,
            () => Self::Aside,
        }
    }
}
