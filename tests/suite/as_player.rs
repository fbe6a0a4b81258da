//! Games with hidden things, at the keyboard.

use impish::prelude::*;

use crate::common::choice_rules::{Rules, payoff};
use crate::common::hidden_games::{Kuhn, own_card, winnings};
use crate::common::{assert_error, assert_says, typing};

const THE_END: &str = "The game is over";

/// The first seeds that deal these cards.
fn seeds_that_deal(cards: [u8; 2]) -> impl Iterator<Item = u64> {
    (0..).filter(move |&seed| Kuhn(3).played_by(|_| 'p').play_seed(seed).unwrap().states()[0].0 == cards)
}

/// What each game printed before its end.
fn before_the_ends(said: &str) -> Vec<&str> {
    said.split("You are player").skip(1).map(|game| game.split_once(THE_END).unwrap().0).collect()
}

#[test]
fn a_bluff_and_a_king_look_the_same_until_the_end() {
    let solved = Kuhn(3).equilibrium(own_card, winnings).unwrap();
    let bets_after_a_pass = |&seed: &u64| {
        let game = Kuhn(3).with_player(0, |_| 'p');
        game.played_as(&solved).play_seed(seed).unwrap().turns() == 3
    };
    let seeds = [[1, 0], [1, 2]].map(|cards| seeds_that_deal(cards).find(bets_after_a_pass).unwrap());
    let Some(said) = typing("hint\np\nhint\nundo\nhelp\nx\nb\n".repeat(2), || {
        let outcomes = seeds.map(|seed| *Kuhn(3).as_player(0, &solved).play_yourself_seed(seed).unwrap().outcome());
        assert_eq!(outcomes, [2, -2]);
    }) else {
        return;
    };
    let [bluff, king] = before_the_ends(&said)[..] else { panic!("{said}") };
    assert_eq!(bluff, king);
    // By hand: to bet the queen gets -1/2 on average, and to pass gets -1/3.
    let hint = "Choice The equilibrium's chance What it costs\np always 0\nb never 0.16667";
    assert_says(&said, &["You see: (1, \"\")", hint, "You see: (1, \"pb\")", "You can't undo", "x is not a choice"]);
    let review = "You saw You chose The equilibrium's chance What it cost\n(1, \"\") p always 0\n(1, \"pb\") b 0.";
    assert_says(&said, &[THE_END, "the dealer gives out 1 and 0", "player 1 chose 'b'", review, "play_yourself_seed("]);
}

/// Player 1 takes one or two turns, with notes and scores that tell the secret. Then player 0 has a forced turn, on which
/// a clue is shown, and must guess the clue from memory.
#[test]
fn notes_scores_and_the_other_players_turns_are_held_back_but_a_forced_turn_is_shown() {
    let game = Rules {
        start: (0, 0),
        player: &|&(stage, _)| usize::from(stage < 2),
        choices: &|&(stage, _)| if stage == 2 { 1 } else { 2 },
        turn: &|(stage, secret): &mut (u8, u8), choice, dice| {
            if *stage == 0 {
                *secret = dice.roll(0..4);
                dice.note(|| format!("the secret is {secret}"));
                dice.score_for(0, *secret);
            }
            dice.score_for(0, i64::from(*stage == 3 && choice == usize::from(*secret / 2)));
            *stage += 1 + u8::from(*stage == 0 && *secret % 2 == 1);
        },
        outcome: &|&(stage, _)| (stage == 4).then_some(0),
    };
    let solved = game.equilibrium(|&(stage, secret)| (stage == 2).then_some(secret / 2), payoff).unwrap();
    assert_eq!(solved.value(), 2.5);
    let seed_for =
        |secret| (0..).find(|&seed| game.played_as(&solved).play_seed(seed).unwrap().states()[1].1 == secret);
    let Some(said) = typing("hint\n#2\n".repeat(2), || {
        let score = |secret| game.as_player(0, &solved).play_yourself_seed(seed_for(secret).unwrap()).unwrap().score();
        assert_eq!([2, 3].map(score), [3, 4]);
    }) else {
        return;
    };
    let [two, three] = before_the_ends(&said)[..] else { panic!("{said}") };
    assert_eq!(two, three);
    assert_says(
        &said,
        &["You see: Some(1)\nThere is only one choice: 0", "You see: None", "0 never 1.0", "1 always 0"],
    );
    assert_says(&said, &[THE_END, "the secret is 2", THE_END, "the secret is 3"]);
    assert!(!said.contains("Note"), "{said}");
}

#[test]
fn a_game_that_is_left_shows_no_cards() {
    let solved = Kuhn(3).equilibrium(own_card, winnings).unwrap();
    assert_error(Kuhn(3).as_player(2, &solved).play_yourself(), &["player 2 has no choice"]);
    let Some(said) = typing("quit\n", || {
        for ending in ["You left the game", "The input ended"] {
            let error = Kuhn(3).as_player(1, &solved).play_yourself().unwrap_err();
            assert!(error.is_quit() && error.to_string().starts_with(ending) && !error.to_string().contains('['));
        }
    }) else {
        return;
    };
    assert_says(&said, &["You are player 1", "You see: ("]);
    assert!(!said.contains("dealer") && !said.contains("([") && !said.contains("rolled"), "{said}");
}
