//! The lessons that come with Carom, and the way from one to the next.

use super::Lab;
use crate::documents::{Document, OpenDocument};
use crate::level::lesson::{Lesson, plain_scene};

macro_rules! shipped {
    ($($name:literal),*) => {
        [$(include_str!(concat!("../../lessons/", $name, ".lesson.ron"))),*]
    };
}

pub(super) const SHIPPED: [&str; 12] = shipped![
    "equal-angles",
    "tilt-the-mirror",
    "corner-reflector",
    "bank-shot",
    "facets",
    "steering",
    "clamp",
    "arcade-rule",
    "tunnelling",
    "layers",
    "clean-up",
    "chaos"
];

pub(crate) fn shipped_lessons() -> &'static [Lesson] {
    static LESSONS: std::sync::LazyLock<Vec<Lesson>> = std::sync::LazyLock::new(|| {
        SHIPPED.iter().filter_map(|text| Lesson::from_ron(text).ok()).collect()
    });
    &LESSONS
}

impl Default for Lab {
    fn default() -> Self {
        let first = shipped_lessons().first().cloned();
        Self::new(Document::new(first.unwrap_or_else(|| Lesson::of_scene("", plain_scene()))))
    }
}

impl Lab {
    /// The lesson's place among the shipped ones, if it is one of them.
    pub fn shipped_place(&self) -> Option<usize> {
        let is_this =
            |lesson: &Lesson| self.document.file().is_none() && lesson.title == self.lesson().title;
        shipped_lessons().iter().position(is_this)
    }

    pub fn next_lesson(&self) -> Option<&'static Lesson> {
        shipped_lessons().get(self.shipped_place()? + 1)
    }

    pub fn previous_lesson(&self) -> Option<&'static Lesson> {
        shipped_lessons().get(self.shipped_place()?.checked_sub(1)?)
    }
}
