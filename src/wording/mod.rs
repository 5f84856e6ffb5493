//! Advice in each program's own words.
//!
//! Hints and warnings often tell the user to change an option. The library calls that option by
//! its name in Rust, which means nothing to the user of a command or a form. So a [`Message`]
//! remembers each [`Mention`] of one, and a program words those as its users know them.
//!
//! ```
//! use evenhand::wording::{Mention, Term};
//! use evenhand::{Control, games, odds};
//!
//! fn in_my_app(mention: &Mention) -> String {
//!     match mention.term() {
//!         Term::MaxMemory => "the slider under Settings".to_owned(),
//!         _ => mention.to_string(),
//!     }
//! }
//!
//! let options = odds::Options::new().control(Control::new().max_memory(100_000));
//! let error = odds::solve(&games::rules("pig")?.game(&[])?, &options).unwrap_err();
//! assert!(error.hint().unwrap().ends_with("raise the limit with `max_memory`"));
//! assert!(error.worded(in_my_app).hint().unwrap().ends_with("with the slider under Settings"));
//! # Ok::<(), evenhand::Error>(())
//! ```

mod message;
mod term;

pub use self::message::Message;
pub(crate) use self::message::message;
pub use self::term::{Mention, Term};

/// How a program words each mention.
pub(crate) type Wording<'a> = &'a dyn Fn(&Mention) -> String;
