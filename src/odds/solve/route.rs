//! Chooses between exploring a game in full and solving it by layers.
//!
//! Exploring begins first, since most games are small. If it has not ended after a few milliseconds,
//! it is put aside and the game's layers are sought. It is taken up again if they cannot be had
//! cheaply, or would not give as good an answer.

use super::{layered, simulate};
use crate::error::{Cause, Mark, Result};
use crate::limits::Limit;
use crate::odds::answer::Solution;
use crate::odds::figure::Figure;
use crate::odds::graph::explore::Exploration;
use crate::odds::layers::discover::{Halt, discover};
use crate::odds::model::Model;
use crate::odds::options::{Options, TemplateUse};
use crate::odds::query::Query;

/// The steps of exploring after which the layers are sought, and the steps that are allowed for that.
const ATTEMPTS: [(u64, u64); 3] =
    [(1_500_000, 1_000_000), (200_000_000, 10_000_000), (4_000_000_000, 200_000_000)];
/// Long turns take long to specialise, so this part of the steps that are in sight is allowed too.
const PART_OF_SIGHT: u64 = 16;
/// The allowance once the whole graph has proved not to fit.
const LAST_ALLOWANCE: u64 = 10_000_000_000;
/// With less memory than this, the graph may fit where the layers do not, and soon shows whether.
const LITTLE_MEMORY: u64 = 256 << 20;
/// Only the graph can prove that something never happens, which is worth this many steps.
const STEPS_TO_BE_SURE: u64 = 20_000_000_000;

/// `solve_model` is given the game if it is explored in full.
pub(super) fn solve(
    query: &Query<'_>,
    options: &Options,
    solve_model: impl Fn(Model) -> Result<Solution>,
) -> Result<Solution> {
    let mut is_noted = false;
    let on_large: &mut dyn FnMut() = &mut || {
        if !std::mem::replace(&mut is_noted, true) {
            simulate::note_large_game(query);
        }
    };
    if query.templates.is_never() {
        return solve_model(Model::resume(Exploration::new(query), query, on_large)?);
    }
    let mut route =
        Route { query, options, on_large, is_open: layered::can_answer(query, options) };
    if query.templates == TemplateUse::Always {
        return route.by_layers_alone()?.ok_or_else(|| Limit::Patience.into_error());
    }
    let mut exploration = Exploration::new(query);
    let solved = route.try_layers(&mut exploration).and_then(|by_layers| {
        by_layers
            .map_or_else(|| solve_model(Model::resume(exploration, query, route.on_large)?), Ok)
    });
    match solved {
        Err(error) if error.is(Mark::OutOfMemory) => route.by_layers_alone()?.ok_or(error),
        solved => solved,
    }
}

struct Route<'a> {
    query: &'a Query<'a>,
    options: &'a Options,
    on_large: &'a mut dyn FnMut(),
    /// Whether layers may yet answer.
    is_open: bool,
}

impl<'a> Route<'a> {
    /// `None` if the exploration is to be finished.
    fn try_layers(&mut self, exploration: &mut Exploration<'a>) -> Result<Option<Solution>> {
        let (query, precision) = (self.query, self.options.precision);
        for (steps, allowance) in ATTEMPTS {
            if !self.is_open
                || exploration.run_within(steps, self.on_large)?
                || exploration.steps_in_sight() == 0
            {
                break;
            }
            let memory = exploration.memory.clone();
            let allowance = allowance + exploration.steps_in_sight() / PART_OF_SIGHT;
            let solved = match discover(query, &memory, allowance, self.on_large) {
                Err(Halt::TooCostly) => continue,
                Ok(layers) if !layered::is_better(&*layers, query, precision) => break,
                Ok(layers) => {
                    *exploration = Exploration::new(query);
                    let is_quick = layers.survey().observed.counts.plain_steps < STEPS_TO_BE_SURE;
                    let solved = layered::solve(layers, query, precision, &memory);
                    solved.map(|solved| solved.filter(|it| !(is_quick && is_in_question(it))))
                }
                Err(Halt::Unfit) => Ok(None),
                Err(Halt::Failed(error)) => Err(error),
            };
            self.is_open = false;
            let has_little = memory.free() < LITTLE_MEMORY;
            return solved.or_else(|it| {
                if it.is(Mark::OutOfMemory) && has_little { Ok(None) } else { Err(it) }
            });
        }
        Ok(None)
    }

    /// Whatever they cost, and with no thought of fractions.
    fn by_layers_alone(&mut self) -> Result<Option<Solution>> {
        let (query, memory) = (self.query, self.query.control.ledger());
        let layers =
            self.is_open.then(|| discover(query, &memory, LAST_ALLOWANCE, self.on_large).ok());
        let solved =
            layers.flatten().map(|it| layered::solve(it, query, self.options.precision, &memory));
        query.control.check_cancelled().map(|()| solved.and_then(|solved| solved.ok()?))
    }
}

/// Whether a figure leaves open that something is impossible or certain.
fn is_in_question(Solution { roots, columns, .. }: &Solution) -> bool {
    let may_be =
        |it: &Figure, truth: f64| it.error() > 0.0 && (it.value() - truth).abs() <= it.error();
    roots.iter().any(|row| {
        row[columns.chances().start..].iter().any(|figure| may_be(figure, 0.0))
            || row[columns.chances()].iter().any(|chance| may_be(chance, 1.0))
    })
}
