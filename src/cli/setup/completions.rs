//! `pagelens completions`: a shell's completion script for either program.

use clap::CommandFactory;
use clap_complete::Shell;

use crate::cli::{Failure, Pagelens, Rules, print};

#[derive(clap::Args)]
pub struct Arguments {
    /// The shell to write it for
    shell: Shell,
    /// The program to complete
    #[arg(default_value = "pagelens")]
    program: Program,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Program {
    Pagelens,
    Rules,
}

pub fn run(&Arguments { shell, program }: &Arguments) -> Result<(), Failure> {
    let mut command = match program {
        Program::Pagelens => Pagelens::command(),
        Program::Rules => Rules::command(),
    };
    // Not straight to standard output: clap_complete panics if a write fails.
    let (name, mut script) = (command.get_name().to_owned(), Vec::new());
    clap_complete::generate(shell, &mut command, name, &mut script);
    print(&String::from_utf8_lossy(&script))
}
