//! A control as one look found it, and what has become of its node since.

use std::sync::Arc;

use super::identity::Identity;
use super::scene::Piece;
use crate::page::{Handle, NodeId, Snapshot};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Fate {
    Shown,
    /// Its node is in the page, but out of sight.
    Hidden,
    /// Its node has left the page, which may put it back.
    Removed,
    /// Its node has shown another control.
    Reused,
}

#[derive(Debug, Clone)]
pub struct Known {
    pub identity: Arc<Identity>,
    pub handle: Handle,
    /// Of the heading above it.
    pub heading_handle: Option<Handle>,
    pub fate: Fate,
}

impl Known {
    pub fn shown(identity: &Arc<Identity>, snapshot: &Snapshot) -> Self {
        Self {
            identity: identity.clone(),
            handle: handle(snapshot, identity.node),
            heading_handle: identity.under.as_ref().map(|heading| handle(snapshot, heading.node)),
            fate: Fate::Shown,
        }
    }

    /// Equal for two controls that a person could not tell apart.
    pub fn looks(&self) -> Looks<'_> {
        let Identity { role, name, purpose, row, caption, under, setting, .. } = &*self.identity;
        let heading = under.as_ref().map(|heading| (&*heading.stem, &*heading.opening));
        (role, name, purpose, [row, caption.as_slice()], heading, &setting.panel, setting.dialog.as_deref())
    }

    /// Equal for twins.
    pub fn family(&self) -> FamilyName<'_> {
        let Identity { role, stem, setting, .. } = &*self.identity;
        (role, stem, &setting.panel, setting.dialog.is_some())
    }
}

pub type Looks<'a> =
    (&'a str, &'a str, &'a str, [&'a [Piece]; 2], Option<(&'a str, &'a str)>, &'a str, Option<&'a [Piece]>);
pub type FamilyName<'a> = (&'a str, &'a str, &'a str, bool);

pub fn handle(snapshot: &Snapshot, node: NodeId) -> Handle {
    snapshot.live(node).map(|live| live.handle).unwrap_or_default()
}
