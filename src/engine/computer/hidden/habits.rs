//! How each choice has done on each turn, whatever its player saw. It guides a playout where a view is too rare to learn.

use crate::dice::Dice;

/// Each choice's mean is moved at random, by up to these shares of the spread, and the highest is taken.
const NOISE_OF_DOUBT: f64 = 2.0;
const LEAST_NOISE: f64 = 0.2;
/// Later turns share one list.
const TURNS_APART: u64 = 64;
/// A list is searched from end to end, so it takes no more choices than this.
const LONGEST_LIST: usize = 128;

#[derive(Clone, Copy, Default)]
struct Record {
    visits: f64,
    total: f64,
    /// One over the root of the visits, of which there is taken to be one more.
    doubt: f64,
}

struct List<Choice> {
    choices: Vec<Choice>,
    records: Vec<Record>,
}

pub struct Habits<Choice> {
    /// For each player, and for each turn since the root.
    lists: Vec<Vec<List<Choice>>>,
    /// The turns and places of the owner's choices in the playout under way.
    made: Vec<(usize, usize)>,
}

impl<Choice: Clone + PartialEq> List<Choice> {
    /// Choices mostly come in the same order, so it looks from just after the last one.
    #[inline]
    fn place_of(&self, choice: &Choice, after: usize) -> Option<usize> {
        let (earlier, later) = self.choices.split_at(after);
        let place_in = |part: &[Choice]| part.iter().position(|known| known == choice);
        place_in(later).map(|place| after + place).or_else(|| place_in(earlier))
    }
}

impl<Choice: Clone + PartialEq> Habits<Choice> {
    pub fn new() -> Self {
        Habits { lists: Vec::new(), made: Vec::new() }
    }

    /// The place of a choice, which is likelier the better it has done. With nothing learnt, all are as likely.
    #[inline]
    pub fn choose(&self, mover: usize, turn: u64, offered: &[Choice], spread: f64, dice: &mut Dice) -> usize {
        let list = self.lists.get(mover).and_then(|lists| lists.get(turn.min(TURNS_APART) as usize));
        let Some(list) = list.filter(|_| spread > 0.0) else { return dice.roll(0..offered.len()) };
        let (mut after, mut best, mut highest) = (0, 0, f64::NEG_INFINITY);
        for (place, choice) in offered.iter().enumerate() {
            let record = list.place_of(choice, after).map_or(Record { doubt: 1.0, ..Record::default() }, |known| {
                after = known + 1;
                list.records[known]
            });
            let luck = f64::from(dice.roll(-128..128)) / 128.0;
            let score = record.total * record.doubt * record.doubt
                + luck * spread * (NOISE_OF_DOUBT * record.doubt + LEAST_NOISE);
            if score > highest {
                (best, highest) = (place, score);
            }
        }
        best
    }

    #[inline]
    pub fn note(&mut self, owner: usize, turn: u64, choice: &Choice) {
        let turn = turn.min(TURNS_APART) as usize;
        self.lists.resize_with(self.lists.len().max(owner + 1), Vec::new);
        let lists = &mut self.lists[owner];
        lists.resize_with(lists.len().max(turn + 1), || List { choices: Vec::new(), records: Vec::new() });
        let list = &mut lists[turn];
        let place = list.place_of(choice, 0).unwrap_or(list.choices.len());
        if place == list.choices.len() && place < LONGEST_LIST {
            list.choices.push(choice.clone());
            list.records.push(Record::default());
        }
        self.made.extend((place < LONGEST_LIST).then_some((turn, place)));
    }

    /// `surprise` is how much better than usual the owner did.
    pub fn back_up(&mut self, owner: usize, surprise: f64) {
        for (turn, place) in self.made.drain(..) {
            let record = &mut self.lists[owner][turn].records[place];
            (record.visits, record.total) = (record.visits + 1.0, record.total + surprise);
            record.doubt = (record.visits + 1.0).sqrt().recip();
        }
    }
}
