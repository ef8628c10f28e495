//! Thousands of lines, and typing that the page cuts short.

use std::time::Duration;

use pagelens::{Browser, BrowserOptions, Packs};
use serde_json::json;

use super::open;
use crate::live::client::{Client, RUNTIME, assert_has, options};
use crate::live::site::Site;

fn numbered(lines: usize) -> String {
    (0..lines).map(|line| format!("{}a <b> &amp; {line}", "  ".repeat(line % 2))).collect::<Vec<_>>().join("\n")
}

/// The title tells how many `input` events there were, and whether the field holds `wanted`.
fn field(markup: &str, wanted: &str) -> Client {
    let page = format!(
        "{markup}<button id=check>Check</button><script>let inputs = 0; note.oninput = () => inputs++;
        const shown = () => [...note.querySelectorAll('div:not(:has(div))')].map(line => line.textContent).join('\\n').replaceAll('\\u00a0', ' ');
        const held = () => note.value ?? (note.contentEditable === 'true' ? shown() : note.innerText);
        check.onclick = () => document.title = [held() === {}, inputs < 20]</script>",
        json!(wanted)
    );
    Client::at(&Site::new().page("/", &page))
}

#[test]
fn a_long_text_goes_into_a_field_whole_and_in_a_few_steps() {
    let (text, more) = (numbered(5000), format!("\n{}", numbered(40)));
    for markup in [
        "<textarea id=note aria-label=Note>old</textarea>",
        "<meta http-equiv=Content-Security-Policy content=\"require-trusted-types-for 'script'\"><textarea id=note aria-label=Note></textarea>",
        "<div id=note contenteditable aria-label=Note>old</div>",
        "<div id=note contenteditable=plaintext-only aria-label=Note>old</div>",
    ] {
        let mut client = field(markup, &format!("{text}{more}"));
        client.act("Note", "type", &text);
        client.act("Note", "append", &more);
        client.click("Check");
        assert_eq!(client.title(), "true,true", "{markup}");
    }
}

#[test]
fn empty_lines_at_both_ends_stay() {
    let text = format!("\n\n{}\n\n\n", numbered(50));
    let mut client = field("<textarea id=note aria-label=Note></textarea>", &text);
    client.act("Note", "type", &text);
    client.click("Check");
    assert_eq!(client.title(), "true,true");
}

#[test]
fn each_editor_takes_a_thousand_lines() {
    let text: String = (0..1000).map(|line| format!("step {line}\n")).chain(["end".into()]).collect();
    for editor in [
        "monaco",
        "codemirror5",
        "codemirror6",
        "ace",
        "draft",
        "prosemirror",
        "lexical",
        "quill",
        "tinymce",
        "designmode",
    ] {
        let mut client = open(editor);
        let field = client.find("textbox");
        client.act("textbox", "type", &text);
        let pages = [1, 2].map(|page| client.call("read_page", json!({"ref": field, "page": page}))).join("\n");
        let held = pages.lines().filter(|line| line.starts_with("step ") || *line == "end");
        assert!(held.eq(text.lines()), "{editor}");
    }
}

#[test]
fn a_field_that_is_too_short_for_it_says_so() {
    let mut client = field("<textarea id=note aria-label=Note maxlength=500></textarea>", "");
    assert_has(&client.try_act("Note", "type", Some(&numbered(100))).unwrap_err(), &["500 characters at most"]);
}

#[test]
fn a_dialog_amid_the_text_is_no_success() {
    let page = "<input aria-label=Code oninput=\"value.length === 3 && confirm('Go on?')\">";
    let site = Site::new();
    let refusal = Client::at(&site.page("/", page)).try_act("Code", "type", Some("abcdef")).unwrap_err();
    assert_has(&refusal, &["only a part of the text", "Go on?"]);
    assert_has(&Client::at(&site.page("/", page)).act("Code", "type", "abc"), &["Go on?"]);
}

#[test]
fn a_call_that_runs_out_of_time_says_that_the_text_may_be_half_typed() {
    let browser = Browser::new(Packs::embedded(), BrowserOptions { timeout: Duration::from_secs(15), ..options() });
    let mut client = Client::of(&browser);
    client.open(&Site::new().page("/", "<input aria-label=Code oninput='while (value.length === 3);'>"));
    assert_has(&client.try_act("Code", "type", Some("abcdef")).unwrap_err(), &["only a part of the text"]);
    RUNTIME.block_on(browser.close());
}
