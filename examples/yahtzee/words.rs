use impish::prelude::*;

use super::rules::{Action, Category, Category::*, Scorecard, Yahtzee, counts_of};

#[rustfmt::skip]
pub const FULL_CARD: [Category; 13] = [
    Ones, Twos, Threes, Fours, Fives, Sixes,
    ThreeOfAKind, FourOfAKind, FullHouse, SmallStraight, LargeStraight, FiveOfAKind, Chance,
];

impl Yahtzee {
    /// The open boxes are named with commas between them, or as "all".
    pub fn with_card(boxes: &str, upper: i64, has_fifty: bool) -> Result<Yahtzee, Error> {
        let mut open = Vec::new();
        for name in boxes.split(',').map(str::trim).filter(|name| !name.is_empty()) {
            let word = name.to_lowercase().replace([' ', '-'], "").replace("yahtzee", "fiveofakind");
            match FULL_CARD.into_iter().find(|it| format!("{it:?}").to_lowercase() == word) {
                Some(category) => open.push(category),
                None if word == "all" => open.extend(FULL_CARD),
                None => return Err(Error::new(format!("there is no box \"{name}\". The boxes are {FULL_CARD:?}"))),
            }
        }
        let game = Yahtzee::new(&open, upper, has_fifty);
        game.check().map(|()| game)
    }

    /// Why no card can look like this, if none can.
    pub fn slip_in(boxes: &[Category], upper: i64, has_fifty: bool) -> Option<String> {
        let mut totals = vec![0];
        for face in (1..=6).filter(|&face| !boxes.contains(&FULL_CARD[face as usize - 1])) {
            totals = totals.iter().flat_map(|total| (0..=5).map(move |count| total + face * count)).collect();
        }
        if boxes.is_empty() {
            Some("no box is open, so the game is over. Name at least one".to_string())
        } else if let Some(twice) = (1..boxes.len()).find(|&place| boxes[..place].contains(&boxes[place])) {
            Some(format!("the box {:?} is named twice", boxes[twice]))
        } else if has_fifty && boxes.contains(&FiveOfAKind) {
            Some("the Yahtzee box can't be open and also hold 50".to_string())
        } else if !totals.contains(&upper) {
            let most = totals[totals.len() - 1];
            Some(format!("the upper boxes that are filled can't add up to {upper}. They hold at most {most}"))
        } else {
            None
        }
    }

    /// The moment when these dice lie on the table, after the first, second or third throw of the first round.
    pub fn showing<const DICE: usize>(&self, faces: [i64; DICE], throws: i64) -> Result<Scorecard, Error> {
        self.check()?;
        if DICE != 5 {
            return Err(Error::new(format!("a throw has five dice, but {faces:?} has {DICE}")));
        }
        if faces.iter().any(|face| !(1..=6).contains(face)) || !(1..=3).contains(&throws) {
            return Err(Error::new(format!(
                "faces go from 1 to 6 and throws from 1 to 3, but got {faces:?} and {throws}"
            )));
        }
        Ok(Scorecard { counts: counts_of(&faces), throws: throws as u8, ..self.card })
    }
}

impl Scorecard {
    /// A line of a transcript.
    pub fn in_words(&self, choice: Option<&String>, points: i64) -> String {
        let chosen = choice.map_or(String::new(), |it| it.replace("player 0", "You") + ". ");
        let dice = format!("Throw {} shows {:?}.", self.throws, faces_of(self.counts));
        match self.throws {
            0 => format!("{chosen}The card is full, and these rounds scored {points} points."),
            1 if choice.is_some() => format!("{chosen}That makes {points} points so far.\n{dice}"),
            _ => chosen + &dice,
        }
    }
}

fn faces_of(counts: [u8; 6]) -> Vec<u8> {
    (1..).zip(counts).flat_map(|(face, count)| vec![face; count.into()]).collect()
}

impl std::fmt::Debug for Action {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Action::Keep(counts) => write!(f, "Keep {:?}", faces_of(*counts)),
            Action::Score(category) => write!(f, "Score {category:?}"),
        }
    }
}

impl std::fmt::Debug for Scorecard {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let open: Vec<_> = FULL_CARD.iter().filter(|&&it| self.open >> it as u16 & 1 == 1).collect();
        let fifty = if self.has_fifty { ", 50 scored" } else { "" };
        write!(f, "{:?} after throw {}, upper {}{fifty}, open {open:?}", faces_of(self.counts), self.throws, self.upper)
    }
}
