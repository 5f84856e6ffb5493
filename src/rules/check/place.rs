//! Variables and array cells, read and assigned.

use super::checker::Checker;
use super::effect::Effect;
use super::error::CheckError;
use super::scope::{BUILT_IN_VALUES, Symbol, VariableSymbol};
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
            Storage::Local(local) => self.program.locals[local].is_assigned = true,
            Storage::Player(_, variable) if self.program.team == Some(variable) => {
                return Err(CheckError::TeamAssigned.at(expr.span));
            }
            _ => {}
        }
        self.record_access(&place, Effect::Changes, expr.span)?;
        Ok((place, ty))
    }

    fn record_access(&mut self, place: &Place, effect: Effect, span: Span) -> Result<()> {
        match place.storage {
            Storage::Local(local) => self.record_local_effect(effect, Some(local), span),
            _ => self.record_effect(effect, span),
        }
    }

    fn place(&mut self, expr: &Expr<'a>) -> Result<(Place, Type)> {
        let (whole, index) = match &*expr.kind {
            ExprKind::Index(array, index) => (array, Some(index)),
            _ => (expr, None),
        };
        let wanted = if index.is_some() { "an array" } else { "a variable" };
        let (storage, name, variable) = self.storage(whole, wanted)?;
        let index = match (index, variable.index) {
            (Some(index), Some(ty)) => Some(self.typed(index, ty)?),
            (None, None) => None,
            (None, Some(_)) => return Err(Symbol::Table(variable).misused(name, "one value")),
            (Some(_), None) => {
                let hint = Some(format!("declare an array as `{}[1..9] = 0`", name.text));
                let (span, name) = (name.span, name.text.to_owned());
                return Err(CheckError::Misused { name, what: "one value", wanted, hint }.at(span));
            }
        };
        Ok((Place { storage, index }, variable.ty))
    }

    fn storage(
        &mut self,
        expr: &Expr<'a>,
        wanted: &'static str,
    ) -> Result<(Storage, Name<'a>, VariableSymbol)> {
        match *expr.kind {
            ExprKind::Name(name) if !BUILT_IN_VALUES.contains(&name.text) => {
                match self.lookup(name)? {
                    Symbol::Local(variable) => {
                        Ok((Storage::Local(variable.number), name, variable))
                    }
                    Symbol::Table(variable) => {
                        Ok((Storage::Table(variable.number), name, variable))
                    }
                    other => Err(other.misused(name, wanted)),
                }
            }
            ExprKind::Field(ref owner, name) if !matches!(name.text, "next" | "previous") => {
                let owner = self.typed(owner, Type::PLAYER)?;
                let variable = self.scope.field(name.text);
                let variable =
                    variable.ok_or_else(|| self.unknown_field(name.text).at(name.span))?;
                Ok((Storage::Player(owner, variable.number), name, variable))
            }
            ExprKind::Dice { count: 1, sides } => {
                let (name, hint) = (format!("d{sides}"), Some("pick another name".to_owned()));
                Err(CheckError::Misused { name, what: "a die", wanted, hint }.at(expr.span))
            }
            _ => Err(CheckError::Expected(wanted).at(expr.span)),
        }
    }

    fn unknown_field(&self, name: &str) -> CheckError {
        let hint = match self.scope.get(name) {
            Some(Symbol::Table(_)) => format!("it is a variable of the table: write just `{name}`"),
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
