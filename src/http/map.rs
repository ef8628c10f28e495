//! `POST /v1/map`: HTML or an address in, a map out, with no session.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::response::Response;
use serde::Deserialize;
use serde_json::{Value, json};

use super::Service;
use super::page::{Route, Source};
use super::refusal::Refusal;
use crate::render::{Format, SMALLEST_BUDGET};
use crate::{Options, Task};

static ROUTE: Route = Route {
    path: "/v1/map",
    usage: r#"Send JSON such as {"html": "...", "url": "https://example.com/"} or {"url": "..."}, or send the page itself as text/html."#,
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Job {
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
    let (Job { id, html, url, format, selector, budget, task, engine }, admitted) =
        ROUTE.admit(&service, request).await?;
    format.check_selector(selector.as_deref()).map_err(|cause| ROUTE.wrong(&cause))?;
    let options = Options { budget: budget.unwrap_or(Options::default().budget), task, ..Options::default() };
    if options.budget < SMALLEST_BUDGET {
        return Err(ROUTE.wrong(&format!("the budget must be {SMALLEST_BUDGET} or more")));
    }
    let answer = admitted.answer(Source { id, html, url, engine }, options, move |page, analysis| {
        format.check(page).map_err(|why| Refusal::new(StatusCode::BAD_GATEWAY, why))?;
        let (output, warning) = format.output(analysis, selector.as_deref());
        let mut answer = json!({"output": output});
        warning.into_iter().for_each(|warning| answer["warning"] = warning.into());
        Ok(answer)
    });
    answer.await
}
