//! What the operators mean, for the compiler's folding and the machine alike.

#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub(crate) enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Min,
    Max,
}

impl Arithmetic {
    pub(crate) fn from_sign(sign: &str) -> Option<Self> {
        match sign {
            "+" => Some(Self::Add),
            "-" => Some(Self::Subtract),
            "*" => Some(Self::Multiply),
            "/" => Some(Self::Divide),
            "%" => Some(Self::Remainder),
            _ => None,
        }
    }

    /// How it is written: a sign, or the name of a function.
    pub(crate) fn sign(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "*",
            Self::Divide => "/",
            Self::Remainder => "%",
            Self::Min => "min",
            Self::Max => "max",
        }
    }

    /// `None` on overflow or division by zero. Division rounds down, and the remainder matches it.
    #[inline(always)]
    pub(crate) fn apply(self, a: i64, b: i64) -> Option<i64> {
        let rounded_up = |remainder: i64| remainder != 0 && (remainder < 0) != (b < 0);
        match self {
            Self::Add => a.checked_add(b),
            Self::Subtract => a.checked_sub(b),
            Self::Multiply => a.checked_mul(b),
            Self::Divide => a.checked_div(b).map(|whole| whole - i64::from(rounded_up(a % b))),
            Self::Remainder => {
                let remainder = (b != 0).then(|| a.wrapping_rem(b))?;
                Some(if rounded_up(remainder) { remainder + b } else { remainder })
            }
            Self::Min => Some(a.min(b)),
            Self::Max => Some(a.max(b)),
        }
    }
}

/// The bits say whether it holds when the left side is less (1), equal (2) or greater (4).
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) struct Comparison(u8);

impl Comparison {
    pub(crate) const LESS: Self = Self(0b001);
    pub(crate) const EQUAL: Self = Self(0b010);
    pub(crate) const AT_MOST: Self = Self(0b011);
    pub(crate) const GREATER: Self = Self(0b100);
    pub(crate) const UNEQUAL: Self = Self(0b101);
    pub(crate) const AT_LEAST: Self = Self(0b110);

    const SIGNS: [(&'static str, Self); 6] = [
        ("<", Self::LESS),
        ("==", Self::EQUAL),
        ("<=", Self::AT_MOST),
        (">", Self::GREATER),
        ("!=", Self::UNEQUAL),
        (">=", Self::AT_LEAST),
    ];

    pub(crate) fn from_sign(sign: &str) -> Option<Self> {
        Self::SIGNS.iter().find(|&&(known, _)| known == sign).map(|&(_, comparison)| comparison)
    }

    pub(crate) fn sign(self) -> &'static str {
        let found = Self::SIGNS.iter().find(|&&(_, comparison)| comparison == self);
        found.expect("the six comparisons are one another's negations").0
    }

    #[inline(always)]
    pub(crate) fn holds(self, a: i64, b: i64) -> bool {
        // An `Ordering` is -1, 0 or 1, which picks the bit without a branch.
        self.0 >> (a.cmp(&b) as i8 + 1) & 1 == 1
    }

    pub(crate) fn negated(self) -> Self {
        Self(self.0 ^ 0b111)
    }

    /// Whether it needs an order, which only numbers have.
    pub(crate) fn orders(self) -> bool {
        self != Self::EQUAL && self != Self::UNEQUAL
    }
}

#[cfg(test)]
mod tests {
    use super::Arithmetic::{Divide, Remainder};

    #[test]
    fn division_rounds_down_and_the_remainder_matches() {
        let cases =
            [(7, 2, 3, 1), (-7, 2, -4, 1), (7, -2, -4, -1), (-7, -2, 3, -1), (-6, 2, -3, 0)];
        for (a, b, quotient, remainder) in cases {
            assert_eq!(
                (Divide.apply(a, b), Remainder.apply(a, b)),
                (Some(quotient), Some(remainder))
            );
        }
        assert_eq!((Divide.apply(1, 0), Remainder.apply(1, 0)), (None, None));
        assert_eq!((Divide.apply(i64::MIN, -1), Remainder.apply(i64::MIN, -1)), (None, Some(0)));
    }
}
