//! Whether a sheet's lines are players or items, where no heading says so.

use std::cmp::Ordering;

use super::grid::Grid;
use crate::collections::Set;
use crate::deal::names::{OFF, key, means_absent, means_away, with_places};
use crate::deal::options::Options;
use crate::deal::sheet::Heading;
use crate::error::{Cause, Result};
use crate::text::{listed, printable};
use crate::wording::Message;

/// Words for duties, which are nobody's name.
#[rustfmt::skip]
const DUTIES: &[&str] = &[
    "dishes", "dishwasher", "washing", "bins", "trash", "rubbish", "garbage", "recycling", "hoover",
    "hoovering", "vacuum", "vacuuming", "laundry", "ironing", "cooking", "cleaning", "clean",
    "shopping", "groceries", "kitchen", "bathroom", "toilet", "floors", "mop", "sweep", "dusting",
    "garden", "lawn", "plants", "dog", "dinner", "lunch", "snacks", "coffee", "duty", "call",
    "oncall", "primary", "secondary", "backup", "shift", "desk", "driver", "minutes", "chair",
    "station", "room", "table", "item", "task", "chore", "job",
];

#[derive(Debug, thiserror::Error)]
#[error("it is not clear whether {0} are the players or the items")]
struct Unclear(String);

impl Cause for Unclear {
    fn hint(&self) -> Option<impl Into<Message>> {
        Some("name the players with --players, or the items with --items".to_owned())
    }
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(super) enum Subject {
    Players,
    Items,
    /// There are as many of each, so the rules are the same both ways. They are read as players.
    Either,
}

impl Subject {
    pub(super) fn note(self, has_rounds_down: bool) -> String {
        let note = match (self, has_rounds_down) {
            (Self::Items, false) => "Read with a row for each item.",
            (Self::Items, true) => "Read with a row for each round, and a column for each item.",
            (Self::Players, _) => "Read with a row for each round, and a column for each player.",
            (Self::Either, _) => {
                "Read with a row for each round, and a column for each player; if the columns are the items, say so with --items."
            }
        };
        note.to_owned()
    }
}

/// The surest sign that there is decides.
pub(super) fn of(grid: &Grid, lines: &[usize], options: &Options) -> Result<Subject> {
    let bare = |text: &str| key(with_places(text).map_or(text, |(name, _)| name));
    let labels: Set<String> = lines.iter().map(|&line| bare(grid.line_label(line))).collect();
    let cells =
        || lines.iter().flat_map(|&line| grid.slots().map(move |slot| grid.get(line, slot)));
    let mut values: Set<String> = cells().filter(|cell| !cell.is_empty()).map(key).collect();
    let has_marks = values.extract_if(|value| value == OFF || means_away(value)).count() > 0;

    let are_labels = |names: &Vec<String>| names.iter().any(|name| labels.contains(&bare(name)));
    let duties = |texts: &Set<String>| {
        let is_duty = |text: &&String| text.split([' ', '-']).any(|word| DUTIES.contains(&word));
        texts.iter().filter(is_duty).count()
    };
    let more = |ours: usize, theirs: usize| (ours != theirs).then_some(ours > theirs);
    let has_places =
        labels.len() < lines.len() || lines.iter().any(|&it| grid.line_label(it).contains('*'));
    let are_items = (options.switches.each_other.then_some(false))
        .or(labels.iter().any(|label| Heading::of(label) == Heading::Name).then_some(true))
        .or(options.items.as_ref().map(are_labels))
        .or(options.players.as_ref().map(|players| !are_labels(players)))
        .or(more(duties(&labels), duties(&values)))
        .or((has_marks || !grid.has_rounds_down).then_some(false))
        .or((has_places || labels.iter().any(|it| it.len() > 2 && means_absent(it)))
            .then_some(true))
        .or(more(values.len(), labels.len())
            .filter(|_| options.switches.sit_out && !values.is_empty()));
    match (are_items, values.len().cmp(&labels.len())) {
        (Some(true), _) => Ok(Subject::Items),
        (Some(false), _) => Ok(Subject::Players),
        (None, Ordering::Equal) => Ok(Subject::Either),
        (None, _) => {
            let labels = lines.iter().map(|&line| printable(grid.line_label(line)));
            Err(Unclear(listed(labels, "and")).into_error())
        }
    }
}
