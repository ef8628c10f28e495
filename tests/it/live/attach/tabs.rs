//! The person's tabs: listed, taken over, handed back, and otherwise left alone.

use pagelens::{Browser, Packs};
use serde_json::json;

use super::person::Person;
use super::relay::{Relay, response};
use super::{at, client};
use crate::live::client::{Client, RUNTIME, assert_has, assert_lacks, eventually};
use crate::live::site::Site;

const LETTER: &str = "<title>Letter to Ann</title><input id=note aria-label=Note>
    <button onclick='out.append(confirm(`Sure?`))'>Send</button><p id=out></p><iframe src=OTHER_SITE/frame></iframe>
    <a href=/slow target=_blank>Terms</a><button onclick='window.open(`/help`)'>Help</button><a href=OTHER_SITE/inner>Leave</a>";

/// A person who has begun to type in one tab, which is behind another.
fn at_work() -> (Site, Person, String) {
    let (site, mut person) = (Site::new(), Person::new());
    site.page("/frame", "<button onclick='this.textContent = `Stamped`'>Stamp</button>");
    site.page("/help", "<title>Help</title><button onclick='window.close()'>Done</button>");
    site.page("/inner", "<title>Inner secret</title><p>Inner secret");
    let letter = person.open(&site.page("/letter", LETTER));
    person.run(&letter, "note.value = 'Dear Ann'");
    person.open(&format!("{}?access_token=otter77", site.page("/news", "<title>Letter of the day</title>")));
    (site, person, letter)
}

fn switch(client: &mut Client, name: &str) -> Result<String, String> {
    client.try_call("switch_tab", json!({"name": name}))
}

#[test]
fn a_tab_is_taken_over_as_it_is_and_no_other_is_touched() {
    let (site, mut person, letter) = at_work();
    let looks = "[innerWidth, innerHeight, devicePixelRatio, navigator.userAgent, performance.timeOrigin]";
    let before = person.run(&letter, looks);
    let relay = Relay::to(person.port, Ok);
    let mut options = at(&format!("http://127.0.0.1:{}", relay.port));
    (options.net.bot_ua, options.emulation.viewport) = (true, Some("400x500".parse().unwrap()));
    let mut client = client(options);

    let list = client.call("list_tabs", json!({}));
    assert_has(&list, &["(the person's) | URL: ", "Title: Letter to Ann", "/news?access_token=***"]);
    assert_lacks(&list, &["otter77", "(current"]);
    assert_has(&switch(&mut client, "letter").unwrap_err(), &["2 tabs fit", "Letter to Ann", "Letter of the day"]);
    assert_has(&switch(&mut client, "Inbox").unwrap_err(), &["No tab has \"Inbox\"", "Letter to Ann"]);
    assert_has(&switch(&mut client, " ").unwrap_err(), &["No tab is named"]);
    assert_eq!(relay.attached_tabs(), [""; 0]);

    assert_has(&switch(&mut client, "TO ann").unwrap(), &["Took over", "= Dear Ann", "button: Stamp"]);
    assert_has(&client.click("Stamp"), &["Stamped"]);
    assert_has(&client.act("Note", "type", "Dear Bo"), &["= Dear Bo"]);
    assert_has(&client.click("Send"), &["Sure?"]);
    assert_has(&client.click("button: OK"), &["true"]);
    assert_eq!(person.run(&letter, looks), before);
    assert_has(&switch(&mut client, &site.url("/letter")).unwrap(), &["is current", "= Dear Bo"]);

    // The person goes on in other tabs, and opens one from there.
    let later = person.open(&site.page("/later", "<title>Later</title>"));
    person.run(&later, "void open('/help')");
    eventually("their popup loads", || person.tabs().iter().any(|tab| tab["title"] == "Help"));
    assert_has(&client.act("Note", "type", "Dear Cy"), &["= Dear Cy"]);
    assert_has(&client.call("list_tabs", json!({})), &["(current, taken over)", "Title: Later", "Title: Help"]);
    assert_eq!(relay.attached_tabs(), [letter]);
}

#[test]
fn popups_are_followed_and_those_of_a_persons_tab_outlast_the_session() {
    let (site, mut person, _) = at_work();
    let browser = Browser::new(Packs::embedded(), at(&person.address()));
    let mut client = Client::of(&browser);
    for is_own in [true, false] {
        match is_own {
            true => client.open(&site.page("/own", &LETTER.replace("Letter to Ann", "Own"))),
            false => switch(&mut client, "to Ann").unwrap(),
        };
        assert_has(&client.click("Help"), &["A popup opened", "Title: Help"]);
        assert_has(&client.click("Done"), &["has closed"]);
        assert_has(&client.click("Terms"), &["A popup opened", "Worth the wait"]);
    }
    drop(client);
    let left = |person: &mut Person| {
        let is_kept = |url: &str| url.ends_with("/slow") || url.ends_with("/own");
        person.tabs().iter().filter(|tab| is_kept(tab["url"].as_str().unwrap())).count()
    };
    eventually("only the session's own tabs close", || {
        left(&mut person) == 1 && person.tabs().iter().all(|tab| tab["attached"] == false)
    });
}

#[test]
fn closing_a_taken_tab_hands_it_back() {
    let (_site, mut person, letter) = at_work();
    let mut client = client(at(&person.address()));
    let list = client.call("list_tabs", json!({}));
    let name = list.lines().find(|line| line.contains("to Ann")).unwrap().split(' ').next().unwrap();
    client.refusal("close_tab", json!({"name": name}));
    switch(&mut client, name).unwrap();
    client.click("Send");
    let answer = client.call("close_tab", json!({"name": name}));
    assert_has(&answer, &["Handed", "stays open", &format!("{name} (the person's)")]);
    eventually("it is let go", || !person.is_held(&letter));
    assert_eq!(person.run(&letter, "[note.value, out.textContent]"), json!(["Dear Ann", "false"]));
    assert_has(&switch(&mut client, name).unwrap(), &["Took over", "= Dear Ann"]);
}

#[test]
fn a_killed_server_leaves_the_tab_working() {
    let (_site, mut person, letter) = at_work();
    let (mut command, _inside) = (tokio::process::Command::new(env!("CARGO_BIN_EXE_pagelens")), RUNTIME.enter());
    command.args(["serve", "--allow-local", "--timeout=120", "--cdp-url", &person.address()]).kill_on_drop(true);
    let mut server = command.stdin(std::process::Stdio::piped()).stdout(std::process::Stdio::piped()).spawn().unwrap();
    let mut client = Client::over((server.stdout.take().unwrap(), server.stdin.take().unwrap()));
    switch(&mut client, "to Ann").unwrap();
    client.click("Stamp");
    RUNTIME.block_on(server.kill()).unwrap();
    eventually("it is let go", || !person.is_held(&letter));
    assert_eq!(person.run(&letter, "note.value"), "Dear Ann");
    person.run(&letter, "location = '/help'");
    eventually("it goes on", || person.run(&letter, "document.title") == "Help");
}

#[test]
fn the_address_policy_holds_for_the_persons_tabs() {
    let (site, mut person, letter) = at_work();
    let inner = format!("http://localhost:{}/inner", site.port);
    let refused = person.open(&inner);
    let mut options = at(&person.address());
    options.net.allow_hosts = vec!["127.0.0.1".parse().unwrap()];
    let mut client = client(options);
    assert_has(&client.call("list_tabs", json!({})), &["1 more", "--allow-host"]);
    assert_has(&switch(&mut client, "/inner").unwrap_err(), &["No tab has", "1 more"]);
    switch(&mut client, &format!("tab-{}", &refused[..6])).unwrap_err();

    switch(&mut client, "to Ann").unwrap();
    assert_has(&client.try_act("Leave", "click", None).unwrap_err(), &["went back"]);
    // Where the person leads it, it stays.
    person.run(&letter, &format!("location = '{inner}'"));
    eventually("it is there", || person.run(&letter, "document.title") == "Inner secret");
    assert_has(&client.refusal("get_page_state", json!({})), &["handed back", "--allow-host"]);
    eventually("it is let go", || !person.is_held(&letter));
    assert_eq!(person.run(&letter, "location.href"), inner.as_str());
    assert_lacks(&client.answers.join("\n"), &["Inner secret"]);
}

#[test]
fn a_session_sees_no_tab_of_another_and_a_tenant_none_of_the_persons() {
    let (site, mut person, letter) = at_work();
    let browser = Browser::new(Packs::embedded(), at(&person.address()));
    // The second browser stands for another server.
    let elsewhere = Browser::new(Packs::embedded(), at(&person.address()));
    let (mut tenant, mut neighbour) = (browser.isolated_session(), elsewhere.isolated_session());
    let (mut first, mut second) = (browser.session(), browser.session());
    let [a, b, c] =
        ["Tenant", "Neighbour", "First"].map(|who| site.page(&format!("/{who}"), &format!("<title>{who}</title>")));
    RUNTIME.block_on(async {
        for (session, url) in [(&mut tenant, a), (&mut neighbour, b), (&mut first, c)] {
            session.map(Some(&url), &Default::default()).await.unwrap();
        }
        assert_eq!(tenant.list_tabs().await.unwrap().to_string().lines().count(), 1);
        for name in ["to Ann", "Neighbour", "First", &format!("tab-{}", letter[..6].to_lowercase())] {
            assert_lacks(&tenant.switch_tab(name).await.unwrap_err().to_string(), &["Letter"]);
        }
        assert!(!person.is_held(&letter));
        first.switch_tab("to Ann").await.unwrap();
        assert_has(&first.emulate(Default::default()).await.unwrap_err().to_string(), &["never emulated"]);
        let list = second.list_tabs().await.unwrap().to_string();
        assert_has(&list, &["Letter of the day"]);
        assert_lacks(&list, &["Tenant", "Neighbour", "First", "to Ann"]);
    });
}

#[test]
fn a_taken_tab_keeps_its_service_worker_and_sends_no_form_again() {
    let (_site, mut person, letter) = at_work();
    let mut client = client(at(&person.address()));
    person
        .run(&letter, "document.body.innerHTML = '<form method=post action=/help></form>'; document.forms[0].submit()");
    eventually("the form is sent", || person.run(&letter, "document.title") == "Help");
    switch(&mut client, "Help").unwrap();
    assert_has(&client.refusal("reload_page", json!({})), &["answer to a form"]);

    let worker = Relay::to(0, |head| match head.contains("/worker.js") {
        true => response(
            "200 OK\r\nContent-Type: text/javascript",
            "onactivate = event => event.waitUntil(clients.claim());
             onfetch = event => event.respondWith(new Response('From the worker'))",
        ),
        false => response(
            "200 OK\r\nContent-Type: text/html",
            "<title>App</title><button onclick='fetch(`/data`).then(got => got.text()).then(text => out.append(text))'>Load</button><p id=out>",
        ),
    });
    let app = person.open(&format!("http://127.0.0.1:{}/", worker.port));
    switch(&mut client, "App").unwrap();
    person.run(&app, "void navigator.serviceWorker.register('/worker.js')");
    eventually("the worker runs", || person.run(&app, "!!navigator.serviceWorker.controller") == true);
    client.click("Load");
    client.wait_for("From the worker");
}

#[test]
fn a_tab_that_cannot_be_read_as_it_is_says_so() {
    let (site, mut person) = (Site::new(), Person::new());
    let mut client = client(at(&person.address()));
    let blocked = site.page("/blocked", "<title>Blocked</title><script>confirm('Sure?')</script>");
    let tab = person.call("Target.createTarget", json!({"url": blocked}))["targetId"].take();
    eventually("it asks", || person.tabs().iter().any(|tab| tab["title"] == "Blocked"));
    assert_has(&switch(&mut client, "Blocked").unwrap_err(), &["does not respond", "must answer"]);
    eventually("it is let go", || !person.is_held(tab.as_str().unwrap()));

    let files = Relay::to(0, |_| response("200 OK\r\nContent-Type: application/pdf", "%PDF-1.4"));
    person.open(&format!("http://127.0.0.1:{}/rules.pdf", files.port));
    assert_has(&switch(&mut client, "rules.pdf").unwrap(), &["the browser's viewer", "Reload"]);
}

#[test]
fn a_file_in_a_popup_is_read_and_no_form_is_sent_twice_for_it() {
    let (site, person) = (Site::new(), Person::new());
    let files = Relay::to(0, |_| response("200 OK\r\nContent-Type: application/json", r#"{"gate": "locked at dusk"}"#));
    let file = format!("http://127.0.0.1:{}/rules", files.port);
    let page = format!(
        "<a href={file} target=_blank>Rules</a><form method=post action={file} target=_blank><button>Order</button></form>"
    );
    let mut client = client(at(&person.address()));
    client.open(&site.page("/", &page));
    assert_has(&client.click("Rules"), &["A popup opened", "Format: JSON", "locked at dusk"]);
    client.call("close_tab", json!({"name": "popup-1"}));
    assert_has(&client.click("Order"), &["A popup opened", "locked at dusk"]);
    assert_has(&client.refusal("reload_page", json!({})), &["answer to a form"]);
    assert_eq!(files.heads().iter().filter(|head| head.starts_with("post")).count(), 1);
}

#[test]
fn the_persons_service_workers_and_downloads_are_left_alone() {
    let (site, mut person, folder) = (Site::new(), Person::new(), tempfile::tempdir().unwrap());
    let app = Relay::to(0, |head| match head.contains("/worker.js") {
        true => response("200 OK\r\nContent-Type: text/javascript", ""),
        false => response("200 OK\r\nContent-Type: text/html", "<a id=file href=data:,kept download=own.txt>File</a>"),
    });
    let address = format!("http://127.0.0.1:{}/", app.port);
    let theirs = person.open(&address);
    person.run(&theirs, "navigator.serviceWorker.register('/worker.js').then(() => navigator.serviceWorker.ready)");
    person.call("Browser.setDownloadBehavior", json!({"behavior": "allow", "downloadPath": folder.path()}));

    let relay = Relay::to(person.port, Ok);
    let mut options = at(&format!("http://127.0.0.1:{}", relay.port));
    options.emulation.locale = Some("de-DE".parse().unwrap());
    let mut client = client(options);
    client.open(&address);
    client.call("open_tab", json!({"name": "apart", "url": site.url("/cookies")}));
    person.run(&theirs, "file.click()");
    eventually("their file is saved", || {
        std::fs::read(folder.path().join("own.txt")).is_ok_and(|file| file == b"kept")
    });
    let attached = relay.attached_tabs();
    assert!(attached.len() == 2 && !attached.contains(&theirs), "{attached:?}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_shell_session_closes_its_own_tab_and_hands_the_persons_back() {
    let ((site, mut person, letter), shell) = (at_work(), crate::live::shell::Shell::new());
    let (before, folder) = (person.tabs().len(), format!("--user-data-dir={}", person.folder().display()));
    assert_has(&shell.ok(&["tabs", "--auto-connect", &folder, "--allow-local"]), &["Title: Letter to Ann"]);
    shell.open(&site.url("/help"));
    assert_eq!(person.tabs().len(), before + 1);
    assert_has(&shell.ok(&["switch-tab", "to Ann"]), &["Took over", "= Dear Ann"]);
    shell.ok(&["close"]);
    eventually("it is as it was", || person.tabs().len() == before && !person.is_held(&letter));
    assert_eq!(person.run(&letter, "note.value"), "Dear Ann");
}
