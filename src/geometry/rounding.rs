//! Rounding for numbers that go into files.

/// Rounds what the mouse or arithmetic has made, so that files hold short numbers.
pub(crate) fn tidy(number: f64) -> f64 {
    (number * 1e4).round() / 1e4 + 0.0
}
