//! Tabs, popups, history and batches.

use serde_json::json;

use super::client::{Client, assert_has, assert_lacks, eventually};
use super::site::Site;

#[test]
fn named_tabs_have_their_own_cookies_and_refs() {
    let site = Site::new();
    let mut client =
        Client::at(&site.page("/", "<script>document.cookie = 'who=main'</script><a href=/cookies>Show</a>"));
    let cookies = json!([{"name": "who", "value": "guest"}]);
    assert_has(
        &client.call("open_tab", json!({"name": "guest", "url": site.url("/cookies"), "cookies": cookies})),
        &["Title: who=guest"],
    );
    assert_has(&client.call("open_tab", json!({"name": "bare", "url": site.url("/cookies")})), &["Title: none"]);
    assert_has(&client.refusal("open_tab", json!({"name": "bare", "url": site.url("/")})), &["is open"]);
    assert_has(&client.try_act("Show", "click", None).unwrap_err(), &["another page or tab"]);
    assert_has(&client.call("list_tabs", json!({})), &["bare (current)", "guest |", "main |"]);
    assert_has(&client.call("close_tab", json!({"name": "bare"})), &["guest (current)"]);
    assert_has(&client.refusal("switch_tab", json!({"name": "bare"})), &["Open tabs: main, guest"]);
    client.call("switch_tab", json!({"name": "main"}));
    assert_has(&client.click("Show"), &["Title: who=main"]);
    assert_has(&Client::new().open(&site.url("/cookies")), &["Title: none"]);
}

#[test]
fn a_popup_becomes_current_until_it_closes() {
    let site = Site::new();
    site.page(
        "/popup",
        "<title>Popup</title><script>alert('Welcome')</script><button onclick='window.close()'>Done</button>",
    );
    let mut client = Client::at(&site.page("/", "<title>Opener</title><a href=/popup target=_blank>Details</a>"));
    assert_has(&client.click("Details"), &["popup opened", "Title: Popup", "Alert (accepted)"]);
    assert_has(&client.click("Done"), &["has closed", "Title: Opener"]);
}

#[test]
fn going_back_gives_the_page_as_it_is_now() {
    let site = Site::new();
    let mut client = Client::new();
    assert_has(&client.refusal("get_page_map", json!({})), &["No page is open"]);
    client.open(&site.page("/", "<title>First</title><h1 id=h>Fresh</h1><a href=/agent>On</a><script>
        onpageshow = () => { if (sessionStorage.seen) h.textContent = 'Seen before'; sessionStorage.seen = 1 }</script>"));
    assert_has(&client.refusal("navigate_back", json!({})), &["no earlier page"]);
    let agent = client.click("On");
    assert_has(&agent, &["Title: Mozilla/5.0", " Chrome/"]);
    assert_lacks(&agent, &["Headless"]);
    assert_has(&client.call("navigate_back", json!({})), &["Title: First", "Seen before"]);
    assert_has(&client.click("On"), &["/agent"]);
}

#[test]
fn a_batch_reports_progress_and_leaves_the_current_tab_alone() {
    let site = Site::new();
    let mut client = Client::at(
        &site.page("/", "<title>Home</title><script>document.cookie = 'who=me'</script><input aria-label=Note>"),
    );
    client.act("Note", "type", "kept");
    let urls = [site.url("/slow"), "file:///nothing".into(), site.url("/cookies")];
    let answer = client.call("batch_get_page_map", json!({"urls": urls, "max_concurrency": 3}));
    let places =
        ["Worth the wait", "`file:` addresses are refused", "Title: who=me"].map(|part| answer.find(part).expect(part));
    assert!(places.is_sorted());
    let told = |done: &f64| client.service.service().progress.lock().unwrap().contains(done);
    eventually("a notification for each page", || [1.0, 2.0, 3.0].iter().all(told));
    assert_has(&client.look(), &["Title: Home", "= kept"]);
    assert_lacks(&client.call("list_tabs", json!({})), &["/slow"]);
}

#[test]
fn bad_addresses_get_one_clear_error() {
    let closed = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let mut client = Client::new();
    assert_has(&client.refusal("get_page_map", json!({"url": "not an address"})), &["no web address"]);
    assert_has(&client.refusal("get_page_map", json!({"url": "javascript:void(0)"})), &["http or https"]);
    assert_has(
        &client.refusal("get_page_map", json!({"url": format!("http://{closed}/")})),
        &["cannot reach 127.0.0.1"],
    );
    assert_has(&client.open(&Site::new().url("/missing")), &["Not found"]);
}
