//! `execute_action` with `wait: false`.

use std::io::Write;
use std::net::TcpListener;

use serde_json::json;

use super::client::{Client, assert_has, assert_lacks, eventually};
use super::site::Site;

const UNAWAITED: &str = "Its outcome was not awaited";

fn send(client: &mut Client, control: &str, action: &str, value: Option<&str>) -> String {
    let order = json!({"ref": client.find(control), "action": action, "value": value, "wait": false});
    let answer = client.call("execute_action", order);
    assert_has(&answer, &["Sent ", control, UNAWAITED]);
    answer
}

/// A server that answers only once the test lets it, so no action that waited for it could return.
#[test]
fn the_answer_comes_while_the_next_page_has_not() {
    let site = Site::new();
    for (control, action, value) in [
        ("Link", "click", None),
        ("Words", "press_key", Some("Enter")),
        ("Sort", "select", Some("Price")),
        ("Stocked", "toggle", None),
    ] {
        let late = TcpListener::bind("127.0.0.1:0").unwrap();
        let page = format!(
            "<form action='{0}'><a href='{0}'>Link</a> <input aria-label=Words>
            <select aria-label=Sort onchange='form.submit()'><option>Name<option>Price</select>
            <input type=checkbox aria-label=Stocked onchange='form.submit()'></form>",
            format_args!("http://{}/", late.local_addr().unwrap())
        );
        let mut client = Client::at(&site.page("/", &page));
        send(&mut client, control, action, value);
        std::thread::spawn(move || {
            for mut stream in late.incoming().flatten() {
                std::thread::spawn(move || {
                    let _ = std::io::Read::read(&mut stream, &mut [0; 4096]);
                    let body = "<title>Late</title><p>Arrived";
                    let head =
                        format!("Content-Type: text/html\r\nContent-Length: {}\r\nConnection: close", body.len());
                    let _ = write!(stream, "HTTP/1.1 200 OK\r\n{head}\r\n\r\n{body}");
                });
            }
        });
        assert_has(&client.wait_for("Arrived"), &["Title: Late"]);
    }
}

#[test]
fn the_next_call_tells_all_that_came_of_it() {
    let site = Site::new();
    site.page("/other", "<title>Other</title><p>A popup");
    site.page("/list.csv", "a,b");
    let mut client = Client::at(&site.page(
        "/",
        r#"<input aria-label=Name> <button onclick="setTimeout(() => out.innerText = 'Saved', 300); alert('Saving')">Save</button>
        <button onclick="out.innerText = confirm('Sure?')">Delete</button> <a href=/other target=_blank>Pop</a>
        <a href=/list.csv download>Fetch</a> <a href="http://forbidden.test/">Away</a> <p id=out></p>
        <button disabled>Locked</button>"#,
    ));
    assert_lacks(&send(&mut client, "Name", "type", Some("Ada")), &["Typed"]);
    assert_lacks(&send(&mut client, "Save", "click", None), &["Saved", "Clicked"]);
    assert_has(&client.wait_for("Saved"), &["Saving", "= Ada", "> Saved"]);

    send(&mut client, "Delete", "click", None);
    assert_has(&client.look(), &["Sure?"]);
    assert_has(&client.click("OK"), &["true"]);

    send(&mut client, "Fetch", "click", None);
    assert_has(&client.call("wait_for", json!({})), &["Download: \"list.csv\""]);

    let locked = json!({"ref": client.find("Locked"), "wait": false});
    assert_has(&client.refusal("execute_action", locked), &["is disabled"]);

    send(&mut client, "Pop", "click", None);
    assert_has(&client.wait_for("A popup"), &["A popup opened", "Title: Other"]);
    client.call("close_tab", json!({"name": "popup-1"}));

    send(&mut client, "Away", "click", None);
    assert_has(&client.call("wait_for", json!({})), &["forbidden.test", "--allow-host"]);
    client.call("navigate_back", json!({}));
    send(&mut client, "Away", "click", None);
    eventually("the state tells why", || client.call("get_page_state", json!({})).contains("--allow-host"));
}

#[test]
fn a_dropdown_is_still_opened_and_later_actions_wait_again() {
    let mut client = Client::at(&Site::new().page(
        "/",
        r#"<div role=combobox aria-label=Seat aria-controls=seats id=seat onclick="setTimeout(() => seats.hidden = false, 200)">None</div>
        <div id=seats role=listbox hidden onclick="hidden = true; seat.innerText = event.target.innerText">
        <div role=option>Aisle</div><div role=option>Window</div></div>
        <button onclick="fetch('/slow').then(got => got.text()).then(text => out.innerText = text)">Load</button><p id=out></p>"#,
    ));
    send(&mut client, "Seat", "select", Some("Window"));
    assert_has(&client.click("Load"), &["= Window", "Worth the wait"]);
}
