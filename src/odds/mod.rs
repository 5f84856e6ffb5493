//! Each seat's chance of winning.
//!
//! ```
//! use evenhand::{Rules, odds};
//!
//! let rules = Rules::parse(
//!     "short-straw.game",
//!     "players 3
//!      deck straws { Long: 3, Short: 1 }
//!      turn { if draw(straws) == Short { win } }",
//! )?;
//! let odds = odds::solve(&rules.game(&[])?, &odds::Options::new())?;
//!
//! let shares: Vec<f64> = odds.seats().iter().map(odds::Figure::value).collect();
//! assert_eq!(shares, [0.5, 0.25, 0.25]);
//! assert_eq!(odds.best_seat(), 0);
//! assert_eq!(odds.mean_turns().unwrap().value(), 2.5);
//! # Ok::<(), evenhand::Error>(())
//! ```

mod exact;
mod figures;
mod graph;
mod options;
mod order;
mod outline;
mod runaway;
mod shape;
mod sides;
mod strategy;
mod trail;
mod turn;

use self::exact::Worth;
pub use self::figures::{Figure, Method, Odds};
use self::graph::Graph;
pub use self::options::{Options, Play};
use self::outline::{Account, Exit};
use self::strategy::BestPlay;
use self::turn::Turn;
use crate::error::Result;
use crate::number::Fraction;
use crate::play::{self, Seeded, Story};
use crate::rules::Game;

/// Solves the game exactly.
///
/// # Errors
///
/// [`BadInput`](crate::ErrorKind::BadInput) if play can reach an error, with a script that leads
/// to it. [`Limit`](crate::ErrorKind::Limit) if a position can recur, a variable grows without end
/// or the game does not fit in the memory allowed.
pub fn solve(game: &Game, options: &Options) -> Result<Odds> {
    let mut turn = first_turn(game, options)?;
    let graph = Graph::explore(&mut turn)?;
    let worth = exact::solve(&graph, &turn, None)?;
    Ok(figures(&worth, &graph, &turn))
}

/// Plays one game by the seed, with the choices that the options ask for.
pub(crate) fn sample(game: &Game, options: &Options, seed: u64) -> Result<Story> {
    let (turn, mut seeded) = (first_turn(game, options)?, Seeded::new(seed));
    let random = turn.random.clone();
    Ok(if game.has_choices() && random.contains(&false) {
        play::narrate(game, &random, &mut BestPlay::new(turn, seeded)?)
    } else {
        play::narrate(game, &random, &mut seeded)
    })
}

fn first_turn<'g>(game: &'g Game, options: &Options) -> Result<Turn<'g>> {
    Ok(Turn::new(game, options.random_seats(game.players())?, options.control.clone()))
}

fn figures(worth: &Worth, graph: &Graph, turn: &Turn<'_>) -> Odds {
    let (game, rows) = (turn.game, exact::rows(turn));
    let start = game.start(&turn.random);
    let seats = || 0..game.players() as u32;

    let mut reached = vec![false; game.endings().len()];
    for exit in &turn.known_exits {
        if let Exit::End(label) = exit {
            reached[*label as usize] = true;
        }
    }
    let endings = game.endings().iter().enumerate().filter(|&(label, _)| reached[label]);
    let means =
        |label| seats().map(move |player| Figure(rows.tally(worth, Account { player, label })));
    Odds {
        positions: graph.positions.len() as u64 - 1,
        seats: seats().map(|seat| Figure(rows.share(worth, turn.sides.of(seat, &start)))).collect(),
        endings: endings
            .map(|(label, text)| (text.clone(), Figure(rows.ending(worth, label))))
            .collect(),
        tallies: (0..)
            .zip(game.tallies())
            .map(|(label, text)| (text.clone(), means(label).collect()))
            .collect(),
        mean_turns: Figure(worth.mean_turns()),
        // Working backwards in exact numbers leaves no side anything to gain.
        regret: turn.met_choice.then(|| Figure(Fraction::default())),
        fixed_turns: worth.fixed_turns,
        teams: seats().map(|seat| start.team_name(seat)).collect(),
        sides: turn.sides.at_start(),
        random: turn.random.clone(),
    }
}
