//! Random statements.

use super::expression::{Each, arithmetic, cell};
use super::generate::{Code, Generator, Kind, Place};
use super::plain::{Halt, Run};

pub(super) fn action(
    text: impl Into<String>,
    act: impl Fn(&mut Run<'_>) -> Result<(), Halt> + 'static,
) -> Code {
    Code::new(text, move |run| act(run).map(|()| 0))
}

fn in_braces(parts: Vec<Code>) -> Code {
    let lines: Vec<String> = parts.iter().map(ToString::to_string).collect();
    Code::new(format!("{{\n{}\n}}", lines.join("\n")), move |r| {
        parts.iter().try_fold(0, |_, part| part.run(r))
    })
}

impl Generator {
    pub(super) fn block(&mut self, statements: usize) -> Code {
        self.inside(|g| in_braces((0..statements).map(|_| g.statement()).collect()))
    }

    pub(super) fn short_block(&mut self) -> Code {
        let statements = 1 + self.dice.below(2);
        self.block(statements)
    }

    pub(super) fn block_with_value(&mut self) -> Code {
        let statements = if self.pure { 0 } else { self.dice.below(3) };
        self.inside(|g| {
            let mut parts: Vec<Code> = (0..statements).map(|_| g.statement()).collect();
            parts.push(g.number());
            in_braces(parts)
        })
    }

    fn statement(&mut self) -> Code {
        match self.form(10, 24) {
            0..=2 => self.assignment(),
            3 | 4 => self.declaration(),
            5 => action("reverse", |r| {
                r.table.clockwise ^= true;
                Ok(())
            }),
            6 => {
                let (amount, player) = (self.number(), self.player());
                action(format!("tally \"t\", {amount} to {player}"), move |r| {
                    let (amount, player) = (amount.run(r)?, player.run(r)?);
                    r.tallies[player as usize] += amount;
                    Ok(())
                })
            }
            7 => {
                let player = self.player();
                action(format!("if seated > 1 {{ remove {player} }}"), move |r| {
                    if r.everyone().len() > 1 {
                        let player = player.run(r)?;
                        r.table.is_in[player as usize] = false;
                    }
                    Ok(())
                })
            }
            8 => self.deck_statement(),
            9 => {
                let (value, player) = (self.number(), self.player());
                action(format!("record \"r\", {value} to {player}"), move |r| {
                    let recorded = (value.run(r)?, player.run(r)? as usize);
                    r.records.push(recorded);
                    Ok(())
                })
            }
            10..=13 | 18 => {
                let (test, exit) = (self.truth(), self.inside(Self::exit));
                Code::new(format!("if {test} {{ {exit} }}"), move |r| {
                    if test.run(r)? == 1 { exit.run(r) } else { Ok(0) }
                })
            }
            14 => {
                let [a, b] = [(); 2].map(|()| self.truth());
                let [x, y, z] = [(); 3].map(|()| self.short_block());
                Code::new(format!("if {a} {x} else if {b} {y} else {z}"), move |r| {
                    if a.run(r)? == 1 {
                        &x
                    } else if b.run(r)? == 1 {
                        &y
                    } else {
                        &z
                    }
                    .run(r)
                })
            }
            15 => self.match_arms(Self::short_block),
            16 => self.inside(|g| {
                let (each, body) = (g.each(), g.short_block());
                action(format!("for {} {body}", each.text()), move |r| {
                    each.run(r, |r| body.run(r).map(|_| true)).map(drop)
                })
            }),
            17 => {
                let (times, body) = (self.number(), self.short_block());
                action(format!("repeat {times} % 3 {body}"), move |r| {
                    (0..times.run(r)?.rem_euclid(3)).try_for_each(|_| body.run(r).map(drop))
                })
            }
            _ => self.choice(),
        }
    }

    fn assignment(&mut self) -> Code {
        let (place, sign) =
            (self.inside(Self::place), self.dice.pick(&["", "", "+", "+", "-", "%"]));
        let value = if sign == "%" { self.divisor() } else { self.number() };
        action(format!("{place} {sign}= {value}"), move |r| {
            let name = place.run(r)?;
            let (old, new) = (*cell(r, &name)?, value.run(r)?);
            *cell(r, &name)? = if sign.is_empty() { new } else { arithmetic(sign, old, new)? };
            Ok(())
        })
    }

    fn declaration(&mut self) -> Code {
        let kind = self.dice.pick(&[Kind::Number, Kind::Number, Kind::Player, Kind::Array]);
        let value = match kind {
            Kind::Number => self.number(),
            Kind::Player => self.player(),
            _ => self.purely(Self::number),
        };
        let name = self.declare(kind);
        let (indices, cells) = match kind {
            Kind::Array => ("[0..2]", (0..3).map(|index| format!("{name}[{index}]")).collect()),
            _ => ("", vec![name.clone()]),
        };
        action(format!("let {name}{indices} = {value}"), move |r| {
            let value = value.run(r)?;
            r.locals.extend(cells.iter().map(|cell| (cell.clone(), value)));
            Ok(())
        })
    }

    fn exit(&mut self) -> Code {
        let player = self.player();
        match (self.dice.below(9), self.place) {
            (0..=2, Place::Function) => {
                let value = self.number();
                action(format!("return {value}"), move |r| Err(Halt::Return(value.run(r)?)))
            }
            (0 | 1, Place::Turn) => {
                action("again", |r| Err(Halt::Pass { to: r.table.me, new_turn: false }))
            }
            (0..=3, _) => action(format!("pass to {player}"), move |r| {
                Err(Halt::Pass { to: player.run(r)? as usize, new_turn: true })
            }),
            (4, _) if self.dice.below(2) == 0 => action("end", |_| Err(Halt::End(2))),
            (4, _) => action("end \"bust\"", |_| Err(Halt::End(1))),
            (5 | 6, _) => action(format!("win {player}"), move |r| {
                Err(Halt::Win(vec![player.run(r)? as usize]))
            }),
            _ => self.ranked_win(),
        }
    }

    fn ranked_win(&mut self) -> Code {
        let each = Each { list: self.players(), name: self.declare(Kind::Player) };
        let (high, low) = (self.number(), self.number());
        action(format!("win highest {high}, lowest {low} for {}", each.text()), move |r| {
            let mut ranked = Vec::new();
            each.run(r, |r| {
                let seat = r.locals[&each.name] as usize;
                ranked.push(((high.run(r)?, -low.run(r)?), seat));
                Ok(true)
            })?;
            let best = ranked.iter().map(|&(rank, _)| rank).max();
            ranked.retain(|&(rank, _)| Some(rank) == best);
            Err(Halt::Win(ranked.into_iter().map(|(_, seat)| seat).collect()))
        })
    }
}
