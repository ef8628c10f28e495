//! What of a live page had not loaded when its snapshot was taken.
//!
//! It is kept in a last element, so that it is masked, compared and saved like the rest of the tree. The names of that
//! element's attributes have a space, which no page can give to one of its own.

#[cfg(feature = "browser")]
use super::tree::Builder;
use super::tree::Snapshot;
use crate::text::{clip, inert, tidy};

const PREFIX: &str = "pagelens ";
#[cfg(feature = "browser")]
const NOT_LOADED: &str = "not_loaded";
const MAX_HINT_CHARS: usize = 500;

#[cfg(feature = "browser")]
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Lack {
    Page,
    End,
    Parts,
    #[cfg(feature = "lightpanda")]
    Scripts,
    #[cfg(feature = "lightpanda")]
    Content,
}

#[cfg(feature = "browser")]
impl Builder {
    /// Call it last, with no element open.
    pub fn note_lacks(&mut self, lacks: &[(Lack, String)]) {
        let kind = |lack: Lack| match lack {
            Lack::Page => NOT_LOADED,
            Lack::End => "cut_short",
            Lack::Parts => "partly_loaded",
            #[cfg(feature = "lightpanda")]
            Lack::Scripts => "script_failed",
            #[cfg(feature = "lightpanda")]
            Lack::Content => "no_content",
        };
        if !lacks.is_empty() {
            let attributes = lacks.iter().map(|(lack, hint)| (format!("{PREFIX}{}", kind(*lack)).into(), &**hint));
            self.open("meta".into(), attributes, None);
            self.close();
        }
    }
}

impl Snapshot {
    /// What to tell the reader of a format that has no cautions.
    #[cfg(feature = "cli")]
    pub(crate) fn warning(&self) -> Option<String> {
        self.lacks().map(|(_, hint)| hint).chain(self.damage()).reduce(|all, next| format!("{all}; {next}"))
    }

    /// Why there is no page, if not even a status came.
    #[cfg(feature = "browser")]
    pub(crate) fn failure_to_load(&self) -> Option<String> {
        self.lacks().find(|(kind, _)| kind == NOT_LOADED && self.status().is_none()).map(|(_, hint)| hint)
    }

    /// Each as the kind and the hint of a caution.
    pub(crate) fn lacks(&self) -> impl Iterator<Item = (String, String)> {
        let shown = |text: &str| clip(&inert(&tidy(text)), MAX_HINT_CHARS);
        let attributes = self.ids().next_back().into_iter().flat_map(move |last| self.attributes(last));
        attributes.filter_map(move |(name, hint)| Some((shown(name.strip_prefix(PREFIX)?), shown(hint))))
    }
}
