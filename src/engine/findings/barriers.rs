//! Finds what is in the way, who put it there, and the control that deals with it.

use super::retry::Wait;
use crate::engine::analysis::{Analysis, once};
use crate::engine::reading::Barrier;
use crate::pack;

/// In a hint, the time that `Retry-After` gives.
const WAIT: &str = "{wait}";

impl Analysis<'_> {
    /// The barriers that page types may read: those that do not depend on the type.
    pub fn barrier_kinds(&self) -> &[String] {
        once::<Vec<_>>(&self.barrier_kinds, || self.settle(|_, rule| rule.types.is_none() && self.reaches(rule)))
    }

    pub fn barriers(&self) -> Vec<Barrier> {
        let kinds = self.settle(|kind, rule| match &rule.types {
            None => self.barrier_kinds().iter().any(|found| found == kind),
            Some(types) => types.iter().any(|name| name == self.page_type()) && self.reaches(rule),
        });
        kinds.iter().filter_map(|kind| self.barrier(kind)).collect()
    }

    fn reaches(&self, rule: &pack::Barrier) -> bool {
        self.margins_from(&rule.scorer, &[None], |_| 0.0)[0].is_some()
    }

    /// The kinds that hold, less those that give way to another of them.
    fn settle(&self, holds: impl Fn(&str, &pack::Barrier) -> bool) -> Vec<String> {
        let found: Vec<_> = self.rules.barriers.iter().filter(|(kind, rule)| holds(kind, rule)).collect();
        let is_found = |name: &String| found.iter().any(|(kind, _)| kind == name);
        let standing = found.iter().filter(|(_, rule)| !rule.unless.iter().flatten().any(is_found));
        standing.map(|(kind, _)| (*kind).to_owned()).collect()
    }

    fn barrier(&self, kind: &str) -> Option<Barrier> {
        let (rule, document) = (self.rules.barriers.get(kind)?, self.document());
        let is_offered =
            |node: &_| document.controls().get(*node).is_some_and(|control| document.is_visible(control.face));
        let wait = Wait::of(document.tree);
        let remedy = rule.remedies.values().find_map(|remedy| {
            let applies = remedy.when.as_ref().is_none_or(|when| self.eval(when).holds());
            match &remedy.control {
                _ if !applies || wait.is_none() && remedy.hint.contains(WAIT) => None,
                Some(control) => Some((Some(self.eval(control).nodes().find(is_offered)?), &remedy.hint)),
                None => Some((None, &remedy.hint)),
            }
        });
        let hint = remedy.map(|(_, hint)| hint).or(rule.hint.as_ref()).cloned().unwrap_or_default();
        let wait = wait.filter(|_| hint.contains(WAIT));
        Some(Barrier {
            kind: kind.to_owned(),
            provider: rule.providers.iter().find(|(_, test)| self.eval(test).holds()).map(|(name, _)| name.to_owned()),
            hint: hint.replace(WAIT, &wait.map(Wait::worded).unwrap_or_default()),
            control: remedy.and_then(|(control, _)| control),
            retry_after: wait.and_then(|wait| wait.seconds),
        })
    }
}
