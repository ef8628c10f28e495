//! Labels each form with its kind, and each of its fields with a purpose.

use std::cell::OnceCell;

use indexmap::IndexMap;

use crate::dsl::List;
use crate::engine::analysis::{Analysis, once};
use crate::engine::reading::{Form, FormField};
use crate::pack::{Named, Scorer};
use crate::page::NodeId;

/// The kind of a form on which no kind reaches its threshold.
const OTHER: &str = "other";

type Labels = IndexMap<NodeId, Option<String>>;

#[derive(Default)]
pub struct Memory {
    fields: OnceCell<IndexMap<NodeId, Vec<NodeId>>>,
    kinds: OnceCell<Labels>,
    purposes: OnceCell<Labels>,
}

impl Analysis<'_> {
    /// Every form with its fields and buttons.
    pub fn form_fields(&self) -> &IndexMap<NodeId, Vec<NodeId>> {
        self.forms.fields.get_or_init(|| crate::page::forms(self.document().tree))
    }

    fn label_each<'n>(&self, labels: &Named<Scorer>, nodes: impl Iterator<Item = &'n NodeId>) -> Labels {
        let candidates: Vec<_> = nodes.copied().map(Some).collect();
        let best = self.best_labels(labels, &candidates).into_iter().map(|label| label.map(String::from));
        candidates.into_iter().flatten().zip(best).collect()
    }

    fn kinds(&self) -> &Labels {
        once(&self.forms.kinds, || self.label_each(&self.rules.forms, self.form_fields().keys()))
    }

    fn purposes(&self) -> &Labels {
        once(&self.forms.purposes, || self.label_each(&self.rules.purposes, self.form_fields().values().flatten()))
    }

    /// With no kind, all forms.
    pub(in crate::engine) fn forms_of_kind(&self, kind: &str) -> List {
        if kind.is_empty() { List::of_nodes(self.form_fields().keys().copied()) } else { labelled(self.kinds(), kind) }
    }

    /// With no purpose, all fields.
    pub(in crate::engine) fn fields_with_purpose(&self, purpose: &str) -> List {
        match purpose {
            "" => List::of_nodes(self.form_fields().values().flatten().copied()),
            _ => labelled(self.purposes(), purpose),
        }
    }

    pub(in crate::engine) fn purpose_of(&self, field: NodeId) -> Option<&str> {
        self.purposes().get(&field)?.as_deref()
    }

    pub fn forms(&self) -> Vec<Form> {
        let document = self.document();
        let field = |&node: &NodeId| FormField {
            node,
            name: document.tree.attr(node, "name").map(String::from),
            purpose: self.purposes()[&node].clone(),
        };
        let form = |(node, fields): (&NodeId, &Vec<NodeId>)| Form {
            kind: self.kinds()[node].as_deref().unwrap_or(OTHER).to_owned(),
            hidden: !fields.iter().chain([node]).any(|&part| document.is_visible(part)),
            fields: fields.iter().map(field).collect(),
        };
        self.form_fields().iter().map(form).collect()
    }
}

fn labelled(labels: &Labels, wanted: &str) -> List {
    List::of_nodes(labels.iter().filter(|(_, label)| label.as_deref() == Some(wanted)).map(|(node, _)| *node))
}
