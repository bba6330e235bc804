//! Compressed copies of a finished output.

use std::io::{self, Read, Write};

use flate2::write::GzEncoder;
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

/// ruzstd panics if its reader or writer fails, so it gets frames of this many bytes in memory.
const BYTES_IN_A_FRAME: u64 = 4 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Compression {
    Gzip,
    Zstd,
}

impl Compression {
    /// The extension must be in lower case.
    pub fn of(extension: &str) -> Option<Compression> {
        match extension {
            "gz" => Some(Compression::Gzip),
            "zst" => Some(Compression::Zstd),
            _ => None,
        }
    }

    pub fn pack(self, plain: &mut dyn Read, output: &mut dyn Write) -> io::Result<()> {
        match self {
            Compression::Gzip => {
                let mut encoder = GzEncoder::new(output, flate2::Compression::default());
                io::copy(plain, &mut encoder)?;
                encoder.try_finish()
            }
            Compression::Zstd => loop {
                let mut frame = Vec::new();
                let length = plain.take(BYTES_IN_A_FRAME).read_to_end(&mut frame)?;
                output.write_all(&compress_to_vec(&frame[..], CompressionLevel::Fastest))?;
                if (length as u64) < BYTES_IN_A_FRAME {
                    return Ok(());
                }
            },
        }
    }
}
