//! What MCP clients and the makers of models expect: of the tool list, of arguments, and of the order of calls.

use std::collections::BTreeMap;

use pagelens::{Browser, BrowserOptions, Packs, Toolset};
use regex::Regex;
use rmcp::model::{CallToolRequest, CallToolRequestParams, ClientRequest, ProtocolVersion, Tool};
use rmcp::service::{PeerRequestOptions, RequestHandle};
use rmcp::transport::TokioChildProcess;
use rmcp::{ClientLifecycleMode, ClientServiceExt, RoleClient};
use serde_json::{Value, json};

use super::client::{BROWSER, Client, Listener, RUNTIME, assert_has, assert_lacks, eventually, options};
use super::site::Site;

const EVERY_SET: &str = "core,shop,inspect,storage,plans,authoring";
const NOTE: &str = "<input aria-label=Note id=n><button onclick='document.title += `=${n.value};`'>Send</button>";

/// A client that prefers MCP 2026-07-28, and falls back.
fn latest_client(flags: &[&str]) -> Client {
    let mut command = tokio::process::Command::new(env!("CARGO_BIN_EXE_pagelens"));
    command.args(["serve", "--allow-local", "--allow-host=127.0.0.1", "--timeout=120"]).args(flags);
    let lifecycle =
        ClientLifecycleMode::Auto { preferred_versions: vec![ProtocolVersion::V_2026_07_28], legacy_version: None };
    let service = RUNTIME.block_on(async {
        Listener::default().serve_with_lifecycle(TokioChildProcess::new(command).unwrap(), lifecycle).await
    });
    Client { service: service.unwrap(), answers: Vec::new() }
}

fn listed(client: &Client) -> Vec<Tool> {
    RUNTIME.block_on(client.service.list_all_tools()).unwrap()
}

/// Sends a call, and does not wait for its answer.
fn begin(client: &Client, tool: &'static str, arguments: Value) -> RequestHandle<RoleClient> {
    let params = CallToolRequestParams::new(tool).with_arguments(arguments.as_object().unwrap().clone());
    let request = ClientRequest::CallToolRequest(CallToolRequest::new(params));
    RUNTIME.block_on(client.service.send_cancellable_request(request, PeerRequestOptions::no_options())).unwrap()
}

/// What OpenAI, Gemini or Anthropic would refuse in a schema. One such fault fails every request of a conversation.
fn faults(schema: &Value, path: &str, depth: usize) -> Vec<String> {
    let name = Regex::new("^[A-Za-z_][A-Za-z0-9_]{0,63}$").unwrap();
    let known = ["type", "description", "enum", "properties", "required", "items"];
    let (kind, properties) = (schema["type"].as_str().unwrap_or_default(), schema["properties"].as_object());
    let each = |key: &str| schema[key].as_array().into_iter().flatten();
    let is_declared = |key: &Value| key.as_str().is_some_and(|key| schema["properties"].get(key).is_some());
    let rules = [
        (["object", "array", "string", "integer", "number", "boolean"].contains(&kind), "has not one plain type"),
        (
            schema.as_object().is_some_and(|keys| keys.keys().all(|key| known.contains(&key.as_str()))),
            "has a rare keyword",
        ),
        (depth > 0 || kind == "object", "is no object at the top"),
        (depth <= 5, "is nested too deep"),
        ((kind == "object") == properties.is_some(), "must have properties just if it is an object"),
        (depth == 0 || properties.is_none_or(|properties| !properties.is_empty()), "has no property"),
        (properties.into_iter().flatten().all(|(key, _)| name.is_match(key)), "has a property with an odd name"),
        (each("required").all(is_declared), "requires what it does not have"),
        ((kind == "array") == schema.get("items").is_some(), "must have items just if it is an array"),
        (each("enum").all(|choice| kind == "string" && choice.is_string() && choice != ""), "offers what is no word"),
    ];
    let mut found: Vec<_> = rules.iter().filter(|(holds, _)| !holds).map(|(_, why)| format!("{path} {why}")).collect();
    let items = schema.get("items").map(|items| ("[]", items));
    for (key, inner) in properties.into_iter().flatten().map(|(key, inner)| (key.as_str(), inner)).chain(items) {
        found.extend(faults(inner, &format!("{path}.{key}"), depth + 1));
    }
    found
}

#[test]
#[cfg(all(feature = "http", feature = "inspect", feature = "plans", feature = "storage"))]
fn every_tool_is_listed_in_a_form_that_all_makers_accept() {
    let union =
        json!({"type": "object", "properties": {"ref": {"type": ["integer", "string"]}, "map": {"type": "object"}}});
    assert_eq!(faults(&union, "", 0).len(), 2);
    // Of the 64 letters that a name may have, clients take some for the server's.
    let name = Regex::new("^[a-z][a-z_]{0,39}$").unwrap();
    for flags in [&["--tools", EVERY_SET][..], &["--tools", EVERY_SET, "--session-handles"]] {
        let tools = listed(&latest_client(flags));
        assert!((30..=128).contains(&tools.len()));
        for tool in &tools {
            assert!(name.is_match(&tool.name) && tools.iter().filter(|other| other.name == tool.name).count() == 1);
            assert!((1..=1024).contains(&tool.description.as_ref().unwrap().len()), "{}", tool.name);
            assert_eq!(faults(&tool.schema_as_json_value(), &tool.name, 0), Vec::<String>::new());
        }
    }
}

#[test]
#[cfg(all(feature = "inspect", feature = "plans", feature = "storage"))]
fn no_tool_claims_to_do_less_than_it_may() {
    let mut by_hints = BTreeMap::<_, Vec<_>>::new();
    for tool in listed(&latest_client(&["--tools", EVERY_SET])) {
        let hints = tool.annotations.unwrap();
        by_hints.entry((hints.read_only_hint.unwrap(), hints.destructive_hint)).or_default().push(tool.name);
    }
    assert_eq!(by_hints[&(true, None)].join(" "), "get_page_state take_screenshot list_tabs find logs inspect_page");
    assert_eq!(
        by_hints[&(false, Some(false))].join(" "),
        "scroll_page wait_for batch_get_page_map open_tab switch_tab read_page explain eval suggest check"
    );
    assert_eq!(by_hints.len(), 3);
}

#[test]
fn numbers_and_absent_arguments_are_taken_in_any_spelling() {
    let site = Site::new();
    let mut client = Client::at(&site.page("/", NOTE));
    let (field, button) = (client.find("Note"), client.find("Send"));
    let exact = f64::from(button);
    for spelling in [
        json!(button),
        json!(exact),
        json!(format!("{button}")),
        json!(format!("{button}.0")),
        json!(format!("[{button}]")),
    ] {
        assert_has(&client.call("execute_action", json!({"ref": spelling, "action": "", "value": null})), &["Send"]);
    }
    client.refusal("execute_action", json!({"ref": exact + 0.5}));
    assert_eq!(client.title(), "=;".repeat(5));

    for (value, typed) in [(json!(12.0), "12"), (json!(1.5), "1.5"), (json!("12.0"), "12.0"), (json!(""), "")] {
        let fields =
            json!([{"ref": f64::from(field), "action": "type", "value": value}, {"ref": button, "action": null}]);
        client.call("fill_form", json!({"fields": fields}));
        assert!(client.title().ends_with(&format!("={typed};")));
    }
    client.call("fill_form", json!({"fields": json!([{"ref": button}]).to_string()}));
    client.call("get_page_map", json!({"max_content_tokens": 500.0, "diff": "false", "detail_level": ""}));
    client.call("read_page", json!({"page": "1", "ref": "", "query": "", "outline": null}));
    client.call("scroll_page", json!({"amount": 300.0}));
    assert_has(&client.refusal("read_page", json!({"page": 1.5})), &["Wrong arguments", "1.5"]);

    let cookies = json!([{"name": "n", "value": 7.0, "domain": null, "httpOnly": null}]);
    for (name, cookies) in [("listed", cookies.clone()), ("written", cookies.to_string().into())] {
        let map = client.call("open_tab", json!({"name": name, "url": site.url("/cookies"), "cookies": cookies}));
        assert_has(&map, &["Title: n=7"]);
    }
}

#[test]
#[cfg(all(feature = "inspect", feature = "storage"))]
fn an_object_with_free_keys_is_taken_as_itself_or_as_json() {
    let sets = [Toolset::Core, Toolset::Shop, Toolset::Inspect, Toolset::Storage, Toolset::Authoring];
    let browser = Browser::new(Packs::embedded(), BrowserOptions { allow_evaluate: true, ..options() });
    let (site, mut client) = (Site::new(), Client::with(&browser, &sets));
    let mug = "<html lang=en><title>Mug</title><main><h1>Mug</h1><p class=price>$12.00</p>
        <label>Size <select><option value=''>Choose<option>38<option>40</select></label>
        <button onclick='alert(`Added to your cart`)'>Add to cart</button></main>";
    let spellings: [fn(Value) -> Value; 2] = [|object| object, |object| object.to_string().into()];
    for spell in spellings {
        client.open(&site.page("/", mug));
        let options = spell(json!({"size": 40.0, "color": null}));
        assert_has(&client.call("add_to_cart", json!({"options": options, "quantity": 1.0})), &["Chosen: 40"]);
        assert_has(&client.call("suggest", json!({"values": spell(json!({"name": "Mug", "sku": null}))})), &["name"]);
        let headers = spell(json!({"x-count": 2.0, "x-none": null}));
        client.call("network", json!({"action": "mock", "pattern": "/api", "headers": headers, "status": 200.0}));
        client
            .call("storage_state", json!({"action": "import", "state": spell(json!({"cookies": [], "origins": []}))}));
    }
    let refusal = client.refusal("network", json!({"action": "mock", "pattern": "/api", "headers": "x-key: otter"}));
    assert_has(&refusal, &["JSON object"]);
    assert_lacks(&refusal, &["otter"]);
}

#[test]
fn calls_written_at_once_run_in_that_order() {
    use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
    let hello =
        json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "0"}});
    let call = |tool: &str, arguments: Value| ("tools/call", json!({"name": tool, "arguments": arguments}));
    let mut requests = vec![("initialize", hello), call("get_page_map", json!({"url": Site::new().page("/", NOTE)}))];
    for n in 0..10 {
        requests.push(call("execute_action", json!({"ref": 1, "action": "type", "value": n})));
        requests.push(call("no_such_tool", json!({})));
        requests.push(call("execute_action", json!({"ref": 2})));
    }
    requests.push(call("get_page_state", json!({})));
    let line = |(id, (method, params)): (usize, &(&str, Value))| {
        json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params}).to_string() + "\n"
    };
    let written: String = requests.iter().enumerate().map(line).collect();

    let (mut ours, theirs) = tokio::io::duplex(1 << 16);
    let server = pagelens::Server::new(BROWSER.session(), &[Toolset::Core]);
    RUNTIME.spawn(async { server.serve(theirs).await.unwrap().waiting().await });
    let state = RUNTIME.block_on(async {
        ours.write_all(written.as_bytes()).await.unwrap();
        let mut answers = BufReader::new(ours).lines();
        loop {
            let answer: Value = serde_json::from_str(&answers.next_line().await.unwrap().unwrap()).unwrap();
            if answer["id"] == requests.len() - 1 {
                break answer.to_string();
            }
        }
    });
    assert_has(&state, &["Title: =0;=1;=2;=3;=4;=5;=6;=7;=8;=9;"]);
}

#[test]
fn a_long_wait_sends_progress_and_a_call_cancelled_behind_it_never_runs() {
    let mut client = Client::at(&Site::new().page("/", NOTE));
    let progress = client.service.service().progress.clone();
    let waiting = begin(&client, "wait_for", json!({"text": "never", "timeout": 120}));
    eventually("two notifications", || progress.lock().unwrap().len() >= 2);
    let told = std::mem::take(&mut *progress.lock().unwrap());
    assert!(told.is_sorted_by(|earlier, later| earlier < later), "{told:?}");

    let click = begin(&client, "execute_action", json!({"ref": client.find("Send")}));
    // Each call's numbers start alike, so this one is from the call that waits for its turn.
    eventually("a notification for the click", || progress.lock().unwrap().contains(&told[0]));
    for call in [click, waiting] {
        RUNTIME.block_on(call.cancel(None)).unwrap();
    }
    client.act("Note", "type", "later");
    client.click("Send");
    assert_eq!(client.title(), "=later;");
}

#[test]
fn a_client_of_the_latest_version_falls_back_to_a_session() {
    let mut client = latest_client(&[]);
    assert_eq!(client.service.peer_info().unwrap().protocol_version, ProtocolVersion::V_2025_11_25);
    client.open(&Site::new().page("/", NOTE));
    assert_has(&client.click("Send"), &["Clicked"]);
}

#[test]
#[cfg(feature = "http")]
fn with_handles_two_conversations_over_stdio_have_their_own_tabs() {
    let (site, mut client) = (Site::new(), latest_client(&["--session-handles"]));
    let needs_handle =
        |tool: &&Tool| tool.input_schema.get("required").is_some_and(|names| names.to_string().contains("session"));
    let tools = listed(&client);
    assert_eq!((tools.len(), tools.iter().filter(needs_handle).count()), (20, 19));
    assert_has(&client.refusal("get_page_map", json!({"url": site.url("/cookies")})), &["open_session"]);

    let [first, second] =
        [(); 2].map(|()| client.call("open_session", json!({})).rsplit(' ').next().unwrap().to_owned());
    let login = site.page("/", "<title>Mine</title><script>document.cookie = 'user=ann'</script>");
    client.call("get_page_map", json!({"session": first, "url": login}));
    assert_has(&client.call("get_page_map", json!({"session": second, "url": site.url("/cookies")})), &["Title: none"]);
    assert_has(&client.call("get_page_state", json!({"session": first})), &["Title: Mine"]);
}
