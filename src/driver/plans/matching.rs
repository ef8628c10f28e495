//! Describes a control by its meaning, and finds the one that a description means on a later visit.
//!
//! It goes by what refs go by, and like them it would rather refuse than guess.

use std::cell::LazyCell;
use std::collections::HashSet;
use std::sync::Arc;

use crate::driver::privacy::Secrets;
use crate::driver::view::identity::{Identity, stem};
use crate::driver::view::{Item, View};
use crate::engine::{Analysis, Datum};
use crate::page::NodeId;
use crate::plan::Control;
use crate::text::{clip, fold, tidy};

/// The roles whose `name` attribute is theirs alone. Radio buttons and submit buttons share theirs.
const FIELD_ROLES: [&str; 6] = ["textbox", "searchbox", "combobox", "listbox", "spinbutton", "slider"];
/// How much of a field's value to look for among the pieces of a row, which are cut.
const VALUE_CHARS: usize = 40;

#[derive(Clone, Copy)]
pub struct Candidate<'v> {
    pub item: &'v Item,
    pub identity: &'v Identity,
}

/// What a description means on one page.
pub enum Found {
    /// With what differs from the description, if anything does.
    One(u32, Vec<&'static str>),
    Several(Vec<u32>),
    /// With the controls that are named like it, but stand elsewhere.
    Nothing(Vec<u32>),
}

impl<'v> Candidate<'v> {
    /// In page order.
    pub fn all(view: &'v View, is_of_kind: impl Fn(&Item) -> bool) -> Vec<Self> {
        let all = view.controls().iter().zip(&view.study.extras).filter(|(item, _)| is_of_kind(item));
        let mut all: Vec<_> = all.map(|(item, extra)| Self { item, identity: &extra.identity }).collect();
        all.sort_unstable_by_key(|candidate| candidate.item.node);
        all
    }

    /// A link to a fragment or a script leads nowhere in particular.
    pub(super) fn link(self) -> Option<&'v String> {
        (self.item.role == "link" && self.item.href.is_some()).then_some(&self.identity.purpose)
    }

    pub(super) fn field(self) -> Option<&'v String> {
        Some(&self.identity.purpose).filter(|name| !name.is_empty() && FIELD_ROLES.contains(&self.item.role))
    }

    fn has_purpose_of(self, wanted: &Control) -> bool {
        let same = |own: Option<&String>, wanted: &Option<String>| own.is_some() && own == wanted.as_ref();
        same(self.link(), &wanted.link) || same(self.field(), &wanted.field)
    }

    pub(super) fn row_has(self, piece: &str) -> bool {
        let piece = fold(piece);
        self.identity.row.iter().any(|own| fold(own) == piece)
    }
}

pub fn describe(view: &View, item: &Item) -> Control {
    let mut others = Candidate::all(view, |other| other.role == item.role);
    let mut control = Control { role: item.role.into(), name: item.name.clone(), ..Control::default() };
    let Some(own) = others.iter().position(|other| other.item.node == item.node) else { return control };
    let (own, name) = (others.remove(own), fold(&item.name));
    others.retain(|other| other.identity.is_named_like(own.identity));
    let (twins, near): (Vec<_>, Vec<_>) = others.into_iter().partition(|other| fold(&other.item.name) == name);

    control.exact = !near.is_empty();
    control.row = telling_pieces(view, own, twins);
    control.heading = Some(own.identity.heading.to_string()).filter(|heading| !heading.is_empty());
    (control.link, control.field) = (own.link().cloned(), own.field().cloned());
    if let Found::Several(alike) = find(view, &control) {
        control.nth = alike.iter().position(|&other| other == item.reference).map(|index| [index + 1, alike.len()]);
    }
    control
}

/// The text that names a control's row, and as many more as tell it from the rows of its twins.
fn telling_pieces(view: &View, own: Candidate, mut twins: Vec<Candidate>) -> Vec<String> {
    let is_held = held_by_fields(view);
    let is_telling = |piece: &&Arc<str>| {
        // A short number is a rank or a count.
        (piece.contains(char::is_alphabetic) || piece.len() > 2)
            && fold(piece) != fold(&own.item.name)
            && !is_held(piece)
    };
    let mut pieces = Vec::new();
    for (index, piece) in own.identity.row.iter().filter(is_telling).enumerate() {
        let before = twins.len();
        twins.retain(|twin| twin.row_has(piece));
        // A card's title needs nothing else to name the card.
        let is_title = own.link().is_some() && own.item.name.len() > piece.len();
        if twins.len() < before || index == 0 && !is_title {
            pieces.push(piece.to_string());
        }
    }
    pieces
}

/// Tells whether a piece of a row is what a field holds. That may be private, and differs from visit to visit.
pub(super) fn held_by_fields(view: &View) -> impl Fn(&str) -> bool {
    let held = view.controls().iter().flat_map(|item| {
        let typed = view.snapshot.live(item.node).and_then(|live| live.state.value.as_deref());
        let values = [typed, view.snapshot.attr(item.node, "value"), item.state.value.as_deref()];
        values.into_iter().flatten().filter(|_| item.state.value.is_some()).map(|value| clip(&tidy(value), VALUE_CHARS))
    });
    let held: HashSet<_> = held.collect();
    move |piece| held.contains(&clip(piece, VALUE_CHARS))
}

/// The controls whose names, by the packs, mean something else than this one.
pub fn unfit_for(view: &View, name: &str) -> HashSet<NodeId> {
    let node = |datum: &Datum| if let Datum::Control(node) = datum { Some(*node) } else { None };
    let unfit = |analysis: &Analysis| {
        let fields = analysis.section("healing", analysis.rules.groups.get("healing")?).values;
        Some(fields.get("unfit")?.items().iter().filter_map(node).collect())
    };
    view.analyse(Some(name), unfit).unwrap_or_default()
}

pub fn find(view: &View, wanted: &Control) -> Found {
    find_among(view, wanted, &Candidate::all(view, |item| item.role == wanted.role), |_| false)
}

/// For a description by another tool, which has its own kinds of controls. `has_label` knows its way to name them.
pub fn find_among(view: &View, wanted: &Control, all: &[Candidate], has_label: impl Fn(&Item) -> bool) -> Found {
    // What was masked in a name when it was recorded is a secret's placeholder in a replay.
    let plain = |name: &str| fold(&Secrets::mask_names(name));
    let (name, sought) = (plain(&wanted.name), identity_of(wanted));
    let unfit = LazyCell::new(|| unfit_for(view, &wanted.name));
    let is_named = |one: &Candidate| plain(&one.item.name) == name || has_label(one.item);
    let is_named_like =
        |one: &Candidate| !wanted.exact && one.identity.is_named_like(&sought) && !unfit.contains(&one.item.node);
    let has_purpose = |one: &Candidate| one.has_purpose_of(wanted);
    let is_under_heading = |one: &Candidate| wanted.heading.is_none() || one.identity.has_heading_of(&sought);
    let is_in_row = |one: &Candidate| wanted.row.iter().all(|piece| one.row_has(piece));

    let tests: [&dyn Fn(&Candidate) -> bool; 3] = [&is_named, &is_named_like, &has_purpose];
    for test in tests {
        let mut fits: Vec<_> = all.iter().copied().filter(test).collect();
        // New markup may no longer group a lone control with the text that stood beside it.
        let lost_its_row = matches!(fits[..], [only] if only.identity.row.is_empty())
            && wanted.row.iter().all(|piece| view.shows(&piece.to_lowercase()));
        fits.retain(|one| {
            (is_in_row(one) || lost_its_row) && (is_under_heading(one) || one.link().is_some() && has_purpose(one))
        });
        let preferences: [&dyn Fn(&Candidate) -> bool; 3] = [&has_purpose, &is_under_heading, &|one| !one.item.covered];
        for prefers in preferences {
            if fits.iter().any(prefers) {
                fits.retain(prefers);
            }
        }
        let lead_to_one_place =
            fits.iter().all(|one| one.link().is_some() && has_purpose(one) && one.identity.row.is_empty());
        let one = match (wanted.nth, &fits[..]) {
            (_, []) => continue,
            (Some([nth, of]), _) => fits.get(nth.wrapping_sub(1)).filter(|_| of == fits.len()),
            (None, [first, others @ ..]) => Some(first).filter(|_| others.is_empty() || lead_to_one_place),
        };
        let Some(one) = one else { return Found::Several(references(&fits)) };
        let differences = [
            ("name", !is_named(one)),
            ("row", !is_in_row(one)),
            ("heading", wanted.heading.is_some() && one.identity.heading != sought.heading),
            ("link", wanted.link.is_some() && one.link() != wanted.link.as_ref()),
            ("field", wanted.field.is_some() && one.field() != wanted.field.as_ref()),
        ];
        let differences = differences.into_iter().filter_map(|(key, differs)| differs.then_some(key));
        return Found::One(one.item.reference, differences.collect());
    }
    let near: Vec<_> = all.iter().copied().filter(|one| one.identity.is_named_like(&sought)).collect();
    Found::Nothing(references(&near))
}

fn references(candidates: &[Candidate]) -> Vec<u32> {
    candidates.iter().map(|candidate| candidate.item.reference).collect()
}

/// As much of an identity as its comparisons of names and headings read.
pub(super) fn identity_of(control: &Control) -> Identity {
    // A recorded heading is a stem already, whose marks for numbers a second folding would drop.
    let heading = control.heading.as_deref().unwrap_or_default().split(' ');
    let heading: Vec<_> = heading.map(|word| if word == "#" { "0" } else { word }).collect();
    Identity {
        name: control.name.clone(),
        stem: stem(&control.name),
        heading: stem(&heading.join(" ")).into(),
        ..Identity::default()
    }
}
