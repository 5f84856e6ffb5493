//! Reads `take:1..pile/K` and `take:1..sqrt(pile)`, and finds what a near miss was meant to be.

use dashu_int::UBig;

use super::kind::{MaxTake, RuleKind};
use crate::error::{Cause, ErrorKind, Result};
use crate::number::Integer;
use crate::piles::error::PilesError;

/// Whether the amounts, in lower case, look like an attempt at a maximum that depends on the
/// position.
pub(super) fn is_attempted(amounts: &str) -> bool {
    ["pile", "/", "sqrt", "root", "√", "half", "last"].iter().any(|sign| amounts.contains(sign))
}

/// The game that takes these amounts, in lower case. `rule` is all that was typed.
pub(super) fn parse(rule: &str, amounts: &str) -> Result<RuleKind> {
    let unknown = || PilesError::UnknownMaximum(rule.to_owned()).into_error();
    let number = |text: &str| {
        let number = text.parse::<Integer>();
        number.map_err(|error| if error.kind() == ErrorKind::Limit { error } else { unknown() })
    };
    let (least, most) = match amounts.split_once("..") {
        Some((least, most)) => (Some(number(least)?), most.trim()),
        None => (None, amounts),
    };
    let most = argument(most, "floor").or_else(|| argument(most, "")).unwrap_or(most);
    let (name, max_take, form, condition) = match argument(most, "sqrt") {
        Some(name) => {
            (name, MaxTake::SquareRoot, "sqrt(pile)".to_owned(), "take * take <= pile".to_owned())
        }
        None => {
            let (name, typed) = most.split_once('/').unwrap_or((most, "1"));
            let typed = typed.strip_prefix('/').unwrap_or(typed).trim();
            let divisor = UBig::try_from(number(typed)?.0).ok().filter(|it| !it.is_zero());
            let divisor = divisor.ok_or_else(|| PilesError::Divisor(typed.into()).into_error())?;
            let condition = format!("take <= pile / {divisor}");
            (name.trim(), MaxTake::Fraction(divisor), format!("pile/{typed}"), condition)
        }
    };
    if !["pile", "piles", "heap", "size", "n", "p", "x"].contains(&name) {
        return Err(unknown());
    }
    match (least, max_take) {
        (Some(least), _) if least > 1.into() => {
            let condition = format!("take >= {least} and {condition}");
            Err(PilesError::LeastTake { typed: rule.to_owned(), condition }.into_error())
        }
        (least, _) if least != Some(1.into()) || name != "pile" => {
            let (typed, closest) = (rule.to_owned(), Some(format!("take:1..{form}")));
            Err(PilesError::UnknownRule { typed, closest }.into_error())
        }
        (_, MaxTake::Fraction(divisor)) if divisor.is_one() => Ok(RuleKind::Nim),
        (_, max_take) => Ok(RuleKind::MaximumNim(max_take)),
    }
}

/// The `x` of `function(x)`.
fn argument<'a>(text: &'a str, function: &str) -> Option<&'a str> {
    Some(text.strip_prefix(function)?.trim().strip_prefix('(')?.strip_suffix(')')?.trim())
}
