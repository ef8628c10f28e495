//! A ref follows its control through changes, and never passes to another.

mod pages;

use serde_json::json;

use super::client::{Client, assert_has, assert_lacks};
use super::site::Site;

/// Shows `before`, and after a click on Change runs `change`. A click on any other button puts its row's text in the title.
fn changed(before: &str, change: &str, control: &str) -> (Client, Result<String, String>) {
    let page = format!(
        "<title>untouched</title><nav><button onclick=\"{change}\">Change</button></nav>
         <main id=m onclick='document.title = event.target.parentNode.innerText'>{before}</main>"
    );
    let mut client = Client::at(&Site::new().page("/", &page));
    let reference = client.find(control);
    client.click("Change");
    let answer = client.try_call("execute_action", json!({"ref": reference}));
    (client, answer)
}

#[track_caller]
fn assert_reaches(before: &str, change: &str, control: &str, title: &str) {
    let (mut client, answer) = changed(before, change, control);
    answer.unwrap();
    assert_eq!(client.title(), title);
}

#[track_caller]
fn assert_refused(before: &str, change: &str, control: &str) -> String {
    let (mut client, answer) = changed(before, change, control);
    assert_eq!(client.title(), "untouched");
    answer.unwrap_err()
}

fn rows(names: &[&str]) -> String {
    names.iter().map(|name| format!("<li>{name} <button>Remove</button></li>")).collect()
}

#[test]
fn a_ref_follows_its_row_when_a_list_is_sorted_and_drawn_anew() {
    let change = format!("m.innerHTML = '{}'", rows(&["Plum", "Fig", "Pear", "Apple"]));
    assert_reaches(&rows(&["Apple", "Pear", "Plum"]), &change, "Apple", "Apple Remove");
}

#[test]
fn a_ref_follows_its_row_to_a_reused_node() {
    let change =
        "m.lastChild.remove(); m.children[0].firstChild.data = 'Pear '; m.children[1].firstChild.data = 'Plum '";
    assert_reaches(&rows(&["Apple", "Pear", "Plum"]), change, "Pear", "Pear Remove");
}

#[test]
fn a_ref_survives_a_change_of_state_in_its_row() {
    let before = rows(&["<b>Apple</b> <i>ripe</i>", "<b>Pear</b> <i>green</i>"]);
    assert_reaches(&before, "m.innerHTML = m.innerHTML.replace('green', 'ripe')", "Pear", "Pear ripe Remove");
}

#[test]
fn a_ref_survives_a_count_in_its_name() {
    assert_reaches(
        "<p><button>Basket (1 item)</button>",
        "m.innerHTML = '<p><button>Basket (2 items)</button>'",
        "Basket",
        "Basket (2 items)",
    );
}

#[test]
fn a_similar_name_with_another_meaning_is_another_control() {
    assert_refused("<button>Enable backups</button>", "m.innerHTML = '<button>Disable backups</button>'", "Enable");
    assert_refused("<button>Pay invoice 1001</button>", "m.firstChild.textContent = 'Pay invoice 1002'", "Pay");
}

#[test]
fn the_last_row_left_is_not_the_first_row_that_was() {
    assert_refused(&rows(&["Apple", "Pear"]), "m.lastChild.remove(); m.firstChild.firstChild.data = 'Pear '", "Apple");
}

#[test]
fn the_same_button_under_another_heading_is_another_control() {
    let before = "<h1>Holiday photos</h1><button>Delete album</button>";
    assert_refused(before, "history.pushState(0, '', '/2'); m.firstChild.textContent = 'Wedding'", "Delete");
}

#[test]
fn a_ref_that_two_controls_could_claim_is_refused_and_both_are_listed() {
    let refusal = assert_refused(
        "<button>Apply</button>",
        "m.innerHTML = '<button>Apply</button><button>Apply</button>'",
        "Apply",
    );
    assert_has(&refusal, &["ambiguous"]);
    assert_eq!(refusal.matches("] button: Apply").count(), 2, "{refusal}");
}

#[test]
fn a_list_that_reuses_its_nodes_on_scrolling_gets_the_click_on_the_right_row() {
    let mut client = Client::at(&Site::new().page(
        "/",
        "<div id=pane style='height: 200px; overflow: auto'>
        <div id=list style='height: 4000px; position: relative'></div></div><script>
        list.innerHTML = `<div style='position: absolute'><span></span> <button>Open</button></div>`.repeat(12);
        list.onclick = event => document.title = event.target.previousElementSibling.textContent;
        (pane.onscroll = () => [...list.children].forEach((row, index) => {
            const number = Math.floor(pane.scrollTop / 40) + index;
            row.style.top = `${number * 40}px`; row.firstChild.textContent = `Ticket ${number}` }))()</script>",
    ));
    client.click("Open (click) — Ticket 9");
    assert_eq!(client.title(), "Ticket 9");
}

#[test]
fn a_toggle_and_a_reopened_menu_keep_their_refs() {
    let mut client = Client::at(&Site::new().page(
        "/",
        "<button onclick='textContent = (menu.hidden = !menu.hidden) ? `Open menu` : `Shut menu`'>Shut menu</button>
        <p id=menu><a href=/agent>Profile</a>",
    ));
    let (toggle, link) = (client.find("Shut"), client.find("Profile"));
    assert_has(&client.call("execute_action", json!({"ref": toggle})), &[&format!("[{toggle}] button: Open menu")]);
    assert_has(&client.refusal("execute_action", json!({"ref": link})), &["is hidden"]);
    assert_has(&client.call("execute_action", json!({"ref": toggle})), &[&format!("[{link}] link: Profile")]);
}

#[test]
fn semantic_ids_work_as_refs() {
    let mut client = Client::at(&Site::new().page(
        "/",
        &format!(
            "<form><label>Email address <input type=email name=email id=e></label>
        <label>Password <input type=password></label><button>Sign in</button></form><ul>{}</ul>",
            rows(&["Apple", "Pear"])
        ),
    ));
    assert_has(&client.call("find", json!({"query": "email"})), &["id: form-login-email"]);
    assert_has(
        &client.call("execute_action", json!({"ref": "form-login-email", "action": "type", "value": "a@b.example"})),
        &["= a@b.example"],
    );
    let ambiguous = client.refusal("execute_action", json!({"ref": "button-remove"}));
    assert_has(&ambiguous, &["ambiguous", "Apple", "Pear"]);
    assert_lacks(&client.call("execute_action", json!({"ref": "button-remove-pear"})), &["Apple"]);
}

#[test]
fn a_hidden_editor_keeps_its_ref_from_the_one_that_takes_its_place() {
    let swap = "m.firstChild.hidden = true; m.insertAdjacentHTML('beforeend', '<div><textarea aria-label=Code></textarea></div>')";
    assert_has(&assert_refused("<div><textarea aria-label=Code></textarea></div>", swap, "Code"), &["is hidden"]);
}

#[test]
fn a_panel_that_shows_another_tab_has_other_controls() {
    let tabs = "<b id=a>Ann</b><b id=b>Bob</b><div id=p role=tabpanel aria-labelledby=a><button>Dismiss</button></div>";
    assert_refused(tabs, "p.setAttribute('aria-labelledby', 'b')", "Dismiss");
    assert_reaches(tabs, "a.textContent = 'Ann Lee'", "Dismiss", "Dismiss");
}

#[test]
fn rows_that_differ_only_in_a_number_are_two() {
    let table = |rows: &[&str]| {
        format!(
            "<table>{}</table>",
            rows.iter().map(|row| format!("<tr>{row}<td><button>Void</button>")).collect::<String>()
        )
    };
    let before = table(&["<td>Gus<td>2<td>$35", "<td>Ann<td>1<td>$20"]);
    assert_refused(
        &before,
        &format!("m.innerHTML = '{}'", table(&["<td>Gus<td>4<td>$35", "<td>Ann<td>3<td>$20"])),
        "Void",
    );
    assert_refused(&before, "for (const row of m.firstChild.rows) row.cells[1].firstChild.data -= -2", "Void");
    assert_refused(
        "<p><b>Order 1002</b> <button>Void</button>",
        "m.firstChild.firstChild.textContent = 'Order 1006'",
        "Void",
    );
    assert_refused("<h1>Order 2</h1><button>Void</button>", "m.firstChild.textContent = 'Order 6'", "Void");
}

#[test]
fn a_change_in_a_row_costs_no_ref() {
    let line =
        |name| format!("<tr><td>{name}<td>1<td>$<b>120</b><td><button onclick=\"more('{name}')\">Add one</button>");
    let script = "<script>const more = name => t.innerHTML = t.innerHTML.replace(RegExp(`(${name}</td><td>)1(.*?)120`), (_, a, b) => `${a}2${b}240`)</script>";
    let mut client =
        Client::at(&Site::new().page("/", &format!("<table id=t>{}{}</table>{script}", line("Hat"), line("Scarf"))));
    let answer = client.click("Scarf");
    assert_has(&answer, &["240"]);
    assert_lacks(&answer, &["Gone", "## New"]);
}

#[test]
fn a_row_that_is_filled_in_keeps_its_refs_from_the_empty_one_after_it() {
    let mut client = Client::at(&Site::new().page(
        "/",
        "<ul id=u><li><input aria-label=Task> <button>Drop</button></li></ul><script>const empty = u.innerHTML;
        u.addEventListener('input', () => u.insertAdjacentHTML('beforeend', empty), {once: true});
        u.onclick = ({target}) => document.title = target.previousElementSibling?.value</script>",
    ));
    let first = client.find("Drop");
    assert_lacks(&client.act("Task", "type", "Buy milk"), &["Gone"]);
    client.call("execute_action", json!({"ref": first}));
    assert_eq!(client.title(), "Buy milk");
}

#[test]
fn look_alikes_in_two_places_keep_their_refs_when_drawn_anew() {
    let bar = "<p><a href=/2>Older</a></p>";
    let (client, _) = changed(&format!("{bar}{}{bar}", rows(&["Apple", "Pear"])), "m.innerHTML = m.innerHTML", "Apple");
    assert_has(&client.answers[1], &["no change"]);
}

#[test]
fn a_dialog_keeps_its_refs_through_its_tabs_but_not_for_another_question() {
    let dialog = |inside: &str| {
        format!("<div role=dialog><b>Pictures</b><p id=p>Delete the harbour?</p>{inside}<p><button>Yes</button></div>")
    };
    let change = "p.textContent = 'Delete the meadow?'";
    assert_refused(&dialog(""), change, "Yes");
    assert_reaches(&dialog("<a role=tab tabindex=0>Upload</a>"), change, "Yes", "Yes");
}

#[test]
fn a_file_keeps_its_ref_when_it_is_saved() {
    let files =
        "<ul><li><button>notes.txt</button> <i id=age>yesterday</i><li><button>plan.txt</button> <i>last May</i></ul>";
    assert_reaches(files, "age.textContent = 'now'", "notes.txt", "notes.txt now");
}

#[test]
fn a_field_that_is_named_after_a_heading_keeps_its_ref_under_a_notice() {
    let (before, notice) =
        ("<h1 id=h>Notes</h1><div><textarea></textarea></div>", "h.insertAdjacentHTML('afterend', '<h2>Saved</h2>')");
    changed(before, notice, "textbox").1.unwrap();
}

#[test]
fn a_tab_panel_without_a_name_keeps_its_refs_as_its_text_changes() {
    let mut client = Client::at(&Site::new().page(
        "/",
        "<div role=tabpanel id=''><p id=note>Idle</p><button onclick=\"note.innerText = 'Busy with work'\">Run</button>
         <button onclick=\"document.title = 'stopped'\">Stop</button></div>",
    ));
    let stop = client.find("Stop");
    client.click("Run");
    client.call("execute_action", json!({"ref": stop}));
    assert_eq!(client.title(), "stopped");
}
