//! `rules add`, `rules list` and `rules remove`.

use super::{Failure, Settings, print};
use crate::author::installed;
use crate::cli::settings::user_folder;
use crate::pack::Plan;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Check packs, and copy them to your config folder, where every pagelens command finds them.
    Add {
        /// A pack file, a folder, or the address of a git repository. Give it again to update
        source: String,
        /// Replace packs of the same name that are your own, edited or from elsewhere. A copy of each is kept
        #[arg(long)]
        force: bool,
    },
    /// List the packs in your config folder, and say why any is left out.
    List,
    /// Take packs out of your config folder. A copy of each is kept.
    Remove {
        /// A pack's name, host or path as `rules list` shows it, or a source that was added
        #[arg(value_name = "NAME", required = true)]
        names: Vec<String>,
    },
}

pub fn run(command: &Command, settings: &Settings) -> Result<(), Failure> {
    let folder = user_folder().ok_or_else(|| Failure::Job("this user has no config folder; set HOME".into()))?;
    // What is kept must load wherever it is used, so no flag of this one run has a say.
    let plan = Plan { user_folder: Some(folder.clone()), ..Plan::default() };
    print(&match command {
        Command::Add { source, force } => installed::add(&folder, &plan, source, *force)?,
        Command::List => installed::list(&folder, &plan.user_packs()),
        Command::Remove { names } => installed::remove(&folder, &plan, names)?,
    })?;
    if settings.pack_plan().user_folder.is_none() {
        eprintln!("warning: with --no-user-packs or PAGELENS_NO_USER_PACKS, these packs are not used");
    }
    Ok(())
}
