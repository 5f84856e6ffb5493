//! A rule as the user types it, and its parser.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use dashu_int::UBig;

use super::kind::{RuleKind, SubtractionSet, TakeAndBreak};
use super::max_take;
use super::sizes::Sizes;
use crate::error::{Cause, Error, Result};
use crate::limits::{Limit, OCTAL_DIGITS};
use crate::number::Integer;
use crate::piles::error::PilesError;
use crate::rules::Condition;
use crate::text::closest;

/// What a move may do to a pile.
///
/// | Text | A move |
/// |---|---|
/// | `flowers`, `nim` | Takes one; takes any amount. |
/// | `take:1,3,4`, `take:1..3` | Takes one of these amounts. |
/// | `take:squares`, `take:primes`, `take:fibonacci` | The same, from an endless set. |
/// | `take:1..pile/2`, `take:1..sqrt(pile)` | Takes at most that part of the pile, rounded down. |
/// | `take-if:pile % take == 0` | Takes an amount for which the condition holds. |
/// | `0.77`, `4.3` | Follows an octal code. |
/// | `kayles`, `dawsons-kayles`, `officers` | The codes `0.77`, `0.07` and `0.6`. |
/// | `grundy` | Splits a pile into two of different sizes. |
/// | `wythoff` | Takes any amount from one of two piles, or the same from both. |
/// | `fibonacci-nim` | Takes at most twice the last move from the one pile, and at first not all. |
///
/// ```
/// use evenhand::piles::Rule;
///
/// assert_eq!("take:1..3".parse::<Rule>()?.to_string(), "take:1..3");
/// assert!("0.8".parse::<Rule>().is_err());
/// # Ok::<(), evenhand::Error>(())
/// ```
#[derive(Clone)]
pub struct Rule {
    text: String,
    pub(crate) kind: RuleKind,
}

const NAMES: [&str; 12] = [
    "flowers",
    "nim",
    "take:squares",
    "take:primes",
    "take:fibonacci",
    "kayles",
    "dawsons-kayles",
    "officers",
    "grundy",
    "wythoff",
    "fibonacci-nim",
    "take:1..sqrt(pile)",
];

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        let (word, rest) = text.split_once(':').map_or((text, None), |(w, rest)| (w, Some(rest)));
        let lower = rest.map(|rest| rest.trim().to_lowercase());
        let kind = match (word.trim().to_lowercase().as_str(), lower.as_deref()) {
            ("flowers", None) => RuleKind::Interval(UBig::ONE, UBig::ONE),
            ("nim", None) => RuleKind::Nim,
            ("kayles", None) => parse_octal("0.77")?,
            ("dawsons-kayles", None) => parse_octal("0.07")?,
            ("officers", None) => parse_octal("0.6")?,
            ("grundy", None) => RuleKind::TakeAndBreak(TakeAndBreak {
                leaving_two: vec![0],
                unequal: true,
                ..TakeAndBreak::default()
            }),
            ("wythoff", None) => RuleKind::Wythoff,
            ("fibonacci-nim", None) => RuleKind::FibonacciNim,
            ("take", Some("squares")) => RuleKind::Subtraction(SubtractionSet::Squares),
            ("take", Some("primes")) => RuleKind::Subtraction(SubtractionSet::Primes),
            ("take", Some("fibonacci")) => RuleKind::Subtraction(SubtractionSet::Fibonacci),
            ("take", Some(list)) if max_take::is_attempted(list) => max_take::parse(text, list)?,
            ("take", Some(list)) if !list.starts_with(char::is_alphabetic) => {
                parse_amounts(text, list)?
            }
            ("take-if", Some(_)) => {
                let typed = rest.unwrap_or_default().trim();
                let bare = typed.strip_prefix('"').and_then(|typed| typed.strip_suffix('"'));
                RuleKind::Conditional(Arc::new(Condition::parse("take-if", bare.unwrap_or(typed))?))
            }
            (list, None) if max_take::is_attempted(list) => {
                return Err(PilesError::UnknownMaximum(text.to_owned()).into_error());
            }
            (_, None) if text.starts_with(|c: char| c == '.' || c.is_ascii_digit()) => {
                parse_octal(text)?
            }
            _ => {
                let (typed, closest) = (text.to_owned(), likely_meant(text));
                return Err(PilesError::UnknownRule { typed, closest }.into_error());
            }
        };
        Ok(Self { text: text.to_owned(), kind })
    }
}

/// The rule that an unknown one is most likely a slip for.
fn likely_meant(typed: &str) -> Option<String> {
    // Spelling alone would lead from `take:fibonacci-nim` to `take:fibonacci`, a different game.
    let lower = typed.to_lowercase();
    let is_fibonacci_nim =
        lower.contains("fib") && (lower.contains("nim") || !lower.contains("take"));
    if is_fibonacci_nim { Some("fibonacci-nim".to_owned()) } else { closest(typed, NAMES) }
}

/// Reads a list such as `1,3..5`. `rule` is all that was typed, for messages.
fn parse_amounts(rule: &str, list: &str) -> Result<RuleKind> {
    let read = |entry: &str| {
        let first = entry.split("..").next().unwrap_or(entry);
        if entry.trim().is_empty() {
            Err(PilesError::NoAmount(rule.to_owned()).into_error())
        } else if first.parse::<Integer>().is_ok_and(|first| first < 1.into()) {
            Err(PilesError::TakesNothing(first.trim().to_owned()).into_error())
        } else {
            entry.parse::<Sizes>().map(|sizes| (sizes.low.clone(), sizes.largest()))
        }
    };
    Ok(subtraction(list.split(',').map(read).collect::<Result<_>>()?))
}

/// The game that takes an amount from any of the runs. Runs that touch or overlap are joined.
fn subtraction(mut runs: Vec<(UBig, UBig)>) -> RuleKind {
    runs.sort_unstable();
    runs.dedup_by(|(first, last), (_, earlier_last)| {
        let joins = *first <= &*earlier_last + 1u8;
        if joins && last > earlier_last {
            earlier_last.clone_from(last);
        }
        joins
    });
    let narrow = |amount: &UBig| usize::try_from(amount).unwrap_or(usize::MAX);
    match &runs[..] {
        [(least, most)] => RuleKind::Interval(least.clone(), most.clone()),
        runs => RuleKind::Subtraction(SubtractionSet::Runs(
            runs.iter().map(|(a, b)| (narrow(a), narrow(b))).collect(),
        )),
    }
}

/// Reads a code such as `0.77`. Digit k is about taking k: its bits 1, 2 and 4 allow that to leave
/// no pile, one and two. A 4 before the point allows a split that takes nothing.
fn parse_octal(code: &str) -> Result<RuleKind> {
    let Some((lead @ ("" | "0" | "4"), digits)) = code.split_once('.') else {
        return Err(PilesError::OctalStart(code.to_owned()).into_error());
    };
    if digits.is_empty() && lead != "4" {
        return Err(PilesError::NoAmount(code.to_owned()).into_error());
    }
    if digits.trim_end_matches('0').len() > OCTAL_DIGITS {
        return Err(Limit::OctalDigits.into_error());
    }
    let mut rule = TakeAndBreak::default();
    rule.leaving_two.extend((lead == "4").then_some(0));
    for (amount, digit) in (1..).zip(digits.chars()) {
        let bad = || PilesError::OctalDigit { code: code.to_owned(), digit }.into_error();
        let bits = digit.to_digit(8).ok_or_else(bad)?;
        let lists = [&mut rule.leaving_none, &mut rule.leaving_one, &mut rule.leaving_two];
        for (bit, list) in lists.into_iter().enumerate() {
            list.extend((bits >> bit & 1 == 1).then_some(amount));
        }
    }
    // A code that is only a subtraction game gets the formulas and the misère theorem for those.
    Ok(if rule.leaving_two.is_empty() && rule.leaving_none == rule.leaving_one {
        subtraction(rule.leaving_one.into_iter().map(|n| (n.into(), n.into())).collect())
    } else {
        RuleKind::TakeAndBreak(rule)
    })
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Rule").field(&self.text).finish()
    }
}
