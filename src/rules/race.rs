//! Recognises a *race*: a game in which no player can see or affect another, so that each can be
//! solved alone. It takes the checked program and the values of its constants, and says yes or no.
//!
//! The method is abstract interpretation: one walk through `turn` and every function that it calls,
//! which knows a little about each value. Branches that can never be taken count too.
//!
//! A turn of a race has no choice, changes nothing on the table or in a deck there, and leaves the order
//! of play alone. And it names no player but `me`. Variables cannot hold players, so every other
//! one comes from `next`, `previous`, `everyone` or `others`. Without those, any local or argument
//! that holds a player holds `me`.
//!
//! There is one exception: a turn may name `next` if it passes to them before it does anything else.
//!
//! ```text
//! let p = next; pass to p               a race
//! let p = next; me.x += 1; pass to p    not one
//! ```
//!
//! A wrong no only costs time, and a wrong yes would give wrong figures, so what is in doubt is no
//! race. Results say whether the shortcut was taken, so even a safe change to the line between the
//! two changes some game's output.

use super::code::Layout;
use super::program::operator::Arithmetic;
use super::program::{
    Clause, Initial, List, ListKind, Node, NodeKind, Place, Program, Statement, Storage, Supply,
};

/// `constants` has the value of each of the program's constants.
///
/// The program must have compiled, since the compiler's limits are what bound this walk.
pub(super) fn is_race(program: &Program, constants: &[i64], layout: &Layout) -> bool {
    let locals = vec![AbstractValue::Unknown; program.locals.len()];
    let mut walk = RaceCheck { program, constants, layout, locals, unpassed: None };
    walk.operands(&program.turn).is_ok()
}

/// What the walk knows of a value.
#[derive(Clone, Copy, Eq, PartialEq)]
enum AbstractValue {
    Known(i64),
    /// A condition on constants. An `if` on it is settled before play, but a local that is to
    /// hold it has to be set in play.
    Decided(bool),
    Me,
    /// It may be the next player. Once a local holds them, this says which.
    Next(Option<usize>),
    /// What a variable of the table holds, or its cell at an index.
    OnTable(usize, Option<i64>),
    Unknown,
}

use AbstractValue::{Decided, Known, Me, Next, OnTable, Unknown};

struct NotARace;

type Walked<T = AbstractValue> = Result<T, NotARace>;

struct RaceCheck<'a> {
    program: &'a Program,
    constants: &'a [i64],
    layout: &'a Layout,
    locals: Vec<AbstractValue>,
    /// The value of `next`, if it has been named and play has not yet passed to them.
    unpassed: Option<AbstractValue>,
}

impl RaceCheck<'_> {
    /// Marks an *act*: play works something out, copies or changes it, or may branch.
    ///
    /// None may come between `next` and its `pass`. That keeps the exception safe, since play is then
    /// sure to get to that `pass`, and to do nothing on the way.
    fn act(&self) -> Walked {
        if self.unpassed.is_some() { Err(NotARace) } else { Ok(Unknown) }
    }

    /// The parts of a construct that acts on them, and may run them any number of times.
    fn operands<'n>(&mut self, nodes: impl IntoIterator<Item = &'n Node>) -> Walked {
        for node in nodes {
            self.act()?;
            self.value(node)?;
        }
        self.act()
    }

    fn value(&mut self, node: &Node) -> Walked {
        match &*node.kind {
            &NodeKind::Literal(value) => Ok(Known(value)),
            &NodeKind::Constant(number) => Ok(Known(self.constants[number])),
            NodeKind::Me => Ok(Me),
            NodeKind::Read(place) => self.read(place),
            NodeKind::Neighbour { of, forward } => {
                if !forward || self.value(of)? != Me {
                    return Err(NotARace);
                }
                self.act()?;
                Ok(*self.unpassed.insert(Next(None)))
            }
            NodeKind::Seated => Err(NotARace),

            NodeKind::Arithmetic(first, rest) => {
                let mut result = self.value(first)?;
                for (operator, operand) in rest {
                    result = match (result, self.value(operand)?) {
                        (Known(a), Known(b)) => self.folded(operator.apply(a, b).map(Known))?,
                        _ => self.act()?,
                    };
                }
                Ok(result)
            }
            NodeKind::Compare(comparison, left, right) => {
                match (self.value(left)?, self.value(right)?) {
                    (Known(a), Known(b)) => Ok(Decided(comparison.holds(a, b))),
                    _ => self.act(),
                }
            }
            NodeKind::Abs(inner) => match self.value(inner)? {
                Known(number) => self.folded(number.checked_abs().map(Known)),
                _ => self.act(),
            },
            NodeKind::Not(inner) => {
                let truth = self.truth(inner)?;
                self.folded(truth.map(|truth| Decided(!truth)))
            }
            NodeKind::Logic { stops_at, parts } => self.logic(*stops_at, parts),
            NodeKind::In(item, list) => self.operands([item]).and_then(|_| self.list(list)),
            NodeKind::Aggregate(_, item, clauses) => self.for_each(clauses, [item]),

            NodeKind::Dice { .. } | NodeKind::RollDie(_) => self.act(),
            NodeKind::RollList(list) => self.list(list),
            NodeKind::Chance(hits, tries) => self.operands([hits, tries]),
            NodeKind::Several(Supply::Die(_), count) => self.operands([count]),
            NodeKind::Several(Supply::List(list), count) => {
                self.list(list).and_then(|_| self.operands([count]))
            }
            NodeKind::Several(Supply::Deck(deck), count) => self.change(deck, [count]),
            NodeKind::Draw(deck) => self.change(deck, []),
            NodeKind::Take(deck, cards) => self.change(deck, cards),
            NodeKind::Size(deck, card) => self.operands([deck].into_iter().chain(card)),

            NodeKind::If(branches, otherwise) => self.if_chain(branches, otherwise.as_ref()),
            // Patterns are constants, so they can do nothing.
            NodeKind::Match(subject, arms) => {
                self.operands([subject])?;
                arms.iter()
                    .try_fold(Unknown, |_, arm| self.act().and_then(|_| self.branch(&arm.body)))
            }
            NodeKind::Block(nodes) => self.block(nodes),
            NodeKind::Call(function, arguments) => self.call(*function, arguments),
            NodeKind::Statement(statement) => self.statement(statement),
        }
    }

    fn statement(&mut self, statement: &Statement) -> Walked {
        match statement {
            Statement::Let(local, value) => {
                let value = self.value(value)?;
                self.bind(*local, value)
            }
            Statement::LetArray(_, indices, initial) => {
                indices.iter().try_for_each(|list| self.list(list).map(drop))?;
                match initial {
                    Initial::Value(value) => self.operands([value]),
                    Initial::List(list) => self.list(list),
                }
            }
            Statement::Assign(place, operator, value) => self.assign(place, *operator, value),
            Statement::For(clauses, body) => self.for_each(clauses, [body]),
            Statement::Repeat(times, body) => self.operands([times, body]),
            Statement::Return(value) => self.operands(value),
            Statement::Tally { amount: value, player, .. }
            | Statement::Record { value, player, .. } => self.operands([value, player]),
            Statement::Pass(Some(player)) => {
                let player = self.value(player)?;
                self.unpassed.take_if(|next| *next == player);
                self.act()
            }
            Statement::Pass(None) | Statement::Again | Statement::End(_) => self.act(),
            Statement::Win(player) => self.operands([player]),
            Statement::WinRanked(rankings, clauses) => {
                self.for_each(clauses, rankings.iter().map(|ranking| &ranking.figure))
            }
            Statement::Put(deck, cards) => self.change(deck, [cards]),
            Statement::Refill(deck) => self.change(deck, []),
            Statement::Choose(_)
            | Statement::Show(..)
            | Statement::Reverse
            | Statement::Remove(_) => Err(NotARace),
        }
    }

    /// Changes a deck. A parameter can stand for one on the table, but then its call is refused.
    fn change<'n>(
        &mut self,
        deck: &'n Node,
        operands: impl IntoIterator<Item = &'n Node>,
    ) -> Walked {
        if is_table_deck(deck) {
            Err(NotARace)
        } else {
            self.operands([deck].into_iter().chain(operands))
        }
    }

    /// What can be worked out before play is no act.
    fn folded(&self, result: Option<AbstractValue>) -> Walked {
        result.map_or_else(|| self.act(), Ok)
    }

    /// Whether a condition holds, if that is known before play.
    fn truth(&mut self, condition: &Node) -> Walked<Option<bool>> {
        Ok(match self.value(condition)? {
            Known(truth) => Some(truth != 0),
            Decided(truth) => Some(truth),
            _ => None,
        })
    }

    /// Decided only if play is sure to get to the last part.
    fn logic(&mut self, stops_at: bool, parts: &[Node]) -> Walked {
        let Some((last, earlier)) = parts.split_last() else { return self.act() };
        for (number, part) in earlier.iter().enumerate() {
            if self.truth(part)? != Some(!stops_at) {
                return self.operands(&parts[number + 1..]);
            }
        }
        let truth = self.truth(last)?;
        self.folded(truth.map(Decided))
    }

    fn if_chain(&mut self, branches: &[(Node, Node)], otherwise: Option<&Node>) -> Walked {
        let mut result = Unknown;
        for (number, (condition, body)) in branches.iter().enumerate() {
            // Play does not go from the end of one branch to the next, as the walk does.
            if number > 0 {
                self.act()?;
            }
            if self.truth(condition)? != Some(true) {
                self.act()?;
            }
            result = self.branch(body)?;
        }
        otherwise.map_or(Ok(result), |body| self.act().and_then(|_| self.branch(body)))
    }

    /// One of several ways to a value. The most that is known of it is that it may be `next`.
    fn branch(&mut self, body: &Node) -> Walked {
        match self.value(body)? {
            Next(None) => Ok(Next(None)),
            Next(Some(_)) => self.act(),
            _ => Ok(Unknown),
        }
    }

    fn block(&mut self, nodes: &[Node]) -> Walked {
        let value = nodes.iter().try_fold(Unknown, |_, node| self.value(node))?;
        let locals = nodes.iter().filter_map(|node| match *node.kind {
            NodeKind::Statement(Statement::Let(local, _) | Statement::LetArray(local, ..)) => {
                Some(local)
            }
            _ => None,
        });
        self.outlive(value, locals)
    }

    /// A value that outlives the local which holds it has to be copied.
    fn outlive(&self, value: AbstractValue, locals: impl IntoIterator<Item = usize>) -> Walked {
        if locals.into_iter().any(|local| value == Next(Some(local))) {
            self.act()
        } else {
            Ok(value)
        }
    }

    fn call(&mut self, function: usize, arguments: &[Node]) -> Walked {
        let function = &self.program.functions[function];
        let is_changed = |&parameter: &usize| self.program.locals[parameter].is_assigned;
        if function
            .parameters
            .iter()
            .zip(arguments)
            .any(|(it, deck)| is_changed(it) && is_table_deck(deck))
        {
            return Err(NotARace);
        }
        // All are worked out before any is bound, since one may call this same function.
        let values: Vec<_> =
            arguments.iter().map(|node| self.value(node)).collect::<Walked<_>>()?;
        for (&parameter, value) in function.parameters.iter().zip(values) {
            self.bind(parameter, value)?;
        }
        let body = &function.body;
        let result = if function.has_return { self.branch(body) } else { self.value(body) }?;
        self.outlive(result, function.parameters.iter().copied())
    }

    /// A local is only another name for its first value if neither can change. Otherwise it is a
    /// copy, of which nothing is known, since a loop may come back to it after an assignment.
    fn bind(&mut self, local: usize, value: AbstractValue) -> Walked {
        let is_assigned = |local: usize| self.program.locals[local].is_assigned;
        self.locals[local] = match value {
            _ if is_assigned(local) => self.act()?,
            Decided(_) | OnTable(..) => self.act()?,
            Next(Some(holder)) if is_assigned(holder) => self.act()?,
            Next(None) => *self.unpassed.insert(Next(Some(local))),
            _ => value,
        };
        Ok(Unknown)
    }

    fn read(&mut self, Place { storage, indices }: &Place) -> Walked {
        match (storage, &indices[..]) {
            (&Storage::Local(local), []) => Ok(self.locals[local]),
            (&Storage::Table(variable), []) => Ok(OnTable(variable, None)),
            (&Storage::Table(variable), [index]) => match self.value(index)? {
                Known(index) if !self.is_searched(variable) => Ok(OnTable(variable, Some(index))),
                _ => self.act(),
            },
            (Storage::Player(owner, _), _) => self.operands([owner].into_iter().chain(indices)),
            (Storage::Deck(owner, _), _) => self.operands(owner),
            (Storage::Local(_) | Storage::Table(_) | Storage::Constant(_), _) => {
                self.operands(indices)
            }
        }
    }

    /// Whether an array's indices are a list in which play has to look, and not a range.
    fn is_searched(&self, variable: usize) -> bool {
        self.layout.variables[variable].axes.iter().any(|axis| axis.list.stored)
    }

    fn assign(&mut self, place: &Place, operator: Option<Arithmetic>, value: &Node) -> Walked {
        let (old, new) = (self.read(place)?, self.value(value)?);
        match place.storage {
            Storage::Local(local) if place.indices.is_empty() && new == Next(None) => {
                self.locals[local] = *self.unpassed.insert(Next(Some(local)));
                Ok(Unknown)
            }
            // To assign a variable to itself changes nothing.
            Storage::Local(local)
                if operator.is_none()
                    && place.indices.is_empty()
                    && value.as_local() == Some(local) =>
            {
                Ok(Unknown)
            }
            Storage::Deck(None, _) => Err(NotARace),
            Storage::Table(_) if operator.is_none() && matches!(old, OnTable(..)) && old == new => {
                Ok(Unknown)
            }
            // An array with no cells has no place in the table, and no write to it can succeed.
            Storage::Table(variable)
                if self.layout.table.contains(&self.layout.variables[variable].base) =>
            {
                Err(NotARace)
            }
            _ => self.act(),
        }
    }

    fn list(&mut self, list: &List) -> Walked {
        match &list.kind {
            ListKind::Items(items) => self.operands(items),
            ListKind::Range(low, high) => self.operands([low, high]),
            ListKind::Constant(_) => self.act(),
            ListKind::Players { .. } => Err(NotARace),
            ListKind::Comprehension(item, clauses) => self.for_each(clauses, [item]),
            ListKind::Kinds(deck) | ListKind::Cards(deck) => self.operands([deck]),
            ListKind::Extremes(deck, end) => self.operands([deck, &end.figure]),
        }
    }

    /// The clauses, and what is run for each item. Their locals stay unknown.
    fn for_each<'n>(
        &mut self,
        clauses: &[Clause],
        body: impl IntoIterator<Item = &'n Node>,
    ) -> Walked {
        for clause in clauses {
            match clause {
                Clause::For(_, list) => self.list(list)?,
                Clause::If(condition) => self.operands([condition])?,
            };
        }
        self.operands(body)
    }
}

fn is_table_deck(node: &Node) -> bool {
    matches!(*node.kind, NodeKind::Read(Place { storage: Storage::Deck(None, _), .. }))
}
