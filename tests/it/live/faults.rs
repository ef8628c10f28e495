//! A page that is cut, stalled or missing is never taken for whole, and no request's outcome goes untold.

use std::io::Write;
use std::process::Command;
use std::time::Duration;

use flate2::Compression;
use pagelens::{Browser, BrowserOptions, Packs};
use serde_json::json;

use super::client::{Client, assert_has, assert_lacks, options};
use super::faulty_site::{Fault, FaultySite, Reply, gzip};

const SHOP: &str =
    "<title>Shop</title><h1>Kettle</h1><p>It boils water.</p><p class=price>$1299.00</p><button>Add to cart</button>";
const WARNING: &str = "The server may have acted on it";

fn cut(page: &str, before: &str, fault: fn(usize) -> Fault) -> Reply {
    Reply::of(page).with(fault(page.find(before).unwrap()))
}

/// The map and the text of a cut page, none of which may hold a part of its price.
///
/// Chromium drops what it has not parsed when the cut comes, so on a busy machine it takes some tries to see `kept`.
fn open_cut(client: &mut Client, url: &str, kept: &str) -> [String; 2] {
    let read =
        |client: &mut Client| client.try_call("read_page", json!({"selector": "html"})).unwrap_or_else(|why| why);
    let mut tries = (0..10).map(|_| [client.open(url), read(client)]);
    let is_full = |answers: &[String; 2]| {
        assert_lacks(&answers.concat(), &["$12", "12 USD"]);
        answers.concat().contains(kept)
    };
    tries.find(is_full).expect("what came before the cut should be read")
}

/// A client with a browser of its own.
fn client_with(change: impl FnOnce(&mut BrowserOptions)) -> Client {
    let mut options = options();
    change(&mut options);
    Client::of(&Browser::new(Packs::embedded(), options))
}

fn sender(site: &FaultySite, script: &str) -> Client {
    Client::at(&site.page("/", &format!("<p id=out></p><button onclick=\"{script}\">Pay</button>")))
}

#[test]
fn a_cut_page_is_named_and_gives_no_value_from_its_end() {
    let (site, mut client) = (FaultySite::new(), Client::new());
    for fault in [Fault::ShortAt, Fault::ChunksEndAt, Fault::GzipEndsAt, Fault::ResetAt] {
        for answer in open_cut(&mut client, &site.serve("/", cut(SHOP, "99.00", fault)), "It boils water.") {
            assert_has(&answer, &["Caution: cut_short — the transfer of the page was cut short", "It boils water."]);
        }
    }
    let whole = client
        .open(&site.serve("/", Reply::of(gzip(SHOP.as_bytes(), Compression::fast())).header("Content-Encoding: gzip")));
    assert_has(&whole, &["1299"]);
    assert_lacks(&whole, &["Caution"]);
}

#[test]
fn the_cut_end_is_found_across_tags_in_data_in_frames_and_before_a_banner() {
    let (site, mut client) = (FaultySite::new(), Client::new());
    let banner = "<script>document.body.insertAdjacentHTML('beforeend', '<p style=position:fixed>Welcome')</script>";
    for end in [
        "<p class=price style=display:flex><span>$</span><b>12</b><!-- --><sup>|99</sup>".into(),
        r#"<script type=application/ld+json>{"@type":"Product","offers":{"priceCurrency":"USD","price":12|99}}</script>"#.into(),
        format!("<main>{banner}<p class=price>$12|99.00</main>"),
        format!("<p>{}It costs $12|99.00", "It boils water. ".repeat(20)),
    ] {
        let page = format!("<title>Shop</title><h1>Kettle</h1><p>It boils water.</p><button>Add to cart</button>{end}");
        let [map, _] = open_cut(&mut client, &site.serve("/", cut(&page, "|", Fault::ShortAt)), "button: Add to cart");
        assert_has(&map, &["cut_short", "It boils water."]);
    }
    for host in ["127.0.0.1", "localhost"] {
        let whole = site.page("/whole", "<p>Free delivery").replace("127.0.0.1", host);
        let frame = site.serve("/frame", cut(SHOP, "99.00", Fault::ShortAt)).replace("127.0.0.1", host);
        client.open(&site.page("/", &format!("<iframe src={whole}></iframe><iframe src={frame}></iframe><p>The end")));
        let map = client.look() + &client.call("read_page", json!({"selector": "body"}));
        assert_has(&map, &[&format!("transfer of the frame {frame} was cut short"), "Free delivery", "The end"]);
        assert_lacks(&map, &["$12", "12 USD", &whole]);
    }
}

#[test]
fn the_command_names_a_cut_in_every_format() {
    let site = FaultySite::new();
    let url = site.serve("/", cut(SHOP, "99.00", Fault::ShortAt));
    for format in ["json", "markdown"] {
        let flags = ["--allow-local", "--allow-host=127.0.0.1", "--timeout=120", "--format", format];
        let done = Command::new(env!("CARGO_BIN_EXE_pagelens")).args(["map", &url]).args(flags).output().unwrap();
        let printed = String::from_utf8_lossy(&done.stdout);
        assert_eq!(printed.contains("cut_short"), format == "json", "{printed}");
        assert_lacks(&printed, &["$12", "USD"]);
        assert_has(&String::from_utf8_lossy(&done.stderr), &["was cut short"]);
    }
}

#[test]
fn the_command_fails_where_a_script_leads_to_no_page() {
    let site = FaultySite::new();
    site.serve("/dropped", Reply::of("").with(Fault::Drop));
    let url = site.page("/", "<script>location = '/dropped'</script>");
    let flags = ["--allow-local", "--allow-host=127.0.0.1", "--timeout=120"];
    let done = Command::new(env!("CARGO_BIN_EXE_pagelens")).args(["map", &url]).args(flags).output().unwrap();
    assert_eq!((done.status.code(), &*done.stdout), (Some(1), &[][..]));
    assert_has(&String::from_utf8_lossy(&done.stderr), &["the page did not load"]);
}

#[test]
fn an_answer_that_the_page_never_reads_is_not_open_for_good() {
    let site = FaultySite::new();
    let plain = Reply::of("ok").status(201).header("Cache-Control: no-store");
    let packed = Reply { body: gzip(b"ok", Compression::fast()), ..plain.clone() }.header("Content-Encoding: gzip");
    for reply in [plain, packed] {
        let pay = site.serve("/pay", reply);
        let mut client = sender(&site, "fetch('/pay', {method: 'POST'}).then(answer => window.kept = answer)");
        assert_has(&client.click("Pay"), &[&format!("POST {pay} has status 201")]);
        assert_lacks(&client.call("wait_for", json!({"timeout": 60})), &["still open"]);
    }
}

#[test]
fn an_open_write_is_named_until_it_is_answered() {
    let site = FaultySite::new();
    let xhr = "const call = new XMLHttpRequest(); call.open('PUT', '/pay?card=4'); call.send()";
    for (method, script) in [("POST", "fetch('/pay?card=4', {method: 'POST'})"), ("PUT", xhr)] {
        let pay = site.serve("/pay", Reply::of("ok").status(201).with(Fault::Stall));
        let mut client = sender(&site, script);
        for answer in [client.click("Pay"), client.look()] {
            assert_has(&answer, &[&format!("Request still open: {method} {pay} has had no answer"), WARNING]);
            assert_lacks(&answer, &["no change", "card="]);
        }
        assert_has(&client.refusal("wait_for", json!({"timeout": 1})), &["still loading", &pay]);
        site.release();
        let settled = client.call("wait_for", json!({"timeout": 60}));
        assert_has(&settled, &[&format!("Request answered: {method} {pay} has status 201")]);
        assert_lacks(&(settled + &client.look()), &["no change", "still open"]);
    }
}

#[test]
fn a_write_that_fails_or_shows_nothing_is_named_and_sent_once() {
    let post = "fetch('/pay', {method: 'POST'}).then(answer => answer.text()).catch(() => {})";
    let given_up = "fetch('/pay', {method: 'POST', signal: AbortSignal.timeout(1500)}).catch(() => {})";
    for (script, fault, told) in [
        (post, Fault::Drop, "brought no answer. The server may"),
        (post, Fault::ShortAt(3), "had status 200, but its answer was cut short. The server may"),
        (post, Fault::StallAt(3), "has status 200, but its body has not all been read. The server may"),
        (given_up, Fault::Stall, "was given up before an answer came. The server may"),
        (post, Fault::None, "has status 200."),
    ] {
        let site = FaultySite::new();
        let pay = site.serve("/pay", Reply::of("Order A-78").with(fault));
        let answer = sender(&site, script).click("Pay");
        assert_has(&answer, &[&format!("POST {pay} {told}")]);
        assert_lacks(&answer, &["no change"]);
        assert_eq!(site.log("POST", "/pay").len(), 1, "{fault:?}");
    }
}

#[test]
fn a_body_behind_its_headers_is_waited_for_whatever_the_status() {
    let site = FaultySite::new();
    let mut client =
        sender(&site, "fetch('/pay', {method: 'POST'}).then(r => r.text()).then(t => out.textContent = t)");
    for (status, caching) in [(201, "private"), (202, "no-store"), (402, "no-store")] {
        let reply = Reply::of(format!("Order A-{status}")).status(status).header(&format!("Cache-Control: {caching}"));
        site.serve("/pay", reply.with(Fault::LateBody(1200)));
        let answer = client.click("Pay");
        assert_has(&answer, &[&format!("Order A-{status}")]);
        assert_lacks(&answer, &["still open"]);
    }
}

#[test]
fn a_form_without_an_answer_is_named_and_sent_once() {
    let (site, mut client) = (FaultySite::new(), client_with(|options| options.timeout = Duration::from_secs(12)));
    let form = site.page("/", "<title>Till</title><form method=post action=/pay><button>Pay</button></form>");
    let pay = site.serve("/pay", Reply::of("Thanks").with(Fault::Stall));
    client.open(&form);
    let late = client.try_act("Pay", "click", None).unwrap_err();
    assert_has(&late, &[&format!("POST {pay} has had no answer"), WARNING]);
    assert_has(&client.look(), &["Title: Till", &format!("POST {pay} was given up")]);

    site.serve("/pay", Reply::of("Thanks").with(Fault::Drop));
    assert_has(&client.click("Pay"), &[&format!("POST {pay} brought no answer"), "Barrier: error_page", "not_loaded"]);
    assert_eq!(site.log("POST", "/pay").len(), 2);
}

#[test]
fn a_stalled_page_gives_what_has_loaded_and_names_the_rest() {
    let (site, mut client) = (FaultySite::new(), client_with(|options| options.timeout = Duration::from_secs(12)));
    let start = "<h1>Opening hours</h1><button onclick='this.textContent = `Gone`'>Go</button>";
    for (page, part, named) in [
        (format!("{start}<script src=/a.js></script><p>Closed on Sundays"), "/a.js", "the script"),
        (format!("<link rel=stylesheet href=/a.css>{start}<p>Closed on Sundays"), "/a.css", "the style sheet"),
    ] {
        let named = format!(
            "Caution: partly_loaded — still waiting for {named} {}",
            site.serve(part, Reply::of("/**/").with(Fault::Stall))
        );
        assert_has(&client.open(&site.page("/", &page)), &["Opening hours", &named]);
        assert_has(&client.call("read_page", json!({})), &[&named]);
        assert_has(&client.click("Go"), &["Gone"]);
        if part == "/a.css" {
            assert_has(&client.refusal("take_screenshot", json!({})), &["waits for a style sheet"]);
        }
        site.release();
        client.call("wait_for", json!({"timeout": 60}));
        assert_has(&client.look(), &["Closed on Sundays"]);
        assert_lacks(&client.look(), &["Caution"]);
    }
    let map = client.open(&site.serve("/", cut(SHOP, "99.00", Fault::StallAt)));
    assert_has(&map, &["only a part of the page has arrived", "Kettle"]);
    assert_lacks(&map, &["$12", "12 USD"]);
    assert_has(&client.refusal("wait_for", json!({"timeout": 1})), &["still loading"]);
    site.release();
    client.call("wait_for", json!({"timeout": 60}));
    assert_has(&client.look(), &["1299"]);
    assert_lacks(&client.look(), &["Caution"]);

    let sheet = site.serve("/b.css", Reply::of(".old { display: none }").with(Fault::ShortAt(8)));
    let map = client.open(&site.page("/", "<link rel=stylesheet href=/b.css><h1>Kettle</h1>"));
    assert_has(&map, &[&format!("the style sheet {sheet} failed to load")]);
}

#[test]
fn the_browsers_error_page_never_passes_for_the_sites() {
    let site = FaultySite::new();
    site.serve("/order", Reply::of("<h1>Thank you</h1><a href=/guide>Guide</a>").header("Cache-Control: no-store"));
    site.serve("/dropped", Reply::of("").with(Fault::Drop));
    site.serve("/empty", Reply::of("").status(500));
    site.serve("/loop", Reply::of("").status(302).header("Location: /loop"));
    site.page("/guide", "<h1>Sow thinly</h1>");
    let home = site.page(
        "/",
        "<form method=post action=/order><button>Order</button></form>
        <a href=/dropped>Dropped</a> <a href=/empty>Empty</a> <a href=/loop>Loop</a>",
    );
    let mut client = Client::at(&home);
    client.click("Order");
    client.click("Guide");
    let mut maps = vec![client.call("navigate_back", json!({})), client.look()];
    assert_has(&maps[0], &["the form was not sent again"]);
    client.refusal("reload_page", json!({}));
    assert_eq!(site.log("POST", "/order").len(), 1);
    for link in ["Dropped", "Empty", "Loop"] {
        client.open(&home);
        maps.push(client.click(link));
    }
    for map in maps {
        assert_has(&map, &["Barrier: error_page", "Caution: not_loaded"]);
        assert_lacks(&map, &["chrome-error", "## Actions", "Title: 127.0.0.1"]);
    }
}

#[test]
fn a_demand_for_a_password_is_a_login_barrier() {
    let (site, mut client) = (FaultySite::new(), Client::new());
    for challenge in ["Basic realm=\"Staff\"", "Digest realm=\"Staff\", nonce=\"1\"", "Negotiate", "Bearer"] {
        let reply = Reply::of("<h1>401</h1>").status(401).header(&format!("WWW-Authenticate: {challenge}"));
        assert_has(&client.open(&site.serve("/rota", reply)), &["Barrier: login_required", "401"]);
        client.open(&site.page("/", "<a href=/rota>Rota</a>"));
        assert_has(&client.click("Rota"), &["Barrier: login_required"]);
    }
}

#[test]
fn a_demand_for_a_password_by_a_part_of_the_page_swallows_no_click() {
    let (site, mut client) = (FaultySite::new(), Client::new());
    site.serve("/locked", Reply::of("No").status(401).header("WWW-Authenticate: Basic realm=\"Staff\""));
    for part in ["<script>fetch('/locked')</script>", "<img src=/locked>"] {
        client.open(&site.page("/", &format!("<button onclick='this.append(` on`)'>Go</button>{part}")));
        assert_has(&client.click("Go"), &["button: Go on (click)"]);
    }
}

#[test]
fn a_batch_shares_one_time_limit() {
    let (site, mut client) = (FaultySite::new(), client_with(|options| options.timeout = Duration::from_secs(12)));
    let mut urls: Vec<_> = (0..12).map(|at| site.serve(&format!("/{at}"), Reply::of("").with(Fault::Stall))).collect();
    urls[1] = site.page("/good", "<title>Good</title><p>Here");
    client.open(&urls[1]);
    let answer = client.call("batch_get_page_map", json!({"urls": urls, "max_concurrency": 1}));
    assert_has(&answer, &["Title: Good", "It did not finish loading in its share of the 12 s", "It was not opened"]);
    assert!(site.log("GET", "/11").is_empty());
}

#[test]
fn a_page_that_unpacks_past_the_limit_is_refused_by_name() {
    let (site, mut client) = (FaultySite::new(), client_with(|options| options.limits.bytes = 5 << 20));
    let huge = [b"<h1>Bomb</h1><!--".to_vec(), vec![b' '; 40 << 20]].concat();
    let mut deflated = flate2::write::ZlibEncoder::new(Vec::new(), Compression::default());
    deflated.write_all(&huge).unwrap();
    let gzipped = Reply::of(gzip(&huge, Compression::default())).header("Content-Encoding: gzip");
    let deflated = Reply::of(deflated.finish().unwrap()).header("Content-Encoding: deflate");
    for (reply, fate) in [(gzipped.clone(), "the page is"), (deflated, "was not read"), (Reply::of(huge), "was closed")]
    {
        let refusal = client.refusal("get_page_map", json!({"url": site.serve("/bomb", reply)}));
        assert_has(&refusal, &[fate, "limit of 5242880 bytes", "--max-bytes"]);
        assert_has(&client.open(&site.page("/", SHOP)), &["Kettle"]);
    }
    let script = site.serve("/bomb.js", gzipped);
    let map = client.open(&site.page("/", "<script src=/bomb.js></script><h1>Kettle</h1>"));
    assert_has(&map, &[&format!("the script {script} failed to load"), "Kettle"]);

    // One that is only large is read whole.
    let noise: String = (0..9000u64).map(|at| format!("{:x}", at.wrapping_mul(0x9e37_79b9_7f4a_7c15))).collect();
    let packed = gzip(format!("<!--{noise}-->{SHOP}").as_bytes(), Compression::default());
    assert_has(&client.open(&site.serve("/", Reply::of(packed).header("Content-Encoding: gzip"))), &["1299"]);
}

#[test]
fn past_the_node_limit_an_action_says_whether_it_was_done() {
    let (site, mut client) = (FaultySite::new(), client_with(|options| options.limits.nodes = 500));
    let grow = "out.innerHTML = '<br>'.repeat(600)";
    let page = format!("<button onclick=\"{grow}\">Grow</button><input aria-label=Note oninput=\"{grow}\"><p id=out>");
    client.open(&site.page("/", &page));
    let done = client.try_act("Grow", "click", None).unwrap_err();
    assert_has(&done, &["The action was done", "--max-nodes", "Clicked ["]);
    assert_has(&client.try_act("Grow", "click", None).unwrap_err(), &["Nothing was done.", "--max-nodes"]);
    client.open(&site.page("/", &page));
    let typed = client.try_act("Note", "type", Some("a")).unwrap_err();
    assert!(typed.contains("The action was done") || typed.contains("Input was sent"), "{typed}");
}

#[cfg(feature = "plans")]
#[test]
fn a_plan_fails_at_a_click_that_brings_no_page() {
    use pagelens::Toolset::{Core, Plans};
    let (site, mut client) = (FaultySite::new(), Client::with(&super::client::BROWSER, &[Core, Plans]));
    site.page("/pay", "<p>Thanks");
    client.open(&site.page("/", "<form method=post action=/pay><button>Pay</button></form>"));
    client.click("Pay");
    let exported = client.call("plan", json!({"action": "export"}));
    let (lines, file): (Vec<_>, _) = (exported.lines().collect(), tempfile::NamedTempFile::new().unwrap());
    std::fs::write(&file, lines[2..lines.len() - 1].join("\n")).unwrap();
    site.serve("/pay", Reply::of("").with(Fault::Drop));
    let flags = ["--yes", "--allow-local", "--allow-host=127.0.0.1", "--timeout=120"];
    let ran = crate::program::pagelens(&[&["run", file.path().to_str().unwrap()], &flags[..]].concat(), b"");
    assert_eq!(ran.status, Some(1));
    assert_has(&ran.stderr, &["No page came", "the server may have acted on it"]);
}
