//! The top level: each declaration in turn.

use std::mem;

use super::checker::{BYTES_A_NAME, Checker, Enclosing, Wanted, take_number};
use super::effect::Context;
use super::error::CheckError;
use super::scope::{Symbol, VariableSymbol};
use crate::error::{Cause, Result};
use crate::rules::program::types::{Bound, Type};
use crate::rules::program::{BagDefinition, Criterion, Definition, Function, Goal, Node, Variable};
use crate::rules::syntax::ast::{
    Declaration, DeclarationKind, Expr, ExprKind, Name, VariableSyntax,
};
use crate::source::Span;
use crate::text::{closest, did_you_mean};

impl<'a> Checker<'a> {
    pub(super) fn program(&mut self, declarations: &[Declaration<'a>]) -> Result<()> {
        self.grow(declarations.len() * BYTES_A_NAME)?;
        self.scope.declared_anywhere.extend(declarations.iter().flat_map(declared_names));
        let strategies = Vec::from_iter(declarations.iter().filter_map(|it| match &it.kind {
            DeclarationKind::Strategy(strategy) => Some(strategy),
            _ => None,
        }));
        self.has_strategies = !strategies.is_empty();
        // A plain count of players depends on nothing, so it holds from the first line.
        let (first, rest): (Vec<_>, Vec<_>) = declarations.iter().partition(|declaration| {
            matches!(&declaration.kind, DeclarationKind::Players(count)
                if matches!(*count.kind, ExprKind::Number(_)))
        });
        for declaration in first.into_iter().chain(rest) {
            self.declaration(declaration)?;
        }
        if let Some(word) = ["players", "turn"].into_iter().find(|it| !self.seen_words.contains(it))
        {
            let span = declarations.first().map(|first| first.word.span).unwrap_or_default();
            return Err(CheckError::Missing(word).at(span));
        }
        for declaration in declarations {
            if let DeclarationKind::Goal(goal, span) = &declaration.kind {
                self.program.words.goal = Some(self.goal(goal, *span)?);
            }
        }
        self.strategies(&strategies)?;
        self.warn_of_bare_kinds();
        self.warn_of_no_aim();
        Ok(())
    }

    fn goal(&self, Criterion { highest, figure }: &Criterion<String>, span: Span) -> Result<Goal> {
        let Some(&label) = self.tallies.get(figure) else {
            let meant = closest(figure, self.program.words.tallies.iter().map(String::as_str));
            let hint = meant
                .map_or_else(|| format!("give points with `tally \"{figure}\", n`"), did_you_mean);
            return Err(CheckError::NoSuchTally { label: figure.clone(), hint }.at(span));
        };
        Ok(Goal { label: label as u32, highest: *highest })
    }

    fn declaration(&mut self, declaration: &Declaration<'a>) -> Result<()> {
        let &Declaration { ref word, is_secret, ref kind } = declaration;
        self.program.words.has_secrets |= is_secret;
        let stands_once =
            matches!(word.text, "game" | "players" | "team" | "setup" | "turn" | "play");
        if stands_once && !self.seen_words.insert(word.text) {
            return Err(CheckError::Repeated(word.text.to_owned()).at(word.span));
        }
        match kind {
            DeclarationKind::Game(title) => self.program.title = Some(title.clone()),
            DeclarationKind::Players(count) => {
                let count = self.constant(count, Type::NUMBER)?;
                self.players = Some(take_number(&mut self.constants));
                self.program.definitions.push(Definition::Players(count));
            }
            DeclarationKind::Team(team) => {
                self.program.team = Some(self.program.variables.len());
                self.variable(*word, &[], team, Context::SeatValue, false)?;
            }
            DeclarationKind::Param(name, default) => {
                let default = self.constant(default, Type::NUMBER)?;
                self.declare_constant(*name, Type::NUMBER)?;
                self.program.definitions.push(Definition::Param(name.text.to_owned(), default));
            }
            DeclarationKind::Const(VariableSyntax { name, indices, value })
                if indices.is_empty() =>
            {
                self.const_declaration(*name, value)?;
            }
            DeclarationKind::Require(condition, message) => {
                let condition = self.constant(condition, Type::TRUTH)?;
                self.program.definitions.push(Definition::Require(condition, message.clone()));
            }
            DeclarationKind::Die(name, entries) => self.declare_die(*name, entries)?,
            DeclarationKind::Deck(name, entries) => {
                let deck = self.bag(*name, entries)?;
                self.declare_deck(*name, BagDefinition { is_secret, ..deck })?;
            }
            DeclarationKind::EmptyDeck { name, kinds, per_player } => {
                let deck = self.empty_bag(*name, kinds, *per_player)?;
                self.declare_deck(*name, BagDefinition { is_secret, ..deck })?;
            }
            DeclarationKind::Const(variable)
            | DeclarationKind::Table(variable)
            | DeclarationKind::Each(variable) => {
                let context = match word.text {
                    "const" => Context::Constant,
                    "each" => Context::SeatValue,
                    _ => Context::TableValue,
                };
                self.variable(
                    variable.name,
                    &variable.indices,
                    &variable.value,
                    context,
                    is_secret,
                )?;
            }
            // These can name what stands anywhere in the file, so they wait for its end.
            DeclarationKind::Goal(..) | DeclarationKind::Strategy(_) => {}
            DeclarationKind::Function { name, parameters, body } => {
                self.function(*name, parameters, body)?;
            }
            DeclarationKind::Setup(body) => {
                self.program.setup = Some(self.expression(body, Wanted::Effect)?);
            }
            DeclarationKind::Turn(body) => {
                self.program.turn = Some(self.expression(body, Wanted::Effect)?);
            }
        }
        Ok(())
    }

    pub(super) fn constant(&mut self, expr: &Expr<'a>, ty: Type) -> Result<Node> {
        self.restricted(Context::Constant, |checker| checker.typed(expr, ty))
    }

    fn declare_constant(&mut self, name: Name<'a>, ty: Type) -> Result<()> {
        self.scope.declare(name, Symbol::Constant(take_number(&mut self.constants), ty))
    }

    /// A `const`, which is a value or a list.
    fn const_declaration(&mut self, name: Name<'a>, expr: &Expr<'a>) -> Result<()> {
        let definition = if self.is_list(expr) {
            let list = self.restricted(Context::Constant, |checker| checker.list(expr))?;
            let number = take_number(&mut self.lists);
            self.scope.declare(name, Symbol::List(number, list.item))?;
            Definition::List(list)
        } else {
            let value = self.restricted(Context::Constant, |checker| checker.value(expr))?;
            self.declare_constant(name, value.ty)?;
            Definition::Constant(value)
        };
        self.program.definitions.push(definition);
        Ok(())
    }

    /// A variable of the table or of each player, or a table of constants, as the context says.
    fn variable(
        &mut self,
        name: Name<'a>,
        indices: &[Expr<'a>],
        value: &Expr<'a>,
        context: Context,
        is_secret: bool,
    ) -> Result<()> {
        let index_list = |list: &Expr<'a>| match *list.kind {
            ExprKind::Name(Name { text: "everyone" | "others", .. }) => {
                Err(CheckError::StoredPlayer.at(list.span))
            }
            _ => self.restricted(Context::Constant, |checker| checker.list(list)),
        };
        let indices: Vec<_> = indices.iter().map(index_list).collect::<Result<_>>()?;
        let initial = self
            .restricted(context, |checker| checker.initial(value, !indices.is_empty(), context))?;
        if self.program.types.resolve(initial.ty()) == Type::PLAYER {
            return Err(CheckError::StoredPlayer.at(value.span));
        }
        let (ty, index) = (initial.ty(), self.index_entry(&indices));
        let symbol = |number| VariableSymbol { number, ty, index };
        let per_player = context == Context::SeatValue;
        let variable = Variable {
            name: name.text.to_owned(),
            span: name.span,
            per_player,
            is_secret,
            indices,
            initial,
        };
        let symbol = if context == Context::Constant {
            self.program.definitions.push(Definition::Table(variable));
            Symbol::Fixed(symbol(take_number(&mut self.tables)))
        } else {
            self.program.variables.push(variable);
            let symbol = symbol(self.program.variables.len() - 1);
            if per_player { Symbol::Each(symbol) } else { Symbol::Table(symbol) }
        };
        self.scope.declare(name, symbol)
    }

    fn function(&mut self, name: Name<'a>, parameters: &[Name<'a>], body: &Expr<'a>) -> Result<()> {
        self.enclosing = Some(Enclosing { name: name.text, result: None });
        self.effects = Default::default();
        let (parameters, body) = self.scoped(|checker| {
            let declare = |&name: &Name<'a>| {
                let ty = checker.program.types.open(Bound::Any);
                checker.declare_local(name, ty, &[])
            };
            let parameters = parameters.iter().map(declare).collect::<Result<Vec<usize>>>()?;
            Ok((parameters, checker.expression(body, Wanted::Either)?))
        })?;
        let returned = self.enclosing.take().and_then(|function| function.result);
        let result = match returned {
            None => body.ty,
            // Whether play can run off the end of a function is found in play.
            Some(result) if result == Type::Nothing || body.ty == Type::Nothing => result,
            Some(result) => self.unify(result, body.ty, name.span)?,
        };
        self.scope.declare(name, Symbol::Function(self.program.functions.len()))?;
        self.function_effects.push(mem::take(&mut self.effects));
        self.program.functions.push(Function {
            span: name.span,
            parameters,
            body,
            result,
            has_return: returned.is_some(),
        });
        Ok(())
    }
}

fn declared_names<'a>(declaration: &Declaration<'a>) -> Vec<&'a str> {
    use DeclarationKind::{
        Const, Deck, Die, Each, EmptyDeck, Function, Game, Goal, Param, Players,
    };
    use DeclarationKind::{Require, Setup, Strategy, Table, Team, Turn};
    match &declaration.kind {
        Param(name, _) | EmptyDeck { name, .. } | Function { name, .. } => vec![name.text],
        Const(variable) | Table(variable) | Each(variable) => vec![variable.name.text],
        Die(name, entries) | Deck(name, entries) => {
            let faces = entries.iter().filter_map(|entry| match *entry.faces.kind {
                ExprKind::Name(face) => Some(face.text),
                _ => None,
            });
            faces.chain([name.text]).collect()
        }
        Players(_) | Team(_) => vec![declaration.word.text],
        Game(_) | Require(..) | Goal(..) | Strategy(_) | Setup(_) | Turn(_) => Vec::new(),
    }
}
