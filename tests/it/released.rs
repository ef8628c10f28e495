//! The two promises: what a release documented still works, and what its users stored still opens.
//!
//! Each folder of `tests/released` holds what one release offered and wrote. Its files never change.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use regex::Regex;
use serde_json::Value;

use crate::live::client::{Client, RUNTIME, assert_has};
use crate::live::site::Site;
use crate::program::pagelens;
use crate::rules::scratch::{PROJECT, Scratch, rules_in};

fn releases() -> Vec<PathBuf> {
    let folders = Path::new(PROJECT).join("tests/released").read_dir().unwrap();
    let releases: Vec<_> = folders.map(|folder| folder.unwrap().path()).collect();
    assert!(!releases.is_empty());
    releases
}

fn offered(release: &Path, kind: &str) -> Vec<String> {
    let surface: Value = serde_json::from_slice(&std::fs::read(release.join("surface.json")).unwrap()).unwrap();
    serde_json::from_value(surface[kind].clone()).unwrap()
}

#[track_caller]
fn assert_still_offered(kind: &str, now: &BTreeSet<String>) {
    let gone: Vec<_> =
        releases().iter().flat_map(|release| offered(release, kind)).filter(|own| !now.contains(own)).collect();
    assert!(gone.is_empty(), "{gone:?}");
}

/// Each command under `path` with each of its flags, as in `rules test --update`.
fn commands(path: &[&str]) -> BTreeSet<String> {
    let help = pagelens(&[path, &["--help"]].concat(), b"").stdout;
    let flags = Regex::new(r"(?m)^ +(?:-\w, )?(--[\w-]+)").unwrap();
    let own = flags.captures_iter(&help).map(|flag| [path, &[&flag[1]]].concat().join(" "));
    let listed = help.split_once("Commands:\n").and_then(|(_, rest)| rest.split("\n\n").next()).unwrap_or_default();
    let names = listed.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    own.chain(names.filter(|name| !["", "help"].contains(name)).flat_map(|name| commands(&[path, &[name]].concat())))
        .collect()
}

#[test]
fn every_command_and_flag_is_still_there() {
    assert_still_offered("commands", &commands(&[]));
}

#[test]
fn every_tool_and_argument_is_still_there() {
    let arguments = ["serve", "--tools", "core,shop,inspect,storage,plans,authoring", "--allow-evaluate"];
    let client = Client::of_program(env!("CARGO_BIN_EXE_pagelens"), &arguments);
    let mut now = BTreeSet::new();
    for tool in RUNTIME.block_on(client.service.list_all_tools()).unwrap() {
        let properties = tool.input_schema.get("properties").and_then(Value::as_object).into_iter().flatten();
        now.extend(properties.map(|(argument, _)| format!("{} {argument}", tool.name)).chain([tool.name.to_string()]));
    }
    assert_still_offered("tools", &now);
}

#[test]
fn a_pack_may_still_use_every_documented_name_and_function() {
    for release in releases() {
        let lets = offered(&release, "expressions").into_iter().enumerate();
        let lets: String =
            lets.map(|(index, text)| format!("  uses_{index}: {}\n", Value::from(text + ".count()"))).collect();
        let scratch = Scratch::new();
        scratch.write("all.yaml", format!("format: 1\nsite: all\nhosts: [all.example]\nlet:\n{lets}"));
        assert_has(&scratch.run(&["check", "all.yaml"], 0), &["0 errors"]);
    }
}

#[test]
fn stored_packs_pass_their_tests_as_they_are_and_migrated() {
    for release in releases() {
        let ran = rules_in(&release.join("packs"), &["test", "--no-snapshots"]);
        assert_eq!(ran.status, Some(0), "{}{}", ran.stdout, ran.stderr);

        let (scratch, mut comments) = (Scratch::new(), Vec::new());
        for pack in
            release.join("packs").read_dir().unwrap().flat_map(|folder| folder.unwrap().path().read_dir().unwrap())
        {
            let path = pack.unwrap().path();
            let name = path.strip_prefix(release.join("packs")).unwrap().to_str().unwrap().to_owned();
            scratch.write(&name, std::fs::read(&path).unwrap());
            comments.push((scratch.read(&name).lines().next().unwrap().to_owned(), name));
        }
        scratch.run(&["migrate"], 0);
        comments.iter().for_each(|(comment, name)| assert_has(&scratch.read(name), &[comment, "\nformat: 2"]));
        assert_eq!(scratch.run(&["test", "--no-snapshots"], 0).lines().last(), ran.stdout.lines().last());
    }
}

#[test]
fn a_stored_snapshot_is_read() {
    for release in releases() {
        let map = pagelens(&["map", release.join("snapshot.json").to_str().unwrap(), "--format", "json"], b"").json();
        assert_eq!(map["data"]["price"], "42.00");
    }
}

#[test]
fn a_stored_plan_replays_with_its_secrets_and_storage_state() {
    for release in releases() {
        let [plan, secrets, state, shop] = ["plan.yaml", "secrets.yaml", "state.json", "shop"]
            .map(|name| release.join(name).to_str().unwrap().to_owned());
        let site = Site::of(&shop);
        let origin = site.url("");
        let stored = ["--secrets", &secrets, "--storage-state", &state, "--origin", origin.trim_end_matches('/')];
        let local = ["run", &plan, "--yes", "--allow-local", "--allow-host=127.0.0.1", "--timeout=120"];
        let ran = pagelens(&[local, stored].concat(), b"");
        assert_eq!((ran.status, ran.json()["status"].as_str()), (Some(0), Some("passed")), "{}", ran.stdout);
    }
}
