//! The closing summary of a run.

use serde::{Deserialize, Serialize};
use unica_model::puzzle::{Record, Status};
use unica_model::words::{counted, grouped, listed};

use super::Console;

/// How many records had each status and each shape.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Summary {
    records: u64,
    statuses: [u64; Status::ALL.len()],
    /// Each count comes with the height and width of the boxes.
    shapes: Vec<([usize; 2], u64)>,
    /// The records that came with a wrong solution.
    pub wrong_claims: u64,
    /// The records whose solution is no grid. Resume files and shards may lack this count.
    #[serde(default)]
    pub unreadable_claims: u64,
}

impl Summary {
    /// Counts a record, and its status if the command worked that out.
    #[inline]
    pub fn add(&mut self, record: &Record, status: Option<Status>) {
        self.records += 1;
        if let Some(status) = status {
            self.add_status(status);
        }
        if let Some(boxes) = record.puzzle.as_ref().ok().and_then(|puzzle| puzzle.shape().plan().box_size()) {
            self.add_shape([boxes.height(), boxes.width()], 1);
        }
    }

    /// Counts 9x9 records without their statuses.
    pub fn add_classic(&mut self, records: u64) {
        self.records += records;
        if records > 0 {
            self.add_shape([3, 3], records);
        }
    }

    #[inline]
    pub fn add_status(&mut self, status: Status) {
        self.statuses[status as usize] += 1;
    }

    pub fn merge(&mut self, other: Summary) {
        self.records += other.records;
        self.wrong_claims += other.wrong_claims;
        self.unreadable_claims += other.unreadable_claims;
        self.statuses.iter_mut().zip(other.statuses).for_each(|(own, other)| *own += other);
        other.shapes.into_iter().for_each(|(boxes, count)| self.add_shape(boxes, count));
    }

    pub fn records(&self) -> u64 {
        self.records
    }

    pub fn count(&self, status: Status) -> u64 {
        self.statuses[status as usize]
    }

    pub fn tell(&self, console: &(dyn Console + 'static)) {
        if self.records == 0 {
            return console.warn("the input holds no puzzle");
        }
        // A line that was cut short can happen to have the length of a smaller grid.
        if self.shapes.len() > 1 {
            let shapes = self
                .shapes
                .iter()
                .map(|([height, width], count)| format!("{} with {height}x{width} boxes", grouped(*count)));
            console.warn(&format!("the grids differ in shape: {}; --box demands one", listed(shapes)));
        }
        let present = Status::ALL.into_iter().filter(|&status| self.count(status) > 0);
        let counts: Vec<String> =
            present.map(|status| format!("{} {status}", grouped(self.count(status)))).collect();
        let colon = if counts.is_empty() { "" } else { ": " };
        let mut line = format!("{}{colon}{}", counted(self.records, "puzzle"), counts.join(", "));
        let mut claims = Vec::new();
        if self.wrong_claims > 0 {
            claims.push(counted(self.wrong_claims, "wrong solution"));
        }
        if self.unreadable_claims > 0 {
            claims.push(counted(self.unreadable_claims, "unreadable solution"));
        }
        if !claims.is_empty() {
            line += &format!("; {} given", listed(claims));
        }
        console.remark(&line);
    }

    #[inline]
    fn add_shape(&mut self, boxes: [usize; 2], count: u64) {
        match self.shapes.iter_mut().find(|(known, _)| *known == boxes) {
            Some((_, total)) => *total += count,
            None => self.shapes.push((boxes, count)),
        }
    }
}
