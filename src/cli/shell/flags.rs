//! The flags of a shell session: those that a command gives, and whether a running session has the same.

use std::collections::BTreeMap;
use std::path::Path;

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, ValueEnum};
use serde_json::{Map, Value};

use crate::Toolset;
use crate::cli::Failure;
use crate::cli::serve::ScriptFlags;
use crate::cli::settings::{EMULATION, again};
use crate::shell::{Greeting, Place};

const HEADING: &str = "Shell session";
const TOOLS: &str = "tools";

/// The values of flags, by their names.
pub type Flags = BTreeMap<String, Vec<String>>;

#[derive(clap::Args)]
#[command(next_help_heading = HEADING)]
pub struct SessionFlags {
    /// The session to work in. Each has a browser of its own
    #[arg(long, value_name = "NAME", env = "PAGELENS_SESSION", default_value = "default", value_parser = Place::parse_name)]
    session: String,
    /// Print each reply as a line of JSON, with its typed result
    #[arg(long)]
    json: bool,
    /// Seconds without a command after which the session ends
    #[arg(long, env = "PAGELENS_SESSION_IDLE", value_name = "SECONDS", default_value_t = 1800, value_parser = clap::value_parser!(u32).range(1..))]
    pub session_idle: u32,
    /// Offer only these sets of tools, separated by commas
    #[arg(long, value_enum, value_delimiter = ',', hide_possible_values = true)]
    tools: Vec<Toolset>,
    #[command(flatten)]
    pub scripts: ScriptFlags,
}

impl SessionFlags {
    pub fn toolsets(&self) -> &[Toolset] {
        if self.tools.is_empty() { Toolset::value_variants() } else { &self.tools }
    }
}

/// A flag of the session that stands before a command which has no use for it.
pub fn stray_flag<'a>(program: &'a clap::Command, matches: &ArgMatches) -> Option<&'a str> {
    let mut own = program.get_arguments().filter(|flag| flag.get_help_heading() == Some(HEADING));
    own.find(|flag| again::source(flag, matches) == Some(ValueSource::CommandLine))?.get_long()
}

/// What a command's flags and variables say.
pub struct Given<'a> {
    program: &'a clap::Command,
    pub session: String,
    /// The command line names the session.
    pub is_named: bool,
    /// It names a file for the HAR, which a session takes only as it starts.
    pub names_har: bool,
    pub is_json: bool,
    /// It holds for this command alone.
    pub timeout: Option<u32>,
    /// Those that hold for a session's life.
    pub lasting: Flags,
    /// Those of them on the command line that a running session can still take, by the `emulate` tool.
    emulating: Vec<&'a str>,
}

impl<'a> Given<'a> {
    pub fn read(program: &'a clap::Command, matches: &ArgMatches) -> Result<Self, Failure> {
        let after = matches.subcommand().map_or(matches, |(_, after)| after);
        let (mut flags, mut typed) = (Flags::new(), Vec::new());
        for (flag, name) in program.get_arguments().filter_map(|flag| Some((flag, flag.get_long()?))) {
            let matches = if again::source(flag, after) == Some(ValueSource::CommandLine) { after } else { matches };
            match again::source(flag, matches) {
                Some(ValueSource::CommandLine) => typed.push(name),
                Some(ValueSource::EnvVariable) => {}
                _ => continue,
            }
            flags.insert(name.into(), again::values(flag, matches)?);
        }
        let emulates = |name: &&str| definition(program, name).and_then(Arg::get_help_heading) == Some(EMULATION);
        let emulating = typed.iter().copied().filter(emulates).collect();
        let mut own = |name: &str| flags.remove(name).and_then(|mut values| values.pop());
        Ok(Self {
            program,
            session: own("session").unwrap_or_else(|| "default".into()),
            is_named: typed.contains(&"session"),
            names_har: typed.contains(&"har"),
            is_json: own("json").is_some(),
            timeout: own("timeout").and_then(|seconds| seconds.parse().ok()),
            lasting: flags,
            emulating,
        })
    }

    /// Says how the first flag that a running session does not have differs. To give none is to agree.
    pub fn difference(&self, running: &Flags) -> Option<String> {
        let mut fixed = self.lasting.iter().filter(|(name, _)| !self.emulating.contains(&name.as_str()));
        fixed.find_map(|(name, wanted)| {
            let flag = definition(self.program, name)?;
            let usual = again::usual_values(flag);
            let has = running.get(name).unwrap_or(&usual);
            let is_same = match name.as_str() {
                TOOLS => has.is_empty() || wanted.iter().all(|set| has.contains(set)),
                _ => wanted.len() == has.len() && wanted.iter().zip(has).all(|(one, other)| is_same(flag, one, other)),
            };
            match () {
                () if is_same => None,
                () if has.is_empty() || *has == ["false"] => Some(format!("without --{name}")),
                () if !flag.get_action().takes_values() => Some(format!("with --{name}")),
                () if flag.is_hide_env_values_set() => Some(format!("with another --{name}")),
                () => Some(format!("with --{name} {}", has.join(","))),
            }
        })
    }

    /// The arguments for `emulate` that the command line asks for, unless the session is known to have those settings.
    pub fn emulation_for(&self, running: &Greeting) -> Option<Map<String, Value>> {
        let is_due = |name: &&str| running.has_emulated || running.flags.get(*name) != self.lasting.get(*name);
        self.emulating.iter().any(is_due).then(|| self.emulation())
    }

    /// The same for `pagelens emulate`. No session starts with them then, or `--reset` would keep them.
    pub fn take_emulation(&mut self) -> Map<String, Value> {
        let arguments = self.emulation();
        self.emulating.drain(..).for_each(|name| drop(self.lasting.remove(name)));
        arguments
    }

    fn emulation(&self) -> Map<String, Value> {
        self.emulating.iter().map(|name| (name.replace('-', "_"), self.lasting[*name].concat().into())).collect()
    }

    /// The command has read such a file already, and the daemon would find it empty.
    pub fn check_files(&self) -> Result<(), Failure> {
        let is_file = |name: &String| definition(self.program, name).is_some_and(again::takes_path);
        let is_spent = |path: &String| {
            path.starts_with("/dev/") && !path.starts_with("/dev/shm/")
                || Path::new(path).metadata().is_ok_and(|found| !found.is_file() && !found.is_dir())
        };
        match self.lasting.iter().find(|(name, paths)| is_file(name) && paths.iter().any(is_spent)) {
            Some((name, _)) => Err(Failure::Usage(format!("a session cannot take --{name} from a pipe; name a file"))),
            None => Ok(()),
        }
    }
}

fn definition<'a>(program: &'a clap::Command, name: &str) -> Option<&'a Arg> {
    program.get_arguments().find(|flag| flag.get_long() == Some(name))
}

fn is_same(flag: &Arg, one: &str, other: &str) -> bool {
    let real = |path: &str| Path::new(path).canonicalize().unwrap_or_else(|_| path.into());
    one == other || again::takes_path(flag) && real(one) == real(other)
}

/// The command line that gives those flags.
pub fn words(program: &clap::Command, flags: &Flags) -> Vec<String> {
    let known = flags.iter().filter_map(|(name, values)| Some((definition(program, name)?, values)));
    known.flat_map(|(flag, values)| again::words(flag, values)).collect()
}
