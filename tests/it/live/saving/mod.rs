//! The `files` toolset, and pictures of one control.

#[cfg(feature = "inspect")]
mod har;
#[cfg(feature = "inspect")]
mod har_flag;
mod pictures;
mod prints;

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use pagelens::{Browser, BrowserOptions, Packs, Secrets, Toolset};
use serde_json::{Value, json};
use tempfile::TempDir;

use super::client::{BROWSER, Client, RUNTIME, assert_has, options};
use super::site::Site;

static WITH_SECRETS: LazyLock<Browser> = LazyLock::new(|| {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "secrets: {PASS: {value: 'otter & heron', hosts: [127.0.0.1]}}").unwrap();
    Browser::new(Packs::embedded(), BrowserOptions { secrets: Secrets::load(file.path()).unwrap(), ..options() })
});

fn client_of(browser: &Browser, url: &str) -> Client {
    let mut client = Client::with(browser, &[Toolset::Core, Toolset::Files]);
    client.open(url);
    client
}

fn saving(url: &str) -> Client {
    client_of(&BROWSER, url)
}

/// The path that the answer ends in. The file is as large as the answer says.
#[track_caller]
fn save(client: &mut Client, tool: &'static str, arguments: Value) -> PathBuf {
    let answer = client.call(tool, arguments);
    let path = Path::new(answer.split_once(" bytes) as ").expect("a path").1);
    assert!(path.is_absolute());
    assert_has(&answer, &[&format!("({} bytes)", path.metadata().unwrap().len())]);
    path.into()
}

#[track_caller]
fn saved(client: &mut Client, tool: &'static str, arguments: Value) -> Vec<u8> {
    std::fs::read(save(client, tool, arguments)).unwrap()
}

#[test]
fn a_name_stays_in_the_download_folder_replaces_nothing_and_counts_against_its_limit() {
    let (site, home) = (Site::new(), TempDir::new().unwrap());
    let folder = home.path().join("kept");
    let options = BrowserOptions { download_dir: Some(folder.clone()), max_download_bytes: 100_000, ..options() };
    let browser = Browser::new(Packs::embedded(), options);
    let mut client = client_of(&browser, &site.page("/", "<p>Hello"));
    for name in ["../up.png", "/tmp/at.png", "a\\b.png", "..", ".profile"] {
        assert_has(&client.refusal("save_screenshot", json!({"name": name})), &["plain file name"]);
    }
    assert_has(&client.refusal("save_screenshot", json!({"name": "a.gif"})), &["no .gif"]);
    assert!(!folder.exists());

    std::fs::create_dir(&folder).unwrap();
    std::fs::write(folder.join("mine.png"), "mine").unwrap();
    for (name, given) in [("mine.png", "mine (2).png"), ("", "screenshot.png"), ("run.sh", "run.sh.png")] {
        assert_eq!(save(&mut client, "save_screenshot", json!({"name": name})), folder.join(given));
    }
    assert_eq!(std::fs::read(folder.join("mine.png")).unwrap(), b"mine");

    let refusal = (0..100).find_map(|_| client.try_call("save_screenshot", json!({})).err()).expect("a refusal");
    assert_has(&refusal, &["Nothing was saved", "--max-download-bytes"]);
    let held: u64 = folder.read_dir().unwrap().map(|file| file.unwrap().metadata().unwrap().len()).sum();
    assert!((50_000..=100_004).contains(&held), "{held}");
    RUNTIME.block_on(browser.close());
}

#[test]
fn a_relative_download_folder_gives_absolute_paths() {
    let (site, home) = (Site::new(), TempDir::new().unwrap());
    let mut command = tokio::process::Command::new(env!("CARGO_BIN_EXE_pagelens"));
    command.args(["serve", "--tools=core,files", "--allow-local", "--allow-host=127.0.0.1", "--timeout=120"]);
    command.arg("--download-dir=kept").current_dir(&home);
    let mut client =
        Client::over(RUNTIME.block_on(async { rmcp::transport::TokioChildProcess::new(command) }).unwrap());
    client.open(&site.page("/", "<a href='data:text/plain,made' download=made.txt>Get</a>"));
    client.click("Get");
    super::client::eventually("it is saved", || {
        client.call("get_page_state", json!({}));
        client.answers.concat().contains("is saved")
    });
    let line = client.answers.iter().flat_map(|answer| answer.lines()).find(|line| line.contains("is saved")).unwrap();
    let download = PathBuf::from(line.split_once(" bytes) as ").unwrap().1);
    assert!(download.is_absolute() && download.ends_with("kept/made.txt"));
    assert_eq!(std::fs::read(&download).unwrap(), b"made");
    assert_eq!(save(&mut client, "save_pdf", json!({})), download.with_file_name("page.pdf"));
}
