//! Pairs the known controls of a document with those of a new look, surest evidence first.

use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};

use super::evidence::{Evidence, Side};
use super::known::{Fate, Known, Looks};
use super::numbers::shape;
use crate::page::Handle;

/// Beyond this many comparisons for one key, so much has changed that new refs are in order.
const MAX_PAIRS: usize = 10_000;

pub struct Pairing<'a> {
    old: Side<'a>,
    new: Side<'a>,
    /// The new controls by their nodes.
    shown: FxHashMap<Handle, usize>,
    /// What is now the fate of each old control, unless it is paired.
    pub fates: Vec<Fate>,
    /// For each new control its old one, and the reverse.
    pub old_of: Vec<Option<usize>>,
    pub new_of: Vec<Option<usize>>,
}

impl<'a> Pairing<'a> {
    /// `page` gives the handle of every node that is in the page now.
    pub fn new(old: Side<'a>, new: Side<'a>, page: impl Iterator<Item = Handle>) -> Self {
        let shown: FxHashMap<_, _> = new.controls.iter().map(|known| known.handle).zip(0..).collect();
        let missing = old.controls.iter().map(|known| known.handle).filter(|handle| !shown.contains_key(handle));
        let missing: FxHashSet<_> = missing.collect();
        let hidden: FxHashSet<_> =
            page.take_while(|_| !missing.is_empty()).filter(|handle| missing.contains(handle)).collect();
        let fate = |known: &Known| match known.fate {
            _ if shown.contains_key(&known.handle) => Fate::Reused,
            Fate::Reused => Fate::Reused,
            _ if hidden.contains(&known.handle) => Fate::Hidden,
            _ => Fate::Removed,
        };
        let fates = old.controls.iter().map(fate).collect();
        Self { old_of: vec![None; new.controls.len()], new_of: vec![None; old.controls.len()], old, new, shown, fates }
    }

    /// `were_hidden` are the nodes of the controls that the earlier look had out of sight.
    pub fn run(&mut self, touched: Option<usize>, were_hidden: &FxHashSet<Handle>) {
        let (old, new) = (self.old.controls, self.new.controls);
        let shifted = self.shifted(touched);
        for fates in [&[Fate::Shown][..], &[Fate::Hidden], &[Fate::Removed, Fate::Reused]] {
            self.pair_in_nodes(fates, |was, is| old[was].looks() == new[is].looks() && !shifted.contains(&was));
        }
        if self.old_of.iter().all(Option::is_some) || old.is_empty() {
            return;
        }
        let is_recent = |was: &usize| matches!(old[*was].fate, Fate::Shown | Fate::Hidden);
        let open = self.open_old().filter(is_recent).map(|was| old[was].family());
        let open = open.chain(self.open_new().map(|is| new[is].family())).collect();
        let mut evidence = Evidence::new((self.old, self.new), touched, |was| self.in_node(was), &open);
        for fate in [Fate::Shown, Fate::Hidden, Fate::Removed] {
            self.pair_in_nodes(&[fate], |was, is| !shifted.contains(&was) && evidence.is_surely_in_its_node(was, is));
        }

        // A control that is only hidden keeps its ref, and one that was only hidden is no other drawn anew.
        let fates = self.fates.clone();
        let may_move = |was: usize| old[was].fate == Fate::Shown && fates[was] != Fate::Hidden;
        let is_fresh = |is: usize| !were_hidden.contains(&new[is].handle);
        let mut alike: FxHashMap<Looks, (usize, usize)> = FxHashMap::default();
        for was in (0..old.len()).filter(|was| is_recent(was) && fates[*was] != Fate::Hidden) {
            alike.entry(old[was].looks()).or_default().0 += 1;
        }
        new.iter().for_each(|known| alike.entry(known.looks()).or_default().1 += 1);
        let looks = |known: &'a Known| (known.handle.document, known.looks());
        self.pair(may_move, looks, |was, is| {
            alike[&new[is].looks()] == (1, 1) && is_fresh(is) && evidence.may_be_drawn_anew(was, is)
        });
        self.pair_by_neighbours(may_move, |was, is| {
            let (were, are) = alike[&new[is].looks()];
            were == are && touched != Some(was) && is_fresh(is) && evidence.may_be_drawn_anew(was, is)
        });

        evidence.tally(|was| self.new_of[was].is_some(), |was| fates[was] == Fate::Hidden);
        // What looks exactly like a row that was elsewhere is that row, or one that cannot be told from it.
        let is_taken = |was: usize, is: usize| {
            let (were, are) = alike[&new[is].looks()];
            are <= were && old[was].looks() != new[is].looks()
        };
        for fate in [Fate::Shown, Fate::Hidden] {
            self.pair_in_nodes(&[fate], |was, is| {
                !shifted.contains(&was) && !is_taken(was, is) && evidence.is_in_its_node(was, is)
            });
        }
        let is_unheard_of = |is: usize| is_fresh(is) && alike[&new[is].looks()] == (0, 1);
        self.pair_by_row(may_move, &evidence, is_unheard_of);
        let purpose = |known: &'a Known| (known.handle.document, known.identity.role, &known.identity.purpose);
        self.pair(may_move, purpose, |was, is| is_unheard_of(is) && evidence.is_the_only_one(was, is));

        // Back in sight in a new node, as the items of a menu are.
        let was_away = |was: usize| old[was].fate != Fate::Shown && fates[was] != Fate::Hidden;
        self.pair(was_away, looks, |was, is| {
            let (were, are) = alike[&new[is].looks()];
            were == usize::from(is_recent(&was)) && are == 1 && evidence.may_be_drawn_anew(was, is)
        });
    }

    fn in_node(&self, old: usize) -> Option<usize> {
        self.shown.get(&self.old.controls[old].handle).copied()
    }

    fn open_old(&self) -> impl Iterator<Item = usize> {
        (0..self.new_of.len()).filter(|&old| self.new_of[old].is_none())
    }

    fn open_new(&self) -> impl Iterator<Item = usize> {
        (0..self.old_of.len()).filter(|&new| self.old_of[new].is_none())
    }

    /// If one of several rows that read alike was acted on and the last one went, the list has moved its rows up through
    /// its nodes. Gives the controls whose nodes then prove nothing.
    fn shifted(&self, touched: Option<usize>) -> FxHashSet<usize> {
        let old = self.old.controls;
        let Some(row) = touched.and_then(|touched| match &old[touched].identity.item {
            _ if old[touched].fate != Fate::Shown || self.in_node(touched).is_none() => None,
            Some(row) => Some(row.nodes.clone()),
            None => Some(old[touched].identity.node..old[touched].identity.node + 1),
        }) else {
            return FxHashSet::default();
        };
        let shown = || (0..old.len()).filter(|&index| old[index].fate == Fate::Shown);
        let last: FxHashMap<_, _> = shown().map(|index| (old[index].looks(), index)).collect();
        let in_row = shown().filter(|&index| row.contains(&old[index].identity.node));
        let thinned = in_row.map(|index| old[index].looks()).filter(|looks| self.fates[last[looks]] == Fate::Removed);
        let thinned: FxHashSet<_> = thinned.collect();
        shown()
            .filter(|&index| old[index].identity.node >= row.start && !old[index].identity.leads_somewhere())
            .filter(|&index| !thinned.is_empty() && thinned.contains(&old[index].looks()))
            .collect()
    }

    fn pair_in_nodes(&mut self, fates: &[Fate], fits: impl Fn(usize, usize) -> bool) {
        let olds = self.open_old().filter(|&old| fates.contains(&self.old.controls[old].fate));
        let pairs = olds.filter_map(|old| Some((old, self.in_node(old)?)));
        self.accept(pairs.filter(|&(old, new)| self.old_of[new].is_none() && fits(old, new)).collect());
    }

    /// Look-alikes in different parts of the page are known by the control that comes before each.
    fn pair_by_neighbours(&mut self, may_move: impl Fn(usize) -> bool, fits: impl Fn(usize, usize) -> bool) {
        let (old, new) = (self.old.controls, self.new.controls);
        let mut groups: FxHashMap<_, (Vec<usize>, Vec<usize>)> = FxHashMap::default();
        let (mut before_old, mut before_new) = (None, None);
        for (index, known) in old.iter().enumerate().filter(|(_, known)| known.fate == Fate::Shown) {
            match self.new_of[index] {
                Some(_) => before_old = Some(index),
                None if may_move(index) && (known.identity.item.is_none() || known.identity.leads_somewhere()) => {
                    groups.entry((before_old, known.handle.document, known.looks())).or_default().0.push(index);
                }
                None => {}
            }
        }
        for (index, known) in new.iter().enumerate() {
            match self.old_of[index] {
                Some(paired) => before_new = Some(paired),
                None => groups.entry((before_new, known.handle.document, known.looks())).or_default().1.push(index),
            }
        }
        // Links to one address do the same, so their order may decide.
        let is_clear = |(olds, news): &(Vec<usize>, Vec<usize>)| {
            olds.len() == news.len() && (olds.len() == 1 || old[olds[0]].identity.leads_somewhere())
        };
        let pairs = groups.into_values().filter(is_clear).flat_map(|(olds, news)| olds.into_iter().zip(news));
        self.accept(pairs.filter(|&(old, new)| fits(old, new)).collect());
    }

    /// Finds a control in another node by the text that names its row.
    fn pair_by_row(&mut self, may_move: impl Fn(usize) -> bool, evidence: &Evidence, is_free: impl Fn(usize) -> bool) {
        let (old, new) = (self.old.controls, self.new.controls);
        let key = |known: &'a Known| (known.handle.document, known.family(), &known.identity.purpose);
        let mut by_piece: FxHashMap<_, Vec<usize>> = FxHashMap::default();
        let mut by_family: FxHashMap<_, Vec<usize>> = FxHashMap::default();
        for is in self.open_new().filter(|&is| is_free(is)) {
            by_family.entry(key(&new[is])).or_default().push(is);
            for piece in &new[is].identity.row {
                by_piece.entry((key(&new[is]), piece.to_string())).or_default().push(is);
                by_piece.entry((key(&new[is]), shape(piece))).or_default().push(is);
            }
        }
        let (mut pairs, mut room) = (FxHashSet::default(), MAX_PAIRS + 8 * (old.len() + new.len()));
        for was in self.open_old().filter(|&was| may_move(was)) {
            let holders = |text: String| by_piece.get(&(key(&old[was]), text));
            let named =
                evidence.names(was).filter_map(|piece| holders(piece.to_string()).or_else(|| holders(shape(piece))));
            // A control without twins has no row to be known by, until some arrive.
            let family = by_family.get(&key(&old[was]));
            let unlisted = family.filter(|family| old[was].identity.item.is_none() || family.len() == 1);
            let Some(candidates) = named.min_by_key(|holders| holders.len()).or(unlisted) else { continue };
            let Some(rest) = room.checked_sub(candidates.len()) else { return };
            room = rest;
            let has_name = |is: usize| {
                let (was_named, is_named) = (&old[was].identity.name, &new[is].identity.name);
                was_named == is_named
                    || !old[was].identity.row.is_empty() && old[was].identity.row == new[is].identity.row
            };
            let fitting = candidates.iter().filter(|&&is| has_name(is) && evidence.is_in_its_row(was, is));
            pairs.extend(fitting.map(|&is| (was, is)));
        }
        self.accept(pairs.into_iter().collect());
    }

    /// Tries each pair of an old control and a new one that share a key.
    fn pair<K: Hash + Eq>(
        &mut self,
        takes_part: impl Fn(usize) -> bool,
        key: impl Fn(&'a Known) -> K,
        fits: impl Fn(usize, usize) -> bool,
    ) {
        let mut groups: FxHashMap<K, (Vec<usize>, Vec<usize>)> = FxHashMap::default();
        self.open_new().for_each(|new| groups.entry(key(&self.new.controls[new])).or_default().1.push(new));
        for old in self.open_old().filter(|&old| takes_part(old)) {
            groups.entry(key(&self.old.controls[old])).and_modify(|group| group.0.push(old));
        }
        let groups = groups.values().filter(|(olds, news)| olds.len() * news.len() <= MAX_PAIRS);
        let all = groups.flat_map(|(olds, news)| olds.iter().flat_map(|&old| news.iter().map(move |&new| (old, new))));
        self.accept(all.filter(|&(old, new)| fits(old, new)).collect());
    }

    /// Takes the pairs whose controls fit only each other.
    fn accept(&mut self, pairs: Vec<(usize, usize)>) {
        let (mut of_old, mut of_new) = (vec![0; self.new_of.len()], vec![0; self.old_of.len()]);
        for &(old, new) in &pairs {
            (of_old[old], of_new[new]) = (of_old[old] + 1, of_new[new] + 1);
        }
        for (old, new) in pairs.into_iter().filter(|&(old, new)| of_old[old] == 1 && of_new[new] == 1) {
            (self.old_of[new], self.new_of[old]) = (Some(old), Some(new));
        }
    }
}
