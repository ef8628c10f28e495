//! Checks of what sites and browsers write: HTML, styles, JSON in scripts, archives and saved snapshots.

use super::PACKS;
use super::rules::evaluate;
use crate::page::embedded::JsonReader;
use crate::{Options, PageAnalysis, Snapshot};

const BUDGET: usize = 200;

/// Any file. No output passes the token cap or carries a control character, and what is saved loads as it was.
pub fn page(input: &[u8]) {
    let Ok(page) = Snapshot::from_bytes(input, Some("https://shop.example.com/products/jacket")) else { return };
    let analysis = PageAnalysis::new(&page, &PACKS, &Options { budget: BUDGET, ..Options::default() });
    let map = analysis.map();
    assert!(map.tokens() <= BUDGET);
    for text in [map.text(), &analysis.markdown(), &analysis.plain()] {
        let is_unseen = |c: char| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}') || c.is_control();
        assert!(!text.contains(|c| is_unseen(c) && !"\n\t".contains(c)), "{text:?}");
    }
    let cleaned = analysis.html().to_ascii_lowercase();
    assert!(!cleaned.contains("<script"), "{cleaned}");
    assert!(analysis.links().iter().all(|link| !link.starts_with("javascript:")));
    #[cfg(feature = "som")]
    {
        let som = analysis.som();
        let ids: std::collections::HashSet<_> = som.elements().map(|element| &element.id).collect();
        assert_eq!(ids.len(), som.meta.element_count);
    }
    let saved = page.save();
    assert_eq!(Snapshot::from_bytes(saved.as_bytes(), None).expect("what is saved loads").save(), saved);
}

/// What follows the mark of a saved snapshot.
pub fn snapshot(input: &[u8]) {
    page(&[br#"{"pagelens_snapshot":1,"#, input].concat());
}

/// What follows the first header of an archive.
pub fn mhtml(input: &[u8]) {
    let archive = [b"Content-Type: multipart/related; boundary=B\r\n", input].concat();
    if let Ok(page) = Snapshot::from_bytes(&archive, None) {
        Snapshot::from_bytes(page.save().as_bytes(), None).expect("what is saved loads");
    }
}

/// Our bridge from html5gum builds the tree that html5ever builds alone.
pub fn tokenizer(input: &[u8]) {
    crate::page::assert_parses_like_html5ever(&String::from_utf8_lossy(input));
}

/// Style sheets, inline styles and colours.
pub fn style(input: &[u8]) {
    let css = String::from_utf8_lossy(input);
    let html = format!("<style>{css}</style><main id=m><p class=a style=\"{css}\">One <b>two</b></p></main>");
    evaluate(&html, "blocks().text()");
}

/// The lenient reader takes anything, and of an object or array in strict JSON gives what a strict reader does.
pub fn json(input: &[u8]) {
    let json = String::from_utf8_lossy(input);
    // It reads a backspace or a form feed as a space, and has a depth of its own.
    let is_comparable = !json.contains("\\b") && !json.contains("\\f") && json.matches(['[', '{']).count() < 100;
    if let Ok(strict) = serde_json::from_str::<serde_json::Value>(&json)
        && is_comparable
        && (strict.is_object() || strict.is_array())
    {
        assert_eq!(
            JsonReader::up_to(usize::MAX).parse(&json).map(|(lenient, _)| serde_json::Value::from(&lenient)),
            Some(strict)
        );
    }
    let scripts = format!(
        "<script type=application/ld+json>{json}</script><script>state = {json}</script>\
         <script>self.__next_f.push([1,{json}])</script>"
    );
    evaluate(&scripts, "[jsonld('Product'), assigned('state'), flight()].find('price').money()");
}
