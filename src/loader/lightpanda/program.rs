//! Finds Lightpanda, and tells which settings it cannot honour.

use std::io::Read;
use std::path::{Path, PathBuf};

use crate::BrowserOptions;
use crate::loader::engine::chromium_only;

const NAME: &str = "lightpanda";
pub const HOW_TO_INSTALL: &str = "Install it with `pip install lightpanda`, or name its program with --lightpanda";

pub fn find(named: Option<&Path>) -> Result<PathBuf, String> {
    if cfg!(not(unix)) {
        return Err("pagelens runs Lightpanda only on Linux and macOS. Use another --engine, or WSL".into());
    }
    let found = which::which(named.unwrap_or(Path::new(NAME))).map_err(|_| match named {
        Some(path) => format!("{} is no program, so Lightpanda cannot run. {HOW_TO_INSTALL}", path.display()),
        None => format!("Lightpanda is not on the PATH. {HOW_TO_INSTALL}"),
    })?;
    Ok(behind_launcher(&found).unwrap_or(found))
}

/// pip puts a Python script on the `PATH`, whose start takes as long as a page does.
fn behind_launcher(found: &Path) -> Option<PathBuf> {
    let mut opening = String::new();
    std::fs::File::open(found).ok()?.take(1024).read_to_string(&mut opening).ok()?;
    if !opening.contains("from lightpanda.cli import") {
        return None;
    }
    let libraries = found.canonicalize().ok()?.parent()?.parent()?.join("lib").read_dir().ok()?;
    let packages =
        libraries.flatten().flat_map(|python| ["site-packages", "dist-packages"].map(|name| python.path().join(name)));
    let mut programs: Vec<_> = packages.filter_map(|folder| which::which(folder.join(NAME).join(NAME)).ok()).collect();
    // Of several, only the script knows its own.
    programs.pop().filter(|_| programs.is_empty())
}

pub fn check_settings(options: &BrowserOptions) -> Result<(), String> {
    let agent = options.emulation.user_agent.as_ref().map(|agent| agent.to_string().to_ascii_lowercase());
    let own = [
        // It can send a header only to every host, and takes it only on its command line.
        ("--secrets", !options.secrets.access().is_empty()),
        // It refuses to pass for another browser.
        ("a --user-agent with \"Mozilla\" in it", agent.is_some_and(|agent| agent.contains("mozilla"))),
    ];
    match chromium_only(options).or(own.into_iter().find_map(|(flag, is_given)| is_given.then_some(flag))) {
        Some(flag) => Err(format!("Lightpanda cannot honour {flag}; leave it out, or use --engine auto or chromium")),
        None => Ok(()),
    }
}
