//! Random choices, and the lines of a strategy for them.

use super::deck::{add, cells, counts};
use super::generate::{Code, Generator, Kind};
use super::plain::{Halt, Run};
use super::statement::action;

const LABELS: [&str; 3] = ["A", "B", "C"];

/// The locals and labels that are known at a choice.
pub(super) type Site = Vec<(String, Kind)>;

/// What the names of a choice stand for in one of its options.
pub(super) type Bindings = Vec<(String, i64)>;

/// A line of a strategy.
pub(super) struct Line {
    /// The highest score is preferred, and an option with none is not.
    pub(super) score: Code<Option<i64>>,
    /// The names that a choice must know for the line to apply.
    pub(super) needs: Site,
}

impl Generator {
    pub(super) fn choice(&mut self) -> Code {
        let chooser = self.inside(Self::player);
        let (words, chooser) = match self.dice.below(3) {
            0 => (format!("{chooser} chooses"), chooser),
            _ => ("choose".to_owned(), Code::new("me", |r| Ok(r.table.me as i64))),
        };
        let code = match self.dice.below(5) {
            0 | 1 => self.choose_option(&words, chooser),
            2 | 3 => self.choose_values(&words, chooser),
            _ => self.choose_part(&words, chooser),
        };
        // Those within it have their text by now.
        let (text, _) = self.sites.iter_mut().rfind(|(text, _)| text.is_empty()).unwrap();
        *text = code.to_string();
        code
    }

    fn site(&mut self, labels: &[&str]) -> Site {
        let labels = labels.iter().map(|&label| (label.to_owned(), Kind::Label));
        let site: Site = self.locals.iter().cloned().chain(labels).collect();
        self.sites.push((String::new(), site.clone()));
        site
    }

    fn choose_option(&mut self, words: &str, chooser: Code) -> Code {
        let (test, site) = (self.purely(Self::truth), self.site(&LABELS));
        let bodies = [(); 3].map(|()| self.short_block());
        let [a, b, c] = &bodies;
        Code::new(format!("{words} {{ A if {test} => {a}, B => {b}\nC => {c} }}"), move |r| {
            let (chooser, first) = (chooser.run(r)?, 1 - test.run(r)? as usize);
            let option = |on| LABELS.map(|label| (label.to_owned(), (label == on).into())).into();
            let options: Vec<Bindings> = LABELS[first..].iter().map(|&on| option(on)).collect();
            bodies[first + r.choose(chooser as usize, &site, &options)?].run(r)
        })
    }

    fn choose_values(&mut self, words: &str, chooser: Code) -> Code {
        let (first, second) = (self.each(), self.purely(Self::each));
        let (test, site) = (self.purely(Self::truth), self.site(&[]));
        let is_loose = self.dice.below(4) > 0;
        let text = format!("{words} {}, {} if {is_loose} or {test}", first.text(), second.text());
        action(text, move |r| {
            let (chooser, mut options) = (chooser.run(r)?, Vec::new());
            first.run(r, |r| {
                second.run(r, |r| {
                    if is_loose || test.run(r)? == 1 {
                        let names = [&first.name, &second.name];
                        options.push(names.map(|it| (it.clone(), r.locals[it])).into());
                    }
                    Ok(true)
                })
            })?;
            r.choose(chooser as usize, &site, &options).map(drop)
        })
    }

    fn choose_part(&mut self, words: &str, chooser: Code) -> Code {
        let (deck, part) = (self.deck(), self.declare(Kind::Deck));
        let (most, site) = (1 + self.dice.below(3) as i64, self.site(&[]));
        action(format!("{words} {part} from {deck} if size({part}) <= {most}"), move |r| {
            let (chooser, deck) = (chooser.run(r)?, deck.run(r)?);
            let [zeros, ones, twos] = counts(r, &deck);
            let parts = (0..=zeros)
                .flat_map(|a| (0..=ones).flat_map(move |b| (0..=twos).map(move |c| [a, b, c])))
                .filter(|cards| cards.iter().sum::<i64>() <= most);
            let options: Vec<Bindings> = parts.map(|cards| cells(&part, cards).collect()).collect();
            r.choose(chooser as usize, &site, &options)?;
            let chosen = counts(r, &part);
            add(r, &deck, chosen, -1)
        })
    }

    /// A line that applies at one of the choices so far, and perhaps at others.
    pub(super) fn line(&mut self) -> Line {
        let (_, site) = self.dice.pick(&self.sites);
        self.locals = [&site[..], &[("n".to_owned(), Kind::Number)]].concat();
        let (word, sign) = self.dice.pick(&[("", 0), ("highest ", 1), ("lowest ", -1)]);
        let test = self.purely(if sign == 0 { Self::truth } else { Self::number });
        let guard = (self.dice.below(3) == 0).then(|| self.purely(Self::truth));
        let condition = guard.as_ref().map_or(String::new(), |guard| format!(" if {guard}"));
        let text = format!("prefer {word}{test}{condition}");
        let is_used = |name: &str| text.split(|c: char| !c.is_alphanumeric()).any(|it| it == name);
        let needs = site.into_iter().filter(|(name, _)| is_used(name)).collect();
        let score = Code::new(text, move |r| {
            if guard.as_ref().map_or(Ok(1), |guard| guard.run(r))? == 0 {
                return Ok(None);
            }
            let value = test.run(r)?;
            Ok(if sign == 0 { (value == 1).then_some(0) } else { Some(sign * value) })
        });
        Line { score, needs }
    }
}

impl Line {
    /// Those of the options that are left after this line.
    pub(super) fn narrow(
        &self,
        run: &mut Run<'_>,
        options: &[Bindings],
        left: Vec<usize>,
    ) -> Result<Vec<usize>, Halt> {
        let mut scores = Vec::new();
        for &option in &left {
            run.locals.extend(options[option].clone());
            scores.push(self.score.run(run)?);
        }
        let best = scores.iter().copied().max().flatten();
        Ok(left.into_iter().zip(scores).filter(|it| it.1 == best).map(|it| it.0).collect())
    }
}
