//! Holds a tab to the address policy and the limits, wherever its page has taken it.

use url::Url;

use crate::browser::{Page, Stamp, loading};
use crate::driver::answer::{Cause, LiveError, Refusal, Result};
use crate::driver::launch::Browser;
use crate::net::NetError;
use crate::page::{Limits, PageError, Snapshot};

/// Why the address that a tab is at, or failed to load, is refused.
pub async fn refused_address(browser: &Browser, address: &str) -> Option<NetError> {
    let url = Url::parse(address).ok().filter(|url| !matches!(url.scheme(), "about" | "chrome-error"))?;
    let network = browser.network().await.ok()?;
    // An attached browser has no guard, so its address is judged after the fact.
    if browser.options().attaches() || !matches!(url.scheme(), "http" | "https") {
        return network.policy().check(&url).await.err().filter(NetError::is_refusal);
    }
    network.guard().why_failed(&url).filter(NetError::is_refusal)
}

/// A PDF that a page has made counts as from that page's site.
pub fn judged_address<'a>(page: &Page, address: &'a str) -> &'a str {
    address.strip_prefix("blob:").filter(|_| page.shows_made_pdf()).unwrap_or(address)
}

/// Leaves a page that may not be read, and refuses one that is too large to capture.
pub async fn check_before_capture(browser: &Browser, page: &Page, stamp: &Stamp) -> Result<()> {
    let address = judged_address(page, stamp.address());
    // A guest's script may write a page of its own.
    let is_written = page.is_guests() && (address.starts_with("data:") || address.starts_with("blob:"));
    if let Some(refusal) = refused_address(browser, address).await.filter(|_| !is_written) {
        if page.is_guests() {
            return Err(Cause::NotAllowed.says(format!("The page led where pagelens may not go: {refusal}.")).into());
        }
        let went_back = loading::travel(page, -1).await?;
        if !went_back {
            loading::clear(page).await?;
        }
        let now = if went_back { "went back" } else { "is blank" };
        let what = format!("The page led where pagelens may not go, so the tab {now}: {refusal}.");
        return Err(Cause::NotAllowed.says(what).into());
    }
    let (Limits { bytes, nodes, .. }, size) = (browser.options().limits, stamp.size());
    match size {
        (loaded, _) if loaded > bytes => Err(too_large(PageError::TooLarge(bytes))),
        (_, elements) if elements > nodes => Err(too_large(PageError::TooManyNodes(nodes))),
        _ => Ok(()),
    }
}

pub fn check_snapshot(page: &Snapshot, Limits { nodes, depth, .. }: Limits) -> Result<()> {
    if page.node_count() > nodes {
        return Err(too_large(PageError::TooManyNodes(nodes)));
    }
    let is_too_deep = page.ids().any(|node| page.depth(node) > depth && page.is_element(node));
    if is_too_deep { Err(too_large(PageError::TooDeep(depth))) } else { Ok(()) }
}

const UNREAD: &str = "The page was not read";

pub fn too_large(error: PageError) -> LiveError {
    Cause::Limit.says(format!("{UNREAD}: {error}.")).into()
}

/// Whether it is [`too_large`]'s, and nothing has been added to it.
pub fn is_past_limit(refusal: &Refusal) -> bool {
    refusal.cause == Cause::Limit && refusal.what.starts_with(UNREAD)
}
