//! An audit's summary for people: as text, as plots and as a page.

use itertools::Itertools;
use unica_model::puzzle::Status;
use unica_model::words::{counted, grouped, listed, printable};
use unica_solve::logic::Level;
use unica_solve::logic::ser::Ser;

use super::profile::HIGHEST_SER;
use super::{Fault, Summary};
use crate::html::Page;
use crate::plot::{self, Series};

/// If there are more numbers of givens than this, several share a bar.
const MOST_BARS: usize = 20;
const TEXT_WIDTH: usize = 80;

pub struct Section {
    pub title: String,
    /// Each row has a label, a count and its share.
    pub rows: Vec<[String; 3]>,
    /// The note is in whole sentences, or is empty.
    pub note: String,
}

/// What the text, the page and the plots are all made from.
struct Counts {
    title: String,
    rows: Vec<(String, u64)>,
    /// The labels of the rows whose counts may be too low.
    lower_bounds: Vec<String>,
    whole: u64,
    note: String,
}

impl Counts {
    fn new<L: ToString>(title: &str, whole: u64, rows: impl IntoIterator<Item = (L, u64)>) -> Counts {
        let rows = rows.into_iter().map(|(label, count)| (label.to_string(), count)).collect();
        Counts { title: title.to_owned(), rows, lower_bounds: Vec::new(), whole, note: String::new() }
    }

    /// Adds a row for all that the other rows leave out, if there is any.
    fn with_rest(mut self, label: &str) -> Counts {
        let rest = self.whole - self.rows.iter().map(|(_, count)| count).sum::<u64>();
        self.rows.extend((rest > 0).then(|| (label.to_owned(), rest)));
        self
    }

    fn into_section(self) -> Section {
        let row = |(label, count)| match (self.lower_bounds.contains(&label), count) {
            (false, _) => [label, grouped(count), share(count, self.whole)],
            (true, 0) => [label, "not known".to_owned(), "?".to_owned()],
            (true, _) => [label, format!("at least {}", grouped(count)), "?".to_owned()],
        };
        Section { title: self.title, rows: self.rows.into_iter().map(row).collect(), note: self.note }
    }
}

/// Rounding never hides that there are some, or that some are missing.
fn share(count: u64, whole: u64) -> String {
    match format!("{:.1}%", 100.0 * count as f64 / whole.max(1) as f64) {
        none if none == "0.0%" && count > 0 => "<0.1%".to_owned(),
        all if all == "100.0%" && count < whole => ">99.9%".to_owned(),
        share => share,
    }
}

impl Summary {
    fn of_statuses(&self) -> Counts {
        let rows = Status::ALL.map(|status| (status, self.statuses[status as usize]));
        let mut counts = Counts::new("Status", self.puzzles, rows);
        // A line that was cut short can happen to have the length of a smaller grid.
        if self.sizes.len() > 1 {
            let sizes =
                self.sizes.iter().map(|(size, &count)| format!("{} of {size}x{size}", grouped(count)));
            counts.note = format!("The grids differ in size: {}.", listed(sizes));
        }
        counts
    }

    fn of_faults(&self) -> Counts {
        let rows = [
            (self.claimed > 0).then(|| ("wrong solutions", self.with(&[Fault::WrongSolution]))),
            Some(("duplicates", self.with(&[Fault::ExactDuplicate, Fault::Equivalent]))),
            Some(("exact duplicates", self.with(&[Fault::ExactDuplicate]))),
            Some(("equivalents", self.with(&[Fault::Equivalent]))),
            self.against.map(|_| ("overlap", self.with(&[Fault::Overlap]))),
            self.against.map(|_| ("exact overlap", self.exact_overlap)),
            self.against.map(|_| ("solution overlap", self.with(&[Fault::SolutionOverlap]))),
            self.against.map(|_| ("exact solution overlap", self.exact_solution_overlap)),
            Some(("equivalent solutions", self.with(&[Fault::SharedSolution, Fault::EquivalentSolution]))),
            Some(("shared solutions", self.with(&[Fault::SharedSolution]))),
        ];
        let some = |count: u64, noun| (count > 0).then(|| counted(count, noun));
        let notes = [
            some(self.claimed, "record").map(|records| format!("{records} came with a solution.")),
            some(self.destroyed, "solution")
                .map(|lost| format!("A spreadsheet has rounded {lost} beyond checking.")),
            self.against.map(|count| format!("The other collection has {}.", counted(count, "puzzle"))),
            some(self.against.unwrap_or(0) - self.against_unique, "puzzle")
                .map(|puzzles| format!("Solution overlap leaves out its {puzzles} not known to be unique.")),
            some(self.without_form, "puzzle").map(|puzzles| {
                format!("For {puzzles} with further rules or other shapes than boxes, only exact copies are found.")
            }),
            some(self.against_without_form, "puzzle").map(|puzzles| {
                format!("The other collection has {puzzles} with further rules or other shapes than boxes, of which only exact copies are found.")
            }),
            some(self.statuses[Status::Unknown as usize], "puzzle")
                .map(|puzzles| format!("The solutions of {puzzles} of unknown status are not compared.")),
        ];
        let note = notes.into_iter().flatten().join(" ");
        let mut lower_bounds = self.lower_bounds().iter().map(|name| name.replace('_', " ")).collect_vec();
        if lower_bounds.iter().any(|label| label == "duplicates") {
            lower_bounds.push("equivalents".to_owned());
        }
        Counts {
            note,
            lower_bounds,
            ..Counts::new("Solutions and repeats", self.puzzles, rows.into_iter().flatten())
        }
    }

    fn of_givens(&self) -> Option<Counts> {
        let (least, most) = self.givens.keys().copied().minmax().into_option()?;
        let step = (most - least + 1).div_ceil(MOST_BARS);
        let bar = |low: usize| {
            let high = most.min(low + step - 1);
            let label = if low == high { low.to_string() } else { format!("{low} to {high}") };
            (label, self.givens.range(low..=high).map(|(_, count)| count).sum())
        };
        let counts = Counts::new(
            "Givens",
            self.givens.values().sum(),
            (least..=most).step_by(step).map(bar).filter(|(_, count)| *count > 0),
        );
        Some(Counts { note: format!("The mean is {:.2}.", self.mean_givens()?), ..counts })
    }

    fn of_profile(&self) -> Vec<Counts> {
        let (profile, whole) = (&self.profile, self.profile.puzzles);
        let title = |name: &str| if self.is_sampled() { format!("{name} (sample)") } else { name.to_owned() };
        let minimality = [("minimal", profile.minimal), ("not minimal", profile.not_minimal)];
        let mut minimality =
            Counts::new(&title("Minimality"), whole, minimality).with_rest("too hard to tell");
        minimality.note = match self.is_sampled() {
            true => format!(
                "The sample is {} of the unique puzzles, drawn with seed {}.",
                grouped(whole),
                self.seed
            ),
            false => "This and the difficulty are of all the unique puzzles.".to_owned(),
        };
        let levels = Level::ALL.map(Level::name).into_iter().zip(profile.levels);
        let levels = Counts::new(
            &title("Rules that solve it"),
            whole,
            levels.chain([("none", profile.beyond_levels)]),
        );
        // A full grid is rated 0.
        let points = u8::from(!profile.sers.contains_key(&Ser(0)))..=HIGHEST_SER.0 / 10;
        let sers = points.map(|point| {
            let (low, high) = (Ser(10 * point), Ser(10 * point + 9));
            (format!("{low} to {high}"), profile.sers.range(low..=high).map(|(_, count)| count).sum())
        });
        let sers = sers.chain([(format!("{} or more", Ser(HIGHEST_SER.0 + 1)), profile.beyond_sers)]);
        let sers = Counts::new(&title("SER"), whole, sers).with_rest("not rated");
        let all = [minimality, levels.with_rest("out of time"), sers];
        let is_rated = !profile.sers.is_empty() || profile.beyond_sers > 0;
        all.into_iter().take(if whole == 0 { 0 } else { 2 + usize::from(is_rated) }).collect()
    }

    fn counts(&self) -> impl Iterator<Item = Counts> {
        [self.of_statuses(), self.of_faults()].into_iter().chain(self.of_givens()).chain(self.of_profile())
    }

    pub fn headline(&self) -> String {
        let unsure = self.lower_bounds().into_iter().filter(|name| ["duplicates", "overlap"].contains(name));
        let unsure = unsure.collect_vec();
        let or_undecided = if self.statuses[Status::Unknown as usize] > 0 { " or undecided" } else { "" };
        let faulty = match self.offenders {
            0 if unsure.is_empty() => "none with a fault".to_owned(),
            0 => "no fault found".to_owned(),
            some => format!("{} with a fault{or_undecided} ({})", grouped(some), share(some, self.puzzles)),
        };
        let limit = match &unsure[..] {
            [] => String::new(),
            unsure => format!(" Rules or shapes prevent a full search for {}.", unsure.join(" and ")),
        };
        let options = match &self.read_with[..] {
            [] => String::new(),
            options => format!(" Read with {}.", printable(&options.join(" "))),
        };
        format!("{}, {faulty}.{limit}{options}", counted(self.puzzles, "puzzle"))
    }

    pub fn tables(&self) -> Vec<Section> {
        self.counts().map(Counts::into_section).collect()
    }

    /// Draws an SVG for each of the [`Summary::tables`].
    pub fn plots(&self) -> Vec<String> {
        let panel = |Counts { title, rows, lower_bounds, .. }| {
            let bar = |(label, count)| {
                (
                    if lower_bounds.contains(&label) { format!("{label}, at least") } else { label },
                    count as f64,
                )
            };
            Series { name: title, values: rows.into_iter().map(bar).collect() }
        };
        self.counts().map(|counts| plot::bars(&[panel(counts)], 1).to_svg()).collect()
    }

    pub fn to_text(&self) -> String {
        let (sections, mut text) = (self.tables(), self.headline() + "\n");
        let room = |column: usize| {
            sections.iter().flat_map(|section| &section.rows).map(|row| row[column].len()).max().unwrap_or(0)
        };
        let [labels, counts, shares] = [0, 1, 2].map(room);
        for Section { title, rows, note } in &sections {
            text += &format!("\n{title}\n");
            for [label, count, share] in rows {
                text += &format!("  {label:labels$}  {count:>counts$}  {share:>shares$}\n");
            }
            if !note.is_empty() {
                text += &textwrap::indent(&(textwrap::fill(note, TEXT_WIDTH - 2) + "\n"), "  ");
            }
        }
        text
    }

    pub fn to_html(&self) -> String {
        let mut page =
            Page::new(&format!("Audit of {}", listed(self.sources.iter().map(|name| printable(name)))));
        page.text("p", &self.headline());
        page.figure(&self.plots().concat(), None);
        page.text("p", TERMS);
        for Section { title, rows, note } in self.tables() {
            page.text("h2", &title);
            let header = ["", "puzzles", "share"].map(String::from);
            page.table(&[header].into_iter().chain(rows).map(Vec::from).collect_vec());
            if !note.is_empty() {
                page.text("p", &note);
            }
        }
        page.finish()
    }
}

const TERMS: &str = "Puzzles are equivalent if relabelling, transposing, and reordering the bands, the stacks and the lines \
    within them turn one into the other. A duplicate is equivalent to an earlier record, and an overlapping one to a record \
    of the other collection; the exact ones are among those, and the equivalents are the other duplicates. A unique puzzle that is no duplicate has an equivalent solution \
    if an earlier one's is equivalent to its own, and a shared solution if that is the very same grid. Solution overlap \
    counts the unique puzzles that do not overlap, but whose solution is equivalent to that of a unique puzzle of the other \
    collection. A fault is a status other than unique, a wrong solution, a duplicate or an overlap.";
