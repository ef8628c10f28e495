//! The console and the network log of the current tab.

use serde::Serialize;

use super::guards::redactor;
use super::outcome::{PAGE_TOKENS, Sheet, holds};
use crate::browser::inspect::{self, Body, Exchange, Level};
use crate::driver::answer::{Advice, Cause, Result, Worded, Wording, texts};
use crate::driver::privacy::redact::Redactor;
use crate::driver::session::Session;
use crate::driver::size::size;
use crate::driver::tab::{Tab, refused_address};
use crate::driver::view::off_thread;
use crate::text::count_tokens;

const MESSAGE_CHARS: usize = 1000;
const METHOD_CHARS: usize = 20;
const URL_CHARS: usize = 200;
const WHOLE_URL_CHARS: usize = 2000;
/// Of a longer body, only the start is shown.
const BODY_BYTES: usize = 256 << 10;

/// Which entries of a log to list.
pub struct Filter {
    /// A part of the line as it is shown, so that no search can spell out what was blanked.
    pub text: Option<String>,
    /// Only entries with a higher number.
    pub after: u64,
    pub limit: usize,
}

/// Which requests to list.
pub struct Requested {
    pub kind: Option<String>,
    pub failed: bool,
}

/// The latest entries of a log that fit a filter, oldest first.
#[derive(Serialize)]
pub struct Log {
    of: &'static str,
    lines: Vec<String>,
    matching: usize,
    kept: usize,
    dropped: u64,
}

texts!(Log { of, lines, matching, kept, dropped });

impl Worded for Log {
    fn worded(&self, _: Wording) -> String {
        let Self { of, lines, matching, kept, dropped } = self;
        let mut head = format!("{matching} of {kept} {of} match");
        if lines.len() < *matching {
            head += &format!("; these are the latest {}", lines.len());
        }
        if *dropped > 0 {
            head += &format!("; {dropped} older ones were dropped");
        }
        [&[head + "."], &lines[..]].concat().join("\n")
    }
}

/// Which of a tab's logs.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Logs {
    /// Its messages.
    Console,
    /// Its requests.
    Network,
    /// Both of them.
    Both,
}

/// One hop of a request, with credentials blanked.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct LoggedRequest {
    /// Its place in the log, counted from 1.
    pub number: u64,
    /// As it was sent.
    pub method: String,
    /// Its address.
    pub url: String,
    /// Its resource type, such as `document` or `fetch`.
    pub kind: String,
    /// Absent until an answer comes.
    pub status: Option<u64>,
    /// Why it failed, if it did.
    pub failure: Option<String>,
    /// The number of the route that blocked, answered or changed it.
    pub route: Option<u32>,
}

texts!(LoggedRequest { number, method, url, kind, status, failure, route });

impl Session {
    /// From now on the session's tabs keep logs, and can be debugged.
    pub fn record_logs(&mut self) {
        let tabs = &mut self.tabs;
        tabs.recording.routes.get_or_insert_default();
        tabs.all().iter().for_each(|tab| tabs.recording.start(&tab.page, &tabs.browser));
    }

    /// The current tab's latest console messages since [`Self::record_logs`], oldest first, with credentials blanked.
    pub async fn console(&mut self) -> Result<Vec<String>> {
        self.record_logs();
        Ok(console_log(self, Level::Debug, Filter { text: None, after: 0, limit: usize::MAX }).await?.lines)
    }

    /// The current tab's requests since [`Self::record_logs`], oldest first.
    pub async fn requests(&mut self) -> Result<Vec<LoggedRequest>> {
        self.record_logs();
        self.within_deadline(async |tabs| {
            let (redactor, (exchanges, _)) = (redactor(tabs).await?, listed_requests(tabs.active()?));
            let shown = move |exchange: Exchange| LoggedRequest {
                number: exchange.number,
                method: redactor.code(&exchange.method, METHOD_CHARS),
                url: redactor.code(&exchange.url, WHOLE_URL_CHARS),
                kind: exchange.kind,
                status: exchange.status,
                failure: exchange.failure,
                route: exchange.route,
            };
            off_thread(move || exchanges.into_iter().map(shown).collect::<Vec<_>>()).await
        })
        .await
    }

    /// From now on the current tab's logs list only what is new. Says how many entries went. A HAR keeps them all.
    pub async fn clear_logs(&mut self, logs: Logs) -> Result<u64> {
        self.record_logs();
        self.within_deadline(async |tabs| {
            let records = &mut *inspect::records(&tabs.active()?.page);
            let (console, requests) = (&mut records.console, &mut records.requests);
            let clear = |cleared: &mut u64, total: u64| total - std::mem::replace(cleared, total);
            let messages = if logs == Logs::Network { 0 } else { clear(&mut console.cleared, console.total) };
            Ok(messages + if logs == Logs::Console { 0 } else { clear(&mut requests.cleared, requests.total) })
        })
        .await
    }
}

/// The requests that are kept, and how many there were, since the log was last cleared.
fn listed_requests(tab: &Tab) -> (Vec<Exchange>, u64) {
    let requests = &inspect::records(&tab.page).requests;
    let new = requests.exchanges.iter().filter(|exchange| exchange.number > requests.cleared);
    (new.cloned().collect(), requests.total - requests.cleared)
}

pub async fn console_log(session: &mut Session, least: Level, filter: Filter) -> Result<Log> {
    session
        .within_deadline(async |tabs| {
            let redactor = redactor(tabs).await?;
            let (messages, total) = {
                let console = &inspect::records(&tabs.active()?.page).console;
                let new = console.messages.iter().filter(|message| message.number > console.cleared);
                (new.cloned().collect::<Vec<_>>(), console.total - console.cleared)
            };
            off_thread(move || {
                let wanted = messages.iter().filter(|message| message.level >= least && message.number > filter.after);
                let lines = wanted.map(|message| {
                    let place = message.place.as_ref().map(|(url, line)| match (redactor.code(url, URL_CHARS), line) {
                        (url, 0) => format!(" ({url})"),
                        (url, line) => format!(" ({url}:{line})"),
                    });
                    let level = format!("{:?}", message.level).to_lowercase();
                    let text = redactor.code(&message.text, MESSAGE_CHARS);
                    format!("#{} {level}: {text}{}", message.number, place.unwrap_or_default())
                });
                latest("messages", lines, &filter, messages.len(), total)
            })
            .await
        })
        .await
}

pub async fn network_log(session: &mut Session, requested: Requested, filter: Filter) -> Result<Log> {
    session
        .within_deadline(async |tabs| {
            let redactor = redactor(tabs).await?;
            let (exchanges, total) = listed_requests(tabs.active()?);
            let is_wanted = move |exchange: &&Exchange| {
                exchange.number > filter.after
                    && requested.kind.as_ref().is_none_or(|kind| kind.eq_ignore_ascii_case(&exchange.kind))
                    && (!requested.failed || exchange.failure.is_some() || exchange.status >= Some(400))
            };
            off_thread(move || {
                let lines = exchanges.iter().filter(is_wanted).map(|exchange| summary(exchange, &redactor, URL_CHARS));
                latest("requests", lines, &filter, exchanges.len(), total)
            })
            .await
        })
        .await
}

/// One request with its headers, and with `bodies` what was sent and what came back.
pub async fn logged_request(session: &mut Session, number: u64, bodies: bool, page: usize) -> Result<Sheet> {
    session
        .within_deadline(async |tabs| {
            let redactor = redactor(tabs).await?;
            let tab = tabs.active()?;
            let exchange = logged(tab, number)?;
            let exchange = inspect::records(&tab.page).requests.on_the_wire(&exchange);
            let response = if bodies { Some(response_body(tab, &exchange).await?) } else { None };
            off_thread(move || Sheet::of(&details(&exchange, response, &redactor), page)).await?
        })
        .await
}

type Response = std::result::Result<std::sync::Arc<[u8]>, String>;

pub fn logged(tab: &Tab, number: u64) -> Result<Exchange> {
    let found =
        inspect::records(&tab.page).requests.exchanges.iter().find(|exchange| exchange.number == number).cloned();
    found.ok_or_else(|| {
        Cause::Argument.says(format!("This tab's log has no request #{number}.")).advising(Advice::ListRequests).into()
    })
}

/// The body, or why there is none to show.
pub async fn response_body(tab: &Tab, exchange: &Exchange) -> Result<Response> {
    // An attached browser fetches what the policy would have refused.
    if tab.browser.options().attaches()
        && let Some(refusal) = refused_address(&tab.browser, &exchange.url).await
    {
        return Ok(Err(format!("withheld: {refusal}")));
    }
    let absent = "none is kept: it is empty, was read as a blob, or its page was left; a replay fetches it again";
    Ok(inspect::response_body(&tab.page, exchange).await?.ok_or_else(|| absent.into()))
}

/// The latest lines that fit the filter, its limit and one answer, oldest first.
fn latest(of: &'static str, lines: impl Iterator<Item = String>, filter: &Filter, kept: usize, total: u64) -> Log {
    let matching: Vec<_> = lines.filter(|line| holds(line, filter.text.as_deref())).collect();
    let mut left = PAGE_TOKENS;
    let fits = |line: &&String| left.checked_sub(count_tokens(line) + 1).inspect(|rest| left = *rest).is_some();
    let shown = matching.iter().rev().take(filter.limit).take_while(fits).count();
    let lines = matching[matching.len() - shown..].to_vec();
    Log { of, lines, matching: matching.len(), kept, dropped: total.saturating_sub(kept as u64) }
}

fn summary(exchange: &Exchange, redactor: &Redactor, url_chars: usize) -> String {
    let outcome = match (exchange.status, &exchange.failure) {
        (Some(status), None) => status.to_string(),
        (Some(status), Some(failure)) => format!("{status}, then {failure}"),
        (None, Some(failure)) => format!("failed: {failure}"),
        (None, None) => "pending".into(),
    };
    let facts = [
        Some(exchange.kind.clone()),
        exchange.bytes.map(size),
        exchange.seconds.map(|seconds| format!("{:.0} ms", seconds * 1e3)),
        exchange.cached.then(|| "cached".into()),
        exchange.route.map(|route| format!("route {route}")),
    ];
    let (method, url) = (redactor.code(&exchange.method, METHOD_CHARS), redactor.code(&exchange.url, url_chars));
    let facts = facts.into_iter().flatten().collect::<Vec<_>>().join(", ");
    format!("#{} {method} {url} → {outcome} ({facts})", exchange.number)
}

pub fn details(exchange: &Exchange, response: Option<Response>, redactor: &Redactor) -> String {
    let mut lines = vec![summary(exchange, redactor, WHOLE_URL_CHARS)];
    for (heading, headers) in [("Request", &exchange.headers), ("Response", &exchange.response_headers)] {
        lines.extend((!headers.is_empty()).then(|| format!("## {heading} headers")));
        lines.extend(headers.iter().map(|(name, value)| redactor.header(name, value)));
    }
    if let Some(response) = response {
        lines.extend(match &exchange.body {
            Body::None => None,
            Body::Kept(sent) => Some(format!("## Request body\n{}", body(sent, redactor))),
            Body::Dropped => Some("## Request body\n(not kept: a file, too large, or sent by a person)".into()),
        });
        let shown = response.map_or_else(|why| format!("({why})"), |received| body(&received, redactor));
        lines.push(format!("## Response body\n{shown}"));
    }
    lines.join("\n")
}

fn body(bytes: &[u8], redactor: &Redactor) -> String {
    let whole = size(bytes.len() as u64);
    if bytes.is_empty() {
        return "(empty)".into();
    } else if inspect::is_binary(bytes) {
        return format!("(binary, {whole})");
    }
    // Twice as much is concealed as is shown, so that the cut splits no secret.
    let mut shown = redactor.block(&String::from_utf8_lossy(&bytes[..bytes.len().min(2 * BODY_BYTES)]));
    if shown.len() > BODY_BYTES || bytes.len() > 2 * BODY_BYTES {
        shown.truncate(shown.floor_char_boundary(BODY_BYTES));
        shown += &format!("\n(cut: {whole} or more in all)");
    }
    shown
}
