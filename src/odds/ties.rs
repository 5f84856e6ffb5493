//! Whether best play meets equal options in a position that it reaches.

use super::model::Model;
use super::outline::Link;
use super::shape::Step;
use crate::error::Result;

/// Follows play from the first root under the picks, until a turn has a tie. `has_tie` is given a
/// position, and for each step of its turn whether play comes to it.
pub(super) fn are_met(
    model: &Model<'_>,
    mut has_tie: impl FnMut(u32, &[bool]) -> bool,
) -> Result<bool> {
    if !model.has_best_play() {
        return Ok(false);
    }
    let graph = &model.graph;
    let (mut is_seen, mut pending) = (vec![false; graph.len()], vec![0]);
    let (mut steps, mut exits) = (Vec::new(), Vec::new());
    while let Some(position) = pending.pop() {
        model.setting.control.check(0)?;
        let shape = graph.shape(position);
        for (marks, count) in [(&mut steps, shape.steps.len()), (&mut exits, shape.exits.len())] {
            marks.clear();
            marks.resize(count, false);
        }
        steps[0] = true;
        for (at, step) in shape.steps.iter().enumerate() {
            if !steps[at] {
                continue;
            }
            let mut reach = |link: Link| match link {
                Link::Inner(step) => steps[step as usize] = true,
                Link::Exit(exit) => exits[exit as usize] = true,
            };
            match step {
                Step::Chance(mixture) => mixture.ways.iter().for_each(|&(link, _)| reach(link)),
                Step::Choice { number, options, .. } => {
                    reach(options[model.picks(position).of(*number as usize).get()]);
                }
            }
        }
        if shape.choices > 0 && has_tie(position, &steps) {
            return Ok(true);
        }
        let taken = graph.exits_of(shape).zip(&exits).filter(|&(_, &is_taken)| is_taken);
        for target in taken.filter_map(|((_, place), _)| Some(graph.targets(position)[place?])) {
            if !std::mem::replace(&mut is_seen[target as usize], true) {
                pending.push(target);
            }
        }
    }
    Ok(false)
}
