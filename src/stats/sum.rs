/// A running total that keeps what rounding drops, so that a million small terms add up to full precision.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sum {
    total: f64,
    dropped: f64,
}

impl Sum {
    #[inline]
    pub fn add(&mut self, term: f64) {
        let total = self.total + term;
        let kept = total - self.total;
        self.dropped += (self.total - (total - kept)) + (term - kept);
        self.total = total;
    }

    #[inline]
    pub fn value(self) -> f64 {
        self.total + self.dropped
    }

    pub fn of(terms: impl IntoIterator<Item = f64>) -> f64 {
        let mut sum = Sum::default();
        for term in terms {
            sum.add(term);
        }
        sum.value()
    }
}

impl From<f64> for Sum {
    #[inline]
    fn from(total: f64) -> Sum {
        Sum { total, dropped: 0.0 }
    }
}
