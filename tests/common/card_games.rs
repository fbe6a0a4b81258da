//! Card games with `hide` and `redeal`, and a contest between two ways to play them.

use std::hash::Hash;

use impish::prelude::*;

/// What each player gets. Seats that a game doesn't have get 0.
pub type Payoffs = [i32; 4];

pub fn own(payoffs: &Payoffs, player: usize) -> f64 {
    payoffs[player].into()
}

/// Those with the highest score share 12.
pub fn to_the_highest<const N: usize>(scores: [i32; N]) -> Payoffs {
    let has_won = |player: usize| player < N && scores.iter().all(|&score| score <= scores[player]);
    let winners = (0..N).filter(|&player| has_won(player)).count() as i32;
    std::array::from_fn(|player| if has_won(player) { 12 / winners } else { 0 })
}

pub trait CardGame: ChoiceGame<State: Clone + Eq + Hash + Send, Outcome = Payoffs> + Sync + Sized {
    /// A sensible choice, from the mover's view.
    fn thumb(&self, _view: &Self::State) -> Option<Self::Choice> {
        None
    }
}

/// Takes a random one of a mask's bits out of it, and gives its number.
pub fn take_bit(mask: &mut u32, dice: &mut Dice) -> u8 {
    let rest = (0..dice.roll(0..mask.count_ones())).fold(*mask, |rest, _| rest & (rest - 1));
    *mask &= !(1 << rest.trailing_zeros());
    rest.trailing_zeros() as u8
}

fn bits(mask: u32) -> impl Iterator<Item = u8> {
    std::iter::successors(Some(mask), |&rest| Some(rest & rest.wrapping_sub(1)))
        .take_while(|&rest| rest > 0)
        .map(|rest| rest.trailing_zeros() as u8)
}

/// Fills the empty places from a deck of different cards.
fn deal_missing(cards: &mut [Option<u8>], deck_size: u8, dice: &mut Dice) {
    let mut deck = cards.iter().flatten().fold((1 << deck_size) - 1, |deck, card| deck & !(1 << card));
    cards.iter_mut().filter(|card| card.is_none()).for_each(|card| *card = Some(take_bit(&mut deck, dice)));
}

/// Kuhn's poker for three, with four cards. After a bet, each of the others calls or folds once.
pub struct KuhnForThree;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct KuhnTable {
    pub cards: [Option<u8>; 3],
    turns: u8,
    /// A bit for each turn on which a chip was put in.
    bets: u8,
}

impl CardGame for KuhnForThree {}

impl ChoiceGame for KuhnForThree {
    type State = KuhnTable;
    type Choice = bool;
    type Outcome = Payoffs;

    fn start(&self, dice: &mut Dice) -> KuhnTable {
        let mut table = KuhnTable { cards: [None; 3], turns: 0, bets: 0 };
        self.redeal(&mut table, dice);
        table
    }

    fn players(&self) -> usize {
        3
    }

    fn player(&self, table: &KuhnTable) -> usize {
        usize::from(table.turns % 3)
    }

    fn choices(&self, _: &KuhnTable) -> Vec<bool> {
        vec![false, true]
    }

    fn turn(&self, table: &mut KuhnTable, &bets: &bool, _: &mut Dice) {
        table.bets |= u8::from(bets) << table.turns;
        table.turns += 1;
    }

    fn outcome(&self, &KuhnTable { cards, turns, bets }: &KuhnTable) -> Option<Payoffs> {
        if u32::from(turns) < 3 + bets.trailing_zeros() % 8 {
            return None;
        }
        let bet = |player: usize| i32::from((bets | bets >> 3) >> player & 1);
        let winner = (0..3).max_by_key(|&player| (bet(player), cards[player]))?;
        let mut payoffs = [-1 - bet(0), -1 - bet(1), -1 - bet(2), 0];
        payoffs[winner] += 3 + bets.count_ones() as i32;
        Some(payoffs)
    }

    fn hide(&self, table: &mut KuhnTable, viewer: usize) {
        table.cards = std::array::from_fn(|player| table.cards[player].filter(|_| player == viewer));
    }

    fn redeal(&self, table: &mut KuhnTable, dice: &mut Dice) {
        deal_missing(&mut table.cards, 4, dice);
    }
}

/// Leduc poker, as OpenSpiel has it. The third card is shared, and is turned up after the first round.
pub struct LeducCards;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct LeducTable {
    pub cards: [Option<u8>; 3],
    stakes: [u8; 2],
    /// The turns and the raises in each round.
    rounds: [(u8, u8); 2],
    round: u8,
    has_folded: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wager {
    Fold,
    Call,
    Raise,
}

impl CardGame for LeducCards {}

impl ChoiceGame for LeducCards {
    type State = LeducTable;
    type Choice = Wager;
    type Outcome = Payoffs;

    fn start(&self, dice: &mut Dice) -> LeducTable {
        let mut table = LeducTable { stakes: [1; 2], ..LeducTable::default() };
        self.redeal(&mut table, dice);
        table
    }

    fn players(&self) -> usize {
        2
    }

    fn player(&self, table: &LeducTable) -> usize {
        usize::from(table.rounds[usize::from(table.round)].0 % 2)
    }

    fn choices(&self, table: &LeducTable) -> Vec<Wager> {
        match table.rounds[usize::from(table.round)].1 {
            0 => vec![Wager::Call, Wager::Raise],
            1 => vec![Wager::Fold, Wager::Call, Wager::Raise],
            _ => vec![Wager::Fold, Wager::Call],
        }
    }

    fn turn(&self, table: &mut LeducTable, wager: &Wager, _: &mut Dice) {
        let (mover, (turns, raises)) = (self.player(table), &mut table.rounds[usize::from(table.round)]);
        match wager {
            Wager::Fold => return table.has_folded = true,
            Wager::Call => table.stakes[mover] = table.stakes[1 - mover],
            Wager::Raise => {
                (table.stakes[mover], *raises) = (table.stakes[1 - mover] + 2 + 2 * table.round, *raises + 1)
            }
        }
        *turns += 1;
        table.round += u8::from(*wager == Wager::Call && *turns > 1);
    }

    fn outcome(&self, table: &LeducTable) -> Option<Payoffs> {
        let lead = match table.round {
            2 => {
                let [first, second, shared] = table.cards.map(|card| card.unwrap_or(0) / 2);
                (first == shared, first).cmp(&(second == shared, second)) as i32
            }
            _ if table.has_folded => 2 * self.player(table) as i32 - 1,
            _ => return None,
        };
        let won = lead * i32::from(table.stakes[0].min(table.stakes[1]));
        Some([won, -won, 0, 0])
    }

    fn hide(&self, table: &mut LeducTable, viewer: usize) {
        table.cards[1 - viewer] = None;
        table.cards[2] = table.cards[2].filter(|_| table.round > 0);
    }

    fn redeal(&self, table: &mut LeducTable, dice: &mut Dice) {
        deal_missing(&mut table.cards, 6, dice);
    }
}

/// Deduction for three with 16 cards, after Love Letter. Hold one card, draw one and play one. The last one in wins, or
/// else the highest card. A 1 guesses a hand, a 2 looks at one, a 3 duels, a 4 shields, a 5 makes someone draw afresh,
/// a 6 swaps hands, a 7 must be played beside a 5 or a 6, and whoever gives up the 8 is out.
pub struct Letters;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Court {
    deck: Vec<u8>,
    /// 0 for a card that is hidden, and for a player who is out.
    pub hands: [u8; 3],
    drawn: u8,
    is_out: [bool; 3],
    is_shielded: [bool; 3],
    /// For each hand, who else has seen it.
    seen_by: [[bool; 3]; 3],
    mover: usize,
    is_over: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Letter {
    pub card: u8,
    pub target: usize,
    pub guess: u8,
}

fn draw(deck: &mut Vec<u8>, dice: &mut Dice) -> u8 {
    deck.remove(dice.roll(0..deck.len()))
}

impl Court {
    fn knock_out(&mut self, player: usize) {
        (self.is_out[player], self.hands[player]) = (true, 0);
    }
}

impl ChoiceGame for Letters {
    type State = Court;
    type Choice = Letter;
    type Outcome = Payoffs;

    fn start(&self, dice: &mut Dice) -> Court {
        let mut court = Court { deck: vec![1, 1, 1, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 7, 8], ..Court::default() };
        self.redeal(&mut court, dice);
        court
    }

    fn players(&self) -> usize {
        3
    }

    fn player(&self, court: &Court) -> usize {
        court.mover
    }

    fn choices(&self, court: &Court) -> Vec<Letter> {
        let (mover, held) = (court.mover, court.hands[court.mover]);
        let cards = [held.min(court.drawn), held.max(court.drawn)];
        let mut choices = Vec::with_capacity(16);
        for &card in &cards[usize::from(cards[0] == cards[1] || matches!(cards, [5 | 6, 7]))..] {
            let before = choices.len();
            let is_open = |&other: &usize| other != mover && !court.is_out[other] && !court.is_shielded[other];
            for target in (0..3).filter(is_open).filter(|_| matches!(card, 1 | 2 | 3 | 5 | 6)) {
                choices.extend((if card == 1 { 2..9 } else { 0..1 }).map(|guess| Letter { card, target, guess }));
            }
            if card == 5 || choices.len() == before {
                choices.push(Letter { card, target: mover, guess: 0 });
            }
        }
        choices
    }

    fn turn(&self, court: &mut Court, &Letter { card, target, guess }: &Letter, dice: &mut Dice) {
        let mover = court.mover;
        if court.hands[mover] == card {
            (court.hands[mover], court.seen_by[mover]) = (court.drawn, [false; 3]);
        }
        let (ours, theirs) = (court.hands[mover], court.hands[target]);
        (court.drawn, court.is_shielded[mover]) = (0, card == 4);
        match card {
            1 if theirs == guess => court.knock_out(target),
            2 => court.seen_by[target][mover] = true,
            3 if ours != theirs => court.knock_out(if ours < theirs { mover } else { target }),
            5 if theirs == 8 => court.knock_out(target),
            5 => (court.hands[target], court.seen_by[target]) = (draw(&mut court.deck, dice), [false; 3]),
            6 => {
                court.hands.swap(mover, target);
                court.seen_by.swap(mover, target);
                (court.seen_by[mover][target], court.seen_by[target][mover]) = (true, true);
            }
            8 => court.knock_out(mover),
            _ => {}
        }
        court.is_over = court.deck.len() <= 1 || court.is_out.iter().filter(|&&is_out| is_out).count() == 2;
        if !court.is_over {
            court.mover = (mover + 1 + usize::from(court.is_out[(mover + 1) % 3])) % 3;
            court.drawn = draw(&mut court.deck, dice);
        }
    }

    fn outcome(&self, court: &Court) -> Option<Payoffs> {
        court.is_over.then(|| to_the_highest(court.hands.map(i32::from)))
    }

    fn hide(&self, court: &mut Court, viewer: usize) {
        for other in (0..3).filter(|&other| other != viewer && !court.is_out[other] && !court.seen_by[other][viewer]) {
            court.deck.push(std::mem::take(&mut court.hands[other]));
        }
        if viewer != court.mover && !court.is_over {
            court.deck.push(std::mem::take(&mut court.drawn));
        }
        court.deck.sort_unstable();
    }

    fn redeal(&self, court: &mut Court, dice: &mut Dice) {
        for player in 0..3 {
            if court.hands[player] == 0 && !court.is_out[player] {
                court.hands[player] = draw(&mut court.deck, dice);
            }
        }
        if court.drawn == 0 && !court.is_over {
            court.drawn = draw(&mut court.deck, dice);
        }
    }
}

impl CardGame for Letters {
    /// Keep the higher card, unless a duel looks safe. Guess a card that you have seen, or else the commonest.
    fn thumb(&self, view: &Court) -> Option<Letter> {
        self.choices(view).into_iter().max_by_key(|&Letter { card, target, guess }| {
            let (kept, known) = (view.hands[view.mover] + view.drawn - card, view.hands[target]);
            let is_other = target != view.mover;
            match card {
                1 if is_other && known == guess => 200,
                1 => 100 + view.deck.iter().filter(|&&unseen| unseen == guess).count() as i32,
                3 if is_other && kept <= if known > 0 { known } else { 4 } => 10,
                5 if !is_other && kept == 8 => 0,
                8 => 0,
                _ => 100 - 2 * i32::from(card) + i32::from(is_other),
            }
        })
    }
}

/// Trick-taking, with four suits of six cards. Suit 0 is trumps, and players must follow suit.
pub struct Tricks<const N: usize> {
    pub hand: u8,
    /// What a trick is worth.
    pub points: i32,
}

pub const WHIST: Tricks<4> = Tricks { hand: 6, points: 1 };

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Baize<const N: usize> {
    /// A bit for each card.
    pub hands: [u32; N],
    deck: u32,
    trick: [Option<u8>; N],
    leader: usize,
    won: [u8; N],
}

impl<const N: usize> Baize<N> {
    fn strength(&self, card: u8) -> (bool, bool, u8) {
        (card / 6 == 0, self.trick[self.leader].is_none_or(|led| led / 6 == card / 6), card % 6)
    }
}

impl<const N: usize> ChoiceGame for Tricks<N> {
    type State = Baize<N>;
    type Choice = u8;
    type Outcome = Payoffs;

    fn start(&self, dice: &mut Dice) -> Baize<N> {
        let mut baize = Baize { hands: [0; N], deck: (1 << 24) - 1, trick: [None; N], leader: 0, won: [0; N] };
        self.redeal(&mut baize, dice);
        baize
    }

    fn players(&self) -> usize {
        N
    }

    fn player(&self, baize: &Baize<N>) -> usize {
        (baize.leader + baize.trick.iter().flatten().count()) % N
    }

    fn choices(&self, baize: &Baize<N>) -> Vec<u8> {
        let hand = baize.hands[self.player(baize)];
        let following = baize.trick[baize.leader].map_or(0, |led| hand & 0b11_1111 << (led / 6 * 6));
        bits(if following > 0 { following } else { hand }).collect()
    }

    fn turn(&self, baize: &mut Baize<N>, &card: &u8, _: &mut Dice) {
        let mover = self.player(baize);
        (baize.hands[mover], baize.trick[mover]) = (baize.hands[mover] & !(1 << card), Some(card));
        if baize.trick.iter().all(Option::is_some) {
            baize.leader = (0..N).max_by_key(|&player| baize.trick[player].map(|it| baize.strength(it))).unwrap();
            baize.won[baize.leader] += 1;
            baize.trick = [None; N];
        }
    }

    fn outcome(&self, baize: &Baize<N>) -> Option<Payoffs> {
        let points = |player: usize| baize.won.get(player).map_or(0, |&won| self.points * i32::from(won));
        (baize.won.iter().sum::<u8>() == self.hand).then(|| std::array::from_fn(points))
    }

    fn hide(&self, baize: &mut Baize<N>, viewer: usize) {
        for other in (0..N).filter(|&other| other != viewer) {
            baize.deck |= std::mem::take(&mut baize.hands[other]);
        }
    }

    fn redeal(&self, baize: &mut Baize<N>, dice: &mut Dice) {
        let left = self.hand - baize.won.iter().sum::<u8>();
        for (hand, laid) in baize.hands.iter_mut().zip(baize.trick) {
            for _ in hand.count_ones() as u8..left - u8::from(laid.is_some()) {
                *hand |= 1 << take_bit(&mut baize.deck, dice);
            }
        }
    }
}

impl<const N: usize> CardGame for Tricks<N> {
    /// Lead your highest plain card. After that, take the trick as cheaply as you can, or else play low.
    fn thumb(&self, view: &Baize<N>) -> Option<u8> {
        let choices = self.choices(view).into_iter();
        match view.trick.iter().flatten().map(|&card| view.strength(card)).max() {
            None => choices.max_by_key(|&card| (card / 6 > 0, card % 6)),
            Some(best) => choices.min_by_key(|&card| (view.strength(card) < best, view.strength(card))),
        }
    }
}

/// Push your luck for three, with two each of the cards 1 to 10. Each has one card face down. In turn, each takes a card
/// face up, or stops for good. Over 21 is out, and the highest total wins.
pub struct TwentyOne;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bank {
    deck: Vec<u8>,
    /// 0 where it is hidden.
    pub face_down: [u8; 3],
    face_up: [u8; 3],
    has_stopped: [bool; 3],
    is_out: [bool; 3],
    mover: usize,
}

impl ChoiceGame for TwentyOne {
    type State = Bank;
    type Choice = bool;
    type Outcome = Payoffs;

    fn start(&self, dice: &mut Dice) -> Bank {
        let mut bank = Bank { deck: (2..22).map(|card| card / 2).collect(), ..Bank::default() };
        self.redeal(&mut bank, dice);
        bank
    }

    fn players(&self) -> usize {
        3
    }

    fn player(&self, bank: &Bank) -> usize {
        bank.mover
    }

    fn choices(&self, _: &Bank) -> Vec<bool> {
        vec![true, false]
    }

    fn turn(&self, bank: &mut Bank, &takes: &bool, dice: &mut Dice) {
        let mover = bank.mover;
        bank.face_up[mover] += if takes { draw(&mut bank.deck, dice) } else { 0 };
        bank.is_out[mover] = bank.face_down[mover] + bank.face_up[mover] > 21;
        bank.has_stopped[mover] = !takes || bank.is_out[mover];
        bank.mover = (1..=3).map(|step| (mover + step) % 3).find(|&next| !bank.has_stopped[next]).unwrap_or(0);
    }

    fn outcome(&self, bank: &Bank) -> Option<Payoffs> {
        let total =
            |player: usize| i32::from(!bank.is_out[player]) * i32::from(bank.face_down[player] + bank.face_up[player]);
        (bank.has_stopped == [true; 3]).then(|| to_the_highest([0, 1, 2].map(total)))
    }

    fn hide(&self, bank: &mut Bank, viewer: usize) {
        for other in (0..3).filter(|&other| other != viewer && !bank.is_out[other]) {
            bank.deck.push(std::mem::take(&mut bank.face_down[other]));
        }
        bank.deck.sort_unstable();
    }

    /// A player who is still in can't have over 21. The one with the least room draws first, so each finds a card.
    fn redeal(&self, bank: &mut Bank, dice: &mut Dice) {
        let mut players = [0, 1, 2];
        players.sort_by_key(|&player| 21 - i32::from(bank.face_up[player]));
        for player in players {
            if bank.face_down[player] == 0 {
                let fitting = bank.deck.partition_point(|card| card + bank.face_up[player] <= 21);
                bank.face_down[player] = bank.deck.remove(dice.roll(0..fitting));
            }
        }
    }
}

impl CardGame for TwentyOne {
    /// Stop at 17.
    fn thumb(&self, view: &Bank) -> Option<bool> {
        Some(view.face_down[view.mover] + view.face_up[view.mover] < 17)
    }
}

/// A way to play, from the true state.
pub type Player<'a, G> = dyn Fn(&<G as ChoiceGame>::State, &mut Dice) -> Option<<G as ChoiceGame>::Choice> + Sync + 'a;

pub fn view<G: CardGame>(game: &G, state: &G::State) -> G::State {
    let mut view = state.clone();
    game.hide(&mut view, game.player(state));
    view
}

/// Honest playouts with no tree: each choice gets an equal share, and each playout has a new deal and random play.
pub fn flat_choice<G: CardGame>(game: &G, state: &G::State, playouts: usize, dice: &mut Dice) -> Option<G::Choice> {
    let (view, mover, choices) = (view(game, state), game.player(state), game.choices(state));
    let each = if choices.len() == 1 { 0 } else { playouts.div_ceil(choices.len()) };
    let mut play_out = |first: &G::Choice| {
        let mut state = view.clone();
        game.redeal(&mut state, dice);
        game.turn(&mut state, first, dice);
        loop {
            if let Some(payoffs) = game.outcome(&state) {
                return payoffs[mover];
            }
            let choice = dice.pick(&game.choices(&state));
            game.turn(&mut state, &choice, dice);
        }
    };
    choices.into_iter().max_by_key(|choice| (0..each).map(|_| play_out(choice)).sum::<i32>())
}

/// The challenger takes each seat for so many games, against the rival in all the others. Gives the challenger's mean
/// payoff, that of a rival, and the standard error of the lead.
pub fn contest<G: CardGame>(
    game: &G,
    challenger: &Player<'_, G>,
    rival: &Player<'_, G>,
    games: u64,
) -> Result<[f64; 3], Error> {
    let (players, mut figures) = (game.players() as f64, [0.0; 3]);
    for seat in 0..game.players() {
        let table = game
            .played_with_dice(|state, dice| if game.player(state) == seat { challenger } else { rival }(state, dice));
        let run = table.simulate(Trials::new(games).seed(seat as u64))?;
        let others = |payoffs: &Payoffs| f64::from(payoffs.iter().sum::<i32>() - payoffs[seat]) / (players - 1.0);
        let (ours, theirs) = (run.outcomes().mean_of(|it| own(it, seat))?, run.outcomes().mean_of(others)?);
        let variance = run.outcomes().mean_of(|it| (own(it, seat) - others(it) - ours + theirs).powi(2))?;
        figures = [figures[0] + ours, figures[1] + theirs, figures[2] + variance / games as f64];
    }
    Ok([figures[0], figures[1], figures[2].sqrt()].map(|sum| sum / players))
}

/// The computer, with a new seed for each choice.
pub fn computer_choice<G: CardGame>(game: &G, state: &G::State, playouts: usize, dice: &mut Dice) -> Option<G::Choice> {
    game.computer(own).playouts(playouts).seed(dice.roll(0..1_000_000)).choice(state)
}

/// The exact mean payoff of one computer against random play, over the seats.
pub fn against_random_play<G: CardGame>(game: &G, playouts: usize, seed: u64) -> Result<f64, Error> {
    let computer = game.computer(own).playouts(playouts).seed(seed);
    let in_seat = |seat| {
        let table = game.with_player(seat, |state| computer.choice(state));
        table.played_at_random().exact()?.outcomes().mean_of(|payoffs| own(payoffs, seat))
    };
    Ok((0..game.players()).map(in_seat).sum::<Result<f64, Error>>()? / game.players() as f64)
}
