//! Extraction by a caller's own expressions, and by the CSS schemas of crawl4ai.

use pagelens::{ExtractError, Extraction, Extractor, Options, Packs, PageAnalysis, Snapshot};
use serde_json::{Value, json};

const SHELF: &str = r#"<html lang=en><title>Teas</title><main><h1>Green teas</h1><ul>
    <li class="tea new" data-id=7><h3><a href="/t/sencha?a=1&amp;b=2">Sencha <b>Uji</b></a></h3>
        <p class=price>Now €12.50</p><i>fresh</i> <i>grassy</i>
        <div class=tin><span>50 g</span> <em>3 left</em></div><div class=tin><span>100 g</span></div></li>
    <li class=note>First flush</li>
    <li class=tea data-id=8><h3><a href=/t/bancha>Bancha</a></h3><p class=price></p></li>
    <li class=note>Autumn leaf</li>
    <li class=tea></li>
    </ul></main>"#;

fn try_extract(html: &str, request: Value) -> Result<Extraction, ExtractError> {
    let page = Snapshot::from_html(html, Some("https://tea.example/green")).unwrap();
    Extractor::new(&request)?.extract(&PageAnalysis::new(&page, &Packs::embedded(), &Options::default()))
}

fn extract(request: Value) -> Extraction {
    try_extract(SHELF, request).unwrap()
}

#[track_caller]
fn assert_says(error: ExtractError, parts: &[&str]) {
    let ExtractError::Request(message) = error else { panic!("{error:?}") };
    assert!(parts.iter().all(|part| message.contains(part)), "{message}");
}

/// With no page.
#[track_caller]
fn assert_refused(request: Value, parts: &[&str]) {
    assert_says(Extractor::new(&request).err().expect("it was accepted"), parts);
}

#[test]
fn without_each_the_data_is_one_object_of_typed_values() {
    let found = extract(json!({"fields": {
        "title": "css('h1')",
        "price": "css('.price').money()",
        "teas": "css('.tea').count()",
        "is_new": "css('.new').count() > 0",
        "tastes": ["css('i')"],
        "sizes": "[css('.tin span')]",
        "both": "{a: css('h1'), b: [css('.tea').attr('data-id')]}",
        "brand": "css('.brand')",
    }}));
    assert_eq!(
        found.data,
        json!({"title": "Green teas", "price": "12.50", "teas": 3, "is_new": true, "tastes": ["fresh", "grassy"],
            "sizes": ["50 g", "100 g"], "both": {"a": "Green teas", "b": ["7", "8"]}})
    );
    assert_eq!((&found.sources["title"][..], found.missing, found.notes), ("css('h1')", vec!["brand".into()], vec![]));
}

#[test]
fn each_gives_a_row_for_each_item_and_lists_what_each_row_lacks() {
    let request = json!({"each": "css('.tea')", "fields": {
        "name": "it.css('h3')",
        "url": "it.css('a').link()",
        "price": "it.css('.price').money()",
        "stars": "it.css('.stars')",
        "tins": {"each": "it.css('.tin')", "fields": {"size": "it.css('span')", "left": "it.css('em').number()"}},
    }});
    let paths = Extractor::new(&request).unwrap().paths();
    assert_eq!(paths, ["*.name", "*.url", "*.price", "*.stars", "*.tins.*.size", "*.tins.*.left"]);
    let found = extract(request);
    assert_eq!(
        found.data,
        json!([
            {"name": "Sencha Uji", "url": "https://tea.example/t/sencha?a=1&b=2", "price": "12.50",
                "tins": [{"size": "50 g", "left": 3}, {"size": "100 g"}]},
            {"name": "Bancha", "url": "https://tea.example/t/bancha", "tins": []},
        ])
    );
    assert_eq!(found.missing, ["*.stars", "0.tins.1.left", "1.price", "1.tins"]);
    assert_eq!(found.notes, ["1 of the items of the list gave no value, and are left out"]);
}

#[test]
fn a_list_without_items_or_values_is_missing() {
    let none = extract(json!({"each": "css('.coffee')", "fields": {"name": "it"}}));
    assert_eq!((none.data, none.missing), (json!([]), vec!["*".to_owned()]));
    let blank = extract(json!({"each": "css('.tea')", "fields": {"name": "it.css('h2')"}}));
    assert_eq!((blank.data, blank.missing), (json!([]), vec!["*.name".to_owned()]));
}

#[test]
fn a_bare_selector_searches_the_item() {
    let found = extract(json!({"each": "li.tea", "fields": {"name": "h3 > a[href^='/t']", "tastes": ["i"]}}));
    assert_eq!(
        found.data,
        json!([{"name": "Sencha Uji", "tastes": ["fresh", "grassy"]}, {"name": "Bancha", "tastes": []}])
    );
    assert_eq!(found.sources["*.tastes"], "it.css('i')");
}

#[test]
fn a_search_of_the_page_never_gives_every_row_the_first_rows_value() {
    for name in ["css('h3')", "css('h3').first().text()", "it.css('h2') ?? css('h3')", "amounts().money()"] {
        let request = json!({"each": "css('.tea')", "fields": {"name": name}});
        assert_says(try_extract(SHELF, request).unwrap_err(), &["`name`", "whole page", "write `it."]);
    }
    let request = json!({"each": "form", "fields": {"count": "inputs().value()"}});
    assert_says(
        try_extract(&"<form><input name=count value=1></form>".repeat(2), request).unwrap_err(),
        &[".within(it)"],
    );
    let nested = json!({"each": "css('.tea')", "fields": {"tins": {"each": "css('.tin')", "fields": {"size": "it"}}}});
    assert_says(try_extract(SHELF, nested).unwrap_err(), &["`tins`", "it.css("]);

    let fields = json!({"shelf": "css('h1')", "name": "css('h3').within(it)", "page": "url('path')"});
    let found = extract(json!({"each": "css('[data-id]')", "fields": fields}));
    assert_eq!(found.data[1], json!({"shelf": "Green teas", "name": "Bancha", "page": "/green"}));
    assert_eq!(found.notes, ["`shelf` reads the page and not `it`, alike for each item"]);
}

#[test]
fn the_first_of_several_values_is_noted() {
    let found = extract(json!({"fields": {"taste": "css('i')", "chosen": "css('i').first()"}}));
    assert_eq!(found.data, json!({"taste": "fresh", "chosen": "fresh"}));
    assert!(matches!(&found.notes[..], [note] if note.starts_with("`taste` has the first of several")));
}

#[test]
fn the_packs_names_and_embedded_data_can_be_read() {
    let html = r#"<html lang=en><title>Sencha</title><script type=application/ld+json>[
        {"@type": "Product", "name": "Sencha", "offers": {"price": 12.50, "priceCurrency": "EUR"}}]</script>
        <h1>Sencha</h1><p class=price>€12.50</p><button>Add to cart</button>"#;
    let fields =
        json!({"price": "field('product.price')", "buy": "controls().says('add_to_cart')", "locale": "$locale"});
    let found = try_extract(html, json!({"fields": fields})).unwrap();
    assert_eq!(found.data, json!({"price": "12.50", "buy": "Add to cart", "locale": "en"}));
    let listed =
        json!({"each": "jsonld('Product')", "fields": {"name": "it.get('name')", "offer": "it.get('offers')"}});
    assert_eq!(try_extract(html, listed).unwrap().data[0]["offer"]["priceCurrency"], "EUR");
    let by_path = json!({"each": "jsonld('Product')", "fields": {"currency": "offers.priceCurrency"}});
    assert_eq!(try_extract(html, by_path).unwrap().data, json!([{"currency": "EUR"}]));

    let misspelt = |text: &str| try_extract(html, json!({"fields": {"x": text}})).unwrap_err();
    assert_says(misspelt("field('product.prise')"), &["`x`", "field('product.price')"]);
    assert_says(misspelt("css('p').says('Our price today')"), &["`x`", "mentions"]);
}

#[test]
fn a_fault_names_its_field_and_place_before_any_page_is_read() {
    let under_each = |field: Value| json!({"each": "css('li')", "fields": {"tins": {"fields": {"size": field}}}});
    assert_refused(under_each(json!("it.css('b').txet()")), &["`tins.size`", "character 13", "did you mean `text`"]);
    assert_refused(under_each(json!("it.text")), &["`tins.size`", "text()"]);
    assert_refused(under_each(json!("a::attr(href)")), &["`it.css('a').attr('title')`"]);
    assert_refused(under_each(json!("it.css('b[')")), &["bad selector"]);
    assert_refused(under_each(json!("it.css(':scope > b')")), &["children()"]);
    assert_refused(under_each(json!("it.capture('(')")), &["bad pattern"]);
    assert_refused(under_each(json!("it.ref()")), &["only in a map"]);
    assert_refused(under_each(json!(5)), &["`tins.size`", "[EXPR]"]);
    assert_refused(json!({"fields": {"a": "$content", "b": "it.text()"}}), &["`b`", "item of `each`"]);
    assert_refused(json!({"each": "css('li'", "fields": {"a": "it"}}), &["`each`", "never closed"]);
    assert_refused(json!({"eahc": "css('li')", "fields": {"a": "it"}}), &["did you mean `each`"]);
    assert_refused(json!({"each": "css('li')"}), &["`fields`"]);
    assert_refused(json!({"title": "css('h1')"}), &["under `fields`"]);
    let deep = (0..40).fold(json!("title()"), |inner, _| json!({"fields": {"a": inner}}));
    assert_refused(deep, &["limit of 16"]);
}

#[test]
fn running_out_of_steps_is_an_error_each_time() {
    let page = Snapshot::from_html(&"<p>a</p>".repeat(3000), None).unwrap();
    let analysis = PageAnalysis::new(&page, &Packs::embedded(), &Options::default());
    let costly = "css('p').each(css('p').each(if it == outer then 1)).count() + 1";
    let extractor = Extractor::new(&json!({"fields": {"n": costly}})).unwrap();
    for _ in 0..2 {
        assert_says(extractor.extract(&analysis).unwrap_err(), &["`n`", "limit of steps"]);
    }
}

#[test]
fn a_long_list_and_a_long_text_come_whole() {
    let rows: String = (0..10_000).map(|row| format!("<li>{}<b>{row}</b>", "<b></b>".repeat(20))).collect();
    let html = format!("<ul>{rows}</ul><p>{}end", "word ".repeat(5000));
    let found = try_extract(&html, json!({"each": "css('li')", "fields": {"n": "it.css('b').number()"}})).unwrap();
    assert_eq!((found.data.as_array().unwrap().len(), &found.data[9999]), (10_000, &json!({"n": 9999})));
    let text = try_extract(&html, json!({"fields": {"text": "p"}})).unwrap();
    assert_eq!(text.data["text"].as_str().unwrap().len(), 25_003);
    assert_says(try_extract(&html, json!({"fields": {"tags": ["css('b').tag()"]}})).unwrap_err(), &["200000 items"]);
}

fn css_schema(fields: Value) -> Value {
    json!({"name": "Teas", "baseSelector": "li.tea", "fields": fields})
}

#[test]
fn a_css_schema_of_crawl4ai_gives_each_type_of_field() {
    let mut schema = css_schema(json!([
        {"name": "name", "selector": "h3", "type": "text", "transform": "uppercase"},
        {"name": "href", "selector": ":scope > h3 > a", "type": "attribute", "attribute": "href"},
        {"name": "euros", "selector": ".price", "type": "regex", "pattern": r"(\d+)\.(\d+)", "default": 0},
        {"name": "a", "selector": "a", "type": ["attribute", "regex"], "attribute": "href", "pattern": r"(a)=(\d)", "group": 2},
        {"name": "markup", "selector": "a", "type": "html"},
        {"name": "note", "source": "+ li.note", "type": "text"},
        {"name": "tin", "selector": ".tin", "type": "nested", "fields": [{"name": "size", "selector": "span", "type": "text"}]},
        {"name": "tastes", "selector": "i", "type": "list", "fields": [{"name": "word", "type": "text"}]},
        {"name": "tins", "selector": ".tin", "type": "nested_list", "fields": [{"name": "left", "selector": "em", "type": "text"}]},
    ]));
    schema["baseFields"] = json!([
        {"name": "id", "type": "attribute", "attribute": "data-id"},
        {"name": "classes", "type": "attribute", "attribute": "class"},
    ]);
    let found = extract(schema);
    assert_eq!(
        found.data,
        json!([
            {"id": "7", "classes": ["tea", "new"], "name": "SENCHA UJI", "href": "/t/sencha?a=1&b=2", "euros": "12", "a": "1",
                "markup": "<a href=\"/t/sencha?a=1&amp;b=2\">Sencha <b>Uji</b></a>", "note": "First flush",
                "tin": {"size": "50 g"}, "tastes": [{"word": "fresh"}, {"word": "grassy"}], "tins": [{"left": "3 left"}, {}]},
            {"id": "8", "classes": ["tea"], "name": "BANCHA", "href": "/t/bancha", "euros": 0,
                "markup": "<a href=\"/t/bancha\">Bancha</a>", "note": "Autumn leaf", "tin": {}, "tastes": [], "tins": []},
            {"classes": ["tea"], "euros": 0, "tin": {}, "tastes": [], "tins": []},
        ])
    );
    assert!(found.missing.contains(&"1.euros".into()), "a default is not a find: {:?}", found.missing);
    assert_eq!(found.sources["*.href"], ":scope > h3 > a @href");

    let prices = extract(css_schema(json!([{"name": "price", "selector": ".price", "type": "text"}])));
    assert_eq!(prices.data, json!([{"price": "Now €12.50"}, {"price": ""}]));
}

#[test]
fn what_a_css_schema_cannot_do_here_is_refused_by_name() {
    let refused = |field: Value, parts: &[&str]| assert_refused(css_schema(json!([field])), parts);
    refused(json!({"name": "total", "type": "computed", "expression": "a * b"}), &["`total`", "computed"]);
    refused(json!({"name": "x", "type": "text", "selector": ".//h3"}), &["`x`", "XPath"]);
    refused(json!({"name": "x", "type": "text", "selector": "p:contains('a')"}), &["mentions"]);
    refused(json!({"name": "x", "type": "attribute"}), &["needs `attribute`"]);
    refused(json!({"name": "x", "type": "txt"}), &["nested_list"]);
    refused(json!({"name": "x", "type": "text", "transform": "title"}), &["lowercase"]);
    refused(json!({"name": "x", "type": "regex", "pattern": "(?<=a)b"}), &["look-around"]);
    refused(json!({"name": "x", "type": "list", "selector": "i"}), &["`x`", "`fields`"]);
    refused(json!({"type": "text"}), &["`name`"]);
    assert_refused(json!({"baseSelector": "//li", "fields": []}), &["XPath"]);
    assert_refused(json!({"fields": [{"name": "x", "type": "text"}]}), &["baseSelector"]);
}
