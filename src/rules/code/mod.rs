//! The compiled form: instructions for a register machine, over one flat memory of 64-bit integers.
//! [`disassemble`](super::disassemble()) lists them.
//!
//! ```text
//! | registers | constants | the table | player 0 | player 1 | ... | more constants | stack
//! ```
//!
//! The table and the players make up the position. The stack holds local arrays, and lists that are
//! worked out in play. Since constants lie in memory too, every operand is just an address.

pub(super) mod dice_sum;

use std::ops::Range;
use std::sync::Arc;

use self::dice_sum::DiceSum;
use super::program::Vocabulary;
use super::program::operator::{Arithmetic, Comparison};
use super::program::types::Sort;
use crate::source::Span;

/// An address in memory.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(super) struct Slot(pub(super) u32);

impl Slot {
    /// The register that always holds the current player.
    pub(super) const ME: Self = Self(0);

    pub(super) fn index(self) -> usize {
        self.0 as usize
    }

    pub(super) fn plus(self, offset: usize) -> Self {
        Self(self.0 + offset as u32)
    }
}

/// A place in the code: a number while compiling, and an instruction's index afterwards.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(super) struct Label(pub(super) u32);

/// A list: the numbers from the value in `first` to that in `last`, or if `stored` the values at
/// those addresses.
#[derive(Clone, Copy, Debug)]
pub(super) struct Items {
    pub(super) first: Slot,
    pub(super) last: Slot,
    pub(super) stored: bool,
}

/// The address `base + player * stride + offset`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Address {
    pub(super) base: u32,
    pub(super) player: Slot,
    pub(super) offset: Slot,
}

/// An instruction.
///
/// The tag has a byte of its own, which makes dispatch shorter than if it hid in a field.
#[derive(Clone, Copy, Debug)]
#[repr(u8, align(32))]
pub(super) enum Op {
    Copy {
        to: Slot,
        from: Slot,
    },
    Load {
        to: Slot,
        from: Address,
    },
    Store {
        to: Address,
        from: Slot,
    },
    Compute {
        operator: Arithmetic,
        to: Slot,
        a: Slot,
        b: Slot,
    },
    /// 1 if the comparison holds, and 0 if not.
    Test {
        comparison: Comparison,
        to: Slot,
        a: Slot,
        b: Slot,
    },
    /// Where `item` stands in the list, or -1.
    Find {
        to: Slot,
        item: Slot,
        list: Items,
    },
    /// Like `Find`, for an index that must be there. `array` is an entry of `Code::arrays`.
    Index {
        to: Slot,
        item: Slot,
        list: Items,
        array: u32,
    },

    Jump(Label),
    JumpIf {
        comparison: Comparison,
        a: Slot,
        b: Slot,
        target: Label,
    },
    /// Jumps by `Code::switches`, or goes straight on if the value is not there.
    Switch {
        value: Slot,
        table: u32,
    },
    /// If `counter` is below `last`, adds one to it and jumps.
    Loop {
        counter: Slot,
        last: Slot,
        target: Label,
    },

    /// The address `below` under the top of the stack.
    Top {
        to: Slot,
        below: u8,
    },
    Push(Slot),
    PushPlayers {
        with_me: bool,
    },
    /// Pushes `value` once for each item of the list.
    Fill {
        value: Slot,
        list: Items,
    },
    /// Pops back to the address that `Top` gave.
    Release(Slot),

    /// The nearest player who is still in, with the direction of play or against it.
    Neighbour {
        to: Slot,
        of: Slot,
        forward: bool,
    },
    /// How many players are still in.
    Seated {
        to: Slot,
    },
    /// How many cards a deck holds.
    Size {
        to: Slot,
        deck: u32,
    },
    Put {
        deck: u32,
        card: Slot,
    },
    Refill {
        deck: u32,
    },
    /// Adds a value to the options of the coming choice.
    Offer(Slot),
    /// Stops for the roll or choice in `Code::forks`.
    Fork(u32),

    Tally {
        label: u32,
        amount: Slot,
        player: Slot,
    },
    Reverse,
    Remove(Slot),
    Pass(Slot),
    Again,
    /// Ends `setup`: play goes to `me`, or failing that to `next`.
    Begin,
    /// The players in the list share the win.
    Win(Items),
    End(u32),
    Fail(Failure),
}

/// Why it is an error for play to get to an [`Op::Fail`].
#[derive(Clone, Copy, Debug)]
pub(super) enum Failure {
    NoArm(Slot, Sort),
    NoReturn,
    NothingToCompare,
}

impl Op {
    /// Where it can jump to, a switch aside.
    pub(super) fn target(&mut self) -> Option<&mut Label> {
        match self {
            Self::Jump(target) | Self::JumpIf { target, .. } | Self::Loop { target, .. } => {
                Some(target)
            }
            _ => None,
        }
    }
}

/// A place where a turn can go several ways.
#[derive(Debug)]
pub(super) struct ForkSite {
    pub(super) kind: ForkKind,
    /// The result goes to this register, and to those after it if it is several values.
    pub(super) to: Slot,
    pub(super) sorts: Vec<Sort>,
    /// The registers that may still be read. Two paths through a turn that get here with the same
    /// values in them, and the same position, go on as one.
    pub(super) live: Vec<u16>,
}

#[derive(Debug)]
#[repr(u8)]
pub(super) enum ForkKind {
    /// Each item equally likely.
    Even(Items),
    /// The total of several dice, an entry of `Code::totals`.
    Total(u32),
    Die(u32),
    Deck(u32),
    Chance {
        hits: Slot,
        tries: Slot,
    },
    /// The offers are numbers into the labels, or values if there are no labels.
    Choice {
        labels: Vec<Arc<str>>,
    },
}

/// A jump table, with a target for each value from `lowest` on.
#[derive(Debug)]
pub(super) struct Switch {
    pub(super) lowest: i64,
    pub(super) targets: Vec<Option<Label>>,
}

/// A die, or a deck as declared.
#[derive(Debug)]
pub(super) struct Bag {
    pub(super) name: String,
    pub(super) sort: Sort,
    pub(super) faces: Vec<i64>,
    pub(super) weights: Vec<i64>,
    /// The faces again, in memory.
    pub(super) list: Items,
}

/// What a message needs to say that an array has no such cell.
#[derive(Debug)]
pub(super) struct Array {
    pub(super) name: Arc<str>,
    pub(super) index: Sort,
}

/// The cells of a variable, an array or a deck.
#[derive(Debug)]
pub(super) struct Cells {
    pub(super) name: String,
    pub(super) span: Span,
    pub(super) sort: Sort,
    /// The address of the first, which for a player's variable is seat 0's.
    pub(super) base: usize,
    pub(super) len: usize,
    pub(super) per_player: bool,
    pub(super) indices: Option<(Items, Sort)>,
}

/// Where a position lies in memory: the table's cells, then each player's.
#[derive(Debug, Default)]
pub(super) struct Layout {
    pub(super) table: Range<usize>,
    /// How many cells a player has. The last tells their style of play.
    pub(super) stride: usize,
    pub(super) players: usize,
    pub(super) variables: Vec<Cells>,
    pub(super) decks: Vec<Cells>,
    /// Which of the variables is the team.
    pub(super) team: Option<usize>,
}

impl Layout {
    pub(super) fn player(&self, player: u32) -> Range<usize> {
        let start = self.table.end + player as usize * self.stride;
        start..start + self.stride
    }

    /// The cells of the table and of the first `players` players.
    pub(super) fn cells(&self, players: usize) -> Range<usize> {
        self.table.start..self.table.end + players * self.stride
    }

    pub(super) fn deck(&self, deck: u32) -> Range<usize> {
        let Cells { base, len, .. } = self.decks[deck as usize];
        base..base + len
    }
}

/// A game's instructions, and the tables that they refer to by index.
#[derive(Debug, Default)]
pub(super) struct Code {
    pub(super) ops: Vec<Op>,
    /// For each instruction, the text that it came from.
    pub(super) spans: Vec<Span>,
    pub(super) forks: Vec<ForkSite>,
    pub(super) switches: Vec<Switch>,
    pub(super) totals: Vec<DiceSum>,
    pub(super) dice: Vec<Bag>,
    pub(super) decks: Vec<Bag>,
    pub(super) arrays: Vec<Array>,
    pub(super) layout: Layout,
    pub(super) words: Vocabulary,
    /// How many registers are ever in use.
    pub(super) registers: usize,
    /// The first instruction of `setup`. Before it lie the declarations, which have been run.
    pub(super) setup: usize,
    /// The first instruction of `turn`, which runs to the end of the code.
    pub(super) turn: usize,
}

impl Code {
    /// Every label that an instruction can jump to.
    pub(super) fn jumps_of(&self, mut op: Op) -> impl Iterator<Item = Label> {
        let switched = match op {
            Op::Switch { table, .. } => &self.switches[table as usize].targets[..],
            _ => &[],
        };
        switched.iter().copied().chain([op.target().copied()]).flatten()
    }
}
