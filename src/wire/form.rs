//! The trait, and the macro that implements it.

use serde::Serialize;
use serde::de::DeserializeOwned;

pub(crate) trait Wire: Sized {
    fn put(&self, out: &mut Vec<u8>);

    /// Reads from the front of the input. `None` if that is not what [`put`](Self::put) writes.
    fn take(input: &mut &[u8]) -> Option<Self>;

    fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.put(&mut bytes);
        bytes
    }

    fn from_bytes(mut bytes: &[u8]) -> Option<Self> {
        Self::take(&mut bytes).filter(|_| bytes.is_empty())
    }
}

pub(crate) fn put_serde(value: &impl Serialize, out: &mut Vec<u8>) {
    *out = postcard::to_extend(value, std::mem::take(out)).expect("a vector takes any bytes");
}

pub(crate) fn take_serde<T: DeserializeOwned>(input: &mut &[u8]) -> Option<T> {
    let value;
    (value, *input) = postcard::take_from_bytes(input).ok()?;
    Some(value)
}

/// Implements [`Wire`] for a struct from all its fields, for an enum from all its plain variants, or
/// for types that derive serde's traits. A field or a variant that is left out does not compile.
macro_rules! wire {
    (struct $name:ident { $($field:ident),+ $(,)? }) => {
        impl $crate::wire::Wire for $name {
            fn put(&self, out: &mut Vec<u8>) {
                $($crate::wire::Wire::put(&self.$field, out);)+
            }

            fn take(input: &mut &[u8]) -> Option<Self> {
                Some(Self { $($field: $crate::wire::Wire::take(input)?),+ })
            }
        }
    };
    (enum $name:ident { $($variant:ident),+ $(,)? }) => {
        impl $crate::wire::Wire for $name {
            fn put(&self, out: &mut Vec<u8>) {
                out.push(match self { $(Self::$variant => Self::$variant as u8),+ });
            }

            fn take(input: &mut &[u8]) -> Option<Self> {
                let number = *input.split_off_first()?;
                [$(Self::$variant),+].into_iter().find(|&variant| variant as u8 == number)
            }
        }
    };
    (serde $($name:ty),+) => {$(
        impl $crate::wire::Wire for $name {
            fn put(&self, out: &mut Vec<u8>) {
                $crate::wire::put_serde(self, out);
            }

            fn take(input: &mut &[u8]) -> Option<Self> {
                $crate::wire::take_serde(input)
            }
        }
    )+};
}
pub(crate) use wire;

wire!(serde bool, u8, u32, u64, usize, i64, f64, String, [Option<u64>; 3]);
