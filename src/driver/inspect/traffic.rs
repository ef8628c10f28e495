//! Sends a logged request again, and keeps the routes that block or mock requests.

use std::sync::Mutex;
use std::time::Instant;

use reqwest::Method;
use reqwest::header::{HeaderMap, HeaderName, HeaderValue};
use serde::Serialize;
use serde_json::Value;
use url::Url;

use super::guards::{check_script, redactor};
use super::logs::{details, logged};
use super::outcome::Sheet;
use crate::browser::inspect::{self, Body, Exchange, Headers, Mock, Routes};
use crate::browser::lock;
use crate::driver::answer::{Advice, Cause, LiveError, Result, Worded, Wording, texts};
use crate::driver::launch::BrowserOptions;
use crate::driver::session::Session;
use crate::driver::tab::Tab;
use crate::driver::tabs::Tabs;
use crate::driver::view::off_thread;
use crate::net::Visit;

const MAX_ROUTES: usize = 100;
const MAX_PATTERN_BYTES: usize = 500;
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

#[derive(Serialize)]
pub struct RouteList {
    routes: Vec<Listed>,
}

#[derive(Serialize)]
struct Listed {
    number: u32,
    pattern: String,
    method: Option<String>,
    /// The status of its mock. Without one, it blocks.
    mocked_with: Option<u16>,
    hits: u64,
}

texts!(RouteList { routes });
texts!(Listed { number, pattern, method, mocked_with, hits });

impl Worded for RouteList {
    fn worded(&self, _: Wording) -> String {
        let lines = self.routes.iter().map(|Listed { number, pattern, method, mocked_with, hits }| {
            let effect = mocked_with.map_or("blocked".into(), |status| format!("mocked with {status}"));
            let method = method.as_deref().unwrap_or("any method");
            format!("Route {number}: {pattern:?} ({method}) is {effect}; hits: {hits}")
        });
        if self.routes.is_empty() { "There are no routes.".into() } else { lines.collect::<Vec<_>>().join("\n") }
    }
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

/// Blocks the requests that fit, or with a mock answers them.
pub async fn add_route(
    session: &mut Session,
    pattern: &str,
    method: Option<String>,
    mock: Option<Mock>,
) -> Result<RouteList> {
    let pattern = pattern.trim();
    if !(1..=MAX_PATTERN_BYTES).contains(&pattern.len()) {
        return Err(LiveError::invalid("Give a `pattern`: a part of an address, or a whole one with * for anything."));
    }
    let mock = mock.map(|mock| checked_mock(session.browser().options(), mock)).transpose()?;
    let pattern = if pattern.contains('*') { pattern.to_owned() } else { format!("*{pattern}*") };
    session
        .within_deadline(async |tabs| {
            if lock(routes(tabs)).all().len() >= MAX_ROUTES {
                return Err(Cause::Limit.says(format!("There are {MAX_ROUTES} routes already. Remove some.")).into());
            }
            lock(routes(tabs)).add(pattern, method, mock);
            apply_routes(tabs).await
        })
        .await
}

/// Removes one route, or all.
pub async fn remove_route(session: &mut Session, number: Option<u32>) -> Result<RouteList> {
    session
        .within_deadline(async |tabs| {
            if !lock(routes(tabs)).remove(number) {
                return Err(Cause::Argument
                    .says("There is no route with that `id`.")
                    .advising(Advice::ListRoutes)
                    .into());
            }
            apply_routes(tabs).await
        })
        .await
}

pub async fn list_routes(session: &mut Session) -> Result<RouteList> {
    let list = route_list(&mut session.tabs);
    session.browser().gate().pass(async { Ok(list) }).await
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

pub fn routes(tabs: &mut Tabs) -> &Mutex<Routes> {
    tabs.recording.routes.get_or_insert_default()
}

async fn apply_routes(tabs: &mut Tabs) -> Result<RouteList> {
    tabs.all().iter().for_each(|tab| inspect::send_routes(&tab.page));
    if let Ok(tab) = tabs.active()
        && tab.page.dialog().is_none()
    {
        inspect::apply_routes(&tab.page).await?;
    }
    Ok(route_list(tabs))
}

fn route_list(tabs: &mut Tabs) -> RouteList {
    let routes = lock(routes(tabs));
    let listed = routes.all().iter().map(|route| Listed {
        number: route.number,
        pattern: route.pattern.clone(),
        method: route.method.clone(),
        mocked_with: route.mock.as_ref().map(|mock| mock.status),
        hits: route.hits,
    });
    RouteList { routes: listed.collect() }
}

/// A page runs a mocked script or document, and may put a mocked string into its markup.
fn checked_mock(options: &BrowserOptions, mut mock: Mock) -> Result<Mock> {
    options.check_value(&mock.body)?;
    checked(&mock.headers)?;
    if !(200..=599).contains(&mock.status) {
        return Err(LiveError::invalid("Give a `status` from 200 to 599."));
    }
    let json = serde_json::from_str::<Value>(&mock.body).ok();
    if !mock.headers.is_empty() {
        check_script(options, "a mock with `headers`, which can lead a page to other scripts,")?;
    } else if !mock.body.is_empty() && !json.as_ref().is_some_and(|json| is_plain_data(json, &mock.body)) {
        check_script(options, "a mock whose body is anything but JSON without markup")?;
    }
    if mock.headers.iter().all(|(name, _)| name != "content-type") {
        let kind = match json {
            Some(_) => "application/json",
            None if mock.body.trim_start().starts_with('<') => "text/html; charset=utf-8",
            None => "text/plain; charset=utf-8",
        };
        mock.headers.push(("content-type".into(), kind.into()));
    }
    Ok(mock)
}

/// Both as written and as parsed, since a page may use either.
fn is_plain_data(json: &Value, written: &str) -> bool {
    [written, &json.to_string()].into_iter().all(|text| {
        // An address is read without its tabs and line breaks.
        let text = ["\\t", "\\n", "\\r"].into_iter().fold(text.to_lowercase(), |text, gap| text.replace(gap, ""));
        !["<", "javascript:", "data:text/", "data:application/"].into_iter().any(|sign| text.contains(sign))
    })
}

fn checked(headers: &Headers) -> Result<HeaderMap> {
    let header = |(name, value): &(String, String)| {
        let parsed = HeaderName::try_from(name).ok().zip(HeaderValue::from_bytes(value.as_bytes()).ok());
        parsed.ok_or_else(|| LiveError::invalid("A header's name or value has a character that HTTP does not allow."))
    };
    headers.iter().map(header).collect()
}
