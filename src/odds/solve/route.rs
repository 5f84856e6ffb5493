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
use crate::odds::layers::observed::Counts;
use crate::odds::layers::space::Survey;
use crate::odds::model::Model;
use crate::odds::options::{Options, TemplateUse};
use crate::odds::query::Query;
use crate::work::Reservation;

/// The steps of exploring after which the layers are sought, and the steps that are allowed for that.
const ATTEMPTS: [(u64, u64); 3] =
    [(1_500_000, 1_000_000), (200_000_000, 10_000_000), (4_000_000_000, 200_000_000)];
/// Long turns take long to specialise, so this part of the steps that are in sight is allowed too.
const PART_OF_SIGHT: u64 = 64;
/// The allowance once the whole graph has proved not to fit.
const LAST_ALLOWANCE: u64 = 10_000_000_000;
/// With less memory than this, the graph may fit where even the search for layers does not.
const LITTLE_MEMORY: u64 = 16 << 20;
/// About what stays with the process after a search for layers that has given up.
const LEFT_BY_A_SEARCH: usize = 3 << 20;
/// The least that the graph and its figures take for a position, and for a move.
const BYTES_A_POSITION: u64 = 48;
const BYTES_A_MOVE: u64 = 4;
/// Only the graph can prove that something never happens. That is worth this many steps, if there is
/// this many times its least memory: what the layers have freed may stay with the process.
const STEPS_TO_BE_SURE: u64 = 20_000_000_000;
const ROOM_TO_BE_SURE: u64 = 6;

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
    let mut route = Route {
        query,
        options,
        on_large,
        is_open: layered::can_answer(query, options),
        spare: None,
        left: None,
    };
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
    /// Their answer, if the graph is to give a surer one.
    spare: Option<Solution>,
    left: Option<Reservation>,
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
            let (solved, graph_may_fit) = match discover(query, &memory, allowance, self.on_large) {
                Err(Halt::TooCostly) => {
                    self.left.get_or_insert_with(|| memory.reservation()).record(LEFT_BY_A_SEARCH);
                    continue;
                }
                Ok(layers) if !layered::is_better(&*layers, query, precision) => break,
                Ok(layers) => {
                    *exploration = Exploration::new(query);
                    let Survey { positions, observed, .. } = layers.survey();
                    let Counts { moves, plain_steps, .. } = observed.counts;
                    let least = BYTES_A_POSITION * positions + BYTES_A_MOVE * moves;
                    let mut solved = layered::solve(layers, query, precision, &memory);
                    if let Ok(solved) = &mut solved
                        && plain_steps < STEPS_TO_BE_SURE
                        && ROOM_TO_BE_SURE * least <= memory.free()
                    {
                        self.spare = solved.take_if(|it| may_be_made_sure(it));
                    }
                    (solved, least <= memory.free())
                }
                Err(Halt::Unfit) => (Ok(None), true),
                Err(Halt::Failed(error)) => (Err(error), memory.free() < LITTLE_MEMORY),
            };
            self.is_open = false;
            return solved.or_else(|it| {
                if it.is(Mark::OutOfMemory) && graph_may_fit { Ok(None) } else { Err(it) }
            });
        }
        Ok(None)
    }

    /// Whatever they cost, and with no thought of fractions.
    fn by_layers_alone(&mut self) -> Result<Option<Solution>> {
        if self.spare.is_some() {
            return Ok(self.spare.take());
        }
        let (query, memory) = (self.query, self.query.control.ledger());
        let layers =
            self.is_open.then(|| discover(query, &memory, LAST_ALLOWANCE, self.on_large).ok());
        let solved =
            layers.flatten().map(|it| layered::solve(it, query, self.options.precision, &memory));
        query.control.check_cancelled().map(|()| solved.and_then(|solved| solved.ok()?))
    }
}

/// Whether a figure that is not yet sure may be 0, or such a chance 1.
fn may_be_made_sure(Solution { roots, columns, .. }: &Solution) -> bool {
    let may_be =
        |it: &Figure, truth: f64| it.error() > 0.0 && (it.value() - truth).abs() <= it.error();
    roots.iter().any(|row| {
        row[columns.chances().start..].iter().any(|figure| may_be(figure, 0.0))
            || row[columns.chances()].iter().any(|chance| may_be(chance, 1.0))
    })
}
