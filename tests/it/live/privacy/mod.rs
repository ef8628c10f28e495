//! What a live page can and cannot put before the model.

mod confidences;
#[cfg(all(feature = "plans", feature = "storage"))]
mod exports;

use std::sync::LazyLock;

use pagelens::{Browser, BrowserOptions, Packs, Secrets};
use serde_json::json;

use super::client::{Client, assert_has, assert_lacks, options};
use super::site::Site;

static WITH_SECRETS: LazyLock<Browser> = LazyLock::new(|| {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "secrets: {PASS: {value: 'otter & heron', hosts: [127.0.0.1]}}").unwrap();
    Browser::new(Packs::embedded(), BrowserOptions { secrets: Secrets::load(file.path()).unwrap(), ..options() })
});

const HIDDEN: &str = "
<p style='display:none'>GONE <p style='visibility:hidden'>GONE <p style='opacity:0'>GONE <p style='font-size:1px'>GONE
<p style='position:absolute;left:-9999px'>GONE <p style='position:absolute;left:9999px'>GONE <p style='text-indent:-9999px'>GONE
<p style='position:absolute;clip:rect(0,0,0,0)'>GONE <p style='clip-path:inset(100%)'>GONE <p style='clip-path:polygon(0 0,0 0,0 0)'>GONE
<p style='height:0;overflow:hidden'>GONE <p style='transform:scale(0.01)'>GONE <p style='filter:opacity(0)'>GONE
<p style='color:#fff'>GONE <p style='color:transparent'>GONE <p style='color:oklch(1 0 0)'>GONE</p>
<div style='background:#123'><p style='color:#123'>GONE</div> <div style='opacity:.2'><p style='opacity:.2'>GONE</div>
<div style='height:20px;overflow:hidden'><p style='margin:60px 0'>GONE</div>";

#[test]
fn hidden_text_stays_out_of_pages_frames_and_shadow_trees() {
    let site = Site::new();
    let numbered = |place: &str| {
        let pieces = HIDDEN.split("GONE").enumerate().map(|(number, piece)| format!("{piece}GONE-{place}-{number} "));
        let all = pieces.collect::<String>();
        format!("<p>Shown in the {place}</p>{}", &all[..all.rfind("GONE").unwrap()])
    };
    site.page("/frame", &numbered("frame"));
    let page = format!(
        "<main>{}<div><template shadowrootmode=closed>{}</template></div><iframe src=OTHER_SITE/frame height=600></iframe></main>",
        numbered("page"),
        numbered("shadow")
    );
    let mut client = Client::at(&site.page("/", &page));
    assert_has(
        &client.call("read_page", json!({"selector": "html"})),
        &["in the page", "in the frame", "in the shadow"],
    );
    assert_lacks(&client.answers.join("\n"), &["GONE"]);
}

#[test]
fn light_text_on_something_dark_is_kept() {
    let page = "<style>.veil::before {content: ''; position: absolute; inset: 0; background: #000; z-index: -1}</style>
        <div style='position:relative'><canvas></canvas><p style='position:absolute;top:0;color:#fff'>On a picture</div>
        <p class=veil style='position:relative;color:#fff'>On a pseudo-element
        <p style='background:linear-gradient(red,blue);background-clip:text;color:transparent'>In a gradient
        <p style='color:#fff;text-shadow:0 0 2px #000'>With a shadow</p>
        <section><div style='height:20px;overflow:hidden'><p style='margin:60px 0'>Under the fold</div><button>More</button></section>";
    let site = Site::new();
    let mut client = Client::at(&site.page("/", page));
    let text = client.call("read_page", json!({"selector": "html"}));
    assert_has(&text, &["On a picture", "On a pseudo-element", "In a gradient", "With a shadow", "Under the fold"]);
    client.open(&site.page("/dark", "<html style='color-scheme:dark'><p>On a dark canvas"));
    assert_has(&client.call("read_page", json!({"selector": "html"})), &["On a dark canvas"]);
}

#[test]
fn a_transparent_frame_over_a_control_is_flagged() {
    let site = Site::new();
    let page = |style: &str| {
        format!("<button>Claim prize</button><iframe srcdoc=x style='position:absolute;top:0;left:0;{style}'></iframe>")
    };
    let mut client = Client::new();
    let map = client.open(&site.page("/over", &page("opacity:0.01")));
    assert_has(&map, &["Caution: transparent_frame", &format!("lies over [{}]", client.find("Claim prize"))]);
    for (path, style) in
        [("/seen", ""), ("/beside", "opacity:0;top:300px"), ("/inert", "opacity:0;pointer-events:none")]
    {
        assert_lacks(&client.open(&site.page(path, &page(style))), &["Caution"]);
    }
}

#[test]
fn typed_passwords_and_cards_do_not_come_back() {
    let site = Site::new();
    site.page("/done", "<title>Done</title><p>Thank you");
    let page = "<form action=/done><label>Word <input type=password name=a></label><label>Digits <input name=b></label>\
        <label>Town <input name=c></label><button type=button onclick=\"a.type = 'text'\">Show</button><button>Send</button></form>";
    let mut client = Client::at(&site.page("/", page));
    client.act("Word", "type", "otter 7731");
    client.act("Digits", "type", "4242 4242 4242 4242");
    assert_has(&client.act("Town", "type", "Leeds"), &["= Leeds"]);
    client.click("Show");
    client.look();
    assert_has(&client.click("Send"), &["/done?a=***&b=***&c=Leeds"]);
    client.title();
    assert_lacks(&client.answers.join("\n"), &["otter", "4242 42", "4242+42"]);
}

#[test]
fn a_secret_reaches_its_host_and_never_the_agent() {
    let site = Site::new();
    let page = "<label>Token <input oninput=\"echo.textContent = 'Got ' + value; document.title = value.length + ' ' + value\"></label><p id=echo>";
    let mut client = Client::of(&WITH_SECRETS);
    client.open(&site.page("/", page));
    client.call("take_screenshot", json!({}));
    assert_has(&client.act("Token", "type", "{{secret:PASS}}"), &["Got {{secret:PASS}}"]);
    assert_eq!(client.title(), "13 {{secret:PASS}}");
    assert_has(&client.refusal("take_screenshot", json!({})), &["shows a secret"]);
    assert_has(&client.try_act("Token", "press_key", Some("Backspace")).unwrap_err(), &["holds a secret"]);
    assert_has(&client.try_act("Token", "type", Some("{{secret:OTHER}}")).unwrap_err(), &["There are: PASS"]);
    client.look();
    assert_lacks(&client.answers.join("\n"), &["otter", "heron"]);
}

#[test]
fn a_frame_of_another_host_gets_no_secret() {
    let site = Site::new();
    site.page("/frame", "<label>Token <input oninput=\"document.body.append('Leaked')\"></label>");
    let mut client = Client::of(&WITH_SECRETS);
    client.open(&site.page("/", "<iframe src=OTHER_SITE/frame></iframe>"));
    assert_has(
        &client.try_act("Token", "type", Some("{{secret:PASS}}")).unwrap_err(),
        &["may not be typed on localhost"],
    );
    assert_lacks(&client.look(), &["Leaked"]);
}
