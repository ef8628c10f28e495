//! Finds the rules for a field that holds a text or a number.

use super::wanted::of_field;
use crate::diagnostic::{Diagnostic, did_you_mean};
use crate::extract::learn::search::Prompt;
use crate::extract::learn::search::lead::{Lead, rank};
use crate::extract::learn::search::wanted::Wanted;
use crate::extract::learn::search::{data, markup};

/// Of the places where a value shows, so many of the likeliest are tried.
const MAX_TRIED: usize = 400;
/// The cost of a rule that also finds other values, and so depends on their order.
const AMBIGUOUS: i32 = 24;
/// The gain of a rule whose path or selector names the field.
const NAMES_FIELD: i32 = 12;
/// The gain of one that names the field's group, as `Product` does and an `Offer` of anything does not.
const NAMES_GROUP: i32 = 3;

/// The best rules, at `most`. On a page for which no value is known, a rule only has to give something.
pub fn rules(field: &str, pages: &[(&Prompt, Option<&str>)], most: usize) -> Result<Vec<Lead>, Diagnostic> {
    let wanted = pages.iter().map(|(prompt, value)| value.map(|value| of_field(field, value, prompt)).transpose());
    let wanted: Vec<Option<Wanted>> = wanted.collect::<Result<_, _>>()?;
    let mut leads = Vec::new();
    if let Some((first, wanted)) = pages.iter().zip(&wanted).find_map(|((page, _), own)| Some((page, own.as_ref()?))) {
        leads = data::leads(first, wanted);
        leads.extend(markup::leads(&first.analysis.page, wanted, None));
    }
    for (word, gain) in [(field.rsplit(['.', '_']).next(), NAMES_FIELD), (field.split('.').next(), NAMES_GROUP)] {
        let names = |lead: &&mut Lead| word.is_some_and(|word| lead.expression.to_lowercase().contains(word));
        leads.iter_mut().filter(names).for_each(|lead| lead.score += gain);
    }
    rank(&mut leads);
    leads.truncate(MAX_TRIED);
    leads.retain_mut(|lead| {
        pages.iter().zip(&wanted).all(|((prompt, _), wanted)| {
            let value = prompt.value(&lead.expression).map(|(value, _)| value).unwrap_or_default();
            let Some(wanted) = wanted else { return !value.is_empty() };
            lead.score -= if wanted.is_ambiguous(&value) { AMBIGUOUS / pages.len() as i32 } else { 0 };
            wanted.is_given_by(&value)
        })
    });
    rank(&mut leads);
    Ok(varied(leads, most))
}

/// The best rules, of which no more than half are of one kind as long as there are others.
fn varied(leads: Vec<Lead>, most: usize) -> Vec<Lead> {
    let (mut chosen, mut spare): (Vec<Lead>, Vec<Lead>) = Default::default();
    for lead in leads {
        let is_common = chosen.iter().filter(|own| own.kind == lead.kind).count() >= (most / 2).max(1);
        if is_common { &mut spare } else { &mut chosen }.push(lead);
    }
    chosen.extend(spare);
    chosen.truncate(most);
    rank(&mut chosen);
    chosen
}

/// `product.price` for `price`. Of several fields with one key, one that the page's type has is meant.
pub fn full_name(key: &str, prompt: &Prompt, page_type: &str) -> Result<String, Diagnostic> {
    let rules = &prompt.analysis.rules;
    if key.split_once('.').is_some_and(|(group, _)| rules.groups.get(group).is_some()) {
        return Ok(key.to_owned());
    }
    let is_shown = |(group, _): &(&str, &str)| rules.groups.get(group).is_none_or(|group| !group.is_hidden());
    let fields = || rules.fields.iter().filter_map(|(name, _)| Some((name, name.split_once('.').filter(is_shown)?)));
    let preference = |group| {
        let group = rules.groups.get(group)?;
        let has_type = group.types.as_ref().map(|types| types.iter().any(|name| name == page_type));
        Some((group.key.is_some(), has_type == Some(false), has_type.is_none()))
    };
    let named = fields().filter(|(_, (_, own))| *own == key).min_by_key(|(_, (group, _))| preference(group));
    named.map(|(name, _)| name.to_owned()).ok_or_else(|| {
        let help = did_you_mean(key, fields().map(|(_, (_, own))| own));
        let help = help.unwrap_or_else(|| format!("name a new field with its group, as in `product.{key}`"));
        Diagnostic::error(format!("no pack has a field `{key}`")).help(help)
    })
}
