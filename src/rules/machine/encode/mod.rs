//! A machine's state as a list of words: between turns as a position, and within one as a record.

mod pack;
mod save;
