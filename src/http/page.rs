//! What the routes without a session share: a job in, the page that it names, and an answer out.

use std::sync::Arc;

use axum::Json;
use axum::body::Bytes;
use axum::extract::Request;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use tokio::sync::OwnedSemaphorePermit;
use tokio::task::JoinError;

use super::gate::read_body;
use super::refusal::Refusal;
use super::{Service, Work};
use crate::loader::{Engine, LoadError, Loader, chromium_only};
use crate::net::Visit;
use crate::page::{Arrival, media_type};
use crate::text::{decode, scrub};
use crate::{LiveError, NetError, Options, PageAnalysis, PageError, Snapshot};

pub struct Route {
    pub path: &'static str,
    /// How to write a job.
    pub usage: &'static str,
}

/// The keys that every job has. There is no `file`: a client must never name a path on this machine.
pub struct Source {
    /// Given back, as in a batch.
    pub id: Option<Value>,
    pub html: Option<String>,
    pub url: Option<String>,
    pub engine: Option<String>,
}

/// A request that has its place among those being worked on.
pub struct Admitted {
    route: &'static Route,
    work: Work,
    place: OwnedSemaphorePermit,
    /// The body with its type, if it is the page itself.
    sent: Option<(Bytes, Option<String>)>,
}

impl Route {
    /// The job is the body, or the query if the body is a page.
    pub async fn admit<J: DeserializeOwned>(
        &'static self,
        service: &Arc<Service>,
        request: Request,
    ) -> Result<(J, Admitted), Refusal> {
        let (work, place) = (service.begin_work(Some(self.path))?, take_place(service)?);
        let (head, body) = request.into_parts();
        let body = read_body(body, service.options.max_body_bytes).await?;
        let content_type = head.headers.get(header::CONTENT_TYPE).and_then(|kind| kind.to_str().ok()).map(String::from);
        // Many clients send their JSON as text/plain, or as a form.
        let kind = content_type.as_deref().and_then(media_type);
        let is_page = kind.is_some_and(|kind| matches!(kind.essence_str(), "text/html" | "application/xhtml+xml"));
        let job = if is_page {
            from_query(head.uri.query().unwrap_or_default())
        } else {
            serde_json::from_str(&decode(&body).whole().map_err(|damage| self.wrong(&damage.to_string()))?)
        };
        let job = job.map_err(|cause| self.wrong(&cause.to_string()))?;
        Ok((job, Admitted { route: self, work, place, sent: is_page.then_some((body, content_type)) }))
    }

    pub fn wrong(&self, cause: &str) -> Refusal {
        let cause = crate::text::clip(cause, 600);
        Refusal::new(StatusCode::BAD_REQUEST, format!("That is no job ({}). {}", scrub(&cause), self.usage))
    }
}

impl Admitted {
    /// Answers with the object that `read` makes of the page.
    pub async fn answer(
        self,
        Source { id, html, url, engine }: Source,
        options: Options,
        read: impl FnOnce(&Snapshot, &PageAnalysis) -> Result<Value, Refusal> + Send + 'static,
    ) -> Result<Response, Refusal> {
        let Self { route, work, place, sent } = self;
        let (service, is_sent) = (&work.service, sent.is_some() || html.is_some());
        let live = match &url {
            _ if is_sent && engine.is_some() => {
                return Err(route.wrong("an engine loads an address, and no page that is sent"));
            }
            _ if is_sent => None,
            Some(url) => {
                let engine = engine_for(engine.as_deref(), service).map_err(|cause| route.wrong(&cause))?;
                let loader = Loader::new(service.browser.clone(), engine, Visit::Single);
                Some(Loader { isolated: true, ..loader }.load(url).await.map_err(not_loaded)?)
            }
            None => return Err(route.wrong("it names no page")),
        };
        let (browser, engine) = (service.browser.clone(), live.as_ref().and_then(Snapshot::engine));
        let reading = move || {
            // The place is held until the work ends, even if the client has left.
            let (_place, limits) = (place, &browser.options().limits);
            let page = match (live, html) {
                (Some(page), _) => page,
                (None, Some(html)) => Snapshot::from_html_within(&html, url.as_deref(), limits).map_err(not_read)?,
                (None, None) => {
                    let (body, content_type) = sent.unwrap_or_default();
                    let arrival =
                        Arrival { url: url.as_deref(), content_type: content_type.as_deref(), ..Arrival::default() };
                    arrival.read(&body, limits).map_err(not_read)?
                }
            };
            let answer = read(&page, &PageAnalysis::new(&page, browser.packs(), &options))?;
            browser.gate().check_size(answer.to_string().len()).map_err(not_opened)?;
            Ok::<_, Refusal>(answer)
        };
        let mut answer = tokio::task::spawn_blocking(reading).await.map_err(failed)??;
        engine.into_iter().for_each(|engine| answer["engine"] = engine.into());
        id.into_iter().for_each(|id| answer["id"] = id);
        Ok(Json(answer).into_response())
    }
}

fn engine_for(name: Option<&str>, service: &Service) -> Result<Engine, String> {
    let engine = name.map_or(Ok(Engine::Chromium), Engine::named)?;
    match chromium_only(service.browser.options()).filter(|_| engine == Engine::Http) {
        Some(flag) => Err(format!("the engine http cannot honour this server's {flag}")),
        None => Ok(engine),
    }
}

fn from_query<J: DeserializeOwned>(query: &str) -> serde_json::Result<J> {
    let pairs = url::form_urlencoded::parse(query.as_bytes()).map(|(name, value)| {
        let typed = value.parse::<Value>().ok().filter(|_| matches!(&*name, "budget" | "tables"));
        (name.into_owned(), typed.unwrap_or_else(|| value.into()))
    });
    serde_json::from_value(pairs.collect::<Map<_, _>>().into())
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
