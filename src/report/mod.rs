//! Results as text, JSON, CSV and HTML, just as the command writes them.
//!
//! ```
//! use evenhand::report::{self, Format};
//! use evenhand::{games, odds};
//!
//! let game = games::rules("ball-gift")?.game(&[("green", 1), ("red", 1), ("black", 1)])?;
//! let odds = odds::solve(&game, &odds::Options::new())?;
//!
//! let text = report::odds(&odds, &report::Options::new().long_fractions(true))?.to_string();
//! assert!(text.contains("Seat 1 is best"));
//! let csv = report::odds(&odds, &report::Options::new().format(Format::Csv))?.to_string();
//! assert!(csv.contains("wins,,1,0.5,0,1/2"));
//! # Ok::<(), evenhand::Error>(())
//! ```
//!
//! Every report is made from a result and the [`Options`], and gives a `Result`. Those that can be
//! past a limit today say so.
//!
//! With the `serde` feature, results also implement `Serialize`, in the shape of their JSON here. That
//! is for other programs to read: it leaves some things out, so there is no way back to a result.

mod caption;
pub mod deal;
mod games;
mod json;
mod odds;
mod options;
pub mod piles;
mod story;
mod stream;
mod table;

pub use self::games::{game_list, game_rules};
pub use self::odds::{comparison, html, odds, strategy_csv, sweep};
pub use self::options::{Format, Options};
pub use self::story::{story, story_paragraphs};
pub use self::stream::Report;
