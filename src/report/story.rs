//! A narrated game, written out as it is played again.

use std::convert::Infallible;
use std::io::{self, Write};
use std::mem;

use serde_json::{Value, json};

use super::stream::{Json, Report};
use super::table::{csv, inert};
use super::{Format, heading, params_json, whole_number};
use crate::control::Control;
use crate::error::Result;
use crate::play::{Event, Outcome, Step, Story, Turn};
use crate::rules::{Change, Game};
use crate::text::listed;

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
        Format::Json => Report::of_json(move |json| write_json(game, story, seed, json)),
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

/// A turn in words. A deed or a change comes with what joins it to the one before, if there is one.
enum Phrase {
    Start,
    Deed(Option<&'static str>, String),
    Change(Option<&'static str>, String),
    /// After the last deed, and after the last change.
    FullStop,
    End,
}

impl Phrase {
    fn text(self, Turn { number, seat }: Turn) -> String {
        match self {
            Self::Start if number == 0 => "Setup:".to_owned(),
            Self::Start => format!("Turn {number}:"),
            Self::Deed(None, deed) => format!(" seat {seat} {deed}"),
            Self::Change(None, change) => format!("\n  Now {change}"),
            Self::Deed(Some(joint), text) | Self::Change(Some(joint), text) => {
                [joint, &text].concat()
            }
            Self::FullStop => ".".to_owned(),
            Self::End => "\n".to_owned(),
        }
    }
}

/// Gives `say` each phrase of each turn in which anything happens.
fn each_phrase<E>(
    game: &Game,
    story: &Story,
    mut say: impl FnMut(Turn, Phrase) -> Result<(), E>,
) -> Result<(), E> {
    // A deed waits for the next step, which shows whether it is the last and takes an "and".
    let (mut current, mut waiting, mut deeds, mut changes) = (None, None, 0, 0);
    let mut hear = |next: Option<(Turn, Step)>| {
        let goes_on = current == next.as_ref().map(|&(turn, _)| turn);
        if let Some((turn, deed)) = current.zip(waiting.take()) {
            let is_last = !(goes_on && matches!(next, Some((_, Step::Event(_)))));
            say(
                turn,
                Phrase::Deed((deeds > 0).then_some(if is_last { " and " } else { ", " }), deed),
            )?;
            deeds += 1;
            if is_last {
                say(turn, Phrase::FullStop)?;
            }
        }
        if let Some(turn) = current.take_if(|_| !goes_on) {
            if changes > 0 {
                say(turn, Phrase::FullStop)?;
            }
            say(turn, Phrase::End)?;
            (deeds, changes) = (0, 0);
        }
        let Some((turn, step)) = next else { return Ok(()) };
        if current.replace(turn).is_none() {
            say(turn, Phrase::Start)?;
        }
        match step {
            Step::Event(event) => waiting = Some(deed(game, turn, &event)),
            Step::Change(change) => {
                say(turn, Phrase::Change((changes > 0).then_some(", "), change_text(&change)))?;
                changes += 1;
            }
        }
        Ok(())
    };
    story.retell(game, |turn, step| hear(Some((turn, step))))?;
    hear(None)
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

fn outcome_text(story: &Story) -> Option<String> {
    match &story.outcome {
        Outcome::Won(seats) if seats.len() == 1 => Some(format!("The winner is {}.", named(seats))),
        Outcome::Won(seats) => Some(format!("The winners are {}.", named(seats))),
        Outcome::Ended(label) => Some(format!("There is no winner: {label}.")),
        Outcome::Waiting(prompt) => {
            Some(format!("The script ends before the game does: {prompt}."))
        }
        Outcome::Failed(_) => None,
    }
}

fn named(seats: &[u32]) -> String {
    format!("seat{} {}", if seats.len() == 1 { "" } else { "s" }, listed(seats, "and"))
}

/// What the current player does, as a part of a sentence.
fn deed(game: &Game, turn: Turn, event: &Event) -> String {
    match event {
        Event::Fork { verb, entries, .. } => format!("{verb}s {}", entries.join(" ")),
        Event::Tally { label, seat, amount } => {
            let whose = if *seat == turn.seat { String::new() } else { format!(" to seat {seat}") };
            format!("tallies {amount} \"{}\"{whose}", game.tallies()[*label as usize])
        }
        Event::Reverse => "reverses play".to_owned(),
        Event::Remove(seat) if *seat == turn.seat => "is out".to_owned(),
        Event::Remove(seat) => format!("puts seat {seat} out"),
        Event::Again => "goes again".to_owned(),
        Event::Pass(seat) if *seat == turn.seat => "takes the next turn".to_owned(),
        Event::Pass(seat) => format!("passes to seat {seat}"),
        Event::Win(seats) if seats[..] == [turn.seat] => "wins".to_owned(),
        Event::Win(seats) => format!("ends the game with a win for {}", named(seats)),
        Event::End(label) => format!("ends the game as \"{}\"", game.endings()[*label as usize]),
    }
}

fn change_text(Change { seat, name, value }: &Change) -> String {
    match seat {
        Some(seat) => format!("seat {seat}'s {name} = {value}"),
        None => format!("{name} = {value}"),
    }
}

fn write_json(
    game: &Game,
    story: &Story,
    seed: Option<u64>,
    json: &mut Json<'_>,
) -> io::Result<()> {
    let (winners, ending) = match &story.outcome {
        Outcome::Won(seats) => (&seats[..], None),
        Outcome::Ended(label) => (&[][..], Some(label.as_str())),
        Outcome::Waiting(_) | Outcome::Failed(_) => (&[][..], None),
    };
    json.open_object()?;
    json.field("game", game.title())?;
    json.field("params", params_json(game))?;
    json.field("seed", seed.map(|seed| seed.to_string()))?;
    write_turns_json(game, story, json.key("turns")?)?;
    json.field("finished", !winners.is_empty() || ending.is_some())?;
    json.field("winners", winners)?;
    json.field("ending", ending)?;
    json.key("script")?.string(story.script(game))?;
    json.close()
}

fn write_turns_json(game: &Game, story: &Story, json: &mut Json<'_>) -> io::Result<()> {
    let begin_changes =
        |json: &mut Json<'_>| json.close().and_then(|()| json.key("changes")?.open_array());
    let end_turn = |json: &mut Json<'_>, open| match open {
        Some((_, in_events)) => {
            if in_events {
                begin_changes(json)?;
            }
            json.close().and_then(|()| json.close())
        }
        None => Ok(()),
    };
    // The turn that is being written, and whether its events still are.
    let mut open: Option<(Turn, bool)> = None;
    json.open_array()?;
    story.retell(game, |turn, step| {
        if open.is_none_or(|(current, _)| current != turn) {
            end_turn(json, open.replace((turn, true)))?;
            json.open_object()?;
            json.field("turn", turn.number)?;
            json.field("seat", turn.seat)?;
            json.key("events")?.open_array()?;
        }
        match step {
            Step::Event(event) => json.value(&event_json(game, &event)),
            Step::Change(Change { seat, name, value }) => {
                if open.replace((turn, false)) == Some((turn, true)) {
                    begin_changes(json)?;
                }
                json.value(&json!({ "seat": seat, "name": name, "value": value }))
            }
        }
    })?;
    end_turn(json, open)?;
    json.close()
}

fn event_json(game: &Game, event: &Event) -> Value {
    match event {
        Event::Fork { verb, entries, .. } => json!({ "event": verb, "value": entries.join(" ") }),
        Event::Tally { label, seat, amount } => {
            let (label, amount) = (&game.tallies()[*label as usize], whole_number(*amount));
            json!({ "event": "tally", "label": label, "seat": seat, "amount": amount })
        }
        Event::Reverse => json!({ "event": "reverse" }),
        Event::Remove(seat) => json!({ "event": "remove", "seat": seat }),
        Event::Again => json!({ "event": "again" }),
        Event::Pass(seat) => json!({ "event": "pass", "seat": seat }),
        Event::Win(seats) => json!({ "event": "win", "seats": seats }),
        Event::End(label) => json!({ "event": "end", "label": game.endings()[*label as usize] }),
    }
}
