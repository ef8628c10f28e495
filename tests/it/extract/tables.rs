//! A page's data tables.

use pagelens::{Extraction, Extractor, Options, Packs, PageAnalysis, Snapshot};
use serde_json::{Value, json};

fn extract(html: &str) -> Extraction {
    let page = Snapshot::from_html(html, None).unwrap();
    Extractor::tables().extract(&PageAnalysis::new(&page, &Packs::embedded(), &Options::default())).unwrap()
}

#[track_caller]
fn assert_table(html: &str, columns: &[&str], rows: Value) {
    assert_eq!(extract(html).data, json!([{"columns": columns, "rows": rows}]));
}

#[test]
fn spans_and_header_rows_are_resolved() {
    let found = extract(
        "<table id=fares><caption>Ferry fares</caption>
        <tfoot><tr><th colspan=2>Day pass<td colspan=2>20</tfoot>
        <thead><tr><th rowspan=2>Route<th rowspan=2>Deck<th colspan=2>Fare<tr><th>Adult<th>Child</thead>
        <tbody><tr><th rowspan=9>North<td>Upper<td>8<td rowspan=2>Free<tr><td>Lower<td>6</tbody>
        <tbody><tr><th>South<td colspan=2 rowspan=2>Closed<td>1<tr><th>West</tbody></table>",
    );
    assert_eq!(
        found.data,
        json!([{"caption": "Ferry fares", "columns": ["Route", "Deck", "Fare / Adult", "Fare / Child"], "rows": [
            ["North", "Upper", "8", "Free"], ["North", "Lower", "6", "Free"],
            ["South", "Closed", "Closed", "1"], ["West", "Closed", "Closed", ""], ["Day pass", "Day pass", "20", "20"],
        ]}])
    );
    assert_eq!((&found.sources["0"][..], found.missing.len(), found.notes.len()), ("table#fares", 0, 0));
}

#[test]
fn a_header_is_known_by_its_group_its_cells_or_its_weight() {
    let (body, rows) = ("<tr><td>Oak<td>30<tr><td>Elm<td>25", json!([["Oak", "30"], ["Elm", "25"]]));
    for head in [
        "<thead><tr><td>Tree<td>Height</thead>",
        "<tr><th>Tree<th>Height",
        "<tr><td><b>Tree</b><td><p><strong>He</strong><b>ight</b></p>",
        "<thead><tr><th>Tree<th>Height<tr><td><input><td><input></thead>",
        "<thead><tr><th>Tree<th>Height</thead></table><table>",
    ] {
        assert_table(&format!("<table>{head}{body}</table>"), &["Tree", "Height"], rows.clone());
    }
    assert_table(&format!("<table>{body}</table>"), &[], rows);
}

#[test]
fn row_headers_stay_in_their_rows() {
    assert_table(
        "<table><tr><th>Code<td><tr><th>Mass<td>2 kg<tr><th>Tax<td>0</table>",
        &[],
        json!([["Code", ""], ["Mass", "2 kg"], ["Tax", "0"]]),
    );
    assert_table(
        "<table><tr><td><th>Mon<tr><th scope=row>Noon<td>Soup</table>",
        &["column_1", "Mon"],
        json!([["Noon", "Soup"]]),
    );
}

#[test]
fn names_are_distinct_and_titles_and_repeated_headers_are_no_rows() {
    let head = "<tr><th>Size<th>Size<th>Size_2<th>";
    let found = extract(&format!(
        "<table><tr><th colspan=99>Boots{head}<tr><th colspan=99>Winter<tr><td>1<td>2<td>3<td>4{head}<tr><td>5</table>"
    ));
    assert_eq!(
        found.data,
        json!([{"caption": "Boots", "columns": ["Size", "Size_3", "Size_2", "column_4"],
            "rows": [["Winter", "Winter", "Winter", "Winter"], ["1", "2", "3", "4"], ["5", "", "", ""]]}])
    );
}

#[test]
fn hidden_rows_cells_and_tables_are_left_out_and_no_column_shifts() {
    assert_table(
        "<table hidden><tr><th>A<th>B<tr><td>1<td>2</table>
        <table><tr><th hidden>Id<th>Tree<th>Height<tr hidden><td>0<td>Yew<td>9
        <tr><td style='display:none'>1<td>Oak<span hidden>sort key</span><td>30</table>",
        &["Tree", "Height"],
        json!([["Oak", "30"]]),
    );
    assert_table(
        "<table><tr><th>Tree<th>Age<th>Height<tr><td>Oak<td style='visibility:hidden'>x<td>30</table>",
        &["Tree", "Age", "Height"],
        json!([["Oak", "", "30"]]),
    );
}

#[test]
fn a_table_that_lays_out_a_page_is_none_but_one_inside_it_is() {
    let data = "<table><tr><th>Tree<th>Height<tr><td>Oak<td>30</table>";
    let frame =
        format!("<table><tr><td>Logo<td>Our wood<tr><td><a href=/a>Home</a><td>{data}<tr><td>Imprint<td>2020</table>");
    assert_table(&frame, &["Tree", "Height"], json!([["Oak", "30"]]));
    for layout in [
        "<table role=presentation><tr><td>a<td>b<tr><td>c<td>d</table>",
        "<table><tr><td>Name<td><input value=Ann><td>In full<tr><td>Town<td><input><td>Or village</table>",
        "<table><tr><td><a href=/a>A</a><td><a href=/b>B</a><tr><td><a href=/c>C</a><td><a href=/d>D</a></table>",
        "<table><tr><td colspan=2>Banner<tr><td>Menu<td>Welcome<tr><td colspan=2>Imprint</table>",
        "<table><tr><td>One<tr><td>Two</table>",
    ] {
        let found = extract(layout);
        assert_eq!((found.data, found.missing), (json!([]), vec!["*".to_owned()]), "{layout}");
    }
}

#[test]
fn a_nested_table_lends_no_rows_to_the_one_around_it() {
    let inner = "<table><tr><th>Part<th>Count<tr><td>Leg<td>4</table>";
    let found = extract(&format!("<table><tr><th>Item<th>Parts<tr><td>Desk<td>{inner}</table>"));
    assert_eq!(found.data[0]["rows"], json!([["Desk", "Part Count Leg 4"]]));
    assert_eq!(found.data[1], json!({"columns": ["Part", "Count"], "rows": [["Leg", "4"]]}));
}

#[test]
fn a_grid_is_read_by_its_roles_and_numbers() {
    let cell = |role, column, text| format!("<span role={role} aria-colindex={column}>{text}</span>");
    let row = |number, cells: &[String]| format!("<div role=row aria-rowindex={number}>{}</div>", cells.concat());
    let head =
        row(1, &[cell("columnheader", 1, "Tree"), cell("columnheader", 2, "Age"), cell("columnheader", 3, "Height")]);
    let pinned = row(3, &[cell("rowheader", 1, "Elm")]) + &row(2, &[cell("rowheader", 1, "Oak")]);
    let rest = row(2, &[cell("gridcell", 3, "30"), cell("gridcell", 2, "90")]) + &row(3, &[cell("gridcell", 3, "25")]);
    let found = extract(&format!(
        "<div role=grid aria-label=Trees aria-rowcount=500>{head}<div>{pinned}</div><div>{rest}</div></div>"
    ));
    assert_eq!(
        found.data,
        json!([{"caption": "Trees", "columns": ["Tree", "Age", "Height"], "rows": [["Oak", "90", "30"], ["Elm", "", "25"]]}])
    );
    assert!(found.notes[0].contains("more rows than the page has drawn"), "{:?}", found.notes);
}

#[test]
fn a_cell_gives_its_icon_its_field_and_all_of_a_long_text_but_no_private_value() {
    let long = "word ".repeat(300) + "end";
    assert_table(
        &format!(
            "<table><tr><th>A<th>B<th>C<th>D<tr><td><img alt=Yes src=y.png><td><input value=3><td><input aria-label=PIN value=4711><td>{long}</table>"
        ),
        &["A", "B", "C", "D"],
        json!([["Yes", "3", "••••", long]]),
    );
}

#[test]
fn spans_are_followed_in_a_wide_table() {
    let cells = |tag: &str, count| (0..count).map(|column| format!("<{tag}>{column}")).collect::<String>();
    let found = extract(&format!(
        "<table><tr>{}<tr>{}<td rowspan=2>x<td>y<tr>{}<td>z</table>",
        cells("th", 62),
        cells("td", 60),
        cells("td", 60)
    ));
    assert_eq!(found.data[0]["rows"][1].as_array().unwrap()[59..], [json!("59"), json!("x"), json!("z")]);
}

#[test]
fn hostile_spans_are_bounded_and_a_cut_is_told() {
    assert_table(
        "<table><tr><th colspan=4000000000>A<th>B<tr><td colspan=99999 rowspan=65534>1<td>2</table>",
        &["A", "B"],
        json!([["1", "2"]]),
    );
    let bomb = format!(
        "<table><tr><th>A<th>B<tr><td rowspan=0>{}{}</table>",
        "word ".repeat(20_000),
        "<tr><td>1".repeat(5000)
    );
    let found = extract(&(bomb + "<table><tr><th>Tree<th>Height<tr><td>Oak<td>30</table>"));
    let kept = found.data[0]["rows"].as_array().unwrap().len();
    assert!(
        kept < 500 && found.notes[0].contains(&format!("last {} rows of table 0", 5001 - kept)),
        "{kept} {:?}",
        found.notes
    );
    assert_eq!(found.data[1]["rows"], json!([["Oak", "30"]]));
}
