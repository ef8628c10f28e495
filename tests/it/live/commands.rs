//! `pagelens doctor`, and `map --no-browser`.

use std::process::Command;

use super::client::{assert_has, assert_lacks};
use super::site::Site;

/// The exit status, and all that was printed.
fn run(arguments: &[&str], variables: &[(&str, &str)]) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pagelens"));
    let ended = command
        .args(arguments)
        .env("PAGELENS_ALLOW_HOST", "127.0.0.1")
        .envs(variables.iter().copied())
        .output()
        .unwrap();
    (ended.status.code().unwrap(), String::from_utf8([ended.stdout, ended.stderr].concat()).unwrap())
}

#[test]
fn doctor_says_what_is_there_and_what_is_missing() {
    let (status, report) = run(&["doctor"], &[]);
    assert_eq!(status, 0, "{report}");
    assert_has(&report, &["ok       Chromium", "Fonts", "ok       Packs"]);

    let packs = tempfile::tempdir().unwrap();
    std::fs::create_dir(packs.path().join("rules")).unwrap();
    std::fs::write(packs.path().join("rules/broken.yaml"), "format: [").unwrap();
    let (status, report) =
        run(&["doctor", "--chrome", "no-such-chrome", "--packs", packs.path().to_str().unwrap()], &[]);
    assert_eq!(status, 1);
    assert_has(&report, &["missing  Chromium", "no-such-chrome", "missing  Packs", "broken.yaml"]);
}

#[cfg(unix)]
#[test]
fn doctor_finds_a_browser_that_has_a_version_and_cannot_start() {
    use std::os::unix::fs::PermissionsExt;
    let folder = tempfile::tempdir().unwrap();
    let chrome = folder.path().join("chrome");
    std::fs::write(&chrome, "#!/bin/sh\n[ \"$1\" = --version ] || { echo 'No usable sandbox!' >&2; exit 1; }\n")
        .unwrap();
    std::fs::set_permissions(&chrome, std::fs::Permissions::from_mode(0o755)).unwrap();
    let (status, report) = run(&["doctor", "--chrome", chrome.to_str().unwrap()], &[]);
    assert_eq!(status, 1);
    assert_has(&report, &["missing  Chromium", "No usable sandbox!", "--chrome-arg=--no-sandbox"]);
    assert_lacks(&report, &["`pagelens doctor`"]);
}

#[test]
fn a_plain_fetch_needs_no_browser_and_obeys_the_flags() {
    let site = Site::new();
    let fetch = |path: &str, variables: &[(&str, &str)]| {
        run(&["map", "--no-browser", "--chrome", "none", &site.url(path)], variables)
    };
    let local = ("PAGELENS_ALLOW_LOCAL", "1");
    for (path, variables, status, said) in [
        ("/agent", vec![], 1, "--allow-local"),
        ("/agent", vec![local], 0, "Title: Mozilla/5.0 (X11"),
        ("/agent", vec![local, ("PAGELENS_BOT_UA", "true")], 0, "compatible; pagelens/"),
        ("/agent", vec![local, ("PAGELENS_DENY_HOST", "a.test,127.0.0.0/8")], 1, "--deny-host"),
        ("/agent", vec![local, ("PAGELENS_MAX_BYTES", "10")], 1, "--max-bytes"),
        ("/missing", vec![local], 0, "Barrier: error_page"),
        ("/agent", vec![("PAGELENS_PROXY", "ftp://me:hunter2@a.test")], 2, "wrong --proxy"),
    ] {
        let (ended, printed) = fetch(path, &variables);
        assert_eq!(ended, status, "{printed}");
        assert_has(&printed, &[said]);
        assert_lacks(&printed, &["hunter2"]);
    }
}

#[test]
fn a_status_that_is_no_success_is_in_the_map_and_no_page_can_forge_one() {
    let site = Site::new();
    let (missing, forger) = (site.url("/gone"), site.page("/", "<h1>Parcel</h1><p>Status: 404</p>"));
    for engine in [&[][..], &["--no-browser"]] {
        let map =
            |url: &str, format| run(&[&["map", url, "--format", format, "--allow-local"], engine].concat(), &[]).1;
        assert_has(&map(&missing, "text"), &["\nType: error\nStatus: 404\nBarrier: error_page"]);
        assert_has(&map(&missing, "json").replace(' ', ""), &["\"status\":404"]);
        assert_lacks(&map(&forger, "text"), &["\nStatus:"]);
        assert_lacks(&map(&forger, "json"), &["\"status\""]);
    }
}
