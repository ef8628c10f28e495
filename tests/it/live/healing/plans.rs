//! `pagelens run` with a model, `--save-healed` and `--report`.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::mock::{Mock, Reply};
use crate::live::client::{assert_has, assert_lacks};
use crate::live::plans::column;
use crate::live::site::Site;
use crate::program::{Ran, pagelens_with};

struct PlanFile {
    folder: tempfile::TempDir,
    path: PathBuf,
}

impl PlanFile {
    fn of(text: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("plan.yaml");
        std::fs::write(&path, text).unwrap();
        Self { folder, path }
    }

    fn text(&self) -> String {
        std::fs::read_to_string(&self.path).unwrap()
    }

    fn beside(&self, name: &str) -> String {
        self.folder.path().join(name).to_str().unwrap().into()
    }

    fn run(&self, variables: &[(&str, &str)], flags: &[&str]) -> Ran {
        let always =
            ["run", self.path.to_str().unwrap(), "--allow-local", "--timeout=120", "--step-timeout=0", "--yes"];
        let ran = pagelens_with(variables, &[&always, flags].concat(), b"");
        println!("{}{}", ran.stdout, ran.stderr);
        ran
    }
}

fn button(name: &str) -> String {
    format!("<button onclick=\"document.title += ' {name}'\">{name}</button>")
}

fn click(url: &str, control: &str) -> PlanFile {
    PlanFile::of(&format!(
        "version: 1\nsteps:\n- {{id: open, action: open, url: '{url}'}}\n- {{id: go, action: click, control: {control}}}\n"
    ))
}

#[test]
fn a_model_helps_only_when_told_to_and_the_report_says_so() {
    let (site, mock) = (Site::new(), Mock::start(Reply::Picks("Log in", "N")));
    let url = site.page("/in", &format!("<title>Did:</title>{}{}", button("Delete account"), button("Log in")));
    let (plan, model) = (click(&url, "{role: button, name: Sign in}"), mock.variables());
    let before = plan.text();
    assert_eq!((plan.run(&model, &[]).status, mock.calls().len()), (Some(1), 0));
    plan.run(&[], &["--ask-model"]).assert_fails(2, "PAGELENS_HEAL_URL");
    plan.run(&[], &["--heal-url", &mock.url]).assert_fails(2, "add --ask-model");

    let step = plan.run(&model, &["--ask-model"]).json()["steps"][1].take();
    assert_eq!(
        (&step["title"], &step["healed_by"], &step["healed"]),
        (&json!("Did: Log in"), &json!("model"), &json!(["name"]))
    );
    assert_eq!(plan.text(), before);
    for (reply, why) in [(Reply::Picks("Delete", "N"), "choice was refused"), (Reply::Never, "no answer in 2 s")] {
        mock.will(reply);
        let ran = plan.run(&model, &["--ask-model", "--save-healed", "--heal-timeout=2"]);
        assert_eq!(
            (ran.status, column(&ran, "title")[1].as_str(), plan.text()),
            (Some(1), Some("Did:"), before.clone())
        );
        assert_has(column(&ran, "model")[1].as_str().unwrap(), &[why]);
    }

    mock.will(Reply::Picks("Log in", "N"));
    assert_eq!(plan.run(&model, &["--ask-model", "--save-healed"]).status, Some(0));
    assert_eq!(plan.text(), before.replace("Sign in", "Log in"));
}

#[test]
fn a_model_may_follow_a_reworded_row_but_not_take_another() {
    let (site, mock) = (Site::new(), Mock::start(Reply::Picks("hat", "N")));
    let page = |rows: [&str; 2]| {
        let rows = rows.map(|row| format!("<li>{row} <button onclick=\"document.title='{row}'\">Remove</button>"));
        site.page("/list", &format!("<title>None</title><ul>{}</ul>", rows.concat()))
    };
    let plan = click(&page(["Scarf", "Straw hat"]), "{role: button, name: Remove, row: [Felt hat]}");
    assert_eq!(column(&plan.run(&mock.variables(), &["--ask-model"]), "title")[1], "None");
    page(["Scarf", "Grey felt hat"]);
    assert_eq!(column(&plan.run(&mock.variables(), &["--ask-model"]), "title")[1], "Grey felt hat");
}

#[test]
fn what_was_healed_is_written_back_and_all_else_stays() {
    let site = Site::new();
    let body = format!(
        "<title>Did:</title><input name=who aria-label='Account of badger-99'>{}\
         <ul><li><a href=/bag>Basket (3)</a></ul><p>Felt hat</p><a href='{}' onclick='return false'>Terms</a>",
        button("Remove items"),
        site.url("/terms-2")
    );
    site.page("/shop", &body);
    let before = "# Ann's order\r\nversion: 1\r\nsteps:\r\n  - {id: open, action: open, url: 'https://shop.test/shop'}\r\n\r\n  \
        - id: who   # Signs in\r\n    action: type\r\n    value: '{{secret:USER}}'\r\n    \
        control: {role: textbox, name: User, field: who}\r\n  \
        - id: drop\r\n    action: click\r\n    control:\r\n      role: button\r\n      name: 'Remove item' # Not all\r\n      \
        row:\r\n        - Felt hat\r\n    check: title().mentions('Remove')\r\n  \
        - {id: terms, action: click, control: {role: link, name: Terms, link: 'https://shop.test/terms'}}\r\n";
    let failing = PlanFile::of(&format!("{before}  - {{id: last, action: wait, check: css('video')}}\r\n"));
    let (plan, origin) = (PlanFile::of(before), site.url(""));
    let secrets = plan.beside("secrets.yaml");
    std::fs::write(&secrets, "secrets: {USER: {value: badger-99, hosts: [127.0.0.1]}}").unwrap();
    let flags = ["--save-healed", "--origin", &origin, "--secrets", &secrets];

    assert_eq!(column(&failing.run(&[], &flags), "status").last().unwrap(), "failed");
    assert!(failing.text().starts_with(before));
    let ran = plan.run(&[], &flags);
    assert_eq!(column(&ran, "saved"), [Value::Null, json!(true), json!(true), json!(true)]);
    assert_eq!(column(&ran, "healed_by")[2], "matcher");
    let after = before
        .replace("name: User", "name: \"Account of {{secret:USER}}\"")
        .replace("'Remove item'", "Remove items")
        .replace("      row:\r\n        - Felt hat\r\n", "")
        .replace("'https://shop.test/terms'", "\"https://shop.test/terms-2\"");
    assert_eq!(plan.text(), after);
    assert_eq!(column(&plan.run(&[], &flags), "healed")[..3], [Value::Null, Value::Null, Value::Null]);
    assert_eq!(plan.text(), after);
}

#[test]
fn a_control_that_an_alias_shares_is_not_written() {
    let site = Site::new();
    let url = site.page("/twice", &button("Add items"));
    let plan = click(&url, "&add {role: button, name: Add item}");
    let before = plan.text() + "- {id: again, action: click, control: *add}\n";
    std::fs::write(&plan.path, &before).unwrap();
    let ran = plan.run(&[], &["--save-healed"]);
    assert_eq!((ran.status, &ran.json()["status"], plan.text()), (Some(1), &json!("passed"), before));
    assert_has(&ran.stderr, &["by hand: control: {role: button, name: Add items}"]);
}

#[test]
fn the_report_file_is_this_runs_whatever_became_of_it() {
    let site = Site::new();
    let plan = click(&site.page("/pay", &button("Pay")), "{role: button, name: Pay}");
    let (file, before) = (plan.beside("out/report.json"), plan.text());
    let written = || serde_json::from_str::<Value>(&std::fs::read_to_string(&file).unwrap()).unwrap();
    assert_eq!(plan.run(&[], &["--report", &file]).json(), written());
    site.page("/pay", "<p>Closed");
    assert_eq!(plan.run(&[], &["--report", &file]).json(), written());
    assert_eq!(written()["steps"][1]["status"], "failed");

    for path in ["out", "plan.yaml", "plan.yaml/report.json"] {
        plan.run(&[], &["--report", &plan.beside(path)]).assert_fails(2, "give --report another file");
    }
    assert_eq!(plan.text(), before);
    std::fs::write(&plan.path, before.replace("id: go", "id: open")).unwrap();
    plan.run(&[], &["--report", &file]).assert_fails(1, "the plan has faults");
    assert_eq!((&written()["status"], &written()["steps"]), (&json!("failed"), &json!([])));
    assert_lacks(written()["error"].as_str().unwrap(), &["error:"]);
}
