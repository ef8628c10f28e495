//! What a tool is made of: a description, a schema derived from its arguments, and a function.

use futures::future::{BoxFuture, FutureExt};
use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::driver::answer::{LiveError, Result, Worded, Wording, texts};
use crate::driver::{Picture, Session};

type JsonObject = Map<String, Value>;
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

type Listener = dyn Fn(usize, usize) -> BoxFuture<'static, ()> + Send + Sync;

/// Tells a client that asked for it how much of how much a call has done.
#[derive(Default)]
pub struct Progress(pub Option<Box<Listener>>);

impl Progress {
    pub async fn report(&self, done: usize, total: usize) {
        if let Some(listener) = &self.0 {
            listener(done, total).await;
        }
    }
}

/// What a tool may do.
#[derive(Clone, Copy)]
pub enum Effect {
    /// Changes nothing.
    Reads,
    /// Moves about in the browser, but changes nothing on a site.
    Navigates,
    /// May do what cannot be undone.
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
        let run: Box<Run> = Box::new(move |call, mut arguments| {
            // Some clients send null for what they leave out.
            arguments.retain(|_, value| !value.is_null());
            match serde_json::from_value(arguments.into()) {
                Ok(arguments) => handler(call, arguments).boxed(),
                Err(error) => {
                    let message = format!("Wrong arguments for {name}: {error}. See its input schema.");
                    std::future::ready(Err(LiveError::invalid(message))).boxed()
                }
            }
        });
        Self { name, effect, description, schema: schema::<A>(), run }
    }

    pub(super) fn run<'a>(&self, call: Call<'a>, arguments: JsonObject) -> BoxFuture<'a, Reply> {
        (self.run)(call, arguments)
    }
}

fn schema<A: JsonSchema>() -> JsonObject {
    let generator = SchemaSettings::draft2020_12().with(|settings| settings.inline_subschemas = true).into_generator();
    let mut schema = generator.into_root_schema_for::<A>();
    let schema = schema.ensure_object();
    trim(schema);
    schema.shift_remove("description");
    schema.entry("properties").or_insert_with(|| JsonObject::new().into());
    std::mem::take(schema)
}

/// Drops what tells a model nothing: every client pays for the tool list in each conversation.
fn trim(schema: &mut JsonObject) {
    schema.retain(|key, _| {
        !matches!(key.as_str(), "$schema" | "title" | "format" | "minimum" | "default" | "additionalProperties")
    });
    for key in ["type", "enum"] {
        if let Some(Value::Array(choices)) = schema.get_mut(key) {
            choices.retain(|choice| !choice.is_null() && choice != "null");
            if let ("type", [only]) = (key, &choices[..]) {
                schema[key] = only.clone();
            }
        }
    }
    for (key, value) in schema {
        match (key.as_str(), value) {
            ("items", Value::Object(items)) => trim(items),
            ("properties", Value::Object(properties)) => {
                properties.values_mut().filter_map(Value::as_object_mut).for_each(trim)
            }
            _ => {}
        }
    }
}
