//! The tools that only look: maps, diffs, find, read_page, waiting, scrolling and screenshots.

use base64::prelude::*;
use serde_json::json;

use super::client::{Client, RUNTIME, assert_has, assert_lacks, control_lines, eventually, tokens};
use super::site::Site;

fn links(count: usize) -> String {
    (0..count).map(|n| format!("<li><a href=/topic/{n}>Topic number {n}</a>")).collect()
}

#[test]
fn the_core_tools_are_annotated_and_take_under_2000_tokens() {
    let tools = RUNTIME.block_on(Client::new().service.list_all_tools()).unwrap();
    assert_eq!(tools.len(), 18);
    assert!(tools.iter().all(|tool| tool.annotations.as_ref().is_some_and(|hints| hints.read_only_hint.is_some())));
    let listing = serde_json::to_string(&tools).unwrap();
    println!("{} tokens: {listing}", tokens(&listing));
    assert!(tokens(&listing) < 2000);
}

#[test]
fn a_map_keeps_to_its_budget_and_find_reaches_the_rest() {
    let page = format!(
        "<nav><ul>{}</ul></nav><main><input placeholder='Gift code'><button>Add to cart</button><a href=/pay>Proceed to checkout</a></main>",
        links(900)
    );
    let mut client = Client::at(&Site::new().page("/", &page));
    assert!(tokens(&client.look()) <= 2000);
    assert!(tokens(&client.call("get_page_map", json!({"max_content_tokens": 300}))) <= 300);
    let mut names = |query: &str| {
        control_lines(&client.call("find", json!({"query": query})))
            .map(|(_, line)| line.split(" (").next().unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    assert_eq!(names("topik 877"), ["link: Topic number 877"]);
    assert_eq!(names("group:navigation href:/topic/899"), ["link: Topic number 899"]);
    assert_eq!(names("type:button label~cart"), ["button: Add to cart"]);
    assert_eq!(names("intent:checkout"), ["link: Proceed to checkout"]);
    assert_eq!(names("placeholder~gift"), ["textbox: Gift code"]);
    assert_eq!(names("id:link-proceed"), ["link: Proceed to checkout"]);
    assert!(names("type:link label~cart").is_empty());
    assert_has(&client.refusal("find", json!({"query": "intent:fly"})), &["add_to_cart"]);
}

#[test]
fn no_change_is_missed_however_it_was_made() {
    let site = Site::new();
    site.page("/frame", "<p id=p>Frame old</p><script>onmessage = () => p.textContent = 'Frame new'</script>");
    let url = site.page("/", "<style id=s>.late { display: none }</style><input id=i aria-label=Field><p class=late>Styled in</p><p id=h></p>
        <span id=plain>Woken span</span><iframe src=OTHER_SITE/frame></iframe><script>
        const root = h.attachShadow({mode: 'closed'}); root.innerHTML = '<button aria-label=Asleep>x</button>';
        const changes = [() => i.value = 'By script', () => s.sheet.deleteRule(0), () => root.firstChild.ariaLabel = 'Awake',
            () => frames[0].postMessage(1, '*'), () => plain.onclick = () => {}];
        (async () => { for (let n = 0; n < changes.length; await new Promise(on => setTimeout(on, 50))) {
            const go = await fetch(`/go${n}`); await go.text(); if (go.ok) changes[n++](); } })()</script>");
    let mut client = Client::at(&url);
    client.wait_for("Frame old");
    client.look();
    assert_has(&client.call("get_page_map", json!({"diff": true})), &["Status: unchanged"]);
    for (step, sign) in
        ["= By script", "Styled in", "button: Awake", "Frame new", "button: Woken span"].into_iter().enumerate()
    {
        site.page(&format!("/go{step}"), "");
        eventually(sign, || client.call("get_page_map", json!({"diff": true})).contains(sign));
    }
}

#[test]
fn a_page_that_stirs_only_after_it_loaded_is_mapped_as_it_ends_up() {
    let site = Site::new();
    site.page("/offer", "Take the offer");
    let url = site.page(
        "/",
        "<h1>Offers</h1><p id=slot><button>Placeholder</button></p><button>Leave</button><script>
        const show = async () => slot.innerHTML = `<button>${await (await fetch('/offer')).text()}</button>`;
        onload = () => setTimeout(show, 30)</script>",
    );
    let map = Client::new().open(&url);
    assert_has(&map, &["[1] button: Take the offer", "[2] button: Leave"]);
    assert_lacks(&map, &["Placeholder"]);
}

#[test]
fn text_out_of_sight_stays_out_and_text_out_of_view_stays_in() {
    let mut client = Client::at(&Site::new().page("/", "<main><h1>Notes</h1><p>Half an emoji: <span id=half></span></p>
        <p style='opacity: 0'>Faint</p><p style='position: absolute; left: -999em'>Aside</p><p style='position: absolute; clip: rect(0 0 0 0)'>Clipped</p>
        <div style='height: 0; overflow: hidden'><button>Folded</button></div>
        <div style='position: fixed; top: 0; left: 100%'><button>Drawer</button></div>
        <div id=pane style='height: 50px; overflow: auto'><button>Scrolled past</button><div style='height: 5000px'></div></div>
        <div style='height: 9000px'></div><div style='content-visibility: auto'><button>Far below</button><button hidden>Never</button></div></main>
        <script>pane.scrollTop = 4000; half.textContent = '🎂'[0]</script>"));
    let all = client.look() + &client.call("read_page", json!({"selector": "body"}));
    assert_has(&all, &["Half an emoji", "button: Scrolled past", "button: Far below"]);
    assert_lacks(&all, &["Faint", "Aside", "Clipped", "Folded", "Drawer", "Never"]);
    client.click("Far below");
    client.click("Scrolled past");
}

#[test]
fn read_page_pages_through_everything() {
    let story: String = (0..400)
        .map(|n| format!("<p>Paragraph {n} tells how the river rose, and how the town kept its bridge standing."))
        .collect();
    let mut client = Client::at(&Site::new().page(
        "/",
        &format!("<article><h1>The flood</h1>{story}</article><aside><h2>Weather</h2><p>Dry at last</aside>"),
    ));
    let first = client.call("read_page", json!({}));
    assert_has(&first, &["Page 1 of 2", "# The flood", "Paragraph 0 "]);
    let both = first + &client.call("read_page", json!({"page": 2}));
    assert!((0..400).all(|n| both.matches(&format!("Paragraph {n} ")).count() == 1));
    assert_has(&client.refusal("read_page", json!({"page": 3})), &["from 1 to 2"]);
    let aside = client.call("read_page", json!({"selector": "aside"}));
    assert_has(&aside, &["## Weather", "Dry at last"]);
    assert_lacks(&aside, &["Paragraph"]);
    assert_has(&client.refusal("read_page", json!({"selector": "table"})), &["matches nothing"]);
    assert_has(&client.refusal("read_page", json!({"selector": "<<"})), &["no CSS selector"]);
}

#[test]
fn scrolling_loads_more_and_waiting_gives_up_clearly() {
    let mut client = Client::at(&Site::new().page("/", "<p id=busy>Loading more</p><div style='height: 1300px'></div><p id=end>End</p><script>
        new IntersectionObserver(([seen]) => { if (seen.isIntersecting) { busy.remove(); end.innerHTML = '<a href=/2>Older posts</a>' } }).observe(end)</script>"));
    assert_has(&client.refusal("wait_for", json!({"text_gone": "loading more", "timeout": 0.2})), &["still there"]);
    assert_has(&client.call("scroll_page", json!({"direction": "down", "amount": 100})), &["Scrolled to 100 of"]);
    let mut answers = client.call("scroll_page", json!({"direction": "down"}));
    answers += &client.call("wait_for", json!({"text_gone": "Loading more", "timeout": 60}));
    assert_has(&answers, &["the bottom", "link: Older posts"]);
}

#[test]
fn screenshots_are_cut_into_parts_under_five_megabytes() {
    let mut client = Client::at(&Site::new().page("/", "<body style='margin: 0'><button>One</button><canvas id=c width=1280 height=9000></canvas><script>
        const context = c.getContext('2d'), noise = context.createImageData(1280, 1000), words = new Uint32Array(noise.data.buffer);
        words.forEach((_, i) => words[i] = Math.random() * 0xffffff | 0xff000000);
        for (let y = 1000; y < 9000; y += 1000) context.putImageData(noise, 0, y)</script>"));
    let images = |arguments| {
        let result = client.result("take_screenshot", arguments);
        result.content.iter().filter_map(|part| Some(part.as_image()?.data.clone())).collect::<Vec<_>>()
    };
    let plain = images(json!({}));
    assert!(BASE64_STANDARD.decode(&plain[0]).unwrap().starts_with(b"\x89PNG"));
    assert!(images(json!({"labels": true})) != plain, "labels should show");
    assert!(images(json!({})) == plain, "labels should be gone again");
    let parts = images(json!({"full_page": true}));
    assert_eq!(parts.len(), 4);
    assert!(parts.concat().len() < 5_000_000);
    assert_has(&client.call("take_screenshot", json!({"part": 5})), &["Parts 5 to 5 of 5"]);
    assert_has(&client.refusal("take_screenshot", json!({"part": 6})), &["has 5 part"]);
}
