//! Ties the results of tests to the rules of the pack under test: which gave a value, which failed to, which never ran.

use rustc_hash::FxHashSet;
use serde_json::Value;

use super::expect::Miss;
use super::{Cause, Failure};
use crate::author::shared::inventory::{self, Role};
use crate::author::shared::show;
use crate::diagnostic::Diagnostic;
use crate::engine::Analysis;
use crate::pack::written::Test;
use crate::pack::{Field, Names, Origin, PackFile, Rule, RuleSet, Tier, Unit};

pub struct Proof<'a> {
    set: &'a RuleSet,
    unit: &'a Unit,
    file: &'a PackFile,
    /// The file's own rules.
    rules: Vec<(&'a Rule, Role<'a>)>,
    /// The paths of the rules that gave something in a test.
    reached: FxHashSet<String>,
    /// The paths of the sources that were tried for an expected value.
    tried: FxHashSet<String>,
}

impl<'a> Proof<'a> {
    pub fn new(set: &'a RuleSet, file: &'a PackFile) -> Self {
        let holds_file = |unit: &&Unit| unit.files.iter().any(|own| own.origin.shares_file(&file.origin));
        let unit = set.all_units().find(holds_file).unwrap_or(&set.generic);
        let all =
            inventory::rules(unit.layer()).into_iter().chain(unit.when().into_iter().map(|when| (when, Role::Plain)));
        let rules = all.map(|(rule, role)| (&**rule, role)).filter(|(rule, _)| rule.origin.shares_file(&file.origin));
        Self { set, unit, file, rules: rules.collect(), reached: FxHashSet::default(), tried: FxHashSet::default() }
    }

    /// Whether the pack stands in front of generic rules, which could give its values without it.
    fn has_fallback(&self) -> bool {
        self.file.origin.tier() >= Tier::Platform
    }

    /// What the file's expressions can read.
    pub fn names(&self) -> Names {
        self.set.names_in(self.unit, self.file)
    }

    fn owns(&self, rule: &Rule) -> bool {
        rule.origin.shares_file(&self.file.origin)
    }

    fn applies(&self, analysis: &Analysis) -> bool {
        self.set.units(&analysis.selection).any(|unit| std::ptr::eq(unit, self.unit))
    }

    /// Fails a test of a site or platform whose page does not choose that pack, or a near miss that does.
    pub fn selection(&self, analysis: &Analysis, test: &Test, at: &Origin) -> Option<Failure> {
        let applies = self.applies(analysis);
        if !self.has_fallback() || applies == test.applies.unwrap_or(true) {
            return None;
        }
        let key = if self.file.origin.tier() == Tier::Site { "hosts" } else { "when" };
        let (verb, help) = match applies {
            true => ("applies", "the test says `applies: false`"),
            false => ("does not apply", "check the test's `url:`; a near miss says `applies: false`"),
        };
        let message = format!("the pack {verb} to the page of the test on line {}", at.key_place().line());
        Some((Cause::Selection, self.file.origin.join(key).error(message).help(help.to_owned())))
    }

    /// The failures of one test, each at the rule to blame if there is one; and whether the test is evidence for the pack.
    pub fn judge(
        &mut self,
        analysis: &Analysis,
        test: &Test,
        at: &Origin,
        mut misses: Vec<Miss>,
    ) -> (Vec<Failure>, bool) {
        let (mut failures, mut counts) = (Vec::new(), false);
        if test.expect.is_empty() && test.applies.is_none() {
            let fault = at.error("the test expects nothing").help("add `expect: {type: ...}`".to_owned());
            failures.push((Cause::BadTest, fault));
        }
        for (name, field) in analysis.rules.fields.iter() {
            let Some(path) = map_path(analysis, name).filter(|_| field.from.values().any(|rule| self.owns(rule)))
            else {
                continue;
            };
            let is_about = |miss: &mut Miss| {
                let keys = miss.path.iter().skip_while(|key| *key == "data");
                keys.zip(&path).all(|(key, own)| key == own)
            };
            let excused = test.inherited.iter().any(|key| *key == path[0] || *key == path.join("."));
            if !excused && is_expected(test, &path) {
                let own_misses: Vec<Miss> = misses.extract_if(.., is_about).collect();
                let blamed = self.blame(analysis, field, &path.join("."), &own_misses, at);
                counts |= blamed.is_empty() && own_misses.is_empty();
                // The pack's sources were never tried, so the fault is not theirs.
                misses.extend(own_misses.into_iter().filter(|_| blamed.is_empty()));
                failures.extend(blamed);
            }
        }
        failures.extend(misses.into_iter().map(|miss| {
            let origin = miss.path.iter().fold(at.join("expect"), |origin, key| origin.join(key));
            (miss.cause, origin.error(miss.message).help(miss.help))
        }));
        counts |= self.applies(analysis) && self.note_reached(analysis);
        (failures, counts)
    }

    /// Holds the pack's sources of one expected field to account.
    fn blame(&mut self, analysis: &Analysis, field: &Field, key: &str, misses: &[Miss], at: &Origin) -> Vec<Failure> {
        let found = analysis.field(field);
        let winner = found.as_ref().map(|found| &found.attempts[found.winner]);
        let tried = found.as_ref().map_or(usize::MAX, |found| found.attempts.len());
        let own: Vec<&Rule> =
            field.from.values().take(tried).map(|rule| &**rule).filter(|rule| self.owns(rule)).collect();
        self.tried.extend(own.iter().map(|rule| rule.origin.path()));
        let (cause, message, help) = match (misses.first(), winner) {
            (Some(miss), _) => {
                let more = if misses.len() > 1 { format!(" (and {} more)", misses.len() - 1) } else { String::new() };
                (miss.cause, format!("{}{more}", miss.message), miss.help.clone())
            }
            (None, Some(winner)) if self.has_fallback() && !self.owns(winner.rule) => {
                let by = format!("`{}` of {}", winner.name, winner.rule.origin.pack());
                let help = format!("if that is meant, add `inherited: [{key}]` to the test");
                (Cause::GivenByAnotherPack, format!("`{key}` is given by another pack: {by}"), Some(help))
            }
            (None, winner) => {
                self.reached.extend(winner.filter(|own| self.owns(own.rule)).map(|own| own.rule.origin.path()));
                return Vec::new();
            }
        };
        let failure = |rule: &&Rule| {
            let gave = format!("this gave {}", show::list(&analysis.page, &analysis.source(rule), 3, 60));
            let label = help.as_ref().map_or(gave.clone(), |help| format!("{gave}; {help}"));
            let message = format!("{message} (test on line {})", at.key_place().line());
            (cause, rule.origin.error(message).help(label))
        };
        // A generic field has many sources, of which only the one that gave the value is of interest.
        let is_culprit =
            |rule: &&&Rule| self.has_fallback() || winner.is_some_and(|own| std::ptr::eq(own.rule, **rule));
        own.iter().filter(is_culprit).map(failure).collect()
    }

    /// Notes the rules that give something on this page, and tells whether any does that shapes the map.
    fn note_reached(&mut self, analysis: &Analysis) -> bool {
        let mut any = self.rules.iter().all(|(_, role)| matches!(role, Role::Step));
        for &(rule, role) in &self.rules {
            let path = rule.origin.path();
            if any && self.reached.contains(&path) {
                continue;
            }
            analysis.page.renew_steps();
            let gives = match role {
                // A site's source counts only for a value that a test expects.
                Role::Source(_) if self.has_fallback() => false,
                Role::Source(name) => {
                    let found = analysis.rules.fields.get(name).and_then(|field| analysis.field(field));
                    found.is_some_and(|found| std::ptr::eq(found.attempts[found.winner].rule, rule))
                }
                Role::Signal(signal, subject) => {
                    analysis.strengths(signal, &subject.candidates(analysis)).iter().any(|&strength| strength > 0.0)
                }
                Role::Plain => analysis.eval(rule).holds(),
                Role::Step => false,
            };
            any |= gives;
            self.reached.extend(gives.then_some(path));
        }
        any
    }

    fn is_dead(&self, rule: &Rule) -> bool {
        let path = rule.origin.path();
        self.has_fallback() && self.tried.contains(&path) && !self.reached.contains(&path)
    }

    /// Sources that hide behind a later one of the same pack.
    pub fn dead(&self) -> impl Iterator<Item = Failure> {
        self.rules.iter().filter(|(rule, _)| self.is_dead(rule)).map(|(rule, _)| {
            let fault = Diagnostic::error("this source is passed over in every test that tries it");
            let help = "mend it, remove it, or add a test whose page needs it";
            (Cause::DeadRule, fault.at(rule.origin.key_place()).help(help.to_owned()))
        })
    }

    /// The rules that gave nothing in any test, in the file's order. The steps of flows need a browser.
    pub fn unreached(&self) -> Vec<Origin> {
        let is_unreached = |(rule, role): &&(&Rule, Role)| {
            !matches!(role, Role::Step) && !self.reached.contains(&rule.origin.path()) && !self.is_dead(rule)
        };
        let mut origins: Vec<Origin> =
            self.rules.iter().filter(is_unreached).map(|(rule, _)| rule.origin.clone()).collect();
        origins.sort_by_cached_key(|origin| origin.key_place().span.start);
        origins
    }
}

/// The keys under which a field stands in `expect`, if its group applies to the page.
fn map_path(analysis: &Analysis, field: &str) -> Option<Vec<String>> {
    let (name, key) = field.split_once('.')?;
    let group = analysis.rules.groups.get(name).filter(|group| analysis.applies(group))?;
    let outer = group.key.as_deref().or((name == crate::render::PAGINATION).then_some(name));
    Some(outer.into_iter().chain([key]).map(String::from).collect())
}

fn is_expected(test: &Test, path: &[String]) -> bool {
    let top = test.expect.get(&path[0]).or_else(|| test.expect.get("data")?.get(&path[0]));
    let value = path[1..].iter().fold(top, |value, key| value?.get(key));
    value.is_some_and(|value| *value != Value::Null)
}
