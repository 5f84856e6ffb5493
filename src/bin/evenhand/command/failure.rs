//! Why a command gave no answer, and the exit code that says so.

use std::io::{self, Write};

use evenhand::{Error, ErrorKind};

use crate::command::wording::as_typed;
use crate::host::bad_input;

#[derive(Debug)]
pub(crate) enum Failure {
    Refused(Error),
    Output(io::Error),
    /// The answer is no, and it has been written already.
    No,
    /// The answer is yes, and its reader has all that they wanted of it.
    Unread,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Refused(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

impl Failure {
    /// Says what went wrong, and gives the exit code.
    pub(crate) fn announce(self) -> u8 {
        let error = match self {
            Self::Refused(error) => error,
            Self::No => return 1,
            Self::Unread => return 0,
            Self::Output(error) => bad_input(format!("cannot write the result: {error}"), None),
        };
        let error = error.worded(as_typed);
        say(&error.styled_report());
        match error.kind() {
            ErrorKind::Impossible => 1,
            ErrorKind::BadInput => 2,
            _ => 3,
        }
    }
}

/// Writes a line to standard error. If that fails, there is nowhere left to say so.
pub(crate) fn say(line: &str) {
    let _ = writeln!(anstream::stderr(), "{line}");
}

pub(crate) fn warn(warning: &str) {
    say(&format!("warning: {warning}"));
}
