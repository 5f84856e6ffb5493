//! Recognises a *race*: a game in which no player can see or affect another, so that each can be
//! solved alone. It takes the checked program and the values of its constants, and walks through
//! `turn` and every function that it calls. Branches that can never be taken count too.
//!
//! A turn of a race has no choice, changes nothing on the table or in a deck, and leaves the order
//! of play alone. And it names no player but `me`. Variables cannot hold players, so every other
//! one comes from `next`, `previous`, `everyone` or `others`. Without those, any local or argument
//! that holds a player holds `me`.
//!
//! There is one exception: a turn may name `next` if it passes to them before anything else
//! happens. So `pass to next` and `let p = next; pass to p` are allowed, but `let p = next; me.x +=
//! 1; pass to p` is not. A game that is turned down only goes to the slower general solver.

use super::code::Layout;
use super::program::operator::Arithmetic;
use super::program::{Clause, List, ListKind, Node, NodeKind, Place, Program, Statement, Storage};

/// `constants` has the value of each of the program's constants.
///
/// The program must have compiled, since the compiler's limits are what bound this walk.
pub(super) fn is_race(program: &Program, constants: &[i64], layout: &Layout) -> bool {
    let locals = vec![AbstractValue::Unknown; program.locals.len()];
    let mut walk = RaceCheck { program, constants, layout, locals, owes_pass: false };
    walk.operands(&program.turn).is_ok()
}

/// What the walk knows of a value.
#[derive(Clone, Copy, Eq, PartialEq)]
enum AbstractValue {
    Known(i64),
    Me,
    /// It may be the next player.
    Next,
    /// What a variable of the table holds, or its cell at an index.
    OnTable(usize, Option<i64>),
    Unknown,
}

use AbstractValue::{Known, Me, Next, OnTable, Unknown};

struct NotARace;

type Walked<T = AbstractValue> = Result<T, NotARace>;

struct RaceCheck<'a> {
    program: &'a Program,
    constants: &'a [i64],
    layout: &'a Layout,
    locals: Vec<AbstractValue>,
    /// Whether `next` has been named, and play has not yet passed to them.
    owes_pass: bool,
}

impl RaceCheck<'_> {
    /// Play does something here, or may go another way than the walk does.
    ///
    /// This is what keeps the exception safe: between `next` and its `pass`, play follows the walk
    /// and only hands values on.
    fn act(&self) -> Walked {
        if self.owes_pass { Err(NotARace) } else { Ok(Unknown) }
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
                self.owes_pass = true;
                Ok(Next)
            }
            NodeKind::Seated | NodeKind::Draw(_) => Err(NotARace),

            NodeKind::Arithmetic(first, rest) => {
                let mut result = self.value(first)?;
                for (operator, operand) in rest {
                    let operand = self.value(operand)?;
                    result = self.fold(result, operand, |a, b| operator.apply(a, b))?;
                }
                Ok(result)
            }
            NodeKind::Compare(comparison, left, right) => {
                let (left, right) = (self.value(left)?, self.value(right)?);
                self.fold(left, right, |a, b| Some(comparison.holds(a, b).into()))
            }
            NodeKind::Abs(inner) => self.fold_one(inner, i64::checked_abs),
            NodeKind::Not(inner) => self.fold_one(inner, |truth| Some((truth == 0).into())),
            NodeKind::Logic { stops_at, parts } => self.logic(*stops_at, parts),
            NodeKind::In(item, list) => self.operands([item]).and_then(|_| self.list(list)),
            NodeKind::Aggregate(_, item, clauses) => self.for_each(clauses, [item]),

            NodeKind::Dice { .. } | NodeKind::RollDie(_) => self.act(),
            NodeKind::RollList(list) => self.list(list),
            NodeKind::Chance(hits, tries) => self.operands([hits, tries]),
            NodeKind::Size(_, card) => self.operands(card),

            NodeKind::If(branches, otherwise) => self.if_chain(branches, otherwise.as_ref()),
            // Patterns are constants, so they can do nothing.
            NodeKind::Match(subject, arms) => {
                self.operands([subject])?;
                arms.iter()
                    .try_fold(Unknown, |_, arm| self.act().and_then(|_| self.branch(&arm.body)))
            }
            NodeKind::Block(nodes) => nodes.iter().try_fold(Unknown, |_, node| self.value(node)),
            NodeKind::Call(function, arguments) => self.call(*function, arguments),
            NodeKind::Statement(statement) => self.statement(statement),
        }
    }

    fn statement(&mut self, statement: &Statement) -> Walked {
        match statement {
            Statement::Let(local, None, value) => {
                let value = self.value(value)?;
                self.bind(*local, value)
            }
            Statement::Let(_, Some(indices), value) => {
                self.list(indices).and_then(|_| self.operands([value]))
            }
            Statement::Assign(place, operator, value) => self.assign(place, *operator, value),
            Statement::For(clauses, body) => self.for_each(clauses, [body]),
            Statement::Repeat(times, body) => self.operands([times, body]),
            Statement::Return(value) => self.operands(value),
            Statement::Tally { amount, player, .. } => self.operands([amount, player]),
            Statement::Pass(Some(player)) => {
                if self.value(player)? == Next {
                    self.owes_pass = false;
                }
                self.act()
            }
            Statement::Pass(None) | Statement::Again | Statement::End(_) => self.act(),
            Statement::Win(player) => self.operands([player]),
            Statement::WinRanked(rankings, clauses) => {
                self.for_each(clauses, rankings.iter().map(|ranking| &ranking.figure))
            }
            Statement::Put(..)
            | Statement::Refill(_)
            | Statement::ChooseOption(_)
            | Statement::ChooseValues(_)
            | Statement::Reverse
            | Statement::Remove(_) => Err(NotARace),
        }
    }

    /// Arithmetic on known values takes place before play, so it is no act.
    fn fold(
        &self,
        left: AbstractValue,
        right: AbstractValue,
        operator: impl FnOnce(i64, i64) -> Option<i64>,
    ) -> Walked {
        match (left, right) {
            (Known(a), Known(b)) if let Some(result) = operator(a, b) => Ok(Known(result)),
            _ => self.act(),
        }
    }

    fn fold_one(&mut self, node: &Node, operator: fn(i64) -> Option<i64>) -> Walked {
        let value = self.value(node)?;
        self.fold(value, value, |value, _| operator(value))
    }

    /// Known only if play is sure to get to the last part.
    fn logic(&mut self, stops_at: bool, parts: &[Node]) -> Walked {
        let Some((last, earlier)) = parts.split_last() else { return self.act() };
        for (number, part) in earlier.iter().enumerate() {
            if self.value(part)? != Known((!stops_at).into()) {
                return self.operands(&parts[number + 1..]);
            }
        }
        self.fold_one(last, Some)
    }

    fn if_chain(&mut self, branches: &[(Node, Node)], otherwise: Option<&Node>) -> Walked {
        let mut result = Unknown;
        for (number, (condition, body)) in branches.iter().enumerate() {
            // Play does not go from the end of one branch to the next, as the walk does.
            if number > 0 {
                self.act()?;
            }
            if self.value(condition)? != Known(1) {
                self.act()?;
            }
            result = self.branch(body)?;
        }
        otherwise.map_or(Ok(result), |body| self.act().and_then(|_| self.branch(body)))
    }

    /// One of several ways to a value. All that holds of that value is that it may be `next`.
    fn branch(&mut self, body: &Node) -> Walked {
        Ok(if self.value(body)? == Next { Next } else { Unknown })
    }

    fn call(&mut self, function: usize, arguments: &[Node]) -> Walked {
        let function = &self.program.functions[function];
        // All are worked out before any is bound, since one may call this same function.
        let values: Vec<_> =
            arguments.iter().map(|node| self.value(node)).collect::<Walked<_>>()?;
        for (&parameter, value) in function.parameters.iter().zip(values) {
            self.bind(parameter, value)?;
        }
        if function.has_return { self.branch(&function.body) } else { self.value(&function.body) }
    }

    /// Only a local that is never assigned is sure to keep its value, in a loop too.
    fn bind(&mut self, local: usize, value: AbstractValue) -> Walked {
        let is_copy = self.program.locals[local].is_assigned || matches!(value, OnTable(..));
        self.locals[local] = if is_copy { self.act()? } else { value };
        Ok(Unknown)
    }

    fn read(&mut self, Place { storage, index }: &Place) -> Walked {
        match (storage, index) {
            (&Storage::Local(local), None) => Ok(self.locals[local]),
            (Storage::Local(_), Some(index)) => self.operands([index]),
            (&Storage::Table(variable), None) => Ok(OnTable(variable, None)),
            (&Storage::Table(variable), Some(index)) => match self.value(index)? {
                Known(index) => Ok(OnTable(variable, Some(index))),
                _ => self.act(),
            },
            (Storage::Player(owner, _), index) => self.operands([owner].into_iter().chain(index)),
        }
    }

    fn assign(&mut self, place: &Place, operator: Option<Arithmetic>, value: &Node) -> Walked {
        let (old, new) = (self.read(place)?, self.value(value)?);
        match place.storage {
            Storage::Local(local) if place.index.is_none() && new == Next => {
                self.locals[local] = Next;
                Ok(Unknown)
            }
            // `pot = pot` changes nothing.
            Storage::Table(_) if operator.is_none() && matches!(old, OnTable(..)) && old == new => {
                Ok(Unknown)
            }
            // An array with no cells can lie outside the table. Writing to it only fails.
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
