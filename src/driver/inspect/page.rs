//! Facts about the whole page and the session: speed, resources, links, robots.txt and status.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::guards::redactor;
use super::outcome::Sheet;
use super::routes::routes;
use crate::browser::{inspect, lock};
use crate::driver::answer::{Heading, LiveError, Result, Worded, Wording, texts};
use crate::driver::session::{Session, address};
use crate::driver::size::size;
use crate::driver::tab::Tab;
use crate::driver::view::off_thread;
use crate::net::NetError;

const URL_CHARS: usize = 300;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Timings {
    times: Vec<(String, f64)>,
    shift: f64,
    long_tasks: Vec<f64>,
}

#[derive(Deserialize)]
struct Resource {
    url: String,
    kind: String,
    sent: u64,
    size: u64,
    took: f64,
}

/// Times are in milliseconds.
#[derive(Serialize)]
pub struct Performance {
    times: Vec<(String, f64)>,
    layout_shift: f64,
    long_tasks: Vec<f64>,
    nodes: f64,
    listeners: f64,
    heap_bytes: u64,
    /// Of each kind, their number and the bytes sent.
    resources: Vec<(String, (usize, u64))>,
}

texts!(Performance { times, layout_shift, long_tasks, nodes, listeners, heap_bytes, resources });

impl Worded for Performance {
    fn worded(&self, _: Wording) -> String {
        let Self { times, layout_shift, long_tasks, nodes, listeners, heap_bytes, resources } = self;
        let mut lines: Vec<_> = times.iter().map(|(name, time)| format!("{name}: {time:.0} ms")).collect();
        let longest = long_tasks.iter().copied().reduce(f64::max).map(|time| format!(", the longest {time:.0} ms"));
        lines.extend([
            format!("Layout shift (CLS): {layout_shift:.3}"),
            format!("Long tasks: {}{}", long_tasks.len(), longest.unwrap_or_default()),
            format!("In its process: {nodes} nodes, {listeners} listeners, {} of script heap", size(*heap_bytes)),
            "## Resources".into(),
        ]);
        lines.extend(resources.iter().map(|(kind, (count, sent))| format!("{kind}: {count}, {}", size(*sent))));
        lines.join("\n")
    }
}

pub async fn performance(session: &mut Session) -> Result<Performance> {
    session
        .within_deadline(async |tabs| {
            let tab = tabs.active()?;
            tab.glance().await?;
            let Timings { times, shift, long_tasks } = inspect::examine(&tab.page, "pageTimings", &[]).await?;
            let resources: Vec<Resource> = inspect::examine(&tab.page, "pageResources", &[]).await?;
            let [nodes, listeners, heap] =
                inspect::metrics(&tab.page, ["Nodes", "JSEventListeners", "JSHeapUsedSize"]).await?;
            let mut kinds: BTreeMap<_, (usize, u64)> = BTreeMap::new();
            for resource in resources {
                let (count, sent) = kinds.entry(resource.kind).or_default();
                (*count, *sent) = (*count + 1, *sent + resource.sent);
            }
            let (heap_bytes, resources) = (heap as u64, kinds.into_iter().collect());
            Ok(Performance { times, layout_shift: shift, long_tasks, nodes, listeners, heap_bytes, resources })
        })
        .await
}

/// The largest first.
pub async fn resources(session: &mut Session, filter: Option<&str>, page: usize) -> Result<Sheet> {
    session
        .within_deadline(async |tabs| {
            tabs.active()?.glance().await?;
            let redactor = redactor(tabs).await?;
            let mut resources: Vec<Resource> = inspect::examine(&tabs.active()?.page, "pageResources", &[]).await?;
            resources.sort_by_key(|resource| std::cmp::Reverse(resource.size));
            let line = |Resource { url, kind, sent, size: whole, took }: &Resource| {
                let bytes = match (*sent, *whole) {
                    (0, 0) => "size not told".into(),
                    (0, whole) => format!("{}, cached", size(whole)),
                    (sent, whole) => format!("{}, {} sent", size(whole), size(sent)),
                };
                format!("{kind}: {} ({bytes}, {took:.0} ms)", redactor.code(url, URL_CHARS))
            };
            Sheet::listing("resources", resources.iter().map(line).collect(), filter, page)
        })
        .await
}

/// In page order, with their refs.
pub async fn links(session: &mut Session, filter: Option<String>, page: usize) -> Result<Sheet> {
    session
        .within_deadline(async |tabs| {
            let (view, redactor) = (tabs.active()?.look().await?, redactor(tabs).await?);
            off_thread(move || {
                let mut links: Vec<_> =
                    view.controls().iter().filter_map(|control| Some((control, control.href.as_ref()?))).collect();
                links.sort_by_key(|(link, _)| link.node);
                let lines = links.into_iter().map(|(link, href)| {
                    let (name, href) = (redactor.prose(&link.name, 80), redactor.code(href, URL_CHARS));
                    format!("[{}] {}: {name} — {href}", link.reference, link.role)
                });
                Sheet::listing("links", lines.collect(), filter.as_deref(), page)
            })
            .await?
        })
        .await
}

/// What robots.txt says of an address.
#[derive(Serialize)]
pub struct Robots {
    origin: String,
    verdict: Verdict,
    /// Why the file is not obeyed.
    waiver: Option<&'static str>,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Verdict {
    Allowed,
    Disallowed,
    Unreadable(String),
}

texts!(Robots { origin, verdict, waiver });
texts!(Verdict: Allowed, Disallowed, Unreadable(cause));

impl Worded for Robots {
    fn worded(&self, _: Wording) -> String {
        let (verdict, conduct) = match &self.verdict {
            Verdict::Allowed => ("allowed".into(), "opens it"),
            Verdict::Disallowed => ("disallowed".into(), "refuses to open it"),
            Verdict::Unreadable(cause) => {
                (format!("unreadable ({cause})"), "opens it as a single page, but not in a batch or with --bot-ua")
            }
        };
        let conduct = self.waiver.map_or(conduct.into(), |why| format!("opens it whatever the file says: {why}"));
        format!("Verdict: {verdict}\nFile: {}/robots.txt, read for the name pagelens\npagelens {conduct}.", self.origin)
    }
}

/// For an address, or else for the current page.
pub async fn robots(session: &mut Session, url: Option<&str>) -> Result<Robots> {
    session
        .within_deadline(async |tabs| {
            let url = match url {
                Some(url) => address(url)?,
                None => address(&tabs.active()?.page.address_and_title().await?.0)?,
            };
            tabs.browser.options().check_online(&tabs.emulator.emulation())?;
            let found = tabs.browser.network().await?.robots_verdict(&url).await?;
            let verdict = match found.verdict {
                Ok(()) => Verdict::Allowed,
                Err(NetError::Robots { .. }) => Verdict::Disallowed,
                Err(NetError::RobotsUnreadable { cause, .. }) => Verdict::Unreadable(cause),
                Err(error) => return Err(LiveError::Net(error)),
            };
            Ok(Robots { origin: url.origin().ascii_serialization(), verdict, waiver: found.waiver })
        })
        .await
}

#[derive(Serialize)]
pub struct Status {
    browser: &'static str,
    profile: &'static str,
    allows_evaluate: bool,
    tabs: usize,
    max_tabs: usize,
    routes: usize,
    tab: Option<TabStatus>,
}

#[derive(Serialize)]
struct TabStatus {
    name: String,
    heading: Heading,
    cookies: usize,
    /// Whether the page is as the last answer showed it. Unknown while it is blocked.
    is_fresh: Option<bool>,
    remembered_pages: usize,
    requests: usize,
    cached_requests: usize,
    messages: u64,
    /// There while the debugger is on.
    breakpoints: Option<usize>,
    is_paused: bool,
}

texts!(Status { browser, profile, allows_evaluate, tabs, max_tabs, routes, tab });
texts!(TabStatus {
    name,
    heading,
    cookies,
    is_fresh,
    remembered_pages,
    requests,
    cached_requests,
    messages,
    breakpoints,
    is_paused
});

impl Worded for Status {
    fn worded(&self, _: Wording) -> String {
        let mut lines = vec![
            format!("Browser: {}, with a {} profile", self.browser, self.profile),
            format!("Evaluate: {}", if self.allows_evaluate { "allowed" } else { "off" }),
            format!("Tabs: {} of {}", self.tabs, self.max_tabs),
            format!("Routes: {}", self.routes),
        ];
        let Some(tab) = &self.tab else { return lines.join("\n") };
        let cache = match tab.is_fresh {
            Some(true) => "fresh",
            Some(false) => "stale: the page has changed since the last answer",
            None => "unknown while the page is blocked",
        };
        let debugger = match tab.breakpoints {
            None => "off".into(),
            Some(_) if tab.is_paused => "paused".into(),
            Some(count) => format!("on, with {count} breakpoint(s)"),
        };
        lines.extend([
            format!("## Tab {}\n{}", tab.name, tab.heading),
            format!("Cookies: {}", tab.cookies),
            format!("Map cache: {cache}; {} page(s) remembered", tab.remembered_pages),
            format!("HTTP cache: served {} of {} logged requests", tab.cached_requests, tab.requests),
            format!("Console: {} message(s)", tab.messages),
            format!("Debugger: {debugger}"),
        ]);
        lines.join("\n")
    }
}

pub async fn status(session: &mut Session) -> Result<Status> {
    session
        .within_deadline(async |tabs| {
            let tab = if tabs.all().is_empty() { None } else { Some(tab_status(tabs.active()?).await?) };
            let routes = lock(routes(tabs)).all().len();
            let options = tabs.browser.options();
            Ok(Status {
                browser: match (options.attaches(), options.headed) {
                    (true, _) => "attached",
                    (false, true) => "headed",
                    (false, false) => "headless",
                },
                profile: if options.has_own_profile() { "kept" } else { "throwaway" },
                allows_evaluate: options.allow_evaluate,
                tabs: tabs.all().len(),
                max_tabs: options.max_tabs,
                routes,
                tab,
            })
        })
        .await
}

async fn tab_status(tab: &mut Tab) -> Result<TabStatus> {
    let (heading, cookies) = (tab.heading().await?, tab.context.cookie_pairs().await?.len());
    let is_fresh = match tab.look().await {
        Ok(view) => Some(tab.told.as_ref().is_some_and(|told| Arc::ptr_eq(told, &view))),
        Err(error) if error.is_interruption() => None,
        Err(error) => return Err(error),
    };
    let remembered_pages = lock(&tab.memory).pages();
    let records = inspect::records(&tab.page);
    let (exchanges, debugger) = (&records.requests.exchanges, &records.debugger);
    Ok(TabStatus {
        name: tab.name.clone(),
        heading,
        cookies,
        is_fresh,
        remembered_pages,
        requests: exchanges.len(),
        cached_requests: exchanges.iter().filter(|exchange| exchange.cached).count(),
        messages: records.console.total,
        breakpoints: debugger.is_on.then_some(debugger.breakpoints.len()),
        is_paused: debugger.pause.is_some(),
    })
}
