//! One record for a page, however many addresses it has, and none lost to a wrong canonical address.

use super::*;

fn naming(canonical: &str, title: &str, body: &str) -> Option<Vec<u8>> {
    page(title, &format!("<link rel=canonical href=\"{canonical}\">{body}"))
}

#[test]
fn copies_are_dropped_and_the_canonical_address_is_kept() {
    let site = site(|target| match target {
        "/" => {
            let tracked = ["/jug?utm_source=mail", "/jug;jsessionid=A1B2", "/jug?PHPSESSID=77", "/old-jug"];
            let copies = ["/sale/mug", "/mug?ref=home", "/cups?a=x&b=y", "/cups?b=y&a=x", "/index.html"];
            page("Home", &(links(tracked) + &links(copies)))
        }
        "/index.html" => Some(response(301, "text/plain\nLocation: /", "")),
        "/old-jug" => redirect("/jug"),
        "/jug" | "/cups?a=x&b=y" => page(target, ""),
        "/mug" | "/sale/mug" | "/mug?ref=home" => naming("/mug", "Mug", &format!("<p>You came by {target}</p>")),
        _ => None,
    });
    let ran = crawl(&site.url("/"), &[]);
    assert_eq!(written(&ran), ["/", "/cups?a=x&b=y", "/jug", "/mug"]);
    assert_says(&ran, "duplicate: 4");
}

#[test]
fn a_site_that_names_its_home_or_first_page_everywhere_loses_nothing() {
    let site = site(|target| match target {
        "/" => naming("/", "Shop", &links(["/about", "/terms", "/list", "/lost"])),
        "/about" | "/terms" => naming("/", "Shop", &format!("<p>All on {target}</p>")),
        "/list" => naming("/list", "Cups", &links(["/list?page=2", "/list/3", "/mug"])),
        "/list?page=2" | "/list/3" => naming("/list", "Cups", &format!("<p>Cups of {target}</p>")),
        "/mug" => naming("/list", "Mug", ""),
        "/lost" => naming("/nowhere", "Lost", ""),
        _ => None,
    });
    let all = ["/", "/about", "/list", "/list/3", "/list?page=2", "/lost", "/mug", "/terms"];
    assert_eq!(written(&crawl(&site.url("/"), &[])), all);
}

#[test]
fn two_pages_that_name_each_other_give_one_record() {
    let site = site(|target| match target {
        "/" => page("Home", &links(["/a"])),
        "/a" => naming("/b", "Mug", ""),
        "/b" => naming("/a", "Mug", ""),
        _ => None,
    });
    assert_eq!(written(&crawl(&site.url("/"), &[])).len(), 2);
}
