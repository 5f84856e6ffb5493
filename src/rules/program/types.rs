//! The types of the language, and their inference by unification.

/// What a value is. At run time all four are 64-bit integers.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Sort {
    Number,
    Truth,
    Face,
    Player,
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Type {
    Known(Sort),
    /// A type variable: not known yet, or any sort at all in a function that does not care.
    Open(usize),
    /// A statement: it gives no value.
    Nothing,
    /// Play never gets past it, as with `win`, so it fits anywhere.
    Never,
}

impl Type {
    pub(crate) const NUMBER: Self = Self::Known(Sort::Number);
    pub(crate) const TRUTH: Self = Self::Known(Sort::Truth);
    pub(crate) const FACE: Self = Self::Known(Sort::Face);
    pub(crate) const PLAYER: Self = Self::Known(Sort::Player);

    pub(crate) fn describe(self) -> &'static str {
        match self {
            Self::NUMBER => "a number",
            Self::TRUTH => "true or false",
            Self::FACE => "a face or card",
            Self::PLAYER => "a player",
            Self::Open(_) => "a value",
            Self::Nothing | Self::Never => "no value",
        }
    }
}

/// What each type variable has turned out to be, as a union-find forest.
#[derive(Debug, Default)]
pub(crate) struct Inference(Vec<Option<Type>>);

impl Inference {
    pub(crate) fn open(&mut self) -> Type {
        self.0.push(None);
        Type::Open(self.0.len() - 1)
    }

    pub(crate) fn resolve(&self, mut ty: Type) -> Type {
        while let Type::Open(number) = ty
            && let Some(found) = self.0[number]
        {
            ty = found;
        }
        ty
    }

    /// Makes the two one type and returns it, if they can be.
    pub(crate) fn unify(&mut self, a: Type, b: Type) -> Option<Type> {
        match (self.resolve(a), self.resolve(b)) {
            (a, b) if a == b => Some(a),
            (Type::Never, other) | (other, Type::Never) => Some(other),
            (Type::Nothing, _) | (_, Type::Nothing) | (Type::Known(_), Type::Known(_)) => None,
            // Pointing the newer at the older keeps chains short.
            (Type::Open(a), Type::Open(b)) => Some(*self.0[a.max(b)].insert(Type::Open(a.min(b)))),
            (Type::Open(open), known) | (known, Type::Open(open)) => {
                Some(*self.0[open].insert(known))
            }
        }
    }
}
