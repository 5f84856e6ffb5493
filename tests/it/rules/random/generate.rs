//! Random games. Every piece is made twice, side by side: as text, and as what the text means.

use std::collections::BTreeMap;
use std::fmt;
use std::rc::Rc;

use super::choice::{Line, Site};
use super::deck::{self, Counts};
use super::plain::{Halt, Run, Table};
use crate::support::Dice;

/// A third ending has no label.
pub(super) const ENDINGS: [&str; 2] = ["time", "bust"];
pub(super) const PILE: Counts = [2, 0, 1];

type Meaning<T> = Rc<dyn Fn(&mut Run<'_>) -> Result<T, Halt>>;

/// A piece of rules. Truths are 0 and 1, players are seats, and statements give 0.
#[derive(Clone)]
pub(super) struct Code<T = i64>(String, Meaning<T>);

impl<T> Code<T> {
    pub(super) fn new(
        text: impl Into<String>,
        meaning: impl Fn(&mut Run<'_>) -> Result<T, Halt> + 'static,
    ) -> Self {
        Self(text.into(), Rc::new(meaning))
    }

    pub(super) fn run(&self, run: &mut Run<'_>) -> Result<T, Halt> {
        self.1(run)
    }
}

impl<T> fmt::Display for Code<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

pub(super) struct Game {
    pub(super) text: String,
    pub(super) start: Table,
    pub(super) setup: Code,
    pub(super) turn: Code,
    /// Seats take turns to join this many teams.
    pub(super) teams: Option<usize>,
    /// In a game for points, 1 if the highest is best and -1 if the lowest is.
    pub(super) goal: Option<i64>,
    pub(super) manners: Vec<Manner>,
    pub(super) strategy: Vec<Line>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Manner {
    Best,
    Random,
    Strategy(i64),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Number,
    Player,
    Array,
    Deck,
    Label,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Place {
    Function,
    Setup,
    Turn,
}

pub(super) struct Generator {
    pub(super) dice: Dice,
    pub(super) locals: Vec<(String, Kind)>,
    /// Each function's name, its parameter and its body.
    pub(super) functions: Vec<(String, String, Code)>,
    /// Each choice's text, and what is known there.
    pub(super) sites: Vec<(String, Site)>,
    pub(super) place: Place,
    /// Whether only what neither rolls nor assigns may be made.
    pub(super) pure: bool,
    depth: usize,
    names: usize,
}

impl Generator {
    /// A number below `all`, or below `leaves` once the code is deep enough.
    pub(super) fn form(&mut self, leaves: usize, all: usize) -> usize {
        let goes_deeper = self.dice.below(5) >= self.depth;
        self.dice.below(if goes_deeper { all } else { leaves })
    }

    /// Makes something one level down, and forgets the locals that it declares.
    pub(super) fn inside<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> T {
        let locals = self.locals.len();
        self.depth += 1;
        let made = make(self);
        self.depth -= 1;
        self.locals.truncate(locals);
        made
    }

    pub(super) fn purely<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> T {
        let was_pure = std::mem::replace(&mut self.pure, true);
        let made = make(self);
        self.pure = was_pure;
        made
    }

    pub(super) fn declare(&mut self, kind: Kind) -> String {
        self.names += 1;
        self.locals.push((format!("v{}", self.names), kind));
        format!("v{}", self.names)
    }

    pub(super) fn local(&mut self, kind: Kind) -> Option<String> {
        let names: Vec<_> = self.locals.iter().filter(|local| local.1 == kind).collect();
        (!names.is_empty()).then(|| self.dice.pick(&names).0.clone())
    }

    fn function(&mut self, name: &str) -> String {
        let parameter = self.declare(Kind::Number);
        let body = self.inside(Self::block_with_value);
        self.locals.clear();
        let text = format!("fn {name}({parameter}) {body}\n");
        self.functions.push((name.to_owned(), parameter, body));
        text
    }
}

pub(super) fn game(seed: u64) -> Game {
    let mut dice = Dice(seed);
    let (seats, turns) = (1 + dice.below(5), 1 + dice.below(4) as i64);
    let teams = dice.pick(&[None, None, None, Some(1), Some(2), Some(3)]);
    let goal = dice.pick(&[None, None, None, Some(1), Some(-1)]);
    let (locals, functions, sites) = Default::default();
    let place = Place::Function;
    let mut generator =
        Generator { dice, locals, functions, sites, place, pure: false, depth: 0, names: 0 };

    let functions = generator.function("f") + &generator.function("g");
    generator.place = Place::Setup;
    let setup = generator.block((seed % 4 / 3) as usize);
    generator.place = Place::Turn;
    let body = generator.block(4);
    // The clock keeps any position from coming round again.
    let text =
        format!("{{\nclock += 1\nif clock > {turns} {{ tally \"t\"; end \"time\" }}\n{body}\n}}");
    let turn = Code::new(text, move |run| {
        *run.table.cells.get_mut("clock").unwrap() += 1;
        if run.table.cells["clock"] > turns {
            run.tallies[run.table.me] += 1;
            return Err(Halt::End(0));
        }
        body.run(run)
    });

    // Some code is made and then not used.
    let used = format!("{functions}{setup}{turn}");
    generator.sites.retain(|(text, _)| used.contains(text));
    let lines = if generator.sites.is_empty() { 0 } else { 1 + generator.dice.below(3) };
    let strategy: Vec<Line> = (0..lines).map(|_| generator.line()).collect();
    let all = [Manner::Best, Manner::Random, Manner::Strategy(0), Manner::Strategy(2)];
    let allowed = if seed.is_multiple_of(2) { &all[..1] } else { &all[..2 + 2 * lines.min(1)] };
    let manners = (0..seats).map(|_| generator.dice.pick(allowed)).collect();

    let lines: String = strategy.iter().map(|line| format!("{}\n", line.score)).collect();
    let lines = if lines.is_empty() { lines } else { format!("strategy s(n) {{\n{lines}}}\n") };
    let order = |sign| if sign > 0 { "highest" } else { "lowest" };
    let aim = goal.map_or(String::new(), |sign| format!("play for {} \"t\"\n", order(sign)));
    let team = teams.map_or(String::new(), |teams| format!("team seat % {teams}\n"));
    let text = format!(
        "players {seats}\n{team}{aim}\
         die cube {{ 0: 1, 2: 0, 5: 2 }}\n\
         deck pile {{ 0: 2, 1: 0, 2: 1 }}\n\
         die loaded {{ 0, 1: 0, 2: 3 }}\n\
         deck spare of 0..2\neach deck bag of pile\n\
         const price[1..3] = [4, -1, 2]\ntable grid[0..1, 1..3] = 0..5\n\
         fn give(heap, card) {{ put(heap, card) }}\n\
         table clock = 0\ntable pot = 1\ntable row[0..2] = 0\n\
         each score = seat\neach hand[[2, 0, 1]] = 1\n\
         {lines}{functions}setup {setup}\nturn {turn}\n"
    );
    let mut cells = BTreeMap::from([("clock".to_owned(), 0), ("pot".to_owned(), 1)]);
    cells.extend((0..3).map(|index| (format!("row[{index}]"), 0)));
    cells.extend((0..6).map(|cell| (format!("grid[{},{}]", cell / 3, cell % 3), cell)));
    cells.extend(deck::cells("pile", PILE).chain(deck::cells("spare", [0; 3])));
    for seat in 0..seats {
        cells.extend(deck::cells(&format!("{seat}.bag"), [0; 3]));
        cells.insert(format!("{seat}.score"), seat as i64);
        cells.extend((0..3).map(|index| (format!("{seat}.hand[{index}]"), 1)));
    }
    let start = Table { is_in: vec![true; seats], me: 0, clockwise: true, cells };
    Game { text, start, setup, turn, teams, goal, manners, strategy }
}
