//! Variables, array cells and locals.

use super::compiler::{Binding, Compiler};
use crate::error::Result;
use crate::rules::code::{Address, Op, Slot};
use crate::rules::program::operator::Arithmetic;
use crate::rules::program::{Node, Place, Storage};

const NO_DECK: &str = "`deck_at` is asked first, and takes every deck";

/// A place with its owner and index worked out.
#[derive(Clone, Copy)]
pub(super) enum Location {
    Direct(Slot),
    Computed(Address),
}

impl Compiler<'_> {
    /// Works out whose cell it is, and which, so that it stays put through code that `assigns`.
    pub(super) fn locate(&mut self, place: &Place, assigns: bool) -> Result<Location> {
        let (zero, indices) = (self.constant(0), &place.indices);
        let player = match &place.storage {
            Storage::Local(local) => return self.locate_local(*local, indices),
            Storage::Player(owner, _) => {
                self.value_before(owner, assigns || indices.iter().any(|index| index.assigns))?
            }
            _ => zero,
        };
        let cells = match place.storage {
            Storage::Table(variable) | Storage::Player(_, variable) => {
                &self.code.layout.variables[variable]
            }
            Storage::Constant(table) => &self.code.tables[table],
            Storage::Local(_) | Storage::Deck(..) => unreachable!("{NO_DECK}"),
        };
        let (base, per_player, axes) =
            (Slot(cells.base as u32), cells.per_player, cells.axes.clone());
        let offset = self.offset(indices, &axes)?;
        Ok(match self.known(offset) {
            Some(offset) if !per_player => Location::Direct(base.plus(offset as usize)),
            _ => Location::Computed(Address { base: base.0, player, offset }),
        })
    }

    fn locate_local(&mut self, local: usize, indices: &[Node]) -> Result<Location> {
        Ok(match self.locals[local].clone() {
            Binding::Value(slot) => Location::Direct(slot),
            Binding::Array { start, axes } => {
                let (offset, address) = (self.offset(indices, &axes)?, self.register()?);
                let address = self.compute(address, Arithmetic::Add, start, offset);
                Location::Computed(self.address(address))
            }
            Binding::Deck(_) => unreachable!("{NO_DECK}"),
        })
    }

    /// The address that `slot` holds.
    pub(super) fn address(&mut self, slot: Slot) -> Address {
        Address { base: 0, player: self.constant(0), offset: slot }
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
