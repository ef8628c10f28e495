//! What Lightpanda makes of a page is right, or its map says that it may not be.

use super::{APP, html, map, never, serving, whole_map};
use crate::documents::server::{Server, response};
use crate::live::client::assert_has;

#[test]
fn the_map_has_the_last_address_and_its_status_and_cookies_go_along() {
    let server = Server::start(|target, head| match target {
        "/" => response(302, "text/html\nLocation: /first\nSet-Cookie: a=1; HttpOnly", ""),
        "/first" => {
            html("<script>document.cookie = 'b=2'; fetch('/api').then(() => location.replace('/second'))</script>")
        }
        "/second" if head.contains("a=1; b=2") => html("<meta http-equiv=refresh content='0; url=/third'>"),
        "/third" => html(format!(
            "<noscript><meta http-equiv=refresh content='0; url=/no'></noscript>{APP}<script>history.pushState(0, '', '/mug')</script>"
        )),
        "/route" => response(302, "text/html\nLocation: /hash", ""),
        "/hash" => html("<body><script>document.write('<h1>At ' + location.hash)</script>"),
        "/away" => html("<script>location = '/gone'</script>"),
        "/api" => html(""),
        _ => response(404, "text/html", "<h1>Not here</h1>"),
    });
    assert_has(&whole_map("lightpanda", &server.url("/"), &[]), &[&format!("URL: {}", server.url("/mug")), "12.00"]);
    assert_has(&server.heads_for("/api")[0], &["a=1", "b=2"]);
    assert_eq!(server.requests_for("/first"), 1);
    assert_has(&whole_map("lightpanda", &server.url("/route#/cart"), &[]), &["At #/cart"]);
    assert_has(&whole_map("lightpanda", &server.url("/away"), &[]), &["Status: 404", "Barrier: error_page"]);
    map("lightpanda", &server.url("/away"), &["--format=markdown"]).assert_fails(1, "status 404");
}

#[test]
fn other_formats_and_encodings_are_read_as_in_a_plain_fetch() {
    let server = Server::start(|target, _| match target {
        "/data" => response(200, "application/json", r#"{"tag": "<b>"}"#),
        "/picture" => response(200, "image/gif", "GIF89a"),
        "/xhtml" => response(
            200,
            "application/xhtml+xml",
            "<html><head><script/></head><body><h1>Well formed</h1></body></html>",
        ),
        "/cut" => html(APP)[..120].to_vec(),
        _ => {
            let page = "<meta charset=shift_jis><h1>湯呑み</h1><script>document.write('<p>在庫あり')</script>";
            html(encoding_rs::SHIFT_JIS.encode(page).0)
        }
    });
    assert_has(&whole_map("lightpanda", &server.url("/"), &[]), &["湯呑み", "在庫あり"]);
    assert_has(&whole_map("lightpanda", &server.url("/xhtml"), &[]), &["Well formed"]);
    let data = map("lightpanda", &server.url("/data"), &["--format=plain"]);
    assert_has(&data.stdout, &[r#""<b>""#]);
    assert_has(&data.stderr, &["engine: http"]);
    map("lightpanda", &server.url("/picture"), &[]).assert_fails(1, "image/gif");
    map("lightpanda", &server.url("/cut"), &[]).assert_fails(1, "cut short");
}

#[test]
fn shadow_trees_frames_styles_and_state_are_as_they_show() {
    let framed = serving("<body><script>document.write('<a href=pay>Pay here</a>')</script>");
    let page = include_str!("../../../pages/engines/composed.html").replace("FRAMED", &framed.url("/in/"));
    let server = Server::start(move |target, _| match target {
        "/site.css" => response(200, "text/css", ".by-link {display: none}"),
        _ => html(&page),
    });
    let shown = whole_map("lightpanda", &server.url("/"), &[]);
    let wanted = [
        "Closed tree",
        "Slotted",
        "Declared tree",
        "link: Pay here",
        "= Ada",
        "= Fish",
        "Window (click, checked)",
        "button: Save it",
    ];
    assert_has(&shown, &wanted);
    assert!(!shown.contains("Unseen") && !shown.contains("hunter2"), "{shown}");
    assert_has(&map("lightpanda", &server.url("/"), &["--format=json"]).stdout, &[&framed.url("/in/pay")]);
}

#[test]
fn late_content_is_waited_for_and_a_page_that_polls_ends() {
    let server = serving(
        "<h1>Mug</h1><p class=price></p><button>Add to cart</button><input aria-label=Amount><script>
        setTimeout(() => fetch('/price').then(() => document.querySelector('p').append('€12.00')), 900);
        setInterval(() => fetch('/news').then(() => document.body.dataset.at = Date.now()), 10); fetch('/never');
        fetch('/never', {signal: (stop = new AbortController()).signal}).catch(() => {}); stop.abort(); var Symbol, Map = 1</script>",
    );
    assert_has(&whole_map("lightpanda", &server.url("/"), &[]), &["Price: 12.00"]);
}

#[test]
fn a_page_that_did_not_finish_says_so() {
    let server = Server::start(|target, _| match target {
        "/loading" => html("<p>Loading…</p><script>fetch('/never')</script>"),
        "/crash" => html(format!("{APP}<script>new NoSuchApi()</script>")),
        "/logged" => html(format!(
            "{APP}<script>try {{ navigator.nothing() }} catch (error) {{ console.error(error) }}</script>"
        )),
        "/orders" => html(format!("{APP}<script>throw new Error('Buy ten')</script>")),
        "/lost" => html(format!("{APP}<script src=/gone.js?token=7></script>")),
        "/form" => html("<form method=post action=/pay></form><script>document.forms[0].submit()</script>"),
        "/stalled" => html(format!("<script src=/never></script>{APP}")),
        "/never" => never(),
        _ => response(404, "text/plain", ""),
    });
    for (path, words) in [
        ("/loading", "still empty or loading"),
        ("/loading", "/never has not come"),
        ("/crash", "(ReferenceError: NoSuchApi is not defined)"),
        ("/logged", "navigator.nothing is not a function"),
        ("/orders", "a script failed in Lightpanda (an error)"),
        ("/lost", "/gone.js failed"),
    ] {
        let ran = map("lightpanda", &server.url(path), &[]);
        assert_has(&ran.stdout, &["Caution:", words]);
        assert_has(&ran.stderr, &[words]);
    }
    assert_has(&map("lightpanda", &server.url("/stalled"), &["--timeout=20"]).stdout, &["/never failed", "12.00"]);
    map("lightpanda", &server.url("/form"), &[]).assert_fails(1, "sends a form by itself");
}

#[test]
fn the_limits_hold_for_what_scripts_make() {
    let server = Server::start(|target, _| match target {
        "/long" => html("<body><script>document.body.append('x'.repeat(50000))</script>"),
        "/logs" => html("<body><script>console.log('x'.repeat(5e6))</script>"),
        "/many" => html("<body><script>document.body.innerHTML = '<p>a'.repeat(500)</script>"),
        "/deep" => html("<body><script>document.body.innerHTML = '<div>'.repeat(50)</script>"),
        "/greedy" => html("<script>for (const all = []; ; ) all.push(Array(1e6).fill(0.5))</script>"),
        "/large.js" => response(200, "text/javascript", " ".repeat(50000)),
        "/part" => html(format!("{APP}<script src=/large.js></script>")),
        _ => html("<script>for (;;);</script>"),
    });
    for (path, flag) in [
        ("/long", "--max-bytes=9000"),
        ("/logs", "--max-bytes=9000"),
        ("/many", "--max-nodes=300"),
        ("/deep", "--max-depth=20"),
    ] {
        map("lightpanda", &server.url(path), &[flag]).assert_fails(1, flag.split('=').next().unwrap());
    }
    assert_has(&map("lightpanda", &server.url("/part"), &["--max-bytes=9000"]).stdout, &["/large.js failed"]);
    map("lightpanda", &server.url("/greedy"), &[]).assert_fails(1, "Lightpanda failed");
    map("lightpanda", &server.url("/endless"), &["--timeout=3"]).assert_fails(1, "within 3 s");
}
