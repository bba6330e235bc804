//! tdoku behind a peer's command line, from the shared library that its own build makes.

use std::ffi::c_char;
use std::io::{BufRead, BufReader, BufWriter, Write};

use crate::Outcome;

/// It takes the grid, the limit, a configuration, room for a solution and room for the number of guesses.
type Solve = unsafe extern "C" fn(*const c_char, usize, u32, *mut c_char, *mut usize) -> usize;

pub fn as_peer(library: &str, is_counted: bool, file: &str) -> Outcome<()> {
    // SAFETY: The user names tdoku's library, whose header declares the function with this signature.
    let library = unsafe { libloading::Library::new(library)? };
    // SAFETY: As above.
    let solve = unsafe { library.get::<Solve>(b"TdokuSolverDpllTriadSimd")? };
    let (mut input, mut output) =
        (BufReader::new(std::fs::File::open(file)?), BufWriter::new(std::io::stdout().lock()));
    writeln!(output, "{}", if is_counted { "solutions" } else { "status" })?;
    let (mut line, mut solution, mut guesses) = (Vec::new(), [0; 82], 0);
    while input.read_until(b'\n', &mut line)? > 0 {
        if line.len() != 82 {
            return Err(format!("{file} has a line that is not 81 cells").into());
        }
        for cell in &mut line {
            *cell = if *cell == b'0' { b'.' } else { *cell };
        }
        let limit = if is_counted { usize::MAX } else { 2 };
        // SAFETY: A line's end after 81 cells tells tdoku to read no further, and the solution has room.
        let count = unsafe { solve(line.as_ptr().cast(), limit, 0, solution.as_mut_ptr(), &mut guesses) };
        crate::library::write_count(&mut output, count as u64, is_counted)?;
        line.clear();
    }
    Ok(output.flush()?)
}
