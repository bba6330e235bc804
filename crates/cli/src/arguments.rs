//! From the declarations of the jobs to clap's arguments, and from what was typed to settings.

use std::ffi::OsString;

use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, value_parser};
use unica_jobs::batch::Shard;
use unica_jobs::command::{Action, Command};
use unica_jobs::options::{Arity, Choice, Common, Declaration, Options, Settings};

const DETAILS: &str = "\
Exit status: 0 done, whatever the verdicts; 1 --expect not met, or a certificate rejected or missing; \
2 bad usage, unreadable input or failed output; 3 engines disagree; 130 interrupted.

Examples:
  unica 53..7.... 6..195... .98....6. 8...6...3 4..8.3..1 7...2...6 .6....28. \\
    ...419..5 ....8..79
  unica puzzles.txt
  unica generate --difficulty hard
  unica check puzzles.txt -o report.csv";

pub fn program() -> clap::Command {
    let threads = Arg::new("threads").long("threads").value_name("N").value_parser(value_parser!(usize));
    let shard =
        Arg::new("shard").long("shard").value_name("K/N").value_parser(|text: &str| text.parse::<Shard>());
    let quiet = Arg::new("quiet").short('q').long("quiet").action(ArgAction::SetTrue);
    let own = [
        threads.help("Number of threads [default: one for each core]").hide_short_help(true),
        shard.help(
            "Do only part K of N of a check, count, rate, bundle, generate or experiment; merge joins the parts",
        ).hide_short_help(true),
        quiet.help("No progress, warnings or summary; errors are still shown").hide_short_help(true),
    ];
    // A short help that is too long drops these from the last, and most people need --variant before --timeout.
    let common = Common::declarations().into_iter().rev().map(argument).chain(own);
    let program =
        clap::Command::new("unica")
            .about("Checks, rates, explains and makes Sudoku puzzles, and proves its verdicts")
            .after_help(DETAILS)
            .max_term_width(100)
            .args(common.map(|argument| {
                argument.global(true).help_heading("Common options").display_order(usize::MAX)
            }));
    let program = with_subcommands(program, super::commands());
    let template = super::help::template(&program);
    program.help_template(template)
}

fn with_subcommands<'a>(parent: clap::Command, all: impl IntoIterator<Item = &'a Command>) -> clap::Command {
    parent.subcommands(all.into_iter().map(subcommand)).subcommand_required(true).arg_required_else_help(true)
}

fn subcommand(command: &Command) -> clap::Command {
    let preface = command.preface.map(|preface| preface() + "\n\n").unwrap_or_default();
    let own = command.declarations().into_iter().filter(|option| !option.is_common);
    let built = clap::Command::new(command.name)
        .aliases(command.alias)
        .about(command.about)
        .after_help(preface + command.details)
        .args(own.map(argument));
    match command.action {
        Action::Run { .. } => built,
        Action::Choose(all) => with_subcommands(built, all),
    }
}

fn argument(option: Declaration) -> Arg {
    let mut argument = Arg::new(option.name).help(option.help).required(option.is_required);
    if !option.is_positional {
        argument = argument
            .long(option.name.replace('_', "-"))
            .short(option.short)
            .visible_aliases(option.alias)
            .hide_short_help(option.is_advanced)
            .help_heading(option.heading);
    }
    argument = match option.arity {
        Arity::Flag => return argument.action(ArgAction::SetTrue),
        Arity::One => argument,
        Arity::ZeroOrOne => argument.num_args(0..=1).default_missing_value("true"),
        Arity::List => argument.action(ArgAction::Append).value_delimiter(','),
        Arity::Repeated => argument.action(ArgAction::Append),
    };
    let value_name = option.value_name.map_or_else(|| option.name.to_uppercase(), str::to_owned);
    argument = argument.value_name(value_name).default_values(option.default);
    if option.choices.is_empty() {
        argument.value_parser(value_parser!(OsString))
    } else {
        argument.value_parser(PossibleValuesParser::new(option.choices.iter().map(possible_value)))
    }
}

fn possible_value(choice: &Choice) -> PossibleValue {
    let value = PossibleValue::new(choice.name).aliases(choice.aliases);
    if choice.help.is_empty() { value } else { value.help(choice.help) }
}

/// Follows the subcommands that were typed down to the one that runs.
pub fn chosen(
    all: impl IntoIterator<Item = &'static Command>,
    matches: &ArgMatches,
) -> (&'static Command, &ArgMatches) {
    let (name, inner) = matches.subcommand().expect("clap requires a subcommand");
    let command =
        all.into_iter().find(|command| command.name == name).expect("clap knows only these commands");
    match command.action {
        Action::Run { .. } => (command, inner),
        Action::Choose(all) => chosen(all, inner),
    }
}

/// Gathers what was typed. The defaults are left to the job.
pub fn settings(declarations: &[Declaration], matches: &ArgMatches) -> Settings {
    let mut settings = Settings::default();
    for option in declarations {
        if matches.value_source(option.name) == Some(ValueSource::CommandLine) {
            settings.set(option.name, matches.get_raw(option.name).into_iter().flatten());
        }
    }
    settings
}
