//! `pagelens skill`: the text that teaches a coding agent the shell session, and the places where agents look for it.

use std::path::PathBuf;

use crate::author::edit::{must_be_replaceable, replace_file};
use crate::cli::setup::lasting;
use crate::cli::{Failure, print};

const TEXT: &str = include_str!("SKILL.md");
/// Every release's text has this line.
const MARK: &str = "\n  made-by: pagelens ";

#[derive(clap::Args)]
pub struct Arguments {
    /// Write it to your home folder, where Claude Code, Codex and Cursor look
    #[arg(long)]
    install: bool,
    /// Write it under the current folder instead, for one project
    #[arg(long, requires = "install")]
    project: bool,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let mut text = TEXT.replace("VERSION", env!("CARGO_PKG_VERSION"));
    if !arguments.install {
        return print(&text);
    }
    let files = folders(arguments.project)?.map(|(agents, folder)| (agents, folder.join("skills/pagelens/SKILL.md")));
    files.iter().try_for_each(|(_, file)| must_be_replaceable(file, "skill", |old| old.contains(MARK)))?;
    match (lasting::is_on_search_path(), arguments.project) {
        (true, _) => {}
        // A project's files are shared with other machines.
        (false, true) => tracing::warn!("the skill runs `pagelens`, which is not on your PATH"),
        (false, false) => {
            text += &format!("- If the shell has no `pagelens`, run `{}`.\n", lasting::program()?.display())
        }
    }
    files.iter().try_for_each(|(_, file)| replace_file(file, text.as_bytes()))?;
    print(&files.map(|(agents, file)| format!("wrote {} for {agents}\n", file.display())).concat())
}

fn folders(is_for_project: bool) -> Result<[(&'static str, PathBuf); 2], Failure> {
    let homeless = || Failure::Job("this user has no home folder; add --project".into());
    let root = if is_for_project { PathBuf::new() } else { dirs::home_dir().ok_or_else(homeless)? };
    let moved = std::env::var_os("CLAUDE_CONFIG_DIR").filter(|folder| !is_for_project && !folder.is_empty());
    let claude = moved.map_or_else(|| root.join(".claude"), PathBuf::from);
    Ok([("Claude Code", claude), ("Codex and Cursor", root.join(".agents"))])
}
