//! Which of a sheet's columns are rounds. Where that is in doubt, it says so and does not guess.

use super::names::{Names, OFF, key, means_away};
use super::sheet::{Heading, Sheet, column_letters};
use crate::collections::Set;
use crate::error::{Cause, Result};
use crate::text::{closest, did_you_mean};

#[derive(Debug, thiserror::Error)]
enum ColumnError {
    #[error("columns {first} and {second} are both headed `{heading}`")]
    Twice { first: String, second: String, heading: String },
    #[error("there is no column `{0}` to keep")]
    NoSuch(String, Option<String>),
    #[error(
        "it is not clear whether column {letters}, `{heading}`, is a round: row {row} has `{sample}`"
    )]
    Unclear { letters: String, heading: String, row: usize, sample: String },
    #[error(
        "column {letters}, `{heading}`, looks like a rule, but only one headed `{rule}` is read as one"
    )]
    LikeARule { letters: String, heading: String, rule: &'static str },
    #[error("column {letters} has no heading, but row {row} has `{sample}` in it")]
    Unheaded { letters: String, row: usize, sample: String },
}

impl Cause for ColumnError {
    fn hint(&self) -> Option<String> {
        match self {
            Self::Twice { .. } => Some("give one of them another heading".to_owned()),
            Self::NoSuch(_, near) => near.as_ref().map(did_you_mean),
            Self::Unclear { heading, .. } => Some(format!(
                "carry it through with --keep \"{heading}\", or if it is a round, head it like `Round 1`"
            )),
            Self::LikeARule { heading, rule, .. } => Some(format!(
                "head it `{rule}`, carry it through with --keep \"{heading}\", or if it is a round, head it like `Round 1`"
            )),
            Self::Unheaded { .. } => Some(
                "give it a heading, or put quotes round a cell that holds the separator".to_owned(),
            ),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Columns {
    pub(super) name: usize,
    pub(super) group: Option<usize>,
    pub(super) never: Option<usize>,
    pub(super) rounds: Vec<usize>,
    pub(super) carried: Vec<usize>,
    /// The others, until they are sorted out.
    undecided: Vec<(usize, Heading)>,
}

impl Columns {
    /// Goes by the headings alone.
    pub(super) fn by_headings(sheet: &Sheet, kept: &[String]) -> Result<Self> {
        let headings = &sheet.headings;
        let keys: Vec<String> = headings.cells.iter().map(|heading| key(heading)).collect();
        if let Some(missing) = kept.iter().find(|heading| !keys.contains(&key(heading))) {
            let near = closest(missing, headings.cells.iter().map(|heading| heading.trim()));
            return Err(ColumnError::NoSuch(missing.clone(), near).into_error());
        }
        // Of `name` and `student`, the first holds the players.
        let named = |&column: &usize| Heading::of(headings.cell(column)) == Heading::Name;
        let name = (0..keys.len()).filter(named).min_by_key(|&at| keys[at] != "name").unwrap_or(0);
        let mut columns = Self { name, ..Self::default() };
        let width = sheet.rows.iter().map(|row| row.cells.len()).fold(keys.len(), usize::max);
        for column in (0..width).filter(|&column| column != name) {
            let text = headings.cell(column);
            let earlier = match Heading::of(text) {
                _ if kept.iter().any(|heading| key(heading) == key(text)) => {
                    columns.carried.push(column);
                    None
                }
                Heading::Name if keys[column] == keys[name] => Some(name),
                Heading::Group => columns.group.replace(column),
                Heading::Never => columns.never.replace(column),
                heading => {
                    columns.undecided.push((column, heading));
                    None
                }
            };
            if let Some(earlier) = earlier {
                let [first, second] = [earlier, column].map(column_letters);
                return Err(
                    ColumnError::Twice { first, second, heading: text.to_owned() }.into_error()
                );
            }
        }
        Ok(columns)
    }

    /// Sorts out the rest by what they hold. Without `items`, only the sheet tells what an item is.
    pub(super) fn sort_out(
        &mut self,
        sheet: &Sheet,
        items: Option<&Names>,
        each_other: bool,
    ) -> Result<()> {
        let undecided = std::mem::take(&mut self.undecided);
        let filled = |column: usize| {
            let cells = sheet.rows.iter().map(move |row| (row.number, row.cell(column).trim()));
            cells.filter(|(_, cell)| !cell.is_empty())
        };
        let may_be_round =
            |heading| matches!(heading, Heading::Time | Heading::Unknown | Heading::Item);
        for &(column, heading) in &undecided {
            let Some((row, sample)) = filled(column).next().filter(|_| heading != Heading::Time)
            else {
                (if may_be_round(heading) { &mut self.rounds } else { &mut self.carried })
                    .push(column);
                continue;
            };
            let mut elsewhere = Set::default();
            for &(other, heading) in
                undecided.iter().filter(|_| items.is_none() && may_be_round(heading))
            {
                if other != column && may_be_round(heading) && elsewhere.len() < 100_000 {
                    elsewhere.extend(filled(other).map(|(_, cell)| key(cell)));
                }
            }
            let is_item = |cell: &str| {
                items.map_or_else(
                    || elsewhere.contains(&key(cell)),
                    |items| items.find(cell).is_some(),
                )
            };
            let names_an_item =
                || filled(column).flat_map(|(_, cell)| cell.split([';', ',', '\n'])).any(is_item);
            let is_mark = |cell: &str| key(cell) == OFF || means_away(&key(cell));
            let all = filled(column).count();
            let items_in_it = filled(column).filter(|(_, cell)| is_item(cell)).count();
            let marks = filled(column).filter(|(_, cell)| is_mark(cell)).count();
            let (letters, sample) = (column_letters(column), sample.to_owned());
            let like_a_rule = |rule| {
                let heading = sheet.headings.cell(column).trim().to_owned();
                ColumnError::LikeARule { letters: column_letters(column), heading, rule }
                    .into_error()
            };
            match heading {
                Heading::LikeNever if items.is_none() || names_an_item() => {
                    return Err(like_a_rule("never"));
                }
                Heading::LikeGroup if each_other && self.group.is_none() => {
                    return Err(like_a_rule("group"));
                }
                Heading::Blank => {
                    return Err(ColumnError::Unheaded { letters, row, sample }.into_error());
                }
                _ if may_be_round(heading) && 2 * (items_in_it + marks) >= all => {
                    self.rounds.push(column);
                }
                _ if !may_be_round(heading) => self.carried.push(column),
                _ if filled(column).all(|(_, cell)| cell.contains('@')) => {
                    self.carried.push(column);
                }
                _ => {
                    let heading = sheet.headings.cell(column).trim().to_owned();
                    return Err(ColumnError::Unclear { letters, heading, row, sample }.into_error());
                }
            }
        }
        self.carried.sort_unstable();
        Ok(())
    }

    /// Among rounds that are headed as such, an empty column with another heading may be none.
    pub(super) fn doubts(&self, sheet: &Sheet) -> Vec<String> {
        let heading = |column: usize| sheet.headings.cell(column).trim();
        let (timed, others): (Vec<usize>, _) =
            self.rounds.iter().partition(|&&column| Heading::of(heading(column)) == Heading::Time);
        let is_empty =
            |column: &usize| sheet.rows.iter().all(|row| row.cell(*column).trim().is_empty());
        let doubt = |column| {
            let (letters, heading) = (column_letters(column), heading(column));
            format!(
                "column {letters}, `{heading}`, is dealt as a round; if it is none, add --keep \"{heading}\""
            )
        };
        others
            .into_iter()
            .filter(|column| !timed.is_empty() && is_empty(column))
            .map(doubt)
            .collect()
    }
}
