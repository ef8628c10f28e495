//! An action that the page did not take is a failure, which shows what the control holds.

use serde_json::json;

use super::client::{Client, assert_has, assert_lacks};
use super::site::Site;

fn at(body: &str) -> Client {
    Client::at(&Site::new().page("/", body))
}

fn refused(client: &mut Client, control: &str, action: &str, value: &str) -> String {
    client.try_act(control, action, Some(value)).expect_err("the action should be refused")
}

#[test]
fn text_that_a_field_changes_is_refused() {
    let mut client = at(r#"<label>Cents <input oninput="value = value.replace(/\D/g, '')"></label>
        <label>Short <input maxlength=4></label> <label>Pin <input type=password maxlength=4></label>
        <label>Day <input type=date value=2031-01-01 onchange="value = '2031-01-01'"></label>"#);
    assert_has(&refused(&mut client, "Cents", "type", "12.50"), &["did not keep the text", "It holds: \"1250\""]);
    assert_has(&refused(&mut client, "Short", "type", "abcdef"), &["4 characters at most", "\"abcd\""]);
    assert_has(&refused(&mut client, "Day", "type", "2031-02-02"), &["\"2031-01-01\""]);
    let pin = refused(&mut client, "Pin", "type", "987654");
    assert_has(&pin, &["It holds 4 characters"]);
    assert_lacks(&pin, &["9876"]);
}

#[test]
fn a_field_that_drops_keys_gets_its_text_another_way() {
    let mut client = at(r#"<label>Name <input value=Old onkeydown="if (event.key == 'e') return false"></label>"#);
    assert_has(&client.act("Name", "type", "Irene"), &["Typed into", "= Irene"]);
    assert_has(&client.act("Name", "append", " Reed"), &["Appended to", "= Irene Reed"]);
}

#[test]
fn append_goes_to_the_end_of_any_plain_field() {
    let mut client =
        at("<label>Mail <input type=email value=ada@example></label><label>Note <textarea>a\n  b</textarea></label>");
    assert_has(&client.act("Mail", "append", ".test"), &["= ada@example.test"]);
    client.act("Note", "append", "\n    c");
    assert_has(&client.call("read_page", json!({"ref": client.find("Note")})), &["```\na\n  b\n    c\n```"]);
}

#[test]
fn text_goes_to_the_focus_only_where_it_can_be_meant() {
    let mut client = at(
        r#"<button onclick="title = 'pressed'">Delete</button> <button onclick="next.focus()">Rename</button>
        <input id=next aria-label=File value=old.txt><canvas tabindex=0 aria-label=Board onclick="focus()" onkeydown="document.title += event.key"></canvas>"#,
    );
    let typed = json!({"action": "type", "value": "a b"});
    assert_has(&client.refusal("execute_action", typed.clone()), &["no field has the focus"]);
    client.click("Delete");
    assert_has(&client.refusal("execute_action", typed.clone()), &["no field has the focus"]);
    client.click("Rename");
    assert_has(&client.call("execute_action", typed), &["Typed into", "File", "= a b"]);
    client.click("Board");
    assert_has(&client.call("execute_action", json!({"action": "type", "value": "xy"})), &["not read back"]);
    assert_eq!(client.title(), "xy");
}

#[test]
fn a_tick_that_does_not_stay_is_refused() {
    let mut client = at(r#"<label><input type=checkbox onclick="return false"> Locked</label>
        <div role=checkbox tabindex=0 aria-checked=false onkeydown="if (event.key == ' ') ariaChecked = true">By key</div>
        <div role=checkbox aria-checked=mixed onclick="ariaChecked = ariaChecked != 'false' ? 'false' : 'true'">All</div>"#);
    assert_has(&refused(&mut client, "Locked", "click", "true"), &["still unchecked"]);
    assert_has(&client.act("By key", "click", "true"), &["Checked", "checked)"]);
    assert_has(&client.act("All", "click", "true"), &["Checked", "checked)"]);
}

#[test]
fn a_choice_is_named_and_one_that_is_undone_is_refused() {
    let mut client = at(r#"<label>Land <select><option>Chad<option>United Kingdom</select></label>
        <label>Plan <select onchange="value = 'Free'"><option>Free<option>Gold</select></label>
        <p><div role=combobox aria-label=Size aria-controls=sizes onclick="sizes.hidden = false">Small</div></p>
        <div id=sizes role=listbox hidden onclick="hidden = true"><div role=option>Small</div><div role=option>Huge</div></div>"#);
    assert_has(&client.act("Land", "select", "kingdom"), &["Selected \"United Kingdom\" in"]);
    assert_has(&refused(&mut client, "Plan", "select", "Gold"), &["set the field back", "\"Free\""]);
    assert_has(&refused(&mut client, "Size", "select", "Huge"), &["nothing shows that it was taken", "\"Small\""]);
}

#[test]
fn a_slider_takes_a_number_by_keys_or_by_the_mouse() {
    let mut client = at(r#"<div id=track style="position: relative; width: 400px; height: 20px; margin: 40px">
        <div id=thumb role=slider aria-label=Budget tabindex=0 aria-valuemin=0 aria-valuemax=2000 aria-valuenow=0
          style="position: absolute; width: 20px; height: 20px; margin-left: -10px; background: red"></div></div>
        <div role=spinbutton aria-label=Guests tabindex=0 aria-valuenow=1
          onkeydown="innerText = ariaValueNow = +ariaValueNow + ({ArrowUp: 1, ArrowDown: -1}[event.key] ?? 0)">1</div>
        <script>let presses = 0;
        const set = to => { thumb.ariaValueNow = Math.round(to / 2) * 2; thumb.style.left = to / 20 + '%'; document.title = presses };
        thumb.onkeydown = event => { presses++; set(+thumb.ariaValueNow + ({ArrowRight: 2, ArrowLeft: -2}[event.key] ?? 0)) };
        onpointermove = event => event.buttons && set((event.clientX - track.offsetLeft) * 5);</script>"#);
    assert_has(&client.act("Budget", "type", "1502"), &["= 1502"]);
    assert!(client.title().parse::<u32>().unwrap() < 60, "the mouse does the long way");
    assert_has(&refused(&mut client, "Budget", "type", "1507"), &["stops at 1506", "steps of 2"]);
    assert_has(&refused(&mut client, "Budget", "type", "2500"), &["from 0 to 2000"]);
    assert_has(&client.act("Guests", "type", "4"), &["= 4"]);
}

#[test]
fn an_option_that_is_chosen_already_stays_chosen() {
    let mut client = at(
        r#"<div role=listbox aria-label=Tints onclick="event.target.ariaSelected = event.target.ariaSelected != 'true'">
        <div role=option aria-selected=true>Teal</div><div role=option>Plum</div></div>"#,
    );
    client.act("Tints", "select", "Teal");
    client.act("Tints", "select", "Plum");
    assert_has(&client.look(), &["Teal (click, selected)", "Plum (click, selected)"]);
}

#[test]
fn a_value_that_is_handed_on_late_is_handed_on() {
    let mut client = at(
        r#"<input type=range aria-label=Least max=200 step=10 value=90 onkeyup="document.title = value">
        <div role=combobox aria-label=Labels onclick="if (event.target == this && (menu.hidden = !menu.hidden)) shown.innerText = menu.title">Labels
        <div id=menu hidden><div role=option onclick="menu.title = innerText">bug</div></div></div><p id=shown>None</p>"#,
    );
    for value in ["50", "0", "200"] {
        client.act("Least", "type", value);
        assert_eq!(client.title(), value);
    }
    assert_has(&client.act("Labels", "select", "bug"), &["Selected", "> bug"]);
}

#[test]
fn a_list_that_draws_late_is_scrolled_no_faster() {
    let mut client = at(
        r#"<div id=list role=listbox aria-label=Part style="height: 150px; overflow: auto"><div id=rows style="position: relative; height: 3000px"></div></div>
        <script>let timer; const draw = (first = Math.floor(list.scrollTop / 30)) => rows.innerHTML = [0, 1, 2, 3, 4, 5].map(n => first + n).filter(n => n < 100)
          .map(n => `<div role=option style="position: absolute; top: ${n * 30}px; height: 30px" onclick="ariaSelected = true; document.title = innerText">Item ${n}</div>`).join('');
        list.onscroll = () => { clearTimeout(timer); timer = setTimeout(() => draw(), 90) }; draw()</script>"#,
    );
    client.act("Part", "select", "Item 42");
    assert_eq!(client.title(), "Item 42");
}
