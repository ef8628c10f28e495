//! What each tool does.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};
use tokio::sync::{OwnedMutexGuard, Semaphore};

use super::arguments::{Address, Close, Control, Evaluate, Fetch, Navigate, Scroll, Select, Text, Type};
use super::fit::{self, Room};
use super::pages::{Page, Pages};
use super::sdk::Client;
use crate::driver::answer::{Cause, Done, News, Result, texts};
use crate::driver::inspect::evaluate_to_value;
use crate::loader::{Engine, LoadError, Loader};
use crate::mcp::Admission;
use crate::net::Visit;
use crate::render::Format;
use crate::render::som::{Som, matches_nothing};
use crate::text::clip;
use crate::tools::{conform, schema_of};
use crate::{Action, Browser, Distance, LiveError, Options, PageAnalysis, Snapshot};

type Arguments = Map<String, Value>;

const USUAL_SCROLL: i32 = 300;

/// Each tool's name, description and input schema.
pub fn table() -> [(&'static str, &'static str, Arguments); 13] {
    [
        ("fetch_page", "Loads a page, and gives its Semantic Object Model (SOM).", schema_of::<Fetch>()),
        ("extract_text", "Loads a page, and gives its title and all its readable text.", schema_of::<Text>()),
        ("extract_links", "Loads a page, and gives the address of each link on a line.", schema_of::<Address>()),
        ("open_page", "Opens a page in a new session. Gives its session_id and its SOM.", schema_of::<Address>()),
        ("navigate_to", "Opens another address in a session. Gives the SOM.", schema_of::<Navigate>()),
        ("evaluate", "Runs JavaScript in a session's page, if the user has allowed that.", schema_of::<Evaluate>()),
        ("click", "Clicks a control. Gives the new SOM.", schema_of::<Control>()),
        ("type_text", "Types into a field. Gives the new SOM.", schema_of::<Type>()),
        ("select_option", "Chooses an option of a dropdown. Gives the new SOM.", schema_of::<Select>()),
        ("toggle", "Flips a checkbox, a switch or a disclosure. Gives the new SOM.", schema_of::<Control>()),
        ("clear", "Empties a field. Gives the new SOM.", schema_of::<Control>()),
        ("scroll", "Scrolls the page. Gives the new SOM.", schema_of::<Scroll>()),
        ("close_page", "Ends a session.", schema_of::<Close>()),
    ]
}

/// What the flags say, beyond the browser's options.
pub struct Setup {
    /// Also how many pages may load at once outside sessions.
    pub max_sessions: usize,
    /// Why `javascript: false` cannot be honoured, if it cannot.
    pub plain_fetch: std::result::Result<(), String>,
}

pub struct Reply {
    /// All that the SDKs read.
    pub answer: String,
    /// Warnings, and what else happened.
    pub notes: Vec<String>,
}

texts!(Reply { answer, notes });

pub struct Tools {
    pub browser: Browser,
    pub pages: Pages,
    pub client: Arc<Client>,
    loads: Semaphore,
    plain_fetch: std::result::Result<(), String>,
}

/// Held until a call has its session, so that no later one overtakes it.
type Place = Option<Admission>;

impl Tools {
    pub fn new(browser: Browser, Setup { max_sessions, plain_fetch }: Setup) -> Self {
        let (pages, loads) = (Pages::up_to(max_sessions), Semaphore::new(max_sessions));
        Self { browser, pages, client: Arc::default(), loads, plain_fetch }
    }

    pub async fn call(&self, name: &str, arguments: Arguments, place: Place) -> Result<Reply> {
        let place = place.filter(|_| arguments.contains_key("session_id"));
        let (id, action, session_id) = match name {
            "fetch_page" => return self.fetch_page(read(arguments)?).await,
            "extract_text" => return self.extract_text(read(arguments)?).await,
            "extract_links" => return self.extract_links(read(arguments)?).await,
            "open_page" => return self.open_page(read(arguments)?).await,
            "navigate_to" => return self.navigate_to(read(arguments)?, place).await,
            "evaluate" => return self.evaluate(read(arguments)?, place).await,
            "close_page" => {
                self.pages.close(&read::<Close>(arguments)?.session_id).await?;
                return Ok(Reply { answer: json!({"closed": true}).to_string(), notes: Vec::new() });
            }
            "type_text" => {
                let Type { session_id, element_id, text, append } = read(arguments)?;
                (Some(element_id), if append { Action::Append(text) } else { Action::Type(text) }, session_id)
            }
            "select_option" => {
                let Select { session_id, element_id, value } = read(arguments)?;
                (Some(element_id), Action::Select(value), session_id)
            }
            "scroll" => match read::<Scroll>(arguments)? {
                Scroll { session_id, element_id: Some(id), .. } => (Some(id), Action::Hover, session_id),
                scroll => (None, Action::Scroll(distance(&scroll)?), scroll.session_id),
            },
            _ => {
                let Control { session_id, element_id } = read(arguments)?;
                let action = match name {
                    "toggle" => Action::Toggle,
                    "clear" => Action::Clear,
                    _ => Action::Click,
                };
                (Some(element_id), action, session_id)
            }
        };
        self.act(self.page(&session_id, place).await?, id, action).await
    }

    async fn page(&self, session_id: &str, _place: Place) -> Result<OwnedMutexGuard<Page>> {
        self.pages.get(session_id).await
    }

    fn room(&self, tokens: Option<usize>) -> Room {
        Room { tokens, bytes: self.client.longest_answer() }
    }

    /// Loads a page outside any session, and reads it on another thread.
    async fn load(
        &self,
        url: &str,
        engine: Engine,
        read: impl FnOnce(&PageAnalysis, &Snapshot) -> Reply + Send + 'static,
    ) -> Result<Reply> {
        let _place = self.loads.acquire().await;
        let loaded = Loader::new(self.browser.clone(), engine, Visit::Single).load(url).await;
        let page = loaded.map_err(|error| match error {
            LoadError::Open(error) => error,
            error => Cause::Absent.says(error.to_string()).into(),
        })?;
        check_status(&page)?;
        let packs = self.browser.packs().clone();
        let work = move || read(&PageAnalysis::new(&page, &packs, &Options::default()), &page);
        tokio::task::spawn_blocking(work).await.map_err(|_| LiveError::bug())
    }

    async fn fetch_page(&self, Fetch { url, budget, javascript, selector }: Fetch) -> Result<Reply> {
        let engine = match javascript {
            Some(false) => self.plain_fetch.clone().map(|()| Engine::Http).map_err(LiveError::invalid)?,
            _ => Engine::Chromium,
        };
        let room = self.room(budget);
        let read = move |analysis: &PageAnalysis, page: &Snapshot| {
            let mut notes = Vec::from_iter(Format::Som.warning(page));
            let som = fit::som(selected(analysis.som(), selector, &mut notes), room);
            Reply { answer: json!(som).to_string(), notes }
        };
        self.load(&url, engine, read).await
    }

    async fn extract_text(&self, Text { url, max_chars, selector }: Text) -> Result<Reply> {
        let bytes = self.client.longest_answer();
        let read = move |analysis: &PageAnalysis, page: &Snapshot| {
            let (text, warning) = match selector {
                Some(selector) => as_text(Format::Plain.output(analysis, Some(&selector))),
                None => (analysis.titled_text(), Format::Plain.warning(page)),
            };
            let text = clip(text.trim(), max_chars.unwrap_or(usize::MAX));
            Reply { answer: fit::text(text, bytes), notes: Vec::from_iter(warning) }
        };
        self.load(&url, Engine::Chromium, read).await
    }

    async fn extract_links(&self, Address { url, selector }: Address) -> Result<Reply> {
        let bytes = self.client.longest_answer();
        let read = move |analysis: &PageAnalysis, _: &Snapshot| {
            let (links, warning) = as_text(Format::Links.output(analysis, selector.as_deref()));
            Reply { answer: fit::text(links.trim_end().into(), bytes), notes: Vec::from_iter(warning) }
        };
        self.load(&url, Engine::Chromium, read).await
    }

    async fn open_page(&self, Address { url, selector }: Address) -> Result<Reply> {
        let (opening, mut page) = self.pages.open(self.browser.session()).await?;
        if self.browser.options().allow_evaluate {
            // The log tells which credentials to blank in a script's result.
            page.session.record_logs();
        }
        let (som, notes) = visit(&mut page, &url, selector).await?;
        // The SDKs document `som`, and Plasmate itself answers with `regions`.
        let som = fit::som(som, Room { tokens: None, bytes: self.client.longest_answer().map(|bytes| bytes / 2) });
        let answer = json!({"session_id": opening.keep(), "title": som.title, "url": som.url, "regions": som.regions, "som": som});
        Ok(Reply { answer: answer.to_string(), notes })
    }

    async fn navigate_to(&self, Navigate { session_id, url, selector }: Navigate, place: Place) -> Result<Reply> {
        let (som, notes) = visit(&mut *self.page(&session_id, place).await?, &url, selector).await?;
        let mut answer = json!(fit::som(som, self.room(None)));
        answer["session_id"] = session_id.into();
        Ok(Reply { answer: answer.to_string(), notes })
    }

    async fn evaluate(&self, Evaluate { session_id, expression }: Evaluate, place: Place) -> Result<Reply> {
        if !self.browser.options().allow_evaluate {
            let what = "Nothing was done: evaluate needs PAGELENS_ALLOW_EVALUATE=1 in the environment of the program \
                that starts pagelens, or `pagelens mcp --allow-evaluate`.";
            return Err(Cause::NotAllowed.says(what).into());
        }
        let result = evaluate_to_value(&mut self.page(&session_id, place).await?.session, &expression).await?;
        let answer = json!({"result": result}).to_string();
        if self.client.longest_answer().is_some_and(|bytes| fit::quoted_size(&answer) > bytes) {
            let what = "The script ran, but its result is longer than the async SDK can read. Return it in parts.";
            return Err(Cause::Limit.says(what).into());
        }
        Ok(Reply { answer, notes: Vec::new() })
    }

    async fn act(&self, mut page: OwnedMutexGuard<Page>, id: Option<String>, action: Action) -> Result<Reply> {
        let control = id.map(|id| page.control(&id)).transpose()?;
        let done = page.session.perform(control.map(Into::into), action).await?;
        if let Some(failure) = done.failure_to_load() {
            return Err(Cause::Absent.says(format!("It was done, but led to no page. {failure}")).into());
        }
        let mut answer = json!(fit::som(page.som().await?, self.room(None)));
        if let [Done::Scrolled { top, .. }] = done.done[..] {
            answer["scroll_position"] = (top.round() as i64).into();
        }
        Ok(Reply { answer: answer.to_string(), notes: done.news.iter().map(News::to_string).collect() })
    }
}

fn read<A: DeserializeOwned + JsonSchema>(mut arguments: Arguments) -> Result<A> {
    conform(&mut arguments, &schema_of::<A>());
    arguments.retain(|name, value| *value != "" || !matches!(&**name, "selector" | "element_id" | "direction"));
    let wrong = |error| LiveError::invalid(format!("Wrong arguments: {error}. See the tool's input schema."));
    serde_json::from_value(arguments.into()).map_err(wrong)
}

fn distance(scroll: &Scroll) -> Result<Distance> {
    let pixels = f64::from(scroll.pixels.unwrap_or(USUAL_SCROLL));
    let direction = scroll.direction.as_deref().unwrap_or("down");
    Distance::Pixels(pixels).towards(direction).ok_or_else(|| LiveError::invalid(Distance::DIRECTIONS))
}

/// A SOM has no place for a status, so an error page would pass for the content.
fn check_status(page: &Snapshot) -> Result<()> {
    crate::render::why_no_content(page).map_or(Ok(()), |why| Err(Cause::Absent.says(format!("No page: {why}.")).into()))
}

async fn visit(page: &mut Page, url: &str, selector: Option<String>) -> Result<(Som, Vec<String>)> {
    let snapshot = page.session.snapshot(Some(url)).await?;
    check_status(&snapshot)?;
    let mut notes = Vec::from_iter(Format::Som.warning(&snapshot));
    Ok((selected(page.som().await?, selector, &mut notes), notes))
}

fn selected(som: Som, selector: Option<String>, notes: &mut Vec<String>) -> Som {
    let Some(selector) = selector else { return som };
    som.matching(&selector).unwrap_or_else(|| {
        notes.push(matches_nothing(&selector));
        som
    })
}

fn as_text((output, warning): (Value, Option<String>)) -> (String, Option<String>) {
    (output.as_str().unwrap_or_default().into(), warning)
}
