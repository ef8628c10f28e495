//! `--follow items` and `pages`, and what lists themselves yield.

use super::*;

const NAV: &str = "<header><nav><a href=/>Home</a> <a href=/c/>Shop</a> <a href=/blog>Journal</a> <a href=/about>About</a></nav></header>";

fn framed(title: &str, body: &str) -> Option<Vec<u8>> {
    Some(response(200, HTML, html(title, body).replace("<main>", &format!("{NAV}<main>"))))
}

fn cards(numbers: std::ops::Range<usize>) -> String {
    let card = |n| {
        format!(
            "<li><a href=/p/{n}><img src=/{n}.jpg alt=''></a><h3><a href=/p/{n}>Mug no. {n}</a></h3><p>€{n}.50</p></li>"
        )
    };
    format!("<ul>{}</ul>", numbers.map(card).collect::<String>())
}

/// Mugs 1 to 8 on two pages, jugs 9 to 12, and a journal.
fn shop() -> Server {
    site(|target| match target {
        "/" => framed("Kiln", "<p>We throw pots by hand, and we are glad of your visit.</p>"),
        "/c/" => framed("Our ranges", "<p><a href=/c/mugs>Mugs</a></p><p><a href=/c/jugs>Jugs</a></p>"),
        "/c/mugs" => {
            framed("Mugs", &(cards(1..5) + "<a href=?sort=price>By price</a> <a rel=next href=?page=2>Next</a>"))
        }
        "/c/mugs?page=2" => framed("Mugs", &(cards(5..9) + "<a rel=prev href=?page=1>Previous</a>")),
        "/c/jugs" => framed("Jugs", &cards(9..13)),
        "/about" => framed("About us", "<p>We began in a shed.</p>"),
        "/blog" => {
            let post =
                |n| format!("<article><h2><a href=/post/{n}>How we fire kiln {n}</a></h2><p>Slowly.</p></article>");
            framed("Journal", &(1..7).map(post).collect::<String>())
        }
        _ if target.starts_with("/post/") => {
            framed(&format!("On {target}"), "<article><p>We fire it slowly.</p></article>")
        }
        _ => number_in(target, "/p/").and_then(|n| {
            let related = format!("<section><h2>Related products</h2>{}</section>", cards(9..13));
            framed(&format!("Mug no. {n}"), &format!("<p class=price>€{n}.50</p><button>Add to cart</button>{related}"))
        }),
    })
}

fn products(numbers: std::ops::Range<usize>) -> Vec<String> {
    sorted(numbers.map(|number| format!("/p/{number}")))
}

#[test]
fn a_category_gives_its_items_and_nothing_else() {
    let shop = shop();
    assert_eq!(written(&crawl(&shop.url("/c/mugs"), &["--follow", "items"])), products(1..9));
    assert_eq!(["/about", "/c/mugs?sort=price", "/c/mugs?page=1", "/p/9"].map(|own| shop.requests_for(own)), [0; 4]);
    assert_eq!(written(&crawl(&shop.url("/c/mugs"), &["--follow", "pages"])), ["/c/mugs", "/c/mugs?page=2"]);
    assert_eq!(written(&crawl(&shop.url("/blog"), &["--follow", "items"])).len(), 6);
}

#[test]
fn a_home_page_and_a_category_of_categories_lead_to_every_product() {
    let shop = shop();
    for start in ["/", "/c/"] {
        assert_eq!(written(&crawl(&shop.url(start), &["--follow", "items"])), products(1..13), "{start}");
    }
    assert_eq!(written(&crawl(&shop.url("/"), &["--type", "Product-Detail"])), products(1..13));
}

#[test]
fn an_extraction_gives_a_row_for_each_item_and_none_for_an_empty_page() {
    let schema = r#"{"fields": {"name": "css('main:has(.price) h1').text()", "price": "css('.price').money()"}}"#;
    let ran = crawl(&shop().url("/"), &["--schema", schema, "--columns", "name,price"]);
    assert_eq!(sorted(ran.stdout.lines().skip(1)), sorted((1..13).map(|n| format!("Mug no. {n},{n}.50"))));
    assert_says(&ran, "empty: 13");
}

#[test]
fn an_extraction_of_rows_takes_them_from_the_lists_pages() {
    let shop = shop();
    let schema = r#"{"each": "css('main li')", "fields": {"name": "it.css('h3').text()"}}"#;
    let ran = crawl(&shop.url("/c/mugs"), &["--follow", "items", "--schema", schema, "--columns", "name"]);
    assert_eq!(sorted(ran.stdout.lines().skip(1)), sorted((1..9).map(|n| format!("Mug no. {n}"))));
    assert_eq!(shop.requests_for("/p/1"), 0);
}

#[test]
fn a_pager_that_repeats_its_last_page_ends_there() {
    let site = site(|target| {
        let number = number_in(target, "/mugs?page=")?;
        let first = number.min(2) * 20;
        page(
            "Mugs",
            &format!("{}<p>Page {number}</p><a rel=next href=?page={}>Next</a>", cards(first..first + 4), number + 1),
        )
    });
    assert_eq!(written(&crawl(&site.url("/mugs?page=1"), &["--follow", "pages"])), ["/mugs?page=1", "/mugs?page=2"]);
}

#[test]
fn items_that_name_a_wrong_canonical_address_bring_in_no_other_page() {
    let site = site(|target| match target {
        "/" => framed("Kiln", ""),
        "/mugs" => page("Mugs", &(cards(1..5) + "<button>Load more</button>")),
        _ => number_in(target, "/p/").and(page(target, "<link rel=canonical href=/>")),
    });
    let ran = crawl(&site.url("/mugs"), &["--follow", "items"]);
    assert_eq!(written(&ran), products(1..5));
    assert_says(&ran, "goes on behind a button");
}

#[test]
fn a_product_shown_again_over_its_review_form_is_a_copy() {
    let site = site(|_| {
        page("Mug", "<p class=price>€4.50</p><button>Add to cart</button><a href=/p/1/reviews/add/>Review</a>")
    });
    assert_eq!(written(&crawl(&site.url("/p/1"), &["--type", "product_detail"])), products(1..2));
}

#[test]
fn a_ticket_whose_events_look_like_a_list_is_an_item_and_its_people_are_none() {
    let person = |name| format!("<a class=author href=/{name}>{name}</a>");
    let site = site(move |target| match number_in(target, "/app/tickets/") {
        Some(number) => {
            let event = |(name, label)| {
                format!(
                    "<div class=event><img src=/a.png alt=''> {} added the label <a href=/app/tickets?label={label}>Label {label}</a> \
                     <time>on 3 March 2026</time></div>",
                    person(name)
                )
            };
            let events = [("annabel", 1), ("benedict", 2), ("clementine", 3), ("dorothea", 4), ("evangeline", 5)];
            framed(&format!("Bug {number}"), &events.map(event).concat())
        }
        None if target == "/app/tickets" => {
            let row = |n| {
                let title = if n == 3 { "Ok".into() } else { format!("The kiln stops at stage {n}") };
                format!("<li><div><a href=/app/tickets/{n}>{title}</a></div> <div>by {}</div></li>", person("annabel"))
            };
            framed("Tickets", &format!("<ul>{}</ul>", (1..9).map(row).collect::<String>()))
        }
        None => framed("Someone", "<p>A member of the project.</p>"),
    });
    let tickets = sorted((1..9).map(|number| format!("/app/tickets/{number}")));
    let packs = tempfile::tempdir().unwrap();
    std::fs::write(packs.path().join("all.yaml"), "format: 2\ntypes: {listing: {signals: {all: +100 if true}}}")
        .unwrap();
    let flags = ["--follow", "items", "--packs", packs.path().to_str().unwrap()];
    assert_eq!(written(&crawl(&site.url("/app/tickets"), &flags)), tickets);
    assert_eq!(site.requests_for("/annabel"), 0);
}
