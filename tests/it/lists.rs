//! Lists: one that exceeds the budget still answers what was asked of it.

use pagelens::{Map, Options, Packs, Snapshot};

/// 300 mugs from 20.00 up. Number 211 is the cheapest, and number 5 only was.
fn map(options: &Options) -> Map {
    let card = |number: usize| {
        let price = match number {
            5 => "<s>€1.00</s> €25.00".to_owned(),
            211 => "<s>€90.00</s> €7.50".to_owned(),
            _ => format!("€{}.00", 20 + number),
        };
        let maker = if number % 100 == 80 { "Kilnworth" } else { "Clayfield" };
        format!("<li><a href=/p/{number}><img src=/{number}.jpg><h2>{maker} mug {number}</h2></a><p>{price}</p></li>")
    };
    let html = format!("<h1>Search results</h1><ul>{}</ul>", (0..300).map(card).collect::<String>());
    let page = Snapshot::from_html(&html, Some("https://shop.example.com/search?q=mug")).unwrap();
    pagelens::map(&page, &Packs::embedded(), options)
}

#[test]
fn one_map_names_the_cheapest_and_the_range() {
    let map = map(&Options::default());
    for part in ["mug 211 — 7.50 (was 90.00)", "more of 300, all from 7.50 to 319.00", "Prices in EUR"] {
        assert!(map.text().contains(part), "{part} is not in\n{}", map.text());
    }
    assert!(!map.text().contains("mug 280"));
    assert_eq!(map.json()["data"]["items"].as_array().unwrap().len(), 300);
}

#[test]
fn items_that_meet_every_target_are_kept() {
    let mut options = Options::default();
    options.budget = 500;
    options.target_brand = Some("kilnworth".into());
    options.target_max_price = Some(250.0);
    let text = map(&options).text().to_owned();
    assert!(["mug 80 —", "mug 180 —", "mug 211 —"].iter().all(|item| text.contains(item)), "{text}");
    assert!(!text.contains("mug 280"), "{text}");

    let mut options = Options::default();
    options.target_product = Some("Mug 299".into());
    assert!(map(&options).text().contains("mug 299 — 319.00"));
}

#[test]
fn cards_without_a_font_size_of_their_own_are_read() {
    let padding = "<i></i>".repeat(30);
    let card =
        |n| format!("<li class=card><a href=/p/{n}><img src=/{n}.jpg><h2>Mug {n}</h2></a>{padding}<p>€{n}</p></li>");
    let cards: String = (1..5).map(card).collect();
    let html = format!("<style>.card {{font-size: 0}}</style><h1>Search results</h1><ul>{cards}</ul>");
    let page = Snapshot::from_html(&html, Some("https://shop.example.com/search?q=mug")).unwrap();
    assert!(pagelens::map(&page, &Packs::embedded(), &Options::default()).text().contains("Mug 4 — 4"));
}

/// Two lists under their headings, each of `count` cards with a rating. The cheapest item is the last.
fn two_lists(count: usize, budget: usize) -> String {
    let list = |heading: &str, wood: &str, first: usize| {
        let card = |n: usize| {
            let link = format!("<a href=/p/{wood}-{n}><img src=/{n}.jpg><h3>{wood} stool {n}</h3></a>");
            format!("<li>{link}<p>€{}</p><p>{wood} rating {n}</p></li>", first - n)
        };
        format!("<h2>{heading}</h2><ul>{}</ul>", (0..count).map(card).collect::<String>())
    };
    let html = format!("<h1>Search results</h1>{}{}", list("New in", "Pine", 900), list("Best sellers", "Oak", 400));
    let mut options = Options::default();
    options.budget = budget;
    let page = Snapshot::from_html(&html, Some("https://shop.example.com/search?q=stool")).unwrap();
    pagelens::map(&page, &Packs::embedded(), &options).text().to_owned()
}

#[test]
fn items_stay_under_their_heading_with_their_details() {
    let text = two_lists(3, 2000);
    let (first, second) = text.split_once("\nList: Best sellers\n").expect(&text);
    assert!(first.contains("\nList: New in\n") && first.ends_with("Pine stool 2 — 898 | Pine rating 2"), "{text}");
    assert!(second.lines().next().unwrap().ends_with("Oak stool 0 — 400 | Oak rating 0"), "{text}");
}

#[test]
fn a_cut_list_says_how_many_of_its_items_are_there() {
    let text = two_lists(80, 500);
    let listed = text.matches("link: Pine stool").count();
    assert!(text.contains(&format!("List: New in ({listed} of 80)\n")), "{text}");
    let (_, second) = text.split_once("List: Best sellers (1 of 80)\n").expect(&text);
    assert!(second.lines().next().unwrap().contains("Oak stool 79 — 321"), "{text}");
}
