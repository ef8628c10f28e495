//! Emulation: what pages, their frames, popups and workers see, and what their requests carry.

mod flags;
mod offline;
mod phone;
#[cfg(feature = "plans")]
mod plans;
mod values;

use std::time::Duration;

use pagelens::{Browser, BrowserOptions, Emulation, NetOptions, Packs, Recycling, Toolset};
use serde_json::{Value, json};

use super::client::{BROWSER, Client, assert_has, assert_lacks, options};
use crate::documents::server::{Server, response};

const TOOLS: [Toolset; 2] = [Toolset::Core, Toolset::Emulation];

/// What a page's first script or a worker finds.
const FACTS: &str = "const facts = () => {
    const {locale, timeZone} = Intl.DateTimeFormat().resolvedOptions();
    const dark = self.matchMedia?.('(prefers-color-scheme: dark)').matches;
    return [navigator.languages, locale, timeZone, /iPhone|Android|Tester/.exec(navigator.userAgent), dark].join(' ');
};";
const IN_TOKYO: &str = "de-DE,de de-DE Asia/Tokyo iPhone true";

fn in_tokyo() -> Value {
    json!({"device": "iphone-15", "locale": "de_DE", "timezone": "asia/tokyo", "color_scheme": "Dark", "geolocation": "35.68, 139.69"})
}

/// Every page has its facts as its title. Under the name `localhost` it is another site.
fn web() -> Server {
    Server::start(|target, head| {
        let port = head.lines().find_map(|line| line.strip_prefix("Host: ")?.rsplit(':').next()).unwrap_or_default();
        let body = match target {
            "/worker.js" => {
                let script = format!("{FACTS} fetch('/from-worker').then(() => postMessage('Worker has ' + facts() + '.'))");
                return response(200, "text/javascript", script);
            }
            "/family" => format!(
                "<iframe src=http://localhost:{port}/frame></iframe>
                <button onclick=\"window.open('http://localhost:{port}/far')\">Far</button>
                <button onclick=\"window.open('/near')\">Near</button> <a href=/link target=_blank>Link</a>
                <script>new Worker('/worker.js').onmessage = event => document.body.append(event.data)</script>"
            ),
            "/frame" => "<script>document.write('<p>Frame has ' + facts())</script>".into(),
            "/screen" => "<script>document.title = [innerWidth, innerHeight, devicePixelRatio, screen.width,
                'ontouchstart' in window, matchMedia('(hover: hover)').matches, navigator.userAgentData.mobile]</script>"
                .into(),
            _ => "<style>@media (min-width: 600px) { #menu { display: none } }</style><button id=menu>Menu</button>
                <button onclick=\"navigator.permissions.query({name: 'geolocation'}).then(({state}) => state != 'granted'
                  ? document.body.append('Located: no')
                  : navigator.geolocation.getCurrentPosition(({coords}) => document.body.append(`Located: ${coords.latitude}`)))\">Locate</button>
                <button onclick='document.title = facts()'>Again</button>"
                .into(),
        };
        let start = "<!doctype html><meta name=viewport content='width=device-width'>";
        response(200, "text/html", format!("{start}<script>{FACTS} document.title = facts()</script><body>{body}"))
    })
}

fn client_with(settings: Value) -> Client {
    let mut client = Client::with(&BROWSER, &TOOLS);
    client.call("emulate", settings);
    client
}

fn position(client: &mut Client) -> String {
    client.click("Locate");
    client.wait_for("Located");
    client.call("read_page", json!({"selector": "body"}))
}

#[test]
fn it_holds_from_the_first_request_in_frames_workers_and_every_kind_of_tab() {
    let (web, mut client) = (web(), client_with(in_tokyo()));
    assert_has(&client.answers[0], &["iPhone 15 (393x659, scale 3, touch)", "locale de-DE", "time zone Asia/Tokyo"]);
    assert_lacks(&client.answers[0], &["Reload"]);
    client.open(&web.url("/family"));
    assert_eq!(client.title(), IN_TOKYO);
    client.wait_for("Worker has de-DE,de de-DE Asia/Tokyo iPhone");
    client.wait_for(&format!("Frame has {IN_TOKYO}"));
    for opener in ["Far", "Near", "Link"] {
        assert_has(&client.click(opener), &["A popup opened"]);
        assert_eq!(client.title(), IN_TOKYO, "{opener}");
        client.call("switch_tab", json!({"name": "main"}));
    }
    assert_has(&client.call("batch_get_page_map", json!({"urls": [web.url("/batch")]})), &[IN_TOKYO]);
    assert_has(&client.call("open_tab", json!({"name": "other", "url": web.url("/other")})), &[IN_TOKYO]);
    assert_has(&position(&mut client), &["Located: 35.68"]);
    for path in ["/family", "/frame", "/from-worker", "/far", "/near", "/link", "/batch", "/other"] {
        assert_has(&web.heads_for(path)[0], &["Accept-Language: de-DE,de;q=0.9", "(iPhone; CPU iPhone OS 17_5"]);
    }
}

#[test]
fn a_popup_keeps_locale_and_zone_when_the_tab_that_shared_its_process_closes() {
    let (web, mut client) = (web(), client_with(in_tokyo()));
    client.open(&web.url("/family"));
    client.click("Near");
    client.call("switch_tab", json!({"name": "main"}));
    client.look();
    client.call("close_tab", json!({"name": "main"}));
    client.call("switch_tab", json!({"name": "popup-1"}));
    client.click("Again");
    assert_eq!(client.title(), IN_TOKYO);
}

#[test]
fn a_device_has_its_size_scale_touch_and_hints_until_it_is_put_back() {
    let (web, mut client) = (web(), client_with(json!({"device": "PIXEL 7"})));
    let mut screen = |settings: Value| {
        client.call("emulate", settings);
        client.open(&web.url("/screen"));
        client.title()
    };
    assert_eq!(screen(json!({})), "412,839,2.625,412,true,false,true");
    assert_has(&web.heads_for("/screen")[0], &["Pixel 7", "sec-ch-ua-mobile: ?1", "sec-ch-ua-platform: \"Android\""]);
    assert_eq!(screen(json!({"viewport": {"width": 500, "height": 600}})), "500,600,2.625,500,true,false,true");
    assert_eq!(screen(json!({"device": "pixel 7 landscape", "locale": ""})), "863,360,2.625,915,true,false,true");
    assert_eq!(screen(json!({"device": "default", "viewport": "1920,1080"})), "1920,1080,1,1920,false,true,false");
    assert!(screen(json!({"reset": true})).starts_with("1280,800,1,"));
    assert_lacks(web.heads_for("/screen").last().unwrap(), &["Android", "Headless"]);
}

#[test]
fn a_change_in_mid_session_tells_what_it_did_to_the_page_and_reaches_other_tabs() {
    let (web, mut client) = (web(), client_with(json!({})));
    assert_lacks(&client.open(&web.url("/")), &["Menu"]);
    client.call("open_tab", json!({"name": "other", "url": web.url("/")}));
    let narrow = client.call("emulate", json!({"viewport": "400x700"}));
    assert_has(&narrow, &["viewport 400x700", "button: Menu"]);
    assert_lacks(&narrow, &["Reload"]);
    assert_has(&client.call("emulate", in_tokyo()), &["Reload"]);
    client.call("switch_tab", json!({"name": "main"}));
    client.click("Again");
    assert_eq!(client.title(), IN_TOKYO);
    assert_has(&position(&mut client), &["Located: 35.68"]);

    assert_has(&client.refusal("emulate", json!({"locale": "fr", "timezone": "Paris"})), &["Europe/Paris"]);
    assert_has(&client.call("emulate", json!({})), &["locale de-DE"]);
    assert_has(&client.call("emulate", json!({"reset": true})), &["Emulating nothing"]);
    assert_lacks(&client.open(&web.url("/")), &["de-DE", "Tokyo", "iPhone", "true"]);
    assert_has(&position(&mut client), &["Located: no"]);
}

#[test]
fn one_sessions_settings_never_reach_another() {
    // Chromium then puts as many pages in one process as it ever will.
    let chrome_args = vec!["--renderer-process-limit=1".into(), "--process-per-site".into()];
    let (web, browser) = (web(), Browser::new(Packs::embedded(), BrowserOptions { chrome_args, ..options() }));
    let [mut one, mut other, mut plain] = [(); 3].map(|()| Client::with(&browser, &TOOLS));
    plain.open(&web.url("/"));
    let own = plain.title();
    one.call("emulate", in_tokyo());
    other.call("emulate", json!({"locale": "fr", "timezone": "America/Lima", "user_agent": "Tester"}));
    one.open(&web.url("/"));
    other.open(&web.url("/"));
    for (client, facts) in [(&mut one, IN_TOKYO), (&mut other, "fr fr America/Lima Tester false"), (&mut plain, &own)] {
        client.click("Again");
        assert_eq!(client.title(), facts);
    }
    assert_has(&position(&mut plain), &["Located: no"]);
}

#[test]
fn a_recycled_tab_keeps_it_and_a_reset_goes_back_to_the_options() {
    let emulation = Emulation { timezone: Some("America/Lima".parse().unwrap()), ..Emulation::default() };
    let recycling = Some(Recycling { navigations: 1, age: Duration::ZERO });
    let browser = Browser::new(Packs::embedded(), BrowserOptions { emulation, recycling, ..options() });
    let (web, mut client) = (web(), Client::with(&browser, &TOOLS));
    assert_has(&client.open(&web.url("/1")), &["America/Lima"]);
    client.call("emulate", in_tokyo());
    assert_has(&client.open(&web.url("/2")), &[IN_TOKYO]);
    assert_has(&position(&mut client), &["Located: 35.68"]);
    assert_has(&client.call("emulate", json!({"reset": true})), &["Emulating time zone America/Lima."]);
}

#[test]
fn nothing_hides_the_name_that_bot_ua_gives() {
    let net = NetOptions { bot_ua: true, ..options().net };
    let browser = Browser::new(Packs::embedded(), BrowserOptions { net, ..options() });
    let (web, mut client) = (web(), Client::with(&browser, &TOOLS));
    assert_has(&client.refusal("emulate", json!({"user_agent": "Tester"})), &["--bot-ua"]);
    assert_has(&client.call("emulate", json!({"device": "iPhone 15", "locale": "de"})), &["--bot-ua"]);
    assert_has(&client.open(&web.url("/screen")), &["393,659,3"]);
    assert_has(&web.heads_for("/screen")[0], &["compatible; pagelens/", "Accept-Language: de"]);
}
