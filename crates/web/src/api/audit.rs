//! The audit of a dropped file. Its answer is a stream of JSON lines: progress, and then the result or an error.

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use axum::body::Body;
use futures_util::stream::{once, poll_fn};
use futures_util::{FutureExt, StreamExt};
use itertools::Itertools;
use serde_json::{Value as Json, json};
use tokio::sync::mpsc;
use unica_jobs::audit::{AuditError, Fault, Faults, Finding, command, offenders};
use unica_jobs::job;
use unica_jobs::options::Options;
use unica_model::format::write::table::TableFormat;
use unica_model::puzzle::{Budget, Spec};

use super::read::Upload;
use crate::Limits;
use crate::error::HttpError;
use crate::lane::Admitted;

const MOST_LISTED: usize = 100;
const MOST_WARNINGS: usize = 20;
/// Past this size there is no CSV, since a part of it could pass for the whole.
const LARGEST_CSV: usize = 64_000_000;

pub(super) fn stream(job: Admitted, upload: Upload, limits: Limits) -> Body {
    let (sender, mut receiver) = mpsc::channel(1);
    // The work never waits for the page: progress that finds no room is dropped.
    let progress = move |stage, share: f64| _ = sender.try_send(json!({"stage": stage, "share": share}));
    let outcome = job.run(move |bytes, budget| audit(&upload, bytes, budget, &limits, progress));
    let last = outcome.map(|outcome| match outcome {
        Ok(result) => json!({"result": result}),
        Err(error) => json!({"error": error.cause}),
    });
    let events = poll_fn(move |context| receiver.poll_recv(context)).chain(once(last));
    Body::from_stream(events.map(|event| Ok::<_, Infallible>(format!("{event}\n"))))
}

fn audit(
    upload: &Upload,
    bytes: Vec<u8>,
    budget: Budget,
    limits: &Limits,
    progress: impl Fn(&'static str, f64) + Sync,
) -> Result<Json, HttpError> {
    let (length, taken) = (bytes.len().max(1), Arc::<AtomicUsize>::default());
    let mut reader = upload.open(bytes, taken.clone(), &budget)?;
    let budget = budget.with_timeout(limits.time);
    let mut auditor = command::Options::defaults().auditor(job::Limits { budget, threads: limits.threads });
    let (mut error, mut warnings) = (None, Vec::new());
    let source = |most| {
        let mut records = Vec::new();
        let read = reader.read_into(&mut records, most).map_err(|cause| error = Some(cause));
        warnings.extend(reader.take_warnings());
        warnings.truncate(MOST_WARNINGS);
        (read == Ok(true)).then_some(records)
    };
    let table = offenders::table(TableFormat::Csv);
    let (mut csv, mut listed) = (Some(table.header()), Vec::new());
    let deliver = |findings: &[Finding]| {
        let faulty = findings.iter().filter(|finding| finding.faults.meets(Faults::DEFAULT));
        listed.extend(faulty.take(MOST_LISTED - listed.len()).map(offender));
        csv.iter_mut().for_each(|csv| csv.extend(offenders::rows(&table, findings, Faults::DEFAULT)));
        csv.take_if(|csv| csv.len() > LARGEST_CSV);
        progress("checking", taken.load(Ordering::Relaxed) as f64 / length as f64);
        Ok::<(), AuditError>(())
    };
    auditor.examine(source, deliver).map_err(HttpError::failed)?;
    if let Some(error) = error {
        return Err(upload.unreadable(&error));
    }
    progress("rating", 0.0);
    let summary = auditor
        .finish(|done, all| progress("rating", done as f64 / all as f64))
        .map_err(HttpError::failed)?;
    let sections =
        summary.tables().into_iter().map(|it| json!({"title": it.title, "rows": it.rows, "note": it.note}));
    Ok(json!({
        "headline": summary.headline(),
        "sections": sections.collect_vec(),
        "warnings": warnings,
        "offenders": listed,
        "offenderCount": summary.offenders,
        "csv": csv.as_deref().map(String::from_utf8_lossy),
        "html": summary.to_html(),
        "summary": summary.to_json(),
    }))
}

fn offender(Finding { record, verdict, faults, duplicate_of, .. }: &Finding) -> Json {
    let original = duplicate_of.as_ref().map(|(_, index)| format!("it repeats record {index}"));
    json!({
        "index": record.index,
        "line": record.line,
        "id": record.id(),
        "faults": faults.iter().filter(|&fault| Faults::DEFAULT.contains(fault)).map(Fault::name).collect_vec(),
        "reason": verdict.reason.iter().chain(&original).join("; "),
        "puzzle": record.puzzle.as_ref().ok().map(Spec::of),
    })
}
