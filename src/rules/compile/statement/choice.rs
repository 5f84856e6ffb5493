//! Choices, and the strategies that narrow their options.
//!
//! The options are offered first. Then, if the chooser follows a strategy, its lines run in place,
//! where they can read the locals. Only after that comes the fork.

use std::sync::Arc;

use crate::error::Result;
use crate::rules::code::deck::{DeckOp, DeckRef};
use crate::rules::code::{ForkKind, Items, Label, Offers, Op, Slot, StrategyOp, Switch};
use crate::rules::compile::compiler::{Binding, Compiler};
use crate::rules::program::operator::Comparison;
use crate::rules::program::types::Sort;
use crate::rules::program::{
    AppliedStrategy, Choice, Clause, ListKind, Node, NodeKind, Offer, Options, Preference,
};

/// Makes the choice's own locals stand for the values in its registers.
type BindOption<'b, 'p> = &'b dyn Fn(&mut Compiler<'p>) -> Result<()>;

/// Who chooses, and the strategies that they may follow.
#[derive(Clone, Copy)]
struct Chooser<'p> {
    player: Slot,
    is_secret: bool,
    strategies: &'p [AppliedStrategy],
}

impl<'p> Compiler<'p> {
    pub(in crate::rules::compile) fn choose(
        &mut self,
        Choice { chooser, is_secret, options, site }: &Choice,
    ) -> Result<()> {
        let player = match *chooser.kind {
            NodeKind::Me => Slot::ME,
            _ => self.lasting_value(chooser)?,
        };
        let chooser = Chooser {
            player,
            is_secret: *is_secret,
            strategies: &self.program.choices[*site].strategies,
        };
        match options {
            Options::Labelled(option, offers) => self.choose_label(chooser, *option, offers),
            Options::Values(clauses) => self.choose_values(chooser, clauses),
            Options::Parts { part, deck, condition } => {
                self.choose_part(chooser, *part, deck, condition.as_ref())
            }
        }
    }

    /// Offers the number of each option whose condition holds, forks, and jumps to the chosen one.
    fn choose_label(
        &mut self,
        chooser: Chooser<'p>,
        option: usize,
        offers: &[Offer],
    ) -> Result<()> {
        let start = self.next_instruction();
        for (number, offer) in (0..).zip(offers) {
            let number = self.constant(number);
            self.offer_if(offer.condition.as_ref(), number)?;
        }
        let labels =
            Offers::Labels(offers.iter().map(|offer| self.option_label(&offer.label)).collect());
        let (chosen, unused) = (self.register()?, self.register()?);
        let bind = |compiler: &mut Self| compiler.bind(option, chosen);
        self.decide(chooser, (labels, Some(start)), chosen, vec![Sort::Number], &bind)?;
        let starts: Vec<Label> = offers.iter().map(|_| self.label()).collect();
        let targets = starts.iter().copied().map(Some).collect();
        self.switch(chosen, Switch { lowest: 0, targets })?;
        self.arms(starts.into_iter().zip(offers.iter().map(|offer| &offer.body)), unused)
    }

    fn option_label(&mut self, label: &Arc<str>) -> u32 {
        *self.option_labels.entry(label.clone()).or_insert_with(|| {
            self.code.option_labels.push(label.clone());
            self.code.option_labels.len() as u32 - 1
        })
    }

    fn offer_if(&mut self, condition: Option<&Node>, value: Slot) -> Result<()> {
        self.only_if(condition, |compiler| {
            compiler.emit(Op::Offer(value));
            Ok(())
        })
    }

    /// Offers each setting of the clauses' locals, forks, and binds the locals to the chosen one.
    fn choose_values(&mut self, chooser: Chooser<'p>, clauses: &[Clause]) -> Result<()> {
        let (mut locals, mut sorts, mut may_repeat) = (Vec::new(), Vec::new(), false);
        for clause in clauses {
            let Clause::For(local, list) = clause else { continue };
            locals.push(*local);
            sorts.push(self.sort(list.item));
            may_repeat |= match list.kind {
                ListKind::Range(..) | ListKind::Players { .. } | ListKind::Kinds(_) => false,
                ListKind::Constant(number) => self.lists[number].stored,
                _ => true,
            };
        }
        let start = self.scope(self.span, |compiler| compiler.offer_settings(clauses, &locals))?;
        let offers = (Offers::Values { may_repeat }, (!may_repeat).then_some(start));
        let chosen: Vec<Slot> = locals.iter().map(|_| self.register()).collect::<Result<_>>()?;
        self.decide(chooser, offers, chosen[0], sorts, &|compiler| {
            locals.iter().zip(&chosen).try_for_each(|(&local, &value)| compiler.bind(local, value))
        })
    }

    /// Offers the locals at each setting of the clauses, and gives where that listing starts.
    fn offer_settings(&mut self, clauses: &[Clause], locals: &[usize]) -> Result<u32> {
        let [Clause::For(first, list), rest @ ..] = clauses else {
            unreachable!("the parser starts these clauses with a `for`")
        };
        let (before, marks) = (self.next_instruction(), self.stack_marks.len());
        let items = self.list(list)?;
        // The first list may roll, so the listing starts after it. But a list on the stack is popped
        // by the listing, which must then push it too. Such a list never rolls.
        let start = if self.stack_marks.len() > marks { before } else { self.next_instruction() };
        self.for_each(items, |compiler, item| {
            compiler.bind(*first, item)?;
            compiler.clauses(rest, &mut |compiler| {
                for &local in locals {
                    if let Binding::Value(value) = compiler.locals[local] {
                        compiler.emit(Op::Offer(value));
                    }
                }
                Ok(())
            })
        })?;
        Ok(start)
    }

    /// Offers the number of each part of the deck, forks, and moves the chosen part to the local.
    fn choose_part(
        &mut self,
        chooser: Chooser<'p>,
        local: usize,
        deck: &Node,
        condition: Option<&Node>,
    ) -> Result<()> {
        let mut deck = self.deck(deck)?;
        if deck.player == Slot::ME && chooser.player != Slot::ME {
            deck.player = self.register().map(|mover| self.copy(mover, Slot::ME))?;
        }
        let (part, chosen) = (self.local_deck(self.kinds_in(deck))?, self.register()?);
        self.bind_deck(local, part);
        let offers = (Offers::Parts(deck), Some(self.next_instruction()));
        self.scope(self.span, |compiler| {
            let (first, last) = (compiler.constant(0), compiler.register()?);
            compiler.emit(Op::Deck(deck, DeckOp::LastPart { to: last }));
            compiler.for_each(Items { first, last, stored: false }, |compiler, number| {
                if condition.is_some() {
                    compiler.emit(Op::Deck(part, DeckOp::PartOf(deck, number)));
                }
                compiler.offer_if(condition, number)
            })
        })?;
        self.decide(chooser, offers, chosen, vec![Sort::Number], &|compiler| {
            compiler.emit(Op::Deck(part, DeckOp::PartOf(deck, chosen)));
            Ok(())
        })?;
        self.emit(Op::Deck(deck, DeckOp::TakeAll(part)));
        Ok(())
    }

    /// Narrows the options that have been offered, forks, and binds the chosen one.
    fn decide(
        &mut self,
        chooser: Chooser<'p>,
        (offers, listed_from): (Offers, Option<u32>),
        to: Slot,
        sorts: Vec<Sort>,
        bind: BindOption<'_, 'p>,
    ) -> Result<()> {
        if !chooser.strategies.is_empty() {
            self.scope(self.span, |compiler| compiler.narrow(chooser, bind))?;
        }
        self.fork(
            ForkKind::Choice { chooser: chooser.player, offers, listed_from },
            chooser.is_secret,
            to,
            sorts,
        );
        bind(self)
    }

    fn narrow(
        &mut self,
        Chooser { player, strategies, .. }: Chooser<'p>,
        bind: BindOption<'_, 'p>,
    ) -> Result<()> {
        let (followed, zero, done) = (self.register()?, self.constant(0), self.label());
        self.emit(Op::Strategy(StrategyOp::Find { to: followed, player }));
        self.jump_when(Comparison::LESS, followed, zero, done);
        self.acting_as(player, |compiler| {
            for strategy in strategies {
                let (number, other) = (compiler.constant(strategy.number as i64), compiler.label());
                compiler.jump_when(Comparison::UNEQUAL, followed, number, other);
                compiler.scope(compiler.span, |compiler| compiler.follow(strategy, bind))?;
                compiler.place_label(other);
            }
            Ok(())
        })?;
        self.place_label(done);
        Ok(())
    }

    /// Compiles `body` with the player as `me`.
    fn acting_as(
        &mut self,
        player: Slot,
        body: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        if player == Slot::ME {
            return body(self);
        }
        let (mover, locals) = (self.register()?, self.locals.clone());
        self.grow(locals.len() / 16)?;
        self.copy(mover, Slot::ME);
        // A local that was given `me` is only another name for that register, and must not change.
        for binding in &mut self.locals {
            if let Binding::Value(slot) | Binding::Deck(DeckRef { player: slot, .. }) = binding
                && *slot == Slot::ME
            {
                *slot = mover;
            }
        }
        self.emit(Op::Strategy(StrategyOp::ActAs(player)));
        body(self)?;
        self.emit(Op::Strategy(StrategyOp::ActAs(mover)));
        self.locals = locals;
        Ok(())
    }

    fn follow(&mut self, strategy: &AppliedStrategy, bind: BindOption<'_, 'p>) -> Result<()> {
        for (number, &local) in (0..).zip(&strategy.parameters) {
            let to = self.register()?;
            self.emit(Op::Strategy(StrategyOp::Argument { to, number }));
            self.locals[local] = Binding::Value(to);
        }
        let line = |line: &Preference<Node>| self.scope(line.test.span, |it| it.prefer(line, bind));
        strategy.lines.iter().try_for_each(line)
    }

    /// A condition gives the same score to each option for which it holds, and none to the rest.
    fn prefer(&mut self, line: &Preference<Node>, bind: BindOption<'_, 'p>) -> Result<()> {
        // A strategy has no fork of its own, so the next one is the choice.
        let site = self.code.forks.len() as u32;
        let options =
            self.pushed_by(Op::Strategy(StrategyOp::PushCandidates { site }), self.span)?;
        self.for_each(options, |compiler, option| {
            compiler.emit(Op::Strategy(StrategyOp::Consider { option, site }));
            bind(compiler)?;
            let conditions = line.guard.iter().chain(line.highest.is_none().then_some(&line.test));
            compiler.only_if(conditions, |compiler| {
                let score = match line.highest {
                    Some(_) => compiler.value_for_now(&line.test)?,
                    None => compiler.constant(0),
                };
                compiler.emit(Op::Strategy(StrategyOp::Rate { option, score }));
                Ok(())
            })
        })?;
        self.emit(Op::Strategy(StrategyOp::Narrow { highest: line.highest != Some(false) }));
        Ok(())
    }
}
