// Tabletop games as a user writes them. The benchmark solves them too.
use impish::prelude::*;

/// A battle fought to the last army. The outcome is whether the attacker wins.
pub fn risk(attackers: usize, defenders: usize) -> impl Game<State = (usize, usize), Outcome = bool> + Sync {
    let d6 = Die::sides(6);
    let fight = move |(attackers, defenders): &mut (usize, usize), dice: &mut Dice| {
        let (attack, defence) = (dice.pool((*attackers).min(3), &d6), dice.pool((*defenders).min(2), &d6));
        for (attack, defence) in attack.iter().rev().zip(defence.iter().rev()) {
            *if attack > defence { &mut *defenders } else { &mut *attackers } -= 1;
        }
    };
    game_with_turns(
        move |_| (attackers, defenders),
        fight,
        |&(attackers, defenders)| (attackers.min(defenders) == 0).then_some(attackers > 0),
    )
}

/// The same, with each kind of round worked out once as a die of the two sides' losses.
pub fn risk_by_round(attackers: usize, defenders: usize) -> impl Game<State = (usize, usize), Outcome = bool> + Sync {
    let whole = risk(attackers, defenders);
    let round = |before: (usize, usize)| {
        Die::of(|dice| {
            let mut after = before;
            whole.turn(&mut after, dice);
            (before.0 - after.0, before.1 - after.1)
        })
    };
    let rounds = [1, 2, 3].map(|attack| [1, 2].map(|defence| round((attack, defence))));
    let fight = move |armies: &mut (usize, usize), dice: &mut Dice| {
        let losses = dice.throw(&rounds[armies.0.min(3) - 1][armies.1.min(2) - 1]);
        *armies = (armies.0 - losses.0, armies.1 - losses.1);
    };
    game_with_turns(move |_| (attackers, defenders), fight, move |armies| whole.outcome(armies))
}

/// From 0 for a high card to 8 for a straight flush. The ranks are sorted.
fn poker_hand(ranks: &[u8], is_flush: impl FnOnce() -> bool) -> u8 {
    let pairs = (0..5).map(|first| ranks[..first].iter().filter(|&&rank| rank == ranks[first]).count()).sum();
    match pairs {
        0 => {
            [[0, 5], [4, 8]][usize::from(ranks[4] - ranks[0] == 4 || ranks == [0, 1, 2, 3, 12])][usize::from(is_flush())]
        }
        4 => 6,
        6 => 7,
        pairs => pairs as u8,
    }
}

pub fn poker() -> impl Game<State = u8, Outcome = u8> + Sync {
    experiment(|dice| {
        let hand = dice.deal(5, &mut (0..52_u8).collect());
        poker_hand(&[0, 1, 2, 3, 4].map(|place| hand[place] / 4), || hand.iter().all(|card| card % 4 == hand[0] % 4))
    })
}

/// The same, leaving suits out of the deck: five different ranks are a flush one time in 4⁴.
pub fn poker_by_rank() -> impl Game<State = u8, Outcome = u8> + Sync {
    experiment(|dice| poker_hand(&dice.deal(5, &mut (0..52_u8).map(|card| card / 4).collect()), || dice.chance(1, 256)))
}

/// One turn of Farkle, keeping every die that scores and banking at a goal. The outcome is the points.
pub fn farkle(goal: i64) -> impl Game<State = (usize, i64), Outcome = i64> + Sync {
    let d6 = Die::sides(6);
    let throw = move |(left, points): &mut (usize, i64), dice: &mut Dice| {
        let (pool, before) = (dice.pool(*left, &d6), *left);
        for alike in pool.chunk_by(|a, b| a == b) {
            let worth = match (alike[0], alike.len() as i64) {
                (1, count @ 3..) => 1_000 * (count - 2),
                (face, count @ 3..) => 100 * face * (count - 2),
                (1, count) => 100 * count,
                (5, count) => 50 * count,
                _ => continue,
            };
            (*left, *points) = (*left - alike.len(), *points + worth);
        }
        match *left {
            0 => *left = 6,
            unchanged if unchanged == before => (*left, *points) = (0, 0),
            _ => {}
        }
    };
    game_with_turns(|_| (6, 0), throw, move |&(left, points)| (left == 0 || points >= goal).then_some(points))
}
