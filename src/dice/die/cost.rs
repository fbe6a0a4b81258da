//! What making a die may cost, and the refusal if it would cost more.

use std::cell::{Cell, RefCell};

use super::room::{Room, digit_bytes};
use crate::error::{Error, Result};
use crate::machine::free_bytes;
use crate::text::commas;

const MOST_FACES: f64 = 1e6;
const MOST_BYTES: f64 = 200e6;
const MOST_BITS: f64 = 1e6;
/// In steps of a nanosecond or so.
const MOST_WORK: f64 = 5e9;
/// About a day.
const PATIENT_WORK: f64 = 1e14;
/// What a face takes while a list of faces is made into a die, besides its weight's digits.
const BYTES_PER_FACE: f64 = 110.0;
/// Patient work keeps this much in hand, since a wrong estimate there could fill the machine.
const PATIENT_MARGIN: f64 = 2.0;
/// What it takes to sort a face into a finished die, and to find its probability.
const WORK_PER_FACE: f64 = 600.0;

thread_local! {
    /// The work of the jobs that have ended, while several share one limit.
    static SHARED_WORK: Cell<Option<f64>> = const { Cell::new(None) };
    /// The memory of the jobs and dice that exist, while several share one limit.
    static SHARED_ROOM: RefCell<Option<Room>> = const { RefCell::new(None) };
}

/// Holds all the jobs in `work` to one limit, so that a long row of them can't take minutes or gigabytes.
pub(in crate::dice) fn under_one_limit<T>(work: impl FnOnce() -> T) -> T {
    if SHARED_WORK.get().is_some() {
        return work();
    }
    SHARED_WORK.set(Some(0.0));
    SHARED_ROOM.set(Some(Room::default()));
    let result = work();
    SHARED_WORK.set(None);
    SHARED_ROOM.set(None);
    result
}

pub(super) fn shared_room() -> Option<Room> {
    SHARED_ROOM.with_borrow(|room| room.as_ref().map(Room::beside))
}

pub(super) fn book_faces(faces: usize) {
    book((faces + 4) as f64 * WORK_PER_FACE);
}

fn book(work: f64) {
    SHARED_WORK.set(SHARED_WORK.get().map(|so_far| so_far + work));
}

/// The making of one die, and what it may cost.
pub(in crate::dice) struct Job {
    /// What the user wrote, for an error.
    call: String,
    /// What it was called on: a die or a pool.
    subject: &'static str,
    kind: Kind,
    work: Cell<f64>,
    room: Room,
    /// The bytes that it keeps until it ends.
    held: Cell<f64>,
}

impl Drop for Job {
    fn drop(&mut self) {
        book(self.work.get());
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// A die that is made from no other, so that `patiently` can't come before it.
    First,
    Usual,
    Patient {
        spare_bytes: f64,
    },
}

fn spare_bytes() -> f64 {
    free_bytes() as f64 / 2.0
}

fn work_of(products: f64, bits: f64, other_bits: f64) -> f64 {
    products * (60.0 + (1.0 + bits / 64.0) * (2.0 + other_bits / 64.0))
}

impl Job {
    pub fn new(call: String, is_patient: bool) -> Job {
        Job::on("die", call, is_patient)
    }

    pub fn on(subject: &'static str, call: String, is_patient: bool) -> Job {
        let kind = if is_patient { Kind::Patient { spare_bytes: spare_bytes() } } else { Kind::Usual };
        Job::of_kind(kind, subject, call)
    }

    pub fn first(call: String) -> Job {
        Job::of_kind(Kind::First, "die", call)
    }

    fn of_kind(kind: Kind, subject: &'static str, call: String) -> Job {
        Job { call, subject, kind, work: Cell::new(0.0), room: shared_room().unwrap_or_default(), held: Cell::new(0.0) }
    }

    /// Counts memory that is kept until the job ends.
    pub fn hold(&self, bytes: f64) {
        self.held.set(self.held.get() + bytes);
    }

    /// Refuses a die of so many faces, with weights of so many bits, before it is made.
    pub fn require_room(&self, faces: f64, bits: f64) -> Result<()> {
        self.require_room_and(faces, bits, 0.0)
    }

    /// The same, if the work takes so many bytes besides.
    pub fn require_room_and(&self, faces: f64, bits: f64, more_bytes: f64) -> Result<()> {
        // A die keeps each weight and a running total. Multiplying takes room for a dozen or so more numbers.
        let own = faces * BYTES_PER_FACE + 2.0 * (faces + 16.0) * digit_bytes(bits) + more_bytes + self.held.get();
        let bytes = own + self.room.taken_by_others();
        let peak = PATIENT_MARGIN * bytes;
        let accept = || {
            self.room.resize(own);
            Ok(())
        };
        let limit = match self.kind {
            Kind::Patient { spare_bytes } if peak <= spare_bytes && faces < u32::MAX.into() => return accept(),
            Kind::Patient { spare_bytes } => {
                format!("{} MB, which is all that this machine can spare", commas((spare_bytes / 1e6) as u64))
            }
            _ if faces > MOST_FACES => format!("{} faces", commas(MOST_FACES)),
            _ if bytes > MOST_BYTES => format!("{} MB of memory", MOST_BYTES / 1e6),
            _ if bits > MOST_BITS => "a million bits for any one of its exact chances".to_string(),
            _ => return accept(),
        };
        Err(self.too_large(&limit, peak <= spare_bytes()))
    }

    /// Refuses so many multiplications of two weights of these sizes.
    pub fn require_time(&self, products: f64, bits: f64, other_bits: f64) -> Result<()> {
        self.require_work(work_of(products, bits, other_bits))
    }

    /// The same, on top of what the job has done so far.
    pub fn spend(&self, products: f64, bits: f64, other_bits: f64) -> Result<()> {
        self.require_work(self.work.get() + work_of(products, bits, other_bits))
    }

    fn require_work(&self, work: f64) -> Result<()> {
        self.work.set(self.work.get().max(work));
        match work + SHARED_WORK.get().unwrap_or(0.0) {
            work if work > PATIENT_WORK => {
                Err(self.too_large("a few seconds' work, and even patiently would take over a day", false))
            }
            work if work > MOST_WORK && !matches!(self.kind, Kind::Patient { .. }) => {
                Err(self.too_large("a few seconds' work", true))
            }
            _ => Ok(()),
        }
    }

    fn too_large(&self, limit: &str, may_fit_patiently: bool) -> Error {
        let Job { call, subject, .. } = self;
        let estimate = "Use fewer dice, or for an estimate throw them in an experiment(|dice| …) and simulate that";
        let advice = match self.kind {
            Kind::First => "Use fewer faces. Within a game's rules, dice.roll(…) takes a range of any size".to_string(),
            Kind::Usual if may_fit_patiently => {
                format!("{estimate}. To lift the limit, put .patiently() before the call: {subject}.patiently().{call}")
            }
            _ => estimate.to_string(),
        };
        Error::at_a_limit(format!("{call} goes past a {subject}'s limit of {limit}. {advice}"))
    }
}
