//! Text and figures for a LaTeX document.

use unica_model::words::printable;

/// Makes text print as it is. The signs that unica's own sentences use become commands that need no package.
pub(super) fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for character in printable(text).chars() {
        match character {
            '{' | '}' | '$' | '&' | '#' | '%' | '_' => escaped.extend(['\\', character]),
            // These would be taken for an argument of the line break before them, or would form a ligature.
            '[' | '*' | '`' => escaped.extend(['{', character, '}']),
            '-' if escaped.ends_with('-') => escaped += "{}-",
            '<' | '>' | '|' => escaped.extend(['$', character, '$']),
            '\\' => escaped += r"\textbackslash{}",
            '^' => escaped += r"\textasciicircum{}",
            '~' => escaped += r"\textasciitilde{}",
            'µ' => escaped += r"$\mu$",
            '×' => escaped += r"$\times$",
            '≥' => escaped += r"$\geq$",
            '≤' => escaped += r"$\leq$",
            '–' => escaped += "--",
            '“' => escaped += "``",
            '”' => escaped += "''",
            _ => escaped.push(character),
        }
    }
    escaped
}

/// Gives a float that shows `NAME.pdf`. Both `study` and `name` must be plain names.
pub(super) fn figure(study: &str, name: &str, caption: &str) -> String {
    let lines = [
        r"\begin{figure}[tbp]",
        &format!(r"  \includegraphics[width=\columnwidth]{{{name}.pdf}}"),
        &format!(r"  \caption{{{}}}", escaped(caption)),
        &format!(r"  \label{{fig:{study}-{name}}}"),
        r"\end{figure}",
    ];
    lines.join("\n") + "\n"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_users_text_cannot_act_as_a_command() {
        assert_eq!(
            escaped("[a_b] \\input{x} 5% <µ-->\n"),
            r"{[}a\_b] \textbackslash{}input\{x\} 5\% $<$$\mu$-{}-$>$\textbackslash{}n"
        );
    }
}
