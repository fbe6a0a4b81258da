//! Shuffles, the guard against dealing a whole deck, and the Poisson die.

use impish::Verdict;
use impish::prelude::*;

use crate::common::{assert_close, assert_error, assert_sampled_from};

fn shuffled<const N: usize>(dice: &mut Dice) -> [usize; N] {
    let mut items = std::array::from_fn(|place| place);
    dice.shuffle(&mut items);
    items
}

#[test]
fn every_order_is_equally_likely_under_every_driver() {
    let orders = experiment(shuffled::<4>);
    let exactly = orders.fractions().unwrap();
    assert_eq!(exactly.iter().map(|(_, chance)| chance.to_string()).collect::<Vec<_>>(), vec!["1/24"; 24]);
    let exact = orders.exact().unwrap();
    assert_sampled_from(orders.simulate(Trials::new(100_000).seed(1)).unwrap().outcomes(), exact.outcomes().iter());
    assert_sampled_from(
        &(0..20_000).map(|seed| *orders.play_seed(seed).unwrap().outcome()).collect(),
        exact.outcomes().iter(),
    );
    assert_eq!(orders.replay(&[3, 0, 1]).unwrap().to_string(), "Shuffled to [3, 1, 0, 2]\nOutcome: [3, 1, 0, 2]");
}

#[test]
fn nobody_gets_their_own_hat() {
    let hats = experiment(|dice| shuffled::<5>(dice).iter().enumerate().all(|(guest, &hat)| hat != guest));
    assert_eq!(hats.fractions().unwrap().probability(&true).to_string(), "11/30");
}

#[test]
fn short_lists_draw_nothing_and_long_ones_are_refused_by_exact() {
    let short = experiment(|dice| (dice.pick(&["a"]), shuffled::<0>(dice), shuffled::<1>(dice)));
    assert!(short.play().unwrap().to_string().starts_with("Picked \"a\"\n"));
    assert_error(experiment(|dice| shuffled::<52>(dice)[0]).exact(), &["branches", "dice.deal"]);
}

#[test]
fn to_deal_a_whole_deck_is_refused_but_the_last_hand_is_not() {
    let hats = experiment(|dice| dice.deal(5, &mut vec![0, 1, 2, 3, 4]));
    for error in [hats.play().err(), hats.simulate(9).err(), hats.exact().err(), hats.fractions().err()] {
        assert!(error.unwrap().to_string().contains("dice.shuffle(&mut deck)"));
    }
    let in_a_turn = game_with_turns(
        |_| Vec::new(),
        |pile, dice| *pile = dice.deal(52, &mut (0..52).collect()),
        |pile| pile.first().copied(),
    );
    assert_error(in_a_turn.play(), &["all 52 cards"]);

    let two_hands = experiment(|dice| {
        let mut deck = vec![1, 2, 3, 4];
        [dice.deal(2, &mut deck), dice.deal(2, &mut deck)]
    });
    assert_eq!(two_hands.exact().unwrap().outcomes().iter().len(), 6);
    let to_the_end = game_with_turns(
        |_| vec![1, 2, 3, 4],
        |deck, dice| drop(dice.deal(2, deck)),
        |deck| deck.is_empty().then_some(()),
    );
    assert_eq!((to_the_end.exact().unwrap().mean_turns(), to_the_end.simulate(99).unwrap().mean_turns()), (2.0, 2.0));
    assert_eq!(to_the_end.starting_from(vec![1, 2]).play().unwrap().turns(), 1);
}

#[test]
fn a_poisson_die_has_the_textbooks_chances() {
    // From SciPy's poisson.pmf.
    for (mean, value, chance) in [
        (0.5, 2, 0.075_816_332_464_079_19),
        (3.0, 10, 0.000_810_151_179_468_143_3),
        (1e4, 10_000, 0.003_989_389_558_963_281),
    ] {
        let die = Die::poisson(mean);
        assert_close(die.probability(&value) / chance, 1.0, 1e-9);
        assert_close(die.mean().unwrap() / mean, 1.0, 1e-12);
        assert_close(die.sd().unwrap() / mean.sqrt(), 1.0, 1e-10);
    }
    assert_close(Die::poisson(1e9).sd().unwrap(), 1e9_f64.sqrt(), 1e-2);
    assert_eq!(Die::poisson(0), Die::always(0));
    assert!(Die::poisson(3).to_string().contains("counts any value above 25 as that"), "{}", Die::poisson(3));
    for bad in [-1.0, f64::NAN, 2e9] {
        assert_error(Die::poisson(bad).check(), &["poisson got a mean of"]);
    }
}

#[test]
fn counts_are_checked_against_a_die() {
    // Bortkiewicz's deaths by horse kick, in 200 years of army corps.
    let kicks = Tally::from_counts([(0, 109), (1, 65), (2, 22), (3, 3), (4, 1)]).unwrap();
    assert_eq!(check_counts(&kicks, &Die::poisson(0.61)).unwrap().verdict(), Verdict::Fits);
    assert_eq!(check_counts(&kicks, &Die::poisson(1)).unwrap().verdict(), Verdict::DoesNotFit);
    assert_eq!(check_counts(&kicks, &Die::sides(6)).unwrap().verdict(), Verdict::Impossible);
    assert_error(check_counts(&kicks, &Die::sides(0)), &["sides is 0"]);
}
