//! A narrated game.

use serde_json::{Value, json};

use super::table::{csv, inert};
use super::{Format, heading, params_json, pretty, whole_number};
use crate::play::{Event, Outcome, Story, Turn};
use crate::rules::{Change, Game};
use crate::text::listed;

/// The game turn by turn. `seed` is what it was played from, if it was not scripted.
pub fn story(game: &Game, story: &Story, seed: Option<u64>, format: Format) -> String {
    match format {
        Format::Text => story_text(game, story, seed),
        Format::Json => pretty(&story_json(game, story, seed)),
        Format::Csv => {
            let row = |turn: &Turn| {
                let changes: Vec<String> = turn.changes.iter().map(change_text).collect();
                [
                    turn.number.to_string(),
                    turn.seat.to_string(),
                    deeds(game, turn),
                    changes.join(", "),
                ]
                .map(|cell| inert(&cell))
            };
            let headings = ["turn", "seat", "events", "changes"].map(String::from);
            csv([headings].into_iter().chain(story.turns.iter().map(row)))
        }
    }
}

/// The game's heading, each turn, and the outcome.
pub fn story_steps(game: &Game, story: &Story) -> Vec<String> {
    let turns = story.turns.iter().map(|turn| turn_text(game, turn));
    [heading(game)].into_iter().chain(turns).chain(outcome_text(story)).collect()
}

fn turn_text(game: &Game, turn: &Turn) -> String {
    let name = if turn.number == 0 { "Setup".to_owned() } else { format!("Turn {}", turn.number) };
    let text = match deeds(game, turn) {
        deeds if deeds.is_empty() => format!("{name}:"),
        deeds => format!("{name}: seat {} {deeds}.", turn.seat),
    };
    let changes: Vec<String> = turn.changes.iter().map(change_text).collect();
    if changes.is_empty() { text } else { format!("{text}\n  Now {}.", changes.join(", ")) }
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

fn story_text(game: &Game, story: &Story, seed: Option<u64>) -> String {
    let mut lines = vec![heading(game), String::new()];
    lines.extend(story.turns.iter().map(|turn| turn_text(game, turn)));
    if !story.turns.is_empty() {
        lines.push(String::new());
    }
    lines.extend(outcome_text(story));
    lines.extend(seed.map(|seed| format!("Seed: {seed}")));
    if !story.script.is_empty() && story.error().is_none() {
        lines.push(format!("Script: {}", story.script.join(",")));
    }
    lines.join("\n") + "\n"
}

fn named(seats: &[u32]) -> String {
    format!("seat{} {}", if seats.len() == 1 { "" } else { "s" }, listed(seats, "and"))
}

/// What the current player does, as the rest of a sentence.
fn deeds(game: &Game, turn: &Turn) -> String {
    let deed = |event: &Event| match event {
        Event::Fork { verb, value } => format!("{verb}s {value}"),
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
        Event::End(label) => format!("ends the game as \"{label}\""),
    };
    let mut deeds: Vec<String> = turn.events.iter().map(deed).collect();
    let last = deeds.pop().unwrap_or_default();
    if deeds.is_empty() { last } else { format!("{} and {last}", deeds.join(", ")) }
}

fn change_text(Change { seat, name, value }: &Change) -> String {
    match seat {
        Some(seat) => format!("seat {seat}'s {name} = {value}"),
        None => format!("{name} = {value}"),
    }
}

fn story_json(game: &Game, story: &Story, seed: Option<u64>) -> Value {
    let event = |event: &Event| match event {
        Event::Fork { verb, value } => json!({ "event": verb, "value": value }),
        Event::Tally { label, seat, amount } => {
            let (label, amount) = (&game.tallies()[*label as usize], whole_number(*amount));
            json!({ "event": "tally", "label": label, "seat": seat, "amount": amount })
        }
        Event::Reverse => json!({ "event": "reverse" }),
        Event::Remove(seat) => json!({ "event": "remove", "seat": seat }),
        Event::Again => json!({ "event": "again" }),
        Event::Pass(seat) => json!({ "event": "pass", "seat": seat }),
        Event::Win(seats) => json!({ "event": "win", "seats": seats }),
        Event::End(label) => json!({ "event": "end", "label": label }),
    };
    let change = |Change { seat, name, value }: &Change| json!({ "seat": seat, "name": name, "value": value });
    let turn = |turn: &Turn| {
        json!({
            "turn": turn.number,
            "seat": turn.seat,
            "events": turn.events.iter().map(event).collect::<Value>(),
            "changes": turn.changes.iter().map(change).collect::<Value>(),
        })
    };
    let (winners, ending) = match &story.outcome {
        Outcome::Won(seats) => (&seats[..], None),
        Outcome::Ended(label) => (&[][..], Some(label)),
        Outcome::Waiting(_) | Outcome::Failed(_) => (&[][..], None),
    };
    json!({
        "game": game.title(),
        "params": params_json(game),
        "seed": seed.map(|seed| seed.to_string()),
        "turns": story.turns.iter().map(turn).collect::<Value>(),
        "finished": !winners.is_empty() || ending.is_some(),
        "winners": winners,
        "ending": ending,
        "script": story.script.join(","),
    })
}
