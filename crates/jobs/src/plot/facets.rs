//! Small multiples: how more series than one panel can show are shared among several.

use itertools::Itertools;

use super::style::Style;

/// A plot with more series than this has several panels.
pub const MOST_CURVES: usize = Style::SERIES.len();

pub(super) struct Facets<'a> {
    /// The names of the kinds of series. Each kind has one style, and at most one series in a panel.
    pub kinds: Vec<&'a str>,
    pub panels: Vec<Panel<'a>>,
}

pub(super) struct Panel<'a> {
    pub title: &'a str,
    /// The place of each of its series among all, with the place of its kind.
    pub members: Vec<(usize, usize)>,
}

impl<'a> Facets<'a> {
    /// Names such as "varisat compact fresh-full" come from crossing settings. If their last or their first word
    /// takes only a few values, that word gives the kind and the others the panel. Else each series gets a panel.
    pub fn of(names: &[&'a str]) -> Facets<'a> {
        if names.len() <= MOST_CURVES {
            return Facets::by(names.iter().map(|&name| ("", name)));
        }
        let by_last: Option<Vec<_>> = names.iter().map(|name| name.rsplit_once(' ')).collect();
        let by_first =
            names.iter().map(|name| name.split_once(' ').map(|(kind, title)| (title, kind))).collect();
        let crossed = [by_last, by_first].into_iter().flatten().map(|parts| Facets::by(parts.into_iter()));
        crossed
            .into_iter()
            .find(|facets| {
                (2..=MOST_CURVES).contains(&facets.kinds.len()) && facets.panels.len() < names.len()
            })
            .unwrap_or_else(|| Facets::by(names.iter().map(|&name| (name, ""))))
    }

    /// `parts` has the title and the kind of each series.
    fn by(parts: impl Iterator<Item = (&'a str, &'a str)> + Clone) -> Facets<'a> {
        let kinds = parts.clone().map(|(_, kind)| kind).unique().collect_vec();
        let panel = |title: &'a str| {
            let own = parts.clone().enumerate().filter(|(_, (own, _))| *own == title);
            let member = |(place, (_, kind))| Some((place, kinds.iter().position(|&known| known == kind)?));
            Panel { title, members: own.filter_map(member).collect() }
        };
        let panels = parts.clone().map(|(title, _)| title).unique().map(panel).collect();
        Facets { kinds, panels }
    }
}
