//! A rule that a cell of the sheet breaks.

use std::fmt;

use super::input::roster::Roster;
use super::input::sheet::{Address, column_letters};
use crate::error::{Error, ErrorKind, Result};
use crate::wording::{Mention, Message, Term, message};

/// A broken rule, at one cell of the sheet.
///
/// ```
/// use evenhand::deal::{self, Options, Problem, Sheet};
///
/// let sheet = Sheet::read("rota.csv", "name,May,June\nAnn,Bins,Bins\nBo,Dishes,\n")?;
/// let faults = deal::check(&Problem::from_sheet(sheet, &Options::new())?);
/// assert_eq!((faults[0].row(), faults[0].column(), faults[0].rule()), (2, 3, "repeat"));
/// assert_eq!((faults[0].player(), faults[0].heading()), ("Ann", "June"));
/// assert_eq!(faults[0].message(), "Ann has Bins again, as in May");
/// assert_eq!(faults[0].to_string(), "row 2, column C (June): Ann has Bins again, as in May");
/// # Ok::<(), evenhand::Error>(())
/// ```
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct Fault {
    at: Address,
    heading: String,
    player: String,
    rule: &'static str,
    message: Message,
}

impl Fault {
    /// The `round` counts history too, and `what` goes on from the player's name.
    pub(super) fn new(
        roster: &Roster,
        round: usize,
        player: u32,
        rule: &'static str,
        what: impl Into<Message>,
    ) -> Self {
        let (Roster { sheet, columns, headings, .. }, name) =
            (roster, &roster.player_names()[player as usize]);
        Self {
            at: sheet.address(&sheet.rows[player as usize], columns.rounds[round]),
            heading: headings[round].clone(),
            player: name.clone(),
            rule,
            message: message![name, " ", what],
        }
    }

    /// The row as a spreadsheet shows it, from 1.
    pub fn row(&self) -> usize {
        self.at.row
    }

    /// The column, from 1.
    pub fn column(&self) -> usize {
        self.at.column + 1
    }

    /// One of `repeat`, `places`, `never`, `self`, `group`, `away`, `mutual`, `one-loop`, `sit-out`,
    /// `always`, `even`, `gap` and `balanced`; for groups `size`, `apart` and `together`; and for a league `fixture`,
    /// `unplayed` and `venues`. Later releases may add more.
    pub fn rule(&self) -> &str {
        self.rule
    }

    /// The heading of the cell's round.
    pub fn heading(&self) -> &str {
        &self.heading
    }

    /// The name of the cell's player.
    pub fn player(&self) -> &str {
        &self.player
    }

    /// What is wrong, without its place.
    pub fn message(&self) -> &str {
        self.message.as_str()
    }

    /// The same fault, with the options that it mentions in a program's own
    /// [words](crate::wording).
    ///
    /// ```
    /// use evenhand::deal::{self, Options, Problem, Sheet};
    ///
    /// let sheet = Sheet::read("rota.csv", "name,May\nAnn,Bins\nBo,off\n")?;
    /// let faults = deal::check(&Problem::from_sheet(sheet, &Options::new())?);
    /// assert!(faults[0].to_string().ends_with("Bo is off, which needs `sit_out`"));
    /// assert!(faults[0].worded(|_| "a tick".to_owned()).to_string().ends_with("needs a tick"));
    /// # Ok::<(), evenhand::Error>(())
    /// ```
    #[must_use]
    pub fn worded(&self, wording: impl Fn(&Mention) -> String) -> Self {
        let (heading, player) = (self.heading.clone(), self.player.clone());
        Self { heading, player, message: self.message.worded(wording), ..*self }
    }

    /// As in `row 2, column C (June)`.
    fn place(&self) -> String {
        format!("row {}, column {} ({})", self.at.row, column_letters(self.at.column), self.heading)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.place(), self.message)
    }
}

/// In the order of their cells in the file.
pub(super) fn sorted(mut faults: Vec<Fault>) -> Vec<Fault> {
    faults.sort_by_key(|fault| fault.at);
    faults
}

/// Fails if the sheet as it stands cannot be dealt on: it leaves a question open, or has these faults.
/// The solvers rely on this.
pub(super) fn require_none(
    roster: &Roster,
    faults: Vec<Fault>,
    remedy: impl FnOnce(&[Fault]) -> Message,
) -> Result<()> {
    const SHOWN: usize = 10;
    if let Some(question) = &roster.question {
        return Err(question.as_error.clone());
    } else if faults.is_empty() {
        return Ok(());
    }
    let faults = sorted(faults);
    let mut error = Error::new(ErrorKind::Impossible, "the filled cells break the rules already");
    for fault in faults.iter().take(SHOWN) {
        error = error.with_note(message![fault.place(), ": ", fault.message.clone()]);
    }
    if faults.len() > SHOWN {
        let more = faults.len() - SHOWN;
        error = error.with_note(message![Term::DealCheck, format!(" lists {more} more")]);
    }
    Err(error.with_hint(remedy(&faults)))
}
