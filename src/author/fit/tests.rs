//! Fits small packs on small folders, from the arguments to the rewritten file.

use clap::Parser;
use serde_json::{Value, json};

use super::{Request, fit};
use crate::pack::RuleSet;

#[derive(Parser)]
struct Arguments {
    #[command(flatten)]
    request: Request,
}

struct Outcome {
    report: String,
    pack: String,
}

impl Outcome {
    /// The written, fitted and cross-validated figures of a row.
    fn row(&self, name: &str) -> Vec<&str> {
        let line = self.report.lines().find(|line| line.trim_start().starts_with(name));
        line.unwrap_or_else(|| panic!("no row {name} in {}", self.report)).split_whitespace().skip(2).collect()
    }

    fn number(&self, key: &str) -> f64 {
        let after = self.pack.split_once(&format!("{key}:")).unwrap().1;
        after.split([' ', '\n', '"', '}', ',']).find_map(|word| word.parse().ok()).unwrap()
    }
}

/// Each page is its HTML and its labels, and is on a host of its own unless the labels give a `url`.
fn run(pack: &str, pages: &[(String, Value)], flags: &[&str]) -> Outcome {
    let folder = tempfile::tempdir().unwrap();
    let (file, data) = (folder.path().join("pack.yaml"), folder.path().join("data"));
    std::fs::create_dir_all(data.join("pages")).unwrap();
    std::fs::write(&file, pack).unwrap();
    let line = |(id, (html, labels)): (usize, &(String, Value))| {
        std::fs::write(data.join(format!("pages/{id}.html")), html).unwrap();
        let mut line = json!({"id": id, "url": format!("https://host{id}.example/")});
        line.as_object_mut().unwrap().extend(labels.as_object().unwrap().clone());
        format!("{line}\n")
    };
    std::fs::write(data.join("labels.jsonl"), pages.iter().enumerate().map(line).collect::<String>()).unwrap();

    let set = RuleSet::compile([crate::pack::files::read(&file).unwrap()]).unwrap();
    let paths = ["fit", file.to_str().unwrap(), data.to_str().unwrap()];
    let request = Arguments::parse_from(paths.iter().chain(flags)).request;
    let report = fit(&request, &set).unwrap_or_else(|fault| fault.to_string());
    Outcome { report, pack: std::fs::read_to_string(file).unwrap() }
}

fn copies(kinds: &[(&str, Value)]) -> Vec<(String, Value)> {
    (0..15).flat_map(|_| kinds.iter().map(|(html, labels)| (html.to_string(), labels.clone()))).collect()
}

const TYPES: &str = r#"# Größe: a comment.
format: 2
types:
  forum:
    fixed: [pinned]
    threshold: 2   # why two
    signals:
      quoted: "+0.5 if css('blockquote')"
      folded: >-
        -0.5 if css('cite')
      never: +1.25 if css('video')
      pinned: +0.25 if css('blockquote') # By decree.
  article: {threshold: 1, signals: {prose: "+1.5 if css('p')"}}
  login:
    threshold: 4
    signals:
      absent: +3 if css('p')
"#;

fn typed_pages() -> Vec<(String, Value)> {
    copies(&[
        ("<p>a</p><blockquote><cite>b</cite></blockquote>", json!({"type": "forum"})),
        ("<p>a</p>", json!({"type": ["article", "unknown"]})),
    ])
}

#[test]
fn fits_types_and_changes_nothing_but_numbers() {
    let outcome = run(TYPES, &typed_pages(), &[]);
    assert_eq!(outcome.row("data"), ["0.500", "1.000", "1.000"]);
    assert!(outcome.number("quoted") > 0.5 && outcome.number("folded") > 0.0, "{}", outcome.pack);
    assert_eq!([outcome.number("never"), outcome.number("pinned"), outcome.number("absent")], [1.25, 0.25, 3.0]);
    let layout = |text: &str| text.replace(|c: char| c.is_ascii_digit() || "+-.".contains(c), "");
    assert_eq!(layout(&outcome.pack), layout(TYPES));
    assert!(outcome.pack.contains("folded: >-\n        +"), "{}", outcome.pack);
    for note in ["No examples, so left alone: login", "Never held: forum/never", "Changed sign: forum/folded"] {
        assert!(outcome.report.contains(note), "{}", outcome.report);
    }
}

#[test]
fn a_pack_saved_on_windows_is_fitted_and_stays_so() {
    let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    assert_eq!(run(&windows(TYPES), &typed_pages(), &[]).pack, windows(&run(TYPES, &typed_pages(), &[]).pack));
}

#[test]
fn a_dry_run_and_a_firm_pull_leave_the_numbers() {
    assert_eq!(run(TYPES, &typed_pages(), &["--dry-run"]).pack, TYPES);
    assert_eq!(run(TYPES, &typed_pages(), &["--pull", "100000"]).number("quoted"), 0.5);
}

#[test]
fn what_only_one_host_teaches_gains_nothing_under_cross_validation() {
    let mut pages = typed_pages();
    pages.iter_mut().step_by(2).for_each(|(_, labels)| labels["url"] = json!("https://one.example/"));
    assert_eq!(run(TYPES, &pages, &[]).row("forum"), ["0.000", "1.000", "0.000"]);
}

#[test]
fn a_data_sets_names_must_be_mapped() {
    let pages = copies(&[("<blockquote>b</blockquote>", json!({"kind": "thread"}))]);
    assert!(run(TYPES, &pages, &[]).report.contains("--type-key"));
    assert!(run(TYPES, &pages, &["--type-key", "kind"]).report.contains("--accept thread="));
    let mapped = run(TYPES, &pages, &["--type-key", "kind", "--accept", "thread=forum,article"]);
    assert_eq!(mapped.row("thread"), ["0.000", "1.000", "1.000"]);
}

#[test]
fn bad_lines_stop_the_fit_and_bad_pages_do_not() {
    let outcome = run(TYPES, &[("<p>".into(), json!({"url": 5}))], &[]);
    assert!(outcome.report.contains("labels.jsonl:1") && outcome.pack == TYPES, "{}", outcome.report);
    let mut pages = typed_pages();
    pages[3].0.clear();
    let outcome = run(TYPES, &pages, &[]);
    assert!(outcome.report.starts_with("skipped 3: the input is empty") && outcome.pack != TYPES, "{}", outcome.report);
}

#[test]
fn fits_forms_and_purposes() {
    let pack = r#"
forms:
  login: {threshold: 2, signals: {masked: "+1 if it.css('[type=password]')"}}
purposes:
  password: {threshold: 2, signals: {is-masked: "+1 if it.is('[type=password]')"}}
"#;
    let html = "<form><input name=note></form> <form><input name=who><input name=secret type=password></form>";
    let forms = json!([
        {"kind": "login", "fields": {"who": null, "secret": "password"}},
        {"kind": "other", "fields": {"note": null}},
    ]);
    let outcome = run(pack, &copies(&[(html, json!({"forms": forms}))]), &[]);
    assert_eq!(outcome.row("login"), ["0.000", "1.000", "1.000"]);
    assert_eq!(outcome.row("other"), ["1.000", "1.000", "1.000"]);
    assert_eq!(outcome.row("password"), ["0.000", "1.000", "1.000"]);
}

#[test]
fn fits_content_and_its_changes_by_type() {
    let pack = r#"
types:
  forum: {threshold: 1, signals: {thread: "+1 if css('.thread')"}}
content:
  threshold: 1
  signals:
    prose: +0 if it.is('p')
    reply: +0 if it.is('blockquote')
  by_type:
    forum:
      signals: {reply: 0}
"#;
    let (story, reply) = ("The kettle was already on the stove.", "Mine whistles far too loudly at night.");
    let html = format!("<h2>Menu of the whole site</h2><p>{story}</p><blockquote>{reply}</blockquote>");
    let thread = format!("<body class=thread>{html}");
    let pages = copies(&[(&html, json!({"text": story})), (&thread, json!({"text": format!("{story}\n{reply}")}))]);
    let outcome = run(pack, &pages, &[]);
    assert_eq!(outcome.row("data"), ["0.693", "1.000", "1.000"]);
    assert!(outcome.number("{reply") > outcome.number(" reply") + 2.0, "{}", outcome.pack);
}

#[test]
fn fits_content_on_snippets_under_any_key() {
    let pack = r#"
content:
  threshold: 0
  signals:
    prose: -1 if it.is('p')
    heading: +1 if it.is('h2')
    item: -1 if it.is('li')
"#;
    let html = "<h2>Menu of the whole site</h2><p>The kettle was already on the stove.</p><li>300 g flour</li>";
    let labels = json!({"with": ["already on"], "without": ["whole site"], "ingredients": ["300g flour"]});
    let outcome = run(pack, &copies(&[(html, labels.clone())]), &[]);
    assert_eq!(outcome.row("data"), ["0.000", "1.000", "1.000"]);
    assert!(outcome.number("prose") > 0.0 && outcome.number("heading") < 0.0, "{}", outcome.pack);
    assert_eq!(outcome.number("item"), -1.0, "no label speaks of it");
    let outcome = run(pack, &copies(&[(html, labels)]), &["--with-key", "with,ingredients"]);
    assert!(outcome.number("item") > 0.0, "{}", outcome.pack);
}

#[test]
fn the_pages_of_an_alias_teach_the_numbers_of_its_anchor() {
    let pack = r#"
types:
  news: {threshold: 1, signals: {any: "+1 if css('p')"}}
  article: {threshold: 1, signals: {never: "+1 if css('video')"}}
content:
  threshold: 0
  signals:
    prose: +1 if it.is('p')
    quote: +1 if it.is('blockquote')
  by_type:
    article: &story
      signals: {quote: 1}
    news: *story
"#;
    let html = "<p>The kettle was already on the stove.</p><blockquote>Mine whistles far too loudly.</blockquote>";
    let outcome = run(pack, &copies(&[(html, json!({"text": "The kettle was already on the stove."}))]), &[]);
    assert_eq!(outcome.row("news")[1..], ["1.000", "1.000"]);
    assert!(outcome.number("{quote") < 0.0 && outcome.pack.contains("news: *story"), "{}", outcome.pack);
}
