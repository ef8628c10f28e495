//! A crawl whose extraction is learnt from examples.

use super::*;

/// Two pages of tickets, each of which has a list of events that outweighs it.
fn tracker() -> Server {
    let list = |first: usize, next: &str| {
        let row = |n| format!("<li class=ticket><a class=subject href=/t/{n}>The kiln has fault number {n}</a></li>");
        let rows: String = (first..first + 6).map(row).collect();
        page("Tickets", &format!("<a href='/t?mine=1'>Mine</a> <ul id=tickets>{rows}</ul> {next}"))
    };
    site(move |target| match (target, number_in(target, "/t/")) {
        ("/t" | "/t?mine=1", _) => list(1, "<a rel=next href='/t?page=2'>Next</a>"),
        ("/t?page=2", _) => list(7, ""),
        (_, Some(n)) => {
            let event = |n| {
                format!(
                    "<li class=event><a href=/u/{n}><img src=/{n}.png> Potter {n} changed the glaze</a> £{n}.00</li>"
                )
            };
            let events: String = (1..9).map(event).collect();
            page(&format!("Fault {n}"), &format!("<p class=state>Open</p> <ul class=events>{events}</ul>"))
        }
        _ => None,
    })
}

#[test]
fn two_rows_take_the_list_through_its_pages_and_not_its_filters() {
    let rows = ["--example", "title=The kiln has fault number 1", "--example", "title=The kiln has fault number 2"];
    assert_eq!(written(&crawl(&tracker().url("/t"), &rows)), ["/t", "/t?page=2"]);
}

#[test]
fn an_item_of_the_examples_kind_is_written_though_it_looks_like_a_list() {
    let site = tracker();
    let flags = ["--follow", "items", "--example-page", &site.url("/t/1"), "--example", "title=Fault 1"];
    assert_eq!(written(&crawl(&site.url("/t"), &flags)), sorted((1..=12).map(|n| format!("/t/{n}"))));
    assert_eq!(site.requests_for("/u/1"), 0);
}
