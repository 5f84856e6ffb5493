//! Samplers for an instance that [is a Latin rectangle](crate::deal::model::Instance::is_latin_rectangle).
//! With no other rule to check they need no board, and are much quicker than the general ones.

mod jacobson_matthews;
mod rectangle;
mod rejection;
mod switching;

pub(super) use self::rejection::{rejection_cost, rejection_sample};
pub(super) use self::switching::switching_chain;
