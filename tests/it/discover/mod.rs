//! `pagelens discover` and `crawl-policy`, and their tools, against servers on loopback.

mod catalogs;
mod files;
mod policy;
mod reach;

use std::collections::HashMap;

use serde_json::Value;

use crate::documents::server::{Server, response};
use crate::program::{Ran, pagelens_with};

const TEXT: &str = "text/plain";
const JSON: &str = "application/json";

/// A proxy that plays public sites, so that robots.txt holds and nothing leaves loopback.
/// A path is one of `http://site.test`, and an empty answer never comes. All else has status 404.
fn web<const N: usize>(answers: [(&str, Vec<u8>); N]) -> Server {
    let whole = |path: &str| if path.starts_with('/') { format!("http://site.test{path}") } else { path.to_owned() };
    let answers: HashMap<_, _> = answers.into_iter().map(|(path, answer)| (whole(path), answer)).collect();
    Server::start(move |target, _| {
        while answers.get(target).is_some_and(Vec::is_empty) {
            std::thread::park();
        }
        answers.get(target).cloned().unwrap_or_else(|| response(404, TEXT, "No"))
    })
}

fn redirect(to: &str) -> Vec<u8> {
    response(302, &format!("{TEXT}\nLocation: {to}"), "")
}

/// No browser could start.
fn run(arguments: &[&str]) -> Ran {
    pagelens_with(&[("PAGELENS_CHROME", "/no/chromium")], arguments, b"")
}

fn through(web: &Server, arguments: &[&str]) -> Ran {
    run(&[arguments, &["--proxy", &web.url("")]].concat())
}

/// The report of a run that succeeded, which must fit its published schema.
#[track_caller]
fn report(ran: &Ran) -> Value {
    assert_eq!(ran.status, Some(0), "{}{}", ran.stdout, ran.stderr);
    let report = ran.json();
    let name = report["schema_version"].as_str().unwrap().split('.').nth(1).unwrap();
    let schema: Value = serde_json::from_slice(&std::fs::read(format!("schemas/{name}.json")).unwrap()).unwrap();
    jsonschema::validate(&schema, &report).unwrap();
    report
}

#[track_caller]
fn discover(web: &Server, flags: &[&str]) -> Value {
    report(&through(web, &[&["discover", "http://site.test"], flags].concat()))
}

/// Some keys of each item of a list, on a line each.
fn rows(list: &Value, keys: &[&str]) -> Vec<String> {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
    let row = |item: &Value| keys.iter().filter_map(|key| item.get(key)).map(text).collect::<Vec<_>>().join(" ");
    list.as_array().unwrap().iter().map(row).collect()
}
