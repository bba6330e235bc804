//! What spreadsheets and data frames do to a grid of digits that they take for a number.

use std::borrow::Cow;

use crate::format::read::fault::Fault;

/// A 64-bit float keeps no more digits than this.
const PRECISION: usize = 17;

/// The digits and the exponent of a large number such as `4.3E+80` or `4,3e80`.
fn scientific(text: &str) -> Option<(String, usize)> {
    let (mantissa, exponent) = text.split_once(['E', 'e']).filter(|(_, exponent)| exponent.len() <= 4)?;
    let digits = match mantissa.as_bytes() {
        [_] => mantissa.to_owned(),
        [_, b'.' | b',', ..] => mantissa.replacen(['.', ','], "", 1),
        _ => return None,
    };
    let is_marked = exponent.starts_with('+') || mantissa.len() > 1;
    let exponent = exponent.parse().ok().filter(|&exponent| exponent >= 15 && is_marked)?;
    is_digits(&digits).then_some((digits, exponent))
}

pub(in super::super) fn is_scientific(text: &str) -> bool {
    scientific(text).is_some()
}

pub(in super::super) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The digits of a grid that is written as a number, if they are all still there.
/// Other text stays as it is.
pub(in super::super) fn digits_of(text: &str) -> Result<Cow<'_, str>, Fault> {
    if let Some((digits, exponent)) = scientific(text) {
        let is_whole = digits.len() == exponent + 1 && digits.len() > PRECISION;
        return if is_whole { Ok(digits.into()) } else { Err(Fault::Rounded(text.into())) };
    }
    // With points between the thousands, a 9x9 grid has 27 groups.
    if text.len() == 27 * 4 - 1 && text.split('.').all(|group| group.len() == 3 && is_digits(group)) {
        return Ok(text.replace('.', "").into());
    }
    Ok(text.strip_suffix(".0").filter(|digits| digits.len() > 36 && is_digits(digits)).unwrap_or(text).into())
}

/// Whether a long number is all zeros after the digits that a float keeps, and those are in use.
pub(in super::super) fn is_padded_float(text: &str) -> bool {
    let significant = text.trim_matches('0').len();
    text.len() > 60
        && (PRECISION - 7..=PRECISION).contains(&significant)
        && !text.starts_with('0')
        && is_digits(text)
}
