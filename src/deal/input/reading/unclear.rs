//! The question about columns that could be read in more than one way.

use crate::deal::input::sheet::{Sheet, SheetRow, column_letters};
use crate::error::{Error, ErrorKind};
use crate::text::{grouped, printable};
use crate::wording::{Mention, Message, Term, message};

/// A longer message would not be read.
const MOST_LISTED: usize = 50;

/// Why a column is unclear.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(super) enum Doubt {
    /// It may be a round, but holds something else.
    Foreign,
    /// Its heading suggests a rule, as `Spouse` and `Household` do.
    LikeNever,
    LikeGroup,
    /// Its heading is that of a rule for groups, as `apart` is, but no groups are asked for.
    ForGroups,
    /// It has cells, but no heading.
    Unheaded,
    /// It holds items, but its heading does not look like a round's. Were it a list of spouses,
    /// reading it as a round would force the very pairs that it forbids.
    Forcing,
}

#[derive(Clone, Debug)]
pub(super) struct UnclearColumn {
    pub(super) column: usize,
    doubt: Doubt,
    message: String,
    heading: String,
}

impl UnclearColumn {
    /// `sample` is the column's cell in `row`.
    pub(super) fn new(
        sheet: &Sheet,
        column: usize,
        row: &SheetRow,
        sample: &str,
        doubt: Doubt,
    ) -> Self {
        let (place, at, sample) =
            (sheet.place_of_column(column), sheet.address(row, column), printable(sample));
        let like = |rule| {
            format!("{place}, looks like a rule, but only one headed `{rule}` is read as one")
        };
        let message = match doubt {
            Doubt::Foreign | Doubt::Forcing => {
                format!(
                    "it is not clear whether {place}, is a round: row {} has `{sample}`",
                    at.row
                )
            }
            Doubt::LikeNever => like("never"),
            Doubt::LikeGroup => like("group"),
            Doubt::ForGroups => format!("{place}, is a rule only in a sheet of groups"),
            Doubt::Unheaded if sheet.layout.is_some() => {
                format!("cell {at} has `{sample}`, but its round has no heading")
            }
            Doubt::Unheaded => {
                format!(
                    "column {} has no heading, but row {} has `{sample}` in it",
                    column_letters(column),
                    at.row
                )
            }
        };
        Self { column, doubt, message, heading: sheet.heading(column) }
    }

    /// The option, with this column's heading.
    fn with(&self, option: Term) -> Mention {
        option.with([&self.heading])
    }

    fn hint(&self) -> Message {
        let [keep, round] = [Term::Keep, Term::RoundColumn].map(|option| self.with(option));
        match self.doubt {
            Doubt::Foreign => {
                message!["carry it through with ", keep, ", or say what it is with ", other_roles(),]
            }
            Doubt::LikeNever | Doubt::LikeGroup => message![
                "read it as that with ",
                self.likeliest().map(Message::from).unwrap_or_default(),
                ", carry it through with ",
                keep,
                ", or deal it with ",
                round,
            ],
            Doubt::ForGroups => message![
                message!["for groups, give ", Term::GroupSize, " or ", Term::GroupCount],
                message!["; otherwise carry it through with ", keep],
            ],
            Doubt::Unheaded => {
                message!["give it a heading, or put quotes round a cell that holds the separator"]
            }
            Doubt::Forcing => message![
                message![
                    "add ",
                    self.with(Term::NeverColumn),
                    " if it says what a player must not get, "
                ],
                message![round, " if it says what they do get, "],
                message![Term::NextRound, " if it is an earlier round, "],
                message!["or ", keep, " to carry it through"],
            ],
        }
    }

    /// The option that most likely says what the user means, if any can.
    fn likeliest(&self) -> Option<Mention> {
        match self.doubt {
            Doubt::LikeNever => Some(self.with(Term::NeverColumn)),
            Doubt::LikeGroup => Some(self.with(Term::GroupColumn)),
            Doubt::Foreign | Doubt::Forcing => Some(self.with(Term::Keep)),
            Doubt::ForGroups | Doubt::Unheaded => None,
        }
    }

    /// The question in one line, for where it need not stop the work.
    pub(super) fn warning(&self) -> Message {
        message![&self.message, "; ", self.hint()]
    }

    /// One error for them all, so that one more try is enough. But whether these are groups is
    /// asked first, since it changes what the other columns are.
    pub(super) fn ask_about(columns: &[Self]) -> Error {
        let for_groups = columns.iter().find(|it| it.doubt == Doubt::ForGroups);
        if let Some(column) = for_groups.or(columns.first().filter(|_| columns.len() == 1)) {
            return Error::new(ErrorKind::BadInput, &column.message).with_hint(column.hint());
        }
        let listed = &columns[..columns.len().min(MOST_LISTED)];
        let example: Vec<Mention> = listed.iter().filter_map(Self::likeliest).collect();
        let hint = if example.is_empty() {
            message!["give each a heading"]
        } else {
            let start =
                message!["say what each is with ", Term::Keep, ", ", other_roles(), ", as in:"];
            example.into_iter().enumerate().fold(start, |hint, (at, option)| match at {
                0 => message![hint, " ", option],
                _ => message![hint, Term::And, option],
            })
        };
        let cause = format!("it is not clear what {} columns hold", grouped(columns.len()));
        let error = Error::new(ErrorKind::BadInput, cause).with_hint(hint);
        listed.iter().fold(error, |error, column| error.with_note(&column.message))
    }
}

fn other_roles() -> Message {
    message![Term::RoundColumn, ", ", Term::NeverColumn, " or ", Term::GroupColumn]
}
