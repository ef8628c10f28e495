//! `pagelens map --batch`.

use serde_json::{Value, json};

use crate::program::{EXAMPLE, pagelens};

fn answers(stdout: &str) -> Vec<Value> {
    stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn every_job_is_answered_under_its_id() {
    let job =
        |id| json!({"id": id, "url": format!("https://example.com/{id}"), "file": EXAMPLE}).to_string() + "\r\n\r\n";
    let jobs = "\u{feff}".to_owned() + &(0..20).map(job).collect::<String>();
    let ran = pagelens(&["map", "--batch", "--format", "json"], jobs.as_bytes());
    let answers = answers(&ran.stdout);
    assert_eq!((ran.status, answers.len()), (Some(0), 20), "{}", ran.stderr);
    for answer in answers {
        assert_eq!(answer["output"]["url"], format!("https://example.com/{}", answer["id"]));
    }
}

#[test]
fn jobs_read_the_same_in_any_encoding() {
    let jobs = "{\"id\": 1, \"html\": \"<p>Veste d’été, 89 €</p>\"}\r\n";
    let wide: Vec<u8> = format!("\u{feff}{jobs}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [&wide, &*encoding_rs::WINDOWS_1252.encode(jobs).0] {
        let ran = pagelens(&["map", "--batch", "--format", "plain"], saved);
        assert_eq!(answers(&ran.stdout), [json!({"id": 1, "output": "Veste d’été, 89 €\n"})], "{}", ran.stderr);
    }
}

#[test]
fn a_bad_job_gets_its_error_and_the_rest_go_on() {
    let jobs = [
        &b"{\"id\": \"cut"[..],
        b"\xff\xfd not text",
        br#"{"id": "no page"}"#,
        br#"{"id": "no file", "file": "missing.html"}"#,
        br#"{"id": "wrong type", "file": 7}"#,
        br#"{"id": "good", "html": "<p>Still here</p>"}"#,
    ];
    let ran = pagelens(&["map", "--batch", "--format", "plain"], &jobs.join(&b'\n'));
    let answers = answers(&ran.stdout);
    let of = |id: &str| answers.iter().find(|answer| answer["id"] == id).unwrap();
    assert_eq!(of("good")["output"], "Still here\n");
    for (id, words) in [("no page", "names no page"), ("no file", "missing.html"), ("wrong type", "line 5")] {
        assert!(of(id)["error"].as_str().unwrap().contains(words), "{}", of(id));
    }
    assert!(ran.stdout.contains("line 1 is not a job") && ran.stdout.contains("line 2 is not a job"), "{}", ran.stdout);
    assert_eq!(ran.status, Some(1));
    assert!(ran.stderr.contains("5 of 6 jobs failed"), "{}", ran.stderr);
}
