//! Random small games with secrets, as lists of steps, and a plain reading of who sees what in them.

use dashu_ratio::RBig;

use crate::support::Dice;

/// Variables hold 0, 1 or 2. The first is open, the second is the table's secret, and the rest are the seats'.
const OPEN: usize = 0;
const OWN: usize = 2;

#[derive(Clone, Debug)]
enum Step {
    /// Adds a `d2` to the variable.
    Roll(usize),
    /// The seat adds 0 or 1 to the variable, and if it has a third option, 2 when its own secret is 0.
    Choose {
        seat: usize,
        is_secret: bool,
        to: usize,
        has_third: bool,
    },
    Show {
        variable: usize,
        to: Option<usize>,
    },
    Copy {
        from: usize,
        to: usize,
    },
    Unless {
        variable: usize,
        is: usize,
        step: Box<Step>,
    },
    Pass(usize),
}

pub(super) struct Game {
    pub(super) seats: usize,
    steps: Vec<Step>,
    /// For each seat, its points for each value of the variables.
    points: Vec<Vec<i64>>,
    pub(super) is_random: Vec<bool>,
}

/// One way that the game can go.
#[derive(Clone, Default)]
pub(super) struct History {
    values: Vec<usize>,
    mover: usize,
    views: Vec<String>,
    script: String,
    pub(super) chance: RBig,
    pub(super) decisions: Vec<Decision>,
    pub(super) points: Vec<i64>,
}

#[derive(Clone)]
pub(super) struct Decision {
    pub(super) seat: usize,
    pub(super) view: String,
    /// What leads up to it.
    pub(super) script: String,
    pub(super) options: usize,
    pub(super) taken: usize,
}

fn step(dice: &mut Dice, seats: usize) -> Step {
    let (seat, variable, other) =
        (dice.below(seats), dice.below(OWN + seats), dice.below(OWN + seats));
    match dice.below(12) {
        0 | 1 => Step::Roll(variable),
        2..7 => Step::Choose {
            seat,
            is_secret: dice.below(2) == 0,
            to: variable,
            has_third: dice.below(4) == 0,
        },
        7 => Step::Show { variable, to: dice.pick(&[None, Some(seat)]) },
        8 => Step::Copy { from: variable, to: other },
        9 => Step::Pass(seat),
        _ => match step(dice, seats) {
            Step::Pass(_) => Step::Roll(other),
            step => Step::Unless { variable, is: dice.below(3), step: Box::new(step) },
        },
    }
}

impl Game {
    pub(super) fn new(seed: u64) -> Self {
        let dice = &mut Dice(seed);
        let seats = dice.pick(&[1, 2, 2, 2, 2, 3]);
        let mut steps = vec![Step::Roll(1 + dice.below(1 + seats))];
        steps.extend((0..3 + dice.below(4)).map(|_| step(dice, seats)));
        let mut table =
            || (0..3usize.pow((OWN + seats) as u32)).map(|_| dice.below(9) as i64 - 4).collect();
        let mut points: Vec<Vec<i64>> = (0..seats).map(|_| table()).collect();
        if seats == 2 && dice.below(5) > 0 {
            points[1] = points[0].iter().map(|it| 3 - it).collect();
        }
        Self {
            seats,
            steps,
            points,
            is_random: (0..seats).map(|seat| seat > 0 && dice.below(6) == 0).collect(),
        }
    }

    fn player(&self, seat: usize, mover: usize) -> String {
        "me".to_owned() + &".next".repeat((seat + self.seats - mover) % self.seats)
    }

    fn name(&self, variable: usize, mover: usize) -> String {
        ["open", "hidden"]
            .get(variable)
            .map_or_else(|| self.player(variable - OWN, mover) + ".own", |&it| it.into())
    }

    fn line(&self, step: &Step, mover: usize) -> String {
        let (name, player) = (|it| self.name(it, mover), |it| self.player(it, mover));
        match *step {
            Step::Roll(it) => format!("{0} = ({0} + d2) % 3", name(it)),
            Step::Choose { seat, is_secret, to, has_third } => format!(
                "if true {{ {0} {1}chooses x in 0..2 if x < 2 or ({has_third} and {0}.own == 0); {2} = ({2} + x) % 3 }}",
                player(seat),
                if is_secret { "secretly " } else { "" },
                name(to)
            ),
            Step::Show { variable, to } => {
                format!(
                    "show {}{}",
                    name(variable),
                    to.map_or(String::new(), |it| format!(" to {}", player(it)))
                )
            }
            Step::Copy { from, to } => format!("{} = {}", name(to), name(from)),
            Step::Unless { variable, is, ref step } => {
                format!("if {} != {is} {{ {} }}", name(variable), self.line(step, mover))
            }
            Step::Pass(seat) => {
                format!("stage += 1; pass to {} }}\nif stage == NEXT {{", player(seat))
            }
        }
    }

    pub(super) fn text(&self) -> String {
        let mut text = format!("players {}\nplay for highest \"p\"\n", self.seats);
        text += "table stage = 0\ntable open = 0\nsecret table hidden = 0\nsecret each own = 0\n";
        for (seat, points) in self.points.iter().enumerate() {
            text += &format!("const points{seat}[0..{}] = {points:?}\n", points.len() - 1);
        }
        text += "turn {\nif stage == 0 {\n";
        let (mut mover, mut stage) = (0, 0);
        for step in &self.steps {
            text += &(self.line(step, mover).replace("NEXT", &(stage + 1).to_string()) + "\n");
            if let Step::Pass(seat) = *step {
                (mover, stage) = (seat, stage + 1);
            }
        }
        let index = (0..OWN + self.seats)
            .fold("0".to_owned(), |sum, it| format!("({sum}) * 3 + {}", self.name(it, mover)));
        for seat in 0..self.seats {
            text +=
                &format!("tally \"p\", points{seat}[{index}] to {}\n", self.player(seat, mover));
        }
        text + "end }\n}"
    }

    pub(super) fn histories(&self) -> Vec<History> {
        let (values, views) = (vec![0; OWN + self.seats], vec![String::new(); self.seats]);
        let mut all = vec![History { values, views, chance: RBig::ONE, ..History::default() }];
        for step in &self.steps {
            all = all.into_iter().flat_map(|history| self.after(step, history)).collect();
        }
        for history in &mut all {
            let index = history.values.iter().fold(0, |sum, value| sum * 3 + value);
            history.points = self.points.iter().map(|points| points[index]).collect();
        }
        all
    }

    fn after(&self, step: &Step, mut history: History) -> Vec<History> {
        match *step {
            Step::Roll(to) => {
                let rolled = |pips| {
                    history.clone().adding(pips, to, 2).telling("roll", pips, |_| to == OPEN)
                };
                return vec![rolled(1), rolled(2)];
            }
            Step::Choose { seat, is_secret, to, has_third } => {
                let options = 2 + usize::from(has_third && history.values[OWN + seat] == 0);
                history =
                    history
                        .looking(&format!("{seat} chooses"))
                        .telling("options", options, |it| it == seat);
                let chosen = |taken| {
                    let (view, script) = (history.views[seat].clone(), history.script.clone());
                    let mut next = history.clone().adding(
                        taken,
                        to,
                        if self.is_random[seat] { options } else { 1 },
                    );
                    next.decisions.extend((!self.is_random[seat]).then_some(Decision {
                        seat,
                        view,
                        script,
                        options,
                        taken,
                    }));
                    next.telling("chosen", taken, |it| !is_secret || it == seat)
                };
                return (0..options).map(chosen).collect();
            }
            Step::Show { variable, to } => {
                let value = history.values[variable];
                history = history.telling("shown", value, |it| to.is_none_or(|to| to == it));
            }
            Step::Copy { from, to } => history.values[to] = history.values[from],
            Step::Unless { variable, is, ref step } if history.values[variable] != is => {
                return self.after(step, history);
            }
            Step::Unless { .. } => {}
            Step::Pass(mover) => history = History { mover, ..history }.looking("turn"),
        }
        vec![history]
    }
}

impl History {
    fn adding(mut self, amount: usize, to: usize, one_in: usize) -> Self {
        self.values[to] = (self.values[to] + amount) % 3;
        self.chance /= RBig::from(one_in);
        self.script += &format!("{amount},");
        self
    }

    fn telling(mut self, what: &str, value: usize, sees: impl Fn(usize) -> bool) -> Self {
        for (_, view) in self.views.iter_mut().enumerate().filter(|&(seat, _)| sees(seat)) {
            *view += &format!("{what} {value};");
        }
        self
    }

    fn looking(mut self, occasion: &str) -> Self {
        for (seat, view) in self.views.iter_mut().enumerate() {
            *view += &format!(
                "{occasion} {} {} {};",
                self.mover,
                self.values[OPEN],
                self.values[OWN + seat]
            );
        }
        self
    }
}
