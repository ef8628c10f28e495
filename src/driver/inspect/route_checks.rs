//! Refuses a route that makes no sense, or that would get past a guard.

use reqwest::Method;
use serde_json::Value;

use super::guards::check_script;
use super::traffic::checked;
use crate::browser::inspect::{Amendment, Headers, Mock, Rewrite, Route, RouteEffect};
use crate::driver::answer::{Cause, LiveError, Result};
use crate::driver::launch::BrowserOptions;
use crate::driver::privacy::Secrets;
use crate::net::is_reserved;

const MAX_PATTERN_BYTES: usize = 500;
/// The protocol's resource types that pass a route.
const TYPES: [&str; 13] = [
    "document",
    "stylesheet",
    "image",
    "media",
    "font",
    "script",
    "texttrack",
    "xhr",
    "fetch",
    "eventsource",
    "manifest",
    "ping",
    "other",
];
/// A tunnel would leave the guard, and a trace gives the page the user's headers.
const BARRED_METHODS: [&str; 3] = ["CONNECT", "TRACE", "TRACK"];
/// The browser puts these back.
const LASTING_HEADERS: [&str; 2] = ["user-agent", "accept-language"];

/// The route as the browser's side wants it.
pub fn checked_route(options: &BrowserOptions, Route { pattern, method, types, effect }: Route) -> Result<Route> {
    let pattern = pattern.trim();
    if !(1..=MAX_PATTERN_BYTES).contains(&pattern.len()) {
        return Err(LiveError::invalid("Give a `pattern`: a part of an address, or a whole one with * for anything."));
    }
    let types: Vec<_> = types.iter().map(|kind| kind.trim().to_lowercase()).collect();
    if !types.iter().all(|kind| TYPES.contains(&kind.as_str())) {
        return Err(LiveError::invalid(format!("Give `types` among these: {}.", TYPES.join(", "))));
    }
    let effect = match effect {
        RouteEffect::Block => RouteEffect::Block,
        RouteEffect::Mock(mock) => RouteEffect::Mock(checked_mock(options, mock)?),
        RouteEffect::Rewrite(rewrite) => RouteEffect::Rewrite(checked_rewrite(options, rewrite)?),
        RouteEffect::Amend(Amendment { status, headers, body }) => {
            let headers = checked_answer(options, status, headers, body.as_deref().unwrap_or_default())?;
            RouteEffect::Amend(Amendment { status, headers, body })
        }
    };
    let pattern = if pattern.contains('*') { pattern.to_owned() } else { format!("*{pattern}*") };
    Ok(Route { pattern, method: method.map(|method| method.trim().to_uppercase()), types, effect })
}

fn in_lower_case(options: &BrowserOptions, headers: Headers) -> Result<Headers> {
    let headers: Headers = headers.into_iter().map(|(name, value)| (name.trim().to_lowercase(), value)).collect();
    headers.iter().try_for_each(|(_, value)| options.check_value(value))?;
    checked(&headers).map(|_| headers)
}

fn checked_rewrite(options: &BrowserOptions, rewrite: Rewrite) -> Result<Rewrite> {
    let Rewrite { headers, method, body, merges } = rewrite;
    let (headers, method) = (in_lower_case(options, headers)?, method.map(|method| method.trim().to_uppercase()));
    for (name, value) in &headers {
        if is_reserved(name) {
            return Err(LiveError::invalid(format!("The header {name} is the browser's own to set. Leave it out.")));
        } else if value.is_empty() && LASTING_HEADERS.contains(&name.as_str()) {
            return Err(LiveError::invalid(format!("The browser always sends {name}. Give it a value.")));
        }
    }
    if headers.iter().map(|(_, value)| value).chain(&body).any(|text| Secrets::are_named_in(text)) {
        let what = "No route was added: a secret goes only into a field. For a header, start pagelens with --header.";
        return Err(Cause::Secret.says(what).into());
    }
    body.iter().try_for_each(|body| options.check_value(body))?;
    let is_object = |body: &String| serde_json::from_str::<Value>(body).is_ok_and(|json| json.is_object());
    if merges && !body.as_ref().is_some_and(is_object) {
        return Err(LiveError::invalid("To merge, give a JSON object as `body`."));
    }
    match method.as_deref() {
        Some(method) if BARRED_METHODS.contains(&method) || Method::from_bytes(method.as_bytes()).is_err() => {
            Err(LiveError::invalid("That is no method to send. Give one such as GET or POST."))
        }
        Some("GET" | "HEAD") if body.as_ref().is_some_and(|body| !body.is_empty()) => {
            Err(LiveError::invalid("A GET or a HEAD has no `body`. Leave it out, or send another method."))
        }
        _ => Ok(Rewrite { headers, method, body, merges }),
    }
}

/// A page runs a mocked script or document, and may put a mocked string into its markup.
fn checked_answer(options: &BrowserOptions, status: Option<u16>, headers: Headers, body: &str) -> Result<Headers> {
    options.check_value(body)?;
    let headers = in_lower_case(options, headers)?;
    if status.is_some_and(|status| !(200..=599).contains(&status)) {
        return Err(LiveError::invalid("Give a `status` from 200 to 599."));
    }
    if !headers.iter().all(|(name, value)| is_inert(name, value)) {
        check_script(options, "a mock with such `headers`, which can lead a page to other scripts,")?;
    } else if !body.is_empty() && !serde_json::from_str(body).is_ok_and(|json| is_plain_data(&json, body)) {
        check_script(options, "a mock whose body is anything but JSON without markup")?;
    }
    Ok(headers)
}

fn checked_mock(options: &BrowserOptions, mut mock: Mock) -> Result<Mock> {
    mock.headers = checked_answer(options, Some(mock.status), mock.headers, &mock.body)?;
    if mock.headers.iter().all(|(name, _)| name != "content-type") {
        let kind = match serde_json::from_str::<Value>(&mock.body).ok() {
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

/// Whether a mock's header can neither run its body nor send the page elsewhere.
fn is_inert(name: &str, value: &str) -> bool {
    match name {
        // Of a list of types, the browser takes the last.
        "content-type" if value.contains(',') => false,
        "content-type" => {
            let essence = value.split(';').next().unwrap_or_default();
            essence.trim().eq_ignore_ascii_case("application/json")
        }
        _ => matches!(name, "cache-control" | "retry-after"),
    }
}
