//! Best play written out as a table.

use super::cursor::picked;
use crate::error::{Error, Result};
use crate::odds::decimal::{Decimals, Plan};
use crate::odds::model::Model;
use crate::odds::outline::Link;
use crate::odds::turn::{Spot, Turn};
use crate::rules::{Machine, Stop};
use crate::work::Stage;

/// Worths are written to six places.
const WORTH_ERROR: f64 = 1e-7;

/// The columns that describe a position.
pub(super) struct Columns<'m> {
    model: &'m Model<'m>,
    turn: Turn<'m>,
    /// Whether players can leave, so that there is a column for how many are still in.
    shows_seated: bool,
}

impl<'m> Columns<'m> {
    pub(super) fn new(model: &'m Model<'m>) -> Self {
        let Model { graph, setting, .. } = model;
        let shows_seated = graph.shapes.iter().any(|shape| shape.seated < setting.game.players());
        Self { model, turn: Turn::new(setting), shows_seated }
    }

    pub(super) fn headings(&self) -> Vec<String> {
        let seated = self.shows_seated.then(|| "seated".to_owned());
        seated.into_iter().chain(self.model.setting.origin.position_headings()).collect()
    }

    /// They are blank for a root, which may lie in the middle of a turn.
    pub(super) fn values(&mut self, position: u32) -> Vec<String> {
        let spot = self.model.graph.spot(position, self.model.setting);
        self.turn.begin(spot);
        let seated = self.shows_seated.then(|| self.turn.machine.ring().seated().to_string());
        let mut values =
            Vec::from_iter(seated.into_iter().chain(self.turn.machine.position_values()));
        if matches!(spot, Spot::Root(_)) {
            values.fill(String::new());
        }
        values
    }
}

/// Gives the headings, and a row for each choice that is left to best play, in order of the
/// positions' values.
pub(super) fn write<E: From<Error>>(
    model: &Model<'_>,
    mut rows: impl FnMut(&[String]) -> Result<(), E>,
) -> Result<(), E> {
    let Model { graph, setting, .. } = model;
    let mut columns = Columns::new(model);
    let mut headings = columns.headings();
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
        let mut row = columns.values(position);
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
