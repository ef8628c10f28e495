//! Lets a model pick among numbered controls where the matcher finds none or several, and verifies its pick.

use std::fmt;

use futures::future::BoxFuture;
use serde_json::{Value, json};

use super::doubts::{Doubt, TWINS, doubts};
use super::matching::{Candidate, held_by_fields};
use crate::driver::answer::{Texts, quote};
use crate::driver::privacy::Secrets;
use crate::driver::view::View;
use crate::page::MASK;
use crate::plan::Control;
use crate::text::{cards_in, replace_places, scrub_with, similarity};

const MAX_CANDIDATES: usize = 40;
const MAX_ROW_PIECES: usize = 3;
const MAX_TEXT_CHARS: usize = 100;

/// All that a model is shown. Its texts are bounded and masked, and come from a page.
#[cfg_attr(not(feature = "heal"), allow(dead_code))]
pub struct Question {
    pub sought: Value,
    pub candidates: Vec<Value>,
}

pub trait Model: Sync {
    /// The index of the candidate that is the control sought, if one is. An error says why there is no answer.
    fn pick<'a>(&'a self, question: &'a Question) -> BoxFuture<'a, Result<Option<usize>, String>>;
}

pub struct Ballot {
    question: Question,
    /// For each candidate its ref, and why it must not be chosen.
    entries: Vec<(u32, Option<Doubt>)>,
}

pub enum Verdict {
    Chose(u32),
    /// No choice could have passed.
    NotAsked,
    Declined,
    Overruled(Doubt),
    Failed(String),
}

impl Ballot {
    /// `hint` is what else tells which control was meant, if anything does.
    pub fn of(view: &View, wanted: &Control, hint: &str, offered: &[Candidate], secrets: &Secrets) -> Self {
        let doubts = doubts(view, wanted, !hint.is_empty(), offered);
        let is_suspect = |one: &Candidate| {
            let nodes = one.item.node..view.snapshot.end(one.item.node);
            view.study.reading.cautions.iter().any(|caution| caution.is_about(&nodes))
        };
        let rated = offered.iter().zip(doubts).filter(|(one, _)| !is_suspect(one));
        let mut rated: Vec<_> =
            rated.map(|(&one, doubt)| (one, doubt, similarity(&one.item.name, &wanted.name))).collect();
        rated.sort_by(|a, b| a.1.is_some().cmp(&b.1.is_some()).then(b.2.total_cmp(&a.2)));
        rated.truncate(MAX_CANDIDATES);
        rated.sort_by_key(|(one, ..)| one.item.node);

        let is_held = held_by_fields(view);
        let is_fit = |text: &str| {
            let start = text.trim_end_matches('…');
            !is_held(text) && !view.study.lines.iter().any(|line| line.is_suspect && line.text.contains(start))
        };
        let sketches: Vec<_> = rated.iter().map(|&(one, ..)| sketch(view, one, &is_fit)).collect();
        let sought = json!({
            "role": wanted.role, "name": wanted.name, "row": wanted.row, "heading": wanted.heading,
            "link": wanted.link.as_deref().map(path), "field": wanted.field, "hint": hint,
        });
        let candidates: Vec<_> = sketches.into_iter().map(|sketch| shown(sketch, secrets)).collect();
        let entries = rated.iter().zip(&candidates).map(|((one, doubt, _), own)| {
            let has_double = candidates.iter().filter(|other| *other == own).count() > 1;
            (one.item.reference, doubt.or(has_double.then_some(TWINS)))
        });
        Self { entries: entries.collect(), question: Question { sought: shown(sought, secrets), candidates } }
    }

    /// The refs of the controls against which nothing speaks.
    pub fn undoubted(&self) -> impl Iterator<Item = u32> {
        self.entries.iter().filter(|(_, doubt)| doubt.is_none()).map(|&(reference, _)| reference)
    }

    pub async fn put_to(&self, model: &dyn Model) -> Verdict {
        if self.undoubted().next().is_none() {
            return Verdict::NotAsked;
        }
        match model.pick(&self.question).await.map(|index| index.map(|index| self.entries.get(index))) {
            Ok(Some(Some(&(reference, None)))) => Verdict::Chose(reference),
            Ok(Some(Some(&(_, Some(doubt))))) => Verdict::Overruled(doubt),
            Ok(Some(None)) => Verdict::Failed("its answer is the number of no candidate".into()),
            Ok(None) => Verdict::Declined,
            Err(why) => Verdict::Failed(why),
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Chose(reference) => write!(f, "The model chose [{reference}]."),
            Self::NotAsked => write!(f, "The model was not asked, since any choice would be wrong or a guess."),
            Self::Declined => write!(f, "The model found no control that fits."),
            Self::Overruled(doubt) => write!(f, "The model's choice was refused: {doubt}."),
            Self::Failed(why) => write!(f, "The model failed: {why}."),
        }
    }
}

/// Without secrets, card numbers, and whatever looks like a credential.
pub fn masked(text: &str, secrets: &Secrets) -> String {
    let text = secrets.conceal(text);
    scrub_with(&replace_places(&text, cards_in(&text), MASK), MASK).into_owned()
}

/// `is_fit` says which texts of the page may leave.
fn sketch(view: &View, one: Candidate, is_fit: &dyn Fn(&str) -> bool) -> Value {
    let Candidate { item, identity } = one;
    let row: Vec<_> = identity.row.iter().filter(|piece| is_fit(piece)).take(MAX_ROW_PIECES).collect();
    json!({
        "role": item.role, "name": item.name, "row": row,
        "heading": identity.under.as_ref().map(|heading| &heading.opening).filter(|text| is_fit(text)),
        "link": one.link().map(|link| path(link)), "field": one.field(),
        "id": view.snapshot.attr(item.node, "id"), "in": item.area,
    })
}

/// The rest of an address is where tokens are.
fn path(link: &str) -> &str {
    link.split(['?', '#']).next().unwrap_or_default()
}

fn shown(mut sketch: Value, secrets: &Secrets) -> Value {
    sketch.texts(&mut |text| *text = quote(&masked(text, secrets), MAX_TEXT_CHARS));
    if let Some(keys) = sketch.as_object_mut() {
        keys.retain(|_, value| ![Value::Null, json!(""), json!([])].contains(value));
    }
    sketch
}
