//! Each piece of advice in a refusal is followed here, and works.

use std::fmt::Debug;

use impish::prelude::*;
use impish::{Play, Solution};

use crate::common::known_games::{gamblers_ruin, one_shot, rules};
use crate::common::{assert_close, assert_error, scratch};

#[track_caller]
fn assert_refused_without<T: Debug>(result: Result<T, Error>, words: &str) {
    let error = result.unwrap_err();
    assert!(error.is_limit() && !error.to_string().contains(words), "{error}");
}

/// Roll to add to the pot, or stop and keep it. A 1 loses it.
struct PushYourLuck {
    cap: u64,
    limits: Limits,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Table {
    last_roll: u64,
    pot: u64,
    is_over: bool,
}

impl ChoiceGame for PushYourLuck {
    type State = Table;
    type Choice = &'static str;
    type Outcome = u64;

    fn start(&self, _: &mut Dice) -> Table {
        Table { last_roll: 0, pot: 0, is_over: false }
    }

    fn choices(&self, _: &Table) -> Vec<&'static str> {
        vec!["roll", "stop"]
    }

    fn turn(&self, table: &mut Table, choice: &&'static str, dice: &mut Dice) {
        *table = match (*choice == "roll").then(|| dice.roll(1..=6)) {
            None => Table { is_over: true, ..*table },
            Some(1) => Table { last_roll: 1, pot: 0, is_over: true },
            Some(last_roll) => Table { last_roll, pot: (table.pot + last_roll).min(self.cap), is_over: false },
        };
    }

    fn outcome(&self, table: &Table) -> Option<u64> {
        table.is_over.then_some(table.pot)
    }

    fn limits(&self) -> Limits {
        self.limits.clone()
    }
}

/// One turn of Pig, held at 20 (Neller).
const PIG_TURN: f64 = 8.1418;

#[test]
fn a_pot_with_no_cap_is_named_whichever_limit_it_meets() {
    let worth = |&pot: &u64| pot as f64;
    for limits in [Limits::new().states(20_000), Limits::new().steps(2_000_000), Limits::new().megabytes(2)] {
        let game = PushYourLuck { cap: u64::MAX, limits: limits.clone() };
        let advice = ["best stopped", "Table { last_roll: ", "`pot` keeps growing", "cap", "game.computer("];
        assert_error(game.best(worth), &advice);
        assert_error(game.played_at_random().exact(), &["`pot` keeps growing", ".simulate(games)"]);
        assert!(
            game.played_at_random().simulate(100).is_ok()
                && game.computer(|pot, _| worth(pot)).advice(&Table { last_roll: 0, pot: 0, is_over: false }).is_ok()
        );
        assert_close(PushYourLuck { cap: 100, limits }.best(worth).unwrap().value(), PIG_TURN, 1e-4);
    }
}

#[test]
fn a_game_that_is_only_large_is_offered_patience() {
    let game = PushYourLuck { cap: 3_000, limits: Limits::new().states(20_000).steps(2_000_000).megabytes(2) };
    assert_error(game.best(|&pot| pot as f64), &["To lift all the limits", "game.patiently().best(…)"]);
    assert_refused_without(game.best(|&pot| pot as f64), "keeps growing");
    assert_close(game.patiently().best(|&pot| pot as f64).unwrap().value(), PIG_TURN, 1e-4);
    assert_error(game.tournament(|_| 0.0).random_entrant("Any").exact(), &["patiently", ".simulate(games)"]);
    assert!(game.patiently().tournament(|_| 0.0).random_entrant("Any").exact().is_ok());
    assert!(game.tournament(|_| 0.0).random_entrant("Any").simulate(10).is_ok());
}

#[test]
fn the_growing_part_is_found_in_a_state_with_no_debug_form() {
    #[derive(Clone, PartialEq, Eq, Hash)]
    struct Purse(&'static str, [u32; 2], i64);
    let limits = Limits::new().states(5_000);
    let losing =
        |purse: &mut Purse, dice: &mut Dice| *purse = Purse("Ann", [7, dice.roll(0..3)], purse.2 - dice.roll(1..=2));
    let game = rules(|_| Purse("Ann", [7, 0], 0), losing, |_| None::<()>).adjust_limits(|_| limits.clone());
    assert_error(game.exact(), &["(\"Ann\", [7, ", "part 3 keeps growing"]);
    let history = rules(|_| Vec::new(), |rolls: &mut Vec<u8>, dice| rolls.push(dice.roll(1..=2)), |_| None::<()>);
    assert_error(history.adjust_limits(|_| limits.clone()).exact(), &["keeps getting longer"]);
    assert_refused_without(Race::default().finish(1_000).adjust_limits(|_| limits).exact(), "without end");
}

#[test]
fn a_refusal_is_short() {
    let game = |cap| PushYourLuck { cap, limits: Limits::new().states(5_000) };
    let wide = experiment(|dice| (0..12).map(|_| dice.roll(1..=6)).sum::<i32>());
    let race = Race::default().adjust_limits(|limits| limits.states(1_000));
    let errors =
        [game(u64::MAX).best(|_| 0.0).err(), game(3_000).best(|_| 0.0).err(), wide.exact().err(), race.exact().err()];
    for error in errors {
        let message = error.unwrap().to_string();
        assert!(message.split_whitespace().count() < 75, "{message}");
    }
}

#[test]
fn patience_lifts_every_limit_at_once_for_every_question() {
    let tight = Limits::new().turns(1).draws(1).states(10).branches(2).steps(10).megabytes(1);
    let chase = Chase::default().adjust_limits(|_| tight);
    let (patient, imp, escaped) =
        (chase.patiently(), |state: &ChaseState| state.imp(), |fate: &Fate| *fate == Fate::Escaped);
    assert_error(chase.exact(), &["exact stopped", "game.patiently().exact()"]);
    assert_close(patient.exact().unwrap().probability(&Fate::Escaped), 0.797_835_468_191_776_5, 1e-14);
    assert_error(chase.fractions(), &["fractions stopped", "game.patiently().fractions()"]);
    assert!(patient.fractions().is_ok());
    assert_error(chase.long_run(imp), &["game.patiently().long_run(…)"]);
    assert!(patient.long_run(imp).is_ok());
    assert_error(chase.visits(imp), &["game.patiently().visits(…)"]);
    assert!(patient.visits(imp).is_ok());
    assert_error(chase.forecast(escaped), &["game.patiently().forecast(…)"]);
    assert!(patient.forecast(escaped).is_ok());
    assert_error(chase.over_time(5, "Imp", imp), &["game.patiently().over_time(…)"]);
    assert!(patient.over_time(5, "Imp", imp).is_ok());
    assert_error(chase.play(), &["1 draw", "game.patiently()"]);
    assert_eq!(patient.play_seed(7).unwrap(), Chase::default().play_seed(7).unwrap());
    assert_error(chase.simulate(10), &["1 turn", "game.patiently()"]);
    assert!(patient.simulate(10).is_ok());
    assert_error(chase.simulate_over_time(10, 5, "Imp", imp), &["1 turn", "game.patiently()"]);
    assert!(patient.simulate_over_time(10, 5, "Imp", imp).is_ok());

    let ruin = gamblers_ruin(1, 2, -3, 3).adjust_limits(|limits| limits.steps(10));
    assert_error(ruin.transitions(), &["game.patiently().transitions()"]);
    assert!(ruin.patiently().transitions().is_ok());
    assert_refused_without(patient.adjust_limits(|limits| limits.states(10)).exact(), "patiently");
}

#[test]
fn each_question_names_an_estimate_of_its_own() {
    let race = Race::default().adjust_limits(|limits| limits.states(1_000));
    let mario = |state: &RaceState| state.mario();
    assert_error(race.exact(), &["use .simulate(games) in place of .exact()"]);
    assert!(race.simulate(100).is_ok());
    assert_error(race.long_run(mario), &["game.after(1_000, …).simulate(games)"]);
    assert!(race.after(1_000, mario).simulate(100).is_ok());
    assert_error(race.visits(mario), &["game.ever(condition).simulate(games)"]);
    assert!(race.ever(|state| state.mario() == 7).simulate(100).is_ok());
    assert_error(race.forecast(|_| true), &["game.starting_from(state).simulate(games)"]);
    assert!(race.starting_from(RaceState::new(5, 5)).simulate(100).is_ok());
    assert_error(race.over_time(20, "Mario", mario), &[".simulate_over_time(games, …)"]);
    assert!(race.simulate_over_time(10, 20, "Mario", mario).is_ok());
    assert_error(race.transitions(), &["smaller settings"]);
    assert!(Race::default().finish(2).transitions().is_ok());

    let race = Race::default().adjust_limits(|limits| limits.steps(30_000_000));
    assert_error(race.fractions(), &[".exact() takes less work"]);
    assert!(race.exact().is_ok());
}

#[test]
fn a_turn_with_too_many_branches() {
    let (d6, limits) = (Die::sides(6), Limits::new().branches(10_000));
    let six_rolls =
        experiment(|dice| (0..6).map(|_| dice.roll(1..=6_i64)).sum::<i64>()).adjust_limits(|_| limits.clone());
    assert_error(six_rolls.exact(), &["dice.pool", "as a Die", "patiently"]);
    let (sum, add) = (d6.sum_of(6), |(sum, rolls): &mut (i64, u8), dice: &mut Dice| {
        (*sum, *rolls) = (*sum + dice.roll(1..=6), *rolls + 1)
    });
    for odds in [
        experiment(|dice| dice.pool(6, &d6).iter().sum::<i64>()).adjust_limits(|_| limits.clone()).exact(),
        experiment(|dice| dice.throw(&sum)).adjust_limits(|_| limits.clone()).exact(),
        rules(|_| (0, 0), add, |&(sum, rolls)| (rolls == 6).then_some(sum)).adjust_limits(|_| limits.clone()).exact(),
        six_rolls.patiently().exact(),
    ] {
        assert_close(odds.unwrap().probability(&21), 4_332.0 / 46_656.0, 1e-14);
    }

    let hand = |size: u32, suits: u32| {
        experiment(move |dice| dice.deal(size, &mut (0..52).map(|card| card / suits).collect()).len())
    };
    assert_error(hand(7, 1).exact(), &["suits", "game.patiently().exact()"]);
    assert!(hand(7, 4).exact().is_ok());
    // Patience would not get through these.
    assert_refused_without(hand(13, 1).exact(), "patiently");
    assert_error(hand(13, 1).exact(), &["suits", ".simulate(games)"]);
    assert_refused_without(hand(13, 1).exact(), "dice.pool");
    assert_refused_without(experiment(|dice| dice.roll(0..u64::MAX)).exact(), "patiently");
    assert_refused_without(experiment(|dice| (0..40).map(|_| dice.roll(1..=6)).sum::<i32>()).exact(), "patiently");
    assert!(hand(13, 1).simulate(10).is_ok());
}

#[test]
fn a_turn_with_too_many_draws() {
    assert_error(one_shot(|dice| while dice.roll(1..=6) == 1 {}).exact(), &["make each re-roll a turn of its own"]);
    assert_close(
        rules(|_| 1, |face, dice| *face = dice.roll(1..=6), |&face| (face != 1).then_some(()))
            .exact()
            .unwrap()
            .mean_turns(),
        1.2,
        1e-14,
    );
    let first_hit = experiment(|dice| (0..1_500).any(|_| dice.chance(1, 1_000)));
    assert_error(first_hit.exact(), &["1,000 draws", "game.patiently().exact()"]);
    assert_close(first_hit.patiently().exact().unwrap().probability(&false), 0.999_f64.powi(1_500), 1e-12);
}

#[test]
fn a_die_that_is_too_large() {
    let first_hit = |dice: &mut Dice| (0..1_100).any(|_| dice.chance(1, 2));
    assert_error(Die::of(first_hit).check(), &["Die::of stopped", "Die::of_patiently(…)"]);
    assert_error(Die::of(|dice| dice.roll(0..u64::MAX)).check(), &["experiment(…).simulate(games)"]);
    assert_refused_without(Die::of(first_hit).adjust_limits(|limits| limits.draws(9_999)).exact(), "adjust_limits");
    assert_eq!(Die::of_patiently(first_hit).fractions().unwrap().probability(&false).numerator(), "1");
    assert!(experiment(first_hit).simulate(10).is_ok());

    let coin = Die::sides(2);
    assert_error(coin.highest(1, 600_000).check(), &["die.patiently().highest(1, 600000)", "fewer dice", "experiment"]);
    assert_error(coin.highest(1, 600_000).patiently().check(), &["came too late", "before the call"]);
    assert_eq!(coin.patiently().plus(0).highest(1, 600_000).iter().count(), 2);
    assert!(
        coin.highest(1, 60).check().is_ok() && experiment(|dice| dice.pool(600_000, &coin).pop()).simulate(1).is_ok()
    );
    assert_refused_without(Die::sides(6).sum_of(1_000_000_000).check(), "patiently");
    assert_error(Die::sides(2_000_000).check(), &["dice.roll(…)"]);
    assert!(experiment(|dice| dice.roll(1..=2_000_000)).play().is_ok());
}

#[test]
fn too_many_different_values() {
    let limits = Limits::new().states(500);
    let prize =
        |divisor: u32| experiment(move |dice| dice.roll(0..100_000) / divisor).adjust_limits(|_| limits.clone());
    assert_error(prize(1).simulate(5_000), &["dividing it by 1,000", "game.patiently()"]);
    assert!(prize(1_000).simulate(5_000).is_ok() && prize(1).patiently().simulate(5_000).is_ok());
    assert_error(
        prize(1).simulate_over_time(5_000, 0, "Prize", |&prize| prize),
        &["dividing it by 1,000", "game.patiently()"],
    );
    assert!(prize(1).simulate_over_time(5_000, 0, "Prize", |prize| prize / 1_000).is_ok());
    assert!(prize(1).patiently().simulate_over_time(5_000, 0, "Prize", |&prize| prize).is_ok());
}

#[test]
fn statistics_of_games_that_may_not_end() {
    let stuck = rules(|dice| dice.roll(0..4), |_, _| {}, |&face| (face > 0).then_some(face));
    let odds = stuck.exact().unwrap();
    assert_error(odds.outcomes().mean(), &[".given(|_| true)"]);
    assert_close(odds.outcomes().given(|_| true).unwrap().mean().unwrap(), 2.0, 1e-14);
    assert_error(stuck.fractions().unwrap().mean_turns(), &["game.given(|_| true).fractions()"]);
    assert_eq!(stuck.given(|_| true).fractions().unwrap().mean_turns().unwrap().to_string(), "0");

    let flips = rules(|_| false, |is_heads, dice| *is_heads = dice.chance(1, 2), |is_heads| is_heads.then_some(()));
    assert_error(
        flips.fractions().unwrap().given(|_| true).unwrap().mean_turns(),
        &["game.given(condition).fractions()"],
    );
    let odds = flips.exact().unwrap();
    assert_error(odds.turns().max(), &[".quantile(0.99)"]);
    assert_eq!(odds.turns().quantile(0.99).unwrap(), 7);
    let negated = odds.turns().map(|&turns| -(turns as i64));
    assert_error(negated.min(), &[".quantile(0.01)"]);
    assert_eq!(negated.quantile(0.01).unwrap(), -7);
    assert_error(odds.turns().mean_of(|&turns| 2_f64.powi(turns as i32)), &["Put a cap on the value"]);
    assert_close(odds.turns().mean_of(|&turns| 2_f64.powi(turns as i32).min(1_024.0)).unwrap(), 11.0, 1e-7);

    let hurried = flips.adjust_limits(|limits| limits.turns(3));
    let is_short = |odds: Solution<()>| odds.turns().map(|turns| turns + 1).given(|&turns| turns < 4);
    assert_error(is_short(hurried.exact().unwrap()), &["game.patiently().exact()"]);
    assert!(is_short(hurried.patiently().exact().unwrap()).is_ok());

    let long_shot = gamblers_ruin(1, 10, -1, 400);
    assert_error(long_shot.given(|&purse| purse > 0).exact(), &["underflow", ".fractions()"]);
    assert!(long_shot.given(|&purse| purse > 0).fractions().unwrap().mean_turns().unwrap().to_f64() > 400.0);
}

#[test]
fn mistakes_with_a_remedy() {
    let (chase, upset) = (Chase::default(), |race: &Play<RaceState, Winner>| *race.outcome() == Winner::Bowser);
    assert_error(Race::default().find(Trials::new(3).seed(1), upset), &["search more games"]);
    assert!(Race::default().find(Trials::new(100_000).seed(1), upset).is_ok());
    let nowhere = ChaseState::new(49, 0);
    assert_error(chase.forecast(|_| true).unwrap().chance(&nowhere), &["game.starting_from(state)"]);
    assert!(chase.starting_from(nowhere).exact().is_ok());
    let life = Strife::college().play().unwrap();
    assert_error(life.watch(), &[".animate(names, |state| [numbers])"]);
    assert!(life.animate(["Money"], |player| [player.money()]).is_ok());
    let (exact, path) = (Histogram::new().series("d6", &Die::sides(6)), scratch("advice.png"));
    assert_error(exact.counts().save(&path), &["use probability()"]);
    assert!(exact.counts().probability().save(&path).is_ok());
    assert_error(chase_simple((1, 1), (1, 1), 5, 2_000_000), &["bring it nearer"]);
    assert!(chase_simple((1, 1), (1, 1), 5, 2_000).unwrap());

    let endless = rules(
        |_| 0,
        |turns, dice| *turns += (0..1_000).map(|_| dice.roll(1..=1)).sum::<u32>() / 1_000,
        |&turns| (turns > 20_001).then_some(()),
    );
    assert_error(endless.play(), &["too many to keep for a transcript", ".simulate(games)"]);
    assert!(endless.simulate(1).is_ok());
}
