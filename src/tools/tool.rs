//! What a tool is made of: a description, a schema derived from its arguments, and a function.

use std::path::Path;

use futures::future::{BoxFuture, FutureExt};
use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tokio::sync::mpsc::UnboundedSender;

use super::lenient::conform;
use super::schema::{self, JsonObject};
use crate::driver::answer::{LiveError, Result, Worded, Wording, texts};
use crate::driver::{Picture, Session};

/// What a tool gives, which a front end takes as words, as data, or as both.
pub trait Told: Worded {
    fn data(&self) -> Value;
}

impl<T: Worded + Serialize> Told for T {
    fn data(&self) -> Value {
        serde_json::json!(self)
    }
}

type Outcome = Box<dyn Told + Send>;
pub type Reply = Result<Vec<Part<Outcome>>>;

/// One piece of a tool's reply: first an outcome, and then its words.
pub enum Part<T = String> {
    /// It holds nothing from a page.
    Ours(T),
    /// It holds untrusted text, which a front end must mark as such.
    Page(T),
    Picture(Picture),
}

texts!(none in Picture);
texts!(Part: Ours(text), Page(text), Picture(picture));

impl Part<Outcome> {
    /// A bare text is no more than its words.
    fn data(&self) -> Option<Value> {
        let (Self::Ours(outcome) | Self::Page(outcome)) = self else { return None };
        Some(outcome.data()).filter(|data| !data.is_string())
    }

    pub(super) fn worded(self, wording: Wording) -> Part {
        match self {
            Self::Ours(outcome) => Part::Ours(outcome.worded(wording)),
            Self::Page(outcome) => Part::Page(outcome.worded(wording)),
            Self::Picture(picture) => Part::Picture(picture),
        }
    }
}

/// A reply that holds text from a page.
pub fn page_text(outcome: impl Told + Send + 'static) -> Vec<Part<Outcome>> {
    vec![Part::Page(Box::new(outcome))]
}

/// A reply that holds none.
pub fn own_text(outcome: impl Told + Send + 'static) -> Vec<Part<Outcome>> {
    vec![Part::Ours(Box::new(outcome))]
}

/// What a tool works with.
pub struct Call<'a> {
    pub session: &'a mut Session,
    pub progress: Progress,
    pub wording: Wording,
    /// Where a saved file goes, if a front end that acts for the user of this machine says so.
    pub destination: Option<&'a Path>,
    #[cfg(feature = "plans")]
    pub recording: Option<&'a crate::driver::plans::Recording>,
}

/// Tells a front end that listens how much of how much a call has done.
#[derive(Default)]
pub struct Progress(pub Option<UnboundedSender<(usize, usize)>>);

impl Progress {
    pub fn report(&self, done: usize, total: usize) {
        if let Some(listener) = &self.0 {
            // One that has gone needs no news.
            let _ = listener.send((done, total));
        }
    }
}

/// The most that a tool may do, with any arguments. Clients decide by it what needs the user's approval.
#[derive(Clone, Copy)]
pub enum Effect {
    /// Changes nothing.
    Reads,
    /// May open a tab, scroll, move the focus or answer a consent banner, but loses nothing.
    Touches,
    /// May do what cannot be undone. So does leaving a page, which drops what was typed there.
    Changes,
}

type Run = dyn for<'a> Fn(Call<'a>, JsonObject) -> BoxFuture<'a, Reply> + Send + Sync;

/// An `async fn` of a call and its arguments. The trait gives a name to its future, which borrows from the call.
pub trait Handler<'a, A>: Fn(Call<'a>, A) -> Self::Work {
    type Work: Future<Output = Reply> + Send + 'a;
}

impl<'a, A, W: Future<Output = Reply> + Send + 'a, F: Fn(Call<'a>, A) -> W> Handler<'a, A> for F {
    type Work = W;
}

pub struct Tool {
    pub name: &'static str,
    pub effect: Effect,
    pub description: &'static str,
    /// The JSON Schema of its arguments.
    pub schema: JsonObject,
    /// Each part of its reply is one entry of a list.
    gives_list: bool,
    run: Box<Run>,
}

impl Tool {
    pub(super) fn new<A: DeserializeOwned + JsonSchema + 'static>(
        name: &'static str,
        effect: Effect,
        description: &'static str,
        handler: impl for<'a> Handler<'a, A> + Send + Sync + 'static,
    ) -> Self {
        let run: Box<Run> = Box::new(move |call, arguments| match serde_json::from_value(arguments.into()) {
            Ok(arguments) => handler(call, arguments).boxed(),
            Err(error) => {
                let message = format!("Wrong arguments for {name}: {error}. See its input schema.");
                std::future::ready(Err(LiveError::invalid(message))).boxed()
            }
        });
        Self { name, effect, description, schema: schema::of::<A>(), gives_list: false, run }
    }

    pub(super) fn giving_list(self) -> Self {
        Self { gives_list: true, ..self }
    }

    /// A reply of this tool as one value.
    pub(super) fn data(&self, parts: &[Part<Outcome>]) -> Option<Value> {
        let mut values = parts.iter().filter_map(Part::data);
        if self.gives_list { Some(values.collect()) } else { values.next() }
    }

    pub(super) fn run<'a>(&self, call: Call<'a>, mut arguments: JsonObject) -> BoxFuture<'a, Reply> {
        conform(&mut arguments, &self.schema);
        (self.run)(call, arguments)
    }
}
