//! The puzzles of an experiment: read, typed or generated, and then perhaps shuffled.

use std::fs::File;
use std::time::Duration;

use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sha2::{Digest, Sha256};
use toml::Spanned;
use unica_jobs::generate::{Generator, Request, job};
use unica_model::format::read::{Options, Reader};
use unica_model::puzzle::{BoxSize, Budget, Edit, Puzzle, Shape};
use unica_model::symmetry::Transformation;

use super::manifest::{Kind, Manifest, SetEntry, plain};
use super::{ExperimentError, Overrides};

const MOST_INSTANCES: usize = 1_000_000;
const LONGEST_FOR_A_PUZZLE: Duration = Duration::from_secs(600);

pub(super) struct Set {
    pub name: String,
    /// Whether the puzzles follow from the manifest and the seed.
    pub is_generated: bool,
    pub instances: Vec<Instance>,
}

pub(super) struct Instance {
    /// The puzzle's number in its set, from 1.
    pub number: usize,
    /// The isomorph's number is 0 for the puzzle as it is.
    pub isomorph: u32,
    /// The givens asked for, if the set was generated with several such numbers.
    pub group: Option<usize>,
    pub puzzle: Puzzle,
}

/// Random numbers for one purpose. Adding a set or a puzzle changes those of no other.
pub(super) fn rng_for(seed: u64, purpose: &str) -> ChaCha8Rng {
    ChaCha8Rng::from_seed(Sha256::digest(format!("{seed} {purpose}")).into())
}

type Grouped = Vec<(Option<usize>, Puzzle)>;

impl Set {
    /// Names the sets without making them.
    pub fn names(manifest: &Manifest, overrides: &Overrides) -> Vec<String> {
        if overrides.puzzles.is_empty() {
            return manifest.entries.puzzles.iter().map(|set| plain(set.get_ref().name.get_ref())).collect();
        }
        let mut names: Vec<String> = Vec::new();
        for (given, _) in &overrides.puzzles {
            let mut name = plain(given);
            // The names go into those of files, whose case some systems ignore.
            while names.iter().any(|taken| taken.eq_ignore_ascii_case(&name)) {
                name = format!("{name}-{}", names.len() + 1);
            }
            names.push(name);
        }
        names
    }

    pub fn all(manifest: &Manifest, overrides: Overrides) -> Result<Vec<Set>, ExperimentError> {
        let most = overrides.first.unwrap_or(usize::MAX);
        let mut sets: Vec<Set> = Vec::new();
        for (name, (_, puzzles)) in Set::names(manifest, &overrides).into_iter().zip(&overrides.puzzles) {
            sets.push(Set::new(
                manifest,
                name,
                puzzles.iter().take(most).map(|puzzle| (None, puzzle.clone())).collect(),
            ));
        }
        for entry in manifest.entries.puzzles.iter().filter(|_| overrides.puzzles.is_empty()) {
            let name = manifest.plain_name(&entry.get_ref().name)?;
            if sets.iter().any(|set| set.name.eq_ignore_ascii_case(&name)) {
                return Err(manifest.mistake(&entry.get_ref().name, "another set has this name"));
            }
            let puzzles = puzzles(manifest, entry, most.min(entry.get_ref().first.unwrap_or(usize::MAX)))?;
            sets.push(Set {
                is_generated: entry.get_ref().generate.is_some(),
                ..Set::new(manifest, name, puzzles)
            });
        }
        let has_rules = |set: &&Set| set.instances.iter().any(|instance| instance.puzzle.has_rules());
        if let Some(set) = sets.iter().filter(|_| manifest.isomorphs > 0).find(has_rules) {
            let cause = format!(
                "the set {} has rules beyond houses, which no isomorph keeps; set `isomorphs` to 0",
                set.name
            );
            return Err(ExperimentError::Manifest { line: 1, cause });
        }
        match sets.is_empty() {
            true => Err(ExperimentError::Manifest {
                line: 1,
                cause: "there is no [[puzzles]] table; add one, or pass --puzzles".to_owned(),
            }),
            false => Ok(sets),
        }
    }

    fn new(manifest: &Manifest, name: String, puzzles: Grouped) -> Set {
        let mut instances = Vec::new();
        for (number, (group, original)) in (1..).zip(puzzles) {
            let rng = &mut rng_for(manifest.seed, &format!("isomorphs of {name} {number}"));
            instances.extend((0..=manifest.isomorphs).map(|isomorph| {
                let puzzle = if isomorph == 0 {
                    original.clone()
                } else {
                    Transformation::random(original.shape(), rng).of_puzzle(&original)
                };
                Instance { number, isomorph, group, puzzle }
            }));
        }
        Set { name, is_generated: false, instances }
    }
}

fn puzzles(manifest: &Manifest, place: &Spanned<SetEntry>, most: usize) -> Result<Grouped, ExperimentError> {
    let entry = place.get_ref();
    let boxes = entry
        .boxes
        .as_ref()
        .map(|boxes| boxes.get_ref().parse::<BoxSize>().map_err(|error| manifest.mistake(boxes, error)))
        .transpose()?;
    let room = MOST_INSTANCES / (manifest.isomorphs as usize + 1);
    let ungrouped = |puzzles: Vec<Puzzle>| {
        puzzles.into_iter().take(most).map(|puzzle| (None, puzzle)).collect::<Grouped>()
    };
    let too_many = || {
        manifest.mistake(
            place,
            format!("a set holds up to {MOST_INSTANCES} puzzles and isomorphs; take some with `first`"),
        )
    };
    let puzzles = match (&entry.file, &entry.grids, &entry.generate) {
        (None, None, Some(count)) => {
            let count = most.min(*count.get_ref() as usize);
            if count.saturating_mul(entry.givens.as_ref().map_or(1, |givens| givens.get_ref().len())) > room {
                return Err(too_many());
            }
            generated(manifest, entry, Shape::with_boxes(boxes.unwrap_or(BoxSize::CLASSIC)), count)?
        }
        _ if entry.kind.is_some() || entry.givens.is_some() || entry.method.is_some() => {
            return Err(manifest.mistake(place, "`kind`, `givens` and `method` go with `generate` alone"));
        }
        (Some(file), None, None) => ungrouped(
            read(manifest, file.get_ref(), boxes, most.min(room + 1))
                .map_err(|cause| manifest.mistake(file, cause))?,
        ),
        (None, Some(grids), None) => ungrouped(
            grids
                .iter()
                .map(|grid| {
                    Puzzle::parse(grid.get_ref(), boxes).map_err(|error| manifest.mistake(grid, error))
                })
                .collect::<Result<_, _>>()?,
        ),
        _ => return Err(manifest.mistake(place, "a set has one of `generate`, `file` and `grids`")),
    };
    match puzzles.len() {
        0 => Err(manifest.mistake(place, "the set is empty")),
        count if count > room => Err(too_many()),
        _ => Ok(puzzles),
    }
}

fn read(manifest: &Manifest, name: &str, boxes: Option<BoxSize>, most: usize) -> Result<Vec<Puzzle>, String> {
    let mut records = Vec::new();
    let read = File::open(manifest.folder.join(name)).and_then(|file| {
        let mut reader = Reader::open(name, Box::new(file), &Options { boxes, ..Options::default() }.into())?;
        while let wanted @ 1.. = most - records.len()
            && reader.read_into(&mut records, wanted.min(1024))?
        {}
        Ok(())
    });
    read.map_err(|error| format!("cannot read {name}: {error}"))?;
    records.iter().map(|record| record.puzzle.clone().map_err(|cause| record.locate(&cause))).collect()
}

/// Makes `count` puzzles for each number of givens.
fn generated(
    manifest: &Manifest,
    entry: &SetEntry,
    shape: Shape,
    count: usize,
) -> Result<Grouped, ExperimentError> {
    let kind = entry.kind.as_ref().map_or(Kind::default(), |kind| *kind.get_ref());
    let all_givens = match (&entry.givens, &entry.kind) {
        (Some(givens), _) if givens.get_ref().iter().any(|&givens| givens > shape.cell_count()) => {
            return Err(manifest.mistake(givens, format!("the grid has only {} cells", shape.cell_count())));
        }
        (Some(givens), _) => givens.get_ref().iter().copied().map(Some).collect(),
        (None, Some(place)) if kind == Kind::Solvable => {
            return Err(manifest.mistake(place, "this kind needs `givens`"));
        }
        (None, _) if shape.size() > 16 && entry.method.is_none() => {
            return Err(
                manifest.mistake(&entry.name, "minimal puzzles of this size take hours; set `givens`")
            );
        }
        (None, _) => vec![None],
    };
    if let Some(method) = &entry.method
        && entry.givens.is_some()
    {
        return Err(manifest.mistake(method, "a method makes minimal puzzles, and takes no `givens`"));
    }
    let mut puzzles = Vec::new();
    for &givens in &all_givens {
        let name = entry.name.get_ref();
        let purpose = givens.map_or_else(
            || format!("puzzles of {name}"),
            |givens| format!("puzzles of {name} with {givens}"),
        );
        let rng = &mut rng_for(manifest.seed, &purpose);
        // A solvable puzzle starts as a full grid.
        let floor = if kind == Kind::Solvable { Some(shape.cell_count()) } else { givens };
        let request = Request {
            board: Puzzle::empty(&shape),
            method: entry.method.as_ref().map(|method| *method.get_ref()).unwrap_or_default(),
            floor,
            is_minimal: floor.is_none().then_some(true),
            seed: rng.random(),
            ..Request::default()
        };
        let made = Generator::new(request, Budget::default().with_timeout(LONGEST_FOR_A_PUZZLE))
            .and_then(|generator| job::numbered(&generator, 0..count as u64))
            .map_err(|refusal| manifest.mistake(&entry.name, refusal))?;
        for one in made {
            let puzzle = match kind {
                Kind::Unique => one.puzzle,
                Kind::Solvable => thinned(&one.puzzle, givens.unwrap_or_default(), rng),
                Kind::Miscopied => miscopied(&one.puzzle, rng),
            };
            puzzles.push((givens.filter(|_| all_givens.len() > 1), puzzle));
        }
    }
    Ok(puzzles)
}

/// Keeps this many random cells of a full grid, with however many solutions that leaves.
fn thinned(full: &Puzzle, givens: usize, rng: &mut ChaCha8Rng) -> Puzzle {
    let emptied = full.shape().cells().sample(rng, full.shape().cell_count() - givens);
    full.edited(&Vec::from_iter(emptied.into_iter().map(|cell| Edit { cell, content: None })))
}

/// Changes one given to a value that clashes with no other, if there is such a change.
fn miscopied(puzzle: &Puzzle, rng: &mut ChaCha8Rng) -> Puzzle {
    let changes = puzzle.givens().placements().flat_map(|given| {
        puzzle.denying(given).unseen(given.cell).iter().map(move |value| given.cell.holding(value))
    });
    puzzle.edited(&Vec::from_iter(changes.choose(rng).map(Edit::from)))
}

#[cfg(test)]
mod tests {
    use unica_model::testing::*;

    use super::*;

    #[test]
    fn a_thinned_grid_stays_solvable_and_a_miscopied_one_differs_in_one_cell() {
        let rng = &mut seeded(1);
        let sparse = thinned(&random_puzzle(rng, "2x3", 1.0), 14, rng);
        assert_eq!((sparse.givens().filled(), reference_solutions(&sparse, 1).len()), (14, 1));
        let slip = miscopied(&sparse, rng);
        assert!(slip.givens().differences(sparse.givens()).count() == 1 && !slip.is_contradictory());
    }
}
