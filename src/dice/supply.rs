//! The slow path of the dice: every draw that the batch can't answer.

use super::ask::{Ask, Draw, Question};
use super::branches::Branches;
use super::fault;
use super::hand::{Hand, Stock};
use super::kinds::Kinds;
use super::points::Points;
use super::random::{self, BATCH_SIZE, Batch, Generator};
use super::script::Script;
use super::shoe::Shoe;

/// About a gigabyte of them. In a web page, one list can take only 2 GB.
const MOST_RECORDED_DRAWS: usize = if usize::BITS < 64 { 16_000_000 } else { 20_000_000 };

pub(super) enum Mode {
    Batched(Generator),
    Seeded(Generator),
    Script(Script),
    Branches,
    /// Takes each draw's branches as equally likely, and multiplies up their numbers.
    Probe {
        generator: Generator,
        count_if_all_alike: f64,
    },
}

pub(super) struct Supply {
    pub batch: Batch,
    pub mode: Mode,
    pub branches: Branches,
    /// Draws in this turn. A simulation adds a batch's worth at each refill, which keeps counting off its fast path.
    pub drawn: u64,
    pub score: i64,
    pub points: Points,
    pub has_openings: bool,
    /// Whether a game is being started, and no cards have been dealt yet.
    pub is_before_first_deal: bool,
    /// Whether these dice have ever dealt or shuffled.
    pub has_cards: bool,
    draw_limit: u64,
    pub keeps_draws: bool,
    pub draws: Vec<Draw>,
    pub notes: Vec<String>,
    /// The last deck's counts, and room for a hand.
    pub kinds: Kinds,
    picks: Vec<u32>,
}

impl Supply {
    pub fn new(mode: Mode, draw_limit: u64) -> Box<Supply> {
        let keeps_draws = matches!(mode, Mode::Seeded(_) | Mode::Script(_));
        Box::new(Supply {
            batch: [[0; 2]; BATCH_SIZE],
            mode,
            branches: Branches::default(),
            drawn: 0,
            score: 0,
            points: Points::default(),
            has_openings: false,
            is_before_first_deal: false,
            has_cards: false,
            draw_limit,
            keeps_draws,
            draws: Vec::new(),
            notes: Vec::new(),
            kinds: Kinds::default(),
            picks: Vec::new(),
        })
    }

    pub fn batched(seed: u64, draw_limit: u64) -> Box<Supply> {
        // The first refill of a turn counts a batch that earlier turns may have used.
        Supply::new(Mode::Batched(random::generator(seed)), draw_limit.saturating_add(BATCH_SIZE as u64))
    }

    /// Whether the next draw is a branch. Past the end of a listing, the rest of the turn falls at random.
    #[inline(always)]
    pub fn goes_on_branching(&mut self) -> bool {
        if matches!(self.mode, Mode::Branches) && self.branches.is_at_its_stop() {
            self.give_up_listing();
        }
        matches!(self.mode, Mode::Branches)
    }

    #[cold]
    pub fn give_up_listing(&mut self) {
        if matches!(self.mode, Mode::Branches) {
            self.mode = Mode::Seeded(random::generator(0));
        }
    }

    // Each of these gives the index drawn, and the batch's cursor afterwards.

    #[inline(never)]
    pub fn roll(&mut self, cursor: usize, low: i128, last: u64) -> (u64, usize) {
        match self.branches.draw_again(Ask { question: Question::Roll { low }, last }) {
            Some(index) => (index, cursor),
            None => self.roll_anew(cursor, low, last),
        }
    }

    /// Out of line, so that `roll` needs no stack frame.
    #[inline(never)]
    fn roll_anew(&mut self, cursor: usize, low: i128, last: u64) -> (u64, usize) {
        self.draw_anew(cursor, Ask { question: Question::Roll { low }, last })
    }

    #[inline(never)]
    pub fn chance(&mut self, cursor: usize, times: u64, last: u64) -> (u64, usize) {
        self.draw(cursor, Ask { question: Question::Chance { times }, last })
    }

    #[inline(never)]
    pub fn pick(&mut self, cursor: usize, last: u64) -> (u64, usize) {
        self.draw(cursor, Ask { question: Question::Pick, last })
    }

    #[cold]
    #[inline(never)]
    pub fn note<Text: Into<String>>(&mut self, remark: impl FnOnce() -> Text) {
        self.notes.push(remark().into());
    }

    /// So many faces of a die or kinds of card, least first.
    #[inline(never)]
    pub fn hand(&mut self, stock: Stock<'_>, size: usize) -> &[u32] {
        if size > 0 && self.goes_on_branching() {
            return self.branches.draw_hand(stock, size);
        }
        self.picks.clear();
        let mut shoe = if let Stock::Deck(kinds) = stock { Some(Shoe::new(kinds)) } else { None };
        let cards: u32 = if let Stock::Deck(kinds) = stock { kinds.iter().sum() } else { 0 };
        for taken in 0..size as u64 {
            let last = if let Stock::Die(die) = stock { die.each.len() as u64 } else { u64::from(cards) - taken } - 1;
            let ask = Ask { question: Question::Pick, last };
            let index = match (&mut self.mode, stock) {
                (Mode::Script(script), _) => script.next_index(ask),
                (Mode::Batched(generator) | Mode::Seeded(generator) | Mode::Probe { generator, .. }, _) => {
                    match stock {
                        Stock::Die(die) => die.draw(generator) as u64,
                        Stock::Deck(_) => random::index_from_64_bits(generator, last),
                    }
                }
                (Mode::Branches, _) => unreachable!("branches draw a whole hand"),
            };
            self.record(Draw { ask, index, words: None });
            self.picks.push(shoe.as_mut().map_or(index as u32, |shoe| shoe.take(index as u32)));
        }
        if self.keeps_draws {
            self.draws.iter_mut().rev().take(size).for_each(|draw| draw.words = Some(Box::default()));
        }
        self.picks.sort_unstable();
        if let (Mode::Probe { count_if_all_alike, .. }, 1..) = (&mut self.mode, size) {
            let mut hand = Hand::default();
            hand.begin(stock, size);
            hand.picks.clone_from(&self.picks);
            *count_if_all_alike /= hand.chance();
        }
        &self.picks
    }

    /// Says what the last pick or hand was.
    #[cold]
    #[inline(never)]
    pub fn put_in_words(&mut self, verb: &str, what: &dyn std::fmt::Debug) {
        if let Some(draw) = self.draws.last_mut() {
            draw.words = Some(format!("{verb} {what:?}").into());
        }
    }

    #[inline(always)]
    fn draw(&mut self, cursor: usize, ask: Ask) -> (u64, usize) {
        self.branches.draw_again(ask).map_or_else(|| self.draw_anew(cursor, ask), |index| (index, cursor))
    }

    #[inline(never)]
    fn draw_anew(&mut self, cursor: usize, ask: Ask) -> (u64, usize) {
        if self.goes_on_branching() {
            return (self.branches.draw_anew(ask), cursor);
        }
        match &mut self.mode {
            Mode::Batched(_) => self.draw_batched(cursor, ask.last),
            _ => (self.draw_and_record(ask), cursor),
        }
    }

    #[inline(never)]
    fn draw_and_record(&mut self, ask: Ask) -> u64 {
        let index = match &mut self.mode {
            Mode::Seeded(generator) => random::index_from_64_bits(generator, ask.last),
            Mode::Script(script) => script.next_index(ask),
            Mode::Probe { generator, count_if_all_alike } => {
                *count_if_all_alike *= ask.branches();
                ask.start_of(random::index_from_64_bits(generator, ask.branches() as u64 - 1))
            }
            Mode::Batched(_) | Mode::Branches => unreachable!("these keep no record"),
        };
        self.record(Draw { ask, index, words: None });
        index
    }

    #[inline]
    pub fn record(&mut self, draw: Draw) {
        self.drawn += 1;
        self.require_draws_left();
        if self.keeps_draws {
            if self.draws.len() == MOST_RECORDED_DRAWS {
                fault::too_long_to_keep(MOST_RECORDED_DRAWS);
            }
            self.draws.push(draw);
        }
    }

    #[inline(always)]
    pub fn require_draws_left(&self) {
        if self.drawn > self.draw_limit {
            self.too_many_draws();
        }
    }

    #[cold]
    fn too_many_draws(&self) -> ! {
        fault::too_many_draws(self.draw_limit - if let Mode::Batched(_) = self.mode { BATCH_SIZE as u64 } else { 0 })
    }

    #[inline(never)]
    fn draw_batched(&mut self, mut cursor: usize, last: u64) -> (u64, usize) {
        self.require_draws_left();
        let Mode::Batched(generator) = &mut self.mode else { unreachable!("only batched dice get here") };
        let Ok(last) = u16::try_from(last) else {
            self.drawn += 1;
            return (random::index_from_64_bits(generator, last), cursor);
        };
        loop {
            if cursor == BATCH_SIZE {
                random::refill(&mut self.batch, generator);
                self.drawn += BATCH_SIZE as u64;
                cursor = 0;
            }
            cursor += 1;
            match random::index_from_16_bits(u16::from_le_bytes(self.batch[cursor - 1]), last) {
                Some(index) => return (index, cursor),
                None => self.drawn = self.drawn.saturating_sub(1),
            }
        }
    }
}
