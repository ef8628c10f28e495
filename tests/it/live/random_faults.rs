//! A scripted session against a server that cuts, stalls and delays at random.
//!
//! Every call ends within its limit, the next one works, and no answer claims more than the server's log shows.
//! `PAGELENS_FAULT_SEEDS=7,8` tries other seeds.

use std::time::{Duration, Instant};

use fastrand::Rng;
use pagelens::{Browser, BrowserOptions, Packs};
use serde_json::{Value, json};

use super::client::{Client, assert_has, assert_lacks, options};
use super::faulty_site::{Fault, FaultySite, Reply};

const SEEDS: &str = "1,2";
const ROUNDS: usize = 15;
const LIMIT: Duration = Duration::from_secs(6);
/// A call that ran out of time frees its page before it answers, which a busy machine draws out.
const RECOVERY: Duration = Duration::from_secs(20);
/// On a busy machine even a sound call can run out of time, but not again and again.
const TRIES: usize = 4;

struct Visit {
    site: FaultySite,
    client: Client,
    random: Rng,
    round: usize,
}

#[test]
fn no_answer_claims_more_than_the_server_did() {
    let browser = Browser::new(Packs::embedded(), BrowserOptions { timeout: LIMIT, ..options() });
    for seed in std::env::var("PAGELENS_FAULT_SEEDS").as_deref().unwrap_or(SEEDS).split(',') {
        let random = Rng::with_seed(seed.parse().unwrap());
        let mut visit = Visit { site: FaultySite::new(), client: Client::of(&browser), random, round: 0 };
        // No limit counts the browser's start.
        let _ = visit.client.try_call("get_page_map", json!({"url": visit.site.page("/", "<p>Hello")}));
        let scenes = [Visit::product, Visit::payment, Visit::parts, Visit::form, Visit::batch];
        for round in 0..ROUNDS {
            println!("=== seed {seed}, round {round}");
            visit.round = round;
            scenes[round % scenes.len()](&mut visit);
            // Half of the stalls last into the next round.
            if visit.random.bool() {
                visit.site.release();
            }
        }
    }
}

impl Visit {
    /// `at` is where a cut would hurt most.
    fn faulty(&mut self, body: &str, at: usize) -> Reply {
        let (pause, at) =
            (self.random.u64(50..1500), if self.random.bool() { at } else { self.random.usize(1..body.len()) });
        let faults = [
            Fault::None,
            Fault::Late(pause),
            Fault::LateBody(pause),
            Fault::Stall,
            Fault::StallAt(at),
            Fault::Drop,
            Fault::ShortAt(at),
            Fault::ChunksEndAt(at),
            Fault::GzipEndsAt(at),
            Fault::ResetAt(at),
        ];
        let fault = faults[self.random.usize(..faults.len())];
        println!("--- {fault:?}");
        Reply::of(body).with(fault)
    }

    fn path(&self, name: &str) -> String {
        format!("/{}-{name}", self.round)
    }

    fn came_whole(&self, method: &str, path: &str) -> bool {
        self.site.log(method, path).iter().any(|entry| entry.is_whole)
    }

    fn call(&mut self, tool: &'static str, arguments: Value) -> Result<String, String> {
        let start = Instant::now();
        let answer = self.client.try_call(tool, arguments);
        assert!(start.elapsed() < LIMIT + RECOVERY, "{tool} took {:?}", start.elapsed());
        let (Ok(text) | Err(text)) = &answer;
        assert_lacks(text, &["chrome-error", "report this as a bug", "crashed"]);
        answer
    }

    /// A call that must work, whatever came before it.
    fn sound_call(&mut self, tool: &'static str, arguments: Value) -> String {
        (0..TRIES).find_map(|_| self.call(tool, arguments.clone()).ok()).expect("the next call should work")
    }

    fn shop(&mut self, name: &str) -> (String, String) {
        let page = "<title>Shop</title><h1>Kettle</h1><p>It boils water.</p><p class=price>$7351.00</p>\
            <button>Add to cart</button><p>Returns are free.</p>";
        let at = page.find("7351").unwrap() + self.random.usize(1..4);
        let (path, reply) = (self.path(name), self.faulty(page, at));
        (self.site.serve(&path, reply), path)
    }

    fn check_shop(&self, answer: &str, path: &str) {
        let parts = regex::Regex::new(r"\$7(35?)?\b|Price: 7(35?)?\b").unwrap();
        assert!(!parts.is_match(answer), "a price is read from a cut end:\n{answer}");
        let is_told = ["cut_short", "not_loaded", "Error:"].iter().any(|sign| answer.contains(sign));
        let is_about_it = answer.contains(&format!("{path}\n")) || answer.contains("Kettle");
        assert!(is_told || !is_about_it || self.came_whole("GET", path), "a part passes for the page:\n{answer}");
    }

    fn product(&mut self) {
        let (url, path) = self.shop("kettle");
        let home = self.site.page(&self.path("home"), &format!("<a href={url}>Offer</a>"));
        self.sound_call("get_page_map", json!({"url": home}));
        let first = match self.random.bool() {
            true => self.call("get_page_map", json!({"url": url})),
            false => self.call("execute_action", json!({"ref": self.client.find("Offer")})),
        };
        first.iter().for_each(|map| self.check_shop(map, &path));
        for tool in ["get_page_map", "read_page"] {
            let answer = self.sound_call(tool, json!({}));
            self.check_shop(&answer, &path);
        }
    }

    fn parts(&mut self) {
        let (name, source, tag) = match self.random.bool() {
            true => ("part.js", "document.write('Open on Sundays')", "<script src=PART></script>"),
            false => ("part.css", "h2 { display: none }", "<link rel=stylesheet href=PART>"),
        };
        let (path, reply) = (self.path(name), self.faulty(source, 5));
        let page = format!(
            "<title>Hours</title><h1>Opening hours</h1>{}",
            tag.replace("PART", &self.site.serve(&path, reply))
        );
        let url = self.site.page(&self.path("hours"), &page);
        for arguments in [json!({"url": url}), json!({})] {
            let map = self.sound_call("get_page_map", arguments);
            assert_has(&map, &["Opening hours"]);
            assert!(map.contains(&path) || self.came_whole("GET", &path), "a missing part is not named:\n{map}");
        }
    }

    fn payment(&mut self) {
        let script = "fetch('PAY', {method: 'POST'}).then(r => r.text()).then(t => out.innerHTML = t, () => {})";
        self.pay(&format!("<p id=out></p><button onclick=\"{script}\">Pay</button>"));
    }

    fn form(&mut self) {
        self.pay("<form method=post action=PAY><button>Pay</button></form>");
    }

    fn pay(&mut self, page: &str) {
        let (path, receipt) = (self.path("pay"), "<p>Your order is A-7351.</p>");
        let reply = self.faulty(receipt, receipt.find("51").unwrap()).status(self.random.u16(200..=202));
        self.site.serve(&path, reply);
        let url = self.site.page(&self.path("till"), &page.replace("PAY", &path));
        self.sound_call("get_page_map", json!({"url": url}));
        let clicked = self.call("execute_action", json!({"ref": self.client.find("button: Pay")}));
        let (Ok(answer) | Err(answer)) = &clicked;
        let is_told = ["A-7351", &format!("{path} "), "may have taken effect"].iter().any(|sign| answer.contains(sign));
        assert!(is_told || self.site.log("POST", &path).is_empty(), "a payment goes untold:\n{answer}");
        assert_lacks(answer, &["no change"]);
        for answer in [answer.clone(), self.sound_call("get_page_map", json!({}))] {
            let is_confirmed = answer.contains("Request answered") || answer.contains("Your order is");
            assert!(!is_confirmed || self.came_whole("POST", &path), "an order is confirmed that was not:\n{answer}");
        }
        assert!(self.site.log("POST", &path).len() <= 1, "one click paid twice");
    }

    fn batch(&mut self) {
        let (urls, paths): (Vec<_>, Vec<_>) = ["a", "b", "c"].map(|name| self.shop(name)).into_iter().unzip();
        let Ok(answer) = self.call("batch_get_page_map", json!({"urls": urls, "max_concurrency": 2})) else { return };
        let maps: Vec<_> = answer.split("URL: ").skip(1).collect();
        assert_eq!(maps.len(), paths.len());
        maps.iter().zip(&paths).for_each(|(map, path)| self.check_shop(map, path));
    }
}
