//! `--when`, `--exec` and `--webhook`.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};

use serde_json::Value;

use super::shop::{Shop, TEAPOTS, category, html, mug, once, redirect};
use crate::live::client::assert_has;
use crate::program::pagelens_with;

/// Keeps the head and the body of each request.
struct Hook {
    url: String,
    answer: Arc<Mutex<Vec<u8>>>,
    posts: Arc<Mutex<Vec<(String, Value)>>>,
}

impl Hook {
    fn new() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}/hooks/Zx81private", listener.local_addr().unwrap());
        let hook = Self { url, answer: Arc::new(Mutex::new(html(200, ""))), posts: Arc::default() };
        let (answer, posts) = (hook.answer.clone(), hook.posts.clone());
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let mut request = BufReader::new(&stream);
                let lines = request.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty());
                let head = lines.collect::<Vec<_>>().join("\n").to_lowercase();
                let length = head.lines().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
                let body = serde_json::from_reader(request.take(length.unwrap_or(0))).unwrap_or_default();
                posts.lock().unwrap().push((head, body));
                (&stream).write_all(&answer.lock().unwrap()).ok();
            }
        });
        hook
    }

    /// The prices that were posted since it was last asked.
    fn prices(&self) -> Vec<Value> {
        self.posts.lock().unwrap().drain(..).map(|(_, mut line)| line["values"]["price"].take()).collect()
    }
}

#[test]
fn a_condition_acts_when_it_begins_to_hold_and_when_values_change_while_it_does() {
    let (shop, hook) = (Shop::new(), Hook::new());
    let page = |price| html(200, &mug(price));
    for (step, (answer, posted)) in [
        (page("60.00"), None),
        (page(""), None),
        (page("49.00"), Some("49.00")),
        (page("49"), None),
        (html(403, "No"), None),
        (page("49.00"), None),
        (page("9.50"), Some("9.50")),
        (page("100.00"), None),
        (page("9.50"), Some("9.50")),
    ]
    .into_iter()
    .enumerate()
    {
        shop.lines(&[&shop.answer("/p/mug", answer), "--when", "$price < 50", "--webhook", &hook.url]);
        assert_eq!(hook.prices(), Vec::from_iter(posted), "step {step}");
    }
}

#[test]
fn with_no_action_a_condition_chooses_the_lines() {
    let shop = Shop::new();
    let [a, b] = [("/p/a", "60.00"), ("/p/b", "40.00")].map(|(path, price)| shop.page(path, &mug(price)));
    let cheap = once(&[&a, &b, "--field=price,name", "--when", "price < 50 and not name.mentions('price')"]);
    assert_eq!(shop.lines_of(&cheap), ["/p/b price: 40.00 | name: Blue mug"]);
    let drops = [&a, &b, "--field=price", "--when", "price < old_price * 0.9"];
    shop.assert_quiet(&drops);
    [("/p/a", "50.00"), ("/p/b", "39.00")].into_iter().for_each(|(path, price)| drop(shop.page(path, &mug(price))));
    assert_eq!(shop.lines(&drops), ["/p/a price: 60.00 -> 50.00"]);
    shop.assert_quiet(&drops);
}

#[test]
fn a_condition_reads_the_rows_of_an_extraction_and_amounts_in_text() {
    let shop = Shop::new();
    let url = shop.page("/teapots", &category(&TEAPOTS));
    let schema = shop.write("pots.yaml", "each: css('.card')\nfields: {name: it.css('h3'), price: it.css('.price')}");
    let count = |when| once(&[&url, "--schema", &schema, "--when", when]).stdout.lines().count();
    assert_eq!(["price < 22", "price < 21", "items.count() == 5"].map(count), [1, 0, 1]);
}

#[test]
fn wrong_actions_are_refused_before_any_poll() {
    let shop = Shop::new();
    let url = shop.page("/p/mug", &mug("12.00"));
    for (flag, value, words) in [
        ("--when", "prize < 50", "did you mean `$price`?"),
        ("--when", " < 50", "single quotes"),
        ("--when", "availability == in_stock", "Text needs quotes"),
        ("--when", "price < 'low'", "does not work between"),
        ("--when", "availability.says('cheep')", "no pack has words"),
        ("--exec", "no-such-program-here", "there is no program"),
        ("--exec", "cat >> log", "sh -c"),
        ("--exec", "cat 'open", "never closed"),
        ("--webhook", "file:///hook", "addresses are refused"),
    ] {
        shop.watch(&[&url, flag, value]).assert_fails(2, words);
    }
    let hook = Hook::new();
    let refused = shop.watch(&[&url, "--webhook", &hook.url, "--deny-host=127.0.0.1"]);
    refused.assert_fails(2, "the webhook's host is refused by --deny-host");
    assert_eq!((shop.read("state.json").as_str(), hook.prices().len()), ("", 0));
}

#[test]
fn a_webhook_gets_the_line_alone_and_again_until_it_takes_it() {
    let (shop, hook, elsewhere) = (Shop::new(), Hook::new(), Hook::new());
    let url = shop.page("/p/mug", &mug("12.00"));
    let arguments = [&url, "--json", "--webhook", &hook.url, "--header", "127.0.0.1=X-Api-Key: for-the-shop"];
    shop.watch(&arguments);
    assert!(hook.prices().is_empty());

    *hook.answer.lock().unwrap() = redirect(&elsewhere.url);
    shop.page("/p/mug", &mug("9.50"));
    let failed = shop.watch(&arguments);
    assert_eq!(failed.status, Some(1));
    assert_has(&failed.stderr, &["status 302", "the next run tries again"]);
    assert!(!(failed.stderr.clone() + &shop.read("state.json")).contains("Zx81private"));
    let (head, body) = hook.posts.lock().unwrap().remove(0);
    assert_has(&head, &["post /hooks/zx81private", "content-type: application/json"]);
    assert!(!head.contains("for-the-shop") && body == failed.json() && elsewhere.prices().is_empty());

    *hook.answer.lock().unwrap() = html(204, "");
    shop.page("/p/mug", &mug("8.00"));
    assert_eq!(shop.watch(&arguments).json()["changes"]["price"]["from"], "9.50");
    shop.assert_quiet(&arguments);
    assert_eq!(hook.prices(), ["9.50", "8.00"]);
}

#[test]
fn a_webhook_goes_through_the_proxy_and_its_host_is_not_logged() {
    let (shop, proxy) = (Shop::new(), Hook::new());
    let url = shop.page("/p/mug", &mug("12.00"));
    let post = |webhook| {
        let variables = [("ALL_PROXY", proxy.url.split("/hooks").next().unwrap()), ("PAGELENS_WEBHOOK", webhook)];
        pagelens_with(&variables, &["watch", &url, "--once", "--no-browser", "--allow-local"], b"")
    };
    assert_eq!(post("http://private.test/7").status, Some(0));
    assert_has(&proxy.posts.lock().unwrap()[0].0, &["post http://private.test/7"]);
    assert_eq!(proxy.prices(), ["12.00"]);
    *proxy.answer.lock().unwrap() = html(403, "");
    let failed = post("https://private.test/7");
    assert_has(&failed.stderr, &["the webhook's host", "--state would keep them"]);
    assert!(!failed.stderr.contains("private.test"), "{}", failed.stderr);
}

#[cfg(unix)]
mod commands {
    use super::super::shop::{json_lines, product};
    use super::*;

    /// The command that runs a script in the shop's folder.
    fn script(shop: &Shop, text: &str) -> String {
        format!("sh '{}'", shop.write("hook.sh", &format!("cd '{}'\n{text}", shop.file(""))))
    }

    #[test]
    fn page_text_reaches_a_command_as_data() {
        let shop = Shop::new();
        let name = "Mug $(touch made) `touch made`; touch made";
        let url = shop.page("/p/mug", &product(name, "", "12.00"));
        let text = "cat > input; printf '%s|' \"$WATCH_NAME\" $WATCH_OLD_PRICE $WATCH_PRICE $WATCH_STATUS \"$1\" > variables; echo noise";
        let arguments = [&url, "--field=name,price", "--json", "--exec", &(script(&shop, text) + " $WATCH_NAME")];
        shop.watch(&arguments);
        shop.page("/p/mug", &product(name, "", "9.50"));
        let ran = shop.watch(&arguments);
        assert_eq!(json_lines(&shop.read("input")), [ran.json()]);
        assert_eq!(shop.read("variables"), format!("{name}|12.00|9.50|changed|$WATCH_NAME|"));
        assert!(!std::path::Path::new(&shop.file("made")).exists() && ran.stderr.contains("noise"));
    }

    #[test]
    fn a_change_outlasts_a_command_that_fails_or_hangs_and_a_kill() {
        let (shop, hook) = (Shop::new(), Hook::new());
        let url = shop.page("/p/mug", &mug("12.00"));
        let run = |text, limit| {
            shop.watch(&[&url, "--webhook", &hook.url, "--exec-timeout", limit, "--exec", &script(&shop, text)])
        };
        run("true", "60");
        shop.page("/p/mug", &mug("9.50"));
        assert_eq!(run("kill -9 $PPID", "60").status, None);
        run("exit 3", "60").assert_fails(1, "exit status: 3");
        run("sleep 600", "1").assert_fails(1, "was ended after 1 s");
        assert_eq!([run("cat >> taken", "60").status, run("cat >> taken", "60").status], [Some(0); 2]);
        let taken = json_lines(&shop.read("taken"));
        assert_eq!((taken.len(), &taken[0]["values"]["price"]), (1, &"9.50".into()));
        assert_eq!(hook.prices(), ["9.50"]);
    }
}
