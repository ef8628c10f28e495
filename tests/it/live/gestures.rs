//! The mouse beyond one click, shortcuts, the clipboard, and moves in a tab's history.

use serde_json::json;

use super::client::{Client, assert_has};
use super::site::Site;

fn at(body: &str) -> Client {
    Client::at(&Site::new().page("/", body))
}

fn press(client: &mut Client, key: &str) -> Result<String, String> {
    client.try_call("execute_action", json!({"action": "press_key", "value": key}))
}

#[test]
fn a_click_lands_at_a_point_of_a_control_or_of_the_window() {
    let mut client = at(
        r#"<body style="margin: 0"><canvas aria-label=Plan width=300 height=2000 style="margin-left: 50px"></canvas>
        <script>for (const kind of ['click', 'dblclick', 'contextmenu'])
          document.querySelector('canvas').addEventListener(kind, event => document.title = [kind, event.offsetX, event.offsetY])</script>"#,
    );
    assert_has(&client.call("execute_action", json!({"value": "60,30"})), &["Clicked at 60,30 in the window"]);
    assert_eq!(client.title(), "click,10,30");
    client.act("Plan", "double_click", "20, 1900");
    assert_eq!(client.title(), "dblclick,20,1900");
    client.act("Plan", "right_click", "7,8");
    assert_eq!(client.title(), "contextmenu,7,8");
    assert_has(&client.try_act("Plan", "click", Some("400,5")).unwrap_err(), &["outside the control", "300 by 2000"]);
    assert_has(&client.refusal("execute_action", json!({"value": "5,900"})), &["outside the window"]);
}

#[test]
fn a_drag_reaches_a_point_of_a_target_that_is_out_of_sight() {
    let mut client =
        at(r#"<div draggable=true role=button style="width: 80px">Chair</div><div style="height: 2000px"></div>
        <div role=button aria-label=Floor style="width: 400px; height: 300px" ondragover="return false"
          ondrop="document.title = [event.offsetX, event.offsetY].map(Math.round)"></div>"#);
    let floor = client.find("Floor");
    assert_has(&client.act("Chair", "drag", &format!("{floor} 120,80")), &["Chair to 120,80 in"]);
    assert_eq!(client.title(), "120,80");
    assert_has(&client.try_act("Chair", "drag", None).unwrap_err(), &["the target's ref"]);
}

#[test]
fn shortcuts_go_to_the_page_and_never_to_the_browser() {
    let mut client =
        at("<p>Keys<script>onkeydown = event => document.title += ` ${event.ctrlKey ? '^' : ''}${event.key}`</script>");
    for key in ["Control+S", "Shift+F10", "Shift+/", "F5", "Control+r", "Alt+ArrowLeft", "Control+Shift+p"] {
        press(&mut client, key).unwrap();
    }
    assert_eq!(client.title(), "^s F10 ? F5 ^r ArrowLeft ^P");
}

#[test]
fn each_session_has_a_clipboard_of_its_own() {
    let page = Site::new().page(
        "/",
        r#"<input aria-label=From value=plums><input aria-label=To><input aria-label=Word type=password value=hush>
        <button onclick="navigator.clipboard.writeText('a link').catch(() => {})">Share</button>"#,
    );
    let (mut client, mut other) = (Client::at(&page), Client::at(&page));
    client.act("From", "press_key", "Control+a");
    press(&mut client, "Control+x").unwrap();
    client.open(&page);
    assert_has(&client.act("To", "press_key", "Control+v"), &["To (type) = plums"]);
    assert_has(
        &other.try_act("To", "press_key", Some("Control+v")).unwrap_err(),
        &["nothing was copied in this session"],
    );

    client.act("Word", "press_key", "Control+a");
    assert_has(&press(&mut client, "Control+c").unwrap_err(), &["Nothing was copied"]);
    client.click("Share");
    assert_has(&client.act("To", "press_key", "Shift+Insert"), &["= plumsa link"]);
}

#[test]
fn a_tab_goes_forward_and_reloads_but_sends_no_form_again() {
    let site = Site::new();
    site.page("/paid", "<title>Paid</title><p>Thanks");
    let mut client = Client::at(&site.page("/", "<title>One</title><a href=/two>Next</a>"));
    site.page("/two", "<title>Two</title><p>Old");
    client.click("Next");
    client.call("navigate_back", json!({}));
    assert_has(&client.call("navigate_forward", json!({})), &["Title: Two"]);
    assert_has(&client.refusal("navigate_forward", json!({})), &["no later page"]);
    site.page("/two", "<title>Two</title><form method=post action=/paid><button>Pay</button></form>");
    assert_has(&client.call("reload_page", json!({})), &["button: Pay"]);
    client.click("Pay");
    assert_has(&client.refusal("reload_page", json!({})), &["would send again"]);
}
