//! Checking a lesson, and writing it.

use super::{
    Aid, Audience, Contrast, Control, Item, ItemKind, Lesson, LessonStep, MOST_BOUNCES,
    MOST_COLUMNS, MOST_STEPS, MOST_STOPS, Measure, SECONDS,
};
use crate::level::file::read::{self, Stored};
use crate::level::file::version::{Version, Versioned, unless_new};
use crate::level::file::write::{Layout, ToRon, Writer, changed_fields, records};
use crate::level::validate::{self, Checked, Fault, Within};
use crate::level::{Error, Level};

impl Lesson {
    pub fn from_ron(text: &str) -> Result<Self, Error> {
        read::from_ron::<Self>(text)
    }

    #[cfg(test)]
    pub fn to_ron(&self) -> String {
        crate::level::file::write::to_ron(self)
    }
}

impl Versioned for LessonStep {
    fn fits_version_1(&self) -> Checked {
        let is_new = |aid: &Aid| match aid {
            Aid::Predict
            | Aid::Parts
            | Aid::Fan
            | Aid::Unfold
            | Aid::Protractor
            | Aid::Ruler
            | Aid::Census => false,
            Aid::HideNumbers
            | Aid::HideAngles
            | Aid::Foci
            | Aid::FieldOfView
            | Aid::Magnifier
            | Aid::AsBall => true,
        };
        unless_new(self.bounces > 100).within("bounces")?;
        unless_new(self.to_last_bounce).within("to_last_bounce")?;
        unless_new(self.aids.iter().any(is_new)).within("aids")?;
        unless_new(self.control.is_some()).within("control")?;
        unless_new(self.columns.is_some()).within("columns")?;
        unless_new(self.apparatus.is_some()).within("apparatus")?;
        self.scene.iter().try_for_each(Level::fits_version_1).within("scene")
    }
}

impl Versioned for Lesson {
    fn fits_version_1(&self) -> Checked {
        unless_new(!self.aim.is_empty()).within("aim")?;
        unless_new(self.ages.is_some()).within("ages")?;
        unless_new(!self.language.is_empty()).within("language")?;
        unless_new(self.audience != Audience::Teacher).within("audience")?;
        validate::each(&self.steps, LessonStep::fits_version_1).within("steps")
    }
}

impl Control {
    fn check(&self) -> Checked {
        validate::require(self.sets.span().is_some(), || {
            format!("{:?} is a result, and cannot be set", self.sets)
        })
        .within("sets")?;
        validate::count(self.stops.len(), 0..=MOST_STOPS, "stops")
            .and(validate::each(&self.stops, |stop| validate::number(*stop, -1e6..=1e6)))
            .within("stops")
    }
}

impl LessonStep {
    pub fn check(&self) -> Checked {
        validate::number(self.seconds, SECONDS).within("seconds")?;
        validate::number(self.bounces, 1.0..=MOST_BOUNCES.into()).within("bounces")?;
        if let Some(Contrast::Tilt(degrees)) = self.compare {
            validate::number(degrees, -180.0..=180.0).within("compare")?;
        }
        self.control.iter().try_for_each(Control::check).within("control")?;
        validate::count(self.columns().len(), 0..=MOST_COLUMNS, "columns").within("columns")?;
        self.apparatus.iter().try_for_each(|items| Item::check_all(items)).within("apparatus")
    }
}

impl Item {
    pub fn check_all(items: &[Self]) -> Checked {
        validate::count(items.len(), 0..=Self::MOST, "items")
            .and(validate::each(items, Self::check))
    }
}

impl Stored for Lesson {
    type Checked = Self;
    const TAG: &'static str = "Lesson";

    fn check(self) -> Result<Self, Fault> {
        validate::count(self.steps.len(), 1..=MOST_STEPS, "steps").within("steps")?;
        validate::each(&self.steps, LessonStep::check).within("steps")?;
        self.version.require_for(&self)?;
        let ages = self.ages.iter().flat_map(|&(least, most)| [least, most]);
        ages.into_iter().try_for_each(|age| validate::number(age, 1.0..=99.0)).within("ages")?;
        Ok(Self { version: Version::FIRST, ..self })
    }
}

records! {
    Lines LessonStep: text, question, answer, seconds, bounces, to_last_bounce, aids, compare, control, columns, apparatus, scene;
    OneLine Item: kind, at, angle, length;
    OneLine Control: sets, stops;
}

macro_rules! variants {
    ($($type:ty),*) => {$(
        impl ToRon for $type {
            fn write(&self, out: &mut Writer) {
                out.variant(self);
            }
        }
    )*};
}
variants!(Aid, Audience, Contrast, ItemKind, Measure);

impl ToRon for Lesson {
    fn write(&self, out: &mut Writer) {
        let Self { version: _, title, aim, ages, language, audience, steps } = self;
        out.file("Lesson", Version::of(self), |out| {
            out.field("title", title);
            (!aim.is_empty()).then(|| out.field("aim", aim));
            ages.is_some().then(|| out.field("ages", ages));
            (!language.is_empty()).then(|| out.field("language", language));
            (*audience != Audience::Teacher).then(|| out.field("audience", audience));
            out.field("steps", steps);
        });
    }
}
