//! NumPy's `.npy`: one grid or many, of integers or floats, as rows or flat.

use std::io::{self, BufReader, Read};
use std::sync::Arc;

use serde_json::Value as Json;

use super::entry::Entry;
use super::grid::array;
use super::input::{Bytes, json, refusal};
use super::options::Options;
use super::sink::{Decoder, Sink};
use crate::puzzle::Value;

const LONGEST_HEADER: u64 = 1 << 16;
/// An array in Fortran order has no grid in one piece, so it is read into memory.
const LARGEST_HELD: usize = 1 << 30;

#[derive(Clone, Copy)]
struct Element {
    /// NumPy's letter: `i`, `u` or `f`.
    kind: char,
    bytes: usize,
    is_big_endian: bool,
}

impl Element {
    fn parse(description: &str) -> Option<Element> {
        let kind = description.chars().nth(1)?;
        let bytes = description.get(2..)?.parse().ok()?;
        let is_known = matches!((kind, bytes), ('i' | 'u', 1 | 2 | 4 | 8) | ('f', 4 | 8));
        is_known.then_some(Element { kind, bytes, is_big_endian: description.starts_with('>') })
    }

    fn read(self, bytes: &[u8]) -> Json {
        let append = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
        let bits = if self.is_big_endian {
            bytes.iter().fold(0, append)
        } else {
            bytes.iter().rev().fold(0, append)
        };
        let unused = 64 - 8 * self.bytes;
        match (self.kind, self.bytes) {
            ('u', _) => bits.into(),
            ('i', _) => ((bits << unused).cast_signed() >> unused).into(),
            (_, 4) => f32::from_bits(bits as u32).into(),
            _ => f64::from_bits(bits).into(),
        }
    }
}

pub(super) struct Npy {
    data: BufReader<Bytes>,
    element: Element,
    /// The number of grids, of which so many are read, and the cells of each.
    count: usize,
    done: usize,
    cells: usize,
    /// An array in Fortran order is held whole, with the number of rows that a grid is stored in.
    held: Option<(Vec<u8>, usize)>,
    options: Arc<Options>,
}

fn cut_short(_: io::Error) -> io::Error {
    refusal("the array is cut short")
}

impl Npy {
    pub fn open(bytes: Bytes, options: Arc<Options>) -> io::Result<Npy> {
        let mut data = BufReader::new(bytes);
        let header = header(&mut data)?;
        let element = header["descr"].as_str().and_then(Element::parse).ok_or_else(|| {
            refusal(format!(
                "the array has the type {}; save it with an integer type, such as uint8",
                header["descr"]
            ))
        })?;
        let shape: Vec<usize> =
            serde_json::from_value(header["shape"].clone()).map_err(|_| refusal("the array has no shape"))?;
        let is_flat = |cells: usize| (16..=4096).contains(&cells);
        let (count, rows, cells) = match shape[..] {
            [16, 16] if options.boxes.is_some_and(|boxes| boxes.size() == 4) => (16, 1, 16),
            [rows, columns] if rows == columns && rows <= Value::MAX => (1, rows, rows * rows),
            [cells] if is_flat(cells) => (1, 1, cells),
            [count, cells] if is_flat(cells) => (count, 1, cells),
            [count, rows, columns] | [count, 1, rows, columns] | [count, rows, columns, 1]
                if rows == columns && rows <= Value::MAX =>
            {
                (count, rows, rows * rows)
            }
            _ => {
                return Err(refusal(format!(
                    "the array has the shape {shape:?}; grids have one such as [n, 9, 9] or [n, 81]"
                )));
            }
        };
        if cells < 9 {
            return Err(refusal(format!("the array has the shape {shape:?}, which is too small for a grid")));
        }
        let mut held = None;
        if header["fortran_order"] == true {
            let length = count.checked_mul(cells * element.bytes).filter(|&length| length <= LARGEST_HELD);
            let length = length
                .ok_or_else(|| refusal("an array in Fortran order may have 1 GB; save it in C order"))?;
            let mut all = Vec::new();
            if data.by_ref().take(length as u64).read_to_end(&mut all)? < length {
                return Err(refusal("the array is cut short"));
            }
            held = Some((all, rows));
        }
        Ok(Npy { data, element, count, done: 0, cells, held, options })
    }
}

/// The header is a dictionary as Python prints it.
fn header(data: &mut impl Read) -> io::Result<Json> {
    let (mut start, mut length) = ([0; 8], [0; 8]);
    data.read_exact(&mut start).map_err(cut_short)?;
    data.read_exact(&mut length[..if start[6] == 1 { 2 } else { 4 }]).map_err(cut_short)?;
    let text = io::read_to_string(data.take(u64::from_le_bytes(length).min(LONGEST_HEADER)));
    let parsed = text.ok().and_then(|text| json::parse(&text.replace('(', "[").replace(')', "]")).ok());
    parsed.ok_or_else(|| refusal("the header of the array is damaged"))
}

impl Decoder for Npy {
    fn advance(&mut self, sink: &mut Sink) -> io::Result<bool> {
        if self.done == self.count {
            return match self.data.read(&mut [0])? {
                0 => Ok(false),
                _ => Err(refusal("more data follows the array; save each array in a file of its own")),
            };
        }
        let (element, width) = (self.element, self.element.bytes);
        let cells: Vec<Json> = if let Some((all, rows)) = &self.held {
            let columns = self.cells / rows;
            let place = |cell: usize| self.done + self.count * (cell / columns + rows * (cell % columns));
            (0..self.cells).map(|cell| element.read(&all[place(cell) * width..][..width])).collect()
        } else {
            let mut bytes = vec![0; self.cells * width];
            self.data.read_exact(&mut bytes).map_err(cut_short)?;
            bytes.chunks(width).map(|bytes| element.read(bytes)).collect()
        };
        self.done += 1;
        sink.push(Entry::new(self.done as u64, array::read(&cells, &self.options)));
        Ok(true)
    }
}

#[cfg(test)]
mod tests {
    use crate::format::read::testing::*;

    fn npy(description: &str, is_fortran: &str, shape: &str, data: impl IntoIterator<Item = u8>) -> Vec<u8> {
        let header =
            format!("{{'descr': '{description}', 'fortran_order': {is_fortran}, 'shape': {shape}, }}  \n");
        let start =
            [b"\x93NUMPY\x01\0", &(header.len() as u16).to_le_bytes()[..], header.as_bytes()].concat();
        start.into_iter().chain(data).collect()
    }

    fn digits(grid: &str) -> Vec<u8> {
        grid.chars().map(|cell| cell.to_digit(10).unwrap_or(0) as u8).collect()
    }

    #[test]
    fn every_type_order_and_shape_gives_the_same_grids() {
        let both = digits(&format!("{GRID}{SKY_ONE}"));
        let floats =
            both.iter().flat_map(|&digit| if digit == 0 { f32::NAN } else { digit.into() }.to_le_bytes());
        let signed =
            both.iter().flat_map(|&digit| if digit == 0 { -1 } else { i64::from(digit) }.to_be_bytes());
        let by_columns = (0..162).map(|place| both[place % 2 * 81 + place / 2 % 9 * 9 + place / 18]);
        for bytes in [
            npy("|u1", "False", "(2, 81)", both.clone()),
            npy("<f4", "False", "(2, 9, 9)", floats),
            npy(">i8", "False", "(2, 1, 9, 9)", signed),
            npy("|i1", "True", "(2, 9, 9)", by_columns),
        ] {
            assert_eq!(read(bytes), [GRID, SKY_ONE]);
        }
        assert_eq!(
            [
                read(npy("|u1", "False", "(81,)", digits(GRID))),
                read(npy("|u1", "False", "(9, 9)", digits(GRID)))
            ]
            .concat(),
            [GRID; 2]
        );
    }

    #[test]
    fn other_arrays_are_refused() {
        assert!(refusal_of(npy("|u1", "False", "(2, 81)", digits(GRID))).contains("cut short"));
        assert!(refusal_of(npy("|u1", "False", "(1, 9, 9, 9)", [0; 729])).contains("the shape"));
        let one_hot =
            digits(SOLUTION).into_iter().flat_map(|digit| (1..=9).map(move |value| u8::from(value == digit)));
        assert!(refusal_of(npy("|u1", "False", "(9, 9, 9)", one_hot)).contains("one-hot"));
        assert_unreadable(
            npy("|u1", "False", "(81,)", digits(GRID).iter().map(|&digit| digit.min(1))),
            "mask",
        );
        assert!(refusal_of(npy("|O", "False", "(81,)", [])).contains("the type"));
        assert_unreadable(
            npy("|u1", "False", "(81,)", digits(GRID).iter().map(|digit| digit + 1)),
            "shifted",
        );
    }
}
