//! Qualitative reachability: which outcomes are possible at all.
//!
//! Doubles cannot tell a chance of 0 from one of 1e-20, but the graph can. This takes a solved
//! model, and finds the least fixed point of the Bellman equations with flags in place of numbers.
//! It gives the *support* of each position's value: the columns that are not 0.

use std::ops::Range;

use crate::collections::{Id, IdVec};
use crate::error::Result;
use crate::odds::figure::Figure;
use crate::odds::graph::positions::PositionId;
use crate::odds::model::Model;
use crate::odds::model::columns::Columns;
use crate::odds::turn::dag::Link;
use crate::odds::turn::exit::{Exit, ExitId};
use crate::odds::turn::shape::Node;

/// The column can gain under the policy.
const POSSIBLE: u8 = 1;
/// In a side's column: if it alone chose otherwise, it could share a win, or reach an ending.
const COULD_WIN: u8 = 2;
const COULD_END: u8 = 4;

/// Flags for each column of each position. That is an eighth of what the decimals took.
pub(crate) struct Support<'m> {
    model: &'m Model,
    flags: Vec<u8>,
}

/// Makes each chance and tally that cannot gain 0, and a lone possible outcome 1. Gives how far
/// that moved the chances in all.
pub(crate) fn make_sure(
    row: &mut [Figure],
    columns: &Columns,
    is_possible: impl Fn(usize) -> bool,
) -> f64 {
    let is_certain = columns.chances().filter(|&column| is_possible(column)).count() == 1;
    let mut moved = 0.0;
    for (column, figure) in row.iter_mut().enumerate().skip(columns.chances().start) {
        let is_chance = columns.chances().contains(&column);
        let truth = match is_possible(column) {
            false => 0.0,
            true if is_chance && is_certain => 1.0,
            true => continue,
        };
        moved += if is_chance { (figure.value() - truth).abs() } else { 0.0 };
        *figure = Figure::sure(truth);
    }
    moved
}

/// Whether the figures leave open that something is impossible or certain.
pub(crate) fn is_in_question(row: &[Figure], columns: &Columns) -> bool {
    let may_be = |figure: &Figure, truth: f64| (figure.value() - truth).abs() <= figure.error();
    row[columns.chances().start..].iter().any(|figure| may_be(figure, 0.0))
        || row[columns.chances()].iter().any(|chance| may_be(chance, 1.0))
}

impl<'m> Support<'m> {
    pub(crate) fn new(model: &'m Model) -> Result<Self> {
        let Model { graph, components, columns, control, .. } = model;
        let mut support = Self { model, flags: vec![0; graph.len() * columns.len()] };
        let mut turn = TurnFlags::new(model);
        for members in components.iter() {
            // Flags only ever rise. Sweeping both ways spreads them along a chain in either.
            for is_backward in [false, true].into_iter().cycle() {
                control.check_cancelled()?;
                let mut has_risen = false;
                for at in 0..members.len() {
                    let position = members[if is_backward { members.len() - 1 - at } else { at }];
                    let (fresh, row) = (turn.of(position, &support), support.range(position));
                    has_risen |= support.flags[row.clone()] != *fresh;
                    support.flags[row].copy_from_slice(fresh);
                }
                if !has_risen || !graph.is_loop(members) {
                    break;
                }
            }
        }
        Ok(support)
    }

    fn range(&self, position: PositionId) -> Range<usize> {
        let width = self.model.columns.len();
        position.index() * width..(position.index() + 1) * width
    }

    fn has(&self, position: PositionId, column: usize, flag: u8) -> bool {
        self.flags[self.range(position)][column] & flag != 0
    }

    pub(crate) fn is_possible(&self, position: PositionId, column: usize) -> bool {
        self.has(position, column, POSSIBLE)
    }

    /// Whether no side could even reach a better outcome than the worst that it may get now. With
    /// one side or two, the actions then give exactly the true value.
    pub(crate) fn is_forced(&self, position: PositionId) -> bool {
        let columns = &self.model.columns;
        let may_end = columns.endings().any(|ending| self.is_possible(position, ending));
        columns.shares().all(|side| {
            let may_lose =
                columns.shares().any(|rival| rival != side && self.is_possible(position, rival));
            let better = match (may_lose, may_end) {
                (true, _) => COULD_WIN | COULD_END,
                (false, true) => COULD_WIN,
                (false, false) => 0,
            };
            !self.has(position, side, better)
        })
    }
}

/// Works out one position's flags from those of its targets.
struct TurnFlags<'m> {
    model: &'m Model,
    /// For each of the graph's exits that is a move, [`Columns::after`].
    shifts: IdVec<ExitId, Vec<Option<u32>>>,
    /// For each exit of the turn in hand, its place among the targets.
    places: Vec<Option<usize>>,
    /// A row for each node of the turn in hand.
    rows: Vec<u8>,
}

impl<'m> TurnFlags<'m> {
    fn new(model: &'m Model) -> Self {
        let shift = |exit: &Exit| match exit {
            Exit::Move { ring, .. } => {
                model.columns.after(ring).iter().map(|to| to.map(|to| to as u32)).collect()
            }
            Exit::Win(_) | Exit::End(_) => Vec::new(),
        };
        let shifts = model.graph.exits.iter().map(shift).collect();
        Self { model, shifts, places: Vec::new(), rows: Vec::new() }
    }

    fn of(&mut self, position: PositionId, support: &Support<'_>) -> &[u8] {
        let model = self.model;
        let (columns, shape) = (&model.columns, model.graph.shape(position));
        let width = columns.len();
        self.rows.clear();
        self.rows.resize(shape.nodes.len() * width, 0);
        if let Some(never) = columns.never.filter(|_| model.is_endless(position)) {
            self.rows[columns.ending(never)] = POSSIBLE;
            return &self.rows[..width];
        }
        self.places.clear();
        self.places.extend(model.graph.exits_of(shape).map(|(_, place)| place));
        for (at, node) in shape.nodes.iter().enumerate().rev() {
            let mut add = |link: Link, wanted: Range<usize>, mask: u8| {
                for column in wanted {
                    let flags = self.after(link, column, position, support);
                    self.rows[at * width + column] |= flags & mask;
                }
            };
            match node {
                Node::Chance(mixture) => {
                    mixture.ways.iter().for_each(|&(link, _)| add(link, 0..width, u8::MAX));
                    for (account, _) in mixture.credits.iter().filter(|(_, sum)| !sum.is_zero()) {
                        self.rows[at * width + columns.tally(*account)] |= POSSIBLE;
                    }
                }
                Node::Choice { side, number, options, .. } => {
                    let (action, own) =
                        (model.actions(position).of(*number as usize).get(), columns.side(*side));
                    add(options[action], 0..width, u8::MAX);
                    options.iter().for_each(|&link| add(link, own..own + 1, COULD_WIN | COULD_END));
                }
            }
        }
        &self.rows[..width]
    }

    /// A column's flags once play has followed the link.
    #[inline]
    fn after(&self, link: Link, column: usize, position: PositionId, support: &Support<'_>) -> u8 {
        let Model { graph, columns, .. } = self.model;
        let exit = match link {
            Link::Inner(node) => return self.rows[node as usize * columns.len() + column],
            Link::Exit(exit) => exit.index(),
        };
        let number = graph.shape(position).exits[exit];
        match (&graph.exits[number], self.places[exit]) {
            (Exit::Win(sides), _) => {
                let side = column.checked_sub(columns.shares().start);
                let wins = side.is_some_and(|side| sides.binary_search(&(side as u32)).is_ok());
                if wins { POSSIBLE | COULD_WIN } else { 0 }
            }
            (Exit::End(label), _) if column == columns.ending(*label as usize) => POSSIBLE,
            (Exit::End(_), _) => COULD_END,
            (Exit::Move { .. }, place) => match place.zip(self.shifts[number][column]) {
                Some((place, shifted)) => {
                    support.flags[support.range(graph.targets(position)[place])][shifted as usize]
                }
                // Whoever has left still has a part in any ending.
                None if columns.endings().is_empty() => 0,
                None => COULD_END,
            },
        }
    }
}
