//! `unica completions` and `unica man`, both made from the definitions of the arguments.

use std::path::PathBuf;

use clap_complete::Shell;
use unica_jobs::command::Command;
use unica_jobs::run::{Context, Exit, Output};
use unica_model::Refusal;

pub const COMPLETIONS: Command = Command::new::<Completions>(
    "completions",
    "Print the script that makes a shell complete unica's commands and options",
    "Example:\n  unica completions bash > ~/.local/share/bash-completion/completions/unica",
    write_completions,
);

pub const PAGES: Command = Command::new::<Pages>(
    "man",
    "Write a man page for unica and for each of its commands",
    "Example:\n  unica man -o ~/.local/share/man/man1",
    write_pages,
);

unica_jobs::options! {
    struct Completions {
        #[option(positional)]
        shell: ShellName,
    }
}

unica_jobs::choices! {
    enum ShellName {
        Bash = "bash",
        Elvish = "elvish",
        Fish = "fish",
        PowerShell = "powershell",
        Zsh = "zsh",
    }
}

unica_jobs::options! {
    struct Pages {
        /// The folder for the pages [default: the main page alone, to standard output]
        #[option(short = 'o', value = "DIR")]
        output: Option<PathBuf>,
    }
}

fn definitions() -> clap::Command {
    crate::arguments::program().version(env!("CARGO_PKG_VERSION")).disable_help_subcommand(true)
}

fn write_completions(context: &Context) -> Result<Exit, Refusal> {
    let shell = match context.options::<Completions>()?.shell {
        ShellName::Bash => Shell::Bash,
        ShellName::Elvish => Shell::Elvish,
        ShellName::Fish => Shell::Fish,
        ShellName::PowerShell => Shell::PowerShell,
        ShellName::Zsh => Shell::Zsh,
    };
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut definitions(), "unica", &mut script);
    Output::create(None, &[], context)?.complete(&script).map(|()| Exit::Done)
}

fn write_pages(context: &Context) -> Result<Exit, Refusal> {
    match context.options::<Pages>()?.output {
        Some(folder) => std::fs::create_dir_all(&folder)
            .and_then(|()| clap_mangen::generate_to(definitions(), &folder))
            .map_err(|error| Refusal::unwritable(folder.display(), error))?,
        None => {
            let mut page = Vec::new();
            let rendered = clap_mangen::Man::new(definitions()).render(&mut page);
            rendered.map_err(|error| Refusal::unwritable("standard output", error))?;
            Output::create(None, &[], context)?.complete(&page)?
        }
    }
    Ok(Exit::Done)
}
