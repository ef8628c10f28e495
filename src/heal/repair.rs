//! Answers a request to heal a selector: by the matcher if it is sure, and else by a model's verified pick.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::clues::Clues;
use super::fragment::Fragment;
use super::label::{Kind, label_of};
use super::model::Endpoint;
use super::selector::{Written, selector_for};
use crate::driver::plans::offline::{Ballot, Candidate, Found, Item, Verdict, View, find_among, numbers, unfit_for};
use crate::plan::Control;
use crate::text::{fold, tidy};
use crate::{Browser, PageError};

/// shadow-web's server takes other keys too, and ignores them.
#[derive(Deserialize)]
pub struct Request {
    broken_selector: String,
    context_html: String,
    action_label: Option<String>,
    action_type: String,
    /// The client will try the selector on its page before it acts. So it does unless it says otherwise.
    verify: Option<bool>,
}

#[derive(Serialize)]
pub struct Healed {
    selector: String,
    /// On the fragment. No other selector is given.
    verified: bool,
    source: &'static str,
}

pub enum Unhealed {
    /// There is no safe answer.
    Refused(String),
    ModelFailed(String),
    Unread(PageError),
}

/// A request, as far as it can be answered without a model.
pub struct Case {
    fragment: Fragment,
    state: State,
    client_verifies: bool,
}

enum State {
    Matched(u32),
    /// With what the matcher found.
    Open(Ballot, &'static str),
}

impl Request {
    /// Holds it to the lengths of the wire format.
    pub fn check(&self) -> Result<(), String> {
        let fields = [
            ("broken_selector", self.broken_selector.as_str(), 1, 2000),
            ("context_html", self.context_html.as_str(), 1, 200_000),
            ("action_label", self.action_label.as_deref().unwrap_or_default(), 0, 2000),
            ("action_type", self.action_type.as_str(), 1, 200),
        ];
        let wrong = fields.into_iter().find(|(_, text, least, most)| !(least..=most).contains(&&text.chars().count()));
        wrong.map_or(Ok(()), |(name, _, least, most)| Err(format!("`{name}` takes {least} to {most} characters")))
    }
}

impl Case {
    pub fn open(request: &Request, browser: &Browser) -> Result<Self, Unhealed> {
        let fragment = Fragment::read(&request.context_html, browser).map_err(Unhealed::Unread)?;
        Ok(Self { state: weigh(request, &fragment, browser), fragment, client_verifies: request.verify != Some(false) })
    }

    pub async fn settle(self, model: Option<&Endpoint>, browser: &Browser) -> Result<Healed, Unhealed> {
        let (reference, source) = match (&self.state, model) {
            (State::Matched(reference), _) => (*reference, "local"),
            (State::Open(ballot, finding), Some(model)) => match ballot.put_to(model).await {
                Verdict::Chose(reference) => (reference, "llm"),
                verdict @ Verdict::Failed(_) => return Err(Unhealed::ModelFailed(format!("{finding} {verdict}"))),
                verdict => return Err(Unhealed::Refused(format!("{finding} {verdict} Map the page again."))),
            },
            (State::Open(_, finding), None) => {
                let step = "Map the page again, or start the server with --heal-url to let a model choose.";
                return Err(Unhealed::Refused(format!("{finding} {step}")));
            }
        };
        let item = self.fragment.view.controls().iter().find(|item| item.reference == reference);
        match item.and_then(|item| selector_for(&self.fragment, item.node, &browser.options().secrets)) {
            Some(Written { css, is_by_place }) if self.client_verifies || !is_by_place => {
                Ok(Healed { selector: css, verified: true, source })
            }
            _ => Err(Unhealed::Refused(
                "The control was found, but `context_html` has no id, class or attribute that would tell it from \
                 others on the whole page. Send more of the markup around it."
                    .into(),
            )),
        }
    }
}

fn weigh(request: &Request, fragment: &Fragment, browser: &Browser) -> State {
    let (view, secrets, kind) = (&fragment.view, &browser.options().secrets, Kind::parse(&request.action_type));
    let tree = &*view.snapshot;
    let label = tidy(&secrets.conceal(request.action_label.as_deref().unwrap_or_default()));
    let clues = Clues::of(&request.broken_selector, &label);
    let name = Some(label).filter(|label| !label.is_empty()).or_else(|| clues.text()).unwrap_or_default();
    let wanted = Control {
        role: kind.role().into(),
        // `Page 2` has no likeness to `Page 3` that counts.
        exact: !numbers(&name).is_empty(),
        link: clues.value_of("href"),
        field: clues.value_of("name"),
        name,
        ..Control::default()
    };
    let akin = Candidate::all(view, |item| {
        fragment.holds_whole(item.node) && (kind.is_of(tree, item) || kind.may_become(tree, item))
    });
    let own_kind: Vec<_> = akin.iter().copied().filter(|one| kind.is_of(tree, one.item)).collect();
    let fitting = fitting(view, &wanted, &own_kind);
    let (offered, finding) = match fitting.len() {
        0 => (clues.narrow_namesakes(view, &akin), "No control of that kind in `context_html` fits that label."),
        1 => (clues.narrow(view, fitting.clone()), "The control with that label is another row's."),
        _ => (clues.narrow(view, fitting.clone()), "Several controls fit that label."),
    };
    if let Some((first, others)) = offered.split_first().filter(|_| !fitting.is_empty()) {
        let is_same =
            |other: &Candidate| first.identity.leads_somewhere() && other.identity.purpose == first.identity.purpose;
        if others.iter().all(is_same) {
            return State::Matched(first.item.reference);
        }
    }
    let hint = if clues.tell_more() { request.broken_selector.as_str() } else { "" };
    let ballot = Ballot::of(view, &wanted, hint, &offered, secrets);
    // A control that kept its id under a new label needs no model, but is held to the same doubts as a model's pick.
    let identified: Vec<_> = offered.iter().filter(|&&one| clues.identify(view, one)).collect();
    match identified[..] {
        [one] if ballot.undoubted().any(|reference| reference == one.item.reference) => {
            State::Matched(one.item.reference)
        }
        _ => State::Open(ballot, finding),
    }
}

/// What the matcher finds.
fn fitting<'v>(view: &View, wanted: &Control, all: &[Candidate<'v>]) -> Vec<Candidate<'v>> {
    // `Log in` is `Login`.
    let letters = |text: &str| fold(text).replace(' ', "");
    let name = letters(&wanted.name);
    let has_label = |item: &Item| letters(&label_of(&view.snapshot, item.node)) == name || letters(&item.name) == name;
    let (references, unfit) = match find_among(view, wanted, all, has_label) {
        // A selector's address or field name does not outweigh a label that now means something else.
        Found::One(one, healed) if healed.contains(&"name") => (HashSet::from([one]), unfit_for(view, &wanted.name)),
        Found::One(one, _) => (HashSet::from([one]), HashSet::new()),
        Found::Several(all) => (all.into_iter().collect(), HashSet::new()),
        Found::Nothing(_) => return Vec::new(),
    };
    all.iter()
        .copied()
        .filter(|one| references.contains(&one.item.reference) && !unfit.contains(&one.item.node))
        .collect()
}
