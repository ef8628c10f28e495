//! From the address that the user gave to the browser's socket.

use std::net::IpAddr;

use reqwest::{Client, StatusCode};
use url::{Host, Url};

use super::header::CdpHeader;
use super::line::{Fault, Line, as_http};
use crate::browser::protocol::Connection;

const VERSION: &str = "/json/version";
/// A Chrome that asks its person has no `/json`, and takes this path without the id that would follow.
const ANY_SOCKET: &str = "/devtools/browser";

pub async fn connect(client: Client, address: &str, headers: &[CdpHeader]) -> Result<Connection, String> {
    let unfit = "--cdp-url is no address of a browser. Give one such as http://localhost:9222 or wss://host/path";
    let written = parse(address.trim()).ok_or(unfit)?;
    let given = as_http(written.clone()).ok_or(unfit)?;
    let line = Line { client, given: &given, headers };
    let opened = if written.scheme().starts_with("ws") { line.open(given.clone()).await } else { by_port(&line).await };
    // The path and query of a hosted browser's address often hold a key.
    opened.map_err(|fault| format!("at {}, {fault}. {}", written.origin().ascii_serialization(), next_step(&fault)))
}

/// Also takes `9222` and `browser:9222`.
fn parse(address: &str) -> Option<Url> {
    let whole = match address.parse::<u16>() {
        Ok(port) => format!("http://localhost:{port}"),
        Err(_) if address.contains("://") => address.to_owned(),
        Err(_) => format!("http://{address}"),
    };
    Url::parse(&whole).ok()
}

fn next_step(fault: &Fault) -> &'static str {
    match fault {
        Fault::Certificate(_) => "Check its name and dates, or name its authority with --ca-cert FILE",
        Fault::Status(StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN) => {
            "Check the key in --cdp-url, or give one with --cdp-header"
        }
        Fault::Declined => {
            "Try again and choose Allow if the browser asks, or check the key in --cdp-url or --cdp-header"
        }
        Fault::Unapproved => "Try again, and choose Allow if the browser asks",
        Fault::Status(_) | Fault::NoBrowser => "Check the port and the path in --cdp-url",
        Fault::Unreachable(_) => "Start it with --remote-debugging-port, or check --cdp-url",
    }
}

async fn by_port(line: &Line<'_>) -> Result<Connection, Fault> {
    let prefix = prefix(line.given);
    let mut found = line.discover(at(line.given, &format!("{prefix}{VERSION}"))).await;
    if !prefix.is_empty() && matches!(found, Err(Fault::Status(StatusCode::NOT_FOUND) | Fault::NoBrowser)) {
        found = line.discover(at(line.given, VERSION)).await;
    }
    let (asked, named) = match found {
        Err(Fault::Status(StatusCode::NOT_FOUND)) => {
            return line.open(at(line.given, &format!("{prefix}{ANY_SOCKET}"))).await;
        }
        found => found?,
    };
    // A browser in a container names a host and port that hold only in there, so the way that has just worked comes
    // first. The loopback of another machine is never ours, where another browser may listen.
    let (near, may_be_elsewhere) = (rebased(&named, &asked), is_loopback(&asked) || !is_loopback(&named));
    match line.open(near.clone()).await {
        Err(fault @ (Fault::Declined | Fault::Unapproved)) => Err(fault),
        Err(fault) if near != named && may_be_elsewhere => line.open(named).await.map_err(|_| fault),
        opened => opened,
    }
}

/// The path under which a server offers the browser's own paths.
fn prefix(url: &Url) -> &str {
    let path = url.path().trim_end_matches('/');
    path.strip_suffix(VERSION).unwrap_or(path)
}

fn at(url: &Url, path: &str) -> Url {
    let mut url = url.clone();
    url.set_path(path);
    url
}

/// The socket that a browser names, by the host, the prefix and the key with which it was asked.
fn rebased(named: &Url, asked: &Url) -> Url {
    let prefix = Some(prefix(asked)).filter(|_| named.path().starts_with(ANY_SOCKET)).unwrap_or_default();
    let mut near = at(asked, &format!("{prefix}{}", named.path()));
    let pairs = |url: &Url| url.query().unwrap_or_default().split_terminator('&').map(String::from).collect::<Vec<_>>();
    let mut query = pairs(named);
    for pair in pairs(asked) {
        if !query.iter().any(|own| own.split('=').next() == pair.split('=').next()) {
            query.push(pair);
        }
    }
    near.set_query(Some(query.join("&")).filter(|query| !query.is_empty()).as_deref());
    near
}

fn is_loopback(url: &Url) -> bool {
    let is_own = |address: IpAddr| address.is_loopback() || address.is_unspecified();
    match url.host() {
        Some(Host::Ipv4(address)) => is_own(address.into()),
        Some(Host::Ipv6(address)) => is_own(address.into()),
        _ => url.host_str() == Some("localhost"),
    }
}
