//! The `pagelens` program.

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    // The wheel and the npm package carry one program, and start it under this name for the other.
    let is_rules = std::env::args_os().next().is_some_and(|name| name == "rules");
    if is_rules { pagelens::cli::rules() } else { pagelens::cli::pagelens() }
}
