//! The `pagelens` and `rules` programs: parses flags, calls down, and turns failures into exit statuses.

#[cfg(feature = "crawl")]
mod crawl;
#[cfg(feature = "discover")]
mod discover;
mod extract;
mod list;
mod map;
#[cfg(feature = "plasmate")]
mod mcp;
mod output;
mod rules;
#[cfg(feature = "plans")]
mod run;
mod serve;
mod settings;
mod setup;
mod shell;
mod source;
mod table;
#[cfg(feature = "plans")]
mod watch;

use std::io::Write;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use settings::{Settings, logging};
use setup::{completions, config, doctor};
use shell::skill;

use crate::text::{printable, scrub};

/// Eyes and hands on the web for AI agents.
#[derive(Parser)]
#[command(name = "pagelens", version, mut_subcommands = shell::with_session_flags)]
struct Pagelens {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    session: shell::SessionFlags,
    #[command(flatten)]
    settings: Settings,
}

#[derive(Subcommand)]
enum Command {
    /// Print the map of a page: an address, a file, or `-` for standard input.
    #[command(visible_alias = "build")]
    Map(map::Arguments),
    /// Print a page's data as JSON or CSV: by a JSON Schema, expressions or examples, or its tables.
    Extract(extract::Arguments),
    /// Go through a site, and write a record for each page: its map, its Markdown or an extraction.
    #[cfg(feature = "crawl")]
    Crawl(crawl::Arguments),
    /// Serve the MCP tools to a client.
    Serve(serve::Arguments),
    /// Serve the MCP tools that Plasmate's SDKs call. They start this themselves.
    #[cfg(feature = "plasmate")]
    Mcp(mcp::Arguments),
    /// Replay a recorded plan with no model, and print a JSON report.
    #[cfg(feature = "plans")]
    Run(run::Arguments),
    /// Poll pages, and print a line when a field such as a price or a stock changes.
    #[cfg(feature = "plans")]
    Watch(watch::Arguments),
    /// Print what a site publishes for agents, as JSON: ARD catalogs, llms.txt and sitemaps.
    #[cfg(feature = "discover")]
    #[command(alias = "ard-discover")]
    Discover(discover::Arguments),
    /// Print as JSON whether robots.txt lets a crawler fetch an address, and why.
    #[cfg(feature = "discover")]
    CrawlPolicy(discover::PolicyArguments),
    /// Say what is missing (Chromium, fonts, packs) and how to get it.
    Doctor,
    /// Print the settings with which an MCP client starts this program. Other flags are passed on to `serve`.
    Config(config::Arguments),
    /// Print a shell's completion script for `pagelens` or `rules`.
    Completions(completions::Arguments),
    /// Write, check and test rule packs. The same as the `rules` program.
    #[command(subcommand)]
    Rules(rules::Command),
    /// Print the SKILL.md that teaches a coding agent the shell session's commands, which follow.
    Skill(skill::Arguments),
    /// List the tools that `call` reaches, or print one's arguments.
    Tools(shell::tools::Arguments),
    #[command(flatten)]
    Shell(shell::Command),
    /// Keep a shell session. Its first command starts this.
    #[command(hide = true)]
    Daemon { name: String },
}

/// Write, check and test the rule packs of pagelens.
#[derive(Parser)]
#[command(name = "rules", version)]
struct Rules {
    #[command(subcommand)]
    command: rules::Command,
    #[command(flatten)]
    settings: Settings,
}

/// Why a command ended without its result.
#[derive(Debug, thiserror::Error)]
enum Failure {
    /// The job failed: exit status 1.
    #[error("error: {0}")]
    Job(String),
    /// The command was used wrongly: exit status 2.
    #[error("error: {0}")]
    Usage(String),
    #[error(transparent)]
    Packs(#[from] crate::PackError),
    /// A check or a test failed, and its report is printed already: exit status 1.
    #[error("")]
    Reported,
    /// The same of a wrong argument: exit status 2.
    #[error("")]
    ReportedUsage,
    /// Whoever read standard output has had enough, as `head` does.
    #[error("")]
    OutputClosed,
}

impl From<crate::LiveError> for Failure {
    fn from(error: crate::LiveError) -> Self {
        Self::Job(error.in_brief())
    }
}

impl Failure {
    fn tell(&self) {
        eprintln!("{}", printable(&scrub(&self.to_string())));
    }
}

/// The `pagelens` program.
pub fn pagelens() -> ExitCode {
    #[cfg(feature = "pdf")]
    crate::isolate_pdfs();
    let mut definition = shell::with_short_help(Pagelens::command());
    let matches = definition.get_matches_mut();
    let Pagelens { command, settings, .. } =
        Pagelens::from_arg_matches(&matches).unwrap_or_else(|fault| fault.format(&mut definition).exit());
    #[cfg(feature = "plasmate")]
    if let Command::Mcp(_) = command {
        logging::never_wait();
    }
    logging::start(settings.log_format);
    exit(match command {
        Command::Shell(command) => shell::run(command, &definition, &matches, &settings),
        _ if let Some(flag) = shell::stray_flag(&definition, &matches) => {
            Err(Failure::Usage(format!("--{flag} is for the shell session's commands, or belongs after the command")))
        }
        Command::Daemon { name } => shell::daemon::run(&name),
        Command::Skill(arguments) => skill::run(&arguments),
        Command::Tools(arguments) => shell::tools::run(&arguments),
        Command::Map(arguments) => map::run(&arguments, &settings),
        Command::Extract(arguments) => extract::run(&arguments, &settings),
        #[cfg(feature = "crawl")]
        Command::Crawl(arguments) => crawl::run(&arguments, &matches, &settings),
        Command::Serve(arguments) => serve::run(&arguments, &settings),
        #[cfg(feature = "plasmate")]
        Command::Mcp(arguments) => mcp::run(&arguments, &settings),
        #[cfg(feature = "plans")]
        Command::Run(arguments) => run::run(&arguments, &settings),
        #[cfg(feature = "plans")]
        Command::Watch(arguments) => watch::run(&arguments, &settings),
        #[cfg(feature = "discover")]
        Command::Discover(arguments) => discover::discover(&arguments, &settings),
        #[cfg(feature = "discover")]
        Command::CrawlPolicy(arguments) => discover::crawl_policy(&arguments, &settings),
        Command::Doctor => settings.har.refuse_with("`doctor`").and_then(|()| doctor::run(&settings)),
        Command::Config(arguments) => config::run(&arguments, &settings),
        Command::Completions(arguments) => completions::run(&arguments),
        Command::Rules(command) => rules::run(&command, &settings),
    })
}

/// The `rules` program.
pub fn rules() -> ExitCode {
    #[cfg(feature = "pdf")]
    crate::isolate_pdfs();
    let Rules { command, settings } = Rules::parse();
    logging::start(settings.log_format);
    exit(rules::run(&command, &settings))
}

fn exit(outcome: Result<(), Failure>) -> ExitCode {
    match outcome {
        Ok(()) | Err(Failure::OutputClosed) => ExitCode::SUCCESS,
        Err(Failure::Reported) => ExitCode::FAILURE,
        Err(Failure::ReportedUsage) => ExitCode::from(2),
        Err(failure) => {
            failure.tell();
            ExitCode::from(if matches!(failure, Failure::Usage(_)) { 2 } else { 1 })
        }
    }
}

fn runtime() -> Result<tokio::runtime::Runtime, Failure> {
    tokio::runtime::Runtime::new().map_err(|cause| Failure::Job(format!("cannot start threads: {cause}")))
}

/// Writes a result to standard output, ending its line.
fn print(text: &str) -> Result<(), Failure> {
    let (text, mut output) = (printable(text), std::io::stdout().lock());
    let ending = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
    write!(output, "{text}{ending}").and_then(|()| output.flush()).map_err(|cause| match cause.kind() {
        std::io::ErrorKind::BrokenPipe => Failure::OutputClosed,
        _ => Failure::Job(format!("cannot write the result: {cause}")),
    })
}
