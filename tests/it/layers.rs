//! The live side's folders import one way, and only the MCP front end knows MCP.

use std::path::{Path, PathBuf};

use regex::Regex;

/// Each file under a folder of `src`, with its code up to its tests.
fn sources(folder: &str) -> Vec<(PathBuf, String)> {
    let (mut waiting, mut found) = (vec![Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(folder)], Vec::new());
    while let Some(path) = waiting.pop() {
        if path.is_dir() {
            waiting.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else {
            let text = std::fs::read_to_string(&path).unwrap();
            found.push((path, text.split("#[cfg(test)]\nmod tests {").next().unwrap().to_owned()));
        }
    }
    found
}

#[track_caller]
fn assert_never(folder: &str, pattern: &str) {
    let pattern = Regex::new(pattern).unwrap();
    for (path, code) in sources(folder) {
        assert_eq!(pattern.find(&code).map(|found| found.as_str()), None, "in {}", path.display());
    }
}

#[test]
fn each_folder_uses_only_those_before_it() {
    for (layer, order) in [
        ("browser", "protocol downloads page capture loading input chrome storage inspect"),
        ("driver", "answer privacy har launch view tab act flows tabs session inspect storage plans"),
    ] {
        let order: Vec<_> = order.split(' ').collect();
        for at in 1..order.len() {
            assert_never(&format!("{layer}/{}", order[at - 1]), &format!(r"{layer}::({})\b", order[at..].join("|")));
        }
    }
}

#[test]
fn the_driver_names_no_tool_and_the_tools_no_protocol() {
    assert_never("driver", r"get_page_map|execute_action|read_page|: use find|with find|rmcp|crate::(tools|mcp)");
    assert_never("tools", r"rmcp|crate::(mcp|shell)");
    assert_never("shell", r"rmcp|clap|crate::(mcp|cli)");
}
