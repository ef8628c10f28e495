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

const MUG: &str = "<title>Mug</title><h1>=Blue mug, large</h1> <p class=price>€12.00</p> <button>Add to cart</button>";

#[test]
fn a_spreadsheet_of_pages_becomes_a_table_in_its_order() {
    let folder = tempfile::tempdir().unwrap();
    let (mug, list) = (folder.path().join("mug.html"), folder.path().join("list.csv"));
    std::fs::write(&mug, MUG).unwrap();
    let rows = format!(
        "Prices;;\r\n;;\r\nID;URL;File\r\n7;https://example.com/p/mug;{}\r\n8;soon;\r\n9;https://example.com/p/jacket;{EXAMPLE}\r\n",
        mug.display()
    );
    std::fs::write(&list, rows).unwrap();
    let ran = pagelens(&["map", "--urls", list.to_str().unwrap(), "--columns", "id, url,Name,price"], b"");
    let wanted = "id,url,Name,price\n7,https://example.com/p/mug,\"'=Blue mug, large\",12.00\n8,,,\n\
                  9,https://example.com/p/jacket,Field jacket,89.00\n";
    assert_eq!((ran.status, ran.stdout.as_str()), (Some(1), wanted));
    assert!(ran.stderr.contains("line 5 has \"soon\" in place of an address"), "{}", ran.stderr);
}

#[test]
fn csv_has_usual_columns_for_each_format() {
    let jobs = json!({"id": 1, "url": "https://example.com/p/mug", "html": MUG}).to_string() + "\n{\"id\": 2}";
    let ran = pagelens(&["map", "--batch", "--format", "csv"], jobs.as_bytes());
    let lines: Vec<_> = ran.stdout.lines().collect();
    assert_eq!(lines[0], "id,url,type,title,name,price,currency,availability,error");
    assert!(lines[1].starts_with("1,https://example.com/p/mug,product_detail,Mug,\"'=Blue mug, large\",12.00,EUR,"));
    assert!(lines[2].starts_with("2,,,,,,,,\"the job on line 2 names no page"), "{}", lines[2]);

    let ran = pagelens(&["map", "--batch", "--format", "plain", "--csv"], br#"{"id": 1, "html": "<p>One<p>Two"}"#);
    assert_eq!(ran.stdout, "id,url,output,error\n1,,\"One\nTwo\n\",\n");
}

#[test]
fn a_key_of_a_lists_entries_makes_a_row_for_each() {
    let card =
        |n| format!("<li class=card><a href=/p/{n}><img src=/{n}.jpg><h2>Mug number {n}</h2></a> <p>€{n}.50</p></li>");
    let page =
        format!("<h1>Mugs</h1> <ul>{}</ul> <a rel=next href=?page=2>Next</a>", (1..=6).map(card).collect::<String>());
    let arguments = ["map", "-", "--url", "https://example.com/c/mugs", "--columns", "next,items.name,items.price"];
    let rows: String = (1..=6).map(|n| format!("https://example.com/c/mugs?page=2,Mug number {n},{n}.50\n")).collect();
    assert_eq!(pagelens(&arguments, page.as_bytes()).stdout, format!("next,items.name,items.price\n{rows}"));
}

#[test]
fn a_misspelt_column_is_refused_before_any_job() {
    pagelens(&["map", "--batch", "--columns", "url,pirce"], b"")
        .assert_fails(2, "no column `pirce`; did you mean `price`");
    pagelens(&["map", "--batch", "--columns", "price", "--format", "plain"], b"")
        .assert_fails(2, "can name output, id, url");
}
