//! `POST /v1/heal` and `/v1/compress`, in shadow-web's wire format.

use std::sync::Arc;
use std::time::Duration;

use axum::Json;
use axum::body::Body;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::gate::read_body;
use super::page::{failed, not_opened, not_read, take_place};
use super::refusal::Refusal;
use super::{HttpOptions, Service, StartError};
use crate::Browser;
use crate::heal::{Case, Endpoint, Request, Unhealed};
use crate::text::{clip, decode, scrub};

const HEAL: &str = "/v1/heal";
const COMPRESS: &str = "/v1/compress";
/// shadow-web's client waits 10 s, and must get our word of a slow model before it gives up.
const LONGEST_MODEL_TIMEOUT: Duration = Duration::from_secs(9);
const HEAL_USAGE: &str =
    r##"{"broken_selector": "#old", "context_html": "...", "action_label": "Save", "action_type": "button"}"##;

#[derive(Deserialize)]
struct Page {
    html: String,
}

pub fn model(options: &HttpOptions, browser: &Browser) -> Result<Option<Endpoint>, StartError> {
    let model = options.model.endpoint(&browser.options().net).map_err(StartError::Usage)?;
    if model.is_some() && options.model.timeout() > LONGEST_MODEL_TIMEOUT {
        return Err(StartError::Usage("shadow-web's client waits 10 s, so give a --heal-timeout of 9 or less".into()));
    }
    Ok(model)
}

pub async fn heal(State(service): State<Arc<Service>>, body: Body) -> Result<Response, Refusal> {
    healed(&service, body).await.map_err(|refusal| refusal.on_route(HEAL))
}

async fn healed(service: &Arc<Service>, body: Body) -> Result<Response, Refusal> {
    let (_work, place) = (service.begin_work(Some(HEAL))?, take_place(service)?);
    let request: Request = read(service, body, HEAL_USAGE).await?;
    request.check().map_err(|cause| wrong(&cause, HEAL_USAGE))?;
    let browser = service.browser.clone();
    // The place is held until the work ends, even if the client has left.
    let opening = tokio::task::spawn_blocking(move || (Case::open(&request, &browser), place));
    let (case, _place) = opening.await.map_err(failed)?;
    let healed = case.map_err(unhealed)?.settle(service.model.as_ref(), &service.browser).await;
    Ok(Json(healed.map_err(unhealed)?).into_response())
}

pub async fn compress(State(service): State<Arc<Service>>, body: Body) -> Result<Response, Refusal> {
    compressed(&service, body).await.map_err(|refusal| refusal.on_route(COMPRESS))
}

async fn compressed(service: &Arc<Service>, body: Body) -> Result<Response, Refusal> {
    let (_work, place) = (service.begin_work(Some(COMPRESS))?, take_place(service)?);
    let (Page { html }, browser) = (read(service, body, r#"{"html": "..."}"#).await?, service.browser.clone());
    let work = move || {
        let (_place, answer) = (place, crate::heal::compress(&html, &browser).map_err(not_read)?);
        browser.gate().check_size(answer.to_string().len()).map_err(not_opened)?;
        Ok::<_, Refusal>(Json(answer).into_response())
    };
    tokio::task::spawn_blocking(work).await.map_err(failed)?
}

async fn read<T: DeserializeOwned>(service: &Service, body: Body, usage: &str) -> Result<T, Refusal> {
    let body = read_body(body, service.options.max_body_bytes).await?;
    let text = decode(&body).whole().map_err(|damage| wrong(&damage.to_string(), usage))?;
    serde_json::from_str(&text).map_err(|cause| wrong(&cause.to_string(), usage))
}

fn wrong(cause: &str, usage: &str) -> Refusal {
    let message = format!("That is no such request ({}). Send JSON such as {usage}.", scrub(&clip(cause, 300)));
    Refusal::new(StatusCode::UNPROCESSABLE_ENTITY, message)
}

fn unhealed(why: Unhealed) -> Refusal {
    match why {
        Unhealed::Refused(why) => Refusal::new(StatusCode::UNPROCESSABLE_ENTITY, why),
        Unhealed::ModelFailed(why) => Refusal::new(StatusCode::BAD_GATEWAY, why),
        Unhealed::Unread(cause) => not_read(cause),
    }
}
