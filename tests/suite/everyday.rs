//! The short questions that a first program asks, each with an answer from a count by hand or from another program.

use impish::prelude::*;

use crate::common::choice_rules::{HotTotal, not_losing};
use crate::common::decisions::{Pig, first_wins};
use crate::common::known_games::{one_shot, rules};
use crate::common::{assert_close, assert_error};

type Checked = Result<(), Error>;

#[test]
fn a_replay_takes_a_rolls_value_1_or_0_for_a_chance_and_a_picks_index() -> Checked {
    let raffle = one_shot(|dice| if dice.chance(1, 4) { dice.pick(&[10, 50]) } else { -1 });
    assert_eq!([*raffle.replay(&[1, 1])?.outcome(), *raffle.replay(&[0])?.outcome()], [50, -1]);
    let caught = Chase::default().replay(&[3, 4, 3, 3, 3, 4, 3, 4, 1, 4])?;
    assert_eq!((*caught.outcome(), caught.turns()), (Fate::Captured, 5));
    Ok(())
}

#[test]
fn dice_of_any_kind_are_thrown_in_rules() -> Checked {
    let d6 = Die::sides(6);
    assert_eq!(d6.lowest(1, 2).fractions()?.probability(&6).to_string(), "1/36");
    assert_eq!(d6.sum_of(100).plus(Die::sides(8)).exact()?.outcomes().max()?, 608);
    assert_eq!(d6.map(|&pips| pips >= 5).fractions()?.probability(&true).to_string(), "1/3");

    let loot = Die::weighted([("common", 700), ("rare", 251), ("epic", 49)]);
    let gap = Die::of(|dice| (dice.roll(1..=6_i64) - dice.roll(1..=6_i64)).abs());
    let lucky = experiment(|dice| dice.throw(&loot) == "epic" && dice.throw(&gap) == 0);
    assert_eq!(lucky.fractions()?.probability(&true).to_string(), "49/6000");

    let straight = experiment(|dice| dice.pool(6, &d6) == [1, 2, 3, 4, 5, 6]);
    assert_eq!(straight.fractions()?.probability(&true).to_string(), "5/324");
    Ok(())
}

#[test]
fn a_hand_is_dealt_from_its_deck() -> Checked {
    let no_land = experiment(|dice| {
        let mut deck = [vec!["land"; 24], vec!["spell"; 36]].concat();
        (!dice.deal(7, &mut deck).contains(&"land"), deck.len())
    });
    // The hands of 7 from 36 cards, and from 60.
    assert_close(no_land.exact()?.probability(&(true, 53)), 8_347_680.0 / 386_206_920.0, 1e-15);

    let deck: Vec<u32> = (0..52).map(|card| card / 4).collect();
    let has_four = Pool::dealt(7, &deck).face_by_face(false, |&has, _, count| has || count == 4);
    assert_eq!(has_four.fractions()?.probability(&true).to_string(), "1/595");
    Ok(())
}

#[test]
fn a_reroll_below_2_depends_on_the_dialect() -> Checked {
    assert_error(Die::parse("2d6ro<2"), &["Roll20", "Foundry"]);
    assert_eq!(Die::parse_as(Dialect::Roll20, "2d6ro<2")?.fractions()?.mean()?.to_string(), "25/3");
    assert_eq!(Die::parse_as(Dialect::Foundry, "2d6r<2")?.fractions()?.mean()?.to_string(), "47/6");
    Ok(())
}

#[test]
fn large_pools_are_read_a_face_at_a_time() -> Checked {
    let [d6, d8, d10] = [6, 8, 10].map(Die::sides);
    assert_eq!(Pool::of(2, &d6).and(1, &d8).and(1, &d10).highest(2).fractions()?.mean()?.to_string(), "527/45");

    let runs = Pool::of(20, &d10).face_by_face((0, 0), |&(run, longest), _, count| {
        let run = if count > 0 { run + 1 } else { 0 };
        (run, run.max(longest))
    });
    assert_close(runs.probability_of(|&(_, longest)| longest >= 5), 0.8573562427380018, 1e-12);

    // Equal dice cancel.
    let eleven = Pool::of(11, &d6);
    let is_any_left = eleven.face_by_face_against(&eleven, false, |&any, _, ours, theirs| any || ours > theirs);
    assert_eq!(is_any_left.fractions()?.probability(&false).to_string(), "1672651382293/1828079220031488");
    Ok(())
}

#[test]
fn the_middle_of_a_game_that_never_ends() -> Checked {
    // On a ring of three, a token leaves 0 half the time, and the other places always.
    let step = |place: &mut u32, dice: &mut Dice| *place = (*place + u32::from(*place > 0 || dice.chance(1, 2))) % 3;
    let ring = rules(|_| 0, step, |_| None::<()>);
    assert_close(ring.after(2, |&place| place).exact()?.probability(&2), 0.5, 1e-12);
    assert_close(ring.starting_from(1).after(1, |&place| place).exact()?.probability(&2), 1.0, 1e-12);
    assert_close(ring.ever(|&place| place == 2).exact()?.probability(&true), 1.0, 1e-12);
    assert_close(ring.long_run(|&place| place)?.probability(&0), 0.5, 1e-12);
    Ok(())
}

#[test]
fn tracking_sees_the_start_and_so_the_students_loan() -> Checked {
    let college = Strife::college();
    let with_low = college.tracking(0, |low: &mut i64, player| *low = player.money().min(*low));
    assert_eq!(with_low.exact()?.outcomes().map(|&(_, low)| low).max()?, -20_000);
    Ok(())
}

#[test]
fn a_toll_on_each_turn_is_a_score() -> Checked {
    let pay = |is_over: &mut bool, dice: &mut Dice| {
        dice.score(-10);
        *is_over = dice.chance(1, 10);
    };
    let toll = rules(|_| false, pay, |is_over| is_over.then_some(()));
    assert_eq!(toll.replay(&[0, 1])?.score(), -20);
    assert_eq!(toll.simulate(Trials::new(1_000).seed(1))?.scores().max()?, -10);
    assert_close(toll.exact()?.mean_score()?, -100.0, 1e-12);
    assert_close(toll.exact()?.scores().probability(&-20), 0.09, 1e-12);
    Ok(())
}

#[test]
fn best_play_at_pig_is_worth_what_it_says_and_more_against_a_timid_player() -> Checked {
    let pig = Pig { goal: 20, players: 2 };
    let best = pig.best(first_wins)?;
    assert_close(best.value(), 0.6155585498, 1e-9);
    assert_close(pig.played_by(|table| best.choice(table)).exact()?.probability(&0), best.value(), 1e-12);
    assert!(pig.with_player(1, |table| table.1 < 8).best(first_wins)?.value() > best.value());
    Ok(())
}

#[test]
fn the_computer_takes_the_die_that_cannot_lose_and_is_an_ordinary_strategy() -> Checked {
    let game = HotTotal(3);
    let computer = game.computer(not_losing).playouts(2_000);
    assert_eq!(computer.choice(&(14, 0)), Some(6));
    assert_eq!(game.played_by(|state| computer.choice(state)).exact()?.outcomes().iter().count(), 3);
    Ok(())
}

/// Six rounds. In each, throw five dice up to three times, and score one face that you haven't scored yet.
#[derive(Clone)]
struct SixFaces(Die<i64>);

/// The faces that are open, how many dice show each face, and the throws so far.
type Sheet = ([bool; 6], [u8; 6], u8);

impl ChoiceGame for SixFaces {
    type State = Sheet;
    /// The face to keep, or after the last throw, to score.
    type Choice = usize;
    type Outcome = ();

    fn start(&self, _: &mut Dice) -> Sheet {
        ([true; 6], [0; 6], 0)
    }

    fn before_choice(&self, (_, showing, throws): &mut Sheet, dice: &mut Dice) {
        for face in dice.pool(5 - showing.iter().sum::<u8>(), &self.0) {
            showing[face as usize - 1] += 1;
        }
        *throws += 1;
    }

    fn choices(&self, (is_open, ..): &Sheet) -> Vec<usize> {
        (0..6).filter(|&face| is_open[face]).collect()
    }

    fn turn(&self, (is_open, showing, throws): &mut Sheet, &face: &usize, dice: &mut Dice) {
        let count = std::mem::take(showing)[face];
        if *throws < 3 {
            showing[face] = count;
        } else {
            dice.score((face + 1) * usize::from(count));
            (is_open[face], *throws) = (false, 0);
        }
    }

    fn outcome(&self, (is_open, ..): &Sheet) -> Option<()> {
        (!is_open.contains(&true)).then_some(())
    }
}

#[test]
fn a_game_in_rounds_has_one_value_whether_solved_whole_or_by_rounds_or_played() -> Checked {
    let (game, value) = (SixFaces(Die::sides(6)), 59.10818848880952);
    assert_close(game.best(|_| 0.0)?.value(), value, 1e-9);
    let rounds = game.patiently().best_by_rounds(|&(.., throws)| throws == 0, |_| 0.0)?;
    assert_close(rounds.value(), value, 1e-9);
    assert_close(game.played_by(|sheet| rounds.choice(sheet)).exact()?.mean_score()?, value, 1e-9);
    Ok(())
}
