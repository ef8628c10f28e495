//! Markdown of every block of small pages.

use crate::Snapshot;
use crate::page::{Document, Marks};

fn markdown(html: &str) -> String {
    let page = Snapshot::from_html(html, Some("https://example.com/docs/")).unwrap();
    let document = Document::new(&page, &Marks::default());
    super::markdown(&document, document.blocks().all().iter())
}

#[test]
fn headings_links_and_emphasis() {
    let html = "<h2>Set up <a href=#set-up>¶</a></h2><p>Read <a href='a (1).html'>the <b>whole </b>guide</a>, <b>tw</b><b>ice</b>, \
        then run <code>a`b</code>.</p><a href=/next><h3>Next</h3><p>On to tuning</p></a>";
    let wanted = "## Set up\n\nRead [the **whole** guide](https://example.com/docs/a%20%281%29.html), **twice**, \
        then run `` a`b ``.\n\n### [Next](https://example.com/next)\n\nOn to tuning\n";
    assert_eq!(markdown(html), wanted);
}

#[test]
fn lists_nest_and_hold_other_blocks() {
    let html = "<ol start=9><li>Boil<ul><li>Lid on</ul><li><p>Pour</p><pre>pour --slow</pre><li><h3>Wait</h3></ol><ul><li>Serve</ul>";
    let wanted = "9. Boil\n   - Lid on\n10. Pour\n\n    ```\n    pour --slow\n    ```\n11. ### Wait\n\n- Serve\n";
    assert_eq!(markdown(html), wanted);
}

#[test]
fn a_quote_stays_one_across_its_paragraphs() {
    assert_eq!(markdown("<blockquote><p>One</p><p>Two</p></blockquote><p>Three"), "> One\n>\n> Two\n\nThree\n");
}

#[test]
fn table_cells_stay_in_their_columns() {
    let html = "<table><tr><th>Size<th colspan=2>Fit<tr><td rowspan=2>M<td>a|b<td><p>96</p><p>cm</p><tr><td>slim<td>92<td>new</table>";
    let wanted = "| Size | Fit |  |  |\n| --- | --- | --- | --- |\n| M | a\\|b | 96 cm |\n| M | slim | 92 | new |\n";
    assert_eq!(markdown(html), wanted);
}

#[test]
fn code_keeps_its_lines_and_language_and_cannot_close_its_fence() {
    let html = "<pre><code class=language-rust>fn <b>main</b>() {\n\tlet a = 1;<br>```\n}</code></pre>";
    assert_eq!(markdown(html), "````rust\nfn main() {\n    let a = 1;\n```\n}\n````\n");
}

#[test]
fn page_text_does_not_become_markup() {
    let html = "<p># one</p><p>---</p><p>[a](b) *c* _d_ snake_case &lt;i></p><p><a href='javascript:go()'>Go</a>";
    assert_eq!(markdown(html), "\\# one\n\n\\---\n\n\\[a\\](b) \\*c\\* \\_d_ snake_case \\<i>\n\nGo\n");
}

#[test]
fn emphasis_that_would_not_parse_is_dropped_and_no_line_starts_a_list() {
    assert_eq!(
        markdown("<p><b>Note:</b>soon<br>1. May!<a href=/a>go</a>"),
        "Note:soon  \n1\\. May\\![go](https://example.com/a)\n"
    );
}

#[test]
fn rows_from_further_down_get_their_tables_heading() {
    let page = Snapshot::from_html("<table><tr><th>Day<th>Tide<tr><td>Mon<td>6<tr><td>Tue<td>7</table>", None).unwrap();
    let document = Document::new(&page, &Marks::default());
    let written = super::markdown(&document, document.blocks().all().iter().skip(2));
    assert_eq!(written, "| Day | Tide |\n| --- | --- |\n| Tue | 7 |\n");
}

#[test]
fn a_marker_gives_an_items_level_number_and_box() {
    let html = "<ol reversed><li>a<ul><li><input type=checkbox checked>b<p>c</ul><li>d</ol><p>e";
    let page = Snapshot::from_html(html, None).unwrap();
    let document = Document::new(&page, &Marks::default());
    let markers: Vec<_> = document.blocks().all().iter().map(|block| block.marker(&document)).collect();
    assert_eq!(markers, ["2. ", "  - [x] ", "", "1. ", ""]);
}

#[test]
fn deep_nesting_is_flattened() {
    assert_eq!(markdown(&format!("{}Deep", "<blockquote>".repeat(50))), format!("{}Deep\n", "> ".repeat(8)));
}
