//! Saves a machine that is stopped at a fork or at the top of a turn, and comes back to it.

use crate::rules::code::Op;
use crate::rules::machine::memory::Memory;
use crate::rules::machine::state::Machine;

impl<'g> Machine<'g> {
    /// The registers and the local decks that may still be read. At the top of a turn, none are.
    #[inline(always)]
    fn live(&self) -> (&'g [u16], &'g [u32]) {
        let Op::Fork(site) = self.code.ops[self.at] else { return (&[], &[]) };
        let site = &self.code.forks[site as usize];
        (&site.live.registers, &site.live.decks)
    }

    /// Writes all that the rest of the turn depends on, so equal records have equal futures.
    pub(crate) fn save(&self, record: &mut Vec<i64>) {
        let (Self { ring, memory: Memory(memory), .. }, (live, live_decks)) = (self, self.live());
        record.clear();
        // Two words of header, and then the lists end to end. The limits keep each count within its bits.
        record.push((self.at as i64) << 32 | i64::from(ring.me) << 1 | i64::from(ring.reversed));
        let lengths = [ring.out.len(), self.offers.len(), self.option_weights.len()];
        record
            .push(lengths.into_iter().fold(0, |word, length| word << LENGTH_BITS | length as i64));
        record.extend(ring.out.iter().copied().map(i64::from));
        record.extend_from_slice(&self.offers);
        record.extend_from_slice(&self.option_weights);
        record.extend(live.iter().map(|&register| memory[usize::from(register)]));
        for &deck in live_decks {
            record.extend_from_slice(&memory[self.code.decks[deck as usize].cells()]);
        }
        record.extend_from_slice(&memory[self.changing_cells()]);
        record.extend_from_slice(&memory[self.stack_base..]);
    }

    /// Goes back to a fork of the same turn, or of any turn where the players are numbered alike.
    pub(crate) fn restore(&mut self, record: &[i64]) {
        self.at = (record[0] >> 32) as usize;
        self.give_play_to(record[0] as u32 >> 1);
        self.ring.reversed = record[0] & 1 == 1;

        let length =
            |place: u32| (record[1] >> (place * LENGTH_BITS)) as usize % (1 << LENGTH_BITS);
        let ((live, live_decks), changing, mut rest) =
            (self.live(), self.changing_cells(), &record[2..]);
        let mut next = |count: usize| rest.split_off(..count).unwrap_or_default();
        self.ring.out.clear();
        self.ring.out.extend(next(length(2)).iter().map(|&player| player as u32));
        self.clear_options();
        self.offers.extend_from_slice(next(length(1)));
        self.option_weights.extend_from_slice(next(length(0)));
        let memory = &mut self.memory.0;
        for (&register, &value) in live.iter().zip(next(live.len())) {
            memory[usize::from(register)] = value;
        }
        for &deck in live_decks {
            let cells = self.code.decks[deck as usize].cells();
            memory[cells.clone()].copy_from_slice(next(cells.len()));
        }
        memory[changing.clone()].copy_from_slice(next(changing.len()));
        memory.truncate(self.stack_base);
        memory.extend_from_slice(rest);
    }
}

const LENGTH_BITS: u32 = 21;
const _: () = assert!(crate::limits::VALUES < 1 << LENGTH_BITS);
