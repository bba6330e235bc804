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
    let mut json = serde_json::from_str(text).or_else(lenient)?;
    if has_huge_number(&json) {
        json = as_json5(text).and_then(|text| json5::from_str(&text).ok()).unwrap_or(json);
    }
    // Both parsers keep only the last of two equal keys.
    if keys_written(text) > keys_in(&json) {
        Err((1, "an object has a key twice".to_owned()))
    } else {
        Ok(json)
    }
}

/// Whether a number may be an integer of over 64 bits, which a parser rounds.
fn has_huge_number(json: &Json) -> bool {
    match json {
        Json::Array(items) => items.iter().any(has_huge_number),
        Json::Object(fields) => fields.values().any(has_huge_number),
        _ => json.is_f64() && json.as_f64().is_some_and(|number| number.abs() > 9e18),
    }
}

/// Whether a number is an integer of over 64 bits that cannot be a grid. A grid must stay a number and be refused
/// as one, since its leading zeros are lost and its digits may have been rounded.
fn is_long_id(number: &str) -> bool {
    let digits = number.trim_start_matches('-');
    let size = digits.len().isqrt();
    let is_integer = digits.len() > 18 && digits.bytes().all(|byte| byte.is_ascii_digit());
    let may_be_a_grid =
        || size * size == digits.len() && digits.bytes().all(|digit| usize::from(digit - b'0') <= size);
    is_integer && number.parse::<i64>().is_err() && number.parse::<u64>().is_err() && !may_be_a_grid()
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

/// The text with Python's constants as JSON has them and with long integers as strings, unless it is nested too deep.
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
            ('-' | '.' | '0'..='9', None) => {
                length =
                    rest.find(|c: char| !c.is_ascii_digit() && !"+-.eE".contains(c)).unwrap_or(rest.len());
                let number = &rest[..length];
                if is_long_id(number) {
                    result += &format!("\"{number}\"");
                    rest = &rest[length..];
                    continue;
                }
            }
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
