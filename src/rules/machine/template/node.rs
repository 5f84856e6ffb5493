//! A template's graph. It has no cycles, and every way through it ends in an [`Outcome`].

use super::term::{Guard, GuardId, TermId, Terms, Value};
use crate::collections::{IdVec, id_type};
use crate::random::Lot;
use crate::rules::machine::ring::Ring;

id_type! {
    /// A node's number in its [`Template`].
    NodeId
}

id_type! {
    /// An outcome's number there.
    OutcomeId
}

/// How a template numbers the cells of a position: first those that are shared, and then each
/// player's, from the player to move on in the direction of play.
///
/// A *variable* here is one shared cell, or one cell of every player.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CellLayout {
    /// [`Self::ABSENT`], and then the table's cells.
    pub(crate) shared: usize,
    pub(crate) per_player: usize,
    pub(crate) players: usize,
}

impl CellLayout {
    /// The cell that counts the players who have left. The last players' cells are then unused.
    pub(crate) const ABSENT: usize = 0;

    pub(crate) fn cells(self) -> usize {
        self.first_of(self.players)
    }

    pub(crate) fn first_of(self, player: usize) -> usize {
        self.shared + player * self.per_player
    }

    pub(crate) fn variables(self) -> usize {
        self.first_of(1)
    }

    pub(crate) fn variable_of(self, cell: usize) -> usize {
        cell.checked_sub(self.shared).map_or(cell, |own| self.shared + own % self.per_player)
    }

    /// How many cells the variable has.
    pub(crate) fn copies(self, variable: usize) -> usize {
        if variable < self.shared { 1 } else { self.players }
    }
}

/// The way on from a node.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    /// [`NodeId::UNKNOWN`] until a position has gone this way.
    pub(crate) to: NodeId,
    /// The machine's steps along it.
    pub(crate) steps: u32,
}

impl Link {
    pub(super) const UNKNOWN: Self = Self { to: NodeId::UNKNOWN, steps: 0 };
}

impl NodeId {
    /// Where every turn begins.
    pub(crate) const START: Self = Self(0);
    pub(super) const FAULT: Self = Self(1);
    pub(crate) const UNKNOWN: Self = Self(u32::MAX);
}

/// What picks among the branches or the options.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub(crate) enum Decider {
    Dice,
    /// A player in a fixed style, who picks evenly.
    Style,
    /// This player, who thinks.
    Player(u32),
}

/// A node's links are known by a *way*: for a switch the value, and otherwise the link's place.
#[derive(Debug)]
pub(crate) enum Node {
    /// The first link if the guard fails, and the second if it holds.
    Test {
        id: GuardId,
        guard: Guard,
        links: [Link; 2],
    },
    /// A link for each value of the term, in rising order.
    Switch {
        term: TermId,
        values: Vec<i64>,
        links: Vec<Link>,
    },
    Tally {
        label: u32,
        player: u32,
        amount: Value,
        next: Link,
    },
    /// A roll, or a choice among options that are the same for all positions that come here.
    Fork(Box<Fork>),
    /// A choice whose options depend on the position. They are the [`Offer`](Self::Offer)s on the
    /// way from `first` to [`Offered`](Self::Offered). So fifteen conditions take fifteen tests, and
    /// not a node for each set of options.
    Options {
        decider: Decider,
        first: Link,
    },
    /// The first link takes this option of `choice`, and the second lists the others.
    Offer {
        choice: NodeId,
        links: [Link; 2],
    },
    Offered,
    Exit(OutcomeId),
    /// A mistake in the rules, or a stretch too long or too wide to keep. Only the machine can tell.
    Fault,
}

#[derive(Debug)]
pub(crate) struct Fork {
    pub(crate) decider: Decider,
    /// For each branch. It is 0 for one that cannot be taken.
    pub(crate) chances: Vec<f64>,
    /// How the machine would draw a branch. A pool has none.
    pub(crate) lot: Option<Lot<'static>>,
    pub(crate) links: Vec<Link>,
}

impl Node {
    #[inline(always)]
    pub(crate) fn links(&self) -> &[Link] {
        match self {
            Self::Test { links, .. } | Self::Offer { links, .. } => links,
            Self::Switch { links, .. } => links,
            Self::Fork(fork) => &fork.links,
            Self::Tally { next, .. } | Self::Options { first: next, .. } => {
                std::slice::from_ref(next)
            }
            Self::Offered | Self::Exit(_) | Self::Fault => &[],
        }
    }

    pub(super) fn links_mut(&mut self) -> &mut [Link] {
        match self {
            Self::Test { links, .. } | Self::Offer { links, .. } => links,
            Self::Switch { links, .. } => links,
            Self::Fork(fork) => &mut fork.links,
            Self::Tally { next, .. } | Self::Options { first: next, .. } => {
                std::slice::from_mut(next)
            }
            Self::Offered | Self::Exit(_) | Self::Fault => &mut [],
        }
    }

    #[inline(always)]
    pub(crate) fn link(&self, way: i64) -> Link {
        match self {
            Self::Switch { values, links, .. } => {
                values.binary_search(&way).map_or(Link::UNKNOWN, |place| links[place])
            }
            _ => self.links()[way as usize],
        }
    }

    pub(super) fn set_link(&mut self, way: i64, link: Link) {
        match self {
            Self::Switch { values, links, .. } => {
                let place = values.partition_point(|&value| value < way);
                values.insert(place, way);
                links.insert(place, link);
            }
            _ => self.links_mut()[way as usize] = link,
        }
    }
}

/// How a turn ends, with players numbered as they were when it began.
#[derive(Clone, Debug, Eq, Hash, PartialEq)]
pub(crate) enum Outcome {
    Pass(Pass),
    /// These players share the win.
    Win(Vec<u32>),
    End(u32),
}

#[derive(Clone, Debug, Eq, Hash, PartialEq)]
pub(crate) struct Pass {
    /// The next position's players are `ring.everyone()`.
    pub(crate) ring: Ring,
    pub(crate) new_turn: bool,
    /// The cells that get new values, before the players are renumbered.
    pub(crate) changes: Vec<(u32, Value)>,
}

#[derive(Debug)]
pub(crate) struct Template {
    pub(crate) layout: CellLayout,
    pub(crate) terms: Terms,
    pub(crate) nodes: IdVec<NodeId, Node>,
    pub(crate) outcomes: IdVec<OutcomeId, Outcome>,
}
