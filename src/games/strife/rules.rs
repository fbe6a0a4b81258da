//! One start routine and one turn routine, for both ways to start. They differ only in their settings.

use super::tiles::RedTile;
use super::transcript::{self, Event};
use super::{Strife, StrifeState, check};
use crate::dice::Dice;
use crate::error::Result;
use crate::label::Label;
use crate::rules::Memo;
use crate::rules::{Game, Internal, Turn};

impl Strife {
    #[inline(always)]
    fn draw_salary(&self, dice: &mut Dice) -> i64 {
        let job = dice.pick(&self.jobs);
        let salary = self.salaries[job];
        dice.note(move || Event::Hired { title: &self.job_titles[job % self.job_titles.len()], salary });
        salary
    }

    #[inline(always)]
    fn stop_on(&self, tile: RedTile, player: &mut StrifeState, dice: &mut Dice) {
        match tile {
            RedTile::Career if self.salary_at_start => dice.note(|| Event::SameJob),
            RedTile::Career => {
                dice.note(|| Event::Career);
                player.salary = self.draw_salary(dice);
            }
            RedTile::House => {
                let price = dice.pick(&self.house_prices);
                player.money -= price;
                dice.note(move || Event::House { price });
            }
            RedTile::Retire => {
                let pension = player.salary / 2;
                player.money += pension;
                dice.note(move || Event::Retired { pension });
            }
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

    #[inline(always)]
    fn turn(&self, player: &mut StrifeState, dice: &mut Dice) {
        let from = self.tiles[player.tile as usize];
        let roll = dice.roll(1..=self.die);
        player.tile += roll.min(from.to_next_stop);
        let (number, to) = (player.tile, self.tiles[player.tile as usize]);
        dice.note(move || Event::Moved { roll, tile: number });

        let paydays = to.paydays_so_far - from.paydays_so_far;
        let pay = i64::from(paydays) * player.salary;
        player.money += pay;
        dice.note(move || Event::Paid { paydays, pay });

        if to.is_strife {
            let card = dice.pick(&self.cards);
            player.money += card;
            dice.note(move || Event::Card(card));
        }
        if let Some(red) = to.red {
            self.stop_on(red, player, dice);
        }
    }

    #[inline]
    fn outcome(&self, player: &StrifeState) -> Option<i64> {
        (player.tile == self.layout.retire).then_some(player.money)
    }

    fn check(&self) -> Result<()> {
        check::settings(self)
    }

    fn check_state(&self, player: &StrifeState) -> Result<()> {
        check::player(self, player)
    }

    fn narrate(&self, turn: &Turn<'_, StrifeState, i64>) -> Option<String> {
        Some(transcript::lines(turn))
    }

    fn describe(&self, state: &StrifeState, _: Internal) -> Option<String> {
        Some(format!("{state:?}"))
    }

    fn memo(&self) -> Memo<Self> {
        Memo::on()
    }

    fn outcome_label(&self) -> Label {
        Label::money("Final money")
    }
}
