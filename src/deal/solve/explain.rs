//! Puts an infeasibility certificate in the user's names.

use super::certificate::{Infeasibility, most_rounds};
use crate::deal::input::roster::Roster;
use crate::deal::model::{AWAY, Instance, OPEN};
use crate::error::{Error, ErrorKind, Result};
use crate::text::{counted, listed, printable};
use crate::wording::{Message, Term, message};
use crate::work::Control;

/// The error for an instance that has no solution.
pub(crate) fn explain(
    certificate: &Infeasibility,
    roster: &Roster,
    instance: &Instance,
    control: &Control,
) -> Error {
    let explainer = Explainer { roster, instance };
    let error = explainer.by_sizes().unwrap_or_else(|| explainer.by_certificate(certificate));
    let notes = [explainer.latecomer(certificate), explainer.fewer_rounds(certificate, control)];
    notes.into_iter().flatten().fold(error, Error::with_note)
}

/// Fails if the sizes alone rule out that many `rounds` with everyone present.
pub(crate) fn require_enough_items(instance: &Instance, rounds: u64) -> Result<()> {
    let (players, items) = (u64::from(instance.players), u64::from(instance.items()));
    if players > instance.all_places() {
        return Err(too_few_places(instance, players, "a round"));
    } else if rounds > items {
        let more = counted(rounds - items, "item");
        let (items, rounds) = (counted(items, "item"), counted(rounds, "round"));
        let reason = format!("with {items}, a player would get one of them twice in {rounds}");
        return Err(impossible(reason, message![format!("add {more}, or try "), Term::Repeat]));
    }
    Ok(())
}

fn too_few_places(instance: &Instance, players: u64, round: &str) -> Error {
    let places = instance.all_places();
    let (what, noun) = match places == u64::from(instance.items()) {
        true => ("a different item", "item"),
        false => ("a place", "place"),
    };
    let (more, players) = (counted(players - places, noun), counted(players, "player"));
    impossible(
        format!(
            "{players} cannot each get {what} in {round}: there are too few {noun}s ({places})"
        ),
        message![format!("add {more}, or try "), Term::SitOut],
    )
}

fn impossible(reason: impl Into<Message>, remedy: Message) -> Error {
    Error::new(ErrorKind::Impossible, reason).with_hint(remedy)
}

struct Explainer<'a> {
    roster: &'a Roster,
    instance: &'a Instance,
}

impl Explainer<'_> {
    /// The plainest reason, where it holds: there are too few items.
    fn by_sizes(&self) -> Option<Error> {
        let Instance { rounds, constraints, quotas, .. } = self.instance;
        if !self.instance.is_edge_colouring() || constraints.each_other || quotas.is_some() {
            return None;
        }
        let rounds = if constraints.repeat { 1 } else { *rounds };
        require_enough_items(self.instance, rounds.into()).err()
    }

    fn by_certificate(&self, certificate: &Infeasibility) -> Error {
        let instance = self.instance;
        let reason = match certificate {
            &Infeasibility::Crowded { round } => {
                let present = instance.present[round as usize];
                return too_few_places(instance, present.into(), &self.rounds(&[round]));
            }
            Infeasibility::Round { round, players, items } => {
                let between =
                    if players.len() > 1 && !items.is_empty() { " between them" } else { "" };
                let when = match instance.cells.iter().all(|&cell| cell == OPEN) {
                    true => String::new(),
                    false => format!(" in {}", self.rounds(&[*round])),
                };
                message![self.players(players), " ", self.can_have(items), between, when]
            }
            Infeasibility::Player { player, rounds, items } => {
                let (name, rounds) = (self.players(&[*player]), self.rounds(rounds));
                message![name, " ", self.can_have(items), ", which is too few for ", rounds]
            }
            Infeasibility::Totals { players, items } if items.is_empty() => {
                message![self.players(players), " would run out of new items before the last round"]
            }
            Infeasibility::Totals { players, items } => message![format!(
                "to avoid repeats over {}, {} would need {} more often than there is room for",
                counted(instance.rounds, "round"),
                self.players(players),
                self.items(items)
            )],
            Infeasibility::Offs if instance.constraints.pro_rata => {
                message![
                    "the duties cannot be shared out by the rounds that each player is present"
                ]
            }
            Infeasibility::Offs => message![
                "the turns off cannot be shared out so that the totals differ by one at most"
            ],
            Infeasibility::Idle { players } => message![
                self.players(players),
                " would be off too often, for want of items that they may have",
            ],
            Infeasibility::Busy { items } => message![
                "too few may have ",
                self.items(items),
                ", so they would not get their turns off",
            ],
            Infeasibility::Search => {
                message!["a complete search shows that no deal keeps to ", self.hard_rules()]
            }
        };
        Error::new(ErrorKind::Impossible, reason)
    }

    /// The rules that make the problem NP-complete.
    fn hard_rules(&self) -> Message {
        let Instance { cells, constraints, quotas, .. } = self.instance;
        let rules = [
            (constraints.no_mutual, message![Term::NoMutual]),
            (constraints.one_loop, message![Term::OneLoop]),
            (self.instance.has_filled_cells(), message!["the filled cells"]),
            (cells.contains(&AWAY), message!["the absences"]),
            (quotas.is_some(), message!["even turns off"]),
            (constraints.even, message![Term::Even]),
            (constraints.gap > 0, message![Term::Gap]),
            (constraints.balanced, message![Term::Balanced]),
            (true, message!["the other rules"]),
        ];
        Message::listed(rules.into_iter().filter(|it| it.0).map(|it| it.1), "and")
    }

    /// Advice for a round that seems to have been whole until somebody joined.
    fn latecomer(&self, certificate: &Infeasibility) -> Option<Message> {
        let instance = self.instance;
        let round = match *certificate {
            Infeasibility::Round { round, .. } => round,
            Infeasibility::Search if instance.rounds == 1 => 0,
            _ => return None,
        };
        let is_mostly_filled =
            2 * instance.open_in(round).count() <= instance.present[round as usize] as usize;
        is_mostly_filled.then(|| {
            message![
                format!("if {} is over, ", self.rounds(&[round])),
                Term::NextRound,
                " deals a new round; if not, ",
                Term::DealRepair,
                " fits a latecomer in with the fewest changes",
            ]
        })
    }

    /// How many rounds might be possible, if there are any.
    fn fewer_rounds(&self, certificate: &Infeasibility, control: &Control) -> Option<Message> {
        // With turns off, fewer rounds can be harder than more. And where only a search shows that
        // there is no deal, the flows say nothing of the number.
        if self.instance.quotas.is_some()
            || self.instance.constraints.repeat
            || matches!(certificate, Infeasibility::Search)
        {
            return None;
        }
        let most = most_rounds(self.instance, control).ok().filter(|&most| most > 0)?;
        let after = if self.roster.history > 0 { " after the history" } else { "" };
        let verb = if most == 1 { "is" } else { "are" };
        Some(format!("at most {} {verb} possible{after}", counted(most, "round")).into())
    }

    fn players(&self, players: &[u32]) -> String {
        let names = self.roster.player_names();
        listed(players.iter().map(|&player| printable(&names[player as usize])), "and")
    }

    fn items(&self, items: &[u32]) -> String {
        let name =
            |&item: &u32| self.roster.items.get(item as usize).map_or("a turn off", String::as_str);
        listed(items.iter().map(name).map(printable), "and")
    }

    fn rounds(&self, rounds: &[u32]) -> String {
        let headings = &self.roster.headings[self.roster.history..];
        listed(rounds.iter().map(|&round| &headings[round as usize]), "and")
    }

    fn can_have(&self, items: &[u32]) -> String {
        match (items, self.instance.constraints.each_other) {
            ([], true) => "can draw nobody".to_owned(),
            ([], false) => "can have no item".to_owned(),
            (_, true) => format!("can draw only {}", self.items(items)),
            (_, false) => format!("can have only {}", self.items(items)),
        }
    }
}
