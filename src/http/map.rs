//! `POST /v1/map`: HTML or an address in, a map out, with no session.

use std::sync::Arc;

use axum::Json;
use axum::extract::{Request, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Deserialize;
use serde_json::{Map, Value, json};
use tokio::sync::OwnedSemaphorePermit;
use tokio::task::JoinError;

use super::Service;
use super::gate::read_body;
use super::refusal::Refusal;
use crate::loader::{Engine, LoadError, Loader, chromium_only};
use crate::net::Visit;
use crate::page::{Arrival, media_type};
use crate::render::{Format, SMALLEST_BUDGET};
use crate::text::{decode, scrub};
use crate::{LiveError, NetError, Options, PageAnalysis, PageError, Snapshot, Task};

const USAGE: &str = r#"Send JSON such as {"html": "...", "url": "https://example.com/"} or {"url": "..."}, or send the page itself as text/html."#;

/// It has no `file`: a client must never name a path on this machine.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Job {
    /// Given back, as in a batch.
    id: Option<Value>,
    html: Option<String>,
    url: Option<String>,
    #[serde(default)]
    format: Format,
    selector: Option<String>,
    budget: Option<usize>,
    #[serde(default)]
    task: Task,
    engine: Option<String>,
}

pub async fn answer(State(service): State<Arc<Service>>, request: Request) -> Result<Response, Refusal> {
    let _work = service.begin_work(Some("/v1/map"))?;
    let place = take_place(&service)?;

    let (head, body) = request.into_parts();
    let body = read_body(body, service.options.max_body_bytes).await?;
    let content_type = head.headers.get(header::CONTENT_TYPE).and_then(|kind| kind.to_str().ok()).map(String::from);
    // Many clients send their JSON as text/plain, or as a form.
    let kind = content_type.as_deref().and_then(media_type);
    let is_page = kind.is_some_and(|kind| matches!(kind.essence_str(), "text/html" | "application/xhtml+xml"));
    let job = if is_page {
        from_query(head.uri.query().unwrap_or_default())
    } else {
        serde_json::from_str(&decode(&body).whole().map_err(|damage| wrong(&damage.to_string()))?)
    };
    let Job { id, html, url, format, selector, budget, task, engine } =
        job.map_err(|cause| wrong(&cause.to_string()))?;
    format.check_selector(selector.as_deref()).map_err(|cause| wrong(&cause))?;
    let options = Options { budget: budget.unwrap_or(Options::default().budget), task, ..Options::default() };
    if options.budget < SMALLEST_BUDGET {
        return Err(wrong(&format!("the budget must be {SMALLEST_BUDGET} or more")));
    }

    let live = match &url {
        _ if (is_page || html.is_some()) && engine.is_some() => {
            return Err(wrong("an engine loads an address, and no page that is sent"));
        }
        _ if is_page || html.is_some() => None,
        Some(url) => {
            let loader = Loader::new(service.browser.clone(), engine_for(engine.as_deref(), &service)?, Visit::Single);
            Some(Loader { isolated: true, ..loader }.load(url).await.map_err(not_loaded)?)
        }
        None => return Err(wrong("it names no page")),
    };
    let (browser, engine) = (service.browser.clone(), live.as_ref().and_then(Snapshot::engine));
    let work = move || {
        // The place is held until the work ends, even if the client has left.
        let (_place, limits) = (place, &browser.options().limits);
        let page = match (live, html) {
            (Some(page), _) => page,
            (None, Some(html)) => Snapshot::from_html_within(&html, url.as_deref(), limits).map_err(not_read)?,
            (None, None) => {
                let arrival =
                    Arrival { url: url.as_deref(), content_type: content_type.as_deref(), ..Arrival::default() };
                arrival.read(&body, limits).map_err(not_read)?
            }
        };
        format.check(&page).map_err(|why| Refusal::new(StatusCode::BAD_GATEWAY, why))?;
        let (output, warning) =
            format.output(&PageAnalysis::new(&page, browser.packs(), &options), selector.as_deref());
        browser.gate().check_size(output.to_string().len()).map_err(not_opened)?;
        Ok::<_, Refusal>((output, warning))
    };
    let (output, warning) = tokio::task::spawn_blocking(work).await.map_err(failed)??;
    let mut answer = json!({"output": output});
    warning.into_iter().for_each(|warning| answer["warning"] = warning.into());
    engine.into_iter().for_each(|engine| answer["engine"] = engine.into());
    id.into_iter().for_each(|id| answer["id"] = id);
    Ok(Json(answer).into_response())
}

fn engine_for(name: Option<&str>, service: &Service) -> Result<Engine, Refusal> {
    let engine = name.map_or(Ok(Engine::Chromium), Engine::named).map_err(|cause| wrong(&cause))?;
    match chromium_only(service.browser.options()).filter(|_| engine == Engine::Http) {
        Some(flag) => Err(wrong(&format!("the engine http cannot honour this server's {flag}"))),
        None => Ok(engine),
    }
}

/// One of the places for pages that are read at once.
pub fn take_place(service: &Service) -> Result<OwnedSemaphorePermit, Refusal> {
    let limit = service.options.max_maps;
    service.maps.clone().try_acquire_owned().map_err(|_| {
        Refusal::unavailable(format!("The server is at its capacity of {limit} maps at once (--max-maps). Try later."))
    })
}

pub fn failed(_: JoinError) -> Refusal {
    Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, "pagelens failed on this page. Please report it.")
}

fn from_query(query: &str) -> serde_json::Result<Job> {
    let pairs = url::form_urlencoded::parse(query.as_bytes()).map(|(name, value)| {
        let number = value.parse::<u64>().ok().filter(|_| name == "budget");
        (name.into_owned(), number.map_or_else(|| value.into(), Value::from))
    });
    serde_json::from_value(pairs.collect::<Map<_, _>>().into())
}

fn wrong(cause: &str) -> Refusal {
    Refusal::new(
        StatusCode::BAD_REQUEST,
        format!("That is no job ({}). {USAGE}", scrub(&crate::text::clip(cause, 300))),
    )
}

fn not_loaded(error: LoadError) -> Refusal {
    match error {
        LoadError::Open(error) => not_opened(error),
        LoadError::Read { cause, .. } => not_read(cause),
        #[cfg(feature = "lightpanda")]
        LoadError::Lightpanda(why) => Refusal::new(StatusCode::BAD_GATEWAY, scrub(&why)),
    }
}

pub fn not_read(error: PageError) -> Refusal {
    let status = match error {
        PageError::TooLarge(_) => StatusCode::PAYLOAD_TOO_LARGE,
        PageError::BadAddress(_) => StatusCode::BAD_REQUEST,
        _ => StatusCode::UNPROCESSABLE_ENTITY,
    };
    Refusal::new(status, scrub(&error.to_string()))
}

pub fn not_opened(error: LiveError) -> Refusal {
    let status = match &error {
        LiveError::Invalid(_) | LiveError::Net(NetError::Scheme { .. }) => StatusCode::BAD_REQUEST,
        LiveError::Net(error) if error.is_refusal() => StatusCode::FORBIDDEN,
        LiveError::Refused(_) => StatusCode::UNPROCESSABLE_ENTITY,
        LiveError::Timeout(_) => StatusCode::GATEWAY_TIMEOUT,
        _ => StatusCode::BAD_GATEWAY,
    };
    Refusal::new(status, scrub(&error.in_brief()))
}
