//! What the commands do and print.

use regex::Regex;
use serde_json::json;

use super::{FORM, Shell};
use crate::live::client::{Client, assert_has, assert_lacks};
use crate::live::site::Site;

#[test]
fn each_command_prints_what_its_tool_answers() {
    let (site, shell, client) = (Site::new(), Shell::new(), Client::new());
    let url = site.page("/order", FORM);
    let varying = Regex::new(r"untrusted-\d+|Generation: \d+ms|Tokens: \d+").unwrap();
    let steps: [(&[&str], _, _); 13] = [
        (&["open", &url, "--allow-local"], "get_page_map", json!({"url": url})),
        (&["type", "1", "-5 °C"], "execute_action", json!({"ref": 1, "action": "type", "value": "-5 °C"})),
        (&["append", "!"], "execute_action", json!({"action": "append", "value": "!"})),
        (&["select", "[2]", "Large"], "execute_action", json!({"ref": 2, "action": "select", "value": "Large"})),
        (&["check", "3"], "execute_action", json!({"ref": 3, "value": true})),
        (&["press", "1", "Enter"], "execute_action", json!({"ref": 1, "action": "press_key", "value": "Enter"})),
        (&["click", "900,700"], "execute_action", json!({"value": "900,700"})),
        (&["scroll", "half"], "scroll_page", json!({"amount": "half"})),
        (&["look", "--diff"], "get_page_map", json!({"diff": true})),
        (&["find", "type:button", "save"], "find", json!({"query": "type:button save"})),
        (&["read_page", "--selector", "Shipping"], "read_page", json!({"selector": "Shipping"})),
        (&["call", "read_page", "outline=true"], "read_page", json!({"outline": true})),
        (&["call", "find", r#"{"query": "a=b"}"#], "find", json!({"query": "a=b"})),
    ];
    for (words, tool, arguments) in steps {
        let answer = client.result(tool, arguments).content[0].as_text().unwrap().text.clone();
        assert_eq!(varying.replace_all(shell.ok(words).trim_end(), ""), varying.replace_all(&answer, ""), "{words:?}");
    }
    assert_has(&shell.ok(&["read"]), &["Saved: -5 °C!, Large, true"]);
}

#[test]
fn a_refusal_has_a_status_and_names_a_command() {
    let (site, shell) = (Site::new(), Shell::new());
    shell.run(&["click", "1"]).assert_fails(1, "Run `pagelens open URL` first.");
    shell.open(&site.page("/order", FORM));
    shell.run(&["click", "99"]).assert_fails(1, "Take a ref from `pagelens look`");
    shell.run(&["wait", "Never", "--timeout", "1"]).assert_fails(1, "1 s");
    shell.run(&["type", "1"]).assert_fails(2, "looks like a ref");
    shell.run(&["type", "", "Ada"]).assert_fails(2, "the ref is empty");
    shell.run(&["call", "fly"]).assert_fails(2, "`pagelens tools` lists them");
    shell.run(&["call", "find", "words=x"]).assert_fails(2, "unknown field `words`");
    let broken = shell.run(&["call", "find", "{query: hunter2}"]);
    broken.assert_fails(2, "neither NAME=VALUE nor a JSON object");
    assert_lacks(&broken.stderr, &["hunter2"]);
    shell.run(&["--session", "a", "map", "-"]).assert_fails(2, "--session is for the shell session");
}

#[test]
fn a_time_limit_holds_for_one_command() {
    let (site, shell) = (Site::new(), Shell::new());
    shell.open(&site.page("/order", FORM));
    shell.run(&["open", &site.url("/hang"), "--timeout", "2"]).assert_fails(1, "2 s");
    assert_has(&shell.open(&site.url("/slow")), &["Worth the wait"]);
}

#[test]
fn several_steps_are_all_read_first_and_stop_at_a_failure() {
    let (site, shell) = (Site::new(), Shell::new());
    shell.open(&site.page("/order", FORM));
    shell.run(&["do", "type 1 Ada", "clik 4"]).assert_fails(2, "step 2 is wrong, and no step was taken");
    shell.feed(&["do"], "type 1 it's\ntype 1 don't\n").assert_fails(2, "a quote is not closed");
    assert_lacks(&shell.ok(&["look"]), &["Ada"]);

    let stopped = shell.run(&["do", "type 1 'Ada $HOME'", "click 99", "check 3"]);
    assert_eq!(stopped.status, Some(1));
    assert_has(&stopped.stdout, &["Typed into [1]"]);
    assert_has(&stopped.stderr, &["ref 99", "Step 2 of 3 failed"]);

    let saved = shell.feed(&["do"], "\u{feff}# From a file\r\n\r\npagelens select 2 Large\rclick 4\r\nclose\r\n");
    assert_has(&saved.stdout, &["Saved: Ada $HOME, Large, false", "Closed session"]);
    assert!(shell.sessions().is_empty());
}

#[cfg(all(feature = "inspect", feature = "plans", feature = "storage"))]
#[test]
fn every_toolset_is_there_unless_some_are_named() {
    let (site, shell) = (Site::new(), Shell::new());
    shell.open(&site.page("/order", FORM));
    assert_has(&shell.ok(&["call", "logs", "action=console"]), &["Nearly sold out"]);
    assert_has(&shell.feed(&["call", "cookies", "-"], r#"{"action": "list"}"#).stdout, &["0 cookie(s)"]);
    assert_has(&shell.ok(&["call", "plan", "action=export", "--tools", "plans"]), &["/order"]);
    shell.run(&["call", "evaluate", "expression=1"]).assert_fails(1, "--allow-evaluate");
    let picture = shell.ok(&["call", "take_screenshot"]);
    assert!(std::fs::read(picture.trim().rsplit(' ').next().unwrap()).unwrap().starts_with(b"\x89PNG"));

    shell.run(&["call", "cookies", "--session=few", "--tools=core"]).assert_fails(2, "`--tools` says which sets");
    assert_has(&shell.ok(&["tools"]), &["\nadd_to_cart: ", "\ndebugger: "]);
    assert_has(&shell.ok(&["tools", "logs"]), &["  action=console|network|request|clear (required)\n"]);
}

#[test]
fn a_running_session_takes_the_emulation_that_a_command_asks_for() {
    let (site, shell) = (Site::new(), Shell::new());
    let url = site.page("/size", "<script>document.title = `${innerWidth} ${navigator.onLine}`</script><p>Size");
    assert_has(&shell.ok(&["open", &url, "--allow-local", "--viewport=800x600"]), &["Title: 800 true"]);
    let again = shell.run(&["reload", "--viewport=800x600"]);
    assert_eq!((again.status, again.stderr.as_str()), (Some(0), ""));
    assert_eq!(shell.run(&["reload", "--viewport=500x600", "--json"]).json()["result"]["map"]["title"], "500 true");
    assert_has(&shell.ok(&["reload", "--viewport=800x600"]), &["Title: 800 true"]);

    assert_has(&shell.ok(&["emulate", "--offline", "--viewport=640x480"]), &["offline", "640"]);
    shell.run(&["open", &url]).assert_fails(1, "ffline");
    assert_has(&shell.ok(&["do", "emulate offline=false", "reload"]), &["Title: 640 true"]);
    assert_has(&shell.ok(&["do", "emulate --reset", "reload"]), &["Title: 800 true"]);
}

#[test]
fn an_address_is_pictured_without_a_session_unless_one_is_named() {
    let (site, shell) = (Site::new(), Shell::new());
    let (url, file) = (site.page("/order", FORM), shell.folder().join("a b.pdf"));
    let file = file.to_str().unwrap();
    assert!(shell.ok(&["pdf", &url, file, "--allow-local"]).ends_with(&format!(" as {file}\n")));
    assert!(std::fs::read(file).unwrap().starts_with(b"%PDF") && shell.sessions().is_empty());
    shell.run(&["screenshot", &url]).assert_fails(1, "--allow-local");
    assert!(shell.sessions().is_empty());

    let gone = shell.run(&["screenshot", &site.url("/gone.png"), "--allow-local", "--session=default"]);
    assert_has(&gone.stdout, &["/Downloads/pagelens/"]);
    assert_has(&gone.stderr, &["the page has a barrier: error_page"]);
    assert_has(&shell.ok(&["state"]), &["/gone.png"]);
}

#[test]
fn a_form_is_filled_by_names_and_an_action_need_not_wait() {
    let (site, shell) = (Site::new(), Shell::new());
    shell.open(&site.page(
        "/",
        "<form onsubmit=\"event.preventDefault(); out.innerText = 'Got ' + [...new FormData(this).values()]\">
        <label>Full name <input name=n></label> <label><input type=checkbox name=t value=a> Ham</label>
        <label><input type=checkbox name=t value=b> Egg</label> <button>Send</button></form><p id=out></p>",
    ));
    assert_has(&shell.ok(&["fill-form", "--submit", "full name=Ada=B", "t=Ham", "t=egg"]), &["Got Ada=B,a,b"]);
    assert_has(&shell.ok(&["toggle", "2"]), &["Unchecked [2]"]);
    assert_has(&shell.ok(&["clear", "1"]), &["Cleared [1]"]);
    assert_has(&shell.ok(&["do", "type 1 Bo --no-wait", "press Enter --no-wait"]), &["Sent type", "Sent press_key"]);
    assert_has(&shell.ok(&["wait", "Got Bo,b"]), &["= Bo"]);
}

#[test]
fn for_find_a_word_that_names_a_file_is_a_word() {
    let (shell, site) = (Shell::new(), Site::new());
    shell.open(&site.page("/", "<a href=/a>Download Cargo.toml</a> <a href=/b>Edit lost.html</a>"));
    let ran = shell.run(&["find", "download", "Cargo.toml"]);
    assert_has(&(ran.stdout + &ran.stderr), &["[1] link: Download", "--file names a saved page"]);
    assert_has(&shell.ok(&["find", "edit", "lost.html"]), &["[2] link: Edit"]);
    assert_has(&shell.ok(&["find", "proceed", "tests/pages/find/shop.html"]), &["[12] link: Proceed"]);
}
