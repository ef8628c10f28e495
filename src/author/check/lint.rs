//! Warns of what compiles but is likely wrong.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::author::shared::inventory;
use crate::diagnostic::{Diagnostic, did_you_mean};
use crate::extract::learn::search::generated;
use crate::pack::{Hosts, Origin, PackFile, Rule, RuleSet, Tier, Unit};

/// The search for what was meant compares a name with all others, so only this many names of a file are tried.
const MAX_SEARCHES: usize = 100;

pub fn warnings(set: &RuleSet, files: &[&PackFile]) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    for unit in set.all_units() {
        for file in unit.files.iter().filter(|file| files.iter().any(|own| own.origin.shares_file(&file.origin))) {
            let rules = inventory::rules(unit.layer()).into_iter().map(|(rule, _)| rule).chain(unit.when());
            let rules: Vec<&Rule> =
                rules.map(|rule| &**rule).filter(|rule| rule.origin.shares_file(&file.origin)).collect();
            found.extend(generated_selectors(file, &rules));
            found.extend(unknown_terms(set, unit, &rules));
            found.extend(unread_terms(set, file));
            found.extend(contested_hosts(set, unit, file));
            found.extend(near_misses(set, file));
            found.extend(super::names::unread(set, unit, file, &rules));
        }
    }
    found
}

fn warn(origin: &Origin, message: String, help: impl Into<Option<String>>) -> Diagnostic {
    Diagnostic::warning(message).at(origin.key_place()).help(help)
}

fn generated_selectors(file: &PackFile, rules: &[&Rule]) -> Vec<Diagnostic> {
    let pack = &file.written;
    let marks =
        [("hidden", &pack.hidden), ("shown", &pack.shown), ("revealable", &pack.revealable), ("struck", &pack.struck)];
    let in_marks = marks
        .into_iter()
        .filter_map(|(key, css)| Some((generated::name_in(css.as_ref()?)?, file.origin.join(key).value_place())));
    let in_rules = rules.iter().flat_map(|rule| {
        let selectors = rule.expression.uses.selectors.iter();
        selectors.filter_map(|(css, span)| Some((generated::name_in(css)?, rule.place(span))))
    });
    let warning = |(name, place)| {
        Diagnostic::warning(format!("`{name}` looks generated, and may change with the site's next release"))
            .at(place)
            .help("prefer embedded data, an attribute, or `[class*=stable-part]`".to_owned())
    };
    in_marks.chain(in_rules).take(MAX_SEARCHES).map(warning).collect()
}

fn terms_of<'a>(units: impl Iterator<Item = &'a Unit>) -> BTreeSet<&'a str> {
    units.flat_map(Unit::written).flat_map(|pack| pack.words.keys()).map(String::as_str).collect()
}

/// Terms that rules ask for and no word list defines.
fn unknown_terms(set: &RuleSet, unit: &Unit, rules: &[&Rule]) -> Vec<Diagnostic> {
    let known = terms_of([&set.generic, unit].into_iter().chain(set.locales.iter().map(|locale| &**locale)));
    let used = rules.iter().flat_map(|rule| rule.expression.uses.terms.iter().map(move |term| (rule, term)));
    let warning = |(rule, (term, span)): (&&Rule, &(String, Range<usize>))| {
        let help = did_you_mean(term, known.iter().copied()).unwrap_or_else(|| "add it under `words`".to_owned());
        Diagnostic::warning(format!("unknown term `{term}`: no pack has words for it")).at(rule.place(span)).help(help)
    };
    used.filter(|(_, (term, _))| !known.contains(term.as_str())).take(MAX_SEARCHES).map(warning).collect()
}

/// Word lists under a name that neither the base locale nor any rule knows.
fn unread_terms(set: &RuleSet, file: &PackFile) -> Vec<Diagnostic> {
    if file.written.words.is_empty() || file.origin.tier() == Tier::Generic {
        return Vec::new();
    }
    let mut known = terms_of(set.base_locale().map(|base| &*set.locales[base]).into_iter());
    for unit in set.all_units() {
        let rules = inventory::rules(unit.layer()).into_iter().map(|(rule, _)| rule).chain(unit.when());
        known.extend(rules.flat_map(|rule| &rule.expression.uses.terms).map(|(term, _)| term.as_str()));
    }
    let warning = |term: &String| {
        let message = format!("unknown term `{term}`: no rule asks for these words");
        warn(&file.origin.join("words").join(term), message, did_you_mean(term, known.iter().copied()))
    };
    file.written.words.keys().filter(|term| !known.contains(term.as_str())).take(MAX_SEARCHES).map(warning).collect()
}

/// Hosts that another site claims too, by the same pattern, as a subdomain or through `name.*`.
fn contested_hosts(set: &RuleSet, unit: &Unit, file: &PackFile) -> Vec<Diagnostic> {
    let others = || set.sites.iter().filter(|site| site.name != unit.name).flat_map(|site| &site.files);
    let warning = |(index, host): (usize, &String)| {
        let rival = others().find(|other| other.written.hosts.iter().any(|own| Hosts::overlap(own, host)))?;
        let message = format!("the host `{host}` is claimed twice: also by {}", rival.origin.pack());
        let help = format!("only one site applies to a page; to add to that one, write `site: {}`", rival.unit_name());
        Some(warn(&file.origin.join("hosts").join(index), message, help))
    };
    file.written.hosts.iter().enumerate().filter_map(warning).collect()
}

/// New names that are a slip away from a generic one, and so were likely meant to change it.
fn near_misses(set: &RuleSet, file: &PackFile) -> Vec<Diagnostic> {
    let (pack, generic) = (&file.written, set.generic.layer());
    let sections: [(&str, Vec<&String>, Vec<&str>); 3] = [
        ("fields", pack.fields.keys().collect(), generic.fields.iter().map(|(name, _)| name).collect()),
        ("types", pack.types.keys().collect(), generic.types.iter().map(|(name, _)| name).collect()),
        ("barriers", pack.barriers.keys().collect(), generic.barriers.iter().map(|(name, _)| name).collect()),
    ];
    let mut found = Vec::new();
    for (section, own, known) in sections {
        for name in own.into_iter().filter(|name| !known.contains(&name.as_str())).take(MAX_SEARCHES) {
            let is_slip = |other: &&&str| rapidfuzz::distance::osa::distance(name.chars(), other.chars()) == 1;
            found.extend(known.iter().find(is_slip).map(|meant| {
                let message = format!("no generic pack has `{name}` among its {section}");
                warn(&file.origin.join(section).join(name), message, format!("did you mean `{meant}`?"))
            }));
        }
    }
    found
}
