//! Runs a suggested rule among all the others, where one that is right by itself can still lose.

use super::answer::{Answer, Remark, Subject};
use super::list::{self, Known};
use super::wanted::of_field;
use crate::author::edit::scalar;
use crate::author::shared::show;
use crate::dsl::List;
use crate::extract::learn::search::Prompt;
use crate::pack::{Origin, Rule};

const WIDTH: usize = 60;

/// The worst that there is to say of an answer on some pages, to which the pack with the name `pack` applies.
pub fn remark(answer: &Answer, pages: &[Prompt], pack: &str) -> Option<Remark> {
    let known = pages.iter().zip(&answer.values).enumerate().filter_map(|(index, (page, value))| {
        let on = if pages.len() > 1 { format!("on page {}, ", index + 1) } else { String::new() };
        Some((on, page, value.as_deref()?))
    });
    let remarks = known.filter_map(|(on, page, value)| {
        let field = match &answer.subject {
            Subject::Type(name) => return other_type(page, name).map(|why| Remark::Loses(on + &why)),
            Subject::Field(field) => field,
        };
        let lost = loss(answer, field, page, value, pack).map(|why| Remark::Loses(format!("{on}{why}")));
        lost.or_else(|| unread(page, field).map(|why| Remark::Unread(on + &why))).or_else(|| items(page, field))
    });
    remarks.min_by_key(|remark| match remark {
        Remark::Loses(_) => 0,
        Remark::Unread(_) => 1,
        Remark::Gives(_) => 2,
    })
}

fn other_type(page: &Prompt, wanted: &str) -> Option<String> {
    let given = Some(page.analysis.page_type()).filter(|&given| given != wanted)?;
    Some(format!("the type is still {given}, which scores higher. `rules explain --only types` shows why."))
}

fn unread(page: &Prompt, field: &str) -> Option<String> {
    let analysis = Some(&page.analysis).filter(|analysis| !analysis.extracts(field))?;
    let (name, given) = (field.split('.').next()?, analysis.page_type());
    let group = analysis.rules.groups.get(name)?;
    let types = group.types.as_ref().filter(|types| types.iter().all(|own| own != given));
    Some(match (types.and_then(|types| types.first()), &group.when) {
        (Some(own), _) => format!("the page's type is {given}, which has no such field. Also give `type={own}`."),
        (None, when) => format!("the `when` of its group{} does not hold.", at(&when.as_ref()?.origin)),
    })
}

fn items(page: &Prompt, field: &str) -> Option<Remark> {
    let all = page.analysis.field(page.analysis.rules.fields.get(field).filter(|_| field == list::FIELD)?)?.value;
    let names = page.value(&format!("field('{field}').entry('name')")).ok()?.0;
    let [first, last] = [names.first()?, names.last()?].map(|name| show::item(&page.analysis.page, name, WIDTH));
    Some(Remark::Gives(format!("{}, from {first} to {last}", show::count(all.len(), "item"))))
}

fn is_right(field: &str, page: &Prompt, value: &str, given: &List) -> bool {
    match field {
        list::FIELD => Known::all(value, page).is_ok_and(|items| items.iter().all(|item| item.is_among(given))),
        _ => of_field(field, value, page).is_ok_and(|wanted| wanted.is_given_by(given)),
    }
}

/// Why a field does not get its right value from a rule of the pack.
pub fn loss(answer: &Answer, name: &str, page: &Prompt, value: &str, pack: &str) -> Option<String> {
    let (analysis, best) = (&page.analysis, &answer.best()?.expression);
    let field = analysis.rules.fields.get(name)?;
    let Some(found) = analysis.field(field) else { return Some("the rule gives nothing among the others.".to_owned()) };
    let winner = &found.attempts[found.winner];
    if winner.rule.origin.pack() == pack && is_right(name, page, value, &found.value) {
        return None;
    }
    let shown = |values: &List| show::list(&analysis.page, values, 3, WIDTH);
    let instead = format!("the map has {} by `{}`{}", shown(&found.value), winner.name, at(&winner.rule.origin));
    let is_own = |rule: &Rule| rule.origin.pack() == pack && rule.written == *best;
    let Some(own) = found.attempts.iter().find(|attempt| is_own(attempt.rule)) else {
        return Some(format!("{instead}, which is tried first."));
    };
    let witness = field.witness_for(own.rule).filter(|_| is_right(name, page, value, &own.value));
    let Some(witness) = witness else {
        return Some(format!("these rules miss a value that you gave, and {instead}."));
    };
    let key =
        if field.allow.as_ref().is_some_and(|allow| std::ptr::eq(&**allow, &**witness)) { "allow" } else { "confirm" };
    Some(format!(
        "this rule loses to `{key}`{}, which takes only what the page bears out: {}.\n\
         So {instead}. If your value is right all the same, add this to the field:\n{key}: {}",
        at(&witness.origin),
        shown(&analysis.eval(witness)),
        scalar(best)
    ))
}

fn at(origin: &Origin) -> String {
    format!(" at {}:{}", origin.pack(), origin.key_place().line())
}
