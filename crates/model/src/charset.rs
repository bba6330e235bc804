//! The one place where users' bytes become text.

use std::io::{self, Read};
use std::str::FromStr;

use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;

const BUFFER_SIZE: usize = 1 << 16;

/// The encoding of a text that has no byte order mark; the default is UTF-8.
#[derive(Clone, Copy, Debug)]
pub struct Charset(&'static Encoding);

impl Default for Charset {
    fn default() -> Charset {
        Charset(encoding_rs::UTF_8)
    }
}

impl FromStr for Charset {
    type Err = String;

    fn from_str(label: &str) -> Result<Charset, String> {
        Encoding::for_label_no_replacement(label.as_bytes())
            .map(Charset)
            .ok_or_else(|| "name an encoding such as windows-1252, utf-16le or shift_jis".to_owned())
    }
}

/// Gives the text in UTF-8, with U+FFFD for what is malformed. A byte order mark overrides `charset`.
/// With neither, the bytes pass unchanged, which is what a copy needs.
pub(crate) fn decoded<R: Read>(bytes: R, charset: Option<Charset>) -> impl Read + use<R> {
    DecodeReaderBytesBuilder::new()
        .encoding(charset.map(|charset| charset.0))
        .bom_override(true)
        .utf8_passthru(charset.is_none())
        .strip_bom(true)
        .build_with_buffer(bytes, vec![0; BUFFER_SIZE])
        .expect("the buffer has room for a character")
}

/// Reads the whole of a small text.
pub fn read_text(bytes: impl Read) -> io::Result<String> {
    io::read_to_string(decoded(bytes, Some(Charset::default())))
}
