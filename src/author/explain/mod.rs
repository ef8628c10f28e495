//! `rules explain`: why a page got its type, its barriers and each of its values.

mod html;

use std::fmt;

use super::shared::inventory::Subject;
use super::shared::show;
use crate::dsl::Item;
use crate::engine::{Analysis, Options};
use crate::pack::{Field, Named, Origin, RuleSet, Scorer};
use crate::page::{NodeId, Snapshot};

/// Besides the winner, so many labels or candidates have their signals shown.
const RUNNERS_UP: usize = 2;
/// With `all`, so many candidates of a pick.
const MOST_CANDIDATES: usize = 20;
/// Page text is cut to this many characters.
const WIDTH: usize = 70;

/// How much to explain.
#[derive(Debug, Clone, Default)]
pub struct Detail {
    /// Also the signals that gave no points, and the labels that were far behind.
    pub all: bool,
    /// Only the parts whose heading or name holds this text.
    pub only: Option<String>,
}

pub struct Explanation<'a> {
    analysis: Analysis<'a>,
    all: bool,
    summary: Vec<(&'static str, String)>,
    parts: Vec<(&'static str, Vec<Verdict>)>,
}

/// One decision, and the rules behind it.
struct Verdict {
    name: String,
    outcome: String,
    holds: bool,
    reasons: Vec<Reason>,
}

/// A signal or a source.
struct Reason {
    /// A signal's points, or what became of a source.
    effect: String,
    name: String,
    place: String,
    found: String,
}

impl<'a> Explanation<'a> {
    pub fn new(page: &'a Snapshot, set: &RuleSet, detail: &Detail) -> Self {
        let analysis = Analysis::new(page, set, &Options::default());
        let reading = analysis.read();
        let packs: Vec<&str> = set
            .units(&analysis.selection)
            .skip(1)
            .flat_map(|unit| &unit.files)
            .map(|file| file.origin.pack())
            .collect();
        let kept = analysis.judged_blocks().iter().filter(|block| block.kept).count();
        let mut summary = vec![
            ("url", page.url().unwrap_or("not known; --url gives it").to_owned()),
            ("locale", reading.locale),
            ("packs", format!("the generic ones, {}", packs.join(", "))),
            ("type", reading.page_type),
            ("content", format!("{kept} of {} kept", show::count(analysis.judged_blocks().len(), "block"))),
        ];
        summary.extend(reading.warnings.into_iter().map(|warning| ("warning", warning)));
        let mut own = Self { analysis, all: detail.all, summary, parts: Vec::new() };
        own.parts = vec![
            ("Types", own.types()),
            ("Barriers", own.barriers()),
            ("Fields", own.fields()),
            ("Picks", own.picks()),
            ("Forms", own.forms()),
        ];
        if let Some(only) = detail.only.as_ref().map(|only| only.to_lowercase()) {
            for (heading, verdicts) in &mut own.parts {
                verdicts.retain(|verdict| heading.to_lowercase().contains(&only) || verdict.name.contains(&only));
            }
        }
        own.parts.retain(|(_, verdicts)| !verdicts.is_empty());
        own
    }

    /// Keeps only the decisions in which a rule of one pack had a part.
    pub fn of_pack(mut self, pack: &str) -> Self {
        let is_own = |reason: &Reason| reason.place.rsplit_once(':').is_some_and(|(file, _)| file == pack);
        self.parts.iter_mut().for_each(|(_, verdicts)| verdicts.retain(|verdict| verdict.reasons.iter().any(is_own)));
        self.parts.retain(|(_, verdicts)| !verdicts.is_empty());
        self
    }

    /// A scorer's sum for one candidate, and how far that lies above its threshold.
    fn score(&self, name: String, scorer: &Scorer, candidate: Option<NodeId>) -> (f64, Verdict) {
        let analysis = &self.analysis;
        analysis.page.renew_steps();
        let (mut sum, mut reasons) = (0.0, Vec::new());
        for (name, signal) in scorer.signals.iter() {
            let points = signal.weight * analysis.strengths(signal, &[candidate])[0];
            sum += points;
            let Some(test) = signal.test.as_ref().filter(|_| points != 0.0 || self.all) else { continue };
            let it = candidate.map(Item::Node);
            let value = analysis.page.bounded(|| analysis.evaluator().run(&test.expression, it.as_ref()));
            let value = value
                .filter(|value| value.first().is_some_and(|first| !matches!(first, Item::Bool(_) | Item::Number(_))));
            reasons.push(Reason {
                effect: if points == 0.0 { "0".to_owned() } else { format!("{points:+.2}") },
                name: name.to_owned(),
                place: place(&signal.origin),
                found: value.map(|value| show::list(&analysis.page, &value, 1, WIDTH)).unwrap_or_default(),
            });
        }
        let (margin, outcome) = (sum - scorer.threshold(), format!("{sum:.2}, needs {}", scorer.threshold()));
        (margin, Verdict { name, outcome, holds: margin >= 0.0, reasons })
    }

    /// Labels that compete, best first. Only the first can hold.
    fn ranked(&self, labels: &Named<Scorer>, candidate: Option<NodeId>) -> Vec<Verdict> {
        let mut scored: Vec<_> =
            labels.iter().map(|(name, scorer)| self.score(name.into(), scorer, candidate)).collect();
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        let ranked = scored.into_iter().enumerate();
        ranked.map(|(rank, (_, verdict))| Verdict { holds: verdict.holds && rank == 0, ..verdict }).collect()
    }

    fn types(&self) -> Vec<Verdict> {
        let mut types = self.ranked(&self.analysis.rules.types, None);
        types.iter_mut().skip(1 + RUNNERS_UP).filter(|_| !self.all).for_each(|verdict| verdict.reasons.clear());
        types
    }

    fn barriers(&self) -> Vec<Verdict> {
        let found = self.analysis.barriers();
        let explain = |(kind, barrier): (&str, &crate::pack::Barrier)| {
            let (_, mut verdict) = self.score(kind.into(), &barrier.scorer, None);
            if let Some(barrier) = found.iter().find(|barrier| barrier.kind == kind) {
                verdict.outcome.extend(barrier.provider.iter().map(|provider| format!("; provider {provider}")));
                let control = barrier.control.map(|control| self.node(control));
                verdict.outcome.extend(control.map(|control| format!("; remedy {control}")));
            }
            verdict
        };
        self.analysis.rules.barriers.iter().map(explain).collect()
    }

    fn fields(&self) -> Vec<Verdict> {
        let rules = &self.analysis.rules;
        let applies = |name| self.analysis.extracts(name);
        let fields = rules.fields.iter().filter(|(name, _)| self.all || applies(name));
        fields.map(|(name, field)| self.field(name, field, applies(name))).collect()
    }

    fn field(&self, name: &str, field: &Field, applies: bool) -> Verdict {
        let (analysis, page) = (&self.analysis, &self.analysis.page);
        page.renew_steps();
        let found = analysis.field(field);
        let reason = |effect: &str, name: &str, origin, value: &_| Reason {
            effect: effect.to_owned(),
            name: name.to_owned(),
            place: place(origin),
            found: if matches!(value, crate::dsl::List::Empty) {
                String::new()
            } else {
                show::list(page, value, 2, WIDTH)
            },
        };
        let sources = field.from.iter().enumerate().map(|(index, (name, rule))| {
            let value = analysis.source(rule);
            let effect = match &found {
                Some(found) if index == found.winner => "taken",
                _ if value.is_empty() => "nothing",
                Some(found) if index < found.attempts.len() => "unconfirmed",
                _ => "not needed",
            };
            reason(effect, name, &rule.origin, &value)
        });
        let witnesses = [("confirm", &field.confirm), ("allow", &field.allow)].into_iter().filter_map(|(key, rule)| {
            rule.as_ref().map(|rule| reason("shown", key, &rule.origin, &analysis.eval(rule)))
        });
        let mut outcome = found.as_ref().map_or("nothing".to_owned(), |found| show::list(page, &found.value, 2, WIDTH));
        outcome.extend(found.as_ref().and_then(|found| found.provenance().note).map(|note| format!("; {note}")));
        outcome.extend((!applies).then_some("; its group does not apply to this page"));
        Verdict {
            name: name.to_owned(),
            outcome,
            holds: applies && found.is_some(),
            reasons: sources.chain(witnesses).collect(),
        }
    }

    fn picks(&self) -> Vec<Verdict> {
        let mut verdicts = Vec::new();
        for (name, pick) in self.analysis.rules.picks.iter() {
            self.analysis.page.renew_steps();
            let candidates = Subject::Pick(name).candidates(&self.analysis);
            let mut ranked: Vec<_> =
                candidates.iter().flatten().zip(self.analysis.margins(pick, &candidates)).collect();
            ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
            let most = if self.all { MOST_CANDIDATES } else { 1 + RUNNERS_UP };
            for (rank, (&node, _)) in ranked.iter().take(most).enumerate().map(|(rank, own)| (rank + 1, *own)) {
                let (_, mut verdict) =
                    self.score(format!("{} {rank} of {}", crate::pack::spelled(name), ranked.len()), pick, Some(node));
                verdict.outcome += &format!("; {}", self.node(node));
                verdicts.push(verdict);
            }
        }
        verdicts
    }

    fn forms(&self) -> Vec<Verdict> {
        let forms = Subject::Forms.candidates(&self.analysis).into_iter().flatten().take(MOST_CANDIDATES);
        let kinds = |form| {
            let ranked = self.ranked(&self.analysis.rules.forms, Some(form));
            ranked.into_iter().take(if self.all { usize::MAX } else { 1 }).map(move |mut verdict| {
                verdict.outcome += &format!("; {}", show::node(self.analysis.document().tree, form));
                verdict
            })
        };
        forms.flat_map(kinds).collect()
    }

    fn node(&self, node: NodeId) -> String {
        show::item(&self.analysis.page, &Item::Node(node), WIDTH)
    }
}

fn place(origin: &Origin) -> String {
    format!("{}:{}", origin.pack(), origin.key_place().line())
}

impl fmt::Display for Explanation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.summary.iter().try_for_each(|(key, value)| writeln!(f, "{key:<8}{value}"))?;
        for (heading, verdicts) in &self.parts {
            writeln!(f, "\n{heading}")?;
            let reasons = || verdicts.iter().flat_map(|verdict| &verdict.reasons);
            let widest = |width: fn(&Reason) -> usize| reasons().map(width).max().unwrap_or(0);
            let (effects, names, places) =
                (widest(|r| r.effect.len()), widest(|r| r.name.len()), widest(|r| r.place.len()));
            for Verdict { name, outcome, holds, reasons } in verdicts {
                writeln!(f, "{} {name}: {outcome}", if *holds { '*' } else { ' ' })?;
                for Reason { effect, name, place, found } in reasons {
                    writeln!(
                        f,
                        "{}",
                        format!("    {effect:>effects$}  {name:names$}  {place:places$}  {found}").trim_end()
                    )?;
                }
            }
        }
        Ok(())
    }
}
