//! Why a command gave no answer, and the exit code that says so.

use std::io::{self, Write};
use std::process::ExitCode;

use evenhand::{Error, ErrorKind};

use crate::wording::as_typed;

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
    pub(crate) fn announce(self) -> ExitCode {
        let error = match self {
            Self::Refused(error) => error,
            Self::No => return ExitCode::from(1),
            Self::Unread => return ExitCode::SUCCESS,
            Self::Output(error) => bad_input(format!("cannot write the result: {error}"), None),
        };
        let error = error.worded(as_typed);
        say(&error.styled_report());
        ExitCode::from(match error.kind() {
            ErrorKind::Impossible => 1,
            ErrorKind::BadInput => 2,
            _ => 3,
        })
    }
}

pub(crate) fn bad_input(message: String, hint: Option<&str>) -> Error {
    hint.into_iter().fold(Error::new(ErrorKind::BadInput, message), Error::with_hint)
}

/// Writes a line to standard error. If that fails, there is nowhere left to say so.
pub(crate) fn say(line: &str) {
    let _ = writeln!(anstream::stderr(), "{line}");
}
