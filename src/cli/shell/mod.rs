//! The shell session's commands. Each is a short process that has a daemon call a tool, and prints the reply.

pub mod daemon;
mod files;
mod flags;
mod output;
mod script;
mod sessions;
pub mod skill;
mod start;
mod steps;
pub mod tools;

use clap::{ArgMatches, Subcommand};
use serde_json::json;

use super::Failure;
use crate::shell::{EMULATE, Link, Order, Place, SessionError};
use flags::Given;
pub use flags::{SessionFlags, stray_flag};
use output::Output;
use steps::{Job, Step};

#[derive(Subcommand)]
pub enum Command {
    #[command(flatten)]
    Step(Step),
    /// Take several steps in one call, and stop at the first that fails
    Do(script::Script),
    /// List the running sessions
    Sessions,
    /// End the session and its browser
    Close {
        /// Every session
        #[arg(long)]
        all: bool,
    },
}

impl From<SessionError> for Failure {
    fn from(error: SessionError) -> Self {
        Self::Job(error.to_string())
    }
}

/// Lets the session's flags follow its commands, as they may precede them.
pub fn with_session_flags(command: clap::Command) -> clap::Command {
    use clap::Args;
    if Command::has_subcommand(command.get_name()) { SessionFlags::augment_args(command) } else { command }
}

/// An agent pays for every line of help, so of the session's commands only two list the shared flags.
pub fn with_short_help(program: clap::Command) -> clap::Command {
    let words: Vec<_> = std::env::args_os().skip(1).collect();
    let is_step = words
        .first()
        .and_then(|word| word.to_str())
        .is_some_and(|name| !["open", "emulate"].contains(&name) && Command::has_subcommand(name));
    if !is_step || !words.iter().any(|word| word == "--help" || word == "-h") {
        return program;
    }
    let more = "`pagelens open --help` lists the flags for the browser and the network.";
    program.mut_args(|flag| flag.hide(true)).mut_subcommands(|command| command.after_help(more))
}

pub fn run(command: Command, program: &clap::Command, matches: &ArgMatches) -> Result<(), Failure> {
    let mut given = Given::read(program, matches)?;
    let output = Output { is_json: given.is_json };
    let outcome = match command {
        Command::Step(step @ Step::Emulate { .. }) => step.job(given.timeout).and_then(|mut job| {
            job.order.arguments.extend(given.take_emulation());
            take(vec![Some(job)], &given, output)
        }),
        Command::Step(step) => step.job(given.timeout).and_then(|job| take(vec![Some(job)], &given, output)),
        Command::Do(script) => script.jobs(given.timeout).and_then(|jobs| take(jobs, &given, output)),
        Command::Sessions | Command::Close { .. } if given.names_har => Err(Failure::Usage(
            "this command writes no HAR; give --har to a session's first command, or run `pagelens har FILE`".into(),
        )),
        Command::Sessions => sessions::list(output),
        Command::Close { all: false } => take(vec![None], &given, output),
        Command::Close { all: true } => sessions::close_all(output),
    };
    outcome.map_err(|failure| output.unanswered(failure))
}

/// A job that is none closes the session.
fn take(jobs: Vec<Option<Job>>, given: &Given, output: Output) -> Result<(), Failure> {
    let (count, mut link) = (jobs.len(), None);
    for (index, job) in jobs.into_iter().enumerate() {
        let shown = match job {
            Some(job) => reply(job, given, &mut link).and_then(|reply| output.show(&reply)),
            None => sessions::close(&Place::of(&given.session)?, output).inspect(|()| link = None),
        };
        match shown {
            // The steps that remain are wanted, though their answers are not.
            Ok(()) | Err(Failure::OutputClosed) => {}
            Err(failure) => {
                if count > 1 {
                    eprintln!("Step {} of {count} failed, and no later one was taken.", index + 1);
                }
                return Err(failure);
            }
        }
    }
    Ok(())
}

fn reply(Job { aside, order }: Job, given: &Given, link: &mut Option<Link>) -> Result<serde_json::Value, Failure> {
    let order = Order { text_only: !given.is_json, ..order };
    let opening = aside.map(|url| Order { timeout: order.timeout, ..Order::of("get_page_map", json!({"url": url})) });
    let mut own = None;
    let link = match link {
        _ if opening.is_some() && !given.is_named => own.insert(start::passing(given)?),
        Some(link) => link,
        None => {
            let link = link.insert(start::reach(&Place::of(&given.session)?, given)?);
            match given.emulation_for(&link.greeting).map(|wanted| link.call(&Order::of(EMULATE, wanted.into()))) {
                Some(Ok(changed)) if changed["ok"] == true => output::aside(&changed),
                Some(refused) => return Ok(refused?),
                None => {}
            }
            link
        }
    };
    let reply = match opening.map(|opening| link.call(&opening)).transpose()? {
        Some(opened) if opened["ok"] != true => opened,
        opened => {
            opened.inspect(output::warn_of_barriers);
            link.call(&order)?
        }
    };
    let farewell = own.map(Link::close).transpose()?;
    Ok(farewell.filter(|farewell| farewell["ok"] != true && reply["ok"] == true).unwrap_or(reply))
}
