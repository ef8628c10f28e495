//! `--har`, and the checks that keep it from being ignored or from failing only at the end.

use std::path::PathBuf;

use crate::cli::Failure;
use crate::disk::{self, Access};

#[derive(clap::Args)]
#[command(next_help_heading = "Browser options")]
pub struct HarFlag {
    /// When the browser ends, write all its requests to this HAR file, with credentials blanked
    #[cfg_attr(feature = "inspect", arg(long, global = true, value_name = "FILE", env = "PAGELENS_HAR"))]
    #[cfg_attr(not(feature = "inspect"), arg(skip))]
    pub har: Option<PathBuf>,
}

impl HarFlag {
    /// `what` is the command or the flag with which no HAR can be written.
    pub fn refuse_with(&self, what: &str) -> Result<(), Failure> {
        match self.har {
            Some(_) => Err(Failure::Usage(format!("{what} writes no HAR; leave out --har, or unset PAGELENS_HAR"))),
            None => Ok(()),
        }
    }

    pub fn check_writable(&self) -> Result<(), Failure> {
        let Some(path) = &self.har else { return Ok(()) };
        disk::try_replacing(path, Access::Secret).map_err(|cause| {
            Failure::Usage(format!("cannot write {}: {cause}; give --har another file", path.display()))
        })
    }
}
