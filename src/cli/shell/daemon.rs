//! `pagelens daemon NAME`: reads its flags from standard input, says when it listens, and serves.

use std::time::Duration;

use clap::{CommandFactory, Parser};

use super::flags::{Flags, words};
use crate::cli::serve::host;
use crate::cli::{Failure, Pagelens, print};
use crate::shell::{Daemon, Place, with_command_names};
use crate::tools::Toolbox;

pub fn run(name: &str) -> Result<(), Failure> {
    let place = Place::of(&Place::parse_name(name).map_err(Failure::Usage)?)?;
    let flags: Flags = serde_json::from_reader(std::io::stdin().lock())
        .map_err(|_| Failure::Usage("a session's first command starts its daemon; run `pagelens open URL`".into()))?;
    let line = [vec![env!("CARGO_PKG_NAME").into()], words(&Pagelens::command(), &flags), vec!["sessions".into()]];
    let Pagelens { session, settings, .. } = Pagelens::try_parse_from(line.concat())
        .map_err(|fault| Failure::Usage(fault.to_string().trim_start_matches("error: ").into()))?;
    // Neither Ctrl-C nor the closing of a terminal is meant for it.
    #[cfg(unix)]
    rustix::process::setsid().ok();
    let (toolsets, idle) = (session.toolsets(), Duration::from_secs(session.session_idle.into()));
    host(&settings, session.scripts.options(toolsets, &settings), false, async |browser, stop| {
        let toolbox = Toolbox::new(browser.session(), toolsets, with_command_names);
        let daemon = Daemon::listen(place, toolbox, flags, stop)?;
        // It serves though the command that started it has gone.
        print("ready").ok();
        daemon.serve(browser, idle).await;
        Ok(())
    })
}
