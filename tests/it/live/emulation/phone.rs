//! Input and pictures on a phone, where a page may be zoomed out, or wider than the screen.

use base64::prelude::*;
use serde_json::json;

use super::client_with;
use crate::live::client::{Client, assert_has};
use crate::live::site::Site;

const FITTED: &str = "<meta name=viewport content='width=device-width, initial-scale=1'>";
const TOO_WIDE: &str = "<div style='width: 1900px; height: 1px'></div>";

/// The page in each way that a phone lays one out.
fn on_each_layout(body: &str, check: impl Fn(&mut Client)) {
    let (site, mut client) = (Site::new(), client_with(json!({"device": "iPhone 15"})));
    site.page(
        "/inner",
        "<button style='margin: 60px 0 0 150px' onclick='parent.postMessage(`Inner`, `*`)'>Inner</button>",
    );
    for (number, start) in
        [FITTED.into(), String::new(), format!("{FITTED}{TOO_WIDE}"), TOO_WIDE.into()].iter().enumerate()
    {
        client.open(&site.page(&format!("/{number}"), &format!("<body style='margin: 0'>{start}{body}")));
        check(&mut client);
    }
}

#[test]
fn clicks_hit_near_and_far_and_in_a_frame_of_another_site() {
    let page = "<style>button, iframe { display: block; margin: 0 0 1500px auto }</style>
        <div style='width: max(100%, var(--whole))'><button>First</button><button>Second</button>
        <iframe src=OTHER_SITE/inner></iframe><button>Last</button></div>
        <script>document.body.style.setProperty('--whole', document.body.scrollWidth + 'px');
        onclick = event => document.title = event.target.textContent.slice(0, 9); onmessage = event => document.title = event.data</script>";
    on_each_layout(page, |client| {
        for name in ["Second", "Last", "Inner", "First"] {
            client.click(name);
            assert_eq!(client.title(), name);
        }
    });
}

#[test]
fn points_and_drags_land_where_they_are_meant_to() {
    let page = r#"<div draggable=true role=button style="width: 80px">Chair</div><div style="height: 3000px"></div>
        <div role=button aria-label=Floor style="width: 300px; height: 2000px" ondragover="return false"
          ondrop="note(event)" onclick="note(event)"></div>
        <script>const note = event => document.title = [event.offsetX, event.offsetY].map(at => Math.round(at / 10) * 10)</script>"#;
    on_each_layout(page, |client| {
        let floor = client.find("Floor");
        client.act("Chair", "drag", &format!("{floor} 120,80"));
        assert_eq!(client.title(), "120,80");
        client.act("Floor", "click", "200,1900");
        assert_eq!(client.title(), "200,1900");
    });
}

#[test]
fn scrolling_reaches_the_end_and_a_point_of_the_picture_is_a_point_of_the_window() {
    let page = "<div style='height: 6000px'></div><div style='height: 100px' onclick='document.title = `End`'></div>";
    on_each_layout(page, |client| {
        assert_has(&client.call("scroll_page", json!({"direction": "down", "amount": "100000"})), &["the bottom"]);
        let picture = client.result("take_screenshot", json!({}));
        let png = picture.content.iter().find_map(|part| part.as_image()).unwrap();
        let png = BASE64_STANDARD.decode(&png.data).unwrap();
        let height = u32::from_be_bytes(png[20..24].try_into().unwrap());
        client.call("execute_action", json!({"value": format!("50,{}", height - 50)}));
        assert_eq!(client.title(), "End");
        assert_has(&client.call("scroll_page", json!({"direction": "up", "amount": "100000"})), &["the top"]);
    });
}

#[test]
fn a_dialog_covers_what_lies_under_it() {
    let page = "<button>Under</button><div style='position: fixed; inset: 0; background: #0008'>
        <p>Join our club <button onclick='this.closest(`div`).remove()'>Not now</button></div>";
    on_each_layout(page, |client| {
        assert_has(&client.call("find", json!({"query": "Under"})), &["covered"]);
        client.click("Not now");
        client.click("Under");
    });
}
