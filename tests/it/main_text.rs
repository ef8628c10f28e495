//! What stays in and out of the main content of pages that are long enough to be judged block by block.

use std::sync::LazyLock;

use pagelens::{Packs, Snapshot};

static PACKS: LazyLock<Packs> = LazyLock::new(Packs::embedded);

fn plain(language: &str, body: &str) -> String {
    let html = format!("<html lang={language}><title>Station</title><nav><a href=/>Home</a></nav>{body}");
    pagelens::plain(&Snapshot::from_html(&html, Some("https://example.com/blog/station")).unwrap(), &PACKS)
}

fn english(days: std::ops::Range<u32>) -> String {
    let paragraph = |day| {
        format!(
            "<p>On day {day} the crew relaid another length of track, and the foreman said that the sleepers \
             under it were in better order than anyone had dared to hope.</p>"
        )
    };
    days.map(paragraph).collect()
}

fn german(days: std::ops::Range<u32>) -> String {
    let paragraph = |day| {
        format!(
            "<p>Am Tag {day} verlegte die Kolonne ein weiteres Stück Gleis, und der Polier fand die Schwellen \
             darunter in besserem Zustand, als alle zu hoffen gewagt hatten.</p>"
        )
    };
    days.map(paragraph).collect()
}

fn story(inserted: &str, after: &str) -> String {
    let (start, end) = (english(1..6), english(6..10));
    plain("en", &format!("<main><article><h1>Station</h1>{start}{inserted}{end}</article></main>{after}"))
}

#[track_caller]
fn assert_counts(text: &str, counts: &[(&str, usize)]) {
    for (phrase, count) in counts {
        assert_eq!(text.matches(phrase).count(), *count, "{phrase:?} in:\n{text}");
    }
}

const CLOSE: &str = "<p>The first train is due at noon on Friday, and the mayor has promised to be on it.</p>";

#[test]
fn a_story_goes_on_in_a_second_container() {
    let teasers = "<div><h3>More from the valley</h3><ul><li><a href=/a>Market moves to the square</a></ul></div>";
    assert_counts(
        &story("", &format!("{teasers}<div class=article-rest>{CLOSE}</div>")),
        &[("due at noon", 1), ("Market", 0)],
    );

    let second = format!("<article><img src=/a.jpg>{}{CLOSE}</article>", english(10..11));
    assert_counts(&story("", &second), &[("On day", 10), ("due at noon", 1)]);

    let (start, end) = (german(1..9), german(9..11));
    let body = format!(
        "<div class=links><article><h1>Station</h1>{start}</article></div>\
         <aside><h2>Mehr zum Thema</h2><a href=/a>Markt zieht um</a></aside>\
         <section class=teil2><h2>Der letzte Abschnitt</h2>{end}</section><footer>Impressum</footer>"
    );
    assert_counts(&plain("de", &body), &[("Am Tag", 10), ("Markt", 0), ("Impressum", 0)]);
}

#[test]
fn what_follows_a_story_in_other_guise_is_not_its_close() {
    for after in [
        format!("<div class=author-bio>{CLOSE}</div>"),
        format!("<div id=comments><div>{CLOSE}</div></div>"),
        format!("<footer>{CLOSE}</footer>"),
        format!("<div><h3><a href=/b>Trains return</a></h3>{CLOSE}</div>"),
    ] {
        assert_counts(&story("", &after), &[("On day", 9), ("due at noon", 0)]);
    }
}

#[test]
fn captions_and_pointers_amid_a_story_stay_out() {
    let inserted = "<div><img src=/a.jpg><p class=wp-caption-text>The old signal box. Photo: Ada Brook</p></div>\
                    <p>Read also: <a href=/b>Evening buses return in May</a></p>\
                    <p>The foreman would read also the oldest plans, which showed a well under the platform.</p>";
    assert_counts(&story(inserted, ""), &[("On day", 9), ("signal box", 0), ("Evening buses", 0), ("a well under", 1)]);

    let (start, end) = (german(1..6), german(6..10));
    let body = format!(
        "<article><h1>Station</h1>{start}<figure><img src=/a.jpg><figcaption>Das Stellwerk. © Ada Bach</figcaption>\
         </figure><p>Lesen Sie auch: <a href=/b>Der Markt zieht um</a></p>{end}</article>"
    );
    assert_counts(&plain("de", &body), &[("Am Tag", 9), ("Stellwerk", 0), ("Markt", 0)]);
}

#[test]
fn comments_stay_out_though_they_outweigh_the_story() {
    let comments = english(20..60).replace("<p>On day", "<li><p>I recall day");
    let body = format!("<article><h1>Station</h1>{}</article><ol class=commentlist>{comments}</ol>", english(1..8));
    assert_counts(&plain("en", &body), &[("On day", 7), ("I recall", 0)]);
}

const STOPS: &str = "<ul><li>Eastby, with a lift to each platform<li>Millford, by request only<li>Upper Weir</ul>";

#[test]
fn a_list_for_wide_and_narrow_screens_is_read_once() {
    let text = story(&format!("<div class='stops wide'>{STOPS}</div><div class='stops narrow'>{STOPS}</div>"), "");
    assert_counts(&text, &[("Eastby", 1), ("Millford", 1), ("Upper Weir", 1)]);

    let questions = "<h3>Are dogs allowed?</h3><p>Dogs travel free in the last carriage, if they are on a lead.</p>";
    let between = english(30..31);
    let text = story(&format!("<div class=wide>{questions}</div>{between}<section>{questions}</section>"), "");
    assert_counts(&text, &[("Are dogs allowed?", 1), ("last carriage", 1), ("day 30", 1)]);
}

#[test]
fn what_two_things_have_in_common_is_said_of_both() {
    let line = |name| format!("<div class=line><h2>The {name} line</h2>{STOPS}</div>");
    assert_counts(&story(&(line("red") + &line("blue")), ""), &[("Eastby", 2), ("Upper Weir", 2)]);

    let refrain = "<p>And still the rain came down on the valley, as it had since the first of the month.</p>";
    assert_counts(&story(&refrain.repeat(2), ""), &[("still the rain", 2)]);
}

#[test]
fn an_answer_that_a_class_folds_is_read() {
    let hidden = |class| format!("<div class={class} style=display:none>{CLOSE}</div>");
    assert_counts(&story(&hidden("faq__answer"), ""), &[("due at noon", 1)]);
    assert_counts(&story(&hidden("draft"), ""), &[("due at noon", 0)]);
}

#[test]
fn a_recipes_ingredients_are_content_in_a_side_column() {
    let item = |text| format!("<li><label><input type=checkbox> {text}</label></li>");
    let items = ["300 g Mehl", "2 Eier", "Salz"].map(item).concat();
    let body = format!(
        r#"<script type=application/ld+json>{{"@type": "Recipe", "name": "Station"}}</script>
        <main><aside><ul class=ingredient-list>{items}</ul></aside><article><h1>Station</h1>{}</article></main>"#,
        german(1..9)
    );
    assert_counts(&plain("de", &body), &[("300 g Mehl", 1), ("2 Eier", 1), ("Salz", 1)]);
}
