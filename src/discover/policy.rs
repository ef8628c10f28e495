//! The report of what robots.txt says to one crawler about one address.

use reqwest::header::CONTENT_TYPE;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value, json};

use super::probe::{Errand, Probe, TRUST};
use crate::driver::answer::{LiveError, Result};
use crate::net::{Record, RobotsFile};
use crate::text::clip;

const LONGEST_TOKEN: usize = 64;
const LONGEST_VALUE: usize = 2048;

/// What robots.txt says to one crawler about one address, by RFC 9309. It grants no access.
#[derive(Serialize, JsonSchema)]
pub struct CrawlPolicy {
    /// `pagelens.crawl-policy.v1`. Keys may be added under one version.
    schema_version: &'static str,
    target_url: String,
    /// The name that was looked for in `User-agent` lines.
    product_token: String,
    trust: &'static str,
    decision: Decision,
    /// The `Crawl-delay` of the crawler's group. It is no part of the RFC, nor of the decision.
    crawl_delay_seconds: Option<f64>,
    /// The `Sitemap` lines, which hold for all crawlers.
    sitemaps: Vec<String>,
    source: Origin,
    /// Each limit that left something unread or unlisted.
    limits_reached: Vec<String>,
}

/// The verdict, and what it rests on.
#[derive(Serialize, JsonSchema)]
struct Decision {
    allowed: bool,
    reason: Reason,
    /// The lines that open the groups which apply: those that name the token, or else those for `*`.
    groups: Vec<Agent>,
    matched_rule: Option<Rule>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Reason {
    AllowRule,
    DisallowRule,
    NoMatchingRule,
    NoMatchingGroup,
    RobotsUnavailable,
    RobotsUnreachable,
}

/// A `User-agent` line.
#[derive(Serialize, JsonSchema)]
struct Agent {
    /// From 1.
    line: usize,
    user_agent: String,
}

/// The longest rule that matches. Of two as long, `allow` wins.
#[derive(Serialize, JsonSchema)]
struct Rule {
    /// From 1.
    line: usize,
    /// `allow` or `disallow`.
    directive: String,
    pattern: String,
}

/// How the file was fetched.
#[derive(Serialize, JsonSchema)]
struct Origin {
    requested_url: String,
    final_url: Option<String>,
    http_status: Option<u16>,
    content_type: Option<String>,
    /// How many bytes were read.
    content_bytes: usize,
    /// Why no answer came.
    error: Option<String>,
    classification: Standing,
    /// What RFC 9309 makes of that.
    meaning: &'static str,
}

/// The words of section 2.3.1 of RFC 9309.
#[derive(Clone, Copy, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Standing {
    Available,
    Unavailable,
    Unreachable,
}

/// A [`CrawlPolicy`] that has passed the gate. With no `crawler`, it is for pagelens.
pub async fn crawl_policy(errand: &Errand<'_>, address: &str, crawler: Option<&str>) -> Result<Value> {
    let work = async {
        let token = token(crawler.unwrap_or(RobotsFile::OWN_TOKEN))?;
        let probe = Probe::start(errand, address).await?;
        Ok(json!(report(&probe, &probe.robots().await, token)))
    };
    errand.browser.gate().pass(Box::pin(work)).await
}

/// A whole user agent would pass for `Mozilla`, and get the rules for `*`.
fn token(crawler: &str) -> Result<&str> {
    let (token, is_one_word) = (RobotsFile::token_of(crawler.trim()), !crawler.trim().contains(char::is_whitespace));
    let why = "That is no product token. Give a crawler's name alone, such as Googlebot, and not its whole user agent.";
    if is_one_word && (1..=LONGEST_TOKEN).contains(&token.len()) { Ok(token) } else { Err(LiveError::invalid(why)) }
}

fn report(probe: &Probe, robots: &RobotsFile, token: &str) -> CrawlPolicy {
    let (ruling, records) = (robots.ruling(&probe.page, token), robots.records());
    let standing = match () {
        () if records.is_some() => Standing::Available,
        () if ruling.is_allowed => Standing::Unavailable,
        () => Standing::Unreachable,
    };
    let records = records.unwrap_or_default();
    let at = |line: usize| records.get(records.partition_point(|record| record.line < line));
    let value = |record: &Record| clip(&probe.conceal(&record.value), LONGEST_VALUE);
    let groups = ruling.agent_lines.iter().filter_map(|&line| Some(Agent { line, user_agent: value(at(line)?) }));
    let rule = ruling.rule_line.and_then(at);
    let reason = match (standing, rule) {
        (Standing::Unavailable, _) => Reason::RobotsUnavailable,
        (Standing::Unreachable, _) => Reason::RobotsUnreachable,
        (_, Some(_)) if ruling.is_allowed => Reason::AllowRule,
        (_, Some(_)) => Reason::DisallowRule,
        (_, None) if ruling.agent_lines.is_empty() => Reason::NoMatchingGroup,
        (_, None) => Reason::NoMatchingRule,
    };
    let sitemaps = records.iter().filter(|record| record.key == "sitemap" && !record.value.is_empty());
    CrawlPolicy {
        schema_version: "pagelens.crawl-policy.v1",
        target_url: probe.page.to_string(),
        product_token: token.into(),
        trust: TRUST,
        decision: Decision {
            allowed: ruling.is_allowed,
            reason,
            groups: probe.listed(groups.collect()),
            matched_rule: rule.map(|rule| Rule { line: rule.line, directive: rule.key.clone(), pattern: value(rule) }),
        },
        crawl_delay_seconds: (!ruling.delay.is_zero()).then_some(ruling.delay.as_secs_f64()),
        sitemaps: probe.listed(sitemaps.map(value).collect()),
        source: origin(robots, standing),
        limits_reached: probe.limits_reached(),
    }
}

fn origin(robots: &RobotsFile, classification: Standing) -> Origin {
    let file = robots.answer.as_ref().ok();
    Origin {
        requested_url: robots.url.to_string(),
        final_url: file.map(|file| file.url.to_string()),
        http_status: file.map(|file| file.status),
        content_type: file.and_then(|file| Some(file.headers.get(CONTENT_TYPE)?.to_str().ok()?.into())),
        content_bytes: file.map_or(0, |file| file.body.len()),
        error: robots.answer.as_ref().err().map(ToString::to_string),
        classification,
        meaning: match classification {
            Standing::Available => "A crawler must follow the rules that it can read (RFC 9309, 2.3.1.1).",
            Standing::Unavailable => "There is no file, so a crawler may fetch anything (RFC 9309, 2.3.1.3).",
            Standing::Unreachable if file.is_some_and(|file| file.status == 429) => {
                "RFC 9309 (2.3.1.3) would let a crawler take 429 for no file. A rate limit does not say that, so it \
                 counts as a server's error, and a crawler must stay out (2.3.1.4)."
            }
            Standing::Unreachable => "The rules are unknown, so a crawler must stay out (RFC 9309, 2.3.1.4).",
        },
    }
}
