//! Puts what a player sees into words.

use super::entry::{self, Holding, Tag};
use crate::rules::machine::describe::Change;
use crate::rules::machine::state::Machine;

/// One thing that a player has seen.
#[derive(Clone, Debug, Eq, Hash, PartialEq)]
pub(crate) enum Sight {
    /// A result, a `show`, or a change in the player's own secrets.
    Event(String),
    /// Anything else that is in plain sight, which often follows from the events.
    Detail(String),
    /// An option of the player's own, as a script spells it.
    Option(String),
}

impl Sight {
    pub(crate) fn text(&self) -> &str {
        let (Self::Event(text) | Self::Detail(text) | Self::Option(text)) = self;
        text
    }
}

/// Reads one view from its start, a stretch at a time.
#[derive(Clone, Debug)]
pub(crate) struct Reader<'m> {
    start: &'m Machine<'m>,
    seat: u32,
    /// As it was last seen.
    position: Vec<i64>,
}

impl<'m> Reader<'m> {
    /// `start` is the game before `setup`.
    pub(crate) fn new(start: &'m Machine<'m>, seat: u32) -> Self {
        let mut position = Vec::new();
        start.write_position(seat, None, &mut position);
        Self { start, seat, position }
    }

    pub(crate) fn read(&mut self, mut words: &[i64]) -> Vec<Sight> {
        let mut sights = Vec::new();
        while let Some((tag, body)) = entry::read(&mut words) {
            let chooser = self.position[0];
            let sight = match tag {
                Tag::Turn => {
                    self.look(body, &mut sights);
                    Sight::Detail(format!("seat {}'s turn begins", body[1]))
                }
                Tag::Choice => {
                    self.look(body, &mut sights);
                    Sight::Detail(format!("seat {} is to choose", body[0]))
                }
                Tag::Option => Sight::Option(self.spell(body, ",")),
                Tag::Rolled => Sight::Event(format!("{} is rolled", self.spell(body, " "))),
                Tag::Drawn => Sight::Event(format!("{} is drawn", self.spell(body, " "))),
                Tag::Shown => Sight::Event(format!("{} is shown", self.spell(body, " "))),
                Tag::Chosen if chooser == i64::from(self.seat) => {
                    Sight::Event(format!("you choose {}", self.spell(body, " ")))
                }
                Tag::Chosen => {
                    Sight::Event(format!("seat {chooser} chooses {}", self.spell(body, " ")))
                }
            };
            sights.push(sight);
        }
        sights
    }

    fn spell(&self, body: &[i64], separator: &str) -> String {
        let (pairs, mut text) = (body.as_chunks::<2>().0, Vec::new());
        for &[kind, value] in pairs {
            let name = match entry::sort_of(kind) {
                Some(sort) => self.start.show(value, sort),
                None => self.start.code.option_labels[value as usize].to_string(),
            };
            text.extend(std::iter::repeat_n(name, entry::cards_in(kind).max(1) as usize));
        }
        match pairs.first() {
            None => "none".to_owned(),
            Some(&[kind, _]) => text.join(if entry::cards_in(kind) > 0 { "+" } else { separator }),
        }
    }

    /// Tells how the position differs from the last.
    fn look(&mut self, position: &[i64], sights: &mut Vec<Sight>) {
        let [(was_out, mut before), (out, mut now)] =
            [&self.position[..], position].map(|it| it[4..].split_at(it[3] as usize));
        if position[0] >= 0 && position[1] != self.position[1] {
            sights.push(Sight::Detail(format!("it is seat {}'s turn", position[1])));
        }
        if position[2] != self.position[2] {
            sights.push(Sight::Detail("play is reversed".to_owned()));
        }
        let left = out.iter().filter(|seat| !was_out.contains(seat));
        sights.extend(left.map(|seat| Sight::Detail(format!("seat {seat} is out"))));
        self.start.for_each_holding(self.seat, |holding| {
            let len = if holding.is_open { holding.cells.len } else { 1 };
            let [before, now] =
                [&mut before, &mut now].map(|it| it.split_off(..len).unwrap_or_default());
            if before != now {
                sights.extend(self.changes(&holding, before, now));
            }
        });
        position.clone_into(&mut self.position);
    }

    fn changes(&self, holding: &Holding<'_>, before: &[i64], now: &[i64]) -> Vec<Sight> {
        let (machine, &Holding { cells, owner, is_open }) = (self.start, holding);
        let told = |change: String| match owner {
            Some(_) if cells.is_secret && is_open => Sight::Event(format!("holding {change}")),
            Some(seat) => Sight::Detail(format!("seat {seat}'s {change}")),
            None => Sight::Detail(change),
        };
        let cell = |offset: usize| {
            format!(
                "{} = {}",
                machine.cell_name(cells, offset),
                machine.show(now[offset], cells.sort)
            )
        };
        match &cells.kinds {
            Some(_) if !is_open => vec![told(format!("{} has {}", cells.name, now[0]))],
            Some(kinds) => {
                vec![told(format!("{} = {}", cells.name, machine.show_cards(kinds, now)))]
            }
            None => {
                (0..now.len()).filter(|&it| before[it] != now[it]).map(cell).map(told).collect()
            }
        }
    }
}

impl Machine<'_> {
    /// All that a seat can see of the position, as changes from one in which every cell was different.
    pub(crate) fn position_seen_by(&self, seat: u32) -> Vec<Change> {
        self.changes_seen_by(seat, &Vec::from_iter(self.cells().iter().map(|cell| !cell)))
    }

    /// What a seat can see of the [changes](Self::changes_since): a hidden deck shows only its size.
    pub(crate) fn changes_seen_by(&self, seat: u32, before: &[i64]) -> Vec<Change> {
        let is_seen = |change: &Change| !change.is_secret || change.seat == Some(seat);
        let (mut changes, layout) =
            (Vec::from_iter(self.changes_since(before).filter(is_seen)), &self.code.layout);
        self.for_each_holding(seat, |Holding { cells, owner, is_open }| {
            let first =
                cells.base + owner.unwrap_or(0) as usize * layout.stride - layout.table.start;
            let size = |all: &[i64]| {
                all[first..][..cells.len].iter().map(|&it| i128::from(it)).sum::<i128>()
            };
            if !is_open && size(self.cells()) != size(before) {
                let (name, value) =
                    (format!("size({})", cells.name), size(self.cells()).to_string());
                changes.push(Change { seat: owner, name, value, is_secret: false });
            }
        });
        changes
    }
}
