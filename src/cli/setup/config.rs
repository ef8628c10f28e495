//! `pagelens config`: the settings with which an MCP client starts this very program.

use std::path::PathBuf;

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, CommandFactory};
use serde_json::{Value, json};

use super::lasting;
use crate::cli::settings::again::{self, text};
use crate::cli::settings::secrets::spells_credential;
use crate::cli::{Failure, Pagelens, Settings, print, serve};

const CLAUDE_FILE: &str = "Claude/claude_desktop_config.json";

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
    let program = lasting::program()?;
    let server = Server::as_given(text(program.as_os_str())?)?;
    print(&format!("{:#}", client.settings(&server)))?;
    eprintln!("{}", client.directions(&server));
    for Withheld { flag, variable } in &server.withheld {
        let step = match client {
            Client::ClaudeDesktop => format!("Write it in as the value of {variable}."),
            _ => format!("Set the variable {variable} to it where the client starts."),
        };
        eprintln!("The value of --{flag} holds a credential, so it is left out. {step}");
    }
    Ok(())
}

/// How the server is started.
struct Server<'a> {
    program: &'a str,
    arguments: Vec<String>,
    withheld: Vec<Withheld>,
}

/// A flag whose value must not end up in a file that is shared, and the variable that takes its place.
struct Withheld {
    flag: String,
    variable: String,
}

impl Client {
    fn settings(self, Server { program, arguments, withheld }: &Server) -> Value {
        let mut server = match self {
            Self::ClaudeDesktop | Self::Windsurf => json!({"command": program, "args": arguments}),
            Self::ClaudeCode | Self::Cursor | Self::Vscode => {
                json!({"type": "stdio", "command": program, "args": arguments})
            }
        };
        // The server refuses an empty value and a placeholder, so it cannot start without its proxy.
        for Withheld { flag, variable } in withheld {
            server["env"][variable] = Value::String(match self {
                Self::ClaudeCode => format!("${{{variable}}}"),
                Self::Cursor | Self::Vscode | Self::Windsurf => format!("${{env:{variable}}}"),
                Self::ClaudeDesktop => format!("<the value of --{flag}>"),
            });
        }
        let list = if matches!(self, Self::Vscode) { "servers" } else { "mcpServers" };
        json!({list: {"pagelens": server}})
    }

    fn directions(self, Server { program, arguments, withheld }: &Server) -> String {
        let in_home = |file| under(dirs::home_dir(), file);
        match self {
            Self::ClaudeCode => {
                let words = std::iter::once(*program).chain(arguments.iter().map(String::as_str));
                let sigil = if cfg!(windows) { "$env:" } else { "$" };
                let variables =
                    withheld.iter().map(|Withheld { variable, .. }| format!(" --env \"{variable}={sigil}{variable}\""));
                format!(
                    "Merge this into .mcp.json in a project. For all projects, run:\n  \
                     claude mcp add --scope user pagelens{} -- {}",
                    variables.collect::<Vec<_>>().concat(),
                    words.map(shell_word).collect::<Vec<_>>().join(" ")
                )
            }
            Self::ClaudeDesktop => match packaged_claude() {
                Some(folder) => format!(
                    "Merge this into {}, then restart Claude Desktop.\n\
                     Its Edit Config button may open another file, which this build does not read.",
                    under(Some(folder), CLAUDE_FILE)
                ),
                None => format!(
                    "Merge this into {} (Settings > Developer > Edit Config), then restart Claude Desktop.",
                    under(dirs::config_dir(), CLAUDE_FILE)
                ),
            },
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

/// What Claude Desktop takes for `%APPDATA%` if it is installed as an MSIX package, as it is by default on Windows.
fn packaged_claude() -> Option<PathBuf> {
    let packages = dirs::data_local_dir()?.join("Packages").read_dir().ok()?.flatten();
    let own = packages.filter(|package| package.file_name().to_string_lossy().starts_with("Claude_"));
    own.map(|package| package.path().join("LocalCache").join("Roaming")).find(|folder| folder.join("Claude").is_dir())
}

impl<'a> Server<'a> {
    /// With `serve` and the flags on this command line. Variables are left out: they may hold what no file should.
    fn as_given(program: &'a str) -> Result<Self, Failure> {
        let mut command = Pagelens::command();
        let matches = command.get_matches_mut();
        let (name, given) = matches.subcommand().expect("this command is running");
        let (mut arguments, mut withheld) = (vec!["serve".to_owned()], Vec::new());
        for flag in command.find_subcommand(name).expect("it was just matched").get_arguments() {
            let spelt = spelt_again(flag, given)?;
            // Its variable holds one header only, so it cannot stand in.
            if flag.get_long() == Some("header") {
                if spelt.iter().any(|word| spells_credential(word.trim_start_matches("--header="))) {
                    let why = "a --header holds a credential, which no settings file should; move it under `headers` \
                               in --secrets FILE";
                    return Err(Failure::Usage(why.into()));
                }
                arguments.extend(spelt);
                continue;
            }
            let variable = flag.get_env().filter(|_| {
                flag.is_hide_env_values_set() && spelt.iter().any(|word| is_header(flag) || holds_credential(word))
            });
            match flag.get_long().zip(variable) {
                Some((flag, variable)) => {
                    withheld.push(Withheld { flag: flag.into(), variable: text(variable)?.into() })
                }
                None => arguments.extend(spelt),
            }
        }
        if arguments.iter().any(|argument| argument == "--transport=http") {
            let why = "a client starts the server over stdio; leave out --transport, or give the client the address \
                       of a running `pagelens serve --transport http`";
            return Err(Failure::Usage(why.into()));
        }
        if arguments.iter().any(|argument| argument.starts_with("--protocol=") && argument != "--protocol=mcp") {
            return Err(Failure::Usage("these clients speak MCP; leave out --protocol".into()));
        }
        Ok(Self { program, arguments, withheld })
    }
}

fn is_header(flag: &Arg) -> bool {
    flag.get_value_names().is_some_and(|names| names.iter().any(|name| name.as_str() == "HEADER"))
}

/// Whether an address has more than a host and a port. A hosted browser's key is often in its path or query.
fn holds_credential(address: &str) -> bool {
    address.split_once("://").map_or(address, |(_, rest)| rest).trim_end_matches('/').contains(['@', '/', '?'])
}

fn spelt_again(flag: &Arg, given: &ArgMatches) -> Result<Vec<String>, Failure> {
    let is_typed = flag.get_long().is_some() && again::source(flag, given) == Some(ValueSource::CommandLine);
    Ok(if is_typed { again::words(flag, &again::values(flag, given)?) } else { Vec::new() })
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
