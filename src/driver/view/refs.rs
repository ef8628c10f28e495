//! Numbers the controls of a page so that a ref follows its control through re-renders, and never moves to another.
//!
//! When in doubt a control gets a new number: a refused ref costs one call, a wrong click may cost much more.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::evidence::Side;
use super::identity::{Census, Identity};
use super::known::{Fate, Known, handle};
use super::pairing::Pairing;
use crate::page::{Handle, Snapshot};

/// Controls whose nodes are gone and that may be drawn again, as a menu's are. Hidden ones are all kept.
const MAX_GONE: usize = 4000;

/// The refs of one document.
#[derive(Debug, Default)]
pub struct Refs {
    /// Those in sight in page order, and then the others, the latest to go first.
    known: Vec<Known>,
    references: Vec<u32>,
    census: Arc<Census>,
    /// The nodes of the controls that are out of sight, also those that never had a ref.
    hidden: FxHashSet<Handle>,
    /// The control last acted on. It may rename itself: Play becomes Pause.
    pub touched: Option<u32>,
}

/// A control that has a ref and is not in sight.
pub struct Absent<'r> {
    pub was: &'r Identity,
    pub is_hidden: bool,
    /// The refs of the controls now named like it.
    pub alike: Vec<u32>,
}

impl Refs {
    /// Gives each control of a census its old ref or a fresh one. The handles are those of `snapshot`.
    pub fn assign(&mut self, census: &Arc<Census>, snapshot: &Snapshot, mut fresh: impl FnMut() -> u32) -> Vec<u32> {
        let mut known: Vec<_> = census.controls.iter().map(|identity| Known::shown(identity, snapshot)).collect();
        self.recall_lists(&mut known, census);
        let (old, new) = (Side { controls: &self.known, census: &self.census }, Side { controls: &known, census });
        let mut pairing = Pairing::new(old, new, snapshot.ids().map(|node| handle(snapshot, node)));
        pairing.run(self.touched.and_then(|reference| self.place(reference)), &self.hidden);
        let Pairing { old_of, new_of, fates, .. } = pairing;

        let given: Vec<_> = old_of.iter().map(|old| old.map_or_else(&mut fresh, |old| self.references[old])).collect();
        let (mut references, mut gone) = (given.clone(), 0);
        for (index, earlier) in self.known.drain(..).enumerate().filter(|(index, _)| new_of[*index].is_none()) {
            gone += usize::from(fates[index] != Fate::Hidden);
            if fates[index] == Fate::Hidden || gone <= MAX_GONE {
                known.push(Known { fate: fates[index], ..earlier });
                references.push(self.references[index]);
            }
        }
        (self.known, self.references, self.census) = (known, references, census.clone());
        self.hidden = census.hidden.iter().map(|&node| handle(snapshot, node)).collect();
        given
    }

    /// A list that is down to one row no longer looks like one, but its row still tells that control from those to come.
    fn recall_lists(&self, controls: &mut [Known], census: &Census) {
        let rows = self.known.iter().rev().filter_map(|known| {
            let row = known.identity.item.as_ref().filter(|row| row.is_repeated)?;
            Some((known.family(), row.levels))
        });
        let levels: FxHashMap<_, _> = rows.collect();
        for known in controls.iter_mut().filter(|known| known.identity.item.is_none()) {
            let recalled = levels.get(&known.family()).copied();
            if let Some(identity) = recalled.and_then(|levels| known.identity.as_last_row(&census.scene, levels)) {
                known.identity = Arc::new(identity);
            }
        }
    }

    fn place(&self, reference: u32) -> Option<usize> {
        self.references.iter().position(|&own| own == reference)
    }

    pub fn absent(&self, reference: u32) -> Option<Absent<'_>> {
        let known = Some(&self.known[self.place(reference)?]).filter(|known| known.fate != Fate::Shown)?;
        let was = &*known.identity;
        let shown = self.census.controls.iter().zip(&self.references);
        let alike = shown.filter(|(other, _)| other.role == was.role && other.is_named_like(was));
        Some(Absent { was, is_hidden: known.fate == Fate::Hidden, alike: alike.map(|(_, &own)| own).collect() })
    }
}
