//! Packs that are saved oddly, or made to do harm.

use pagelens::{Options, Packs, Snapshot};

use super::scratch::{HEAD, Scratch};
use crate::live::client::{assert_has, assert_lacks};

fn load(pack: impl AsRef<[u8]>) -> Result<Packs, String> {
    let scratch = Scratch::new();
    scratch.write("pack.yaml", pack);
    Packs::load(&[scratch.path()]).map_err(|fault| fault.to_string())
}

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|index| line(index) + "\n").collect()
}

#[test]
fn each_attack_is_refused_with_its_limit_named() {
    let bomb = lines(12, |n| format!("a{}: &a{} [{}]", n + 1, n + 1, format!("*a{n}, ").repeat(9)));
    for (pack, cause) in [
        (format!("a0: &a0 [lol]\n{bomb}"), "aliases expand to more than the limit of 256 KB"),
        ("a: &a [*a]".into(), "aliases expand"),
        (format!("tests: {}", "[".repeat(100_000)), "nests deeper than the limit of 32"),
        (lines(200, |n| format!("{}a:", " ".repeat(n))), "nests deeper than the limit of 32"),
        ("#".repeat(2 << 20), "larger than the limit of 1 MB"),
        (format!("let: {{a: \"{}1{}\"}}", "(".repeat(500), ")".repeat(500)), "limit of 24"),
        ("let: {a: \"title().matches('(a{1000}){1000}')\"}".into(), "limit of 2 MB"),
        (format!("let:\n{}", lines(5000, |n| format!("  a{n}: title().matches('a{{900}}{n}')"))), "limit of 64 MB"),
        ("let: {a: $b, b: $a}".into(), "in a cycle"),
        (format!("let:\n{}  a99: '1'", lines(99, |n| format!("  a{n}: $a{}", n + 1))), "chain longer than the limit"),
    ] {
        assert_has(&load(pack).unwrap_err(), &[cause]);
    }
    load("words: {a: &shared [x, y], b: *shared}").unwrap();
}

#[test]
fn slips_of_the_editor_are_named() {
    for (pack, cause) in [
        (&b"let:\n\ta: title()\n"[..], &["a tab is used for indentation", "pack.yaml:2:1"][..]),
        (b"let:\n  a: title()\n\tb: title()\n", &["a tab is used for indentation", "pack.yaml:3:1"]),
        (b"let:\n  a: title()\n  a: title()\n", &["duplicate key `a`", "pack.yaml:3:3", "already on line 2"]),
        (b"words: {a: [\xc3\xa9t\xc3\xa9, caf\xe9]}", &["not valid UTF-8"]),
        (b"format: 7\nnovelty: 1", &["format 7", "upgrade pagelens"]),
        (b"feilds: {}", &["did you mean `fields`?"]),
    ] {
        assert_has(&load(pack).unwrap_err(), cause);
    }
}

#[test]
fn every_way_of_saving_a_pack_loads_the_same() {
    let text =
        format!("{HEAD}fields:\n  product.glaze:\n    from:\n      own: >-\n        'céladon ' +\n        '青磁'\n");
    let crlf = text.replace('\n', "\r\n");
    let wide = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    let marked = format!("\u{feff}{crlf}");
    let page = Snapshot::from_html("<h1>Teapot</h1>", Some("https://kiln.example/")).unwrap();
    for saved in [
        wide(&marked, u16::to_le_bytes),
        wide(&marked, u16::to_be_bytes),
        wide(&text, u16::to_le_bytes),
        marked.into(),
        crlf.into(),
    ] {
        let map = pagelens::map(&page, &load(saved).unwrap(), &Options::default());
        assert_eq!(map.json()["data"]["glaze"], "céladon 青磁");
    }
}

#[test]
fn a_test_cannot_name_a_file_that_is_no_page_or_lies_outside() {
    let (scratch, elsewhere) = (Scratch::new(), Scratch::new());
    elsewhere.write("private.html", "<title>SECRET</title>");
    scratch.write("notes.txt", "SECRET");
    scratch.write("settings.json", r#"{"key": "SECRET"}"#);
    let whole = elsewhere.path().join("private.html");
    let climbing = format!("../{}/private.html", elsewhere.path().file_name().unwrap().display());
    for (page, cause) in [
        (whole.to_str().unwrap(), "outside its own folders"),
        (&climbing, "outside its own folders"),
        (&climbing[3..], "outside its own folders"),
        ("notes.txt", "is a saved page"),
        ("settings.json", "not a snapshot"),
    ] {
        scratch.pack(&format!("tests: [{{page: '{page}', expect: {{title: x}}}}]"));
        let printed = scratch.run(&["test", "--format", "json"], 1);
        assert_has(&printed, &[cause]);
        assert_lacks(&printed, &["SECRET"]);
    }
}
