//! Parses one value of JSON, as strict writers give it or as people and Python do.

use serde_json::Value as Json;

/// No file of puzzles nests deeper, and a parser would run out of stack.
pub(in super::super) const DEEPEST: usize = 64;

/// Fails with the line within `text`, from 1, and the cause.
pub(in super::super) fn parse(text: &str) -> Result<Json, (u64, String)> {
    // JSON5 adds comments, trailing commas, single quotation marks and NaN.
    let lenient = |strict: serde_json::Error| {
        as_json5(text).and_then(|text| json5::from_str(&text).ok()).ok_or_else(|| {
            let message = strict.to_string();
            (strict.line().max(1) as u64, message.split(" at line ").next().unwrap_or_default().to_owned())
        })
    };
    let json = serde_json::from_str(text).or_else(lenient)?;
    // Both parsers keep only the last of two equal keys.
    if keys_written(text) > keys_in(&json) {
        Err((1, "an object has a key twice".to_owned()))
    } else {
        Ok(json)
    }
}

fn keys_in(json: &Json) -> usize {
    match json {
        Json::Array(items) => items.iter().map(keys_in).sum(),
        Json::Object(fields) => fields.len() + fields.values().map(keys_in).sum::<usize>(),
        _ => 0,
    }
}

/// In valid JSON, each colon outside the strings follows a key.
fn keys_written(text: &str) -> usize {
    let (mut keys, mut quote, mut bytes) = (0, None, text.bytes());
    while let Some(byte) = bytes.next() {
        match byte {
            b'"' | b'\'' if quote.is_none() => quote = Some(byte),
            _ if quote == Some(byte) => quote = None,
            b'\\' => _ = bytes.next(),
            b':' if quote.is_none() => keys += 1,
            _ => {}
        }
    }
    keys
}

/// The text with Python's constants as JSON has them, unless it is nested too deep.
fn as_json5(text: &str) -> Option<String> {
    const CONSTANTS: [(&str, &str); 4] =
        [("None", "null"), ("True", "true"), ("False", "false"), ("nan", "NaN")];
    let (mut result, mut rest, mut quote, mut depth) =
        (String::with_capacity(text.len()), text, None, 0_usize);
    while let Some(first) = rest.chars().next() {
        let mut length = first.len_utf8();
        match (first, quote) {
            ('\\', Some(_)) => length += rest[1..].chars().next().map_or(0, char::len_utf8),
            ('\n', _) => quote = None,
            (_, Some(open)) if first == open => quote = None,
            (_, Some(_)) => {}
            ('"' | '\'', None) => quote = Some(first),
            ('[' | '{', None) => depth = Some(depth + 1).filter(|&depth| depth <= DEEPEST)?,
            (']' | '}', None) => depth = depth.saturating_sub(1),
            (_, None) => {
                if let Some((python, json)) = CONSTANTS.iter().find(|(python, _)| rest.starts_with(python)) {
                    result += json;
                    rest = &rest[python.len()..];
                    continue;
                }
            }
        }
        result += &rest[..length];
        rest = &rest[length..];
    }
    Some(result)
}
