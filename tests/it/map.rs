//! `pagelens map` on files and standard input.

use pagelens::{Options, Packs, Snapshot};

use crate::program::{EXAMPLE, pagelens};

fn tokens(text: &str) -> usize {
    tiktoken_rs::cl100k_base_singleton().count_ordinary(text)
}

#[test]
fn the_example_gives_all_four_formats() {
    let text = pagelens(&["map", EXAMPLE], b"");
    assert_eq!((text.status, text.stderr.as_str()), (Some(0), ""));
    for line in
        ["Type: product_detail", "Price: 89.00 EUR (was 129.00)", "button: Add to cart (click)", "Weight | 820 g"]
    {
        assert!(text.stdout.contains(line), "{line} is not in\n{}", text.stdout);
    }
    assert!(text.stdout.contains(&format!("Tokens: {} |", tokens(&text.stdout))), "{}", text.stdout);

    let json = pagelens(&["map", EXAMPLE, "--format", "json"], b"").json();
    assert_eq!(json["data"]["sku"], "FJ-2041");
    assert_eq!(json["sources"]["sku"]["pack"], "rules/shop/product.yaml");
    assert_eq!(json["barriers"][0]["kind"], "cookie_consent");

    let markdown = pagelens(&["map", EXAMPLE, "--format", "markdown"], b"").stdout;
    assert!(markdown.starts_with("# Field jacket\n") && markdown.contains("| Weight | 820 g |"), "{markdown}");
    let plain = pagelens(&["map", EXAMPLE, "--format", "plain"], b"").stdout;
    assert!(plain.starts_with("Field jacket\n") && !plain.contains("cookies"), "{plain}");
}

#[test]
fn the_readme_shows_the_real_map_of_the_example() {
    let map = pagelens(&["map", EXAMPLE], b"").stdout;
    // The time is among the tokens that are counted.
    let (timeless, _) = map.split_once("Tokens:").unwrap();
    assert!(include_str!("../../README.md").contains(timeless), "the README should show\n{map}");
}

#[test]
fn standard_input_takes_its_address_from_the_flag() {
    let ran =
        pagelens(&["map", "-", "--url", "https://example.com/a/", "--format", "json"], b"<a href=b>Next door</a>");
    assert_eq!(ran.json()["actions"][0]["href"], "https://example.com/a/b");
}

#[test]
fn bad_input_gets_one_clear_message() {
    pagelens(&["map", "-"], b" \n").assert_fails(1, "is empty");
    pagelens(&["map", "-"], b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01").assert_fails(1, "binary data");
    pagelens(&["map", "-"], b"\x1f\x8b\x08\0\0\0\0\0\0\x03\xb3").assert_fails(1, "gzip data is broken");
    pagelens(&["map", "missing.html"], b"").assert_fails(1, "cannot open missing.html");
    pagelens(&["map", EXAMPLE, "--packs", "missing"], b"").assert_fails(1, "missing");
}

#[test]
fn wrong_usage_exits_with_2() {
    pagelens(&["map"], b"").assert_fails(2, "required");
    pagelens(&["map", EXAMPLE, "--format", "xml"], b"").assert_fails(2, "markdown");
    pagelens(&["map", EXAMPLE, "--budget", "3"], b"").assert_fails(2, "--budget");
    pagelens(&["map", EXAMPLE, "--url", "shop"], b"").assert_fails(2, "https://");
}

#[test]
fn a_changed_copy_of_a_site_pack_changes_the_map() {
    let folder = tempfile::tempdir().unwrap();
    let copy = folder.path().join("zara.yaml");
    let map = || {
        let (page, url) = ("tests/pages/zara/listing.html", "https://www.zara.com/ie/en/man-shirts-l737.html");
        pagelens(&["map", page, "--url", url, "--format", "json", "--packs", folder.path().to_str().unwrap()], b"")
    };
    assert_eq!(map().json()["data"]["items"][0]["price"], "35.95");

    let original = include_str!("../../sites/zara.yaml");
    std::fs::write(&copy, original.replace("price-amount-current", "price-amount-old")).unwrap();
    assert_eq!(map().json()["data"]["items"][0]["price"], "59.95");

    std::fs::write(&copy, "site: zara\nlet:\n  a: css('h1').txt()\n").unwrap();
    map().assert_fails(1, "zara.yaml:3:16");
}

#[test]
fn the_budget_is_a_hard_cap_in_every_script() {
    let packs = Packs::embedded();
    for words in ["plain words ", "鬱蒼とした森", "축하합니다 ", "🎂🧭"] {
        let row = format!("<p>{}</p><a href='/x'>{words}</a><button>{}</button>", words.repeat(40), words.repeat(3));
        let html = format!("<title>{0}</title><h1>{0}</h1>{1}", words.repeat(200), row.repeat(60));
        let page = Snapshot::from_html(&html, Some(&format!("https://example.com/{}", words.repeat(100)))).unwrap();
        for budget in [0, 20, 50, 300, 2000] {
            let mut options = Options::default();
            options.budget = budget;
            let map = pagelens::map(&page, &packs, &options);
            assert!(tokens(map.text()) <= budget, "{words}: {} of {budget}", tokens(map.text()));
            assert_eq!(map.json()["meta"]["tokens"], tokens(map.text()));
        }
    }
}

#[test]
fn the_task_decides_what_a_short_map_keeps() {
    // Each has a class of its own, since a run of like controls would wait for the others whatever the task.
    let links: String = (0..60).map(|n| format!("<button class=s{n}>Sample swatch {n}</button>")).collect();
    let html =
        format!("<main><h1>Cloth</h1>{links}<label>Note <input name=note></label><a href=/cart>View cart</a></main>");
    let map = |task| pagelens(&["map", "-", "--budget", "200", "--task", task], html.as_bytes()).stdout;
    assert!(map("cart").contains("link: View cart"), "{}", map("cart"));
    assert!(map("form").contains("textbox: Note") && !map("form").contains("link: View cart"), "{}", map("form"));
}
