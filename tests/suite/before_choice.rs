//! Every driver and wrapper runs the luck before a choice, and `best` follows it once.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use impish::prelude::*;

use crate::common::large_games::{KeepSome, Shop};
use crate::common::{assert_close, assert_error};

/// Throw a d6 up to three times, and keep one throw. A 1 ends the game at once, and each throw scores -1.
#[derive(Clone, Default)]
struct ThreeThrows {
    remembers: bool,
}

/// The face, the throws made, and whether it is kept.
type Throw = (u32, u32, bool);

impl ChoiceGame for ThreeThrows {
    type State = Throw;
    type Choice = &'static str;
    type Outcome = u32;

    fn start(&self, _: &mut Dice) -> Throw {
        (0, 0, false)
    }

    fn before_choice(&self, state: &mut Throw, dice: &mut Dice) {
        let face = dice.roll(1..=6);
        dice.score(-1);
        *state = (face, state.1 + 1, face == 1 || state.1 == 2);
    }

    fn choices(&self, _: &Throw) -> Vec<&'static str> {
        vec!["keep", "again"]
    }

    fn turn(&self, state: &mut Throw, choice: &&'static str, _: &mut Dice) {
        *state = if *choice == "keep" { (state.0, state.1, true) } else { (0, state.1, false) };
    }

    fn outcome(&self, &(face, _, is_kept): &Throw) -> Option<u32> {
        is_kept.then_some(face)
    }

    fn memo(&self) -> ChoiceMemo<Throw> {
        if self.remembers { ChoiceMemo::on() } else { ChoiceMemo::off() }
    }
}

fn only_sixes(state: &Throw) -> &'static str {
    if state.0 == 6 { "keep" } else { "again" }
}

/// Each throw gives a 6 one time in six, and the next comes four times in six.
const SIX: f64 = (1.0 + 2.0 / 3.0 + 4.0 / 9.0) / 6.0;
/// The last throw is worth 2.5, so a 2 is thrown again and the second is worth 21.5 / 6 - 1. The same goes for the first.
const BEST: f64 = (19.0 + 21.5 / 6.0 - 1.0) / 6.0 - 1.0;

#[test]
fn a_transcript_shows_it() {
    let game = ThreeThrows::default();
    let lines = |draws: &[i64]| game.played_by(only_sixes).replay(draws).unwrap().to_string();
    let story = lines(&[3, 6]);
    let turns: Vec<&str> = story.lines().collect();
    assert!(turns[0].starts_with("Start: rolled 3") && turns[0].ends_with("(3, 1, false)"), "{story}");
    assert!(turns[1].starts_with("Turn 1: player 0 chose \"again\", rolled 6"), "{story}");
    assert!(turns[2].starts_with("Turn 2: player 0 chose \"keep\"") && !turns[2].contains("rolled"), "{story}");
    assert!(!lines(&[1]).contains("chose"));
}

#[test]
fn every_driver_runs_it() {
    for game in [false, true].map(|remembers| ThreeThrows { remembers }) {
        let played = game.played_by(only_sixes);
        assert_close(played.exact().unwrap().probability(&6), SIX, 1e-15);
        assert_close(played.exact().unwrap().mean_score().unwrap(), -6.0 * SIX, 1e-14);
        assert_eq!(played.fractions().unwrap().probability(&6).to_string(), "19/54");
        // 5 standard errors.
        assert_close(played.simulate(Trials::new(100_000).seed(1)).unwrap().probability(&6), SIX, 0.008);
        assert_close(played.forecast(|&face| face == 6).unwrap().chance(&(2, 2, false)).unwrap(), 1.0 / 6.0, 1e-15);
        // A given state is one in which a player is about to choose, so it isn't thrown again.
        assert_eq!(played.starting_from((6, 1, false)).exact().unwrap().probability(&6), 1.0);
        let at_random = (1.0 + 2.5 / 6.0) / 12.0 + (2.5_f64 / 6.0).powi(2) / 6.0;
        assert_close(game.played_at_random().exact().unwrap().probability(&6), at_random, 1e-15);
        let with_dice = game.played_with_dice(|state, _| only_sixes(state));
        assert_close(with_dice.exact().unwrap().probability(&6), SIX, 1e-15);
        let standings = game.tournament(|&face| f64::from(face == 6)).entrant("6", only_sixes).exact().unwrap();
        assert_close(standings.value("6", "6").unwrap(), -5.0 * SIX, 1e-14);
    }
}

#[test]
fn every_wrapper_passes_it_on() {
    macro_rules! assert_worth {
        ($game:expr, $payoff:expr, $value:expr) => {
            assert_close($game.best($payoff).unwrap().value(), $value, 1e-14);
            assert_close($game.best_by_rounds(|state| state.0 == 0, $payoff).unwrap().value(), $value, 1e-14);
        };
    }
    let (game, face, six) = (ThreeThrows::default(), |&face: &u32| face.into(), |&face: &u32| f64::from(face == 6));
    assert_worth!(game, face, BEST);
    assert_worth!(game.patiently(), face, BEST);
    assert_worth!(ThreeThrows::default().adjust_limits(|limits| limits.turns(9)), face, BEST);
    assert_worth!(game.with_player(0, only_sixes), six, -5.0 * SIX);
    assert_worth!(game.with_dice_player(0, |state, _| only_sixes(state)), six, -5.0 * SIX);
}

#[test]
fn the_states_are_those_in_which_a_player_chooses() {
    let best = ThreeThrows::default().best(|&face| face.into()).unwrap();
    assert_eq!((best.value_of(&(0, 1, false)), best.states().iter().find(|state| state.0 == 0)), (None, None));
    assert_eq!([2, 3].map(|face| best.choice(&(face, 2, false))), [Some("again"), Some("keep")]);
    let advice = best.advice(&(2, 2, false)).unwrap().to_string();
    let rows: Vec<Vec<&str>> = advice.lines().skip(1).map(|line| line.split_whitespace().collect()).collect();
    assert_eq!(rows, [&["again", "2.500", "best", "←"][..], &["keep", "2.000", "0.500"]], "{advice}");
    assert_error(best.advice(&(9, 9, false)), &["(9, 9, false)", "can't arise"]);
    assert_error(best.advice(&(6, 1, true)), &["nothing to choose"]);
}

/// One choice among many that all lead to the same throw.
#[derive(Clone)]
struct Detour<Luck>(Luck);

impl<Luck: Fn(&mut Dice) -> u32> ChoiceGame for Detour<Luck> {
    type State = (u32, u32);
    type Choice = u32;
    type Outcome = u32;

    fn start(&self, dice: &mut Dice) -> (u32, u32) {
        (0, dice.roll(0..50))
    }

    fn before_choice(&self, state: &mut (u32, u32), dice: &mut Dice) {
        if state.0 == 1 {
            *state = (2, (self.0)(dice));
        }
    }

    fn choices(&self, _: &(u32, u32)) -> Vec<u32> {
        (0..40).collect()
    }

    fn turn(&self, state: &mut (u32, u32), _: &u32, _: &mut Dice) {
        *state = (1, 0);
    }

    fn outcome(&self, state: &(u32, u32)) -> Option<u32> {
        (state.0 == 2).then_some(state.1)
    }
}

#[test]
fn a_throw_is_followed_once_however_many_choices_lead_to_it() {
    let calls = AtomicU32::new(0);
    let counted = Detour(|dice: &mut Dice| dice.roll(1..=6) + calls.fetch_add(1, Relaxed) / u32::MAX);
    assert_close(counted.best(|&face| face.into()).unwrap().value(), 3.5, 1e-14);
    // Each of the six may be run again, to see that the rules are pure.
    assert!(calls.load(Relaxed) <= 12, "{calls:?}");
}

#[test]
fn faults_in_it_are_errors() {
    let calls = AtomicU32::new(0);
    assert_error(Detour(|_: &mut Dice| calls.fetch_add(1, Relaxed)).best(|_| 0.0), &["different state"]);
    let no_faces = Detour(|dice: &mut Dice| dice.pick(&[]));
    assert_error(no_faces.best(|_| 0.0), &["pick"]);
    assert_error(no_faces.best_by_rounds(|_| true, |_| 0.0), &["pick"]);
    assert_error(no_faces.played_at_random().play(), &["pick"]);
}

#[test]
fn keeping_some_of_many_dice() {
    // Each die is on its own: it is worth 3.5 on its last throw, 4.25 before that, and then 14/3.
    for (dice, throws, each) in [(11, 2, 4.25), (7, 3, 14.0 / 3.0)] {
        let game = KeepSome { dice, throws, shares_throws: true, d6: Die::sides(6) };
        assert_close(game.best(|&total| total.into()).unwrap().value(), f64::from(dice) * each, 1e-11);
    }
}

#[test]
fn a_shop_against_a_table_by_hand() {
    let (weeks, shelves, orders) = (4, 150, 25);
    let mut values = vec![0.0; shelves];
    for _ in 0..weeks {
        let worth = |stock: usize, order: usize| {
            let full = (stock + order).min(shelves - 1);
            let sales = (1..=100).map(|demand| full.min(demand));
            sales.map(|sold| (11 * sold) as f64 - (4 * order + full) as f64 + values[full - sold]).sum::<f64>() / 100.0
        };
        let best = |stock| (0..orders).map(|crates| worth(stock, 4 * crates)).fold(f64::MIN, f64::max);
        values = (0..shelves).map(best).collect();
    }
    let shop = Shop { weeks, shelves: shelves as u32, orders: orders as u32, demand: Die::sides(100) };
    assert_close(shop.best(|_| 0.0).unwrap().value(), values.iter().sum::<f64>() / shelves as f64, 1e-9);
}
