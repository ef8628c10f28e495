//! Endless addresses end, and long real ones are whole.

use super::*;

/// The addresses of a crawl that must end by itself, well before the limit.
#[track_caller]
fn addresses(site: &Server) -> (Vec<String>, Ran) {
    let ran = crawl(&site.url("/"), &["--urls-only", "--limit", "600"]);
    assert!(ran.status == Some(0) && !ran.stderr.contains("--limit"), "{}", ran.stderr);
    (ran.stdout.lines().map(|line| line.replace(&site.url(""), "")).collect(), ran)
}

#[test]
fn a_calendar_is_left_and_its_events_are_kept() {
    const MONTHS: [&str; 12] = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
    let spellings: [fn(usize, usize) -> String; 2] =
        [|year, month| format!("/events/{year}/{month:02}/"), |year, month| format!("/e?year={year}&month={month}")];
    for address in spellings {
        let of = move |count: usize| address(count / 12, count % 12 + 1);
        let site = site(move |target| match (23_500..25_000).find(|&count| of(count) == target) {
            Some(count) => {
                let fair = if count == 24_305 { "<a href=/fair>Fair</a>" } else { "" };
                page(&format!("{} {}", MONTHS[count % 12], count / 12), &(links([of(count - 1), of(count + 1)]) + fair))
            }
            None if target == "/" => page("Home", &links([of(24_300)])),
            None => page("Fair", "").filter(|_| target == "/fair"),
        });
        let (found, ran) = addresses(&site);
        assert!(found.len() < 70 && found.contains(&"/fair".into()), "{found:?}");
        assert_says(&ran, "trap: 2");
    }
}

#[test]
fn facets_in_any_language_are_left_and_every_product_is_kept() {
    for names in [["color", "size", "brand", "sort"], ["farbe", "groesse", "marke", "folge"]] {
        let site = site(move |target| {
            let Some(query) = target.strip_prefix("/shop") else {
                return if target == "/" {
                    page("Home", &links(["/shop"]))
                } else {
                    number_in(target, "/p/").and(page(target, ""))
                };
            };
            let joint = if query.is_empty() { "?" } else { "&" };
            let open = names.iter().filter(|name| !query.contains(*name));
            let facets =
                open.flat_map(|name| "abcdefg".chars().map(move |value| format!("/shop{query}{joint}{name}={value}")));
            page(
                "Shop",
                &format!("<p>{query}</p>{}{}", links(facets), links((0..5).map(|number| format!("/p/{number}")))),
            )
        });
        let (found, _) = addresses(&site);
        assert!(found.len() < 150, "{}", found.len());
        assert_eq!(found.iter().filter(|target| target.starts_with("/p/")).count(), 5);
    }
}

#[test]
fn paths_that_only_grow_and_empty_pages_without_end_are_left() {
    let site = site(|target| match number_in(target, "/list?page=") {
        Some(number) => page(&format!("Page {number}"), &links([format!("?page={}", number + 1)])),
        None if target == "/" => page("Home", &links(["/maze/", "/list?page=1"])),
        None => page("Maze", &links(["left/", "right/", "up/"])).filter(|_| target.starts_with("/maze/")),
    });
    assert!(addresses(&site).0.len() < 100);
}

#[test]
fn a_long_catalogue_long_pagination_and_a_diary_are_whole() {
    let word = |number: usize| -> String { number.to_string().bytes().map(|digit| char::from(digit + 49)).collect() };
    let day = |count: usize| format!("/diary/2024-{:02}-{:02}", count / 28 + 1, count % 28 + 1);
    let site = site(move |target| {
        let next = |number: usize, address: String| if number < 99 { links([address]) } else { String::new() };
        if let Some(number) = number_in(target, "/index.php?route=item&id=") {
            page(&format!("Item {number}"), &next(number, format!("?route=item&id={}", number + 1)))
        } else if let Some(number) = number_in(target, "/rows?page=") {
            page("Rows", &format!("<p>Row {}</p>{}", number * 20 + 500, next(number, format!("?page={}", number + 1))))
        } else if let Some(count) = (0..100).find(|&count| day(count) == target) {
            page("Diary", &format!("<p>x{0} y{0} z{0}</p>{1}", word(count), next(count, day(count + 1))))
        } else {
            page("Home", &links(["/index.php?route=item&id=0", "/rows?page=0", &day(0)])).filter(|_| target == "/")
        }
    });
    assert_eq!(addresses(&site).0.len(), 301);
}

#[test]
fn facets_in_the_path_are_left() {
    let site = site(|target| {
        let open = ["color", "size", "brand", "price"].into_iter().filter(|name| !target.contains(name));
        let facets = open.flat_map(|name| (1..6).map(move |value| format!("{target}/{name}-{value}")));
        match target {
            "/" => page("Home", &links(["/shop"])),
            _ => page(target, &links(facets)).filter(|_| target.starts_with("/shop")),
        }
    });
    assert_says(&addresses(&site).1, "trap: ");
}
