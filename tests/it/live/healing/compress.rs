//! `/v1/compress`.

use serde_json::{Value, json};

use super::{assert_healed, heal, host, request};
use crate::documents::server::{Server, response};
use crate::live::client::{assert_has, assert_lacks};
use crate::live::hosting::{ANN, assert_refused};

#[test]
fn each_control_has_a_mark_an_entry_and_a_group() {
    let (host, listener) = (host(&["--allow-local"], &[]), Server::start(|_, _| response(200, "text/css", "")));
    let compress = |html: &str| host.send("POST /v1/compress", ANN, &json!({"html": html}).to_string());
    let html = format!(
        "<link rel=stylesheet href={}><script>track()</script><nav><a href=/ data-sid=9 data-sw-bind=b1>Home</a></nav>\
         <form><label>Email <input id=mail type=email placeholder=you@example.com></label>\
         <input type=password aria-label=Password value=hunter-22><input type=hidden value=t0k3n><button>Sign in</button></form>\
         <main><h1>Oats</h1><p>Rolled today.</p><div role=button onclick=track()>Order</div><button hidden>Old</button></main>\
         <nav><a href=javascript:track()>Top</a></nav>",
        listener.url("/bait")
    );
    let answer: Value = serde_json::from_str(&compress(&html).body).unwrap();
    let actions = json!([
        {"id": "1", "type": "a", "label": "Home", "href": "/", "bind_id": "b1", "group": "Navigation"},
        {"id": "6", "type": "a", "label": "Top", "group": "Navigation"},
        {"id": "2", "type": "input[email]", "label": "Email", "placeholder": "you@example.com", "group": "Login Form"},
        {"id": "3", "type": "input[password]", "label": "Password", "group": "Login Form"},
        {"id": "4", "type": "button", "label": "Sign in", "group": "Login Form"},
        {"id": "5", "type": "div", "label": "Order", "group": "Main"},
    ]);
    assert_eq!(answer["action_map"], actions);
    assert_eq!(answer["groups"][2], json!({"name": "Main", "elements": [actions[5]]}));
    let clean = answer["clean_html"].as_str().unwrap();
    assert_has(clean, &["Rolled today.", "data-sid=\"1\" data-sw-bind=\"b1\">Home", "data-sid=\"5\">Order"]);
    assert_lacks(clean, &["track", "hunter", "t0k3n", "Old", "data-sid=\"9\""]);
    assert_eq!((clean.matches("data-sid").count(), listener.requests_for("/bait")), (6, 0));
    assert_healed(heal(&host, &request("*[data-sid=\"2\"]", "input[email]", "Email", clean)), "#mail", "local");

    assert_eq!(compress(" ").body, r#"{"clean_html":"","action_map":[],"groups":[]}"#);
    assert_refused(host.send("POST /v1/compress", ANN, "{}"), 422, "{\"detail\":");
    assert_refused(host.send("POST /v1/compress", "", "{}"), 401, "API key");
}
