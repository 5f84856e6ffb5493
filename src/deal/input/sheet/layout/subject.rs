//! Whether a sheet's lines are players or items, where no heading says so.

use std::cmp::Ordering;

use super::grid::RoundGrid;
use crate::collections::Set;
use crate::deal::input::names::{OFF, key, means_absent, means_away, with_places};
use crate::deal::input::options::{Job, Options};
use crate::deal::input::sheet::headings::Heading;
use crate::error::{Cause, Result};
use crate::text::{listed, printable};
use crate::wording::{Message, Term, message};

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
struct UnclearSubject(String);

impl Cause for UnclearSubject {
    fn hint(&self) -> Option<impl Into<Message>> {
        Some(message!["name the players with ", Term::Players, ", or the items with ", Term::Items])
    }
}

/// What each line stands for.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(super) enum Subject {
    Players,
    Items,
    /// There are as many of each, so the rules are the same both ways. They are read as players.
    Either,
}

impl Subject {
    pub(super) fn note(self, has_rounds_down: bool) -> Message {
        let by_player = "Read with a row for each round, and a column for each player";
        match (self, has_rounds_down) {
            (Self::Items, false) => message!["Read with a row for each item."],
            (Self::Items, true) => {
                message!["Read with a row for each round, and a column for each item."]
            }
            (Self::Players, _) => message![by_player, "."],
            (Self::Either, _) => {
                message![
                    by_player,
                    "; if the columns are the items, say so with ",
                    Term::Items,
                    "."
                ]
            }
        }
    }
}

/// It compares the lines' *labels* with the *values* in their cells. The surest sign decides.
pub(super) fn of(grid: &RoundGrid, lines: &[usize], options: &Options) -> Result<Subject> {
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
    let has_absences = labels.iter().any(|label| label.len() > 2 && means_absent(label));
    // Each sign says whether the labels are items, or says nothing.
    let signs = [
        // Those who draw or play each other are all players.
        (options.constraints.each_other || matches!(options.job, Job::League { .. }))
            .then_some(false),
        // Groups are fewer than their members.
        matches!(options.job, Job::Groups(_))
            .then(|| more(values.len(), labels.len()))
            .flatten()
            .filter(|_| !values.is_empty()),
        // A line headed `Who` holds players.
        labels.iter().any(|label| Heading::of(label) == Heading::Name).then_some(true),
        // The user has named one or the other.
        options.items.as_ref().map(are_labels),
        options.players.as_ref().map(|players| !are_labels(players)),
        // One side has more words such as `dishes`.
        more(duties(&labels), duties(&values)),
        // `-` and `off` stand in place of items, and rows are mostly players.
        (has_marks || !grid.has_rounds_down).then_some(false),
        // Only an item has several places, and a line `Away` holds players.
        (has_places || has_absences).then_some(true),
        // Where some sit out, there are more players than items.
        more(values.len(), labels.len())
            .filter(|_| options.constraints.sit_out && !values.is_empty()),
    ];
    let are_items = signs.into_iter().flatten().next();

    match (are_items, values.len().cmp(&labels.len())) {
        (Some(true), _) => Ok(Subject::Items),
        (Some(false), _) => Ok(Subject::Players),
        (None, Ordering::Equal) => Ok(Subject::Either),
        (None, _) => {
            let labels = lines.iter().map(|&line| printable(grid.line_label(line)));
            Err(UnclearSubject(listed(labels, "and")).into_error())
        }
    }
}
