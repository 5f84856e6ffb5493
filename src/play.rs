//! One game, played from a seed or a script and told turn by turn.
//!
//! ```
//! use evenhand::games;
//! use evenhand::play::{self, Event, Options, Outcome};
//!
//! let game = games::rules("pig")?.game(&[("goal", 10)])?;
//! let story = play::scripted(&game, "4, Hold, 6, Roll, 5", &Options::new());
//!
//! let first = story.turns().next().unwrap();
//! assert_eq!((first.number(), first.seat()), (1, 0));
//! assert!(matches!(&first.events()[1], Event::Roll { result, .. } if result == "4"));
//! let change = &first.changes()[0];
//! assert_eq!((change.seat(), change.name(), change.value()), (Some(0), "score", "4"));
//! assert!(matches!(story.outcome()?, Outcome::Won { seats, .. } if seats == &[1]));
//! # Ok::<(), evenhand::Error>(())
//! ```
//!
//! [`report::story`](crate::report::story) puts a story into words.

use crate::error::Result;
use crate::odds::{self, Play, Style};
use crate::rules::Game;
pub use crate::story::{Change, Event, Outcome, Story, Turn};
use crate::story::{Script, narrate};
use crate::work::Control;

/// Settings for playing a game. By default everyone chooses at random.
#[derive(Clone, Debug)]
pub struct Options {
    styles: Vec<Style>,
    control: Control,
}

impl Options {
    /// The default settings.
    pub fn new() -> Self {
        Self { styles: vec![Play::Random.into()], control: Control::new() }
    }

    /// Sets how choices are made in a [`seeded`] game: one style for everyone, or one for each seat
    /// in order.
    #[must_use]
    pub fn play(self, styles: impl IntoIterator<Item = Play>) -> Self {
        self.styles(styles.into_iter().map(Style::from))
    }

    /// The same, for styles of any kind.
    ///
    /// ```
    /// use evenhand::odds::Style;
    /// use evenhand::play::{self, Options, Outcome};
    ///
    /// let game = evenhand::games::rules("tic-tac-toe")?.game(&[])?;
    /// let story = play::seeded(&game, 7, &Options::new().styles([Style::search(5_000)]))?;
    /// assert!(matches!(story.outcome()?, Outcome::Ended { .. }));
    /// # Ok::<(), evenhand::Error>(())
    /// ```
    #[must_use]
    pub fn styles(mut self, styles: impl IntoIterator<Item = Style>) -> Self {
        self.styles = styles.into_iter().collect();
        self
    }

    /// Sets the memory limit, the threads and the means to cancel.
    #[must_use]
    pub fn control(mut self, control: Control) -> Self {
        self.control = control;
        self
    }
}

impl Default for Options {
    fn default() -> Self {
        Self::new()
    }
}

/// Plays a game with every roll, card and choice taken from the script, such as `"6,Roll,4"`. The
/// start of a name will do, and a choice with one option takes no entry. Several dice or cards at once are one
/// entry, such as `1+1+4`.
///
/// An entry that does not fit cuts the game short, and [`Story::outcome`] then has the error.
pub fn scripted(game: &Game, script: &str, options: &Options) -> Story {
    let memory = options.control.ledger();
    // If the game does not fit, the story says so as its outcome.
    let mut game_held = memory.estimate();
    game_held.record(game.bytes());
    narrate(game, &[], &mut Script::new(script), &options.control.under(&memory))
}

/// Plays a game with dice and cards that follow from the seed. A seed always gives the same game.
///
/// ```
/// use evenhand::odds::Play;
/// use evenhand::play::{self, Options, Outcome};
///
/// let game = evenhand::games::rules("tic-tac-toe")?.game(&[])?;
/// let story = play::seeded(&game, 7, &Options::new().play([Play::Best]))?;
/// assert!(matches!(story.outcome()?, Outcome::Ended { .. }));
/// assert_eq!((story.seed(), story.turns().count()), (Some(7), 9));
///
/// let again = play::scripted(story.game(), &story.script().to_string(), &Options::new());
/// assert!(again.turns().eq(story.turns()));
/// # Ok::<(), evenhand::Error>(())
/// ```
///
/// # Errors
///
/// If the styles do not fit the seats, or best play is asked for and the game cannot be solved.
pub fn seeded(game: &Game, seed: u64, options: &Options) -> Result<Story> {
    let Options { styles, control } = options.clone();
    let mut story =
        odds::sample(game, &odds::Options::new().styles(styles).control(control), seed)?;
    story.seed = Some(seed);
    Ok(story)
}
