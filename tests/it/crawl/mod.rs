//! `pagelens crawl`, against sites on loopback.

mod connections;
mod copies;
mod examples;
mod items;
mod manners;
mod reach;
mod resuming;
mod traps;

use serde_json::Value;

use crate::documents::server::{Server, response};
use crate::program::{Ran, pagelens};

const HTML: &str = "text/html";
const TEXT: &str = "text/plain";

/// What `answer` has no answer for has status 404.
fn site(answer: impl Fn(&str) -> Option<Vec<u8>> + Send + Sync + 'static) -> Server {
    Server::start(move |target, _| answer(target).unwrap_or_else(|| response(404, TEXT, "No")))
}

fn html(title: &str, body: &str) -> String {
    format!("<!doctype html><html lang=en><title>{title}</title><main><h1>{title}</h1>{body}</main>")
}

fn page(title: &str, body: &str) -> Option<Vec<u8>> {
    Some(response(200, HTML, html(title, body)))
}

fn links<T: AsRef<str>>(targets: impl IntoIterator<Item = T>) -> String {
    targets.into_iter().map(|target| format!("<a href=\"{}\">Onward</a> ", target.as_ref())).collect()
}

fn redirect(to: &str) -> Option<Vec<u8>> {
    Some(response(302, &format!("{TEXT}\nLocation: {to}"), ""))
}

fn number_in(target: &str, prefix: &str) -> Option<usize> {
    target.strip_prefix(prefix)?.parse().ok()
}

fn arguments<'a>(url: &'a str, flags: &[&'a str]) -> Vec<&'a str> {
    let engine: &[&str] = if flags.contains(&"--engine") { &[] } else { &["--engine", "http"] };
    [&["crawl", url, "--allow-local"], engine, flags].concat()
}

fn crawl(url: &str, flags: &[&str]) -> Ran {
    pagelens(&arguments(url, flags), b"")
}

fn records(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap_or_else(|_| panic!("not JSON: {line}"))).collect()
}

fn target_of(record: &Value) -> String {
    record["url"].as_str().unwrap().parse::<url::Url>().unwrap()[url::Position::BeforePath..].to_owned()
}

/// The sorted paths of the pages that a run wrote, which must have succeeded.
#[track_caller]
fn written(ran: &Ran) -> Vec<String> {
    assert_eq!(ran.status, Some(0), "{}", ran.stderr);
    sorted(records(&ran.stdout).iter().filter(|record| record.get("output").is_some()).map(target_of))
}

fn sorted<T: Into<String>>(texts: impl IntoIterator<Item = T>) -> Vec<String> {
    let mut texts: Vec<_> = texts.into_iter().map(Into::into).collect();
    texts.sort();
    texts
}

#[track_caller]
fn assert_says(ran: &Ran, words: &str) {
    assert!(ran.stderr.contains(words), "{words} is not in: {}", ran.stderr);
}
