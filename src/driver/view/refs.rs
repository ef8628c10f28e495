//! Numbers the controls of a page so that a ref follows its control through re-renders, and never moves to another.
//!
//! When in doubt a control gets a new number: a refused ref costs one call, a wrong click may cost much more.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;

use super::identity::{Identity, stem};

/// Controls that are out of sight and may come back, as a menu's do.
const MAX_ABSENT: usize = 4000;

#[derive(Debug, Clone)]
struct Known {
    reference: u32,
    identity: Identity,
}

/// The refs of one document.
#[derive(Debug, Default)]
pub struct Refs {
    present: Vec<Known>,
    absent: Vec<Known>,
    /// The control last acted on. It may rename itself: Play becomes Pause.
    pub touched: Option<u32>,
}

impl Refs {
    /// Gives each control its old ref or a fresh one.
    pub fn assign(&mut self, controls: Vec<Identity>, mut fresh: impl FnMut() -> u32) -> Vec<u32> {
        let was_present = self.present.len();
        let mut known = std::mem::take(&mut self.present);
        known.append(&mut self.absent);
        let mut matching = Matching::new(&known, was_present, &controls);
        matching.run(self.touched);
        let Matching { found, taken, .. } = matching;
        let references: Vec<_> =
            found.iter().map(|old| old.map_or_else(&mut fresh, |old| known[old].reference)).collect();
        self.absent =
            known.into_iter().zip(taken).filter(|(_, taken)| !taken).map(|(known, _)| known).take(MAX_ABSENT).collect();
        self.present =
            references.iter().zip(controls).map(|(&reference, identity)| Known { reference, identity }).collect();
        references
    }

    /// What a ref that no longer has a control used to be, and the refs of the controls now named like it.
    pub fn absent(&self, reference: u32) -> Option<(&Identity, Vec<u32>)> {
        let gone = &self.absent.iter().find(|known| known.reference == reference)?.identity;
        let alike =
            self.present.iter().filter(|known| known.identity.role == gone.role && known.identity.is_named_like(gone));
        Some((gone, alike.map(|known| known.reference).collect()))
    }
}

/// Pairs known controls with current ones, surest evidence first.
struct Matching<'a> {
    old: Vec<&'a Known>,
    /// The old controls from this index on were already out of sight.
    was_present: usize,
    new: &'a [Identity],
    /// For each new control, its old one.
    found: Vec<Option<usize>>,
    taken: Vec<bool>,
}

impl<'a> Matching<'a> {
    fn new(old: &'a [Known], was_present: usize, new: &'a [Identity]) -> Self {
        Self {
            old: old.iter().collect(),
            was_present,
            new,
            found: vec![None; new.len()],
            taken: vec![false; old.len()],
        }
    }

    fn run(&mut self, touched: Option<u32>) {
        let (present, all) = (self.was_present, self.old.len());
        let before = Families::of(self.old[..present].iter().map(|known| &known.identity));
        let now = Families::of(self.new.iter());
        let whole =
            |control: &'a Identity| (control.role, &control.name, &control.purpose, &control.row, &control.heading);
        let look_alikes = |side: &mut dyn Iterator<Item = &'a Identity>| {
            side.fold(HashMap::new(), |mut counts, control| {
                *counts.entry(whole(control)).or_insert(0) += 1;
                counts
            })
        };
        let were = look_alikes(&mut self.old[..present].iter().map(|known| &known.identity));
        let are = look_alikes(&mut self.new.iter());

        // Nothing changed. But if one of several rows that read alike went, the nodes prove nothing.
        let none_lost =
            |control: &'a Identity| control.role == "link" || were.get(&whole(control)) <= are.get(&whole(control));
        self.pair(present, |control| (control.handle, whole(control)), |old, _| none_lost(&old.identity));
        // Drawn anew, or moved to another node.
        let once = |control: &'a Identity| {
            were.get(&whole(control)).is_none_or(|&count| count == 1) && are[&whole(control)] == 1
        };
        self.pair(present, |control| (control.handle.document, whole(control)), |_, new| once(new));
        if self.found.iter().all(Option::is_some) {
            return;
        }

        let handles: HashSet<_> = self.new.iter().map(|control| control.handle).collect();
        let nothing_went = self.old[..present].iter().all(|known| handles.contains(&known.identity.handle));
        // The same node, with something changed around it or in it.
        self.pair(
            present,
            |control| (control.handle, control.role),
            |known, new| {
                let (old, touched) = (&known.identity, touched == Some(known.reference));
                let same = old.name == new.name && old.purpose == new.purpose;
                let alone = before.size(old) == 1 && now.size(new) == 1;
                if old.listed || new.listed {
                    let counted = alone && old.stem == new.stem && old.purpose == new.purpose;
                    let labelled = before.same_row(old, new) && (same || touched || counted);
                    let unlabelled =
                        before.label(old).is_none() && before.size(old) == now.size(new) && (same || counted);
                    (labelled || unlabelled && reads_alike(old, new)) && old.has_heading_of(new)
                } else {
                    // Next becomes Pay when a form's step is swapped, and that is no toggle.
                    let toggled = touched
                        && (nothing_went
                            || old.stem.split(' ').any(|word| new.stem.split(' ').any(|kept| kept == word)));
                    touched && same
                        || (toggled || old.is_named_like(new)) && old.has_heading_of(new) && keeps_lead(old, new)
                }
            },
        );
        // Another node, in a row that is still known by its text.
        self.pair(
            present,
            |control| (control.handle.document, control.role, &control.name, &control.purpose),
            |old, new| old.identity.listed && before.same_row(&old.identity, new) && old.identity.has_heading_of(new),
        );
        // Another node and perhaps other words, for a control that has no look-alike.
        self.pair(
            present,
            |control| (control.handle.document, control.role, &control.purpose),
            |known, new| {
                let old = &known.identity;
                let single = if old.listed || new.listed {
                    old.stem == new.stem && old.row == new.row
                } else {
                    old.is_named_like(new)
                };
                single && before.size(old) == 1 && now.size(new) == 1 && old.has_heading_of(new) && keeps_lead(old, new)
            },
        );
        // Back in sight.
        self.pair(all, |control| (control.handle, whole(control)), |_, new| !were.contains_key(&whole(new)));
        self.pair(all, |control| (control.handle.document, whole(control)), |_, new| once(new));
    }

    /// Among the first `olds` old controls and the new ones that share a key, pairs those that fit only each other.
    fn pair<K: Hash + Eq>(
        &mut self,
        olds: usize,
        key: impl Fn(&'a Identity) -> K,
        fits: impl Fn(&'a Known, &'a Identity) -> bool,
    ) {
        /// Beyond this many comparisons, so much has changed that new refs are in order.
        const MAX_PAIRS: usize = 250_000;
        let mut groups: HashMap<K, (Vec<usize>, Vec<usize>)> = HashMap::new();
        for new in (0..self.new.len()).filter(|&new| self.found[new].is_none()) {
            groups.entry(key(&self.new[new])).or_default().1.push(new);
        }
        for old in (0..olds).filter(|&old| !self.taken[old]) {
            groups.entry(key(&self.old[old].identity)).and_modify(|group| group.0.push(old));
        }
        for (olds, news) in groups.into_values().filter(|(olds, news)| olds.len() * news.len() <= MAX_PAIRS) {
            let all = olds.iter().flat_map(|&old| news.iter().map(move |&new| (old, new)));
            let pairs: Vec<_> = all.filter(|&(old, new)| fits(self.old[old], &self.new[new])).collect();
            let (mut of_old, mut of_new) = (HashMap::new(), HashMap::new());
            for &(old, new) in &pairs {
                *of_old.entry(old).or_insert(0) += 1;
                *of_new.entry(new).or_insert(0) += 1;
            }
            for (old, new) in pairs.into_iter().filter(|(old, new)| of_old[old] == 1 && of_new[new] == 1) {
                (self.found[new], self.taken[old]) = (Some(old), true);
            }
        }
    }
}

/// Whether two rows differ in nothing but counts.
fn reads_alike(old: &Identity, new: &Identity) -> bool {
    // A field that was empty has added its text at the end.
    old.row.len() <= new.row.len() && old.row.iter().zip(&new.row).all(|(a, b)| a == b || stem(a) == stem(b))
}

/// Whether a dialog still opens with the same words: `Delete report A?` is not `Delete report B?`.
fn keeps_lead(old: &Identity, new: &Identity) -> bool {
    old.row.iter().take(2).all(|piece| new.row.iter().any(|theirs| stem(theirs) == stem(piece)))
}

/// The controls that share a role and a stem, and how many of their rows hold each piece of text.
struct Families<'a>(HashMap<(&'a str, &'a str), Family<'a>>);

/// Its size, and the count of each piece.
type Family<'a> = (usize, HashMap<&'a str, usize>);

impl<'a> Families<'a> {
    fn of(controls: impl Iterator<Item = &'a Identity>) -> Self {
        let mut families: HashMap<_, (usize, HashMap<_, _>)> = HashMap::new();
        for control in controls {
            let (size, pieces) = families.entry((control.role, control.stem.as_str())).or_default();
            *size += 1;
            for piece in control.row.iter().map(String::as_str).collect::<HashSet<_>>() {
                *pieces.entry(piece).or_insert(0) += 1;
            }
        }
        Self(families)
    }

    fn size(&self, control: &'a Identity) -> usize {
        self.0.get(&(control.role, &control.stem)).map_or(0, |(size, _)| *size)
    }

    /// The pieces of a row that no twin's row has. A short number is a rank or a count, and names nothing.
    fn own_pieces(&self, control: &'a Identity) -> impl Iterator<Item = &'a String> {
        let counts = self.0.get(&(control.role, &control.stem)).map(|(_, pieces)| pieces);
        let names = |piece: &str| piece.contains(char::is_alphabetic) || piece.len() > 2;
        control
            .row
            .iter()
            .filter(move |piece| names(piece) && counts.is_some_and(|counts| counts.get(piece.as_str()) == Some(&1)))
    }

    fn label(&self, control: &'a Identity) -> Option<&'a String> {
        self.own_pieces(control).next()
    }

    /// Whether a row still has its label, and a fair part of the rest that set it apart.
    fn same_row(&self, old: &'a Identity, new: &Identity) -> bool {
        let kept = self.own_pieces(old).filter(|piece| new.row.contains(piece)).count();
        self.label(old).is_some_and(|label| new.row.contains(label)) && kept * 3 >= self.own_pieces(old).count()
    }
}
