//! `play_seed` gives the same game in every release, so these values never change. They come from a separate
//! implementation, in Python, of SplitMix64 seeding, xoshiro256++ and Lemire's mapping.

use crate::common::known_games::one_shot;
use impish::prelude::*;

#[test]
fn each_kind_of_draw_is_pinned() {
    let game = one_shot(|dice| {
        let small =
            (dice.roll(1..=6_u8), dice.roll(-5..5_i64), dice.chance(1, 4), dice.pick(&[0, 1, 2]), dice.roll(9..=9));
        // About half of all words are thrown away for this range.
        let wide: [u64; 3] = std::array::from_fn(|_| dice.roll(0..=1 << 63));
        (small, wide, dice.roll(i64::MIN..=i64::MAX))
    });
    for (seed, expected) in [
        (
            0,
            (
                (2, -2, false, 0, 9),
                [7906711688749678903, 2719840267292440703, 961283919159428704],
                -7492842306132056288,
            ),
        ),
        (
            7,
            (
                (1, -4, false, 1, 9),
                [4295358383878398532, 6676864459485434304, 675923669047871734],
                -7115993162562727367,
            ),
        ),
        (
            u64::MAX,
            ((3, 4, false, 0, 9), [8152036764439257012, 4488398697221955327, 3154052635203102575], 2650620231647271380),
        ),
    ] {
        let play = game.play_seed(seed).unwrap();
        assert_eq!(*play.outcome(), expected);
        assert_eq!(*game.replay(play.draws()).unwrap().outcome(), expected);
    }
}

#[test]
fn each_game_is_pinned() {
    let chase = [1, 3, 6, 3, 7, 3, 6, 3, 7, 3, 1, 3, 6, 3, 4, 3, 2, 3, 1, 4, 5, 3];
    assert_eq!(Chase::default().play_seed(7).unwrap().draws(), chase);
    let race = Race::default().play_seed(7).unwrap();
    let end = race.states()[35];
    assert_eq!((end.mario(), end.bowser(), race.turns()), (101, 48, 35));
    assert_eq!(Strife::college().play_seed(7).unwrap().draws(), [1, 0, 5, 3, 4, 3, 5, 1, 6, 0, 1, 2, 5]);
    assert_eq!(Strife::career().play_seed(7).unwrap().draws(), [0, 2, 3, 3, 6, 3, 5, 1, 6, 0, 1, 2, 5]);
}

/// The figures come from a separate program, written from the description of the generator and the mapping.
#[test]
fn throws_pools_and_deals_are_pinned() {
    let d6 = Die::sides(6);
    let game = experiment(|dice| {
        let throws = [3, 40].map(|count| dice.throw(&d6.sum_of(count)));
        (throws[0], throws[1], dice.pool(4, &d6), dice.deal(5, &mut (0..52).map(|card| card % 13).collect()))
    });
    for (seed, expected) in
        [(0, (9, 141, vec![1, 1, 3, 6], vec![0, 1, 3, 4, 10])), (7, (6, 130, vec![1, 2, 3, 5], vec![1, 1, 2, 2, 10]))]
    {
        assert_eq!(*game.play_seed(seed).unwrap().outcome(), expected);
    }
}

/// The figures come from a separate program, which made its own tables from the description of the ziggurat.
#[test]
fn smooth_draws_shuffles_and_poisson_dice_are_pinned() {
    let poisson = Die::poisson(3);
    let game = experiment(|dice| {
        let (smooth, mut hats) =
            ([dice.uniform(-1..3), dice.normal(20, 3), dice.exponential_with_mean(4)], [0, 1, 2, 3, 4]);
        dice.shuffle(&mut hats);
        (smooth, hats, dice.throw(&poisson))
    });
    for (seed, expected) in [
        (0, ([0.29830107212562673, 17.860638149556706, 0.23753093812791778], [0, 2, 1, 4, 3], 1)),
        (7, ([-0.7785582540866676, 14.863543013199727, 5.317048281557441], [2, 4, 3, 1, 0], 2)),
    ] {
        let play = game.play_seed(seed).unwrap();
        assert_eq!((*play.outcome(), *game.replay(play.draws()).unwrap().outcome()), (expected, expected));
    }
    let many = experiment(|dice| (0..300).map(|_| dice.normal(0, 1)).sum::<f64>());
    assert!((many.play_seed(7).unwrap().outcome() + 18.736393906820886).abs() < 1e-12);
}
