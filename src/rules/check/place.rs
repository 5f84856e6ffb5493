//! Variables, array cells and decks, read and assigned.

use super::checker::Checker;
use super::effect::Effect;
use super::error::CheckError;
use super::scope::{BUILT_IN_VALUES, DeckSymbol, Symbol, VariableSymbol};
use crate::error::{Cause, Result};
use crate::rules::program::types::Type;
use crate::rules::program::{NodeKind, Place, Storage};
use crate::rules::syntax::ast::{Expr, ExprKind, Name};
use crate::source::Span;
use crate::text::{closest, did_you_mean};

impl<'a> Checker<'a> {
    pub(super) fn read(&mut self, expr: &Expr<'a>) -> Result<(NodeKind, Type)> {
        let (place, ty) = self.place(expr)?;
        self.record_access(&place, Effect::Reads, expr.span)?;
        Ok((NodeKind::Read(place), ty))
    }

    /// The left side of an assignment.
    pub(super) fn target(&mut self, expr: &Expr<'a>) -> Result<(Place, Type)> {
        let (place, ty) = self.place(expr)?;
        match place.storage {
            Storage::Player(_, variable) if self.program.team == Some(variable) => {
                Err(CheckError::TeamAssigned.at(expr.span))
            }
            Storage::Constant(_) => {
                const WANTED: &str =
                    "a variable: declare it with `table`, not `const`, to change it";
                Err(CheckError::Expected(WANTED).at(expr.span))
            }
            _ => self.record_assignment(&place, expr.span).map(|()| (place, ty)),
        }
    }

    pub(super) fn record_assignment(&mut self, place: &Place, span: Span) -> Result<()> {
        if let Storage::Local(local) = place.storage {
            self.program.locals[local].is_assigned = true;
        }
        self.record_access(place, Effect::Changes, span)
    }

    fn record_access(&mut self, place: &Place, effect: Effect, span: Span) -> Result<()> {
        match place.storage {
            Storage::Local(local) => self.record_local_effect(effect, Some(local), span),
            Storage::Constant(_) => Ok(()),
            _ => self.record_effect(effect, span),
        }
    }

    fn place(&mut self, expr: &Expr<'a>) -> Result<(Place, Type)> {
        let (whole, indices) = match &*expr.kind {
            ExprKind::Index(array, indices) => (array, &indices[..]),
            _ => (expr, &[][..]),
        };
        let wanted = if indices.is_empty() { "a variable" } else { "an array" };
        let (storage, name, VariableSymbol { ty, index, .. }) = self.storage(whole, wanted)?;
        let types = index.map_or_else(Vec::new, |entry| self.index_types[entry].clone());
        if types.len() == indices.len() {
            let indices = indices.iter().zip(types).map(|(index, ty)| self.typed(index, ty));
            return Ok((Place { storage, indices: indices.collect::<Result<_>>()? }, ty));
        }
        let (span, name) = (name.span, name.text.to_owned());
        let misused = |what, wanted, hint| CheckError::Misused {
            name: name.clone(),
            what,
            wanted,
            hint: Some(hint),
        };
        let error = match (types.len(), indices.len(), self.program.types.resolve(ty)) {
            (_, 0, _) => {
                misused("an array", "one value", format!("pick one cell, as in `{name}[i]`"))
            }
            (0, _, Type::Deck(_)) => misused(
                "a deck",
                wanted,
                format!("a deck has no order: count a kind with `size({name}, Card)`"),
            ),
            (0, ..) => {
                misused("one value", wanted, format!("declare an array as `{name}[1..9] = 0`"))
            }
            (wanted, given, _) => CheckError::Indices { name: name.clone(), wanted, given },
        };
        Err(error.at(span))
    }

    fn storage(
        &mut self,
        expr: &Expr<'a>,
        wanted: &'static str,
    ) -> Result<(Storage, Name<'a>, VariableSymbol)> {
        let as_variable =
            |deck: DeckSymbol| VariableSymbol { number: deck.number, ty: deck.ty, index: None };
        match *expr.kind {
            ExprKind::Name(name) if !BUILT_IN_VALUES.contains(&name.text) => {
                match self.lookup(name)? {
                    Symbol::Local(variable) => {
                        Ok((Storage::Local(variable.number), name, variable))
                    }
                    Symbol::Table(variable) => {
                        Ok((Storage::Table(variable.number), name, variable))
                    }
                    Symbol::Fixed(table) => Ok((Storage::Constant(table.number), name, table)),
                    Symbol::Deck(deck) if !deck.per_player => {
                        Ok((Storage::Deck(None, deck.number), name, as_variable(deck)))
                    }
                    Symbol::List(..) if wanted == "an array" => {
                        let (span, name) = (name.span, name.text.to_owned());
                        let hint = format!(
                            "give it indices where it is declared: `const {name}[1..3] = [60, 60, 100]`"
                        );
                        Err(CheckError::Misused {
                            name,
                            what: "a plain list",
                            wanted,
                            hint: Some(hint),
                        }
                        .at(span))
                    }
                    other => Err(other.misused(name, wanted)),
                }
            }
            ExprKind::Field(ref owner, name) if !matches!(name.text, "next" | "previous") => {
                let owner = self.typed(owner, Type::PLAYER)?;
                match self.scope.field(name.text) {
                    Some(Symbol::Each(it)) => Ok((Storage::Player(owner, it.number), name, it)),
                    Some(Symbol::Deck(deck)) => {
                        Ok((Storage::Deck(Some(owner), deck.number), name, as_variable(deck)))
                    }
                    _ => Err(self.unknown_field(name.text).at(name.span)),
                }
            }
            ExprKind::Dice { count: 1, sides } => {
                let (name, hint) = (format!("d{sides}"), Some("pick another name".to_owned()));
                Err(CheckError::Misused { name, what: "a die", wanted, hint }.at(expr.span))
            }
            _ if self.is_list(expr) && wanted == "an array" => {
                Err(CheckError::ListAsValue.at(expr.span))
            }
            _ => Err(CheckError::Expected(wanted).at(expr.span)),
        }
    }

    fn unknown_field(&self, name: &str) -> CheckError {
        let hint = match self.scope.get(name) {
            Some(Symbol::Table(_) | Symbol::Deck(_)) => {
                format!("it belongs to the table: write just `{name}`")
            }
            None if self.scope.declared_anywhere.contains(name) => {
                return CheckError::UsedEarly(name.to_owned());
            }
            _ if name == "team" => "declare the teams, as in `team seat % 2`".to_owned(),
            _ if name == "seat" => "keep it in a variable: `each place = seat`".to_owned(),
            _ => closest(name, self.scope.fields().chain(["next", "previous"]))
                .map_or_else(|| format!("declare it with `each {name} = 0`"), did_you_mean),
        };
        CheckError::UnknownField { name: name.to_owned(), hint }
    }
}
