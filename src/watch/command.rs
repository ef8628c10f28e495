//! `--exec`: runs a program with a line as its input. No shell stands between, so a page's text stays data.

use std::process::Stdio;
use std::time::Duration;

use serde_json::Value;
use tokio::io::AsyncWriteExt;

use super::compare::text_of;
use super::condition::identifier;
use crate::text::clip;

/// Of one variable. Systems limit the size of the environment.
const MAX_CHARS: usize = 2000;
const SHELL_OPERATORS: [&str; 8] = ["|", "||", "&&", ";", ">", ">>", "<", "2>&1"];

pub struct Command {
    program: String,
    arguments: Vec<String>,
    limit: Duration,
}

/// Why a line was not taken.
pub enum Undelivered {
    /// Another line may fare better.
    Refused(String),
    /// To try another now would only cost the same wait.
    Unanswered(String),
}

impl Command {
    pub fn new(written: &str, limit: Duration) -> Result<Self, String> {
        let words = shlex::split(written).ok_or("a quote is never closed")?;
        let (program, arguments) = words.split_first().ok_or("name a program")?;
        if let Some(operator) = arguments.iter().find(|word| SHELL_OPERATORS.contains(&word.as_str())) {
            return Err(format!("no shell reads it, so `{operator}` would be an argument; write sh -c '...'"));
        }
        which::which(program).map_err(|_| format!("there is no program `{program}` that can be run; give its path"))?;
        Ok(Self { program: program.clone(), arguments: arguments.to_vec(), limit })
    }

    pub async fn run(&self, line: &Value, text: &str) -> Result<(), Undelivered> {
        let mut command = tokio::process::Command::new(&self.program);
        // Standard output is kept for the lines.
        command.args(&self.arguments).envs(variables(line, text)).stdin(Stdio::piped()).stdout(std::io::stderr());
        #[cfg(unix)]
        command.process_group(0);
        let unrun = |cause: std::io::Error| Undelivered::Refused(format!("`{}` cannot be run: {cause}", self.program));
        let mut running = Running(command.kill_on_drop(true).spawn().map_err(unrun)?);
        let input = running.0.stdin.take();
        let ended = async {
            if let Some(mut input) = input {
                // It need not read its input.
                input.write_all(format!("{line}\n").as_bytes()).await.ok();
            }
            running.0.wait().await
        };
        match tokio::time::timeout(self.limit, ended).await {
            Ok(Ok(status)) if status.success() => Ok(()),
            Ok(Ok(status)) => Err(Undelivered::Refused(format!("`{}` ended with {status}", self.program))),
            Ok(Err(cause)) => Err(unrun(cause)),
            Err(_) => Err(Undelivered::Unanswered(format!(
                "`{}` was ended after {} s; --exec-timeout raises the limit",
                self.program,
                self.limit.as_secs()
            ))),
        }
    }
}

/// A program that takes its own children along if it is given up on.
struct Running(tokio::process::Child);

#[cfg(unix)]
impl Drop for Running {
    fn drop(&mut self) {
        use rustix::process::{Pid, Signal, kill_process_group};
        // One that has been waited for has no id.
        if let Some(group) = self.0.id().and_then(|id| Pid::from_raw(id as i32)) {
            kill_process_group(group, Signal::KILL).ok();
        }
    }
}

/// Of two with one name, the later counts.
fn variables(line: &Value, text: &str) -> Vec<(String, String)> {
    let variable = |name: &str, value: &Value| {
        let value = if value.is_null() { String::new() } else { text_of(value).replace('\0', "") };
        (format!("WATCH_{}", identifier(name).to_ascii_uppercase()), clip(&value, MAX_CHARS))
    };
    let mut variables = Vec::new();
    for (name, value) in line["values"].as_object().into_iter().flatten() {
        let earlier = line["changes"].get(name).map_or(value, |change| &change["from"]);
        variables.extend([variable(name, value), variable(&format!("old {name}"), earlier)]);
    }
    variables.extend(["time", "url", "status", "detail"].map(|key| variable(key, &line[key])));
    variables.push(variable("line", &text.into()));
    variables
}
