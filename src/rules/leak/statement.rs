//! The walk's way through statements, which is where leaks are found.

use std::mem;

use super::fact::{Fact, Home, Origin, ValueId};
use super::finding::Leak;
use super::walk::Walk;
use crate::error::{Cause, Result};
use crate::rules::program::{
    Choice, Clause, Exhibit, Initial, ListKind, Node, NodeKind, Options, Place, Statement, Storage,
};
use crate::source::Span;

impl<'p> Walk<'p> {
    pub(super) fn statement(&mut self, statement: &'p Statement, span: Span) -> Result<()> {
        match statement {
            Statement::Let(local, value) => self.declare(*local, span, |it| it.value(value))?,
            Statement::LetArray(local, _, initial) => {
                self.declare(*local, span, |it| match initial {
                    Initial::Value(value) => it.all([value]),
                    Initial::List(list) => it.list(list),
                })?;
            }
            Statement::Assign(place, operator, value) => {
                let target = self.read(place, span)?;
                // To assign to a parameter leaves the caller's variable alone.
                let home = match place.storage {
                    Storage::Local(local) => Some(Home::Local(local)),
                    _ => target.home,
                };
                if let Some(home) = home.filter(|_| operator.is_none() && is_mark(value)) {
                    self.mark(home, place, span)?;
                }
                self.store(home, target, value, true)?;
            }
            Statement::Put(deck, cards) => {
                let deck = self.value(deck)?;
                self.store(deck.home, deck, cards, false)?;
            }
            Statement::For(clauses, body) => _ = self.clauses(clauses, &mut |it| it.value(body))?,
            Statement::Repeat(times, body) => {
                let times = self.value(times)?;
                self.repeated(times, &mut |it| it.value(body))?;
            }
            Statement::Return(value) => {
                let value = self.all(value)?.join(self.decided_since(self.call.depth));
                self.call.fact = mem::take(&mut self.call.fact).join(value);
            }
            Statement::Choose(choice) => self.choose(choice, span)?,
            Statement::Show(exhibit, player) => {
                let shown = match exhibit {
                    Exhibit::Value(value) => self.value(value)?,
                    Exhibit::List(list) if let ListKind::Cards(deck) = &list.kind => {
                        self.value(deck)?
                    }
                    Exhibit::List(list) => self.list(list)?,
                };
                let player = player.as_ref().map(|player| self.player(player)).transpose()?;
                self.revealed.extend(shown.id.map(|id| (id, player)));
                self.shown.extend(shown.taint.map(|taint| taint.secret));
            }
            Statement::Record { value, player, .. }
            | Statement::Tally { amount: value, player, .. } => {
                self.all([value, player])?;
            }
            Statement::Refill(it) | Statement::Remove(it) | Statement::Win(it) => {
                _ = self.value(it)?;
            }
            Statement::Pass(player) => _ = self.all(player)?,
            Statement::WinRanked(rankings, clauses) => {
                self.clauses(clauses, &mut |it| it.all(rankings.iter().map(|it| &it.figure)))?;
            }
            Statement::Reverse | Statement::Again | Statement::End(_) => {}
        }
        Ok(())
    }

    /// Walks a value that goes straight into a place, which may be a secret of this name.
    fn for_place(
        &mut self,
        secret: Option<&'p str>,
        value: impl FnOnce(&mut Self) -> Result<Fact<'p>>,
    ) -> Result<Fact<'p>> {
        let outer = self.in_secret;
        self.in_secret = secret.or(outer);
        value(self).inspect(|_| self.in_secret = outer)
    }

    fn secret_name(&self, home: Home<'p>) -> Option<&'p str> {
        match home {
            Home::Secret(name, _) => Some(name),
            Home::Local(it) => {
                Some(&self.program.locals[it]).filter(|it| it.is_secret).map(|it| &*it.name)
            }
            Home::Open => None,
        }
    }

    fn declare(
        &mut self,
        local: usize,
        span: Span,
        value: impl FnOnce(&mut Self) -> Result<Fact<'p>>,
    ) -> Result<()> {
        let secret = self.secret_name(Home::Local(local));
        let value = Fact { home: None, ..self.for_place(secret, value)? };
        self.bind(local, secret.map_or(value, |name| Fact::hidden(name, span, None)));
        Ok(())
    }

    fn store(
        &mut self,
        home: Option<Home<'p>>,
        target: Fact<'p>,
        node: &'p Node,
        replaces: bool,
    ) -> Result<()> {
        let Some(home) = home else { return self.value(node).map(drop) };
        let secret = self.secret_name(home);
        let value = self.for_place(secret, |walk| walk.value(node))?;
        // To take a card from the table into a hand is a common move, and no slip.
        self.check_store(
            value.origin.filter(|&it| replaces || it != Origin::OpenChoice),
            home,
            node.span,
        );
        match home {
            Home::Open => self.revealed.extend(value.id.map(|id| (id, None))),
            Home::Secret(_, Some(owner)) => {
                self.revealed.extend(value.id.map(|id| (id, Some(owner))));
            }
            Home::Secret(..) | Home::Local(_) => self.change(home, &value.join(target)),
        }
        Ok(())
    }

    /// Warns if the result of a fork is kept where more players see it than saw the fork, or fewer.
    fn check_store(&mut self, origin: Option<Origin>, home: Home<'p>, span: Span) {
        match (origin, self.secret_name(home), home) {
            (Some(Origin::OpenChance), Some(name), _) => {
                self.warn(Leak::SeenChance(name.to_owned()), span);
            }
            (Some(Origin::OpenChoice), Some(name), _) => {
                self.warn(Leak::SeenChoice(name.to_owned()), span);
            }
            (Some(Origin::FirstSecretChoice(made)), _, Home::Open) if made == self.choices => {
                self.warn(Leak::OpenStore, span);
            }
            _ => {}
        }
    }

    /// A mark keeps a result too: by which cell gets it, whose, or whether any does.
    fn mark(&mut self, home: Home<'p>, place: &'p Place, span: Span) -> Result<()> {
        let mut origins = Vec::from_iter(self.conditions.last().and_then(|it| it.origin));
        for index in &place.indices {
            origins.extend(self.value(index)?.origin);
        }
        // To pick a player openly and change their secret is a common move.
        if let Storage::Player(owner, _) = &place.storage {
            origins.extend(self.value(owner)?.origin.filter(|&it| it != Origin::OpenChoice));
        }
        origins.into_iter().for_each(|origin| self.check_store(Some(origin), home, span));
        Ok(())
    }

    fn choose(&mut self, choice: &'p Choice, span: Span) -> Result<()> {
        let chooser = self.player(&choice.chooser)?;
        let (offered, locals) = self.offered(&choice.options)?;
        if let Some(taint) =
            offered.hidden_from(chooser).filter(|it| !self.shown.contains(&it.secret))
        {
            self.warn(Leak::Options(taint.secret.to_owned()), taint.span);
        }
        locals.iter().for_each(|&local| self.bind(local, Fact::default()));
        self.check_strategies(choice, chooser, &locals)?;

        self.choices += 1;
        let is_first = choice.is_secret && !mem::replace(&mut self.has_chosen_secretly, true);
        let chosen = |walk: &Self, local: usize| match choice.is_secret {
            true => Fact {
                origin: is_first.then_some(Origin::FirstSecretChoice(walk.choices)),
                ..Fact::hidden(&walk.program.locals[local].name, span, Some(chooser))
            },
            false => Fact { origin: Some(Origin::OpenChoice), ..Fact::default() },
        };
        locals.iter().for_each(|&local| self.bind(local, chosen(self, local)));
        match &choice.options {
            Options::Labelled(option, offers) => {
                let chosen = chosen(self, *option);
                offers.iter().try_for_each(|offer| {
                    self.under(chosen.clone(), |it| it.value(&offer.body)).map(drop)
                })
            }
            Options::Values(_) | Options::Parts { .. } => Ok(()),
        }
    }

    /// What decides the options, and the locals that the chosen one goes into.
    fn offered(&mut self, options: &'p Options) -> Result<(Fact<'p>, Vec<usize>)> {
        Ok(match options {
            Options::Labelled(option, offers) => (
                self.all(offers.iter().filter_map(|offer| offer.condition.as_ref()))?,
                vec![*option],
            ),
            Options::Values(clauses) => {
                let local = |clause: &Clause| {
                    if let Clause::For(local, _) = clause { Some(*local) } else { None }
                };
                let offered = self.clauses(clauses, &mut |_| Ok(Fact::default()))?;
                (offered, clauses.iter().filter_map(local).collect())
            }
            Options::Parts { part, deck, condition } => {
                self.bind(*part, Fact::default());
                (self.all([deck].into_iter().chain(condition))?, vec![*part])
            }
        })
    }

    fn check_strategies(
        &mut self,
        choice: &'p Choice,
        chooser: ValueId,
        own: &[usize],
    ) -> Result<()> {
        let (mover, context) = (mem::replace(&mut self.me, chooser), self.decided_since(0));
        // Under a hidden condition, even a loop's counter tells something of it.
        let outer = context.hidden_from(chooser).map(|_| self.locals.clone());
        for (_, local) in self
            .locals
            .iter_mut()
            .enumerate()
            .filter(|(it, _)| outer.is_some() && !own.contains(it))
        {
            local.fact.taint = local.fact.clone().join(context.clone()).taint;
        }
        for line in self.program.choices[choice.site].strategies.iter().flat_map(|it| &it.lines) {
            if let Some(taint) =
                self.all(line.guard.iter().chain([&line.test]))?.hidden_from(chooser)
            {
                let has_it = |part: &Node| part.span.range().contains(&taint.span.range().start);
                let is_in_line = line.guard.iter().chain([&line.test]).any(has_it);
                let span = if is_in_line { taint.span } else { line.test.span };
                return Err(Leak::Cheat(taint.secret.to_owned()).at(span));
            }
        }
        self.me = mover;
        outer.into_iter().for_each(|locals| self.locals = locals);
        Ok(())
    }
}

/// Whether it is a fixed value, and not the 0 or `false` that clears a variable.
fn is_mark(value: &Node) -> bool {
    matches!(*value.kind, NodeKind::Literal(..=-1 | 1..) | NodeKind::Constant(_))
}
