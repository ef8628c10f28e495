//! The skill's text, its examples, and its installing.

use std::path::Path;
use std::process::Command;

use super::{FORM, Shell};
use crate::live::client::{assert_has, tokens};
use crate::live::site::Site;

const PROGRAM: &str = env!("CARGO_BIN_EXE_pagelens");

#[test]
fn the_skill_is_short_and_its_examples_run_in_sh() {
    let (site, shell) = (Site::new(), Shell::new());
    let skill = shell.ok(&["skill"]);
    assert!(tokens(&skill) < 1000, "{}", tokens(&skill));
    let head: serde_json::Value = serde_yaml::from_str(skill.split("---\n").nth(1).unwrap()).unwrap();
    assert_eq!(head["name"], "pagelens");
    assert_eq!(head["metadata"]["made-by"], concat!("pagelens ", env!("CARGO_PKG_VERSION")));

    let examples = skill.split("```sh\n").nth(1).unwrap().split("```").next().unwrap();
    let script = examples.replace("https://example.com/", &format!("{} --allow-local", site.page("/order", FORM)));
    let programs = Path::new(PROGRAM).parent().unwrap();
    let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
    let mut sh = Command::new("sh");
    let ran = sh.args(["-ec", &script]).envs(shell.variables()).env("PATH", path).current_dir(shell.folder());
    let ran = ran.output().unwrap();
    assert!(ran.status.success(), "{}", String::from_utf8_lossy(&ran.stderr));
    let results =
        ["Saved: Ada Lovelace, Large, true", "Saved: Grace, Large", "three days", "Nearly sold out", "Closed"];
    assert_has(&String::from_utf8(ran.stdout).unwrap(), &results);
    assert!(std::fs::read(shell.folder().join("page.png")).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn it_is_installed_for_each_agent_and_replaces_only_itself() {
    let shell = Shell::new();
    let [claude, others] =
        [".claude", ".agents"].map(|home| shell.folder().join(home).join("skills/pagelens/SKILL.md"));
    let (skill, read) = (shell.ok(&["skill"]), |file: &Path| std::fs::read_to_string(file).unwrap());
    let install_with = |path| {
        let variables = [&shell.variables()[..], &[("CLAUDE_CONFIG_DIR", ""), ("PATH", path)]].concat();
        crate::program::pagelens_with(&variables, &["skill", "--install"], b"")
    };
    install_with("/nowhere");
    assert!(read(&others).ends_with(&format!("run `{}`.\n", Path::new(PROGRAM).canonicalize().unwrap().display())));
    let install = || install_with(Path::new(PROGRAM).parent().unwrap().to_str().unwrap());
    assert_has(&install().stdout, &["for Claude Code", "for Codex and Cursor"]);
    assert_eq!([read(&claude), read(&others)], [skill.clone(), skill.clone()]);

    std::fs::write(&claude, skill.replace(env!("CARGO_PKG_VERSION"), "0.0.1")).unwrap();
    install();
    assert_eq!(read(&claude), skill);
    std::fs::write(&others, "My own notes").unwrap();
    install().assert_fails(1, "is no earlier skill");
    assert_eq!(read(&others), "My own notes");
}
