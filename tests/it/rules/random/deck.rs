//! Random uses of decks. Each has the kinds 0, 1 and 2, and its counts are cells such as `pile#2`.

use super::expression::{cell, named};
use super::generate::{Code, Generator, Kind, PILE};
use super::plain::{Halt, Run};
use super::statement::action;

pub(super) type Counts = [i64; 3];

pub(super) fn cells(deck: &str, counts: Counts) -> impl Iterator<Item = (String, i64)> {
    (0..3).map(move |kind| (format!("{deck}#{kind}"), counts[kind]))
}

pub(super) fn counts(run: &mut Run<'_>, deck: &str) -> Counts {
    [0, 1, 2].map(|kind| *cell(run, &format!("{deck}#{kind}")).ok().unwrap())
}

/// Adds the cards, or with a sign of -1 takes them out.
pub(super) fn add(run: &mut Run<'_>, deck: &str, cards: Counts, sign: i64) -> Result<(), Halt> {
    for (name, count) in cells(deck, cards) {
        let held = cell(run, &name)?;
        *held += sign * count;
        if *held < 0 {
            return Err(Halt::Fault);
        }
    }
    Ok(())
}

fn one(card: i64) -> Counts {
    [0, 1, 2].map(|kind| (kind == card).into())
}

fn draw(run: &mut Run<'_>, deck: &str) -> Result<i64, Halt> {
    let weights = counts(run, deck);
    let card = run.roll(&weights)? as i64;
    add(run, deck, one(card), -1).map(|()| card)
}

/// Cards that lie in no deck of the rules, got one at a time.
fn several(times: i64, mut get: impl FnMut() -> Result<i64, Halt>) -> Result<Counts, Halt> {
    let mut cards = [0; 3];
    for _ in 0..times {
        cards[get()? as usize] += 1;
    }
    Ok(cards)
}

impl Generator {
    /// Gives the name of a deck that can be changed.
    pub(super) fn deck(&mut self) -> Code<String> {
        match (self.dice.below(6), self.local(Kind::Deck)) {
            (0..=2, Some(name)) => named(name),
            (0 | 1 | 3, _) => named("pile".to_owned()),
            (2 | 4, _) => named("spare".to_owned()),
            _ => {
                let owner = self.player();
                Code::new(format!("{owner}.bag"), move |r| Ok(format!("{}.bag", owner.run(r)?)))
            }
        }
    }

    fn up_to_two(&mut self) -> Code {
        let number = self.number();
        Code::new(format!("{number} % 3"), move |r| Ok(number.run(r)?.rem_euclid(3)))
    }

    /// What any expression that gives a deck holds.
    pub(super) fn cards(&mut self) -> Code<Counts> {
        let form = if self.pure { 0 } else { self.dice.below(9) };
        self.inside(|g| {
            let (deck, times) = (g.deck(), g.up_to_two());
            match form {
                0..=2 => Code::new(deck.to_string(), move |r| deck.run(r).map(|it| counts(r, &it))),
                3 | 4 => Code::new(format!("roll(0..2, {times})"), move |r| {
                    several(times.run(r)?, || r.roll_among(&[0, 1, 2]))
                }),
                5 => Code::new(format!("roll(loaded, {times})"), move |r| {
                    several(times.run(r)?, || r.roll_among(&[0, 2, 2, 2]))
                }),
                6 => Code::new(format!("take({deck})"), move |r| {
                    let deck = deck.run(r)?;
                    let all = counts(r, &deck);
                    add(r, &deck, all, -1).map(|()| all)
                }),
                _ => Code::new(format!("draw(pile, min(size(pile), {times}))"), move |r| {
                    let size: i64 = counts(r, "pile").iter().sum();
                    let times = size.min(times.run(r)?);
                    if times > counts(r, "pile").iter().sum() {
                        return Err(Halt::Fault);
                    }
                    several(times, || draw(r, "pile"))
                }),
            }
        })
    }

    pub(super) fn drawn_card(&mut self) -> Code {
        let deck = if self.dice.below(8) == 0 { self.deck() } else { named("pile".to_owned()) };
        Code::new(format!("draw({deck})"), move |r| deck.run(r).and_then(|deck| draw(r, &deck)))
    }

    pub(super) fn size(&mut self) -> Code {
        let (cards, card) = (self.cards(), self.dice.below(6));
        match card {
            0..=3 => Code::new(format!("size({cards}, {card})"), move |r| {
                Ok(cards.run(r)?.get(card).copied().unwrap_or(0))
            }),
            _ => Code::new(format!("size({cards})"), move |r| Ok(cards.run(r)?.iter().sum())),
        }
    }

    pub(super) fn list_of_cards(&mut self) -> Code<Vec<i64>> {
        let (cards, word) = (self.cards(), self.dice.pick(&["cards", "top", "bottom"]));
        let most = if word == "cards" { usize::MAX } else { self.dice.below(3) };
        let count = if word == "cards" { String::new() } else { format!(", {most}") };
        Code::new(format!("{word}({cards}{count})"), move |r| {
            let kinds = (0..).zip(cards.run(r)?);
            let mut all: Vec<i64> = kinds.flat_map(|(kind, n)| vec![kind; n as usize]).collect();
            if word == "top" {
                all.reverse();
            }
            all.truncate(most);
            Ok(all)
        })
    }

    pub(super) fn deck_statement(&mut self) -> Code {
        let (deck, card, cards) = (self.deck(), self.inside(Self::up_to_two), self.cards());
        match self.dice.below(8) {
            0 => action("if size(pile) < 2 { refill(pile) }", |r| {
                if counts(r, "pile").iter().sum::<i64>() < 2 {
                    r.table.cells.extend(cells("pile", PILE));
                }
                Ok(())
            }),
            // `give` is a function that puts, so it must get the deck itself.
            1 | 2 => {
                action(format!("{}({deck}, {card})", self.dice.pick(&["put", "give"])), move |r| {
                    let (deck, card) = (deck.run(r)?, card.run(r)?);
                    add(r, &deck, one(card), 1)
                })
            }
            3 | 4 => action(format!("put({deck}, {cards})"), move |r| {
                let (deck, cards) = (deck.run(r)?, cards.run(r)?);
                add(r, &deck, cards, 1)
            }),
            5 => action(format!("put({deck}, take(pile, {cards}))"), move |r| {
                let (deck, cards) = (deck.run(r)?, cards.run(r)?);
                add(r, "pile", cards, -1).and_then(|()| add(r, &deck, cards, 1))
            }),
            _ => {
                let name = self.declare(Kind::Deck);
                action(format!("let {name} = {cards}"), move |r| {
                    let cards = cards.run(r)?;
                    r.locals.extend(cells(&name, cards));
                    Ok(())
                })
            }
        }
    }
}
