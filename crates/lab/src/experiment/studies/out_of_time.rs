//! Ratings that hit the timeout. They are those of the hardest puzzles, so a figure without them would be too low.

use unica_model::words::counted;

use crate::experiment::findings::Findings;

/// Makes the study fail if any puzzles were not rated in time.
pub(super) fn report(findings: &mut Findings, puzzles: usize) {
    if puzzles > 0 {
        let verdict = format!(
            "The time ran out on {}, so the figures that need their ratings are left out; raise the timeout.",
            counted(puzzles as u64, "puzzle")
        );
        findings.text(&verdict);
        (findings.conclusion.verdict, findings.conclusion.has_failure) = (verdict, true);
    }
}
