//! The shell session, from outside: each test has a folder of sessions to itself.

mod commands;
mod extract;
mod json;
mod sessions;
mod skill;

use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::program::{Ran, pagelens_with};

const FORM: &str = r#"<title>Order</title> <main><h1>Order</h1>
    <form onsubmit="out.textContent = `Saved: ${who.value}, ${size.value}, ${gift.checked}`; return false">
    <label>Name <input id=who></label> <label>Size <select id=size><option>Small<option>Large</select></label>
    <label><input type=checkbox id=gift> Gift</label> <button>Save</button></form> <p id=out></p>
    <h2>Shipping</h2> <p>The delivery time is three days.</p></main> <script>console.warn('Nearly sold out')</script>"#;

/// Closes its sessions when it is dropped.
pub struct Shell(TempDir);

impl Shell {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// The home folder, and the one for temporary files, so its browsers' command lines name it.
    pub fn folder(&self) -> &Path {
        self.0.path()
    }

    fn session_file(&self, name: &str) -> PathBuf {
        self.folder().join(format!("pagelens-{}", rustix::process::geteuid().as_raw())).join(name)
    }

    fn variables(&self) -> [(&str, &str); 4] {
        let folder = self.folder().to_str().unwrap();
        [("XDG_RUNTIME_DIR", folder), ("TMPDIR", folder), ("HOME", folder), ("PAGELENS_ALLOW_HOST", "127.0.0.1")]
    }

    fn feed(&self, words: &[&str], input: &str) -> Ran {
        pagelens_with(&self.variables(), words, input.as_bytes())
    }

    pub fn run(&self, words: &[&str]) -> Ran {
        self.feed(words, "")
    }

    #[track_caller]
    pub fn ok(&self, words: &[&str]) -> String {
        let ran = self.run(words);
        assert_eq!(ran.status, Some(0), "{words:?}: {}{}", ran.stdout, ran.stderr);
        ran.stdout
    }

    #[track_caller]
    pub fn open(&self, url: &str) -> String {
        self.ok(&["open", url, "--allow-local", "--timeout=120"])
    }

    fn sessions(&self) -> Vec<serde_json::Value> {
        self.run(&["sessions", "--json"]).json().as_array().unwrap().clone()
    }
}

impl Drop for Shell {
    fn drop(&mut self) {
        self.run(&["close", "--all"]);
    }
}
