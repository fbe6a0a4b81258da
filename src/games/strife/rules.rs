//! One start routine and one turn routine, for both ways to start. They differ only in their settings.

use super::{Strife, check};
use crate::dice::Dice;
use crate::error::Result;
use crate::game::{Game, Turn};
use crate::label::Label;
use crate::memo::Memo;
use crate::text::{counted, dollars};

/// Where a [`Strife`] player stands, and what they have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StrifeState {
    tile: u32,
    money: i64,
    salary: i64,
}

impl StrifeState {
    /// The player's tile. START is 0.
    pub fn tile(&self) -> u32 {
        self.tile
    }

    /// The player's money, in dollars.
    pub fn money(&self) -> i64 {
        self.money
    }

    /// The player's salary, or 0 before there is one.
    pub fn salary(&self) -> i64 {
        self.salary
    }
}

impl Strife {
    #[inline(always)]
    fn draw_salary(&self, dice: &mut Dice) -> i64 {
        let job = dice.pick(&self.jobs);
        let salary = self.salaries[job];
        dice.note(move || format!("Hired as {} at {}.", self.job_titles[job % self.job_titles.len()], dollars(salary)));
        salary
    }

    #[inline(always)]
    fn stop_on_red_tile(&self, player: &mut StrifeState, dice: &mut Dice) {
        if player.tile == self.layout.house {
            let price = dice.pick(&self.house_prices);
            player.money -= price;
            dice.note(move || format!("HOUSE: {}.", signed(-price)));
        } else if player.tile == self.layout.retire {
            let pension = player.salary / 2;
            player.money += pension;
            dice.note(move || format!("RETIRE: {}.", signed(pension)));
        } else if self.salary_at_start {
            dice.note(|| "CAREER: same job.");
        } else {
            dice.note(|| "CAREER:");
            player.salary = self.draw_salary(dice);
        }
    }
}

impl Game for Strife {
    type State = StrifeState;
    type Outcome = i64;

    #[inline]
    fn start(&self, dice: &mut Dice) -> StrifeState {
        let salary = if self.salary_at_start { self.draw_salary(dice) } else { 0 };
        StrifeState { tile: 0, money: self.starting_money, salary }
    }

    #[inline]
    fn turn(&self, player: &mut StrifeState, dice: &mut Dice) {
        let from = self.tiles[player.tile as usize];
        let roll = dice.roll(1..=self.die);
        player.tile += roll.min(from.to_next_stop);
        let (number, to) = (player.tile, self.tiles[player.tile as usize]);
        dice.note(move || format!("rolled {roll}, to tile {number:>2}."));

        let paydays = to.paydays_so_far - from.paydays_so_far;
        let pay = i64::from(paydays) * player.salary;
        player.money += pay;
        dice.note(move || match paydays {
            0 => String::new(),
            1 => format!("PAYDAY: {}.", signed(pay)),
            _ => format!("{paydays} PAYDAYS: {}.", signed(pay)),
        });

        if to.is_strife {
            let card = dice.pick(&self.cards);
            player.money += card;
            dice.note(move || format!("STRIFE card: {}.", signed(card)));
        }
        if to.is_red {
            self.stop_on_red_tile(player, dice);
        }
    }

    #[inline]
    fn outcome(&self, player: &StrifeState) -> Option<i64> {
        (player.tile == self.layout.retire).then_some(player.money)
    }

    fn check(&self) -> Result<()> {
        check::settings(self)
    }

    fn narrate(&self, turn: &Turn<'_, StrifeState, i64>) -> Option<String> {
        let opening = if turn.number() == 0 { "START.".to_string() } else { format!("Turn {:>2}:", turn.number()) };
        let events = turn.notes().iter().filter(|note| !note.is_empty()).fold(opening, |line, note| line + " " + note);
        let line = format!("{events:<78} Balance {:>9}", dollars(turn.state().money));
        Some(match turn.outcome() {
            Some(&money) => {
                format!("{line}\nRetired after {} with {}.", counted(turn.number(), "turn"), dollars(money))
            }
            None => line,
        })
    }

    fn memo(&self) -> Memo<Self> {
        Memo::on()
    }

    fn outcome_label(&self) -> Label {
        Label::money("Final money")
    }
}

fn signed(amount: i64) -> String {
    format!("{}{}", if amount < 0 { "" } else { "+" }, dollars(amount))
}
