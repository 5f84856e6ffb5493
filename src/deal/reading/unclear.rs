//! The question about columns that could be read in more than one way.

use crate::deal::sheet::{Row, Sheet, column_letters};
use crate::error::{Cause, Error};
use crate::text::{argument, grouped, printable};
use crate::wording::Message;

/// A longer message would not be read.
const MOST_LISTED: usize = 50;

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(super) enum Doubt {
    /// It may be a round, but holds something else.
    Foreign,
    LikeNever,
    LikeGroup,
    Unheaded,
    /// It holds items, but its heading does not look like a round's. Were it a list of spouses,
    /// reading it as a round would force the very pairs that it forbids.
    Forcing,
}

#[derive(Clone, Debug)]
pub(super) struct Unclear {
    pub(super) column: usize,
    doubt: Doubt,
    message: String,
    /// The heading, as it is given to an option.
    given: String,
}

#[derive(Debug, thiserror::Error)]
#[error("{message}")]
struct Question {
    message: String,
    hint: String,
}

impl Cause for Question {
    fn hint(&self) -> Option<impl Into<Message>> {
        Some(self.hint.clone())
    }
}

impl Unclear {
    /// `sample` is the column's cell in `row`.
    pub(super) fn new(sheet: &Sheet, column: usize, row: &Row, sample: &str, doubt: Doubt) -> Self {
        let (place, at, sample) =
            (sheet.place_of_column(column), sheet.position(row, column), printable(sample));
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
        Self { column, doubt, message, given: argument(&sheet.heading(column)) }
    }

    fn hint(&self) -> String {
        let given = &self.given;
        let rule = |rule| {
            format!(
                "read it as that with --{rule} {given}, carry it through with --keep {given}, or deal it with --round {given}"
            )
        };
        match self.doubt {
            Doubt::Foreign => format!(
                "carry it through with --keep {given}, or say what it is with --round, --never or --group"
            ),
            Doubt::LikeNever => rule("never"),
            Doubt::LikeGroup => rule("group"),
            Doubt::Unheaded => {
                "give it a heading, or put quotes round a cell that holds the separator".to_owned()
            }
            Doubt::Forcing => format!(
                "add --never {given} if it says what a player must not get, --round {given} if it says what they do get, \
                 --next if it is an earlier round, or --keep {given} to carry it through"
            ),
        }
    }

    /// The same in one line, for where it need not stop the work.
    pub(super) fn warning(&self) -> String {
        format!("{}; {}", self.message, self.hint())
    }

    /// One error for them all, so that one more try is enough.
    pub(super) fn all(columns: &[Self]) -> Error {
        if let [only] = columns {
            return Question { message: only.message.clone(), hint: only.hint() }.into_error();
        }
        let listed = &columns[..columns.len().min(MOST_LISTED)];
        let option = |column: &Self| match column.doubt {
            Doubt::LikeNever => format!(" --never {}", column.given),
            Doubt::LikeGroup => format!(" --group {}", column.given),
            Doubt::Foreign | Doubt::Forcing => format!(" --keep {}", column.given),
            Doubt::Unheaded => String::new(),
        };
        let likeliest: String = listed.iter().map(option).collect();
        let question = Question {
            message: format!("it is not clear what {} columns hold", grouped(columns.len())),
            hint: match likeliest.is_empty() {
                true => "give each a heading".to_owned(),
                false => format!(
                    "say what each is with --keep, --round, --never or --group, as in:{likeliest}"
                ),
            },
        };
        listed.iter().fold(question.into_error(), |error, column| error.with_note(&column.message))
    }
}
