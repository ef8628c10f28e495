//! `--secrets`, and `--header`, whose values may name those secrets.

use clap::error::ErrorKind;
use clap::{ArgMatches, Args, Command, Error, FromArgMatches};
use regex::Regex;

use crate::{HostPattern, Secrets};

#[derive(Args)]
struct Given {
    /// A YAML file of headers, HTTP credentials, and values that an agent may type as {{secret:NAME}}: each for its own hosts, and never shown
    #[arg(long, global = true, value_name = "FILE", env = "PAGELENS_SECRETS", value_parser = |path: &str| Secrets::load(path.as_ref()))]
    secrets: Option<Secrets>,
    /// Send a header to these hosts alone, as in 'api.example.com=X-Team: blue'. The value may hold {{secret:NAME}}. Repeatable
    #[arg(long, global = true, value_name = "HOSTS=NAME: VALUE", env = "PAGELENS_HEADER", hide_env_values = true)]
    header: Vec<String>,
}

/// Both flags as one value, so that a header which does not fit the file is a usage error of every command.
pub struct SecretFlags(pub Secrets);

impl FromArgMatches for SecretFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, Error> {
        let Given { secrets, header } = Given::from_arg_matches(matches)?;
        let mut secrets = secrets.unwrap_or_default();
        let wrong = |why| Error::raw(ErrorKind::InvalidValue, format!("wrong --header: {why}"));
        header.iter().try_for_each(|header| add(&mut secrets, header)).map_err(wrong)?;
        Ok(Self(secrets))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}

impl Args for SecretFlags {
    fn augment_args(command: Command) -> Command {
        Given::augment_args(command)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Given::augment_args_for_update(command)
    }
}

/// Whether a value of `--header` has a credential written out in it.
pub fn spells_credential(written: &str) -> bool {
    let mut alone = Secrets::default();
    add(&mut alone, written).is_ok() && !alone.hide_nothing()
}

/// No message repeats the flag's value, any part of which may be a credential.
fn add(secrets: &mut Secrets, written: &str) -> Result<(), String> {
    let form =
        Regex::new(r"(?s)^\s*(=?[^=,\s]+(?:\s*,\s*=?[^=,\s]+)*)\s*=([^:=]+):(.*)$").expect("the pattern is valid");
    let wrong_form = "a header starts with its hosts, which have no scheme, port or path: \
        --header 'api.example.com=X-Team: blue'";
    let (_, [hosts, name, value]) = form.captures(written).ok_or(wrong_form)?.extract();
    let hosts: Result<Vec<HostPattern>, _> = hosts.split(',').map(str::parse).collect();
    secrets.add_header(&hosts.map_err(|_| wrong_form)?, name, value)
}
