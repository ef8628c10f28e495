//! `rules suggest`: finds where known values live on some pages, and writes rules that read them.
//!
//! Places are proposed generously. Only a rule that, when run, gives the value on every page is offered, and the best is
//! then tried in a pack.

mod answer;
mod field;
mod list;
mod page_type;
mod trial;
mod wanted;
mod write;

use std::fmt;

use indexmap::IndexSet;

use super::edit::{Draft, scalar};
use super::shared::show;
use crate::diagnostic::Diagnostic;
use crate::extract::learn::search::Prompt;
use crate::extract::learn::search::lead::Lead;
use crate::pack::written::FORMAT;
use crate::pack::{PackError, RuleSet};
use crate::page::Snapshot;
use answer::{Answer, Remark, Subject};

/// The key whose value is the page's type.
const TYPE: &str = "type";

/// A page, and values that are known to be right for it, by their keys in the JSON map.
pub struct Sample<'a> {
    pub page: &'a Snapshot,
    pub values: Vec<(String, String)>,
}

/// The rules for each value that was asked for.
pub struct Suggestions(Vec<Answer>);

/// Finds rules, and tries the best as a site pack would have them.
pub fn suggest(samples: &[Sample], set: &RuleSet, most: usize) -> Result<Suggestions, PackError> {
    let mut suggestions = Suggestions::find(samples, set, most)?;
    let sites: IndexSet<_> = samples.iter().map(|own| set.site_for(own.page.address()?.host_str()?)).collect();
    // A platform's rules are held to the same tests as a site's, and need no address.
    let head = match sites.first() {
        Some(&Some(site)) if sites.len() == 1 => format!("site: {}", scalar(&set.sites[site].name)),
        _ => "platform: suggested\nwhen: 'true'".to_owned(),
    };
    suggestions.put(&mut Draft::new("suggested".as_ref(), format!("format: {FORMAT}\n{head}\n")), samples, set)?;
    Ok(suggestions)
}

fn prompts<'a>(samples: &[Sample<'a>], set: &'a RuleSet) -> Vec<Prompt<'a>> {
    samples.iter().map(|sample| Prompt::new(sample.page, set)).collect()
}

impl Suggestions {
    /// At `most` so many rules for each value, each of which is right by itself.
    pub fn find(samples: &[Sample], set: &RuleSet, most: usize) -> Result<Self, Diagnostic> {
        let pages = prompts(samples, set);
        let keys: IndexSet<&str> = samples.iter().flat_map(|sample| &sample.values).map(|(key, _)| &**key).collect();
        let values = |key: &str| -> Vec<Option<&str>> {
            let value = |own: &'_ Sample<'_>| own.values.iter().position(|(name, _)| name == key);
            samples.iter().map(|own| Some(&*own.values[value(own)?].1)).collect()
        };
        let page_type = values(TYPE).into_iter().flatten().next();
        let answers = keys
            .into_iter()
            .map(|key| answer(key, &pages.iter().zip(values(key)).collect::<Vec<_>>(), page_type, most));
        answers.collect::<Result<_, _>>().map(Self)
    }

    /// Adds the best rules to a pack, checks it, and notes how they fare. Gives a line for each change.
    pub fn put(&mut self, pack: &mut Draft, samples: &[Sample], set: &RuleSet) -> Result<Vec<String>, PackError> {
        let (before, mut report) = (prompts(samples, set), Vec::new());
        for answer in &self.0 {
            report.extend(write::put(answer, pack, &before)?);
        }
        let set = pack.over(set)?;
        let after = prompts(samples, &set);
        after.iter().try_for_each(|page| pack.must_apply(&page.analysis, &set))?;
        self.0.iter_mut().for_each(|answer| answer.remark = trial::remark(answer, &after, pack.name()));
        let lists = self.0.iter().filter_map(|answer| match &answer.remark {
            Some(Remark::Gives(items)) => Some(format!("{}: {items}; before, {}", answer.subject, answer.now)),
            _ => None,
        });
        Ok(report.into_iter().chain(lists).collect())
    }

    /// Whether every value has a rule, and no other rule beats it.
    pub fn is_whole(&self) -> bool {
        self.0.iter().all(|answer| answer.rules.is_ok() && !matches!(answer.remark, Some(Remark::Loses(_))))
    }

    /// For each value that does not reach the map, why.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        self.0.iter().filter_map(Answer::warning)
    }

    pub fn expressions(&self) -> impl Iterator<Item = &str> {
        self.0.iter().flat_map(|answer| answer.rules.iter().flatten()).map(|rule| rule.expression.as_str())
    }
}

fn answer(
    key: &str,
    pages: &[(&Prompt, Option<&str>)],
    page_type: Option<&str>,
    most: usize,
) -> Result<Answer, Diagnostic> {
    let (first, value) = pages.iter().find_map(|(page, value)| Some((*page, (*value)?))).unwrap_or((pages[0].0, ""));
    let all: Vec<&Prompt> = pages.iter().map(|(page, _)| *page).collect();
    let or_else = |rules: Vec<_>, why: &str| Some(rules).filter(|rules| !rules.is_empty()).ok_or(why.to_owned());
    let mut hooks = Vec::new();
    let subject = match key {
        TYPE => Subject::Type(value.to_owned()),
        _ => Subject::Field(field::full_name(key, first, page_type.unwrap_or(first.analysis.page_type()))?),
    };
    let rules = match &subject {
        Subject::Type(name) if pages.iter().any(|(_, own)| own.is_some_and(|own| own != name)) => {
            return Err(
                Diagnostic::error("the pages have different types").help("give those of one type at a time".to_owned())
            );
        }
        Subject::Type(name) => or_else(
            page_type::rules(name, &all)?,
            "the addresses have no folder in common. Write a signal under `types`.",
        ),
        Subject::Field(name) if name == list::FIELD => list::rules(first, value, &all)?.map(|(own, source)| {
            hooks = own;
            vec![source]
        }),
        Subject::Field(name) => or_else(
            field::rules(name, pages, most)?,
            "no rule gives the value on every page. Write it as the page shows it.",
        ),
    };
    let name = rules.iter().flatten().next().map(|best| free_name(best, &subject, first)).unwrap_or_default();
    let values = pages.iter().map(|(_, value)| value.map(String::from)).collect();
    Ok(Answer { now: current(first, &subject), subject, values, rules, hooks, name, remark: None })
}

/// A rule with the name of another would replace it.
fn free_name(best: &Lead, subject: &Subject, page: &Prompt) -> String {
    let (rules, base) = (subject.rules(&page.analysis), format!("own-{}", best.kind));
    let mut names = [base.clone()].into_iter().chain((2..).map(|number| format!("{base}-{number}")));
    let is_free = |name: &String| rules.iter().all(|(own, rule)| own != name || rule.written == best.expression);
    names.find(is_free).unwrap_or_default()
}

fn current(prompt: &Prompt, subject: &Subject) -> String {
    let (analysis, Subject::Field(name)) = (&prompt.analysis, subject) else {
        return prompt.analysis.page_type().to_owned();
    };
    analysis.rules.fields.get(name).and_then(|field| analysis.field(field)).map_or("nothing".to_owned(), |found| {
        let value = match &**name {
            list::FIELD => show::count(found.value.len(), "item"),
            _ => show::list(&analysis.page, &found.value, 1, 80),
        };
        let source = found.provenance();
        format!("{value}, by `{}` of {}", source.rule, source.pack)
    })
}

/// YAML to paste into a pack. That has a `format` already, and a second would break it.
impl fmt::Display for Suggestions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.expressions().next().is_some() {
            writeln!(f, "# For a pack with `format: {FORMAT}`.")?;
        }
        for (index, (hook, expression)) in self.0.iter().flat_map(|answer| &answer.hooks).enumerate() {
            let heading = if index == 0 { format!("{}:\n", write::HOOKS) } else { String::new() };
            writeln!(f, "{heading}  {hook}: {}", scalar(expression))?;
        }
        let (types, fields): (Vec<_>, Vec<_>) = self.0.iter().partition(|own| matches!(own.subject, Subject::Type(_)));
        for answers in [types, fields] {
            if let Some(answer) = answers.iter().find(|answer| answer.rules.is_ok()) {
                writeln!(f, "{}:", answer.subject.path()[0])?;
            }
            answers.iter().try_for_each(|answer| answer.fmt(f))?;
        }
        Ok(())
    }
}
