//! Sends a logged request again.

use std::time::Instant;

use reqwest::Method;
use reqwest::header::{HeaderMap, HeaderName, HeaderValue};
use url::Url;

use super::guards::redactor;
use super::logs::{details, logged};
use super::outcome::Sheet;
use crate::browser::inspect::{self, Body, Exchange, Headers};
use crate::driver::answer::{Advice, LiveError, Result};
use crate::driver::session::Session;
use crate::driver::tab::Tab;
use crate::driver::view::off_thread;
use crate::net::Visit;

const REPLAY_BYTES: usize = 1 << 20;
/// These belong to the connection. A `Host` of the caller's would name a site that the policy never judged.
const CONNECTION_HEADERS: [&str; 7] =
    ["host", "content-length", "transfer-encoding", "connection", "upgrade", "accept-encoding", "proxy-authorization"];

/// How a replay differs from the request in the log.
pub struct Changes {
    /// It may be relative to the logged one.
    pub url: Option<String>,
    pub method: Option<String>,
    /// An empty value removes the header.
    pub headers: Headers,
    pub body: Option<String>,
}

pub async fn replay(session: &mut Session, number: u64, changes: Changes) -> Result<Sheet> {
    session
        .within_deadline(async |tabs| {
            tabs.browser.options().check_online(&tabs.emulator.emulation())?;
            let tab = tabs.active()?;
            let (url, mut exchange) = changed(tab, logged(tab, number)?, changes).await?;
            let method = Method::from_bytes(exchange.method.as_bytes()).ok().filter(|method| method != Method::CONNECT);
            let method = method
                .ok_or_else(|| LiveError::invalid("That is no `method` to send. Give one such as GET or POST."))?;
            let body = if let Body::Kept(body) = &exchange.body { Some(body.to_vec()) } else { None };
            let (network, start) = (tab.browser.network().await?, Instant::now());
            let (headers, fetched) =
                network.send(method, &url, checked(&exchange.headers)?, body, REPLAY_BYTES).await?;
            let plain = |(name, value): (&HeaderName, &HeaderValue)| {
                (name.to_string(), String::from_utf8_lossy(value.as_bytes()).into_owned())
            };
            exchange.response_headers = headers.iter().map(plain).collect();
            (exchange.status, exchange.seconds) = (Some(fetched.status.into()), Some(start.elapsed().as_secs_f64()));
            exchange.bytes = Some(fetched.body.len() as u64);
            exchange.response_body = Some(fetched.body.into());
            exchange.number = inspect::records(&tab.page).requests.add(exchange.clone());
            let (redactor, response) = (redactor(tabs).await?, exchange.response_body.clone().map(Ok));
            let number = exchange.number;
            let mut sheet = off_thread(move || Sheet::of(&details(&exchange, response, &redactor), 1)).await??;
            sheet.rest = Some(Advice::SeeWholeRequest(number));
            Ok(sheet)
        })
        .await
}

/// The request to send. Credentials go only to the origin that had them.
async fn changed(tab: &Tab, logged: Exchange, changes: Changes) -> Result<(Url, Exchange)> {
    let options = tab.browser.options();
    let no_address = |error| LiveError::invalid(format!("That is no web address ({error})."));
    let before = Url::parse(&logged.url).map_err(no_address)?;
    let url = changes.url.map_or(Ok(before.clone()), |url| before.join(url.trim())).map_err(no_address)?;
    if url != before {
        tab.browser.network().await?.admit(&url, Visit::Single).await?;
    }
    let stays = url.origin() == before.origin();
    let mut headers = logged.headers;
    headers.retain(|(name, _)| {
        let is_plain = matches!(name.as_str(), "accept" | "content-type" | "user-agent");
        (stays || is_plain) && name != "cookie" && !CONNECTION_HEADERS.contains(&name.as_str())
    });
    // An earlier replay may have been aimed at any origin, so being in the log earns it no cookies.
    if stays && logged.has_cookies {
        headers.extend(inspect::cookie_header(&tab.page, &url).await?.map(|cookies| ("cookie".into(), cookies)));
    }
    for (name, value) in changes.headers {
        options.check_value(&value)?;
        if CONNECTION_HEADERS.contains(&name.as_str()) {
            return Err(LiveError::invalid(format!("The header {name} belongs to the connection. Leave it out.")));
        }
        headers.retain(|(old, _)| *old != name);
        headers.extend((!value.is_empty()).then_some((name, value)));
    }
    let method = changes.method.map_or(logged.method, |method| method.trim().to_uppercase());
    let body = match (changes.body, logged.body) {
        (Some(body), _) => options.check_value(&body).map(|()| Body::Kept(body.as_bytes().into()))?,
        (None, Body::None) => Body::None,
        (None, _) if matches!(method.as_str(), "GET" | "HEAD") => Body::None,
        (None, Body::Dropped) => {
            return Err(LiveError::invalid("Nothing was sent: its body was not kept. Give `body`."));
        }
        (None, _) if !stays => {
            return Err(LiveError::invalid(
                "Nothing was sent: a logged body goes only to its own origin. Give `body`.",
            ));
        }
        (None, kept) => kept,
    };
    let (mut exchange, now) = (Exchange::default(), jiff::Timestamp::now().as_duration().as_secs_f64());
    (exchange.began, exchange.method, exchange.url, exchange.kind) = (now, method, url.to_string(), "replay".into());
    (exchange.headers, exchange.body, exchange.has_cookies) = (headers, body, stays && logged.has_cookies);
    Ok((url, exchange))
}

pub fn checked(headers: &Headers) -> Result<HeaderMap> {
    let header = |(name, value): &(String, String)| {
        let parsed = HeaderName::try_from(name).ok().zip(HeaderValue::from_bytes(value.as_bytes()).ok());
        parsed.ok_or_else(|| LiveError::invalid("A header's name or value has a character that HTTP does not allow."))
    };
    headers.iter().map(header).collect()
}
