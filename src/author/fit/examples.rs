//! Turns a labelled page into examples, by asking the engine how strongly each signal holds.

use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};

use super::labels::{Labelled, LabelledForm};
use super::model::{Choice, Example};
use super::numbers::Numbers;
use super::overlap::overlaps;
use super::snippets::{self, Votes};
use super::{Part, Request};
use crate::diagnostic::{Diagnostic, did_you_mean};
use crate::engine::Analysis;
use crate::pack::{Named, RuleSet, Scorer};
use crate::page::NodeId;

/// A test of the pack weighs as much as this many pages, so that a fit seldom breaks it.
const TEST_WEIGHT: f64 = 5.0;
/// A page with snippets weighs this much beside one with its whole text.
const SNIPPET_TRUST: f64 = 0.5;
/// And this much if none is unwanted, since keeping every block would satisfy it.
const ONE_SIDED_TRUST: f64 = 0.15;

/// One part of a pack, ready to be asked about pages.
pub struct Subject<'a> {
    pub part: Part,
    pub numbers: Numbers,
    /// The labels that some page of the folders accepts.
    pub exemplified: IndexSet<&'a str>,
    pack: &'a str,
    request: &'a Request,
}

impl<'a> Subject<'a> {
    /// Fails if the pages use a label that no pack defines.
    pub fn new(
        part: Part,
        (pack, numbers): (&'a str, Numbers),
        pages: &'a [Labelled],
        set: &RuleSet,
        request: &'a Request,
    ) -> Result<Self, Diagnostic> {
        let names = pages.iter().filter(|page| page.folder.is_some()).flat_map(|page| part.names(page));
        let exemplified: IndexSet<&str> = names.flat_map(|name| request.accepted(name)).collect();
        let generic = part.labels(set.generic.layer()).into_iter().flat_map(Named::iter).map(|(name, _)| name);
        let own = numbers.by_path.values().filter_map(|number| number.label.as_deref());
        let known: IndexSet<&str> = generic.chain(own).chain([part.no_label()]).collect();
        if let Some(stranger) = exemplified.iter().find(|label| !known.contains(*label)) {
            let help = did_you_mean(stranger, known).map(|guess| format!("{guess} If so, ")).unwrap_or_default();
            return Err(Diagnostic::error(format!("the label `{stranger}` is not among the packs' `{part}`"))
                .help(format!("{help}say what it stands for with `--accept {stranger}=LABEL,LABEL`")));
        }
        Ok(Self { part, numbers, exemplified, pack, request })
    }

    pub fn examples(&self, index: usize, page: &Labelled, analysis: &Analysis) -> Vec<Example> {
        let Some(labels) = self.part.labels(&analysis.rules) else {
            return self.blocks(index, page, analysis);
        };
        let (nodes, answers): (Vec<_>, Vec<_>) = self.answers(page, analysis).into_iter().unzip();
        let mut choices: Vec<Vec<Choice>> = nodes.iter().map(|_| Vec::new()).collect();
        for (label, scorer) in labels.iter() {
            let threshold = format!("{}/{label}/threshold", self.part);
            let column = self.choices(label, scorer, &[threshold], &nodes, analysis);
            choices.iter_mut().zip(column).for_each(|(choices, choice)| choices.push(choice));
        }
        let example = |(mut choices, names): (Vec<Choice>, &[String])| {
            let accepts = |label: &str| match names {
                [] => label == self.part.no_label() || !self.exemplified.contains(label),
                _ if page.folder.is_none() => names[0] == label,
                _ => names.iter().any(|name| self.request.accepted(name).contains(&label)),
            };
            choices.iter_mut().for_each(|choice| choice.accepted = accepts(&choice.label));
            Example {
                page: index,
                wanted: (!names.is_empty()).then(|| names.join(",")),
                choices,
                none_accepted: accepts(self.part.no_label()),
                share: 1.0,
                weight: if page.folder.is_some() { 1.0 } else { TEST_WEIGHT },
                trust: 1.0,
                length: 0.0,
            }
        };
        choices.into_iter().zip(answers).map(example).collect()
    }

    /// What is labelled on a page, each with the data set's names for it.
    fn answers<'p>(&self, page: &'p Labelled, analysis: &Analysis) -> Vec<(Option<NodeId>, &'p [String])> {
        let forms = page.forms.iter().filter_map(|form| Some((form, find_form(form, analysis)?)));
        match self.part {
            Part::Forms => forms
                .filter(|(form, _)| form.kind.is_some())
                .map(|(form, (node, _))| (Some(node), form.kind.as_slice()))
                .collect(),
            Part::Purposes => {
                let named = forms.flat_map(|(form, (_, fields))| {
                    fields.into_iter().filter_map(|(name, node)| Some((Some(node), form.fields.get(name)?.as_slice())))
                });
                named.collect()
            }
            _ if page.types.is_empty() => Vec::new(),
            _ => vec![(None, &page.types)],
        }
    }

    fn blocks(&self, index: usize, page: &Labelled, analysis: &Analysis) -> Vec<Example> {
        let (document, page_type) = (analysis.document(), analysis.page_type());
        let blocks = document.blocks().all();
        let nodes: Vec<_> = blocks.iter().map(|block| Some(block.node)).collect();
        let scored_as = self.numbers.aliases.get(page_type).map_or(page_type, String::as_str);
        let thresholds = [format!("content/by_type/{scored_as}/threshold"), "content/threshold".to_owned()];
        let choices = self.choices("content", &analysis.rules.content_for(scored_as), &thresholds, &nodes, analysis);

        let lines: Vec<_> = blocks.iter().map(|block| block.line(document)).collect();
        let (votes, trust) = match &page.text {
            Some(text) => (word_votes(&lines, text), 1.0),
            None => {
                let margins: Vec<_> = choices.iter().map(|choice| choice.margin).collect();
                let trust = if page.without.is_empty() { ONE_SIDED_TRUST } else { SNIPPET_TRUST };
                (snippets::votes(&lines, &margins, &page.with, &page.without), trust)
            }
        };
        let (wanted, all) = votes.iter().fold((0.0, 0.0), |sums, own| (sums.0 + own.wanted, sums.1 + own.all()));
        if wanted == 0.0 {
            return Vec::new();
        }
        // F1 counts votes against the wanted ones. The second term keeps a tiny content from ruling the fit.
        let vote_weight = trust / (wanted + all / 10.0);
        let examples = blocks.iter().zip(choices).zip(votes).map(|((block, choice), votes)| Example {
            page: index,
            wanted: Some(page_type.to_owned()),
            choices: vec![Choice { accepted: true, ..choice }],
            none_accepted: false,
            share: votes.wanted / votes.all().max(f64::MIN_POSITIVE),
            weight: votes.all() * vote_weight,
            trust,
            length: document.readable(block.node).len() as f64,
        });
        examples.collect()
    }

    /// One scorer's choice for each candidate. Its threshold is the first of `thresholds` that the pack writes.
    fn choices(
        &self,
        label: &str,
        scorer: &Scorer,
        thresholds: &[String],
        candidates: &[Option<NodeId>],
        analysis: &Analysis,
    ) -> Vec<Choice> {
        let threshold = thresholds.iter().find_map(|path| self.numbers.by_path.get_full(path));
        // Another value in force is a site's or a platform's.
        let threshold = threshold.filter(|(.., number)| number.written == scorer.threshold());
        let (label, terms) = (Arc::<str>::from(label), Vec::from_iter(threshold.map(|(at, ..)| (at as u32, -1.0))));
        let blank =
            |_| Choice { label: label.clone(), accepted: false, margin: -scorer.threshold(), terms: terms.clone() };
        let mut choices: Vec<Choice> = candidates.iter().map(blank).collect();
        for signal in scorer.signals.values() {
            let number =
                self.numbers.by_path.get_index_of(&signal.origin.path()).filter(|_| signal.origin.pack() == self.pack);
            let held = choices.iter_mut().zip(analysis.strengths(signal, candidates));
            for (choice, strength) in held.filter(|(_, strength)| *strength > 0.0) {
                choice.margin += signal.weight * strength;
                choice.terms.extend(number.map(|number| (number as u32, strength as f32)));
            }
        }
        choices
    }
}

/// Each word of a block is a vote, for or against it.
fn word_votes(blocks: &[String], text: &str) -> Vec<Votes> {
    let overlaps = overlaps(blocks.iter().map(String::as_str), text).into_iter();
    overlaps.map(|block| Votes { wanted: block.shared, unwanted: block.words as f64 - block.shared }).collect()
}

/// The page's form whose fields' names are most like the labelled ones, with its fields by name.
fn find_form<'a>(wanted: &LabelledForm, analysis: &'a Analysis) -> Option<(NodeId, IndexMap<&'a str, NodeId>)> {
    let tree = analysis.document().tree;
    let scored = analysis.form_fields().iter().filter_map(|(&form, fields)| {
        let named: IndexMap<_, _> = fields.iter().filter_map(|&node| Some((tree.attr(node, "name")?, node))).collect();
        let shared = named.keys().filter(|name| wanted.fields.contains_key(**name)).count();
        (shared > 0).then(|| (shared as f64 / (named.len() + wanted.fields.len() - shared) as f64, form, named))
    });
    scored.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|(_, form, named)| (form, named))
}
