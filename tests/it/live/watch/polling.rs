//! A watch that keeps running, in Chromium.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use serde_json::json;

use super::shop::{Shop, TEAPOTS, category, html};
use crate::live::client::assert_has;
use crate::live::site::Site;
use crate::program::pagelens;

const FLAGS: [&str; 4] = ["--allow-local", "--allow-host=127.0.0.1", "--timeout=120", "--every=1"];

fn product(site: &Site, price: &str, stock: &str) -> String {
    let offer = json!({"price": price, "priceCurrency": "EUR", "availability": format!("https://schema.org/{stock}")});
    let data = json!({"@type": "Product", "name": "Mug", "offers": offer});
    let button = if stock == "InStock" { "<button>Add to cart</button>" } else { "<p>Sold out" };
    let page = format!(
        "<title>Mug</title><script type=application/ld+json>{data}</script><h1>Mug</h1><p class=price>€{price}</p>"
    );
    site.page("/products/mug", &(page + button))
}

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

#[test]
fn a_change_gives_a_line_and_a_failed_poll_gives_none() {
    let site = Site::new();
    let mut command = Command::new(env!("CARGO_BIN_EXE_pagelens"));
    let url = product(&site, "12.00", "InStock");
    command.args(["watch", &url, "--polls=60"]).args(FLAGS).env_remove("PAGELENS_LOG");
    let mut watch = Running(command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap());
    let mut lines = BufReader::new(watch.0.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut log = BufReader::new(watch.0.stderr.take().unwrap()).lines().map(Result::unwrap);
    let mut next = || lines.next().map(|line| line.split_once(&format!("Z {url} ")).unwrap().1.to_owned());
    assert_eq!(next().unwrap(), "price: 12.00 | currency: EUR | availability: in_stock");

    site.page("/products/mug", "<title>Back soon</title><p>We are painting the shop.");
    assert!(log.any(|line| line.contains("the poll failed")));
    product(&site, "9.50", "InStock");
    assert_eq!(next().unwrap(), "price: 12.00 -> 9.50 | currency: EUR | availability: in_stock");
    product(&site, "9.50", "OutOfStock");
    assert_eq!(next().unwrap(), "price: 9.50 | currency: EUR | availability: in_stock -> out_of_stock");

    #[cfg(unix)]
    {
        use rustix::process::{Pid, Signal, kill_process};
        kill_process(Pid::from_child(&watch.0), Signal::TERM).unwrap();
        assert_eq!((next(), watch.0.wait().unwrap().code()), (None, Some(0)));
    }
}

#[test]
fn a_list_that_is_cut_short_has_lost_no_item() {
    let shop = Shop::new();
    let whole = html(200, &category(&TEAPOTS));
    let (url, state) = (shop.answer("/teapots", whole.clone()), shop.file("state.json"));
    let watch =
        || pagelens(&[&["watch", &url, "--once", "--field=items", "--state", &state], &FLAGS[..]].concat(), b"");
    assert_has(&watch().stdout, &["Amber"]);
    shop.answer("/teapots", whole[..whole.len() - 120].to_vec());
    watch().assert_fails(1, "the poll failed");
}

#[test]
fn a_watch_that_can_never_work_ends_at_once() {
    let site = Site::new();
    let url = product(&site, "12.00", "InStock");
    let watch = |url: &str, more: &[&str]| {
        pagelens(&[&["watch", url, "--no-browser", "--polls=2"], &FLAGS[..], more].concat(), b"")
    };
    assert_eq!(
        watch(&url, &["--json", "--field=price,title"]).json()["changes"]["price"],
        json!({"from": null, "to": "12.00"})
    );
    watch(&url, &["--field=prize"]).assert_fails(1, "did you mean `price`? --field can name: ");
    watch(&url, &["--field=posts"]).assert_fails(1, "--field can name: headline, name, ");
    watch(&url, &["--deny-host=127.0.0.1"]).assert_fails(1, "--deny-host");
    let missing = watch(&site.url("/missing"), &[]);
    assert_eq!((missing.status, missing.stdout.lines().count()), (Some(1), 1));
    assert_has(&(missing.stdout + &missing.stderr), &["gone: status 404", "every poll failed"]);
}
