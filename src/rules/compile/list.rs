//! Lists, and the loops over them.

use super::compiler::Compiler;
use crate::error::Result;
use crate::rules::code::deck::DeckOp;
use crate::rules::code::{Failure, Items, Op, Slot};
use crate::rules::program::operator::{Arithmetic, Comparison};
use crate::rules::program::{Aggregate, Clause, List, ListKind, Node};
use crate::source::Span;

/// Compiles what happens for one item.
type Body<'b, 'p> = &'b mut dyn FnMut(&mut Compiler<'p>) -> Result<()>;

impl<'p> Compiler<'p> {
    /// The items, fixed until the end of the scope.
    pub(super) fn list(&mut self, list: &List) -> Result<Items> {
        match &list.kind {
            ListKind::Constant(number) => Ok(self.lists[*number]),
            ListKind::Range(low, high) => Ok(Items {
                first: self.lasting_value(low)?,
                last: self.lasting_value(high)?,
                stored: false,
            }),
            &ListKind::Players { with_me } => {
                self.pushed_by(Op::PushPlayers { with_me }, self.span)
            }
            ListKind::Items(nodes) => match self.literal_items(list) {
                Some(values) => self.constant_list(&values),
                None => {
                    self.stack_list(|compiler| nodes.iter().try_for_each(|it| compiler.push(it)))
                }
            },
            ListKind::Comprehension(item, clauses) => {
                self.stack_list(|compiler| compiler.push_each(item, clauses))
            }
            ListKind::Kinds(deck) => self.deck(deck).map(|deck| self.kinds_in(deck).list),
            ListKind::Cards(deck) => {
                let op = Op::Deck(self.deck(deck)?, DeckOp::PushCards);
                self.pushed_by(op, list.span)
            }
            ListKind::Extremes(deck, end) => {
                let (deck, count) = (self.deck(deck)?, self.value_for_now(&end.figure)?);
                self.pushed_by(
                    Op::Deck(deck, DeckOp::PushExtremes { count, highest: end.highest }),
                    list.span,
                )
            }
        }
    }

    /// The items, if each is a literal or a named constant.
    pub(super) fn literal_items(&self, list: &List) -> Option<Vec<i64>> {
        let ListKind::Items(nodes) = &list.kind else { return None };
        nodes.iter().map(|node| self.literal_value(node)).collect()
    }

    fn push(&mut self, node: &Node) -> Result<()> {
        self.scope(node.span, |compiler| {
            let item = compiler.value_for_now(node)?;
            compiler.emit(Op::Push(item));
            Ok(())
        })
    }

    /// Pushes the item for each setting of the clauses' locals.
    ///
    /// A list that a `for` runs through may lie on the stack too, under the items. It is cut out
    /// afterwards, so that they join those pushed before it.
    fn push_each(&mut self, item: &Node, clauses: &[Clause]) -> Result<()> {
        self.scope(self.span, |compiler| match clauses.split_first() {
            None => compiler.push(item),
            Some((Clause::If(condition), rest)) => {
                compiler.only_if([condition], |compiler| compiler.push_each(item, rest))
            }
            Some((Clause::For(local, list), rest)) => {
                let marks = compiler.stack_marks.len();
                let items = compiler.list(list)?;
                let start = compiler.stack_marks.get(marks).copied();
                let end = start.map(|_| compiler.push_stack_mark()).transpose()?;
                compiler.for_each(items, |compiler, value| {
                    compiler.bind(*local, value)?;
                    compiler.push_each(item, rest)
                })?;
                compiler.stack_marks.truncate(marks);
                start
                    .zip(end)
                    .into_iter()
                    .for_each(|(start, end)| compiler.emit(Op::Cut { start, end }));
                Ok(())
            }
        })
    }

    /// Compiles `body` to be run only if all the conditions hold.
    pub(super) fn only_if<'n>(
        &mut self,
        conditions: impl IntoIterator<Item = &'n Node>,
        body: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let skip = self.label();
        conditions.into_iter().try_for_each(|condition| self.jump_if(condition, false, skip))?;
        body(self)?;
        self.place_label(skip);
        Ok(())
    }

    /// The list of what one instruction, which comes from the text at `span`, puts on the stack.
    pub(super) fn pushed_by(&mut self, op: Op, span: Span) -> Result<Items> {
        self.stack_list(|compiler| {
            compiler.scope(span, |compiler| {
                compiler.emit(op);
                Ok(())
            })
        })
    }

    /// The list of what `push` puts on the stack.
    fn stack_list(&mut self, push: impl FnOnce(&mut Self) -> Result<()>) -> Result<Items> {
        let (first, last) = (self.push_stack_mark()?, self.register()?);
        push(self)?;
        self.emit(Op::Top { to: last, below: 1 });
        Ok(Items { first, last, stored: true })
    }

    /// Values that count upwards become a range, in which an item is found without a search.
    pub(super) fn constant_list(&mut self, values: &[i64]) -> Result<Items> {
        self.grow(values.len() / 16)?;
        let counts_up = values.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]));
        let (first, last) = match values.first().zip(values.last()) {
            None => (1, 0),
            Some((&first, &last)) if counts_up => (first, last),
            Some(_) => {
                let start = self.memory.len();
                self.memory.extend_from_slice(values);
                (start as i64, self.memory.len() as i64 - 1)
            }
        };
        Ok(Items { first: self.constant(first), last: self.constant(last), stored: !counts_up })
    }

    /// Runs `body` with each item.
    pub(super) fn for_each(
        &mut self,
        Items { first, last, stored }: Items,
        body: impl FnOnce(&mut Self, Slot) -> Result<()>,
    ) -> Result<()> {
        let (counter, top, done) = (self.register()?, self.label(), self.label());
        self.jump_when(Comparison::GREATER, first, last, done);
        self.copy(counter, first);
        self.place_label(top);
        let mut item = counter;
        if stored {
            let from = self.address(counter);
            item = self.register()?;
            self.emit(Op::Load { to: item, from });
        }
        body(self, item)?;
        self.emit(Op::Loop { counter, last, target: top });
        self.place_label(done);
        Ok(())
    }

    /// Runs `body` for each setting of the clauses' locals that passes their conditions.
    pub(super) fn clauses(&mut self, clauses: &[Clause], body: Body<'_, 'p>) -> Result<()> {
        self.scope(self.span, |compiler| match clauses.split_first() {
            None => body(compiler),
            Some((Clause::For(local, list), rest)) => {
                let items = compiler.list(list)?;
                compiler.for_each(items, |compiler, item| {
                    compiler.bind(*local, item)?;
                    compiler.clauses(rest, body)
                })
            }
            Some((Clause::If(condition), rest)) => {
                compiler.only_if([condition], |compiler| compiler.clauses(rest, body))
            }
        })
    }

    pub(super) fn aggregate(
        &mut self,
        aggregate: Aggregate,
        item: &Node,
        clauses: &[Clause],
    ) -> Result<Slot> {
        match aggregate {
            Aggregate::Sum | Aggregate::Count => {
                self.accumulate(Arithmetic::Add, 0, item, clauses, None)
            }
            Aggregate::Min => self.min_or_max(Arithmetic::Min, i64::MAX, item, clauses),
            Aggregate::Max => self.min_or_max(Arithmetic::Max, i64::MIN, item, clauses),
            Aggregate::Any => self.any_or_all(true, item, clauses),
            Aggregate::All => self.any_or_all(false, item, clauses),
        }
    }

    /// Combines the items from `start` on, and sets `met_one` if there is any.
    fn accumulate(
        &mut self,
        operator: Arithmetic,
        start: i64,
        item: &Node,
        clauses: &[Clause],
        met_one: Option<Slot>,
    ) -> Result<Slot> {
        let result = self.register()?;
        self.set(result, start);
        self.clauses(clauses, &mut |compiler| {
            let item = compiler.value_for_now(item)?;
            compiler.compute(result, operator, result, item);
            if let Some(met_one) = met_one {
                compiler.set(met_one, 1);
            }
            Ok(())
        })?;
        Ok(result)
    }

    fn min_or_max(
        &mut self,
        operator: Arithmetic,
        start: i64,
        item: &Node,
        clauses: &[Clause],
    ) -> Result<Slot> {
        let (met_one, zero, done) = (self.register()?, self.constant(0), self.label());
        self.copy(met_one, zero);
        let result = self.accumulate(operator, start, item, clauses, Some(met_one))?;
        self.jump_when(Comparison::UNEQUAL, met_one, zero, done);
        self.emit(Op::Fail(Failure::NothingToCompare));
        self.place_label(done);
        Ok(result)
    }

    /// Stops at the first item that is `wanted`, and gives that; or gives the opposite.
    fn any_or_all(&mut self, wanted: bool, item: &Node, clauses: &[Clause]) -> Result<Slot> {
        let (result, found) = (self.register()?, self.jump_target());
        self.clauses(clauses, &mut |compiler| {
            let go_on = compiler.label();
            compiler.jump_if(item, !wanted, go_on)?;
            compiler.set(result, wanted.into());
            compiler.jump_out_to(found);
            compiler.place_label(go_on);
            Ok(())
        })?;
        self.set(result, (!wanted).into());
        self.place_label(found.label);
        Ok(result)
    }
}
