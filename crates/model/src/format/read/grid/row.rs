//! The cells on a line, and the bars and gaps between them.

/// The two ways to find cells in text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in super::super) enum Split {
    /// Each symbol is a cell, as in `53..7....` or `5 3 . | . 7 .`
    Characters,
    /// Each word is a cell, as in `12 . 16` or `1249 2479 3`.
    Words,
}

#[derive(Clone, Default)]
pub(in super::super) struct Row<'a> {
    pub cells: Vec<&'a str>,
    /// For each bar between cells, the number of cells before it.
    pub bars: Vec<usize>,
    /// For each run of spaces or punctuation, the number of cells before it and its length.
    gaps: Vec<(usize, usize)>,
}

pub(super) fn is_bar(character: char) -> bool {
    matches!(character, '|' | '!' | '¦' | '│' | '┃' | '║')
}

impl<'a> Row<'a> {
    pub fn split(text: &'a str, split: Split) -> Row<'a> {
        let mut row = Row::default();
        let (mut gap, mut bar, mut start) = (0, false, 0);
        for (at, character) in text.char_indices() {
            if character.is_whitespace() || is_bar(character) || "[](){},;'\"/".contains(character) {
                (gap, bar) = (gap + 1, bar || is_bar(character));
                continue;
            }
            let before = row.cells.len();
            row.bars.extend((before > 0 && bar).then_some(before));
            row.gaps.extend((before > 0 && gap > 0).then_some((before, gap)));
            if split == Split::Characters || gap > 0 || row.cells.pop().is_none() {
                start = at;
            }
            row.cells.push(&text[start..at + character.len_utf8()]);
            (gap, bar) = (0, false);
        }
        row
    }

    /// The width of the boxes that the row shows, by its bars or else by its widest gaps.
    pub fn box_width(&self) -> Option<usize> {
        let widest = self.gaps.iter().map(|&(_, length)| length).max();
        let widest: Vec<usize> =
            self.gaps.iter().filter(|gap| Some(gap.1) == widest).map(|gap| gap.0).collect();
        interval(if self.bars.is_empty() { &widest } else { &self.bars }, self.cells.len())
    }

    /// Whether gaps only set off equal groups, rather than stand for blanks or part numbers.
    pub fn is_evenly_spaced(&self) -> bool {
        let gaps: Vec<usize> = self.gaps.iter().map(|&(before, _)| before).collect();
        gaps.is_empty() || interval(&gaps, self.cells.len()).is_some()
    }

    /// Whether these are up to nine words of rising digits.
    pub fn is_pencil_marks(&self) -> bool {
        let rises = |word: &&str| {
            word.bytes().all(|byte| matches!(byte, b'1'..=b'9')) && word.as_bytes().is_sorted_by(|a, b| a < b)
        };
        [4, 6, 8, 9].contains(&self.cells.len())
            && self.cells.iter().all(|word| word.len() <= self.cells.len())
            && self.cells.iter().all(rises)
    }

    /// Whether these are short words that all start, or all end, at equal steps along `text`.
    pub fn is_in_columns(&self, text: &str) -> bool {
        let start = |word: &str| word.as_ptr().addr() - text.as_ptr().addr();
        let is_regular = |edge: &dyn Fn(&str) -> usize| {
            let steps: Vec<usize> = self.cells.windows(2).map(|pair| edge(pair[1]) - edge(pair[0])).collect();
            steps.iter().all(|&step| step.abs_diff(steps[0]) <= 2)
        };
        self.cells.iter().all(|word| word.len() <= 2)
            && (is_regular(&start) || is_regular(&|word| start(word) + word.len()))
    }
}

/// The distance between `marks`, if they divide `length` into equal parts.
pub(super) fn interval(marks: &[usize], length: usize) -> Option<usize> {
    let &first = marks.first()?;
    (length.is_multiple_of(first) && marks.iter().copied().eq((first..length).step_by(first)))
        .then_some(first)
}
