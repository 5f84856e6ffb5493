//! The one error type, and the one place where errors are rendered.

use std::fmt;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::source::{Source, Span};

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Why there is no answer.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// What was asked for is proven not to exist.
    Impossible,
    /// The rules, a parameter or another input is wrong.
    BadInput,
    /// The job is past one of the stated limits.
    Limit,
    /// The caller stopped the work with [`Control::cancel`](crate::Control::cancel).
    Cancelled,
}

/// Anything that went wrong, with its cause, its place and what to do about it.
///
/// `Display` gives one line; [`Error::report`] gives the whole story.
///
/// ```
/// use evenhand::{ErrorKind, Rules};
///
/// let error = Rules::parse("coin.game", "players 2\nturn { if d2 = 1 { win } }").unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::BadInput);
/// assert_eq!(error.line_and_column(), Some((2, 14)));
/// assert!(error.report().contains("use `==` to compare"));
/// ```
#[derive(Clone)]
pub struct Error(Box<Details>);

#[derive(Clone)]
struct Details {
    kind: ErrorKind,
    message: String,
    span: Option<Span>,
    source: Option<Arc<Source>>,
    notes: Vec<String>,
    hint: Option<String>,
    mark: Option<Mark>,
}

/// The causes that other code acts on.
#[derive(Clone, Copy, Eq, PartialEq)]
pub(crate) enum Mark {
    /// The rules themselves turn the parameters down, with `require`.
    Refusal,
    OutOfMemory,
}

impl Error {
    /// Why there is no answer.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The cause, without its place.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The place in the rules, if the cause has one. Both count from 1.
    pub fn line_and_column(&self) -> Option<(usize, usize)> {
        self.place().map(|(source, span)| source.line_and_column(span))
    }

    /// The error as a compiler would show it: the line, a caret under the cause, and a hint.
    pub fn report(&self) -> String {
        self.render(&Renderer::plain())
    }

    pub(crate) fn render(&self, renderer: &Renderer) -> String {
        let title = Group::with_title(Level::ERROR.primary_title(self.message()));
        let snippet = self.place().map(|(source, span)| {
            Snippet::source(source.text())
                .path(source.name())
                .annotation(AnnotationKind::Primary.span(source.first_line_of(span)))
        });
        let notes = self.0.notes.iter().map(|note| Level::NOTE.message(note));
        let hint = self.0.hint.iter().map(|hint| Level::HELP.message(hint));
        renderer.render(&[title.elements(snippet).elements(notes.chain(hint))])
    }

    /// The notes, and the hint.
    pub(crate) fn advice(&self) -> (&[String], Option<&str>) {
        (&self.0.notes, self.0.hint.as_deref())
    }

    pub(crate) fn place(&self) -> Option<(&Source, Span)> {
        self.0.source.as_deref().zip(self.0.span)
    }

    /// Names the text that the error's span points into.
    pub(crate) fn in_source(mut self, source: &Arc<Source>) -> Self {
        self.0.source = Some(Arc::clone(source));
        self
    }

    pub(crate) fn is(&self, mark: Mark) -> bool {
        self.0.mark == Some(mark)
    }

    pub(crate) fn with_note(mut self, note: impl Into<String>) -> Self {
        self.0.notes.push(note.into());
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((source, span)) = self.place() {
            let (line, column) = source.line_and_column(span);
            write!(f, "{}:{line}:{column}: ", source.name())?;
        }
        f.write_str(self.message())
    }
}

// `unwrap`, and `?` in `main`, print this form, so it is the helpful one.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.report())
    }
}

impl std::error::Error for Error {}

/// What one phase can find wrong. Each phase lists its causes in an enum of its own.
pub(crate) trait Cause: fmt::Display + Sized {
    fn kind(&self) -> ErrorKind {
        ErrorKind::BadInput
    }

    fn hint(&self) -> Option<String>;

    fn mark(&self) -> Option<Mark> {
        None
    }

    fn into_error(self) -> Error {
        Error(Box::new(Details {
            kind: self.kind(),
            message: self.to_string(),
            span: None,
            source: None,
            notes: Vec::new(),
            hint: self.hint(),
            mark: self.mark(),
        }))
    }

    fn at(self, span: Span) -> Error {
        let mut error = self.into_error();
        error.0.span = Some(span);
        error
    }
}
