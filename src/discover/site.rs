//! The report of all that a site publishes for programs.

use indexmap::IndexSet;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value, json};

use super::ard::{self, Ard, Named};
use super::check::{Check, Outcome};
use super::llms::{self, LlmsTxt};
use super::probe::{Errand, Probe, TRUST, opens_as_html};
use super::sitemaps::{self, SitemapFile};
use crate::driver::answer::Result;
use crate::net::RobotsFile;

/// What a site publishes for programs.
#[derive(Serialize, JsonSchema)]
pub struct Discovery {
    /// `pagelens.discover.v1`. Keys may be added under one version.
    schema_version: &'static str,
    /// The address that was asked about.
    url: String,
    trust: &'static str,
    checked: Checked,
    /// Each limit that left something unread or unlisted.
    limits_reached: Vec<String>,
    robots_txt: Check,
    ard: Ard,
    llms_txt: LlmsTxt,
    llms_full_txt: LlmsTxt,
    sitemaps: Vec<SitemapFile>,
}

/// How many of the places could be checked.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Checked {
    All,
    Some,
    /// At most robots.txt.
    None,
}

/// A [`Discovery`] that has passed the gate. Fails if no answer came at all.
pub async fn discover(errand: &Errand<'_>, address: &str) -> Result<Value> {
    let work = async {
        let probe = &Probe::start(errand, address).await?;
        let robots = probe.robots().await;
        let robots_txt = check_of(probe, &robots);
        let named = |key| named_in(&robots, &robots_txt, key);
        let (ard, llms_txt, llms_full_txt, sitemaps) = tokio::join!(
            ard::look(probe, named("Agentmap")),
            llms::look(probe, "/llms.txt"),
            llms::look(probe, "/llms-full.txt"),
            sitemaps::look(probe, named("Sitemap").unwrap_or_default()),
        );

        let checks = ard.checks.iter().map(|place| &place.check).chain(sitemaps.iter().map(|file| &file.check));
        let checks: Vec<_> = checks.chain([&llms_txt.check, &llms_full_txt.check]).collect();
        if let (Err(error), true) = (robots.answer, checks.iter().all(|check| check.status.is_none())) {
            return Err(error.into());
        }
        let is_open = |check: &&Check| check.outcome == Outcome::Unchecked;
        let checked = match () {
            () if !checks.iter().any(is_open) => Checked::All,
            () if checks.iter().filter(|check| check.url != robots_txt.url).all(is_open) => Checked::None,
            () => Checked::Some,
        };
        Ok(json!(Discovery {
            schema_version: "pagelens.discover.v1",
            url: probe.page.to_string(),
            trust: TRUST,
            checked,
            limits_reached: probe.limits_reached(),
            robots_txt,
            ard,
            llms_txt,
            llms_full_txt,
            sitemaps,
        }))
    };
    errand.browser.gate().pass(Box::pin(work)).await
}

fn check_of(probe: &Probe, robots: &RobotsFile) -> Check {
    let file = match &robots.answer {
        Ok(file) => file,
        Err(error) => return Check::failed(&robots.url, error),
    };
    let check = Check::answered(&robots.url, &file.url, file.status);
    match () {
        () if !probe.is_secure_enough(&file.url) => Probe::refuse_in_clear(check),
        () if check.outcome == Outcome::Found && opens_as_html(&file.body) => check.with_page_in_its_place(),
        () => check,
    }
}

/// The addresses on the lines with a key, each once.
fn named_in(robots: &RobotsFile, check: &Check, key: &str) -> Named {
    let (Ok(file), Outcome::Found) = (&robots.answer, check.outcome) else { return Err(check.clone()) };
    let records = robots.records().unwrap_or_default().into_iter();
    let values: IndexSet<_> =
        records.filter(|line| line.key.eq_ignore_ascii_case(key)).map(|line| line.value).collect();
    if values.is_empty() {
        return Err(check.clone().ending(Outcome::Absent, format!("robots.txt has no {key} line")));
    }
    Ok(values.iter().map(|value| Probe::resolve(&file.url, value)).collect())
}
