//! Finds the one field that a name means.

use super::fields::{Field, Forms, bare, is_section, title};
use crate::action::{FieldValue, FormValues, Target};
use crate::driver::answer::{Cause, Refusal, Result, quote};
use crate::driver::view::{Goal, View};
use crate::page::NodeId;

const MAX_LISTED: usize = 40;
const KEY_CHARS: usize = 60;

/// The fields that some values may go to, in one view.
pub struct Lookup<'v> {
    pub(super) view: &'v View,
    pub(super) forms: Forms<'v>,
    fields: Vec<Field<'v>>,
    /// The only form that has a field for each of the names.
    home: Option<NodeId>,
}

impl<'v> Lookup<'v> {
    pub fn of(view: &'v View, wanted: &FormValues) -> Result<Self> {
        let forms = Forms::of(view);
        let mut lookup = Self { view, fields: forms.fields(), forms, home: None };
        if let Some(written) = &wanted.form {
            let scope = lookup.scope(written)?;
            lookup.fields.retain(|field| is_within(view, field, scope));
        }
        let known = wanted.values.iter().filter(|(key, value)| !lookup.matches(key, value, |_| true).is_empty());
        let known: Vec<_> = known.collect();
        let has_all = |&form: &NodeId| {
            let is_in = |field: &Field| field.form == Some(form) && !field.items[0].covered;
            known.iter().all(|(key, value)| !lookup.matches(key, value, is_in).is_empty())
        };
        if let [form] = lookup.forms.owned.keys().copied().filter(has_all).collect::<Vec<_>>()[..] {
            lookup.home = Some(form).filter(|_| known.len() > 1);
        }
        Ok(lookup)
    }

    /// None if no field has the name, or none yet.
    pub fn field(&self, key: &str, value: &FieldValue) -> Result<Option<&Field<'v>>> {
        let places: [&dyn Fn(&Field) -> bool; 3] =
            [&|field| self.home.is_some() && field.form == self.home, &|field| !field.items[0].covered, &|_| true];
        let found = places.into_iter().map(|is_in| self.matches(key, value, is_in)).find(|found| !found.is_empty());
        match found.as_deref() {
            None => Ok(None),
            Some(&[field]) => Ok(Some(field)),
            Some(twins) => {
                let what = "is that of several fields. Give `form`, or in its place a field's ref or `name`.";
                let refusal = Cause::Ambiguous.says(format!("The name {:?} {what}", quote(key, KEY_CHARS)));
                Err(refusal.listing(lines(twins.iter().map(|field| field.line.clone()))).into())
            }
        }
    }

    pub fn unknown(&self, key: &str) -> Refusal {
        let next = if self.fields.is_empty() { "No field is in sight." } else { "Use one of these." };
        let refusal = Cause::UnknownControl.says(format!("No field has the name {:?}. {next}", quote(key, KEY_CHARS)));
        refusal.listing(lines(self.fields.iter().map(|field| field.line.clone())))
    }

    /// Whether the page has fields out of sight, which a choice may bring out with no script.
    pub fn has_hidden_fields(&self) -> bool {
        let tree = &self.view.snapshot;
        let is_hidden = |&node: &NodeId| tree.tag(node) != "button" && self.view.goal(node).reference().is_none();
        self.forms.owned.values().flatten().any(is_hidden)
    }

    /// The fields that have a name in the surest way that any has it.
    fn matches(&self, key: &str, value: &FieldValue, is_in: impl Fn(&Field) -> bool) -> Vec<&Field<'v>> {
        let (name, fields) = (bare(key), || self.fields.iter().filter(|field| is_in(field)));
        if let Target::Ref(reference) = key.into()
            && key.trim_start().starts_with('[')
        {
            return fields().filter(|field| !field.is_group && field.items[0].reference == reference).collect();
        }
        let by_rank = (0..4).map(|rank| fields().filter(|field| field.names[rank].contains(&name)).collect::<Vec<_>>());
        let mut found = by_rank.into_iter().find(|found| !found.is_empty()).unwrap_or_default();
        // A box takes no address, though it be labelled like the field that does.
        let suits = |field: &&Field| match value {
            FieldValue::Flag(_) => field.is_box(),
            _ => !field.is_box() || value.flag().is_some(),
        };
        if found.iter().any(suits) {
            found.retain(suits);
        }
        found
    }

    /// The form, group or other element that a caller names.
    fn scope(&self, written: &str) -> Result<NodeId> {
        let (view, tree) = (self.view, &self.view.snapshot);
        let name = bare(written.trim().trim_start_matches('#'));
        let has = |node, attribute| tree.attr(node, attribute).is_some_and(|own| bare(own) == name);
        let holds_fields = |&node: &NodeId| self.fields.iter().any(|field| is_within(view, field, node));
        let forms = || self.forms.owned.keys().copied();
        let kinds = || forms().zip(&view.study.reading.forms).map(|(form, read)| (form, read.kind.as_str()));
        let parts = || tree.ids().filter(|&node| self.forms.owned.contains_key(&node) || is_section(tree, node));
        let of_ref = match written.into() {
            Target::Ref(reference) => view.item(Goal::Ref(reference)).and_then(|item| self.forms.around(item.node)),
            Target::Id(_) => None,
        };
        let ranks: [Vec<NodeId>; 4] = [
            of_ref.into_iter().collect(),
            tree.ids().filter(|&node| has(node, "id") || tree.tag(node) == "form" && has(node, "name")).collect(),
            parts().filter(|&node| bare(&title(tree, node)) == name).collect(),
            kinds().filter(|(_, kind)| bare(kind) == name).map(|(form, _)| form).collect(),
        ];
        let mut ranks = ranks.into_iter().map(|nodes| nodes.into_iter().filter(holds_fields).collect::<Vec<_>>());
        let mut found = ranks.find(|found| !found.is_empty()).unwrap_or_default();
        // A form's first heading may be that of its first part.
        let all = found.clone();
        found.retain(|&outer| all.iter().all(|&inner| inner == outer || !tree.contains(outer, inner)));
        let (cause, what) = match found[..] {
            [scope] => return Ok(scope),
            [] => (Cause::UnknownControl, "No form in sight has"),
            _ => (Cause::Ambiguous, "Several forms have"),
        };
        let offered = kinds().filter_map(|(form, kind)| {
            let first = self.fields.iter().find(|field| field.form == Some(form))?;
            let names = [tree.attr(form, "id"), tree.attr(form, "name"), Some(kind)].into_iter().flatten();
            let names: Vec<_> = names.map(|name| quote(name, KEY_CHARS)).collect();
            Some(format!("form {}, with {}", names.join(" or "), first.items[0].label()))
        });
        let what = format!("{what} the name {:?}. Give the id of one, or a field's ref.", quote(written, KEY_CHARS));
        Err(cause.says(what).listing(lines(offered)).into())
    }
}

fn is_within(view: &View, field: &Field, scope: NodeId) -> bool {
    field.form == Some(scope) || view.snapshot.contains(scope, field.items[0].node)
}

pub fn lines(all: impl Iterator<Item = String>) -> Vec<String> {
    let mut lines: Vec<_> = all.collect();
    let more = lines.len().saturating_sub(MAX_LISTED);
    lines.truncate(MAX_LISTED);
    lines.extend((more > 0).then(|| format!("and {more} more")));
    lines
}
