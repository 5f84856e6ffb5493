//! What a move may do, and how that is typed.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use dashu_int::UBig;

use super::error::PilesError;
use super::maximum::{MaxTake, spelling};
use super::sizes::Sizes;
use crate::error::{Cause, Error, Result};
use crate::limits::{Limit, OCTAL_DIGITS};
use crate::number::{Integer, primes_up_to};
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
    pub(super) kind: Kind,
}

#[derive(Clone, Debug)]
pub(super) enum Kind {
    Nim,
    Wythoff,
    FibonacciNim,
    Maximum(MaxTake),
    /// Takes any amount from the first to the second.
    Between(UBig, UBig),
    Takes(Amounts),
    TakesIf(Arc<Condition>),
    Cuts(Cuts),
}

#[derive(Clone, Debug)]
pub(super) enum Amounts {
    /// Runs from a first amount to a last, rising and apart. Huge amounts are `usize::MAX`.
    Runs(Vec<(usize, usize)>),
    Squares,
    Primes,
    Fibonacci,
}

/// The amounts that may be taken, rising, by how many piles that leaves.
#[derive(Clone, Debug, Default)]
pub(super) struct Cuts {
    pub(super) leaving_none: Vec<usize>,
    pub(super) leaving_one: Vec<usize>,
    pub(super) leaving_two: Vec<usize>,
    /// Whether the two must differ in size.
    pub(super) unequal: bool,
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
            ("flowers", None) => Kind::Between(UBig::ONE, UBig::ONE),
            ("nim", None) => Kind::Nim,
            ("kayles", None) => octal("0.77")?,
            ("dawsons-kayles", None) => octal("0.07")?,
            ("officers", None) => octal("0.6")?,
            ("grundy", None) => {
                Kind::Cuts(Cuts { leaving_two: vec![0], unequal: true, ..Cuts::default() })
            }
            ("wythoff", None) => Kind::Wythoff,
            ("fibonacci-nim", None) => Kind::FibonacciNim,
            ("take", Some("squares")) => Kind::Takes(Amounts::Squares),
            ("take", Some("primes")) => Kind::Takes(Amounts::Primes),
            ("take", Some("fibonacci")) => Kind::Takes(Amounts::Fibonacci),
            ("take", Some(list)) if spelling::is_attempted(list) => spelling::read(text, list)?,
            ("take", Some(list)) if !list.starts_with(char::is_alphabetic) => amounts(text, list)?,
            ("take-if", Some(_)) => {
                let typed = rest.unwrap_or_default().trim();
                let bare = typed.strip_prefix('"').and_then(|typed| typed.strip_suffix('"'));
                Kind::TakesIf(Arc::new(Condition::parse("take-if", bare.unwrap_or(typed))?))
            }
            (list, None) if spelling::is_attempted(list) => {
                return Err(PilesError::UnknownMaximum(text.to_owned()).into_error());
            }
            (_, None) if text.starts_with(|c: char| c == '.' || c.is_ascii_digit()) => octal(text)?,
            _ => {
                let (typed, closest) = (text.to_owned(), meant(text));
                return Err(PilesError::UnknownRule { typed, closest }.into_error());
            }
        };
        Ok(Self { text: text.to_owned(), kind })
    }
}

/// The rule that an unknown one is most likely a slip for.
fn meant(typed: &str) -> Option<String> {
    // Spelling alone would lead from `take:fibonacci-nim` to `take:fibonacci`, a different game.
    let lower = typed.to_lowercase();
    let is_fibonacci_nim =
        lower.contains("fib") && (lower.contains("nim") || !lower.contains("take"));
    if is_fibonacci_nim { Some("fibonacci-nim".to_owned()) } else { closest(typed, NAMES) }
}

fn amounts(rule: &str, list: &str) -> Result<Kind> {
    let read = |entry: &str| {
        let first = entry.split("..").next().unwrap_or(entry);
        if entry.trim().is_empty() {
            Err(PilesError::NoAmount(rule.to_owned()).into_error())
        } else if first.parse::<Integer>().is_ok_and(|first| first < 1.into()) {
            Err(PilesError::TakesNothing(first.trim().to_owned()).into_error())
        } else {
            entry.parse::<Sizes>().map(|sizes| (sizes.low.clone(), sizes.high()))
        }
    };
    Ok(subtraction(list.split(',').map(read).collect::<Result<_>>()?))
}

/// The game that takes an amount from any of the runs.
fn subtraction(mut runs: Vec<(UBig, UBig)>) -> Kind {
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
        [(least, most)] => Kind::Between(least.clone(), most.clone()),
        runs => {
            Kind::Takes(Amounts::Runs(runs.iter().map(|(a, b)| (narrow(a), narrow(b))).collect()))
        }
    }
}

fn octal(code: &str) -> Result<Kind> {
    let Some((lead @ ("" | "0" | "4"), digits)) = code.split_once('.') else {
        return Err(PilesError::OctalStart(code.to_owned()).into_error());
    };
    if digits.is_empty() && lead != "4" {
        return Err(PilesError::NoAmount(code.to_owned()).into_error());
    }
    if digits.trim_end_matches('0').len() > OCTAL_DIGITS {
        return Err(Limit::OctalDigits.into_error());
    }
    let mut cuts = Cuts::default();
    cuts.leaving_two.extend((lead == "4").then_some(0));
    for (amount, digit) in (1..).zip(digits.chars()) {
        let bad = || PilesError::OctalDigit { code: code.to_owned(), digit }.into_error();
        let bits = digit.to_digit(8).ok_or_else(bad)?;
        let lists = [&mut cuts.leaving_none, &mut cuts.leaving_one, &mut cuts.leaving_two];
        for (bit, list) in lists.into_iter().enumerate() {
            list.extend((bits >> bit & 1 == 1).then_some(amount));
        }
    }
    // Subtraction games have stronger theorems.
    Ok(if cuts.leaving_two.is_empty() && cuts.leaving_none == cuts.leaving_one {
        subtraction(cuts.leaving_one.into_iter().map(|n| (n.into(), n.into())).collect())
    } else {
        Kind::Cuts(cuts)
    })
}

impl Kind {
    /// Whether misère play goes by the nim-values as it does in Nim. Ferguson proved in 1974 that it
    /// does in every subtraction game, and [`maximum`](super::maximum) shows it for Maximum Nim.
    pub(super) fn is_tame(&self) -> bool {
        matches!(self, Self::Nim | Self::Between(..) | Self::Takes(_) | Self::Maximum(_))
    }
}

impl Cuts {
    pub(super) fn most_taken(&self) -> usize {
        let lists = [&self.leaving_none, &self.leaving_one, &self.leaving_two];
        lists.into_iter().flatten().copied().max().unwrap_or(0)
    }

    /// The largest that the smaller part can be, when the two add up to `sum`.
    #[inline(always)]
    pub(super) fn half(&self, sum: usize) -> usize {
        sum.saturating_sub(self.unequal.into()) / 2
    }
}

impl Amounts {
    /// The runs of amounts up to `most`.
    pub(super) fn runs(&self, most: usize) -> Vec<(usize, usize)> {
        let singles = |amounts: &mut dyn Iterator<Item = usize>| {
            amounts.take_while(|&amount| amount <= most).map(|amount| (amount, amount)).collect()
        };
        match self {
            Self::Runs(runs) => {
                let within = runs.iter().take_while(|&&(first, _)| first <= most);
                within.map(|&(first, last)| (first, last.min(most))).collect()
            }
            Self::Squares => singles(&mut (1..).map(|root| root * root)),
            Self::Primes => singles(&mut primes_up_to(most).into_iter()),
            Self::Fibonacci => {
                let pairs = std::iter::successors(Some((1, 2)), |&(a, b)| Some((b, a + b)));
                singles(&mut pairs.map(|(amount, _)| amount))
            }
        }
    }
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
