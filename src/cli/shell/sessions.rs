//! `pagelens sessions` and `pagelens close`. Neither starts a daemon, and both work on those of other versions.

use serde_json::json;

use super::output::Output;
use crate::cli::{Failure, print};
use crate::shell::{Greeting, Link, Place, Reply};

const NONE: &str = "No session is running.";

pub fn list(output: Output) -> Result<(), Failure> {
    let (mut lines, mut entries) = (Vec::new(), Vec::new());
    for place in Place::all()? {
        let name = place.name();
        match Link::open(&place).map(|link| link.map(|link| link.greeting)) {
            Ok(None) => {}
            Ok(Some(Greeting { build, pid, url, idle_seconds, is_busy, .. })) => {
                let state = if is_busy { "busy".into() } else { format!("idle {idle_seconds} s") };
                let other = (build != Greeting::own_build()).then(|| format!("another pagelens ({build})"));
                let parts = [Some(name.into()), Some(format!("process {pid}")), Some(state), other, url.clone()];
                lines.push(parts.into_iter().flatten().collect::<Vec<_>>().join(" | "));
                entries.push(json!({
                    "name": name, "pid": pid, "build": build, "busy": is_busy, "idle_seconds": idle_seconds, "url": url
                }));
            }
            Err(silence) => {
                lines.push(format!("{name} | {silence}"));
                entries.push(json!({"name": name, "error": silence.to_string()}));
            }
        }
    }
    match (output.is_json, lines.is_empty()) {
        (true, _) => print(&json!(entries).to_string()),
        (false, true) => print(NONE),
        (false, false) => print(&lines.join("\n")),
    }
}

/// A session that is not running is as closed as was asked.
pub fn close(place: &Place, output: Output) -> Result<(), Failure> {
    output.show(&match Link::open(place)? {
        Some(link) => link.close()?,
        None => json!(Reply::saying("close", format!("Session {:?} is not running.", place.name()))),
    })
}

/// One that cannot be closed does not keep the others open.
pub fn close_all(output: Output) -> Result<(), Failure> {
    let closing = |place: &Place| Link::open(place).and_then(|link| link.map(Link::close).transpose()).transpose();
    let replies: Vec<_> = Place::all()?.iter().filter_map(closing).collect();
    if replies.is_empty() {
        return output.show(&json!(Reply::saying("close", NONE.into())));
    }
    replies.into_iter().try_for_each(|reply| output.show(&reply?))
}
