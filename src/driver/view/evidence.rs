//! Weighs whether a known control and one of the new look are the same, where they do not look exactly alike.

use rustc_hash::{FxHashMap, FxHashSet};

use super::edit::{Circumstances, Edit, Family, is_rank};
use super::identity::{Census, Identity, stem};
use super::known::{FamilyName, Fate, Known};
use super::numbers::{Purpose, has_plain_id, is_renumbered, purpose};
use super::row::RowKind;
use super::scene::{Piece, takes_text};
use super::tallies::{is_date, is_quantity, is_tally};

/// The controls of one look. The earlier one also has those that were out of sight.
#[derive(Clone, Copy)]
pub struct Side<'a> {
    pub controls: &'a [Known],
    pub census: &'a Census,
}

/// The families of one look, and each control's place in its own.
struct Families<'a> {
    by_name: FxHashMap<FamilyName<'a>, Family<'a>>,
    places: Vec<usize>,
    empty: Family<'a>,
}

impl<'a> Families<'a> {
    fn of(controls: &'a [Known], counts: impl Fn(usize) -> bool, wanted: &FxHashSet<FamilyName>) -> Self {
        let (mut by_name, mut places) = (FxHashMap::<_, Family>::default(), vec![0; controls.len()]);
        for (index, known) in controls.iter().enumerate() {
            if counts(index) && wanted.contains(&known.family()) {
                let family = by_name.entry(known.family()).or_default();
                places[index] = family.size;
                family.add(&known.identity.row);
            }
        }
        Self { by_name, places, empty: Family::default() }
    }

    fn get(&self, known: &'a Known) -> &Family<'a> {
        self.by_name.get(&known.family()).unwrap_or(&self.empty)
    }
}

/// Its methods take the index of an old control, and that of a new one.
pub struct Evidence<'a> {
    old: Side<'a>,
    new: Side<'a>,
    before: Families<'a>,
    now: Families<'a>,
    /// The control last acted on.
    touched: Option<usize>,
    /// The families of the controls in its row.
    acted_among: FxHashSet<FamilyName<'a>>,
    /// What it held and now holds, if that differs.
    typed: [Option<&'a str>; 2],
    /// For each family, how many rows are unchanged and how many have vanished.
    tallies: FxHashMap<FamilyName<'a>, (usize, usize)>,
    /// How many nodes of controls have left sight, and how many have another name.
    left: usize,
    renamed: usize,
    /// How many controls with cells no longer show under their names.
    refilled: usize,
}

impl<'a> Evidence<'a> {
    /// `in_node` gives the new control in an old one's node. Only the `open` families are looked into.
    pub fn new(
        (old, new): (Side<'a>, Side<'a>),
        touched: Option<usize>,
        in_node: impl Fn(usize) -> Option<usize>,
        open: &FxHashSet<FamilyName>,
    ) -> Self {
        let takes_part = |index: usize| match old.controls[index].fate {
            Fate::Shown => true,
            Fate::Hidden => in_node(index).is_some(),
            Fate::Removed | Fate::Reused => false,
        };
        let values = |index: usize| {
            let both = [&old.controls[index], &new.controls[in_node(index)?]];
            Some(both.map(|known| known.identity.value.as_deref())).filter(|[was, is]| was != is)
        };
        let shown = || (0..old.controls.len()).filter(|&index| old.controls[index].fate == Fate::Shown);
        let has_other_name = |&index: &usize| {
            in_node(index).is_some_and(|now| old.controls[index].identity.stem != new.controls[now].identity.stem)
        };
        let shares_its_row = |known: &&Known| {
            let row = known.identity.item.as_ref().filter(|_| known.fate == Fate::Shown);
            row.zip(touched).is_some_and(|(row, touched)| row.nodes.contains(&old.controls[touched].identity.node))
        };
        let has_cells = |known: &&Known| known.fate == Fate::Shown && !known.identity.cells.is_empty();
        let names: FxHashSet<_> = new.controls.iter().filter(has_cells).map(|known| &known.identity.name).collect();
        Self {
            refilled: old
                .controls
                .iter()
                .filter(has_cells)
                .filter(|known| !names.contains(&known.identity.name))
                .count(),
            acted_among: old.controls.iter().filter(shares_its_row).map(Known::family).collect(),
            before: Families::of(old.controls, takes_part, open),
            now: Families::of(new.controls, |_| true, open),
            typed: touched.and_then(values).unwrap_or_default(),
            left: shown().filter(|&index| in_node(index).is_none()).count(),
            renamed: shown().filter(has_other_name).count(),
            tallies: FxHashMap::default(),
            old,
            new,
            touched,
        }
    }

    /// Notes how each list has fared, once the rows that are exactly as they were have been found.
    pub fn tally(&mut self, is_unchanged: impl Fn(usize) -> bool, is_hidden: impl Fn(usize) -> bool) {
        for (index, known) in self.old.controls.iter().enumerate() {
            if matches!(known.fate, Fate::Shown | Fate::Hidden) && self.before.by_name.contains_key(&known.family()) {
                let is_there = || self.now.get(known).may_hold(&known.identity.row, self.before.get(known));
                let (is_unchanged, was_shown) = (is_unchanged(index), known.fate == Fate::Shown);
                let has_vanished = !is_unchanged && !is_hidden(index) && !is_there();
                let (unchanged, vanished) = self.tallies.entry(known.family()).or_default();
                *unchanged += usize::from(is_unchanged || was_shown && is_hidden(index));
                *vanished += usize::from(has_vanished);
            }
        }
    }

    fn identities(&self, old: usize, new: usize) -> (&'a Identity, &'a Identity) {
        (&self.old.controls[old].identity, &self.new.controls[new].identity)
    }

    fn places(&self, old: usize, new: usize) -> (usize, usize) {
        (self.before.places[old], self.now.places[new])
    }

    /// Whether neither has a twin.
    pub fn is_alone(&self, old: usize, new: usize) -> bool {
        self.before.get(&self.old.controls[old]).size <= 1 && self.now.get(&self.new.controls[new]).size <= 1
    }

    /// The pieces that name an old control's row.
    pub fn names(&self, old: usize) -> impl Iterator<Item = &'a Piece> {
        let known = &self.old.controls[old];
        known.identity.row.iter().filter(move |piece| self.before.get(known).names(piece))
    }

    fn was_acted_in(&self, old: usize) -> bool {
        let (known, touched) = (&self.old.controls[old], self.touched.map(|index| &self.old.controls[index]));
        let holds = |touched: &Known| {
            known.identity.item.as_ref().is_some_and(|row| row.nodes.contains(&touched.identity.node))
        };
        known.fate == Fate::Shown && touched.is_some_and(|touched| touched.fate == Fate::Shown && holds(touched))
    }

    fn was_typed_in(&self, old: usize) -> bool {
        self.typed != [None; 2] && self.was_acted_in(old)
    }

    /// The text of both rows. A row reaches as far as the nearest twin, so both are cut to the one that reaches less far.
    fn rows(&self, old: usize, new: usize) -> (Vec<Piece>, Vec<Piece>) {
        let (was, is) = self.identities(old, new);
        let [then, now] = [was, is].map(|control| control.item.as_ref().map_or(usize::MAX, |row| row.levels));
        match self.old.controls[old].fate {
            _ if then < now => (was.row.clone(), self.new.census.scene.pieces_above(is.node, then)),
            Fate::Shown if now < then => (self.old.census.scene.pieces_above(was.node, now), is.row.clone()),
            _ if then == usize::MAX => Default::default(),
            _ => (was.row.clone(), is.row.clone()),
        }
    }

    /// Whether a control that is a row itself shows another record, though its name has changed only in numbers.
    fn has_other_cells(&self, old: usize, new: usize) -> bool {
        let ((was, is), language) = (self.identities(old, new), &self.new.census.language);
        let is_page_turned = self.refilled > 1 && self.touched.is_some();
        let is_telling = |(place, cell): (usize, &Piece)| match purpose(cell) {
            _ if is.cells.contains(cell) => false,
            _ if is_date(language, cell) => true,
            Purpose::None => false,
            Purpose::Name => !is_quantity(language, cell),
            // After a name, a bare number is a badge.
            Purpose::Bare => is_page_turned && place == 0 && was.cells.len() > 2,
            Purpose::Count | Purpose::Measure => is_page_turned && !is_tally(language, cell),
        };
        let keeps_id = was.cells.iter().any(|cell| has_plain_id(cell) && is.cells.contains(cell));
        was.item.is_some()
            && !(was.leads_somewhere() && was.purpose == is.purpose)
            && !(keeps_id || self.was_acted_in(old) || is.cells.is_empty())
            && was.cells.iter().enumerate().any(is_telling)
    }

    fn judge_rows(&self, old: usize, new: usize, judge: impl FnOnce(&Edit, &Circumstances) -> bool) -> bool {
        let (known, (was, is)) = (&self.old.controls[old], self.rows(old, new));
        let (unchanged, vanished) = self.tallies.get(&known.family()).copied().unwrap_or_default();
        let is_title = |control: &Identity| {
            control.item.as_ref().is_some_and(|row| row.kind == RowKind::Item && row.is_led && !row.is_repeated)
        };
        let (control, now) = self.identities(old, new);
        let around = Circumstances {
            is_title: control.name == now.name && is_title(control) && is_title(now),
            family: self.before.get(known),
            unchanged,
            vanished,
            places: self.places(old, new),
            is_same_node: known.handle == self.new.controls[new].handle,
            was_acted_in: self.was_acted_in(old),
            was_acted_outside: self.touched.is_some() && !self.acted_among.contains(&known.family()),
            is_known_by_name: self.is_alone(old, new)
                && known.identity.item.as_ref().is_none_or(|row| row.kind == RowKind::Item),
        };
        let typed = if self.was_typed_in(old) { self.typed } else { [None; 2] };
        judge(&Edit::between(&was, &is, around.places, typed, &self.new.census.language), &around)
    }

    /// Whether a node so clearly still is its control that no look-alike elsewhere can claim the ref.
    pub fn is_surely_in_its_node(&self, old: usize, new: usize) -> bool {
        let ((was, is), places) = (self.identities(old, new), self.places(old, new));
        let is_same = was.name == is.name && was.purpose == is.purpose;
        let has_moved_up_or_down = || {
            places.0 != places.1
                && (was.name == is.name || is_rank(&was.name, &is.name, places))
                && self.judge_rows(old, new, |edit, _| edit.is_none())
        };
        let is_filled_in =
            || is_same && self.was_typed_in(old) && self.judge_rows(old, new, |edit, _| edit.keeps_numbers());
        is_same && was.leads_somewhere() && self.is_alone(old, new)
            || self.keeps_setting(old, new)
                && (is_same && was.item.is_none() && is.item.is_none()
                    || self.old.controls[old].fate == Fate::Shown && (has_moved_up_or_down() || is_filled_in()))
    }

    /// Whether a node still is its control, though something has changed in it or around it.
    pub fn is_in_its_node(&self, old: usize, new: usize) -> bool {
        let (was, is) = self.identities(old, new);
        if was.leads_somewhere() && (&was.name, &was.purpose) == (&is.name, &is.purpose) && was.item.is_none() {
            return true;
        }
        self.keeps_setting(old, new)
            && !self.has_other_cells(old, new)
            && self.judge_rows(old, new, |edit, around| {
                edit.is_believed(around) && self.keeps_name(old, new, edit.keeps_name(around.family))
            })
    }

    fn keeps_name(&self, old: usize, new: usize, has_named_row: bool) -> bool {
        let (was, is) = self.identities(old, new);
        let (is_alone, is_touched) = (self.is_alone(old, new), self.touched == Some(old));
        // A control with no name of its own borrows a heading's, and changes it with the heading.
        let is_borrowed = |own: &Identity| own.name.is_empty() || own.stem == *own.heading;
        let is_nameless = takes_text(was.role) && is_borrowed(was) && is_borrowed(is);
        if was.name == is.name || is_nameless {
            return was.purpose == is.purpose
                || is_alone && was.item.is_none()
                || has_named_row && !was.leads_somewhere()
                || is_touched && has_named_row;
        }
        let is_field = was.value.is_some() || takes_text(was.role) || was.role == "combobox";
        let shares_a_word = || was.stem.split(' ').any(|word| is.stem.split(' ').any(|kept| kept == word));
        // Next becomes Pay when a form's step is swapped, and a list shows its next item, and neither is a toggle.
        let toggles = || match was.item {
            Some(_) => has_named_row || self.left == 0 && self.renamed <= 1 && was.stem != is.stem,
            None => self.left == 0 || shares_a_word(),
        };
        let has_other_id = is_renumbered(&was.name, &[&is.name]) && purpose(&was.stem) != Purpose::None;
        was.role == is.role
            && (was.stem == is.stem && has_named_row
                || is_alone && is_recounted(was, is)
                || is_alone && is_field && !was.purpose.is_empty() && was.purpose == is.purpose
                || is_alone && was.role == "listbox" && was.item.is_none()
                || is_touched && !has_other_id && toggles())
    }

    /// Whether a node is still about the same thing.
    fn keeps_setting(&self, old: usize, new: usize) -> bool {
        let (known, now) = (&self.old.controls[old], &self.new.controls[new]);
        let (was, is) = self.identities(old, new);
        // Next keeps its meaning, though it brings another heading.
        if self.touched == Some(old) && was.name == is.name && was.item.is_none() {
            return true;
        }
        let repeats_typing = || self.typed[1].is_some_and(|typed| is.heading.contains(&stem(typed)));
        let is_another_element = known.heading_handle != now.heading_handle
            && (was.heading.is_empty()
                || is.heading.is_empty()
                || was.heading != is.heading
                    && (self.new.census.headings.contains(&was.heading)
                        || self.old.census.headings.contains(&is.heading)));
        (was.has_heading_of(is) || is_another_element || repeats_typing())
            && was.has_caption_of(is)
            && was.setting.has_tab_of(&is.setting)
            && (was.setting.dialog.is_some() != is.setting.dialog.is_some()
                || was.setting.has_dialog_of(&is.setting, known.fate == Fate::Shown))
    }

    /// Whether another node stands where the control stood, and holds nothing that the control did not.
    pub fn may_be_drawn_anew(&self, old: usize, new: usize) -> bool {
        let (was, is) = self.identities(old, new);
        let is_named_field = !was.purpose.is_empty() || self.touched == Some(old);
        // A heading that comes or goes above a list, as that of a notice does, takes no row with it.
        let has = |side: Side, control: &Identity| {
            control.heading.is_empty() || side.census.headings.contains(&control.heading)
        };
        let is_under_a_notice = was.item.is_some() && has(self.new, was) != has(self.old, is);
        (was.has_heading_of(is) || is_under_a_notice)
            && was.has_caption_of(is)
            && was.setting.panel == is.setting.panel
            && was.setting.has_dialog_of(&is.setting, self.old.controls[old].fate == Fate::Shown)
            && (!takes_text(was.role)
                || is_named_field
                || was.value == is.value
                || is.value.is_none() && !is.name.is_empty())
    }

    /// Whether another node with the same name is in the same row.
    pub fn is_in_its_row(&self, old: usize, new: usize) -> bool {
        self.may_be_drawn_anew(old, new) && self.judge_rows(old, new, |edit, around| edit.is_believed(around))
    }

    /// Whether another node, perhaps with other words, is a control that has no twin.
    pub fn is_the_only_one(&self, old: usize, new: usize) -> bool {
        let (was, is) = self.identities(old, new);
        self.is_alone(old, new)
            && is_recounted(was, is)
            && !self.has_other_cells(old, new)
            && self.may_be_drawn_anew(old, new)
            && self.judge_rows(old, new, |edit, around| edit.is_none() || edit.is_believed(around))
    }
}

/// Whether the names differ only in a count, which one of them may lack.
fn is_recounted(was: &Identity, is: &Identity) -> bool {
    let words = |stem| str::split(stem, ' ').filter(|word| *word != "#");
    was.is_named_like(is) || words(&was.stem).next().is_some() && words(&was.stem).eq(words(&is.stem))
}
