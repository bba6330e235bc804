//! A JSON document without some of its records, and with all else as it was written.
//!
//! The reader does not say where a record stands. So the document is walked in the reader's order, and each
//! value is compared with the next record.

use std::io::Cursor;
use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;
use unica_model::Refusal;
use unica_model::format::read::{InputFormat, Options};
use unica_model::puzzle::Record;

use super::records::{Records, essence, fields_digest};
use super::scan::{self, Member};
use super::selection::Selection;

/// The reader finds no record deeper than this.
const DEEPEST: usize = 64;
/// The text of a grid is no shorter than this.
const SHORTEST_GRID: usize = 16;

/// Gives `text` without the records that go, or `None` if they cannot be cut out of it.
pub fn pruned(
    name: &str,
    text: Arc<[u8]>,
    selection: &Selection,
    options: &Options,
) -> Result<Option<Vec<u8>>, Refusal> {
    let mut records = Records::open(name, Box::new(Cursor::new(text.clone())), options)?;
    let mut walk = Walk {
        text: &text,
        selection,
        options: Options { format: Some(InputFormat::Json), ..options.clone() },
        next: records.next().transpose()?,
        records,
        taken: 0,
        staying: Vec::new(),
        cuts: Vec::new(),
        has_parallel_list: false,
    };
    walk.container(&scan::roots(&text), 0)?;
    if walk.next.is_some() || walk.has_parallel_list {
        return Ok(None);
    }
    let (mut copy, mut at) = (Vec::new(), 0);
    for cut in walk.cuts.into_iter().sorted_by_key(|cut| cut.start) {
        copy.extend(&text[at..cut.start.max(at)]);
        at = at.max(cut.end);
    }
    copy.extend(&text[at..]);
    let reads_back = || {
        let mut found = Records::open(name, Box::new(Cursor::new(copy.clone())), options).ok()?;
        for &(puzzle, fields) in &walk.staying {
            let record = found.next()?.ok()?;
            if essence(&record) != puzzle
                || fields.is_some_and(|own| own != fields_digest(&record.details().row))
            {
                return None;
            }
        }
        found.next().is_none().then_some(())
    };
    Ok((walk.staying.is_empty() || reads_back().is_some()).then_some(copy))
}

struct Walk<'a> {
    text: &'a [u8],
    selection: &'a Selection,
    options: Options,
    records: Records,
    /// The record whose place is looked for.
    next: Option<Record>,
    taken: u64,
    /// Each record that stays has a hash of its puzzle and, if it has fields, one of those.
    staying: Vec<(u64, Option<u64>)>,
    cuts: Vec<Range<usize>>,
    /// Whether a list that loses records stands beside another of its length, which would then be out of step.
    has_parallel_list: bool,
}

impl Walk<'_> {
    /// Moves on from the present record, and says whether it stays.
    fn take(&mut self) -> Result<bool, Refusal> {
        let stays = self.selection.keeps(self.taken);
        self.taken += 1;
        if let Some(record) = self.next.take().filter(|_| stays) {
            let row = &record.details().row;
            self.staying.push((essence(&record), (!row.is_empty()).then(|| fields_digest(row))));
        }
        self.next = self.records.next().transpose()?;
        Ok(stays)
    }

    /// Finds the records among and within `members`, and says whether any of the members themselves goes.
    fn container(&mut self, members: &[Member], depth: usize) -> Result<bool, Refusal> {
        let (mut stays, mut shortened, mut barren) = (Vec::new(), Vec::new(), Vec::new());
        let mut holds_records = depth == 0;
        for member in members {
            let (inner, before) = (scan::members(self.text, &member.value), self.taken);
            let kind = (self.text[member.value.start], inner.len());
            let columns = self.columns(&inner);
            let mut is_record = columns.is_empty() && self.has_the_fields(&inner);
            if !columns.is_empty() {
                let rows: Vec<bool> = columns[0].iter().map(|_| self.take()).try_collect()?;
                columns.iter().for_each(|column| self.cut(column, &rows));
            } else if !is_record {
                if depth < DEEPEST && self.container(&inner, depth + 1)? {
                    shortened.push(kind);
                }
                is_record = self.taken == before && self.is_the_grid(member, holds_records || depth == 1);
            }
            holds_records |= is_record;
            stays.push(!is_record || self.take()?);
            if self.taken == before && inner.len() > 1 {
                barren.push(kind);
            }
        }
        self.has_parallel_list |= shortened.iter().any(|kind| barren.contains(kind));
        self.cut(members, &stays);
        Ok(stays.contains(&false))
    }

    /// Whether these members have the names of the next record's fields.
    fn has_the_fields(&self, members: &[Member]) -> bool {
        self.next.as_ref().is_some_and(|record| has_fields_of(record, self.text, members))
    }

    /// Whether this value is the next record, where that is a grid without fields.
    fn is_the_grid(&self, member: &Member, is_among_records: bool) -> bool {
        let Some(record) = self.next.as_ref().filter(|record| record.details().row.is_empty()) else {
            return false;
        };
        let value = &self.text[member.value.clone()];
        if record.puzzle.is_err() {
            let is_long_text = value.starts_with(b"\"") && value.len() >= SHORTEST_GRID;
            return member.key.is_empty() && (is_among_records || is_long_text);
        }
        let alone = || Records::open("", Box::new(Cursor::new([b"[", value, b"]"].concat())), &self.options);
        value.len() >= SHORTEST_GRID
            && alone().is_ok_and(|found| {
                found.map(|one| one.ok().as_ref().map(essence)).eq([Some(essence(record))])
            })
    }

    /// Gives the cells of each column if these members are a table that starts with the next record, as pandas
    /// writes it by columns or as `split`. In the latter, the rows are one column and the index is another.
    fn columns(&self, members: &[Member]) -> Vec<Vec<Member>> {
        let Some(row) = self.next.as_ref().map(|record| &record.details().row) else { return Vec::new() };
        let cells = |name: &str| {
            let member =
                members.iter().find(|member| !member.key.is_empty() && member.name(self.text) == name)?;
            Some(scan::members(self.text, &member.value)).filter(|cells| !cells.is_empty())
        };
        let has = |name: &str| row.iter().any(|(own, _)| own == name);
        if !has("columns")
            && cells("columns").is_some_and(|names| names.len() == row.len())
            && let Some(data) = cells("data")
        {
            let index = cells("index").filter(|index| index.len() == data.len());
            return [data].into_iter().chain(index).collect();
        }
        // A record whose fields are all lists, such as its two grids, is no table.
        let column = |(name, json): &(String, serde_json::Value)| {
            let cells = cells(name)?;
            let is_own = json.as_array().is_some_and(|own| own.len() == cells.len())
                && serde_json::from_slice::<serde_json::Value>(&self.text[cells[0].value.clone()])
                    .is_ok_and(|first| first == json[0]);
            let is_object = json.as_object().is_some_and(|own| own.contains_key(&cells[0].name(self.text)));
            (!is_own && !is_object).then_some(cells)
        };
        let columns: Option<Vec<_>> = row.iter().map(column).collect();
        columns.filter(|columns| columns.iter().map(Vec::len).all_equal()).unwrap_or_default()
    }

    /// Each member that goes takes along the comma before it, or else the one after it.
    fn cut(&mut self, members: &[Member], stays: &[bool]) {
        let first_staying = stays.iter().position(|&stays| stays).unwrap_or(stays.len());
        for (place, member) in members.iter().enumerate().filter(|&(place, _)| !stays[place]) {
            self.cuts.push(if place > first_staying {
                members[place - 1].value.end..member.value.end
            } else {
                member.key.start..members.get(place + 1).map_or(member.value.end, |next| next.key.start)
            });
        }
    }
}

/// Whether `members` have just the names of the record's fields, of which it has some.
pub fn has_fields_of(record: &Record, text: &[u8], members: &[Member]) -> bool {
    let row = &record.details().row;
    !row.is_empty()
        && row.len() == members.len()
        && row.iter().zip(members).all(|((name, _), member)| *name == member.name(text))
}
