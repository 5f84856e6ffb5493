//! What the walk knows of a value.

use crate::source::Span;

/// Stands for one value, and so for one player. Equal ids are sure to be the same value.
pub(super) type ValueId = usize;

/// Why some players cannot see a value.
#[derive(Clone, Debug)]
pub(super) struct Taint<'p> {
    /// The secret that it depends on, and the latest place that reads it.
    pub(super) secret: &'p str,
    pub(super) span: Span,
    /// The players who see it all the same.
    pub(super) known_to: Vec<ValueId>,
}

/// The fork of which a value is the very result.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(super) enum Origin {
    OpenChance,
    OpenChoice,
    /// A secret choice that was the turn's first, and how many choices had then been made.
    FirstSecretChoice(usize),
}

/// Where a value is kept.
#[derive(Clone, Copy, Debug)]
pub(super) enum Home<'p> {
    Local(usize),
    Open,
    /// With its name, and its owner if it has one.
    Secret(&'p str, Option<ValueId>),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Fact<'p> {
    pub(super) id: Option<ValueId>,
    pub(super) taint: Option<Taint<'p>>,
    pub(super) origin: Option<Origin>,
    /// Only if it is a variable or a deck itself, and no copy.
    pub(super) home: Option<Home<'p>>,
}

impl<'p> Fact<'p> {
    pub(super) fn hidden(secret: &'p str, span: Span, known_to: Option<ValueId>) -> Self {
        let taint = Taint { secret, span, known_to: Vec::from_iter(known_to) };
        Self { taint: Some(taint), ..Self::default() }
    }

    /// A value that is worked out from both.
    pub(super) fn join(self, other: Self) -> Self {
        let taint = match (self.taint, other.taint) {
            (Some(mut a), Some(mut b)) => {
                if b.known_to.len() < a.known_to.len() {
                    (a, b) = (b, a);
                }
                a.known_to.retain(|player| b.known_to.contains(player));
                Some(a)
            }
            (a, b) => a.or(b),
        };
        Self { taint, ..Self::default() }
    }

    pub(super) fn hidden_from(&self, player: ValueId) -> Option<&Taint<'p>> {
        self.taint.as_ref().filter(|taint| !taint.known_to.contains(&player))
    }

    /// How many players are sure to see it. A join never raises that.
    pub(super) fn audience(&self) -> usize {
        self.taint.as_ref().map_or(usize::MAX, |taint| taint.known_to.len())
    }
}
