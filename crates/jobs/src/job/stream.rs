//! A job from files to a file.

use unica_model::Refusal;
use unica_model::format::read;
use unica_model::format::write::table::TableFormat;
use unica_model::puzzle::Record;

use super::work::{RowsBy, Worked};
use super::{Chosen, DefaultOutput, Drawing, Form, Job, Row, Selection, Writer};
use crate::batch;
use crate::options::{Declaration, Options};
use crate::run::{Chunk, Context, Exit, Input, Item, Note, Pipeline, Resumable, Run, Sources};

crate::options! {
    struct Files {
        /// Columns or fields of the input to carry into the table
        #[option(value = "LIST")]
        keep: Vec<String>,
        output: Resumable,
        sources: Sources,
    }
}

fn forms<J: Job>() -> Vec<Form> {
    J::FORMS.iter().map(|(form, _)| *form).collect()
}

/// Declares the job's own options, and those for its input and its output.
pub fn declarations<J: Job>() -> Vec<Declaration> {
    let help = match J::OUTPUT {
        DefaultOutput::Table => "[default: by the extension of the output, or else csv]",
        _ => "[default: by the extension of the output, or else the first]",
    };
    let table = vec![Selection::declaration(J::COLUMNS), Form::declaration(&forms::<J>(), help)];
    [J::Options::declarations(), table, Files::declarations()].concat()
}

pub fn stream<J: Job>(context: &Context, options: J::Options) -> Result<Exit, Refusal> {
    let Files { keep, output, sources } = context.options()?;
    let asked = Chosen::of(&forms::<J>(), &context.settings, &output.destination)?;
    let reading = read::Options { keep: keep.clone(), ..sources.reading.into() };
    let mut input = Input::open(&sources.inputs, reading, context)?;

    let leaves_it_open = match asked {
        Some(Chosen::Form(place)) => J::FORMS[place].0.choice.name == "text",
        other => other.is_none(),
    };
    if let Some(draw) = J::DRAW
        && leaves_it_open
        && output.destination.is_terminal(context)
        && let Some((record, _)) = input.lone_puzzle()
    {
        return show(context, options, draw, record);
    }

    let chosen = asked.unwrap_or_else(|| match J::OUTPUT {
        DefaultOutput::Table => Chosen::Table(TableFormat::Csv),
        DefaultOutput::TableIf(test) if input.first_readable().is_some_and(|(record, _)| test(record)) => {
            Chosen::Table(TableFormat::Csv)
        }
        _ => Chosen::Form(0),
    });
    match chosen {
        Chosen::Table(format) => {
            let first = || input.first_readable().map(|(record, _)| record.clone());
            let mut selection =
                Selection::new(J::COLUMNS, &context.settings, first)?.for_table(format, J::COLUMNS);
            if asked.is_none() && output.destination.is_terminal(context) {
                selection.leave_out(J::SPOILERS);
            }
            let (job, table) =
                (J::new(options, &selection, context.budget())?, selection.table(format, &keep)?);
            let pipeline = Pipeline::new(context, input, &output)?.with_table(&table)?;
            Ok(stream_into(context, pipeline, &job, selection.rows_by(), |row, chunk| {
                selection.write(&table, row, &mut chunk.data)
            }))
        }
        Chosen::Form(place) => match J::FORMS[place].1 {
            Writer::Whole(run) => run(context, options, input),
            Writer::Each(write) => {
                let job = for_form(context, options)?;
                let pipeline = Pipeline::new(context, input, &output)?;
                Ok(stream_into(context, pipeline, &job, RowsBy::Record, |row, chunk| write(&job, row, chunk)))
            }
        },
    }
}

fn for_form<J: Job>(context: &Context, options: J::Options) -> Result<J, Refusal> {
    let selection = Selection::new(J::COLUMNS, &context.settings, || None)?;
    J::new(options, &selection.for_form(context.settings.has("format")), context.budget())
}

/// Runs `job` over the pipeline's input, and has `write` turn each row into data.
pub(crate) fn stream_into<J: Job>(
    context: &Context,
    pipeline: Pipeline,
    job: &J,
    rows_by: RowsBy,
    write: impl Fn(Row<J::Finding>, &mut Chunk) + Sync,
) -> Exit {
    let run = pipeline.taking_plain(job.short_way().is_some()).run(|batch, chunk| {
        if let Some(plain) = &batch.plain
            && let Some(way) = job.short_way()
        {
            way.run(job, plain, batch.records_before, rows_by, chunk, |item, finding, chunk| {
                write(
                    Row { record: item.record, number: item.number, finding: Some(&finding), copy: 0 },
                    chunk,
                );
            });
        } else {
            for row in Worked::new(job, &batch.records, batch.records_before, chunk).rows() {
                write(row, chunk);
            }
        }
    });
    conclude(context, job, &run)
}

fn conclude(context: &Context, job: &impl Job, run: &Run) -> Exit {
    if let Err(refusal) = job.finish(run) {
        return run.exit.max(context.console.report(refusal));
    }
    let Some(shortfall) = job.shortfall(run) else { return run.exit };
    context.console.error(&shortfall);
    run.exit.max(Exit::Unmet)
}

fn show<J: Job>(
    context: &Context,
    options: J::Options,
    draw: Drawing<J>,
    record: Record,
) -> Result<Exit, Refusal> {
    let (job, records, mut chunk) = (for_form::<J>(context, options)?, [record], Chunk::default());
    let worked = batch::within(context.threads, || Worked::new(&job, &records, 0, &mut chunk));
    if let ([record @ Record { puzzle: Ok(puzzle), .. }], [finding]) = (&records, &worked.findings[..]) {
        context.console.show(&draw(&job, Item { record, puzzle, number: 1 }, finding))?;
    }
    let mut run = Run::of(chunk.summary);
    for note in chunk.notes {
        match note {
            Note::Error(exit, message) => {
                context.console.error(&message);
                run.exit = run.exit.max(exit);
            }
            Note::FirstOfItsKind { cause, .. } => context.console.warn(&cause),
            // The drawing says these.
            Note::Warning(_) | Note::Unreadable(_) => {}
        }
    }
    Ok(conclude(context, &job, &run))
}

#[cfg(test)]
mod tests {
    use crate::command::Action;
    use crate::options::Settings;
    use crate::run::testing::Recorder;

    const SMALL: &str = "1.....1..3.....2";

    fn on_a_terminal(name: &str, settings: Settings) -> String {
        let settings = if settings.has("inputs") { settings } else { settings.with("inputs", SMALL) };
        let command = crate::COMMANDS.iter().find(|command| command.name == name).unwrap();
        let (console, context) = Recorder::start(command, settings, true);
        let Action::Run { run, .. } = command.action else { panic!("{name} is a group") };
        run(&context).unwrap();
        console.data()
    }

    #[test]
    fn one_puzzle_on_a_terminal_is_drawn_unless_a_table_is_asked_for() {
        for (name, sentence) in [
            ("check", "The rules solve it"),
            ("solve", "Unique: this is the only solution."),
            ("count", "It has 1 solution."),
            ("rate", "Difficulty: easy (1 of 5). The hardest technique that it needs is hidden-single."),
            ("diagnose", "Unique"),
        ] {
            let drawn = on_a_terminal(name, Settings::default());
            assert!(drawn.contains(sentence) && drawn.lines().count() > 6, "{drawn}");
            assert_eq!(on_a_terminal(name, Settings::default().with("columns", "index")), "index\n1\n");
        }
    }

    #[test]
    fn the_table_of_check_has_solutions_on_a_terminal_only_if_it_is_asked_for() {
        let mut two = Settings::default();
        two.set("inputs", [SMALL; 2]);
        let (unasked, asked) =
            (on_a_terminal("check", two.clone()), on_a_terminal("check", two.with("format", "csv")));
        assert!(unasked.contains(",unique,") && !unasked.contains("1423321423414132"), "{unasked}");
        assert!(asked.contains("1423321423414132"), "{asked}");
    }

    #[test]
    fn check_draws_only_the_givens() {
        for (grid, verdict) in [(SMALL, "Unique"), ("1.3...1.21.....1", "Multiple")] {
            let drawn = on_a_terminal("check", Settings::default().with("inputs", grid));
            let (drawing, _) = drawn.split_once(verdict).unwrap();
            assert_eq!(drawing.replace(|own: char| own != '.' && !own.is_ascii_digit(), ""), grid);
        }
    }
}
