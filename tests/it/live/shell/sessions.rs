//! How daemons start, are told apart, and end.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixListener;
use std::process::{Command, Stdio};

use rustix::process::{Pid, Signal, kill_process};

use super::{FORM, Shell};
use crate::live::client::{assert_has, assert_lacks, eventually};
use crate::live::lifecycle::processes;
use crate::live::site::Site;

fn signal(session: &serde_json::Value, signal: Signal) {
    kill_process(Pid::from_raw(session["pid"].as_i64().unwrap() as i32).unwrap(), signal).unwrap();
}

#[test]
fn sessions_share_nothing_and_are_listed_and_closed_by_name() {
    let (site, shell) = (Site::new(), Shell::new());
    assert_eq!(shell.ok(&["sessions"]), "No session is running.\n");
    shell.open(&format!("{}?token=abc123", site.page("/in", "<script>document.cookie = 'who=ada'</script><p>In")));
    assert_has(&shell.ok(&["--session", "b", "open", &site.url("/cookies"), "--allow-local"]), &["Title: none"]);
    let listed = shell.ok(&["sessions"]);
    assert_has(&listed, &["b | process ", "/cookies\ndefault | process ", "/in?token=***"]);
    assert_has(&shell.open(&site.url("/cookies")), &["Title: who=ada"]);

    assert_eq!(shell.ok(&["close", "--session=b"]), "Closed session \"b\".\n");
    assert_eq!(shell.ok(&["close", "--session=b"]), "Session \"b\" is not running.\n");
    assert_eq!(shell.ok(&["close", "--all"]), "Closed session \"default\".\n");
    assert_eq!(processes(shell.folder()), []);
    shell.run(&["look", "--session", "../up"]).assert_fails(2, "letters, digits");
}

#[test]
fn first_commands_at_once_start_one_daemon() {
    let shell = Shell::new();
    let visit = || {
        shell.ok(&["tabs", "--max-tabs=3"]);
        shell.sessions()[0]["pid"].clone()
    };
    let seen: Vec<_> = std::thread::scope(|scope| {
        let threads: Vec<_> = (0..8).map(|_| scope.spawn(visit)).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    });
    assert!(seen.iter().all(|pid| pid.is_u64() && *pid == seen[0]), "{seen:?}");
    let is_own_daemon = |(pid, _): &(Pid, String)| {
        let variables = std::fs::read_to_string(format!("/proc/{}/environ", pid.as_raw_nonzero()));
        variables.is_ok_and(|variables| variables.contains(shell.folder().to_str().unwrap()))
    };
    assert_eq!(processes("\0daemon\0".as_ref()).iter().filter(|process| is_own_daemon(process)).count(), 1);
}

#[test]
fn an_idle_daemon_ends_with_its_browser_but_not_during_a_call() {
    let (site, shell) = (Site::new(), Shell::new());
    let late = site.page("/late", "<script>setTimeout(() => document.body.append('At last'), 7000)</script><p>Soon");
    let printed =
        shell.ok(&["do", &format!("open {late}"), "wait 'At last' --timeout 60", "--allow-local", "--session-idle=3"]);
    assert_has(&printed, &["The text is there."]);
    // To be listed is no use of a session.
    eventually("the session has ended", || shell.sessions().is_empty());
    assert_eq!(processes(shell.folder()), []);
    assert!(!shell.session_file("default.sock").exists());
}

#[test]
fn a_killed_daemon_leaves_no_browser_and_its_socket_stops_nothing() {
    let (site, shell) = (Site::new(), Shell::new());
    let url = site.page("/order", FORM);
    shell.open(&url);
    let waited = std::thread::scope(|scope| {
        let waiting = scope.spawn(|| shell.run(&["wait", "Never", "--timeout=100"]));
        eventually("it waits", || shell.sessions()[0]["busy"] == true);
        signal(&shell.sessions()[0], Signal::KILL);
        waiting.join().unwrap()
    });
    waited.assert_fails(1, "ended before it answered");
    eventually("no browser is left", || processes(shell.folder()).is_empty());
    assert!(shell.session_file("default.sock").exists() && shell.sessions().is_empty());
    assert_has(&shell.open(&url), &["Title: Order"]);

    signal(&shell.sessions()[0], Signal::TERM);
    eventually("it has tidied up", || !shell.session_file("default.sock").exists());
    assert_eq!(processes(shell.folder()), []);
}

#[test]
fn a_command_that_is_interrupted_or_closed_under_gives_up_its_call() {
    let (site, shell) = (Site::new(), Shell::new());
    shell.open(&site.page("/order", FORM));
    let mut command = Command::new(env!("CARGO_BIN_EXE_pagelens"));
    command.args(["wait", "Never", "--timeout=120"]).envs(shell.variables()).env("PAGELENS_NO_USER_PACKS", "1");
    let mut waiting = command.spawn().unwrap();
    eventually("it waits", || shell.sessions()[0]["busy"] == true);
    waiting.kill().and_then(|()| waiting.wait()).unwrap();
    eventually("the call has ended", || shell.sessions()[0]["busy"] == false);
    assert_has(&shell.ok(&["click", "4"]), &["Saved"]);

    let waiting = command.stderr(Stdio::piped()).spawn().unwrap();
    eventually("it waits", || shell.sessions()[0]["busy"] == true);
    shell.ok(&["close"]);
    let ended = waiting.wait_with_output().unwrap();
    assert_eq!(ended.status.code(), Some(1));
    assert_has(&String::from_utf8(ended.stderr).unwrap(), &["closed during the call"]);
}

#[test]
fn other_flags_restart_an_empty_session_and_are_refused_by_one_with_work() {
    let (site, shell) = (Site::new(), Shell::new());
    let url = site.page("/order", FORM);
    shell.run(&["open", &url, "--deny-host=example.com"]).assert_fails(1, "--allow-local");
    shell.ok(&["open", &url, "--allow-local", "--upload-dir=tests/pages"]);
    shell.ok(&["type", "1", "Ada"]);
    let same = ["--deny-host=example.com", "--upload-dir=tests/../tests/pages/", "--max-tabs=16"];
    assert_has(&shell.ok(&[&["look"][..], &same].concat()), &["Ada"]);
    shell.run(&["reload", "--headed"]).assert_fails(2, "was started without --headed, and nothing was done");
    shell.run(&["reload", "--deny-host=example.org"]).assert_fails(2, "was started with --deny-host example.com");
    assert_has(&shell.ok(&["look"]), &["Ada"]);
}

#[test]
fn a_password_in_a_flag_is_in_no_command_line_or_message() {
    let shell = Shell::new();
    shell.ok(&["call", "emulate", "color_scheme=dark", "--proxy=http://ada:hunter2@127.0.0.1:9"]);
    let line = std::fs::read_to_string(format!("/proc/{}/cmdline", shell.sessions()[0]["pid"])).unwrap();
    assert!(line.ends_with("\0daemon\0default\0"), "{line:?}");
    let refused = shell.run(&["tabs", "--proxy=http://ada:other@127.0.0.1:9"]);
    refused.assert_fails(2, "with another --proxy");
    assert_lacks(&refused.stderr, &["hunter2"]);
}

#[test]
fn a_daemon_that_cannot_start_says_why() {
    let shell = Shell::new();
    shell.run(&["look", "--packs=no-such-folder"]).assert_fails(1, "no-such-folder");
    shell.feed(&["look", "--secrets=/dev/stdin"], "secrets: {}").assert_fails(2, "cannot take --secrets from a pipe");
    assert!(shell.sessions().is_empty());
}

#[test]
fn a_browser_that_was_not_found_leaves_no_flags_behind() {
    let (site, shell) = (Site::new(), Shell::new());
    let nowhere = format!("--user-data-dir={}", shell.folder().display());
    shell.run(&["tabs", "--auto-connect", &nowhere]).assert_fails(1, "holds no DevToolsActivePort");
    assert_has(&shell.open(&site.page("/order", FORM)), &["Title: Order"]);
}

#[test]
fn only_its_user_reaches_a_session() {
    let shell = Shell::new();
    shell.ok(&["tabs"]);
    let (socket, folder) = (shell.session_file("default.sock"), shell.session_file(""));
    let mode = |path: &std::path::Path| path.metadata().unwrap().permissions().mode() & 0o777;
    assert_eq!((mode(&socket), mode(&folder)), (0o600, 0o700));
    shell.ok(&["close"]);
    std::fs::set_permissions(&folder, PermissionsExt::from_mode(0o777)).unwrap();
    shell.run(&["tabs"]).assert_fails(1, "it is not yours alone");
}

#[test]
fn a_daemon_of_another_version_gets_no_call_but_can_be_closed() {
    let shell = Shell::new();
    shell.ok(&["sessions"]);
    let listener = UnixListener::bind(shell.session_file("default.sock")).unwrap();
    let other = std::thread::spawn(move || {
        listener.incoming().flatten().find_map(|mut visitor| {
            writeln!(visitor, r#"{{"build": "9.9.9+1", "is_empty": true, "novelty": []}}"#).unwrap();
            let line = BufReader::new(&visitor).lines().next()?.unwrap();
            writeln!(visitor, r#"{{"ok": true, "text": "Farewell."}}"#).unwrap();
            Some(line)
        })
    });
    shell.run(&["click", "1"]).assert_fails(2, "was started by another pagelens (9.9.9+1;");
    assert_has(&shell.ok(&["sessions"]), &["another pagelens (9.9.9+1)"]);
    assert_eq!(shell.ok(&["close"]), "Farewell.\n");
    assert_eq!(other.join().unwrap().unwrap(), r#""close""#);
}
