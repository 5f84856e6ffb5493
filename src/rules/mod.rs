//! The rules language: text, to a checked program, to a machine that runs one turn.
//!
//! | Phase | Takes | Gives |
//! |---|---|---|
//! | [`syntax`] | Text | Tokens, and then a syntax tree |
//! | [`check`] | The syntax tree | A [`program`], the same for all values of the parameters |
//! | [`compile`] | The program, and those values | [`code`], and the memory that it starts with |
//! | [`machine`] | The code, and a position | The next roll or choice, or the end of the turn |
//!
//! [`Rules`] is the result of the first two, and [`Game`] of the third. A [`Condition`] goes the same
//! way, for pile games. [`race`] and [`leak`] analyse the program, and [`disassemble()`] lists the code.
//! docs/design/rules.md follows one game through them all.

mod caption;
mod check;
mod checked;
mod code;
mod compile;
mod condition;
mod disassemble;
mod game;
mod leak;
mod machine;
pub(crate) mod params;
mod program;
mod race;
mod style;
mod syntax;

pub(crate) use self::caption::Caption;
pub use self::checked::Rules;
pub(crate) use self::condition::Condition;
pub use self::disassemble::disassemble;
pub use self::game::Game;
pub(crate) use self::machine::{
    Branch, Change, Fork, Machine, Observer, Pool, Reader, Recorded, Ring, Shown, Sight, Stop,
    View, Views, template,
};
pub(crate) use self::program::Goal;
pub(crate) use self::program::operator::Arithmetic;
pub(crate) use self::style::Manner;
pub use self::style::{Play, Style};
use self::syntax::token;

/// The words that shape the rules, and the names that are built in.
pub fn language_words() -> [Vec<&'static str>; 2] {
    [
        [&token::KEYWORDS[..], &token::DECLARATION_WORDS, &token::CONTEXTUAL_WORDS].concat(),
        [&check::BUILT_IN_VALUES[..], &check::BUILT_IN_FUNCTIONS].concat(),
    ]
}
