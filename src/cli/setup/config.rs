//! `pagelens config`: the settings with which an MCP client starts this very program.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, CommandFactory};
use serde_json::{Value, json};

use crate::cli::{Failure, Pagelens, Settings, print, serve};

#[derive(clap::Args)]
// Or its group's name would clash with that of `serve::Arguments`.
#[group(skip)]
pub struct Arguments {
    /// The program that is to start the server
    client: Client,
    // Parsed so that a wrong flag shows now, and not in the client's log.
    #[command(flatten)]
    _serve: serve::Arguments,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Client {
    ClaudeCode,
    ClaudeDesktop,
    Cursor,
    #[value(alias = "vs-code")]
    Vscode,
    Windsurf,
}

pub fn run(Arguments { client, .. }: &Arguments, settings: &Settings) -> Result<(), Failure> {
    // The server would not start with packs that do not load.
    settings.packs()?;
    let program = std::env::current_exe()
        .map_err(|cause| Failure::Job(format!("cannot tell where this program is installed: {cause}")))?;
    let (program, arguments) = (text(program.as_os_str())?, server_arguments()?);
    print(&format!("{:#}", client.settings(program, &arguments)))?;
    eprintln!("{}", client.directions(program, &arguments));
    Ok(())
}

impl Client {
    fn settings(self, program: &str, arguments: &[String]) -> Value {
        let server = match self {
            Self::ClaudeDesktop | Self::Windsurf => json!({"command": program, "args": arguments}),
            Self::ClaudeCode | Self::Cursor | Self::Vscode => {
                json!({"type": "stdio", "command": program, "args": arguments})
            }
        };
        let list = if matches!(self, Self::Vscode) { "servers" } else { "mcpServers" };
        json!({list: {"pagelens": server}})
    }

    fn directions(self, program: &str, arguments: &[String]) -> String {
        let in_home = |file| under(dirs::home_dir(), file);
        match self {
            Self::ClaudeCode => {
                let words = std::iter::once(program).chain(arguments.iter().map(String::as_str));
                format!(
                    "Merge this into .mcp.json in a project. For all projects, run:\n  \
                     claude mcp add --scope user pagelens -- {}",
                    words.map(shell_word).collect::<Vec<_>>().join(" ")
                )
            }
            Self::ClaudeDesktop => format!(
                "Merge this into {} (Settings > Developer > Edit Config), then restart Claude Desktop.",
                under(dirs::config_dir(), "Claude/claude_desktop_config.json")
            ),
            Self::Cursor => {
                format!("Merge this into .cursor/mcp.json in a project, or {} for all.", in_home(".cursor/mcp.json"))
            }
            Self::Vscode => "Merge this into .vscode/mcp.json in a project. \
                             For all projects, the command \"MCP: Open User Configuration\" opens the file."
                .into(),
            Self::Windsurf => format!(
                "Merge this into {}, then restart Windsurf.\nWhere it is named Devin Desktop, the file is {}.",
                in_home(".codeium/windsurf/mcp_config.json"),
                if cfg!(windows) {
                    under(dirs::config_dir(), "devin/mcp_config.json")
                } else {
                    in_home(".config/devin/mcp_config.json")
                }
            ),
        }
    }
}

/// `serve` and the flags on this command line. Variables are left out: they may hold what no file should.
fn server_arguments() -> Result<Vec<String>, Failure> {
    let mut program = Pagelens::command();
    let matches = program.get_matches_mut();
    let (name, given) = matches.subcommand().expect("this command is running");
    let flags = program.find_subcommand(name).expect("it was just matched").get_arguments();
    let mut arguments = vec!["serve".to_owned()];
    for flag in flags {
        arguments.extend(spelt_again(flag, given)?);
    }
    if arguments.iter().any(|argument| argument == "--transport=http") {
        let why = "a client starts the server over stdio; leave out --transport, or give the client the address \
                   of a running `pagelens serve --transport http`";
        return Err(Failure::Usage(why.into()));
    }
    Ok(arguments)
}

fn spelt_again(flag: &Arg, given: &ArgMatches) -> Result<Vec<String>, Failure> {
    let id = flag.get_id().as_str();
    let typed = given.try_contains_id(id).is_ok() && given.value_source(id) == Some(ValueSource::CommandLine);
    let Some(name) = flag.get_long().filter(|_| typed) else { return Ok(Vec::new()) };
    if !flag.get_action().takes_values() {
        return Ok(vec![format!("--{name}")]);
    }
    let values = given.get_raw(id).into_iter().flatten();
    values.map(|value| Ok(format!("--{name}={}", text(from_anywhere(flag, value.as_ref()).as_os_str())?))).collect()
}

/// Makes a path absolute, since a client starts the server in a folder of its own choice.
fn from_anywhere(flag: &Arg, value: &Path) -> PathBuf {
    let is_path = match flag.get_value_names().and_then(|names| Some(names.first()?.as_str())) {
        Some("DIR" | "FILE") => true,
        // A bare name is a program on the search path.
        Some("PATH") => value.components().count() > 1,
        _ => false,
    };
    std::path::absolute(value).ok().filter(|_| is_path).unwrap_or_else(|| value.into())
}

fn text(value: &OsStr) -> Result<&str, Failure> {
    let unfit = || Failure::Job(format!("{} is not UTF-8, so JSON cannot hold it; rename it", value.display()));
    value.to_str().ok_or_else(unfit)
}

fn under(folder: Option<PathBuf>, file: &str) -> String {
    file.split('/').fold(folder.unwrap_or_else(|| "~".into()), |path, part| path.join(part)).display().to_string()
}

fn shell_word(word: &str) -> String {
    if word.chars().all(|letter| letter.is_alphanumeric() || "/-_.=:".contains(letter)) {
        word.into()
    } else {
        format!("'{}'", word.replace('\'', if cfg!(windows) { "''" } else { r"'\''" }))
    }
}
