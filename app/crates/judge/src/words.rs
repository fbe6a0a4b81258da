//! A printed line as a list of words.

/// In lower case. A number is a word of its own, so "12s" is two.
pub(crate) fn words_of(line: &str) -> Vec<String> {
    let letters: Vec<char> = line.to_lowercase().chars().collect();
    let kind = |letter: &char| (letter.is_alphabetic(), letter.is_ascii_digit());
    let runs = letters.chunk_by(|a, b| kind(a) == kind(b));
    runs.filter(|run| kind(&run[0]) != (false, false)).map(String::from_iter).collect()
}

pub(crate) fn number(word: &str) -> Option<i64> {
    word.parse().ok()
}

/// What lines have in common if they differ only in their numbers.
pub(crate) fn pattern_of(line: &str) -> String {
    line.chars().filter(|letter| letter.is_alphabetic()).collect()
}

/// Whether the words before a claim deny it. "t" is the end of "didn't".
pub(crate) fn is_denied(before: &[&str]) -> bool {
    let denials = ["not", "t", "never", "cannot", "failed", "fails", "unable", "without", "before", "almost", "nearly"];
    before.last() == Some(&"no") || before.iter().rev().take(3).any(|word| denials.contains(word))
}
