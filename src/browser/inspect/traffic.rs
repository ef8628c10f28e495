//! Asks the browser for bodies and cookies, and tells it of routes.

use std::sync::Arc;

use serde_json::{Value, json};
use url::Url;

use super::probe::{ask, probe, records, tell_all};
use super::records::requests::{Exchange, Source, body_in};
use crate::browser::chrome::Context;
use crate::browser::page::Page;
use crate::browser::protocol::{items, text};
use crate::browser::{Error, Result, lock};

/// None if the browser no longer has it, or never had.
pub async fn response_body(page: &Page, exchange: &Exchange) -> Result<Option<Arc<[u8]>>> {
    let Source { session, id, redirected, .. } = &exchange.source;
    if exchange.response_body.is_some() || *redirected || id.is_empty() {
        return Ok(exchange.response_body.clone());
    }
    match ask(page, session, "Network.getResponseBody", json!({"requestId": id})).await {
        Ok(answer) => Ok(body_in(&answer)),
        Err(Error::Protocol { .. } | Error::Detached) => Ok(None),
        Err(error) => Err(error),
    }
}

/// Whether a request was made in a process that the page, its opener or a popup still has.
pub fn is_of(page: &Page, exchange: &Exchange) -> bool {
    records(page).members.iter().any(|member| member.session == exchange.source.session)
}

/// The `Cookie` header that belongs to an address.
pub async fn cookie_header(page: &Page, url: &Url) -> Result<Option<String>> {
    let answer = ask(page, &page.session, "Network.getCookies", json!({"urls": [url.as_str()]})).await?;
    let pairs: Vec<_> = cookie_pairs(&answer).map(|(name, value)| format!("{name}={value}")).collect();
    Ok((!pairs.is_empty()).then(|| pairs.join("; ")))
}

impl Context {
    /// The name and value of each cookie.
    pub async fn cookie_pairs(&self) -> Result<Vec<(String, String)>> {
        Ok(cookie_pairs(&self.call("Storage.getCookies", json!({})).await?).collect())
    }
}

/// Call it after the routes have changed.
pub async fn apply_routes(page: &Page) -> Result<()> {
    let commands = lock(&probe(page).routes).commands();
    tell_all(page, commands).await.map(drop)
}

/// Like [`apply_routes`], for a tab that may be blocked and that nobody waits for.
pub fn send_routes(page: &Page) {
    let commands = lock(&probe(page).routes).commands();
    for member in &records(page).members {
        for (method, params) in &commands {
            page.host.connection.send(&member.session, method, params.clone());
        }
    }
}

fn cookie_pairs(answer: &Value) -> impl Iterator<Item = (String, String)> {
    items(&answer["cookies"]).map(|cookie| (text(&cookie["name"]).to_owned(), text(&cookie["value"]).to_owned()))
}
