//! Packs that change under a running server, and the `authoring` toolset.

use std::process::Stdio;

use serde_json::json;

use super::client::{Client, RUNTIME, assert_has, assert_lacks, eventually};
use super::site::Site;
use crate::rules::scratch::{Scratch, page};

struct Served {
    client: Client,
    scratch: Scratch,
    server: tokio::process::Child,
}

/// A server with `packs/` and a config folder in a scratch folder, on a product page.
fn serve(site: &Site) -> Served {
    let (scratch, _inside) = (Scratch::new(), RUNTIME.enter());
    std::fs::create_dir(scratch.path().join("packs")).unwrap();
    let mut command = tokio::process::Command::new(env!("CARGO_BIN_EXE_pagelens"));
    command.args([
        "serve",
        "--tools=core,authoring",
        "--packs=packs",
        "--allow-local",
        "--allow-host=127.0.0.1",
        "--timeout=120",
    ]);
    command.current_dir(scratch.path()).env("XDG_CONFIG_HOME", scratch.path().join("config"));
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(std::fs::File::create(scratch.path().join("log")).unwrap());
    let mut server = command.kill_on_drop(true).spawn().unwrap();
    let mut client = Client::over((server.stdout.take().unwrap(), server.stdin.take().unwrap()));
    let password = "<input type=password aria-label=Password value=SECRET>";
    client.open(&site.page("/p/teapot", &(page("Stoneware teapot", "TP-204", 42) + password)));
    Served { client, scratch, server }
}

impl Served {
    fn finish(mut self) {
        RUNTIME.block_on(self.client.service.cancel()).unwrap();
        assert!(RUNTIME.block_on(self.server.wait()).unwrap().success());
    }
}

const HEAD: &str = "site: kiln\nhosts: [127.0.0.1]\ntypes: {product_detail: {signals: {own: +99 if true}}}\n";

fn glazed(glaze: &str) -> String {
    format!(
        "{HEAD}groups: {{product: {{lines: {{glaze: 'Glaze: {{glaze}}'}}}}}}\nfields:\n  product.glaze: {{from: {{own: \"{glaze}\"}}}}\n"
    )
}

#[test]
fn a_pack_is_added_edited_broken_mended_and_deleted_under_a_running_server() {
    let site = Site::new();
    let mut served = serve(&site);
    let Served { client, scratch, .. } = &mut served;
    let pack = scratch.path().join("packs/kiln.yaml");

    scratch.write("packs/kiln.yaml", glazed("'ash'"));
    eventually("a new file applies", || client.look().contains("Glaze: ash"));
    scratch.write("packs/kiln.yaml~", glazed("'salt'"));
    std::fs::rename(scratch.path().join("packs/kiln.yaml~"), &pack).unwrap();
    eventually("a write and rename applies", || client.look().contains("Glaze: salt"));

    scratch.write("packs/kiln.yaml", glazed("'tin'.lowr()"));
    eventually("the fault is told", || client.call("get_page_state", json!({})).contains("kiln.yaml:6:"));
    assert_has(&client.look(), &["Glaze: salt"]);
    assert_has(&scratch.read("log"), &["kiln.yaml:6:", "did you mean `lower`?"]);

    scratch.write("packs/kiln.yaml", glazed("'tin'.lower()"));
    eventually("the mended pack applies", || client.look().contains("Glaze: tin"));
    assert_lacks(&client.call("get_page_state", json!({})), &["Packs:"]);
    std::fs::remove_file(pack).unwrap();
    eventually("a deleted file stops applying", || !client.look().contains("Glaze"));

    if cfg!(target_os = "linux") {
        scratch.write("config/pagelens/packs/kiln.yaml", glazed("'lead'"));
        eventually("a config folder made since the start applies", || client.look().contains("Glaze: lead"));
    }
    served.finish();
}

#[test]
fn an_agent_drafts_a_pack_for_the_page_it_is_on() {
    let site = Site::new();
    let mut served = serve(&site);
    let client = &mut served.client;
    assert_has(&client.call("explain", json!({"only": "types"})), &["product_detail: ", "rules/"]);
    assert_has(&client.call("eval", json!({"expression": "css('.amount').money()"})), &["<untrusted-", "42.00 GBP"]);
    assert_has(&client.refusal("eval", json!({"expression": "css('h1').txt()"})), &["did you mean `text`?"]);
    assert_lacks(&client.call("eval", json!({"expression": "css('input').attr('value')"})), &["SECRET"]);

    let suggested = client.call("suggest", json!({"values": {"sku": "TP-204"}}));
    let fields: Vec<_> = suggested.lines().filter(|line| !line.contains("untrusted-")).collect();
    let draft = format!("{HEAD}{}", fields.join("\n"));
    assert_has(
        &client.call("check", json!({"pack": draft})),
        &["0 errors", "* product.sku: \"TP-204\"", "draft.yaml:9"],
    );
    assert_has(
        &client.refusal("check", json!({"pack": draft.replace("fields", "feilds")})),
        &["did you mean `fields`?"],
    );
    assert_lacks(&client.call("explain", json!({})), &["draft.yaml"]);

    let card = |name: &str| {
        format!("<div class=goods><a class=label href=/p/{name}>{name}</a> <b>£{}.00</b></div>", name.len())
    };
    client.open(&site.page("/shelf", &format!("<h1>Pots</h1>{}", ["Teapot", "Cup", "Bowl"].map(card).concat())));
    let items = json!([{"name": "Teapot", "price": "6.00"}, {"name": "Cup", "price": "3.00"}]);
    assert_has(&client.call("suggest", json!({"values": {"list.items": items}})), &["tiles: css('.goods')"]);
    served.finish();
}
