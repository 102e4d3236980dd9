//! The courses that come with Carom, and the way from one lesson to the next.

use std::sync::LazyLock;

use super::Lab;
use crate::documents::{Document, OpenDocument};
use crate::level::lesson::{ItemKind, Lesson};
use crate::words::Words;

macro_rules! courses {
    ($($course:literal: $($name:literal),*;)*) => {
        /// Each names a folder of `lessons/`.
        pub(crate) const COURSES: &[&str] = &[$($course),*];
        pub(super) const SHIPPED: &[(&str, &str, &str)] = &[$($(
            ($course, $name, include_str!(concat!("../../lessons/", $course, "/", $name, ".lesson.ron"))),
        )*)*];
    };
}

courses! {
    "light": "law", "turning-mirror", "plane-image", "field-of-view", "periscope", "two-mirrors", "corner-reflector",
        "smooth-and-rough", "concave-and-convex", "mirror-equation", "parabola", "whispering-gallery", "shortest-path";
    "bouncing": "velocity-parts", "bank-shot", "bounce-height", "momentum", "pi", "chaos";
    "games": "facets", "steering", "clamp", "arcade-rule", "tunnelling", "layers", "clean-up";
}

pub(crate) struct Shipped {
    pub course: &'static str,
    /// In its course, from 1.
    pub number: usize,
    pub name: &'static str,
    lesson: Lesson,
}

pub(crate) fn shipped_lessons() -> &'static [Shipped] {
    static LESSONS: LazyLock<Vec<Shipped>> = LazyLock::new(|| {
        let read =
            |(place, &(course, name, text)): (usize, &(&'static str, &'static str, &str))| {
                let number = SHIPPED[..=place].iter().filter(|other| other.0 == course).count();
                Some(Shipped { course, number, name, lesson: Lesson::from_ron(text).ok()? })
            };
        SHIPPED.iter().enumerate().filter_map(read).collect()
    });
    &LESSONS
}

impl Shipped {
    fn translated(&self, part: &str, english: &str, words: &Words) -> String {
        words.find(&format!("lesson-{}-{part}", self.name), &[]).unwrap_or_else(|| english.into())
    }

    pub fn title(&self, words: &Words) -> String {
        self.translated("title", &self.lesson.title, words)
    }

    pub fn ages(&self) -> Option<(u32, u32)> {
        self.lesson.ages
    }

    pub fn lesson(&self, words: &Words) -> Lesson {
        let mut lesson = self.lesson.clone();
        (lesson.title, lesson.aim) =
            (self.title(words), self.translated("aim", &lesson.aim, words));
        lesson.language = words.code().into();
        for (step, number) in lesson.steps.iter_mut().zip(1..) {
            for (part, text) in [
                ("text", &mut step.text),
                ("question", &mut step.question),
                ("answer", &mut step.answer),
            ] {
                *text = self.translated(&format!("{number}-{part}"), text, words);
            }
            for item in step.apparatus.iter_mut().flatten() {
                if let ItemKind::Label(text) = &mut item.kind {
                    *text = words.phrase("label", text);
                }
            }
        }
        lesson
    }
}

impl Lab {
    /// On the first lesson.
    pub fn opening(words: &Words) -> Self {
        let first = shipped_lessons().first().map(|first| first.lesson(words));
        Self::new(Document::new(first.unwrap_or_default()), words)
    }

    /// The lesson's place among the shipped ones, if it is one of them and not a copy that was handed out.
    pub fn shipped_place(&self) -> Option<usize> {
        let is_this = |shipped: &Shipped| shipped.title(&self.words) == self.lesson().title;
        shipped_lessons()
            .iter()
            .position(is_this)
            .filter(|_| self.document.file().is_none() && !self.is_for_pupils())
    }

    pub fn next_lesson(&self) -> Option<&'static Shipped> {
        shipped_lessons().get(self.shipped_place()? + 1)
    }

    pub fn previous_lesson(&self) -> Option<&'static Shipped> {
        shipped_lessons().get(self.shipped_place()?.checked_sub(1)?)
    }

    /// A shipped lesson that has not been edited is translated too.
    pub fn speak(&mut self, words: &Words) {
        let shipped = self
            .shipped_place()
            .filter(|place| shipped_lessons()[*place].lesson(&self.words) == *self.lesson());
        self.words = words.clone();
        if let Some(shipped) = shipped {
            let place = self.place();
            self.document = Document::new(shipped_lessons()[shipped].lesson(words));
            self.go_to(place);
        }
    }
}
