//! `-h` and `--help`.

use super::*;

fn help(words: &[&str], flag: &str, columns: &str) -> String {
    let mut command = command(&[words, &[flag]].concat());
    let finished = Finished::from(command.env("COLUMNS", columns).output().unwrap());
    assert_eq!(finished.exit, 0, "{words:?}: {}", finished.stderr);
    finished.stdout
}

/// The commands that a help lists. The options and the examples come after them.
fn commands_in(help: &str) -> Vec<&str> {
    let lines =
        help.lines().take_while(|line| *line != "Options:").filter_map(|line| line.strip_prefix("  "));
    let names =
        lines.filter(|line| line.starts_with(char::is_lowercase)).filter_map(|line| line.split(' ').next());
    names.filter(|&name| name != "help").collect()
}

/// Holds the command and those within it to one screen, and returns their number.
fn visit(words: &[&str]) -> usize {
    let (short, long) = (help(words, "-h", "80"), help(words, "--help", "100"));
    assert_eq!(short, help(words, "-h", "100"));
    let on_screen: usize = short.lines().map(|line| line.chars().count().div_ceil(80).max(1)).sum();
    assert!(on_screen <= 40 && short.contains("\nExample"), "{short}");
    let options = long.lines().map(str::trim).filter(|line| line.starts_with("--") && !words.is_empty());
    for option in options.filter_map(|line| line.split([' ', ';', ',']).next()) {
        assert!(short.contains(option), "{option} is not named in {short}");
    }
    let inner = commands_in(&long);
    assert!(inner.iter().all(|name| short.contains(name)), "{short}");
    1 + inner.into_iter().map(|name| visit(&[words, &[name]].concat())).sum::<usize>()
}

#[test]
fn every_short_help_fits_on_a_screen_and_names_all_that_the_long_one_has() {
    assert!(visit(&[]) > 35);
}

#[test]
fn the_help_starts_with_what_most_people_want() {
    let short = help(&[], "-h", "80");
    assert_eq!(commands_in(&short)[..3], ["describe", "hint", "solve"]);
    let bare = unica(&[]);
    assert_eq!((bare.exit, bare.stderr), (2, short));
    assert!(help(&["generate"], "-h", "80").contains("\n  --difficulty <WORD>"));
    assert_eq!(help(&[SMALL], "-h", "80"), help(&["describe"], "-h", "80"));
}
