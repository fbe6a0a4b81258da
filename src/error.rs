use std::fmt;

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// What went wrong, in a sentence that names the value at fault.
///
/// The wording is for people and may improve between releases.
///
/// ```
/// # use impish::prelude::*;
/// let error = Strife::college().die(0).play().unwrap_err();
/// assert_eq!(error.to_string(), "die is 0, but a die needs at least 1 side");
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Error {
    message: String,
}

impl Error {
    /// An error of your own, for [`Game::check`](crate::Game::check).
    pub fn new(message: impl Into<String>) -> Error {
        Error { message: message.into() }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

// `?` in `main` and `unwrap` print the Debug form, so it is the same sentence.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

/// Returns an [`Error`] with a formatted message unless the condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::error::Error::new(format!($($message)+)));
        }
    };
}
pub(crate) use require;
