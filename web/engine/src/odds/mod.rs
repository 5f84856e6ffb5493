//! The odds tab.

mod catalogue;
#[cfg(feature = "odds")]
mod play;
mod question;
mod setting;
#[cfg(feature = "odds")]
mod strategy;
#[cfg(feature = "odds")]
mod suggest;

pub(crate) use self::catalogue::*;
#[cfg(feature = "odds")]
pub(crate) use self::play::*;
pub(crate) use self::question::*;
pub(crate) use self::setting::*;
#[cfg(feature = "odds")]
pub(crate) use self::strategy::*;
#[cfg(feature = "odds")]
pub(crate) use self::suggest::*;
