//! Variables, array cells and locals.

use super::compiler::{Binding, Compiler};
use crate::error::Result;
use crate::rules::code::{Address, Items, Op, Slot};
use crate::rules::program::operator::Arithmetic;
use crate::rules::program::{Node, Place, Storage};

/// A place with its owner and index worked out.
#[derive(Clone, Copy)]
pub(super) enum Location {
    Direct(Slot),
    Computed(Address),
}

impl Compiler<'_> {
    /// Works out whose cell it is, and which, so that it stays put through code that `assigns`.
    pub(super) fn locate(&mut self, place: &Place, assigns: bool) -> Result<Location> {
        let zero = self.constant(0);
        let (variable, player) = match &place.storage {
            Storage::Local(local) => return self.locate_local(*local, place.index.as_ref()),
            Storage::Table(variable) => (*variable, zero),
            Storage::Player(owner, variable) => {
                let assigns = assigns || place.index.as_ref().is_some_and(|index| index.assigns);
                (*variable, self.value_before(owner, assigns)?)
            }
        };
        let cells = &self.code.layout.variables[variable];
        let (base, per_player) = (Slot(cells.base as u32), cells.per_player);
        // Declared variables take the first entries of `Code::arrays`, in order.
        let offset = match place.index.as_ref().zip(cells.indices) {
            Some((index, (indices, _))) => self.offset(index, indices, variable as u32)?,
            None => zero,
        };
        Ok(match self.known(offset) {
            Some(offset) if !per_player => Location::Direct(base.plus(offset as usize)),
            _ => Location::Computed(Address { base: base.0, player, offset }),
        })
    }

    fn locate_local(&mut self, local: usize, index: Option<&Node>) -> Result<Location> {
        Ok(match (self.locals[local], index) {
            (Binding::Array { start, indices, array }, Some(index)) => {
                let (offset, address) = (self.offset(index, indices, array)?, self.register()?);
                let address = self.compute(address, Arithmetic::Add, start, offset);
                Location::Computed(self.address(address))
            }
            (Binding::Value(slot) | Binding::Array { start: slot, .. }, _) => {
                Location::Direct(slot)
            }
        })
    }

    /// The address that `slot` holds.
    pub(super) fn address(&mut self, slot: Slot) -> Address {
        Address { base: 0, player: self.constant(0), offset: slot }
    }

    fn offset(&mut self, index: &Node, list: Items, array: u32) -> Result<Slot> {
        let item = self.value_for_now(index)?;
        if let [Some(item), Some(first), Some(last)] =
            [item, list.first, list.last].map(|slot| self.known(slot))
            && !list.stored
            && (first..=last).contains(&item)
            && let Some(offset) = item.checked_sub(first)
        {
            return Ok(self.constant(offset));
        }
        let to = self.register()?;
        self.emit(Op::Index { to, item, list, array });
        Ok(to)
    }

    pub(super) fn load(&mut self, location: Location, to: Slot) -> Slot {
        match location {
            Location::Direct(slot) => slot,
            Location::Computed(from) => {
                self.emit(Op::Load { to, from });
                to
            }
        }
    }

    /// Gives a local its first value. Only one that is assigned later needs a register of its own.
    pub(super) fn bind(&mut self, local: usize, value: Slot) -> Result<()> {
        let mut slot = value;
        if self.program.locals[local].is_assigned {
            slot = self.register()?;
            self.registers[slot.index()] = true;
            self.copy(slot, value);
        }
        self.locals[local] = Binding::Value(slot);
        Ok(())
    }
}
