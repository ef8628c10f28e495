//! One request or page as HAR 1.2 has it. Fields of our own start with `_`, and are named as in Chrome's HARs.

use serde_json::{Value, json};
use url::{Url, form_urlencoded};

use super::scrubber::Scrubber;
use crate::browser::inspect::{Body, Exchange, Headers, PageLoad, is_binary};
use crate::driver::privacy::BLANK;

/// The format's mark for a size or a time that is not known.
const UNKNOWN: i8 = -1;
const UNKNOWN_TYPE: &str = "x-unknown";
const BINARY: &str = "Left out: it is binary, so credentials cannot be taken out of it.";

pub fn page(load: &PageLoad, id: &str, scrubber: &Scrubber) -> Value {
    let [parsed, loaded] = [&load.parsed, &load.loaded].map(|moment| time(moment.get().map(|seconds| seconds * 1e3)));
    json!({
        "startedDateTime": date(load.began),
        "id": id,
        "title": scrubber.address(&load.url),
        "pageTimings": {"onContentLoad": parsed, "onLoad": loaded},
    })
}

pub fn entry(exchange: &Exchange, page_id: Option<Value>, bodies: bool, scrubber: &Scrubber) -> Value {
    let phases = exchange.phases.unwrap_or_default();
    let rest = exchange.seconds.map_or(0.0, |seconds| (seconds * 1e3 - phases.total()).max(0.0));
    // Without phases, all that is known is how long the page waited.
    let (wait, receive) = if exchange.phases.is_some() { (phases.wait, rest) } else { (rest, 0.0) };
    let steps = [Some(phases.blocked), phases.dns, phases.connect, Some(phases.send), Some(wait), Some(receive)];
    let [blocked, dns, connect, send, wait, receive] = steps.map(time);
    let mut entry = json!({
        "startedDateTime": date(exchange.began),
        "time": time(Some(steps.into_iter().flatten().map(to_microsecond).sum())),
        "request": request(exchange, scrubber),
        "response": response(exchange, bodies, scrubber),
        "cache": {},
        "timings": {
            "blocked": blocked, "dns": dns, "connect": connect, "ssl": time(phases.ssl),
            "send": send, "wait": wait, "receive": receive,
        },
        "_resourceType": exchange.kind,
    });
    let optional = [
        ("pageref", page_id),
        ("_fromCache", exchange.cached.then(|| json!(true))),
        ("_route", exchange.route.map(Value::from)),
        ("comment", exchange.seconds.is_none().then(|| json!("No end of it was seen."))),
    ];
    for (name, value) in optional.into_iter().filter_map(|(name, value)| Some((name, value?))) {
        entry[name] = value;
    }
    entry
}

fn request(exchange: &Exchange, scrubber: &Scrubber) -> Value {
    let url = scrubber.address(&exchange.url);
    let sent = values(&exchange.headers, "cookie").flat_map(|cookies| cookies.split(';'));
    let mut request = json!({
        "method": scrubber.text(&exchange.method),
        "url": url,
        "httpVersion": version(exchange),
        "cookies": cookies(sent, scrubber),
        "headers": headers(&exchange.headers, scrubber),
        "queryString": parameters(url.split_once('?').map_or("", |(_, query)| query)),
        "headersSize": UNKNOWN,
        "bodySize": 0,
    });
    let kind = media_type(&exchange.headers, scrubber);
    let left_out = |why: &str| json!({"mimeType": kind, "text": "", "comment": why});
    (request["bodySize"], request["postData"]) = match &exchange.body {
        Body::None => return request,
        Body::Dropped => (UNKNOWN.into(), left_out("Not kept: a file, too large, or sent by a person.")),
        Body::Kept(body) if is_binary(body) => (body.len().into(), left_out(BINARY)),
        Body::Kept(body) => {
            let text = String::from_utf8_lossy(body);
            let text = if exchange.sends_form() { scrubber.form(&text) } else { scrubber.text(&text) };
            (body.len().into(), json!({"mimeType": kind, "text": text}))
        }
    };
    request
}

fn response(exchange: &Exchange, bodies: bool, scrubber: &Scrubber) -> Value {
    let received = &exchange.response_headers;
    let size = exchange.body_bytes.max(exchange.kept_response_bytes() as u64);
    let mut content = json!({"size": size, "mimeType": media_type(received, scrubber)});
    match &exchange.response_body {
        _ if !bodies => {}
        Some(body) if is_binary(body) => content["comment"] = BINARY.into(),
        Some(body) => content["text"] = scrubber.text(&String::from_utf8_lossy(body)).into(),
        None if size > 0 => content["comment"] = "Not kept.".into(),
        None => {}
    }
    let location = values(received, "location").next().filter(|_| matches!(exchange.status, Some(300..400)));
    let next = location.and_then(|location| Url::parse(&exchange.url).ok()?.join(location).ok());
    let mut response = json!({
        "status": exchange.status.unwrap_or_default(),
        "statusText": scrubber.text(&exchange.status_text),
        "httpVersion": version(exchange),
        "cookies": cookies(values(received, "set-cookie"), scrubber),
        "headers": headers(received, scrubber),
        "content": content,
        "redirectURL": next.map(|next| scrubber.address(next.as_str())).unwrap_or_default(),
        "headersSize": UNKNOWN,
        "bodySize": if exchange.cached { 0 } else { UNKNOWN },
        "_transferSize": exchange.bytes.unwrap_or_default(),
    });
    if let Some(failure) = &exchange.failure {
        response["_error"] = scrubber.text(failure).into();
    }
    response
}

fn values<'h>(headers: &'h Headers, name: &'h str) -> impl Iterator<Item = &'h str> {
    headers.iter().filter(move |(own, _)| own == name).map(|(_, value)| value.as_str())
}

fn headers(headers: &Headers, scrubber: &Scrubber) -> Value {
    headers
        .iter()
        .map(|(name, value)| json!({"name": scrubber.text(name), "value": scrubber.header(name, value)}))
        .collect()
}

/// Each starts with `name=value`, or with a value alone.
fn cookies<'c>(written: impl Iterator<Item = &'c str>, scrubber: &Scrubber) -> Value {
    let name = |cookie: &'c str| cookie.split(';').next()?.split_once('=').map(|(name, _)| name.trim());
    written.map(|cookie| json!({"name": scrubber.text(name(cookie).unwrap_or_default()), "value": BLANK})).collect()
}

fn parameters(query: &str) -> Value {
    form_urlencoded::parse(query.as_bytes()).map(|(name, value)| json!({"name": name, "value": value})).collect()
}

fn media_type(headers: &Headers, scrubber: &Scrubber) -> String {
    scrubber.text(values(headers, "content-type").next().unwrap_or(UNKNOWN_TYPE))
}

fn version(exchange: &Exchange) -> String {
    match exchange.protocol.as_str() {
        "h2" => "HTTP/2.0".into(),
        "h3" => "HTTP/3.0".into(),
        other => other.to_ascii_uppercase(),
    }
}

fn date(seconds: f64) -> String {
    format!("{:.3}", jiff::Timestamp::from_millisecond((seconds * 1e3) as i64).unwrap_or_default())
}

fn time(milliseconds: Option<f64>) -> Value {
    milliseconds.map_or(UNKNOWN.into(), |known| to_microsecond(known).into())
}

fn to_microsecond(milliseconds: f64) -> f64 {
    (milliseconds * 1e3).round() / 1e3
}
