//! Chance and scoring in a playout.

use crate::error::Result;
use crate::odds::query::Query;
use crate::random::Random;
use crate::rules::template::Umpire;
use crate::rules::{Branch, Fork, Machine, Observer, Stop};

/// A playout's own chance. Rolls and choices have a stream each, so that two playouts which choose
/// otherwise can still roll alike.
#[derive(Clone, Debug)]
pub(super) struct Dice {
    seed: u64,
    numbers: [u64; 2],
    /// Each is made when it is first needed.
    streams: [Option<Random>; 2],
}

impl Dice {
    /// With the numbered streams of the seed for rolls and for choices.
    pub(super) fn new(seed: u64, rolls: u64, choices: u64) -> Self {
        Self { seed, numbers: [1 << 62 | rolls, 1 << 63 | choices], streams: [None, None] }
    }

    #[inline(always)]
    fn stream(&mut self, fork: Fork) -> &mut Random {
        let which = usize::from(fork == Fork::Choice);
        self.streams[which].get_or_insert_with(|| Random::stream(self.seed, self.numbers[which]))
    }
}

/// Tells the choices that are nodes of the tree from those that are left to chance.
#[derive(Clone, Debug)]
struct Seating {
    side_of_seat: Vec<u32>,
    /// The side whose random rivals are taken to think, if any are.
    wary: Option<u32>,
}

impl Seating {
    /// A random rival counts as one who thinks. Otherwise the search would leave a threat open,
    /// in the hope that it is missed, wherever its playouts underrate the safe option.
    #[inline(always)]
    fn is_decision(&self, machine: &Machine<'_>) -> bool {
        machine.awaits_decision()
            || machine.fork() == Fork::Choice
                && machine.chooser_style().is_random()
                && self.wary.is_some_and(|side| side != self.side_of_seat[machine.actor() as usize])
                && machine.options_left().nth(1).is_some()
    }
}

/// Takes the branches of one playout again, from its first decision.
#[derive(Debug)]
pub(crate) struct Witness {
    dice: Dice,
    seating: Seating,
    decisions: std::vec::IntoIter<u64>,
}

impl Witness {
    pub(crate) fn pick(&mut self, machine: &Machine<'_>) -> Branch {
        match self.seating.is_decision(machine).then(|| self.decisions.next()).flatten() {
            Some(branch) => Branch::Number(branch),
            None => machine.draw(self.dice.stream(machine.fork())),
        }
    }
}

/// Rolls for a playout, and keeps its score.
pub(super) struct Referee {
    dice: Dice,
    /// Until the playout leaves the tree, the machine stops for decisions.
    pub(super) is_in_tree: bool,
    pub(super) met_chance: bool,
    /// Whether the machine has made a choice by itself, which takes a draw even if it has one option.
    pub(super) has_picked: bool,
    /// What each side has gained since the root.
    pub(super) utilities: Vec<f64>,
    seating: Seating,
    /// In a game for points, their label, and the utility of one.
    points: Option<(u32, f64)>,
    ending_utility: f64,
    winners: Vec<u32>,
    /// The utilities at the latest checkpoint.
    saved: Vec<f64>,
}

impl Referee {
    pub(super) fn new(Query { game, origin, sides, .. }: &Query<'_>) -> Self {
        let payoff = sides.payoff();
        let side_of_seat = (0..game.players() as u32).map(|seat| sides.of(seat, origin)).collect();
        Self {
            dice: Dice::new(0, 0, 0),
            is_in_tree: true,
            met_chance: false,
            has_picked: false,
            utilities: vec![0.0; sides.at_start()],
            seating: Seating { side_of_seat, wary: None },
            points: sides.goal.map(|goal| (goal.label, payoff.sign.into())),
            ending_utility: payoff.ending as f64 / payoff.win as f64,
            winners: Vec::new(),
            saved: Vec::new(),
        }
    }

    /// Sets the side that takes its random rivals to think.
    pub(super) fn set_wary(&mut self, side: Option<u32>) {
        self.seating.wary = side;
    }

    /// What plays the latest playout again, given its decisions in the tree.
    pub(super) fn witness(&self, decisions: Vec<u64>) -> Witness {
        let dice = Dice { streams: [None, None], ..self.dice };
        Witness { dice, seating: self.seating.clone(), decisions: decisions.into_iter() }
    }

    pub(super) fn start(&mut self, dice: Dice) {
        (self.dice, self.is_in_tree) = (dice, true);
        self.utilities.fill(0.0);
    }

    pub(super) fn run(&mut self, machine: &mut Machine<'_>) -> Result<Stop> {
        machine.run(self)
    }

    pub(super) fn draw(&mut self, machine: &Machine<'_>) -> Branch {
        machine.draw(self.dice.stream(machine.fork()))
    }

    /// What [`Self::go_back`] needs to come back to this point of a playout.
    pub(super) fn checkpoint(&mut self) -> Dice {
        self.saved.clone_from(&self.utilities);
        self.dice.clone()
    }

    pub(super) fn go_back(&mut self, dice: Dice) {
        self.utilities.clone_from(&self.saved);
        self.dice = dice;
    }

    /// Scores a win that these seats share.
    pub(super) fn win_for(&mut self, seats: &[u32]) {
        if self.points.is_none() {
            self.winners.clear();
            self.winners.extend(seats.iter().map(|&seat| self.seating.side_of_seat[seat as usize]));
            self.winners.sort_unstable();
            self.winners.dedup();
            let share = 1.0 / self.winners.len() as f64;
            self.winners.iter().for_each(|&side| self.utilities[side as usize] += share);
        }
    }

    /// Scores an ending with no winner.
    pub(super) fn end(&mut self) {
        self.utilities.iter_mut().for_each(|utility| *utility += self.ending_utility);
    }
}

impl Observer for Referee {
    fn tally(&mut self, label: u32, seat: u32, amount: i64) {
        if let Some((_, each)) = self.points.filter(|&(points, _)| points == label) {
            let side = self.seating.side_of_seat[seat as usize];
            self.utilities[side as usize] += each * amount as f64;
        }
    }

    #[inline(always)]
    fn dice(&mut self) -> Option<&mut Random> {
        self.met_chance = true;
        Some(self.dice.stream(Fork::Even))
    }

    #[inline(always)]
    fn chooser(&mut self, machine: &Machine<'_>) -> Option<&mut Random> {
        if self.is_in_tree {
            if self.seating.is_decision(machine) {
                return None;
            }
            self.met_chance |= machine.options_left().nth(1).is_some();
            self.has_picked = true;
        }
        Some(self.dice.stream(Fork::Choice))
    }
}

impl Umpire for Referee {
    #[inline(always)]
    fn random(&mut self, is_choice: bool) -> &mut Random {
        self.dice.stream(if is_choice { Fork::Choice } else { Fork::Even })
    }

    fn tally(&mut self, label: u32, seat: u32, amount: i64) {
        Observer::tally(self, label, seat, amount);
    }
}
