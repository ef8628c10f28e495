//! Runs what the pages about packs show.

use std::process::Stdio;

use super::project::project_file;
use super::scratch::{Scratch, command};
use crate::live::client::assert_has;

fn blocks(page: &str, language: &str) -> String {
    page.split(&format!("```{language}\n")).skip(1).filter_map(|rest| rest.split("```").next()).collect()
}

/// Runs a page's shell blocks, and gives all that they printed.
#[cfg(unix)]
fn follow(page: &str, scratch: &Scratch) -> String {
    let programs = std::path::Path::new(env!("CARGO_BIN_EXE_rules")).parent().unwrap().display();
    let mut shell = std::process::Command::new("sh");
    shell.args(["-ec", &blocks(page, "sh")]).current_dir(scratch.path());
    shell.env("PATH", format!("{programs}:{}", std::env::var("PATH").unwrap()));
    let ran = scratch.at_home(shell);
    assert_eq!(ran.status, Some(0), "{}{}", ran.stdout, ran.stderr);
    ran.stdout + &ran.stderr
}

#[cfg(unix)]
#[test]
fn the_tutorial_leads_to_the_pack_that_it_shows_with_passing_tests() {
    let (scratch, tutorial) = (Scratch::new(), project_file("docs/pack-tutorial.md"));
    let printed = follow(&tutorial, &scratch);
    let said = ["3 items, from \"Teapot\" to \"Jug\"", "2 passed, 0 failed\n", "added sites/kiln.yaml", "Cup — 9.50"];
    assert_has(&printed, &said);
    assert!(!printed.contains("warning:"), "{printed}");

    let pack = scratch.read("sites/kiln.yaml");
    let rules: Vec<&str> = pack.lines().filter(|line| !line.starts_with('#')).collect();
    assert_has(&rules.join("\n"), &[&blocks(&tutorial, "yaml"), "sku: \"TP-204\""]);
    scratch.write("sites/kiln.yaml", pack.replace("untested", "synthetic"));
    scratch.run(&["test"], 0);
    scratch.write("sites/kiln.yaml", pack.replace("article.code", "article.kode"));
    let line = 1 + pack.lines().position(|line| line.contains("article.code")).unwrap();
    assert_has(&scratch.run(&["test"], 1), &[&format!("sites/kiln.yaml:{line}:7")]);
}

#[cfg(unix)]
#[test]
fn the_examples_of_the_guide_hold() {
    let (scratch, guide) = (Scratch::new(), project_file("docs/rules.md"));
    assert_has(&follow(&guide, &scratch), &["wrote rules/job_posting.yaml", "locale cy: 0 of"]);
    scratch.write("sites/kiln.yaml", blocks(&guide, "yaml"));
    scratch.run(&["check", "--strict", "sites/kiln.yaml"], 0);
    assert_has(&scratch.run(&["test", "sites/kiln.yaml"], 0), &["1 passed"]);
}

#[test]
fn the_reference_is_fresh() {
    let printed = Scratch::new().run(&["reference"], 0);
    assert!(printed == project_file("docs/pack-reference.md"), "run `rules reference > docs/pack-reference.md`");
}

#[test]
fn the_examples_of_the_reference_hold() {
    let scratch = Scratch::new();
    let reference = scratch.run(&["reference"], 0);
    scratch.write("sample.html", blocks(&reference, "html"));
    scratch.write("example.yaml", blocks(&reference, "yaml"));
    scratch.run(&["check", "--strict", "example.yaml"], 0);
    assert_has(&scratch.run(&["test", "example.yaml"], 0), &["1 passed"]);

    // The examples of functions are run where they are written; these are those of the language.
    let language = reference.split("\n## Expressions").nth(1).unwrap().split("\n## ").next().unwrap();
    let examples =
        language.lines().filter_map(|row| row.strip_suffix("` |")?.rsplit("| `").next()?.split_once("` gives `"));
    let (asked, expected): (String, String) = examples
        .map(|(example, result)| {
            (format!("({example}).each('' + it).join(', ')\n"), format!("{result:?}\n(1 item, Text)\n"))
        })
        .unzip();
    scratch.write("asked", &asked);
    let mut prompt =
        command(scratch.path(), &["eval", "sample.html", "--url", "https://shop.example.com/p/jacket?size=M"]);
    let asked_file = std::fs::File::open(scratch.path().join("asked")).unwrap();
    let output = prompt.stdin(asked_file).stderr(Stdio::inherit()).output().unwrap();
    assert!(asked.lines().count() > 10);
    assert_eq!(String::from_utf8(output.stdout).unwrap(), expected);
}
