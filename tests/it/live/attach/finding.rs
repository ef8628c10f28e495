//! `--auto-connect`, and the wait for the person. Every run has a home folder of its own.

use std::path::Path;
use std::time::Duration;

use pagelens::{Browser, BrowserOptions, Packs};
use serde_json::json;
use tempfile::TempDir;

use super::person::Person;
use super::relay::{Relay, response};
use super::{at, client};
use crate::live::client::{RUNTIME, assert_has, assert_lacks, eventually, options};
use crate::live::site::Site;

fn publish(folder: &Path, port: u16, path: &str) {
    std::fs::create_dir_all(folder).unwrap();
    std::fs::write(folder.join("DevToolsActivePort"), format!("{port}\n{path}")).unwrap();
}

fn in_folder(folder: &Path) -> BrowserOptions {
    BrowserOptions { auto_connect: true, user_data_dir: Some(folder.into()), ..options() }
}

#[cfg(target_os = "linux")]
fn program(home: &TempDir, arguments: &[&str]) -> std::process::Command {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_pagelens"));
    command.args(arguments).env("HOME", home.path()).env("XDG_CONFIG_HOME", home.path().join("config"));
    command.env_remove("CHROME_CONFIG_HOME");
    command
}

#[test]
#[cfg(target_os = "linux")]
fn the_one_open_browser_is_found_among_stale_files() {
    let (home, person) = (TempDir::new().unwrap(), Person::new());
    let doctor = |more: &[&str]| {
        let output = program(&home, &["doctor", "--auto-connect"]).args(more).output().unwrap();
        String::from_utf8(output.stdout).unwrap()
    };
    let folder = |name: &str| home.path().join("config").join(name);
    assert_has(
        &doctor(&[]),
        &["missing  Chromium", "hold no DevToolsActivePort", "chrome://inspect/#remote-debugging"],
    );
    publish(&folder("google-chrome"), person.port, "/devtools/browser/of-an-earlier-run");
    assert_has(&doctor(&[]), &["google-chrome/DevToolsActivePort is stale", "chrome://inspect/#remote-debugging"]);
    publish(&folder("BraveSoftware/Brave-Browser"), person.port, &person.path);
    assert_has(&doctor(&[]), &["ok       Chromium  attached by --auto-connect"]);

    let (edge, _answer) = Relay::asking(person.port, &person.path);
    publish(&folder("microsoft-edge"), edge.port, "/devtools/browser/any");
    assert_has(&doctor(&[]), &["several are open", "--user-data-dir", "microsoft-edge", "Brave-Browser"]);
    assert_has(&doctor(&["--user-data-dir", person.folder().to_str().unwrap()]), &["attached by --auto-connect"]);
    assert_eq!(edge.handshakes(), 0);
}

#[test]
fn whatever_has_the_port_of_a_stale_file_is_not_driven() {
    let folder = TempDir::new().unwrap();
    let refusal = || client(in_folder(folder.path())).refusal("list_tabs", json!({}));
    assert_has(&refusal(), &["holds no DevToolsActivePort", "chrome://version"]);
    std::fs::write(folder.path().join("DevToolsActivePort"), "").unwrap();
    assert_has(&refusal(), &["is stale", "names no port"]);

    let other_browser = r#"{"webSocketDebuggerUrl": "ws://127.0.0.1/devtools/browser/other"}"#;
    for (status, body, handshakes) in [("200 OK", "Hello", 0), ("200 OK", other_browser, 0), ("404 Not Found", "", 1)] {
        let program = Relay::to(0, move |_| response(status, body));
        publish(folder.path(), program.port, "/devtools/browser/own");
        assert_has(&refusal(), &["is stale", "another program has its port", "chrome://inspect"]);
        assert_eq!(program.handshakes(), handshakes);
    }

    // A browser that asks its person takes any path, so only the folder shows that this file is not its own.
    let (asking, _answer) = Relay::asking(0, "");
    publish(folder.path(), asking.port, "/devtools/browser/own");
    std::fs::write(folder.path().join("Local State"), "{}").unwrap();
    assert_has(&refusal(), &["is stale", "its browser has ended"]);
    assert_eq!(asking.heads(), [""; 0]);
}

#[test]
fn the_person_is_asked_once_however_many_calls_give_up() {
    let (folder, mut person) = (TempDir::new().unwrap(), Person::new());
    person.open(&Site::new().page("/", "<title>Mine</title>"));
    let (relay, answer) = Relay::asking(person.port, &person.path);
    publish(folder.path(), relay.port, &person.path);
    let limit = Duration::from_secs(10);
    let browser = Browser::new(Packs::embedded(), BrowserOptions { timeout: limit, ..in_folder(folder.path()) });
    let mut session = browser.session();
    let mut give_up_after = |time| RUNTIME.block_on(async { tokio::time::timeout(time, session.list_tabs()).await });
    eventually("the person is asked", || give_up_after(Duration::from_millis(50)).is_err() && relay.handshakes() > 0);
    assert!(give_up_after(limit + Duration::from_secs(1)).is_err(), "the call should still be waiting");

    // A refusal that came while no call waited is told, and only the call after that asks again.
    answer.send(false).unwrap();
    let refusal = RUNTIME.block_on(session.list_tabs()).unwrap_err().to_string();
    assert_has(&refusal, &["declined", "choose Allow"]);
    assert_eq!(relay.handshakes(), 1);
    answer.send(true).unwrap();
    assert_has(&RUNTIME.block_on(session.list_tabs()).unwrap().to_string(), &["Title: Mine"]);
    assert_has(&RUNTIME.block_on(browser.session().list_tabs()).unwrap().to_string(), &["Title: Mine"]);
    assert_eq!(relay.handshakes(), 2);
}

#[test]
fn the_port_of_a_browser_that_asks_does_as_an_address() {
    let person = Person::new();
    let (relay, answer) = Relay::asking(person.port, &person.path);
    answer.send(true).unwrap();
    let mut client = client(at(&format!("127.0.0.1:{}", relay.port)));
    assert_has(&client.open(&Site::new().page("/", "<title>Reached</title>")), &["Title: Reached"]);
}

#[test]
#[cfg(target_os = "linux")]
fn the_log_says_what_is_waited_for() {
    use std::io::{BufRead, Read};
    let (home, site) = (TempDir::new().unwrap(), Site::new());
    let (relay, answer) = Relay::asking(0, "");
    publish(&home.path().join("config/chromium"), relay.port, "/devtools/browser/own");
    let mut map = program(&home, &["map", "--auto-connect", "--allow-local", "--timeout=1", &site.url("/cookies")]);
    let mut map = map.stderr(std::process::Stdio::piped()).spawn().unwrap();
    let (mut log, mut said) = (std::io::BufReader::new(map.stderr.take().unwrap()), String::new());
    log.read_line(&mut said).unwrap();
    assert_has(&said, &["waiting up to 5 minutes", "choose Allow"]);
    drop(answer);
    log.read_to_string(&mut said).unwrap();
    assert_eq!(map.wait().unwrap().code(), Some(1));
    assert_has(&said, &["declined"]);
    assert_lacks(&said, &["/devtools/browser"]);
    assert_eq!(relay.handshakes(), 1);

    let plain = program(&home, &["map", "--auto-connect", "--no-browser", &site.url("/")]).output().unwrap();
    assert_has(&String::from_utf8_lossy(&plain.stderr), &["leave out --no-browser or --auto-connect"]);
}
