//! Extraction by examples: what is learnt from one or two pages must hold on a site's others.

use pagelens::{Example, Extraction, Extractor, Options, Packs, PageAnalysis, Snapshot};
use serde_json::{Value, json};

use crate::program::pagelens;

fn snapshot(html: &str) -> Snapshot {
    Snapshot::from_html(html, Some("https://pots.example/")).unwrap()
}

fn try_learning(examples: &[(&str, Value)]) -> Result<Extractor, String> {
    let pages: Vec<_> = examples.iter().map(|(html, _)| snapshot(html)).collect();
    let pages: Vec<_> =
        pages.iter().map(|page| PageAnalysis::new(page, &Packs::embedded(), &Options::default())).collect();
    let examples: Vec<_> =
        pages.iter().zip(examples).map(|(page, (_, values))| Example::new(page, values).unwrap()).collect();
    Extractor::learn(&examples).map_err(|cause| cause.to_string())
}

fn extract(extractor: &Extractor, html: &str) -> Extraction {
    extractor.extract(&PageAnalysis::new(&snapshot(html), &Packs::embedded(), &Options::default())).unwrap()
}

/// The data of `other`, by what one page teaches.
#[track_caller]
fn carried(page: &str, values: Value, other: &str) -> Value {
    extract(&try_learning(&[(page, values)]).unwrap(), other).data
}

fn site(main: &str) -> String {
    format!("<html lang=en><meta name=author content=ann><nav><a href=/>Home</a></nav> <div class=frame>{main}</div>")
}

fn pot(name: &str, price: &str, (state, stock): (&str, &str), facts: &str) -> String {
    site(&format!(
        "<article class=pot><div class=summary><h1>{name}</h1> {price} <p class='{state} supply'>{stock}</p></div>
         <div class=story><p>Thrown by hand.</p></div> <table class=facts>{facts}</table> <div class=opinions>None yet</div>
         </article> <aside class=others><h2>Related products</h2><a href=/jug>Jug</a> <p class=cost>£7.00</p></aside>"
    ))
}

fn teapot() -> String {
    let facts = "<tr><th>Glaze<td>Celadon <tr><th>Code<td>0071 <tr><th>Fired<td><time datetime=2024-03-09T10:00Z>9 March</time>";
    pot("Tall Teapot", "<p class=cost>£1,042.50</p>", ("instock", "In stock (20 available)"), facts)
}

fn cup() -> String {
    let facts = "<tr><th>Code<td>0072 <tr><th>Fired<td><time datetime=2023-12-01T10:00Z>1 December</time>";
    pot("Cup", "<p class=cost><del>£12.00</del> £9.50</p>", ("instock", "In stock (3 available)"), facts)
}

fn bowl() -> String {
    pot("Bowl", "", ("gone", "Back in 6 weeks"), "<tr><th>Glaze<td>Ash")
}

fn issue(number: u32, title: &str, author: &str, is_open: bool, labels: &[&str]) -> String {
    let (colour, state) = if is_open { ("green", "Open") } else { ("red", "Closed") };
    let labels: String = labels.iter().map(|label| format!("<a href=/l><span class=clip>{label}</span></a>")).collect();
    site(&format!(
        "<div id=issue-{number} class=ticket><h1>{title} <span class=index>#{number}</span></h1>
         <div class=about><div class='{colour} pill'>{state}</div> <span class=when>opened by <a href=/{author}>{author}</a></span></div>
         <div class=side><div class=tags>{labels}</div> <p class=goal><span class=clip>v2</span></p></div></div>"
    ))
}

fn tracker(rows: &[(u32, &str, &str, bool, &[&str])]) -> String {
    let row = |(number, title, author, is_open, labels): &(u32, &str, &str, bool, &[&str])| {
        let labels: String =
            labels.iter().map(|label| format!("<a href=/l><span class=clip>{label}</span></a>")).collect();
        format!(
            "<div class='entry {}' id=row-{number}><svg class='icon icon-{}'></svg>
             <div class=head><a class=subject href=/t/{number}>{title}</a> <span class=tags>{labels}</span></div>
             <div class=foot><a class=index href=/t/{number}>#{number}</a> by <a href=/{author}>{author}</a>
             <a class=goal href=/g><span class=clip>v2</span></a></div></div>",
            if number % 2 == 0 { "even" } else { "odd" },
            if *is_open { "opened" } else { "closed" },
        )
    };
    site(&format!("<h1>Tickets</h1> <div id=tickets>{}</div>", rows.iter().map(row).collect::<String>()))
}

fn tickets() -> String {
    tracker(&[
        (7, "Lid rattles again", "ann", true, &["bug", "help wanted"]),
        (6, "=1+1 🫖", "bo", false, &[]),
        (5, "Lid rattles", "ann", true, &["docs"]),
        (4, "See #7", "cy", true, &["bug"]),
    ])
}

#[test]
fn one_page_gives_the_others_by_names_labels_and_parts_of_texts() {
    let values = json!({"name": "Tall Teapot", "price": "1042.50", "left": "20", "glaze": "Celadon", "my code": "0071", "fired": "2024-03-09"});
    let extractor = try_learning(&[(&teapot(), values.clone())]).unwrap();
    assert_eq!(extract(&extractor, &teapot()).data, values);
    let cup = extract(&extractor, &cup());
    assert_eq!(
        cup.data,
        json!({"name": "Cup", "price": "9.50", "left": "3", "my code": "0072", "fired": "2023-12-01"})
    );
    assert_eq!(cup.missing, ["glaze"]);
    // Neither the jug's price nor the number of weeks stands in.
    assert_eq!(extract(&extractor, &bowl()).data, json!({"name": "Bowl", "glaze": "Ash"}));
}

#[test]
fn values_are_found_as_people_type_them() {
    for price in ["1042.5", "1,042.50", "1042,50", " 1.042,50 "] {
        let values = json!({"name": " tall  TEAPOT", "price": price, "fired": "9 March 2024"});
        assert_eq!(
            carried(&teapot(), values, &cup()),
            json!({"name": "Cup", "price": "9.50", "fired": "2023-12-01"}),
            "{price}"
        );
    }
    assert_eq!(
        carried(&teapot(), json!({"price": "£1,042.50", "left": 20}), &cup()),
        json!({"price": "£9.50", "left": 3})
    );
    let page = |name: &str| site(&format!("<h1>{name}</h1> <p class=note>Fine</p>"));
    assert_eq!(carried(&page("Zoë’s café"), json!({"name": "Zoe's cafe"}), &page("Bar")), json!({"name": "Bar"}));
}

#[test]
fn no_rule_holds_the_examples_id_or_state() {
    assert_eq!(
        carried(&bowl(), json!({"stock": "Back in 6 weeks"}), &cup()),
        json!({"stock": "In stock (3 available)"})
    );
    assert_eq!(
        carried(&cup(), json!({"stock": "In stock (3 available)"}), &bowl()),
        json!({"stock": "Back in 6 weeks"})
    );
    let values = json!({"title": "Lid rattles", "n": "7", "status": "open", "by": "ann", "labels": "bug, docs"});
    assert_eq!(
        carried(
            &issue(7, "Lid rattles", "ann", true, &["bug", "docs"]),
            values,
            &issue(12, "See #7", "bo", false, &["x"])
        ),
        json!({"title": "See #7", "n": "12", "status": "Closed", "by": "bo", "labels": ["x"]})
    );
}

#[test]
fn a_name_twice_beside_a_title_is_one_field_with_several_values() {
    let values = json!({"title": "Lid", "labels": ["bug", "docs"]});
    let data = carried(
        &issue(7, "Lid", "ann", true, &["bug", "docs"]),
        values,
        &issue(8, "Spout", "bo", true, &["a", "b", "c"]),
    );
    assert_eq!(data, json!({"title": "Spout", "labels": ["a", "b", "c"]}));
}

#[test]
fn a_page_of_another_kind_gives_nothing() {
    let extractor = try_learning(&[(&teapot(), json!({"name": "Tall Teapot", "price": "1042.50"}))]).unwrap();
    let home = extract(&extractor, &site("<div class=summary><h1>Welcome</h1></div> <p class=cost>£7.00</p>"));
    assert_eq!((home.data, home.missing), (json!({}), vec!["name".to_owned(), "price".to_owned()]));

    let bare = |name: &str, rest: &str| format!("<main><h1>{name}</h1> {rest}</main>");
    let (pot, about) = (bare("Teapot", "<p class=cost>£4</p>"), bare("About us", "<p>We pot.</p>"));
    assert_eq!(carried(&pot, json!({"name": "Teapot"}), &about), json!({}));
    assert_eq!(carried(&pot, json!({"name": "Teapot"}), &bare("Cup", "<p class=cost>£2</p>")), json!({"name": "Cup"}));

    let elsewhere =
        site("<div class=news><div class=entry><div class=head><a class=subject href=/n>Kiln</a></div></div></div>");
    assert_eq!(carried(&tickets(), json!({"title": ["Lid rattles", "See #7"]}), &elsewhere), json!([]));
}

#[test]
fn embedded_data_and_addresses_are_read() {
    let page = |name: &str, code: &str| {
        site(&format!(
            r#"<script type=application/ld+json>{{"@type": "Product", "name": "{name}", "gtin": "{code}"}}</script>
            <h1>{name}</h1> <div class=picture><img src=/{code}.jpg></div> <a class=manual href=/m/{code}>Manual</a>"#
        ))
    };
    let values = |code: &str| json!({"ean": code, "photo": format!("https://pots.example/{code}.jpg"), "pdf": format!("https://pots.example/m/{code}")});
    assert_eq!(
        carried(&page("Teapot", "4006381333931"), values("4006381333931"), &page("Cup", "5012345678900")),
        values("5012345678900")
    );
}

#[test]
fn two_pages_that_are_laid_out_differently_give_a_rule_each() {
    let plain = |maker: &str| site(&format!("<h1>Pot</h1> <p class=text>Fine</p> <span class=maker>{maker}</span>"));
    let famous = |maker: &str| site(&format!("<h1>Pot</h1> <p class=text>Fine</p> <h2 class=studio>{maker}</h2>"));
    let extractor =
        try_learning(&[(&plain("Ann"), json!({"by": "Ann"})), (&famous("Leach"), json!({"by": "Leach"}))]).unwrap();
    assert_eq!(
        [plain("Bo"), famous("Rie")].map(|page| extract(&extractor, &page).data),
        [json!({"by": "Bo"}), json!({"by": "Rie"})]
    );
}

#[test]
fn two_rows_give_all_rows_with_their_own_fields() {
    let values = json!({
        "title": ["Lid rattles again", "Lid rattles"], "number": ["7", "5"], "by": ["ann", "ann"], "state": ["open", "open"],
        "labels": ["bug; help wanted", "docs"], "url": ["https://pots.example/t/7", "https://pots.example/t/5"],
    });
    let rows = carried(&tickets(), values, &tickets());
    assert_eq!(rows.as_array().unwrap().len(), 4);
    assert_eq!(rows[0]["labels"], json!(["bug", "help wanted"]));
    assert_eq!(
        rows[1],
        json!({"title": "=1+1 🫖", "number": "6", "by": "bo", "state": "closed", "labels": [], "url": "https://pots.example/t/6"})
    );
    assert_eq!((&rows[3]["number"], &rows[3]["state"]), (&json!("4"), &json!("open")));
}

#[test]
fn a_name_given_once_belongs_to_the_row_that_has_it() {
    let rows = carried(&tickets(), json!({"title": ["=1+1 🫖", "Lid rattles"], "label": "docs"}), &tickets());
    let labels: Vec<_> = rows.as_array().unwrap().iter().map(|row| &row["label"]).collect();
    assert_eq!(json!(labels), json!([["bug", "help wanted"], [], ["docs"], ["bug"]]));
}

#[test]
fn rows_may_be_lines_of_a_table_runs_of_siblings_cells_of_a_grid_or_records() {
    let table = site("<table><tr><th>Town<th>Kilns <tr><td>Leeds<td>4 <tr><td>York<td> <tr><td>Hull<td>9</table>");
    let towns = json!([{"town": "Leeds", "n": "4"}, {"town": "York"}, {"town": "Hull", "n": "9"}]);
    let values = json!({"town": ["Leeds", "Hull"], "n": ["4", "9"]});
    assert_eq!(carried(&table, values.clone(), &table), towns);
    assert_eq!(
        carried(&table, json!({"town": ["Leeds", "York"]}), &table),
        json!([{"town": "Leeds"}, {"town": "York"}, {"town": "Hull"}])
    );

    let terms = site("<dl><dt>Leeds<dd>4 <dt>York <dt>Hull<dd>9</dl>");
    assert_eq!(carried(&terms, values.clone(), &terms), towns);

    let card = |town, n| format!("<div class=card><h3>{town}</h3><b>{n}</b></div>");
    let grid = site(&format!(
        "<div class=line>{}{}</div><div class=line>{}</div>",
        card("Leeds", "4"),
        card("York", ""),
        card("Hull", "9")
    ));
    assert_eq!(carried(&grid, values.clone(), &grid), towns);

    let data = site(
        r#"<script id=state type=application/json>{"list": [{"at": {"t": "Leeds"}, "k": 4}, {"at": {"t": "York"}}, {"at": {"t": "Hull"}, "k": 9}]}</script>"#,
    );
    assert_eq!(carried(&data, values, &data), towns);
}

#[test]
fn a_filter_in_a_link_and_a_shared_class_do_not_stand_in_for_a_rows_value() {
    let row = |title: &str, icon: &str, filter: &str, links: &str| {
        format!(
            "<div class='entry inline'><i class='icon-{icon}'></i> <h3>{title}</h3>
             <span class='labels inline'><a href='?state={filter}&tag=x'>bug</a></span> <p>{links}</p></div>"
        )
    };
    let goal = "<a class='goal inline' href=/g>v2</a>";
    let open = site(&[row("Lid", "opened", "open", goal), row("Spout", "opened", "open", goal)].concat());
    let all = site(&row("Foot", "closed", "all", "<a class='board inline' href=/b>Sprint</a>"));
    let values = json!({"title": ["Lid", "Spout"], "state": ["open", "open"], "milestone": ["v2", "v2"]});
    assert_eq!(carried(&open, values, &all), json!([{"title": "Foot", "state": "closed"}]));
}

#[test]
fn one_label_in_the_example_gives_all_labels_of_other_rows_and_pages() {
    let rows = carried(&tickets(), json!({"title": ["Lid rattles", "See #7"], "tags": ["docs", "bug"]}), &tickets());
    assert_eq!(rows[0]["tags"], json!(["bug", "help wanted"]));
    let (one, two) = (issue(7, "Lid", "ann", true, &["bug"]), issue(8, "Spout", "bo", true, &["help wanted", "docs"]));
    assert_eq!(carried(&one, json!({"tags": "bug"}), &two), json!({"tags": "help wanted, docs"}));
}

#[test]
fn a_value_is_read_where_the_page_states_it_and_not_from_its_history() {
    let page = |author: &str, editor: &str| {
        site(&format!(
            "<script>people = new Map([['ann', 1]])</script> <h1>Lid</h1> <p class=opening>by <a href=/u>{author}</a></p> <div id=event-1 class=event>Edited by
             <a class=author href=/u>{editor}</a></div> <div id=event-2 class=event>Pinned</div>"
        ))
    };
    assert_eq!(carried(&page("ann", "ann"), json!({"author": "ann"}), &page("bo", "cy")), json!({"author": "bo"}));
}

#[test]
fn the_packs_read_a_price_that_a_sale_lays_out_anew() {
    let page = |name: &str, price: &str| {
        site(&format!(
            "<meta property=og:type content=product><main><h1>{name}</h1> {price} <p class=supply>In stock</p>
             <form class=buy action=/cart><button>Add to cart</button></form></main>"
        ))
    };
    let sale = page("Cup", "<div class=offer><del>£12.00</del> <b class=price-now>£9.50</b></div>");
    assert_eq!(
        carried(&page("Jug", "<p class=price>£7.00</p>"), json!({"price": "7"}), &sale),
        json!({"price": "9.50"})
    );
}

#[test]
fn a_cell_is_no_label_of_the_next() {
    let table = |age| site(&format!("<table><tr><td>Lid<td>{age}<td>Pot <tr><td>Spout<td>{age}<td>Jug</table>"));
    let rows = carried(&table("today"), json!({"part": ["Lid", "Spout"], "of": ["Pot", "Jug"]}), &table("long ago"));
    assert_eq!(rows[1], json!({"part": "Spout", "of": "Jug"}));
}

#[test]
fn a_forms_values_are_read_but_no_password() {
    let form = |field: &str| site(&format!("<h1>Edit</h1> <form><input {field}></form>"));
    let data = carried(&form("id=slug value=lid"), json!({"slug": "lid"}), &form("id=slug value=spout"));
    assert_eq!(data, json!({"slug": "spout"}));
    let fault = try_learning(&[(&form("type=password value=hunter2"), json!({"secret": "hunter2"}))]).err().unwrap();
    assert!(fault.contains("is not on"), "{fault}");
}

#[test]
fn a_title_that_other_rows_cut_short_is_read_from_its_attribute() {
    let rows = [("Cup", "Cup"), ("Jug", "Jug"), ("A very tall teapot", "A very ...")];
    let page = site(
        &rows
            .map(|(whole, shown)| format!("<div class=card><h3><a href=/p title='{whole}'>{shown}</a></h3></div>"))
            .concat(),
    );
    assert_eq!(carried(&page, json!({"name": ["Cup", "Jug"]}), &page)[2]["name"], "A very tall teapot");
}

#[test]
fn a_value_that_is_not_there_is_named_with_the_nearest_text() {
    let fault = |page: &str, values| try_learning(&[(page, values)]).err().unwrap();
    let text = fault(&teapot(), json!({"name": "Tall Tepot"}));
    assert!(
        text.contains(r#"`name`, "Tall Tepot", is not on"#) && text.contains(r#"nearest text is "Tall Teapot""#),
        "{text}"
    );
    let text = fault(&tickets(), json!({"title": ["See #7", "Lid ratles again"]}));
    assert!(text.contains(r#"nearest text is "Lid rattles again""#), "{text}");
    let text = fault(&tickets(), json!({"title": ["See #7", "Lid rattles again"], "by": ["bo", "cy"]}));
    assert!(text.contains("not in rows of one list") || text.contains("no rule gives every example"), "{text}");
}

/// A folder with some pages, and the path of a file in it.
fn folder() -> impl Fn(&str) -> String {
    let folder = tempfile::tempdir().unwrap();
    for (name, html) in [("teapot", teapot()), ("cup", cup()), ("bowl", bowl()), ("tickets", tickets())] {
        std::fs::write(folder.path().join(format!("{name}.html")), html).unwrap();
    }
    move |name| folder.path().join(name).to_str().unwrap().to_owned()
}

#[test]
fn examples_come_from_other_pages_by_flags_or_a_file() {
    let at = folder();
    let data = |flags: &[&str]| pagelens(&[&["extract", &at("bowl.html")], flags].concat(), b"").json()["data"].clone();
    let bowl = json!({"name": "Bowl", "url": "Ash"});
    let (teapot, cup) = (at("teapot.html"), at("cup.html"));
    let flags = [
        "--example",
        "name=bowl",
        "--example-page",
        &teapot,
        "--example",
        "url=Celadon",
        "--example-page",
        &cup,
        "--example",
        "name=Cup",
    ];
    assert_eq!(data(&flags), bowl);
    for (name, text) in [
        ("two.csv", "\u{feff}name;Address;url\r\nTall Teapot;teapot.html;Celadon\r\nCup;cup.html;\r\n"),
        ("two.json", r#"[{"page": "teapot.html", "name": "Tall Teapot", "url": "Celadon"}]"#),
        ("two.yaml", "teapot.html: {name: Tall Teapot, url: Celadon}"),
    ] {
        std::fs::write(at(name), text).unwrap();
        assert_eq!(data(&["--examples", &at(name)]), bowl, "{name}");
    }
    let fails = |flags: &[&str], words| pagelens(&[&["extract", &cup], flags].concat(), b"").assert_fails(2, words);
    fails(&["--example", "name=Cup", "--example-page", &teapot], "no --example follows");
    fails(&["--example", "Cup"], "price=42.00");
    fails(&["--example", "name=Cup", "--tables"], "only one of");
    fails(&["--save-pack", &at("pots.yaml")], "nothing to save");
}

#[test]
fn a_saved_pack_gives_the_same_data_in_the_map_and_as_a_request() {
    let at = folder();
    let run = |command: &str, page: &str, flags: &[&str]| {
        pagelens(&[&[command, at(page).as_str(), "--url", "https://pots.example/p"], flags].concat(), b"")
    };
    let (packs, pack, schema) = (at("packs"), at("packs/sites/pots.yaml"), at("pots.json"));
    let examples = ["--example", "name=Celadon", "--example", "Größe in cm=20", "--save-pack", &pack];
    for _ in 0..2 {
        assert_eq!(
            run("extract", "teapot.html", &[&examples[..], &["--save-schema", &schema]].concat()).status,
            Some(0)
        );
    }
    let list = at("packs/sites/tickets.yaml");
    let rows = run(
        "extract",
        "tickets.html",
        &["--example", "Titel ü=See #7", "--example", "Titel ü=Lid rattles", "--save-pack", &list],
    );
    let checked = pagelens(&["rules", "check", "--strict", &packs], b"");
    assert_eq!(checked.status, Some(0), "{}{}", checked.stdout, checked.stderr);

    let map = |page: &str| run("map", page, &["--format", "json", "--packs", &packs]).json()["data"].clone();
    assert_eq!((&map("bowl.html")["name"], &map("cup.html")["Größe in cm"]), (&json!("Ash"), &json!("3")));
    assert_eq!(map("tickets.html")["items"], rows.json()["data"]);
    assert_eq!(run("extract", "tickets.html", &["--schema", &list]).json()["data"], rows.json()["data"]);
    for request in [&pack, &schema] {
        assert_eq!(run("extract", "cup.html", &["--schema", request]).json()["data"], json!({"Größe in cm": "3"}));
    }

    let before = std::fs::read(&pack).unwrap();
    let again = run("extract", "cup.html", &["--example", "name=Cup", "--save-pack", &pack]);
    assert!(again.status != Some(0) && again.stderr.contains("holds other rules"), "{}", again.stderr);
    assert_eq!(std::fs::read(&pack).unwrap(), before);
}
