//! `pagelens serve --protocol cdp`. Its clients are Node's, so the scenarios are scripts in this folder.

use std::process::Command;

use crate::program::pagelens;
use crate::published::NODE;

fn play(file: &str, scenario: &str) {
    let mut node = Command::new("node");
    node.args([concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/live/cdp/harness.js"), file, scenario]);
    node.env("NODE_PATH", NODE.join("node_modules")).env("PAGELENS_PROGRAM", env!("CARGO_BIN_EXE_pagelens"));
    let played = node.output().unwrap();
    assert!(played.status.success(), "{}", String::from_utf8_lossy(&played.stderr));
}

macro_rules! scenarios {
    ($file:literal: $($name:ident),+ $(,)?) => {$(
        #[test]
        fn $name() {
            play($file, stringify!($name));
        }
    )+};
}

scenarios!("libraries":
    puppeteer_finishes_a_task,
    playwright_finishes_a_task,
    the_readers_give_each_format,
    a_page_that_was_read_stays_the_scripts,
    files_stay_in_the_servers_folders,
);
scenarios!("bounds":
    clients_are_kept_apart,
    what_would_undo_the_guard_is_refused,
    a_forbidden_address_stays_shut,
    robots_and_the_bots_name_hold,
    certificates_are_checked,
    the_listing_leads_to_sockets_and_strangers_stay_out,
    bad_frames_and_limits_get_errors,
    a_late_call_stops_no_load,
);
#[cfg(unix)]
scenarios!("bounds": a_client_or_a_browser_that_fails_ends_alone);

#[test]
fn flags_that_cannot_be_honoured_do_not_start() {
    for (flag, why) in [
        ("--profile=unused", "share its logins"),
        ("--cdp-url=http://unused.invalid", "leave out --cdp-url"),
        ("--header=shop.test=X-Team: blue", "leave out --secrets and --header"),
        ("--locale=de-DE", "emulation"),
        ("--chrome-arg=--remote-debugging-port=0", "debugging port"),
        ("--tools=shop", "leave out --tools"),
        ("--transport=stdio", "leave out --transport"),
    ] {
        pagelens(&["serve", "--protocol=cdp", "--port=0", flag], b"").assert_fails(2, why);
    }
}
