//! PDFs from files and standard input.

use pagelens::{Options, Packs, Snapshot};

use super::samples::{SCAN, deflated, encrypted, pdf, pdf_of_streams, prose, table, timetable};
use crate::live::client::{assert_has, assert_lacks};
use crate::program::{Ran, pagelens};

const RULES: [&str; 3] = [
    "The gate is locked at dusk from October to March.",
    "Hoses may be used before nine.",
    "Keep the paths free of tools.",
];

fn map(pdf: &[u8], flags: &[&str]) -> Ran {
    pagelens(&[&["map", "-"], flags].concat(), pdf)
}

#[test]
fn headings_tables_and_page_numbers_come_in_order() {
    let markdown = map(&timetable(), &["--format", "markdown"]).stdout;
    let parts = ["Page 1", "# Winter ferries", "18:40", "Page 2", "| North Isle | 07:10 | 4.50 |", "Page 3", "Dogs"];
    assert_has(&markdown, &parts);
    assert!(parts.map(|part| markdown.find(part)).is_sorted(), "{markdown}");
    assert_has(&map(&timetable(), &["--format", "plain"]).stdout, &["2*3*4"]);

    let json = map(&timetable(), &["--format", "json"]).json();
    assert_eq!((&json["title"], &json["data"]["document"]["pages"]), (&"Winter ferries".into(), &3.into()));
}

#[test]
fn the_library_reads_one_without_a_process() {
    let page = Snapshot::from_bytes(&timetable(), None).unwrap();
    assert_has(pagelens::map(&page, &Packs::embedded(), &Options::default()).text(), &["Format: PDF", "18:40"]);
}

#[test]
fn lines_that_end_by_intent_are_not_joined() {
    let lines = [
        "Harbour Office",
        "12 Quay Street",
        "The office is open on every day of the week, and you may also",
        "write to it.",
    ];
    let markdown = map(&pdf(&[prose(&lines)]), &["--format", "markdown"]).stdout;
    assert_has(&markdown, &["also write to it."]);
    assert_lacks(&markdown, &["Office 12", "Street The"]);
}

#[test]
fn a_row_with_an_empty_cell_stays_a_row() {
    let rows =
        [["Model", "Litres", "Price"], ["K1", "1.5", "$39.00"], ["K2 Max", "", "$49.00"], ["K3", "2.0", "$59.00"]];
    for file in [pdf(&[prose(&RULES) + &table(&rows)]), include_bytes!("printed-by-chromium.pdf").to_vec()] {
        let markdown = map(&file, &["--format", "markdown"]).stdout.replace("|  |", "| |");
        assert_has(&markdown, &["| K1 | 1.5 | $39.00 |", "| K2 Max | | $49.00 |"]);
        assert_lacks(&markdown, &["$39.00 $49.00"]);
    }
}

#[test]
fn each_page_without_sound_text_says_why() {
    let unseen = format!("{SCAN}3 Tr {}", prose(&RULES));
    for (pages, caution, text) in [
        (vec![SCAN.to_owned()], "scanned_pages", "This page is a scan"),
        (vec![prose(&RULES), SCAN.to_owned()], "scanned_pages", "locked at dusk"),
        (vec![unseen], "recognised_pages", "locked at dusk"),
    ] {
        assert_has(&map(&pdf(&pages), &[]).stdout, &[&format!("Caution: {caution}"), text]);
    }
    let on_a_backdrop = map(&pdf(&[SCAN.to_owned() + &prose(&RULES.repeat(2))]), &[]).stdout;
    assert_has(&on_a_backdrop, &["locked at dusk"]);
    assert_lacks(&on_a_backdrop, &["Caution"]);

    let corrupt = pdf_of_streams(&[deflated(prose(&RULES).as_bytes()), b"x\x9c\xff\xff\xff\xff".to_vec()], "");
    assert_has(&map(&corrupt, &[]).stdout, &["Caution: damaged_pages", "locked at dusk", "This page is damaged"]);
}

#[test]
fn one_that_cannot_be_opened_is_refused_by_cause() {
    map(&encrypted(), &[]).assert_fails(1, "the PDF is encrypted");
    map(&timetable()[..60], &[]).assert_fails(1, "the PDF is damaged");
}

#[test]
fn limits_hold_for_pages_and_for_what_unpacks() {
    let cut = map(&timetable(), &["--max-pdf-pages", "1"]).stdout;
    assert_has(&cut, &["Caution: page_limit", "18:40", "Pages 2 to 3"]);
    assert_lacks(&cut, &["North Isle", "Dogs"]);

    let bomb = pdf(&[" ".repeat(4 << 20)]);
    assert!(bomb.len() < 100_000);
    map(&bomb, &["--max-bytes", "1000000"]).assert_fails(1, "--max-bytes");
}

#[test]
fn a_bad_one_stops_no_batch() {
    let folder = tempfile::tempdir().unwrap();
    let job = |name: &str, bytes: Vec<u8>| {
        std::fs::write(folder.path().join(name), bytes).unwrap();
        serde_json::json!({"id": name, "file": folder.path().join(name)}).to_string() + "\n"
    };
    let jobs = job("locked.pdf", encrypted()) + &job("unnamed", timetable());
    assert_has(&pagelens(&["map", "--batch"], jobs.as_bytes()).stdout, &["the PDF is encrypted", "18:40"]);
}
