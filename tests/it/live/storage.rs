//! The `storage` toolset and `--storage-state`.
//!
//! `playwright.json` is what `context.storageState({path})` of Playwright 1.66.0-alpha wrote after a login on loopback.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use pagelens::{Browser, BrowserOptions, Packs, Secrets, Toolset};
use serde_json::{Value, json};

use super::client::{BROWSER, Client, assert_has, assert_lacks, options, tokens};
use super::site::Site;
use crate::program::pagelens;

const SHOWS_STORAGE: &str =
    "<p>Stored<script>document.title = `${localStorage.user} ${localStorage.cart} ${sessionStorage.step}`</script>";

static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("states-{}", fastrand::u64(..)));
    std::fs::create_dir_all(&folder).unwrap();
    folder
});

static SAVING: LazyLock<Browser> = LazyLock::new(|| {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "secrets: {PASS: {value: 'otter & heron', hosts: [127.0.0.1]}}").unwrap();
    let secrets = Secrets::load(file.path()).unwrap();
    Browser::new(Packs::embedded(), BrowserOptions { save_dir: Some(FOLDER.clone()), secrets, ..options() })
});

fn client(browser: &Browser) -> Client {
    Client::with(browser, &[Toolset::Core, Toolset::Storage])
}

/// Playwright's file, moved to the port of this site.
fn playwright_state(site: &Site) -> Value {
    let mut state: Value = serde_json::from_str(include_str!("../../pages/storage/playwright.json")).unwrap();
    state["origins"][0]["origin"] = site.url("").into();
    state
}

fn sorted(mut state: Value) -> Value {
    for list in ["/cookies", "/origins/0/localStorage"] {
        state.pointer_mut(list).unwrap().as_array_mut().unwrap().sort_by_key(|item| item["name"].to_string());
    }
    state
}

#[test]
fn cookies_are_set_sent_listed_and_cleared() {
    let (site, mut client) = (Site::new(), client(&BROWSER));
    assert_has(&client.refusal("cookies", json!({})), &["No page is open"]);
    let login = json!({"action": "set", "domain": "127.0.0.1", "name": "sid", "value": "k3y", "http_only": true});
    client.call("cookies", login);
    assert_has(&client.open(&site.url("/cookies")), &["Title: sid=k3y"]);
    client.call("cookies", json!({"action": "set", "name": "size", "value": 42}));

    let list = client.call("cookies", json!({}));
    assert_has(&list, &["2 cookie(s) for 127.0.0.1", "size = 42", "sid = ••••", "HttpOnly"]);
    assert_has(&client.call("cookies", json!({"name": "sid"})), &["sid = k3y"]);
    assert_has(&client.refusal("cookies", json!({"action": "set", "name": "a", "value": "b;c"})), &["did not keep"]);
    let elsewhere = json!({"action": "set", "domain": "other.test", "name": "a", "value": "b"});
    assert_has(&client.refusal("cookies", elsewhere), &["--allow-host"]);

    assert_has(&client.call("cookies", json!({"action": "clear", "name": "sid"})), &["Removed 1"]);
    assert_has(&client.open(&site.url("/cookies")), &["Title: size=42\n"]);
    client.call("cookies", json!({"action": "clear", "domain": "*"}));
    assert_has(&client.open(&site.url("/cookies")), &["Title: none"]);
}

#[test]
fn web_storage_is_set_read_by_the_page_and_cleared() {
    let (site, mut client) = (Site::new(), client(&BROWSER));
    let url = site.page("/stored", SHOWS_STORAGE);
    client.open(&url);
    client.call("web_storage", json!({"action": "set", "key": "user", "value": "Ann"}));
    client.call("web_storage", json!({"action": "set", "area": "session", "key": "step", "value": 3}));
    assert_has(&client.open(&url), &["Title: Ann undefined 3"]);
    assert_has(&client.call("web_storage", json!({"area": "session"})), &["1 item(s)", "step = 3"]);
    assert_has(&client.call("web_storage", json!({"action": "clear"})), &["Removed 1 item(s)"]);
    assert_has(&client.open(&url), &["Title: undefined undefined 3"]);

    let fill = "<p>Full<script>for (let i = 0; i < 2000; i++) localStorage['k' + i] = 'word '.repeat(100)</script>";
    client.open(&site.page("/full", fill));
    let list = client.call("web_storage", json!({}));
    assert!(list.contains("more: give `key`") && tokens(&list) < 4200, "{} tokens", tokens(&list));
    assert_has(&client.refusal("storage_state", json!({"action": "export"})), &["too large"]);
    assert_has(&client.refusal("storage_state", json!({"action": "export", "name": "a"})), &["--save-dir"]);
}

#[test]
fn playwrights_state_goes_in_and_comes_out_the_same() {
    let (site, mut first) = (Site::new(), client(&SAVING));
    let state = playwright_state(&site);
    let imported = first.call("storage_state", json!({"action": "import", "state": state}));
    assert_has(&imported, &["4 of 4 cookie(s)", "1 of 1 origin(s)"]);
    let answer = first.call("storage_state", json!({"action": "export"}));
    assert_eq!(sorted(serde_json::from_str(answer.lines().nth(1).unwrap()).unwrap()), sorted(state.clone()));

    first.call("storage_state", json!({"action": "export", "name": "ann"}));
    let file = FOLDER.join("ann.json");
    assert_eq!(sorted(serde_json::from_slice(&std::fs::read(&file).unwrap()).unwrap()), sorted(state));
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::PermissionsExt::mode(&file.metadata().unwrap().permissions()) & 0o777, 0o600);

    let mut second = client(&SAVING);
    assert_has(&second.open(&site.url("/cookies")), &["Title: none"]);
    second.call("storage_state", json!({"action": "import", "name": "ann"}));
    assert_has(&second.open(&site.url("/cookies")), &["sid=s3ss10n-of-ann"]);
    assert_has(&second.open(&site.page("/stored", SHOWS_STORAGE)), &["Title: Ann", "셔츠"]);
}

#[test]
fn a_name_reaches_only_states_in_the_folder() {
    let mut client = client(&SAVING);
    std::fs::write(FOLDER.join("notes.json"), r#"{"pin": "hunter2"}"#).unwrap();
    for (action, name, why) in [
        ("import", "../ann", "It is no path"),
        ("export", "a/b", "It is no path"),
        ("import", "absent", "no file under --save-dir"),
        ("import", "notes", "does not fit"),
        ("export", "notes", "another kind of file"),
    ] {
        assert_has(&client.refusal("storage_state", json!({"action": action, "name": name})), &[why]);
    }
    #[cfg(unix)]
    {
        let target = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/pages/storage/playwright.json");
        std::os::unix::fs::symlink(target, FOLDER.join("link.json")).unwrap();
        assert_has(&client.refusal("storage_state", json!({"action": "import", "name": "link"})), &["no file under"]);
    }
    assert_lacks(&client.answers.concat(), &["hunter2"]);
}

#[test]
fn what_was_typed_in_confidence_does_not_come_back_from_storage() {
    let (site, mut client) = (Site::new(), client(&SAVING));
    let field =
        |name| format!("<input type=password aria-label={name} oninput='localStorage.{name} = `<${{value}}>`'>");
    client.open(&site.page("/login", &(field("First") + &field("Second"))));
    client.act("First", "type", "{{secret:PASS}}");
    client.act("Second", "type", "badger-99");
    assert_has(&client.call("web_storage", json!({})), &["First = <••••>", "Second = <••••>"]);
    client.call("web_storage", json!({"key": "Second"}));
    assert_has(&client.refusal("storage_state", json!({"action": "export"})), &["holds a secret"]);
    assert_lacks(&client.answers.concat(), &["otter", "badger"]);
}

#[test]
fn a_command_starts_from_a_state_file() {
    let (site, file) = (Site::new(), tempfile::NamedTempFile::new().unwrap());
    let map = |url: &str, more: &[&str]| {
        let flags = ["map", url, "--allow-local", "--allow-host=127.0.0.1", "--timeout=120", "--storage-state"];
        pagelens(&[&flags[..], &[file.path().to_str().unwrap()], more].concat(), b"")
    };
    map(&site.url("/cookies"), &[]).assert_fails(2, "does not fit Playwright's storageState");
    std::fs::write(&file, playwright_state(&site).to_string()).unwrap();
    let page = site.page("/both", "<p>Both<script>document.title = `${localStorage.user} ${document.cookie}`</script>");
    assert_has(&map(&page, &[]).stdout, &["Title: Ann ", "theme=dark"]);
    map(&page, &["--no-browser"]).assert_fails(2, "sends no cookies");
}

#[test]
fn usage_gives_sizes_by_kind_and_no_values() {
    let site = Site::new();
    let mut client = client(&BROWSER);
    assert_has(&client.refusal("web_storage", json!({"action": "usage"})), &["No page is open"]);
    client.open(&site.page(
        "/",
        "<p id=out>Busy<script>document.cookie = 'crumb=oats'; localStorage.otter = 'x'.repeat(1995); localStorage.a = '';
        const opening = indexedDB.open('db');
        opening.onupgradeneeded = () => opening.result.createObjectStore('s').put('heron', 1);
        opening.onsuccess = () => caches.open('c').then(cache => cache.put('/big', new Response('y'.repeat(2e6))))
          .then(() => out.textContent = 'Stored')</script>",
    ));
    client.wait_for("Stored");
    let usage = client.call("web_storage", json!({"action": "usage"}));
    assert_has(
        &usage,
        &[&format!("{} uses 2.", site.url("")), "MB of a quota of", "- indexeddb: ", "cache_storage: 2.0 MB"],
    );
    assert_has(&usage, &["cookies: 9 B in 1 item", "local_storage: 2.0 kB in 2 item", "session_storage: 0 B in 0"]);
    assert_lacks(&usage, &["crumb", "oats", "otter", "heron", "indexeddb: 0 B"]);
}
