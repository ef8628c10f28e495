//! Which pages a crawl reaches, and which it never asks for.

use std::io::Write;

use super::*;

fn small_site() -> Server {
    site(|target| match target {
        "/" => page("Home", &links(["/docs/", "/blog/", "/#top", "mailto:a@example.com", "/gone"])),
        "/docs/" => page("Docs", &links(["rope", "rope#care", "/"])),
        "/docs/rope" => page("Rope", "<p>Rinse it in cold water.</p>"),
        "/blog/" => page("Blog", &format!("<base href=/blog/2024/>{}", links(["knots.html"]))),
        "/blog/2024/knots.html" => page("Knots", "<p>A bowline holds.</p>"),
        _ => None,
    })
}

#[test]
fn each_page_gets_one_record_and_each_outcome_a_count() {
    let site = small_site();
    let ran = crawl(&site.url("/"), &["--format", "markdown"]);
    assert_eq!(written(&ran), ["/", "/blog/", "/blog/2024/knots.html", "/docs/", "/docs/rope"]);
    let records = records(&ran.stdout);
    let of = |target: &str| records.iter().find(|record| target_of(record) == target).unwrap();
    let rope = of("/docs/rope");
    assert_eq!(rope["output"].as_str().unwrap().trim(), "# Rope\n\nRinse it in cold water.");
    assert_eq!((&rope["id"], &rope["depth"], &rope["outcome"]), (&rope["url"], &2.into(), &"ok".into()));
    assert!(of("/gone")["outcome"] == "not_found" && of("/gone")["error"].as_str().unwrap().contains("404"));
    assert_says(&ran, "ok: 5, not_found: 1");
    assert_eq!((site.requests_for("/"), site.requests_for("/docs/rope"), site.requests_for("/robots.txt")), (1, 1, 1));
}

#[test]
fn limits_and_patterns_hold_and_are_told() {
    let site = small_site();
    let run = |flags: &[&str]| crawl(&site.url("/"), flags);
    let excluded = run(&["--exclude", "/blog/*"]);
    assert_eq!(written(&excluded), ["/", "/docs/", "/docs/rope"]);
    assert_says(&excluded, "excluded: 1");
    assert_eq!(site.requests_for("/blog/"), 0);

    let limited = run(&["--limit", "2"]);
    assert_eq!(written(&limited).len(), 2);
    assert_says(&limited, "stopped at --limit");
    let shallow = run(&["--depth", "1"]);
    assert_eq!(written(&shallow), ["/", "/blog/", "/docs/"]);
    assert_says(&shallow, "too_deep: 2");
    for pattern in ["*.html", "knots", r"^/blog/\d+/", "/blog/*/*", "/BLOG/2024", &site.url("/blog/2*")] {
        assert_eq!(written(&run(&["--include", pattern])), ["/blog/2024/knots.html"], "{pattern}");
    }
}

#[test]
fn wrong_flags_are_refused_before_any_request() {
    let site = small_site();
    for (flags, words) in [
        (&["--type", "product_detial"][..], "did you mean `product_detail`"),
        (&["--include", "(docs"], "regular expression"),
        (&["--follow", "items", "--sitemap", "only"], "leave out --sitemap"),
        (&["--urls-only", "--tables"], "--urls-only"),
        (&["--columns", "url,titel"], "did you mean `title`"),
    ] {
        crawl(&site.url("/"), flags).assert_fails(2, words);
    }
    assert_eq!(site.requests_for("/"), 0);
}

#[test]
fn a_start_page_that_fails_is_a_failure() {
    let ran = crawl(&small_site().url("/gone"), &[]);
    assert_eq!((ran.status, records(&ran.stdout)[0]["outcome"].as_str()), (Some(1), Some("not_found")));
}

#[test]
fn links_that_act_and_files_and_nofollow_are_never_asked_for() {
    const SHUNNED: [&str; 9] = [
        "/logout",
        "/bye",
        "/?add-to-cart=7",
        "/notes/7/delete",
        "/k?p=1",
        "/a.zip",
        "/paid",
        "/by-meta",
        "/by-header",
    ];
    let site = site(|target| match target {
        "/" => {
            let worded = "<a href=/bye>Sign out</a> <a href=/k?p=1>Add to cart</a> <a rel=nofollow href=/paid>Ad</a>";
            let plain =
                ["/logout", "/?add-to-cart=7", "/notes/7/delete", "/a.zip", "/meta", "/header", "/to-logout", "/pic"];
            page("Home", &format!("{worded} <a href=/stains>Remove stains</a> {}", links(plain)))
        }
        "/stains" => page("Stains", ""),
        "/meta" => page("Meta", &format!("<meta name=ROBOTS content='index, nofollow'>{}", links(["/by-meta"]))),
        "/header" => Some(response(200, "text/html\nX-Robots-Tag: nofollow", html("Header", &links(["/by-header"])))),
        "/to-logout" => redirect("/logout"),
        "/pic" => Some(response(200, "image/gif", "GIF89a")),
        _ => None,
    });
    let ran = crawl(&site.url("/"), &[]);
    assert_eq!(written(&ran), ["/", "/header", "/meta", "/stains"]);
    assert_eq!(SHUNNED.map(|target| site.requests_for(target)), [0; 9]);
    assert_says(&ran, "off_site: 1, file: 2, acting: 5, nofollow: 3");
}

#[test]
fn sitemaps_are_read_through_indexes_and_gzip_and_kept_to_the_site() {
    let site = Server::start(|target, head| {
        let host = head.lines().find_map(|line| line.to_lowercase().strip_prefix("host: ").map(String::from)).unwrap();
        let locs = |tag: &str, paths: &[&str]| -> String {
            paths.iter().map(|path| format!("<{tag}><loc>http://{host}{path}</loc></{tag}>")).collect()
        };
        match target {
            "/robots.txt" => {
                response(200, TEXT, format!("Sitemap: http://{host}/all.xml\nUser-agent: *\nDisallow: /x"))
            }
            "/all.xml" => {
                response(200, TEXT, format!("<sitemapindex>{}</sitemapindex>", locs("sitemap", &["/1.gz", "/all.xml"])))
            }
            "/1.gz" => {
                let mut packed = flate2::write::GzEncoder::new(Vec::new(), Default::default());
                write!(packed, "<urlset>{}</urlset>", locs("url", &["/orphan", "/x", "/logout"])).unwrap();
                response(200, "application/gzip", packed.finish().unwrap())
            }
            "/" => page("Home", &links(["/linked"])).unwrap(),
            "/linked" | "/orphan" => page(target, "").unwrap(),
            _ => response(404, TEXT, "No"),
        }
    });
    let listed = crawl(&site.url("/"), &["--sitemap", "only", "--urls-only"]);
    assert_eq!((listed.stdout.as_str(), site.requests_for("/orphan")), (&*(site.url("/orphan") + "\n"), 0));
    let mapped = pagelens(&["map", "--batch", "--no-browser", "--allow-local"], listed.stdout.as_bytes());
    assert!(mapped.json()["output"].as_str().unwrap().contains("Title: /orphan"));

    assert_eq!(written(&crawl(&site.url("/"), &[])), ["/", "/linked", "/orphan"]);
    assert_eq!(written(&crawl(&site.url("/"), &["--sitemap", "only"])), ["/orphan"]);
    assert_eq!(written(&crawl(&site.url("/"), &["--sitemap", "skip"])), ["/", "/linked"]);
    assert_eq!((site.requests_for("/x"), site.requests_for("/logout")), (0, 0));
}

#[test]
fn another_site_is_reached_by_no_link_sitemap_or_redirect() {
    for engine in ["http", "chromium"] {
        let other = site(|_| page("Other", ""));
        let there = other.url("/there");
        let site = site(move |target| match target {
            "/" => page("Home", &links([there.as_str(), "/away", "/here"])),
            "/sitemap.xml" => Some(response(200, TEXT, &there)),
            "/away" => redirect(&there),
            "/here" => page("Here", ""),
            _ => None,
        });
        let ran = crawl(&site.url("/"), &["--engine", engine]);
        assert_eq!(written(&ran), ["/", "/here"], "{engine}");
        assert_says(&ran, "off_site: 1");
        assert_eq!((other.requests_for("/there"), other.requests_for("/robots.txt")), (0, 0), "{engine}");
    }
}

#[test]
fn a_forbidden_address_is_reached_by_no_start_sitemap_or_redirect() {
    let forbidden = site(|_| page("Inside", ""));
    let inside = forbidden.url("/inside");
    let target_inside = inside.clone();
    // The proxy plays a public site, and would be asked for the forbidden address too.
    let web = site(move |target| match target.strip_prefix("http://site.test")? {
        "/robots.txt" => Some(response(200, TEXT, format!("Sitemap: {inside}"))),
        "/" => page("Home", &links([inside.as_str(), "/away"])),
        "/away" | "/sitemap.xml" => redirect(&inside),
        _ => None,
    });
    let run = |start| pagelens(&["crawl", start, "--no-browser", "--delay", "0", "--proxy", &web.url("")], b"");
    let ran = run("http://site.test/");
    assert_eq!(written(&ran), ["/"]);
    assert_says(&ran, "--allow-local");
    assert_eq!(records(&run("http://site.test/away").stdout)[0]["outcome"], "refused");
    assert_eq!((forbidden.requests_for("/inside"), web.requests_for(&target_inside)), (0, 0));
}

#[test]
fn the_site_is_the_one_that_the_start_leads_to_with_or_without_www() {
    let web = site(|target| match target {
        "http://old.test/" => redirect("http://www.new.test/"),
        "http://www.new.test/" => page("Home", &links(["http://new.test/a", "/a", "http://shop.new.test/b"])),
        "http://new.test/a" | "http://www.new.test/a" | "http://shop.new.test/b" => page("Part", ""),
        _ => None,
    });
    assert_eq!(written(&crawl("http://old.test/", &["--delay", "0", "--proxy", &web.url("")])), ["/", "/a"]);
}

#[test]
fn a_list_of_starts_becomes_csv_with_no_formula_and_no_secret() {
    let site = Server::start(|target, head| match target.split('?').next().unwrap() {
        "/sum" => page("=SUM(A1)", &links(["/echo"])).unwrap(),
        "/echo" => page(head.lines().find(|line| line.starts_with("x-api-key")).unwrap(), "").unwrap(),
        _ => response(404, TEXT, "No"),
    });
    let folder = tempfile::tempdir().unwrap();
    let secrets = folder.path().join("secrets.yaml");
    std::fs::write(&secrets, "headers:\n  - {hosts: [127.0.0.1], name: X-Api-Key, value: heron-4417-wading}\n")
        .unwrap();
    let list = format!(
        "Name,Link\nSum,{}\nEcho,{}\nGone,{}\n",
        site.url("/sum"),
        site.url("/echo?token=otter99"),
        site.url("/no")
    );
    let run = |columns| {
        let flags = ["--depth", "0", "--columns", columns, "--secrets", secrets.to_str().unwrap()];
        pagelens(&[&["crawl", "--urls", "-", "--no-browser", "--allow-local"], &flags[..]].concat(), list.as_bytes())
    };
    let ran = run("url,title");
    assert_eq!((ran.status, ran.stdout.lines().count()), (Some(1), 3), "{}{}", ran.stdout, ran.stderr);
    assert!(ran.stdout.contains(",'=SUM(A1)") && !ran.stdout.contains("heron") && !ran.stdout.contains("otter"));
    assert_says(&ran, "/no : the server answered with status 404");
    assert!(run("url,error").stdout.contains("status 404"));
}
