//! Takes off compression and UTF-16, and tells text from a workbook and from other files.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use encoding_rs::{UTF_16BE, UTF_16LE};
use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

use super::{Bytes, refusal};

const MOST_LAYERS: usize = 4;

/// The first bytes of files that would give only nonsense line by line.
const FOREIGN: [(&[u8], &str); 10] = [
    (b"\xFF\xFE\0\0", "the text is UTF-32; save it as UTF-8"),
    (b"\0\0\xFE\xFF", "the text is UTF-32; save it as UTF-8"),
    (b"\xD0\xCF\x11\xE0", "it is an old or encrypted Office file; save it as xlsx or CSV"),
    (b"\xFD7zX", "it is compressed with xz; unpack it first"),
    (b"BZh9", "it is compressed with bzip2; unpack it first"),
    (b"PAR1", "it is a Parquet file; save it as CSV"),
    (b"%PDF", "it is a PDF file; copy the grids as text"),
    (b"{\\rt", "it is rich text; save it as plain text"),
    (b"\x89PNG", "it is a picture; type the grid as text"),
    (b"\xFF\xD8\xFF", "it is a picture; type the grid as text"),
];

pub(super) enum Content {
    /// In UTF-8 or Windows-1252.
    Text(Head),
    Workbook(Bytes),
}

pub(super) fn open(mut bytes: Bytes) -> io::Result<Content> {
    for _ in 0..MOST_LAYERS {
        let mut head = Head { bytes: Vec::new(), is_all: false, rest: bytes };
        while head.bytes.len() < 4 && !head.is_all {
            head.grow()?;
        }
        if let Some((_, advice)) = FOREIGN.iter().find(|(start, _)| head.bytes.starts_with(start)) {
            return Err(refusal(advice));
        }
        let from = |encoding, head: Head| -> Bytes {
            Box::new(
                encoding_rs_io::DecodeReaderBytesBuilder::new()
                    .encoding(Some(encoding))
                    .build(head.into_bytes()),
            )
        };
        bytes = match head.bytes[..] {
            [0x1F, 0x8B, ..] => Box::new(flate2::read::MultiGzDecoder::new(head.into_bytes())),
            [0x28, 0xB5, 0x2F, 0xFD, ..] | [0x50..=0x5F, 0x2A, 0x4D, 0x18, ..] => Box::new(Zstd {
                source: BufReader::new(head.into_bytes()),
                frame: FrameDecoder::new(),
                is_open: false,
            }),
            [b'P', b'K', 3, 4, ..] => return Ok(Content::Workbook(head.into_bytes())),
            [0xFF, 0xFE, ..] | [1..0x80, 0, 1..0x80, 0, ..] => from(UTF_16LE, head),
            [0xFE, 0xFF, ..] | [0, 1..0x80, 0, 1..0x80, ..] => from(UTF_16BE, head),
            _ => {
                if head.bytes.starts_with("\u{FEFF}".as_bytes()) {
                    head.bytes.drain(..3);
                }
                return Ok(Content::Text(head));
            }
        };
    }
    Err(refusal("it is compressed too many times over; unpack it first"))
}

/// The start of a stream, which can be looked at and then read again.
pub(super) struct Head {
    pub bytes: Vec<u8>,
    pub is_all: bool,
    rest: Bytes,
}

impl Head {
    /// Waits for at least one more byte, or the end.
    pub fn grow(&mut self) -> io::Result<()> {
        let mut buffer = [0; 1 << 13];
        match self.rest.read(&mut buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
            Ok(0) => self.is_all = true,
            Ok(length) => self.bytes.extend_from_slice(&buffer[..length]),
        }
        Ok(())
    }

    pub fn into_bytes(self) -> Bytes {
        // A terminal would wait for a second end of input.
        if self.is_all {
            Box::new(Cursor::new(self.bytes))
        } else {
            Box::new(Cursor::new(self.bytes).chain(self.rest))
        }
    }
}

/// ruzstd's own reader ends after the first frame and ignores checksums. Either would lose records
/// in silence.
struct Zstd {
    source: BufReader<Bytes>,
    frame: FrameDecoder,
    is_open: bool,
}

impl Read for Zstd {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let damaged =
            |error: FrameDecoderError| refusal(format!("the zstd data is damaged or cut short: {error}"));
        while !self.is_open || self.frame.can_collect() == 0 {
            if self.is_open && !self.frame.is_finished() {
                self.frame
                    .decode_blocks(&mut self.source, BlockDecodingStrategy::UptoBlocks(1))
                    .map_err(damaged)?;
            } else if std::mem::take(&mut self.is_open) {
                if self
                    .frame
                    .get_checksum_from_data()
                    .is_some_and(|sum| Some(sum) != self.frame.get_calculated_checksum())
                {
                    return Err(refusal("the zstd data does not match its checksum"));
                }
            } else if self.source.fill_buf()?.is_empty() {
                return Ok(0);
            } else {
                match self.frame.reset(&mut self.source) {
                    Err(FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::SkipFrame {
                        length,
                        ..
                    })) => {
                        io::copy(&mut (&mut self.source).take(length.into()), &mut io::sink())?;
                    }
                    opened => self.is_open = opened.map(|()| true).map_err(damaged)?,
                }
            }
        }
        self.frame.read(buffer)
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::super::testing::*;

    fn gzip(bytes: &[u8]) -> Vec<u8> {
        let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        encoder.write_all(bytes).unwrap();
        encoder.finish().unwrap()
    }

    fn zstd(bytes: &[u8]) -> Vec<u8> {
        ruzstd::encoding::compress_to_vec(bytes, ruzstd::encoding::CompressionLevel::Fastest)
    }

    #[test]
    fn every_encoding_gives_the_same_records() {
        let text = format!("id,puzzle\r\nété €,{GRID}\r\n");
        let wide =
            |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
        let marked = format!("\u{FEFF}{text}");
        for bytes in [
            marked.clone().into_bytes(),
            wide(&marked, u16::to_le_bytes),
            wide(&marked, u16::to_be_bytes),
            wide(&text, u16::to_le_bytes),
            gzip(&wide(&text, u16::to_be_bytes)),
            encoding_rs::WINDOWS_1252.encode(&text).0.into_owned(),
        ] {
            assert_eq!(read(bytes), [format!("{GRID} id=été €")]);
        }
    }

    #[test]
    fn joined_archives_are_read_to_their_end_and_damaged_ones_are_errors() {
        for pack in [gzip, zstd] {
            let archive = [GRID, SKY_ONE].map(|grid| pack(format!("{grid}\n").as_bytes())).concat();
            assert_eq!(read(&archive), [GRID, SKY_ONE]);
            let mut flipped = archive.clone();
            *flipped.last_mut().unwrap() ^= 1;
            for damaged in [&archive[..archive.len() - 9], &flipped] {
                assert!(try_reading(damaged, &Default::default()).is_err());
            }
        }
    }

    #[test]
    fn other_files_are_refused_as_what_they_are() {
        assert!(refusal_of(b"%PDF-1.7\n").contains("PDF"));
        assert!(refusal_of(vec![0; 100_000]).contains("not text"));
        assert!(
            refusal_of((0..6).fold(GRID.into(), |bytes: Vec<u8>, _| gzip(&bytes))).contains("too many times")
        );
    }
}
