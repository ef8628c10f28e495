//! `group:`, which takes a group's kind or what the page calls it.

use std::cell::OnceCell;

use super::ids::Listed;
use super::matches::listing;
use crate::engine::{Analysis, Group, Groups};
use crate::text::{fold, quote};

/// In words.
const LONGEST_NAME: usize = 16;

/// The groups of each listed control.
pub struct Grouping<'a> {
    analysis: &'a Analysis<'a>,
    listed: &'a Listed<'a>,
    groups: OnceCell<Groups<'a>>,
}

impl<'a> Grouping<'a> {
    pub fn new(analysis: &'a Analysis<'a>, listed: &'a Listed<'a>) -> Self {
        Self { analysis, listed, groups: OnceCell::new() }
    }

    pub fn groups(&self) -> &Groups<'a> {
        self.groups.get_or_init(|| self.analysis.control_groups())
    }

    /// For each control, whether it is in the group that the most of these terms name; and how many terms that is.
    pub fn select(&self, terms: &[String]) -> (Vec<bool>, usize) {
        let kinds = self.analysis.kinds_of_group();
        let each = |holds: &dyn Fn(&Group) -> bool| -> Vec<bool> {
            let controls = self.listed.controls.iter();
            controls.map(|control| self.groups().around(control.node).into_iter().any(holds)).collect()
        };
        for taken in (1..=terms.len().min(LONGEST_NAME)).rev() {
            let name = fold(&terms[..taken].join(" "));
            let mut chosen = each(&|group| is_called(group, &name));
            for (chosen, control) in chosen.iter_mut().zip(&self.listed.controls) {
                *chosen |= self.listed.places(control).iter().any(|place| is_same(place, &name))
                    || is_same(Groups::NONE, &name) && self.groups().name_of(control.node) == Groups::NONE;
            }
            if chosen.contains(&true) || kinds.iter().any(|kind| is_same(kind, &name)) {
                return (chosen, taken);
            }
            // `nav` is the navigation, and `form-login` a form of that kind.
            if taken == 1 && !terms[0].contains(' ') {
                let starts =
                    |places: &[&str]| name.split(' ').all(|part| places.iter().any(|own| own.starts_with(part)));
                chosen = self.listed.controls.iter().map(|control| starts(&self.listed.places(control))).collect();
            }
            if !chosen.contains(&true) {
                let has_part = |own: &String| format!(" {}", fold(own)).contains(&format!(" {name}"));
                chosen = each(&|group| group.names.iter().any(has_part));
            }
            if chosen.contains(&true) {
                return (chosen, taken);
            }
        }
        (vec![false; self.listed.controls.len()], terms.len())
    }

    /// The groups that hold a control, each by its kind and its first name.
    pub fn listing(&self) -> String {
        let mut controls = self.listed.controls.clone();
        controls.sort_by_key(|control| control.node);
        let described = |group: &Group| match group.names.first() {
            Some(name) => format!("{} {:?}", group.kinds[0], quote(name, 40)),
            None => group.kinds[0].clone(),
        };
        listing(controls.iter().flat_map(|control| self.groups().around(control.node)).map(described))
    }
}

/// By a kind, a name, or both, as in `Billing form`.
fn is_called(group: &Group, wanted: &str) -> bool {
    let mut names = group.names.iter();
    group.kinds.iter().any(|kind| is_same(kind, wanted))
        || names.any(|name| {
            is_same(name, wanted) || group.kinds.iter().any(|kind| is_same(&format!("{name} {kind}"), wanted))
        })
}

/// `Sign-up`, `signup` and `sign up` are one name.
fn is_same(own: &str, folded: &str) -> bool {
    fold(own).replace(' ', "") == folded.replace(' ', "")
}
