//! Parses a flag that may hold a credential. clap's own message would repeat a wrong value, password and all.

use std::ffi::OsStr;

use clap::builder::TypedValueParser;
use clap::error::{Error, ErrorKind};
use clap::{Arg, Command};

#[derive(Clone)]
pub struct Quietly<T>(pub fn(&str) -> Result<T, String>);

impl<T: Clone + Send + Sync + 'static> TypedValueParser for Quietly<T> {
    type Value = T;

    fn parse_ref(&self, _: &Command, flag: Option<&Arg>, value: &OsStr) -> Result<T, Error> {
        let name = flag.and_then(Arg::get_long).unwrap_or_default();
        let wrong = |why| Error::raw(ErrorKind::InvalidValue, format!("wrong --{name}: {why}\n"));
        self.0(&value.to_string_lossy()).map_err(wrong)
    }
}
