//! How Lightpanda is found, started and ended.

use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::{Command, Stdio};

use rustix::process::{Pid, test_kill_process};
use tempfile::TempDir;

use super::{APP, LIGHTPANDA, map, serving, whole_map};
use crate::live::client::{assert_has, eventually};
use crate::program::{pagelens, pagelens_with};

/// A folder with a shell script named `lightpanda`, and the flag that names it. The script notes its process id.
pub fn stand_in(script: &str) -> (TempDir, String) {
    let folder = tempfile::tempdir().unwrap();
    let program = folder.path().join("lightpanda");
    std::fs::write(&program, format!("#!/bin/sh\ncd '{}'; echo $$ > pid\n{script}", folder.path().display())).unwrap();
    std::fs::set_permissions(&program, PermissionsExt::from_mode(0o755)).unwrap();
    (folder, format!("--lightpanda={}", program.display()))
}

fn has_ended(folder: &Path) -> bool {
    let id = std::fs::read_to_string(folder.join("pid")).unwrap();
    // Where no init process reaps orphans, they stay as zombies.
    let is_zombie = std::fs::read_to_string(format!("/proc/{}/stat", id.trim())).is_ok_and(|it| it.contains(") Z "));
    is_zombie || test_kill_process(Pid::from_raw(id.trim().parse().unwrap()).unwrap()).is_err()
}

#[test]
fn it_is_found_on_the_path_and_runs_without_telemetry_or_our_variables() {
    let (folder, _) = stand_in(&format!("/usr/bin/env > variables; exec '{}' \"$@\"", *LIGHTPANDA));
    let (site, path) = (serving(APP), folder.path().to_str().unwrap());
    let variables = [("PATH", path), ("LIGHTPANDA_DISABLE_TELEMETRY", "false"), ("API_KEY", "5150")];
    let ran = pagelens_with(&variables, &["map", &site.url("/"), "--engine=LightPanda", "--allow-local"], b"");
    assert_has(&ran.stdout, &["Engine: lightpanda", "12.00"]);
    let given = std::fs::read_to_string(folder.path().join("variables")).unwrap();
    assert!(given.contains("LIGHTPANDA_DISABLE_TELEMETRY=true") && !given.contains("API_KEY"), "{given}");
    assert!(has_ended(folder.path()));
}

#[test]
fn where_it_is_missing_the_error_and_the_doctor_say_how_to_install_it() {
    let site = serving(APP);
    pagelens_with(&[("PATH", "")], &["map", &site.url("/"), "--engine=lightpanda"], b"")
        .assert_fails(1, "pip install lightpanda");
    map("auto", &site.url("/"), &["--lightpanda=/no/such"]).assert_fails(1, "/no/such is no program");
    let doctor = pagelens(&["doctor", "--lightpanda=/no/such"], b"");
    assert_eq!(doctor.status, Some(0), "{}", doctor.stdout);
    assert_has(&doctor.stdout, &["optional Lightpanda", "pip install lightpanda"]);
    // Not the Python script that pip puts in front of it.
    assert_has(
        &pagelens(&["doctor", "--lightpanda", &LIGHTPANDA], b"").stdout,
        &["ok       Lightpanda", "site-packages"],
    );
}

#[test]
fn its_crash_is_told_and_auto_goes_on() {
    let (site, (_folder, flag)) = (serving(APP), stand_in("echo out of luck >&2; exit 3"));
    map("lightpanda", &site.url("/"), &[&flag]).assert_fails(1, "3: out of luck");
    assert_has(&whole_map("auto", &site.url("/"), &[&flag]), &["Engine: chromium", "12.00"]);
}

#[test]
fn it_is_killed_at_the_deadline_however_much_it_prints() {
    let (folder, flag) = stand_in("exec yes >&2");
    map("lightpanda", &serving(APP).url("/"), &[&flag, "--timeout=2"]).assert_fails(1, "within 2 s");
    assert!(has_ended(folder.path()));
}

#[test]
fn it_ends_when_we_are_killed() {
    let site = serving("<script src=/never></script>");
    let (folder, flag) = stand_in(&format!("exec '{}' \"$@\"", *LIGHTPANDA));
    let mut command = Command::new(env!("CARGO_BIN_EXE_pagelens"));
    command.args(["map", &site.url("/"), "--engine=lightpanda", "--allow-local", "--timeout=600", &flag]);
    let mut program = command.stdout(Stdio::null()).spawn().unwrap();
    eventually("the page is loading", || site.requests_for("/never") > 0);
    program.kill().unwrap();
    program.wait().unwrap();
    eventually("it has ended", || has_ended(folder.path()));
}
