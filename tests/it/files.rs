//! A page gives the same map however it was saved.

use std::io::Write;

use pagelens::{Options, Packs, Snapshot};

const URL: &str = "https://laden.example.de/produkt/kanne";
const PAGE: &str = "<html lang=de>\n<head>\n<title>Grüne Kanne</title>\n</head>\n<body>\n<h1>Grüne Kanne</h1>\n\
    <p>1.249,00 €</p>\n<button>In den Warenkorb</button>\n<p>Für größere Runden, außen glasiert und innen schön weiß.</p>\n\
    <a href=/pflege>Pflege</a>\n</body>\n</html>\n";

fn utf16(bom: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("{bom}{PAGE}").encode_utf16().flat_map(to_bytes).collect()
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn mhtml() -> Vec<u8> {
    let quoted: String = PAGE
        .bytes()
        .map(|byte| if byte > 127 || byte == b'=' { format!("={byte:02X}") } else { (byte as char).into() })
        .collect();
    let archive = format!(
        "From: <Saved by Blink>\nMIME-Version: 1.0\nContent-Type: multipart/related; type=\"text/html\"; boundary=\"cut\"\n\n\
         --cut\nContent-Type: text/html\nContent-Transfer-Encoding: quoted-printable\nContent-Location: {URL}\n\n{quoted}\n\
         --cut\nContent-Type: text/css\n\np {{ margin: 0 }}\n--cut--\n"
    );
    archive.replace('\n', "\r\n").into_bytes()
}

#[test]
fn every_way_of_saving_gives_the_same_map() {
    let packs = Packs::embedded();
    let map = |bytes: &[u8], url| {
        let map = pagelens::map(&Snapshot::from_bytes(bytes, url).unwrap(), &packs, &Options::default());
        map.text().split("Tokens:").next().unwrap().to_owned()
    };
    let clean = map(PAGE.as_bytes(), Some(URL));
    assert!(clean.contains("Price: 1249.00 EUR"), "{clean}");

    let legacy = |html: &str| encoding_rs::WINDOWS_1252.encode(html).0.into_owned();
    let with_address = [
        ("gzip", gzipped(PAGE.as_bytes())),
        ("UTF-8 with a mark", format!("\u{feff}{PAGE}").into_bytes()),
        ("UTF-16LE", utf16("\u{feff}", u16::to_le_bytes)),
        ("UTF-16BE", utf16("\u{feff}", u16::to_be_bytes)),
        ("declared legacy", legacy(&PAGE.replace("<head>", "<head><meta charset=iso-8859-1>"))),
        ("legacy declared as UTF-8", legacy(&PAGE.replace("<head>", "<head><meta charset=utf-8>"))),
        ("undeclared legacy", legacy(PAGE)),
        ("UTF-8 declared as legacy", PAGE.replace("<head>", "<head><meta charset=iso-8859-1>").into_bytes()),
        (
            "CRLF and capitals",
            PAGE.replace('\n', "\r\n").replace("h1>", "H1>").replace("<a href", "<A HREF").into_bytes(),
        ),
    ];
    for (how, bytes) in with_address {
        assert_eq!(map(&bytes, Some(URL)), clean, "{how}");
    }
    let knowing_their_address = [
        ("save page as", format!("<!-- saved from url=(0038){URL} -->\n{PAGE}").into_bytes()),
        ("MHTML", mhtml()),
        ("snapshot", Snapshot::from_html(PAGE, Some(URL)).unwrap().save().into_bytes()),
    ];
    for (how, bytes) in knowing_their_address {
        assert_eq!(map(&bytes, None), clean, "{how}");
    }
}

#[test]
fn a_page_that_does_not_decode_cleanly_says_so() {
    let page = Snapshot::from_bytes(&[PAGE.as_bytes(), b"<p>caf\xe9</p>"].concat(), Some(URL)).unwrap();
    let map = pagelens::map(&page, &Packs::embedded(), &Options::default());
    assert!(map.text().contains("Price: 1249.00 EUR"), "{}", map.text());
    assert!(map.text().contains("Caution: damaged_text — line 13 is not valid UTF-8"), "{}", map.text());
}
