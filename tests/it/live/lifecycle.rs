//! The `pagelens` program with a browser of its own: starting, failing, recovering and cleaning up.
#![cfg(target_os = "linux")]

use std::path::Path;
use std::process::{Command, Stdio};

use rmcp::model::{CallToolRequest, CallToolRequestParams, ClientRequest};
use rmcp::service::PeerRequestOptions;
use rustix::process::{Pid, Signal, kill_process};
use serde_json::json;
use tempfile::TempDir;

use super::client::{Client, RUNTIME, assert_has, assert_lacks, eventually};
use super::site::Site;

const ON_LOOPBACK: [&str; 3] = ["--allow-local", "--allow-host=127.0.0.1", "--allow-host=localhost"];

/// A server whose temporary files, and so whose browser's processes, can be told from all others.
struct Served {
    client: Client,
    server: tokio::process::Child,
    folder: TempDir,
}

fn serve(flags: &[&str]) -> Served {
    let (folder, _inside) = (TempDir::new().unwrap(), RUNTIME.enter());
    let mut command = tokio::process::Command::new(env!("CARGO_BIN_EXE_pagelens"));
    command.arg("serve").args(ON_LOOPBACK).args(flags).env("TMPDIR", folder.path());
    let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).kill_on_drop(true).spawn().unwrap();
    Served { client: Client::over((server.stdout.take().unwrap(), server.stdin.take().unwrap())), server, folder }
}

impl Served {
    /// Closes the server's input, and waits for it to end well.
    fn finish(mut self) -> TempDir {
        RUNTIME.block_on(self.client.service.cancel()).unwrap();
        assert!(RUNTIME.block_on(self.server.wait()).unwrap().success());
        self.folder
    }
}

/// The processes whose command line names a folder.
pub fn processes(folder: &Path) -> Vec<(Pid, String)> {
    let process = |entry: std::fs::DirEntry| {
        let command = std::fs::read_to_string(entry.path().join("cmdline")).ok()?;
        Some((Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?, command))
    };
    let all = std::fs::read_dir("/proc").unwrap().flatten().filter_map(process);
    all.filter(|(_, command)| command.contains(folder.to_str().unwrap())).collect()
}

fn kill_own(folder: &Path, flag: &str) {
    let own: Vec<_> = processes(folder).into_iter().filter(|(_, command)| command.contains(flag)).collect();
    assert!(!own.is_empty());
    own.into_iter().for_each(|(pid, _)| _ = kill_process(pid, Signal::KILL));
}

#[track_caller]
fn assert_swept(folder: &Path) {
    eventually("no process is left", || processes(folder).is_empty());
    eventually("no file is left", || std::fs::read_dir(folder).unwrap().next().is_none());
}

#[test]
fn nothing_is_left_after_a_closed_input_a_sigterm_or_a_sigkill() {
    let site = Site::new();
    for signal in [None, Some(Signal::TERM), Some(Signal::KILL)] {
        let mut served = serve(&["--timeout=120"]);
        served.client.call("list_tabs", json!({}));
        assert!(processes(served.folder.path()).is_empty(), "the browser should start on first need");
        served.client.open(&site.url("/agent"));
        assert!(!processes(served.folder.path()).is_empty());
        let Some(signal) = signal else {
            assert_swept(served.finish().path());
            continue;
        };
        kill_process(Pid::from_raw(served.server.id().unwrap() as i32).unwrap(), signal).unwrap();
        assert_eq!(RUNTIME.block_on(served.server.wait()).unwrap().success(), signal == Signal::TERM);
        assert_swept(served.folder.path());
    }
}

#[test]
fn the_browser_listens_on_no_port() {
    let (site, mut served) = (Site::new(), serve(&["--timeout=120"]));
    served.client.open(&site.url("/agent"));
    let open_files =
        |(pid, _): (Pid, String)| std::fs::read_dir(format!("/proc/{pid}/fd")).into_iter().flatten().flatten();
    let held: Vec<_> = processes(served.folder.path())
        .into_iter()
        .flat_map(open_files)
        .filter_map(|file| file.path().read_link().ok())
        .collect();
    assert!(!held.is_empty());
    let sockets =
        ["tcp", "tcp6"].map(|table| std::fs::read_to_string(format!("/proc/net/{table}")).unwrap_or_default()).concat();
    let rows = sockets.lines().map(|row| row.split_whitespace().collect::<Vec<_>>());
    for listening in rows.filter(|row| row[3] == "0A") {
        assert!(!held.contains(&format!("socket:[{}]", listening[9]).into()), "it listens at {}", listening[1]);
    }
    served.finish();
}

#[test]
fn the_cause_of_a_failed_start_outlasts_its_stack_trace() {
    use std::os::unix::fs::PermissionsExt;
    let folder = TempDir::new().unwrap();
    let (program, frames) =
        (folder.path().join("chrome"), "#0 0x55 base::debug::CollectStackTrace()\n#1 0x56\n#2 0x57\n#3 0x58");
    let log = format!(
        "[1:1:0102/050000.1:FATAL:zygote_host_impl_linux.cc:128] No usable sandbox!\n{frames}\n[end of stack trace]"
    );
    std::fs::write(&program, format!("#!/bin/sh\ncase $1 in --version) exit;; esac\necho '{log}' >&2\nexit 134"))
        .unwrap();
    std::fs::set_permissions(&program, std::fs::Permissions::from_mode(0o755)).unwrap();
    let flag = format!("--chrome={}", program.display());
    let ran = crate::program::pagelens(&["map", &Site::new().url("/agent"), "--allow-local", &flag], b"");
    ran.assert_fails(1, "No usable sandbox!");
    assert_lacks(&ran.stderr, &["0x5"]);
    assert_has(&crate::program::pagelens(&["doctor", &flag], b"").stdout, &["needs user namespaces"]);
}

#[test]
fn a_crashed_tab_and_a_dead_browser_say_what_was_lost_and_the_next_call_works() {
    let (site, mut served) = (Site::new(), serve(&["--timeout=120"]));
    let url = site.page("/", "<script>document.cookie = 'who=me'</script><button>Stay</button>");
    served.client.open(&url);
    kill_own(served.folder.path(), "--type=renderer");
    assert_has(&served.client.try_act("Stay", "click", None).unwrap_err(), &["crashed", "cookies are kept", &url]);
    assert_has(&served.client.open(&site.url("/cookies")), &["Title: who=me"]);

    kill_own(served.folder.path(), "--no-startup-window");
    assert_has(&served.client.refusal("get_page_map", json!({})), &["browser died", "/cookies"]);
    assert_has(&served.client.open(&site.url("/cookies")), &["Title: none"]);
    assert_swept(served.finish().path());
}

#[test]
fn a_busy_page_is_stopped_and_the_next_call_works() {
    let site = Site::new();
    let mut client = Client::at(&site.page(
        "/",
        "<button onclick='for (;;);'>Spin</button><button onclick='document.title = 1'>Calm</button>
        <button onclick='setInterval(() => { for (;;); })'>Relapse</button>",
    ));
    assert_has(&client.try_act("Spin", "click", None).unwrap_err(), &["busy loop"]);
    client.click("Calm");
    assert_eq!(client.title(), "1");
    assert_has(&client.try_act("Relapse", "click", None).unwrap_err(), &["stopped responding"]);
    assert_has(&client.open(&site.url("/cookies")), &["Title: none"]);
}

#[test]
fn a_call_can_be_cancelled() {
    let site = Site::new();
    let mut client = Client::at(&site.page("/", "<title>Before</title><p>Still here"));
    for (tool, arguments) in
        [("get_page_map", json!({"url": site.url("/hang")})), ("wait_for", json!({"text": "never", "timeout": 120}))]
    {
        let request = CallToolRequestParams::new(tool).with_arguments(arguments.as_object().unwrap().clone());
        RUNTIME.block_on(async {
            let request = ClientRequest::CallToolRequest(CallToolRequest::new(request));
            let sent =
                client.service.send_cancellable_request(request, PeerRequestOptions::no_options()).await.unwrap();
            tokio::time::sleep(std::time::Duration::from_millis(500)).await;
            sent.cancel(None).await.unwrap();
        });
        assert_has(&client.look(), &["Title: Before"]);
    }
}

#[test]
fn a_profile_keeps_logins_and_leaves_banners_to_its_owner() {
    let (site, profile) = (Site::new(), TempDir::new().unwrap());
    let flag = format!("--profile={}", profile.path().display());
    let mut first = serve(&[&flag, "--timeout=120"]);
    let map = first.client.open(&site.page("/", "<script>document.cookie = 'long=1; max-age=9999'; document.cookie = 'session=2'</script>
        <div id=onetrust-banner-sdk><button id=onetrust-reject-all-handler onclick='this.remove()'>Reject all</button></div>"));
    assert_has(&map, &["button: Reject all"]);
    assert_lacks(&map, &["Consent:"]);
    first.finish();
    let mut second = serve(&[&flag, "--timeout=120"]);
    assert_has(&second.client.open(&site.url("/cookies")), &["long=1", "session=2"]);
    second.finish();
    eventually("no process is left", || processes(profile.path()).is_empty());
}

#[test]
fn an_attached_browser_is_never_closed() {
    let (site, mut owner) = (Site::new(), serve(&["--timeout=120", "--chrome-arg=--remote-debugging-port=0"]));
    owner.client.open(&site.page("/", "<title>The owner's</title><input aria-label=Note>"));
    let scratch = std::fs::read_dir(owner.folder.path()).unwrap().next().unwrap().unwrap().path();
    let port = std::fs::read_to_string(scratch.join("profile/DevToolsActivePort")).unwrap();
    let mut guest = serve(&[&format!("--cdp-url=http://127.0.0.1:{}", port.lines().next().unwrap()), "--timeout=8"]);
    assert_has(&guest.client.refusal("get_page_map", json!({"url": site.url("/hang")})), &["did not finish in 8 s"]);
    eventually("a map after the deadline", || {
        guest.client.try_call("get_page_map", json!({"url": site.url("/cookies")})).is_ok()
    });
    assert!(processes(guest.folder.path()).is_empty());
    guest.finish();
    assert_has(&owner.client.act("Note", "type", "alive"), &["= alive"]);
    owner.finish();
}

#[test]
fn map_opens_an_address_and_needs_leave_for_a_local_one() {
    let (site, folder) = (Site::new(), TempDir::new().unwrap());
    let url =
        site.page("/", "<title>Live</title><body><script>document.write('<button>Made by script</button>')</script>");
    let map = |flags: &[&str]| {
        Command::new(env!("CARGO_BIN_EXE_pagelens"))
            .args(["map", &url, "--timeout=120"])
            .args(flags)
            .env("TMPDIR", folder.path())
            .output()
            .unwrap()
    };
    let refused = map(&[]);
    assert_eq!(refused.status.code(), Some(1));
    assert_has(&String::from_utf8_lossy(&refused.stderr), &["--allow-local"]);
    assert_has(&String::from_utf8_lossy(&map(&ON_LOOPBACK).stdout), &["Title: Live", "[1] button: Made by script"]);
    let broken = map(&["--allow-local", "--chrome=/bin/false"]);
    assert_has(&String::from_utf8_lossy(&broken.stderr), &["could not start Chromium", "pagelens doctor"]);
    assert_swept(folder.path());
}
