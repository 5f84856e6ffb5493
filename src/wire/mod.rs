//! Values as bytes, for another process that runs this same version of the library.
//!
//! The public types' `Serialize` is their JSON report, which leaves things out. This form has every
//! field and every bit, and since it is not serde's it adds nothing to the public API.

mod containers;
mod form;

pub(crate) use self::form::{Wire, put_serde, take_serde, wire};
