//! Extraction by a JSON Schema.

use pagelens::{Extraction, Extractor, Options, Packs, PageAnalysis, Snapshot};
use serde_json::{Value, json};

fn extract_with(packs: &Packs, html: &str, schema: &Value) -> Extraction {
    let page = Snapshot::from_html(html, Some("https://shop.example.com/p/41")).unwrap();
    let found = Extractor::new(schema).unwrap().extract(&PageAnalysis::new(&page, packs, &Options::default())).unwrap();
    #[cfg(feature = "cli")]
    {
        let lenient = without_required(schema.get("schema").unwrap_or(schema));
        let validator = jsonschema::options().should_validate_formats(true).build(&lenient).unwrap();
        assert!(validator.is_valid(&found.data), "{}", found.data);
    }
    found
}

#[cfg(feature = "cli")]
fn without_required(schema: &Value) -> Value {
    match schema {
        Value::Object(keys) => keys
            .iter()
            .filter(|(key, _)| *key != "required")
            .map(|(key, part)| (key.clone(), without_required(part)))
            .collect(),
        Value::Array(parts) => parts.iter().map(without_required).collect(),
        _ => schema.clone(),
    }
}

fn extract(html: &str, schema: &Value) -> Extraction {
    static PACKS: std::sync::LazyLock<Packs> = std::sync::LazyLock::new(Packs::embedded);
    extract_with(&PACKS, html, schema)
}

/// An object's schema, in which a text stands for a type.
fn object(properties: Value) -> Value {
    let schema = |(key, part): (&String, &Value)| {
        (key.clone(), if part.is_string() { json!({"type": part}) } else { part.clone() })
    };
    json!({"type": "object", "properties": properties.as_object().unwrap().iter().map(schema).collect::<Value>()})
}

fn array(items: Value) -> Value {
    json!({"type": "array", "items": if items.is_string() { json!({"type": items}) } else { object(items) }})
}

/// Each case is a name, its schema, and its value, or null if it must be missing.
#[track_caller]
fn assert_values(html: &str, cases: Value) {
    let mut faults = Vec::new();
    for case in cases.as_array().unwrap() {
        let name = case[0].as_str().unwrap();
        let found = extract(html, &object(json!({name: case[1]})));
        if found.data[name] != case[2]
            || found.sources.is_empty() != case[2].is_null()
            || case[2].is_null() && found.missing.is_empty()
        {
            faults.push(format!("{case}: {}", json!(found)));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn book(stock: &str, button: &str) -> String {
    format!(
        "<title>Tide tables | Quay Books</title><nav><a href=/>Home</a></nav><h1>Tide tables</h1><p>£6.99</p>
        <p class=availability>{stock}</p>{button}<h2>Product Description</h2><p>High water, day by day.</p>
        <h2>Product Information</h2><table><tr><th>UPC<td>0978001<tr><th>Price (excl. tax)<td>£5.82
        <tr><th>Availability<td>{stock}<tr><th>Number of reviews<td>0</table>"
    )
}

const JACKET: &str = r#"<title>Field jacket | Example</title>
    <script type=application/ld+json>[{"@type": "Product", "name": "Wool scarf", "color": "Red", "gtin13": "4000000000013"},
    {"@type": "Product", "name": "Field jacket", "gtin13": "4000000000020", "brand": {"@type": "Brand", "name": "Northgauge"},
    "depth": {"@type": "QuantitativeValue", "value": 2.125, "unitCode": "CMT"},
    "additionalProperty": [{"@type": "PropertyValue", "name": "Pockets", "value": 4}],
    "aggregateRating": {"ratingValue": 4.6, "reviewCount": 1234}, "image": "/img/jacket.jpg",
    "review": [{"author": {"name": "Ann"}, "reviewBody": "Warm.", "reviewRating": {"ratingValue": 5}, "datePublished": "2030-02-01"},
               {"author": {"name": "Bo"}, "reviewBody": "Stiff."}],
    "offers": {"price": "89.50", "priceCurrency": "EUR", "availability": "https://schema.org/InStock",
               "itemCondition": "https://schema.org/NewCondition", "seller": {"name": "Quay Outfitters"}}}]</script>
    <main><h1>Field jacket</h1><p>€89.50</p><button>Add to cart</button>
    <dl><dt>Weight<dd>820 g<dt>Product<dd>Outerwear<dt>Waterproof<dd>Yes<dt>Lining<dd>Cotton<dd>Wool<dt>Warranty<dd>N/A</dl>
    <p>Material: Waxed cotton<br>Sleeve: 60-64 cm<br>Released: 3 March 2030</p>
    <ul><li><span>Length</span> <span>76 cm (30 in)</span></ul>
    <h2>Features</h2><ul><li>Corduroy collar<li>Two-way zip</ul>
    <section><h2>You may also like</h2><a href=/p/9>Wool scarf</a><p>€25.00</p><p>Colour: Red</p></section></main>
    <footer><p>Email: help@example.com</p></footer>"#;

#[test]
fn stock_is_a_count_a_wording_or_a_state_as_the_type_asks() {
    let states = json!({"enum": ["In Stock", "Out of Stock"]});
    assert_values(
        &book("In stock (20 available)", "<button>Add to cart</button>"),
        json!([
            ["stock", "integer", 20], ["stock", "string", "In stock (20 available)"], ["stock", "boolean", true],
            ["stock", states, "In Stock"], ["inStock", "boolean", true], ["sold_out", "boolean", false],
            ["availability", "string", "in_stock"], ["availability", {"enum": ["available", "unavailable"]}, "available"],
            ["n", {"type": "integer", "description": "Number of units in stock"}, 20],
            ["quantity", {"type": "integer", "description": "How many copies are in stock"}, 20],
            ["status", {"type": "string", "description": "Stock status"}, "in_stock"],
            ["title", "string", "Tide tables"], ["book_title", "string", "Tide tables"], ["upc", "string", "0978001"],
            ["description", "string", "High water, day by day."], ["price", "number", 6.99], ["price", "string", "6.99"],
            ["price", {}, "6.99"], ["currency", "string", "GBP"], ["price_excl_tax", "number", 5.82],
            ["number_of_reviews", "integer", 0], ["url", "string", "https://shop.example.com/p/41"],
        ]),
    );
    assert_values(
        &book("Unavailable", "<button>Notify me</button>"),
        json!([["stock", "integer", 0], ["in_stock", "boolean", false], ["stock", states, "Out of Stock"]]),
    );
    for vague in ["In stock", "In stock, ships in 3 days", "More than 10 in stock", "10+ in stock"] {
        assert_values(&book(vague, "<button>Add to cart</button>"), json!([["stock", "integer", null]]));
    }
}

#[test]
fn fills_from_embedded_data_and_labels() {
    assert_values(
        JACKET,
        json!([
            ["barcode", "string", "4000000000020"], ["Brand Name", "string", "Northgauge"], ["pockets", "integer", 4],
            ["seller", object(json!({"name": "string", "price": "number"})), {"name": "Quay Outfitters"}],
            ["condition", {"enum": ["New", "Used"]}, "New"], ["depth", "string", "2.125 cm"], ["depth_mm", "number", 21.25],
            ["weight", "string", "820 g"], ["weight_kg", "number", 0.82], ["weightInGrams", "integer", 820],
            ["w", {"type": "number", "description": "The weight of the product in kilograms, e.g. 1.5"}, 0.82],
            ["length_cm", "number", 76], ["length_in", "number", 30], ["waterproof", "boolean", true],
            ["lining", array(json!("string")), ["Cotton", "Wool"]], ["fabric", "string", "Waxed cotton"],
            ["release_date", {"type": "string", "format": "date"}, "2030-03-03"],
            ["features", array(json!("string")), ["Corduroy collar", "Two-way zip"]],
            ["image_url", {"type": "string", "format": "uri"}, "https://shop.example.com/img/jacket.jpg"],
            ["price", object(json!({"amount": "number", "currency": "string"})), {"amount": 89.5, "currency": "EUR"}],
            ["rating", object(json!({"value": "number", "count": "integer"})), {"value": 4.6, "count": 1234}],
            ["product", object(json!({"name": "string"})), {"name": "Field jacket"}],
            ["name", {"type": "string", "description": "The name of the seller"}, "Quay Outfitters"],
            ["name", {"type": "string", "description": "The product's name"}, "Field jacket"], ["num_pockets", "integer", 4],
            ["product_name", "string", "Field jacket"], ["price_eur", "number", 89.5], ["price_cents", "integer", 8950],
            ["products", array(json!({"name": "string"})), [{"name": "Field jacket"}]],
        ]),
    );
}

#[test]
fn never_guesses() {
    assert_values(
        JACKET,
        json!([
            ["shipping_price", "number", null], ["shipping", object(json!({"price": "number"})), null],
            ["price_per_kg", "number", null], ["price_usd", "number", null], ["price", "integer", null],
            ["price", {"type": "number", "description": "Price before discount"}, null],
            ["price", {"type": "number", "description": "What it costs, in USD"}, null],
            ["seller_email", {"type": "string", "description": "The seller"}, null], ["brand_url", "string", null], ["company_name", "string", null],
            ["colour", "string", null], ["email", "string", null], ["warranty", "string", null], ["note", "string", null],
            ["weight_cm", "number", null], ["weight_kg", "integer", null], ["sleeve", "number", null],
            ["lining", "string", null], ["material", "boolean", null], ["material", {"enum": ["Cotton"]}, null],
            ["size", {"type": "string", "default": "M"}, null], ["kind", {"const": "coat"}, null],
            ["related_products", array(json!({"name": "string"})), null],
        ]),
    );
    let post = r#"<meta property=og:site_name content="Tide Times"><script type=application/ld+json>{"@type": "NewsArticle",
        "headline": "The harbour reopens", "author": {"@type": "Organization", "name": "Tide Times"}}</script>
        <article><h1>The harbour reopens</h1><p>Posted by: 6 years ago</p><p>Boats may moor again, the council said today.</p></article>"#;
    assert_values(post, json!([["headline", "string", "The harbour reopens"], ["author", "string", null]]));
    let loose =
        "<h1>Hut</h1><p>Guests: up to 12</p><p>Visits: 1.2M</p><p>Lamp: 2700 K</p><p>Room: B12</p><p>Cold: -5 °C</p>";
    assert_values(
        loose,
        json!([
            ["guests", "integer", null],
            ["visits", "number", null],
            ["lamp", "number", null],
            ["room", "integer", null],
            ["cold", "integer", -5]
        ]),
    );
    let twice = "<h1>Two huts</h1><h2>North</h2><p>Beds: 12</p><h2>South</h2><p>Beds: 30</p>";
    assert_values(twice, json!([["beds", "integer", null]]));
}

#[test]
fn says_where_values_are_from_and_why_others_are_left_out() {
    let reviews =
        array(json!({"reviewer_name": "string", "review_text": "string", "rating": "integer", "helpful": "integer"}));
    let price = json!({"type": "number", "maximum": 50});
    let found =
        extract(JACKET, &object(json!({"name": "string", "price": price, "weight": "string", "reviews": reviews})));
    assert_eq!(
        found.data["reviews"],
        json!([{"reviewer_name": "Ann", "review_text": "Warm.", "rating": 5}, {"reviewer_name": "Bo", "review_text": "Stiff."}])
    );
    assert_eq!(found.missing, ["price", "reviews.*.helpful", "reviews.1.rating"]);
    assert!(found.sources["name"].starts_with("field name (rules/shop/product.yaml"));
    assert_eq!(found.sources["weight"], "label \"Weight\"");
    assert_eq!(found.sources["reviews.*.review_text"], "embedded Product.review, reviewBody");
    assert!(matches!(&*found.notes, [note] if note.starts_with("price: \"89.50\"") && note.ends_with("`maximum`")));
}

#[test]
fn names_match_across_languages() {
    let german = "<html lang=de><h1>Wasserkocher</h1><p>1.249,00 €</p><p>Nur noch 3 Stück auf Lager</p><button>In den Warenkorb</button>
        <table><tr><td>Gewicht<td>1,25 kg<tr><td>Farbe<td>Blau<tr><td>Kabellos<td>Nein<tr><td>Leistung (W)<td>2.200</table>";
    assert_values(
        german,
        json!([
            ["price", "number", 1249],
            ["weight_g", "integer", 1250],
            ["color", "string", "Blau"],
            ["stock", "integer", 3],
            ["kabellos", "boolean", false],
            ["power_kw", "number", 2.2],
            ["couleur", "string", "Blau"],
        ]),
    );
    let japanese = "<html lang=ja><h1>電気ケトル</h1><p>重量：820g</p><p>原産国：日本</p>";
    assert_values(japanese, json!([["weight_kg", "number", 0.82], ["country_of_origin", "string", "日本"]]));
    assert_values(JACKET, json!([["preis", "number", 89.5], ["Gewicht", "string", "820 g"], ["価格", "number", 89.5]]));
}

#[test]
fn a_pack_adds_names_and_properties() {
    let folder = tempfile::tempdir().unwrap();
    let pack =
        "{format: 2, locale: en, glossary: {names: {lining: 'inner, liner'}}, properties: {lining: {several: commas}}}";
    std::fs::write(folder.path().join("more.yaml"), pack).unwrap();
    let found = extract_with(&Packs::load(&[folder.path()]).unwrap(), JACKET, &object(json!({"liner": "string"})));
    assert_eq!(found.data, json!({"liner": "Cotton, Wool"}));
}

#[test]
fn reads_dates_and_lengths_of_time() {
    let recipe = r#"<script type=application/ld+json>{"@type": "Recipe", "name": "Barley soup", "recipeYield": ["4", "4 bowls"],
        "author": {"@type": "Person", "name": "Ann Lee"}, "datePublished": "2030-02-01T08:30+0100", "keywords": "soup,winter",
        "prepTime": "PT15M", "totalTime": "PT1H30M", "nutrition": {"calories": "310 calories", "proteinContent": "9.5 g"},
        "recipeIngredient": ["200 g barley", "1 leek"], "recipeInstructions": [{"text": "Chop."}, {"text": "Boil."}]}</script>
        <h1>Barley soup</h1><p>Rest: 1 hr 5 mins</p><p>Cook time: 60 to 75 minutes</p>"#;
    assert_values(
        recipe,
        json!([
            ["servings", "integer", 4], ["prep_time", "integer", 15], ["prepTime", "string", "15 min"],
            ["total_time_hours", "number", 1.5], ["total_time", {"type": "string", "format": "duration"}, "PT1H30M"],
            ["rest_minutes", "integer", 65], ["cook_time", "integer", null], ["tags", array(json!("string")), ["soup", "winter"]],
            ["nutrition", object(json!({"calories": "integer", "protein_g": "number"})), {"calories": 310, "protein_g": 9.5}],
            ["instructions", array(json!("string")), ["Chop.", "Boil."]], ["recipe_name", "string", "Barley soup"],
            ["published_at", {"type": "string", "format": "date-time"}, "2030-02-01T08:30:00+01:00"],
            ["author_name", "string", "Ann Lee"], ["author_email", "string", null], ["author_title", "string", null],
            ["author", {"type": "string", "format": "email"}, null],
        ]),
    );
}

#[test]
fn an_array_is_a_listings_items() {
    let card = |number: usize| {
        let stock = ["<p>Unavailable</p>", "<p>In stock</p><button>Add to cart</button>"][usize::from(number > 0)];
        format!(
            "<li class=card><a href=/p/{number}><img src=/{number}.jpg></a><h3><a href=/p/{number}>Chart number {number}</a></h3><p>£{number}.50</p><p>Scale: {number}000</p>{stock}</li>"
        )
    };
    let html =
        format!("<title>Charts</title><main><h1>Charts</h1><ul>{}</ul></main>", (0..8).map(card).collect::<String>());
    let items = array(
        json!({"product_name": "string", "price": "number", "in_stock": "boolean", "scale": "integer", "link": "string"}),
    );
    let second = json!({"product_name": "Chart number 1", "price": 1.5, "in_stock": true, "scale": 1000, "link": "https://shop.example.com/p/1"});
    let found = extract(&html, &items);
    assert_eq!(
        (found.data.as_array().unwrap().len(), &found.data[0]["in_stock"], &found.data[1]),
        (8, &json!(false), &second)
    );
    let found = extract(
        &html,
        &object(json!({"charts": items, "reviews": items, "price": "number", "prices": array(json!("number"))})),
    );
    assert_eq!((&found.data["charts"][1], &found.data["prices"][2]), (&second, &json!(2.5)));
    let found_links = extract(&html, &object(json!({"product_links": array(json!("string"))})));
    assert_eq!(found_links.data["product_links"][7], "https://shop.example.com/p/7");
    assert_eq!((found.data.get("reviews"), found.data.get("price")), (None, None));
}

#[test]
fn an_array_is_the_table_whose_columns_fit_best() {
    let html = "<h1>Islands</h1><table><tr><th>Name<th>Ferry<th>Day<tr><td>Holm<td>Gull<td>Monday<tr><td>Skerry<td>Tern<td>Friday</table>
        <table><tr><th>Name<th>Inhabitants<th>Area (km²)<tr><td>Holm<td>1,204<td>3.5<tr><td>Skerry<td>—<td>0.2</table>";
    let islands = array(json!({"name": "string", "population": "integer", "area_ha": "number"}));
    assert_values(
        html,
        json!([
            ["islands", islands, [{"name": "Holm", "population": 1204, "area_ha": 350}, {"name": "Skerry", "area_ha": 20}]],
            ["staff", array(json!({"name": "string", "role": "string"})), null],
        ]),
    );
}

#[test]
fn the_column_that_is_called_as_the_items_names_them() {
    let html = "<h1>Fares</h1><table><tr><th>Ferry<th>Price<tr><td><a href=/gull>Gull</a><td>$9<tr><td>Tern<td>$1,029.50</table>";
    let rows = json!([{"name": "Gull", "price": 9, "url": "https://shop.example.com/gull"}, {"name": "Tern", "price": 1029.5}]);
    assert_values(
        html,
        json!([["ferries", array(json!({"name": "string", "price": "number", "url": "string"})), rows]]),
    );
}

#[test]
fn reads_what_pydantic_and_zod_write() {
    let decimal = json!([{"type": "number"}, {"type": "string", "pattern": r"^(?!^[-+.]*$)[+-]?0*\d*\.?\d*$"}]);
    let schema = json!({"prompt": "Get the product", "schema": {
        "$defs": {
            "State": {"enum": ["IN_STOCK", "SOLD_OUT"], "title": "State", "type": "string"},
            "Review": {"properties": {"author": {"type": "string"}}, "required": ["author"], "title": "Review", "type": "object"},
        },
        "properties": {
            "price": {"anyOf": decimal, "title": "Price"},
            "availability": {"allOf": [{"$ref": "#/$defs/State"}]},
            "brand": {"anyOf": [{"type": "string", "minLength": 2}, {"type": "null"}], "default": null},
            "weight": {"type": ["integer", "null"], "exclusiveMinimum": 0},
            "gtin": {"type": "string", "pattern": "^[0-9]{8}$"},
            "reviews": {"items": {"$ref": "#/$defs/Review"}, "type": "array", "maxItems": 1},
        },
        "required": ["price", "gtin"], "additionalProperties": false, "title": "Product", "type": "object",
    }});
    let found = extract(JACKET, &schema);
    assert_eq!(
        found.data,
        json!({"price": 89.5, "availability": "IN_STOCK", "brand": "Northgauge", "weight": 820, "reviews": [{"author": "Ann"}]})
    );
    assert_eq!(found.missing, ["gtin"]);
    assert_eq!(
        Extractor::new(&schema).unwrap().paths(),
        ["price", "availability", "brand", "weight", "gtin", "reviews.*.author"]
    );
}

#[test]
fn a_faulty_schema_is_told_what_is_expected() {
    let deep = (0..40).fold(json!({"type": "string"}), |inner, _| json!({"properties": {"a": inner}}));
    let double = |level: usize| {
        let next = json!({"$ref": format!("#/$defs/{}", level + 1)});
        (level.to_string(), if level < 12 { json!({"properties": {"a": next, "b": next}}) } else { json!({}) })
    };
    for (schema, message) in [
        (json!({"name": "string"}), "give a JSON Schema such as"),
        (json!(["name"]), "JSON Schema"),
        (json!({"prompt": "Get the price"}), "a prompt needs a model"),
        (json!({"properties": {"a": "string"}}), "in the schema of `a`, an object is expected"),
        (json!({"properties": {"a": {"type": "float"}}}), "\"float\" is no type"),
        (json!({"properties": {"a": {"pattern": "("}}}), "no regular expression"),
        (json!({"properties": {"a": {"not": {"const": 1}}}}), "`not` is not supported"),
        (json!({"properties": {"a": {"$ref": "https://example.com/a.json"}}}), "define it under `$defs`"),
        (json!({"properties": {"a": {"$ref": "#"}}}), "holds itself"),
        (deep, "nested more than 32 deep"),
        (json!({"$ref": "#/$defs/0", "$defs": (0..=12).map(double).collect::<Value>()}), "more than 2000 parts"),
    ] {
        let fault = Extractor::new(&schema).err().unwrap().to_string();
        assert!(fault.contains(message), "{fault}");
    }
}
