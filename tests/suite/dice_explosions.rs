//! Questions about exploded dice, which may be about every die or about their totals.
use impish::prelude::*;

use crate::common::{assert_close, assert_error};

fn is_success(face: &i64) -> bool {
    *face >= 8
}

#[test]
fn counting_or_matching_them_is_refused() {
    let (d10, exploded) = (Die::sides(10), Die::sides(10).explode(9));
    let advice = ["Die::parse(\"7d10x=10cs>=8\")", ".as_one_die()"];
    for die in [
        exploded.clone(),
        Die::parse("d10!").unwrap(),
        Die::parse("d10xrr1").unwrap(),
        &exploded + 1,
        exploded.reroll(1, |&face| face == 1),
        exploded.map(|&face| face.min(10)),
        d10.and_then(|_| exploded.clone()),
    ] {
        let (pool, plain) = (Pool::of(2, &d10).and(5, &die), Pool::of(2, &d10));
        assert_error(die.successes(7, is_success).mean(), &advice);
        assert_error(pool.count(is_success).mean(), &advice);
        assert_error(pool.largest_set().mean(), &advice);
        assert_error(pool.longest_run().mean(), &advice);
        assert_error(pool.sets().check(), &advice);
        assert_error(pool.face_by_face(0, |_, _, count| count).mean(), &advice);
        assert_error(plain.face_by_face_against(&pool, 0, |_, _, _, theirs| theirs).mean(), &advice);
        assert_error(experiment(|dice| dice.pool(7, &die)).simulate(1), &advice);
    }
}

#[test]
fn each_meaning_can_be_asked_for() {
    // Each die is thrown 10/9 times on average, and 3 throws in 10 succeed.
    assert_close(Die::parse("7d10x=10cs>=8").unwrap().mean().unwrap(), 7.0 / 3.0, 1e-10);
    for one in [Die::sides(10).explode(9).as_one_die(), Die::parse("d10!!").unwrap()] {
        assert_close(one.successes(7, is_success).mean().unwrap(), 2.1, 1e-12);
        assert_close(Pool::of(7, &one).count(is_success).mean().unwrap(), 2.1, 1e-12);
    }
    // A sum of several is plainly a total. Two d2 reach 3 unless both show 1.
    assert_close(Die::sides(2).explode(1).sum_of(2).successes(4, |&total| total >= 3).mean().unwrap(), 3.0, 1e-12);
}

#[test]
fn dice_that_notation_keeps_apart_are_not_kept_as_one() {
    let (apart, advice) = (Die::parse("d10!").unwrap(), ["Die::parse(\"5d10!kh3\")", ".as_one_die()"]);
    assert_error(apart.highest(3, 5).mean(), &advice);
    assert_error(apart.lowest(3, 5).mean(), &advice);
    assert_error(Pool::of(5, &apart).middle(3).mean(), &advice);
    // The means of 5d10!!kh3 and of 5d10!.
    assert_close(Pool::of(5, &apart.as_one_die()).highest(3).mean().unwrap(), 24.512_605_027_04, 1e-8);
    assert_close(Pool::of(5, &apart).sum().mean().unwrap(), 27.5 / 0.9, 1e-9);
}
