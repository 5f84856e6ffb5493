//! The compiled form: instructions for a register machine, over one flat memory of 64-bit integers.
//! [`disassemble`](super::disassemble()) lists them.
//!
//! ```text
//! | registers | constants | the table | player 0 | player 1 | ... | more constants, local decks | stack
//! ```
//!
//! The table and the players make up the position. The stack holds local arrays, and lists that are
//! worked out in play. Since constants lie in memory too, every operand is just an address.

pub(super) mod access;
pub(super) mod deck;
pub(super) mod dice_sum;
pub(super) mod liveness;
mod operand;

use std::ops::Range;
use std::sync::Arc;

use self::deck::{Deck, DeckOp, DeckRef, Die, Kinds, Source};
use self::dice_sum::DiceSum;
pub(super) use self::operand::{Address, Items, Label, Slot};
use super::program::Vocabulary;
use super::program::operator::{Arithmetic, Comparison};
use super::program::types::Sort;
use crate::collections::list_bytes;
use crate::source::Span;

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
    /// Pushes the items, of which there must be as many as an array has `cells`.
    PushList {
        list: Items,
        cells: Slot,
        array: u32,
    },
    /// Pops back to the address that `Top` gave.
    Release(Slot),
    /// Takes the stretch between two addresses out of the stack, and moves what is above it down.
    Cut {
        start: Slot,
        end: Slot,
    },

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
    Deck(DeckRef, DeckOp),
    /// Adds a value to the options of the coming choice.
    Offer(Slot),
    Strategy(StrategyOp),
    /// Stops for the roll or choice in `Code::forks`.
    Fork(u32),

    Tally {
        label: u32,
        amount: Slot,
        player: Slot,
    },
    Record {
        label: u32,
        value: Slot,
        sort: Sort,
        player: Slot,
    },
    /// To the player, or to everyone if that is -1.
    Show {
        list: Items,
        sort: Sort,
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

/// The steps by which a strategy narrows the options of the coming choice. A `site` is that
/// choice's entry in `Code::forks`.
#[derive(Clone, Copy, Debug)]
pub(super) enum StrategyOp {
    /// The number of the strategy that the player follows, or -1.
    Find {
        to: Slot,
        player: Slot,
    },
    /// Makes the player `me`.
    ActAs(Slot),
    /// One of the numbers of `me`'s strategy.
    Argument {
        to: Slot,
        number: u32,
    },
    /// Pushes the numbers of the options that are left, unless only one is.
    PushCandidates {
        site: u32,
    },
    /// Puts an option's values where the choice would.
    Consider {
        option: Slot,
        site: u32,
    },
    Rate {
        option: Slot,
        score: Slot,
    },
    /// Leaves only the options with the best score, unless none was rated.
    Narrow {
        highest: bool,
    },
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
    /// Whether nobody sees the result, or at a choice only the chooser.
    pub(super) is_secret: bool,
    /// The result goes to this register, and to those after it if it is several values.
    pub(super) to: Slot,
    pub(super) sorts: Vec<Sort>,
    /// Two paths through a turn that get here with the same values in these, and the same position,
    /// go on as one.
    pub(super) live: Live,
}

/// The registers and local decks that may still be read, in rising order.
#[derive(Clone, Debug, Default)]
pub(super) struct Live {
    pub(super) registers: Vec<u16>,
    /// Entries of `Code::decks`.
    pub(super) decks: Vec<u32>,
}

impl Live {
    pub(super) fn heap_bytes(&self) -> usize {
        list_bytes(&self.registers) + list_bytes(&self.decks)
    }
}

#[derive(Debug)]
#[repr(u8)]
pub(super) enum ForkKind {
    /// Each item equally likely.
    Even(Items),
    /// The total of several dice, an entry of `Code::totals`.
    Total(u32),
    Die(u32),
    Deck(DeckRef),
    /// So many results at once, which go into a local deck and no register.
    Pool {
        source: Source,
        count: Slot,
        into: u32,
    },
    Chance {
        hits: Slot,
        tries: Slot,
    },
    Choice {
        chooser: Slot,
        offers: Offers,
        /// The instruction from which on the code only lists the options. `None` if they may repeat.
        listed_from: Option<u32>,
    },
}

/// What the values that are offered stand for.
#[derive(Debug)]
pub(super) enum Offers {
    /// Entries of `Code::option_labels`.
    Labels(Vec<u32>),
    Values {
        may_repeat: bool,
    },
    Parts(DeckRef),
}

/// A jump table, with a target for each value from `lowest` on.
#[derive(Debug)]
pub(super) struct Switch {
    pub(super) lowest: i64,
    pub(super) targets: Vec<Option<Label>>,
}

/// What a message needs to say that an array has no such cell.
#[derive(Debug)]
pub(super) struct Array {
    pub(super) name: Arc<str>,
    pub(super) index: Sort,
    /// How many other indices stand before this one, and after it.
    pub(super) others: (usize, usize),
}

/// One index of an array.
#[derive(Clone, Copy, Debug)]
pub(super) struct Axis {
    pub(super) list: Items,
    /// Its entry in `Code::arrays`.
    pub(super) array: u32,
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
    pub(super) is_secret: bool,
    /// What each cell counts, if it is a deck.
    pub(super) kinds: Option<Arc<Kinds>>,
    /// From cell to cell, the last changes fastest.
    pub(super) axes: Arc<[Axis]>,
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
    pub(super) dice: Vec<Die>,
    pub(super) decks: Vec<Deck>,
    /// The arrays that never change.
    pub(super) tables: Vec<Cells>,
    pub(super) arrays: Vec<Array>,
    /// Once each, since a player cannot tell one `Pass` from another.
    pub(super) option_labels: Vec<Arc<str>>,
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
    /// As in `score` or `board[2, 3]`.
    pub(super) fn cell_name(&self, cells: &Cells, mut offset: usize, memory: &[i64]) -> String {
        let mut indices = Vec::new();
        for &Axis { list, array } in cells.axes.iter().rev() {
            let length = list.len_in(memory) as usize;
            let at = memory[list.first.index()] + (offset % length) as i64;
            let index = if list.stored { memory[at as usize] } else { at };
            indices.insert(0, self.words.show(index, self.arrays[array as usize].index));
            offset /= length;
        }
        match &indices[..] {
            [] => cells.name.clone(),
            indices => format!("{}[{}]", cells.name, indices.join(", ")),
        }
    }

    /// Every label that an instruction can jump to.
    pub(super) fn jumps_of(&self, mut op: Op) -> impl Iterator<Item = Label> {
        let switched = match op {
            Op::Switch { table, .. } => &self.switches[table as usize].targets[..],
            _ => &[],
        };
        switched.iter().copied().chain([op.target().copied()]).flatten()
    }
}
