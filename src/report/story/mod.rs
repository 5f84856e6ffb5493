//! A narrated game, written out as it is played again.

mod json;
mod phrase;

use std::convert::Infallible;
use std::io::{self, Write};
use std::mem;

use self::json::write_json;
use self::phrase::{Phrase, each_phrase, outcome_text};
use super::table::{csv, inert};
use super::{Format, Report, heading};
use crate::error::Result;
use crate::rules::Game;
use crate::story::{Story, Turn};
use crate::work::Control;

/// A row of CSV is held this many times over on its way out.
const COPIES_OF_A_ROW: usize = 3;

/// The game turn by turn. `seed` is what it was played from, if it was not scripted.
///
/// # Errors
///
/// If a row of CSV would not fit in the memory allowed.
pub fn story<'a>(
    game: &'a Game,
    story: &'a Story,
    seed: Option<u64>,
    format: Format,
    control: &Control,
) -> Result<Report<'a>> {
    Ok(match format {
        Format::Text => Report::new(move |out| write_text(game, story, seed, out)),
        Format::Json => Report::of_stream(move |json| write_json(game, story, seed, json)),
        Format::Csv => {
            let (room, mut row_bytes) = (control.room.holding(game.bytes()), 0);
            each_phrase(game, story, |_, phrase| {
                row_bytes = match phrase {
                    Phrase::Start => 0,
                    Phrase::Deed(_, text) | Phrase::Change(_, text) => row_bytes + text.len() + 2,
                    Phrase::FullStop | Phrase::End => row_bytes,
                };
                room.hold(COPIES_OF_A_ROW * row_bytes)
            })?;
            Report::new(move |out| write_csv(game, story, out))
        }
    })
}

/// The game's heading, each turn, and the outcome.
pub fn story_steps(game: &Game, story: &Story) -> Vec<String> {
    let (mut steps, mut text) = (vec![heading(game)], String::new());
    let Ok(()) = each_phrase::<Infallible>(game, story, |turn, phrase| {
        match phrase {
            Phrase::End => steps.push(mem::take(&mut text)),
            phrase => text += &phrase.text(turn),
        }
        Ok(())
    });
    steps.extend(outcome_text(story));
    steps
}

fn write_text(
    game: &Game,
    story: &Story,
    seed: Option<u64>,
    out: &mut dyn Write,
) -> io::Result<()> {
    writeln!(out, "{}\n", heading(game))?;
    let mut has_turns = false;
    each_phrase(game, story, |turn, phrase| {
        has_turns = true;
        out.write_all(phrase.text(turn).as_bytes())
    })?;
    if has_turns {
        writeln!(out)?;
    }
    let seed = seed.map(|seed| format!("Seed: {seed}"));
    outcome_text(story).into_iter().chain(seed).try_for_each(|line| writeln!(out, "{line}"))?;
    if story.has_script && story.error().is_none() {
        writeln!(out, "Script: {}", story.script(game))?;
    }
    Ok(())
}

fn write_csv(game: &Game, story: &Story, out: &mut dyn Write) -> io::Result<()> {
    out.write_all(csv([["turn", "seat", "events", "changes"]]).as_bytes())?;
    let (mut deeds, mut changes) = (String::new(), String::new());
    each_phrase(game, story, |Turn { number, seat }, phrase| {
        match phrase {
            Phrase::Start | Phrase::FullStop => {}
            Phrase::Deed(joint, deed) => deeds.extend([joint.unwrap_or_default(), &deed]),
            Phrase::Change(joint, change) => changes.extend([joint.unwrap_or_default(), &change]),
            Phrase::End => {
                let [deeds, changes] =
                    [&mut deeds, &mut changes].map(|cell| inert(&mem::take(cell)));
                let row = [number.to_string(), seat.to_string(), deeds, changes];
                out.write_all(csv([row]).as_bytes())?;
            }
        }
        Ok(())
    })
}
