//! Prints a reply, and turns a refusal into an exit status.

use std::io::Write;

use base64::Engine;
use serde_json::{Value, json};

use crate::Cause;
use crate::cli::{Failure, print};
use crate::shell::Reply;
use crate::text::{printable, scrub};

#[derive(Clone, Copy)]
pub struct Output {
    pub is_json: bool,
}

impl Output {
    /// `reply` is a [`Reply`].
    pub fn show(self, reply: &Value) -> Result<(), Failure> {
        let text = reply["text"].as_str().unwrap_or_default();
        let printed = match (self.is_json, reply["ok"] == true) {
            (true, _) => print(&reply.to_string()),
            (false, true) => print(&[saved_pictures(reply)?, text.into()].concat()),
            (false, false) => {
                aside(reply);
                Ok(())
            }
        };
        match reply["error"]["cause"].as_str() {
            None => printed,
            Some("argument") => Err(Failure::ReportedUsage),
            Some(_) => Err(Failure::Reported),
        }
    }

    /// A program that asked for JSON gets it also where no session answered.
    pub fn unanswered(self, failure: Failure) -> Failure {
        let (cause, why, reported) = match &failure {
            Failure::Job(why) if self.is_json => (None, why, Failure::Reported),
            Failure::Usage(why) if self.is_json => (Some(Cause::Argument), why, Failure::ReportedUsage),
            _ => return failure,
        };
        print(&json!(Reply::unanswered(cause, scrub(why).into())).to_string()).ok();
        reported
    }
}

/// Prints a reply that is not the command's result.
pub fn aside(reply: &Value) {
    eprintln!("{}", printable(reply["text"].as_str().unwrap_or_default()));
}

/// A terminal cannot show them, so each becomes a file and a line.
fn saved_pictures(reply: &Value) -> Result<String, Failure> {
    let save = |picture: &Value| {
        let kind = picture["media_type"].as_str().unwrap_or_default().trim_start_matches("image/");
        let bytes = base64::prelude::BASE64_STANDARD.decode(picture["base64"].as_str().unwrap_or_default());
        let mut file = tempfile::Builder::new().prefix("pagelens-").suffix(&format!(".{kind}")).tempfile()?;
        file.write_all(&bytes.map_err(std::io::Error::other)?)?;
        std::io::Result::Ok(format!("The picture is saved as {}\n", file.keep()?.1.display()))
    };
    let lines = reply["pictures"].as_array().into_iter().flatten().map(save).collect::<Result<_, _>>();
    lines.map_err(|cause| Failure::Job(format!("cannot save the picture: {cause}; use `pagelens screenshot FILE`")))
}

/// Whoever gets only a file of a page would not learn that it is a wall or an error.
pub fn warn_of_barriers(opened: &Value) {
    for barrier in opened["result"]["map"]["barriers"].as_array().into_iter().flatten() {
        tracing::warn!("the page has a barrier: {}", barrier["kind"].as_str().unwrap_or_default());
    }
}
