//! The reasons for which a control cannot be the one that a description means, whoever chooses it.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::matching::{Candidate, identity_of, unfit_for};
use crate::driver::view::View;
use crate::driver::view::identity::Identity;
use crate::page::NodeId;
use crate::plan::Control;
use crate::text::fold;

/// The elements that are parts of a page, however alike two of them are made.
const PARTS: [&str; 8] = ["aside", "dialog", "fieldset", "footer", "form", "header", "nav", "section"];

/// Why not, as the end of a sentence.
pub type Doubt = &'static str;

pub const TWINS: Doubt = "nothing tells it from its twins";

pub fn words(text: &str) -> BTreeSet<String> {
    fold(text).split_whitespace().map(String::from).collect()
}

/// Those that name something. One in brackets counts things.
pub fn numbers(text: &str) -> BTreeSet<String> {
    let outside = text.split(['(', '[']).map(|part| part.rsplit([')', ']']).next().unwrap_or_default());
    outside.flat_map(words).filter(|word| word.contains(char::is_numeric)).collect()
}

/// Whether a redesign may give a control one role in place of the other.
pub fn is_akin(role: &str, other: &str) -> bool {
    let families = [&["button", "link"][..], &["textbox", "searchbox", "combobox"], &["checkbox", "switch"]];
    role == other || families.iter().any(|family| family.contains(&role) && family.contains(&other))
}

/// Whether a control is in a row or a card, and so acts on one thing of many.
pub fn is_record(view: &View, one: Candidate) -> bool {
    one.identity.item.as_ref().is_some_and(|row| !PARTS.contains(&view.snapshot.tag(row.nodes.start)))
}

/// One for each candidate. `has_hint` says that something besides the description tells which was meant.
pub fn doubts(view: &View, wanted: &Control, has_hint: bool, candidates: &[Candidate]) -> Vec<Option<Doubt>> {
    let (sought, unfit, name) = (identity_of(wanted), unfit_for(view, &wanted.name), words(&wanted.name));
    let mut doubts: Vec<_> = candidates.iter().map(|&one| own_doubt(view, wanted, &sought, &unfit, one)).collect();

    let mut namesakes: HashMap<String, usize> = HashMap::new();
    let mut is_name_kept = false;
    for (one, _) in candidates.iter().zip(&doubts).filter(|(_, doubt)| doubt.is_none()) {
        *namesakes.entry(fold(&one.item.name)).or_default() += 1;
        is_name_kept |= !name.is_empty() && name.is_subset(&words(&one.item.name));
    }
    for (&one, doubt) in candidates.iter().zip(&mut doubts).filter(|(_, doubt)| doubt.is_none()) {
        let is_told_apart = (has_hint || wanted.heading.is_some()) && !is_record(view, one);
        if namesakes[&fold(&one.item.name)] > 1 && !is_told_apart {
            *doubt = Some(TWINS);
        } else if name.is_empty() && !has_hint && wanted.row.is_empty() && !one.item.name.is_empty() {
            *doubt = Some("nothing says which control was meant");
        } else if is_name_kept && name.is_disjoint(&words(&one.item.name)) {
            *doubt = Some("another control still has the name's words");
        }
    }
    doubts
}

fn own_doubt(
    view: &View,
    wanted: &Control,
    sought: &Identity,
    unfit: &HashSet<NodeId>,
    one: Candidate,
) -> Option<Doubt> {
    let Candidate { item, identity } = one;
    let (name, own) = (words(&wanted.name), words(&item.name));
    let is_renumbered = |old: &str, new: &str| {
        let (old, new) = (numbers(old), numbers(new));
        !old.is_empty() && !new.is_empty() && old != new
    };
    // As `Edit Bob` is to `Edit Carol`.
    let names_another = is_record(view, one)
        && wanted.row.is_empty()
        && fold(&item.name).split(' ').next() == fold(&wanted.name).split(' ').next()
        && !name.is_subset(&own)
        && !own.is_subset(&name);
    let is_elsewhere = wanted.heading.is_some()
        && !identity.has_heading_of(sought)
        && (view.study.census.headings.contains(&sought.heading) || is_renumbered(&sought.heading, &identity.heading));
    let doubts = [
        (wanted.nth.is_some(), "only its place told the control from its twins"),
        (name != own && unfit.contains(&item.node), "its name means something else"),
        (is_renumbered(&wanted.name, &item.name), "its name has another number"),
        (wanted.exact && name != own && identity.is_named_like(sought), "it is only named like the control"),
        (
            names_another || !words(&wanted.row.join(" ")).is_subset(&words(&identity.row.join(" "))),
            "it is in another row",
        ),
        (is_elsewhere, "it stands under another heading"),
    ];
    doubts.into_iter().find_map(|(holds, doubt)| holds.then_some(doubt))
}
