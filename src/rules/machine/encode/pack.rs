//! Packs a position into a few words, as the current player sees it, and unpacks it.
//!
//! The words hold the number of players still in, the table's cells, and each player's cells from
//! `me` on in the direction of play. Seat numbers and the direction are gone, so all the ways to
//! seat one situation are one position.
//!
//! Nothing is known of a variable's range, so each value is an Elias gamma code: 0 takes one bit,
//! and small numbers a few. Zero words at the end are left off.

use std::cmp::Ordering;

use crate::rules::machine::state::Machine;

impl Machine<'_> {
    /// How many of a player's cells are stored.
    fn stored_per_player(&self) -> usize {
        self.code.layout.stride - usize::from(!self.styles_differ())
    }

    /// Replaces `key` with the position at the start of a turn.
    pub(crate) fn pack(&self, key: &mut Vec<u64>) {
        let (layout, memory) = (&self.code.layout, &self.memory.0);
        key.clear();
        let mut writer = GammaWriter { words: key, pending: 0, bits: 0 };
        writer.value((layout.players - self.ring.seated()) as i64);
        memory[layout.table.clone()].iter().for_each(|&cell| writer.value(cell));
        let stored = self.stored_per_player();
        if stored > 0 {
            for player in self.ring.everyone() {
                memory[layout.player(player)][..stored].iter().for_each(|&cell| writer.value(cell));
            }
        }
        writer.finish();
    }

    /// Replaces `key` with a position of two: `player`, and a stand-in whose cells are all zero.
    /// A race is solved from such positions, in which the stand-in only receives the pass.
    pub(crate) fn pack_alone(&self, player: u32, key: &mut Vec<u64>) {
        let (layout, memory) = (&self.code.layout, &self.memory.0);
        key.clear();
        let mut writer = GammaWriter { words: key, pending: 0, bits: 0 };
        writer.value(layout.players as i64 - 2);
        let own = &memory[layout.player(player)][..layout.stride - 1];
        memory[layout.table.clone()].iter().chain(own).for_each(|&cell| writer.value(cell));
        writer.finish();
    }

    /// Orders two positions by their values, as a reader would look them up.
    pub(crate) fn compare(a: &[u64], b: &[u64]) -> Ordering {
        let bits = 64 * a.len().max(b.len());
        let (mut a, mut b) = (GammaReader { words: a, at: 0 }, GammaReader { words: b, at: 0 });
        let mut order = Ordering::Equal;
        while order.is_eq() && a.at < bits {
            order = a.value().cmp(&b.value());
        }
        order
    }

    /// Starts a turn as player 0, at a position whose cells are numbered as in a template.
    pub(crate) fn begin_turn_at(&mut self, cells: &[i64]) {
        let layout = &self.code.layout;
        self.ring.reset((layout.players - cells[0] as usize) as u32);
        self.memory.0[layout.cells(layout.players)].copy_from_slice(&cells[1..]);
        self.give_play_to(0);
        self.begin_turn();
    }

    /// The same, at a packed position.
    pub(crate) fn unpack(&mut self, key: &[u64]) {
        let layout = &self.code.layout;
        let mut reader = GammaReader { words: key, at: 0 };
        self.ring.reset((layout.players - reader.value() as usize) as u32);
        let (stored, memory) = (self.stored_per_player(), &mut self.memory.0);
        memory[layout.table.clone()].fill_with(|| reader.value());
        if stored > 0 {
            for player in 0..self.ring.size {
                memory[layout.player(player)][..stored].fill_with(|| reader.value());
            }
        }
        self.give_play_to(0);
        self.begin_turn();
    }
}

/// The parts of a value's code. The value is first made positive by zigzag encoding, plus one. The
/// code is `n` ones, a zero, and the `n` binary digits after that number's leading one. Gives the
/// ones, `n` and the digits.
const fn gamma(value: i64) -> (u64, u32, u64) {
    let zigzag = (value << 1 ^ value >> 63) as u64;
    let (code, overflowed) = zigzag.overflowing_add(1);
    let length = if overflowed { 64 } else { code.ilog2() };
    let ones = ((1u128 << length) - 1) as u64;
    (ones, length, code & ones)
}

/// The whole code of each value from 0 up, and its length.
const SMALL_CODES: &[(u16, u8); 128] = &{
    let (mut codes, mut value) = ([(0, 0); 128], 0);
    while value < codes.len() {
        let (ones, length, digits) = gamma(value as i64);
        codes[value] = ((digits << (length + 1) | ones) as u16, 2 * length as u8 + 1);
        value += 1;
    }
    codes
};

struct GammaWriter<'k> {
    words: &'k mut Vec<u64>,
    pending: u64,
    bits: u32,
}

impl GammaWriter<'_> {
    #[inline(always)]
    fn value(&mut self, value: i64) {
        match usize::try_from(value).ok().and_then(|small| SMALL_CODES.get(small)) {
            Some(&(code, bits)) => self.put(code.into(), bits.into()),
            None => self.large_value(value),
        }
    }

    #[inline(always)]
    fn large_value(&mut self, value: i64) {
        let (ones, length, digits) = gamma(value);
        self.put(ones, length);
        self.put(0, 1);
        self.put(digits, length);
    }

    #[inline(always)]
    fn put(&mut self, bits: u64, count: u32) {
        self.pending |= bits << self.bits;
        if self.bits + count >= 64 {
            self.words.push(self.pending);
            self.pending = bits.unbounded_shr(64 - self.bits);
        }
        self.bits = (self.bits + count) % 64;
    }

    #[inline(always)]
    fn finish(self) {
        self.words.push(self.pending);
        while self.words.pop_if(|word| *word == 0).is_some() {}
    }
}

struct GammaReader<'k> {
    words: &'k [u64],
    at: usize,
}

impl GammaReader<'_> {
    #[inline(always)]
    fn value(&mut self) -> i64 {
        let length = self.peek().trailing_ones();
        self.at += length as usize + 1;
        let ones = ((1u128 << length) - 1) as u64;
        let zigzag = (self.peek() & ones).wrapping_add(ones);
        self.at += length as usize;
        (zigzag >> 1) as i64 ^ -((zigzag & 1) as i64)
    }

    /// The next 64 bits.
    #[inline(always)]
    fn peek(&self) -> u64 {
        let word = |index: usize| u128::from(self.words.get(index).copied().unwrap_or(0));
        ((word(self.at / 64 + 1) << 64 | word(self.at / 64)) >> (self.at % 64)) as u64
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn values_of_every_size_come_back() {
        let mut random = Random::new(3);
        for _ in 0..2_000 {
            let mut draw = || match random.below(8) {
                0 => [i64::MIN, i64::MAX, -1][random.index(3)],
                1..4 => 0,
                _ => random.next_u64() as i64 >> random.below(64),
            };
            let values = [(); 9].map(|()| draw());
            let mut words = Vec::new();
            let mut writer = GammaWriter { words: &mut words, pending: 0, bits: 0 };
            values.iter().for_each(|&value| writer.value(value));
            writer.finish();
            assert_ne!(words.last(), Some(&0));
            let mut reader = GammaReader { words: &words, at: 0 };
            assert_eq!(values.map(|_| reader.value()), values);
        }
    }
}
