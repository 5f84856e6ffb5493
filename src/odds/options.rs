//! How a game is to be solved.

use serde::{Deserialize, Serialize};

use super::budget::Effort;
use crate::rules::{Play, Style};
use crate::wire::wire;
use crate::work::Control;

/// Settings for [`solve`](super::solve()). By default everyone plays their best.
///
/// ```
/// use evenhand::odds::{self, Options, Play};
///
/// let game = evenhand::games::rules("tic-tac-toe")?.game(&[])?;
/// let odds = odds::solve(&game, &Options::new().play([Play::Best, Play::Random]))?;
/// assert_eq!(odds.seats()[0].exact().unwrap().to_string(), "191/192");
/// # Ok::<(), evenhand::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Options {
    pub(crate) styles: Vec<Style>,
    pub(crate) precision: Precision,
    pub(crate) after: Option<String>,
    pub(crate) within: Option<f64>,
    pub(crate) length: bool,
    pub(crate) spread: Option<String>,
    /// Whether the records are worked out. A comparison has no use for them.
    pub(crate) has_records: bool,
    /// The steps after which exploring gives up, for work that can simulate instead.
    pub(crate) patience: Option<u64>,
    pub(crate) templates: TemplateUse,
    pub(crate) control: Control,
}

wire!(struct Options {
    styles, precision, after, within, length, spread, has_records, patience, templates, control,
});

/// When the fast paths that rest on a game's template are taken. The two extremes are for comparing
/// them with their plain twins.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum TemplateUse {
    Never,
    WhereTheyPay,
    /// Solving fails where they cannot answer.
    Always,
}

wire!(
    enum TemplateUse {
        Never,
        WhereTheyPay,
        Always,
    }
);

impl TemplateUse {
    /// A build that has to be small can leave those paths out, by setting `cfg(evenhand_plain)`.
    pub(crate) fn is_never(self) -> bool {
        cfg!(evenhand_plain) || self == Self::Never
    }
}

#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
pub(crate) enum Precision {
    /// Fractions if they take no more than the effort, and otherwise decimals.
    Auto(Effort),
    Exact,
    Decimal,
    Simulate {
        games: u64,
        seed: u64,
    },
}

wire!(serde Precision);

impl Precision {
    /// The same with this effort, if it leaves the choice of fractions to an effort.
    pub(crate) fn with_effort(self, effort: Effort) -> Self {
        if let Self::Auto(_) = self { Self::Auto(effort) } else { self }
    }

    /// How much work goes into fractions before decimals are used.
    pub(crate) fn effort(self) -> Option<Effort> {
        match self {
            Self::Auto(effort) => Some(effort),
            Self::Exact => Some(Effort::Unlimited),
            Self::Decimal | Self::Simulate { .. } => None,
        }
    }
}

impl Options {
    /// The default settings.
    pub fn new() -> Self {
        Self {
            styles: vec![Play::Best.into()],
            precision: Precision::Auto(Effort::Cheap),
            after: None,
            within: None,
            length: false,
            spread: None,
            has_records: true,
            patience: None,
            templates: TemplateUse::WhereTheyPay,
            control: Control::new(),
        }
    }

    /// Sets how choices are made: one style for everyone, or one for each seat in order.
    #[must_use]
    pub fn play(self, styles: impl IntoIterator<Item = Play>) -> Self {
        self.styles(styles.into_iter().map(Style::from))
    }

    /// The same, for styles of any kind. [`Style`] has an example.
    #[must_use]
    pub fn styles(mut self, styles: impl IntoIterator<Item = Style>) -> Self {
        self.styles = styles.into_iter().collect();
        self
    }

    /// Insists on fractions, however long they take. Of this and the next two, the last one set
    /// holds.
    #[must_use]
    pub fn exact(mut self) -> Self {
        self.precision = Precision::Exact;
        self
    }

    /// Skips fractions, and gives doubles with a proven bound.
    #[must_use]
    pub fn decimal(mut self) -> Self {
        self.precision = Precision::Decimal;
        self
    }

    /// Plays this many games instead of solving. A seed always gives the same figures, though those
    /// of a [search](Style::search) may change between releases. If [`Play::Best`] meets a choice,
    /// the game is solved first.
    #[must_use]
    pub fn simulate(mut self, games: u64, seed: u64) -> Self {
        self.precision = Precision::Simulate { games, seed };
        self
    }

    /// In a game with secrets, sets the error to reach, from 1e-12 up. By default it is 1e-6, or as
    /// near to that as some seconds of work give. Where the game has no one true value, this is the
    /// [regret](super::Odds::regret) to aim at.
    ///
    /// ```
    /// use evenhand::odds::{self, Method, Options};
    ///
    /// let game = evenhand::games::rules("kuhn-poker")?.game(&[])?;
    /// let odds = odds::solve(&game, &Options::new().within(1e-9))?;
    /// let chips = &odds.points().unwrap().seats().unwrap()[0];
    /// assert!((chips.value() + 1.0 / 18.0).abs() <= chips.error() && chips.error() <= 1e-9);
    /// assert_eq!((odds.method(), odds.information_sets()), (Method::Equilibrium, Some(12)));
    /// # Ok::<(), evenhand::Error>(())
    /// ```
    #[must_use]
    pub fn within(mut self, error: f64) -> Self {
        self.within = Some(error);
        self
    }

    /// Gives the figures of games that start with these rolls, cards and choices, such as
    /// `"6,Roll,4"`. Turns and tallies include those of the script.
    ///
    /// In a game with secrets, the script has the secret ones too. If it stops at a choice, the
    /// figures are those of all the games that look the same to the chooser.
    #[must_use]
    pub fn after(mut self, script: impl Into<String>) -> Self {
        self.after = Some(script.into());
        self
    }

    /// Sets whether to find the distribution of the game's [`Length`](super::Length).
    #[must_use]
    pub fn length(mut self, wanted: bool) -> Self {
        self.length = wanted;
        self
    }

    /// Asks for the [`Spread`](super::Spread) of the tally with this label.
    #[must_use]
    pub fn spread(mut self, label: impl Into<String>) -> Self {
        self.spread = Some(label.into());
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
