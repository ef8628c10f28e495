//! The same command goes on where it stopped, and no other harms its files.

use std::fs::{read_to_string, write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

use super::*;

/// A tree of so many pages, and the count of requests for them.
fn tree(pages: usize) -> (Server, Arc<AtomicUsize>) {
    let requests = Arc::new(AtomicUsize::new(0));
    let noted = requests.clone();
    let site = site(move |target| {
        let number = number_in(target, "/p/")?;
        noted.fetch_add(1, SeqCst);
        std::thread::sleep(Duration::from_millis(20));
        let children = (number * 3 + 1..number * 3 + 4).filter(|&child| child < pages);
        page(&format!("Rope, \"{number}\""), &links(children.map(|child| format!("/p/{child}"))))
    });
    (site, requests)
}

fn start(url: &str, flags: &[&str]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pagelens"));
    command.args(arguments(url, flags)).env("PAGELENS_NO_USER_PACKS", "1");
    command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap()
}

fn wait_for(child: &mut Child, is_there: impl Fn() -> bool) {
    while !is_there() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(2));
    }
}

fn name(path: &Path) -> &str {
    path.to_str().unwrap()
}

#[test]
fn kills_at_random_moments_lose_and_double_nothing() {
    const PAGES: usize = 150;
    let (mut random, folder) = (fastrand::Rng::with_seed(18), tempfile::tempdir().unwrap());
    for (file, format) in [("out.jsonl", "plain"), ("out.csv", "json")] {
        let ((site, requests), out) = (tree(PAGES), folder.path().join(file));
        let (url, flags) = (site.url("/p/0"), ["--out", name(&out), "--format", format]);
        let mut earlier = String::new();
        for round in 0..8 {
            let (mut child, enough) = (start(&url, &flags), requests.load(SeqCst) + random.usize(1..30));
            wait_for(&mut child, || if round == 0 { out.exists() } else { requests.load(SeqCst) >= enough });
            std::thread::sleep(Duration::from_millis(random.u64(0..30)));
            child.kill().unwrap();
            child.wait().unwrap();
            let now = read_to_string(&out).unwrap();
            assert!(now.starts_with(&earlier));
            earlier = now;
        }
        let ran = crawl(&url, &flags);
        assert_says(&ran, &format!("ok: {PAGES}"));
        let text = read_to_string(&out).unwrap();
        let urls = match format {
            "plain" => sorted(records(&text).iter().map(|record| record["url"].as_str().unwrap())),
            _ => sorted(text.lines().skip(1).map(|row| row.split(',').next().unwrap())),
        };
        assert_eq!(urls, sorted((0..PAGES).map(|number| site.url(&format!("/p/{number}")))));
    }
}

#[test]
fn a_higher_limit_goes_on_and_a_finished_crawl_is_left_as_it_is() {
    let ((site, requests), folder) = (tree(10), tempfile::tempdir().unwrap());
    let (url, out) = (site.url("/p/0"), folder.path().join("out.jsonl"));
    let run = |flags: &[&str]| crawl(&url, &[&["--out", name(&out)], flags].concat());
    assert_says(&run(&["--limit", "4"]), "goes on with a higher limit");
    assert_eq!(read_to_string(&out).unwrap().lines().count(), 4);
    assert_eq!((run(&[]).status, requests.load(SeqCst)), (Some(0), 10));
    let whole = read_to_string(&out).unwrap();

    let again = run(&[]);
    assert_says(&again, "has finished");
    run(&["--format", "markdown"]).assert_fails(2, "other addresses or flags");
    assert_eq!((again.status, requests.load(SeqCst), read_to_string(&out).unwrap()), (Some(0), 10, whole.clone()));

    let edited = whole + "my note\n";
    write(&out, &edited).unwrap();
    run(&[]).assert_fails(2, "has changed");
    assert_eq!(read_to_string(&out).unwrap(), edited);
    assert_eq!(run(&["--restart", "--depth", "0"]).status, Some(0));
    assert_eq!(read_to_string(&out).unwrap().lines().count(), 1);
    std::fs::remove_file(&out).unwrap();
    assert_says(&run(&[]), "ok: 10");
}

#[test]
fn files_that_are_not_ours_are_left_alone() {
    let ((site, requests), folder) = (tree(1), tempfile::tempdir().unwrap());
    let mine = folder.path().join("thesis.txt");
    write(&mine, "Chapter 1").unwrap();
    for flags in [&["--out", name(&mine)][..], &["--out", name(&mine), "--restart"], &["--state", name(&mine)]] {
        crawl(&site.url("/p/0"), flags).assert_fails(2, "name another file");
    }
    assert_eq!((read_to_string(&mine).unwrap().as_str(), requests.load(SeqCst)), ("Chapter 1", 0));
}

#[test]
fn standard_output_goes_on_by_a_state_file() {
    let ((site, _), folder) = (tree(10), tempfile::tempdir().unwrap());
    let state = folder.path().join("state");
    let run = |limit| written(&crawl(&site.url("/p/0"), &["--state", name(&state), "--limit", limit]));
    assert_eq!(sorted([run("3"), run("99")].concat()), sorted((0..10).map(|number| format!("/p/{number}"))));
}

#[cfg(unix)]
#[test]
fn a_second_crawl_is_refused_and_an_interrupt_ends_the_first_cleanly() {
    let ((site, requests), folder) = (tree(4), tempfile::tempdir().unwrap());
    let (url, out) = (site.url("/p/0"), folder.path().join("out.jsonl"));
    let mut first = start(&url, &["--out", name(&out), "--delay", "600"]);
    wait_for(&mut first, || read_to_string(&out).is_ok_and(|text| !text.is_empty()));
    crawl(&url, &["--out", name(&out)]).assert_fails(2, "another crawl");
    assert!(Command::new("kill").args(["-INT", &first.id().to_string()]).status().unwrap().success());
    let ended = first.wait_with_output().unwrap();
    assert!(ended.status.code() == Some(1) && String::from_utf8_lossy(&ended.stderr).contains("interrupted"));
    assert_says(&crawl(&url, &["--out", name(&out)]), "ok: 4");
    assert_eq!((requests.load(SeqCst), read_to_string(&out).unwrap().lines().count()), (4, 4));
}

#[cfg(target_os = "linux")]
#[test]
fn records_that_a_full_disk_refused_are_written_by_the_next_run() {
    let ((site, _), folder) = (tree(10), tempfile::tempdir().unwrap());
    let (url, out, state) = (site.url("/p/0"), folder.path().join("out"), folder.path().join("state"));
    let flags = ["--out", name(&out), "--state", name(&state)];
    std::os::unix::fs::symlink("/dev/full", &out).unwrap();
    crawl(&url, &flags).assert_fails(1, "the same command goes on");
    std::fs::remove_file(&out).unwrap();
    assert_says(&crawl(&url, &flags), "ok: 10");
    assert_eq!(records(&read_to_string(&out).unwrap()).len(), 10);
}
