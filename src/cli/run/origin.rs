//! `--origin`: runs a plan on another copy of its site.

use url::{Position, Url};

use crate::plan::Plan;
use crate::replay::Report;

pub fn parse(text: &str) -> Result<String, String> {
    let url = Url::parse(text).ok().filter(|url| url.origin().is_tuple() && url.path() == "/" && url.query().is_none());
    url.map(|url| url.origin().ascii_serialization()).ok_or_else(|| "give a scheme and a host, with no path".into())
}

/// Gives the origin that the plan had.
pub fn move_to(plan: &mut Plan, origin: &str) -> Option<String> {
    let mut recorded = None;
    for written in plan.steps.iter_mut().filter_map(|step| step.url.as_mut()) {
        let Ok(url) = Url::parse(written) else { continue };
        if *recorded.get_or_insert_with(|| url.origin()) == url.origin() {
            // Parsing spells the mark of a value that was left out in a way that validation would miss.
            if !written.contains(crate::page::MASK) {
                *written = format!("{origin}{}", &url[Position::BeforePath..]);
            }
        }
    }
    recorded.map(|origin| origin.ascii_serialization())
}

/// Keeps the other origin out of the links that were healed there.
pub fn move_back(report: &mut Report, origin: &str, recorded: &str) {
    let mends = report.steps.iter_mut().flat_map(|entry| &mut entry.mends);
    for link in mends.filter_map(|mend| mend.control.link.as_mut()) {
        if let Some(url) = Url::parse(link).ok().filter(|url| url.origin().ascii_serialization() == origin) {
            *link = format!("{recorded}{}", &url[Position::BeforePath..]);
        }
    }
}
