//! A page's question before it is left stays open once something was entered there.

use pagelens::{Action, Browser, BrowserOptions, Options, Packs, Recycling};
use serde_json::json;

use super::client::{BROWSER, Client, RUNTIME, assert_has, assert_lacks, options};
use super::site::Site;

const FORM: &str = "<title>Draft</title><textarea aria-label=Remarks></textarea>
    <label><input type=checkbox> Urgent</label> <select aria-label=Desk><option>North<option>South</select>
    <input type=date aria-label=Due> <input type=file aria-label=Receipt>
    <button type=button>Preview</button> <a href=/next>Tasks</a> <button onclick='location = `/next`'>Quit</button>
    <script>onbeforeunload = event => event.preventDefault()</script>";
const QUESTION: [&str; 4] = ["Title: Draft", "Barrier: dialog", "Leave this page?", "button: Cancel"];

fn site() -> Site {
    let site = Site::new();
    site.page("/first", "<title>First</title><p>Welcome");
    site.page("/before", "<title>Before</title><p>Start here");
    site.page("/next", "<title>Next</title><p>Nothing is due");
    site.page("/form", FORM);
    site
}

/// A client at the form, with pages behind and ahead of it.
fn at_form(site: &Site) -> Client {
    let mut client = Client::new();
    for path in ["/first", "/before", "/form", "/next"] {
        client.open(&site.url(path));
    }
    client.call("navigate_back", json!({}));
    client
}

#[test]
fn every_way_of_leaving_can_be_called_off_or_gone_through_with() {
    let site = site();
    type Way<'a> = &'a dyn Fn(&mut Client) -> String;
    let ways: [(Way, &str); 7] = [
        (&|client| client.click("link: Tasks"), "Nothing is due"),
        (&|client| client.click("Quit"), "Nothing is due"),
        (&|client| client.open(&site.url("/next")), "Nothing is due"),
        (&|client| client.call("navigate_back", json!({})), "Start here"),
        (&|client| client.call("navigate_forward", json!({})), "Nothing is due"),
        (&|client| client.call("reload_page", json!({})), "Title: Draft"),
        (&|client| client.call("close_tab", json!({"name": "main"})), "closed"),
    ];
    for (leave, outcome) in ways {
        let mut client = at_form(&site);
        client.act("Remarks", "type", "half written");
        assert_has(&leave(&mut client), &QUESTION);
        client.click("button: Cancel");
        assert_has(&client.look(), &["Title: Draft", "= half written"]);

        assert_has(&leave(&mut client), &QUESTION);
        let left = client.click("button: OK");
        assert_has(&left, &[outcome]);
        assert_lacks(&left, &["Barrier: dialog", "half written"]);
    }
}

#[test]
fn asking_again_is_no_answer() {
    let site = site();
    let mut client = at_form(&site);
    client.act("Remarks", "type", "half written");
    for _ in 0..15 {
        assert_has(&client.open(&site.url("/next")), &QUESTION);
    }
    for _ in 0..15 {
        assert_has(&client.call("close_tab", json!({"name": "main"})), &QUESTION);
    }
    for _ in 0..15 {
        assert_has(&client.call("navigate_back", json!({})), &QUESTION);
    }
    assert_has(&client.click("button: OK"), &["Title: Before"]);
}

#[test]
fn a_choice_or_a_key_counts_as_entered_and_a_plain_click_does_not() {
    let (site, mut client) = (site(), Client::new());
    for (control, action, value) in [
        ("Urgent", "click", None),
        ("Desk", "select", Some("South")),
        ("Remarks", "press_key", Some("x")),
        ("Due", "type", Some("2027-03-01")),
        ("Receipt", "upload", Some("controls.html")),
    ] {
        client.open(&site.url("/form"));
        client.try_act(control, action, value).unwrap();
        assert_has(&client.open(&site.url("/next")), &QUESTION);
        client.click("button: OK");
    }
    client.open(&site.url("/form"));
    client.click("Preview");
    assert_has(&client.open(&site.url("/next")), &["confirm leaving", "Nothing is due"]);
}

#[test]
fn a_frame_of_another_site_asks_too() {
    let site = site();
    let mut client = Client::at(&site.page("/outer", "<title>Draft</title><iframe src=OTHER_SITE/form></iframe>"));
    client.wait_for("Urgent");
    client.look();
    client.act("Desk", "select", "South");
    assert_has(&client.open(&site.url("/next")), &QUESTION);
    assert_has(&client.click("button: OK"), &["Nothing is due"]);
}

#[test]
fn a_tab_in_the_background_asks_too_and_one_with_no_question_just_closes() {
    let site = site();
    let mut client = Client::at(&site.url("/form"));
    client.act("Remarks", "type", "half written");
    for name in ["plain", "other"] {
        client.call("open_tab", json!({"name": name, "url": site.page("/plain", "<input aria-label=Word>")}));
        client.act("Word", "type", "no matter");
    }
    assert_has(&client.call("close_tab", json!({"name": "plain"})), &["Closed", "other", "main"]);
    assert_has(&client.call("close_tab", json!({"name": "main"})), &QUESTION);
    client.click("button: OK");
    assert_lacks(&client.call("list_tabs", json!({})), &["main", "plain:"]);
}

#[test]
fn recycling_a_tab_does_not_go_round_the_question() {
    let recycling = Some(Recycling { navigations: 1, age: std::time::Duration::ZERO });
    let (site, browser) = (site(), Browser::new(Packs::embedded(), BrowserOptions { recycling, ..options() }));
    let mut client = Client::of(&browser);
    // A page that cannot ask is recycled, and its history goes.
    client.open(&site.page("/plain", "<input aria-label=Word>"));
    client.act("Word", "type", "no matter");
    client.open(&site.url("/next"));
    assert_has(&client.refusal("navigate_back", json!({})), &["no earlier page"]);
    client.open(&site.url("/form"));
    client.act("Remarks", "type", "half written");
    assert_has(&client.open(&site.url("/next")), &QUESTION);
    RUNTIME.block_on(browser.close());
}

#[test]
fn the_page_that_asks_does_not_pass_for_the_one_asked_for() {
    let (site, mut session) = (site(), BROWSER.session());
    RUNTIME.block_on(async {
        session.map(Some(&site.url("/form")), &Options::default()).await.unwrap();
        session.act(1, Action::Type("half written".into())).await.unwrap();
        let refusal = session.snapshot(Some(&site.url("/next"))).await.err().unwrap();
        assert_has(&refusal.to_string(), &["Leave this page?"]);
    });
}

#[test]
#[cfg(feature = "plans")]
fn a_plan_leaves_unless_it_has_an_answer_of_its_own() {
    let site = site();
    for (answer, title) in [(None, "Next"), (Some("button: OK"), "Next"), (Some("button: Cancel"), "Draft")] {
        let mut client = Client::with(&BROWSER, &[pagelens::Toolset::Core, pagelens::Toolset::Plans]);
        client.open(&site.url("/form"));
        client.act("Remarks", "type", "half written");
        client.click("link: Tasks");
        answer.into_iter().for_each(|answer| drop(client.click(answer)));
        let exported = client.call("plan", json!({"action": "export"}));
        let lines: Vec<_> = exported.lines().collect();
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, lines[2..lines.len() - 1].join("\n")).unwrap();
        let flags =
            ["run", file.path().to_str().unwrap(), "--yes", "--allow-local", "--allow-host=127.0.0.1", "--timeout=120"];
        let report = crate::program::pagelens(&flags, b"").json();
        assert_eq!(report["status"], "passed", "{report}");
        assert_eq!(report["steps"].as_array().unwrap().last().unwrap()["title"], title);
    }
}
