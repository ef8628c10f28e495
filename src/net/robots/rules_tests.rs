use std::time::Duration;

use super::rules::Rules;

/// `allowed` and `refused` are paths, parted by spaces.
#[track_caller]
fn check(file: impl AsRef<[u8]>, crawler: &str, allowed: &str, refused: &str) {
    let rules = Rules::parse(file.as_ref(), crawler);
    for (paths, wanted) in [(allowed, true), (refused, false)] {
        for path in paths.split_whitespace() {
            assert_eq!(rules.allow(&format!("https://site.test{path}").parse().unwrap()), wanted, "{crawler} {path}");
        }
    }
}

#[track_caller]
fn check_rules(rules: &str, allowed: &str, refused: &str) {
    check(format!("User-agent: *\n{rules}"), "bot", allowed, refused);
}

#[test]
fn groups_are_merged_and_the_general_one_is_a_fallback() {
    let twice = "user-agent: ExampleBot\ndisallow: /foo\ndisallow: /bar\n\nuser-agent: ExampleBot\ndisallow: /baz";
    check(twice, "examplebot", "/", "/foo /bar /baz");
    check(twice, "example", "/foo", "");
    check(
        "user-agent: *\ndisallow: /foo\ndisallow: /bar\n\nuser-agent: BazBot\ndisallow: /baz",
        "bot",
        "/baz",
        "/foo /bar",
    );
    check(
        "user-agent: *\ndisallow: /a\nuser-agent: x\ndisallow: /b\nuser-agent: *\ndisallow: /c",
        "bot",
        "/b",
        "/a /c",
    );
    check("disallow: /a\nuser-agent: Bot/1.2\nuser-agent: *\ndisallow: /b", "bot", "/a", "/b");
    check("user-agent: bot\ndisallow:\nuser-agent: *\ndisallow: /", "bot", "/a", "");
    check("", "bot", "/", "");
}

#[test]
fn the_examples_of_section_5() {
    let file = "User-Agent: *\nDisallow: *.gif$\nDisallow: /example/\nAllow: /publications/\n\n\
        User-Agent: foobot\nDisallow:/\nAllow:/example/page.html\nAllow:/example/allowed.gif\n\n\
        User-Agent: barbot\nUser-Agent: bazbot\nDisallow: /example/page.html\n\nUser-Agent: quxbot\n";
    check(file, "other", "/ /publications/a /publications/a.gif /a.gifs", "/example/a /a/b.gif");
    check(file, "foobot", "/example/page.html /example/allowed.gif /robots.txt", "/ /example/ /publications/");
    check(file, "barbot", "/example/ /a.gif", "/example/page.html");
    check(file, "bazbot", "/example/ /a.gif", "/example/page.html");
    check(file, "quxbot", "/example/page.html /a.gif", "");
    let longest = "User-Agent: foobot\nAllow: /example/page/\nDisallow: /example/page/disallowed.gif";
    check(longest, "foobot", "/example/page/a.gif", "/example/page/disallowed.gif");
}

#[test]
fn the_longest_match_from_the_first_octet_wins_and_allow_wins_a_tie() {
    check_rules("Disallow: /a", "/A /b/a", "/a /ab /a?b");
    check_rules("Disallow: /a\nAllow: /a", "/a", "");
    check_rules("Allow: /%61\nDisallow: /ab", "/a", "/ab");
    check_rules("Allow: /$\nDisallow: /", "/", "/a /?a");
    check_rules("Disallow:\nDisallow: /", "", "/ /a");
    check_rules("Disallow: /\nDisallow:\nAllow:", "", "/ /a");
}

#[test]
fn an_octet_matches_itself_in_any_spelling() {
    check_rules("Disallow: /foo/bar?baz=quz", "/foo/bar /foo/bar%3Fbaz=quz", "/foo/bar?baz=quz");
    for rule in ["/foo/bar?baz=https://foo.bar", "/foo/bar?baz=https%3A%2F%2Ffoo.bar", "/*=https%3a%2f%2f"] {
        let refused = "/foo/bar?baz=https://foo.bar /foo/bar?baz=https%3A%2F%2Ffoo.bar";
        check_rules(&format!("Disallow: {rule}"), "/foo/bar?baz=https", refused);
    }
    for rule in ["/foo/bar/ツ", "/foo/bar/%E3%83%84", "/foo/bar/%e3%83%84"] {
        check_rules(&format!("Disallow: {rule}"), "/foo/bar/", "/foo/bar/ツ /foo/bar/%e3%83%84");
    }
    for rule in ["/foo/bar/%62%61%7A", "/foo/bar/baz"] {
        check_rules(
            &format!("Disallow: {rule}"),
            "/foo/bar%2Fbaz /foo/bar/%2562az",
            "/foo/bar/baz /%66oo/bar/%62%61%7a",
        );
    }
    check_rules("Disallow: /a b\nDisallow: /100%$", "/a /100", "/a%20b /100%25 /100%");
}

#[test]
fn special_characters() {
    check_rules("Disallow: / # comment in line\n# Allow: /a", "", "/a");
    check_rules("Disallow: /this/path/exactly$", "/this/path/exactly/not", "/this/path/exactly");
    check_rules("Disallow: /this/*/exactly", "/this/exactly", "/this//exactly /this/a/b/exactly/c");
    check_rules("Disallow: /path/file-with-a-%2A.html", "/path/file-with-a-b.html", "/path/file-with-a-*.html");
    check_rules("Disallow: /path/foo-%24\nDisallow: /a$b", "/path/foo- /a", "/path/foo-$ /a$b");
    check_rules("Disallow: /*ab*ab$", "/ab /abab/", "/abab /ab/ab/ab");
}

#[test]
fn no_line_spoils_another() {
    let long = format!("/{}", "a".repeat(100_000));
    check_rules(&format!("Disallow: {long}$\nDisallow: /b"), &format!("{long}a"), &format!("{long} /b"));
    check_rules(&format!("Disallow: /{}b$\nDisallow: /c", "*a".repeat(10_000)), &long, "/c");
    let odd = b"\xef\xbb\xbfUSER-AGENT\t: bot\rSitemap: /map\r\n\r\nuser-agent: x\n\xff\0 <p>\n  DisAllow :\t/a \n";
    check(odd, "bot", "/b", "/a");
}

#[test]
fn a_crawl_delay_holds_for_its_own_group() {
    let delay = |file: &str| Rules::parse(file.as_bytes(), "bot").delay;
    assert_eq!(delay("User-agent: *\nCrawl-delay: 1.5\nDisallow: /a"), Duration::from_millis(1500));
    assert_eq!(delay("User-agent: x\nCrawl-delay: 9\nDisallow:\nUser-agent: *\nCrawl-delay: -1"), Duration::ZERO);
}
