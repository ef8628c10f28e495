//! `pagelens mcp`: the tools that Plasmate's SDKs call. They pass no flags, so each has a variable.

use super::serve::{ScriptFlags, host};
use super::{Failure, Settings};
use crate::Toolset;
use crate::plasmate::{Setup, serve_stdio};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    scripts: ScriptFlags,
    /// Sessions open at once
    #[arg(long, env = "PAGELENS_MAX_SESSIONS", value_name = "N", default_value_t = 32, value_parser = clap::value_parser!(u16).range(1..))]
    max_sessions: u16,
}

pub fn run(arguments: &Arguments, settings: &Settings) -> Result<(), Failure> {
    let options = arguments.scripts.options(&[Toolset::Inspect], settings);
    let plain_fetch =
        settings.browser.check_plain_fetch().map_err(|why| why.replace("--no-browser", "`javascript: false`"));
    let setup = Setup { max_sessions: arguments.max_sessions.into(), plain_fetch };
    host(settings, options, false, async |browser, stop| serve_stdio(browser, setup, stop).await.map_err(Failure::Job))
}
