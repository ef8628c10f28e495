//! Real editors, a real terminal and a real sortable list, as `tests/pages/editors` sets them up.

mod long_texts;

use serde_json::json;

use super::client::{Client, assert_has, control_lines};
use super::frameworks::site;

const CODE: &str = "def area(r):\n    if r < 0:\n        raise ValueError(\"r\")\n\n    return [r * r\nprint(area(2))";
const PROSE: &str = "First line, with “quotes” and 山田.\n  Second, set in.\nThird.";

/// `editor` is a file's name, perhaps with a query that picks a variant.
fn open(editor: &str) -> Client {
    let (name, query) = editor.split_at(editor.find('?').unwrap_or(editor.len()));
    let page =
        format!("<link rel=stylesheet href=/.editors/{name}.css><body><script src=/.editors/{name}.js></script>");
    let mut client = Client::at(&(site().page("/", &page) + query));
    client.wait_for("Notes are ready");
    client.look();
    client
}

/// The text by the editor's own word.
fn saved(client: &mut Client) -> String {
    client.click("Save");
    let title = client.title();
    url::form_urlencoded::parse(title.as_bytes()).map(|(_, text)| text.replace('\u{a0}', " ")).collect()
}

fn takes_and_gives(editor: &str, name: &str, text: &str) -> (Client, u32) {
    let mut client = open(editor);
    let map = client.look();
    let fields: Vec<_> = control_lines(&map).filter(|(_, line)| line.starts_with("textbox")).collect();
    let [(field, line)] = fields[..] else { panic!("not one field:\n{map}") };
    assert_has(line, &[name, "= old text"]);
    assert_eq!(control_lines(&map).filter(|(_, line)| line.contains("old text")).count(), 1, "{map}");

    client.call("execute_action", json!({"ref": field, "action": "type", "value": "one (line"}));
    assert_eq!(saved(&mut client), "one (line");
    client.call("execute_action", json!({"ref": field, "action": "type", "value": text}));
    assert_eq!(saved(&mut client), text);
    client.call("execute_action", json!({"ref": field, "action": "append", "value": " # end\nlast"}));
    client.call("execute_action", json!({"action": "append", "value": " word"}));
    let whole = format!("{text} # end\nlast word");
    assert_eq!(saved(&mut client), whole);
    assert_has(&client.call("read_page", json!({"ref": field})), &[&format!("```\n{whole}\n```")]);
    client.call("execute_action", json!({"ref": field, "action": "type", "value": ""}));
    assert_eq!(saved(&mut client), "");
    client.call("execute_action", json!({"ref": field, "action": "type", "value": "two\nlines"}));
    client.call("execute_action", json!({"ref": field, "action": "clear"}));
    assert_eq!(saved(&mut client), "");
    (client, field)
}

/// It draws only the lines in sight.
fn takes_and_gives_code(editor: &str, name: &str) {
    let (mut client, field) = takes_and_gives(editor, name, CODE);
    let long: String = (0..300).map(|line| format!("{}step({line})\n", "  ".repeat(line % 3))).collect();
    client.call("execute_action", json!({"ref": field, "action": "type", "value": long}));
    client.call("execute_action", json!({"ref": field, "action": "append", "value": "done()"}));
    assert_has(&client.call("read_page", json!({"ref": field})), &[&format!("```\n{long}done()\n```")]);
}

#[test]
fn monaco() {
    takes_and_gives_code("monaco", "Editor content");
}

#[test]
fn monaco_with_a_textarea() {
    takes_and_gives_code("monaco?textarea", "Editor content");
}

#[test]
fn codemirror_5() {
    takes_and_gives_code("codemirror5", "Script");
}

#[test]
fn codemirror_6() {
    takes_and_gives_code("codemirror6", "Draft");
}

#[test]
fn ace() {
    takes_and_gives_code("ace", "Draft");
}

#[test]
fn draft_js() {
    takes_and_gives("draft", "Draft", PROSE);
}

#[test]
fn prosemirror() {
    takes_and_gives("prosemirror", "Draft", PROSE);
}

#[test]
fn lexical() {
    takes_and_gives("lexical", "Draft", PROSE);
}

#[test]
fn quill() {
    takes_and_gives("quill", "Draft", PROSE);
}

#[test]
fn tinymce() {
    takes_and_gives("tinymce", "Rich Text Area", PROSE);
}

#[test]
fn design_mode() {
    takes_and_gives("designmode", "Letter", PROSE);
}

#[test]
fn xterm_gets_the_keys_and_nothing_else() {
    for terminal in ["xterm", "xterm?painted"] {
        let mut client = open(terminal);
        client.act("Terminal input", "type", "ls -l");
        client.call("execute_action", json!({"action": "press_key", "value": "Enter"}));
        let screen = client.call("read_page", json!({"ref": client.find("Terminal input")}));
        assert_has(&screen, &["$ ls -l\n  ran LS -L\n$"]);
        client.act("Terminal input", "press_key", "Control+c");
        assert_eq!(saved(&mut client), "ls -l\r\u{3}", "{terminal}");
    }
}

#[test]
fn sortable_rows_go_before_and_after() {
    for list in ["sortable", "sortable?by-pointer"] {
        let mut client = open(list);
        for (row, place, target, order) in [
            ("Alder", "before", "Elm", "Birch Cedar Alder Elm Fir"),
            ("Birch", "after", "Fir", "Cedar Alder Elm Fir Birch"),
            ("Fir", "after", "Cedar", "Cedar Fir Alder Elm Birch"),
            ("Birch", "before", "Cedar", "Birch Cedar Fir Alder Elm"),
            ("Elm", "", "Cedar", "Birch Elm Cedar Fir Alder"),
        ] {
            let onto = format!("{} {place}", client.find(&format!(": {target}")));
            client.act(&format!(": {row}"), "drag", &onto);
            assert_eq!(saved(&mut client), order, "{list}");
        }
    }
}
