use crate::text;

/// The name of a quantity in tables, charts and CSV, and whether it is money.
///
/// Plain text works wherever a label is asked for; [`Label::money`] gives amounts such as `$250,000`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    pub(crate) name: String,
    pub(crate) is_money: bool,
}

impl Label {
    /// A label for plain numbers or names.
    pub fn new(name: impl Into<String>) -> Label {
        Label { name: name.into(), is_money: false }
    }

    /// A label for amounts in dollars.
    pub fn money(name: impl Into<String>) -> Label {
        Label { name: name.into(), is_money: true }
    }

    pub(crate) fn whole(&self, value: i128) -> String {
        if self.is_money { text::dollars(value) } else { text::commas(value) }
    }

    pub(crate) fn amount(&self, value: f64) -> String {
        if !self.is_money || !value.is_finite() {
            return text::number(value);
        }
        let has_cents = value.abs() < 1000.0 && value.fract() != 0.0;
        self.to_places(value, if has_cents { 2 } else { 0 })
    }

    pub(crate) fn to_places(&self, value: f64, places: usize) -> String {
        let digits = text::decimals(value, places);
        if self.is_money { text::with_dollar_sign(&digits) } else { digits }
    }
}

impl From<&str> for Label {
    fn from(name: &str) -> Label {
        Label::new(name)
    }
}

impl From<String> for Label {
    fn from(name: String) -> Label {
        Label::new(name)
    }
}
