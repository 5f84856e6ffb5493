//! Why no deal exists, in the user's names, and what would help.

use super::obstacle::{Obstacle, most_rounds};
use crate::deal::problem::Problem;
use crate::deal::puzzle::{AWAY, OPEN, Puzzle};
use crate::error::{Cause, Error, ErrorKind};
use crate::text::{counted, listed, printable};
use crate::wording::Message;

#[derive(Debug, thiserror::Error)]
#[error("{reason}")]
struct NoDeal {
    reason: String,
    remedy: String,
}

impl Cause for NoDeal {
    fn kind(&self) -> ErrorKind {
        ErrorKind::Impossible
    }

    fn hint(&self) -> Option<impl Into<Message>> {
        Some(self.remedy.clone())
    }
}

/// The error if the sizes alone rule out a deal in which everyone is present.
pub(in crate::deal) fn too_few_items(
    players: u64,
    items: u64,
    places: u64,
    rounds: u64,
) -> Option<Error> {
    let no_deal = if players > places {
        crowded(players, items, places, "in a round")
    } else if rounds > items {
        let reason = format!(
            "with {}, a player would get one of them twice in {}",
            counted(items, "item"),
            counted(rounds, "round")
        );
        let more = counted(rounds - items, "item");
        NoDeal { reason, remedy: format!("add {more}, or try --repeat") }
    } else {
        return None;
    };
    Some(no_deal.into_error())
}

fn crowded(players: u64, items: u64, places: u64, when: &str) -> NoDeal {
    let (what, noun) =
        if items == places { ("a different item", "item") } else { ("a place", "place") };
    NoDeal {
        reason: format!(
            "{} cannot each get {what} {when}: there are too few {noun}s ({places})",
            counted(players, "player")
        ),
        remedy: format!("add {}, or try --sit-out", counted(players - places, noun)),
    }
}

pub(in crate::deal) fn explain(problem: &Problem, puzzle: &Puzzle, obstacle: &Obstacle) -> Error {
    let words = Words { problem, puzzle };
    let error = words.by_sizes().unwrap_or_else(|| words.no_deal(obstacle).into_error());
    let error = words.latecomer(obstacle).into_iter().fold(error, Error::with_note);
    // With turns off, fewer rounds can be harder than more.
    let is_shorter_easier = puzzle.offs.is_none() && !puzzle.switches.repeat;
    let most = is_shorter_easier.then(|| most_rounds(puzzle, problem.control()).ok()).flatten();
    match most.filter(|&most| most > 0 && !matches!(obstacle, Obstacle::Search)) {
        Some(most) => {
            let after = if problem.history() > 0 { " after the history" } else { "" };
            let verb = if most == 1 { "is" } else { "are" };
            error.with_note(format!("at most {} {verb} possible{after}", counted(most, "round")))
        }
        None => error,
    }
}

struct Words<'a> {
    problem: &'a Problem,
    puzzle: &'a Puzzle,
}

impl Words<'_> {
    fn by_sizes(&self) -> Option<Error> {
        let Puzzle { players, rounds, switches, .. } = *self.puzzle;
        let is_simple = self.puzzle.is_easy() && !switches.each_other && self.puzzle.offs.is_none();
        let rounds = if switches.repeat { 1 } else { rounds.into() };
        too_few_items(players.into(), self.puzzle.items().into(), self.puzzle.all_places(), rounds)
            .filter(|_| is_simple)
    }

    fn players(&self, players: &[u32]) -> String {
        listed(players.iter().map(|&it| printable(&self.problem.players()[it as usize])), "and")
    }

    fn items(&self, items: &[u32]) -> String {
        let name = |&item: &u32| {
            self.problem.items().get(item as usize).map_or("a turn off", String::as_str)
        };
        listed(items.iter().map(name).map(printable), "and")
    }

    fn can_have(&self, items: &[u32]) -> String {
        match (items, self.puzzle.switches.each_other) {
            ([], true) => "can draw nobody".to_owned(),
            ([], false) => "can have no item".to_owned(),
            (_, true) => format!("can draw only {}", self.items(items)),
            (_, false) => format!("can have only {}", self.items(items)),
        }
    }

    fn rounds(&self, rounds: &[u32]) -> String {
        listed(
            rounds
                .iter()
                .map(|&round| self.problem.heading(self.problem.history() + round as usize)),
            "and",
        )
    }

    /// Advice for a round that was whole until somebody joined.
    fn latecomer(&self, obstacle: &Obstacle) -> Option<String> {
        let puzzle = self.puzzle;
        let is_mostly_filled = |&round: &u32| {
            2 * puzzle.open_in(round).count() <= puzzle.present[round as usize] as usize
        };
        let round = match *obstacle {
            Obstacle::Round { round, .. } => Some(round).filter(is_mostly_filled),
            Obstacle::Search if puzzle.rounds == 1 => Some(0).filter(is_mostly_filled),
            _ => None,
        };
        Some(format!(
            "if {} is over, --next deals a new round; if not, `deal repair` fits a latecomer in with the fewest changes",
            self.rounds(&[round?])
        ))
    }

    /// The things that the user could give up.
    fn remedy(&self, may_repeat: bool) -> String {
        let Puzzle { cells, bans, switches, .. } = self.puzzle;
        let has_groups = (0..).zip(bans.groups()).any(|(player, &group)| group != player);
        let ways = [
            (!switches.each_other, "add an item"),
            (self.problem.has_nevers(), "shorten a `never` list"),
            (has_groups, "split up a group"),
            (cells.iter().any(|&cell| cell < AWAY), "clear a filled cell"),
            (switches.no_mutual, "leave out --no-mutual"),
            (switches.one_loop, "leave out --one-loop"),
            (switches.each_other, "add a player"),
            (
                self.puzzle.offs.is_some() && !switches.pro_rata && cells.contains(&AWAY),
                "try --pro-rata",
            ),
            (!switches.repeat && (may_repeat || self.problem.history() > 0), "try --repeat"),
        ];
        listed(ways.iter().filter(|way| way.0).map(|way| way.1), "or")
    }

    fn no_deal(&self, obstacle: &Obstacle) -> NoDeal {
        let puzzle = self.puzzle;
        let reason = match obstacle {
            &Obstacle::Crowded { round } => {
                let (present, when) =
                    (puzzle.present[round as usize], format!("in {}", self.rounds(&[round])));
                return crowded(present.into(), puzzle.items().into(), puzzle.all_places(), &when);
            }
            Obstacle::Round { round, players, items } => {
                let between =
                    if players.len() > 1 && !items.is_empty() { " between them" } else { "" };
                let is_any_round = puzzle.cells.iter().all(|&cell| cell == OPEN);
                let when = if is_any_round {
                    String::new()
                } else {
                    format!(" in {}", self.rounds(&[*round]))
                };
                format!("{} {}{between}{when}", self.players(players), self.can_have(items))
            }
            Obstacle::Player { player, rounds, items } => {
                let (name, rounds) = (self.players(&[*player]), self.rounds(rounds));
                format!("{name} {}, which is too few for {rounds}", self.can_have(items))
            }
            Obstacle::Totals { players, items } if items.is_empty() => {
                format!(
                    "{} would run out of new items before the last round",
                    self.players(players)
                )
            }
            Obstacle::Totals { players, items } => format!(
                "to avoid repeats over {}, {} would need {} more often than there is room for",
                counted(puzzle.rounds, "round"),
                self.players(players),
                self.items(items)
            ),
            Obstacle::Offs if puzzle.switches.pro_rata => {
                "the duties cannot be shared out by the rounds that each player is present"
                    .to_owned()
            }
            Obstacle::Offs => {
                "the turns off cannot be shared out so that the totals differ by one at most"
                    .to_owned()
            }
            Obstacle::Idle { players } => format!(
                "{} would be off too often, for want of items that they may have",
                self.players(players)
            ),
            Obstacle::Busy { items } => format!(
                "too few may have {}, so they would not get their turns off",
                self.items(items)
            ),
            Obstacle::Search => {
                format!("a complete search shows that no deal keeps to {}", self.hard_rules())
            }
        };
        let may_repeat =
            puzzle.rounds > 1 && !matches!(obstacle, Obstacle::Round { .. } | Obstacle::Offs);
        NoDeal { reason, remedy: self.remedy(may_repeat) }
    }

    fn hard_rules(&self) -> String {
        let Puzzle { cells, switches, offs, .. } = self.puzzle;
        let rules = [
            (switches.no_mutual, "--no-mutual"),
            (switches.one_loop, "--one-loop"),
            (cells.iter().any(|&cell| cell < AWAY), "the filled cells"),
            (cells.contains(&AWAY), "the absences"),
            (offs.is_some(), "even turns off"),
            (true, "the other rules"),
        ];
        listed(rules.iter().filter(|rule| rule.0).map(|rule| rule.1), "and")
    }
}
