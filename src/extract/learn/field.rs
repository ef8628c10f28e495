//! Chooses the rule for one field.

use super::example::{Given, not_found, quoted};
use super::search::lead::{Lead, rank};
use super::search::markup::{self, Within};
use super::search::own::Own;
use super::search::wanted::Wanted;
use super::search::{Prompt, data};
use super::trial::{Peers, Target, Trial};
use super::weigh::{is_amount, weigh};
use crate::dsl::Item;
use crate::page::NodeId;

/// Of the rules that are proposed, so many of the likeliest are tried.
const MAX_TRIED: usize = 1200;
/// The score of the page's own address.
const ADDRESS: i32 = 70;

/// A page, or a row of one, with its value for the field.
pub struct Case<'a> {
    pub prompt: &'a Prompt<'a>,
    pub own: &'a Own,
    pub given: &'a Given,
    pub row: Option<&'a Row>,
}

pub struct Row {
    pub item: Item,
    /// The elements that it consists of, each with the expression that gives it.
    pub parts: Vec<(NodeId, String)>,
}

#[derive(Clone)]
pub struct Rule {
    pub expression: String,
    /// It gives a list.
    pub many: bool,
    pub is_amount: bool,
}

/// How a value is taken.
#[derive(Clone, Copy, PartialEq)]
enum Sense {
    Whole,
    Several,
    /// Whole, but with other accents or punctuation than the page's.
    Loose,
}

impl<'a> Case<'a> {
    fn target(&self, sense: Sense) -> Target<'a> {
        let texts = if sense == Sense::Several {
            self.given.pieces()
        } else {
            self.given.texts.iter().map(String::as_str).collect()
        };
        let wanted =
            texts.iter().map(|text| Wanted::typed(text, sense == Sense::Loose, self.own, self.prompt)).collect();
        Target { prompt: self.prompt, row: self.row.map(|row| &row.item), wanted }
    }

    fn leads(&self, wanted: &Wanted) -> Vec<Lead> {
        let page = &self.prompt.analysis.page;
        match self.row {
            Some(Row { item: Item::Json(record), .. }) => data::leads_in(record, wanted),
            Some(Row { parts, .. }) => {
                let within = parts.iter().map(|(node, expression)| Within { node: *node, expression });
                within.flat_map(|part| markup::leads(page, wanted, Some(part))).collect()
            }
            None => {
                let address = wanted.readings(self.prompt.tree().url().unwrap_or_default());
                let address =
                    address.iter().map(|reading| Lead::new("address", "url('href')".to_owned(), reading, ADDRESS));
                address.chain(data::leads(self.prompt, wanted)).chain(markup::leads(page, wanted, None)).collect()
            }
        }
    }

    /// The first of its values that is nowhere, with any accents and punctuation.
    fn missing(&self) -> Option<&'a str> {
        let is_missing = |text: &&str| self.leads(&Wanted::typed(text, true, self.own, self.prompt)).is_empty();
        let whole = self.given.texts.iter().map(String::as_str).find(is_missing)?;
        let pieces = self.given.pieces();
        if pieces.iter().all(is_missing) { Some(whole) } else { pieces.into_iter().find(is_missing) }
    }
}

/// The rule that gives every case, or why there is none.
pub fn learn(name: &str, cases: &[Case], peers: &[Peers]) -> Result<Rule, String> {
    let given = || cases.iter().map(|case| case.given).filter(|given| !given.texts.is_empty());
    let Some(first) = given().next() else { return Err(format!("the example `{name}` has no value")) };
    let (is_list, has_pieces) = (given().any(|given| given.is_list), given().any(|given| given.pieces().len() > 1));
    let senses = [(Sense::Whole, !is_list), (Sense::Several, is_list || has_pieces), (Sense::Loose, !is_list)];
    let rule = senses.into_iter().filter(|sense| sense.1).find_map(|(sense, _)| in_sense(name, cases, peers, sense));
    match rule {
        Some(rule) if given().all(|given| given.is_number) => {
            let read = rule.expression.strip_suffix(".number().text()").unwrap_or(&rule.expression);
            Ok(Rule { expression: format!("({read}).number()"), is_amount: false, ..rule })
        }
        Some(rule) => Ok(rule),
        None => Err(match cases.iter().find_map(|case| Some((case.missing()?, case.prompt))) {
            Some((value, prompt)) => not_found(name, value, prompt),
            None => format!(
                "no rule gives every example of `{name}`, such as {}. Check that they are the same thing on each page or row",
                quoted(&first.texts.join(", "))
            ),
        }),
    }
}

fn in_sense(name: &str, cases: &[Case], peers: &[Peers], sense: Sense) -> Option<Rule> {
    let targets: Vec<Target> = cases.iter().map(|case| case.target(sense)).collect();
    let mut leads = Vec::new();
    for (case, target) in cases.iter().zip(&targets) {
        let Some(wanted) = target.wanted.first() else { continue };
        let mut own = Some(case.leads(wanted)).filter(|own| !own.is_empty())?;
        weigh(&mut own, case.prompt.analysis.document(), name, wanted.written(), case.row.is_some());
        leads.extend(own);
    }
    rank(&mut leads);
    let many = sense == Sense::Several;
    let (mut best, mut partial): (Option<Trial>, Vec<Trial>) = Default::default();
    for lead in leads.iter().take(MAX_TRIED) {
        // A trial only takes away from a score.
        if best.as_ref().is_some_and(|best| best.score >= lead.score) {
            break;
        }
        match Trial::new(lead, &targets, peers, many) {
            Some(trial) if trial.gives.contains(&false) => partial.push(trial),
            Some(trial) if best.as_ref().is_none_or(|best| trial.score > best.score) => best = Some(trial),
            _ => {}
        }
    }
    let chosen = best.map(|best| vec![best]).or_else(|| together(partial, cases.len()))?;
    let is_amount = chosen.iter().all(|trial| is_amount(&trial.lead));
    let expression = match &chosen[..] {
        [only] => only.lead.expression.clone(),
        // Each must give the same type.
        several => {
            several.iter().map(|own| format!("({}).text()", own.lead.expression)).collect::<Vec<_>>().join(" ?? ")
        }
    };
    Some(Rule { expression, many: many || !is_amount && chosen.iter().any(|trial| trial.repeats), is_amount })
}

/// For examples that are laid out differently, as with and without a sale: the best rules that give them all.
fn together(mut trials: Vec<Trial>, count: usize) -> Option<Vec<Trial>> {
    trials.sort_by_key(|trial| -trial.score);
    let mut is_given = vec![false; count];
    trials.retain(|trial| {
        let adds = trial.gives.iter().zip(&is_given).any(|(gives, was)| *gives && !was);
        is_given.iter_mut().zip(&trial.gives).for_each(|(was, gives)| *was |= gives);
        adds
    });
    (!is_given.contains(&false)).then_some(trials)
}
