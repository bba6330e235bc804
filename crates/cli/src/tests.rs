use std::path::Path;

use super::*;

/// Holds each call of unica in these lines of shell to the definitions, and counts them.
fn parse_calls(lines: &str) -> usize {
    let lines = lines.replace("\\\n", " ");
    let calls = lines.lines().flat_map(|line| line.split(['|', '&']));
    let calls = calls.map(|call| call.split(['<', '>']).next().unwrap().trim());
    let parse = |call: &&str| {
        let mut words = shell_words::split(call).unwrap().into_iter().map(OsString::from).collect();
        let matches = door::parse(&mut arguments::program(), &mut words);
        let matches = matches.unwrap_or_else(|error| panic!("{call}: {error}"));
        let (command, matches) = arguments::chosen(commands(), &matches);
        let checked = arguments::settings(&command.declarations(), matches).check(&command.declarations());
        let mistake =
            checked.err().map(|error| error.to_string()).filter(|error| !error.contains("is not installed"));
        assert_eq!(mistake, None, "{call}");
    };
    calls.filter(|call| call.starts_with("unica ")).inspect(parse).count()
}

#[test]
fn the_arguments_are_well_defined() {
    arguments::program().debug_assert();
}

#[test]
fn the_help_of_each_command_ends_with_examples_that_parse() {
    fn visit(command: &clap::Command, words: &str) {
        let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
        let examples = help.rsplit_once("Example").map_or("", |(_, examples)| examples);
        assert!(examples.contains(words) && parse_calls(examples) > 0, "{words}: {help}");
        command.get_subcommands().for_each(|inner| visit(inner, &format!("{words} {}", inner.get_name())));
    }
    visit(&arguments::program(), "unica");
}

/// Those that are quick and need no files of the user's are `console` blocks, which `tests/manual.rs` runs.
#[test]
#[cfg(feature = "web")]
fn the_manuals_shell_examples_parse() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let pages = root.join("docs").read_dir().into_iter().flatten().map(|entry| entry.unwrap().path());
    let pages =
        pages.filter(|page| page.extension().is_some_and(|end| end == "md")).chain([root.join("README.md")]);
    let text: String = pages.map(|page| std::fs::read_to_string(page).unwrap()).collect();
    let blocks = text.split("```sh\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    assert!(blocks.map(parse_calls).sum::<usize>() > 0);
}
