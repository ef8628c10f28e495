//! A page with all that is worked out from it, each part on first use.

use std::cell::OnceCell;
use std::ops::Deref;
use std::sync::Arc;

use super::controls::{Controls, Widgets};
use super::reading::{Outline, Prose};
use super::sight::Marks;
use super::snapshot::Snapshot;

/// A [`Snapshot`] as a reader meets it: its [`Prose`], outline and controls.
pub struct Document<'s> {
    prose: Prose<'s>,
    widgets: Arc<Widgets>,
    outline: OnceCell<Outline>,
    controls: OnceCell<Controls>,
}

impl<'s> Deref for Document<'s> {
    type Target = Prose<'s>;

    fn deref(&self) -> &Prose<'s> {
        &self.prose
    }
}

impl<'s> Document<'s> {
    pub fn new(tree: &'s Snapshot, marks: &Marks) -> Self {
        Self {
            prose: Prose::new(tree, marks),
            widgets: Arc::default(),
            outline: OnceCell::new(),
            controls: OnceCell::new(),
        }
    }

    /// Finds and names its controls with what packs know of widgets.
    pub fn with_widgets(self, widgets: Option<&Arc<Widgets>>) -> Self {
        match widgets.filter(|widgets| !Arc::ptr_eq(&self.widgets, widgets)) {
            Some(widgets) => Self { widgets: widgets.clone(), controls: OnceCell::new(), ..self },
            None => self,
        }
    }

    pub fn outline(&self) -> &Outline {
        self.outline.get_or_init(|| Outline::of(self))
    }

    pub fn controls(&self) -> &Controls {
        self.controls.get_or_init(|| Controls::of(self, &self.widgets))
    }
}
