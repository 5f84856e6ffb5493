//! Shares out about a minute among the seatings that have to be simulated.

use std::cell::RefCell;
use std::rc::Rc;

use crate::collections::Map;
use crate::error::Result;
use crate::odds::options::Options;
use crate::odds::query::Query;
use crate::odds::solve::simulate::{Cost, PLAYOUT_COUNTS};
use crate::rules::{Game, Style};
use crate::work::Control;

/// The steps for all seatings in which nobody searches, and for all the others.
const STEPS: u64 = 4_000_000_000;
const STEPS_WITH_SEARCH: u64 = 30_000_000_000;
/// The fewest and the most games in a pairing, unless the user says.
const FEWEST_GAMES: u64 = 8;
const MOST_GAMES: u64 = 200_000;
/// The default search is the strongest that leaves this many games for it against each style.
const GAMES_A_SEARCH: u64 = 200;

#[derive(Clone)]
pub(super) struct Plan {
    /// The games in each seating, if the user has said.
    games: Option<u64>,
    /// The steps for each pairing in which nobody searches, and for each of the others.
    steps: [u64; 2],
    /// The games in a seating, by its styles in order. So each seat of a pairing has as many.
    known: Map<Vec<Style>, u64>,
    /// What each seating's trial has shown. Copies share it, so that a forecast repeats no trial.
    costs: Rc<RefCell<Map<Vec<Style>, Option<Cost>>>>,
}

impl Plan {
    pub(super) fn new(game: &Game, styles: &[Style], games: Option<u64>) -> Self {
        let fixed = styles.iter().filter(|style| style.playouts().is_none()).count();
        let [plain, all] = [fixed, styles.len()].map(|count| pairings(game, count));
        let steps = [STEPS / plain.max(1), STEPS_WITH_SEARCH / (all - plain).max(1)];
        Self { games, steps, known: Map::default(), costs: Rc::default() }
    }

    /// How many games to play with the styles of these options.
    pub(super) fn games(&mut self, game: &Game, options: &Options) -> Result<u64> {
        let mut styles = options.styles.clone();
        styles.sort();
        if let Some(games) = self.games.or_else(|| self.known.get(&styles).copied()) {
            return Ok(games);
        }
        let query = Query::new(game, options)?;
        let playouts = query.styles.playouts();
        let steps = self.steps[usize::from(playouts.is_some())];
        let cost = *self
            .costs
            .borrow_mut()
            .entry(options.styles.clone())
            .or_insert_with(|| Cost::of(&query));
        let affordable = cost.map_or(0, |cost| steps / cost.steps(playouts.unwrap_or(0)));
        let seatings = if styles.first() == styles.last() { 1 } else { styles.len() as u64 };
        let games = affordable.clamp(FEWEST_GAMES, MOST_GAMES).div_ceil(seatings);
        self.known.insert(styles, games);
        Ok(games)
    }
}

/// How many pairings of so many styles need games of their own. Between two players, each is
/// another's seen from the other seat.
fn pairings(game: &Game, styles: usize) -> u64 {
    let count = match game.players() {
        1 => styles,
        2 => styles * (styles + 1) / 2,
        _ => styles * styles,
    };
    count as u64
}

/// The search to compare with these styles, in a game that is too large for best play.
pub(super) fn affordable_search(game: &Game, others: &[Style], control: &Control) -> Result<Style> {
    let search = Style::search(Style::USUAL_PLAYOUTS);
    let [_, steps] = Plan::new(game, &[others, std::slice::from_ref(&search)].concat(), None).steps;
    let mut seating = vec![others[0].clone(); game.players()];
    seating[0] = search;
    let cost =
        Cost::of(&Query::new(game, &Options::new().styles(seating).control(control.clone()))?);
    let fits =
        |&playouts: &u64| cost.is_some_and(|it| steps / it.steps(playouts) >= GAMES_A_SEARCH);
    let fewest = PLAYOUT_COUNTS[PLAYOUT_COUNTS.len() - 1];
    Ok(Style::search(PLAYOUT_COUNTS.into_iter().find(fits).unwrap_or(fewest)))
}
