//! Statements.

mod choice;
mod secret;

use super::compiler::Compiler;
use super::error::CompileError;
use super::place::Location;
use crate::error::{Cause, Result};
use crate::rules::code::deck::DeckOp;
use crate::rules::code::{Items, Op, Slot};
use crate::rules::program::operator::{Arithmetic, Comparison};
use crate::rules::program::types::Sort;
use crate::rules::program::{Clause, Criterion, Local, Node, NodeKind, Place, Statement};

impl Compiler<'_> {
    pub(super) fn block(&mut self, nodes: &[Node], to: Slot) -> Result<Slot> {
        for (number, node) in (1..).zip(nodes) {
            match &*node.kind {
                // Its locals belong to the block's scope, so it gets none of its own.
                NodeKind::Statement(statement) if node.declares() => {
                    self.span = node.span;
                    self.statement(statement)?;
                }
                _ if number == nodes.len() => return self.evaluate(node, to),
                _ => self.for_effect(node)?,
            }
        }
        Ok(to)
    }

    /// Compiles the node for its effects, and drops its value.
    pub(super) fn for_effect(&mut self, node: &Node) -> Result<()> {
        let registers = self.registers.len();
        self.value_for_now(node)?;
        self.registers.truncate(registers);
        Ok(())
    }

    pub(super) fn statement(&mut self, statement: &Statement) -> Result<()> {
        let op = match statement {
            &Statement::Let(local, ref value) => {
                let Local { ty, is_secret, .. } = self.program.locals[local];
                return self.for_place(is_secret, |compiler| match compiler.is_deck(ty) {
                    true => compiler.own_deck(value).map(|deck| compiler.bind_deck(local, deck)),
                    false => compiler.lasting_value(value).and_then(|it| compiler.bind(local, it)),
                });
            }
            Statement::LetArray(local, indices, initial) => {
                return self.local_array(*local, indices, initial);
            }
            Statement::Assign(place, operator, value) => {
                return self.assign(place, *operator, value);
            }
            Statement::For(clauses, body) => {
                return self.clauses(clauses, &mut |compiler| compiler.for_effect(body));
            }
            Statement::Repeat(times, body) => {
                let items = Items {
                    first: self.constant(1),
                    last: self.lasting_value(times)?,
                    stored: false,
                };
                return self.for_each(items, |compiler, _| compiler.for_effect(body));
            }
            Statement::Return(value) => return self.leave_function(value.as_ref()),
            Statement::Choose(choice) => return self.choose(choice),
            Statement::Show(exhibit, player) => self.show(exhibit, player.as_ref())?,
            Statement::Put(deck, cards) => self.put(deck, cards)?,
            Statement::Refill(deck) => self.refill(deck)?,
            Statement::Record { label, value, player } => {
                let sort = self.sort(value.ty);
                // A position does not know which seat is which.
                if sort == Sort::Player {
                    return Err(CompileError::RecordedPlayer.at(value.span));
                }
                let (value, player) = self.pair(value, player)?;
                Op::Record { label: *label as u32, value, sort, player }
            }
            Statement::Tally { label, amount, player } => {
                let (amount, player) = self.pair(amount, player)?;
                Op::Tally { label: *label as u32, amount, player }
            }
            Statement::Reverse => Op::Reverse,
            Statement::Remove(player) => Op::Remove(self.value_for_now(player)?),
            Statement::Pass(Some(player)) => Op::Pass(self.value_for_now(player)?),
            Statement::Pass(None) => return self.pass(),
            Statement::Again if self.in_setup => Op::Begin,
            Statement::Again => Op::Again,
            Statement::Win(player) => {
                let winner = self.value_for_now(player)?;
                Op::Win(Items { first: winner, last: winner, stored: false })
            }
            Statement::WinRanked(rankings, clauses) => {
                Op::Win(self.best_players(rankings, clauses)?)
            }
            Statement::End(label) => Op::End(*label as u32),
        };
        self.emit(op);
        Ok(())
    }

    /// Passes play to the next player.
    pub(super) fn pass(&mut self) -> Result<()> {
        let next = self.register()?;
        self.emit(Op::Neighbour { to: next, of: Slot::ME, forward: true });
        self.emit(Op::Pass(next));
        Ok(())
    }

    fn assign(&mut self, place: &Place, operator: Option<Arithmetic>, value: &Node) -> Result<()> {
        if let Some(deck) = self.deck_at(place)? {
            let cards =
                self.for_place(self.is_secret_deck(deck), |compiler| compiler.deck(value))?;
            self.emit(Op::Deck(deck, DeckOp::CopyOf(cards)));
            return Ok(());
        }
        let (location, spare) = (self.locate(place, value.assigns)?, self.register()?);
        let to = match location {
            Location::Direct(slot) => slot,
            Location::Computed(_) => spare,
        };
        let from = self.for_place(self.is_secret_variable(place), |compiler| {
            let Some(operator) = operator else { return compiler.evaluate(value, to) };
            let mut old = compiler.load(location, spare);
            if value.assigns {
                old = compiler.copy(spare, old);
            }
            let change = compiler.value_for_now(value)?;
            Ok(compiler.compute(to, operator, old, change))
        })?;
        match location {
            Location::Direct(to) => _ = self.copy(to, from),
            Location::Computed(to) => self.emit(Op::Store { to, from }),
        }
        Ok(())
    }

    fn leave_function(&mut self, value: Option<&Node>) -> Result<()> {
        let call = self.calls.last().expect("the checker allows `return` only in functions");
        let (result, done) = (call.result, call.done);
        if let Some(value) = value {
            self.evaluate_into(value, result)?;
        }
        self.jump_out_to(done);
        Ok(())
    }

    /// The list of the players who tie for first.
    ///
    /// It is kept on the stack from `first` to `last`. A player who ties with the `best` figures so
    /// far is appended, and one who beats them empties the list first.
    fn best_players(&mut self, rankings: &[Criterion<Node>], clauses: &[Clause]) -> Result<Items> {
        let [Clause::For(local, list), conditions @ ..] = clauses else {
            unreachable!("the parser starts these clauses with a `for`")
        };
        let (players, zero, one) = (self.list(list)?, self.constant(0), self.constant(1));
        let (first, last) = (self.push_stack_mark()?, self.register()?);
        self.emit(Op::Fill { value: zero, list: players });
        self.compute(last, Arithmetic::Subtract, first, one);
        let best: Vec<Slot> = (rankings.iter())
            .map(|_| self.register().map(|register| self.copy(register, zero)))
            .collect::<Result<_>>()?;
        self.for_each(players, |compiler, player| {
            compiler.bind(*local, player)?;
            compiler.clauses(conditions, &mut |compiler| {
                let figures: Vec<Slot> = rankings
                    .iter()
                    .map(|rank| compiler.lasting_value(&rank.figure))
                    .collect::<Result<_>>()?;
                let [leads, ties, trails] = [(); 3].map(|()| compiler.label());
                compiler.jump_when(Comparison::LESS, last, first, leads);
                for ((ranking, &figure), &best) in rankings.iter().zip(&figures).zip(&best) {
                    let (above, below) =
                        if ranking.highest { (leads, trails) } else { (trails, leads) };
                    compiler.jump_when(Comparison::GREATER, figure, best, above);
                    compiler.jump_when(Comparison::LESS, figure, best, below);
                }
                compiler.emit(Op::Jump(ties));
                compiler.place_label(leads);
                for (&best, &figure) in best.iter().zip(&figures) {
                    compiler.copy(best, figure);
                }
                compiler.compute(last, Arithmetic::Subtract, first, one);
                compiler.place_label(ties);
                compiler.compute(last, Arithmetic::Add, last, one);
                let to = compiler.address(last);
                compiler.emit(Op::Store { to, from: player });
                compiler.place_label(trails);
                Ok(())
            })
        })?;
        Ok(Items { first, last, stored: true })
    }
}
