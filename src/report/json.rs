//! Parts of JSON that several reports have.

use std::fmt::Display;

use serde::{Serialize, Serializer};

/// A list whose items are made as they are written, and never held together.
pub(super) struct Items<F>(pub(super) F);

impl<F: Fn() -> I, I: IntoIterator<Item: Serialize>> Serialize for Items<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

/// The same for an object, from its keys and values.
pub(super) struct Entries<F>(pub(super) F);

impl<F, I, K, V> Serialize for Entries<F>
where
    F: Fn() -> I,
    I: IntoIterator<Item = (K, V)>,
    K: Serialize,
    V: Serialize,
{
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0())
    }
}

/// A string, which is written as it is formatted.
pub(super) struct AsString<T>(pub(super) T);

impl<T: Display> Serialize for AsString<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

/// A number where every reader of JSON takes it exactly, and a string otherwise.
pub(super) struct WholeNumber(pub(super) i64);

impl Serialize for WholeNumber {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.unsigned_abs() <= 1 << 53 {
            true => serializer.serialize_i64(self.0),
            false => serializer.collect_str(&self.0),
        }
    }
}

/// For `skip_serializing_if`.
pub(super) fn is_false(flag: &bool) -> bool {
    !flag
}

/// Implements `Serialize` for public types, each by the function that gives its JSON.
#[cfg(feature = "serde")]
macro_rules! serialize_as {
    ($($public:ty => $json:path),+ $(,)?) => {$(
        impl serde::Serialize for $public {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                $json(self).serialize(serializer)
            }
        }
    )+};
}
#[cfg(feature = "serde")]
pub(super) use serialize_as;
