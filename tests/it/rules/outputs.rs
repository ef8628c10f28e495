//! A command replaces only its own earlier output, and does so whole or not at all.

use super::scratch::Scratch;
use crate::live::client::assert_has;

#[test]
fn a_report_replaces_only_a_report() {
    let scratch = Scratch::new();
    let page = scratch.read("teapot.html");
    assert_has(&scratch.run(&["explain", "teapot.html", "--html", "teapot.html"], 1), &["no earlier report"]);
    assert_eq!(scratch.read("teapot.html"), page);

    scratch.write("report.html", "");
    scratch.run(&["explain", "teapot.html", "--html", "report.html"], 0);
    scratch.write("teapot.html", page.replace("Stoneware", "Porcelain"));
    scratch.run(&["explain", "teapot.html", "--html", "report.html"], 0);
    assert_has(&scratch.read("report.html"), &["Porcelain"]);
}

#[test]
fn schemas_replace_only_schemas_of_ours() {
    let scratch = Scratch::new();
    let own = r#"{"$schema": "http://json-schema.org/draft-07/schema#", "title": "Map of the kilns"}"#;
    scratch.write("schemas/map.json", own);
    assert_has(&scratch.run(&["schema"], 1), &["map.json is no earlier schema"]);
    assert_eq!(scratch.read("schemas/map.json"), own);
    assert!(!scratch.path().join("schemas/pack.json").exists());

    scratch.write("schemas/map.json", own.replace("Map of the kilns", "pagelens map"));
    scratch.run(&["schema"], 0);
    assert_has(&scratch.read("schemas/map.json"), &["properties"]);
}

#[test]
fn an_export_of_examples_does_not_replace_the_labels() {
    let scratch = Scratch::new();
    scratch.pack("");
    let labels = "{\"id\": \"teapot\", \"type\": \"product_detail\"}\n";
    scratch.write("data/labels.jsonl", labels);
    let fit = ["fit", "sites/kiln.yaml", "data", "--packs", ".", "--export", "data/labels.jsonl"];
    assert_has(&scratch.run(&fit, 1), &["no earlier export"]);
    assert_eq!(scratch.read("data/labels.jsonl"), labels);
}

#[cfg(unix)]
#[test]
fn links_permissions_and_devices_stay() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
    let scratch = Scratch::new();
    let (link, target) = (scratch.path().join("link.html"), scratch.path().join("kept/report.html"));
    symlink("kept/report.html", &link).unwrap();
    let explain = |to: &str, status| scratch.run(&["explain", "teapot.html", "--html", to], status);
    explain("link.html", 0);
    std::fs::set_permissions(&target, PermissionsExt::from_mode(0o640)).unwrap();
    explain("link.html", 0);
    assert!(link.is_symlink());
    assert_eq!(target.metadata().unwrap().mode() & 0o777, 0o640);

    std::fs::set_permissions(&target, PermissionsExt::from_mode(0o440)).unwrap();
    assert_has(&explain("link.html", 1), &["read-only"]);
    assert_has(&explain("/dev/stdout", 0), &["<h1>rules explain</h1>"]);
}

#[cfg(unix)]
#[test]
fn a_recording_that_cannot_be_written_leaves_all_as_it_was() {
    let scratch = Scratch::new();
    scratch.pack(&"# A long pack, of which no line may be lost.\n".repeat(2000));
    let pack = scratch.read("sites/kiln.yaml");
    // A limit on the size of files stands for a full disk. The first stops the fixture, and the second the pack.
    for (blocks, unwritten) in [(1, "teapot.json"), (40, "kiln.yaml")] {
        let mut limited = std::process::Command::new("sh");
        let script = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" record teapot.html");
        limited.args(["-c", &script, env!("CARGO_BIN_EXE_rules")]).current_dir(scratch.path());
        let ran = scratch.at_home(limited);
        assert_eq!(ran.status, Some(1), "{}", ran.stderr);
        assert_has(&ran.stderr, &["cannot write", unwritten]);
        assert_eq!(scratch.read("sites/kiln.yaml"), pack);
        let files = |folder: &str| scratch.path().join(folder).read_dir().unwrap().count();
        assert_eq!((files("sites"), files("tests/pages/kiln")), (1, 0));
    }
}
