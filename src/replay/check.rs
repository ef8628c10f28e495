//! The checks of a plan: expressions of the rule language, on the live page.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::{Instant, sleep};

use crate::author::Prompt;
use crate::author::record::scrub;
use crate::diagnostic::{Diagnostic, Place, Source};
use crate::driver::{Cause, LiveError, Session};
use crate::dsl;
use crate::pack::{RuleSet, Selection};

const POLL: Duration = Duration::from_millis(200);

/// Type-checks an expression for a page of this host. Its platform is not known yet, so any platform's names will do.
pub fn compile(text: &str, rules: &RuleSet, host: Option<&str>) -> Result<(), Diagnostic> {
    let site = host.and_then(|host| rules.site_for(host));
    let selection = Selection { site, platforms: (0..rules.platforms.len()).collect(), locale: None };
    dsl::compile(text, None, &mut rules.names(&selection)).map(drop).map_err(|fault| {
        let source = Arc::new(Source { name: "check".into(), text: text.into() });
        Diagnostic::error(fault.message).at(Place::new(source, fault.span)).help(fault.help)
    })
}

/// Whether an expression comes to hold within `limit`.
pub async fn await_holding(session: &mut Session, expression: &str, limit: Duration) -> Result<bool, LiveError> {
    let start = Instant::now();
    loop {
        let (rules, page, text) =
            (session.browser().packs().current(), session.snapshot(None).await?, expression.to_owned());
        // On a page that is not scrubbed, one check after another could spell out what the map masks.
        let holds = move || Prompt::new(&scrub(&page, &rules), &rules).value(&text).map(|(value, _)| value.holds());
        let held = tokio::task::spawn_blocking(holds)
            .await
            .map_err(|_| LiveError::bug())?
            .map_err(|fault| Cause::Argument.says("The check has a fault.").about(fault.to_string()))?;
        if held || start.elapsed() >= limit {
            return Ok(held);
        }
        sleep(POLL).await;
    }
}
