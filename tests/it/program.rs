//! Runs the built `pagelens` as a user does.

use std::io::Write;
use std::process::{Command, Stdio};

pub const EXAMPLE: &str = "examples/jacket.html";

pub struct Ran {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("not JSON: {}{}", self.stdout, self.stderr))
    }

    /// Asserts a failure: this status, no result, and a message with these words.
    pub fn assert_fails(&self, status: i32, words: &str) {
        assert_eq!((self.status, self.stdout.as_str()), (Some(status), ""), "{}", self.stderr);
        assert!(self.stderr.contains(words) && !self.stderr.contains("panicked"), "{}", self.stderr);
    }
}

pub fn pagelens(arguments: &[&str], input: &[u8]) -> Ran {
    pagelens_with(&[], arguments, input)
}

/// With these variables, and none of this machine's proxies.
pub fn pagelens_with(variables: &[(&str, &str)], arguments: &[&str], input: &[u8]) -> Ran {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pagelens"));
    for name in ["HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY"] {
        command.env_remove(name).env_remove(name.to_ascii_lowercase());
    }
    command.envs(variables.iter().copied());
    command.args(arguments).env_remove("PAGELENS_PACKS").env("PAGELENS_NO_USER_PACKS", "1");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // The program may refuse its arguments before it reads.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { status: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
}
