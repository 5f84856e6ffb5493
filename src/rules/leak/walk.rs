//! The walk's state, and its way through expressions.

use std::mem;

use super::fact::{Fact, Home, Origin, ValueId};
use super::finding::Leak;
use crate::collections::Map;
use crate::error::{Cause, Error, Result};
use crate::limits::{CALL_NESTING, Limit, PROGRAM_SIZE};
use crate::rules::program::{
    BagDefinition, Clause, List, ListKind, Node, NodeKind, Place, Program, Storage, Supply,
};
use crate::source::Span;

const MOST_WARNINGS: usize = 10;
/// A loop may be walked more than once, so the walk may meet more parts than the compiler does.
const MOST_PARTS: usize = 8 * PROGRAM_SIZE;

/// A local's value, and how many conditions were open where it was declared.
#[derive(Clone, Default)]
pub(super) struct Binding<'p> {
    pub(super) fact: Fact<'p>,
    pub(super) depth: usize,
}

pub(super) struct Walk<'p> {
    pub(super) program: &'p Program,
    decks: Vec<&'p BagDefinition>,
    pub(super) locals: Vec<Binding<'p>>,
    pub(super) me: ValueId,
    ids: usize,
    neighbours: Map<(ValueId, bool), ValueId>,
    /// What decides whether play gets here, from the outermost in.
    pub(super) conditions: Vec<Fact<'p>>,
    /// The values that a player, or everyone, has been shown on the way here.
    pub(super) revealed: Vec<(ValueId, Option<ValueId>)>,
    /// The secrets of which anything has been shown in this turn.
    pub(super) shown: Vec<&'p str>,
    /// What the function in hand returns, and how many conditions were open at its call.
    pub(super) call: Binding<'p>,
    /// The least depth of any local whose audience has shrunk, since a loop last asked.
    pub(super) shrunk_at: usize,
    pub(super) in_secret: Option<&'p str>,
    pub(super) choices: usize,
    pub(super) has_chosen_secretly: bool,
    parts: usize,
    nesting: usize,
    pub(super) warnings: Vec<Error>,
}

impl<'p> Walk<'p> {
    pub(super) fn new(program: &'p Program) -> Self {
        Self {
            program,
            decks: program.decks().collect(),
            locals: vec![Binding::default(); program.locals.len()],
            me: 0,
            ids: 0,
            neighbours: Map::default(),
            conditions: Vec::new(),
            revealed: Vec::new(),
            shown: Vec::new(),
            call: Binding::default(),
            shrunk_at: usize::MAX,
            in_secret: None,
            choices: 0,
            has_chosen_secretly: false,
            parts: 0,
            nesting: 0,
            warnings: Vec::new(),
        }
    }

    /// `setup` or `turn`.
    pub(super) fn body(&mut self, body: &'p Node) -> Result<()> {
        self.has_chosen_secretly = false;
        self.shown.clear();
        self.value(body).map(drop)
    }

    pub(super) fn warn(&mut self, leak: Leak, span: Span) {
        let is_new = self.warnings.iter().all(|given| given.span() != Some(span));
        if is_new && self.warnings.len() < MOST_WARNINGS {
            self.warnings.push(leak.at(span));
        }
    }

    /// The value's id, which is a new one if it had none.
    pub(super) fn id(&mut self, fact: &Fact<'p>) -> ValueId {
        fact.id.unwrap_or_else(|| {
            self.ids += 1;
            self.ids
        })
    }

    pub(super) fn player(&mut self, node: &'p Node) -> Result<ValueId> {
        self.value(node).map(|fact| self.id(&fact))
    }

    pub(super) fn bind(&mut self, local: usize, fact: Fact<'p>) {
        let fact = Fact { id: Some(self.id(&fact)), ..fact };
        self.locals[local] = Binding { fact, depth: self.conditions.len() };
    }

    /// Walks what happens only under a condition. Whatever it shows may not have been shown after it.
    pub(super) fn under(
        &mut self,
        condition: Fact<'p>,
        body: impl FnOnce(&mut Self) -> Result<Fact<'p>>,
    ) -> Result<Fact<'p>> {
        let revealed = self.revealed.len();
        self.conditions.push(condition);
        let value = body(self)?;
        self.revealed.truncate(revealed);
        Ok(value.join(self.conditions.pop().unwrap_or_default()))
    }

    /// The same for a loop, which is walked until no local from outside it becomes more hidden.
    pub(super) fn repeated(
        &mut self,
        count: Fact<'p>,
        body: &mut dyn FnMut(&mut Self) -> Result<Fact<'p>>,
    ) -> Result<Fact<'p>> {
        let mut outer = self.shrunk_at;
        loop {
            self.shrunk_at = usize::MAX;
            let value = self.under(count.clone(), &mut *body)?;
            outer = outer.min(self.shrunk_at);
            if mem::replace(&mut self.shrunk_at, outer) > self.conditions.len() {
                return Ok(value);
            }
        }
    }

    /// Gives the body's value, joined with all that decides how often it runs.
    pub(super) fn clauses(
        &mut self,
        clauses: &'p [Clause],
        body: &mut dyn FnMut(&mut Self) -> Result<Fact<'p>>,
    ) -> Result<Fact<'p>> {
        let Some((first, rest)) = clauses.split_first() else { return body(self) };
        self.deeper(Span::default(), |walk| match first {
            Clause::If(condition) => {
                let condition = walk.value(condition)?;
                walk.under(condition, |walk| walk.clauses(rest, body))
            }
            Clause::For(local, list) => {
                let items = walk.list(list)?;
                walk.repeated(items.clone(), &mut |walk| {
                    walk.bind(*local, items.clone());
                    walk.clauses(rest, body)
                })
            }
        })
    }

    pub(super) fn all(&mut self, nodes: impl IntoIterator<Item = &'p Node>) -> Result<Fact<'p>> {
        nodes.into_iter().try_fold(Fact::default(), |all, node| Ok(all.join(self.value(node)?)))
    }

    /// Keeps the walk within the limits that the compiler has.
    fn deeper(
        &mut self,
        span: Span,
        part: impl FnOnce(&mut Self) -> Result<Fact<'p>>,
    ) -> Result<Fact<'p>> {
        self.parts += 1 + (self.revealed.len() + self.shown.len()) / 64;
        self.nesting += 1;
        match (self.parts > MOST_PARTS, self.nesting > CALL_NESTING) {
            (true, _) => Err(Limit::ProgramSize.at(span)),
            (_, true) => Err(Limit::CallNesting.at(span)),
            _ => part(self).inspect(|_| self.nesting -= 1),
        }
    }

    pub(super) fn value(&mut self, node: &'p Node) -> Result<Fact<'p>> {
        self.deeper(node.span, |walk| walk.value_of_kind(node))
    }

    fn value_of_kind(&mut self, node: &'p Node) -> Result<Fact<'p>> {
        match &*node.kind {
            NodeKind::Literal(_) | NodeKind::Constant(_) | NodeKind::Seated => Ok(Fact::default()),
            NodeKind::Me => Ok(Fact { id: Some(self.me), ..Fact::default() }),
            NodeKind::Neighbour { of, forward } => {
                let of = self.value(of)?;
                let (key, new) = ((self.id(&of), *forward), self.id(&Fact::default()));
                let id = *self.neighbours.entry(key).or_insert(new);
                Ok(Fact { id: Some(id), taint: of.taint, ..Fact::default() })
            }
            NodeKind::Read(place) => self.read(place, node.span),

            NodeKind::Arithmetic(first, rest) => {
                self.all([first].into_iter().chain(rest.iter().map(|(_, node)| node)))
            }
            NodeKind::Abs(inner) | NodeKind::Not(inner) => self.all([inner]),
            NodeKind::Compare(_, left, right) => {
                let (left, right) = (self.value(left)?, self.value(right)?);
                let origin = left.origin.filter(|_| right.taint.is_none() && right.home.is_none());
                Ok(Fact { origin, ..left.join(right) })
            }
            NodeKind::Logic { parts, .. } => self.all(parts),
            NodeKind::In(item, list) => Ok(self.value(item)?.join(self.list(list)?)),
            NodeKind::Aggregate(_, item, clauses) => {
                self.clauses(clauses, &mut |it| it.value(item))
            }

            NodeKind::Dice { .. } | NodeKind::RollDie(_) => Ok(self.rolled(node.span)),
            NodeKind::RollList(list) => self.list(list).map(|_| self.rolled(node.span)),
            NodeKind::Chance(hits, tries) => {
                self.all([hits, tries]).map(|_| self.rolled(node.span))
            }
            NodeKind::Draw(deck) => self.drawn(deck),
            NodeKind::Several(supply, count) => {
                self.value(count)?;
                match supply {
                    Supply::Deck(deck) => self.drawn(deck),
                    Supply::Die(_) | Supply::List(_) => Ok(self.rolled(node.span)),
                }
            }
            NodeKind::Size(node, card) => {
                let owner = match &*node.kind {
                    NodeKind::Read(Place { storage: Storage::Deck(owner, _), .. }) => {
                        self.all(owner)?
                    }
                    _ => Fact::default(),
                };
                let deck = self.value(node)?;
                let is_seen = card.is_none() && matches!(deck.home, Some(Home::Secret(..)));
                self.all(card).map(|card| if is_seen { card.join(owner) } else { card.join(deck) })
            }
            NodeKind::Take(deck, cards) => {
                let deck = self.value(deck)?;
                let taken = cards.as_ref().map_or(Ok(deck.clone()), |it| self.value(it))?;
                deck.home.inspect(|&home| self.change(home, &taken));
                Ok(Fact { home: None, ..taken })
            }

            NodeKind::If(branches, otherwise) => {
                let (mut conditions, mut value) = (Fact::default(), Fact::default());
                for (condition, body) in branches {
                    let condition = self.value(condition)?;
                    conditions = Fact { origin: condition.origin, ..conditions.join(condition) };
                    value = value.join(self.under(conditions.clone(), |it| it.value(body))?);
                }
                Ok(value.join(self.under(conditions, |it| it.all(otherwise))?))
            }
            NodeKind::Match(subject, arms) => {
                let subject = self.value(subject)?;
                arms.iter().try_fold(Fact::default(), |value, arm| {
                    Ok(value.join(self.under(subject.clone(), |it| it.value(&arm.body))?))
                })
            }
            NodeKind::Block(nodes) => {
                nodes.iter().try_fold(Fact::default(), |_, it| self.value(it))
            }
            NodeKind::Call(function, arguments) => self.call(*function, arguments),
            NodeKind::Statement(it) => self.statement(it, node.span).map(|()| Fact::default()),
        }
    }

    fn call(&mut self, function: usize, arguments: &'p [Node]) -> Result<Fact<'p>> {
        let function = &self.program.functions[function];
        let values: Vec<_> = arguments.iter().map(|it| self.value(it)).collect::<Result<_>>()?;
        function.parameters.iter().zip(values).for_each(|(&local, value)| self.bind(local, value));
        let own = Binding { fact: Fact::default(), depth: self.conditions.len() };
        let outer = mem::replace(&mut self.call, own);
        let value = self.value(&function.body)?;
        let returned = mem::replace(&mut self.call, outer).fact;
        Ok(if function.has_return { value.join(returned) } else { Fact { home: None, ..value } })
    }

    /// The result of a roll that is seen is no secret, whatever its faces depended on.
    fn rolled(&self, span: Span) -> Fact<'p> {
        let open = Fact { origin: Some(Origin::OpenChance), ..Fact::default() };
        self.in_secret.map_or(open, |secret| Fact::hidden(secret, span, None))
    }

    fn drawn(&mut self, node: &'p Node) -> Result<Fact<'p>> {
        Ok(match self.value(node)?.home {
            Some(Home::Secret(name, owner)) => Fact::hidden(name, node.span, owner),
            Some(Home::Local(it)) if self.program.locals[it].is_secret => {
                Fact::hidden(&self.program.locals[it].name, node.span, None)
            }
            _ => self.rolled(node.span),
        })
    }

    pub(super) fn read(
        &mut self,
        Place { storage, indices }: &'p Place,
        span: Span,
    ) -> Result<Fact<'p>> {
        let (owner, name, is_secret) = match storage {
            &Storage::Local(local) => return self.read_local(local, indices, span),
            Storage::Constant(_) => return self.all(indices),
            &Storage::Table(it) => {
                (None, &self.program.variables[it].name, self.program.variables[it].is_secret)
            }
            Storage::Player(owner, it) => {
                let variable = &self.program.variables[*it];
                (Some(owner), &variable.name, variable.is_secret)
            }
            Storage::Deck(owner, it) => {
                (owner.as_ref(), &self.decks[*it].name, self.decks[*it].is_secret)
            }
        };
        let whose = owner.map(|owner| self.value(owner)).transpose()?;
        let owner = whose.as_ref().map(|whose| self.id(whose));
        let place = whose.unwrap_or_default().join(self.all(indices)?);
        Ok(match is_secret {
            true => Fact {
                home: Some(Home::Secret(name, owner)),
                ..Fact::hidden(name, span, owner).join(place)
            },
            false => Fact { home: Some(Home::Open), ..place },
        })
    }

    fn read_local(&mut self, local: usize, indices: &'p [Node], span: Span) -> Result<Fact<'p>> {
        let mut fact = self.locals[local].fact.clone();
        for &(_, to) in self.revealed.iter().filter(|(id, _)| Some(*id) == fact.id) {
            fact.origin = fact.origin.filter(|_| to.is_some());
            match (&mut fact.taint, to) {
                (Some(taint), Some(player)) => taint.known_to.push(player),
                (taint, _) => *taint = None,
            }
        }
        fact.taint.iter_mut().for_each(|taint| taint.span = span);
        let home = fact.home.or(Some(Home::Local(local)));
        Ok(Fact { home, ..if indices.is_empty() { fact } else { fact.join(self.all(indices)?) } })
    }

    pub(super) fn list(&mut self, list: &'p List) -> Result<Fact<'p>> {
        match &list.kind {
            ListKind::Items(items) => self.all(items),
            ListKind::Range(low, high) => self.all([low, high]),
            ListKind::Players { .. } | ListKind::Constant(_) => Ok(Fact::default()),
            ListKind::Comprehension(item, clauses) => {
                self.clauses(clauses, &mut |it| it.value(item))
            }
            ListKind::Kinds(deck) => self.value(deck).map(|_| Fact::default()),
            ListKind::Cards(deck) => self.all([deck]),
            ListKind::Extremes(deck, end) => self.all([deck, &end.figure]),
        }
    }

    /// Notes that what is kept there now depends on the value, and on what led here.
    pub(super) fn change(&mut self, home: Home<'p>, value: &Fact<'p>) {
        if let Home::Local(local) = home {
            let Binding { fact: old, depth } = self.locals[local].clone();
            let new = self.decided_since(depth).join(old.clone()).join(value.clone());
            if new.audience() < old.audience() {
                self.shrunk_at = self.shrunk_at.min(depth);
            }
            self.locals[local].fact = Fact { id: Some(self.id(&new)), ..new };
        }
    }

    /// The conditions from that depth in, together.
    pub(super) fn decided_since(&self, depth: usize) -> Fact<'p> {
        self.conditions.iter().skip(depth).cloned().fold(Fact::default(), Fact::join)
    }
}
