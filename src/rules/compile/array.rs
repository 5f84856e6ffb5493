//! Arrays: their indices, the way to a cell, and local ones.

use std::sync::Arc;

use super::compiler::{Binding, Compiler};
use crate::error::Result;
use crate::rules::code::{Array, Axis, Items, Op, Slot};
use crate::rules::program::operator::Arithmetic;
use crate::rules::program::types::Sort;
use crate::rules::program::{Initial, List, Node};

impl Compiler<'_> {
    pub(super) fn axes(&mut self, name: Arc<str>, lists: &[Items], sorts: &[Sort]) -> Arc<[Axis]> {
        let axis = |(before, (&list, &index)): (usize, (&Items, &Sort))| {
            let others = (before, lists.len() - before - 1);
            self.code.arrays.push(Array { name: name.clone(), index, others });
            Axis { list, array: self.code.arrays.len() as u32 - 1 }
        };
        lists.iter().zip(sorts).enumerate().map(axis).collect()
    }

    /// How far the cell is from the array's first.
    pub(super) fn offset(&mut self, indices: &[Node], axes: &[Axis]) -> Result<Slot> {
        let mut offset = None;
        for (index, &axis) in indices.iter().zip(axes) {
            let along = self.offset_along(index, axis)?;
            offset = Some(match offset {
                None => along,
                Some(rows) => {
                    let (length, to) = (self.length(axis.list)?, self.register()?);
                    let start = self.compute(to, Arithmetic::Multiply, rows, length);
                    self.compute(to, Arithmetic::Add, start, along)
                }
            });
        }
        Ok(offset.unwrap_or_else(|| self.constant(0)))
    }

    fn offset_along(&mut self, index: &Node, Axis { list, array }: Axis) -> Result<Slot> {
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

    fn length(&mut self, list: Items) -> Result<Slot> {
        let (to, zero, one) = (self.register()?, self.constant(0), self.constant(1));
        let spread = self.compute(to, Arithmetic::Subtract, list.last, list.first);
        let length = self.compute(to, Arithmetic::Add, spread, one);
        Ok(self.compute(to, Arithmetic::Max, length, zero))
    }

    fn cell_count(&mut self, lists: &[Items]) -> Result<Slot> {
        let (to, mut count) = (self.register()?, self.constant(1));
        for &list in lists {
            let length = self.length(list)?;
            count = self.compute(to, Arithmetic::Multiply, count, length);
        }
        Ok(count)
    }

    pub(super) fn local_array(
        &mut self,
        local: usize,
        indices: &[List],
        initial: &Initial,
    ) -> Result<()> {
        let lists: Vec<Items> =
            indices.iter().map(|list| self.list(list)).collect::<Result<_>>()?;
        let sorts = Vec::from_iter(indices.iter().map(|list| self.sort(list.item)));
        let axes = self.axes(self.program.locals[local].name.clone(), &lists, &sorts);
        let is_secret = self.program.locals[local].is_secret;
        let fill = match (initial, &lists[..]) {
            (Initial::Value(value), &[list]) => {
                Op::Fill { value: self.value_for_now(value)?, list }
            }
            (Initial::Value(value), _) => {
                let list = Items {
                    first: self.constant(1),
                    last: self.cell_count(&lists)?,
                    stored: false,
                };
                Op::Fill { value: self.value_for_now(value)?, list }
            }
            (Initial::List(list), _) => {
                let cells = self.cell_count(&lists)?;
                let list = self.for_place(is_secret, |compiler| compiler.list(list))?;
                Op::PushList { list, cells, array: axes[0].array }
            }
        };
        let start = self.push_stack_mark()?;
        self.emit(fill);
        self.locals[local] = Binding::Array { start, axes };
        Ok(())
    }
}
