//! The results of a verification, limited to about two screens.

use std::fmt::{self, Display};

const MAX_DIFFS: usize = 3;
const MAX_DIFF_LINES: usize = 16;
const MAX_LISTED: usize = 8;

#[derive(Debug, Default)]
pub struct Report {
    pub fixtures: usize,
    pub answers: usize,
    /// The failures that accepting a snapshot cannot fix.
    pub failures: Vec<String>,
    /// The fixtures that have no snapshot yet.
    pub new: Vec<String>,
    /// The fixtures whose snapshot has changed, each with the diff.
    pub changed: Vec<(String, String)>,
}

impl Report {
    pub fn passed(&self) -> bool {
        self.failures.is_empty() && self.new.is_empty() && self.changed.is_empty()
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { fixtures, answers, failures, new, changed } = self;
        for (fixture, diff) in changed.iter().take(MAX_DIFFS) {
            write_list(f, fixture, diff.lines(), MAX_DIFF_LINES)?;
        }
        write_list(f, "Changed snapshots", changed.iter().map(|(fixture, _)| fixture), MAX_LISTED)?;
        write_list(f, "New snapshots", new.iter(), MAX_LISTED)?;
        write_list(f, "Failures", failures.iter(), MAX_LISTED)?;

        let (failures, changed, new) = (failures.len(), changed.len(), new.len());
        write!(f, "{fixtures} fixtures, {answers} known answers. ")?;
        write!(f, "Failures: {failures}. Snapshots: {changed} changed, {new} new.")?;
        if changed + new > 0 {
            write!(f, "\nRead them with `cargo insta review`.")?;
        }
        Ok(())
    }
}

/// Writes the first `max` of `items` under a title, if there are any.
fn write_list(
    f: &mut fmt::Formatter<'_>,
    title: &str,
    items: impl Iterator<Item: Display> + Clone,
    max: usize,
) -> fmt::Result {
    let length = items.clone().count();
    if length == 0 {
        return Ok(());
    }
    writeln!(f, "{title}:")?;
    items.take(max).try_for_each(|item| writeln!(f, "  {item}"))?;
    if length > max {
        writeln!(f, "  and {} more", length - max)?;
    }
    writeln!(f)
}
