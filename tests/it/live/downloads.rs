//! A download is kept whole under a name of its own, or else named as a failure.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Condvar, Mutex};

use pagelens::{Browser, BrowserOptions, Packs, Server, Toolset};
use serde_json::json;
use tempfile::TempDir;

use super::client::{Client, RUNTIME, assert_has, assert_lacks, eventually, options};

const PAGE: &str = r#"<title>Files</title><a href=/file/march>March</a> <a href=/file/april>April</a>
    <a href=/file/aside target=_blank>Aside</a> <a href=/cut>Cut</a> <a href=/chunks>Chunks</a> <a href=/gone download>Gone</a>
    <a href=/late>Late</a> <a href=/vast>Vast</a> <a href=/large>Large</a>
    <button onclick="Object.assign(document.createElement('a'), {href: window.URL.createObjectURL(new Blob(['made'])), download: '../a[1].txt'}).click()">Made</button>"#;

struct Files {
    url: String,
    /// `/late` sends its second half once this is set.
    released: Arc<(Mutex<bool>, Condvar)>,
}

impl Files {
    fn serve() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let files = Self { url: format!("http://{}/", listener.local_addr().unwrap()), released: Arc::default() };
        let released = files.released.clone();
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let released = released.clone();
                std::thread::spawn(move || answer(stream, &released));
            }
        });
        files
    }

    fn release(&self) {
        *self.released.0.lock().unwrap() = true;
        self.released.1.notify_all();
    }
}

fn answer(mut stream: TcpStream, released: &(Mutex<bool>, Condvar)) -> Option<()> {
    let head: Vec<_> =
        BufReader::new(&stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let path = head.first()?.split(' ').nth(1)?;
    let file = "200 OK\r\nContent-Type: text/csv\r\nContent-Disposition: attachment; filename=statement.csv";
    let page = "200 OK\r\nContent-Type: text/html";
    let response = match path {
        "/" => format!("{page}\r\n\r\n{PAGE}"),
        "/pushing" => format!("{page}\r\n\r\n<title>Pushing</title><p>Hello<iframe src=/file/pushed></iframe>"),
        "/cut" | "/late" => format!("{file}\r\nContent-Length: 4000\r\n\r\n{}", "a".repeat(2000)),
        "/all.zip" => "200 OK\r\nContent-Type: application/zip\r\n\r\nPK".into(),
        "/chunks" => format!("{file}\r\nTransfer-Encoding: chunked\r\n\r\n3\r\nabc\r\n"),
        "/vast" => format!("{file}\r\nContent-Length: {}\r\n\r\nabc", 1_u64 << 52),
        "/large" => format!("{file}\r\n\r\n{}", "a".repeat(3000)),
        _ => {
            path.strip_prefix("/file/").map_or("404 Not Found\r\n\r\nNo".into(), |text| format!("{file}\r\n\r\n{text}"))
        }
    };
    write!(stream, "HTTP/1.1 {}", response.replacen("\r\n", "\r\nConnection: close\r\n", 1)).ok()?;
    if path == "/late" {
        drop(released.1.wait_while(released.0.lock().unwrap(), |released| !*released));
        stream.write_all(&[b'b'; 2000]).ok()?;
    }
    Some(())
}

/// A browser whose default folder is not yet there.
struct Keeper {
    browser: Browser,
    folder: PathBuf,
    _home: TempDir,
}

impl Keeper {
    fn start(change: impl FnOnce(&mut BrowserOptions)) -> Self {
        let home = TempDir::new().unwrap();
        let folder = home.path().join("kept");
        let mut options = BrowserOptions { default_download_dir: Some(folder.clone()), ..options() };
        change(&mut options);
        Self { browser: Browser::new(Packs::embedded(), options), folder, _home: home }
    }

    fn at(&self, files: &Files) -> Client {
        let mut client = Client::of(&self.browser);
        client.open(&files.url);
        client
    }

    fn names(&self) -> Vec<String> {
        let entries = self.folder.read_dir().into_iter().flatten().flatten();
        let mut names: Vec<_> = entries.map(|entry| entry.file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }
}

impl Drop for Keeper {
    fn drop(&mut self) {
        RUNTIME.block_on(self.browser.close());
    }
}

/// The line that says how a download ended, from this answer or a later one.
fn ending(client: &mut Client, mut answer: String) -> String {
    let line = |answer: &str| {
        answer.lines().find(|line| line.starts_with("Download:") && !line.contains("still running")).map(String::from)
    };
    eventually("an answer says how the download ended", || {
        if line(&answer).is_none() {
            answer = client.call("get_page_state", json!({}));
        }
        line(&answer).is_some()
    });
    line(&answer).unwrap()
}

fn download(client: &mut Client, control: &str) -> String {
    let answer = client.click(control);
    ending(client, answer)
}

#[track_caller]
fn path_in(line: &str) -> &Path {
    Path::new(line.split_once(" bytes) as ").unwrap_or_else(|| panic!("no path in: {line}")).1)
}

#[test]
fn each_is_kept_by_default_under_a_name_of_its_own() {
    let (files, keeper) = (Files::serve(), Keeper::start(|_| {}));
    let mut client = keeper.at(&files);
    assert!(!keeper.folder.exists());
    let expected = [
        ("March", "statement.csv", "march"),
        ("April", "statement (2).csv", "april"),
        ("Aside", "statement (3).csv", "aside"),
    ];
    for (control, name, _) in expected {
        assert_eq!(path_in(&download(&mut client, control)), keeper.folder.join(name));
    }
    for (_, name, text) in expected {
        assert_eq!(std::fs::read_to_string(keeper.folder.join(name)).unwrap(), text);
    }
    let made = download(&mut client, "Made");
    assert_eq!(path_in(&made).parent(), Some(&*keeper.folder));
    assert_eq!(std::fs::read(path_in(&made)).unwrap(), b"made");
    assert_eq!(keeper.names().len(), 4);
    assert_lacks(&client.look(), &["Download"]);
}

#[test]
fn one_that_is_cut_or_refused_fails_and_leaves_nothing() {
    let (files, keeper) = (Files::serve(), Keeper::start(|_| {}));
    let mut client = keeper.at(&files);
    for control in ["Cut", "Chunks", "Gone"] {
        assert_has(&download(&mut client, control), &["failed, and is not saved", "cut short"]);
    }
    eventually("no part is left", || keeper.names().is_empty());
}

#[test]
fn a_slow_one_has_no_name_until_it_is_whole_and_fails_with_its_tab() {
    let (files, keeper) = (Files::serve(), Keeper::start(|_| {}));
    let mut client = keeper.at(&files);
    client.call("open_tab", json!({"name": "other", "url": files.url}));
    assert_has(&client.click("Late"), &["still running"]);
    let closed = client.call("close_tab", json!({"name": "other"}));
    assert_has(&ending(&mut client, closed), &["failed", "closed before it ended"]);

    client.look();
    assert_has(&client.click("Late"), &["still running"]);
    assert!(!keeper.folder.join("statement.csv").exists());
    files.release();
    assert_eq!(path_in(&ending(&mut client, String::new())).metadata().unwrap().len(), 4000);
    eventually("no part is left", || keeper.names() == ["statement.csv"]);
}

#[test]
fn the_default_folder_stays_under_its_limit_over_all_sessions() {
    let (files, keeper) = (Files::serve(), Keeper::start(|options| options.max_download_bytes = 3500));
    let mut client = keeper.at(&files);
    assert_has(&download(&mut client, "Late"), &["failed", "3500 bytes", "--max-download-bytes"]);
    let first = download(&mut client, "Large");
    let mut client = keeper.at(&files);
    assert_has(&download(&mut client, "Large"), &["failed", "--max-download-bytes"]);
    eventually("no part is left", || keeper.names() == ["statement.csv"]);
    std::fs::remove_file(path_in(&first)).unwrap();
    assert!(path_in(&download(&mut client, "Large")).is_file());
}

#[test]
fn a_named_folder_keeps_the_users_files_and_does_not_count_them() {
    let (files, named) = (Files::serve(), TempDir::new().unwrap());
    std::fs::write(named.path().join("statement.csv"), [b'x'; 9000]).unwrap();
    let keeper =
        Keeper::start(|options| (options.download_dir, options.max_download_bytes) = (Some(named.path().into()), 3500));
    let mut client = keeper.at(&files);
    assert_eq!(path_in(&download(&mut client, "Large")), named.path().join("statement (2).csv"));
    assert_has(&download(&mut client, "Large"), &["failed", "this session's downloads"]);
    assert_eq!(std::fs::read(named.path().join("statement.csv")).unwrap(), [b'x'; 9000]);
}

#[test]
fn a_folder_that_cannot_take_it_is_named() {
    let (files, file) = (Files::serve(), tempfile::NamedTempFile::new().unwrap());
    // Unlike a folder's mode, this also stops root.
    let blocked = Keeper::start(|options| options.download_dir = Some(file.path().join("under")));
    assert_has(&download(&mut blocked.at(&files), "March"), &["failed", "cannot be written to", "--download-dir"]);
    let unlimited = Keeper::start(|options| options.max_download_bytes = u64::MAX);
    assert_has(&download(&mut unlimited.at(&files), "Vast"), &["failed", "is full"]);
}

#[test]
fn sessions_that_share_nothing_hear_only_of_their_own_files_in_their_own_folders() {
    let (files, keeper) = (Files::serve(), Keeper::start(|_| {}));
    let mut clients = [(); 2].map(|()| {
        let (ours, theirs) = tokio::io::duplex(1 << 16);
        let server = Server::new(keeper.browser.isolated_session(), &[Toolset::Core]);
        RUNTIME.spawn(async { server.serve(theirs).await.unwrap().waiting().await });
        Client::over(ours)
    });
    let lines = clients.each_mut().map(|client| {
        client.open(&files.url);
        download(client, "March")
    });
    assert_ne!(path_in(&lines[0]), path_in(&lines[1]));
    assert!(
        lines.iter().all(|line| path_in(line).ends_with("statement.csv") && path_in(line).starts_with(&keeper.folder))
    );
    assert_lacks(&clients[0].look(), &["Download"]);
}

/// Windows takes the user's folders from no variable.
#[cfg(all(unix, feature = "plans"))]
#[test]
fn a_replay_gives_the_path_or_fails_and_a_mere_map_keeps_nothing() {
    let (files, home) = (Files::serve(), TempDir::new().unwrap());
    let pagelens = |arguments: &[&str]| {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_pagelens"));
        command.args(arguments).args(["--allow-local", "--allow-host=127.0.0.1"]).current_dir(&home);
        command.env("HOME", home.path()).env_remove("XDG_CONFIG_HOME").output().unwrap()
    };
    assert!(pagelens(&["map", &format!("{}pushing", files.url), "--timeout=120"]).status.success());
    for (flags, fate) in [(&[][..], "It is not saved"), (&["--download-dir=named"][..], "It is saved")] {
        let ran = pagelens(&[&["map", &format!("{}all.zip", files.url), "--timeout=120"], flags].concat());
        assert_has(&String::from_utf8_lossy(&ran.stderr), &["gives a download", fate]);
    }
    assert!(home.path().join("named/all.zip").is_file() && !home.path().join("Downloads").exists());

    let run = |control: &str, timeout: &str| {
        let steps = json!([
            {"id": "open", "action": "open", "url": files.url},
            {"id": "get", "action": "click", "control": {"role": "link", "name": control}},
        ]);
        std::fs::write(home.path().join("plan.yaml"), json!({"version": 1, "steps": steps}).to_string()).unwrap();
        let ran = pagelens(&["run", "plan.yaml", "--yes", timeout]);
        (ran.status.code(), serde_json::from_slice::<serde_json::Value>(&ran.stdout).unwrap())
    };
    let (saved, (status, report)) =
        (home.path().join("Downloads/pagelens/statement.csv"), run("March", "--timeout=120"));
    assert_eq!((status, &report["steps"][1]["downloads"]), (Some(0), &json!([saved])));
    assert_eq!(std::fs::read(&saved).unwrap(), b"march");
    for (control, timeout, why) in
        [("Cut", "--timeout=120", "cut short"), ("Late", "--timeout=20", "nothing came for 20 s")]
    {
        let (status, report) = run(control, timeout);
        assert_eq!((status, &report["status"]), (Some(1), &json!("failed")));
        assert_has(report["steps"][1]["error"].as_str().unwrap(), &["statement.csv", why]);
    }
    assert_eq!(saved.parent().unwrap().read_dir().unwrap().count(), 1);
}

#[cfg(target_os = "linux")]
#[test]
fn closing_a_shell_session_waits_for_its_download() {
    let (files, shell) = (Files::serve(), super::shell::Shell::new());
    shell.open(&files.url);
    assert_has(&shell.ok(&["click", "7"]), &["is still running"]);
    let closed = std::thread::scope(|scope| {
        let closing = scope.spawn(|| shell.ok(&["close"]));
        std::thread::sleep(std::time::Duration::from_secs(1));
        files.release();
        closing.join().unwrap()
    });
    let path = closed.split_once("is saved (4000 bytes) as ").expect(&closed).1.lines().next().unwrap();
    assert_eq!(std::fs::read(path).unwrap().len(), 4000);
}
