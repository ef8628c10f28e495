//! The flag that names a file of addresses.

use std::io::Read;
use std::path::PathBuf;

use url::Url;

use super::Failure;
use crate::Limits;
use crate::records::{Entry, Jobs};

#[derive(clap::Args)]
pub struct ListFlag {
    /// A list of addresses: one on each line, a spreadsheet's CSV, or JSON Lines. `-` is standard input
    #[arg(long, value_name = "FILE")]
    urls: Option<PathBuf>,
}

impl ListFlag {
    pub fn is_given(&self) -> bool {
        self.urls.is_some()
    }

    /// The list's name in messages, and its jobs. Without the flag, those on standard input.
    pub fn jobs(&self, limits: &Limits) -> Result<(String, Jobs<'static>), Failure> {
        let (name, input): (_, Box<dyn Read + Send>) = match self.urls.as_ref().filter(|path| *path != "-") {
            Some(path) => {
                let unopened =
                    |cause| Failure::Usage(format!("cannot open {}: {cause}; check the path", path.display()));
                (path.display().to_string(), Box::new(std::fs::File::open(path).map_err(unopened)?))
            }
            None => ("standard input".to_owned(), Box::new(std::io::stdin())),
        };
        Ok((name, Jobs::new(input, limits)))
    }

    /// None without the flag. One bad line refuses the list, before any page is asked for.
    pub fn addresses(&self) -> Result<Vec<Url>, Failure> {
        if !self.is_given() {
            return Ok(Vec::new());
        }
        let (name, jobs) = self.jobs(&Limits::default())?;
        let address = |Entry { line, job, .. }| match job?.url().map(Url::parse) {
            Some(Ok(url)) if matches!(url.scheme(), "http" | "https") => Ok(url),
            _ => Err(format!("line {line} has no web address; write one as https://example.com/page")),
        };
        match jobs.map(|entry| entry.and_then(address)).collect::<Result<Vec<_>, _>>() {
            Ok(addresses) if addresses.is_empty() => Err(Failure::Usage(format!("{name} holds no address"))),
            addresses => addresses.map_err(|why| Failure::Usage(format!("{name}: {why}"))),
        }
    }
}
