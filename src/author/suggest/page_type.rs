//! Writes the signal by which the addresses of some pages settle their type.

use crate::diagnostic::{Diagnostic, did_you_mean};
use crate::extract::learn::search::Prompt;
use crate::extract::learn::search::lead::Lead;

/// The weight that the reference gives a site's own signal.
const WEIGHT: &str = "+30";

pub fn rules(name: &str, pages: &[&Prompt]) -> Result<Vec<Lead>, Diagnostic> {
    let types = &pages[0].analysis.rules.types;
    if types.get(name).is_none() {
        let help = did_you_mean(name, types.iter().map(|(known, _)| known));
        let help = help.unwrap_or_else(|| format!("start it with `rules new type {name}`"));
        return Err(Diagnostic::error(format!("no pack has a type `{name}`")).help(help));
    }
    let paths = pages.iter().map(|page| Some(page.analysis.document().tree.address()?.path()));
    let Some(paths) = paths.collect::<Option<Vec<_>>>() else {
        let fault = Diagnostic::error("a page's type is told by its address, which is not known");
        return Err(fault.help("give it with --url".to_owned()));
    };
    let lead = |pattern| Lead::whole("address", format!("{WEIGHT} if path('{pattern}')"), 0);
    Ok(pattern(&paths).map(lead).into_iter().collect())
}

/// The folders that the paths share, without ids; or the one short path that they all have.
fn pattern(paths: &[&str]) -> Option<String> {
    let parts: Vec<Vec<&str>> = paths.iter().map(|path| path.trim_matches('/').split('/').collect()).collect();
    let is_shared = |at: usize| {
        let is_word = !parts[0][at].contains(|c: char| c.is_ascii_digit() || "'*#".contains(c));
        is_word && parts.iter().all(|own| own[at] == parts[0][at])
    };
    let depth = parts.iter().map(Vec::len).min()?;
    if depth == 1 {
        return (is_shared(0) && paths.iter().all(|path| *path == paths[0])).then(|| paths[0].to_owned());
    }
    let last = (0..depth - 1).rfind(|&at| is_shared(at))?;
    let folders: Vec<&str> = (0..=last).map(|at| if is_shared(at) { parts[0][at] } else { "*" }).collect();
    Some(format!("/{}/*", folders.join("/")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_keeps_the_folders_that_are_no_ids() {
        assert_eq!(pattern(&["/jobs/2041/potter"]).as_deref(), Some("/jobs/*"));
        assert_eq!(pattern(&["/en/c/pots/", "/de/c/tassen/"]).as_deref(), Some("/*/c/*"));
        assert_eq!(pattern(&["/search"]).as_deref(), Some("/search"));
        assert_eq!(pattern(&["/pots", "/cups"]), None);
        assert_eq!(pattern(&["/2041/potter"]), None);
    }
}
