//! The page as a PDF.

use serde_json::json;

use super::super::client::assert_has;
use super::super::site::Site;
use super::{WITH_SECRETS, client_of, saved, saving};

/// The first sheet's width and height, to a tenth of an inch.
fn sheet(pdf: &[u8]) -> String {
    let found = regex::bytes::Regex::new(r"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]").unwrap().captures(pdf).unwrap();
    let inches = |group: usize| String::from_utf8_lossy(&found[group]).parse::<f64>().unwrap() / 72.0;
    format!("{:.1}x{:.1}", inches(1), inches(2))
}

#[test]
fn the_paper_is_the_one_asked_for_or_else_the_pages_own() {
    let site = Site::new();
    let mut client = saving(&site.page("/", "<p>Hello"));
    for (arguments, size) in [
        (json!({}), "8.5x11.0"),
        (json!({"paper": "a4"}), "8.3x11.7"),
        (json!({"paper": "LEGAL", "landscape": true}), "14.0x8.5"),
    ] {
        assert_eq!(sheet(&saved(&mut client, "save_pdf", arguments)), size);
    }
    assert_has(&client.refusal("save_pdf", json!({"paper": "papyrus"})), &["Letter", "A4"]);
    client.open(&site.page("/", "<style>@page { size: 4in 6in }</style><p>Label"));
    assert_eq!(sheet(&saved(&mut client, "save_pdf", json!({}))), "4.0x6.0");
    assert_eq!(sheet(&saved(&mut client, "save_pdf", json!({"paper": "A4"}))), "8.3x11.7");
}

#[test]
fn a_large_background_comes_whole() {
    let site = Site::new();
    let page = "<div id=art style='height: 900px'>Art</div><script>
        const canvas = Object.assign(document.createElement('canvas'), {width: 900, height: 900});
        const noise = new ImageData(900, 900), words = new Uint32Array(noise.data.buffer);
        words.forEach((_, i) => words[i] = Math.random() * 0xffffff | 0xff000000);
        canvas.getContext('2d').putImageData(noise, 0, 0);
        canvas.toBlob(blob => { art.style.background = `url(${URL.createObjectURL(blob)})`; art.append(' is drawn') })</script>";
    let mut client = saving(&site.page("/", page));
    client.wait_for("is drawn");
    let pdf = saved(&mut client, "save_pdf", json!({}));
    assert!(
        pdf.starts_with(b"%PDF") && pdf.trim_ascii_end().ends_with(b"%%EOF") && pdf.len() > 1 << 20,
        "{}",
        pdf.len()
    );
}

#[cfg(feature = "pdf")]
#[test]
fn its_text_is_what_the_page_prints() {
    let site = Site::new();
    let page = "<style>@media screen { .paper { display: none } } @media print { .screen { display: none } }</style>
        <p class=paper>This sentence is only on paper.<p class=screen>This sentence is only on the screen.";
    let path = super::save(&mut saving(&site.page("/", page)), "save_pdf", json!({"name": "text"}));
    let read = crate::program::pagelens(&["map", path.to_str().unwrap(), "--format=markdown"], b"").stdout;
    assert!(read.contains("only on paper") && !read.contains("on the screen"), "{read}");
}

#[test]
fn no_pdf_is_made_of_a_secret_that_only_a_print_would_show() {
    let site = Site::new();
    site.page("/frame", "<p id=out hidden></p><script>onmessage = event => out.textContent = event.data</script>");
    let page = |script: &str| {
        let style =
            "<style>@media screen { #out, #copy { display: none } } #out::after { content: attr(title) }</style>";
        let parts = "<p id=out></p><input id=copy><a id=link href=/>Home</a><iframe src=OTHER_SITE/frame></iframe>";
        site.page("/", &format!("{style}<input type=password id=word aria-label=Word oninput=\"{script}\">{parts}"))
    };
    let mut client = client_of(&WITH_SECRETS, &page("setAttribute('value', value)"));
    client.act("Word", "type", "{{secret:PASS}}");
    client.call("save_pdf", json!({}));
    for script in [
        "out.textContent = value",
        "out.innerHTML = value.replace('h', '<b>h')",
        "out.title = value",
        "link.search = encodeURIComponent(value)",
        "frames[0].postMessage(value, '*')",
        "window.onbeforeprint = () => out.textContent = value; window.onafterprint = () => out.textContent = ''",
        "window.onbeforeprint = () => copy.value = value; window.onafterprint = () => copy.value = ''",
        "window.onbeforeprint = () => type = 'text'; window.onafterprint = () => type = 'password'",
    ] {
        client.open(&page(script));
        client.act("Word", "type", "{{secret:PASS}}");
        assert_has(&client.try_call("save_pdf", json!({})).expect_err(script), &["holds a secret"]);
    }
}
