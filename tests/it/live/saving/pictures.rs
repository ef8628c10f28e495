//! A picture shows just what was asked for, and all of it.

use base64::prelude::{BASE64_STANDARD, Engine};
use pagelens::{Browser, BrowserOptions, Extent, ImageFormat, Options, Packs, PdfOptions, Toolset};
use serde_json::json;

use super::super::client::{BROWSER, Client, RUNTIME, assert_has, assert_lacks, control_lines, options};
use super::super::site::Site;
use super::{WITH_SECRETS, client_of, saved, saving};

const GAP: &str = "<div style='height: 2500px'></div>";
/// Red, with a green top left corner and a blue bottom right one.
const STYLE: &str = "<style>button { display: block; border: 0; padding: 0; width: 120px; height: 60px; background:
    linear-gradient(#0f0, #0f0) 0 0 / 9px 9px no-repeat, linear-gradient(#00f, #00f) 100% 100% / 9px 9px no-repeat, #f00 }</style>";

fn button(style: &str) -> String {
    format!("{STYLE}<button aria-label=Target style='{style}'></button>")
}

/// The size, and the colours of the first, the middle and the last pixel, as a browser decodes them.
fn describe(image: &[u8]) -> String {
    let page = format!(
        "<script>const image = new Image(); image.src = 'data:image/png;base64,{}'; image.onload = () => {{
            const {{width, height}} = image, pen = new OffscreenCanvas(1, 1).getContext('2d', {{willReadFrequently: true}});
            const colour = ([x, y]) => {{
                pen.drawImage(image, x, y, 1, 1, 0, 0, 1, 1);
                return [...pen.getImageData(0, 0, 1, 1).data.slice(0, 3)].map(part => part > 127 ? 'f' : '0').join('');
            }};
            document.title = [width + 'x' + height, ...[[0, 0], [width >> 1, height >> 1], [width - 1, height - 1]].map(colour)].join(' ');
            document.body.append('Decoded');
        }}</script><body>",
        BASE64_STANDARD.encode(image)
    );
    let site = Site::new();
    let mut viewer = Client::at(&site.page("/", &page));
    viewer.wait_for("Decoded");
    viewer.title()
}

/// What the picture of the target shows, and the answer's words.
fn target(client: &mut Client) -> (String, String) {
    client.call("find", json!({"query": "Target"}));
    let result = client.result("take_screenshot", json!({"ref": client.find("Target")}));
    let words: String = result.content.iter().filter_map(|part| Some(part.as_text()?.text.as_str())).collect();
    let image = result.content[0].as_image().unwrap_or_else(|| panic!("{words}"));
    (describe(&BASE64_STANDARD.decode(&image.data).unwrap()), words)
}

#[test]
fn a_control_is_pictured_wherever_it_lies() {
    let (site, plain) = (Site::new(), button(""));
    site.page("/inner", &format!("{GAP}{plain}{GAP}"));
    let frame =
        |source: &str| format!("{GAP}<iframe src={source} style='border: 7px solid; padding: 5px'></iframe>{GAP}");
    site.page("/middle", &frame("/inner").replace("<iframe", "<iframe width=200 height=100"));
    let bar = "<div style='position: fixed; inset: 0 0 auto; height: 90px; background: #000'></div>";
    for (page, size) in [
        (format!("{GAP}{}{GAP}", button("margin-left: 2000px")), "120x60"),
        (format!("<html dir=rtl>{GAP}{}<p style='width: 4000px'>Wide", button("margin-right: 2000px")), "120x60"),
        (format!("{GAP}<div style='height: 200px; overflow: auto'>{GAP}{plain}{GAP}</div>"), "120x60"),
        (
            format!("<div style='height: 9px; overflow: hidden'>{}</div>", button("position: fixed; top: 90px")),
            "120x60",
        ),
        (frame("/inner"), "120x60"),
        (frame("OTHER_SITE/middle"), "120x60"),
        (format!("{bar}{GAP}{}{GAP}", button("width: 1500px; height: 2600px")), "1500x2600"),
    ] {
        let mut client = Client::at(&site.page("/", &page));
        assert_eq!(target(&mut client), (format!("{size} 0f0 f00 00f"), String::new()), "{page}");
    }
}

#[test]
fn the_page_is_left_as_it_was_and_a_cut_or_hidden_control_is_named() {
    let site = Site::new();
    let page = format!(
        "<a href=# onclick='pane.hidden = true'>Hide</a>{GAP}<div id=pane style='height: 200px; overflow: auto'>{}</div>",
        button("height: 900px")
    );
    let mut client = saving(&site.page("/", &page));
    let before = saved(&mut client, "save_screenshot", json!({}));
    let (shown, words) = target(&mut client);
    assert_eq!(shown, "120x200 f00 f00 f00");
    assert_has(&words, &["only a part"]);
    let control = client.find("Target");
    assert_has(&client.call("save_screenshot", json!({"ref": control})), &["only a part"]);
    assert!(saved(&mut client, "save_screenshot", json!({})) == before, "it should be scrolled back");
    for tool in ["take_screenshot", "save_screenshot"] {
        assert_has(&client.refusal(tool, json!({"ref": control, "full_page": true})), &["`ref`", "`full_page`"]);
    }
    client.click("Hide");
    assert_has(&client.refusal("take_screenshot", json!({"ref": control})), &["is hidden"]);
}

#[test]
fn a_long_page_is_one_whole_image_in_the_format_of_its_name_or_is_refused() {
    let site = Site::new();
    let page = |height: u32| {
        site.page("/", &format!("<body style='margin: 0'>{}", button(&format!("width: 100%; height: {height}px"))))
    };
    let mut client = saving(&page(9000));
    for (name, mark) in [("a.png", &b"PNG"[..]), ("a.JPG", b"JFIF"), ("a.webp", b"WEBP")] {
        let long = saved(&mut client, "save_screenshot", json!({"name": name, "full_page": true}));
        let short = saved(&mut client, "save_screenshot", json!({"name": name}));
        assert!(
            [&long, &short].iter().all(|image| image[..12].windows(mark.len()).any(|bytes| bytes == mark)),
            "{name}"
        );
        assert_eq!([describe(&long), describe(&short)], ["1280x9000 0f0 f00 00f", "1280x800 0f0 f00 f00"]);
    }
    client.open(&page(17_000));
    assert_has(&client.refusal("save_screenshot", json!({"name": "a.webp", "full_page": true})), &["17000", "16383"]);
    client.open(&page(70_000));
    assert_has(&client.refusal("save_screenshot", json!({"full_page": true})), &["70000", "65500", "PDF"]);
}

#[test]
fn on_a_phone_a_file_has_the_screens_pixels_and_a_model_gets_those_of_the_page() {
    let site = Site::new();
    site.page("/inner", &format!("{GAP}{}{GAP}", button("")));
    let mut client = Client::with(&BROWSER, &[Toolset::Core, Toolset::Files, Toolset::Emulation]);
    client.call("emulate", json!({"device": "iPhone 15", "viewport": "400x700"}));
    let fitted = "<meta name=viewport content='width=device-width, initial-scale=1'>";
    for page in [
        format!("{GAP}{}{GAP}", button("")),
        format!("{fitted}{GAP}{}{GAP}", button("margin-left: 900px")),
        format!("{fitted}{GAP}<iframe src=/inner></iframe>{GAP}"),
    ] {
        client.open(&site.page("/", &page));
        assert_eq!(target(&mut client).0, "120x60 0f0 f00 00f", "{page}");
        let control = json!({"ref": client.find("Target")});
        assert_eq!(describe(&saved(&mut client, "save_screenshot", control)), "360x180 0f0 f00 00f", "{page}");
        assert_eq!(describe(&saved(&mut client, "save_screenshot", json!({}))), "1200x2100 fff fff fff", "{page}");
    }
    for (height, size) in [(4000, "1200x12000"), (22_000, "400x22000")] {
        let tall = button(&format!("width: 100%; height: {height}px"));
        client.open(&site.page("/", &format!("{fitted}<body style='margin: 0'>{tall}")));
        let image = saved(&mut client, "save_screenshot", json!({"full_page": true}));
        assert_eq!(describe(&image), format!("{size} 0f0 f00 00f"));
    }
}

#[test]
fn a_profiles_zoom_moves_no_picture() {
    let (site, profile) = (Site::new(), tempfile::TempDir::new().unwrap());
    // Each level is a factor of 1.2.
    let preferences = json!({"partition": {"default_zoom_level": {"x": 1.5_f64.log(1.2)}}});
    std::fs::create_dir(profile.path().join("Default")).unwrap();
    std::fs::write(profile.path().join("Default/Preferences"), preferences.to_string()).unwrap();
    let browser = Browser::new(Packs::embedded(), BrowserOptions { profile: Some(profile.path().into()), ..options() });
    let mut client = client_of(&browser, &site.page("/", &format!("{GAP}{}{GAP}", button("margin-left: 300px"))));
    assert_eq!(target(&mut client).0, "120x60 0f0 f00 00f");
    let control = json!({"ref": client.find("Target")});
    assert_eq!(describe(&saved(&mut client, "save_screenshot", control)), "180x90 0f0 f00 00f");
    client.open(&site.page("/", &format!("<body style='margin: 0'>{}", button("width: 100%; height: 6000px"))));
    assert_eq!(describe(&saved(&mut client, "save_screenshot", json!({"full_page": true}))), "1280x9000 0f0 f00 00f");
    RUNTIME.block_on(browser.close());
}

/// Where Chromium draws by a graphics card, one capture repeats its top past the largest texture.
#[cfg(target_os = "linux")]
#[test]
fn a_long_page_is_whole_with_a_graphics_card_too() {
    let flags = ["--use-gl=angle", "--use-angle=swiftshader", "--enable-gpu", "--ignore-gpu-blocklist"];
    let options = BrowserOptions { chrome_args: flags.map(String::from).into(), ..options() };
    let (site, browser) = (Site::new(), Browser::new(Packs::embedded(), options));
    let page = format!("<body style='margin: 0'>{}", button("width: 100%; height: 17000px"));
    let image = saved(&mut client_of(&browser, &site.page("/", &page)), "save_screenshot", json!({"full_page": true}));
    assert_eq!(describe(&image), "1280x17000 0f0 f00 00f");
    RUNTIME.block_on(browser.close());
}

#[test]
fn no_picture_is_taken_of_a_secret_even_one_that_the_scroll_brings_out() {
    let site = Site::new();
    let page = format!(
        "<input type=password id=word aria-label=Word>{GAP}{}<script>
        new IntersectionObserver(([seen]) => seen.target.textContent = seen.isIntersecting ? word.value : '')
            .observe(document.querySelector('button'))</script>",
        button("")
    );
    let mut client = client_of(&WITH_SECRETS, &site.page("/", &page));
    client.act("Word", "type", "{{secret:PASS}}");
    client.call("save_screenshot", json!({"ref": client.find("Word")}));
    for tool in ["take_screenshot", "save_screenshot"] {
        assert_has(&client.refusal(tool, json!({"ref": client.find("Target")})), &["shows a secret"]);
    }
    client.open(&site.page("/", "<input aria-label=Plain>"));
    client.act("Plain", "type", "{{secret:PASS}}");
    for arguments in [json!({}), json!({"full_page": true})] {
        assert_has(&client.refusal("save_screenshot", arguments), &["shows a secret"]);
    }
    assert_lacks(&client.answers.concat(), &["otter"]);
}

#[test]
fn the_library_gives_the_bytes() {
    let site = Site::new();
    let (mut session, url) = (BROWSER.session(), site.page("/", &button("")));
    let (image, pdf) = RUNTIME.block_on(async {
        let map = session.map(Some(&url), &Options::default()).await.unwrap().to_string();
        let control = Extent::Control(control_lines(&map).next().unwrap().0.into());
        let paper = PdfOptions { paper: Some("a5".parse().unwrap()), ..PdfOptions::default() };
        (session.image(control, ImageFormat::Png, false).await.unwrap(), session.pdf(paper).await.unwrap())
    });
    assert_eq!((describe(&image.bytes).as_str(), &pdf[..4]), ("120x60 0f0 f00 00f", &b"%PDF"[..]));
}
