//! What is looked for to fill a field that the packs know.

use crate::author::shared::inventory;
use crate::diagnostic::Diagnostic;
use crate::dsl::Type;
use crate::extract::learn::search::Prompt;
use crate::extract::learn::search::wanted::Wanted;
use crate::text::{Term, tidy};

pub fn of_field<'a>(field: &str, value: &str, prompt: &'a Prompt) -> Result<Wanted<'a>, Diagnostic> {
    let wanted = match prompt.value(&format!("field('{field}')")).map_or(Type::Text, |(_, output)| output) {
        Type::Money => Wanted::money(field, value, prompt)?,
        Type::Number => Wanted::text(field, value, prompt)?.amount(field, ".number()")?,
        Type::Text => Wanted::text(field, value, prompt)?.said_as(by_words(prompt, &tidy(value))),
        other => {
            let fault =
                Diagnostic::error(format!("`{field}` holds {other} items, and only texts and numbers can be found"));
            return Err(fault.help("find one of its parts as `name=...`, then build it with `each`".to_owned()));
        }
    };
    Ok(wanted.among_many(prompt.analysis.rules.fields.get(field).is_some_and(|field| field.many == Some(true))))
}

/// For a value that no page spells, such as `in_stock`: each of its terms, with the `which` by which a pack reads it.
fn by_words(prompt: &Prompt, value: &str) -> Vec<(Term, String)> {
    let mut ways = Vec::new();
    for (term, ending) in [(value.to_owned(), ""), (format!("hint_{value}"), ".replace('hint_', '')")] {
        let calls = inventory::rules(&prompt.analysis.rules).into_iter().flat_map(|(rule, _)| {
            rule.written.split(".which(").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0))
        });
        let widest = calls.filter(|terms| terms.contains(&format!("'{term}'"))).max_by_key(|terms| terms.len());
        ways.extend(widest.map(|terms| (Term::new(&term), format!(".which({}){ending}", tidy(terms)))));
    }
    ways
}
