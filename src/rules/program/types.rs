//! The types of the language, and their inference by unification.

use crate::collections::Map;

/// What a single value is. At run time all four are 64-bit integers.
#[derive(
    Clone, Copy, Debug, Eq, Hash, Ord, PartialEq, PartialOrd, serde::Deserialize, serde::Serialize,
)]
pub(crate) enum Sort {
    Number,
    Truth,
    Face,
    Player,
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Type {
    Known(Sort),
    /// With the type variable of its cards.
    Deck(usize),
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
            Self::Deck(_) => "a deck",
            Self::Open(_) => "a single value",
            Self::Nothing | Self::Never => "no value",
        }
    }
}

/// What a type variable can still become.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Bound {
    Any,
    /// Anything but a deck.
    Single,
    /// A card of this type variable, or a deck of them, as `put` takes.
    CardOrDeck(usize),
}

#[derive(Clone, Copy, Debug)]
enum Variable {
    Open(Bound),
    Settled(Type),
}

/// What each type variable has turned out to be, as a union-find forest.
#[derive(Debug, Default)]
pub(crate) struct Inference(Vec<Variable>);

impl Inference {
    fn add(&mut self, variable: Variable) -> usize {
        self.0.push(variable);
        self.0.len() - 1
    }

    pub(crate) fn open(&mut self, bound: Bound) -> Type {
        Type::Open(self.add(Variable::Open(bound)))
    }

    /// A variable that stands for the type, as [`Type::Deck`] and [`Bound::CardOrDeck`] need.
    pub(crate) fn variable_for(&mut self, card: Type) -> usize {
        self.add(Variable::Settled(card))
    }

    pub(crate) fn deck_of(&mut self, card: Type) -> Type {
        Type::Deck(self.variable_for(card))
    }

    pub(crate) fn resolve(&self, mut ty: Type) -> Type {
        while let Type::Open(number) = ty
            && let Variable::Settled(found) = self.0[number]
        {
            ty = found;
        }
        ty
    }

    /// The type with a fresh variable for each that is open. `fresh` has those made so far.
    pub(crate) fn instantiate(&mut self, ty: Type, fresh: &mut Map<usize, Type>) -> Type {
        let mut card = |types: &mut Self, card: usize| {
            let card = types.instantiate(Type::Open(card), fresh);
            types.variable_for(card)
        };
        match self.resolve(ty) {
            Type::Deck(old) => Type::Deck(card(self, old)),
            Type::Open(open) => {
                let bound = match self.bound(open) {
                    Bound::CardOrDeck(old) => Bound::CardOrDeck(card(self, old)),
                    bound => bound,
                };
                *fresh.entry(open).or_insert_with(|| self.open(bound))
            }
            settled => settled,
        }
    }

    fn bound(&self, open: usize) -> Bound {
        if let Variable::Open(bound) = self.0[open] { bound } else { Bound::Any }
    }

    /// Makes the two one type and returns it, if they can be.
    pub(crate) fn unify(&mut self, a: Type, b: Type) -> Option<Type> {
        match (self.resolve(a), self.resolve(b)) {
            (a, b) if a == b => Some(a),
            (Type::Never, other) | (other, Type::Never) => Some(other),
            (Type::Nothing, _) | (_, Type::Nothing) => None,
            (Type::Deck(a), Type::Deck(b)) => {
                self.unify(Type::Open(a), Type::Open(b)).map(|_| Type::Deck(a))
            }
            (Type::Open(a), Type::Open(b)) => self.merge(a.min(b), a.max(b)),
            (Type::Open(open), settled) | (settled, Type::Open(open)) => {
                match (self.bound(open), settled) {
                    (Bound::Single, Type::Deck(_)) => return None,
                    (Bound::CardOrDeck(card), Type::Deck(other)) => {
                        self.unify(Type::Open(card), Type::Open(other))?
                    }
                    (Bound::CardOrDeck(card), _) => self.unify(Type::Open(card), settled)?,
                    (Bound::Any | Bound::Single, _) => settled,
                };
                self.0[open] = Variable::Settled(settled);
                Some(settled)
            }
            _ => None,
        }
    }

    /// Pointing the newer at the older keeps chains short.
    fn merge(&mut self, older: usize, newer: usize) -> Option<Type> {
        let (bound, same_as) = match (self.bound(older), self.bound(newer)) {
            (Bound::Any, bound) | (bound, Bound::Any) => (bound, None),
            (Bound::Single, Bound::Single) => (Bound::Single, None),
            (Bound::Single, Bound::CardOrDeck(card)) | (Bound::CardOrDeck(card), Bound::Single) => {
                (Bound::Single, Some((older, card)))
            }
            (Bound::CardOrDeck(a), Bound::CardOrDeck(b)) => (Bound::CardOrDeck(a), Some((a, b))),
        };
        self.0[older] = Variable::Open(bound);
        self.0[newer] = Variable::Settled(Type::Open(older));
        if let Some((a, b)) = same_as {
            self.unify(Type::Open(a), Type::Open(b))?;
        }
        Some(self.resolve(Type::Open(older)))
    }

    /// The type of a card, if this is a deck or may be one.
    pub(crate) fn card_of(&self, ty: Type) -> Option<Type> {
        match self.resolve(ty) {
            Type::Deck(card) => Some(self.resolve(Type::Open(card))),
            Type::Open(open) if let Bound::CardOrDeck(card) = self.bound(open) => {
                Some(self.resolve(Type::Open(card)))
            }
            _ => None,
        }
    }
}
