//! `--har` is written by each command that takes it, and refused by the others.

use std::path::Path;

use serde_json::{Value, json};
use tempfile::TempDir;

use super::super::client::{Client, assert_has, assert_lacks, eventually};
use super::har::{entry, serve, sign_in};
use crate::program::{EXAMPLE, pagelens};

const LOCAL: [&str; 3] = ["--allow-local", "--allow-host=127.0.0.1", "--timeout=120"];

/// Takes the file away, so that the next command must write it anew.
#[track_caller]
fn take(path: &Path) -> Value {
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&path.metadata().unwrap()) & 0o777, 0o600);
    let log = serde_json::from_slice::<Value>(&std::fs::read(path).unwrap()).unwrap()["log"].take();
    std::fs::remove_file(path).unwrap();
    log
}

#[test]
fn a_map_a_batch_and_a_replay_write_it_even_if_they_fail() {
    let (url, home) = (serve(), TempDir::new().unwrap());
    let path = home.path().join("visit.har");
    let flag = format!("--har={}", path.display());
    let run = |words: &[&str], input: &str| pagelens(&[words, &LOCAL, &[&flag]].concat(), input.as_bytes()).status;

    std::fs::write(&path, "older, and open to all").unwrap();
    assert_eq!(run(&["map", &format!("{url}/login")], ""), Some(0));
    let log = take(&path);
    assert_eq!(entry(&log, "/home")["response"]["status"], 200);
    assert_lacks(&log.to_string(), &["CREDENTIAL", "CRED7731"]);

    assert_eq!(
        run(&["map", "--batch"], &format!("{}\n{}\n", json!({"url": url}), json!({"url": format!("{url}/b")}))),
        Some(0)
    );
    assert_eq!(take(&path)["pages"].as_array().unwrap().len(), 2);

    if cfg!(feature = "plans") {
        let (plan, absent) = (home.path().join("plan.yaml"), json!({"role": "link", "name": "Absent"}));
        let steps =
            json!([{"id": "a", "action": "open", "url": url}, {"id": "b", "action": "click", "control": absent}]);
        std::fs::write(&plan, json!({"version": 1, "steps": steps}).to_string()).unwrap();
        assert_eq!(run(&["run", plan.to_str().unwrap(), "--yes", "--step-timeout=0"], ""), Some(1));
        assert_eq!(entry(&take(&path), "/app.js")["response"]["status"], 200);
        assert_eq!(run(&["run", plan.to_str().unwrap(), "--dry-run"], ""), Some(2));
        assert_eq!(
            run(&["watch", &url, "--field=title", "--polls=1"], "").map(|_| take(&path)["version"].take()),
            Some(json!("1.2"))
        );
    }
}

#[test]
fn a_server_writes_it_when_its_client_leaves_and_still_knows_what_was_typed() {
    let (url, home) = (serve(), TempDir::new().unwrap());
    let path = home.path().join("visit.har");
    let flag = format!("--har={}", path.display());
    let mut client = Client::of_program(env!("CARGO_BIN_EXE_pagelens"), &[&["serve", &flag][..], &LOCAL].concat());
    client.open(&url);
    sign_in(&mut client, "plain");
    drop(client);
    eventually("the HAR is written", || path.exists());
    let log = take(&path);
    assert_eq!(entry(&log, "/login")["request"]["postData"]["text"], "user=ann&a=***&b=plain&csrf_token=***");
    assert_lacks(&log.to_string(), &["CREDENTIAL", "CRED7731"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_shell_session_has_written_it_once_it_is_closed_or_else_says_so() {
    let (url, shell) = (serve(), super::super::shell::Shell::new());
    let path = shell.folder().join("visit.har");
    let open = ["open", &url, "--allow-local", "--timeout=120", "--har", path.to_str().unwrap()];
    shell.ok(&open);
    shell.ok(&["close"]);
    assert_eq!(entry(&take(&path), "/app.js")["response"]["status"], 200);

    shell.ok(&open);
    std::fs::create_dir(&path).unwrap();
    let closed = shell.run(&["close"]);
    assert_eq!(closed.status, Some(1));
    assert_has(&(closed.stdout + &closed.stderr), &["The HAR was not written"]);
}

#[test]
fn it_is_refused_where_it_cannot_be_written() {
    let (url, home) = (serve(), TempDir::new().unwrap());
    let flag = format!("--har={}", home.path().join("visit.har").display());
    let commands = [
        &["map", EXAMPLE][..],
        &["map", &url, "--no-browser"],
        #[cfg(feature = "http")]
        &["serve", "--transport=http", "--port=0"],
        &["doctor"],
        &["rules", "list"],
        &["close", "--session=none-of-this-name"],
    ];
    for words in commands {
        pagelens(&[words, &[&flag]].concat(), b"").assert_fails(2, "writes no HAR");
    }
    assert_eq!(home.path().read_dir().unwrap().count(), 0);
    pagelens(&["map", &url, "--har", home.path().to_str().unwrap()], b"").assert_fails(2, "cannot write");
}
