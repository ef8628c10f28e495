//! Downloads come from a stand-in server on loopback.

use std::io::{Cursor, Write};

use serde_json::json;
use tempfile::TempDir;
use zip::write::SimpleFileOptions;

use super::*;
use crate::net::NetOptions;
use crate::net::testing::{Server, response};

const PROGRAM: &str = "chrome-linux64/chrome";

fn archive(names: &[&str]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for name in names {
        zip.start_file(*name, SimpleFileOptions::default().unix_permissions(0o755)).unwrap();
        zip.write_all(b"#!/bin/sh\n").unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// The policy for pages, which shuts loopback, does not hold for a mirror.
fn net() -> NetOptions {
    NetOptions::default()
}

async fn store(version: &'static str, answer: Vec<u8>) -> (TempDir, Store) {
    let server = Server::start(move |path, port| {
        let build = json!({"platform": "linux64", "url": format!("http://127.0.0.1:{port}/chrome.zip")});
        let index = json!({"channels": {"Stable": {"version": version, "downloads": {"chrome": [build]}}}});
        if path == "/index.json" { response(200, "", index.to_string()) } else { answer.clone() }
    })
    .await;
    let cache = TempDir::new().unwrap();
    let store =
        Store { folder: cache.path().join("chrome"), index: server.url("/index.json").into(), platform: "linux64" };
    (cache, store)
}

#[tokio::test]
async fn two_downloads_at_once_leave_one_runnable_copy() {
    let (_cache, store) = store("156.0.1.2", response(200, "", archive(&[PROGRAM]))).await;
    assert_eq!(store.newest(), None);
    let net = net();
    let program = store.folder.join("156.0.1.2").join(PROGRAM);
    assert_eq!(tokio::join!(store.download(&net), store.download(&net)), (Ok(program.clone()), Ok(program.clone())));
    assert_eq!(store.folder.read_dir().unwrap().count(), 1);
    assert_eq!(store.newest().as_ref(), Some(&program));
    #[cfg(unix)]
    assert_eq!(Supply::default().program(Some(&program), &net).await.unwrap(), program);
}

#[tokio::test]
async fn a_failed_download_says_why_and_leaves_nothing() {
    let whole = response(200, "", archive(&[PROGRAM]));
    for (version, answer, why) in [
        ("1.0", response(404, "", ""), "404"),
        ("1.0", whole[..whole.len() - 20].to_vec(), "broke off"),
        ("1.0", response(200, "", "<html>"), "cannot unpack"),
        ("1.0", response(200, "", archive(&["README"])), "no Chrome program"),
        ("1.0", response(200, "", archive(&[PROGRAM, "../../escaped"])), "cannot unpack"),
        ("../1.0", whole.clone(), "not a list of Chrome versions"),
    ] {
        let (_cache, store) = store(version, answer).await;
        let error = store.download(&net()).await.unwrap_err();
        assert!(error.contains(why), "{error}");
        assert_eq!(store.folder.read_dir().into_iter().flatten().count(), 0, "{why}");
    }
}

#[tokio::test]
async fn a_platform_without_a_build_is_named() {
    let (_cache, store) = store("1.0", Vec::new()).await;
    assert_eq!(Store { platform: "win32", ..store }.download(&net()).await.unwrap_err(), "there is no build for win32");
}

#[test]
fn a_wrong_explicit_path_is_an_error_and_not_a_download() {
    let error = find(Some(Path::new("/no/such/chrome"))).unwrap_err().to_string();
    assert!(error.contains("/no/such/chrome") && error.contains("--chrome"));
}

#[cfg(unix)]
#[test]
fn a_mac_app_stands_for_its_program() {
    let folder = TempDir::new().unwrap();
    let program = "Chromium.app/Contents/MacOS/Chromium";
    zip::ZipArchive::new(Cursor::new(archive(&[program]))).unwrap().extract(&folder).unwrap();
    assert_eq!(find(Some(&folder.path().join("Chromium.app"))).unwrap(), Some(folder.path().join(program)));
    assert!(installed::usual_places("macos").contains(&"/Applications/Google Chrome.app".into()));
}

#[cfg(unix)]
#[test]
fn a_snap_comes_last_and_its_stub_never() {
    let folder = TempDir::new().unwrap();
    let [stub, snap, real, launcher] =
        ["chromium-browser", "chromium", "msedge", "snap"].map(|name| folder.path().join(name));
    std::fs::write(&stub, "#!/bin/sh\nif ! [ -x /snap/bin/chromium ]; then exit 1; fi\nexec /snap/bin/chromium")
        .unwrap();
    std::fs::write(&real, "#!/bin/sh\nexec /opt/browser").unwrap();
    std::fs::write(&launcher, "").unwrap();
    std::os::unix::fs::symlink(launcher, &snap).unwrap();
    let found = [stub, snap.clone(), real.clone()];
    assert_eq!(
        [3, 2, 1].map(|count| installed::best(found.iter().take(count).cloned())),
        [Some(real), Some(snap), None]
    );
}

/// A server that gives the index and the archive of a mirror, under whichever name it is asked.
async fn mirror(host: Option<&'static str>) -> Server {
    Server::start(move |target, port| {
        let host = host.map_or_else(|| format!("127.0.0.1:{port}"), String::from);
        let build = json!({"platform": "linux64", "url": format!("http://{host}/chrome.zip")});
        let index = json!({"channels": {"Stable": {"version": "1.0", "downloads": {"chrome": [build]}}}});
        if target.ends_with(".json") {
            response(200, "", index.to_string())
        } else {
            response(200, "", archive(&[PROGRAM]))
        }
    })
    .await
}

#[tokio::test]
async fn a_download_goes_through_the_proxy() {
    let (proxy, cache) = (mirror(Some("mirror.example.com")).await, TempDir::new().unwrap());
    let index = "http://mirror.example.com/index.json".into();
    let net = NetOptions {
        proxy: Some(proxy.url("").as_str().parse().unwrap()),
        ..crate::net::testing::resolving(&["127.0.0.1"])
    };
    assert!(Store { folder: cache.path().into(), index, platform: "linux64" }.download(&net).await.unwrap().is_file());
    assert!(proxy.heads()[1].starts_with("GET http://mirror.example.com/chrome.zip"), "{:?}", proxy.heads());
}

#[tokio::test]
async fn a_download_goes_on_when_its_call_is_cancelled() {
    let (server, cache, mut supply) = (mirror(None).await, TempDir::new().unwrap(), Supply::default());
    let store = || Store { folder: cache.path().into(), index: server.url("/index.json").into(), platform: "linux64" };
    let (net, asked) = (net(), async {
        while server.heads().len() < 2 {
            tokio::task::yield_now().await;
        }
    });
    tokio::select! {
        biased;
        () = asked => {}
        ended = supply.download(store(), &net) => panic!("it ended first: {ended:?}"),
    }
    assert!(supply.download(store(), &net).await.unwrap().is_file());
    assert_eq!(server.heads().len(), 2, "the index and the archive, once each");
}
