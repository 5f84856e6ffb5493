//! Decides whether one round can be split at all, and says why not.

use super::exhaustive::{GaveUp, best_below};
use super::instance::{Instance, Round, each_pair};
use crate::deal::input::roster::Roster;
use crate::error::{Cause, Error, ErrorKind, Result};
use crate::limits::Limit;
use crate::text::{counted, listed, printable};
use crate::wording::{Message, Term, message};
use crate::work::{Budget, Control};

const STEPS: u64 = 200_000_000;
/// The steps for trying one remedy, and how many other numbers of groups are tried each way.
const STEPS_A_REMEDY: u64 = 2_000_000;
const MOST_OTHERS: u32 = 16;

pub(super) struct RoundSolver<'a> {
    pub(super) roster: &'a Roster,
    pub(super) instance: &'a Instance,
    pub(super) control: &'a Control,
}

impl RoundSolver<'_> {
    /// A group for each unit of the round, with no regard to repeats.
    pub(super) fn solve(&self, round: usize) -> Result<Vec<u32>> {
        self.require_no_plain_obstacle(round)?;
        let found = self.search(self.instance.rounds[round].clone(), STEPS);
        self.control.check_cancelled()?;
        found.map_err(|GaveUp| Limit::DealSearch.into_error())?.ok_or_else(|| {
            let own = &self.instance.rounds[round];
            let (players, groups) = (counted(own.present.len(), "player"), counted(own.groups(), "group"));
            self.impossible(round, format!("a complete search shows that no {groups} of even sizes keep to the rules for {players}"))
        })
    }

    /// Fails for a reason that can be seen at a glance.
    pub(super) fn require_no_plain_obstacle(&self, round: usize) -> Result<()> {
        let (instance, own) = (self.instance, &self.instance.rounds[round]);
        for members in (0..own.units.len() as u32).map(|unit| own.members(unit)) {
            if members.len() > own.largest() {
                let (names, most) = (self.names(members), own.largest());
                return Err(self.impossible(
                    round,
                    format!("{names} stay together, but no group has more than {most}"),
                ));
            } else if let Some((a, b)) = each_pair(members).find(|&(a, b)| instance.are_apart(a, b))
            {
                let cause = format!(
                    "{} are both to stay together and to be kept apart",
                    self.names(&[a, b])
                );
                return Err(Error::new(ErrorKind::Impossible, cause)
                    .with_hint("take out one of the two rules"));
            }
        }
        let sizes = instance.household_sizes(&own.present);
        let Some(household) = sizes.iter().position(|&size| size > own.groups()) else {
            return Ok(());
        };
        let is_member = |player: &u32| instance.households[*player as usize] as usize == household;
        let names = self.names(&Vec::from_iter(own.present.iter().copied().filter(is_member)));
        let groups = if own.groups() == 1 {
            "is only 1 group".to_owned()
        } else {
            format!("are only {} groups", own.groups())
        };
        Err(self.impossible(
            round,
            format!("{names} share a `group`, and so are kept apart, but there {groups}"),
        ))
    }

    fn search(&self, round: Round, steps: u64) -> Result<Option<Vec<u32>>, GaveUp> {
        let found =
            best_below(&self.instance.alone(round), 0, 1, Budget::new(steps, self.control))?;
        Ok(found.and_then(|mut rounds| rounds.pop()))
    }

    fn impossible(&self, round: usize, reason: String) -> Error {
        let are_alike = self.instance.rounds.windows(2).all(|it| it[0].present == it[1].present);
        let has_pins =
            self.instance.rounds.iter().flat_map(|it| &it.units).any(|it| it.pinned.is_some());
        let heading = printable(&self.roster.headings[self.roster.history + round]);
        let reason =
            if are_alike && !has_pins { reason } else { format!("in {heading}, {reason}") };
        Error::new(ErrorKind::Impossible, reason).with_hint(self.remedy(round))
    }

    /// The nearest number of groups that is proven to work in this round, or else the rules that it has.
    fn remedy(&self, round: usize) -> Message {
        let own = &self.instance.rounds[round];
        let has_pins = own.units.iter().any(|unit| unit.pinned.is_some());
        let others =
            (1..=MOST_OTHERS).flat_map(|by| [own.groups() + by, own.groups().saturating_sub(by)]);
        let mut others =
            others.filter(|&it| !has_pins && (2..own.present.len()).contains(&(it as usize)));
        let works = |&groups: &u32| {
            let mut round = own.clone();
            round.labels = (0..groups).collect();
            matches!(self.search(round, STEPS_A_REMEDY), Ok(Some(_)))
        };
        let sizes = self.instance.household_sizes(&own.present);
        let rules = [
            (has_pins, "clear a filled cell"),
            (own.units.len() < own.present.len(), "keep fewer together"),
            (sizes.iter().any(|&size| size > 1), "split up a `group`"),
            (
                self.instance.apart.iter().any(|others| !others.is_empty()),
                "shorten an `apart` list",
            ),
        ];
        let rules = listed(rules.into_iter().filter(|it| it.0).map(|it| it.1), "or");
        match others.find(works) {
            Some(groups) => message!["try ", Term::GroupCount.with([groups]), ", or ", rules],
            None => rules.into(),
        }
    }

    fn names(&self, players: &[u32]) -> String {
        listed(players.iter().map(|&it| printable(&self.roster.player_names()[it as usize])), "and")
    }
}
