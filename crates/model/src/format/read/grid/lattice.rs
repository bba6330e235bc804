//! Drawings in which a blank is a space, so that only its place on the line tells a cell.

use super::row::is_bar;
use super::token::is_blank;

/// The cells of a grid with one row on each of `lines`, and the number of parts between bars in a row.
///
/// Every spacing is tried, and those that have a place for each symbol must all read the same.
pub(super) fn cells(lines: &[&str]) -> Option<(Vec<String>, usize)> {
    let rows: Vec<Vec<Vec<char>>> = lines.iter().map(|line| parts(line)).collect::<Option<_>>()?;
    let (size, first) = (rows.len(), rows.first()?);
    let is_aligned = rows.iter().all(|row| row.len() == first.len() && row[0].len() == first[0].len());
    if !is_aligned
        || !size.is_multiple_of(first.len())
        || rows.iter().flatten().flatten().any(|&c| is_blank(c))
    {
        return None;
    }
    let (width, length) = (size / first.len(), first[0].len());
    if width == 1 {
        return Some((
            rows.iter().flatten().map(|part| String::from_iter(part).trim().to_owned()).collect(),
            size,
        ));
    }
    let digits = if size > 9 { 1..=2 } else { 1..=1 };
    let spacings = digits.flat_map(|digits| {
        (digits..=5).flat_map(move |step| (0..length).map(move |start| (digits, step, start)))
    });
    let mut readings = spacings.filter_map(|(digits, step, start)| {
        let margin = length
            .checked_sub(start + (width - 1) * step + digits)
            .filter(|margin| margin.abs_diff(start) <= 1)?;
        let is_place = |at: usize| (start..length - margin).contains(&at) && (at - start) % step < digits;
        let fits = rows
            .iter()
            .flatten()
            .all(|part| part.iter().enumerate().all(|(at, &c)| c == ' ' || is_place(at)));
        let cell = move |part: &Vec<char>, place: usize| {
            String::from_iter(&part[start + place * step..][..digits]).trim().to_owned()
        };
        fits.then(|| {
            rows.iter()
                .flatten()
                .flat_map(|part| (0..width).map(move |place| cell(part, place)))
                .collect::<Vec<_>>()
        })
    });
    let reading = readings.next()?;
    readings.all(|other| other == reading).then_some((reading, first.len()))
}

/// The stretches between the bars, all of one length. Without an outer bar, the first or the last
/// may have lost its margin.
fn parts(line: &str) -> Option<Vec<Vec<char>>> {
    let mut parts: Vec<Vec<char>> = line.split(is_bar).map(|part| part.chars().collect()).collect();
    let is_framed = line.trim_start().starts_with(is_bar)
        && line.trim_end().ends_with(is_bar)
        && parts.len() > 3
        && parts[0].len() + 1 < parts[1].len().max(2);
    if is_framed {
        parts.pop();
        parts.remove(0);
    } else if let [first, middle, .., last] = &mut parts[..] {
        first.splice(..0, vec![' '; middle.len().checked_sub(first.len()).filter(|&lost| lost <= 1)?]);
        last.resize(last.len().max(middle.len()), ' ');
    }
    parts.iter().all(|part| part.len() == parts[0].len()).then_some(parts)
}
