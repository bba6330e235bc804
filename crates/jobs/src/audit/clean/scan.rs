//! Finds where the values of a JSON text stand, so that some can be cut out and the rest stay byte for byte.
//!
//! It is as lenient as the reader, and checks nothing: whatever is made with it is read back.

use std::ops::Range;

/// An item of a list, or a field of an object.
pub struct Member {
    /// The key is empty in a list, and lies at the start of the value.
    pub key: Range<usize>,
    pub value: Range<usize>,
}

impl Member {
    pub fn name(&self, text: &[u8]) -> String {
        let key = &text[self.key.clone()];
        serde_json::from_slice(key)
            .unwrap_or_else(|_| String::from_utf8_lossy(key).trim_matches(['"', '\'']).to_owned())
    }
}

/// Skips spaces, separators and comments.
pub fn next_token(text: &[u8], mut at: usize) -> usize {
    loop {
        let rest = &text[at..];
        at += match rest {
            [b'/', b'*', ..] => memchr::memmem::find(rest, b"*/").map_or(rest.len(), |end| end + 2),
            [b'/' | b'#' | b'`', ..] => memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len()),
            [b' ' | b'\t' | b'\n' | b'\r' | b',' | b':' | b';', ..] => 1,
            _ => return at,
        };
    }
}

/// Gives the end of the value that starts at `at`.
pub fn end_of(text: &[u8], mut at: usize) -> usize {
    let mut depth = 0_usize;
    while let Some(&byte) = text.get(at) {
        at += 1;
        match byte {
            b'[' | b'{' => depth += 1,
            b']' | b'}' => depth = depth.saturating_sub(1),
            b'"' | b'\'' => {
                while let Some(&next) = text.get(at).filter(|&&next| next != b'\n') {
                    at = text.len().min(at + 1 + usize::from(next == b'\\'));
                    if next == byte {
                        break;
                    }
                }
            }
            _ => at += text[at..].iter().take_while(|next| !b" \t\r\n,:;[]{}/#".contains(next)).count(),
        }
        if depth == 0 {
            break;
        }
        at = next_token(text, at);
    }
    at
}

fn sequence(text: &[u8], mut at: usize, has_keys: bool) -> Vec<Member> {
    let mut token = || {
        let start = next_token(text, at);
        at = end_of(text, start);
        text.get(start).is_some_and(|byte| !b"]}".contains(byte)).then_some(start..at)
    };
    let member = || match token()? {
        key if has_keys => Some(Member { key, value: token()? }),
        value => Some(Member { key: value.start..value.start, value }),
    };
    std::iter::from_fn(member).collect()
}

/// Lists the outermost values.
pub fn roots(text: &[u8]) -> Vec<Member> {
    sequence(text, 0, false)
}

/// Lists what a list or an object holds. Any other value has no members.
pub fn members(text: &[u8], value: &Range<usize>) -> Vec<Member> {
    match text.get(value.start) {
        Some(&opening @ (b'[' | b'{')) => sequence(&text[..value.end], value.start + 1, opening == b'{'),
        _ => Vec::new(),
    }
}
