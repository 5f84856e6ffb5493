//! The solver against plain enumeration, on [random games](super::plain).

use std::collections::BTreeMap;

use dashu_ratio::RBig;
use evenhand::Rules;
use evenhand::odds::{self, Figure, Options, Play, Strategy};

use super::plain::{Decision, Game, History};
use crate::support::exact;

/// For each seat and view, the chance of each option.
type Profile = BTreeMap<(usize, String), Vec<f64>>;

fn options(game: &Game) -> Options {
    Options::new().play(game.is_random.iter().map(|&it| if it { Play::Random } else { Play::Best }))
}

/// Asks at every decision, so that it fails if two which look alike get different answers.
fn profile_of(strategy: &Strategy, histories: &[History], context: &str) -> Profile {
    let scripts = BTreeMap::from_iter(
        histories.iter().flat_map(|it| &it.decisions).map(|it| (&it.script, it)),
    );
    let mut profile = Profile::new();
    for (script, decision) in scripts {
        let mut chances = vec![0.0; decision.options];
        for (option, chance) in strategy.choice_after(script).unwrap().expect(context).chances() {
            chances[option.parse::<usize>().unwrap()] = chance;
        }
        let known = profile
            .entry((decision.seat, decision.view.clone()))
            .or_insert_with(|| chances.clone());
        assert_eq!(*known, chances, "{context}");
    }
    profile
}

fn reach<'a>(
    history: &History,
    profile: &Profile,
    decisions: impl Iterator<Item = &'a Decision>,
) -> f64 {
    let chances = decisions.map(|it| profile[&(it.seat, it.view.clone())][it.taken]);
    history.chance.to_f64().value() * chances.product::<f64>()
}

/// The most that any pure strategy gives the seat, unless there are too many to try.
fn best_response(seat: usize, histories: &[History], profile: &Profile) -> Option<f64> {
    let sets = Vec::from_iter(profile.iter().filter(|((owner, _), _)| *owner == seat));
    let count = sets
        .iter()
        .try_fold(1, |count, (_, it)| Some(count * it.len()).filter(|&it| it <= 2_000))?;
    let needs = |history: &History| {
        let (own, others): (Vec<_>, Vec<_>) =
            history.decisions.iter().partition(|it| it.seat == seat);
        let place =
            |it: &Decision| sets.iter().position(|((_, view), _)| *view == it.view).unwrap();
        let worth = reach(history, profile, others.into_iter()) * history.points[seat] as f64;
        (Vec::from_iter(own.into_iter().map(|it| (place(it), it.taken))), worth)
    };
    let needs: Vec<_> = histories.iter().map(needs).collect();
    let value = |mut number: usize| {
        let mut digit = |options: usize| (number % options, number /= options).0;
        let pure: Vec<usize> = sets.iter().map(|(_, it)| digit(it.len())).collect();
        needs
            .iter()
            .filter(|(own, _)| own.iter().all(|&(set, taken)| pure[set] == taken))
            .map(|it| it.1)
            .sum()
    };
    (0..count).map(value).reduce(f64::max)
}

fn is_near(figure: &Figure, truth: f64) -> bool {
    (figure.value() - truth).abs() <= figure.error() + 1e-12
}

#[test]
fn no_pure_strategy_gains_more_than_the_regret() {
    let (mut responses, mut mixed) = (0, 0);
    for seed in 0..600 {
        let made = Game::new(seed);
        let (text, histories) = (made.text(), made.histories());
        let context = format!("seed {seed}, random: {:?}\n{text}", made.is_random);
        let game = Rules::parse("test.game", &text).expect(&context).game(&[]).unwrap();
        let strategy = odds::strategy(&game, &options(&made)).expect(&context);
        let (odds, profile) = (strategy.odds(), profile_of(&strategy, &histories, &context));
        assert_eq!(odds.information_sets().unwrap_or(0), profile.len() as u64, "{context}");
        mixed += usize::from(profile.values().flatten().any(|&it| 0.0 < it && it < 1.0));

        let (points, regret) =
            (odds.points().unwrap().seats().unwrap(), odds.regret().map_or(0.0, Figure::value));
        let deciders =
            (0..made.seats).filter(|&seat| profile.keys().any(|it| it.0 == seat)).count();
        let are_rivals =
            made.seats == 2 && histories.iter().all(|it| it.points[0] + it.points[1] == 3);
        for (seat, points) in points.iter().enumerate() {
            let worth =
                |it: &History| reach(it, &profile, it.decisions.iter()) * it.points[seat] as f64;
            let value: f64 = histories.iter().map(worth).sum();
            assert!((points.value() - value).abs() < 1e-12, "{context}");
            assert!(deciders > 1 || (points.exact().is_some() && regret == 0.0), "{context}");
            if let Some(best) = best_response(seat, &histories, &profile) {
                assert!(best - value <= regret + 1e-12, "{best} against {value}, {context}");
                assert!(
                    !are_rivals || (is_near(points, best) && points.error() <= 1e-6),
                    "{context}"
                );
                responses += 1;
            }
        }
    }
    assert!(responses > 800 && mixed > 40, "{responses} responses and {mixed} mixed");
}

#[test]
#[ignore = "it takes twenty seconds; .ci/run runs it"]
fn after_a_script_the_figures_are_those_of_all_that_looks_alike() {
    let (mut solved, mut sampled, mut missed) = (0, 0, 0);
    for seed in 0..250 {
        let mut made = Game::new(seed);
        let (text, histories) = (made.text(), made.histories());
        let Some(due) = histories[seed as usize % histories.len()].decisions.last() else {
            continue;
        };
        let context = format!("seed {seed}, after {}\n{text}", due.script);
        let game = Rules::parse("test.game", &text).unwrap().game(&[]).unwrap();
        let profile =
            profile_of(&odds::strategy(&game, &options(&made)).unwrap(), &histories, &context);
        let odds = odds::solve(&game, &options(&made).after(&due.script)).expect(&context);
        for (option, (_, worth)) in odds.choice().unwrap().options().enumerate() {
            let (mut total, mut sum) = (0.0, 0.0);
            for history in &histories {
                let is_due =
                    |it: &Decision| (it.seat, &it.view, it.taken) == (due.seat, &due.view, option);
                let Some(place) = history.decisions.iter().position(is_due) else { continue };
                let open = history
                    .decisions
                    .iter()
                    .enumerate()
                    .filter(|&(at, it)| at > place || it.seat != due.seat);
                let chance = reach(history, &profile, open.map(|it| it.1));
                (total, sum) = (total + chance, sum + chance * history.points[due.seat] as f64);
            }
            assert!(total == 0.0 || is_near(worth, sum / total), "{worth:?}, {context}");
            solved += usize::from(total > 0.0);
        }

        // A sample of worlds from the chain has the same mean as the list of them all.
        made.is_random.fill(true);
        let options = options(&made).after(&due.script);
        let [listed, sample] = [options.clone(), options.simulate(256, seed)]
            .map(|it| odds::solve(&game, &it).unwrap());
        for ((_, truth), (_, worth)) in
            listed.choice().unwrap().options().zip(sample.choice().unwrap().options())
        {
            let truth = exact(truth).parse::<RBig>().unwrap().to_f64().value();
            (sampled, missed) = (sampled + 1, missed + usize::from(!is_near(worth, truth)));
        }
    }
    assert!(
        solved > 250 && missed * 40 < sampled,
        "{solved} solved, and {missed} of {sampled} missed"
    );
}
