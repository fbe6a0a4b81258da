use impish::prelude::*;

use crate::common::card_games::{Letters, own};
use crate::common::{assert_close, assert_error, assert_says, scratch};
use crate::hidden_cards::{Dare, dare_worth};

/// A coin gives player 0 a sword, with a chance of 1 in 4, or else a stick. They must wave it ten times, and then player
/// 1 picks one of three prizes. A dud loses. Against the prize, a sword wins two times in three, and a stick one time.
struct Waving;

impl ChoiceGame for Waving {
    type State = (bool, u8, bool);
    type Choice = &'static str;
    type Outcome = usize;

    fn start(&self, dice: &mut Dice) -> Self::State {
        (dice.chance(1, 4), 0, false)
    }

    fn player(&self, state: &Self::State) -> usize {
        usize::from(state.1 == 10)
    }

    fn choices(&self, &(has_sword, turns, _): &Self::State) -> Vec<&'static str> {
        match turns {
            10 => vec!["=prize", "dud 1", "dud 2"],
            _ => vec![if has_sword { "sword" } else { "stick" }],
        }
    }

    fn turn(&self, (has_sword, turns, has_won): &mut Self::State, choice: &&'static str, dice: &mut Dice) {
        *has_won = *turns == 10 && (*choice != "=prize" || dice.chance(if *has_sword { 2 } else { 1 }, 3));
        *turns += 1;
    }

    fn outcome(&self, &(_, turns, has_won): &Self::State) -> Option<usize> {
        (turns == 11).then_some(usize::from(!has_won))
    }
}

fn playtest(trials: Trials) -> impish::Playtest {
    let computer = Waving.computer(|&winner, player| f64::from(winner == player)).playouts(20);
    computer.playtest(trials, |choice| choice.split(' ').next().unwrap()).unwrap()
}

#[test]
fn its_figures_are_those_worked_out_by_hand() {
    let test = playtest(Trials::new(20_000).seed(1));
    // Each tolerance is over four standard errors.
    assert_close(test.offered("sword").unwrap().value(), 2.5, 0.05);
    assert_close(test.won("sword").unwrap().value(), 2.0 / 3.0, 0.05);
    assert_close(test.won("stick").unwrap().value(), 1.0 / 3.0, 0.05);
    assert_close(test.seats().chances()[0].value(), 5.0 / 12.0, 0.04);
    assert_eq!(
        [test.offered("dud"), test.taken("dud"), test.taken("=prize")].map(|it| it.unwrap().value()),
        [1.0, 0.0, 1.0]
    );
    assert_eq!(test.turns().count(&11), 20_000);
    assert_error(test.won("dud"), &["never taken"]);
    assert_error(test.taken("axe"), &["\"axe\"", "\"sword\""]);
    assert_says(
        &test.to_string(),
        &["never taken", "made when ahead look alike", "Chance of winning", "lasted 11 turns"],
    );
    assert!(test.to_csv().unwrap().contains("\n\"On offer, times a game\",,\"'=prize\",1.0,,\n"));
    test.save(scratch("playtest.png")).unwrap();
}

/// With ten waves that stand or fall together, intervals that took them as unrelated would hold under half the time.
#[test]
fn its_intervals_allow_for_related_choices() {
    let holds = |seed| {
        let test = playtest(Trials::new(80).seed(seed).threads(1));
        [test.won("stick").unwrap().contains(1.0 / 3.0), test.offered("sword").unwrap().contains(2.5)]
    };
    let runs = Vec::from_iter((0..200).map(holds));
    for figure in 0..2 {
        // 190 are expected, with a standard deviation of 3.
        let held = runs.iter().filter(|run| run[figure]).count();
        assert!((178..200).contains(&held), "{held}");
    }
}

#[test]
fn it_is_the_same_on_any_number_of_threads_and_plays_the_games_of_seats() {
    let (computer, trials) = (Letters.computer(own).playouts(20), |threads| Trials::new(60).seed(3).threads(threads));
    let [one, three] = [1, 3].map(|threads| computer.playtest(trials(threads), |letter| letter.card).unwrap());
    assert_eq!(one.to_csv(), three.to_csv());
    assert_eq!(one.seats().chances(), computer.seats(trials(2)).unwrap().chances());
}

#[test]
fn kinds_without_end_are_refused() {
    let count = std::sync::atomic::AtomicUsize::new(0);
    let kind = |_: &&str| count.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
    assert_error(Waving.computer(|_, _| 0.0).playtest(1_000, kind), &["over 1,000 kinds", "one name"]);
}

/// The four guesses are alike, and there is only one view to make them from.
#[test]
fn choices_that_are_alike_fare_alike() {
    let game = Dare::default();
    let table = game.with_player(0, |_| 1);
    let test = table.computer(dare_worth).playouts(8).playtest(Trials::new(8_000).seed(1), |&guess| guess).unwrap();
    // Four standard errors.
    (2..=4).for_each(|guess| assert_close(test.taken(&guess.to_string()).unwrap().value(), 0.25, 0.02));
}
