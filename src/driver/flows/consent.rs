//! Answers a cookie banner by the packs' flows, which are named `consent.reject.PROVIDER` and `consent.accept.PROVIDER`.

use std::time::Duration;

use super::run::run_flow;
use crate::browser::lock;
use crate::driver::answer::Result;
use crate::driver::launch::Consent;
use crate::driver::tab::Tab;
use crate::driver::view::View;

/// A banner is not worth a longer wait: the agent can still answer it.
const PATIENCE: Duration = Duration::from_millis(1200);

/// Answers the page's banner unless that has been tried, and says whether it tried now.
pub async fn settle_consent(tab: &mut Tab, view: &View) -> Result<bool> {
    let options = tab.browser.options();
    let usual = if options.has_own_profile() { Consent::Leave } else { Consent::Reject };
    let (verb, done) = match options.consent.unwrap_or(usual) {
        Consent::Leave => return Ok(false),
        Consent::Reject => ("reject", "rejected"),
        Consent::Accept => ("accept", "accepted"),
    };
    let prefix = format!("consent.{verb}.");
    let flows: Vec<_> =
        view.study.consent_flows.iter().filter_map(|name| Some((name, name.strip_prefix(&prefix)?))).collect();
    if flows.is_empty() || lock(&tab.memory).load().is_none_or(|load| load.consent.is_some()) {
        return Ok(false);
    }
    // Noted first, so that no click is sent again even if this call is cancelled.
    note_consent(tab, format!("left as it is; no safe way to {verb} was found"));
    for (flow, provider) in flows {
        let report = run_flow(tab, flow, None, PATIENCE).await?;
        match report.failure {
            _ if !report.has_acted => continue,
            None => note_consent(tab, format!("{done} cookies ({provider})")),
            Some(_) => note_consent(tab, format!("tried to {verb} cookies ({provider}), but the banner stayed")),
        }
        break;
    }
    Ok(true)
}

/// Answers a banner that came after the page was mapped, if it lies over the control about to be used.
pub async fn clear_late_banner(tab: &mut Tab, reference: u32) -> Result<()> {
    let view = tab.glance().await?;
    if view.controls().iter().any(|control| control.reference == reference && control.covered) {
        settle_consent(tab, &view).await?;
    }
    Ok(())
}

fn note_consent(tab: &mut Tab, account: String) {
    if let Some(load) = lock(&tab.memory).load() {
        load.consent = Some(account);
    }
}
