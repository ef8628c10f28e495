//! The extensions for cookies and interception.

use serde_json::{Value, json};

use super::client::{Client, Server};
use crate::live::site::Site;

#[test]
fn cookies_are_set_read_and_cleared() {
    let (site, server) = (Site::new(), Server::start(""));
    let mut client = server.client();
    let cookies = json!([
        {"name": "login", "value": "heron", "domain": "127.0.0.1", "httpOnly": true, "sameSite": "Strict"},
        {"name": "inner", "value": "1", "url": site.url("/"), "path": "/cook"},
    ]);
    assert_eq!(client.call("session.cookies.set", json!({"cookies": cookies})), json!({"set": 2}));
    assert_eq!(client.open(&site.url("/cookies"))["title"], "login=heron");
    assert_eq!(client.call("session.cookies.get", json!({}))["count"], 2);
    let sent = client.call("session.cookies.get", json!({"url": site.url("/cookies")}));
    let login = json!({
        "name": "login", "value": "heron", "domain": "127.0.0.1", "path": "/", "expires": -1,
        "httpOnly": true, "secure": false, "sameSite": "Strict",
    });
    assert_eq!(sent, json!({"count": 1, "cookies": [login]}));

    assert_eq!(client.call("session.cookies.clear", json!({"name": "login"})), json!({"cleared": 1}));
    assert_eq!(client.open(&site.url("/cookies"))["title"], "none");
    assert_eq!(client.call("session.cookies.clear", json!({})), json!({"cleared": 1}));
    client.call("session.cookies.set", json!({"cookies": sent["cookies"]}));
    assert_eq!(client.open(&site.url("/cookies"))["title"], "login=heron");

    let unkept = json!({"cookies": [{"name": "a;b", "value": "1", "domain": "127.0.0.1"}]});
    client.assert_fails("session.cookies.set", unkept, "INVALID_REQUEST", "did not keep");
    client.assert_fails("session.cookies.set", json!({"cookies": [{"name": "a"}]}), "INVALID_REQUEST", "`value`");
}

/// The page fetches two addresses, and shows in its title what came.
fn fetching(site: &Site) -> impl Fn(&mut Client) -> Value {
    site.page("/api/stock", "real");
    site.page("/other", "other");
    let script = "<button onclick=go()>Go</button><script>
        const get = path => fetch(path).then(async got => got.status + ' ' + (await got.text()).split('>').pop(), () => 'failed');
        const go = async () => document.title = `${await get('/api/stock')}, ${await get('/other')}`</script>";
    let url = site.page("/fetching", script);
    move |client| {
        client.open(&url);
        client.click("Go");
        client.title()
    }
}

fn add(client: &mut Client, rule: Value) -> Value {
    client.call("network.addRule", json!({"rule": rule}))
}

#[test]
fn rules_hold_while_interception_is_on_and_within_its_patterns() {
    let (site, server) = (Site::new(), Server::start(""));
    let (mut client, fetched) = (server.client(), fetching(&site));
    assert_eq!(client.call("network.getInterceptedRequests", json!({}))["count"], 0);
    let mock = json!({"url_pattern": "*/stock", "action": "fulfill", "status": 201, "body": "[3]"});
    assert_eq!(add(&mut client, mock), json!({"added": true, "stage": "request", "enabled": false}));
    add(&mut client, json!({"action": "block", "error_reason": "Failed"}));
    assert_eq!(fetched(&mut client), "200 real, 200 other");

    client.call("network.enableInterception", json!({"patterns": [{"url_pattern": "*/api/*"}]}));
    assert_eq!(fetched(&mut client), "201 [3], 200 other");
    let seen = client.call("network.getInterceptedRequests", json!({}));
    assert_eq!((&seen["count"], &seen["requests"][0]["url"]), (&json!(1), &json!(site.url("/api/stock"))));
    assert_eq!(seen["requests"][0]["resource_type"], "Fetch");

    assert_eq!(client.call("network.removeRule", json!({"url_pattern": "*/stock"})), json!({"removed": true}));
    assert_eq!(client.call("network.removeRule", json!({"url_pattern": "*/stock"})), json!({"removed": false}));
    assert_eq!(fetched(&mut client), "failed, 200 other");
    client.call("network.disableInterception", json!({}));
    assert_eq!(fetched(&mut client), "200 real, 200 other");
    client.call("network.enableInterception", json!({}));
    client.assert_fails("page.navigate", json!({"url": site.url("/other")}), "NAVIGATION_FAILED", "BLOCKED");
    client.call("network.clearRules", json!({}));
    assert_eq!(fetched(&mut client), "200 real, 200 other");
}

#[test]
fn a_rule_changes_a_response_or_leads_elsewhere() {
    let (site, server) = (Site::new(), Server::start("--allow-evaluate"));
    let (mut client, fetched) = (server.client(), fetching(&site));
    client.call("network.enableInterception", json!({}));
    add(&mut client, json!({"url_pattern": "*/stock", "stage": "response", "status": 503}));
    add(&mut client, json!({"url_pattern": "*/other", "stage": "response", "body": "<title>Amended</title>changed"}));
    assert_eq!(fetched(&mut client), "503 real, 200 changed");
    assert_eq!(client.open(&site.url("/other"))["title"], "Amended");
    client.call("network.clearRules", json!({}));
    add(&mut client, json!({"url_pattern": "*/stock", "resource_type": "XHR", "redirect_url": site.url("/other")}));
    assert_eq!(fetched(&mut client), "200 other, 200 other");
}

#[test]
fn a_rule_that_makes_no_sense_or_runs_a_script_is_not_kept() {
    let (site, server) = (Site::new(), Server::start(""));
    let mut client = server.client();
    for (rule, why) in [
        (json!({"url_patern": "*.png", "action": "block"}), "url_patern"),
        (json!({"action": "drop"}), "fulfill"),
        (json!({"action": "block", "resource_type": "Picture"}), "image"),
        (json!({"action": "fulfill", "body": "<script>1</script>"}), "--allow-evaluate"),
        (json!({"stage": "response", "body": "alert(1)"}), "--allow-evaluate"),
    ] {
        client.assert_fails("network.addRule", json!({"rule": rule}), "INVALID_REQUEST", why);
    }
    client.call("network.enableInterception", json!({}));
    assert_eq!(fetching(&site)(&mut client), "200 real, 200 other");
}
