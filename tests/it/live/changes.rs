//! An answer says what changed, also where no text or control came or went.

use serde_json::json;

use super::client::{Client, assert_has, assert_lacks};
use super::site::Site;

const NO_CHANGE: &str = "The page shows no change.";

/// The answer to a click on a button that runs `change`.
fn after(body: &str, change: &str) -> String {
    let page = format!("<nav><button onclick=\"{change}\">Go</button></nav>{body}");
    Client::at(&Site::new().page("/", &page)).click("Go")
}

#[test]
fn rows_that_change_places_are_named() {
    let list = "<ul id=u style='display: grid'><li>Apple<li>Pear<li>Plum<li>Fig</ul>";
    assert_has(&after(list, "u.prepend(u.lastChild)"), &[r#"Order: "Fig" is now before "Apple""#]);
    assert_has(&after(list, "u.firstChild.style.order = 1"), &[r#"Order: "Apple" is now after "Fig""#]);
    let reversed = after(list, "u.innerHTML = '<li>Fig<li>Plum<li>Pear<li>Apple'");
    assert_has(&reversed, &[r#"Order is now: "Fig", "Plum", "Pear", "Apple""#]);
    assert_has(&after(list, "u.innerHTML = u.innerHTML"), &[NO_CHANGE]);
}

#[test]
fn a_new_format_and_a_selection_are_told() {
    let mut client =
        Client::at(&Site::new().page("/", "<div contenteditable role=textbox aria-label=Intro>Winter notes</div>"));
    assert_has(&client.act("Intro", "press_key", "Control+a"), &["Selected: 12 characters"]);
    assert_has(&client.act("Intro", "press_key", "Control+b"), &[r#"Format: "Winter notes" is now bold"#]);
    assert_has(&client.act("Intro", "press_key", "Control+b"), &[r#"Format: "Winter notes" is no longer bold"#]);
    let styled = after("<p>Buy <span id=s>oat milk</span> today</p>", "s.style.fontStyle = 'italic'");
    assert_has(&styled, &[r#"Format: "oat milk" is now italic"#]);
}

#[test]
fn a_new_number_comes_with_its_label() {
    let figures = "<div><p>Revenue</p><p id=r>120.50</p></div><div><p>Orders</p><p>4</p></div>";
    assert_has(&after(figures, "r.textContent = '98.00'"), &["> Revenue | 98.00"]);
}

#[test]
fn the_focus_is_told_where_it_leaves_the_control_acted_on() {
    let mut client =
        Client::at(&Site::new().page(
            "/",
            "<button onclick='city.focus()'>Edit</button><input id=city aria-label=City><button>Idle</button>",
        ));
    let (city, idle) = (client.find("City"), client.find("Idle"));
    assert_has(&client.click("Edit"), &[&format!("Focus: [{city}] textbox: City")]);
    let tabbed = client.call("execute_action", json!({"action": "press_key", "value": "Tab"}));
    assert_has(&tabbed, &[&format!("Focus: [{idle}] button: Idle")]);
    assert_has(&client.click("Idle"), &[NO_CHANGE]);
}

#[test]
fn pixels_styles_and_positions_are_told_where_nothing_else_changed() {
    let canvas = "<canvas id=c width=300 height=200></canvas>";
    assert_has(&after(canvas, "c.getContext('2d').fillRect(5, 5, 2, 2)"), &["Only pixels changed"]);
    assert_has(&after(canvas, "c.getContext('2d').clearRect(0, 0, 300, 200)"), &[NO_CHANGE]);
    let note = "<style>.due { color: red }</style><p id=p style='position: relative'>Water the ferns</p>";
    assert_has(&after(note, "p.className = 'due'"), &[r#"Only the look changed, at <p> "Water the ferns""#]);
    assert_has(&after(note, "p.style.left = '40px'"), &[r#"Moved by 40,0 px: <p> "Water the ferns""#]);
    assert_has(&after("<p style='height: 3000px'>Long", "window.scrollTo(0, 900)"), &["The page scrolled"]);
}

#[test]
fn a_message_that_is_gone_before_the_answer_is_told_if_a_person_could_read_it() {
    let toast = |style: &str| {
        let show = format!("t.innerHTML = '<p style=&quot;{style}&quot;>Out of stock</p>'");
        after("<div id=t></div>", &format!("{show}; fetch('/slow').then(() => t.innerHTML = '')"))
    };
    let told = toast("position: fixed; bottom: 0");
    assert_has(&told, &[r#"Shown for a moment: "Out of stock""#]);
    assert_lacks(&told, &["no change"]);
    for hidden in ["color: white", "font-size: 1px", "position: fixed; left: -900px", "opacity: 0"] {
        assert_has(&toast(hidden), &[NO_CHANGE]);
    }
    assert_lacks(&after("<p role=status id=t></p>", "t.textContent = 'Saved'"), &["for a moment"]);
}
