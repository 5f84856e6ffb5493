//! The commonest instructions, which only move numbers about. Their loop calls nothing else, so its
//! state can stay in the processor's registers.

use super::event::Observer;
use super::state::Machine;
use crate::rules::code::deck::{Deck, DeckOp};
use crate::rules::code::{Address, ForkKind, Op, Slot};
use crate::rules::program::operator::Arithmetic;

impl Machine<'_> {
    /// Stops at an instruction that needs more than the memory, or that fails, or when the steps
    /// run out in a loop. With `ONCE` it stops after one instruction at most.
    #[inline(never)]
    pub(super) fn run_inner_loop<const ONCE: bool>(&mut self, observer: &mut impl Observer) {
        let (code, memory) = (self.code, &mut self.memory.0[..]);
        let (ops, stride) = (&code.ops[..], code.layout.stride);
        let (mut at, mut fuel) = (self.at, self.fuel);
        loop {
            let read = |slot: Slot| memory[slot.index()];
            let cell = |Address { base, player, offset }| {
                base as usize + read(player) as usize * stride + read(offset) as usize
            };
            let mut next = at + 1;
            match ops[at] {
                Op::Copy { to, from } => memory[to.index()] = read(from),
                Op::Load { to, from } => memory[to.index()] = memory[cell(from)],
                Op::Store { to, from } => memory[cell(to)] = read(from),
                Op::Compute { to, operator, a, b } => {
                    let result = match operator {
                        Arithmetic::Add => read(a).checked_add(read(b)),
                        Arithmetic::Subtract => read(a).checked_sub(read(b)),
                        Arithmetic::Multiply => read(a).checked_mul(read(b)),
                        _ => operator.apply(read(a), read(b)),
                    };
                    let Some(result) = result else { break };
                    memory[to.index()] = result;
                }
                Op::Test { comparison, to, a, b } => {
                    memory[to.index()] = comparison.holds(read(a), read(b)).into();
                }
                Op::Neighbour { to, of, forward } if self.ring.out.is_empty() => {
                    memory[to.index()] = self.ring.along(read(of) as u32, 1, forward).into();
                }
                Op::Fork(site) => {
                    let site = &code.forks[site as usize];
                    let ForkKind::Even(list) = site.kind else { break };
                    let Some(random) = observer.dice() else { break };
                    let (first, last) = (read(list.first), read(list.last));
                    let Some(count) = last.abs_diff(first).checked_add(1) else { break };
                    if list.stored || last < first {
                        break;
                    }
                    memory[site.to.index()] = first.wrapping_add_unsigned(random.below(count));
                }
                Op::Index { to, item, list, .. } => {
                    let (item, first) = (read(item), read(list.first));
                    if list.stored || item < first || item > read(list.last) {
                        break;
                    }
                    memory[to.index()] = item.saturating_sub(first);
                }
                Op::Find { to, item, list } if !list.stored => {
                    let (item, first) = (read(item), read(list.first));
                    let is_in = first <= item && item <= read(list.last);
                    memory[to.index()] = if is_in { item.saturating_sub(first) } else { -1 };
                }
                Op::Deck(deck, DeckOp::Count { to, card }) => {
                    let Deck { kinds, base, .. } = &code.decks[deck.number as usize];
                    let Some(place) = kinds.place_in_range(read(card)) else { break };
                    memory[to.index()] = memory[base + read(deck.player) as usize * stride + place];
                }
                Op::Jump(target) => next = target.0 as usize,
                Op::JumpIf { comparison, a, b, target } => {
                    if comparison.holds(read(a), read(b)) {
                        // Keeps this a branch, which is predicted. As a select it would make
                        // every later instruction wait for the comparison.
                        std::hint::cold_path();
                        next = target.0 as usize;
                    }
                }
                Op::Switch { value, table } => {
                    let switch = &code.switches[table as usize];
                    let offset = read(value).wrapping_sub(switch.lowest) as u64;
                    let entry = usize::try_from(offset).ok().and_then(|at| switch.targets.get(at));
                    if let Some(Some(target)) = entry {
                        next = target.0 as usize;
                    } else if let Op::Jump(target) = ops[next] {
                        next = target.0 as usize;
                    }
                }
                Op::Loop { .. } if fuel < 0 => break,
                Op::Loop { counter, last, target } => {
                    if read(counter) < read(last) {
                        memory[counter.index()] += 1;
                        next = target.0 as usize;
                    }
                }
                _ => break,
            }
            (at, fuel) = (next, fuel - 1);
            if ONCE {
                break;
            }
        }
        (self.at, self.fuel) = (at, fuel);
    }
}
