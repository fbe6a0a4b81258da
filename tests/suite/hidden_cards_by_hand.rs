//! Games with `hide`, at the keyboard.

use impish::prelude::*;

use crate::common::card_games::{Letters, own};
use crate::common::{assert_error, assert_says, typing};
use crate::hidden_cards::{Dare, Flaw, dare_worth};

const THE_END: &str = "The game is over";

fn seed_with(secret: u8) -> u64 {
    (0..).find(|&seed| Dare::default().played_by(|_| 1).play_seed(seed).unwrap().states()[0].0 == secret).unwrap()
}

#[test]
fn every_secret_looks_the_same_until_the_end_even_to_a_coach_who_would_peek() {
    let Some(said) = typing("hint\nundo\nhelp\n#1\n".repeat(4), || {
        let (game, open) =
            (Dare { flaw: Some(Flaw::OrderTellsSecret), ..Dare::default() }, Dare { shows_secret: true, flaw: None });
        for secret in 1..=4 {
            let table = game.with_player(0, |_| 1);
            table.coached_by(&open.computer(dare_worth)).play_yourself_seed(seed_with(secret)).unwrap();
        }
    }) else {
        return;
    };
    let games = Vec::from_iter(said.split("You are player 1").skip(1).map(|game| game.split_once(THE_END).unwrap().0));
    assert_eq!(games, [games[0]; 4]);
    assert_says(&said, &["You see: (0, [1])", "Estimate", "You can't undo", THE_END, "the secret is 1", "Review"]);
}

#[test]
fn people_who_share_the_keyboard_get_a_pause_and_a_screenful_between_them() {
    let Some(said) = typing("ready\nhint\n#2\nhint\n1\n3\n", || {
        assert_eq!(*Dare::default().play_yourself_seed(seed_with(3)).unwrap().outcome(), 0);
    }) else {
        return;
    };
    let (first, second) = ("Pass the keyboard to player 0", "Pass the keyboard to player 1");
    assert_says(
        &said,
        &[first, "You see: (3, [])", "A hint needs a coach", second, "Ready first", "You see: (0, [1])"],
    );
    let (before, after) = said.split_once(THE_END).unwrap().0.split_once(second).unwrap();
    assert!(before.rsplit_once("Your choice>").unwrap().1.lines().count() > 60 && !after.contains("(3,"));
}

#[test]
fn a_whole_game_against_computers_shows_one_hand_and_ends_with_a_review() {
    let Some(said) = typing("hint\n#1\n".repeat(20), || {
        let computer = Letters.computer(own).playouts(50);
        let table = Letters.with_player(1, |court| computer.choice(court));
        table.with_player(2, |court| computer.choice(court)).coached_by(&computer).play_yourself_seed(1).unwrap();
    }) else {
        return;
    };
    let (before, _) = said.split_once(THE_END).unwrap();
    assert!(before.contains(", 0, 0], drawn") && !before.contains("chose"), "{before}");
    assert_says(&said, &["sees only what that player can", THE_END, "The game was worth", "Player Saw Chose Better"]);
}

#[test]
fn a_flaw_is_an_error_before_a_view_is_shown() {
    let Some(said) = typing("", || {
        let game = Dare { flaw: Some(Flaw::ChoicesTellSecret), ..Dare::default() };
        assert_error(game.with_player(0, |_| 1).play_yourself_seed(0), &["takes out too much"]);
    }) else {
        return;
    };
    assert!(!said.contains("You see"));
}
