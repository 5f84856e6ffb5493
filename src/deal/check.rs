//! Finds every rule that a sheet's filled cells break.

use std::fmt;

use super::input::roster::{Entry, Roster};
use super::input::sheet::{Address, column_letters};
use super::model::{AWAY, Cell, Instance, OPEN};
use crate::collections::Map;
use crate::error::{Error, ErrorKind, Result};
use crate::text::{counted, listed};
use crate::wording::{Mention, Message, Term, message};

/// A broken rule, at one cell of the sheet.
///
/// ```
/// use evenhand::deal::{self, Options, Problem, Sheet};
///
/// let sheet = Sheet::read("rota.csv", "name,May,June\nAnn,Bins,Bins\nBo,Dishes,\n")?;
/// let faults = deal::check(&Problem::from_sheet(sheet, &Options::new())?);
/// assert_eq!((faults[0].row(), faults[0].column(), faults[0].rule()), (2, 3, "repeat"));
/// assert_eq!((faults[0].player(), faults[0].heading()), ("Ann", "June"));
/// assert_eq!(faults[0].message(), "Ann has Bins again, as in May");
/// assert_eq!(faults[0].to_string(), "row 2, column C (June): Ann has Bins again, as in May");
/// # Ok::<(), evenhand::Error>(())
/// ```
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct Fault {
    at: Address,
    heading: String,
    player: String,
    rule: &'static str,
    message: Message,
}

impl Fault {
    /// The row as a spreadsheet shows it, from 1.
    pub fn row(&self) -> usize {
        self.at.row
    }

    /// The column, from 1.
    pub fn column(&self) -> usize {
        self.at.column + 1
    }

    /// One of `repeat`, `places`, `never`, `self`, `group`, `away`, `mutual`, `one-loop` and
    /// `sit-out`. Later releases may add more.
    pub fn rule(&self) -> &str {
        self.rule
    }

    /// The heading of the cell's round.
    pub fn heading(&self) -> &str {
        &self.heading
    }

    /// The name of the cell's player.
    pub fn player(&self) -> &str {
        &self.player
    }

    /// What is wrong, without its place.
    pub fn message(&self) -> &str {
        self.message.as_str()
    }

    /// The same fault, with the options that it mentions in a program's own
    /// [words](crate::wording).
    ///
    /// ```
    /// use evenhand::deal::{self, Options, Problem, Sheet};
    ///
    /// let sheet = Sheet::read("rota.csv", "name,May\nAnn,Bins\nBo,off\n")?;
    /// let faults = deal::check(&Problem::from_sheet(sheet, &Options::new())?);
    /// assert!(faults[0].to_string().ends_with("Bo is off, which needs `sit_out`"));
    /// assert!(faults[0].worded(|_| "a tick".to_owned()).to_string().ends_with("needs a tick"));
    /// # Ok::<(), evenhand::Error>(())
    /// ```
    #[must_use]
    pub fn worded(&self, wording: impl Fn(&Mention) -> String) -> Self {
        let (heading, player) = (self.heading.clone(), self.player.clone());
        Self { heading, player, message: self.message.worded(wording), ..*self }
    }

    /// As in `row 2, column C (June)`.
    fn place(&self) -> String {
        format!("row {}, column {} ({})", self.at.row, column_letters(self.at.column), self.heading)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.place(), self.message)
    }
}

/// The faults in the order of their cells in the file.
pub(super) fn find_faults(roster: &Roster, instance: &Instance) -> Vec<Fault> {
    let mut finder = FaultFinder { roster, instance, faults: Vec::new() };
    if instance.cells.iter().any(|&cell| cell != OPEN) {
        (0..instance.players).for_each(|player| finder.check_player(player));
        (0..instance.rounds).for_each(|round| finder.check_round(round));
        finder.check_quotas();
    }
    finder.faults.sort_by_key(|fault| fault.at);
    finder.faults
}

/// Fails if the sheet as it stands cannot be dealt on: it leaves a question open, or breaks a rule.
/// The solvers rely on this.
pub(super) fn require_sound(roster: &Roster, instance: &Instance) -> Result<()> {
    const SHOWN: usize = 10;
    if let Some(question) = &roster.question {
        return Err(question.as_error.clone());
    }
    let faults = find_faults(roster, instance);
    if faults.is_empty() {
        return Ok(());
    }
    let mut error = Error::new(ErrorKind::Impossible, "the filled cells break the rules already");
    for fault in faults.iter().take(SHOWN) {
        error = error.with_note(message![fault.place(), ": ", fault.message.clone()]);
    }
    if faults.len() > SHOWN {
        let more = faults.len() - SHOWN;
        error = error.with_note(message![Term::DealCheck, format!(" lists {more} more")]);
    }
    Err(error.with_hint(remedy(&faults, instance)))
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
    let lacks_places = faults.iter().all(|fault| fault.rule == "places");
    let advice = if lacks_places && !instance.constraints.each_other {
        "give the item more places, as in `Dishes*2`, or change those cells, or make them history"
    } else {
        "change or clear those cells, or if their rounds are history, say so"
    };
    message![advice, " with ", Term::NextRound, " or ", Term::FirstRound]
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
        let Roster { sheet, columns, headings, history, .. } = self.roster;
        let (round, player) = (history + cell.round as usize, self.name(cell.player));
        self.faults.push(Fault {
            at: sheet.address(&sheet.rows[cell.player as usize], columns.rounds[round]),
            heading: headings[round].clone(),
            player: player.to_owned(),
            rule,
            message: message![player, " ", what],
        });
    }

    fn check_player(&mut self, player: u32) {
        let Self { roster, instance, .. } = *self;
        let nevers = roster.nevers.get(player as usize).map_or(&[][..], Vec::as_slice);
        let mut first_rounds = Map::default();
        for (round, &entry) in roster.row(player as usize).iter().enumerate() {
            let Entry::Item(item) = entry else { continue };
            let (first, name) = (*first_rounds.entry(item).or_insert(round), roster.text(entry));
            let Some(after_history) = round.checked_sub(roster.history) else { continue };
            let cell = Cell { round: after_history as u32, player };
            if first < round && !instance.constraints.repeat {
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
            } else if *count > instance.places[item as usize] {
                let (name, first) = (roster.text(Entry::Item(item)), self.name(*first));
                let places = counted(instance.places[item as usize], "place");
                let what = format!("has {name}, like {first}, and it has only {places}");
                self.report(cell, "places", what);
            }
        }
        if instance.constraints.one_loop {
            self.check_cycles(round);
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
