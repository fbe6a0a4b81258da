//! Does going first matter, and tournaments that rotate the seats.

use impish::prelude::*;

use crate::common::choice_rules::{HotTotal, Rules, not_losing};
use crate::common::decisions::{Gambler, Pig, winning};
use crate::common::{assert_close, assert_error};

/// Players in turn flip a coin, and the first head wins. Of three, they win 4, 2 and 1 times in 7.
fn first_head() -> Rules<'static, (usize, bool)> {
    Rules {
        start: (0, false),
        player: &|state| state.0,
        choices: &|_| 1,
        turn: &|state, _, dice| *state = if dice.chance(1, 2) { (state.0, true) } else { ((state.0 + 1) % 3, false) },
        outcome: &|state| state.1.then_some(state.0 as i64),
    }
}

fn trials(games: u64) -> Trials {
    Trials::new(games).seed(1)
}

#[test]
fn each_seats_chance_comes_with_an_interval() {
    let seats =
        first_head().computer(|&winner, player| f64::from(winner == player as i64)).seats(trials(20_000)).unwrap();
    assert_eq!(seats.chances().len(), 3);
    for (chance, sevenths) in seats.chances().iter().zip([4.0, 2.0, 1.0]) {
        // 4 standard errors.
        assert_close(chance.value(), sevenths / 7.0, 0.014);
        assert_close(chance.high() - chance.low(), 3.92 * (sevenths * (7.0 - sevenths) / 49.0 / 20_000.0).sqrt(), 3e-4);
    }
    assert!(
        seats
            .to_string()
            .contains("A fair share is 0.3333. These are estimates from 20,000 games, and player 0 wins more")
    );
    let losers =
        first_head().played_at_random().seats(|&winner, player| -f64::from(winner == player as i64), trials(20_000));
    let losers = losers.unwrap();
    assert_close(losers.chances()[0].value(), 3.0 / 14.0, 0.014);
    assert!(
        losers
            .to_string()
            .contains("wins less often than that. Player 2 won most often. There was a tie in 20,000 games"),
        "{losers}"
    );
}

#[test]
fn the_seed_of_a_weak_computer_hardly_changes_the_answer() {
    // Each of two players chooses a coin that wins 4 or 5 times in 10, and flips it.
    let turn = |(mover, lead): &mut (usize, i64), coin: usize, dice: &mut Dice| {
        let wins = (dice.roll(0..1_000_000) < 400_000 + 100_000 * ((coin + *mover) % 2)) as i64;
        (*mover, *lead) = (*mover + 1, wins - *lead);
    };
    let outcome = |&(mover, lead): &(usize, i64)| (mover == 2).then_some(-lead);
    let game = Rules { start: (0, 0), player: &|state| state.0, choices: &|_| 2, turn: &turn, outcome: &outcome };
    let computer = game.computer(|&lead, player| if player == 0 { lead } else { -lead } as f64).playouts(2);
    let chances =
        Vec::from_iter((0..8).map(|seed| computer.seed(seed).seats(trials(40_000)).unwrap().chances()[0].value()));
    // If each seat kept to one coin, the seed would move the chance by steps of 0.05.
    chances.iter().for_each(|&chance| assert_close(chance, chances[0], 0.025));
}

#[test]
fn the_score_counts_and_a_fair_game_gets_no_verdict() {
    let turn = |mover: &mut usize, _, dice: &mut Dice| {
        let pips = dice.roll(1..=6);
        dice.score_for(*mover, pips);
        *mover += 1;
    };
    let duel =
        Rules { start: 0, player: &|&it| it, choices: &|_| 1, turn: &turn, outcome: &|&it| (it == 2).then_some(0) };
    let seats = duel.played_at_random().seats(|_, _| 0.0, trials(6_000)).unwrap();
    assert!(
        seats.chances().iter().all(|chance| chance.contains(0.5)) && seats.to_string().contains("don't show"),
        "{seats}"
    );
    // With a start of 3 points, player 0 wins 30 throws of 36 and ties 3.
    let ahead = duel.played_at_random().seats(|_, player| if player == 0 { 3.0 } else { 0.0 }, trials(6_000)).unwrap();
    assert_close(ahead.chances()[0].value(), 31.5 / 36.0, 0.018);
}

#[test]
fn seats_are_refused_where_they_mean_nothing() {
    assert_error(Gambler(4).played_at_random().seats(|_, _| 0.0, 100), &["only player 0", "fn player"]);
    assert_error(HotTotal(3).played_at_random().seats(|_, _| f64::NAN, 100), &["NaN"]);
    assert_error(HotTotal(3).computer(not_losing).seats(0), &["games is 0"]);
    let from_1 = Rules { player: &|state: &(usize, bool)| state.0 + 1, ..first_head() };
    assert_error(from_1.played_at_random().seats(|_, _| 0.0, 100), &["player 0 never had a turn"]);
    let endless = Rules { choices: &|_| 2, outcome: &|_| None, ..first_head() };
    assert_error(endless.computer(|_, _| 1.0).seats(1), &["none of the computer's playouts", "ever ended"]);
    let no_luck =
        Rules { turn: &|state: &mut (usize, bool), _, _| *state = (state.0 + 1, state.0 == 1), ..first_head() };
    assert!(no_luck.played_at_random().seats(|_, _| 0.0, 100).unwrap().to_string().contains("one game over and over"));
}

#[test]
fn a_rotating_tournament_gives_each_strategy_every_seat() {
    let (game, careful, bold) = (HotTotal(3), |_: &(u32, usize)| 6, |_: &(u32, usize)| 10);
    let in_seat = |seat| 1.0 - game.with_player(seat, careful).played_by(bold).exact().unwrap().probability(&seat);
    let expected = (in_seat(0) + in_seat(1) + in_seat(2)) / 3.0;
    let tournament = game.rotating_tournament(not_losing).entrant("Careful", careful).entrant("Bold", bold);
    let (exact, simulated) = (tournament.exact().unwrap(), tournament.simulate(trials(10_000)).unwrap());
    assert_close(exact.value("Careful", "Bold").unwrap(), expected, 1e-12);
    assert_close(exact.value("Bold", "Bold").unwrap(), 2.0 / 3.0, 1e-12);
    // 4 standard errors of 30,000 games.
    assert_close(simulated.value("Careful", "Bold").unwrap(), expected, 0.011);
    let row = simulated.to_csv().unwrap().lines().nth(2).unwrap().to_string();
    let ends = Vec::from_iter(row.split(',').skip(3).map(|end| end.parse::<f64>().unwrap()));
    let variance = (0..3).map(|seat| in_seat(seat) * (1.0 - in_seat(seat))).sum::<f64>() / 9.0 / 10_000.0;
    assert_close(ends[1] - ends[0], 3.92 * variance.sqrt(), 3e-4);
    assert!(exact.to_string().starts_with("In each seat in turn") && !exact.to_string().contains("Note"));

    // A tournament with only player 0's payoff can't rotate.
    let first = game.tournament(|loser| not_losing(loser, 0)).entrant("Careful", careful).entrant("Bold", bold);
    assert_error(first.exact(), &["more than two players", "rotating_tournament(", ".first_seat_only()"]);
    assert_error(first.simulate(trials(10)), &["more than two players"]);
    assert_close(first.first_seat_only().exact().unwrap().value("Careful", "Bold").unwrap(), in_seat(0), 1e-12);
    let unused = game.with_player(0, careful);
    assert_error(
        unused.tournament(|_| 0.0).random_entrant("Any").entrant("Bold", bold).exact(),
        &["had no choice", "rotating_tournament("],
    );
}

#[test]
fn a_fixed_players_seat_is_left_out_and_the_computer_can_enter() {
    let game = HotTotal(3).with_player(0, |_| 6);
    let standings = game.rotating_tournament(not_losing).entrant("Careful", |_| 6).exact().unwrap();
    let first_loses = HotTotal(3).played_by(|_| 6).exact().unwrap().probability(&0);
    assert_close(standings.value("Careful", "Careful").unwrap(), 1.0 - (1.0 - first_loses) / 2.0, 1e-12);

    let pig = Pig { goal: 10, players: 2 };
    let computer = pig.computer(winning);
    let tournament =
        pig.rotating_tournament(winning).entrant("It", |state| computer.choice(state)).random_entrant("Luck");
    let standings = tournament.exact().unwrap();
    assert!(standings.value("It", "Luck").unwrap() > 0.7);
    assert_close(standings.value("It", "Luck").unwrap() + standings.value("Luck", "It").unwrap(), 1.0, 1e-9);
}

/// Two players each get one shot, which hits 1 time in 3. If both miss, player 2 wins, with no turn.
fn two_shots() -> Rules<'static, (usize, bool)> {
    Rules {
        turn: &|state, _, dice| *state = if dice.chance(1, 3) { (state.0, true) } else { (state.0 + 1, state.0 == 1) },
        ..first_head()
    }
}

#[test]
fn a_player_who_wins_with_no_turn_is_not_left_out() {
    let wins = |&winner: &i64, player: usize| f64::from(winner == player as i64);
    let from_a_list = |&winner: &i64, player: usize| [0, 1, 2].map(|it| f64::from(it == winner))[player];
    let loses = |winner: &i64, player: usize| -wins(winner, player);
    let advice = ["player 2 never had a turn", "fn players(&self) -> usize"];
    for worth in [&wins as &(dyn Fn(&i64, usize) -> f64 + Send + Sync), &from_a_list, &loses] {
        assert_error(two_shots().played_at_random().seats(worth, trials(1_000)), &advice);
        assert_error(two_shots().computer(worth).seats(trials(1_000)), &advice);
        assert_error(two_shots().rotating_tournament(worth).random_entrant("Any").exact(), &advice);
    }
    let game = two_shots().for_players(3);
    let seats = game.played_at_random().seats(wins, trials(20_000)).unwrap();
    assert_eq!(seats.chances().len(), 3);
    // 4 standard errors.
    seats.chances().iter().zip([3.0, 2.0, 4.0]).for_each(|(it, ninths)| assert_close(it.value(), ninths / 9.0, 0.014));
    let standings = game.rotating_tournament(wins).random_entrant("Any").exact().unwrap();
    assert_close(standings.value("Any", "Any").unwrap(), 1.0 / 3.0, 1e-15);
    assert_error(first_head().for_players(2).played_at_random().seats(wins, trials(100)), &["2 players", "player 2"]);
}

#[test]
fn a_worth_that_answers_for_anyone_invents_no_player() {
    let pig = Pig { goal: 10, players: 2 };
    let worths: [fn(&usize, usize) -> f64; 5] = [
        |&winner, player| f64::from(winner != player),
        |&winner, player| if (winner == 0) == (player == 0) { 1.0 } else { -1.0 },
        |&winner, player| f64::from(winner == player % 2),
        |&winner, player| [[1.0, 0.0], [0.0, 1.0]][winner][player],
        |&winner, player| f64::from(winner == player) - 0.01 * player as f64,
    ];
    for worth in worths {
        assert_eq!(pig.played_by(|table| table.1 < 5).seats(worth, trials(100)).unwrap().chances().len(), 2);
    }
}

#[test]
fn a_player_who_rarely_has_a_turn_still_has_a_seat() {
    // The mover scores 3. Once in a million games, player 1 moves after player 0.
    let turn = |mover: &mut usize, _, dice: &mut Dice| {
        dice.score_for(*mover, 3);
        *mover = if *mover == 0 && dice.chance(1, 1_000_000) { 1 } else { 2 };
    };
    let game =
        Rules { start: 0, player: &|&it| it, choices: &|_| 2, turn: &turn, outcome: &|&it| (it == 2).then_some(0) };
    let standings = game.rotating_tournament(|_, _| 0.0).random_entrant("Any").simulate(trials(100)).unwrap();
    assert_eq!(standings.value("Any", "Any"), Some(1.5));
    let seats = game.played_at_random().seats(|_, _| 0.0, trials(100)).unwrap();
    assert_eq!(seats.chances().len(), 2);
}
