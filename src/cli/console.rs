//! Messages on standard error. They may quote users' text, so it is made harmless here.
//! A failure to write one is ignored, as there is nowhere left to report it.

use std::io::Write;

use anstyle::{AnsiColor, Style};

use crate::words::printable;

pub(super) fn error(message: &str) {
    labelled(AnsiColor::Red, "error", message);
}

pub(super) fn warning(message: &str) {
    labelled(AnsiColor::Yellow, "warning", message);
}

pub(super) fn remark(message: &str) {
    let _ = writeln!(anstream::stderr(), "{}", printable(message));
}

fn labelled(colour: AnsiColor, label: &str, message: &str) {
    let style = Style::new().bold().fg_color(Some(colour.into()));
    let _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {}", printable(message));
}
