//! What is to be dealt, and a finished deal.

use std::sync::Arc;

use super::grid::Grid;
use super::names::{Role, checked, numbered};
use crate::error::{Cause, ErrorKind, Result};
use crate::limits::{DEAL_CELLS, Limit};
use crate::text::counted;

#[derive(Debug, thiserror::Error)]
enum ProblemError {
    #[error("a deal needs at least one {0}")]
    Nothing(&'static str),
    #[error(
        "{} cannot each get a different item in a round: there are too few items ({items})",
        counted(.players, "player")
    )]
    FewerItemsThanPlayers { players: usize, items: usize },
    #[error(
        "with {}, a player would get one of them twice in {}",
        counted(.items, "item"),
        counted(.rounds, "round")
    )]
    FewerItemsThanRounds { items: usize, rounds: usize },
}

impl Cause for ProblemError {
    fn kind(&self) -> ErrorKind {
        match self {
            Self::Nothing(_) => ErrorKind::BadInput,
            _ => ErrorKind::Impossible,
        }
    }

    fn hint(&self) -> Option<String> {
        match *self {
            Self::Nothing(_) => None,
            Self::FewerItemsThanPlayers { players, items } => {
                Some(format!("add {}", counted(players - items, "item")))
            }
            Self::FewerItemsThanRounds { items, rounds } => Some(format!(
                "deal at most {}, or add {}",
                counted(items, "round"),
                counted(rounds - items, "item")
            )),
        }
    }
}

/// Players, items and a number of rounds for which a deal exists.
///
/// ```
/// use evenhand::ErrorKind;
/// use evenhand::deal::Problem;
///
/// let problem = Problem::numbered(2, 3, 3)?;
/// assert_eq!(problem.players(), ["Player 1", "Player 2"]);
/// assert_eq!((problem.items().len(), problem.rounds()), (3, 3));
/// assert_eq!(Problem::numbered(2, 3, 4).unwrap_err().kind(), ErrorKind::Impossible);
/// # Ok::<(), evenhand::Error>(())
/// ```
#[derive(Clone, Debug, Eq, Hash, PartialEq)]
pub struct Problem {
    players: Arc<[String]>,
    items: Arc<[String]>,
    rounds: usize,
}

impl Problem {
    /// A deal of these items to these players. Spaces round a name are dropped.
    ///
    /// # Errors
    ///
    /// [`Impossible`](ErrorKind::Impossible) if there are fewer items than players or than rounds.
    /// [`BadInput`](ErrorKind::BadInput) if a name is empty or is there twice, in any letter case.
    pub fn new(
        players: impl IntoIterator<Item = impl AsRef<str>>,
        items: impl IntoIterator<Item = impl AsRef<str>>,
        rounds: usize,
    ) -> Result<Self> {
        let (players, items) = (checked(Role::Player, players)?, checked(Role::Item, items)?);
        Self::check_sizes(players.len(), items.len(), rounds)?;
        Ok(Self { players: players.into(), items: items.into(), rounds })
    }

    /// The same with the names `Player 1`, `Item 1` and so on.
    ///
    /// # Errors
    ///
    /// As for [`Problem::new`].
    pub fn numbered(players: usize, items: usize, rounds: usize) -> Result<Self> {
        Self::new(numbered(Role::Player, players)?, numbered(Role::Item, items)?, rounds)
    }

    fn check_sizes(players: usize, items: usize, rounds: usize) -> Result<()> {
        let sizes = [(players, "player"), (items, "item"), (rounds, "round")];
        if let Some((_, what)) = sizes.into_iter().find(|&(size, _)| size == 0) {
            Err(ProblemError::Nothing(what).into_error())
        } else if items < players {
            Err(ProblemError::FewerItemsThanPlayers { players, items }.into_error())
        } else if items < rounds {
            Err(ProblemError::FewerItemsThanRounds { items, rounds }.into_error())
        } else if players as u64 * rounds as u64 > DEAL_CELLS {
            Err(Limit::DealCells.into_error())
        } else {
            Ok(())
        }
    }

    /// The players' names.
    pub fn players(&self) -> &[String] {
        &self.players
    }

    /// The items' names.
    pub fn items(&self) -> &[String] {
        &self.items
    }

    /// The number of rounds.
    pub fn rounds(&self) -> usize {
        self.rounds
    }
}

/// Who gets what in each round.
///
/// ```
/// use evenhand::deal::{self, Problem};
///
/// let problem = Problem::new(["Ann", "Bo"], ["gold", "tin"], 2)?;
/// let deal = deal::list(&problem)?.next().unwrap();
/// assert_eq!(deal.item(1, 0), Some("tin"));
/// assert_eq!(deal.by_round().last(), Some(vec!["tin", "gold"]));
/// assert_eq!(deal.by_player().next(), Some(("Ann", vec!["gold", "tin"])));
/// # Ok::<(), evenhand::Error>(())
/// ```
#[derive(Clone, Debug, Eq, Hash, PartialEq)]
pub struct Deal {
    problem: Problem,
    grid: Grid,
}

impl Deal {
    pub(super) fn new(problem: &Problem, grid: Grid) -> Self {
        Self { problem: problem.clone(), grid }
    }

    /// What was dealt.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// What a player gets in a round, both counted from 0, if there is such a player and round.
    pub fn item(&self, round: usize, player: usize) -> Option<&str> {
        let exists = round < self.problem.rounds && player < self.problem.players.len();
        exists.then(|| self.name_at(round, player))
    }

    /// Each round's items, in the order of the players.
    pub fn by_round(&self) -> impl Iterator<Item = Vec<&str>> {
        let players = || 0..self.problem.players.len();
        (0..self.problem.rounds)
            .map(move |round| players().map(|player| self.name_at(round, player)).collect())
    }

    /// Each player's name, with their items in the order of the rounds.
    pub fn by_player(&self) -> impl Iterator<Item = (&str, Vec<&str>)> {
        self.problem.players.iter().enumerate().map(|(player, name)| {
            let items = (0..self.problem.rounds).map(|round| self.name_at(round, player));
            (name.as_str(), items.collect())
        })
    }

    fn name_at(&self, round: usize, player: usize) -> &str {
        &self.problem.items[self.grid.dealt(round, player) as usize]
    }
}
