//! What each player is given to keep: an envelope, or a calendar.

pub(super) mod calendar;
pub(super) mod envelopes;
mod file_names;
mod icalendar;
mod parts;
