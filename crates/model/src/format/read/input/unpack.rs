//! Takes off compression, and tells text from workbooks, arrays and other files by their first bytes.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use flate2::bufread::GzDecoder;
use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

use super::{Bytes, refusal};
use crate::charset::{Charset, decoded};

const MOST_LAYERS: usize = 4;
/// The format of a text must show within so many bytes.
const LONGEST_HEAD: usize = 1 << 20;

/// The first bytes of files that would give only nonsense line by line.
const FOREIGN: [(&[u8], &str); 12] = [
    (b"\xFF\xFE\0\0", "the text is UTF-32; save it as UTF-8"),
    (b"\0\0\xFE\xFF", "the text is UTF-32; save it as UTF-8"),
    (b"\xD0\xCF\x11\xE0", "it is an old or encrypted Office file; save it as xlsx or CSV"),
    (b"\xFD7zX", "it is compressed with xz; unpack it first"),
    (b"BZh9", "it is compressed with bzip2; unpack it first"),
    (b"PAR1", "it is a Parquet file; save it as CSV"),
    (b"ARRO", "it is an Arrow file; save it as CSV"),
    (b"SQLi", "it is an SQLite database; export the table as CSV"),
    (b"%PDF", "it is a PDF file; copy the grids as text"),
    (b"{\\rt", "it is rich text; save it as plain text"),
    (b"\x89PNG", "it is a picture; type the grid as text"),
    (b"\xFF\xD8\xFF", "it is a picture; type the grid as text"),
];

pub(in super::super) enum Content {
    /// Text that is not yet decoded.
    Text(Bytes),
    Workbook(Bytes),
    NumPy(Bytes),
}

pub(in super::super) fn open(mut bytes: Bytes) -> io::Result<Content> {
    for _ in 0..MOST_LAYERS {
        let mut head = Head::of(bytes);
        while head.bytes.len() < 4 && head.grow()? {}
        if let Some((_, advice)) = FOREIGN.iter().find(|(start, _)| head.bytes.starts_with(start)) {
            return Err(refusal(advice));
        }
        bytes = match head.bytes[..] {
            [0x1F, 0x8B, ..] => Box::new(Gzip(Some(GzDecoder::new(BufReader::new(head.into_bytes()))))),
            [0x28, 0xB5, 0x2F, 0xFD, ..] | [0x50..=0x5F, 0x2A, 0x4D, 0x18, ..] => Box::new(Zstd {
                source: BufReader::new(head.into_bytes()),
                frame: FrameDecoder::new(),
                is_open: false,
            }),
            [b'P', b'K', 3, 4, ..] => return Ok(Content::Workbook(head.into_bytes())),
            [0x93, b'N', b'U', b'M', ..] => return Ok(Content::NumPy(head.into_bytes())),
            _ => return Ok(Content::Text(head.into_bytes())),
        };
    }
    Err(refusal("it is compressed too many times over; unpack it first"))
}

/// Decodes the bytes of [`Content::Text`], so that their start can be looked at.
pub(in super::super) fn text(bytes: Bytes, charset: Charset) -> Head {
    Head::of(Box::new(decoded(bytes, Some(charset))))
}

/// The bytes without their compression, and whether they are text. Text keeps its encoding, unless a
/// byte order mark names one.
pub fn unpacked(bytes: Bytes) -> io::Result<(Bytes, bool)> {
    Ok(match open(bytes)? {
        Content::Text(bytes) => (Box::new(decoded(bytes, None)), true),
        Content::Workbook(bytes) | Content::NumPy(bytes) => (bytes, false),
    })
}

/// The start of a stream, which can be looked at and then read again.
pub(in super::super) struct Head {
    pub bytes: Vec<u8>,
    is_all: bool,
    rest: Bytes,
}

impl Head {
    fn of(bytes: Bytes) -> Head {
        Head { bytes: Vec::new(), is_all: false, rest: bytes }
    }

    /// Waits for more bytes, unless all are here that may be looked at, and says whether it did.
    pub fn grow(&mut self) -> io::Result<bool> {
        let mut buffer = [0; 1 << 13];
        let room = buffer.len().min(LONGEST_HEAD - self.bytes.len());
        if self.is_all || room == 0 {
            return Ok(false);
        }
        match self.rest.read(&mut buffer[..room]) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
            Ok(0) => self.is_all = true,
            Ok(length) => self.bytes.extend_from_slice(&buffer[..length]),
        }
        Ok(true)
    }

    /// Gives as much of the line at `start` as may be looked at, and moves `start` past it.
    pub fn line(&mut self, start: &mut usize) -> io::Result<Option<String>> {
        let mut end = *start;
        loop {
            let unseen = &self.bytes[end..];
            let line_end = memchr::memchr2(b'\n', b'\r', unseen);
            end += line_end.unwrap_or(unseen.len());
            if line_end.is_some() || !self.grow()? {
                let line = String::from_utf8_lossy(&self.bytes[*start..end]).into_owned();
                *start = end + usize::from(line_end.is_some());
                return Ok((line_end.is_some() || !line.is_empty()).then_some(line));
            }
        }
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

/// flate2's own reader of joined files fails on the zeros with which tapes and `tar` pad them.
struct Gzip(Option<GzDecoder<BufReader<Bytes>>>);

impl Read for Gzip {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            let length = member
                .read(buffer)
                .map_err(|error| refusal(format!("the gzip data is damaged or cut short: {error}")))?;
            if length > 0 || buffer.is_empty() {
                return Ok(length);
            }
            let rest = member.get_mut();
            while let zeros @ 1.. = rest.fill_buf()?.iter().take_while(|&&byte| byte == 0).count() {
                rest.consume(zeros);
            }
            let is_last = rest.buffer().is_empty();
            self.0 =
                if is_last { None } else { self.0.take().map(|member| GzDecoder::new(member.into_inner())) };
        }
        Ok(0)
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
                        let length = u64::from(length);
                        if io::copy(&mut (&mut self.source).take(length), &mut io::sink())? < length {
                            return Err(refusal("the zstd data is cut short"));
                        }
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

    use crate::format::read::Options;
    use crate::format::read::testing::*;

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
            gzip(&wide(&marked, u16::to_be_bytes)),
        ] {
            assert_eq!(read(bytes), [format!("{GRID} id=été €")]);
        }
        let named = |label: &str| Options { charset: label.parse().unwrap(), ..Options::default() };
        let western = encoding_rs::WINDOWS_1252.encode(&text).0;
        assert_eq!(read_with(&western, &named("windows-1252")), [format!("{GRID} id=été €")]);
        assert_eq!(
            read_with(wide(&text, u16::to_le_bytes), &named("utf-16le")),
            [format!("{GRID} id=été €")]
        );
        assert!(refusal_of(wide(&text, u16::to_le_bytes)).contains("--charset"));
    }

    #[test]
    fn windows_1252_keeps_its_puzzles_without_the_option() {
        let text = format!("id,puzzle\nété,{}\n", GRID.replace('.', "·"));
        let (records, warnings) =
            try_reading(encoding_rs::WINDOWS_1252.encode(&text).0, &Options::default()).unwrap();
        assert_eq!(records[0].puzzle, Ok(puzzle(GRID)));
        assert!(warnings[0].contains("--charset windows-1252"));
    }

    #[test]
    fn padded_gzip_is_whole_and_no_cut_archive_is() {
        let line = format!("{GRID}\n").into_bytes();
        assert_eq!(read([gzip(&line), vec![0; 20_000], gzip(&line), vec![0; 7]].concat()), [GRID; 2]);
        let skippable = b"\x50\x2A\x4D\x18\x08\0\0\0metadata".to_vec();
        for (first, second) in
            [(gzip(&line), gzip(&line)), (zstd(&line), zstd(&line)), (zstd(&line), skippable)]
        {
            for length in 1..second.len() {
                assert!(refusal_of([&first, &second[..length]].concat()).contains("cut short"), "{length}");
            }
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
