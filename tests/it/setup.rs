//! `pagelens config`, `pagelens completions`, and the manifests in `packaging/`.

use std::path::Path;

use serde_json::{Value, json};

use crate::live::client::{Client, RUNTIME, assert_has, assert_lacks};
use crate::program::pagelens;

fn strings(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|item| item.as_str().unwrap()).collect()
}

fn tools_of(program: &str, arguments: &[&str]) -> Vec<String> {
    let tools = RUNTIME.block_on(Client::of_program(program, arguments).service.list_all_tools()).unwrap();
    tools.into_iter().map(|tool| tool.name.into()).collect()
}

#[test]
fn each_client_gets_its_own_format_and_is_told_where_it_goes() {
    for (client, list, kind, place) in [
        ("claude-code", "mcpServers", json!("stdio"), "claude mcp add --scope user pagelens -- "),
        ("claude-desktop", "mcpServers", Value::Null, "claude_desktop_config.json"),
        ("cursor", "mcpServers", json!("stdio"), ".cursor/mcp.json"),
        ("vscode", "servers", json!("stdio"), ".vscode/mcp.json"),
        ("windsurf", "mcpServers", Value::Null, "mcp_config.json"),
    ] {
        let ran = pagelens(&["config", client], b"");
        let server = &ran.json()[list]["pagelens"];
        let program = Path::new(server["command"].as_str().unwrap());
        assert!(program.is_absolute());
        assert_eq!(program.canonicalize().unwrap(), Path::new(env!("CARGO_BIN_EXE_pagelens")).canonicalize().unwrap());
        // The variables that `pagelens` runs with here are not copied.
        assert_eq!((&server["type"], &server["args"]), (&kind, &json!(["serve"])), "{client}");
        assert_has(&ran.stderr, &[place]);
    }
}

#[test]
fn flags_are_passed_on_with_absolute_paths_and_start_a_server() {
    let flags = ["--tools", "core,shop", "--upload-dir", "my files", "--chrome", "chromium", "--chrome-arg=--lang=de"];
    let ran = pagelens(&[&["--allow-local", "config", "claude-code"], &flags[..]].concat(), b"");
    let server = &ran.json()["mcpServers"]["pagelens"];
    let uploads = format!("--upload-dir={}", std::env::current_dir().unwrap().join("my files").display());
    let mut arguments = strings(&server["args"]);
    assert!(tools_of(server["command"].as_str().unwrap(), &arguments).contains(&"add_to_cart".into()));
    arguments.sort();
    let expected = ["--allow-local", "--chrome-arg=--lang=de", "--chrome=chromium", "--tools=core", "--tools=shop"];
    assert_eq!(arguments, [&expected[..], &[&uploads, "serve"]].concat());
    assert_has(&ran.stderr, &[&format!(" '{uploads}'")]);
}

#[test]
fn a_credential_is_left_to_a_variable_without_which_no_server_starts() {
    for (flag, variable, value) in [
        ("--proxy", "PAGELENS_PROXY", "http://ann:otter77@127.0.0.1:3128"),
        ("--proxy", "PAGELENS_PROXY", "ann:otter77@127.0.0.1:3128"),
        ("--cdp-url", "PAGELENS_CDP_URL", "ws://127.0.0.1:3128?key=otter77"),
    ] {
        for client in ["claude-code", "claude-desktop", "cursor", "vscode", "windsurf"] {
            let ran = pagelens(&["config", client, flag, value], b"");
            assert_lacks(&format!("{}{}", ran.stdout, ran.stderr), &["otter77"]);
            assert_has(&ran.stderr, &[flag, variable]);
            let settings = ran.json();
            let server = &settings[if client == "vscode" { "servers" } else { "mcpServers" }]["pagelens"];
            assert_eq!(server["args"], json!(["serve"]));
            for unset in [server["env"][variable].as_str().unwrap(), ""].into_iter().filter(|_| flag == "--proxy") {
                let mut serve = std::process::Command::new(env!("CARGO_BIN_EXE_pagelens"));
                assert_eq!(serve.arg("serve").env(variable, unset).output().unwrap().status.code(), Some(2), "{unset}");
            }
        }
    }
    let plain = pagelens(&["config", "cursor", "--proxy", "http://127.0.0.1:3128/"], b"").json();
    assert_eq!(plain["mcpServers"]["pagelens"]["args"], json!(["serve", "--proxy=http://127.0.0.1:3128/"]));
}

/// Here `XDG_DATA_HOME` stands for `%LOCALAPPDATA%`.
#[cfg(target_os = "linux")]
#[test]
fn a_packaged_claude_desktop_has_its_own_file() {
    let data = tempfile::tempdir().unwrap();
    let folder = data.path().join("Packages/Claude_pzs8sxrjxfjjc/LocalCache/Roaming/Claude");
    std::fs::create_dir_all(&folder).unwrap();
    let mut config = std::process::Command::new(env!("CARGO_BIN_EXE_pagelens"));
    let said = config.args(["config", "claude-desktop"]).env("XDG_DATA_HOME", data.path()).output().unwrap().stderr;
    assert_has(&String::from_utf8_lossy(&said), &[folder.join("claude_desktop_config.json").to_str().unwrap()]);
}

#[test]
fn settings_that_could_not_work_are_refused() {
    pagelens(&["config", "notepad"], b"").assert_fails(2, "claude-desktop");
    pagelens(&["config", "cursor", "--tools", "shops"], b"").assert_fails(2, "shop");
    pagelens(&["config", "cursor", "--packs", "no-such-folder"], b"").assert_fails(1, "no-such-folder");
    pagelens(&["config", "cursor", "--protocol", "json"], b"").assert_fails(2, "speak MCP");
    #[cfg(feature = "http")]
    pagelens(&["config", "cursor", "--transport", "http"], b"").assert_fails(2, "over stdio");
}

#[test]
fn every_shell_gets_a_script_for_each_program() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        assert_has(&pagelens(&["completions", shell], b"").stdout, &["doctor", "suggest", "allow-local"]);
        let rules = pagelens(&["completions", shell, "rules"], b"").stdout;
        assert_has(&rules, &["suggest", "no-snapshots"]);
        assert_lacks(&rules, &["doctor"]);
    }
    pagelens(&["completions", "csh"], b"").assert_fails(2, "zsh");
}

#[cfg(target_os = "linux")]
#[test]
fn bash_completes_with_the_scripts() {
    for (program, typed, offered) in [("pagelens", "config cur", "cursor\n"), ("rules", "test --upd", "--update\n")] {
        let script = pagelens(&["completions", "bash", program], b"").stdout;
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("script"), script).unwrap();
        let ask = format!(
            "source ./script; COMP_WORDS=({program} {typed}); COMP_CWORD=2
            _{program} {program} ${{COMP_WORDS[2]}} ${{COMP_WORDS[1]}}; echo ${{COMPREPLY[@]}}"
        );
        let output = std::process::Command::new("bash").args(["-c", &ask]).current_dir(&folder).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stdout), offered, "{output:?}");
    }
}

#[test]
fn the_manifests_have_the_crates_version_and_start_the_server() {
    let registry: Value = serde_json::from_str(include_str!("../../packaging/server.json")).unwrap();
    let plugin: Value =
        serde_json::from_str(include_str!("../../packaging/claude-code/.claude-plugin/plugin.json")).unwrap();
    let packages = registry["packages"].as_array().unwrap();
    for manifest in packages.iter().chain([&registry, &plugin]) {
        assert_eq!(manifest["version"], env!("CARGO_PKG_VERSION"));
    }
    assert!(registry["description"].as_str().unwrap().len() <= 100, "the registry takes no longer one");

    let arguments = strings(&plugin["mcpServers"]["pagelens"]["args"]);
    assert!(tools_of(env!("CARGO_BIN_EXE_pagelens"), &arguments).contains(&"get_page_map".into()));
    let help = pagelens(&["serve", "--help"], b"").stdout;
    for package in packages {
        assert_eq!(package["identifier"], env!("CARGO_PKG_NAME"));
        assert_eq!(package["packageArguments"], json!([{"type": "positional", "value": arguments.join(" ")}]));
        for variable in package["environmentVariables"].as_array().unwrap() {
            assert_has(&help, &[&format!("[env: {}=", variable["name"].as_str().unwrap())]);
        }
    }
}
