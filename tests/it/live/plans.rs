//! Plans: recorded through MCP, and replayed by `pagelens run`.

use std::path::Path;

use pagelens::{Browser, BrowserOptions, Packs, Toolset};
use regex::Regex;
use serde_json::{Value, json};

use super::client::{BROWSER, Client, assert_has, assert_lacks, options};
use super::site::Site;
use crate::program::{Ran, pagelens};

const SHOP: &str = "tests/pages/live/shop";
/// It must always open and replay, so it is never recorded again.
const VERSION_1: &str = include_str!("../../pages/plans/version-1.yaml");
const RECEIPT: &str = "Ordered 1 Moss linen jacket L to 12345 Portugal, cookies rejected";
const TOOLS: [Toolset; 3] = [Toolset::Core, Toolset::Shop, Toolset::Plans];

fn recorder_at(url: &str) -> Client {
    let mut client = Client::with(&BROWSER, &TOOLS);
    client.open(url);
    client
}

/// The YAML between the marks of the answer.
pub fn export(client: &mut Client) -> String {
    let answer = client.call("plan", json!({"action": "export"}));
    let lines: Vec<_> = answer.lines().collect();
    lines[2..lines.len() - 1].join("\n")
}

pub fn run(plan: &str, flags: &[&str]) -> Ran {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, plan).unwrap();
    let always = ["run", file.path().to_str().unwrap(), "--allow-local", "--allow-host=127.0.0.1", "--timeout=120"];
    let ran = pagelens(&[&always, flags].concat(), b"");
    println!("{}{}", ran.stdout, ran.stderr);
    ran
}

pub fn column(ran: &Ran, key: &str) -> Vec<Value> {
    ran.json()["steps"].as_array().unwrap().iter().map(|step| step[key].clone()).collect()
}

#[track_caller]
fn assert_ends_at(ran: &Ran, title: &str) {
    assert_eq!((ran.status, &ran.json()["status"]), (Some(0), &json!("passed")));
    assert_eq!(column(ran, "title").last().unwrap(), title);
}

/// The test shop with every class name and id replaced.
fn restyled_shop(folder: &Path) -> Site {
    let names = "cards|card|price|order|sizes|size|banner|cart|add|problem";
    let uses = Regex::new(&format!(r#"((?:class|id|aria-controls|aria-describedby)="|#|'\.|  \.|form\.)({names})\b"#))
        .unwrap();
    let named = Regex::new(r#"\b(?:class|id)="([^"]*)""#).unwrap();
    for file in ["index.html", "shop.js"] {
        let text = std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(SHOP).join(file)).unwrap();
        let text = uses.replace_all(&text, |found: &regex::Captures| {
            format!("{}zq{}", &found[1], names.find(&format!("{}|", &found[2])).unwrap_or(99))
        });
        assert!(named.is_match(&text) && named.captures_iter(&text).all(|found| found[1].starts_with("zq")), "{text}");
        std::fs::write(folder.join(file), &*text).unwrap();
    }
    Site::of(folder.to_str().unwrap())
}

#[test]
fn a_recorded_purchase_replays_after_class_names_and_ids_have_changed() {
    let (site, folder) = (Site::of(SHOP), tempfile::tempdir().unwrap());
    let mut client = recorder_at(&site.url("/index.html"));
    client.act("searchbox:", "type", "jacket");
    client.click("button: Search");
    client.click("link: Next");
    client.click("link: Moss linen jacket");
    client.act("combobox: Size", "select", "L");
    client.click("Add to cart");
    client.click("View cart");
    client.call("plan", json!({"action": "check", "expression": "css('tr').count() == 1"}));
    client.click("Checkout");
    let set =
        |name: &str, action: &str, value: &str| json!({"ref": client.find(name), "action": action, "value": value});
    let fields = [
        set("Full name", "type", "Test Buyer"),
        set("Email", "type", "buyer@example.com"),
        set("Street", "type", "1 Example Road"),
        set("Postcode", "type", "12345"),
        set("Country", "select", "Portugal"),
        set("I accept", "click", "true"),
        set("Place order", "click", ""),
    ];
    assert_has(&client.call("fill_form", json!({"fields": fields})), &[RECEIPT]);

    let plan = export(&mut client);
    assert_has(&plan, &["id: click-place-order", "css('h1').mentions('Thank you')"]);
    let schema = serde_json::from_str(include_str!("../../../schemas/plan.json")).unwrap();
    for text in [&plan, VERSION_1] {
        jsonschema::validate(&schema, &serde_yaml::from_str::<Value>(text).unwrap()).unwrap();
    }
    let restyled = restyled_shop(folder.path());
    let ran = run(&plan, &["--yes", "--origin", &restyled.url("")]);
    assert_ends_at(&ran, RECEIPT);
    assert!(column(&ran, "url").iter().all(|url| url.as_str().unwrap().starts_with(&restyled.url("/"))));
}

#[test]
fn a_version_1_plan_always_replays() {
    assert_ends_at(&run(VERSION_1, &["--yes", "--origin", &Site::of(SHOP).url("")]), RECEIPT);
}

#[test]
fn a_step_that_changes_something_needs_its_confirmation() {
    let site = Site::new();
    let button = |name| format!("<button onclick=\"document.title += ' {name}'\">{name}</button>");
    let mut client =
        recorder_at(&site.page("/pay", &format!("<title>Done:</title>{}{}", button("Review"), button("Pay"))));
    client.click("Review");
    client.click("button: Pay");
    let plan = export(&mut client);

    let dry = run(&plan, &["--dry-run", "--yes", "--chrome=none"]);
    assert_eq!((dry.status, &dry.json()["status"]), (Some(0), &json!("valid")));
    assert_eq!(column(&dry, "changes"), [false, true, true]);
    assert_eq!(column(&run(&plan, &[]), "status"), ["passed", "needs_confirmation", "not_run"]);
    let partly = run(&plan, &["--confirm-step", "click-review"]);
    assert_eq!((partly.status, column(&partly, "title")[1].as_str()), (Some(1), Some("Done: Review")));
    assert_has(&partly.stderr, &["--confirm-step click-pay"]);
    run(&plan, &["--confirm-step", "pay"]).assert_fails(2, "no step \"pay\"");
}

#[test]
fn a_control_is_healed_but_never_guessed() {
    let site = Site::new();
    let page = |heading: &str, rows: &[&str], button: &str| {
        let row = |name| format!("<li>{name} <button onclick=\"document.title='{name}'\">{button}</button>");
        let rows: String = rows.iter().map(row).collect();
        site.page("/list", &format!("<title>None</title><main><h1>{heading}</h1><ul>{rows}</ul></main>"))
    };
    let mut client = recorder_at(&page("Basket", &["Wool scarf", "Felt hat"], "Remove item"));
    client.click("Remove item (click) — Felt hat");
    let plan = export(&mut client);
    assert_has(&plan, &["row: [Felt hat]"]);

    page("Basket", &["Felt hat", "Gloves", "Wool scarf"], "Remove items");
    let ran = run(&plan, &["--yes"]);
    assert_ends_at(&ran, "Felt hat");
    assert_eq!(column(&ran, "healed")[1], json!(["name"]));

    for (heading, rows, why) in [
        ("Basket", &["Wool scarf"][..], "is not on the page"),
        ("Basket", &["Felt hat", "Felt hat"], "is ambiguous"),
        ("Wish list", &["Wool scarf", "Felt hat"], "is not on the page"),
    ] {
        page(heading, rows, "Remove item");
        let ran = run(&plan, &["--yes", "--step-timeout=0"]);
        assert_eq!((ran.status, column(&ran, "title")[1].as_str()), (Some(1), Some("None")));
        assert_has(&ran.stderr, &[why]);
    }
}

#[test]
fn typed_secrets_stay_out_of_the_plan_and_come_from_the_secrets_file() {
    let (site, folder) = (Site::new(), tempfile::tempdir().unwrap());
    site.page("/in", "<p>In<script>document.title = location.search.includes('first=badger-99&second=4812') ? 'Welcome' : 'Wrong'</script>");
    let form = "<form action=/in><ul><li><input aria-label=User value=ann> <input type=password name=first aria-label=Password>\
        <input name=second aria-label=CVV> <button>Enter</button></ul></form>";
    let browser = Browser::new(Packs::embedded(), BrowserOptions { save_dir: Some(folder.path().into()), ..options() });
    let mut client = Client::with(&browser, &TOOLS);
    client.open(&site.page("/login", form));
    client.act("Password", "type", "badger-99");
    client.act("CVV", "type", "4812");
    client.click("button: Enter");
    assert_has(
        &client.call("plan", json!({"action": "export", "name": "login"})),
        &["login.yaml", "2, 3 type a secret"],
    );
    let plan = std::fs::read_to_string(folder.path().join("login.yaml")).unwrap();
    assert_has(&plan, &["{{secret:PASSWORD}}", "{{secret:CVV}}"]);
    assert_lacks(&plan.replace(&site.url(""), ""), &["badger", "4812"]);

    run(&plan, &["--yes"]).assert_fails(1, "the secret PASSWORD is not loaded");
    let secrets = folder.path().join("secrets.yaml");
    let values =
        "secrets: {PASSWORD: {value: badger-99, hosts: [127.0.0.1]}, CVV: {value: '4812', hosts: [127.0.0.1]}}";
    std::fs::write(&secrets, values).unwrap();
    let ran = run(&plan, &["--yes", "--secrets", secrets.to_str().unwrap()]);
    assert_ends_at(&ran, "Welcome");
    assert_lacks(&ran.stdout, &["badger"]);

    client.open(&site.url("/login?token=t0k3n&echo=badger-99&also=4812"));
    client.act("Password", "press_key", "q");
    client.call("execute_action", json!({"action": "press_key", "value": "z"}));
    let plan = export(&mut client);
    assert_lacks(&plan, &["t0k3n", "badger", "=4812", "value: q", "value: z"]);
    run(&plan, &["--dry-run"]).assert_fails(1, "write it in");
    super::client::RUNTIME.block_on(browser.close());
}

#[test]
fn tabs_dialogs_keys_waits_and_the_cart_replay() {
    let site = Site::of("tests/pages/cart");
    let ask = "<title>Asked</title><button onclick=\"if (confirm('Sure?')) setTimeout(() => document.body.append('Agreed'), 200)\">Ask</button>\
        <a href=/cookies>Away</a><p style='height:3000px'>Long";
    let mut client = recorder_at(&site.url("/missing"));
    client.open(&site.url("/selects.html"));
    client.call("add_to_cart", json!({"options": {"size": "medium", "color": "navy"}, "quantity": 2}));
    client.call("open_tab", json!({"name": "side", "url": site.page("/ask", ask)}));
    client.click("button: Ask");
    client.click("button: OK");
    client.wait_for("Agreed");
    client.call("scroll_page", json!({"direction": "down"}));
    client.act("link: Away", "press_key", "Enter");
    client.call("navigate_back", json!({}));
    client.call("switch_tab", json!({"name": "main"}));
    client.call("close_tab", json!({"name": "side"}));

    let ran = run(&export(&mut client), &["--yes"]);
    assert_ends_at(&ran, "Navy/M (KR 95)/2");
    let actions = "open open add_to_cart open_tab click accept_dialog wait scroll press_key back switch_tab close_tab";
    assert_eq!(column(&ran, "action"), actions.split(' ').collect::<Vec<_>>());
    assert_eq!(column(&ran, "status")[0], "skipped");

    client.call("plan", json!({"action": "clear"}));
    assert_eq!(export(&mut client).matches("- id:").count(), 1);
}

#[test]
fn waits_for_a_control_an_element_an_address_and_rest_replay() {
    let page = "<title>Early</title><button id=go disabled onclick=\"document.title = 'Sent'\">Send</button><script>setTimeout(() => {
        go.disabled = false; go.className = 'ready'; history.replaceState(0, '', '?step=2') }, 900)</script>";
    let mut client = recorder_at(&Site::new().page("/", page));
    client.call("wait_for", json!({"ref": client.find("Send"), "timeout": 60}));
    client.call("wait_for", json!({"selector": ".ready", "url": "step=2"}));
    client.call("wait_for", json!({"timeout": 60}));
    client.click("Send");

    let plan = export(&mut client);
    assert_has(
        &plan,
        &["action: wait\n    control: {role: button, name: Send}", "url: \"step=2\"", "selector: \".ready\""],
    );
    let ran = run(&plan, &["--yes"]);
    assert_ends_at(&ran, "Sent");
    assert_eq!(column(&ran, "action"), ["open", "wait", "wait", "wait", "click"]);
    run(&plan.replace(".ready", ".."), &["--dry-run"]).assert_fails(1, "no CSS selector");
}

#[test]
fn a_check_that_does_not_hold_is_not_recorded_and_stops_a_run() {
    let site = Site::new();
    let mut client = recorder_at(&site.page("/stock", "<h1>Plenty</h1><input type=password value=hunter2>"));
    let check = |expression: &str| json!({"action": "check", "expression": expression});
    assert_has(&client.refusal("plan", check("css('input').attr('value').matches('^h')")), &["does not hold"]);
    assert_has(&client.refusal("plan", check("css(")), &["has a fault"]);
    client.call("plan", check("css('h1') == 'Plenty'"));
    let plan = export(&mut client);

    site.page("/stock", "<h1>None left</h1>");
    let ran = run(&plan, &["--step-timeout=0"]);
    assert_eq!((ran.status, column(&ran, "check")), (Some(1), vec![Value::Null, json!(false)]));
    assert_has(&ran.stderr, &["does not hold: css('h1') == 'Plenty'"]);
}

#[test]
fn a_faulty_plan_is_explained_before_any_step() {
    let after_open =
        |step: &str| format!("version: 1\nsteps:\n- {{id: a, action: open, url: 'http://127.0.0.1/'}}\n- {step}");
    for (plan, why) in [
        (String::new(), "is no plan"),
        ("version: 2\nfuture: true".into(), "has version 2"),
        ("version: 1\nsteps: []".into(), "first step must be"),
        (after_open("{id: a, action: back}"), "an id of its own"),
        (after_open("{id: b, action: click}"), "needs `control`"),
        (after_open("{id: b, action: back, value: x}"), "takes no `value`"),
        (after_open("{id: b, action: back, chek: x}"), "did you mean `check`"),
        (after_open("{id: b, action: back, timeout: -1}"), "`timeout` is in seconds"),
        (after_open("{id: b, action: wait, check: 'titel()'}"), "title"),
        (after_open("{id: b, action: press_key, value: Hyper+Q}"), "is no modifier"),
        (after_open("{id: b, action: upload, control: {role: button, name: File}, value: a.txt}"), "--upload-dir"),
        (after_open("{id: b, action: open, url: 'https://other.test/'}"), "--allow-host"),
        (after_open("{id: b, action: open, url: 'file:///plan.yaml'}"), "`file:` addresses are refused"),
    ] {
        run(&plan, &["--dry-run", "--chrome=none"]).assert_fails(1, why);
    }
}

#[test]
fn a_step_names_its_tab_and_a_second_control() {
    let site = Site::new();
    let (board, other) = (site.page("/", super::library::BOARD), site.page("/other", "<title>Other</title><p>Text"));
    let plan = format!(
        "version: 1
steps:
  - {{id: a, action: open, url: '{board}'}}
  - {{id: b, action: open_tab, tab: other, url: '{other}'}}
  - {{id: c, action: drag, tab: main, control: {{role: button, name: Card}}, to: {{role: button, name: Bin}}}}
  - {{id: d, action: wait, text: Text}}"
    );
    assert_eq!(column(&run(&plan, &["--yes"]), "title"), ["Board", "Other", "Dropped Card", "Other"]);
    assert_has(&run(&plan.replace(", to: {role: button, name: Bin}", ""), &[]).stderr, &["`drag` needs `to`"]);
}

#[test]
fn every_gesture_is_recorded_and_replays() {
    let site = Site::new();
    site.page("/other", "<p>Elsewhere");
    let mut client = recorder_at(&site.page(
        "/",
        r#"<script>const log = what => document.title += ' ' + what</script><a href=/other>Away</a>
        <button ondblclick="log('twice'); note.focus()" oncontextmenu="log('menu')">Row</button>
        <input id=note aria-label=Note onchange="log(value)"><p draggable=true role=button>Chair</p>
        <div role=button aria-label=Floor style="height: 200px" onclick="log(event.offsetX)" ondragover="return false"
          ondrop="log(Math.round(event.offsetY))"></div>"#,
    ));
    client.click("Away");
    for tool in ["navigate_back", "navigate_forward", "navigate_back", "reload_page"] {
        client.call(tool, json!({}));
    }
    client.try_act("Row", "double_click", None).unwrap();
    client.call("execute_action", json!({"action": "type", "value": "ab"}));
    for key in ["Control+a", "Control+c", "End", "Control+v"] {
        client.call("execute_action", json!({"action": "press_key", "value": key}));
    }
    client.act("Note", "append", "c");
    client.try_act("Row", "right_click", None).unwrap();
    client.act("Floor", "click", "30,40");
    client.act("Chair", "drag", &format!("{} 50,60", client.find("Floor")));
    assert_eq!(client.title(), "twice ababc menu 30 60");
    assert_ends_at(&run(&export(&mut client), &["--yes"]), "twice ababc menu 30 60");
}

#[test]
fn a_link_in_a_frame_is_known_by_its_address_as_written() {
    let site = Site::new();
    site.page("/inner/frame", "<a href=next target=_top>Go on</a>");
    site.page("/inner/next", "<title>Next</title>Next");
    let mut client = recorder_at(&site.page("/framing", "<iframe src=/inner/frame></iframe>"));
    client.click("link: Go on");
    let plan = export(&mut client);
    assert_has(&plan, &["link: next"]);
    site.page("/inner/frame", "<a href=next target=_top>Continue</a>");
    assert_ends_at(&run(&plan, &["--yes"]), "Next");
}
