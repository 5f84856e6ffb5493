//! Large numbers in serde, as strings: most formats have no number that could hold them.

use std::fmt;

use serde::de::{self, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::fraction::Fraction;
use super::integer::Integer;

/// As a string of digits.
///
/// ```
/// let large: evenhand::Integer = serde_json::from_str(r#""10^20""#)?;
/// assert_eq!(serde_json::to_string(&large)?, r#""100000000000000000000""#);
/// # Ok::<(), serde_json::Error>(())
/// ```
impl Serialize for Integer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// From a string in any spelling that parses.
impl<'de> Deserialize<'de> for Integer {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer
            .deserialize_str(Spelling("a whole number in a string", |text| text.parse().ok()))
    }
}

/// As a string such as `"1/6"`.
///
/// ```
/// let half: evenhand::Fraction = serde_json::from_str(r#""3/6""#)?;
/// assert_eq!(serde_json::to_string(&half)?, r#""1/2""#);
/// assert!(serde_json::from_str::<evenhand::Fraction>(r#""1/0""#).is_err());
/// # Ok::<(), serde_json::Error>(())
/// ```
impl Serialize for Fraction {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// From a string such as `"1/6"` or `"4"`.
impl<'de> Deserialize<'de> for Fraction {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(Spelling("a fraction in a string, such as \"1/6\"", |text| {
            text.parse().ok()
        }))
    }
}

/// What is expected, and how to read it.
struct Spelling<T>(&'static str, fn(&str) -> Option<T>);

impl<T> Visitor<'_> for Spelling<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        self.1(text).ok_or_else(|| E::invalid_value(de::Unexpected::Str(text), &self))
    }
}
