//! robots.txt, the pace, rate limits and walls.

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::*;

const CHALLENGE: &str = "<title>Just a moment...</title><h1>Checking your browser</h1><p>Verify you are human.</p>";

fn hub(pages: usize) -> Option<Vec<u8>> {
    page("Home", &links((0..pages).map(|number| format!("/p/{number}"))))
}

#[test]
fn robots_txt_holds_on_loopback_also_for_redirects_unless_it_is_ignored() {
    let site = site(|target| match target {
        "/robots.txt" => Some(response(200, TEXT, "User-agent: *\nDisallow: /private")),
        "/" => page("Home", &links(["/private/a", "/door"])),
        "/door" => redirect("/private/b"),
        "/private/a" | "/private/b" => page(target, ""),
        _ => None,
    });
    for engine in ["http", "chromium"] {
        let ran = crawl(&site.url("/"), &["--engine", engine]);
        assert_eq!((written(&ran), ran.stdout.lines().count()), (sorted(["/"]), 1));
        assert_says(&ran, "robots: 2");
    }
    assert_eq!((site.requests_for("/private/a"), site.requests_for("/private/b")), (0, 0));
    assert_eq!(written(&crawl(&site.url("/"), &["--ignore-robots"])), ["/", "/private/a", "/private/b"]);
}

#[test]
fn a_crawl_delay_is_kept_though_it_is_longer_than_the_timeout() {
    let times = Arc::new(Mutex::new(Vec::new()));
    let noted = times.clone();
    let site = site(move |target| {
        if target == "/robots.txt" {
            return Some(response(200, TEXT, "User-agent: *\nCrawl-delay: 5.5"));
        }
        noted.lock().unwrap().push(Instant::now());
        if target == "/" { hub(1) } else { page(target, "") }
    });
    assert_eq!(written(&crawl(&site.url("/"), &["--timeout", "5", "--delay", "0", "--sitemap", "skip"])).len(), 2);
    let times = times.lock().unwrap();
    assert!(times[1] - times[0] >= Duration::from_millis(5500));
}

#[test]
fn a_site_gets_no_more_requests_at_once_than_the_limit() {
    let (open, most) = (AtomicUsize::new(0), Arc::new(AtomicUsize::new(0)));
    let noted = most.clone();
    let site = site(move |target| {
        noted.fetch_max(open.fetch_add(1, SeqCst) + 1, SeqCst);
        std::thread::sleep(Duration::from_millis(100));
        open.fetch_sub(1, SeqCst);
        if target == "/" { hub(12) } else { number_in(target, "/p/").and(page(target, "")) }
    });
    assert_eq!(written(&crawl(&site.url("/"), &["--concurrency", "2"])).len(), 13);
    assert_eq!(most.load(SeqCst), 2);
}

#[test]
fn a_page_is_fetched_again_after_its_retry_after_or_a_passing_fault() {
    let (times, faults) = (Arc::new(Mutex::new(Vec::new())), AtomicUsize::new(0));
    let noted = times.clone();
    let site = site(move |target| match target {
        "/" => hub(3),
        "/p/1" => {
            let mut times = noted.lock().unwrap();
            times.push(Instant::now());
            if times.len() == 1 {
                Some(response(429, "text/html\nRetry-After: 2", "Slow down"))
            } else {
                page("One", "")
            }
        }
        "/p/2" if faults.fetch_add(1, SeqCst) == 0 => Some(response(502, TEXT, "Bad gateway")),
        _ => number_in(target, "/p/").and(page(target, "")),
    });
    let ran = crawl(&site.url("/"), &[]);
    assert_eq!((written(&ran), ran.stdout.lines().count()), (sorted(["/", "/p/0", "/p/1", "/p/2"]), 4));
    let times = times.lock().unwrap();
    assert!(times[1] - times[0] >= Duration::from_secs(2));
}

#[test]
fn a_long_retry_after_ends_the_run_and_binds_the_next() {
    let site = site(|target| {
        if target == "/" {
            hub(1)
        } else {
            Some(response(503, "text/html\nRetry-After: 7200", "Later")).filter(|_| target == "/p/0")
        }
    });
    let folder = tempfile::tempdir().unwrap();
    for _ in 0..2 {
        let ran = crawl(&site.url("/"), &["--out", folder.path().join("out").to_str().unwrap()]);
        ran.assert_fails(1, "asks to be left alone for 7");
        assert_says(&ran, "with 1 address waiting");
    }
    assert_eq!(site.requests_for("/p/0"), 1);
}

#[test]
fn walls_are_reported_and_never_written_as_content() {
    let login =
        "<form method=post><input name=username><input type=password name=password><button>Sign in</button></form>";
    let site = site(move |target| match target {
        "/" => page("Home", &links(["/bot", "/orders", "/profile", "/staff", "/p/404"])),
        "/bot" => Some(response(503, "text/html\ncf-mitigated: challenge", CHALLENGE)),
        "/orders" | "/profile" => redirect("/login"),
        "/login" => page("Sign in", login),
        "/staff" => Some(response(403, TEXT, "No")),
        "/p/404" => page("Page 404", "<p>Rope.</p>"),
        _ => None,
    });
    let ran = crawl(&site.url("/"), &["--format", "markdown", "--engine", "auto"]);
    assert_eq!(written(&ran), ["/", "/p/404"]);
    let walls = records(&ran.stdout).into_iter().filter(|record| record.get("error").is_some());
    let walls = sorted(walls.map(|record| format!("{} {}", target_of(&record), record["outcome"].as_str().unwrap())));
    assert_eq!(walls[..3], ["/bot bot_blocked", "/orders login_required", "/profile login_required"]);
    assert!(walls[3].starts_with("/staff"));
    assert_eq!(site.requests_for("/bot"), 1);
}

#[test]
fn a_site_that_only_walls_is_given_up() {
    let site = site(|target| match target {
        "/" => hub(200),
        _ => number_in(target, "/p/").map(|_| response(403, "text/html\ncf-mitigated: challenge", CHALLENGE)),
    });
    let ran = crawl(&site.url("/"), &[]);
    assert!(ran.status == Some(1) && ran.stdout.lines().count() < 60, "{}", ran.stderr);
    assert_says(&ran, "was given up: page after page ended as bot_blocked");
}
