//! Everyday tasks in a real application, Node-RED, each checked by the file that its server writes.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

use super::client::{Client, assert_has, eventually};

const PROJECT: &str = env!("CARGO_MANIFEST_DIR");
/// On loopback, at any free port, and with nothing to fetch.
const SETTINGS: &str = "module.exports = {uiHost: '127.0.0.1', uiPort: 0, flowFile: 'flows.json', \
    telemetry: {enabled: false}, externalModules: {palette: {allowInstall: false}}, editorTheme: {palette: {catalogues: []}}}";

struct NodeRed {
    server: Child,
    folder: TempDir,
}

impl NodeRed {
    /// Also gives its address.
    fn start(flows: Value) -> (Self, String) {
        let installed = Command::new(format!("{PROJECT}/.ci/install-application")).status();
        assert!(installed.is_ok_and(|status| status.success()), "this test needs npm, to install Node-RED");
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("settings.js"), SETTINGS).unwrap();
        std::fs::write(folder.path().join("flows.json"), flows.to_string()).unwrap();
        let mut command = Command::new("node");
        command
            .arg(format!("{PROJECT}/target/application/node_modules/node-red/red.js"))
            .arg("--userDir")
            .arg(folder.path());
        let mut app = Self { server: command.stdout(Stdio::piped()).spawn().unwrap(), folder };
        let mut log = BufReader::new(app.server.stdout.take().unwrap()).lines().map_while(Result::ok);
        let address =
            log.find_map(|line| Some(line.split_once("now running at ")?.1.to_owned())).expect("Node-RED should start");
        std::thread::spawn(move || log.count());
        (app, address)
    }

    fn timers(&self) -> Vec<Value> {
        let saved = std::fs::read_to_string(self.folder.path().join("flows.json")).unwrap_or_default();
        let nodes: Vec<Value> = serde_json::from_str(&saved).unwrap_or_default();
        nodes.iter().filter(|node| node["type"] == "inject").map(|node| node["name"].clone()).collect()
    }
}

impl Drop for NodeRed {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}

#[test]
fn a_flow_is_edited_and_deployed_in_node_red() {
    let (app, address) = NodeRed::start(json!([
        {"id": "main", "type": "tab", "label": "Greenhouse"},
        {"id": "hint", "type": "comment", "z": "main", "name": "Second timer", "x": 220, "y": 320},
        {"id": "first", "type": "inject", "z": "main", "name": "Hourly", "props": [], "x": 220, "y": 120, "wires": [[]]},
    ]));
    let mut client = Client::at(&address);
    client.wait_for("Welcome to Node-RED");
    assert_has(&client.look(), &["Barrier: popup_overlay"]);
    client.call("execute_action", json!({"action": "press_key", "value": "Escape"}));
    client.look();

    client.try_act(": Hourly", "double_click", None).unwrap();
    client.act("textbox: Name", "type", "Daily");
    client.click("button: Done");
    client.call("find", json!({"query": "inject"}));
    client.act(": inject", "drag", &client.find(": Second timer").to_string());
    client.click(": Deploy");
    eventually("both timers are deployed", || app.timers() == ["Daily", ""]);
}
