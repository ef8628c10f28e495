//! A Chromium that pagelens did not start, and a DevTools client that stands for its person.

use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use async_tungstenite::tungstenite::{self, Message, WebSocket};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::live::client::eventually;

pub struct Person {
    browser: Child,
    socket: WebSocket<TcpStream>,
    folder: TempDir,
    pub port: u16,
    pub path: String,
}

impl Person {
    pub fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let found =
            || ["chromium", "google-chrome", "chromium-browser"].iter().find_map(|name| which::which(name).ok());
        let program = std::env::var_os("PAGELENS_CHROME").map(PathBuf::from).or_else(found).expect("a Chromium");
        let browser = Command::new(program)
            .args(["--headless", "--no-sandbox", "--no-first-run", "--no-proxy-server", "--window-size=900,700"])
            .args(["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"])
            .args(["--remote-debugging-port=0", &format!("--user-data-dir={}", folder.path().display()), "about:blank"])
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let read = || std::fs::read_to_string(folder.path().join("DevToolsActivePort")).unwrap_or_default();
        eventually("the browser listens", || read().contains("/devtools"));
        let (port, path) = read().split_once('\n').map(|(port, path)| (port.parse().unwrap(), path.into())).unwrap();
        let stream = TcpStream::connect(("127.0.0.1", port)).unwrap();
        stream.set_read_timeout(Some(std::time::Duration::from_secs(120))).unwrap();
        let socket = tungstenite::client(format!("ws://127.0.0.1:{port}{path}"), stream).unwrap().0;
        Self { browser, socket, folder, port, path }
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}", self.port)
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn call(&mut self, method: &str, params: Value) -> Value {
        self.exchange(json!({"id": 1, "method": method, "params": params}))
    }

    fn exchange(&mut self, command: Value) -> Value {
        self.socket.send(Message::text(command.to_string())).unwrap();
        loop {
            let mut message: Value = serde_json::from_str(self.socket.read().unwrap().to_text().unwrap()).unwrap();
            if message["id"] == 1 {
                return message["result"].take();
            }
        }
    }

    /// Opens a tab in front, and gives its id once it has loaded.
    pub fn open(&mut self, url: &str) -> String {
        let tab = self.call("Target.createTarget", json!({"url": url}))["targetId"].as_str().unwrap().to_owned();
        let has_loaded = "location.protocol == 'http:' && document.readyState == 'complete'";
        eventually("the tab loads", || self.run(&tab, has_loaded) == true);
        tab
    }

    /// Is attached to the tab only meanwhile.
    pub fn run(&mut self, tab: &str, script: &str) -> Value {
        let session = self.call("Target.attachToTarget", json!({"targetId": tab, "flatten": true}))["sessionId"].take();
        let params = json!({"expression": script, "returnByValue": true, "awaitPromise": true, "userGesture": true});
        let command = json!({"id": 1, "method": "Runtime.evaluate", "params": params, "sessionId": session});
        let value = self.exchange(command)["result"]["value"].take();
        self.call("Target.detachFromTarget", json!({"sessionId": session}));
        value
    }

    pub fn tabs(&mut self) -> Vec<Value> {
        let targets = self.call("Target.getTargets", json!({}));
        targets["targetInfos"].as_array().unwrap().iter().filter(|target| target["type"] == "page").cloned().collect()
    }

    /// Whether some client is attached to the tab, which must be open.
    pub fn is_held(&mut self, tab: &str) -> bool {
        self.tabs().iter().find(|open| open["targetId"] == tab).expect("the tab is open")["attached"] == true
    }
}

impl Drop for Person {
    fn drop(&mut self) {
        if self.socket.send(Message::text(r#"{"id":1,"method":"Browser.close"}"#)).is_err() {
            self.browser.kill().ok();
        }
        self.browser.wait().ok();
    }
}
