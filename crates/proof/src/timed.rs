//! Reading and writing that end with the time.

use std::io::{self, Read, Write};

use unica_model::puzzle::Clock;

/// A stream that fails once the clock has run out. It looks at the clock in each call, so it belongs behind a buffer.
pub struct Timed<'a, S>(pub S, pub &'a Clock);

impl<S: Read> Read for Timed<'_, S> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1.check().map_err(io::Error::other)?;
        self.0.read(buffer)
    }
}

impl<S: Write> Write for Timed<'_, S> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.1.check().map_err(io::Error::other)?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
