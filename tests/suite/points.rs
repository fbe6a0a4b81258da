//! Each player's own points.

use impish::prelude::*;

use crate::common::choice_rules::{Rules, for_good};
use crate::common::{assert_close, assert_error, assert_says, typing};

/// Each player in turn chooses a d4 or a d10, and `score` is given their roll.
fn rolling(players: usize, score: fn(&mut Dice, usize, i64)) -> Rules<'static, usize> {
    let turn = move |mover: &mut usize, choice: usize, dice: &mut Dice| {
        let pips = dice.roll(1..=[4, 10][choice]);
        score(dice, *mover, pips);
        *mover += 1;
    };
    let outcome = for_good(move |&mover: &usize| (mover == players).then_some(0));
    Rules { start: 0, player: &|&mover| mover, choices: &|_| 2, turn: for_good(turn), outcome }
}

fn each_their_own(players: usize) -> Rules<'static, usize> {
    rolling(players, |dice, player, pips| dice.score_for(player, pips))
}

#[test]
fn a_bare_score_is_refused_once_a_second_player_has_a_turn() {
    let bare: [fn(&mut Dice, usize, i64); 3] = [
        |dice, _, pips| dice.score(pips),
        |dice, player, pips| dice.score(if player == 0 { pips } else { 0 }),
        |dice, player, pips| dice.score(if player == 1 { pips } else { 0 }),
    ];
    for game in bare.map(|score| rolling(2, score)) {
        let played = game.played_at_random();
        for error in [
            played.play().unwrap_err(),
            played.simulate(1).unwrap_err(),
            played.exact().unwrap_err(),
            played.seats(|_, _| 0.0, 10).unwrap_err(),
            game.best(|_| 0.0).unwrap_err(),
            game.with_player(1, |_| 0).best(|_| 0.0).unwrap_err(),
            game.best_by_rounds(|_| true, |_| 0.0).unwrap_err(),
            game.equilibrium(|&it| it, |_| 0.0).unwrap_err(),
            game.computer(|_, _| 0.0).advice(&0).unwrap_err(),
            game.tournament(|_| 0.0).random_entrant("Any").exact().unwrap_err(),
        ] {
            assert_error(Err::<(), _>(error), &["dice.score_for(player, points)"]);
        }
    }
    assert_close(rolling(1, bare[0]).best(|_| 0.0).unwrap().value(), 5.5, 1e-14);
    assert_error(experiment(|dice| dice.score_for(60, 1)).play(), &["player 60", "room for 60"]);
}

#[test]
fn best_play_counts_player_0s_points_less_player_1s() {
    let game = each_their_own(2);
    let (best, by_rounds) = (game.best(|_| 0.0).unwrap(), game.best_by_rounds(|_| true, |_| 0.0).unwrap());
    assert_eq!([0, 1].map(|mover| (best.choice(&mover), by_rounds.choice(&mover))), [(Some(1), Some(1)); 2]);
    assert_close(best.value_of(&1).unwrap(), -5.5, 1e-14);
    let solved = game.equilibrium(|&it| it, |_| 0.0).unwrap();
    assert_close(solved.value(), 0.0, 1e-5);
    assert_close(solved.chance(&1, &1).unwrap(), 1.0, 1e-4);
    let three = each_their_own(3);
    assert_close(three.with_player(1, |_| 0).with_player(2, |_| 1).best(|_| 0.0).unwrap().value(), 5.5 - 2.5, 1e-14);
    let standings = game.tournament(|_| 0.0).entrant("d4", |_| 0).entrant("d10", |_| 1).exact().unwrap();
    assert_close(standings.value("d10", "d4").unwrap(), 3.0, 1e-14);
}

#[test]
fn the_computer_seats_and_rotating_tournaments_give_each_their_own() {
    let game = each_their_own(3);
    let computer = game.computer(|_, _| 0.0);
    for mover in 0..3 {
        let worths = computer.worths(&mover);
        worths.iter().zip([2.5, 5.5]).for_each(|(worth, mean)| assert_close(worth.1, mean, 1e-6));
        assert_eq!(computer.choice(&mover), Some(1));
    }
    // 4 standard errors.
    let seats = computer.seats(Trials::new(20_000).seed(1)).unwrap();
    seats.chances().iter().for_each(|chance| assert_close(chance.value(), 1.0 / 3.0, 0.014));
    let tournament = game.rotating_tournament(|_, _| 0.0).entrant("d4", |_| 0).entrant("d10", |_| 1);
    assert_close(tournament.exact().unwrap().value("d4", "d10").unwrap(), 2.5, 1e-14);
    assert_close(tournament.simulate(Trials::new(10_000).seed(1)).unwrap().value("d10", "d4").unwrap(), 5.5, 0.07);
}

#[test]
fn a_results_score_says_whose_it_is() {
    let (two, three, second_is_bold) = (each_their_own(2), each_their_own(3), |&mover: &usize| usize::from(mover == 1));
    let (two, three) = (two.played_by(second_is_bold), three.played_by(second_is_bold));
    let odds = two.exact().unwrap();
    assert_close(odds.mean_score().unwrap(), -3.0, 1e-14);
    for shown in [
        odds.to_string(),
        odds.to_csv().unwrap(),
        two.simulate(9).unwrap().to_string(),
        two.fractions().unwrap().to_string(),
    ] {
        assert!(shown.contains("layer 0's points less player 1's"), "{shown}");
    }
    assert_error(three.exact().unwrap().mean_score(), &["no one score", "scored_for(2).exact()"]);
    assert_error(three.given(|_| true).exact().unwrap().scores().mean(), &["scored_for"]);
    assert_error(three.simulate(9).unwrap().mean_score(), &["scored_for"]);
    assert_error(three.fractions().unwrap().mean_score(), &["scored_for"]);
    assert!(!three.exact().unwrap().to_csv().unwrap().contains("core"));
    for (player, mean) in [(0, 2.5), (1, 5.5), (2, 2.5)] {
        assert_close(three.scored_for(player).exact().unwrap().mean_score().unwrap(), mean, 1e-14);
        // 4 standard errors.
        let run = three.scored_for(player).simulate(Trials::new(10_000).seed(1)).unwrap();
        assert_close(run.mean_score().unwrap(), mean, 0.12);
    }
    let story = three.replay(&[4, 9, 2]).unwrap().to_string();
    assert_says(&story, &["player 0 scored 4", "player 1 scored 9", "player 2 scored 2"]);
    assert!(story.ends_with("Points: player 0 has 4, player 1 has 9, player 2 has 2"), "{story}");
}

#[test]
fn undo_takes_points_back() {
    let Some(said) = typing("hint\n#1\nundo\n#2\n", || {
        let game = rolling(3, |dice, player, _| dice.score_for(player, 10 * (player + 1)));
        let computer = game.computer(|_, _| 0.0);
        let table = game.with_player(0, |_| 0);
        assert!(table.coached_by(&computer).play_yourself_seed(1).is_err_and(|error| error.is_quit()));
    }) else {
        return;
    };
    let (before, after) = ("Points: player 0 has 10\n", "Points: player 0 has 10, player 1 has 20\n");
    assert_says(&said, &[before, "20", after, "Took back", before, after]);
}

#[test]
fn scored_for_needs_a_player_who_scores() {
    let game = experiment(|dice| (0..2).for_each(|player| dice.score_for(player, 10 + player)));
    assert_error(game.scored_for(2).exact().unwrap().mean_score(), &["scored_for(2)", "player 1"]);
    assert_error(game.scored_for(2).simulate(100_000).unwrap().scores().mean(), &["scored_for(2)"]);
    assert_eq!(game.scored_for(1).scored_for(0).exact().unwrap().mean_score(), Ok(10.0));
}
