//! The page that a shell session has open.

use crate::cli::{Failure, Settings};
use crate::shell::{Greeting, Link, Place};
use crate::{Packs, Snapshot};

/// The page as it is now, and this command's packs laid over the session's. It starts no session.
pub fn open_page(name: Option<&str>, settings: &Settings) -> Result<(Snapshot, Packs), Failure> {
    // Not by clap, for which the variable would conflict with a page as the flag does.
    let usual = std::env::var("PAGELENS_SESSION").unwrap_or_else(|_| "default".into());
    let name = &Place::parse_name(name.unwrap_or(&usual)).map_err(Failure::Usage)?;
    let Some(mut link) = Link::open(&Place::of(name)?)? else {
        return Err(Failure::Usage(format!(
            "name a page: an address, a file, or `-` for standard input. \
             Session {name:?} is not running, and `pagelens open URL` would start it"
        )));
    };
    if link.greeting.build != Greeting::own_build() {
        return Err(Failure::Usage(format!(
            "session {name:?} was started by another pagelens; end it with `pagelens close --session {name}`"
        )));
    }
    settings.har.refuse_with("the extraction of a session's page")?;
    let reply = link.page()?;
    let Some(snapshot) = reply["result"]["snapshot"].as_str() else {
        return Err(Failure::Job(reply["text"].as_str().unwrap_or_default().to_owned()));
    };
    for caution in reply["result"]["cautions"].as_array().into_iter().flatten().filter_map(|line| line.as_str()) {
        tracing::warn!("{}", crate::text::printable(caution));
    }
    // The session has held the page to its limits, and a snapshot is larger than its page.
    let limits = crate::Limits { bytes: snapshot.len(), nodes: snapshot.len(), ..settings.limits.limits() };
    let page = Snapshot::from_bytes_within(snapshot.as_bytes(), None, &limits);
    let (mut plan, flags) = (settings.pack_plan(), &link.greeting.flags);
    plan.folders.splice(..0, flags.get("packs").into_iter().flatten().map(Into::into));
    Ok((page.map_err(|cause| Failure::Job(cause.to_string()))?, plan.load()?))
}
