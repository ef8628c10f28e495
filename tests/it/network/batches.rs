//! What a batch asks of a host, and what it leaves unasked.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::documents::server::{Server, response};
use crate::live::client::{Client, assert_has};
use crate::program::pagelens;

fn batch(jobs: impl IntoIterator<Item = String>, flags: &[&str]) -> Vec<Value> {
    let jobs: Vec<_> = jobs.into_iter().collect();
    let ran = pagelens(&[&["map", "--batch", "--format", "plain"], flags].concat(), jobs.join("\n").as_bytes());
    let answers: Vec<Value> = ran.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(answers.len(), jobs.len(), "{}", ran.stderr);
    answers
}

fn page(text: &str) -> Vec<u8> {
    response(200, "text/html", format!("<p>{text}"))
}

#[test]
fn a_host_that_asks_for_a_long_pause_is_not_asked_again() {
    let cores = std::thread::available_parallelism().unwrap().get();
    for engine in [&["--no-browser"][..], &[]] {
        let (busy, other) = (
            Server::start(|_, _| response(429, "text/html\nRetry-After: 600", "Slow down")),
            Server::start(|_, _| page("Fine")),
        );
        let jobs = (0..cores + 50).map(|_| busy.url("/")).chain([other.url("/")]);
        let answers = batch(jobs, &[&["--allow-local"], engine].concat());
        assert!(busy.requests_for("/") <= cores);
        assert!(answers[cores + 49]["error"].as_str().unwrap().contains("was not asked again"), "{answers:?}");
        assert_eq!(answers[cores + 50]["output"], "Fine\n");
    }
}

#[test]
fn the_batch_tool_keeps_a_pause_that_is_given_as_a_date() {
    let busy =
        Server::start(|_, _| response(429, "text/html\nRetry-After: Fri, 31 Dec 2900 23:59:59 GMT", "Slow down"));
    let urls = vec![busy.url("/"); 10];
    let answer = Client::new().call("batch_get_page_map", json!({"urls": urls, "max_concurrency": 1}));
    assert_has(&answer, &["Status: 429", "was not asked again"]);
    assert_eq!(busy.requests_for("/"), 1);
}

#[test]
fn a_short_pause_is_waited_out() {
    let first = Mutex::new(None);
    let server = Server::start(move |_, _| match first.lock().unwrap().get_or_insert_with(Instant::now).elapsed() {
        since if since < Duration::from_secs(2) => response(503, "text/html\nRetry-After: 2", "Later"),
        _ => page("Ready"),
    });
    assert_eq!(batch([server.url("/")], &["--allow-local", "--no-browser"])[0]["output"], "Ready\n");
    assert_eq!(server.requests_for("/"), 2);
}

#[test]
fn a_crawl_delay_is_kept() {
    let web = Server::start(|target, _| match target {
        "http://site.test/robots.txt" => response(200, "text/plain", "User-agent: *\nCrawl-delay: 600"),
        _ => page("Fine"),
    });
    let answers = batch(vec!["http://site.test/".to_owned(); 3], &["--no-browser", "--proxy", &web.url("")]);
    assert_eq!(answers.iter().filter(|answer| answer["output"] == "Fine\n").count(), 1, "{answers:?}");
    assert_eq!(web.requests_for("http://site.test/"), 1);
}

#[test]
fn nothing_leads_into_what_robots_forbids() {
    let moved = |target: &str| response(302, &format!("text/html\nLocation: {target}"), "");
    let web = Server::start(move |target, _| match target.rsplit('/').next().unwrap() {
        "robots.txt" => response(200, "text/plain", "User-agent: *\nDisallow: /private"),
        "near" => moved("/private"),
        "far" => moved("http://other.test/near"),
        "refresh" => page("<meta http-equiv=refresh content='0; url=/private'>"),
        "fine" => moved("/open"),
        _ => page("Arrived"),
    });
    for engine in [&["--no-browser"][..], &[]] {
        let jobs = ["near", "far", "refresh", "fine"].map(|path| format!("http://site.test/{path}"));
        let answers =
            batch(jobs, &[&["--proxy", &web.url(""), "--allow-host", "site.test,other.test"], engine].concat());
        for answer in &answers[..3] {
            assert!(answer["error"].as_str().is_some_and(|error| error.contains("disallows")), "{engine:?} {answer}");
        }
        assert_eq!(answers[3]["output"], "Arrived\n");
        assert_eq!(web.requests_for("http://site.test/private") + web.requests_for("http://other.test/private"), 0);
    }
}

#[test]
fn jobs_without_an_id_are_answered_in_order_and_named_by_their_line() {
    let job = |number: usize| {
        let slow = if number.is_multiple_of(50) { "<i></i>".repeat(20_000) } else { String::new() };
        json!({"html": format!("<p>Page {number}{slow}")}).to_string()
    };
    for (number, answer) in batch((0..150).map(job), &[]).into_iter().enumerate() {
        assert_eq!(answer, json!({"id": format!("line {}", number + 1), "output": format!("Page {number}\n")}));
    }
}

#[test]
fn a_misspelt_key_fetches_nothing() {
    let server = Server::start(|_, _| page("Live"));
    let keys = ["flie", "File", "path", "htm"];
    let jobs = keys.map(|key| json!({"url": server.url("/"), key: "page.html"}).to_string());
    for (key, answer) in keys.iter().zip(batch(jobs, &["--allow-local", "--no-browser"])) {
        assert!(answer["error"].as_str().unwrap().contains(&format!("unknown field `{key}`")), "{answer}");
    }
    assert_eq!(server.requests_for("/"), 0);
}
