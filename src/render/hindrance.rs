//! Tells a page from a wall or an error that stands in its place.

use super::PageAnalysis;
use crate::engine::Wait;
use crate::page::Snapshot;

/// Each type of page that is no content, with a barrier that makes it so.
const STAND_INS: [(&str, &str); 4] =
    [("blocked", "bot_blocked"), ("blocked", "region_restricted"), ("login", "login_required"), ("error", ERROR)];
const ERROR: &str = "error_page";

/// What came in place of a page.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[error("{why}")]
pub struct Hindrance {
    /// The kind of its barrier.
    pub kind: &'static str,
    why: String,
}

impl PageAnalysis<'_> {
    /// The wall or the error that this page is, by its type or its status.
    pub(crate) fn hindrance(&self) -> Option<Hindrance> {
        let (barriers, status) = (self.analysis.barrier_kinds(), why_no_content(self.analysis.document().tree));
        // Most pages have no such barrier, and their type need not be worked out.
        let is_it = |(page_type, kind): &(&str, &str)| {
            barriers.iter().any(|own| own == kind) && self.analysis.page_type() == *page_type
        };
        match STAND_INS.into_iter().find(is_it).map(|(_, kind)| kind) {
            None | Some(ERROR) if status.is_some() => status.map(|why| Hindrance { kind: ERROR, why }),
            kind => kind.map(|kind| Hindrance {
                kind,
                why: format!("the page is no content but the barrier {kind}; its map shows what it says"),
            }),
        }
    }
}

/// For a page that came with an error's status.
pub fn why_no_content(page: &Snapshot) -> Option<String> {
    let status = page.status().filter(|status| *status >= 400)?;
    let next_step = match (status, Wait::of(page)) {
        (_, Some(wait)) => format!("wait {}, and try again", wait.worded()),
        (408 | 429 | 500.., _) => "try later".into(),
        (401 | 403, _) => "the site wants a login, or turns this visitor away".into(),
        _ => "check the address".into(),
    };
    Some(format!("the server answered with status {status}, so the page is no content; {next_step}"))
}
