//! English for messages: lists, plurals, and users' text made harmless.

use std::borrow::Cow;
use std::fmt::Display;

/// Joins the items as `a`, `a and b` or `a, b and c`.
pub fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// Writes a count such as `1 cell` or `1,905 solutions`. The noun's plural must add an s.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// Writes a number with its thousands set off by commas.
pub fn grouped(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}

/// Writes a time to three significant digits, such as `41 ns`, `1.25 ms` or `20 s`.
pub fn duration(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let (size, unit) = units.into_iter().find(|(size, _)| seconds >= 0.9995 * size).unwrap_or((1e-9, "ns"));
    format!("{} {unit}", format!("{:.2e}", seconds / size).parse().unwrap_or(seconds / size))
}

/// Spells out control characters, so that the text cannot drive a terminal.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(char::is_control) {
        return Cow::Borrowed(text);
    }
    let spell = |c: char| if c.is_control() { c.escape_default().to_string() } else { c.to_string() };
    Cow::Owned(text.chars().map(spell).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_and_counts_read_as_english() {
        assert_eq!([listed([1]), listed([1, 2]), listed([1, 2, 3])], ["1", "1 and 2", "1, 2 and 3"]);
        assert_eq!([counted(1, "cell"), counted(1_002_003, "cell")], ["1 cell", "1,002,003 cells"]);
        assert_eq!([4.1e-8, 0.001_254, 0.999_99, 20.0].map(duration), ["41 ns", "1.25 ms", "1 s", "20 s"]);
    }

    #[test]
    fn escape_sequences_are_spelled_out() {
        assert_eq!(printable("é\x1b[2J\n"), "é\\u{1b}[2J\\n");
    }
}
