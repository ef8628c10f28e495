//! `rules add`, `list` and `remove`, and a broken pack in the config folder.

use std::process::Command;

use super::scratch::{HEAD, Scratch};
use crate::live::client::{assert_has, assert_lacks};

const SKU: &str = "fields: {product.sku: {from: {own: assigned('shopState').get('article.code')}}}\n";
const OVEN: &str = "format: 2\nsite: oven\nhosts: [oven.example]\n";

/// With the shop's pack in the folder `shared`.
fn with_offer() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("shared/sites/kiln.yaml", format!("{HEAD}{SKU}"));
    scratch
}

fn finds_the_sku(scratch: &Scratch) -> bool {
    scratch.pagelens(&["map", "teapot.html", "--format", "json"]).json()["data"]["sku"] == "TP-204"
}

fn commit(scratch: &Scratch) {
    for words in
        [&["init"][..], &["add", "."], &["-c", "user.name=T", "-c", "user.email=t@example.com", "commit", "-m."]]
    {
        let mut git = Command::new("git");
        git.args(words).current_dir(scratch.path().join("shared")).env("GIT_CONFIG_GLOBAL", "/dev/null");
        assert!(git.output().unwrap().status.success());
    }
}

#[test]
fn a_file_or_a_folder_is_added_listed_used_and_removed() {
    for (source, name) in [("shared/sites/kiln.yaml", "kiln"), ("shared", "kiln.example"), ("shared", "shared")] {
        let scratch = with_offer();
        assert_has(&scratch.run(&["list"], 0), &["0 packs"]);
        assert_has(&scratch.run(&["add", source], 0), &["added sites/kiln.yaml: site kiln, on kiln.example"]);
        assert_has(&scratch.run(&["add", source], 0), &["already have"]);
        assert_has(&scratch.run(&["list"], 0), &["sites/kiln.yaml", source, "1 pack "]);
        assert!(finds_the_sku(&scratch));

        assert_has(&scratch.run(&["remove", name, "nonesuch"], 1), &["no pack `nonesuch`"]);
        assert_has(&scratch.run(&["remove", name], 0), &["removed sites/kiln.yaml"]);
        assert!(!finds_the_sku(&scratch));
        assert_has(&scratch.read(&scratch.config(".removed/sites/kiln.yaml")), &[SKU]);
    }
}

#[test]
fn a_repository_is_added_and_then_updated() {
    let scratch = with_offer();
    scratch.write("shared/sites/oven.yaml", OVEN);
    scratch.write("shared/ci.yaml", "jobs: {}\n");
    commit(&scratch);
    let address = url::Url::from_file_path(scratch.path().join("shared")).unwrap().to_string();
    assert_has(
        &scratch.run(&["add", &address], 0),
        &["added sites/kiln.yaml", "added sites/oven.yaml", "skipped ci.yaml"],
    );
    assert!(finds_the_sku(&scratch));

    scratch.write("shared/sites/kiln.yaml", HEAD);
    std::fs::remove_file(scratch.path().join("shared/sites/oven.yaml")).unwrap();
    commit(&scratch);
    assert_has(&scratch.run(&["add", &address], 0), &["updated sites/kiln.yaml", "removed sites/oven.yaml"]);
    assert!(!finds_the_sku(&scratch));
    assert_has(&scratch.run(&["add", &format!("{address}-gone")], 1), &["cannot clone"]);
}

#[test]
fn one_fault_keeps_all_of_a_source_out() {
    let scratch = with_offer();
    scratch.write("shared/sites/oven.yaml", format!("{OVEN}fields: {{product.sku: {{from: {{own: txt()}}}}}}\n"));
    assert_has(&scratch.run(&["add", "shared"], 1), &["shared/sites/oven.yaml:4:", "nothing was added"]);
    assert_has(&scratch.run(&["list"], 0), &["0 packs"]);
    assert_has(&scratch.run(&["add", "teapot.html"], 1), &["no YAML file, folder or git address"]);
}

#[test]
fn a_pack_of_the_users_own_is_replaced_only_by_force_and_a_copy_stays() {
    let (scratch, own) = (with_offer(), format!("{HEAD}# Mine.\n"));
    scratch.write(&scratch.config("sites/kiln.yaml"), &own);
    assert_has(&scratch.run(&["add", "shared"], 1), &["is your own", "--force"]);
    assert!(!finds_the_sku(&scratch));
    scratch.run(&["add", "shared", "--force"], 0);
    assert!(finds_the_sku(&scratch));
    assert_eq!(scratch.read(&scratch.config(".removed/sites/kiln.yaml")), own);
}

#[test]
fn what_reaches_beyond_one_site_is_said() {
    let scratch = Scratch::new();
    scratch.write("shared/rules/own.yaml", "format: 2\n");
    scratch.write("shared/sites/zara.yaml", OVEN);
    let printed = scratch.run(&["add", "shared"], 0);
    assert_has(&printed, &["generic, on every page", "this replaces the built-in sites/zara.yaml"]);
}

#[test]
fn a_broken_pack_is_named_and_left_out_and_other_sites_still_map() {
    let scratch = with_offer();
    scratch.run(&["add", "shared"], 0);
    for broken in [format!("{OVEN}feilds: {{}}\n"), "let: {a: $nonesuch}\n".into(), "\0\u{1}: [".into()] {
        scratch.write(&scratch.config("sites/oven.yaml"), broken);
        let ran = scratch.pagelens(&["map", "teapot.html"]);
        assert_eq!(ran.status, Some(0), "{}", ran.stderr);
        assert_has(&ran.stderr, &["oven.yaml does not load, so it is left out"]);
        assert!(finds_the_sku(&scratch));
        assert_has(&scratch.run(&["list"], 0), &["sites/oven.yaml  LEFT OUT"]);
    }
    assert_has(&scratch.run(&["eval", "teapot.html", "field('product.sku')"], 0), &["TP-204", "left out"]);
    scratch.run(&["remove", "oven"], 0);
    assert_lacks(&scratch.pagelens(&["map", "teapot.html"]).stderr, &["oven"]);
}

#[test]
fn a_broken_pack_in_a_folder_that_was_named_still_stops_the_command() {
    let scratch = with_offer();
    scratch.write("shared/sites/oven.yaml", format!("{OVEN}feilds: {{}}\n"));
    assert_eq!(scratch.pagelens(&["map", "teapot.html", "--packs", "shared"]).status, Some(1));
}
