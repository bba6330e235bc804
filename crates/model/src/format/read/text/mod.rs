//! Plain text: grids written one a line or drawn over several, with prose around them.
//!
//! Prose is at home around drawings, and above the first grid of a list. Within a list it may be
//! what is left of a grid, so there it is an unreadable record.

use std::collections::VecDeque;
use std::io;
use std::sync::Arc;

use super::entry::Entry;
use super::fault::{Fault, Quoted};
use super::grid::line::{plain_cells, plain_classic};
use super::grid::scan::{Piece, Scanner, Style};
use super::input::Bytes;
use super::input::lines::{LONGEST_LINE, Lines, within};
use super::options::Options;
use super::record::names::{Role, role_of};
use super::record::notes::Notes;
use super::record::{link, row};
use super::sink::{Decoder, Sink};
use crate::puzzle::{Claim, ClassicCells, Grid, PlainRecords, Puzzle, Symbols};

/// Lines of prose wait for the next grid to show what they are, but only so many.
const MOST_WAITING: usize = 64;
/// A line with more words is a sentence, and does not say what the next grid is.
const LONGEST_TITLE: usize = 4;
/// How qqwing's remarks on a grid begin, once their numbers are left out.
const REMARKS: [&str; 9] = [
    "Number of",
    "Difficulty:",
    "Time:",
    "The solution to",
    "There are",
    "Puzzle has no",
    "Round:",
    "puzzle generated",
    "puzzles generated",
];

/// A part of a saved game, under a heading in brackets.
#[derive(Clone, Copy, PartialEq)]
enum Section {
    None,
    Puzzle,
    Solution,
    /// The player's entries, marks and colours. Once it has content, an empty line ends it.
    Progress(bool),
    /// A part has ended, so a grid is a puzzle again.
    Between,
    /// The text is below a title such as "Solution", outside a saved game.
    MaybeSolution,
}

pub(super) struct Text {
    lines: Lines,
    scanner: Scanner,
    page: Page,
}

/// Gives the grids their titles and solutions, and the prose between them a meaning.
struct Page {
    options: Arc<Options>,
    notes: Notes,
    /// The lines of prose since the last grid.
    waiting: VecDeque<(u64, String)>,
    /// The style of the last grid.
    style: Option<Style>,
    /// The title without its number, in a list whose grids have titles such as `Puzzle 7`.
    title_stem: Option<String>,
    section: Section,
    /// Whether the last record may yet get a solution, and so is kept from a writer who waits for it.
    is_held: bool,
    /// Whether a title such as "Puzzle 7" has come since the last grid, so that "Solution" may follow.
    is_called_a_puzzle: bool,
    /// The number of empty lines just now.
    gaps: usize,
}

impl Text {
    pub fn new(text: Bytes, options: Arc<Options>, is_saved_game: bool) -> Text {
        let scanner = Scanner::new(&options, is_saved_game);
        let page = Page {
            options,
            notes: Notes::default(),
            waiting: VecDeque::new(),
            style: None,
            title_stem: None,
            section: Section::None,
            is_held: false,
            is_called_a_puzzle: false,
            gaps: 0,
        };
        Text { lines: Lines::new(text, LONGEST_LINE), scanner, page }
    }

    /// Whether a plain line that came next would be a record with nothing beside it.
    fn may_hurry(&self) -> bool {
        let page = &self.page;
        let is_at_rest = page.waiting.is_empty()
            && page.notes.are_idle()
            && page.section == Section::None
            && !page.is_held;
        is_at_rest
            && page.style == Some(Style::Listed)
            && self.scanner.is_at_rest()
            && page.options.allow_plain_classic()
    }

    fn turn(&mut self, sink: &mut Sink) {
        self.scanner.pieces.drain(..).for_each(|piece| self.page.take(piece, sink));
        if self.lines.is_drained() && !self.page.is_held {
            sink.provisional = 0;
        }
    }
}

/// Reads the grid of a whole plain line at the start of `bytes`, and gives the length with the line's end.
#[inline]
fn plain_line(bytes: &[u8]) -> Option<(ClassicCells, usize)> {
    let (line, length) = match bytes.split_first_chunk()? {
        (line, [b'\n', ..]) => (line, 82),
        (line, [b'\r', b'\n', ..]) => (line, 83),
        _ => return None,
    };
    Some((plain_cells(line)?, length))
}

/// A line of JSON says more than its grid, so the scanner must not pick the grid out of it.
fn push(scanner: &mut Scanner, number: u64, line: &str, options: &Options) {
    let is_json = !scanner.is_in_literal() && line.trim_start().starts_with('{');
    let entries = if is_json { super::json::read_line(number, line, options) } else { Vec::new() };
    if entries.is_empty() {
        scanner.push(number, line, options);
    } else {
        scanner.flush(options);
        scanner.pieces.extend(entries.into_iter().map(|entry| Piece::Grid(Style::Listed, entry)));
    }
}

impl Decoder for Text {
    fn advance(&mut self, sink: &mut Sink) -> io::Result<bool> {
        let may_hurry = self.may_hurry();
        let page = &mut self.page;
        while let Some((number, bytes)) = self.lines.next()? {
            let Some(puzzle) = may_hurry.then(|| plain_classic(bytes)).flatten() else {
                match within(bytes, LONGEST_LINE) {
                    Some(line) => push(&mut self.scanner, number, line, &page.options),
                    None => {
                        self.scanner.flush(&page.options);
                        self.scanner
                            .pieces
                            .push(Piece::Grid(Style::Listed, Entry::new(number, Err(Fault::LineTooLong))));
                    }
                }
                self.turn(sink);
                return Ok(true);
            };
            sink.push_bare(number, puzzle);
            page.notes.pass();
            let is_drained = self.lines.is_drained();
            sink.provisional = usize::from(!is_drained);
            if is_drained || sink.is_full() {
                if plain_line(self.lines.ahead()).is_some() {
                    sink.provisional = 0;
                }
                return Ok(true);
            }
        }
        self.scanner.flush(&page.options);
        self.scanner.pieces.drain(..).for_each(|piece| page.take(piece, sink));
        page.finish(sink);
        Ok(false)
    }

    /// The last plain line in sight is left for `advance`, since a note below it may change it.
    fn skim(&mut self, records: &mut PlainRecords, most: usize) {
        if !self.may_hurry() || self.lines.next_number() != records.next_line() {
            return;
        }
        let (ahead, before) = (self.lines.ahead(), records.grids.len());
        let (mut last_start, mut end) = (0, 0);
        while records.grids.len() <= before + most
            && let Some((cells, length)) = plain_line(&ahead[end..])
        {
            records.grids.push(cells);
            (last_start, end) = (end, end + length);
        }
        let taken = (records.grids.len() - before).saturating_sub(1);
        records.grids.truncate(before + taken);
        if taken > 0 {
            self.lines.skip(taken as u64, last_start);
            self.page.notes.pass();
        }
    }

    fn is_drained(&self) -> bool {
        self.lines.is_drained()
    }
}

impl Page {
    fn take(&mut self, piece: Piece, sink: &mut Sink) {
        self.gaps = if matches!(piece, Piece::Gap) { self.gaps + 1 } else { 0 };
        match piece {
            Piece::Gap => {
                self.notes.add_gap(&self.options, sink);
                if self.section == Section::Progress(true) {
                    self.section = Section::Between;
                }
                // Somebody who types a grid gets the answer after a second empty line.
                self.is_held &= self.gaps < 2 || self.section != Section::None;
            }
            Piece::Comment(number, text) => {
                self.notes.add(number, &text, &self.options);
                self.read_title(&text);
            }
            Piece::Remark(number, text) => self.notes.add_remark(number, &text, &self.options),
            Piece::Prose(number, text) => self.take_prose(number, text, sink),
            Piece::Whole(number, whole) => {
                self.read_title(&whole.id);
                self.emit(Style::Listed, row::read_line(number, &whole, &self.options), sink);
            }
            Piece::Grid(style, entry) => {
                if let Some(title) = &entry.details.id {
                    self.notes.add(entry.line, title, &self.options);
                    self.read_title(title);
                }
                self.emit(style, entry, sink);
            }
        }
    }

    fn finish(&mut self, sink: &mut Sink) {
        self.notes.finish(&self.options, sink);
        match self.waiting.front() {
            Some((line, text)) if self.style.is_none() => {
                sink.push_fault(*line, prose_fault(text, &self.options))
            }
            _ => std::mem::take(&mut self.waiting).into_iter().for_each(|prose| self.settle(prose, sink)),
        }
    }

    /// Notes whether a title gives the next grid as a puzzle, or as the solution of the last.
    fn read_title(&mut self, title: &str) {
        let words = title.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
        let words: Vec<String> = words.take(LONGEST_TITLE + 1).map(str::to_lowercase).collect();
        if words.len() > LONGEST_TITLE {
            return;
        }
        self.is_called_a_puzzle |= words.iter().any(|word| role_of(word) == Role::Puzzle);
        let names_a_solution = words.iter().any(|word| ["solution", "solved", "answer"].contains(&&**word));
        if names_a_solution && self.is_held && self.section == Section::None {
            self.section = Section::MaybeSolution;
        }
    }

    fn take_prose(&mut self, number: u64, text: String, sink: &mut Sink) {
        let heading = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).map(str::to_lowercase);
        let is_in_game = !matches!(self.section, Section::None | Section::MaybeSolution);
        match heading.as_deref() {
            Some("puzzle") => self.section = Section::Puzzle,
            Some("solution") if is_in_game => self.section = Section::Solution,
            Some(heading) if is_in_game => {
                self.notes.add(number, heading, &self.options);
                self.section = Section::Progress(false);
            }
            _ if matches!(self.section, Section::Progress(_)) => self.section = Section::Progress(true),
            _ => {
                self.notes.add(number, &text, &self.options);
                self.read_title(&text);
                self.waiting.push_back((number, text));
                if self.waiting.len() > MOST_WAITING
                    && let Some(oldest) = self.waiting.pop_front()
                {
                    self.settle(oldest, sink);
                }
            }
        }
    }

    fn emit(&mut self, style: Style, mut entry: Entry, sink: &mut Sink) {
        let section = self.section;
        self.section = match section {
            Section::MaybeSolution => Section::None,
            Section::Solution => Section::Between,
            Section::Progress(_) => Section::Progress(true),
            other => other,
        };
        if matches!(section, Section::Progress(_)) {
            return;
        } else if (section == Section::Solution || section == Section::MaybeSolution && entry.is_full())
            && claim(&entry, sink)
        {
            return self.waiting.clear();
        } else if matches!(entry.puzzle, Err(Fault::Map)) {
            sink.amend(|_| Err(Fault::Map));
        }
        let is_called_a_puzzle = std::mem::take(&mut self.is_called_a_puzzle);
        let title = match style {
            Style::Drawn => {
                std::mem::take(&mut self.waiting).pop_back().and_then(|(_, text)| title_of(&text))
            }
            Style::Listed => self.settle_before_a_line(sink),
        };
        if let Some(title) = title
            && entry.details.id.is_none()
        {
            entry = entry.named(&title);
        }
        self.style = Some(style);
        self.is_held =
            entry.is_open() && (style == Style::Drawn || is_called_a_puzzle || section != Section::None);
        self.notes.emit(entry, &self.options, sink);
    }

    /// Returns the title of the line's grid, if it has one.
    fn settle_before_a_line(&mut self, sink: &mut Sink) -> Option<String> {
        let stem = |text: &str| {
            Some(text.trim_end_matches(':').rsplit_once([' ', '#'])?)
                .filter(|(_, end)| end.parse::<u64>().is_ok())
                .map(|(stem, _)| stem.to_owned())
        };
        let last_stem =
            self.waiting.back().filter(|(_, text)| !is_remark(text)).and_then(|(_, text)| stem(text));
        if self.style.is_none() {
            self.title_stem.clone_from(&last_stem);
        }
        let title =
            (last_stem.is_some() && last_stem == self.title_stem).then(|| self.waiting.pop_back()).flatten();
        std::mem::take(&mut self.waiting).into_iter().for_each(|prose| self.settle(prose, sink));
        title.and_then(|(_, text)| title_of(&text))
    }

    /// Deals with prose that is not the title of a grid.
    fn settle(&self, (line, text): (u64, String), sink: &mut Sink) {
        let is_expected = is_remark(&text) || text.ends_with(':') || role_of(&text) == Role::Puzzle;
        match self.style {
            _ if is_expected => {}
            None => sink.warn(line, &format!("{} is skipped as a title", Quoted::from(&*text))),
            Some(Style::Listed) => sink.push_fault(line, prose_fault(&text, &self.options)),
            Some(Style::Drawn) => {}
        }
    }
}

fn is_remark(text: &str) -> bool {
    let text = text.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.' || c == ' ');
    REMARKS.iter().any(|remark| text.starts_with(remark))
}

/// The name that a line gives to the grid below it. `Key: value` says something else about a grid.
fn title_of(text: &str) -> Option<String> {
    match text.split_once(": ") {
        _ if is_remark(text) || text.starts_with("Code:") || text.ends_with(';') => None,
        Some((key, name)) if role_of(key) == Role::Id => Some(name.to_owned()),
        _ => Some(text.trim_end_matches(':').to_owned()),
    }
}

fn prose_fault(text: &str, options: &Options) -> Fault {
    link::read(0, text, options)
        .and_then(|entry| entry.puzzle.err())
        .unwrap_or_else(|| Fault::Prose(text.into()))
}

/// Makes `solution` the claim of the last record, and says whether that was waiting for one.
fn claim(solution: &Entry, sink: &mut Sink) -> bool {
    let Some(record) = sink.latest().filter(|record| record.details().claim.is_none()) else { return false };
    let details = record.details.get_or_insert_default();
    // The values are carried over by their symbols, since the puzzle may not show them all.
    let respelled = |full: &Puzzle| {
        let (mut line, shown) =
            (Vec::new(), Symbols { are_numbers: false, holes: None, ..solution.details.symbols.clone() });
        shown.write_line(full.givens(), &mut line);
        let values = String::from_utf8_lossy(&line)
            .chars()
            .map(|symbol| details.symbols.value_of(symbol))
            .collect::<Grid>();
        if values.filled() == full.givens().filled() { values } else { full.givens().clone() }
    };
    details.claim = Some(match &solution.puzzle {
        Ok(full) => Claim::Grid(respelled(full)),
        Err(fault) => Claim::NotAGrid(fault.to_string().into()),
    });
    true
}

#[cfg(test)]
mod tests;
