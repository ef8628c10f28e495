//! Learns the fields of a kind of page from one or more of them.

use indexmap::IndexSet;

use super::field::{self, Case, Rule};
use super::learnt::Learnt;
use super::search::Prompt;
use super::search::own::Own;
use super::search::wanted::Wanted;
use super::{Example, guard};
use crate::dsl::Type;
use crate::text::fold;

/// An example, ready to be searched.
pub struct Sample<'a> {
    pub example: &'a Example<'a>,
    pub prompt: Prompt<'a>,
    pub own: Own,
}

impl<'a> Sample<'a> {
    pub fn new(example: &'a Example<'a>) -> Self {
        Self { example, prompt: example.prompt(), own: example.own() }
    }
}

/// The names of all fields, in the order given.
pub fn names<'a>(samples: &'a [Sample]) -> IndexSet<&'a String> {
    samples.iter().flat_map(|sample| sample.example.columns.keys()).collect()
}

pub fn learn(samples: &[Sample]) -> Result<Learnt, String> {
    let field = |name: &String| {
        let cases = samples.iter().filter_map(|Sample { example, prompt, own }| {
            Some(Case { prompt, own, given: &example.columns.get(name)?[0], row: None })
        });
        let cases: Vec<Case> = cases.collect();
        let rule = field::learn(name, &cases, &[])?;
        Ok((name.clone(), with_known_amount(name, rule, &cases)))
    };
    let fields = names(samples).into_iter().map(field).collect::<Result<_, String>>()?;
    Ok(Learnt { when: guard::of_pages(samples), each: None, fields })
}

/// A sale is often laid out anew. If the examples are an amount that the packs know, those take over there.
fn with_known_amount(name: &str, rule: Rule, cases: &[Case]) -> Rule {
    let analysis = &cases[0].prompt.analysis;
    // A name of more words may be that of an amount which only some pages have, as "sale price" is.
    let fields = analysis.rules.fields.iter().filter(|_| rule.is_amount && !rule.many && !fold(name).contains(' '));
    let amounts = fields.filter(|(known, field)| {
        field.from.values().any(|own| own.expression.output == Type::Money) && analysis.extracts(known)
    });
    let is_given = |known: &String| {
        cases.iter().all(|Case { prompt, own, given, .. }| match (given.texts.first(), prompt.gives(known, None)) {
            (Some(text), value) => Wanted::typed(text, false, own, prompt).is_given_by(&value),
            (None, value) => value.is_empty(),
        })
    };
    match amounts.map(|(known, _)| format!("field('{known}').text()")).find(is_given) {
        Some(known) => Rule { expression: format!("({}).text() ?? {known}", rule.expression), ..rule },
        None => rule,
    }
}
