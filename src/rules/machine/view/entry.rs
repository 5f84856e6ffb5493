//! The entries of a view. Each is a word with its tag and length, and then its body.
//!
//! The body of a result, an option or a `show` is pairs of words: what kind of thing, and which.
//! None says which line of the rules it came from, since a player cannot see that.

use crate::rules::code::deck::Kinds;
use crate::rules::code::{Cells, ForkKind, Offers};
use crate::rules::machine::fork::{Branch, Fork};
use crate::rules::machine::state::Machine;
use crate::rules::program::types::Sort;

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(super) enum Tag {
    /// The position as a turn begins, and as a choice comes up.
    Turn,
    Choice,
    Option,
    Rolled,
    Drawn,
    Chosen,
    Shown,
}

const TAGS: [Tag; 7] =
    [Tag::Turn, Tag::Choice, Tag::Option, Tag::Rolled, Tag::Drawn, Tag::Chosen, Tag::Shown];
const SORTS: [Sort; 4] = [Sort::Number, Sort::Truth, Sort::Face, Sort::Player];
/// The kind of a pair that is an option's label. A value's is its sort.
const LABEL: i64 = SORTS.len() as i64;
/// Above a tag stands the entry's length, and above a sort how many such cards there are.
const SHIFT: u32 = 3;

#[inline(always)]
pub(super) fn write(words: &mut Vec<i64>, tag: Tag, body: impl FnOnce(&mut Vec<i64>)) {
    words.push(0);
    let start = words.len();
    body(words);
    words[start - 1] = ((words.len() - start) as i64) << SHIFT | tag as i64;
}

/// Takes the first entry off.
pub(super) fn read<'w>(words: &mut &'w [i64]) -> Option<(Tag, &'w [i64])> {
    let head = *words.split_off_first()? as usize;
    Some((TAGS[head % (1 << SHIFT)], words.split_off(..head >> SHIFT)?))
}

pub(super) fn value(value: i64, sort: Sort) -> [i64; 2] {
    [sort as i64, value]
}

/// How many cards a pair stands for. It is 0 for anything else.
pub(super) fn cards_in(kind: i64) -> i64 {
    kind >> SHIFT
}

/// `None` for a label.
pub(super) fn sort_of(kind: i64) -> Option<Sort> {
    SORTS.get(kind as usize % (1 << SHIFT)).copied()
}

/// A variable or a deck of the table or of one player, as some player sees it.
pub(super) struct Holding<'g> {
    pub(super) cells: &'g Cells,
    pub(super) owner: Option<u32>,
    /// If not, it is a deck of which only the size is seen.
    pub(super) is_open: bool,
}

impl<'g> Machine<'g> {
    /// Whether the seat sees the result of this fork.
    #[inline]
    pub(crate) fn is_seen_by(&self, seat: u32) -> bool {
        !self.is_secret() || (self.fork() == Fork::Choice && self.actor() == seat)
    }

    pub(crate) fn is_secret(&self) -> bool {
        self.site().is_secret
    }

    #[inline]
    pub(super) fn for_each_holding(&self, seat: u32, mut visit: impl FnMut(Holding<'g>)) {
        let layout = &self.code.layout;
        for cells in layout.variables.iter().chain(&layout.decks) {
            for player in 0..if cells.per_player { self.ring.size } else { 1 } {
                let owner = cells.per_player.then_some(player);
                let is_open = !cells.is_secret || owner == Some(seat);
                if is_open || cells.kinds.is_some() {
                    visit(Holding { cells, owner, is_open });
                }
            }
        }
    }

    /// Who is to choose or -1, whose turn it is, the direction of play, how many have left and who,
    /// and then each holding.
    pub(super) fn write_position(&self, seat: u32, chooser: Option<u32>, words: &mut Vec<i64>) {
        let (ring, chooser) = (&self.ring, chooser.map_or(-1, i64::from));
        words.extend([chooser, ring.me.into(), ring.reversed.into(), ring.out.len() as i64]);
        words.extend(ring.out.iter().copied().map(i64::from));
        self.for_each_holding(seat, |Holding { cells, owner, is_open }| {
            let first = cells.base + owner.unwrap_or(0) as usize * self.code.layout.stride;
            match &self.memory.0[first..][..cells.len] {
                &[value] => words.push(value),
                values if is_open => words.extend_from_slice(values),
                counts => words.push(counts.iter().fold(0, |size, &it| size.wrapping_add(it))),
            }
        });
    }

    pub(super) fn result_tag(&self) -> Tag {
        match self.verb() {
            "choose" => Tag::Chosen,
            "draw" => Tag::Drawn,
            _ => Tag::Rolled,
        }
    }

    pub(super) fn write_result(&self, branch: &Branch, words: &mut Vec<i64>) {
        match (branch, self.card_kinds()) {
            (Branch::Cards(counts), Some(kinds)) => write_cards(kinds, counts, words),
            _ => self.write_values(self.number_of(branch), words),
        }
    }

    pub(super) fn write_values(&self, branch: u64, words: &mut Vec<i64>) {
        let site = self.site();
        if let ForkKind::Choice { offers: Offers::Labels(labels), .. } = &site.kind {
            words.extend([LABEL, labels[self.outcome(branch, 0) as usize].into()]);
        } else if let Some((kinds, counts)) = self.card_kinds().zip(self.cards_of(branch)) {
            write_cards(kinds, &counts, words);
        } else {
            for (part, &sort) in site.sorts.iter().enumerate() {
                words.extend(value(self.outcome(branch, part), sort));
            }
        }
    }
}

fn write_cards(kinds: &Kinds, counts: &[i64], words: &mut Vec<i64>) {
    for (&face, &count) in kinds.faces.iter().zip(counts).filter(|&(_, &count)| count > 0) {
        words.extend([count << SHIFT | kinds.sort as i64, face]);
    }
}
