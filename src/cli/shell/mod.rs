//! The shell session's commands. Each is a short process that has a daemon call a tool, and prints the reply.

pub mod daemon;
mod files;
mod find;
mod flags;
mod job;
mod output;
mod script;
mod sessions;
pub mod skill;
mod start;
mod steps;
pub mod tools;

use clap::{ArgMatches, Subcommand};
use serde_json::{Value, json};

use super::{Failure, Settings};
use crate::shell::{EMULATE, Link, Order, Place, SessionError};
use flags::Given;
pub use flags::{SessionFlags, stray_flag};
use job::Job;
use output::Output;
use steps::Step;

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

pub fn run(
    mut command: Command,
    program: &clap::Command,
    matches: &ArgMatches,
    shared: &Settings,
) -> Result<(), Failure> {
    let mut given = Given::read(program, matches)?;
    let output = Output { is_json: given.is_json };
    if let Command::Step(Step::Find(find)) = &mut command {
        find.find_file(&given);
    }
    let outcome = match command {
        Command::Step(Step::Find(ref find)) if let Some(file) = &find.file => find.run(file, &given, shared, output),
        Command::Step(step) => {
            let settings =
                if matches!(step, Step::Emulate { .. }) { given.take_emulation() } else { Default::default() };
            step.job(given.timeout).and_then(|mut job| {
                if let Job::Call(order) = &mut job {
                    order.arguments.extend(settings);
                }
                take(vec![job], &given, output)
            })
        }
        Command::Do(script) => script.jobs(given.timeout).and_then(|jobs| take(jobs, &given, output)),
        Command::Sessions | Command::Close { .. } if given.names_har => Err(Failure::Usage(
            "this command writes no HAR; give --har to a session's first command, or run `pagelens har FILE`".into(),
        )),
        Command::Sessions => sessions::list(output),
        Command::Close { all: false } => take(vec![Job::Close], &given, output),
        Command::Close { all: true } => sessions::close_all(output),
    };
    outcome.map_err(|failure| output.unanswered(failure))
}

fn take(jobs: Vec<Job>, given: &Given, output: Output) -> Result<(), Failure> {
    let (count, mut link) = (jobs.len(), None);
    for (index, job) in jobs.into_iter().enumerate() {
        let shown = match job {
            Job::Call(order) => {
                in_session(&mut link, given, |link| call(link, order, given)).and_then(|reply| output.show(&reply))
            }
            Job::Aside { url, order } => {
                let work = |link: &mut Link| open_and_call(link, url, order, given);
                let reply = if given.is_named { in_session(&mut link, given, work) } else { in_passing(given, work) };
                reply.and_then(|reply| output.show(&reply))
            }
            Job::Close => sessions::close(&Place::of(&given.session)?, output).inspect(|()| link = None),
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

type Replied = Result<Value, Failure>;

/// The first step reaches the session, and has it take the emulation that the command line asks for.
fn in_session(link: &mut Option<Link>, given: &Given, work: impl FnOnce(&mut Link) -> Replied) -> Replied {
    if let Some(link) = link {
        return work(link);
    }
    let link = link.insert(start::reach(&Place::of(&given.session)?, given)?);
    if let Some(wanted) = given.emulation_for(&link.greeting) {
        let changed = link.call(&Order::of(EMULATE, wanted.into()))?;
        if changed["ok"] != true {
            return Ok(changed);
        }
        output::aside(&changed);
    }
    work(link)
}

/// A success counts only if its session also ends well, with any HAR written.
fn in_passing(given: &Given, work: impl FnOnce(&mut Link) -> Replied) -> Replied {
    let mut link = start::passing(given)?;
    let (reply, farewell) = (work(&mut link)?, link.close()?);
    Ok(if reply["ok"] == true && farewell["ok"] != true { farewell } else { reply })
}

fn open_and_call(link: &mut Link, url: String, order: Order, given: &Given) -> Replied {
    let opened = link.call(&Order { timeout: order.timeout, ..Order::of("get_page_map", json!({"url": url})) })?;
    if opened["ok"] != true {
        return Ok(opened);
    }
    output::warn_of_barriers(&opened);
    call(link, order, given)
}

fn call(link: &mut Link, order: Order, given: &Given) -> Replied {
    Ok(link.call(&Order { text_only: !given.is_json, ..order })?)
}
