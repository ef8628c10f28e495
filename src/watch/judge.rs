//! Holds one page against what is remembered of it. It does no I/O.

use indexmap::IndexMap;
use serde_json::Value;

use super::compare::{Change, Comparer};
use super::condition::Condition;
use super::line::{Line, Status};
use super::paths::at_path;
use super::signs::{Looks, Obstacle, Signs, Yield};
use super::state::{Kept, Memory};
use super::subject::Subject;
use super::watched::{Values, Watched, Ways};
use crate::text::scrub_sparingly;
use crate::{Options, Packs, PageAnalysis, Secrets, Snapshot};

const LIGHTPANDA: &str = "lightpanda";
const BACK: &str = "the page can be read again";

pub struct Judge {
    pub watched: Watched,
    pub condition: Option<Condition>,
    pub packs: Packs,
    pub secrets: Secrets,
}

pub struct Finding {
    pub line: Line,
    /// It has not been told before.
    pub is_news: bool,
}

/// Why a poll says nothing of a page.
pub enum Miss {
    /// The next poll may do better.
    Passing(String),
    /// It will not, unless the page has been read before.
    Lasting(String),
}

impl Judge {
    pub fn conceal(&self, text: &str) -> String {
        scrub_sparingly(&self.secrets.conceal(text), "***").into_owned()
    }

    /// `url` is the address that was asked for, masked. A miss leaves the values in `memory` as they were.
    pub fn judge(&self, url: &str, mut page: Snapshot, memory: &mut Memory) -> Result<Finding, Miss> {
        // Before any rule cuts a secret short, or Markdown escapes a part of it.
        if !self.secrets.hide_nothing() {
            page.rewrite(|text| self.secrets.conceal(text));
        }
        if let Some(why) = page.failure_to_load() {
            return Err(Miss::Passing(why));
        }
        let analysis = PageAnalysis::new(&page, &self.packs, &Options::default());
        let mut comparison = Comparison {
            judge: self,
            url,
            page: &analysis,
            memory: memory.clone(),
            ways: Ways::new(),
            earlier: Values::new(),
        };
        let found = comparison.find().and_then(|finding| comparison.with_condition(finding));
        match &found {
            Ok(_) => *memory = comparison.memory,
            // So that it is news when the page has something.
            Err(Miss::Lasting(_)) => memory.trouble = Some(Status::Unreadable),
            Err(Miss::Passing(_)) => memory.was_flawed = comparison.memory.was_flawed,
        }
        found
    }
}

struct Comparison<'a, 'p> {
    judge: &'a Judge,
    url: &'a str,
    page: &'a PageAnalysis<'p>,
    memory: Memory,
    ways: Ways,
    /// The last known values of the fields that can be compared.
    earlier: Values,
}

impl Comparison<'_, '_> {
    fn find(&mut self) -> Result<Finding, Miss> {
        let (judge, signs) = (self.judge, Signs(self.page));
        let conceal = |text: &str| judge.conceal(text);
        if let Some(obstacle) = signs.plain_obstacle() {
            self.recall();
            return self.obstructed(obstacle);
        }
        let (values, ways) = judge.watched.read(self.page, &conceal).map_err(Miss::Passing)?;
        self.ways = ways;
        self.recall();
        let looks = signs.looks(&conceal);
        let (was, optional, is_empty) = (self.memory.looks.as_ref(), signs.texts("optional"), signs.holds("is_empty"));
        let is_due = |name: &String| {
            let is_optional = optional.iter().any(|key| name.rsplit('.').next() == Some(key.as_str()));
            !is_empty && !is_optional && (was.is_none() || self.earlier.get(name).is_some_and(|value| !value.is_null()))
        };
        let lacking: Vec<_> = values
            .iter()
            .filter(|(name, value)| value.is_null() && is_due(name))
            .map(|(name, _)| name.clone())
            .collect();
        let gave = match () {
            () if values.values().all(Value::is_null) && !is_empty => Yield::Nothing,
            () if lacking.is_empty() || was.is_none() && lacking.len() * 2 <= values.len() => Yield::Enough,
            () => Yield::Less,
        };
        if let Some(obstacle) = signs.likely_obstacle(self.url, was, &looks, gave) {
            return self.obstructed(obstacle);
        }
        let tree = self.page.analysis.document().tree;
        let flaw = tree.lacks().map(|(_, hint)| hint).next();
        if was.is_none()
            && gave == Yield::Nothing
            && let Some(misfit) = judge.watched.misfit(self.page)
        {
            return Err(
                flaw.map_or_else(|| Miss::Lasting(misfit.clone()), |flaw| Miss::Passing(format!("{misfit}; {flaw}")))
            );
        }
        let lost = if was.is_some() { lacking } else { Vec::new() };
        let comparer =
            Comparer { money: self.page.analysis.page.money_reader(), literal_words: signs.texts("literal") };
        let changes = self.changes(&comparer, &values);
        if let Some(flaw) = &flaw {
            if was.is_none() && tree.engine() == Some(LIGHTPANDA) {
                tracing::warn!("{}: {flaw}", self.url);
            } else if self.may_be_flaws_doing(&changes) {
                return Err(Miss::Passing(flaw.clone()));
            }
        }
        for name in judge.watched.sections().iter().filter(|name| values[*name].is_null() && self.kept(name).is_none())
        {
            tracing::warn!("{}: it has no section `{name}` for now; check the heading, #id or selector", self.url);
        }
        let line = Line { changes, values, engine: tree.engine(), ..self.bare(Status::Unchanged, None) };
        let finding = self.tell(line, looks, lost, &comparer);
        (self.memory.engine, self.memory.was_flawed) = (tree.engine().map(String::from), flaw.is_some());
        Ok(finding)
    }

    /// What did not load, or what a script did not get to write, is no news.
    fn may_be_flaws_doing(&mut self, changes: &IndexMap<String, Change>) -> bool {
        let tree = self.page.analysis.document().tree;
        if tree.engine() == Some(LIGHTPANDA) {
            return changes.values().any(|change| !self.memory.was_flawed || change.to.is_null());
        } else if tree.lacks().any(|(kind, _)| kind == "cut_short") {
            return !changes.is_empty();
        }
        // A script that fails twice in a row may be broken for good, and the page must not go unwatched for that.
        !std::mem::replace(&mut self.memory.was_flawed, true)
            && changes.values().any(|change| change.to.is_null() || !change.removed.is_empty())
    }

    fn recall(&mut self) {
        let names = self.judge.watched.names();
        self.earlier = names.filter_map(|name| Some((name.clone(), self.kept(name)?.value.clone()))).collect();
    }

    /// A field that is new to the watch has none, nor has one that is now read in another way.
    fn kept(&self, name: &str) -> Option<&Kept> {
        self.memory.fields.get(name).filter(|kept| self.ways.get(name).is_none_or(|way| way.agrees_with(&kept.way)))
    }

    fn bare(&self, status: Status, detail: Option<String>) -> Line {
        Line::bare(self.url, status, detail, self.judge.watched.names())
    }

    fn obstructed(&mut self, obstacle: Obstacle) -> Result<Finding, Miss> {
        let (status, detail) = match obstacle {
            Obstacle::Wall(detail) => (Status::Walled, detail),
            Obstacle::Gone(detail) => (Status::Gone, detail),
            Obstacle::Fault(why) => return Err(Miss::Passing(why)),
        };
        let is_news = self.memory.trouble.replace(status) != Some(status);
        Ok(Finding { line: self.bare(status, Some(detail)), is_news })
    }

    fn changes(&self, comparer: &Comparer, values: &Values) -> IndexMap<String, Change> {
        let change = |(name, value): (&String, &Value)| {
            let (kept, way) = (self.kept(name)?, &self.ways[name]);
            let (from, to) = (kept.way.shared_with(way, &kept.value), way.shared_with(&kept.way, value));
            let change = comparer.change(name, &from, &to).filter(|_| !(kept.is_lost && value.is_null()))?;
            Some((name.clone(), change))
        };
        values.iter().filter_map(change).collect()
    }

    /// Gives the line of a page that could be read its status, and remembers the page.
    fn tell(&mut self, mut line: Line, looks: Looks, mut lost: Vec<String>, comparer: &Comparer) -> Finding {
        let was = self.memory.looks.take();
        // What another engine reads differently need not have changed.
        let has_other_engine = self.memory.engine.as_deref().zip(line.engine).is_some_and(|(was, now)| was != now);
        let mut is_news = true;
        let looks = match was {
            Some(was) if was.is_product && looks.is_product && !was.subject.is_same(&looks.subject) => {
                // The amounts of two products are not compared.
                line.changes.retain(|name, change| !comparer.is_amount(name, &change.from));
                (line.status, line.detail) = self.replacement(was.subject, &looks.subject);
                (self.memory.fields, self.memory.held, self.earlier, lost) = Default::default();
                looks
            }
            Some(was) if !has_other_engine || line.changes.is_empty() => {
                (line.status, line.detail, is_news) = self.progress(&line, &lost);
                looks.following(was, !lost.is_empty())
            }
            _ => {
                let present = line.values.iter().filter(|(_, value)| !value.is_null());
                line.changes =
                    present.map(|(name, value)| (name.clone(), Change::whole(&Value::Null, value))).collect();
                line.first = true;
                (line.status, line.detail) =
                    self.memory.trouble.map_or((Status::First, None), |_| (Status::Back, Some(BACK.into())));
                (self.earlier, lost) = Default::default();
                looks
            }
        };
        (self.memory.looks, self.memory.trouble) = (Some(looks), None);
        for (name, value) in &line.values {
            let kept = self.memory.fields.entry(name.clone()).or_default();
            kept.is_lost = lost.contains(name);
            if !kept.is_lost {
                (kept.value, kept.way) = (value.clone(), self.ways[name].clone());
            }
        }
        Finding { line, is_news }
    }

    fn replacement(&mut self, was: Subject, now: &Subject) -> (Status, Option<String>) {
        if self.memory.former.take().is_some_and(|former| former.is_same(now)) {
            return (Status::Back, Some(format!("{now} is there again")));
        }
        let detail = format!("another product, {now}, in place of {was}");
        self.memory.former = Some(was);
        (Status::Replaced, Some(detail))
    }

    /// The status and the detail of a page that is about what it was, and whether that is news.
    fn progress(&self, line: &Line, lost: &[String]) -> (Status, Option<String>, bool) {
        let was_lost = |name: &String| self.kept(name).is_some_and(|kept| kept.is_lost);
        let regained = line.values.iter().filter(|(name, value)| was_lost(name) && !value.is_null());
        let regained: Vec<_> = regained.map(|(name, _)| name.as_str()).collect();
        let columns = self.lost_columns(line);
        let unreadable = Some(format!("{} can no longer be read", [lost, &columns].concat().join(", ")));
        match self.memory.trouble {
            _ if !lost.iter().all(was_lost) || !columns.is_empty() => (Status::Unreadable, unreadable, true),
            Some(_) if lost.len() == line.values.len() => (Status::Unreadable, unreadable, true),
            Some(_) => (Status::Back, Some(BACK.into()), true),
            None if !regained.is_empty() => {
                (Status::Back, Some(format!("{} can be read again", regained.join(", "))), true)
            }
            None if !line.changes.is_empty() => (Status::Changed, None, true),
            None if !lost.is_empty() => (Status::Unreadable, unreadable, false),
            None => (Status::Unchanged, None, false),
        }
    }

    /// The keys of an extracted list that every row had, and none has now.
    fn lost_columns(&self, line: &Line) -> Vec<String> {
        let count = |list: &Value| list.as_array().map_or(0, Vec::len);
        let mut columns = Vec::new();
        for (name, Change { from, to, .. }) in
            line.changes.iter().filter(|(_, it)| count(&it.from).min(count(&it.to)) > 0)
        {
            let is_lost = |path: &String| count(&at_path(from, path)) == count(from) && count(&at_path(to, path)) == 0;
            let paths = self.judge.watched.paths_inside(name);
            columns.extend(paths.into_iter().filter(is_lost).map(|path| format!("{name}.{path}")));
        }
        columns
    }

    /// The condition calls for action when it begins to hold, and when values change while it holds.
    fn with_condition(&mut self, mut finding: Finding) -> Result<Finding, Miss> {
        let Some(condition) = &self.judge.condition else { return Ok(finding) };
        let line = &mut finding.line;
        let holds = condition.holds(self.page, line.status, &self.earlier, &line.values).map_err(Miss::Passing)?;
        let held = self.memory.held.as_ref() == Some(&condition.written);
        let has_news = finding.is_news && (line.status != Status::Back || !line.changes.is_empty());
        line.matched = Some(holds && (!held || has_news));
        // Behind a wall, or unread, a value may be what it was.
        let is_unknown = matches!(line.status, Status::Walled | Status::Unreadable);
        self.memory.held = (holds || held && is_unknown).then(|| condition.written.clone());
        Ok(finding)
    }
}
