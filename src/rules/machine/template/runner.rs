//! Plays a game out at random on its template, several times faster than the machine does.
//!
//! It makes the same draws as the machine and counts the same steps, so nothing shows which of the
//! two has played. The machine's steps depend on how many players have left, which a template does not
//! know, so it plays only while all are in.

use super::node::{CellLayout, Decider, Link, Node, NodeId, Outcome, OutcomeId, Pass};
use super::specializer::Specializer;
use super::term::LARGEST_CELL;
use crate::error::Result;
use crate::limits::STEPS;
use crate::random::Random;
use crate::rules::machine::state::Machine;
use crate::work::Ledger;

/// Gives a [`Runner`] its chance, and is told the tallies.
pub(crate) trait Umpire {
    fn random(&mut self, is_choice: bool) -> &mut Random;
    fn tally(&mut self, label: u32, seat: u32, amount: i64);
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Finish {
    /// See [`Runner::winners`].
    Won,
    Ended,
    OutOfSteps,
}

#[derive(Debug)]
pub(crate) struct Runner<'g> {
    specializer: Specializer<'g>,
    most_bytes: usize,
    /// The template stops growing once its [work](Self::work) is past this.
    pub(crate) most_work: u64,
    /// The position, and the seat of each of its players.
    cells: Vec<i64>,
    seats: Vec<u32>,
    /// The seats that share the win, after [`Finish::Won`].
    pub(crate) winners: Vec<u32>,
    /// The options so far of the choice in hand.
    offers: Vec<NodeId>,
    spare_cells: Vec<i64>,
    spare_seats: Vec<u32>,
}

impl<'g> Runner<'g> {
    /// For the game and the styles of that machine. It gives up once it needs more than `most_bytes`.
    pub(crate) fn new(machine: Machine<'g>, most_bytes: usize, ledger: &Ledger) -> Result<Self> {
        let specializer = Specializer::new(machine, ledger)?;
        let (cells, seats, winners, offers, spare_cells, spare_seats) = Default::default();
        Ok(Self {
            specializer,
            most_bytes,
            most_work: 0,
            cells,
            seats,
            winners,
            offers,
            spare_cells,
            spare_seats,
        })
    }

    /// What growing the template has cost, in steps of the machine.
    pub(crate) fn work(&self) -> u64 {
        self.specializer.work
    }

    /// Plays on from the top of the machine's turn, and adds to `steps`. It stops after a turn that
    /// began with more than `most_steps`. `None` if it meets what only the machine can play.
    pub(crate) fn play(
        &mut self,
        machine: &Machine<'_>,
        umpire: &mut impl Umpire,
        steps: &mut u64,
        most_steps: u64,
    ) -> Option<Finish> {
        self.load(machine)?;
        loop {
            let before = *steps;
            let outcome =
                self.play_turn(umpire, steps).filter(|_| *steps - before < STEPS as u64)?;
            let Self { specializer, cells, seats, spare_cells, spare_seats, .. } = self;
            let template = &specializer.template;
            match &template.outcomes[outcome] {
                Outcome::Pass(_) if before > most_steps => return Some(Finish::OutOfSteps),
                Outcome::Pass(pass) if !pass.ring.out.is_empty() => return None,
                Outcome::Pass(pass) => {
                    spare_cells.clear();
                    spare_cells
                        .extend(pass.changes.iter().map(|it| template.terms.value(it.1, cells)));
                    for (&(cell, _), &value) in pass.changes.iter().zip(&*spare_cells) {
                        cells[cell as usize] = Some(value).filter(fits)?;
                    }
                    renumber(pass, template.layout, (cells, spare_cells), (seats, spare_seats));
                }
                Outcome::Win(winners) => {
                    self.winners.clear();
                    self.winners.extend(winners.iter().map(|&player| seats[player as usize]));
                    return Some(Finish::Won);
                }
                Outcome::End(_) => return Some(Finish::Ended),
            }
        }
    }

    fn load(&mut self, machine: &Machine<'_>) -> Option<()> {
        let (layout, memory) = (&machine.code.layout, &machine.memory.0);
        machine.ring.out.is_empty().then_some(())?;
        self.seats.clear();
        self.seats.extend(machine.ring.everyone());
        self.cells.clear();
        self.cells.push(0);
        self.cells.extend_from_slice(&memory[layout.table.clone()]);
        self.seats
            .iter()
            .for_each(|&seat| self.cells.extend_from_slice(&memory[layout.player(seat)]));
        self.cells.iter().fold(true, |all, value| all & fits(value)).then_some(())
    }

    #[inline(always)]
    fn play_turn(&mut self, umpire: &mut impl Umpire, steps: &mut u64) -> Option<OutcomeId> {
        let mut at = NodeId::START;
        loop {
            let (template, cells) = (&self.specializer.template, &self.cells[..]);
            let node = &template.nodes[at];
            let (way, mut link): (i64, Link) = match node {
                Node::Test { guard, links, .. } => {
                    if guard.admits(template.terms.guarded(guard, cells)) {
                        // Keeps this a branch, which is predicted.
                        std::hint::cold_path();
                        (1, links[1])
                    } else {
                        (0, links[0])
                    }
                }
                Node::Offer { links, .. } => {
                    self.offers.push(at);
                    (1, links[1])
                }
                Node::Options { first, .. } => {
                    self.offers.clear();
                    (0, *first)
                }
                Node::Offered => {
                    let count = Some(self.offers.len() as u64).filter(|&count| count > 0)?;
                    at = self.offers[umpire.random(true).below(count) as usize];
                    (0, template.nodes[at].link(0))
                }
                Node::Switch { term, .. } => {
                    let way = template.terms.evaluate(*term, cells);
                    (way, node.link(way))
                }
                Node::Fork(fork) => {
                    let way = fork.lot.as_ref()?.draw(umpire.random(fork.decider != Decider::Dice));
                    (way as i64, fork.links[way as usize])
                }
                &Node::Tally { label, player, amount, next } => {
                    umpire.tally(
                        label,
                        self.seats[player as usize],
                        template.terms.value(amount, cells),
                    );
                    (0, next)
                }
                Node::Exit(outcome) => return Some(*outcome),
                Node::Fault => return None,
            };
            if link.to == NodeId::UNKNOWN {
                link = self.grow(at, way)?;
            }
            (at, *steps) = (link.to, *steps + u64::from(link.steps));
        }
    }

    #[cold]
    fn grow(&mut self, node: NodeId, way: i64) -> Option<Link> {
        let may_grow = self.specializer.bytes() <= self.most_bytes && self.work() <= self.most_work;
        may_grow.then(|| self.specializer.follow(node, way))
    }
}

#[inline(always)]
fn fits(value: &i64) -> bool {
    (-LARGEST_CELL..=LARGEST_CELL).contains(value)
}

/// Makes the player who is to move player 0. Each list comes with a spare one.
#[inline(always)]
fn renumber(
    Pass { ring, .. }: &Pass,
    layout: CellLayout,
    (cells, spare_cells): (&mut Vec<i64>, &mut Vec<i64>),
    (seats, spare_seats): (&mut Vec<u32>, &mut Vec<u32>),
) {
    if !ring.reversed && ring.me == 0 {
        return;
    }
    spare_seats.clear();
    spare_cells.clear();
    spare_cells.extend_from_slice(&cells[..layout.shared]);
    for player in ring.everyone().map(|player| player as usize) {
        spare_cells.extend_from_slice(&cells[layout.first_of(player)..][..layout.per_player]);
        spare_seats.push(seats[player]);
    }
    std::mem::swap(cells, spare_cells);
    std::mem::swap(seats, spare_seats);
}
