//! Tests from the outside, through the library and the command. One binary links faster than many.

mod command;
mod deal;
mod docs;
mod layers;
mod library;
mod odds;
mod piles;
mod public_api;
mod reference;
mod release;
mod rules;
mod secrets;
mod sheets;
mod support;
