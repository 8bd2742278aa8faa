use std::io::Write;

use anyhow::Result;
use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::args::Cli;

/// Print a shell's completions
#[derive(Args)]
#[command(after_help = "\
Examples:
  penney completions bash > ~/.local/share/bash-completion/completions/penney
  penney completions fish > ~/.config/fish/completions/penney.fish")]
pub struct Completions {
    /// The shell to write them for
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub fn run(self) -> Result<()> {
        // clap_complete panics on a closed pipe, so it writes to memory first.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "penney", &mut script);
        Ok(std::io::stdout().write_all(&script)?)
    }
}
