//! Games in which the players can't see everything. Each outcome is what player 0 wins.

use impish::Equilibrium;
use impish::prelude::*;

pub fn winnings(&won: &i32) -> f64 {
    won.into()
}

/// Both choose at once: player 0 a row, and player 1 a column. The outcome is the pair.
pub struct AtOnce(pub usize, pub usize);

impl ChoiceGame for AtOnce {
    type State = Vec<usize>;
    type Choice = usize;
    type Outcome = (usize, usize);

    fn start(&self, _: &mut Dice) -> Vec<usize> {
        Vec::new()
    }

    fn player(&self, chosen: &Vec<usize>) -> usize {
        chosen.len()
    }

    fn choices(&self, chosen: &Vec<usize>) -> Vec<usize> {
        (0..if chosen.is_empty() { self.0 } else { self.1 }).collect()
    }

    fn turn(&self, chosen: &mut Vec<usize>, &choice: &usize, _: &mut Dice) {
        chosen.push(choice);
    }

    fn outcome(&self, chosen: &Vec<usize>) -> Option<(usize, usize)> {
        Some((chosen[..].first().copied()?, *chosen.get(1)?))
    }
}

/// Each player's view is their own number.
pub fn matrix_game<const N: usize>(rows: &[[f64; N]]) -> Result<Equilibrium<Vec<usize>, usize, usize>, Error> {
    AtOnce(rows.len(), N).equilibrium(Vec::len, |&(row, column)| rows[row][column])
}

/// Kuhn's poker, with so many cards. `'p'` passes or folds, and `'b'` bets or calls.
pub struct Kuhn(pub u8);

pub type KuhnHand = ([u8; 2], String);

pub fn own_card((cards, moves): &KuhnHand) -> (u8, String) {
    (cards[moves.len() % 2], moves.clone())
}

impl ChoiceGame for Kuhn {
    type State = KuhnHand;
    type Choice = char;
    type Outcome = i32;

    fn start(&self, dice: &mut Dice) -> KuhnHand {
        let first = dice.roll(0..self.0);
        let second = (first + dice.roll(1..self.0)) % self.0;
        dice.note(|| format!("the dealer gives out {first} and {second}"));
        ([first, second], String::new())
    }

    fn player(&self, hand: &KuhnHand) -> usize {
        hand.1.len() % 2
    }

    fn choices(&self, _: &KuhnHand) -> Vec<char> {
        vec!['p', 'b']
    }

    fn turn(&self, hand: &mut KuhnHand, &choice: &char, _: &mut Dice) {
        hand.1.push(choice);
    }

    fn outcome(&self, (cards, moves): &KuhnHand) -> Option<i32> {
        let showdown = if cards[0] > cards[1] { 1 } else { -1 };
        [("pp", showdown), ("bb", 2 * showdown), ("pbb", 2 * showdown), ("bp", 1), ("pbp", -1)]
            .into_iter()
            .find_map(|(ending, won)| (moves == ending).then_some(won))
    }
}

/// Leduc poker. Each antes 1 and gets a card. A round of bets of 2, a shared card, and a round of bets of 4 follow.
pub struct Leduc {
    pub ranks: u8,
    /// In one round.
    pub raises: usize,
    /// OpenSpiel's players see which of a rank's two cards they have, though it never matters.
    pub shows_suits: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bet {
    Fold,
    Call,
    Raise,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct LeducHand {
    cards: [u8; 2],
    shared: Option<u8>,
    rounds: [Vec<Bet>; 2],
}

impl LeducHand {
    fn round(&self) -> &[Bet] {
        &self.rounds[usize::from(self.shared.is_some())]
    }
}

fn is_settled(round: &[Bet]) -> bool {
    matches!(round, [_, .., Bet::Call])
}

fn raises(round: &[Bet]) -> usize {
    round.iter().filter(|&&bet| bet == Bet::Raise).count()
}

pub type LeducView = (u8, Option<u8>, [Vec<Bet>; 2]);

impl Leduc {
    pub const OPEN_SPIELS: Leduc = Leduc { ranks: 3, raises: 2, shows_suits: true };

    pub fn view(&self, hand: &LeducHand) -> LeducView {
        (hand.cards[self.player(hand)], hand.shared, hand.rounds.clone())
    }

    fn rank(&self, card: u8) -> u8 {
        if self.shows_suits { card / 2 } else { card }
    }

    fn draw(&self, gone: &[u8], dice: &mut Dice) -> u8 {
        let mut deck = Vec::from_iter((0..2 * self.ranks).map(|card| if self.shows_suits { card } else { card / 2 }));
        for card in gone {
            deck.remove(deck.partition_point(|other| other < card));
        }
        dice.pick(&deck)
    }
}

impl ChoiceGame for Leduc {
    type State = LeducHand;
    type Choice = Bet;
    type Outcome = i32;

    fn start(&self, dice: &mut Dice) -> LeducHand {
        let first = self.draw(&[], dice);
        LeducHand { cards: [first, self.draw(&[first], dice)], shared: None, rounds: Default::default() }
    }

    fn before_choice(&self, hand: &mut LeducHand, dice: &mut Dice) {
        if hand.shared.is_none() && is_settled(&hand.rounds[0]) {
            hand.shared = Some(self.draw(&hand.cards, dice));
        }
    }

    fn player(&self, hand: &LeducHand) -> usize {
        hand.round().len() % 2
    }

    fn choices(&self, hand: &LeducHand) -> Vec<Bet> {
        let raises = raises(hand.round());
        let choices =
            [(raises > 0).then_some(Bet::Fold), Some(Bet::Call), (raises < self.raises).then_some(Bet::Raise)];
        choices.into_iter().flatten().collect()
    }

    fn turn(&self, hand: &mut LeducHand, &bet: &Bet, _: &mut Dice) {
        hand.rounds[usize::from(hand.shared.is_some())].push(bet);
    }

    fn outcome(&self, hand: &LeducHand) -> Option<i32> {
        let pot = (1 + 2 * raises(&hand.rounds[0]) + 4 * raises(&hand.rounds[1])) as i32;
        if hand.round().last() == Some(&Bet::Fold) {
            let matched = pot - if hand.shared.is_some() { 4 } else { 2 };
            return Some(if self.player(hand) == 0 { matched } else { -matched });
        }
        let shared = self.rank(hand.shared.filter(|_| is_settled(&hand.rounds[1]))?);
        let [first, second] = hand.cards.map(|card| (self.rank(card) == shared, self.rank(card)));
        Some(pot * first.cmp(&second) as i32)
    }
}

/// Liar's Dice, with one die each of so many sides. The top face is wild. Bid `b` claims `b / sides + 1` dice that show
/// face `b % sides`, and the number after the last bid calls the other a liar.
pub struct LiarsDice(pub u8);

/// The dice, and a bit for each bid that has been made.
pub type Bidding = ([u8; 2], u32);

impl LiarsDice {
    pub fn view(&self, state: &Bidding) -> (u8, u32) {
        (state.0[self.player(state)], state.1)
    }
}

impl ChoiceGame for LiarsDice {
    type State = Bidding;
    type Choice = u8;
    type Outcome = i32;

    fn start(&self, dice: &mut Dice) -> Bidding {
        ([dice.roll(0..self.0), dice.roll(0..self.0)], 0)
    }

    fn player(&self, state: &Bidding) -> usize {
        state.1.count_ones() as usize % 2
    }

    fn choices(&self, state: &Bidding) -> Vec<u8> {
        state.1.checked_ilog2().map_or(0..2 * self.0, |last| last as u8 + 1..2 * self.0 + 1).collect()
    }

    fn turn(&self, state: &mut Bidding, bid: &u8, _: &mut Dice) {
        state.1 |= 1 << bid;
    }

    fn outcome(&self, state @ &(dice, bids): &Bidding) -> Option<i32> {
        let bid = bids.checked_sub(1 << (2 * self.0))?.ilog2() as u8;
        let matching = dice.iter().filter(|&&face| face == bid % self.0 || face == self.0 - 1).count() as u8;
        Some(if (matching > bid / self.0) == (self.player(state) == 0) { 1 } else { -1 })
    }
}
