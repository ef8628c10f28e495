//! Opens a page, looks at it, and acts on it.

use std::collections::VecDeque;
use std::time::Instant;

use serde::Deserialize;
use serde_json::{Value, json};

use super::diff::{Sighting, diff};
use super::message::{Code, Fault, Outcome};
use super::target::Target;
use crate::outcome::News;
use crate::render::som::Som;
use crate::{Action, Answer, Distance, Session};

const KEPT_CURSORS: usize = 8;

/// The latest states that the client was told of, by their cursors.
#[derive(Default)]
pub struct History {
    states: VecDeque<(String, Sighting)>,
    given: u64,
}

impl History {
    /// Gives its cursor, which stays the same while the page does.
    fn note(&mut self, state: Sighting) -> String {
        if let Some((cursor, _)) = self.states.back().filter(|(_, latest)| reads_alike(&latest.som, &state.som)) {
            return cursor.clone();
        } else if self.states.len() >= KEPT_CURSORS {
            self.states.pop_front();
        }
        self.given += 1;
        let cursor = format!("c_{}", self.given);
        self.states.push_back((cursor.clone(), state));
        cursor
    }

    fn at(&self, cursor: Option<&str>) -> Outcome<&Sighting> {
        let found = self.states.iter().rev().find(|(own, _)| cursor.is_none_or(|cursor| cursor == own));
        let what =
            format!("That `cursor` is not among the latest {KEPT_CURSORS}. Observe a snapshot, and take its cursor.");
        found.map(|(_, state)| state).ok_or_else(|| Code::NotFound.says(what))
    }
}

fn reads_alike(one: &Som, other: &Som) -> bool {
    (&one.url, &one.title, &one.lang, &one.regions) == (&other.url, &other.title, &other.lang, &other.regions)
}

async fn sight(session: &mut Session) -> Outcome<Sighting> {
    Ok(Sighting { som: session.som().await?, amounts: session.amounts().await? })
}

#[derive(Deserialize)]
pub struct Navigation {
    url: String,
}

pub async fn navigate(session: &mut Session, history: &mut History, to: Navigation, moved: impl Fn(&str)) -> Outcome {
    let (before, started) = (session.landing().await.ok(), Instant::now());
    let answer = session.perform(None, Action::Open(to.url)).await.map_err(Fault::of_navigation)?;
    let fetch_ms = started.elapsed().as_millis() as u64;
    check_loaded(&answer)?;
    let landing = session.landing().await?;
    let has_stayed = landing.url == "about:blank" || before.is_some_and(|before| before.is_same_page(&landing));
    if has_stayed && answer.news.iter().any(|news| matches!(news, News::Download { .. })) {
        return Err(Code::NavigationFailed
            .says("That address gives a download, and no page.")
            .with("notes", notes(&answer)));
    }
    let state = sight(session).await?;
    let Som { url, title, meta, .. } = &state.som;
    moved(url);
    let load_ms = started.elapsed().as_millis() as u64;
    let result = json!({
        "url": url, "status": landing.status, "content_type": landing.content_type, "title": title,
        "html_bytes": meta.html_bytes, "som_bytes": meta.som_bytes, "som_ready": true,
        "fetch_ms": fetch_ms, "pipeline_ms": load_ms - fetch_ms, "load_ms": load_ms, "notes": notes(&answer),
    });
    history.note(state);
    Ok(result)
}

#[derive(Deserialize)]
pub struct Observation {
    #[serde(default)]
    mode: Mode,
    cursor: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Mode {
    #[default]
    Snapshot,
    Mutations,
}

pub async fn observe(session: &mut Session, history: &mut History, asked: Observation) -> Outcome {
    let state = sight(session).await?;
    let mut result = match asked.mode {
        Mode::Snapshot => json!({"mode": "snapshot", "som": state.som}),
        Mode::Mutations => {
            let before = history.at(asked.cursor.as_deref())?;
            let (changed, diff) = (!reads_alike(&before.som, &state.som), diff(before, &state));
            json!({"mode": "mutations", "changed": changed, "summary": diff["summary"], "diff": diff})
        }
    };
    result["cursor"] = history.note(state).into();
    Ok(result)
}

#[derive(Deserialize)]
pub struct Act {
    intent: Intent,
}

#[derive(Deserialize)]
struct Intent {
    action: String,
    target: Option<Target>,
    value: Option<Value>,
}

impl Intent {
    fn action(&self) -> Outcome<Action> {
        let value = self.value.as_ref().and_then(|value| match value {
            Value::String(text) => Some(text.clone()),
            Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
            _ => None,
        });
        let needed = || value.clone().ok_or_else(|| Code::InvalidRequest.says("Give the text in `intent.value`."));
        Ok(match self.action.to_lowercase().as_str() {
            "click" => Action::Click,
            "type" => Action::Type(needed()?),
            "select" => Action::Select(needed()?),
            "toggle" => Action::Toggle,
            "clear" => Action::Clear,
            "press_key" => Action::Press(needed()?),
            "scroll" => {
                let distance = Distance::Pages(1.0).towards(value.as_deref().unwrap_or("down"));
                Action::Scroll(distance.ok_or_else(|| Code::InvalidRequest.says(Distance::DIRECTIONS))?)
            }
            _ => {
                let actions = "click, type, select, toggle, clear, scroll or press_key";
                return Err(Code::InvalidRequest.says(format!("Give an `intent.action` among {actions}.")));
            }
        })
    }
}

pub async fn act(session: &mut Session, Act { intent }: Act, moved: impl Fn(&str)) -> Outcome {
    let (action, before) = (intent.action()?, session.som().await?);
    let element = match intent.target.filter(|target| !target.is_empty()) {
        // Plasmate wants a target for a scroll too, and then scrolls the page whatever it is.
        Some(target) if matches!(action, Action::Scroll(_)) => target.resolve(&before, "").ok(),
        Some(target) => Some(target.resolve(&before, action.verb().to_string().as_str())?),
        None if matches!(action, Action::Scroll(_) | Action::Press(_)) => None,
        None => return Err(Code::InvalidRequest.says("Give an `intent.target`: {ref}, or {text, role}.")),
    };
    let resolved = element.map(|element| {
        json!({"element_id": element.id, "role": element.role, "text": element.text.as_ref().or(element.label.as_ref())})
    });
    let (left, control) = (session.landing().await?, element.and_then(|element| element.reference));
    let acted = async {
        let answer = session.perform(control.map(Into::into), action).await?;
        check_loaded(&answer).map(|()| answer)
    };
    let answer = acted.await.map_err(|fault: Fault| fault.with("resolved", &resolved))?;
    let (navigated, som_changed) = match (session.landing().await, session.som().await) {
        (Ok(landing), Ok(after)) => {
            let navigated = !left.is_same_page(&landing);
            if navigated {
                moved(&after.url);
            }
            (navigated, !reads_alike(&before, &after))
        }
        // The action was taken, so to fail now would have it repeated. The next look says what is wrong.
        _ => (false, true),
    };
    let effects = json!({"navigated": navigated, "som_changed": som_changed});
    Ok(json!({"status": "ok", "resolved": resolved, "effects": effects, "notes": notes(&answer)}))
}

fn check_loaded(answer: &Answer) -> Outcome<()> {
    answer.failure_to_load().map_or(Ok(()), |news| Err(Code::NavigationFailed.says(news.to_string())))
}

/// What happened that no SOM shows, such as an alert, a download or a failed request.
fn notes(answer: &Answer) -> Vec<String> {
    answer.news.iter().map(News::to_string).collect()
}
