//! Games at the keyboard. Each test runs again in a process of its own, and types into that.

use std::fmt::Debug;

use impish::prelude::*;

use crate::common::choice_rules::{HotTotal, Rules, not_losing, payoff};
use crate::common::decisions::{Pig, first_wins};
use crate::common::large_games::Shop;
use crate::common::{assert_close, assert_error, assert_says, typing};

/// One choice from a list, which is the outcome.
struct Pick<T>(Vec<T>);

impl<T: Clone + Debug + PartialEq> ChoiceGame for Pick<T> {
    type State = Option<T>;
    type Choice = T;
    type Outcome = T;

    fn start(&self, _: &mut Dice) -> Option<T> {
        None
    }

    fn choices(&self, _: &Option<T>) -> Vec<T> {
        self.0.clone()
    }

    fn turn(&self, state: &mut Option<T>, choice: &T, _: &mut Dice) {
        *state = Some(choice.clone());
    }

    fn outcome(&self, state: &Option<T>) -> Option<T> {
        state.clone()
    }
}

fn picked<T: Clone + Debug + PartialEq>(choices: &[T]) -> T {
    Pick(choices.to_vec()).play_yourself().unwrap().outcome().clone()
}

/// Roll a die, and keep it (choice 0) or roll once more. Best play keeps 4 or more, and is worth 4.25.
fn second_chance() -> Rules<'static, (i64, u8)> {
    Rules {
        start: (0, 0),
        player: &|_| 0,
        choices: &|state| 1 + usize::from(state.1),
        turn: &|state, choice, dice| {
            *state = (if state.1 == 0 || choice == 1 { dice.roll(1..=6) } else { state.0 }, state.1 + 1);
        },
        outcome: &|state| (state.1 == 2).then_some(state.0),
    }
}

fn seed_that_rolls(faces: [i64; 2]) -> u64 {
    let game = second_chance();
    (0..).find(|&seed| game.played_by(|state| usize::from(state.1)).play_seed(seed).unwrap().draws() == faces).unwrap()
}

#[test]
fn the_same_seed_and_choices_give_the_game_that_a_strategy_gets() {
    let pig = Pig { goal: 20, players: 2 };
    let hold_at_8 = |table: &([u32; 2], u32, usize)| table.1 < 8;
    let expected = pig.played_by(hold_at_8).play_seed(5).unwrap();
    let lines = |players: usize| {
        let asked = expected.states()[..expected.turns() as usize].iter().filter(|table| table.2 < players);
        String::from_iter(asked.map(|table| if hold_at_8(table) { "1\n" } else { "FALSE\r\n" }))
    };
    let Some(said) = typing(lines(1) + &lines(2), || {
        for play in [pig.with_player(1, hold_at_8).play_yourself_seed(5).unwrap(), pig.play_yourself_seed(5).unwrap()] {
            assert_eq!(
                (play.transcript(), play.draws(), play.seed()),
                (expected.transcript(), expected.draws(), Some(5))
            );
            assert_eq!(pig.played_by(hold_at_8).replay(play.draws()).unwrap().states(), play.states());
        }
    }) else {
        return;
    };
    let first =
        ["Position: ([0, 0], 0, 0)\nPlayer 0 can choose:\n 1) true 2) false\n", "Turn 1: player 0 chose true, rolled"];
    assert_says(
        &said,
        &[first[0], first[1], "player 1 chose", "Outcome after", ".play_yourself_seed(5)", "Player 1 can choose"],
    );
}

#[test]
fn a_choice_is_its_number_or_its_name_and_a_typo_asks_again() {
    #[derive(Clone, Debug, PartialEq)]
    enum Action {
        Keep([u8; 2]),
        RollAgain,
        Bet { gold: u8 },
    }
    let input = b"\n0\n3\n-1\nrolagain\n\xff\xfe\n99999999999999999999999\n  rOLLagain \nkeep 2 3\nbet 2\npass\n10\n2\n1\n#1\nYes\nyes\nQuit\n/quit\n";
    let Some(said) = typing(input, || {
        let actions = [Action::Keep([2, 3]), Action::RollAgain];
        assert_eq!([picked(&actions), picked(&actions)], [Action::RollAgain, Action::Keep([2, 3])]);
        assert_eq!(picked(&[Action::Bet { gold: 1 }, Action::Bet { gold: 2 }]), Action::Bet { gold: 2 });
        assert_eq!(picked(&["Play!", "Pass!"]), "Pass!");
        assert_eq!([picked(&[6, 10]), picked(&[6, 10])], [10, 10]);
        assert_eq!([picked(&[0, 1, 2]), picked(&[0, 1, 2])], [1, 0]);
        assert_eq!(picked(&["YES", "yes"]), "yes");
        assert_eq!(picked(&["go on", "quit"]), "quit");
        assert!(Pick(vec!["go on", "quit"]).play_yourself().unwrap_err().is_quit());
    }) else {
        return;
    };
    assert_eq!(said.matches("is not a choice. Type a choice's name, or a number from 1 to 2, or help.").count(), 6);
    assert_says(&said, &["#1) 0 #2) 1 #3) 2", "2 choices have that name", "For the command, type /quit"]);
}

#[test]
fn undo_gives_the_same_luck_again() {
    let Some(said) =
        typing("undo\n".to_string() + &"1\n1\nundo\nundo\n2\nundo\n".repeat(2) + &"1\n".repeat(100), || {
            let pig = Pig { goal: 25, players: 1 };
            let (play, expected) = (pig.play_yourself_seed(2).unwrap(), pig.played_by(|_| true).play_seed(2).unwrap());
            assert_eq!(
                (play.transcript(), play.draws(), play.score()),
                (expected.transcript(), expected.draws(), expected.score())
            );
        })
    else {
        return;
    };
    let first_turns = Vec::from_iter(said.lines().filter(|line| line.starts_with("Turn 1: player 0 chose true")));
    assert_eq!(first_turns, [first_turns[0]; 3]);
    assert_says(
        &said,
        &["no choice to take back", "Took back true, on turn 2.", "Took back false, on turn 1.", "0 hints and 6 undos"],
    );
}

#[test]
fn undo_takes_back_the_replies_too() {
    let Some(said) = typing("10\nundo\n".to_string() + &"6\n".repeat(20), || {
        let play = HotTotal(3).with_player(1, |_| 6).with_player(2, |_| 6).play_yourself_seed(1).unwrap();
        assert_eq!(play.transcript(), HotTotal(3).played_by(|_| 6).play_seed(1).unwrap().transcript());
    }) else {
        return;
    };
    assert_says(&said, &["Turn 3: player 2", "Took back 10, on turn 1.\n\nPosition: (0, 0)"]);
}

#[test]
fn the_review_splits_the_result_into_choices_and_luck() {
    let (game, seed) = (second_chance(), seed_that_rolls([5, 6]));
    let Some(said) = typing("hint\n#2\n".repeat(3), || {
        let (best, by_rounds) =
            (game.best(payoff).unwrap(), game.best_by_rounds(|state| state.1 == 0, payoff).unwrap());
        let computer = game.computer(|face, _| payoff(face));
        for coached in [game.coached_by(&best), game.coached_by(&by_rounds), game.coached_by(&computer)] {
            assert_eq!(coached.play_yourself_seed(seed).unwrap().outcome(), &6);
        }
    }) else {
        return;
    };
    // To throw away a 5 for 3.5 costs 1.5. The luck is 0.75 from the 5, and 2.5 from the 6.
    let review = [
        "\n2 (5, 1) 1 0 1.500\n",
        "start 4.250\nYour choices -1.500\nLuck",
        " +3.250\nResult 6\n",
        "1 hint and 0 undos",
    ];
    let exact =
        [&["There is only one choice: 0\nTurn 1:", "\n0 5.00 best ←\n1 3.50 1.50\n", "against the best"][..], &review]
            .concat();
    assert_says(&said, &[&exact[..], &exact, &["Estimate Visits", "is an estimate"], &review].concat());
}

#[test]
fn the_luck_of_the_start_counts_as_luck_with_either_coach() {
    // The shop begins with 0, 1 or 2 in stock, and sells one at most. It can sell none with none, unless it orders.
    let shop = Shop { weeks: 1, shelves: 3, orders: 2, demand: Die::sides(1) };
    let Some(said) = typing("0\n0\n", || {
        shop.coached_by(&shop.best(|_| 0.0).unwrap()).play_yourself_seed(1).unwrap();
        shop.coached_by(&shop.computer(|_, _| 0.0)).play_yourself_seed(1).unwrap();
    }) else {
        return;
    };
    // The mean of 0, 10, and 10 less 1 for storage.
    assert_says(&said, &["at the start 6.333", "at the start 6.333"]);
}

#[test]
fn a_rivals_mistakes_are_not_counted_as_luck() {
    let pig = Pig { goal: 12, players: 2 };
    let best = pig.best(first_wins).unwrap();
    let timid = |table: &([u32; 2], u32, usize)| table.1 == 0;
    let has_mistakes = |seed| {
        let play = pig.with_player(0, timid).played_by(|_| true).play_seed(seed).unwrap();
        Some((seed, play)).filter(|(_, play)| play.turns() > 8)
    };
    let (seed, play) = (0..).find_map(has_mistakes).unwrap();
    let Some(said) = typing("hint\n".to_string() + &"true\n".repeat(200), || {
        pig.with_player(0, timid).coached_by(&best).play_yourself_seed(seed).unwrap();
    }) else {
        return;
    };
    // Luck, summed here throw by throw, where the review takes it as what is left.
    let luck = play.states().windows(2).map(|pair| {
        let choice = usize::from(pair[0].2 == 0 && !timid(&pair[0]));
        best.value_of(&pair[1]).unwrap() - best.worths(&pair[0])[choice].1
    });
    let figure = |name| said.lines().find_map(|line| line.strip_prefix(name)).unwrap().trim().parse::<f64>().unwrap();
    assert_close(figure("Luck"), luck.sum(), 1e-3);
    assert!(figure("Player 0's choices") < -0.05);
    assert_says(&said, &["lower is better for you", "lower is better for player 1"]);
}

#[test]
fn the_computer_reviews_each_of_several_people() {
    let Some(said) = typing("10\n".repeat(20), || {
        let computer = HotTotal(3).computer(not_losing);
        HotTotal(3).with_player(1, |state| computer.choice(state)).coached_by(&computer).play_yourself_seed(3).unwrap();
    }) else {
        return;
    };
    assert_says(
        &said,
        &["1, player 0", "3, player 2", "Worth to player 0", "Player 1's choices", "Worth to player 2", "Result"],
    );
}

#[test]
fn quitting_and_the_end_of_the_input_end_it_cleanly() {
    let Some(said) = typing("help\nhint\n6\nQUIT\n6\nhint\n", || {
        let error = HotTotal(3).play_yourself().unwrap_err();
        assert_eq!(error.to_string(), "You left the game after 1 turn, so there is no outcome.");
        assert!(error.is_quit() && !error.is_limit());
        let broken = HotTotal(3).computer(|_, _| f64::NAN);
        assert_error(HotTotal(3).coached_by(&broken).play_yourself(), &["The input ended after 1 turn"]);
    }) else {
        return;
    };
    let without_a_coach = [
        "takes back the last choice",
        "10 can lead to:\n (1, 1), with chance 0.1000",
        "something else, with chance 0.4000",
        "is best needs a coach",
        "A review of your choices needs a coach",
    ];
    assert_says(
        &said,
        &[&without_a_coach[..], &["There is no hint, because", "NaN", "There is no review, because"]].concat(),
    );
}

#[test]
fn a_game_that_never_asks_or_has_a_fault_is_an_error() {
    let Some(said) = typing("", || {
        let endless = Rules { choices: &|_| 1, turn: &|_, _, _| {}, ..second_chance() };
        assert_error(endless.play_yourself(), &["10,000 turns in a row"]);
        assert_error(Rules { choices: &|_| 0, ..second_chance() }.play_yourself(), &["no choices in the state (0, 0)"]);
        assert_error(HotTotal(2).with_player(0, |_| 7).play_yourself(), &["chose 7"]);
        assert_eq!(picked(&["\u{1b}[2Jalone"]), "\u{1b}[2Jalone");
    }) else {
        return;
    };
    assert!(said.contains("You had no choice to make") && !said.contains('\u{1b}'));
}
