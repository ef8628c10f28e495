//! An MCP client that sees a page only through the server's text, as a model does.

use std::path::Path;
use std::sync::{Arc, LazyLock, Mutex};
use std::time::Duration;

use pagelens::{Browser, BrowserOptions, NetOptions, Packs, Server, Toolset};
use rmcp::model::{CallToolRequestParams, CallToolResult, ProgressNotificationParam};
use rmcp::service::{NotificationContext, RunningService};
use rmcp::transport::IntoTransport;
use rmcp::{ClientHandler, RoleClient, ServiceExt};
use serde_json::{Value, json};
use tokio::runtime::Runtime;

pub static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| Runtime::new().unwrap());

/// Most tests share one Chromium, each in a session of its own.
pub static BROWSER: LazyLock<Browser> = LazyLock::new(|| Browser::new(Packs::embedded(), options()));

/// Keeps the browser on loopback, and leaves a slow machine time.
pub fn options() -> BrowserOptions {
    let allow_hosts = ["127.0.0.1", "localhost"].map(|host| host.parse().unwrap()).into();
    BrowserOptions {
        net: NetOptions { allow_local: true, allow_hosts, ..NetOptions::default() },
        upload_dir: Some(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/pages/live")),
        default_download_dir: Some(
            Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("downloads-{}", std::process::id())),
        ),
        timeout: Duration::from_secs(120),
        ..BrowserOptions::default()
    }
}

#[derive(Default, Clone)]
pub struct Listener {
    pub progress: Arc<Mutex<Vec<f64>>>,
}

impl ClientHandler for Listener {
    async fn on_progress(&self, news: ProgressNotificationParam, _: NotificationContext<RoleClient>) {
        self.progress.lock().unwrap().push(news.progress);
    }
}

pub struct Client {
    pub service: RunningService<RoleClient, Listener>,
    /// Every answer so far.
    pub answers: Vec<String>,
}

impl Client {
    pub fn new() -> Self {
        Self::of(&BROWSER)
    }

    pub fn of(browser: &Browser) -> Self {
        Self::with(browser, &[Toolset::Core])
    }

    pub fn with(browser: &Browser, toolsets: &[Toolset]) -> Self {
        let (ours, theirs) = tokio::io::duplex(1 << 16);
        let server = Server::new(browser.session(), toolsets);
        RUNTIME.spawn(async { server.serve(theirs).await.unwrap().waiting().await });
        Self::over(ours)
    }

    pub fn over<E: std::error::Error + Send + Sync + 'static, A>(
        transport: impl IntoTransport<RoleClient, E, A>,
    ) -> Self {
        Self { service: RUNTIME.block_on(Listener::default().serve(transport)).unwrap(), answers: Vec::new() }
    }

    /// A client of a server in a process of its own.
    pub fn of_program(program: &str, arguments: &[&str]) -> Self {
        let mut command = tokio::process::Command::new(program);
        command.args(arguments);
        Self::over(RUNTIME.block_on(async { rmcp::transport::TokioChildProcess::new(command) }).unwrap())
    }

    /// A client that has mapped `url`.
    pub fn at(url: &str) -> Self {
        let mut client = Self::new();
        client.open(url);
        client
    }

    pub fn result(&self, tool: &'static str, arguments: Value) -> CallToolResult {
        let request = CallToolRequestParams::new(tool).with_arguments(arguments.as_object().unwrap().clone());
        RUNTIME.block_on(self.service.call_tool(request)).unwrap()
    }

    pub fn try_call(&mut self, tool: &'static str, arguments: Value) -> Result<String, String> {
        let result = self.result(tool, arguments.clone());
        let text =
            result.content.iter().filter_map(|part| Some(part.as_text()?.text.as_str())).collect::<Vec<_>>().join("\n");
        println!(">>> {tool} {arguments}\n{text}");
        self.answers.push(text.clone());
        if result.is_error == Some(true) { Err(text) } else { Ok(text) }
    }

    #[track_caller]
    pub fn call(&mut self, tool: &'static str, arguments: Value) -> String {
        self.try_call(tool, arguments).expect("the call should work")
    }

    #[track_caller]
    pub fn refusal(&mut self, tool: &'static str, arguments: Value) -> String {
        self.try_call(tool, arguments).expect_err("the call should be refused")
    }

    #[track_caller]
    pub fn open(&mut self, url: &str) -> String {
        self.call("get_page_map", json!({"url": url}))
    }

    #[track_caller]
    pub fn look(&mut self) -> String {
        self.call("get_page_map", json!({}))
    }

    /// The ref on the first control line that holds `text`, in the latest answer that has one.
    #[track_caller]
    pub fn find(&self, text: &str) -> u32 {
        let in_answer = |answer: &String| {
            control_lines(answer).find(|(_, line)| line.contains(text)).map(|(reference, _)| reference)
        };
        self.answers.iter().rev().find_map(in_answer).unwrap_or_else(|| panic!("no answer lists {text:?}"))
    }

    #[track_caller]
    pub fn try_act(&mut self, control: &str, action: &str, value: Option<&str>) -> Result<String, String> {
        self.try_call("execute_action", json!({"ref": self.find(control), "action": action, "value": value}))
    }

    #[track_caller]
    pub fn act(&mut self, control: &str, action: &str, value: &str) -> String {
        self.try_act(control, action, Some(value)).expect("the action should work")
    }

    #[track_caller]
    pub fn click(&mut self, control: &str) -> String {
        self.try_act(control, "click", None).expect("the click should work")
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> String {
        self.call("wait_for", json!({"text": text, "timeout": 60}))
    }

    #[track_caller]
    pub fn title(&mut self) -> String {
        let state = self.call("get_page_state", json!({}));
        state.lines().find_map(|line| line.strip_prefix("Title: ")).expect("a Title line").to_owned()
    }
}

/// Each `[ref] role: name` line of an answer, as its ref and the rest.
pub fn control_lines(answer: &str) -> impl Iterator<Item = (u32, &str)> {
    answer.lines().filter_map(|line| {
        let (reference, rest) = line.strip_prefix('[')?.split_once("] ")?;
        Some((reference.parse().ok()?, rest))
    })
}

#[track_caller]
pub fn assert_has(answer: &str, parts: &[&str]) {
    for part in parts {
        assert!(answer.contains(part), "{part:?} is not in:\n{answer}");
    }
}

#[track_caller]
pub fn assert_lacks(answer: &str, parts: &[&str]) {
    for part in parts {
        assert!(!answer.contains(part), "{part:?} is in:\n{answer}");
    }
}

pub fn tokens(text: &str) -> usize {
    tiktoken_rs::cl100k_base_singleton().count_ordinary(text)
}

/// Polls for something that another process does in its own time.
#[track_caller]
pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    for _ in 0..600 {
        if holds() {
            return;
        }
        std::thread::sleep(Duration::from_millis(100));
    }
    panic!("still not so: {what}");
}
