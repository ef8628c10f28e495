//! The `inspect` toolset.

mod debugger;
mod elements;
mod page;
#[cfg(target_os = "linux")]
mod person;
mod rewrites;
mod traffic;

use std::sync::LazyLock;

use pagelens::{Browser, BrowserOptions, Packs, Secrets, Server, Toolset};
use serde_json::json;

use super::client::{BROWSER, Client, RUNTIME, assert_has, options};
use super::site::Site;

const SECRET: &str = "otter & heron";

/// With `--allow-evaluate` and a secret.
static TRUSTING: LazyLock<Browser> = LazyLock::new(|| {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, format!("secrets: {{PASS: {{value: '{SECRET}', hosts: [127.0.0.1]}}}}")).unwrap();
    let secrets = Secrets::load(file.path()).unwrap();
    Browser::new(Packs::embedded(), BrowserOptions { allow_evaluate: true, secrets, ..options() })
});

fn client_of(browser: &Browser, url: &str) -> Client {
    let (ours, theirs) = tokio::io::duplex(1 << 16);
    let server = Server::new(browser.session(), &[Toolset::Core, Toolset::Inspect]);
    RUNTIME.spawn(async { server.serve(theirs).await.unwrap().waiting().await });
    let mut client = Client::over(ours);
    client.open(url);
    client
}

fn inspecting(url: &str) -> Client {
    client_of(&BROWSER, url)
}

fn evaluating(url: &str) -> Client {
    client_of(&TRUSTING, url)
}

/// A client of the real program.
fn served(flags: &[&str], variables: &[(&str, &str)]) -> Client {
    let mut command = tokio::process::Command::new(env!("CARGO_BIN_EXE_pagelens"));
    command.args(["serve", "--tools=core,inspect", "--no-user-packs", "--allow-local", "--timeout=120"]);
    command.arg("--allow-host=127.0.0.1,localhost").args(flags).envs(variables.iter().copied());
    Client::over(RUNTIME.block_on(async { rmcp::transport::TokioChildProcess::new(command) }).unwrap())
}

#[test]
fn the_set_is_off_by_default_and_each_tool_says_whether_it_changes_anything() {
    let listed = |client: Client| RUNTIME.block_on(client.service.list_all_tools()).unwrap();
    let core = listed(Client::new());
    let added: Vec<_> = (listed(served(&[], &[])).into_iter().filter(|tool| !core.contains(tool)))
        .map(|tool| (tool.name.to_string(), tool.annotations.unwrap().read_only_hint.unwrap()))
        .collect();
    let reading: Vec<_> = added.iter().filter(|(_, reads)| *reads).map(|(name, _)| name.as_str()).collect();
    assert_eq!((added.len(), reading), (8, vec!["logs", "inspect_page"]));
}

#[test]
fn a_call_with_no_page_or_too_little_says_what_is_missing() {
    let mut client = served(&[], &[]);
    assert_has(&client.refusal("logs", json!({"action": "console"})), &["No page is open"]);
    assert_has(&client.refusal("logs", json!({"action": "request"})), &["needs `id`"]);
    assert_has(&client.refusal("inspect_element", json!({"action": "html"})), &["`ref` or `selector`"]);
    assert_has(&client.refusal("debugger", json!({"action": "source", "url": "a", "line": 0})), &["from 1"]);
    assert_has(&client.refusal("network", json!({"action": "mock", "pattern": "a", "status": 42})), &["200 to 599"]);
    assert_has(&client.call("inspect_page", json!({"action": "status"})), &["Tabs: 0 of 16", "Evaluate: off"]);
}

#[test]
fn a_headless_browser_has_nobody_to_ask() {
    let site = Site::new();
    let mut client = inspecting(&site.page("/", "<p>Alone"));
    assert_has(
        &client.refusal("ask_human", json!({"action": "point", "message": "Which?"})),
        &["headless", "--headed"],
    );
}
