//! The audit of a dropped file, with its progress as news.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use itertools::Itertools;
use serde_json::{Value as Json, json};
use unica_jobs::audit::{AuditError, Fault, Faults, Finding, command, offenders};
use unica_jobs::job;
use unica_jobs::options::Options;
use unica_model::format::write::table::TableFormat;
use unica_model::puzzle::{Budget, Spec, Status};

use super::read::Upload;
use super::stream::News;
use crate::Limits;
use crate::error::HttpError;

const MOST_LISTED: usize = 100;
const MOST_WARNINGS: usize = 20;
/// Past this size there is no CSV, since a part of it could pass for the whole.
const LARGEST_CSV: usize = 64_000_000;

pub(super) fn audit(
    upload: &Upload,
    bytes: Vec<u8>,
    budget: Budget,
    limits: &Limits,
    news: &News,
) -> Result<Json, HttpError> {
    let progress = |stage: &str, share: f64| news.tell(json!({"stage": stage, "share": share}));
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
    let mut summary = auditor
        .finish(|done, all| progress("rating", done as f64 / all as f64))
        .map_err(HttpError::failed)?;
    summary.read_with = upload.options_in_force();
    if summary.puzzles == summary.statuses[Status::Unreadable as usize] {
        return Err(barren(upload, &summary.read_with, listed.first()));
    }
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

/// A file without a single puzzle is neither clean nor faulty.
fn barren(upload: &Upload, options: &[String], first: Option<&Json>) -> HttpError {
    let mut cause = format!("there is no puzzle in {}", upload.name());
    if !options.is_empty() {
        cause += &format!(", as read with {}", options.join(" "));
    }
    if let Some(first) = first {
        cause += &format!(". Line {}: {}", first["line"], first["reason"].as_str().unwrap_or_default());
    }
    HttpError::failed(cause)
}

fn offender(finding: &Finding) -> Json {
    let Finding { record, verdict, faults, duplicate_of, .. } = finding;
    let relation = if faults.contains(Fault::ExactDuplicate) { "repeats" } else { "is equivalent to" };
    let original = duplicate_of.as_ref().map(|(_, index)| format!("it {relation} record {index}"));
    // No verdict shows these, since they are faults of the record and not of its puzzle.
    let flaws = offenders::why_wrong(finding).into_iter().chain(original).collect_vec();
    json!({
        "index": record.index,
        "line": record.line,
        "id": record.id(),
        "faults": faults.iter().filter(|&fault| Faults::DEFAULT.contains(fault)).map(Fault::name).collect_vec(),
        "reason": verdict.reason.iter().chain(&flaws).join("; "),
        "flaws": flaws,
        "puzzle": record.puzzle.as_ref().ok().map(Spec::of),
    })
}
