//! `POST /v1/extract`: HTML or an address in, its data out, with no session.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::response::Response;
use serde::Deserialize;
use serde_json::{Value, json};

use super::Service;
use super::page::{Route, Source};
use super::refusal::Refusal;
use crate::render::Format;
use crate::text::scrub;
use crate::tools::Wanted;
use crate::{ExtractError, Options};

static ROUTE: Route = Route {
    path: "/v1/extract",
    usage: r#"Send JSON with "url" or "html", and with one of "schema", "examples" and "tables": true."#,
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Job {
    id: Option<Value>,
    html: Option<String>,
    url: Option<String>,
    engine: Option<String>,
    schema: Option<Value>,
    examples: Option<Value>,
    #[serde(default)]
    tables: bool,
}

pub async fn answer(State(service): State<Arc<Service>>, request: Request) -> Result<Response, Refusal> {
    let (Job { id, html, url, engine, schema, examples, tables }, admitted) = ROUTE.admit(&service, request).await?;
    let wanted = Wanted::new(schema, examples, tables).map_err(|cause| ROUTE.wrong(&cause))?;
    let answer = admitted.answer(Source { id, html, url, engine }, Options::default(), move |page, analysis| {
        let mut answer = json!(wanted.extract(analysis).map_err(not_extracted)?);
        // As in the content alone, no header tells what the page lacks.
        Format::Markdown.warning(page).into_iter().for_each(|warning| answer["warning"] = warning.into());
        Ok(answer)
    });
    answer.await
}

fn not_extracted(error: ExtractError) -> Refusal {
    let status = match error {
        ExtractError::Request(_) => StatusCode::UNPROCESSABLE_ENTITY,
        ExtractError::Page(_) => StatusCode::BAD_GATEWAY,
    };
    Refusal::new(status, scrub(&error.to_string()))
}
