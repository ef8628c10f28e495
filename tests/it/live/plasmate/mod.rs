//! `pagelens mcp` under Plasmate's published Python SDK, unchanged. Each case is a function of `sdk.py`.

use std::process::Command;

use crate::published::PYTHON;

fn run(case: &str) {
    let mut python = Command::new(PYTHON.join("bin/python"));
    for name in ["HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY"] {
        python.env_remove(name).env_remove(name.to_ascii_lowercase());
    }
    python.args(["-B", "tests/it/live/plasmate/sdk.py", env!("CARGO_BIN_EXE_pagelens"), case]);
    let ended = python.env("PAGELENS_NO_USER_PACKS", "1").output().unwrap();
    assert!(ended.status.success(), "{}", String::from_utf8_lossy(&ended.stderr));
}

macro_rules! cases {
    ($($case:ident),+) => {
        $(#[test]
        fn $case() {
            run(stringify!($case));
        })+
    };
}

cases!(
    the_sdk_orders_a_pot,
    the_async_sdk_acts_and_is_told_of_a_cut,
    an_id_never_passes_to_another_control,
    pages_are_read_whole_or_within_a_budget,
    sessions_are_apart_and_limited,
    a_forbidden_address_stays_shut,
    secrets_stay_masked,
    a_log_that_nobody_reads_holds_nothing_up
);
