//! Parts of a long page: sections by id or heading, the passages that answer a query, and the outline.

use std::sync::LazyLock;

use pagelens::{Found, LookupError, Options, Packs, PageAnalysis, Snapshot};

static PACKS: LazyLock<Packs> = LazyLock::new(Packs::embedded);

fn on<T>(html: &str, read: impl FnOnce(&PageAnalysis) -> T) -> T {
    let page = Snapshot::from_html(html, Some("https://example.com/docs/tap")).unwrap();
    read(&PageAnalysis::new(&page, &PACKS, &Options::default()))
}

fn search(html: &str, query: &str) -> Found {
    on(html, |page| page.search(query).unwrap())
}

fn best(html: &str, query: &str) -> String {
    search(html, query).passages[0].to_string()
}

fn section(html: &str, name: &str) -> String {
    on(html, |page| page.section(name).unwrap())
}

/// Paragraphs that make a section long, and match no query.
fn padding(count: usize) -> String {
    let paragraph =
        |n| format!("<p>Remark {n} concerns brass fittings, which tarnish slowly in most kitchens near a coast.");
    (0..count).map(paragraph).collect()
}

fn manual() -> String {
    let padding = padding(12);
    format!(
        "<nav><a href=#tap.Valve.close>tap.Valve.close</a> <a href=#care>Care</a></nav><main><h1>Tap</h1>{padding}
        <section id=valves><h2>Valves<a href=#valves>¶</a></h2><p>Call <code>tap.Valve.close</code> before you leave.{padding}
        <dl><dt id=tap.Valve>class tap.Valve(bore)<dd><p>A quarter turn.
          <dl><dt id=tap.Valve.close>close(slowly)<dd><p>Stops the flow.<p>Raises nothing.
          <dt id=tap.Valve.closed>closed<dd>Whether it is shut.</dl></dl>
        <h3>Examples</h3><p>Turn it left.</section>
        <h2 id=care>2. Care</h2>{padding}<p>To descale the spout, run:</p><pre>tap soak --vinegar</pre>{padding}
        <h3>Examples</h3><p>Wipe it dry.
        <h2 id=größe>Options</h2><dl><dt>-f<dt>--force<dd>Turns past the stop.<dt>--force-gently<dd>Turns with a cloth.
        <dt>-F<dd>Reports in Fahrenheit.</dl></main><footer><p>Our telephone is 0100 200 300.</footer>"
    )
}

#[test]
fn the_id_of_a_heading_or_its_box_gives_the_whole_section() {
    for name in ["#care", "care", "h2#care", "[id='care']", "https://example.com/docs/tap#care", "Care", "## 2. Care"] {
        let text = section(&manual(), name);
        assert!(text.starts_with("## 2. Care") && text.ends_with("Wipe it dry."), "{name}: {text}");
    }
    assert!(section(&manual(), "#valves").ends_with("Turn it left."));
    assert!(section(&manual(), "#gr%C3%B6%C3%9Fe").ends_with("Reports in Fahrenheit."));
    let wrapped = "<div><h2><span id=a>Birth</span></h2><a href=/edit>edit</a></div><p>In a barn.</p>\
        <div><h3>Twin</h3></div><p>None.</p><div><h2>Death</h2></div><p>At sea.</p>";
    let text = section(wrapped, "#a");
    assert!(text.contains("In a barn.") && text.ends_with("None."), "{text}");
}

#[test]
fn a_term_comes_with_its_description() {
    let text = section(&manual(), "#tap.Valve.close");
    assert!(text.contains("close(slowly)") && text.ends_with("Raises nothing.") && !text.contains("shut"), "{text}");
    let text = section(&manual(), "--force");
    assert!(text.contains("-f") && text.ends_with("Turns past the stop."), "{text}");
    let folded = "<details><summary id=q>Is it safe?</summary><p>Yes, below 60 °C.</details><p>Other text.";
    assert!(section(folded, "#q").ends_with("Yes, below 60 °C."));
}

#[test]
fn an_anchor_gives_what_follows_it() {
    let html = "<p>Before.</p><a name=one></a><p>First.</p><p>Still first.</p><p><a name=two><b>Two</b></a></p><p>Second.</p>\
        <span id=old></span><h2>Three</h2><p>Third.</p>";
    assert!(section(html, "#one").ends_with("\n\nFirst.\n\nStill first."));
    assert!(section(html, "#two").ends_with("\n\n**Two**\n\nSecond."));
    assert_eq!(section(html, "#old"), "## Three\n\nThird.");
}

#[test]
fn other_selectors_give_only_what_they_pick() {
    assert_eq!(section(&manual(), "h3"), "### Examples\n\n### Examples");
    assert_eq!(section("<h2>Summary</h2><p>Short.<details><summary>More</summary>Long.</details>", "summary"), "More");
    let table = "<table><tr><th>Bore<th>Flow<tr><td>15<td>9<tr id=wide><td>22<td>20</table>";
    assert_eq!(section(table, "#wide"), "| Bore | Flow |\n| --- | --- |\n| 22 | 20 |");
}

#[test]
fn twin_headings_are_told_apart_by_their_paths() {
    let both = section(&manual(), "Examples");
    assert!(
        both.contains("In: Tap > Valves > Examples\n") && both.contains("In: Tap > 2. Care > Examples\n"),
        "{both}"
    );
    assert_eq!(section(&manual(), "Care > Examples"), "### Examples\n\nWipe it dry.");
}

#[test]
fn a_box_inside_a_section_does_not_end_it() {
    let html = "<main><h2 id=a>Tides</h2><p>High at six.</p><aside><h2>Advert</h2><p>Buy oars.</p></aside><p>Low at noon.</p></main><p>Imprint";
    assert!(section(html, "#a").ends_with("Low at noon."));
    assert_eq!(search(html, "noon").passages[0].path, ["Tides"]);

    let long = "Mind the weed on the slipway, which is as slippery as ice for an hour after the water has left it.";
    let html =
        format!("<h2 id=a>Tides</h2><p>High at six.</p><div><h2>Note</h2><p>{long}</p></div><p>Low at noon.</p>");
    assert!(section(&html, "#a").ends_with("Low at noon.") && section(&html, "Note").ends_with(long));

    let numbered = "<ol><li><h2>Oars</h2></ol><p>Ash is best.</p><ol start=2><li><h2>Sails</h2></ol><p>Tan them.</p>";
    assert!(section(numbered, "Oars").ends_with("Ash is best."));
}

#[test]
fn a_part_that_is_not_there_is_an_error() {
    let html = "<h2>Table of contents</h2><p>None.<div id=draft hidden>Secret</div><div id=status></div><p>Last.";
    let error = |name| on(html, |page| page.section(name).unwrap_err());
    assert_eq!([error("#nope"), error("table"), error(".contents")], [const { LookupError::NoSuchPart }; 3]);
    assert_eq!([error("#draft"), error("#status")], [const { LookupError::NoText }; 2]);
    assert!(matches!(error("<<"), LookupError::NoSelector(_)));
}

#[test]
fn an_identifier_finds_its_entry_before_any_mention() {
    for query in ["tap.Valve.close", "close()", "`tap.Valve.close`"] {
        let found = search(&manual(), query);
        let entry = &found.passages[0];
        assert_eq!(entry.path, ["Tap", "Valves", "class tap.Valve(bore)", "close(slowly)"], "{query}");
        assert_eq!(entry.id.as_deref(), Some("tap.Valve.close"));
        assert!(
            entry.markdown.ends_with("Raises nothing.") && found.passages[1..].iter().all(|rest| !rest.is_strong())
        );
    }
    let answers = ["--force", "--force-gently", "-f", "-F"].map(|flag| best(&manual(), flag));
    for (answer, end) in answers.iter().zip(["the stop.", "a cloth.", "the stop.", "Fahrenheit."]) {
        assert!(answer.ends_with(end), "{answer}");
    }
}

#[test]
fn a_passage_keeps_its_command_and_marks_its_gaps() {
    let wanted =
        "In: Tap > 2. Care (#care)\n\n[…]\n\nTo descale the spout, run:\n\n```\ntap soak --vinegar\n```\n\n[…]";
    assert_eq!(best(&manual(), "How do I descale it?"), wanted);
    assert_eq!(best(&manual(), "vinegar"), wanted);
}

#[test]
fn a_row_keeps_its_header_and_a_label_its_value() {
    let rows: String = (10..60).map(|bore| format!("<tr><td>T-{bore}<td>{bore} mm<td>{} l", bore * 3)).collect();
    let html = format!("<h1>Sizes</h1><table><tr><th>Model<th>Bore<th>Flow{rows}</table>");
    let wanted = "| Model | Bore | Flow |\n| --- | --- | --- |\n| T-42 | 42 mm | 126 l |\n\n[… 2 of the table's 51 rows are shown]";
    assert!(best(&html, "flow of T-42").contains(wanted), "{}", best(&html, "flow of T-42"));

    let facts = "<div><div>Height</div><div>31 cm</div></div><div><div>Weight</div><div>2 kg</div></div>";
    let text = best(&format!("<h1>Tap</h1>{}<div>{facts}</div>", padding(12)), "weight");
    assert!(text.ends_with("[…]\n\nWeight\n\n2 kg"), "{text}");
}

#[test]
fn a_heading_counts_for_the_text_under_it() {
    let part = |name, days| format!("<h2>{name}</h2>{}<p>Delivery takes {days} days.", padding(9));
    let html = format!("<h1>Shop</h1>{}{}{}", part("Norway", 4), part("Iceland", 9), part("Denmark", 2));
    assert!(best(&html, "delivery to Iceland").contains("takes 9 days"), "{}", best(&html, "delivery to Iceland"));
}

#[test]
fn text_outside_the_main_content_is_searched_and_hidden_text_is_not() {
    let passage = &search(&manual(), "telephone").passages[0];
    assert!(!passage.is_main && passage.markdown.contains("0100 200 300") && passage.path.is_empty(), "{passage}");
    assert!(search("<p>Open<p hidden>Password", "password").passages.is_empty());
}

#[test]
fn any_script_is_searched() {
    for (language, texts, query) in [
        ("ja", ["送料は全国一律五百円です。", "返品の期限は到着から十四日です。"], "返品はいつまでできますか"),
        ("zh", ["全国运费一律十元。", "收货后十四天内可以退货。"], "怎么退货？"),
        ("ko", ["배송비는 삼천 원입니다.", "반품은 열흘 안에 신청하세요."], "반품 기간"),
        ("th", ["ค่าจัดส่งห้าสิบบาท", "คืนสินค้าได้ภายในเจ็ดวัน"], "คืนสินค้า"),
        ("ru", ["Доставка стоит сто рублей.", "Для возврата нужен чек."], "как сделать возврат"),
        ("de", ["Der Versand ist frei.", "Die Rückgabefrist beträgt 14 Tage."], "Wie lang ist die Frist?"),
        ("ar", ["الشحن مجاني دائما.", "يمكن الإرجاع خلال أسبوع."], "إرجاع"),
    ] {
        let html = format!("<html lang={language}><h2>1</h2><p>{}<h2>2</h2><p>{}", texts[0], texts[1]);
        let found = search(&html, query);
        assert_eq!(found.passages.iter().map(|passage| &passage.markdown).collect::<Vec<_>>(), [texts[1]], "{query}");
    }
}

#[test]
fn what_the_page_lacks_is_named() {
    let found = search(&manual(), "what is the zebra for?");
    assert_eq!((found.passages.len(), found.missing), (0, vec!["zebra".to_owned()]));
    assert_eq!(search(&manual(), "descale kettle").missing, ["kettle"]);
    assert_eq!(search("<p>全国运费一律十元。", "运费保险").missing, ["保险"]);
    assert!(on("<p>Tap", |page| matches!(page.search("  "), Err(LookupError::Query { .. }))));
}

#[test]
fn the_outline_gives_ids_that_lead_to_their_sections() {
    on(&manual(), |page| {
        let entries = page.outline().entries;
        let listed: Vec<_> = entries.iter().map(|entry| (entry.depth, &*entry.title, entry.id.as_deref())).collect();
        assert_eq!(listed[1..3], [(1, "Valves", Some("valves")), (2, "class tap.Valve(bore)", Some("tap.Valve"))]);
        assert!(entries[0].tokens > entries[1].tokens && entries[1].tokens > 200 && entries[2].tokens < 50);
        for entry in entries.iter().filter(|entry| entry.id.is_some()) {
            let text = page.section(&format!("#{}", entry.id.as_ref().unwrap())).unwrap();
            assert!(text.lines().next().unwrap().contains(&entry.title), "{entry:?}: {text}");
        }
    });
}

#[test]
fn no_markup_and_no_query_makes_it_panic() {
    let markup = "<h1>|<h2 id=a>|</h2>|<h3>|<dl>|<dt id=b>|<dd>|</dl>|<details>|<summary>|</details>|<table>|<tr>|<td>|<th>|\
        </table>|<ul>|<li>|<a name=c>|</a>|<span id=d></span>|<aside>|</aside>|<section>|</section>|<pre>|<p>|<br>|\
        <div hidden>|</div>|tap |Tap: |水道|İ|--f |a.b(c) |¶";
    let words = "tap|水|水道|İ|--f|a.b|#a|#b|#c|#d|\"| |>| > |…|(|-|\u{301}|li|。";
    let [markup, words] = [markup, words].map(|all| all.split('|').collect::<Vec<_>>());
    let mut rng = fastrand::Rng::with_seed(5);
    let mut join =
        |parts: &[&str], most| (0..rng.usize(..most)).map(|_| parts[rng.usize(..parts.len())]).collect::<String>();
    let mut passages = 0;
    for _ in 0..150 {
        on(&format!("<body>{}", join(&markup, 60)), |page| {
            assert!(page.outline().entries.iter().all(|entry| entry.tokens > 0));
            for asked in (0..12).map(|_| join(&words, 4)) {
                passages += page.search(&asked).map_or(0, |found| found.passages.len());
                drop(page.section(&asked));
            }
        });
    }
    assert!(passages > 200, "{passages}");
}
