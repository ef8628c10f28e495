//! The commands that save a file: `screenshot`, `pdf` and `har`.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::job::Job;
use crate::cli::Failure;
use crate::shell::Order;

/// A lone argument with such an ending is the file, and not the address.
const ENDINGS: [&str; 5] = ["png", "jpg", "jpeg", "webp", "pdf"];

#[derive(clap::Args)]
pub struct Subject {
    /// An address to open in a browser of its own, or with --session in that session
    url: Option<String>,
    /// Where to save it [default: a new file where downloads go]
    file: Option<PathBuf>,
    /// The same as FILE
    #[arg(long, short, value_name = "FILE", conflicts_with = "file")]
    out: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct Screenshot {
    #[command(flatten)]
    subject: Subject,
    /// Only this control
    #[arg(long = "ref", value_name = "REF")]
    control: Option<String>,
    /// The whole page, and not only the window
    #[arg(long, alias = "full")]
    full_page: bool,
    /// Draw the refs
    #[arg(long)]
    labels: bool,
}

#[derive(clap::Args)]
pub struct Pdf {
    #[command(flatten)]
    subject: Subject,
    /// Such as a4 or letter
    #[arg(long, value_name = "SIZE")]
    paper: Option<String>,
    /// Turn the paper sideways
    #[arg(long)]
    landscape: bool,
}

#[derive(clap::Args)]
pub struct Har {
    /// Where to save it [default: a new file where downloads go]
    file: Option<PathBuf>,
    /// With the text of responses
    #[arg(long)]
    bodies: bool,
}

impl Screenshot {
    pub fn job(mut self) -> Result<Job, Failure> {
        let number = self.subject.url.take_if(|first| self.control.is_none() && first.parse::<u32>().is_ok());
        let arguments = json!({"ref": self.control.or(number), "full_page": self.full_page, "labels": self.labels});
        self.subject.job("save_screenshot", arguments)
    }
}

impl Pdf {
    pub fn job(self) -> Result<Job, Failure> {
        self.subject.job("save_pdf", json!({"paper": self.paper, "landscape": self.landscape}))
    }
}

impl Har {
    pub fn order(self) -> Result<Order, Failure> {
        saving("save_har", json!({"bodies": self.bodies}), self.file)
    }
}

impl Subject {
    fn job(self, tool: &str, arguments: Value) -> Result<Job, Failure> {
        Ok(match (self.url, self.file.or(self.out)) {
            (Some(lone), None) if names_a_file(&lone) => Job::Call(saving(tool, arguments, Some(lone.into()))?),
            (Some(url), file) => Job::Aside { url, order: saving(tool, arguments, file)? },
            (None, file) => Job::Call(saving(tool, arguments, file)?),
        })
    }
}

/// `shots/home.png` does, and `example.com/logo.png` does not.
fn names_a_file(word: &str) -> bool {
    let has_ending =
        Path::new(word).extension().is_some_and(|own| ENDINGS.iter().any(|one| own.eq_ignore_ascii_case(one)));
    let has_host =
        word.split_once('/').is_some_and(|(first, _)| first.contains(['.', ':']) && !Path::new(first).is_dir());
    has_ending && !has_host
}

/// The daemon is in another folder than the command.
fn saving(tool: &str, arguments: Value, file: Option<PathBuf>) -> Result<Order, Failure> {
    let file = file.map(std::path::absolute).transpose();
    let file = file.map_err(|cause| Failure::Usage(format!("that is no place for a file: {cause}")))?;
    match file {
        // They would be the daemon's.
        Some(file) if ["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|own| file.starts_with(own)) => {
            Err(Failure::Usage(format!("cannot save to {}; name a file", file.display())))
        }
        Some(file) if file.to_str().is_none() => {
            Err(Failure::Usage(format!("{} is not UTF-8; give another name", file.display())))
        }
        file => Ok(Order { file, ..Order::of(tool, arguments) }),
    }
}
