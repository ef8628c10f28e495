//! `read_page` and `find` on a long page.

use serde_json::json;

use super::client::{Client, assert_has, assert_lacks, tokens};
use super::site::Site;

fn manual() -> Client {
    let entry = |n| {
        format!(
            "<dl><dt id=tap.turn_{n}>tap.turn_{n}(force)<a href=#tap.turn_{n}>¶</a>\
             <dd><p>Opens the valve by {n} degrees, and waits until the pipe has stopped knocking.</dl>"
        )
    };
    let chapter = |first: usize| {
        format!("<h2 id=from-{first}>From {first}</h2>{}", (first..first + 100).map(entry).collect::<String>())
    };
    let chapters: String = [0, 100, 200, 300].map(chapter).concat();
    let menus: String = (0..20).map(|n| format!("<h2>Menu {n}</h2><a href=/{n}>Shop</a>")).collect();
    let page = format!(
        "<nav>{menus}</nav><main><h1>Tap</h1>{chapters}<button>Print</button></main><footer>Call us [7] on 0100 200</footer>"
    );
    Client::at(&Site::new().page("/", &page))
}

#[test]
fn one_entry_of_a_long_page_costs_one_short_answer() {
    let mut client = manual();
    for arguments in [json!({"query": "tap.turn_317"}), json!({"selector": "#tap.turn_317"})] {
        let answer = client.call("read_page", arguments);
        assert_has(&answer, &["by 317 degrees"]);
        assert_lacks(&answer, &["turn_316", "turn_318"]);
        assert!(tokens(&answer) < 200, "{answer}");
    }
    let common = client.call("read_page", json!({"query": "knocking pipe"}));
    assert!(tokens(&common) < 500 && common.contains("read_page with page: 2"), "{common}");
    let within = client.call("read_page", json!({"query": "knocking", "selector": "From 200"}));
    assert_has(&within, &["In: Tap > From 200 > "]);
    assert_lacks(&within, &["From 0"]);
    assert_has(&client.call("read_page", json!({"query": "zebra"})), &["No passage of the page matches"]);
    assert_has(&client.call("read_page", json!({"query": "zebra valve"})), &["Not in the page: zebra."]);
    assert_has(&client.refusal("read_page", json!({"query": "tap", "outline": true})), &["only one of"]);
}

#[test]
fn a_long_outline_leaves_out_its_deepest_level_until_it_is_asked_for() {
    let mut client = manual();
    let outline = client.call("read_page", json!({"outline": true}));
    assert_has(&outline, &["\n  - From 100 (#from-100, ", " tokens, 100 more inside)"]);
    assert_has(&outline, &["\n\n- Tap (", "+ 12 smaller ones outside the main content"]);
    assert_lacks(&outline, &["turn_"]);
    let part = client.call("read_page", json!({"outline": true, "selector": "#from-100"}));
    assert_has(&part, &["\n  - tap.turn_199(force) (#tap.turn_199, "]);
    assert_lacks(&part, &["turn_200"]);
}

#[test]
fn find_gives_text_too() {
    let mut client = manual();
    let mut find = |query: &str| client.call("find", json!({"query": query}));
    assert_has(&find("317 degrees"), &["> Opens the valve by 317 degrees", "(#tap.turn_317)"]);
    assert_has(&find("knocking"), &["+ 398 more in the text: use read_page with query"]);
    assert_has(&find("call us"), &["No match among", "> Call us (7) on 0100 200"]);
    assert_lacks(&find("print"), &["### Text"]);
    assert_lacks(&find("type:link knocking"), &["### Text"]);
    assert_lacks(&find("knocking zebra"), &["### Text"]);
}
