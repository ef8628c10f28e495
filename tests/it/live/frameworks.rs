//! Real React and Vue, which `.ci/install-frameworks` puts under `target/`.

use std::process::Command;
use std::sync::Once;

use serde_json::json;

use super::client::{Client, assert_has};
use super::site::Site;

pub fn site() -> Site {
    static INSTALL: Once = Once::new();
    INSTALL.call_once(|| {
        let installed = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/.ci/install-frameworks")).status();
        assert!(installed.is_ok_and(|status| status.success()), "these tests need npm, to install what they type into");
    });
    Site::of("target/frameworks/node_modules")
}

fn at(body: &str) -> Client {
    Client::at(&site().page("/", body))
}

#[test]
fn react_takes_controlled_fields_and_its_reused_rows_are_told_apart() {
    let mut client = at(include_str!("../../pages/live/react.html"));
    let step =
        |name: &str, action: &str, value: &str| json!({"ref": client.find(name), "action": action, "value": value});
    let fields = [
        step("Name", "type", "Zoë 山田"),
        step("Phone", "type", "5550100123"),
        step("Day", "type", "2031-03-09"),
        step("Meal", "select", "Fish"),
        step("Window seat", "click", "true"),
    ];
    client.call("fill_form", json!({"fields": fields}));
    client.click("Book it");
    assert_eq!(client.title(), "Zoë 山田|555-010-0123|2031-03-09|Fish|true");

    let [apple, pear] = ["Apple", "Pear"].map(|row| client.find(row));
    client.call("execute_action", json!({"ref": apple}));
    assert_has(&client.refusal("execute_action", json!({"ref": apple})), &["is gone"]);
    client.call("execute_action", json!({"ref": pear}));
    assert_eq!(client.title(), "left: Plum");
}

#[test]
fn vue_models_follow_typing_and_selecting() {
    let mut client = at(
        r#"<div id=app><label>Name <input v-model=name></label><label>Note <textarea v-model.lazy=note></textarea></label>
        <label>Meal <select v-model=meal><option>Rice<option>Fish</select></label><span @click=save>Save it</span></div>
        <script src=/vue/dist/vue.global.prod.js></script><script>Vue.createApp({data: () => ({name: 'Old', note: '', meal: 'Rice'}),
        methods: {save() { document.title = [this.name, this.note, this.meal] }}}).mount('#app')</script>"#,
    );
    client.act("Name", "type", "축하 Ana");
    client.act("Meal", "select", "Fish");
    client.act("Note", "type", "No nuts");
    client.click("Save it");
    assert_eq!(client.title(), "축하 Ana,No nuts,Fish");
}

#[test]
#[cfg(all(unix, feature = "lightpanda"))]
fn lightpanda_gives_the_maps_that_chromium_gives() {
    for page in
        [include_str!("../../pages/engines/react-product.html"), include_str!("../../pages/engines/vue-listing.html")]
    {
        let url = site().page("/shop", page);
        let [light, whole] =
            ["auto", "chromium"].map(|engine| crate::network::engines::map(engine, &url, &["--format=json"]).json());
        assert_eq!((light["engine"].as_str(), whole.get("engine")), (Some("lightpanda"), None));
        assert_ne!(light["type"], "unknown");
        for key in ["type", "title", "data", "actions", "cautions"] {
            assert_eq!(light[key], whole[key], "{key}");
        }
    }
}
