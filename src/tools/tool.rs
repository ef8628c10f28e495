//! What a tool is made of: a description, a schema derived from its arguments, and a function.

use futures::future::{BoxFuture, FutureExt};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use tokio::sync::mpsc::UnboundedSender;

use super::lenient::conform;
use super::schema::{self, JsonObject};
use crate::driver::answer::{LiveError, Result, Worded, Wording, texts};
use crate::driver::{Picture, Session};

type Outcome = Box<dyn Worded + Send>;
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
    pub(super) fn worded(self, wording: Wording) -> Part {
        match self {
            Self::Ours(outcome) => Part::Ours(outcome.worded(wording)),
            Self::Page(outcome) => Part::Page(outcome.worded(wording)),
            Self::Picture(picture) => Part::Picture(picture),
        }
    }
}

/// A reply that holds text from a page.
pub fn page_text(outcome: impl Worded + Send + 'static) -> Vec<Part<Outcome>> {
    vec![Part::Page(Box::new(outcome))]
}

/// A reply that holds none.
pub fn own_text(outcome: impl Worded + Send + 'static) -> Vec<Part<Outcome>> {
    vec![Part::Ours(Box::new(outcome))]
}

/// What a tool works with.
pub struct Call<'a> {
    pub session: &'a mut Session,
    pub progress: Progress,
    pub wording: Wording,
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
        Self { name, effect, description, schema: schema::of::<A>(), run }
    }

    pub(super) fn run<'a>(&self, call: Call<'a>, mut arguments: JsonObject) -> BoxFuture<'a, Reply> {
        conform(&mut arguments, &self.schema);
        (self.run)(call, arguments)
    }
}
