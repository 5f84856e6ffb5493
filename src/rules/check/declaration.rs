//! The top level: each declaration in turn.

use std::mem;

use super::checker::{BYTES_A_NAME, Checker, Enclosing, Wanted, take_number};
use super::effect::Context;
use super::error::CheckError;
use super::scope::{Symbol, VariableSymbol};
use crate::collections::Set;
use crate::error::{Cause, Result};
use crate::rules::program::types::{Sort, Type};
use crate::rules::program::{BagDefinition, Definition, Function, Node, Variable};
use crate::rules::syntax::ast::{
    BagEntry, Declaration, DeclarationKind, Expr, ExprKind, Name, VariableSyntax,
};

impl<'a> Checker<'a> {
    pub(super) fn program(&mut self, declarations: &[Declaration<'a>]) -> Result<()> {
        self.grow(declarations.len() * BYTES_A_NAME)?;
        self.scope.declared_anywhere.extend(declarations.iter().flat_map(declared_names));
        // A plain count of players depends on nothing, so it holds from the first line.
        let (first, rest): (Vec<_>, Vec<_>) = declarations.iter().partition(|declaration| {
            matches!(&declaration.kind, DeclarationKind::Players(count)
                if matches!(*count.kind, ExprKind::Number(_)))
        });
        for declaration in first.into_iter().chain(rest) {
            self.declaration(declaration)?;
        }
        match ["players", "turn"].into_iter().find(|word| !self.seen_words.contains(word)) {
            Some(word) => {
                let span = declarations.first().map(|first| first.word.span).unwrap_or_default();
                Err(CheckError::Missing(word).at(span))
            }
            None => Ok(()),
        }
    }

    fn declaration(&mut self, Declaration { word, kind }: &Declaration<'a>) -> Result<()> {
        let stands_once = matches!(word.text, "game" | "players" | "team" | "setup" | "turn");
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
                self.variable(*word, None, team, true)?;
            }
            DeclarationKind::Param(name, default) => {
                let default = self.constant(default, Type::NUMBER)?;
                self.declare_constant(*name, Type::NUMBER)?;
                self.program.definitions.push(Definition::Param(name.text.to_owned(), default));
            }
            DeclarationKind::Const(name, value) => self.const_declaration(*name, value)?,
            DeclarationKind::Require(condition, message) => {
                let condition = self.constant(condition, Type::TRUTH)?;
                self.program.definitions.push(Definition::Require(condition, message.clone()));
            }
            DeclarationKind::Die(name, entries) => {
                let (die, list) = (self.bag(*name, entries)?, take_number(&mut self.lists));
                let (number, face) = (take_number(&mut self.dice), Type::Known(die.sort));
                self.scope.declare(*name, Symbol::Die { number, list, face })?;
                self.program.definitions.push(Definition::Die(die));
            }
            DeclarationKind::Deck(name, entries) => {
                let (deck, list) = (self.bag(*name, entries)?, take_number(&mut self.lists));
                let (number, card) = (take_number(&mut self.decks), Type::Known(deck.sort));
                self.scope.declare(*name, Symbol::Deck { number, list, card })?;
                self.program.definitions.push(Definition::Deck(deck));
            }
            DeclarationKind::Table(variable) | DeclarationKind::Each(variable) => {
                let VariableSyntax { name, indices, value } = variable;
                self.variable(*name, indices.as_ref(), value, word.text == "each")?;
            }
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

    fn constant(&mut self, expr: &Expr<'a>, ty: Type) -> Result<Node> {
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

    fn bag(&mut self, name: Name<'a>, entries: &[BagEntry<'a>]) -> Result<BagDefinition> {
        let mut sort = None;
        let mut seen = Set::default();
        let mut checked = Vec::new();
        for BagEntry { face, weight } in entries {
            let (value, found, text) = match *face.kind {
                ExprKind::Name(name) => (self.face(name)?, Sort::Face, name.text.to_owned()),
                ExprKind::Number(number) => (number, Sort::Number, number.to_string()),
                _ => return Err(CheckError::Expected("a name or a number").at(face.span)),
            };
            if *sort.get_or_insert(found) != found {
                return Err(CheckError::Expected("all names or all numbers").at(face.span));
            }
            if !seen.insert(value) {
                return Err(CheckError::ListedTwice(text).at(face.span));
            }
            checked.push((value, self.constant(weight, Type::NUMBER)?));
        }
        let name_text = name.text.to_owned();
        let sort = sort.ok_or_else(|| CheckError::EmptyBag(name_text.clone()).at(name.span))?;
        Ok(BagDefinition { name: name_text, span: name.span, sort, entries: checked })
    }

    /// A name is the same face on every die and in every deck.
    fn face(&mut self, name: Name<'a>) -> Result<i64> {
        if let Some(Symbol::Face(face)) = self.scope.get(name.text) {
            return Ok(face);
        }
        let face = self.program.words.faces.len() as i64;
        self.scope.declare(name, Symbol::Face(face))?;
        self.program.words.faces.push(name.text.to_owned());
        Ok(face)
    }

    fn variable(
        &mut self,
        name: Name<'a>,
        indices: Option<&Expr<'a>>,
        value: &Expr<'a>,
        per_player: bool,
    ) -> Result<()> {
        if let Some(list) = indices
            && matches!(*list.kind, ExprKind::Name(Name { text: "everyone" | "others", .. }))
        {
            return Err(CheckError::StoredPlayer.at(list.span));
        }
        let indices = indices
            .map(|list| self.restricted(Context::Constant, |checker| checker.list(list)))
            .transpose()?;
        let context = if per_player { Context::SeatValue } else { Context::TableValue };
        let initial = self.restricted(context, |checker| checker.value(value))?;
        if self.program.types.resolve(initial.ty) == Type::PLAYER {
            return Err(CheckError::StoredPlayer.at(value.span));
        }
        let variable = VariableSymbol {
            number: self.program.variables.len(),
            ty: initial.ty,
            index: indices.as_ref().map(|list| list.item),
        };
        let symbol = if per_player { Symbol::Each(variable) } else { Symbol::Table(variable) };
        self.scope.declare(name, symbol)?;
        let (name, span) = (name.text.to_owned(), name.span);
        self.program.variables.push(Variable { name, span, per_player, indices, initial });
        Ok(())
    }

    fn function(&mut self, name: Name<'a>, parameters: &[Name<'a>], body: &Expr<'a>) -> Result<()> {
        self.enclosing = Some(Enclosing { name: name.text, result: None });
        self.effects = Default::default();
        let (parameters, body) = self.scoped(|checker| {
            let declare = |&name: &Name<'a>| {
                let ty = checker.program.types.open();
                checker.declare_local(name, ty, None)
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
    use DeclarationKind::*;
    match &declaration.kind {
        Param(name, _) | Const(name, _) | Function { name, .. } => vec![name.text],
        Table(variable) | Each(variable) => vec![variable.name.text],
        Die(name, entries) | Deck(name, entries) => {
            let faces = entries.iter().filter_map(|entry| match *entry.face.kind {
                ExprKind::Name(face) => Some(face.text),
                _ => None,
            });
            faces.chain([name.text]).collect()
        }
        Players(_) | Team(_) => vec![declaration.word.text],
        Game(_) | Require(..) | Setup(_) | Turn(_) => Vec::new(),
    }
}
