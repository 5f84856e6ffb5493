//! Random expressions.

use super::generate::{Code, Generator, Kind};
use super::plain::{Halt, Run};

/// The cell that a name such as `2.score` or `v3[1]` stands for.
pub(super) fn cell<'r>(run: &'r mut Run<'_>, name: &str) -> Result<&'r mut i64, Halt> {
    run.table.cells.get_mut(name).or(run.locals.get_mut(name)).ok_or(Halt::Fault)
}

pub(super) fn arithmetic(sign: &str, a: i64, b: i64) -> Result<i64, Halt> {
    let floor = || (b != 0).then(|| if b > 0 { a.div_euclid(b) } else { (-a).div_euclid(-b) });
    let result = match sign {
        "+" => a.checked_add(b),
        "-" => a.checked_sub(b),
        "*" => a.checked_mul(b),
        "/" => floor(),
        _ => floor().map(|quotient| a - b * quotient),
    };
    result.ok_or(Halt::Fault)
}

fn reduce(word: &str, items: Vec<i64>) -> Result<i64, Halt> {
    match word {
        "min" => items.into_iter().min().ok_or(Halt::Fault),
        "max" => items.into_iter().max().ok_or(Halt::Fault),
        _ => Ok(items.into_iter().sum()),
    }
}

fn read(place: Code<String>) -> Code {
    Code::new(place.to_string(), move |run| {
        place.run(run).and_then(|name| cell(run, &name).copied())
    })
}

pub(super) fn named(name: String) -> Code<String> {
    Code::new(name.clone(), move |_| Ok(name.clone()))
}

impl Generator {
    pub(super) fn number(&mut self) -> Code {
        let form = self.form(4, if self.pure { 15 } else { 23 });
        self.inside(|g| match form {
            0 | 1 => {
                let value = g.dice.below(5) as i64 - 1;
                Code::new(value.to_string(), move |_| Ok(value))
            }
            2 | 3 => read(g.place()),
            4..=6 => {
                let (a, sign) = (g.number(), g.dice.pick(&["+", "+", "-", "-", "*", "/", "%"]));
                let b = if "/%".contains(sign) { g.divisor() } else { g.number() };
                Code::new(format!("({a} {sign} {b})"), move |r| {
                    arithmetic(sign, a.run(r)?, b.run(r)?)
                })
            }
            7 => {
                let [a, b, c] = [(); 3].map(|()| g.number());
                Code::new(format!("max({a}, abs({b}), -({c}))"), move |r| {
                    Ok(a.run(r)?.max(b.run(r)?.abs()).max(-c.run(r)?))
                })
            }
            8 => Code::new("seated", |r| Ok(r.everyone().len() as i64)),
            9 => {
                let (test, yes, no) = (g.truth(), g.block_with_value(), g.block_with_value());
                Code::new(format!("(if {test} {yes} else {no})"), move |r| {
                    if test.run(r)? == 1 { yes.run(r) } else { no.run(r) }
                })
            }
            10 => g.match_arms(Self::number),
            11 => g.gather(),
            12 => g.size(),
            13 => {
                let index = g.number();
                Code::new(format!("price[{index} % 3 + 1]"), move |r| {
                    Ok([4, -1, 2][index.run(r)?.rem_euclid(3) as usize])
                })
            }
            14 => {
                let (list, word) = (g.numbers(), g.dice.pick(&["sum", "sum", "sum", "min", "max"]));
                Code::new(format!("{word}({list})"), move |r| reduce(word, list.run(r)?))
            }
            15 => Code::new("d2", |r| r.roll_among(&[1, 2])),
            16 => Code::new("2d2", |r| Ok(r.roll_among(&[1, 2])? + r.roll_among(&[1, 2])?)),
            17 => Code::new("roll(cube)", |r| r.roll_among(&[0, 5, 5])),
            18 => {
                let list = g.numbers();
                Code::new(format!("roll({list})"), move |r| {
                    list.run(r).and_then(|all| r.roll_among(&all))
                })
            }
            19 => g.drawn_card(),
            _ => g.call(),
        })
    }

    /// Seldom zero, so that few games end in that error.
    pub(super) fn divisor(&mut self) -> Code {
        let value = self.dice.pick(&[-2, 2, 3]);
        if self.dice.below(8) == 0 {
            self.number()
        } else {
            Code::new(value.to_string(), move |_| Ok(value))
        }
    }

    pub(super) fn call(&mut self) -> Code {
        if self.functions.is_empty() {
            return self.number();
        }
        let ((name, parameter, body), argument) = (self.dice.pick(&self.functions), self.number());
        Code::new(format!("{name}({argument})"), move |r| {
            let value = argument.run(r)?;
            r.locals.insert(parameter.clone(), value);
            match body.run(r) {
                Err(Halt::Return(value)) => Ok(value),
                other => other,
            }
        })
    }

    pub(super) fn match_arms(&mut self, body: fn(&mut Self) -> Code) -> Code {
        let subject = self.number();
        let [a, b, c] = [(); 3].map(|()| body(self));
        // Far-apart patterns compile to tests, and near ones to a table.
        let far = self.dice.pick(&[3, 9_999]);
        let text = format!("match {subject} {{ 1 | {far} => {a}, -1..2 => {b}\n_ => {c} }}");
        Code::new(text, move |r| match subject.run(r)? {
            value if value == 1 || value == far => a.run(r),
            -1..=2 => b.run(r),
            _ => c.run(r),
        })
    }

    fn gather(&mut self) -> Code {
        let (each, word) = (self.each(), self.dice.pick(&["sum", "sum", "count", "min", "max"]));
        let (keep, item) =
            (self.truth(), if word == "count" { self.truth() } else { self.number() });
        let keep = if word.starts_with('m') { Code::new("true", |_| Ok(1)) } else { keep };
        Code::new(format!("{word}({item} for {} if {keep})", each.text()), move |r| {
            reduce(word, each.collect(r, &keep, &item)?)
        })
    }

    pub(super) fn truth(&mut self) -> Code {
        if let Some(label) = self.local(Kind::Label).filter(|_| self.dice.below(2) == 0) {
            return read(named(label));
        }
        let form = self.form(3, if self.pure { 8 } else { 10 });
        self.inside(|g| match form {
            0..=2 => {
                let (a, sign, b) =
                    (g.number(), g.dice.pick(&["<", "<=", "==", "!=", ">=", ">"]), g.number());
                Code::new(format!("({a} {sign} {b})"), move |r| {
                    let (a, b) = (a.run(r)?, b.run(r)?);
                    let holds = match sign {
                        "<" => a < b,
                        "<=" => a <= b,
                        "==" => a == b,
                        "!=" => a != b,
                        ">=" => a >= b,
                        _ => a > b,
                    };
                    Ok(holds.into())
                })
            }
            3 => {
                let (a, b, stop) = (g.truth(), g.truth(), g.dice.below(2));
                Code::new(format!("({a} {} not {b})", ["and", "or"][stop]), move |r| {
                    Ok(if a.run(r)? == stop as i64 { stop as i64 } else { 1 - b.run(r)? })
                })
            }
            4 => {
                let (item, list) = (g.number(), g.numbers());
                Code::new(format!("({item} in {list})"), move |r| {
                    let item = item.run(r)?;
                    Ok(list.run(r)?.contains(&item).into())
                })
            }
            5 => {
                let (a, b) = (g.player(), g.player());
                Code::new(format!("({a} == {b})"), move |r| Ok((a.run(r)? == b.run(r)?).into()))
            }
            6 | 7 => {
                let (each, item, stop) = (g.each(), g.truth(), form as i64 - 6);
                let word = ["all", "any"][form - 6];
                Code::new(format!("{word}({item} for {})", each.text()), move |r| {
                    let stopped = !each.run(r, |r| Ok(item.run(r)? != stop))?;
                    Ok(if stopped { stop } else { 1 - stop })
                })
            }
            _ => Code::new("chance(1, 3)", |r| r.roll_among(&[1, 0, 0])),
        })
    }

    pub(super) fn player(&mut self) -> Code {
        let form = self.form(3, if self.pure { 6 } else { 7 });
        match (form, self.local(Kind::Player)) {
            (0 | 1, Some(name)) => read(named(name)),
            (0..=2, _) => Code::new("me", |r| Ok(r.table.me as i64)),
            (3..=5, _) => {
                let (of, forward) = (self.inside(Self::player), form != 5);
                let text = format!("{of}.{}", if forward { "next" } else { "previous" });
                Code::new(text.trim_start_matches("me."), move |r| {
                    let of = of.run(r)? as usize;
                    Ok(r.neighbour(of, forward)? as i64)
                })
            }
            _ => Code::new("roll(everyone)", |r| r.roll_among(&r.everyone())),
        }
    }

    /// Gives the name of a cell.
    pub(super) fn place(&mut self) -> Code<String> {
        let indexed = |array: Code<String>, index: Code| {
            Code::new(format!("{array}[{index} % 3]"), move |r| {
                Ok(format!("{}[{}]", array.run(r)?, index.run(r)?.rem_euclid(3)))
            })
        };
        let owned = |owner: Code, field: &'static str| {
            Code::new(format!("{owner}.{field}"), move |r| Ok(format!("{}.{field}", owner.run(r)?)))
        };
        match (self.form(4, 9), self.local(Kind::Number), self.local(Kind::Array)) {
            (0 | 1, Some(name), _) => named(name),
            (0 | 2, ..) => named("pot".to_owned()),
            (1 | 3, ..) => owned(self.player(), "score"),
            (4..=6, _, Some(name)) => indexed(named(name), self.number()),
            (4 | 5, ..) => indexed(named("row".to_owned()), self.number()),
            (8, ..) => {
                let (x, y) = (self.number(), self.number());
                Code::new(format!("grid[{x} % 2, {y} % 3 + 1]"), move |r| {
                    Ok(format!("grid[{},{}]", x.run(r)?.rem_euclid(2), y.run(r)?.rem_euclid(3)))
                })
            }
            _ => indexed(owned(self.player(), "hand"), self.number()),
        }
    }

    fn numbers(&mut self) -> Code<Vec<i64>> {
        let (a, b) = (self.number(), self.number());
        match self.form(3, 6) {
            3 | 4 => self.list_of_cards(),
            5 => self.inside(Self::comprehension),
            0 => Code::new(format!("[{a}, {b}]"), move |r| Ok(vec![a.run(r)?, b.run(r)?])),
            1 => Code::new(format!("0..{a} % 3"), move |r| {
                Ok((0..=a.run(r)?.rem_euclid(3)).collect())
            }),
            _ => Code::new("[2, 1, 2]", |_| Ok(vec![2, 1, 2])),
        }
    }

    fn comprehension(&mut self) -> Code<Vec<i64>> {
        let (each, keep, item) = (self.each(), self.truth(), self.number());
        Code::new(format!("[{item} for {} if {keep}]", each.text()), move |r| {
            each.collect(r, &keep, &item)
        })
    }

    pub(super) fn players(&mut self) -> Code<Vec<i64>> {
        match self.dice.below(4) {
            0 => Code::new("others", |r| {
                Ok(r.everyone().into_iter().filter(|&seat| seat != r.table.me as i64).collect())
            }),
            1 => {
                let (a, b) = (self.player(), self.player());
                Code::new(format!("[{a}, {b}]"), move |r| Ok(vec![a.run(r)?, b.run(r)?]))
            }
            _ => Code::new("everyone", |r| Ok(r.everyone())),
        }
    }

    /// `x in list`, with `x` declared from here on.
    pub(super) fn each(&mut self) -> Each {
        let (list, kind) = match self.dice.below(5) {
            0 => (Code::new("cube", |_| Ok(vec![0, 2, 5])), Kind::Number),
            1 | 2 => (self.numbers(), Kind::Number),
            _ => (self.players(), Kind::Player),
        };
        Each { list, name: self.declare(kind) }
    }
}

pub(super) struct Each {
    pub(super) name: String,
    pub(super) list: Code<Vec<i64>>,
}

impl Each {
    pub(super) fn text(&self) -> String {
        format!("{} in {}", self.name, self.list)
    }

    fn collect(&self, run: &mut Run<'_>, keep: &Code, item: &Code) -> Result<Vec<i64>, Halt> {
        let mut items = Vec::new();
        self.run(run, |r| {
            if keep.run(r)? == 1 {
                items.push(item.run(r)?);
            }
            Ok(true)
        })?;
        Ok(items)
    }

    /// Runs `body` for each item while it gives true, and gives whether it always did.
    pub(super) fn run(
        &self,
        run: &mut Run<'_>,
        mut body: impl FnMut(&mut Run<'_>) -> Result<bool, Halt>,
    ) -> Result<bool, Halt> {
        for item in self.list.run(run)? {
            run.locals.insert(self.name.clone(), item);
            if !body(run)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
