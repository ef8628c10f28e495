//! Each action, what it refuses, and what its answer says.

use serde_json::json;

use super::client::{Client, assert_has, assert_lacks, control_lines};
use super::site::Site;

fn at(body: &str) -> Client {
    Client::at(&Site::new().page("/", body))
}

#[test]
fn types_selects_and_clicks_with_trusted_events() {
    let mut client = at("<label>Name <input id=n onkeydown='keys += event.isTrusted'></label>
        <label>Size <select id=s><option>Small<option value=xl>Extra large<option disabled>Huge</select></label>
        <button onclick='document.title = [n.value, s.value, keys, event.isTrusted]'>Send</button><script>keys = 0</script>");
    assert_has(&client.act("Name", "type", "Ada"), &["Typed into", "= Ada"]);
    assert_has(
        &client.try_act("Size", "select", Some("Tiny")).unwrap_err(),
        &["No option matches", "Small, Extra large"],
    );
    assert_has(&client.try_act("Size", "select", Some("Huge")).unwrap_err(), &["disabled"]);
    assert_has(&client.act("Size", "select", "extra large"), &["= Extra large"]);
    client.click("Send");
    assert_eq!(client.title(), "Ada,xl,3,true");
}

#[test]
fn unfit_actions_and_browser_keys_are_refused_before_anything_is_sent() {
    let mut client = at(
        "<title>calm</title><button onclick='document.title = 1'>Delete</button><input aria-label=Note readonly value=kept>",
    );
    assert_has(&client.try_act("Delete", "type", Some("x")).unwrap_err(), &["does not suit", "Use click"]);
    assert_has(&client.try_act("Delete", "select", Some("x")).unwrap_err(), &["does not suit"]);
    assert_has(&client.try_act("Note", "type", Some("x")).unwrap_err(), &["read-only"]);
    assert_has(&client.try_act("Note", "press_key", Some("Control+W")).unwrap_err(), &["key of the browser"]);
    assert_has(&client.try_act("Note", "type", None).unwrap_err(), &["Give `value`"]);
    assert_has(&client.refusal("execute_action", json!({"ref": 9999})), &["never given out"]);
    assert_has(&client.refusal("execute_action", json!({"ref": 1, "action": "fling"})), &["unknown variant `fling`"]);
    assert_eq!(client.title(), "calm");
}

#[test]
fn the_answer_waits_for_timers_and_requests_and_gives_only_the_difference() {
    let mut client = at("<h1>Report</h1><p id=out>Idle</p><a href=/help>Help</a><button id=old>Discard</button>
        <button onclick=\"out.textContent = 'Working'; setTimeout(async () => {
            out.textContent = await (await fetch('/slow')).text(); old.remove(); await fetch('/missing');
            document.body.append(Object.assign(document.createElement('button'), {textContent: 'Share'})); nothing() }, 400)\">Build</button>");
    let answer = client.click("Build");
    assert_has(
        &answer,
        &["> Worth the wait", "## New", "button: Share", "Gone: [", "Discard", "Request failed: 404", "Script error"],
    );
    assert_lacks(&answer, &["Help", "Working", "URL:"]);
    assert_has(&client.click("Share"), &["no change"]);
}

#[test]
fn a_covered_control_is_refused_with_the_refs_of_its_cover() {
    let mut client =
        at("<button onclick='d.showModal()'>Rename</button><button onclick='document.title = 1'>Archive</button>
        <dialog id=d aria-label='New name'><input aria-label=Name><button onclick='d.close()'>Keep</button></dialog>");
    assert_has(&client.click("Rename"), &["button: Keep", "now covers 2 controls"]);
    let map = client.look();
    assert!(control_lines(&map).count() == 2 && map.contains("+ 2 covered") && !map.contains("Archive ("), "{map}");
    let keep = format!("[{}] button: Keep", client.find("Keep"));
    assert_has(&client.try_act("Archive", "click", None).unwrap_err(), &["is covered by", "New name", &keep]);
    assert_has(
        &client.call("execute_action", json!({"action": "press_key", "value": "Escape"})),
        &["no longer covered"],
    );
    client.click("Archive");
    assert_eq!(client.title(), "1");
}

#[test]
fn a_click_waits_until_its_control_is_still_enabled_and_clear() {
    let mut client = at("<div style='position: fixed; inset: 0 0 auto; height: 300px; background: white'>Sticky</div>
        <div style='height: 1500px'></div><button id=b disabled onclick='document.title = this.getAnimations().length'>Go on</button>
        <div style='height: 1500px'></div><button disabled>Never</button>
        <script>addEventListener('focusin', () => setTimeout(() => {
            b.disabled = false; b.animate({translate: ['600px', '0']}, 900) }, 1200), {once: true})</script><input aria-label=Start>");
    client.act("Start", "type", "x");
    client.click("Go on");
    assert_eq!(client.title(), "0");
    assert_has(&client.try_act("Never", "click", None).unwrap_err(), &["is disabled"]);
}

#[test]
fn a_click_misses_the_controls_inside_its_target() {
    let mut client = at("<input type=checkbox id=c hidden onchange='document.title = c.checked'>
        <label for=c>I accept <a href=/terms>the long terms and conditions</a> here</label>");
    assert_has(&client.act("checkbox", "click", "true"), &["Checked"]);
    assert_has(&client.act("checkbox", "click", "true"), &["Already"]);
    assert_eq!(client.title(), "true");
}

#[test]
fn a_trap_that_springs_under_the_mouse_gets_no_click() {
    let mut client = at("<title>safe</title><button onpointermove='trap.hidden = false'>Read on</button>
        <div id=trap hidden style='position: fixed; inset: 0'><button style='width: 100%; height: 100%' onclick='document.title = 1'>Subscribe</button></div>");
    assert_has(&client.try_act("Read on", "click", None).unwrap_err(), &["is covered by", "button: Subscribe"]);
    assert_eq!(client.title(), "safe");
}

#[test]
fn hover_opens_a_menu_and_keys_reach_the_field() {
    let mut client = at("<style>ul { display: none } div:hover ul { display: block }</style>
        <div><button>Account</button><ul><li><a href=/agent>Sign out</a></ul></div>
        <form action=/cookies><input type=search name=q aria-label=Search></form>");
    assert_has(&client.try_act("Account", "hover", None).unwrap(), &["## New", "link: Sign out"]);
    client.act("Search", "type", "two\nlines\n");
    assert_has(&client.act("Search", "press_key", "Enter"), &["URL: ", "/cookies?q=two+lines"]);
}

#[test]
fn rich_editors_sliders_and_autocompletes_take_their_values() {
    let mut client = at("<div id=e contenteditable aria-label=Story><p>Old <b>words</b></p><p>More</p></div>
        <input id=r type=range max=10 aria-label=Volume><input type=date aria-label=Day>
        <input id=c role=combobox aria-label=City aria-controls=l oninput=\"setTimeout(() => l.innerHTML = '<li role=option>Porto Alegre<li role=option>Porto', 300)\">
        <ul id=l role=listbox onclick=\"c.value = event.target.textContent + '!'; l.innerHTML = ''\"></ul>
        <button onclick='document.title = JSON.stringify([e.innerText.split(/\\n+/), r.value, c.value])'>Save</button>");
    client.act("Story", "type", "새 글\nLine two");
    client.act("Volume", "type", "7");
    assert_has(&client.try_act("Volume", "type", Some("70")).unwrap_err(), &["does not take"]);
    assert_has(&client.try_act("Day", "type", Some("9 March")).unwrap_err(), &["ISO 8601"]);
    client.act("City", "select", "Porto");
    client.click("Save");
    assert_eq!(client.title(), r#"[["새 글","Line two"],"7","Porto!"]"#);
}

#[test]
fn long_text_keeps_its_lines_and_never_presses_enter() {
    let mut client =
        at("<textarea id=t aria-label=Letter onkeydown='if (event.key == `Enter`) value = `sent`'></textarea>
        <button onclick='document.title = t.value.split(`\\n`).map(line => line.length)'>Count</button>");
    client.act("Letter", "type", &format!("{}\r\n\n{}", "a".repeat(300), "é".repeat(40)));
    client.click("Count");
    assert_eq!(client.title(), "300,0,40");
}

#[test]
fn a_prompt_takes_text_and_blocks_other_actions() {
    let mut client = at("<button onclick='document.title = prompt(\"Call it what?\", \"Draft\")'>Rename</button>");
    assert_has(&client.click("Rename"), &["Barrier: dialog", "Call it what?", "= Draft"]);
    assert_has(&client.try_act("Rename", "click", None).unwrap_err(), &["dialog blocks"]);
    client.act("Answer", "type", "Final");
    client.click("OK");
    assert_eq!(client.title(), "Final");
}

#[test]
fn alerts_leaving_and_downloads_are_reported() {
    let site = Site::new();
    site.page("/sums.csv", "1,2");
    let mut client = Client::at(&site.page("/", "<button onclick='alert(\"Saved\"); onbeforeunload = event => event.preventDefault()'>Save</button>
        <a href=/sums.csv download>Export</a> <a href=/sums.csv?aside target=_blank>Export aside</a> <a href=/agent>Leave</a>"));
    assert_has(&client.click("Export"), &["Download: \"sums.csv\""]);
    let aside = client.click("Export aside");
    assert_has(&aside, &["Download: \"sums.csv\""]);
    assert_lacks(&aside, &["popup"]);
    assert_has(&client.click("Save"), &["Alert (accepted): \"Saved\""]);
    assert_has(&client.click("Leave"), &["confirm leaving", "/agent"]);
}

#[test]
fn uploads_come_only_from_the_upload_folder() {
    let mut client = at("<label>Photo <input type=file onchange='document.title = files[0].name'></label>
        <input id=f type=file hidden onchange='document.title = `by button ${files.length}`'><button onclick='f.click()'>Attach</button>");
    for outside in ["../../../Cargo.toml", concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml"), "missing.txt"] {
        assert_has(&client.try_act("Photo", "upload", Some(outside)).unwrap_err(), &["no file under --upload-dir"]);
    }
    client.act("Photo", "upload", "controls.html");
    assert_eq!(client.title(), "controls.html");
    client.act("Attach", "upload", "controls.html");
    assert_eq!(client.title(), "by button 1");
}

#[test]
fn fill_form_reports_each_field_and_stops_when_the_page_changes() {
    let mut client = at("<form><label>Email <input type=email required></label><label>Town <input></label>
        <label>Country <select onchange='location = `/agent`'><option>Chile<option>Peru</select></label><button>Send</button></form>");
    let [email, town, country, send] = ["Email", "Town", "Country", "Send"].map(|name| client.find(name));
    let answer = client
        .call("fill_form", json!({"fields": [{"ref": email, "action": "type", "value": "nobody"}, {"ref": send}]}));
    assert_has(&answer, &["Typed into", "Clicked", "invalid", "'@'"]);
    let steps = json!([{"ref": country, "action": "select", "value": "Peru"}, {"ref": town, "action": "type", "value": "Lima"}, {"ref": send}]);
    let stopped = client.refusal("fill_form", json!({"fields": steps}));
    assert_has(
        &stopped,
        &[
            "Stopped at field 2 of 3",
            "another page",
            "Selected \"Peru\" in",
            &format!("Not done: [{town}], [{send}]"),
            "/agent",
        ],
    );
}

#[test]
fn nested_frames_and_shadow_trees_take_input() {
    let site = Site::new();
    site.page(
        "/inner",
        "<div style='height: 400px'></div><p id=host><b>Confirm</b></p><script>
        const root = host.attachShadow({mode: 'closed'});
        root.innerHTML = '<input aria-label=Code><button><slot></slot></button>';
        root.lastChild.onclick = () => top.postMessage(root.firstChild.value, '*')</script>",
    );
    site.page(
        "/middle",
        &format!("<div style='height: 300px'></div><iframe src={} style='padding: 20px'></iframe>", site.url("/inner")),
    );
    site.page("/outer", "<div style='height: 200px'></div><iframe src=OTHER_SITE/middle width=500 height=300 style='margin-left: 90px'></iframe>");
    let mut client = Client::at(&site.page(
        "/",
        "<div style='height: 1200px'></div><iframe src=/outer width=800 height=400 style='scale: 0.8'></iframe>
        <p id=out></p><script>onmessage = event => out.textContent = `Got ${event.data}`</script>",
    ));
    client.wait_for("Confirm");
    assert_has(&client.act("Code", "type", "4711"), &["= 4711"]);
    client.click("Confirm");
    client.wait_for("Got 4711");
}
