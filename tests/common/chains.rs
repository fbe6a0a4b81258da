// Chains with published answers, as a user writes them. The benchmark solves them too.
use impish::prelude::*;

/// A token on Monopoly's board, with the doubles that it has thrown in a row.
pub fn monopoly() -> impl Game<State = (u32, u32), Outcome = ()> + Sync {
    let turn = |(square, doubles): &mut (u32, u32), dice: &mut Dice| {
        let (first, second) = (dice.roll(1..=6), dice.roll(1..=6));
        *doubles = if first == second { *doubles + 1 } else { 0 };
        *square = (*square + first + second) % 40;
        if *doubles == 3 {
            (*square, *doubles) = (10, 0);
        }
        if let 7 | 22 | 36 = *square {
            let (utility, railway) = (if *square == 22 { 28 } else { 12 }, (*square + 5) / 10 % 4 * 10 + 5);
            let cards = [0, 10, 11, 24, 39, 5, utility, *square - 3, railway, railway];
            *square = cards.get(dice.roll(0..16_usize)).copied().unwrap_or(*square);
        }
        match *square {
            2 | 17 | 33 => *square = [0, 10].get(dice.roll(0..16_usize)).copied().unwrap_or(*square),
            30 => *square = 10,
            _ => {}
        }
    };
    game_with_turns(|_| (0, 0), turn, |_| None)
}

/// Haddad and Monmege's chain, made to fool iteration.
pub fn haddad_monmege(middle: u32) -> impl Game<State = u32, Outcome = u32> + Sync {
    let turn = move |place: &mut u32, dice: &mut Dice| {
        let (is_low, goes_out) =
            if *place == middle { (dice.chance(7, 10), true) } else { (*place < middle, dice.chance(1, 2)) };
        *place = if !goes_out {
            middle
        } else if is_low {
            *place - 1
        } else {
            *place + 1
        };
    };
    game_with_turns(move |_| middle, turn, move |&place| (place % (2 * middle) == 0).then_some(place))
}

/// Strife's college game, with the money as a score. The state is the tile and the salary.
pub fn strife_by_score() -> impl Game<State = (u32, i64), Outcome = ()> + Sync {
    let start = |dice: &mut Dice| {
        dice.score(-20_000);
        (0, 0)
    };
    let turn = |(tile, salary): &mut (u32, i64), dice: &mut Dice| {
        let from = *tile;
        *tile = [9, 17, 30].into_iter().filter(|&stop| stop > from).fold(from + dice.roll(1..=6), u32::min);
        dice.score(
            *salary * [10, 16, 27].into_iter().filter(|payday| (from + 1..=*tile).contains(payday)).count() as i64,
        );
        let change = match *tile {
            1 | 4 | 7 | 13 | 18 | 23 | 29 => dice.pick(&[5_000, 10_000, -1_000, -2_000, -5_000]),
            17 => -dice.pick(&[25_000, 40_000, 55_000, 70_000]),
            30 => *salary / 2,
            _ => 0,
        };
        dice.score(change);
        if *tile == 9 {
            *salary = dice.pick(&[50_000, 70_000, 90_000, 110_000, 130_000]);
        }
    };
    game_with_turns(start, turn, |&(tile, _)| (tile == 30).then_some(()))
}
