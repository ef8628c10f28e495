//! Finds the rules for a list from a few of its items: the hooks that name its cards, or else its records in data.

mod cards;
mod known;
mod records;

use crate::diagnostic::Diagnostic;
use crate::extract::learn::search::Prompt;
use crate::extract::learn::search::lead::Lead;
pub use known::Known;

/// The field that the hooks feed.
pub const FIELD: &str = "list.items";

/// Public names, each with the expression that is to fill it.
pub type Hooks = Vec<(&'static str, String)>;

/// The hooks with the source that reads them, or why there are none. They also find something on the other `pages`.
pub fn rules(prompt: &Prompt, items: &str, pages: &[&Prompt]) -> Result<Result<(Hooks, Lead), String>, Diagnostic> {
    let items = Known::all(items, prompt)?;
    let holds = |rule: &str| pages.iter().all(|page| page.value(rule).is_ok_and(|(found, _)| !found.is_empty()));
    let source = |kind, expression: &str| Lead::whole(kind, expression.to_owned(), 0);
    Ok(match cards::find(prompt, &items, |cards| holds(&format!("{}.holding({})", cards.tiles, cards.names))) {
        Ok(cards::Cards { tiles, names, prices }) => {
            let hooks = [("tiles", tiles), ("tile_names", names)].into_iter();
            Ok((hooks.chain(prices.map(|prices| ("tile_prices", prices))).collect(), source("cards", "$tile_items")))
        }
        Err(why) => {
            let records = records::expressions(prompt, &items).into_iter().find(|records| holds(records));
            records.map(|records| (vec![("records", records)], source("records", "$record_items"))).ok_or(why)
        }
    })
}
