//! The command line. It makes its arguments from the jobs' declarations, and gives the runner a terminal.

mod arguments;
mod door;
mod help;
mod manual;
#[cfg(feature = "web")]
mod serve;
mod signals;
mod terminal;

use std::ffi::OsString;
use std::io::Write;
use std::sync::Arc;

use clap::ArgMatches;
use clap::error::ErrorKind;
use unica_jobs::batch::Shard;
use unica_jobs::command::{Action, Command};
use unica_jobs::run::{Console, Context, Exit, Level, thread_count};
use unica_model::Refusal;
use unica_model::words::listed;
use unica_solve::engine::native::Simd;

use self::terminal::Terminal;

const OWN_COMMANDS: &[Command] = &[
    #[cfg(feature = "web")]
    serve::COMMAND,
    manual::COMPLETIONS,
    manual::PAGES,
];

fn commands() -> impl Iterator<Item = &'static Command> {
    unica_jobs::COMMANDS.iter().chain(unica_lab::COMMANDS).chain(OWN_COMMANDS)
}

/// Runs the command that `arguments` name after the program, and returns its exit status.
pub fn main(arguments: Vec<OsString>) -> u8 {
    // Without the watch a signal still ends the process, and the last checkpoint still holds.
    let _ = signals::watch();
    let status = parse_and_run(arguments);
    signals::wait_if_caught();
    status
}

fn parse_and_run(mut arguments: Vec<OsString>) -> u8 {
    let simd = match Simd::from_environment() {
        Ok(simd) => simd,
        Err(error) => {
            terminal::say(Level::Error, &error.to_string());
            return Exit::BadInput as u8;
        }
    };
    let version = format!("{} (vector path: {})", env!("CARGO_PKG_VERSION"), simd.name());
    let mut program = arguments::program().version(version);
    let matches = match door::parse(&mut program, &mut arguments) {
        Ok(matches) => matches,
        Err(error) => return show(&error, &program, &arguments),
    };
    let console: Arc<dyn Console> = Arc::new(Terminal::new(matches.get_flag("quiet")));
    run(&matches, console.clone()).unwrap_or_else(|refusal| console.report(refusal)) as u8
}

/// Shows the help, the version or the mistake that ended the parsing, and returns the exit status. A failure to write
/// is ignored, as there is nowhere left to report it.
fn show(error: &clap::Error, program: &clap::Command, arguments: &[OsString]) -> u8 {
    let wants_all = arguments.iter().any(|word| word == "--help" || word == "help");
    let _ = match error.kind() {
        ErrorKind::DisplayHelp if !wants_all => {
            write!(anstream::stdout(), "{}", help::short(program, arguments))
        }
        ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => {
            write!(anstream::stderr(), "{}", help::short(program, arguments))
        }
        _ => error.print(),
    };
    (if error.use_stderr() { Exit::BadInput } else { Exit::Done }) as u8
}

fn run(matches: &ArgMatches, console: Arc<dyn Console>) -> Result<Exit, Refusal> {
    let (command, matches) = arguments::chosen(commands(), matches);
    let Action::Run { run, .. } = command.action else {
        unreachable!("a group leads on to one of its commands")
    };
    let (threads, shard) =
        (thread_count(matches.get_one("threads").copied())?, matches.get_one::<Shard>("shard").copied());
    if shard.is_some() && !command.has_shards {
        let names = commands().filter(|command| command.has_shards).map(|command| command.name);
        return Err(Refusal::Usage(format!("--shard is for {}", listed(names))));
    }
    let declarations = command.declarations();
    let settings = arguments::settings(&declarations, matches);
    run(&Context::new(command.name, declarations, settings, (threads, shard), console)?)
}

#[cfg(test)]
mod tests;
