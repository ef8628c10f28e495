//! Finds what sends a form.

use super::fields::bare;
use super::lookup::{Lookup, lines};
use crate::action::{Action, FormValues, Submit, Target};
use crate::driver::answer::{Cause, Result};
use crate::driver::view::Item;
use crate::engine::Datum;
use crate::page::Snapshot;

/// The field in which packs name the button of a page's main form.
const SUBMIT: &str = "submit";

impl Lookup<'_> {
    /// Of several buttons it takes none that the caller or the packs have not named.
    pub fn submission(&self, wanted: &FormValues) -> Result<Option<(Target, Action)>> {
        let (view, tree) = (self.view, &self.view.snapshot);
        let filled: Vec<_> = wanted.values.iter().filter_map(|(key, value)| self.field(key, value).ok()?).collect();
        let form = filled.first().and_then(|first| first.form);
        let form = form.filter(|&form| filled.iter().all(|field| field.form == Some(form)));
        let buttons: Vec<_> = view.controls().iter().filter(|item| matches!(item.role, "button" | "link")).collect();
        let is_own = |item: &&Item| form.is_some() && self.forms.around(item.node) == form;
        let own: Vec<_> = buttons.iter().copied().filter(is_own).collect();
        let found = match &wanted.submit {
            Submit::No => return Ok(None),
            Submit::By(name) => {
                let is_it = |item: &&Item| {
                    Target::Ref(item.reference) == name.as_str().into() || bare(&item.name) == bare(name)
                };
                let named = |items: &[&Item]| {
                    items.iter().copied().filter(is_it).map(|item| item.reference).collect::<Vec<_>>()
                };
                match named(&own)[..] {
                    [first, ..] => Some(first),
                    [] => Some(named(&buttons)).filter(|all| all.len() == 1).map(|all| all[0]),
                }
            }
            Submit::Yes => {
                let read: Vec<_> =
                    view.study.reading.sections.iter().filter_map(|part| part.values.get(SUBMIT)).collect();
                let by_packs = own.iter().find(|item| read.contains(&&Datum::Control(item.node)));
                let sending: Vec<_> = own.iter().filter(|item| sends(tree, item)).collect();
                let only = sending.first().filter(|first| sending.iter().all(|item| item.name == first.name));
                by_packs.or(only.copied()).map(|item| item.reference)
            }
        };
        if let Some(button) = found {
            return Ok(Some((button.into(), Action::Click)));
        }
        let is_line =
            |item: &&Item| tree.tag(item.node) == "input" && matches!(item.role, "textbox" | "searchbox" | "combobox");
        let is_bare = form.is_some_and(|form| tree.tag(form) == "form") && own.iter().all(|item| item.role == "link");
        match filled.iter().map(|field| field.items[0]).rfind(is_line) {
            Some(line) if is_bare && wanted.submit == Submit::Yes => {
                Ok(Some((line.reference.into(), Action::Press("Enter".into()))))
            }
            _ => {
                let offered = if own.is_empty() { buttons } else { own };
                let labels = offered.iter().filter(|item| item.role == "button").map(|item| item.label());
                let what =
                    "Nothing was submitted: it is not clear which button sends the form. Give one's name as `submit`.";
                Err(Cause::Ambiguous.says(what).listing(lines(labels)).into())
            }
        }
    }
}

fn sends(tree: &Snapshot, item: &Item) -> bool {
    let kind = tree.attr(item.node, "type").map(str::to_ascii_lowercase);
    matches!((tree.tag(item.node), kind.as_deref()), ("button", None) | ("button" | "input", Some("submit" | "image")))
}
