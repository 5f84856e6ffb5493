//! A narrated game, written out as it is played again.

mod json;
mod phrase;

use std::convert::Infallible;
use std::io::{self, Write};
use std::mem;

use self::phrase::{Phrase, each_phrase, outcome_text};
use super::caption::heading;
use super::options::{Format, Options};
use super::stream::Report;
use super::table::{csv, inert};
use crate::error::Result;
use crate::story::{Story, TurnId};

/// A row of CSV is held this many times over on its way out.
const COPIES_OF_A_ROW: usize = 3;

/// A game turn by turn, as far as it went.
///
/// ```
/// use evenhand::{games, play, report};
///
/// let story = play::scripted(&games::rules("craps")?.game(&[])?, "7", &play::Options::new());
/// let text = report::story(&story, &report::Options::new())?.to_string();
/// assert!(text.contains("Turn 1: seat 0 rolls 7 and wins."));
/// assert_eq!(report::story_paragraphs(&story)[2], "The winner is seat 0.");
/// # Ok::<(), evenhand::Error>(())
/// ```
///
/// # Errors
///
/// In JSON and CSV, whatever [cut the game short](Story::outcome), since a program could take a part
/// for the whole. Also if a row of CSV would not fit in the memory allowed.
pub fn story<'a>(story: &'a Story, options: &Options) -> Result<Report<'a>> {
    if options.format != Format::Text {
        story.outcome()?;
    }
    Ok(match options.format {
        Format::Text => Report::new(|out| write_text(story, out)),
        Format::Json => Report::of_json(json::story(story)),
        Format::Csv => {
            let memory = options.control.ledger();
            let (mut game_held, row_held, mut row_bytes) =
                (memory.estimate(), memory.estimate(), 0);
            game_held.record(story.game().bytes());
            each_phrase(story, |_, phrase| {
                row_bytes = match phrase {
                    Phrase::Start => 0,
                    Phrase::Deed(_, text) | Phrase::Change(_, text) => row_bytes + text.len() + 2,
                    Phrase::FullStop | Phrase::End => row_bytes,
                };
                row_held.foresee(COPIES_OF_A_ROW * row_bytes)
            })?;
            Report::new(move |out| write_csv(story, out))
        }
    })
}

/// The text of a [`story()`] in parts: the game's heading, each turn, and the outcome.
pub fn story_paragraphs(story: &Story) -> Vec<String> {
    let (mut paragraphs, mut text) = (vec![title(story)], String::new());
    let Ok(()) = each_phrase::<Infallible>(story, |turn, phrase| {
        match phrase {
            Phrase::End => paragraphs.push(mem::take(&mut text)),
            phrase => text += &phrase.text(turn),
        }
        Ok(())
    });
    paragraphs.extend(outcome_text(story));
    paragraphs
}

fn title(story: &Story) -> String {
    let viewer = story.viewer.map(|seat| format!(", as seat {seat} saw it"));
    heading(story.game().caption()) + &viewer.unwrap_or_default()
}

fn write_text(story: &Story, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{}\n", title(story))?;
    let mut has_turns = false;
    each_phrase(story, |turn, phrase| {
        has_turns = true;
        out.write_all(phrase.text(turn).as_bytes())
    })?;
    if has_turns {
        writeln!(out)?;
    }
    let seed = story.seed().map(|seed| format!("Seed: {seed}"));
    outcome_text(story).into_iter().chain(seed).try_for_each(|line| writeln!(out, "{line}"))?;
    if story.has_script && story.viewer.is_none() && story.outcome.is_ok() {
        writeln!(out, "Script: {}", story.script())?;
    }
    Ok(())
}

fn write_csv(story: &Story, out: &mut dyn Write) -> io::Result<()> {
    out.write_all(csv([["turn", "seat", "events", "changes"]]).as_bytes())?;
    let (mut deeds, mut changes) = (String::new(), String::new());
    each_phrase(story, |TurnId { number, seat }, phrase| {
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
