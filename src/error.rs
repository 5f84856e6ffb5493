//! The one error type, and the one place where errors are rendered.

use std::fmt;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::source::{Source, Span};
use crate::wire::{Wire, wire};
use crate::wording::{Mention, Message};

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

wire!(
    enum ErrorKind {
        Impossible,
        BadInput,
        Limit,
        Cancelled,
    }
);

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
/// assert_eq!(error.marked_text(), Some("="));
/// assert!(error.hint().unwrap().contains("use `==` to compare"));
/// assert!(error.report().contains("--> coin.game:2:14"));
/// ```
#[derive(Clone)]
pub struct Error(Box<Details>);

#[derive(Clone)]
struct Details {
    kind: ErrorKind,
    message: Message,
    span: Option<Span>,
    source: Option<Arc<Source>>,
    notes: Vec<Message>,
    hint: Option<Message>,
    mark: Option<Mark>,
}

wire!(struct Details { kind, message, span, source, notes, hint, mark });

/// The causes that other code acts on.
#[derive(Clone, Copy, Eq, PartialEq)]
pub(crate) enum Mark {
    /// The rules themselves turn the parameters down, with `require`.
    Refusal,
    OutOfMemory,
    /// The game is too large to solve, in some other way than by its memory.
    TooLarge,
    /// Best play is not defined.
    Stalling,
    /// A simulation has come to a choice for best play, and has no solved game to ask.
    NeedsSolving,
}

wire!(
    enum Mark {
        Refusal,
        OutOfMemory,
        TooLarge,
        Stalling,
        NeedsSolving,
    }
);

impl Error {
    /// An error of the caller's own, to be shown like the library's.
    ///
    /// ```
    /// use evenhand::{Error, ErrorKind};
    ///
    /// let error = Error::new(ErrorKind::BadInput, "the form is empty")
    ///     .with_note("it was cleared at noon")
    ///     .with_hint("fill it in");
    /// assert_eq!(Vec::from_iter(error.notes()), ["it was cleared at noon"]);
    /// assert!(error.report().ends_with("help: fill it in"));
    /// ```
    pub fn new(kind: ErrorKind, message: impl Into<Message>) -> Self {
        Self(Box::new(Details {
            kind,
            message: message.into(),
            span: None,
            source: None,
            notes: Vec::new(),
            hint: None,
            mark: None,
        }))
    }

    /// The same error, with one more of its [`notes`](Self::notes).
    #[must_use]
    pub fn with_note(mut self, note: impl Into<Message>) -> Self {
        self.0.notes.push(note.into());
        self
    }

    /// The same error, with this as its [`hint`](Self::hint).
    #[must_use]
    pub fn with_hint(mut self, hint: impl Into<Message>) -> Self {
        self.0.hint = Some(hint.into());
        self
    }

    /// The same error, with the options that it mentions in a program's own
    /// [words](crate::wording).
    #[must_use]
    pub fn worded(mut self, wording: impl Fn(&Mention) -> String) -> Self {
        let Details { message, notes, hint, .. } = &mut *self.0;
        for message in [message].into_iter().chain(notes).chain(hint) {
            *message = message.worded(&wording);
        }
        self
    }

    /// Why there is no answer.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// Whether the limit that was passed is [`Control::max_memory`](crate::Control::max_memory).
    ///
    /// ```
    /// use evenhand::{Control, games, odds};
    ///
    /// let options = odds::Options::new().control(Control::new().max_memory(100_000));
    /// let error = odds::solve(&games::rules("pig")?.game(&[])?, &options).unwrap_err();
    /// assert!(error.is_out_of_memory());
    /// # Ok::<(), evenhand::Error>(())
    /// ```
    pub fn is_out_of_memory(&self) -> bool {
        self.is(Mark::OutOfMemory)
    }

    /// Whether the rules themselves turned the parameters down, with `require`.
    ///
    /// ```
    /// let text = "players 2\nparam n = 1\nrequire n > 0, \"no turns\"\nturn { win }";
    /// let rules = evenhand::Rules::parse("first", text)?;
    /// assert!(rules.game(&[("n", 0)]).unwrap_err().is_refusal());
    /// assert!(!rules.game(&[("m", 0)]).unwrap_err().is_refusal());
    /// # Ok::<(), evenhand::Error>(())
    /// ```
    pub fn is_refusal(&self) -> bool {
        self.is(Mark::Refusal)
    }

    /// The cause, without its place.
    pub fn message(&self) -> &str {
        self.0.message.as_str()
    }

    /// More about the cause, such as a script that leads to it.
    pub fn notes(&self) -> impl Iterator<Item = &str> {
        self.0.notes.iter().map(Message::as_str)
    }

    /// What to do about it.
    pub fn hint(&self) -> Option<&str> {
        self.0.hint.as_ref().map(Message::as_str)
    }

    /// The place in the rules, if the cause has one. Both count from 1.
    pub fn line_and_column(&self) -> Option<(usize, usize)> {
        self.place().map(|(source, span)| source.line_and_column(span))
    }

    /// The text at that place which is at fault, up to the end of its line.
    pub fn marked_text(&self) -> Option<&str> {
        self.place().map(|(source, span)| &source.text()[source.first_line_of(span)])
    }

    /// The error as a compiler would show it: the line, a caret under the cause, and a hint.
    pub fn report(&self) -> String {
        self.render(Level::ERROR, &Renderer::plain())
    }

    /// The [`report`](Self::report) with a terminal's codes for colour.
    ///
    /// ```
    /// let error = evenhand::games::rules("pog").unwrap_err();
    /// assert!(error.styled_report().contains("\x1b["));
    /// ```
    pub fn styled_report(&self) -> String {
        self.render(Level::ERROR, &Renderer::styled())
    }

    /// The same, headed as a warning, for one of [`Rules::warnings`](crate::Rules::warnings).
    ///
    /// ```
    /// let error = evenhand::Error::new(evenhand::ErrorKind::BadInput, "the form is empty");
    /// assert!(error.styled_warning().contains("warning"));
    /// ```
    pub fn styled_warning(&self) -> String {
        self.render(Level::WARNING, &Renderer::styled())
    }

    fn render(&self, level: Level<'_>, renderer: &Renderer) -> String {
        let title = Group::with_title(level.primary_title(self.message()));
        let snippet = self.place().map(|(source, span)| {
            Snippet::source(source.text())
                .path(source.name())
                .annotation(AnnotationKind::Primary.span(source.first_line_of(span)))
        });
        let notes = self.notes().map(|note| Level::NOTE.message(note));
        let hint = self.hint().map(|hint| Level::HELP.message(hint));
        renderer.render(&[title.elements(snippet).elements(notes.chain(hint))])
    }

    pub(crate) fn span(&self) -> Option<Span> {
        self.0.span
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

impl Wire for Error {
    fn put(&self, out: &mut Vec<u8>) {
        self.0.put(out);
    }

    fn take(input: &mut &[u8]) -> Option<Self> {
        Details::take(input).map(|details| Self(Box::new(details)))
    }
}

/// So that work can write to a file as it goes.
///
/// ```
/// use std::io::Write;
///
/// use evenhand::{games, odds, report};
///
/// let game = games::rules("pig")?.game(&[("goal", 3)])?;
/// let (strategy, mut file) = (odds::strategy(&game, &odds::Options::new())?, Vec::new());
/// report::strategy_csv(&strategy, |line| file.write_all(line.as_bytes()))?;
/// assert!(file.starts_with(b"total,"));
/// # Ok::<(), std::io::Error>(())
/// ```
impl From<Error> for std::io::Error {
    fn from(error: Error) -> Self {
        Self::other(error)
    }
}

/// What one phase can find wrong. Each phase lists its causes in an enum of its own.
pub(crate) trait Cause: fmt::Display + Sized {
    fn kind(&self) -> ErrorKind {
        ErrorKind::BadInput
    }

    /// `Display` gives the message, unless that mentions an option.
    fn message(&self) -> Message {
        self.to_string().into()
    }

    fn hint(&self) -> Option<impl Into<Message>>;

    fn mark(&self) -> Option<Mark> {
        None
    }

    fn into_error(self) -> Error {
        let mut error = Error::new(self.kind(), self.message());
        (error.0.hint, error.0.mark) = (self.hint().map(Into::into), self.mark());
        error
    }

    fn at(self, span: Span) -> Error {
        let mut error = self.into_error();
        error.0.span = Some(span);
        error
    }
}
