//! A narrated game in words.

use crate::rules::{Change, Game};
use crate::story::{Event, Outcome, Step, Story, Turn};
use crate::text::listed;

/// A turn in words. A deed or a change comes with what joins it to the one before, if there is one.
pub(super) enum Phrase {
    Start,
    Deed(Option<&'static str>, String),
    Change(Option<&'static str>, String),
    /// After the last deed, and after the last change.
    FullStop,
    End,
}

impl Phrase {
    pub(super) fn text(self, Turn { number, seat }: Turn) -> String {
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
pub(super) fn each_phrase<E>(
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

pub(super) fn outcome_text(story: &Story) -> Option<String> {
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
