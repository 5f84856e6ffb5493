//! A narrated game as JSON.

use std::io;

use serde_json::{Value, json};

use crate::report::stream::Json;
use crate::report::{params_json, whole_number};
use crate::rules::{Change, Game};
use crate::story::{Event, Outcome, Step, Story, Turn};

pub(super) fn write_json(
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
