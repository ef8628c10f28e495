//! Plasmate's Agent Web Protocol: its pages and actions.

use serde_json::{Value, json};

use super::client::{assert_has, assert_lacks};
use super::site::Site;
use client::Server;

mod client;
mod guards;
mod network;
mod sessions;

const ORDER: &str = "<title>Order</title><main><h1>Send the order</h1>
    <form action=/sent onsubmit='return confirm(`Really?`)'>
    <label>Name <input name=name></label> <label>Note <input name=note value=old></label>
    <label>Size <select name=size><option>Small<option>Large</select></label>
    <label><input type=checkbox name=gift> Gift</label>
    <button type=button>Send later</button> <button>Send</button></form></main>";

#[test]
fn each_action_reaches_the_page_and_its_server() {
    let (site, server) = (Site::new(), Server::start(""));
    site.page("/sent", "<title>Thanks</title><h1>Thanks</h1>");
    let mut client = server.client();
    let loaded = client.open(&site.page("/order", ORDER));
    assert_eq!(
        (&loaded["status"], &loaded["title"], &loaded["som_ready"]),
        (&json!(200), &json!("Order"), &json!(true))
    );
    assert_eq!(loaded["content_type"], "text/html; charset=utf-8");

    let controls = client.call("page.extract", json!({"interactive_elements": true}));
    assert_eq!(controls["count"], 6);
    let name = &controls["interactive_elements"][0]["id"];
    let typed = client.act("type", json!({"ref": name}), Some("Zoë"));
    assert_eq!(typed["resolved"], json!({"element_id": name, "role": "text_input", "text": "Name"}));
    assert_eq!(typed["effects"], json!({"navigated": false, "som_changed": true}));
    client.act("clear", json!({"text": "NOTE"}), None);
    client.act("select", json!({"role": "select"}), Some("Large"));
    client.act("toggle", json!({"css": "#gift", "fallback": {"text": "gift", "role": "checkbox"}}), None);
    assert_eq!(client.click("later")["effects"], json!({"navigated": false, "som_changed": false}));

    // Neither the heading nor the longer name is meant.
    assert_eq!(client.click("send")["resolved"]["text"], "Send");
    assert_has(&client.call("page.observe", json!({})).to_string(), &[r#""role":"dialog""#, "Really?"]);
    assert_eq!(client.click("OK")["effects"], json!({"navigated": true, "som_changed": true}));
    let sent = site.url("/sent?name=Zo%C3%AB&note=&size=Large&gift=on");
    assert_eq!(client.call("page.observe", json!({}))["som"]["url"], sent);
    let listed = client.call("session.list", json!({}));
    assert_eq!((&listed["sessions"][0]["url"], &listed["sessions"][0]["page_count"]), (&json!(sent), &json!(2)));
}

#[test]
fn what_was_not_done_is_an_error() {
    let (site, server) = (Site::new(), Server::start(""));
    let mut client = server.client();
    client.assert_fails("page.observe", json!({}), "NOT_FOUND", "no_page");
    let rows = "<ul><li>Tea <button onclick=parentNode.remove()>Remove</button>
        <li>Jam <button onclick=parentNode.remove()>Remove</button></ul> <button disabled>Pay</button>";
    client.open(&site.page("/rows", rows));
    let act = |action: &str, target: Value| json!({"intent": {"action": action, "target": target}});
    let first = client.click("Remove")["resolved"]["element_id"].take();
    client.assert_fails("page.act", act("click", json!({"ref": first})), "NOT_FOUND", "Observe the page");
    assert_has(&client.call("page.observe", json!({})).to_string(), &["Jam"]);
    client.assert_fails("page.act", act("click", json!({"text": "Pay"})), "INVALID_REQUEST", "disabled");
    client.assert_fails("page.act", act("click", json!({"css": "button"})), "NOT_FOUND", "matches nothing");
    client.assert_fails("page.act", act("click", json!({"text": " "})), "NOT_FOUND", "No control fits");
    client.assert_fails("page.act", act("click", json!({})), "INVALID_REQUEST", "intent.target");
    client.assert_fails("page.act", act("type", json!({"text": "Remove"})), "INVALID_REQUEST", "intent.value");
    client.assert_fails("page.act", act("juggle", json!({"text": "Remove"})), "INVALID_REQUEST", "toggle");
    client.assert_fails("page.navigate", json!({}), "INVALID_REQUEST", "`url`");
    client.assert_fails("page.navigate", json!({"url": site.url("/hang"), "timeout_ms": 1500}), "TIMEOUT", "1.5 s");
    assert_eq!(client.open(&site.url("/missing"))["status"], 404);
}

#[test]
fn a_scroll_moves_the_page() {
    let (site, server) = (Site::new(), Server::start(""));
    let mut client = server.client();
    let tall = "<p style=height:9000px>Long</p> <script>onscroll = () =>
        document.title = scrollY == 0 ? 'top' : scrollY > 7000 ? 'bottom' : 'between'</script>";
    client.open(&site.page("/tall", tall));
    for (direction, place) in [(None, "between"), (Some("bottom"), "bottom"), (Some("TOP"), "top")] {
        assert_eq!(client.act("scroll", json!({}), direction)["resolved"], Value::Null);
        assert_eq!(client.title(), place);
    }
}

#[test]
fn mutations_are_told_from_a_cursor() {
    let (site, server) = (Site::new(), Server::start(""));
    let mut client = server.client();
    let page = "<main><p id=price>Now £12.00</p> <input aria-label=Code>
        <button onclick='price.textContent = `Now £9.00`'>Apply</button></main>";
    client.open(&site.page("/offer", page));
    let first = client.call("page.observe", json!({"mode": "snapshot"}))["cursor"].take();
    let still = client.call("page.observe", json!({"mode": "mutations", "cursor": first}));
    assert_eq!((&still["changed"], &still["cursor"], &still["diff"]["regions"]), (&json!(false), &first, &json!([])));

    client.act("type", json!({"text": "Code"}), Some("SPRING"));
    let typed = client.call("page.observe", json!({"mode": "mutations"}));
    let change = &typed["diff"]["regions"][0]["element_changes"][0];
    assert_eq!((&change["change_type"], &change["attr_changes"][0]["new"]), (&json!("modified"), &json!("SPRING")));
    assert_eq!(
        (&typed["summary"]["total_changes"], &typed["summary"]["has_price_changes"]),
        (&json!(1), &json!(false))
    );

    client.click("Apply");
    let applied = client.call("page.observe", json!({"mode": "mutations", "cursor": typed["cursor"]}));
    assert_has(&applied["diff"].to_string(), &["£12.00", "£9.00", r#""has_price_changes":true"#]);
    assert_lacks(&applied["diff"].to_string(), &["SPRING"]);
    let all = client.call("page.observe", json!({"mode": "mutations", "cursor": first}));
    assert_has(&all["diff"].to_string(), &["£9.00", "SPRING"]);
    client.assert_fails("page.observe", json!({"mode": "mutations", "cursor": "c_99"}), "NOT_FOUND", "snapshot");
}

#[test]
fn fields_are_extracted_with_their_elements() {
    let (site, server) = (Site::new(), Server::start(""));
    let mut client = server.client();
    let page = r#"<script type=application/ld+json>{"@type": "Product", "name": "Teapot"}</script>
        <main><h2>Shop</h2> <h1>Teapot</h1> <p><a href=/lids>Lids</a></p> <p><a href=/cups>Cups</a></p>
        <table><tr><th>Size<th>Price<tr><td>Small<td>$12.50<tr><td>Large<td>$18.00</table></main>"#;
    client.open(&site.page("/teapot", page));
    let fields = json!({
        "name": {"role": "heading", "level": 1},
        "links": {"role": "link", "all": true, "props": ["text", "href"]},
        "price": {"text_match": r"\$\d+"},
        "none": {"role": "textarea"},
    });
    let found = client.call("page.extract", json!({"fields": fields}));
    assert_eq!((&found["data"]["name"], &found["data"]["price"]), (&json!("Teapot"), &json!("$12.50")));
    assert_eq!(found["data"]["links"][1]["text"], "Cups");
    assert!(found["data"]["links"][1]["href"].as_str().unwrap().ends_with("/cups"), "{found}");
    assert_eq!((&found["data"]["none"], &found["provenance"]["none"]), (&Value::Null, &Value::Null));
    let again = client.call("page.extract", json!({"fields": {"link": {"ref": found["provenance"]["links"][0]}}}));
    assert_eq!(again["data"]["link"], "Lids");
    let structured = client.call("page.extract", json!({"structured_data": true}));
    assert_eq!(structured["structured_data"]["json_ld"][0]["name"], "Teapot");
    client.assert_fails("page.extract", json!({"fields": {"a": {"text_match": "("}}}), "INVALID_REQUEST", "text_match");
    client.assert_fails("page.extract", json!({"fields": {"a": {"rol": "link"}}}), "INVALID_REQUEST", "`rol`");
    client.assert_fails("page.extract", json!({}), "INVALID_REQUEST", "`fields`");
}
