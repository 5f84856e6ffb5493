//! Best play written out as a table.

use crate::error::{Error, Result};
use crate::odds::graph::positions::PositionId;
use crate::odds::model::Model;
use crate::odds::query::Query;
use crate::odds::solve::decimal::{Decimals, FlatModel};
use crate::odds::turn::dag::Link;
use crate::odds::turn::expand::{Expander, TurnStart};
use crate::rules::{Machine, Stop};
use crate::work::Stage;

/// The decimal places of a worth: a share of the wins, or the points still to come.
const SHARE_PLACES: usize = 6;
const POINTS_PLACES: usize = 4;

/// The columns that describe a position.
pub(crate) struct PositionColumns<'m> {
    model: &'m Model,
    expander: Expander<'m>,
    /// Whether players can leave, so that there is a column for how many are still in.
    shows_seated: bool,
}

impl<'m> PositionColumns<'m> {
    pub(crate) fn new(model: &'m Model, query: &'m Query<'m>) -> Self {
        let shows_seated =
            model.graph.shapes.iter().any(|shape| shape.seated < query.game.players());
        Self { model, expander: Expander::new(query), shows_seated }
    }

    pub(crate) fn headings(&self) -> Vec<String> {
        let seated = self.shows_seated.then(|| "seated".to_owned());
        seated.into_iter().chain(self.expander.query.origin.position_headings()).collect()
    }

    /// They are blank for a root, which may lie in the middle of a turn.
    pub(crate) fn values(&mut self, position: PositionId) -> Vec<String> {
        let turn_start = self.model.graph.turn_start(position, self.expander.query);
        self.expander.begin(turn_start);
        let seated = self.shows_seated.then(|| self.expander.machine.ring().seated().to_string());
        let mut values =
            Vec::from_iter(seated.into_iter().chain(self.expander.machine.position_values()));
        if matches!(turn_start, TurnStart::Root(_)) {
            values.fill(String::new());
        }
        values
    }
}

/// Gives the headings, and a row for each choice that is left to best play, in order of the
/// positions' values.
pub(crate) fn write<E: From<Error>>(
    model: &Model,
    query: &Query<'_>,
    mut rows: impl FnMut(&[String]) -> Result<(), E>,
) -> Result<(), E> {
    let Model { graph, control, .. } = model;
    let mut columns = PositionColumns::new(model, query);
    let mut headings = columns.headings();
    let variables = headings.len();
    let names_chooser = query.game.has_other_choosers();
    headings.push("so far this turn".to_owned());
    headings.extend(names_chooser.then(|| "chooser".to_owned()));
    headings.extend(["option", "worth"].map(String::from));
    rows(&headings)?;
    if !model.has_best_play() {
        return Ok(());
    }

    // Several threads may be listing one strategy.
    let memory = model.memory.snapshot();
    let flat = FlatModel::new(model, &memory)?;
    let mut decimals = Decimals::new(model, &flat, &memory)?;
    let places = model.sides.goal.map_or(SHARE_PLACES, |_| POINTS_PLACES);
    let has_worths = decimals.solve_to_within(1.0 / 10u32.pow(places as u32 + 1) as f64)?;
    let spelled = |utility: f64| {
        let worth = format!("{:.places$}", utility * f64::from(model.sides.payoff().sign));
        if worth.parse() == Ok(0.0) { worth.replace('-', "") } else { worth }
    };
    // The other roots only repeat the first one's choices.
    let positions = [PositionId::ORIGIN].into_iter().chain(graph.ids().skip(graph.roots));
    let mut positions: Vec<PositionId> =
        positions.filter(|&position| graph.shape(position).choices > 0).collect();
    let key = |position: PositionId| graph.positions.get(position);
    positions.sort_unstable_by(|&a, &b| {
        (a != PositionId::ORIGIN)
            .cmp(&(b != PositionId::ORIGIN))
            .then_with(|| Machine::compare(key(a), key(b)))
    });

    let (mut expander, mut guide) = (Expander::new(query), Expander::new(query));
    let total = positions.len() as u64;
    for (done, position) in (0..).zip(positions) {
        control.report(Stage::Tabulating, done, total);
        control.check_cancelled()?;
        let turn_start = graph.turn_start(position, query);
        expander.expand(turn_start).map_err(|failure| failure.error)?;
        let mut row = columns.values(position);
        let mut choices: Vec<_> =
            model.chosen(position).zip(decimals.choice_utilities(position)).collect();
        choices.sort_unstable_by_key(|&((fork, _), _)| fork);
        let ways = expander.dag.ways();
        for ((fork, action), utility) in choices {
            let option = expander.dag.edges(fork)[action].branch.into();
            guide.begin(turn_start);
            let so_far = retrace(&mut guide.machine, ways.to(Link::Inner(fork)))?;
            row.truncate(variables);
            row.push(so_far);
            row.extend(names_chooser.then(|| guide.machine.actor().to_string()));
            row.extend([
                guide.machine.entries(option).join(","),
                if has_worths { spelled(utility) } else { String::new() },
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
