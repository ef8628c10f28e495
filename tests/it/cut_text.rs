//! A map that has no room for all of a page's text keeps units of meaning whole, and marks each gap where it is.

use std::sync::LazyLock;

use pagelens::{Options, Packs, Snapshot};

static PACKS: LazyLock<Packs> = LazyLock::new(Packs::embedded);

const MORE: &str = "It holds for this run alone, and a later run starts from the stored defaults again.";

fn map_at(url: &str, body: &str, budget: usize) -> String {
    let html = format!("<html lang=en><title>Kiln manual</title><main><h1>Kiln manual</h1>{body}</main>");
    let mut options = Options::default();
    options.budget = budget;
    pagelens::map(&Snapshot::from_html(&html, Some(url)).unwrap(), &PACKS, &options).text().to_owned()
}

fn info_at(url: &str, body: &str, budget: usize) -> String {
    let map = map_at(url, body, budget);
    map.split("\n\n## ").find_map(|section| section.strip_prefix("Info\n")).unwrap_or_default().to_owned()
}

fn info(body: &str, budget: usize) -> String {
    info_at("https://docs.example.com/kiln", body, budget)
}

fn repeated(count: usize, part: impl Fn(usize) -> String) -> String {
    (0..count).map(part).collect()
}

fn prose(count: usize) -> String {
    repeated(count, |n| format!("<p>Firing {n} took the whole of a long afternoon, and went as planned. {MORE}</p>"))
}

/// A unit of one of several shapes, which holds `k{n}a` and `k{n}b`.
fn unit(shape: usize, n: usize) -> String {
    let (a, b) = (format!("k{n}a"), format!("k{n}b"));
    match shape {
        0 => format!("<dl><dt>--{a}</dt><dd><p>Sets how batch {b} is fired before it cools. {MORE}</p></dd></dl>"),
        1 => format!("<p>{MORE} To fire batch {a} at once, open a terminal and enter:</p><pre>kiln fire {b}</pre>"),
        2 => format!("<h2>Batch {a}</h2><p>The batch {b} goes in when the kiln is cold. {MORE}</p>"),
        3 => format!("<p>Take these:</p><ul><li>{a}<li>a shelf that is wide enough for the largest pot<li>{b}</ul>"),
        4 => format!("<div class=spec><div>Width {a}</div><div>{b} cm</div></div>"),
        5 => format!("<p>窯{a}の温度：</p><p>{b}の温度は千二百度まで上げてから、一晩かけてゆっくり下げます。</p>"),
        6 => format!("<table><tr><th>Cone<th>{a}<tr><td>6<td>1222<tr><td>10<td>{b}</table>"),
        _ => format!("<p>Batch {a} went in at dawn with {b}, and came out two days later. {MORE}</p>"),
    }
}

#[test]
fn at_any_budget_no_unit_is_parted_and_no_gap_is_unmarked() {
    const UNITS: usize = 24;
    let mut gaps = 0;
    for seed in 0..40 {
        let mut random = fastrand::Rng::with_seed(seed);
        let body: String = (0..UNITS).map(|n| unit(random.usize(..8), n)).collect();
        let (whole, info) = (info(&body, 5000), info(&body, random.usize(200..900)));
        let at = |n: usize, part: char| info.find(&format!("k{n}{part}"));
        let shown: Vec<usize> = (0..UNITS).filter(|&n| at(n, 'a').or(at(n, 'b')).is_some()).collect();
        assert!(!shown.is_empty(), "seed {seed}:\n{info}");
        for &n in &shown {
            assert!(at(n, 'a').is_some() && at(n, 'b').is_some(), "seed {seed} parts unit {n}:\n{info}");
        }
        for pair in shown.windows(2).filter(|pair| pair[1] > pair[0] + 1) {
            let between = &info[at(pair[0], 'b').unwrap()..at(pair[1], 'a').unwrap()];
            assert!(between.contains('…'), "seed {seed} hides a gap after unit {}:\n{info}", pair[0]);
            gaps += 1;
        }
        assert!(info == whole || info.ends_with("more blocks: use read_page"), "seed {seed}:\n{info}");
    }
    assert!(gaps > 10, "only {gaps} gaps were tried");
}

#[test]
fn a_long_list_is_read_from_its_top_and_counts_the_rest() {
    let item = |n| {
        if n % 2 == 0 { format!("<li>Salt {n}") } else { format!("<li>Glaze {n}, sieved twice and left overnight") }
    };
    let info = info(&format!("<p>The shelf holds these:</p><ul>{}</ul>", repeated(80, item)), 250);
    let shown = info.lines().filter(|line| line.starts_with("- ")).count();
    assert!(
        info.contains("The shelf holds these:\n- Salt 0\n- Glaze 1, sieved twice and left overnight\n- Salt 2\n"),
        "{info}"
    );
    assert!(info.contains(&format!("\n+ {} items left out\n", 80 - shown)), "{info}");
}

#[test]
fn text_far_down_comes_with_its_headings_and_a_row_with_its_columns() {
    let rows = repeated(70, |n| format!("<tr id=cone{n}><td>Cone {n}<td>{}", 600 + n * 10));
    let body =
        format!("{}<h2>Gas</h2>{}<h3>Cones</h3><table><tr><th>Name<th>Degrees{rows}</table>", prose(30), prose(30));
    let info = info_at("https://docs.example.com/kiln#cone60", &body, 160);
    let start = "### Kiln manual\n…\n### Gas\n…\n### Cones\nName | Degrees\n+ 60 rows left out\nCone 60 | 1200\n";
    assert!(info.starts_with(start), "{info}");
}

#[test]
fn a_long_text_starts_at_the_fragment_even_near_its_end() {
    let body = format!("{}<h2 id=cooling>Cooling</h2><p>Leave the door shut until the next morning.</p>", prose(80));
    let info = info_at("https://docs.example.com/kiln#cooling", &body, 2000);
    assert_eq!(info, "### Kiln manual\n…\n### Cooling\nLeave the door shut until the next morning.");
}

#[test]
fn a_panel_keeps_its_tabs_label_however_the_two_are_linked() {
    let tabs = |first: &str, second: &str| {
        format!(
            "{}<ul role=tablist><li role=tab {first}>Gas<li role=tab {second}>Wood</ul>\
             <div><div role=tabpanel id=a><pre>kiln gas</pre></div><div role=tabpanel id=b hidden><pre>kiln wood</pre></div></div>",
            prose(6)
        )
    };
    for body in [tabs("aria-controls=a", "aria-controls=b"), tabs("href=#a", "href=#b"), tabs("", "")] {
        let info = info(&body, 2000);
        assert!(info.ends_with("Tab: Gas\n    kiln gas\n\nTab: Wood\n    kiln wood"), "{info}");
    }
}

#[test]
fn a_list_for_each_size_of_screen_is_shown_once_but_each_plan_keeps_its_own() {
    let list = "<ul><li>Two firings in every week<li>A shelf of your own to dry pots<li>Clay at the trade price</ul>";
    let info = |body: &str, budget| info_at("https://example.com/blog/kiln", body, budget);
    let twice =
        info(&format!("{}<h2>Members</h2><div class=wide>{list}</div><div class=narrow>{list}</div>", prose(6)), 2000);
    assert_eq!(twice.matches("Two firings").count(), 1, "{twice}");
    let plans = info(&format!("{}<h2>Monthly</h2>{list}<h2>Yearly</h2>{list}", prose(6)), 2000);
    assert_eq!(plans.matches("Two firings").count(), 2, "{plans}");
}

#[test]
fn a_question_and_its_answer_stand_once() {
    let answer = "Gloves hang by the door, and you may borrow them for as long as you stay.";
    let entry = |question: &str, answer: &str| {
        format!(r#"{{"@type":"Question","name":"{question}","acceptedAnswer":{{"@type":"Answer","text":"{answer}"}}}}"#)
    };
    let body = format!(
        r#"<script type=application/ld+json>{{"@type":"FAQPage","mainEntity":[{},{}]}}</script>{}<h2>Do I need gloves?</h2><p>{answer}</p>"#,
        entry("Do I need gloves?", answer),
        entry("Is there parking?", "Behind the shed, for two cars at most."),
        prose(6)
    );
    let map = map_at("https://example.com/kiln", &body, 2000);
    for text in ["Do I need gloves?", answer, "Behind the shed"] {
        assert_eq!(map.matches(text).count(), 1, "{text}:\n{map}");
    }
}

#[test]
fn slide_arrows_and_a_comment_form_leave_the_room_to_the_text() {
    let body = format!(
        "<article><div class=carousel><button disabled>Earlier slide</button><button>Later slide</button></div>{}</article>\
         <div id=comments><form><label>Your comment <textarea name=comment></textarea></label><button>Post it</button></form></div>{}",
        prose(60),
        repeated(30, |n| format!("<a href=/firing/{n}>Firing {n}</a> "))
    );
    let map = map_at("https://example.com/blog/kiln", &body, 1200);
    assert!(map.contains("link: Firing 0") && !map.contains(" slide") && !map.contains("Your comment"), "{map}");
}

#[test]
fn a_post_stands_under_its_author_and_votes() {
    let post = |n| {
        format!(
            "<div class=post><span class=vote-count>{}</span><div class=author><a href=/u/potter{n}>potter{n}</a></div>\
             <div class=post-text><p>My firing {n} cracked the shelf as well, right down the middle. {MORE}</p></div></div>",
            n + 2
        )
    };
    let info = info_at("https://forum.example.com/t/cracked-shelf/812", &repeated(30, post), 400);
    let posts: Vec<&str> = info.split("Post by potter").skip(1).collect();
    assert!(posts.len() > 3 && posts.len() == info.matches("My firing").count(), "{info}");
    for post in posts {
        let n: usize = post[..post.find(',').unwrap()].parse().unwrap();
        assert!(post.starts_with(&format!("{n}, votes: {}\nMy firing {n} ", n + 2)), "{info}");
    }
}

#[test]
fn a_rating_does_not_run_into_the_count_beside_it() {
    let info =
        info(&format!("{}<p>Potters rate it <span>4.4</span><a href=#r>159 reviews</a> so far.</p>", prose(3)), 2000);
    assert!(info.contains("4.4 159 reviews"), "{info}");
}
