//! Variables and array cells, read and assigned.

use super::effect::Effect;
use super::scope::{BUILT_IN_VALUES, Stored, Symbol};
use super::{CheckError, Checker};
use crate::error::{Cause, Result};
use crate::rules::ast::{Expr, ExprKind, Name};
use crate::rules::tree::{Home, Kind, Place};
use crate::rules::types::Type;
use crate::source::Span;
use crate::text::{closest, did_you_mean};

impl<'a> Checker<'a> {
    pub(super) fn read(&mut self, expr: &Expr<'a>) -> Result<(Kind, Type)> {
        let (place, ty) = self.place(expr)?;
        self.touch(&place, Effect::Reads, expr.span)?;
        Ok((Kind::Read(place), ty))
    }

    /// The left side of an assignment.
    pub(super) fn target(&mut self, expr: &Expr<'a>) -> Result<(Place, Type)> {
        let (place, ty) = self.place(expr)?;
        match place.home {
            Home::Local(local) => self.program.locals[local].is_assigned = true,
            Home::Player(_, variable) if self.program.team == Some(variable) => {
                return Err(CheckError::TeamAssigned.at(expr.span));
            }
            _ => {}
        }
        self.touch(&place, Effect::Changes, expr.span)?;
        Ok((place, ty))
    }

    fn touch(&mut self, place: &Place, effect: Effect, span: Span) -> Result<()> {
        match place.home {
            Home::Local(local) => self.perform_locally(effect, Some(local), span),
            _ => self.perform(effect, span),
        }
    }

    fn place(&mut self, expr: &Expr<'a>) -> Result<(Place, Type)> {
        let (whole, index) = match &*expr.kind {
            ExprKind::Index(array, index) => (array, Some(index)),
            _ => (expr, None),
        };
        let wanted = if index.is_some() { "an array" } else { "a variable" };
        let (home, name, stored) = self.home(whole, wanted)?;
        let index = match (index, stored.index) {
            (Some(index), Some(ty)) => Some(self.typed(index, ty)?),
            (None, None) => None,
            (None, Some(_)) => return Err(Symbol::Table(stored).misused(name, "one value")),
            (Some(_), None) => {
                let hint = Some(format!("declare an array as `{}[1..9] = 0`", name.text));
                let (span, name) = (name.span, name.text.to_owned());
                return Err(CheckError::Misused { name, what: "one value", wanted, hint }.at(span));
            }
        };
        Ok((Place { home, index }, stored.ty))
    }

    fn home(&mut self, expr: &Expr<'a>, wanted: &'static str) -> Result<(Home, Name<'a>, Stored)> {
        match *expr.kind {
            ExprKind::Name(name) if !BUILT_IN_VALUES.contains(&name.text) => {
                match self.lookup(name)? {
                    Symbol::Local(stored) => Ok((Home::Local(stored.number), name, stored)),
                    Symbol::Table(stored) => Ok((Home::Table(stored.number), name, stored)),
                    other => Err(other.misused(name, wanted)),
                }
            }
            ExprKind::Field(ref owner, name) if !matches!(name.text, "next" | "previous") => {
                let owner = self.typed(owner, Type::PLAYER)?;
                let stored = self.scope.field(name.text);
                let stored = stored.ok_or_else(|| self.unknown_field(name.text).at(name.span))?;
                Ok((Home::Player(owner, stored.number), name, stored))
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
            None if self.scope.anywhere.contains(name) => {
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
