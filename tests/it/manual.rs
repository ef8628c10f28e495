//! Holds the README, the changelog and `docs/` to the program, and to one another.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use regex::Regex;

use crate::live::client::{Client, RUNTIME};
use crate::program::pagelens;

/// A tool's arguments, and whether each is required.
type Arguments = BTreeMap<String, bool>;

fn pages() -> Vec<PathBuf> {
    let docs = std::fs::read_dir("docs").unwrap().map(|entry| entry.unwrap().path());
    let docs = docs.filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    docs.chain(["README.md".into(), "CHANGELOG.md".into()]).collect()
}

fn read(page: &Path) -> String {
    std::fs::read_to_string(page).unwrap().replace("\r\n", "\n")
}

/// A page without its code blocks.
fn prose(page: &Path) -> String {
    read(page).split("```").step_by(2).collect()
}

/// The rows of every table headed `Tool | Arguments`. Bold is required, and what follows a name in brackets is comment.
fn documented_tools() -> BTreeMap<String, Arguments> {
    let (name, aside) = (Regex::new(r"(\*\*)?`(\w+)`").unwrap(), Regex::new(r"\([^)]*\)").unwrap());
    let mut tools = BTreeMap::new();
    for text in pages().iter().map(|page| prose(page)) {
        let tables = text.split("\n| Tool | Arguments |").skip(1);
        for row in tables.flat_map(|table| table.lines().skip(2).take_while(|line| line.starts_with('|'))) {
            let cells: Vec<_> = row.split('|').collect();
            let listed = aside.replace_all(cells[2], "");
            let arguments = name.captures_iter(&listed).map(|found| (found[2].to_owned(), found.get(1).is_some()));
            let tool = cells[1].trim().trim_matches('`');
            assert!(tools.insert(tool.to_owned(), arguments.collect()).is_none(), "{tool} has two rows");
        }
    }
    tools
}

/// The values of `--tools`, as the program's help lists them.
fn toolsets() -> String {
    let help = pagelens(&["serve", "-h"], b"").stdout;
    let found = Regex::new(r"(?s)--tools .*?\[possible values: (.*?)\]").unwrap().captures(&help).unwrap();
    found[1].split_whitespace().collect()
}

fn served_tools() -> BTreeMap<String, Arguments> {
    let client = Client::of_program(env!("CARGO_BIN_EXE_pagelens"), &["serve", "--tools", &toolsets()]);
    let tools = RUNTIME.block_on(client.service.list_all_tools()).unwrap();
    let arguments = |schema: serde_json::Value| {
        let required = |name: &str| schema["required"].as_array().is_some_and(|names| names.contains(&name.into()));
        let names = schema["properties"].as_object().into_iter().flat_map(|properties| properties.keys());
        names.map(|name| (name.clone(), required(name))).collect()
    };
    tools.iter().map(|tool| (tool.name.to_string(), arguments(tool.schema_as_json_value()))).collect()
}

#[test]
fn the_tool_tables_match_the_servers_own_list() {
    let (documented, served) = (documented_tools(), served_tools());
    assert!(served.contains_key("get_page_map") && served.contains_key("add_to_cart"));
    let names: BTreeSet<_> = documented.keys().chain(served.keys()).collect();
    let faults: Vec<_> = (names.into_iter().map(|name| (name, documented.get(name), served.get(name))))
        .filter(|(_, documented, served)| documented != served)
        .map(|(name, documented, served)| format!("{name}\n  docs:   {documented:?}\n  server: {served:?}"))
        .collect();
    assert!(faults.is_empty(), "the `Tool | Arguments` tables differ (true is required):\n{}", faults.join("\n"));
}

#[test]
fn the_servers_page_names_every_toolset() {
    let page = read("docs/mcp.md".as_ref());
    for toolset in toolsets().split(',') {
        assert!(page.contains(&format!("\n| `{toolset}` |")), "the table of toolsets lacks {toolset}");
    }
}

fn anchors(page: &Path) -> Vec<String> {
    let anchor = |heading: &str| {
        let kept = heading.trim_start_matches('#').trim().chars().filter(|c| c.is_alphanumeric() || " -_".contains(*c));
        kept.collect::<String>().to_lowercase().replace(' ', "-")
    };
    prose(page).lines().filter(|line| line.starts_with('#')).map(anchor).collect()
}

#[test]
fn every_link_leads_somewhere() {
    let (link, code) = (Regex::new(r"\]\(([^:#)]*)(?:#([^)]+))?\)").unwrap(), Regex::new("`[^`\n]*`").unwrap());
    let mut broken = Vec::new();
    for page in pages() {
        for found in link.captures_iter(&code.replace_all(&prose(&page), "")) {
            let target = if found[1].is_empty() { page.clone() } else { page.with_file_name(&found[1]) };
            let leads = |anchor: regex::Match| anchors(&target).contains(&anchor.as_str().into());
            if !(target.exists() && found.get(2).is_none_or(leads)) {
                broken.push(format!("{}: {}", page.display(), &found[0]));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

/// The help of a command and of all commands under it.
fn all_help(command: &[&str]) -> String {
    let help = pagelens(&[command, &["--help"]].concat(), b"").stdout;
    let listed = help.split_once("\nCommands:\n").map_or("", |(_, rest)| rest.split("\n\n").next().unwrap());
    let names = listed.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let below = names.filter(|name| !["", "help"].contains(name)).map(|name| all_help(&[command, &[name]].concat()));
    below.collect::<String>() + &help
}

#[test]
fn every_flag_in_the_docs_exists() {
    let flag = Regex::new(r"(?:^|[ `])(--[a-z][a-z-]*)").unwrap();
    let flags_in = |text: &str| flag.captures_iter(text).map(|found| found[1].to_owned()).collect::<BTreeSet<_>>();
    let known = flags_in(&all_help(&[]));
    // Code that starts with a flag, and our own commands as far as a pipe or a comment.
    let ours = Regex::new(r"(?m)`--[^`]*|(?:^|`|\| )(?:pagelens|rules) [^`|#\n]*").unwrap();
    // Those pages name other programs' flags, and flags that are gone.
    for page in pages().iter().filter(|page| !page.ends_with("migrating.md") && !page.ends_with("CHANGELOG.md")) {
        let used: BTreeSet<_> = ours.find_iter(&read(page)).flat_map(|code| flags_in(code.as_str())).collect();
        let of_others = |flag: &&String| {
            ["--debug", "--enable-features", "--remote-debugging-port", "--security-opt"].contains(&flag.as_str())
        };
        let unknown: Vec<_> = used.difference(&known).filter(|flag| !of_others(flag)).collect();
        assert!(unknown.is_empty(), "{}: {unknown:?}", page.display());
    }
}

#[test]
fn the_readme_quotes_a_real_pack() {
    let (readme, pack) = (read("README.md".as_ref()), read("sites/zara.yaml".as_ref()));
    let quoted = readme.split("```yaml\n").nth(1).unwrap().split("```").next().unwrap();
    let mut lines = pack.lines();
    for line in quoted.lines() {
        assert!(lines.any(|real| real == line), "sites/zara.yaml lacks, at that place: {line}");
    }
}

#[test]
fn the_readme_lists_every_page() {
    let readme = read("README.md".as_ref());
    for page in pages().iter().filter(|page| page.starts_with("docs")) {
        assert!(readme.contains(&format!("](docs/{})", page.file_name().unwrap().display())), "{}", page.display());
    }
}

#[test]
fn every_generic_pack_is_named_by_its_present_path() {
    let path = Regex::new(r"\brules/(?:[\w-]+/)?([\w-]+\.yaml)").unwrap();
    let rooms: Vec<_> = std::fs::read_dir("rules").unwrap().map(|entry| entry.unwrap().path()).collect();
    let is_built_in = |name: &str| rooms.iter().any(|room| room.join(name).exists());
    for page in pages() {
        // The pages show a user's `rules/video.yaml`, which replaces ours in whichever room it is.
        for found in path.captures_iter(&read(&page).replace("`rules/video.yaml`", "")) {
            assert!(!is_built_in(&found[1]) || Path::new(&found[0]).exists(), "{}: {}", page.display(), &found[0]);
        }
    }
}

#[test]
fn every_pack_that_is_shown_has_the_current_format() {
    let pack = Regex::new(r"(?m)^(site|platform|locale|let|set|fields|types|content):").unwrap();
    for page in pages() {
        let text = read(&page);
        let blocks = text.split("```yaml\n").skip(1).filter_map(|rest| rest.split("```").next());
        for block in blocks.filter(|block| pack.is_match(block)) {
            assert!(block.lines().any(|line| line == "format: 2"), "{}:\n{block}", page.display());
        }
    }
}
