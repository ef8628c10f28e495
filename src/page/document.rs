//! A page with all that is worked out from it, each part on first use.

use std::cell::OnceCell;
use std::ops::Deref;

use super::controls::Controls;
use super::reading::{Outline, Prose};
use super::sight::Marks;
use super::snapshot::Snapshot;

/// A [`Snapshot`] as a reader meets it: its [`Prose`], outline and controls.
pub struct Document<'s> {
    prose: Prose<'s>,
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
        Self { prose: Prose::new(tree, marks), outline: OnceCell::new(), controls: OnceCell::new() }
    }

    pub fn outline(&self) -> &Outline {
        self.outline.get_or_init(|| Outline::of(self))
    }

    pub fn controls(&self) -> &Controls {
        self.controls.get_or_init(|| Controls::of(self))
    }
}
