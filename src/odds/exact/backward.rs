//! A position's exact worth from those of its targets, which alone solves a game without loops.

use dashu_int::UBig;

use super::worth::{Rows, Sequel, Worth};
use super::{Budget, cost};
use crate::error::Result;
use crate::odds::model::Model;
use crate::odds::order;
use crate::odds::outline::{Exit, Link};
use crate::odds::picks::Pick;
use crate::odds::shape::{Mixture, Step};
use crate::work::Stage;

/// The worth of each root, with best play noted in the model's picks.
pub(super) fn solve(model: &Model<'_>, budget: &mut Budget) -> Result<Option<Vec<Worth>>> {
    let (graph, count) = (&model.graph, model.graph.len());
    let mut bytes_held = count * (2 * size_of::<u32>() + size_of::<Option<Box<Worth>>>());
    model.check(bytes_held)?;
    let successors = |position| graph.targets(position).iter().copied();
    let order = order::from_start(&mut graph.ways_in(), successors);
    let mut readers_left = graph.ways_in();
    let mut worths: Vec<Option<Box<Worth>>> = std::iter::repeat_with(|| None).take(count).collect();
    for (done, &position) in (0..).zip(order.iter().rev()) {
        let kept = |target: u32| {
            worths[target as usize]
                .as_deref()
                .expect("a worth is kept until all that lead to it are solved")
        };
        let (worth, work) = worth_of(model, position, kept, Pick::set, bytes_held)?;
        if !budget.spend(work.saturating_add(cost::POSITION)) {
            return Ok(None);
        }
        bytes_held += worth.bytes();
        worths[position as usize] = Some(Box::new(worth));
        // Only the worths along the front of the work are kept.
        for target in successors(position).map(|target| target as usize) {
            readers_left[target] -= 1;
            if let Some(spent) = worths[target].take_if(|_| readers_left[target] == 0) {
                bytes_held -= spent.bytes();
            }
        }
        model.setting.control.report(Stage::Solving, done, count as u64);
    }
    let roots: Vec<Worth> = worths.into_iter().take(graph.roots).flatten().map(|it| *it).collect();
    Ok(roots.iter().all(|root| budget.spend(root.work_to_reduce())).then_some(roots))
}

/// At each choice `advise` is shown the pick and the first of the best options, and then the pick
/// is followed. Gives the work that it took, too.
pub(super) fn worth_of<'m: 'w, 'w>(
    model: &'m Model<'_>,
    position: u32,
    worth_at: impl Fn(u32) -> &'w Worth,
    mut advise: impl FnMut(Pick<'m>, usize),
    mut bytes_held: usize,
) -> Result<(Worth, usize)> {
    let (graph, mut rows) = (&model.graph, Rows::new(model));
    let (shape, targets) = (graph.shape(position), graph.targets(position));
    let exit = |(exit, place): (&'w Exit, Option<usize>)| match exit {
        Exit::Move { ring, new_turn } => Sequel::Move {
            worth: worth_at(targets[place.unwrap_or_default()]),
            ring,
            new_turn: *new_turn,
        },
        Exit::Win(sides) => Sequel::Win(sides),
        Exit::End(label) => Sequel::End(*label),
    };
    let exits: Vec<Sequel<'_>> = graph.exits_of(shape).map(exit).collect();

    let mut from_last: Vec<Worth> = Vec::with_capacity(shape.steps.len());
    for step in shape.steps.iter().rev() {
        let sequel = |link: &Link| match *link {
            Link::Inner(step) => Sequel::Step(&from_last[shape.steps.len() - 1 - step as usize]),
            Link::Exit(exit) => exits[exit as usize],
        };
        let worth = match step {
            Step::Chance(Mixture { total, ways, credits }) => {
                let ways: Vec<_> = ways.iter().map(|(to, weight)| (sequel(to), weight)).collect();
                rows.mix(shape.seated, total, &ways, credits)?
            }
            Step::Choice { side, number, options, .. } => {
                let pick = model.picks(position).of(*number as usize);
                let (best, is_tied) = rows.best(*side, options.iter().map(sequel));
                advise(pick, best);
                let picked = [(sequel(&options[pick.get()]), &UBig::ONE)];
                let mut worth = rows.mix(shape.seated, &UBig::ONE, &picked, &[])?;
                worth.has_ties |= is_tied;
                worth
            }
        };
        bytes_held += worth.bytes();
        model.check(bytes_held)?;
        from_last.push(worth);
    }
    Ok((from_last.pop().expect("every shape has a first step"), rows.work))
}
