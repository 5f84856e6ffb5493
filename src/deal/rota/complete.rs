//! A complete search by SAT, for any solution or for one with the fewest changes.

use batsat::Lit;

use super::draft::Draft;
use crate::collections::Map;
use crate::deal::model::{AWAY, Cell, Instance, OPEN};
use crate::deal::solve::{Allowance, Encoding};
use crate::work::Control;

/// Past this many cells times choices, the formula is not even built.
const MOST_OPTIONS: u64 = 300_000;
/// Nor is it if counting the loads and the turns off would take more variables than this in all.
const MOST_COUNTERS: u64 = 400_000;

pub(super) enum Verdict {
    /// A solution with the fewest changes.
    Best(Vec<u32>),
    /// None has fewer changes than the limit. With no limit, there is none at all.
    NoneBelow,
}

/// `given` has only the cells that are given. `None` if it gives up.
///
/// The fewest changes are found from unsatisfiable cores, by the OLL algorithm (Morgado, Dodaro and
/// Marques-Silva, 2014). It assumes that no cell changes. Each set of assumptions that cannot all hold
/// proves one more change, and is replaced by the assumption that only one of them fails.
pub(super) fn search(
    given: &Draft,
    limit: Option<usize>,
    allowance: Allowance,
    control: &Control,
) -> Option<Verdict> {
    let (rules, instance) = (&given.rules, &given.rules.instance);
    (instance.cells.len() as u64 * u64::from(instance.choices()) <= MOST_OPTIONS).then_some(())?;
    let counters = instance.cells.len() as u64 * u64::from(instance.rounds.max(instance.players));
    (counters <= MOST_COUNTERS).then_some(())?;
    let mut encoding = encode(given, control)?;
    encoding.formula.allow(allowance);

    let filled = rules.before.iter().enumerate().filter(|&(_, &item)| item != OPEN);
    let kept: Vec<Option<Lit>> =
        filled.map(|(index, &item)| encoding.literal(index, item)).collect();
    let mut proven = kept.iter().filter(|it| it.is_none()).count();
    // Each assumption, with the weaker ones that take its place in turn, last first.
    let mut assumed: Vec<(Lit, Vec<Lit>)> =
        kept.into_iter().flatten().map(|it| (it, Vec::new())).collect();
    while limit.is_none_or(|limit| proven < limit) {
        let assumptions = Vec::from_iter(assumed.iter().map(|it| it.0));
        if let Some(cells) = encoding.model(instance, &assumptions)? {
            return Some(Verdict::Best(cells));
        }
        let formula = &mut encoding.formula;
        let core: Vec<_> = assumed.extract_if(.., |it| formula.is_in_core(it.0)).collect();
        if core.is_empty() {
            break;
        }
        formula.charge();
        let failures = Vec::from_iter(core.iter().map(|it| !it.0));
        let sums = formula
            .totalizer(&failures, limit.map_or(failures.len(), |limit| limit - proven + 1))?;
        let weaker = sums.iter().skip(1).rev().map(|&sum| !sum).collect();
        let chains = core.into_iter().map(|it| it.1).chain([weaker]);
        assumed.extend(chains.filter_map(|mut chain: Vec<Lit>| Some((chain.pop()?, chain))));
        proven += 1;
    }
    Some(Verdict::NoneBelow)
}

/// Cells that are given have variables too, with one option each, so that no rule treats them apart.
fn encode<'c>(given: &Draft, control: &'c Control) -> Option<Encoding<'c>> {
    let instance = given.instance();
    let mut encoding = Encoding::new(instance, control);
    for (index, &item) in instance.cells.iter().enumerate().filter(|it| *it.1 != AWAY) {
        let cell = instance.cell_at(index as u32);
        let fits = |&other: &u32| other == item || (item == OPEN && given.admits(cell, other));
        encoding.add_cell(index, (0..instance.choices()).filter(fits))?;
    }
    for round in 0..instance.rounds {
        let cells = Vec::from_iter((0..instance.players).map(|player| Cell { round, player }));
        let loads = Vec::from_iter((0..instance.choices()).map(|item| instance.load(round, item)));
        let spare = loads
            .iter()
            .map(|it| it[1])
            .sum::<u32>()
            .saturating_sub(instance.present[round as usize]);
        for (item, [least, most]) in (0..).zip(loads) {
            let literals = Vec::from_iter(
                cells.iter().filter_map(|&it| encoding.literal(instance.index(it), item)),
            );
            // The second bound follows from the rest, but a solver would take for ever to see it.
            encoding.formula.between(
                &literals,
                least.max(most.saturating_sub(spare)) as usize,
                most as usize,
            )?;
        }
        encoding.forbid_mutual(instance, &cells);
    }
    (0..instance.players).try_for_each(|player| add_player(&mut encoding, instance, player))?;
    if instance.constraints.balanced {
        add_successions(&mut encoding, instance, given.rules.successions as usize)?;
    }
    Some(encoding)
}

fn add_player(encoding: &mut Encoding<'_>, instance: &Instance, player: u32) -> Option<()> {
    let cells = Vec::from_iter((0..instance.rounds).map(|round| Cell { round, player }));
    let open: Vec<Cell> = instance.open_of(player).collect();
    if !instance.constraints.repeat {
        let by_item = encoding.by_item(instance, &open);
        let needs_all = instance.quotas.is_none() && by_item.len() == open.len();
        for (_, literals) in by_item.iter().filter(|it| it.0 != instance.off()) {
            encoding.formula.between(literals, needs_all.into(), 1)?;
        }
    }
    let off_in = |cell: Cell| encoding.literal(instance.index(cell), instance.off());
    let offs: Vec<Option<Lit>> = cells.iter().map(|&cell| off_in(cell)).collect();
    if let Some(quotas) = &instance.quotas {
        let least = quotas.least[player as usize] as usize;
        let most = least + usize::from(quotas.may_have_extra[player as usize]);
        encoding.formula.between(&Vec::from_iter(offs.iter().flatten().copied()), least, most)?;
    }
    // Of any two cells within the gap, one is off.
    for (at, first) in open.iter().enumerate() {
        for second in open[at + 1..]
            .iter()
            .take_while(|it| it.round - first.round <= instance.constraints.gap)
        {
            encoding
                .formula
                .clause([first, second].into_iter().filter_map(|it| offs[it.round as usize]));
        }
    }
    Some(())
}

fn add_successions(encoding: &mut Encoding<'_>, instance: &Instance, each: usize) -> Option<()> {
    let mut by_pair: Map<(u32, u32), Vec<Lit>> = Map::default();
    let Encoding { formula, options } = encoding;
    for pair in options.chunks(instance.rounds as usize).flat_map(|row| row.windows(2)) {
        for (&(a, first), &(b, second)) in
            pair[0].iter().flat_map(|a| pair[1].iter().map(move |b| (a, b)))
        {
            let both = formula.new_literal()?;
            formula.clause([!first, !second, both]);
            formula.clause([!both, first]);
            formula.clause([!both, second]);
            by_pair.entry((a, b)).or_default().push(both);
        }
    }
    for (a, b) in (0..instance.items()).flat_map(|a| (0..instance.items()).map(move |b| (a, b))) {
        let times = if a == b { 0 } else { each };
        formula.between(&by_pair.remove(&(a, b)).unwrap_or_default(), times, times)?;
    }
    Some(())
}
