use Category::*;
use impish::prelude::*;

#[rustfmt::skip]
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Category {
    Ones, Twos, Threes, Fours, Fives, Sixes,
    ThreeOfAKind, FourOfAKind, FullHouse, SmallStraight, LargeStraight, FiveOfAKind, Chance,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    Keep([u8; 6]), // how many 1s, how many 2s, and so on
    Score(Category),
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Scorecard {
    pub open: u16, // a bit for each box
    pub upper: u8, // the upper section's total, as far as 63
    pub has_fifty: bool,
    pub counts: [u8; 6],
    pub throws: u8,
}

#[derive(Clone)]
pub struct Yahtzee {
    pub boxes: Vec<Category>,
    pub card: Scorecard,
    slip: Option<String>,
    throws: [Die<[u8; 6]>; 6], // of no dice, of one, and so on
    keeps: std::collections::HashMap<[u8; 6], Vec<Action>>,
}

impl Yahtzee {
    pub fn new(boxes: &[Category], upper: i64, has_fifty: bool) -> Yahtzee {
        let throws = [0, 1, 2, 3, 4, 5].map(|count| Die::of(|dice| counts_of(&dice.pool(count, &Die::sides(6)))));
        let hands = || throws.iter().flat_map(|throw| throw.iter().map(|(&hand, _)| hand));
        let parts = |hand: [u8; 6]| hands().filter(move |kept| (0..6).all(|face| kept[face] <= hand[face]));
        let keeps = hands().map(|hand| (hand, parts(hand).map(Action::Keep).collect())).collect();
        let open = boxes.iter().fold(0, |open, &it| open | 1 << it as u16);
        let card = Scorecard { open, upper: upper.clamp(0, 63) as u8, has_fifty, ..Scorecard::default() };
        Yahtzee { boxes: boxes.to_vec(), card, slip: Yahtzee::slip_in(boxes, upper, has_fifty), throws, keeps }
    }
}

pub fn counts_of(faces: &[i64]) -> [u8; 6] {
    [1, 2, 3, 4, 5, 6].map(|face| faces.iter().filter(|&&it| it == face).count() as u8)
}

impl ChoiceGame for Yahtzee {
    type State = Scorecard;
    type Choice = Action;
    type Outcome = ();

    fn start(&self, _dice: &mut Dice) -> Scorecard {
        self.card
    }

    fn before_choice(&self, card: &mut Scorecard, dice: &mut Dice) {
        let thrown = dice.throw(&self.throws[5 - usize::from(card.counts.iter().sum::<u8>())]);
        card.counts = std::array::from_fn(|face| card.counts[face] + thrown[face]);
        card.throws += 1;
    }

    fn choices(&self, card: &Scorecard) -> Vec<Action> {
        let open = self.boxes.iter().copied().filter(|&it| card.open >> it as u16 & 1 == 1);
        if card.throws < 3 { self.keeps[&card.counts].clone() } else { open.map(Action::Score).collect() }
    }

    fn turn(&self, card: &mut Scorecard, action: &Action, dice: &mut Dice) {
        let category = match *action {
            Action::Keep(kept) => return card.counts = kept,
            Action::Score(category) => category,
        };
        let (counts, has) = (card.counts, |count| card.counts.contains(&count));
        let total = || (1..).zip(counts).map(|(face, count)| face * count).sum();
        let run = |length| counts.windows(length).any(|faces| !faces.contains(&0));
        let is_joker = (0..6).any(|face| counts[face] == 5 && card.open & (1 << face | 1 << FiveOfAKind as u16) == 0);
        let points = match category {
            Ones | Twos | Threes | Fours | Fives | Sixes => (category as u8 + 1) * counts[category as usize],
            ThreeOfAKind if has(3) || has(4) || has(5) => total(),
            FourOfAKind if has(4) || has(5) => total(),
            FullHouse if is_joker || (has(3) && has(2)) => 25,
            SmallStraight if is_joker || run(4) => 30,
            LargeStraight if is_joker || run(5) => 40,
            FiveOfAKind if has(5) => 50,
            Chance => total(),
            _ => 0,
        };
        let upper = if (category as u8) < 6 { (card.upper + points).min(63) } else { card.upper };
        let (bonus, extra) = (upper == 63 && card.upper < 63, has(5) && card.has_fifty);
        dice.score(points + 35 * u8::from(bonus) + 100 * u8::from(extra));
        let has_fifty = card.has_fifty || points == 50;
        *card = Scorecard { open: card.open & !(1 << category as u16), upper, has_fifty, counts: [0; 6], throws: 0 };
    }

    fn outcome(&self, card: &Scorecard) -> Option<()> {
        (card.open == 0).then_some(())
    }

    fn check(&self) -> Result<(), Error> {
        self.slip.as_ref().map_or(Ok(()), |slip| Err(Error::new(slip)))
    }

    fn narrate(&self, turn: &Turn<'_, Scorecard, ()>) -> Option<String> {
        Some(turn.state().in_words(turn.notes().first(), turn.score()))
    }
}
