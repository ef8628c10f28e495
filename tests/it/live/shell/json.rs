//! Typed replies, from `--json` and from `serve --protocol json`, each held to the published schema.

use serde_json::{Value, json};

use super::{FORM, Shell};
use crate::live::site::Site;
use crate::program::Ran;

/// The replies on standard output. `shape` is the definition that each result must have.
#[track_caller]
fn replies(ran: &Ran, shape: &str) -> Vec<Value> {
    let mut schema: Value = serde_json::from_str(&std::fs::read_to_string("schemas/reply.json").unwrap()).unwrap();
    schema["properties"]["result"] = json!({"$ref": format!("#/definitions/{shape}")});
    let replies: Vec<Value> = ran.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    replies
        .iter()
        .for_each(|reply| jsonschema::validate(&schema, reply).unwrap_or_else(|why| panic!("{why}: {reply}")));
    replies
}

#[test]
fn a_reply_has_its_result_or_its_cause() {
    let (site, shell) = (Site::new(), Shell::new());
    let url = site.page("/order", FORM);
    let opened = &replies(&shell.run(&["--json", "open", &url, "--allow-local"]), "Answer")[0];
    let map = &opened["result"]["map"];
    assert_eq!((&map["title"], &map["actions"][3]["name"]), (&json!("Order"), &json!("Save")));

    let steps = shell.run(&["do", "--json", "check 3", &format!("click {}", map["actions"][3]["ref"]), "click 99"]);
    let [checked, clicked, refused] = &replies(&steps, "Answer")[..] else { panic!("{}", steps.stdout) };
    assert_eq!(checked["result"]["done"][0]["did"], "checked");
    assert_eq!(clicked["result"]["page"]["changes"]["text"]["shown"], json!(["> Saved: , Small, true"]));
    assert_eq!((steps.status, &refused["ok"]), (Some(1), &json!(false)));
    assert_eq!(refused["error"]["cause"], "unknown_control");

    assert_eq!(replies(&shell.run(&["find", "gift", "--json"]), "Matches")[0]["result"]["controls"][0]["ref"], 3);
    assert_eq!(replies(&shell.run(&["read", "--json"]), "Excerpt")[0]["result"]["pages"], 1);
    let form = shell.run(&["call", "fill_form", r#"fields=[{"ref": 3}, {"ref": 99}]"#, "--json"]);
    let stopped = &replies(&form, "Answer")[0];
    assert_eq!((&stopped["error"]["step"], &stopped["result"]["done"][0]["did"]), (&json!(2), &json!("clicked")));

    let batch = shell.run(&["call", "batch_get_page_map", &json!({"urls": [url]}).to_string(), "--json"]);
    assert_eq!(replies(&batch, "Outcome")[0]["result"][0]["result"]["map"]["title"], "Order");
    let differing = shell.run(&["look", "--headed", "--json"]);
    assert_eq!((differing.status, &replies(&differing, "Answer")[0]["error"]["cause"]), (Some(2), &json!("argument")));
}

#[test]
fn a_result_holds_no_secret() {
    let (site, shell) = (Site::new(), Shell::new());
    let secrets = shell.folder().join("secrets.yaml");
    std::fs::write(&secrets, "secrets: {WORD: {value: otter-77, hosts: [127.0.0.1]}}").unwrap();
    let open = format!("open {}", site.page("/order", FORM));
    let flag = format!("--secrets={}", secrets.display());
    let steps = [&open, "type 1 {{secret:WORD}}", "click 4", "look", "read", "find saved"];
    let printed = shell.ok(&[&["do", "--json", "--allow-local", &flag][..], &steps].concat());
    assert!(printed.contains("Saved: {{secret:WORD}}") && !printed.contains("otter"), "{printed}");
}

#[test]
fn a_program_is_answered_line_by_line_and_a_bad_line_stops_nothing() {
    let (site, shell) = (Site::new(), Shell::new());
    let lines = [
        json!({"tool": "get_page_map", "arguments": {"url": site.page("/order", FORM)}}).to_string(),
        r#"{"tool": "find", "arguments": "hunter2"}"#.into(),
        String::new(),
        json!({"tool": "get_page_map", "arguments": {"url": "http://localhost/"}}).to_string(),
        json!({"tool": "execute_action", "arguments": {"ref": 4}, "timeout": 120}).to_string(),
    ];
    let served = shell.feed(&["serve", "--protocol", "json", "--allow-local"], &lines.join("\n"));
    let replies = replies(&served, "Answer");
    let causes: Vec<_> = replies.iter().map(|reply| reply["error"]["cause"].as_str()).collect();
    assert_eq!((served.status, causes), (Some(0), vec![None, Some("argument"), Some("network"), None]));
    assert!(replies[3]["text"].as_str().unwrap().contains("Saved: , Small") && !served.stdout.contains("hunter2"));
}
