//! What an export writes, and what it leaves as it is.

use std::path::Path;

use pagelens::{Browser, BrowserOptions, Packs, Toolset};
use serde_json::json;

use super::confidences::NO_CARDS;
use crate::live::client::{BROWSER, Client, RUNTIME, assert_has, assert_lacks, options};
use crate::live::site::Site;
use crate::program::{Ran, pagelens};

const TOOLS: [Toolset; 3] = [Toolset::Core, Toolset::Plans, Toolset::Storage];

fn saving_in(folder: &Path) -> Browser {
    Browser::new(Packs::embedded(), BrowserOptions { save_dir: Some(folder.into()), ..options() })
}

/// Exports the plan and gives it to `pagelens run`.
fn run(client: &mut Client, flags: &[&str]) -> (String, Ran) {
    let answer = client.call("plan", json!({"action": "export"}));
    let lines: Vec<_> = answer.lines().skip_while(|line| !line.starts_with("version:")).collect();
    let (plan, file) = (lines[..lines.len() - 1].join("\n"), tempfile::NamedTempFile::new().unwrap());
    std::fs::write(&file, &plan).unwrap();
    let always = ["run", file.path().to_str().unwrap(), "--allow-local", "--allow-host=127.0.0.1", "--timeout=120"];
    (plan, pagelens(&[&always, flags].concat(), b""))
}

#[test]
fn a_used_name_is_replaced_only_on_request() {
    let (site, folder) = (Site::new(), tempfile::tempdir().unwrap());
    let browser = saving_in(folder.path());
    let read = |name: &str| std::fs::read_to_string(folder.path().join(name)).unwrap();
    let mut client = Client::with(&browser, &TOOLS);
    client.open(&site.page("/", "<p>In<script>document.cookie = 'sid=ann'</script>"));
    let (export, overwrite) =
        (json!({"action": "export", "name": "shop"}), json!({"action": "export", "name": "shop", "overwrite": true}));
    for tool in ["storage_state", "plan", "storage_state", "plan"] {
        client.call(tool, export.clone());
    }
    let (login, edited) = (read("shop.json"), read("shop.yaml") + "# Checked by Ann.\n");
    std::fs::write(folder.path().join("shop.yaml"), &edited).unwrap();
    client.call("cookies", json!({"action": "clear"}));
    for tool in ["storage_state", "plan"] {
        assert_has(&client.refusal(tool, export.clone()), &["is there already", "`overwrite`"]);
    }
    assert_eq!((read("shop.json"), read("shop.yaml")), (login, edited));

    #[cfg(unix)]
    for name in ["shop.json", "shop.yaml"] {
        std::fs::set_permissions(folder.path().join(name), std::os::unix::fs::PermissionsExt::from_mode(0o644))
            .unwrap();
    }
    for tool in ["storage_state", "plan"] {
        client.call(tool, overwrite.clone());
    }
    assert_lacks(&(read("shop.json") + &read("shop.yaml")), &["sid", "Checked by Ann"]);
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
    #[cfg(unix)]
    {
        let mode =
            |name: &str| std::os::unix::fs::MetadataExt::mode(&folder.path().join(name).metadata().unwrap()) & 0o777;
        assert_eq!(["shop.json", "shop.yaml"].map(mode), [0o600, 0o644]);
    }
    RUNTIME.block_on(browser.close());
}

#[test]
fn a_plan_that_was_cut_does_not_run() {
    let (site, mut client) = (Site::new(), Client::with(&BROWSER, &TOOLS));
    let url = site.page("/", "<p>Rope");
    client.open(&url);
    let check = json!({"action": "check", "expression": format!("blocks().count() > 0{}", " ".repeat(1900))});
    let refusal = (0..200).find_map(|_| client.try_call("plan", check.clone()).err());
    assert_has(&refusal.unwrap(), &["the trace is full"]);
    client.open(&url);
    let (plan, ran) = run(&mut client, &["--yes"]);
    assert_has(&plan, &["missing_steps: 2"]);
    ran.assert_fails(1, "lacks its last 2 step(s)");
}

#[test]
fn a_plan_keeps_what_only_looks_like_a_secret_and_runs() {
    let (site, mut client) = (Site::new(), Client::with(&BROWSER, &TOOLS));
    site.page("/sk-hynix-memory-module-32gb", "<label>Shipping keyword <input name=spinKey></label>");
    let query = "?zipcode=12345&promo_code=a1b2&code=SPRING25&key=colour&sortKey=p1&bypass=1&newsid=7&monkey=1";
    client.open(&site.url(&format!("/sk-hynix-memory-module-32gb{query}")));
    for text in NO_CARDS.into_iter().chain(["bearer certificates"]) {
        client.act("Shipping keyword", "type", text);
    }
    let (plan, ran) = run(&mut client, &["--yes"]);
    assert_has(&plan, &[query]);
    assert_lacks(&plan, &["••••", "secret"]);
    assert_eq!(ran.json()["status"], "passed", "{}", ran.stderr);
}

#[test]
fn a_plan_holds_no_code_token_or_card() {
    let (site, mut client) = (Site::new(), Client::with(&BROWSER, &TOOLS));
    let url = site.page(
        "/",
        "<label>PIN <input></label><label>Código de verificación <input></label><label>Note <input></label>",
    );
    client.open(&format!("{url}?code=HERON&state=1"));
    client.open(&format!("{url}?code=9f8e7d6c5b4a"));
    client.act("PIN", "type", "4417");
    client.act("Código", "type", "204816");
    client.act("Note", "type", "take 4012-8888-8888-1881 today");
    let plan = run(&mut client, &["--dry-run"]).0.replace(&url, "");
    assert_has(&plan, &["{{secret:PIN}}", "{{secret:CODIGO_DE_VERIFICACION}}", "{{secret:NOTE}}"]);
    assert_lacks(&plan, &["HERON", "9f8e", "4417", "204816", "8888"]);
}

#[test]
fn a_card_from_the_secrets_file_is_masked_in_any_grouping_and_its_plan_replays() {
    let (site, folder, mut client) = (Site::new(), tempfile::tempdir().unwrap(), Client::with(&BROWSER, &TOOLS));
    let page = "<label>Card <input oninput=\"pay.textContent = 'Pay with ' + value.replace(/..../g, '$& ')\"></label>\
        <button id=pay onclick=\"document.title = textContent\">Pay</button>";
    client.open(&site.page("/", page));
    client.act("Card", "type", "4012888888881881");
    client.click("Pay with");
    let secrets = folder.path().join("secrets.yaml");
    std::fs::write(&secrets, "secrets: {CARD: {value: '4012888888881881', hosts: [127.0.0.1]}}").unwrap();
    let (plan, ran) = run(&mut client, &["--yes", "--secrets", secrets.to_str().unwrap()]);
    assert_eq!(ran.json()["steps"][2]["title"], "Pay with {{secret:CARD}}", "{}", ran.stderr);
    assert_lacks(&(plan + &ran.stdout), &["8888 8888", "88888888"]);
}
