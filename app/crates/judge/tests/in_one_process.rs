//! The judge needs nothing but a `Student`: no pipe, no clock and no other process.

use impish::{Chase, Fate, Playable, Statistics};
use impish_judge::{
    Answers, Exercise, Expected, HeldCall, Key, Question, Request, Student, Task, Trouble, Verdict, mark,
};

fn one_call(expected: Expected, questions: u32) -> Task {
    let calls = vec![HeldCall { text: "play()".into(), expected, mistakes: Vec::new() }];
    Task { exercise: Exercise::Calls, settings: Vec::new(), calls, wants_charts: false, questions }
}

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
    let key = Key { name: "coin.csv".into(), label: "Side".into(), chances, unlisted: 0.0, rounding: 0.0 };
    let task = one_call(Expected::Key(key), 1);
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
    let task =
        Task { exercise: Exercise::Chase, settings: Vec::new(), calls: Vec::new(), wants_charts: false, questions: 1 };
    assert_eq!(mark(&task, &mut Chaser).unwrap().verdict, Verdict::Pass);
}

/// In each of the chases with luck, it escapes this many times too often.
struct Lucky(u64);

impl Student for Lucky {
    fn answer(&mut self, request: Request) -> Result<Answers, Trouble> {
        let mut answers = Chaser.answer(request)?;
        if matches!(request, Request { question: Question::Chase { exit: 50, imp: (1, 7), .. }, times: 10_000 }) {
            answers.counts[0].1 += self.0;
            answers.counts[1].1 -= self.0;
        }
        Ok(answers)
    }
}

/// The standard deviation is 40 escapes. One question allows 4.4 of those, and one of a hundred 5.3.
#[test]
fn the_questions_of_a_homework_share_the_chance_of_a_false_failure() {
    let verdict = |questions| {
        let task =
            Task { exercise: Exercise::Chase, settings: Vec::new(), calls: Vec::new(), wants_charts: false, questions };
        mark(&task, &mut Lucky(195)).unwrap().verdict
    };
    assert_eq!([1, 100].map(verdict), [Verdict::Fail, Verdict::Pass]);
}

/// Of each 100 runs, evenly spread, so many give 3 and the rest 4. Each takes so many seconds.
struct Estimator {
    hits_in_100: u64,
    seconds: f64,
    runs: u64,
}

impl Student for Estimator {
    fn answer(&mut self, _: Request) -> Result<Answers, Trouble> {
        self.runs += 1;
        let lands = self.runs * self.hits_in_100 % 100 < self.hits_in_100;
        Ok(Answers { counts: vec![(if lands { "3" } else { "4" }.into(), 1)], seconds: self.seconds })
    }
}

#[test]
fn a_figure_passes_if_most_runs_land_and_fails_only_on_evidence() {
    let marked = |hits_in_100, seconds| {
        let mut student = Estimator { hits_in_100, seconds, runs: 0 };
        let report = mark(&one_call(Expected::Figure { near: 3.1, within: 0.1 }, 3), &mut student).unwrap();
        (report.verdict, student.runs)
    };
    let quick = [100, 52, 50, 45, 0].map(|hits| marked(hits, 0.0).0);
    assert_eq!(quick, [Verdict::Pass, Verdict::Pass, Verdict::Undecided, Verdict::Fail, Verdict::Fail]);
    assert!(matches!(marked(100, 1.0), (Verdict::Pass, ..=15)));
    assert!(matches!(marked(0, 1.0), (Verdict::Fail, ..=20)));
    assert_eq!([60, 40].map(|hits| marked(hits, 1.0)), [(Verdict::Pass, 60), (Verdict::Undecided, 60)]);
}
