use std::borrow::Cow;
use std::ops::RangeInclusive;

use crate::level::limits;

/// What a number means, and so how it is shown and changed.
#[derive(Clone, Debug)]
pub(in crate::ui) struct Quantity {
    pub unit: Cow<'static, str>,
    /// What the slider covers.
    pub usual: RangeInclusive<f64>,
    /// What can be typed.
    pub allowed: RangeInclusive<f64>,
    /// What the slider moves in.
    pub step: f64,
}

impl Quantity {
    pub const fn new(
        unit: &'static str,
        usual: RangeInclusive<f64>,
        allowed: RangeInclusive<f64>,
        step: f64,
    ) -> Self {
        Self { unit: Cow::Borrowed(unit), usual, allowed, step }
    }

    /// One that can be typed no further than its slider goes.
    pub fn within(unit: &'static str, range: RangeInclusive<f64>, step: f64) -> Self {
        Self::new(unit, range.clone(), range, step)
    }

    pub const fn length(most: f64) -> Self {
        Self::new(" u", 0.1..=most, limits::LENGTH, 0.05)
    }

    pub const fn place(usual: RangeInclusive<f64>) -> Self {
        Self::new(" u", usual, limits::COORDINATE, 0.05)
    }

    pub const fn speed(most: f64) -> Self {
        Self::new(" u/s", 1.0..=most, limits::SPEED, 0.5)
    }

    pub const fn seconds(most: f64) -> Self {
        Self::new(" s", 0.5..=most, limits::SECONDS, 0.5)
    }

    /// Its unit, unless that is a remark.
    pub(super) fn plain_unit(&self) -> &'static str {
        if let Cow::Borrowed(unit) = self.unit { unit } else { "" }
    }

    /// With a remark in place of a unit.
    pub fn noted(self, remark: String) -> Self {
        Self { unit: format!(" · {remark}").into(), ..self }
    }

    pub const ANGLE: Self = Self::new("°", -180.0..=180.0, limits::ANGLE, 1.0);
    pub const TURN_RATE: Self = Self::new("°/s", -360.0..=360.0, limits::ANGLE, 5.0);
    pub const SHARE: Self = Self::new("×", 0.0..=1.0, 0.0..=1.0, 0.01);
    pub const POINTS: Self = Self::new(" pts", 0.0..=1000.0, limits::POINTS, 10.0);
    pub const WEIGHT: Self = Self::new("", 0.0..=10.0, 0.0..=1e9, 0.5);
}
