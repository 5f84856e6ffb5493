//! Best play, followed through a narrated game or written out as a table.

use super::decimal::{Decimals, Plan};
use super::model::Model;
use super::outline::{Decider, Link};
use super::shape::Step;
use super::turn::{Spot, Turn};
use crate::error::Result;
use crate::random::Random;
use crate::rules::{Machine, Stop};
use crate::story::Guide;
use crate::work::Stage;

/// Worths are written to six places.
const WORTH_ERROR: f64 = 1e-7;

/// Each of the position's choices: its fork in the outline, and the option that is picked.
fn picked<'m>(model: &'m Model<'_>, position: u32) -> impl Iterator<Item = (u32, u64)> + 'm {
    model.graph.shape(position).steps.iter().filter_map(move |step| match *step {
        Step::Choice { fork, number, .. } => {
            Some((fork, model.picks(position).of(number as usize).get() as u64))
        }
        Step::Chance(_) => None,
    })
}

/// Plays a solved model's choices, and leaves all else to a seed.
#[derive(Debug)]
pub(super) struct BestPlay<'m> {
    model: &'m Model<'m>,
    /// The turn being played, expanded again so that each of its forks can be recognised.
    turn: Turn<'m>,
    position: u32,
    at: Link,
    random: Random,
}

impl<'m> BestPlay<'m> {
    pub(super) fn new(model: &'m Model<'m>, random: Random) -> Result<Self> {
        let mut play =
            Self { model, turn: Turn::new(model.setting), position: 0, at: Link::Inner(0), random };
        play.enter(0)?;
        Ok(play)
    }

    fn enter(&mut self, position: u32) -> Result<()> {
        self.turn
            .expand(self.model.graph.spot(position, self.model.setting), 0)
            .map_err(|mishap| mishap.error)?;
        (self.position, self.at) = (position, self.turn.outline.edges(0)[0].to);
        Ok(())
    }
}

impl Guide for BestPlay<'_> {
    fn begin_turn(&mut self, machine: &Machine<'_>) -> Result<()> {
        let mut key = Vec::new();
        machine.pack(&mut key);
        let targets = self.model.graph.targets(self.position).iter();
        let position =
            targets.copied().find(|&target| self.model.graph.positions.get(target) == key);
        self.enter(position.expect("play makes only explored moves"))
    }

    fn pick(&mut self, machine: &Machine<'_>) -> Result<Option<u64>> {
        let Link::Inner(fork) = self.at else { unreachable!("the outline has every fork") };
        let branch = match self.turn.outline.decider(fork) {
            Decider::Side(_) => picked(self.model, self.position)
                .find(|&(at, _)| at == fork)
                .map_or(0, |(_, option)| option),
            Decider::Chance | Decider::Total(_) => machine.draw(&mut self.random),
        };
        let taken = self.turn.outline.edges(fork).iter().find(|e| u64::from(e.branch) == branch);
        self.at = taken.expect("the outline has every branch that can be taken").to;
        Ok(Some(branch))
    }
}

/// Takes a table a row at a time, the headings first.
pub type Rows<'a> = &'a mut dyn FnMut(&[String]) -> Result<()>;

/// Gives a row for each choice that is left to best play, in order of the positions' values.
pub(super) fn write(model: &Model<'_>, rows: Rows<'_>) -> Result<()> {
    let Model { graph, setting, .. } = model;
    let shows_seated = graph.shapes.iter().any(|shape| shape.seated < setting.game.players());
    let mut headings = Vec::from_iter(shows_seated.then(|| "seated".to_owned()));
    headings.extend(setting.origin.position_headings());
    let variables = headings.len();
    headings.extend(["so far this turn", "option", "worth"].map(String::from));
    rows(&headings)?;
    if !model.has_best_play() {
        return Ok(());
    }

    let plan = Plan::new(model)?;
    let mut decimals = Decimals::new(model, &plan)?;
    let has_worths = decimals.solve_to_within(WORTH_ERROR)?;
    // The other roots only repeat the first one's choices.
    let positions = [0].into_iter().chain(graph.roots as u32..graph.len() as u32);
    let mut positions: Vec<u32> =
        positions.filter(|&position| graph.shape(position).choices > 0).collect();
    let key = |position: u32| graph.positions.get(position);
    positions.sort_unstable_by(|&a, &b| {
        (a != 0).cmp(&(b != 0)).then_with(|| Machine::compare(key(a), key(b)))
    });

    let (mut turn, mut guide) = (Turn::new(setting), Turn::new(setting));
    let total = positions.len() as u64;
    for (done, position) in (0..).zip(positions) {
        setting.control.report(Stage::Tabulating, done, total);
        setting.control.check(0)?;
        let spot = graph.spot(position, setting);
        turn.expand(spot, 0).map_err(|mishap| mishap.error)?;
        guide.begin(spot);
        let mut row =
            Vec::from_iter(shows_seated.then(|| guide.machine.ring().seated().to_string()));
        row.extend(guide.machine.position_values());
        if matches!(spot, Spot::Root(_)) {
            row.fill(String::new());
        }
        let mut choices: Vec<_> =
            picked(model, position).zip(decimals.choice_worths(position)).collect();
        choices.sort_unstable_by_key(|&((fork, _), _)| fork);
        let ways = turn.outline.ways();
        for ((fork, option), worth) in choices {
            guide.begin(spot);
            let so_far = retrace(&mut guide.machine, ways.to(Link::Inner(fork)))?;
            row.truncate(variables);
            row.extend([
                so_far,
                guide.machine.entries(option).join(","),
                if has_worths { format!("{:.6}", worth.max(0.0)) } else { String::new() },
            ]);
            rows(&row)?;
        }
    }
    Ok(())
}

/// Takes the branches and runs on to the next fork. Gives what happened, as in `roll 4, draw Red`.
fn retrace(machine: &mut Machine<'_>, way: Vec<u64>) -> Result<String> {
    let (mut events, mut way) = (Vec::new(), way.into_iter());
    while machine.run(&mut ())? == Stop::Fork
        && let Some(branch) = way.next()
    {
        events.push(format!("{} {}", machine.verb(), machine.entries(branch).join(" ")));
        machine.take(branch);
    }
    Ok(events.join(", "))
}
