//! `rules new`.

use super::scratch::Scratch;
use crate::live::client::assert_has;

const NEW_TYPE: [&str; 6] = ["new", "type", "job_posting", "title", "base_salary:money", "hours:number"];

#[test]
fn a_new_type_reads_declared_data_at_once_and_leaves_other_pages_alone() {
    let scratch = Scratch::new();
    scratch.run(&NEW_TYPE, 0);
    scratch.run(&["check", "--strict"], 0);
    let declared = r#"{"@type": "JobPosting", "title": "Potter", "baseSalary": "31000.00"}"#;
    scratch.write("job.html", format!("<h1>Potter</h1><script type=application/ld+json>{declared}</script>"));
    assert_has(
        &scratch.pagelens(&["map", "job.html", "--packs", "."]).stdout,
        &["job_posting", "Title: Potter", "Base salary: 31000.00"],
    );
    assert_eq!(scratch.data("teapot.html")["price"], "42.00");
}

#[test]
fn a_site_is_taught_a_new_type_and_its_test_checks_the_new_fields() {
    let scratch = Scratch::new();
    scratch.run(&NEW_TYPE, 0);
    let head = "<html lang=en><link rel=canonical href=https://kiln.example/jobs/2041>";
    scratch.write("job.html", format!("{head}<h1>Potter</h1><p class=salary>£31,000.00</p><p class=weekly>35</p>"));
    scratch.run(
        &["suggest", "job.html", "type=job_posting", "title=Potter", "base_salary=31000", "hours=35", "--write"],
        0,
    );
    scratch.run(&["record", "job.html"], 0);
    let expected =
        ["type: job_posting", "job_posting.title:", "title: \"Potter\"", "base_salary: \"31000.00\"", "hours: 35"];
    assert_has(&scratch.read("sites/kiln.yaml"), &expected);
    assert_has(&scratch.run(&["test"], 0), &["1 passed"]);
}

#[test]
fn a_type_that_cannot_be_started_is_refused_with_the_cause() {
    let scratch = Scratch::new();
    for (words, said) in [
        (["article", "title", "pay"], "already"),
        (["../job", "title", "pay"], "cannot be a name"),
        (["job", "Job title", "pay"], "cannot be a name"),
        (["job", "title", "pay:euros"], "KEY:money"),
        (["job", "pay", "pay:money"], "twice"),
    ] {
        assert_has(&scratch.run(&[&["new", "type"], &words[..]].concat(), 1), &[said]);
    }
    assert!(!scratch.path().join("rules").exists());
}

#[test]
fn a_new_locale_gives_each_term_its_meaning() {
    let scratch = Scratch::new();
    scratch.run(&["new", "locale", "cy"], 0);
    let pack = scratch.read("locales/cy.yaml");
    let lines: Vec<&str> = pack.lines().skip_while(|line| *line != "words:").collect();
    let terms: Vec<_> = lines.windows(2).filter(|pair| pair[1].contains(": []")).collect();
    assert!(terms.len() > 20 && pack.contains("\nformat: 2\n"));
    terms.iter().for_each(|pair| assert!(pair[0].starts_with("  # "), "{}", pair[1]));
}

#[test]
fn new_facts_with_a_list_a_date_and_a_time_leave_the_type_alone() {
    let scratch = Scratch::new();
    scratch.run(&["new", "facts", "course", "teaches:list", "expires:date", "time_required:minutes"], 0);
    scratch.run(&["check", "--strict"], 0);
    let declared =
        r#"{"@type": "Course", "teaches": "Wedging<br>Throwing", "expires": "3 May 2031", "timeRequired": "PT1H30M"}"#;
    let data = format!("<script type=application/ld+json>{declared}</script>");
    scratch.write("kit.html", scratch.read("teapot.html") + &data);
    assert_has(
        &scratch.pagelens(&["map", "kit.html", "--packs", "."]).stdout,
        &["product_detail", "## Course\nExpires: 2031-05-03\nTime required: 90\nTeaches:\n- Wedging\n- Throwing"],
    );
}

#[test]
fn a_time_and_a_date_are_suggested_with_the_functions_that_read_them() {
    let scratch = Scratch::new();
    scratch.run(&["new", "facts", "course", "closes:date", "length:minutes"], 0);
    scratch.write(
        "class.html",
        "<html lang=en><h1>Throwing</h1><p class=last-day>3 May 2031</p><p class=takes>45 min</p>",
    );
    let said = scratch.run(&["suggest", "class.html", "course.closes=2031-05-03", "course.length=45"], 0);
    assert_has(&said, &["css('.last-day').date()", "css('.takes').duration() / 60"]);
}

#[test]
fn an_expression_is_tried_on_each_page_of_a_folder() {
    let scratch = Scratch::new();
    scratch.write("saved/one.html", "<h1>Throwing</h1>");
    scratch.write("saved/two.html", "<p>Glazing</p>");
    let said = scratch.run(&["eval", "saved", "css('h1').text()"], 0);
    assert_has(&said, &["one.html\n\"Throwing\"\n(1 item, Text)", "two.html\n(nothing, Text)"]);
    assert_has(&scratch.run(&["eval", "saved"], 2), &["needs an expression"]);
}
