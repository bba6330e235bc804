//! Where data goes: standard output, or a file that gets its name only when it is complete.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, IsTerminal, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use same_file::Handle;
use unica_model::Refusal;
use unica_model::format::write::compress::Compression;
use unica_model::format::write::table::{Table, TableFormat};
use unica_model::format::write::xlsx;
use unica_model::sync::lock;
use unica_model::words::counted;

use super::checkpoint::Checkpoint;
use super::draft::{Draft, companions};
use super::name::Name;
use super::{Console, Context, Input, Level, Source};

const BYTES_IN_A_WRITE: usize = 1 << 16;

enum Target {
    Stream(Box<dyn Write + Send>),
    /// Rows that go to the stream only once they are packed.
    Spool(File, Box<dyn Write + Send>),
    Draft(Arc<Mutex<Draft>>),
}

/// What is done to the finished text.
enum Packing {
    /// The count is of the rows so far.
    Workbook {
        names: Vec<String>,
        rows: u64,
    },
    Compressed(Compression),
}

impl Packing {
    fn pack(&self, text: &mut dyn BufRead, packed: &mut (dyn Write + Send)) -> io::Result<()> {
        match self {
            Packing::Workbook { names, .. } => xlsx::pack(names, text, packed),
            Packing::Compressed(compression) => compression.pack(text, packed),
        }
    }

    /// Refuses a row that cannot be packed as soon as it comes, and not after all the work.
    fn admit(&mut self, text: &[u8]) -> io::Result<()> {
        let Packing::Workbook { rows, .. } = self else { return Ok(()) };
        for row in text.split_inclusive(|&byte| byte == b'\n') {
            *rows += 1;
            if let Some(cause) = xlsx::misfit(row) {
                return Err(io::Error::other(format!("in row {rows}, {cause}")));
            }
        }
        Ok(())
    }
}

pub struct Output {
    console: Arc<dyn Console>,
    name: String,
    target: Target,
    is_terminal: bool,
    packing: Option<Packing>,
    /// Where an earlier run stopped.
    pub(super) resumed: Option<Checkpoint>,
}

impl Output {
    fn new(context: &Context, name: String, target: Target, is_terminal: bool) -> Output {
        Output { console: context.console.clone(), name, target, is_terminal, packing: None, resumed: None }
    }

    /// Opens `path`, or else standard output, and starts it anew. It refuses to write over any of `inputs`.
    pub fn create(path: Option<&Path>, inputs: &[Source], context: &Context) -> Result<Output, Refusal> {
        let mut output = Output::open(path, inputs, context)?;
        output.restart()?;
        Ok(output)
    }

    /// Works like [`Output::create`] for a PDF, whose extension all other outputs refuse.
    pub(super) fn create_pdf(
        path: Option<&Path>,
        inputs: &[Source],
        context: &Context,
    ) -> Result<Output, Refusal> {
        let mut output = Output::open_by_any_name(path, inputs, context)?;
        if output.is_terminal {
            return Err(Refusal::usage("a PDF needs a file; name one with -o"));
        }
        output.restart()?;
        Ok(output)
    }

    /// Opens `path` where the same run stopped, if it did, and reads past the records that are done. Another
    /// run's rows are set aside, unless this one `must` go on.
    pub(super) fn resume(
        path: &Path,
        input: &mut Input,
        context: &Context,
        must: bool,
    ) -> Result<Output, Refusal> {
        let mut output = Output::open(Some(path), input.sources(), context)?;
        let Target::Draft(draft) = &output.target else { return Ok(output) };
        let (earlier, mut has_read) = (lock(draft).earlier(), false);
        let resumed = earlier.and_then(|earlier| {
            let Some(checkpoint) = earlier.filter(|earlier| earlier.input.count > 0) else { return Ok(None) };
            context.require_same(&checkpoint.identity)?;
            has_read = true;
            if !checkpoint.input.is_next_in(input) {
                return Err("the input has changed".to_owned());
            }
            lock(draft).resume(&checkpoint).map_err(|error| error.to_string())?;
            Ok(Some(checkpoint))
        });
        match resumed {
            Ok(Some(checkpoint)) => {
                let done = counted(checkpoint.input.count, "finished record");
                context.console.tell(Level::Notice, &format!("{} goes on after {done}", output.name));
                output.resumed = Some(checkpoint);
            }
            Err(cause) if must || has_read && !input.rewind() => {
                let name = &output.name;
                return Err(Refusal::Rejected(format!(
                    "cannot resume {name}: {cause}; choose another output, or delete {name}.partial and {name}.resume"
                )));
            }
            Ok(None) | Err(_) => output.restart()?,
        }
        Ok(output)
    }

    fn open(path: Option<&Path>, inputs: &[Source], context: &Context) -> Result<Output, Refusal> {
        path.map(Name::of).unwrap_or_default().refuse_foreign()?;
        Output::open_by_any_name(path, inputs, context)
    }

    fn open_by_any_name(
        path: Option<&Path>,
        inputs: &[Source],
        context: &Context,
    ) -> Result<Output, Refusal> {
        let output = Output::open_plain(path, inputs, context)?;
        match path.and_then(|path| Name::of(path).compression) {
            Some(compression) => output.packed(Packing::Compressed(compression)),
            None => Ok(output),
        }
    }

    fn open_plain(path: Option<&Path>, inputs: &[Source], context: &Context) -> Result<Output, Refusal> {
        let Some(path) = path else {
            let (name, console) = ("standard output".to_owned(), &context.console);
            spare(inputs, &name, console.handle())?;
            return Ok(Output::new(context, name, Target::Stream(console.stream()), console.is_terminal()));
        };
        let name = path.display().to_string();
        let failed = |error| Refusal::unwritable(&name, error);
        let existing = path.metadata().ok();
        // A device or a pipe cannot be replaced, and neither can an alias such as /dev/stdout.
        let is_alias = path.starts_with("/dev/fd") || path.parent() == Some(Path::new("/dev"));
        if existing.as_ref().is_some_and(|file| !file.is_file() || is_alias) {
            let file = File::options().append(true).open(path).map_err(failed)?;
            spare(inputs, &name, file.try_clone().and_then(Handle::from_file))?;
            let is_terminal = file.is_terminal();
            return Ok(Output::new(context, name, Target::Stream(Box::new(file)), is_terminal));
        }

        // Write through a symbolic link, and do not replace it.
        let complete =
            if existing.is_some() { path.canonicalize().map_err(failed)? } else { path.to_owned() };
        for target in companions(&complete).iter().chain([&complete]).filter(|target| target.is_file()) {
            spare(inputs, &target.display().to_string(), Handle::from_path(target))?;
            // Renaming would get past a file's write protection.
            File::options().append(true).open(target).map_err(failed)?;
        }
        let draft = Draft::open(&complete).map_err(failed)?;
        Ok(Output::new(context, name, Target::Draft(draft), false))
    }

    fn restart(&mut self) -> Result<(), Refusal> {
        let Target::Draft(draft) = &self.target else { return Ok(()) };
        let aside = lock(draft).restart().map_err(|error| Refusal::unwritable(&self.name, error))?;
        if let Some(aside) = aside {
            let (name, aside) = (&self.name, aside.display());
            self.console
                .tell(Level::Notice, &format!("what another run left of {name} is now {aside}.partial"));
        }
        Ok(())
    }

    /// Gives an output that drops its data, for a command whose results are files of their own.
    pub(super) fn nowhere(context: &Context) -> Output {
        Output::new(context, String::new(), Target::Stream(Box::new(io::sink())), false)
    }

    /// Prepares for the rows of `table`.
    pub fn holding(self, table: &Table) -> Result<Output, Refusal> {
        if table.format != TableFormat::Xlsx {
            Ok(self)
        } else if self.is_terminal {
            Err(Refusal::usage("a workbook needs a file; name one with -o"))
        } else if self.packing.is_some() {
            self.abandon(false);
            Err(Refusal::usage("a workbook is compressed already; name it .xlsx"))
        } else {
            let rows = self.resumed.as_ref().map_or(0, |checkpoint| checkpoint.input.count);
            self.packed(Packing::Workbook { names: table.names.clone(), rows })
        }
    }

    fn packed(mut self, packing: Packing) -> Result<Output, Refusal> {
        self.packing = Some(packing);
        if let Target::Stream(stream) = self.target {
            let spool =
                tempfile::tempfile().map_err(|error| Refusal::unwritable("a temporary file", error))?;
            self.target = Target::Spool(spool, stream);
        }
        Ok(self)
    }

    /// Whether finishing would replace a file that holds something.
    pub fn would_replace(&self) -> bool {
        matches!(&self.target, Target::Draft(draft) if lock(draft).would_replace())
    }

    /// Ends a run that has nothing to show without touching the earlier output, and gives the refusal that says so.
    pub fn leave_earlier(self, cause: &str) -> Refusal {
        let cause = format!("{cause}, so {} is left as it was", self.name);
        self.abandon(false);
        Refusal::Unreadable(cause)
    }

    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    pub fn was_resumed(&self) -> bool {
        self.resumed.is_some()
    }

    pub(super) fn can_be_resumed(&self) -> bool {
        matches!(self.target, Target::Draft(_))
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<(), Refusal> {
        self.write_reaching(bytes, None)
    }

    /// Writes the bytes that bring the run to `checkpoint`.
    pub(super) fn write_reaching(
        &mut self,
        bytes: &[u8],
        checkpoint: Option<Checkpoint>,
    ) -> Result<(), Refusal> {
        let admitted = self.packing.as_mut().map_or(Ok(()), |packing| packing.admit(bytes));
        let written = admitted.and_then(|()| match &mut self.target {
            Target::Stream(stream) => stream.write_all(bytes).and_then(|()| stream.flush()),
            Target::Spool(file, _) => file.write_all(bytes),
            Target::Draft(draft) => lock(draft).write(bytes, checkpoint),
        });
        written.map_err(|error| Refusal::unwritable(&self.name, error))
    }

    /// Gives the file its name. If this is never called, what was written stays in `NAME.partial`.
    pub fn finish(&mut self) -> Result<(), Refusal> {
        let finished = match (&mut self.target, &self.packing) {
            (Target::Spool(file, stream), Some(packing)) => file
                .rewind()
                .and_then(|()| packing.pack(&mut BufReader::new(file), stream))
                .and_then(|()| stream.flush()),
            // Packing takes long, so it must not hold the lock that Ctrl-C needs.
            (Target::Draft(draft), Some(packing)) => {
                let files = lock(draft).unpacked();
                files.and_then(|(mut rows, packed)| {
                    packing.pack(&mut rows, &mut &packed).and_then(|()| lock(draft).finish(Some(packed)))
                })
            }
            (Target::Draft(draft), None) => lock(draft).finish(None),
            _ => Ok(()),
        };
        finished.map_err(|error| Refusal::unwritable(&self.name, error))
    }

    /// Copies lines, many in one write.
    pub fn write_lines(
        &mut self,
        lines: impl Iterator<Item = Result<Vec<u8>, Refusal>>,
    ) -> Result<(), Refusal> {
        let mut bytes = Vec::new();
        for line in lines {
            bytes.extend(line?);
            if bytes.len() >= BYTES_IN_A_WRITE {
                self.write(&std::mem::take(&mut bytes))?;
            }
        }
        self.write(&bytes)
    }

    /// Writes all of the output at once.
    pub fn complete(mut self, bytes: &[u8]) -> Result<(), Refusal> {
        self.write(bytes)?;
        self.finish()
    }

    /// Ends a run that is not complete. Its file stays partial, or goes if it has no record.
    pub fn abandon(self, has_records: bool) {
        match &self.target {
            Target::Draft(draft) if has_records => {
                let left = lock(draft).abandon();
                if let Some(left) = left {
                    self.console.tell(Level::Notice, &left);
                }
            }
            // A partial file that stays does no harm.
            Target::Draft(draft) => _ = lock(draft).discard(),
            _ => {}
        }
    }
}

/// Makes a folder for numbered results. One that has some already is refused, since those of two
/// runs could not be told apart.
pub(crate) fn prepare_folder(folder: &Path) -> Result<(), Refusal> {
    let name = folder.display().to_string();
    let entries = fs::create_dir_all(folder)
        .and_then(|()| folder.read_dir())
        .map_err(|error| Refusal::unwritable(&name, error))?;
    let is_numbered =
        |path: &PathBuf| path.file_stem().and_then(|stem| stem.to_str()?.parse::<u64>().ok()).is_some();
    match entries.flatten().map(|entry| entry.path()).filter(is_numbered).min() {
        Some(earlier) => Err(Refusal::Usage(format!(
            "{} is already there; choose a new folder, or empty this one",
            earlier.display()
        ))),
        None => Ok(()),
    }
}

fn spare(inputs: &[Source], name: &str, target: io::Result<Handle>) -> Result<(), Refusal> {
    let target = target.ok().filter(|target| target.as_file().metadata().is_ok_and(|file| file.is_file()));
    match target.and_then(|target| inputs.iter().find(|input| input.is(&target))) {
        Some(input) => {
            Err(Refusal::Usage(format!("{name} is also the input {}; choose another output", input.name())))
        }
        None => Ok(()),
    }
}
