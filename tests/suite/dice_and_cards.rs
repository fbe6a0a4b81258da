//! Dice, pools, deals and fractions, against published answers and against bad input.

use crate::common::known_games::{ChutesAndLadders, coupon_collector, gamblers_ruin};
use crate::common::tabletop::{farkle, poker, poker_by_rank, risk};
use crate::common::{assert_close, assert_error, assert_sampled_from};
use impish::prelude::*;

fn d(sides: i64) -> Die<i64> {
    Die::sides(sides)
}

#[test]
fn games_with_turns_and_loops_in_fractions() {
    let escapes = Chase::default().fractions().unwrap().probability(&Fate::Escaped);
    assert_eq!(escapes.to_string(), "1737648420970982013/2177953337809371136");
    let roll = |(point, won): &mut (i64, Option<bool>), dice: &mut Dice| match (*point, dice.throw(&d(6).sum_of(2))) {
        (0, 7 | 11) => *won = Some(true),
        (0, 2 | 3 | 12) | (_, 7) => *won = Some(false),
        (0, total) => *point = total,
        (point, total) => *won = (point == total).then_some(true),
    };
    let craps = game_with_turns(|_| (0, None), roll, |state| state.1).fractions().unwrap();
    assert_eq!(
        [craps.probability(&true), craps.mean_turns().unwrap()].map(|it| it.to_string()),
        ["244/495", "557/165"]
    );
    assert_eq!(coupon_collector().fractions().unwrap().mean_turns().unwrap().to_string(), "147/10");
    assert_eq!(gamblers_ruin(2, 3, -2, 2).fractions().unwrap().mean().unwrap().to_string(), "6/5");
    assert_close(
        ChutesAndLadders::default().fractions().unwrap().mean_turns().unwrap().to_f64(),
        39.22512230823496,
        1e-13,
    );
}

#[test]
fn a_game_that_gets_stuck_in_fractions() {
    let odds =
        game_with_turns(|dice| dice.roll(1..=3), |_, _| {}, |&face| (face == 1).then_some(5)).fractions().unwrap();
    assert_eq!(odds.never_ends().to_string(), "2/3");
    assert_error(odds.mean(), &["never end"]);
    assert_error(odds.mean_turns(), &["stuck"]);
    assert_eq!(odds.given(|_| true).unwrap().mean().unwrap().to_string(), "5");
    assert_error(odds.given(|_| false), &["probability of 0"]);
}

#[test]
fn published_dice() {
    let ability = d(6).highest(3, 4).fractions().unwrap();
    assert_eq!([ability.mean().unwrap(), ability.probability(&18)].map(|it| it.to_string()), ["15869/1296", "7/432"]);
    assert_eq!(d(6).sum_of(12).fractions().unwrap().probability(&42).to_string(), "36210119/544195584");
    assert_close(d(6).sum_of(100).probability(&350), 0.02332260601534536, 1e-16);
    assert_eq!(d(6).explode(2).fractions().unwrap().mean().unwrap().to_string(), "301/72");
    assert_close(d(10).explode(4).highest(3, 5).mean().unwrap(), 24.512299471484813, 1e-13);
    assert_close(d(10).explode(4).highest(5, 10).mean().unwrap(), 44.890485760797, 1e-12);
    assert_eq!(Die::fudge().sum_of(4).fractions().unwrap().probability(&0).to_string(), "19/81");
}

#[test]
fn poker_risk_and_birthdays() {
    let hands: Vec<f64> =
        poker().fractions().unwrap().iter().map(|(_, chance)| (chance.to_f64() * 2_598_960.0).round()).collect();
    assert_eq!(hands, [1_302_540, 1_098_240, 123_552, 54_912, 10_200, 5_108, 3_744, 624, 40].map(f64::from));

    assert_eq!(poker_by_rank().fractions().unwrap().probability(&5).to_string(), "1277/649740");

    let round = Die::of(|dice| {
        let mut armies = (3, 2);
        risk(3, 2).turn(&mut armies, dice);
        armies.1
    });
    assert_eq!(round, Die::weighted([(0, 2_890), (1, 2_611), (2, 2_275)]));
    assert_close(risk(5, 5).exact().unwrap().probability(&true), 0.5062028289995559, 1e-14);
    assert_close(risk(10, 10).fractions().unwrap().probability(&true).to_f64(), 0.5675928721351304, 1e-15);

    let enter = |(people, is_shared): &mut (u32, bool), dice: &mut Dice| {
        (*people, *is_shared) = (*people + 1, dice.chance(*people, 365))
    };
    let party =
        game_with_turns(|_| (0, false), enter, |&(people, is_shared)| (is_shared || people == 23).then_some(is_shared));
    assert_close(party.fractions().unwrap().probability(&true).to_f64(), 0.5072972343239854, 1e-15);
    // Six dice score nothing in 1,440 ways of 46,656.
    assert_eq!(farkle(1).fractions().unwrap().probability(&0).to_string(), "5/162");
}

#[test]
fn large_hands_of_few_kinds() {
    let heads = experiment(|dice| dice.pool(3_000, &d(2)).partition_point(|&face| face == 1)).exact().unwrap();
    // C(2n, n) / 4ⁿ, by its series.
    let middle = (1.0 - 1.0 / 12_000.0 + 1.0 / 288e6) / (1_500.0 * std::f64::consts::PI).sqrt();
    assert_close(heads.probability(&1_500), middle, 1e-12);
    let deck: Vec<u8> = (0..100).map(|card| card % 6).collect();
    let zeros = experiment(|dice| dice.deal(30, &mut deck.clone()).partition_point(|&card| card == 0)).exact().unwrap();
    assert_close(zeros.outcomes().mean().unwrap(), 30.0 * 17.0 / 100.0, 1e-12);
}

#[test]
fn a_throw_is_fair_with_weights_beyond_64_bits() {
    let die = Die::weighted([('a', u128::MAX), ('b', u128::MAX / 3 + 1), ('c', 0)]);
    assert_eq!(die.exact().unwrap().outcomes().iter().len(), 2);
    assert_sampled_from(die.simulate(Trials::new(100_000).seed(1)).unwrap().outcomes(), [(&'a', 0.75), (&'b', 0.25)]);
}

#[test]
fn the_new_draws_read_well_and_replay() {
    let game = experiment(|dice| {
        let mut deck = vec!["b", "a", "c", "a"];
        (dice.throw(&d(6).sum_of(2)), dice.pool(3, &d(4)).len(), dice.deal(2, &mut deck).len(), deck)
    });
    let transcript = "Threw 7, threw [1, 2, 4], dealt [\"a\", \"c\"]\nOutcome: (7, 3, 2, [\"a\", \"b\"])";
    assert_eq!(game.replay(&[5, 3, 0, 1, 3, 1]).unwrap().to_string(), transcript);
    assert_error(game.replay(&[11]), &["draw 1", "0 to 10"]);
}

#[test]
fn a_table_of_fractions() {
    let words = |shown: &dyn ToString| shown.to_string().split_whitespace().collect::<Vec<_>>().join(" ");
    let table = "Outcome Fraction Decimal Odds 1 1/4 0.2500 1 in 4 2 3/4 0.7500 1 in 1.333 Mean: 7/4, about 1.750.";
    assert_eq!(words(&d(2).highest(1, 2).fractions().unwrap()), table);
    // 6¹⁰⁰ has 78 digits.
    assert!(
        words(&d(6).sum_of(100).map(|&sum| sum == 100).fractions().unwrap())
            .contains("true 1/653318…376 (78 digits) 1.53e-78")
    );
}

#[test]
fn a_bad_die_is_named_wherever_it_is_used() {
    let faulty: [(Die<i64>, &str); 14] = [
        (d(0), "sides is 0"),
        (d(1 << 40), "1,000,000 faces"),
        (Die::weighted([(1, 1); 0]), "no faces"),
        (Die::weighted([(1, 0)]), "weight of 0"),
        (Die::weighted([(1, -2)]), "weight of -2"),
        (d(6).highest(5, 4), "keeps 5 dice, but throws only 4"),
        (d(6).sum_of(-1), "is -1"),
        (d(6).sum_of(1_000_000_000), "sum_of(1000000000)"),
        (d(6).lowest(3, 1_000_000_000), "lowest(3, 1000000000)"),
        (d(6).explode(u64::MAX), "limit"),
        (d(6).reroll(u64::MAX, |&face| face == 1), "limit"),
        (d(6).without(|_| true), "every face"),
        (d(6).plus(i64::MAX), "overflows"),
        (d(100_000).plus(d(100_000)), "limit"),
    ];
    for (die, cause) in faulty {
        let derived = die.plus(1).map(|face| face % 2);
        assert_error(derived.fractions(), &[cause]);
        assert_error(die.median(), &[cause]);
        assert_error(die.mean(), &[cause]);
        assert_error(experiment(|dice| dice.pool(2, &die)).simulate(5), &[cause]);
        assert_error(experiment(|dice| dice.throw(&die)).play(), &[cause]);
        assert_error(compare(("A", &die), ("B", &d(6))), &[cause]);
        for shown in [
            Histogram::new().series("", &die).to_string(),
            BarChart::new().series("", &die).to_string(),
            die.to_string(),
        ] {
            assert!(shown.contains(cause), "{shown}");
        }
    }
    assert_error(Die::weighted([(200_u8, 1)]).sum_of(2).exact(), &["400 overflows", "u8"]);
}

#[test]
fn odd_dice_that_have_an_answer_get_it() {
    let only = |face: i64| Die::weighted([(face, 1)]);
    assert_eq!(d(1).explode(999_999_999), only(1_000_000_000));
    assert_eq!(d(1).sum_of(1_000_000_000).highest(1, 1_000_000_000), only(1_000_000_000));
    assert_eq!(d(6).sum_of(0), only(0));
    let sparse = Die::weighted([(0_i64, 1), (1, 1), (1 << 40, 1)]);
    assert_eq!(sparse.sum_of(5), Die::of(|dice| dice.pool(5, &sparse).iter().sum()));
}

#[test]
fn bad_pools_and_deals_and_work_past_the_limits() {
    assert_error(experiment(|dice| dice.deal(3, &mut vec![1, 2])).exact(), &["3 from a deck of 2 cards"]);
    assert_error(experiment(|dice| dice.deal(-1, &mut vec![1, 2])).play(), &["-1"]);
    assert_error(experiment(|dice| dice.pool(1_000_000_000, &d(6))).simulate(1), &["1,000,000,000 dice"]);
    let million = experiment(|dice| dice.pool(1_000_000, &d(2)).len()).adjust_limits(|limits| limits.steps(10_000_000));
    assert_error(million.exact(), &["10,000,000 steps"]);
    assert_error(experiment(|dice| dice.pool(23, &d(365))).exact(), &["branches", "alone has more"]);
    assert_error(experiment(|dice| dice.deal(13, &mut (0..52).collect())).fractions(), &["branches", "alone has more"]);
    assert_error(experiment(|dice| [(); 10].map(|()| dice.throw(&d(6)))).exact(), &["pool", "Die"]);
    let d6 = d(6);
    assert_error(experiment(|dice| while dice.pool(2, &d6) != [7, 7] {}).simulate(1), &["draws"]);
    assert_error(
        Race::default().adjust_limits(|limits| limits.steps(50_000_000)).fractions(),
        &["fractions stopped", "steps"],
    );
}

#[test]
fn a_deal_owes_nothing_to_the_deck_before_it() {
    let decks: Vec<Vec<u8>> = (0..81).map(|code| vec![code % 3, code / 3 % 3, code / 9 % 3, code / 27]).collect();
    for (earlier, deck) in decks.iter().flat_map(|earlier| decks.iter().map(move |deck| (earlier, deck))) {
        let second_deal = experiment(|dice| {
            dice.deal(1, &mut earlier.clone());
            let mut rest = deck.clone();
            (dice.deal(1, &mut rest)[0], rest)
        });
        let odds = second_deal.exact().unwrap();
        for (place, &card) in deck.iter().enumerate() {
            let mut rest = [&deck[..place], &deck[place + 1..]].concat();
            rest.sort_unstable();
            let alike = deck.iter().filter(|&&other| other == card).count();
            assert_close(odds.probability(&(card, rest)), alike as f64 / 4.0, 1e-15);
        }
    }
}
