//! Finds every rule that the filled cells of a deal of items break.

use super::fault::{Fault, require_none, sorted};
use super::input::roster::{Entry, Roster};
use super::model::{AWAY, Cell, Instance, OPEN};
use crate::collections::Map;
use crate::error::Result;
use crate::text::{counted, listed};
use crate::wording::{Message, Term, message};

/// The faults in the order of their cells in the file.
pub(super) fn find_faults(roster: &Roster, instance: &Instance) -> Vec<Fault> {
    let mut finder = FaultFinder { roster, instance, faults: Vec::new() };
    if instance.cells.iter().any(|&cell| cell != OPEN) {
        (0..instance.players).for_each(|player| finder.check_player(player));
        (0..instance.rounds).for_each(|round| finder.check_round(round));
        finder.check_quotas();
        finder.check_gaps();
        if instance.constraints.balanced {
            finder.check_successions();
        }
    }
    sorted(finder.faults)
}

/// Fails if the sheet as it stands cannot be dealt on.
pub(super) fn require_sound(roster: &Roster, instance: &Instance) -> Result<()> {
    require_none(roster, find_faults(roster, instance), |faults| remedy(faults, instance))
}

fn remedy(faults: &[Fault], instance: &Instance) -> Message {
    // With no filled cell, only absences can be at fault, by leaving too few rounds to be off in.
    if !instance.has_filled_cells() {
        return message![
            "with ",
            Term::ProRata,
            ", duties go by the rounds that each player is present"
        ];
    }
    let lacks_places = faults.iter().all(|fault| fault.rule() == "places");
    let advice = if lacks_places && !instance.constraints.each_other {
        "give the item more places, as in `Dishes*2`, or change those cells, or make them history"
    } else {
        "change or clear those cells, or if their rounds are history, say so"
    };
    let advice = message![advice, " with ", Term::NextRound, " or ", Term::FirstRound];
    match faults.iter().all(|fault| fault.rule() == "repeat") && !instance.constraints.each_other {
        true => message![advice, "; a column `always` keeps a player on one item"],
        false if lacks_places => advice,
        false => message![advice, "; ", Term::DealRepair, " changes as few as it can"],
    }
}

struct FaultFinder<'p> {
    roster: &'p Roster,
    instance: &'p Instance,
    faults: Vec<Fault>,
}

impl<'p> FaultFinder<'p> {
    fn name(&self, player: u32) -> &'p str {
        &self.roster.player_names()[player as usize]
    }

    /// `what` goes on from the player's name.
    fn report(&mut self, cell: Cell, rule: &'static str, what: impl Into<Message>) {
        let round = self.roster.history + cell.round as usize;
        self.faults.push(Fault::new(self.roster, round, cell.player, rule, what));
    }

    fn check_player(&mut self, player: u32) {
        let Self { roster, instance, .. } = *self;
        let nevers = roster.nevers.get(player as usize).map_or(&[][..], Vec::as_slice);
        let mut first_rounds = Map::default();
        for (round, &entry) in roster.row(player as usize).iter().enumerate() {
            // The instance may differ from the sheet, since a repair opens its cells.
            let given = round
                .checked_sub(roster.history)
                .map(|round| (round as u32, instance.row(player)[round]));
            if let Some(((round, item), pin)) = given.zip(roster.pins[player as usize])
                && item < AWAY
                && item != pin
            {
                let what = format!("must always have {}", roster.items[pin as usize]);
                self.report(Cell { round, player }, "always", what);
            }
            let item = given
                .map_or(entry.item(), |(_, item)| Some(item).filter(|&it| it < instance.off()));
            let Some((item, entry)) = item.map(|item| (item, Entry::Item(item))) else { continue };
            let (first, name) = (*first_rounds.entry(item).or_insert(round), roster.text(entry));
            let Some(after_history) = round.checked_sub(roster.history) else { continue };
            let cell = Cell { round: after_history as u32, player };
            if first < round
                && !instance.constraints.repeat
                && roster.pins[player as usize] != Some(item)
            {
                let earlier = &roster.headings[first];
                self.report(cell, "repeat", format!("has {name} again, as in {earlier}"));
            }
            // The bans hold history too, but asking them first saves most scans of the list.
            if instance.bans.is_listed(player, item) && nevers.contains(&item) {
                self.report(cell, "never", format!("has {name}, but must never"));
            }
            if instance.constraints.each_other {
                self.check_drawn_player(cell, item);
            }
        }
    }

    fn check_drawn_player(&mut self, cell: Cell, other: u32) {
        let instance = self.instance;
        let (name, theirs) = (self.name(other), instance.given(Cell { player: other, ..cell }));
        if other == cell.player {
            return self.report(cell, "self", "draws themselves");
        } else if instance.bans.share_a_group(cell.player, other) {
            self.report(cell, "group", format!("draws {name}, who is in the same group"));
        }
        if theirs == AWAY {
            self.report(cell, "away", format!("draws {name}, who is away"));
        } else if theirs == cell.player && other < cell.player && instance.constraints.no_mutual {
            self.report(cell, "mutual", format!("and {name} draw each other"));
        }
    }

    fn check_round(&mut self, round: u32) {
        let Self { roster, instance, .. } = *self;
        // For each item, how many hold it so far, and who was the first.
        let mut holders: Map<u32, (u32, u32)> = Map::default();
        for cell in (0..instance.players).map(|player| Cell { round, player }) {
            let item = instance.given(cell);
            if item >= AWAY {
                continue;
            }
            let (count, first) = holders.entry(item).or_insert((0, cell.player));
            *count += 1;
            if item == instance.off() {
                if !instance.constraints.sit_out {
                    self.report(cell, "sit-out", message!["is off, which needs ", Term::SitOut]);
                } else if *count > instance.places_for(round, item) {
                    self.report(cell, "sit-out", "is off, which leaves a place empty");
                }
            } else if instance.constraints.even {
                let (name, most) = (roster.text(Entry::Item(item)), instance.load(round, item)[1]);
                if *count > most {
                    self.report(
                        cell,
                        "even",
                        format!("has {name}, which with even loads goes to {most} at most"),
                    );
                }
            } else if *count > instance.places[item as usize] {
                let (name, first) = (roster.text(Entry::Item(item)), self.name(*first));
                let places = counted(instance.places[item as usize], "place");
                let what = format!("has {name}, like {first}, and it has only {places}");
                self.report(cell, "places", what);
            }
        }
        if instance.constraints.one_loop {
            self.check_cycles(round);
        } else if instance.constraints.even {
            self.check_least_loads(round, |item| holders.get(&item).map_or(0, |it| it.0));
        }
    }

    /// The empty cells must be enough to bring every item up to its least load. If not, the fault is put
    /// at the last player who has an item that could do with one fewer.
    fn check_least_loads(&mut self, round: u32, holders: impl Fn(u32) -> u32) {
        let Self { roster, instance, .. } = *self;
        let lack = |item: u32| instance.load(round, item)[0].saturating_sub(holders(item));
        let can_spare = |cell: &Cell| {
            let item = instance.given(*cell);
            item < instance.off() && holders(item) > instance.load(round, item)[0]
        };
        if (0..instance.choices()).map(lack).sum::<u32>() as usize > instance.open_in(round).count()
            && let Some(short) = (0..instance.items()).find(|&item| lack(item) > 0)
            && let Some(cell) =
                (0..instance.players).map(|player| Cell { round, player }).rfind(can_spare)
        {
            let [name, short] =
                [instance.given(cell), short].map(|item| roster.text(Entry::Item(item)));
            self.report(cell, "even", format!("has {name}, which leaves {short} with too few"));
        }
    }

    fn check_gaps(&mut self) {
        let Self { roster, instance, .. } = *self;
        let gap = instance.constraints.gap as usize;
        for player in
            (0..instance.players).filter(|&it| gap > 0 && roster.pins[it as usize].is_none())
        {
            let mut latest =
                roster.row(player as usize)[..roster.history].iter().rposition(|it| it.is_duty());
            let duties =
                (0..).zip(instance.row(player)).filter(|&(_, &item)| item < instance.off());
            for (round, _) in duties {
                let now = roster.history + round as usize;
                if let Some(before) = latest.replace(now).filter(|before| now - before <= gap) {
                    let (rest, before) =
                        (counted(now - before - 1, "round"), &roster.headings[before]);
                    self.report(
                        Cell { round, player },
                        "gap",
                        format!("has {rest} off since {before}, and needs {gap}"),
                    );
                }
            }
        }
    }

    /// No item may follow another more often than its equal share, rounded down.
    fn check_successions(&mut self) {
        let Self { roster, instance, .. } = *self;
        let (all, ways) = instance.successions();
        let mut counts: Map<[u32; 2], u64> = Map::default();
        for player in 0..instance.players {
            for (round, pair) in (1..)
                .zip(instance.row(player).windows(2))
                .filter(|it| it.1[0].max(it.1[1]) < instance.off())
            {
                let count = counts.entry([pair[0], pair[1]]).or_default();
                let [first, second] = [pair[0], pair[1]].map(|item| roster.text(Entry::Item(item)));
                *count += 1;
                if pair[0] == pair[1] || *count > all / ways {
                    let most = counted(if pair[0] == pair[1] { 0 } else { all / ways }, "time");
                    self.report(
                        Cell { round, player },
                        "balanced",
                        format!("has {second} after {first}, which may happen {most} in all"),
                    );
                }
            }
        }
    }

    /// Follows the draws from each player in turn. A path that runs into itself has a cycle.
    fn check_cycles(&mut self, round: u32) {
        let instance = self.instance;
        let mut is_seen = vec![false; instance.players as usize];
        for start in 0..instance.players {
            let (mut path, mut player) = (Vec::new(), start);
            while player < instance.players && !is_seen[player as usize] {
                is_seen[player as usize] = true;
                path.push(player);
                player = instance.given(Cell { round, player });
            }
            let Some(first) = path.iter().position(|&earlier| earlier == player) else { continue };
            let cycle = &path[first..];
            if (2..instance.present[round as usize] as usize).contains(&cycle.len()) {
                let others = listed(cycle[1..].iter().map(|&member| self.name(member)), "and");
                let what = format!("is in a circle with only {others}");
                self.report(Cell { round, player }, "one-loop", what);
            }
        }
    }

    /// Each player must still be able to end up with their least number of turns off, or with one
    /// more while there are extras to spare.
    fn check_quotas(&mut self) {
        let instance = self.instance;
        let Some(quotas) = &instance.quotas else { return };
        let mut extras = 0;
        for player in 0..instance.players {
            let is_off = |&round: &u32| instance.given(Cell { round, player }) == instance.off();
            let rounds_off: Vec<u32> = (0..instance.rounds).filter(is_off).collect();
            let least = quotas.least[player as usize] as usize;
            let may_have_extra = quotas.may_have_extra[player as usize];
            extras += u32::from(may_have_extra && rounds_off.len() > least);
            let most = least + usize::from(may_have_extra && extras <= quotas.extras);
            let has = counted(rounds_off.len(), "turn");
            if let Some(&round) = rounds_off.get(most) {
                let what = format!("has {has} off, which leaves others with too few");
                self.report(Cell { round, player }, "sit-out", what);
            } else if rounds_off.len() + instance.open_of(player).count() < least {
                let why = match instance.rounds - instance.rounds_present(player) {
                    _ if instance.constraints.pro_rata => {
                        " to keep to their share of the duties".to_owned()
                    }
                    0 => String::new(),
                    away => format!(", but is away in {}", counted(away, "round")),
                };
                let what = format!("has {has} off, and needs {least}{why}");
                self.report(Cell { round: instance.rounds - 1, player }, "sit-out", what);
            }
        }
    }
}
