//! The judge needs nothing but a `Student`: no pipe, no clock and no other process.

use impish::{Chase, Fate, Playable, Statistics};
use impish_judge::{Answers, Exercise, HeldCall, Key, Question, Request, Student, Task, Trouble, Verdict, mark};

/// It gives heads in exactly this share of its tosses, and says that each batch of 1,000 took so many seconds.
struct Coin {
    heads_in_100: u64,
    seconds: f64,
}

impl Student for Coin {
    fn answer(&mut self, _: Request) -> Result<Answers, Trouble> {
        let heads = 10 * self.heads_in_100;
        Ok(Answers { counts: vec![("heads".into(), heads), ("tails".into(), 1_000 - heads)], seconds: self.seconds })
    }
}

#[test]
fn a_verdict_follows_from_the_answers_and_the_time_that_the_student_reports() {
    let chances = vec![("heads".into(), 0.5), ("tails".into(), 0.5)];
    let key = Some(Key { label: "Side".into(), chances, unlisted: 0.0, rounding: 0.0 });
    let calls = vec![HeldCall { text: "toss()".into(), odds: "coin.csv".into(), key }];
    let task = Task { exercise: Exercise::Calls, settings: Vec::new(), calls, wants_charts: false };
    let verdict = |heads_in_100, seconds| mark(&task, &mut Coin { heads_in_100, seconds }).unwrap().verdict;
    assert_eq!(verdict(50, 0.0), Verdict::Pass);
    assert_eq!(verdict(53, 0.0), Verdict::Fail);
    assert_eq!(verdict(50, 30.0), Verdict::Undecided);
}

/// Its escapes keep to the exact odds, and it runs out of time after 3,000 chases.
struct Chaser;

impl Student for Chaser {
    fn answer(&mut self, Request { question, times }: Request) -> Result<Answers, Trouble> {
        let Question::Chase { imp, golem, head_start, exit } = question else { unreachable!() };
        let chase = Chase::default().imp_speed(imp.0..=imp.1).golem_speed(golem.0..=golem.1);
        let chance = chase.head_start(head_start).exit(exit).exact().unwrap().outcomes().probability(&Fate::Escaped);
        let games = times.min(3_000);
        let escapes = (chance * games as f64).round() as u64;
        Ok(Answers { counts: vec![("true".into(), escapes), ("false".into(), games - escapes)], seconds: 0.0 })
    }
}

#[test]
fn a_right_chase_passes_however_its_answers_are_batched() {
    let task = Task { exercise: Exercise::Chase, settings: Vec::new(), calls: Vec::new(), wants_charts: false };
    assert_eq!(mark(&task, &mut Chaser).unwrap().verdict, Verdict::Pass);
}
