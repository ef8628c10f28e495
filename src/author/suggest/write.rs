//! Puts suggested rules into a pack. A rule that is there already is neither repeated nor overwritten.

use super::answer::{Answer, Subject};
use super::trial;
use crate::author::edit::{Change, Draft, Put, scalar};
use crate::diagnostic::Diagnostic;
use crate::extract::learn::search::Prompt;
use crate::pack::Rule;

/// The key under which a pack fills hooks.
pub const HOOKS: &str = "set";

/// Adds an answer's best rule to a pack, and says what changed. `pages` are read with the pack as it was.
pub fn put(answer: &Answer, pack: &mut Draft, pages: &[Prompt]) -> Result<Vec<String>, Diagnostic> {
    let (Some(best), subject, name) = (answer.best(), &answer.subject, pack.name().to_owned()) else {
        return Ok(Vec::new());
    };
    let known = || pages.iter().zip(&answer.values).filter_map(|(page, value)| Some((page, value.as_deref()?)));
    let is_met = |(page, value): (&Prompt, &str)| match subject {
        Subject::Type(_) => {
            page.analysis.page_type() == value && own(subject, page, &name).iter().any(|rule| holds(page, rule.1))
        }
        Subject::Field(field) => trial::loss(answer, field, page, value, &name).is_none(),
    };
    if known().all(|(page, _)| !own(subject, page, &name).is_empty()) && known().all(is_met) {
        return Ok(vec![format!("{subject}: the pack already gives it")]);
    }
    let mut report = Vec::new();
    for (hook, expression) in &answer.hooks {
        let earlier =
            pack.put(&Change { path: vec![HOOKS.into(), (*hook).into()], value: Put::Text(expression.clone()) })?;
        let earlier = earlier.filter(|earlier| earlier != expression).map(|earlier| format!(", in place of {earlier}"));
        report.push(format!("{hook}: {}{}", scalar(expression), earlier.unwrap_or_default()));
    }
    if let Some((twin, _)) = own(subject, &pages[0], &name).iter().find(|(_, rule)| rule.written == best.expression) {
        report.push(format!("{subject}: the pack already has the rule, as `{twin}`"));
        return Ok(report);
    }
    // A source that finds nothing here is for other pages, on which it should still come first.
    let rival = known().filter(|_| matches!(subject, Subject::Field(_))).find_map(|(page, _)| {
        own(subject, page, &name).into_iter().find(|(_, rule)| !page.analysis.source(rule).is_empty())
    });
    let value = if rival.is_some() { Put::First } else { Put::Text }(best.expression.clone());
    pack.put(&Change { path: subject.path().into_iter().chain([&*answer.name]).map(String::from).collect(), value })?;
    report.push(format!("{subject}: added {}: {}", answer.name, scalar(&best.expression)));
    report.extend(rival.map(|(rival, _)| format!("  it goes before `{rival}`; delete that one if it is wrong")));
    Ok(report)
}

fn own<'a>(subject: &Subject, page: &'a Prompt, pack: &str) -> Vec<(&'a str, &'a Rule)> {
    subject.rules(&page.analysis).into_iter().filter(|(_, rule)| rule.origin.pack() == pack).collect()
}

fn holds(page: &Prompt, rule: &Rule) -> bool {
    page.analysis.eval(rule).holds()
}
