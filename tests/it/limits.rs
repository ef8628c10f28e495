//! Pages past a limit are refused by name, and huge pages below the limits still get a map.

use std::sync::LazyLock;

use pagelens::{Limits, Options, Packs, PageError, Snapshot};

static PACKS: LazyLock<Packs> = LazyLock::new(Packs::embedded);

fn within(change: impl FnOnce(&mut Limits), html: &str) -> Result<(), PageError> {
    let mut limits = Limits::default();
    change(&mut limits);
    Snapshot::from_bytes_within(html.as_bytes(), None, &limits).map(drop)
}

#[test]
fn each_limit_names_its_flag() {
    let page = "<p>word</p>".repeat(100);
    assert!(within(|limits| limits.bytes = 1099, &page).unwrap_err().to_string().contains("--max-bytes"));
    assert_eq!(within(|limits| limits.bytes = 1100, &page), Ok(()));
    assert!(within(|limits| limits.nodes = 150, &page).unwrap_err().to_string().contains("--max-nodes"));
    assert!(within(|limits| limits.depth = 2, &page).unwrap_err().to_string().contains("--max-depth"));
    assert_eq!(within(|limits| limits.depth = 3, &page), Ok(()));
}

#[test]
fn endless_nesting_is_refused() {
    for tag in ["<table><tr><td>", "<template>"] {
        assert_eq!(within(|_| {}, &tag.repeat(100_000)), Err(PageError::TooDeep(Limits::default().depth)), "{tag}");
    }
}

fn map_within(change: impl FnOnce(&mut Limits), html: &str) -> String {
    let mut limits = Limits::default();
    change(&mut limits);
    let page = Snapshot::from_bytes_within(html.as_bytes(), None, &limits).unwrap();
    pagelens::map(&page, &PACKS, &Options::default()).text().to_owned()
}

#[test]
fn what_follows_unclosed_tags_is_read_whole() {
    let tail =
        "<script>let unseen</script><p hidden>Gone</p><a href=/a><b>Next</b> page</a><label>Town <input></label>";
    for tag in ["<font size=2>x<br>", "<font><b>x", "<div>", "<ul><li>"] {
        let map = map_within(|_| {}, &(tag.repeat(2100) + tail));
        assert!(map.contains("link: Next page") && map.contains("textbox: Town"), "{tag}: {map}");
        assert!(!map.contains("unseen") && !map.contains("Gone"), "{tag}: {map}");
    }
}

#[test]
fn the_end_tags_of_a_deep_run_close_nothing_outside_it() {
    let (open, close) = ("<div>".repeat(2100), "</div>".repeat(2100));
    let page = Snapshot::from_html(&format!("<div>{open}{close}<hr></div><br>"), None).unwrap().save();
    assert!(page.ends_with("{\"depth\":4,\"tag\":\"hr\"},\n{\"depth\":3,\"tag\":\"br\"}\n]}\n"));
}

#[test]
fn every_style_rule_has_its_say() {
    for rule in [".c@{display:none}", ".c@ b{display:none}", "b{opacity:1}"] {
        let part = format!("<style>{rule}</style><p class=c@><b>x</b></p>");
        let parts: String = (0..5000).map(|number| part.replace('@', &number.to_string())).collect();
        let map = map_within(
            |_| {},
            &format!(
                "{parts}<style>.last{{display:none}}</style><button class=last>Gone</button><button>Here</button>"
            ),
        );
        assert!(map.contains("button: Here") && !map.contains("Gone") && !map.contains("Caution"), "{rule}: {map}");
    }
}

#[test]
fn embedded_data_keeps_to_the_node_limit() {
    let page = format!(
        r#"<h1>Kettle</h1><button>Add to cart</button><script type=application/ld+json>[{}]</script>
        <script type=application/ld+json>{{"@type": "Product", "name": "Kettle", "offers": {{"price": "12.00"}}}}</script>"#,
        "{},".repeat(1000)
    );
    let map = map_within(|limits| limits.nodes = 500, &page);
    assert!(map.contains("Caution: unread_data") && map.contains("--max-nodes") && map.contains("12.00"), "{map}");
    assert!(!map_within(|_| {}, &page).contains("Caution"));
}

#[test]
fn a_tag_with_endless_attributes_is_refused_but_a_long_value_is_not() {
    let words: String = (0..50_000).map(|number| format!(" a{number}")).collect();
    for lead in ["<p", "<!-- <a x=\" --><p", "</p"] {
        assert_eq!(within(|_| {}, &format!("{lead}{words}>")), Err(PageError::TooManyAttributes), "{lead}");
    }
    assert_eq!(within(|_| {}, &format!("<path d=\"{words}\"><script>a<b{words}</script>")), Ok(()));
}

#[test]
fn very_wide_pages_keep_to_the_budget() {
    let options = format!("<select name=size>{}</select>", "<option>M".repeat(20_000));
    for html in [options, "<p><a href=/a>More</a>".repeat(10_000)] {
        let map = pagelens::map(&Snapshot::from_html(&html, None).unwrap(), &PACKS, &Options::default());
        assert!(map.json()["meta"]["tokens"].as_u64().unwrap() <= 2000);
        assert!(map.text().contains("[1] "), "{}", map.text());
    }
}
