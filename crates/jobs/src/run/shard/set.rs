//! The shards of one run: all of them, each once, complete and unchanged.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use itertools::Itertools;
use unica_model::Refusal;
use unica_model::format::write::table::Table;
use unica_model::words::{counted, listed};

use super::label::{Label, SUFFIX, Work, extent_of};
use crate::options::Declaration;
use crate::run::draft::{companions, with_suffix};
use crate::run::{Context, Source};

/// The file with the results, in the folder of an experiment's shard.
pub const EXPERIMENT_FILE: &str = "shard.jsonl";
const MOST_NAMED: usize = 10;
/// Each file is opened anew for about this many bytes, since there may be more shards than a process
/// can have open files.
const STRETCH: usize = 1 << 15;

/// The shards are in the order of their numbers, and there is at least one.
pub struct Shards(Vec<Member>);

struct Member {
    file: PathBuf,
    label: Label,
}

impl Shards {
    pub fn open(paths: &[PathBuf]) -> Result<Shards, Refusal> {
        Shards::gather(paths).map_err(Refusal::Rejected)
    }

    fn gather(paths: &[PathBuf]) -> Result<Shards, String> {
        // A pattern such as part* finds the labels too.
        let is_label = |path: &&PathBuf| {
            let file = path.to_str().and_then(|path| path.strip_suffix(SUFFIX));
            file.is_some_and(|file| paths.iter().any(|other| other == Path::new(file)))
        };
        let mut members: Vec<Member> =
            paths.iter().filter(|path| !is_label(path)).map(|path| Member::open(path)).try_collect()?;
        let first = members.first().ok_or("there are no shards")?;
        for other in &members {
            if let Some(difference) = difference(&first.label, &other.label) {
                return Err(format!(
                    "{} and {} are not of one run: {difference}",
                    first.name(),
                    other.name()
                ));
            }
        }
        let count = first.label.shard.count;
        members.sort_by_key(|member| member.label.shard.number);
        if let Some((a, b)) = members.iter().tuple_windows().find(|(a, b)| a.label.shard == b.label.shard) {
            return Err(format!("shard {} is given twice, as {} and {}", a.label.shard, a.name(), b.name()));
        }
        let is_missing =
            |number: &u32| members.binary_search_by_key(number, |member| member.label.shard.number).is_err();
        let missing = count as usize - members.len();
        let named = (1..=count).filter(is_missing).take(MOST_NAMED).map(|number| format!("{number}/{count}"));
        let more = (missing > MOST_NAMED).then(|| format!("{} more", missing - MOST_NAMED));
        match missing {
            0 => Ok(Shards(members)),
            1 => Err(format!("shard {} is missing", listed(named))),
            _ => Err(format!("shards {} are missing", listed(named.chain(more)))),
        }
    }

    pub fn works(&self) -> impl Iterator<Item = &Work> {
        self.0.iter().map(|member| &member.label.work)
    }

    /// The name of the command that made the shards.
    pub fn job(&self) -> &str {
        &self.0[0].label.identity.job
    }

    pub fn table(&self) -> Option<&Table> {
        self.0[0].label.table.as_ref()
    }

    /// Gives the context of the whole run, for work that is left to be done. `merging` is the context of the merge.
    pub fn context(&self, declarations: Vec<Declaration>, merging: &Context) -> Result<Context, Refusal> {
        let Label { unica, identity, .. } = &self.0[0].label;
        if unica != env!("CARGO_PKG_VERSION") {
            let cause = format!("the shards are from unica {unica}, and only that release can complete them");
            return Err(Refusal::Rejected(cause));
        }
        let (options, console) = (identity.options.clone(), merging.console.clone());
        Context::new(&identity.job, declarations, options, (merging.threads, None), console)
    }

    /// The files that the output must not replace.
    pub fn sources(&self) -> Vec<Source> {
        let files = self.0.iter().flat_map(|member| [member.file.clone(), with_suffix(&member.file, SUFFIX)]);
        files.map(Source::File).collect()
    }

    /// The lines below the header, in the order of the whole run and with their ends.
    pub fn lines(&self) -> impl Iterator<Item = Result<Vec<u8>, Refusal>> {
        let start = self.table().map_or(0, |table| table.header().len() as u64);
        let mut places = vec![(start, VecDeque::new()); self.0.len()];
        let total = self.0[0].label.work.total();
        (0..total).zip((0..self.0.len()).cycle()).map(move |(number, turn)| {
            let (member, (offset, lines)) = (&self.0[turn], &mut places[turn]);
            if lines.is_empty() {
                member.read_on(offset, lines).map_err(|error| Refusal::unreadable(member.name(), error))?;
            }
            let line = lines.pop_front();
            let is_last = total - number <= self.0.len() as u64;
            let is_at_end = lines.is_empty() && *offset == member.label.output.count;
            line.filter(|_| is_last == is_at_end).ok_or_else(|| {
                let own = member.label.shard.places(total).count() as u64;
                Refusal::Rejected(format!(
                    "{} does not have the {} of its shard",
                    member.name(),
                    counted(own, "row")
                ))
            })
        })
    }
}

impl Member {
    fn open(path: &Path) -> Result<Member, String> {
        let file = if path.is_dir() { path.join(EXPERIMENT_FILE) } else { path.to_owned() };
        let (name, label) = (path.display().to_string(), with_suffix(&file, SUFFIX));
        let unreadable = |name: &str, error: &io::Error| Refusal::unreadable(name, error).to_string();
        let is_draft = path.extension().is_some_and(|end| end == "partial" || end == "resume");
        if is_draft || !label.exists() && companions(&file)[0].exists() {
            return Err(format!("{name} is of a run that did not finish"));
        }
        path.metadata().map_err(|error| unreadable(&name, &error))?;
        if !label.is_file() || !file.is_file() {
            return Err(format!("{name} is not a finished shard, which would have {}", label.display()));
        }
        let label = Label::read(&label).map_err(|error| unreadable(&label.display().to_string(), &error))?;
        match extent_of(&file).map_err(|error| unreadable(&name, &error))? {
            extent if extent == label.output => Ok(Member { file, label }),
            extent if extent.count < label.output.count => Err(format!("{name} is cut short")),
            _ => Err(format!("{name} has changed since it was written")),
        }
    }

    fn name(&self) -> String {
        self.file.display().to_string()
    }

    fn read_on(&self, offset: &mut u64, lines: &mut VecDeque<Vec<u8>>) -> io::Result<()> {
        let (mut reader, mut read) = (BufReader::new(File::open(&self.file)?), 0);
        reader.seek(SeekFrom::Start(*offset))?;
        let mut line = Vec::new();
        while read < STRETCH && reader.read_until(b'\n', &mut line)? > 0 {
            read += line.len();
            lines.push_back(std::mem::take(&mut line));
        }
        *offset += read as u64;
        Ok(())
    }
}

fn difference(a: &Label, b: &Label) -> Option<String> {
    let has_same_input = match (&a.work, &b.work) {
        (Work::Records { input: a, .. }, Work::Records { input: b, .. }) => a == b,
        (a, b) => std::mem::discriminant(a) == std::mem::discriminant(b) && a.total() == b.total(),
    };
    if a.unica != b.unica || a.version != b.version {
        Some(format!("they are from different releases of unica ({} and {})", a.unica, b.unica))
    } else if let Some((own, other)) = a.identity.difference(&b.identity) {
        Some(format!("one has {own} where the other has {other}"))
    } else if a.shard.count != b.shard.count {
        Some(format!("they are shards {} and {}", a.shard, b.shard))
    } else if !has_same_input {
        Some("they read different input".to_owned())
    } else {
        (a.table != b.table).then(|| "their columns or formats differ".to_owned())
    }
}
