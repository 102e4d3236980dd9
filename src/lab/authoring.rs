//! A teacher's changes to a lesson, and their undoing.

use super::Lab;
use crate::documents::Document;
use crate::level::lesson::{Lesson, LessonStep};
use crate::level::{Block, Kind, Point, Shape};
use crate::wording::unused_name;

impl Lab {
    /// Every change to the lesson itself comes through here.
    fn edit_lesson(&mut self, change: impl FnOnce(&mut Lesson)) {
        let mut lesson = self.lesson().clone();
        change(&mut lesson);
        if lesson != *self.lesson() {
            self.document.change("Edit the lesson", lesson, self.place());
        }
    }

    /// Editing starts from what is on show, so that a scene which has been set up can be kept.
    pub fn set_editing(&mut self, is_editing: bool) {
        self.is_editing = is_editing;
        if is_editing {
            self.keep_step(
                *self.scene() != super::as_sandbox(self.lesson().scene_of(self.place())),
            );
        }
    }

    /// A step gets a scene of its own once its scene is changed. Later steps that have none follow it.
    pub(super) fn keep_step(&mut self, with_scene: bool) {
        let (place, shown) = (self.place(), self.step.clone());
        self.edit_lesson(|lesson| {
            let old = &mut lesson.steps[place];
            *old = if with_scene { shown } else { LessonStep { scene: old.scene.take(), ..shown } };
        });
    }

    pub fn rename(&mut self, title: String) {
        self.edit_lesson(|lesson| lesson.title = title);
    }

    pub fn add_step(&mut self) {
        if !self.lesson().is_full() {
            let (place, LessonStep { seconds, bounces, .. }) =
                (self.place() + 1, self.step.clone());
            self.edit_lesson(|lesson| {
                lesson.steps.insert(place, LessonStep { seconds, bounces, ..LessonStep::default() })
            });
            self.go_to(place);
        }
    }

    pub fn remove_step(&mut self) {
        let place = self.place();
        if self.lesson().steps.len() > 1 {
            self.edit_lesson(|lesson| {
                let scene = lesson.steps.remove(place).scene;
                if let Some(next) = lesson.steps.get_mut(place) {
                    next.scene = next.scene.take().or(scene);
                }
            });
            self.go_to(place);
        }
    }

    /// In the middle of the field.
    pub fn add_mirror(&mut self, shape: Shape) {
        let mut added = None;
        self.change(|_, scene| {
            let known = scene
                .kinds
                .iter()
                .find(|(_, kind)| kind.is_indestructible() && kind.layer == Kind::default().layer);
            let name = known.map_or_else(
                || unused_name("mirror", |name| scene.kinds.get(name).is_some()),
                |(name, _)| name.into(),
            );
            if scene.kinds.get(&name).is_none() {
                scene.kinds.insert(&name, Kind { breakable: false, ..Kind::default() });
            }
            added = Some(scene.blocks.push(Block {
                shape,
                ..Block::new(name, Point::of(scene.field.bounds().centre()))
            }));
        });
        self.mirror = added;
    }

    pub fn remove_mirror(&mut self) {
        self.mirror
            .take()
            .into_iter()
            .for_each(|id| self.change(|_, scene| drop(scene.blocks.remove(id))));
    }

    pub fn undo(&mut self) {
        self.travel(Document::undo);
    }

    pub fn redo(&mut self) {
        self.travel(Document::redo);
    }

    /// The step that is on show stays so.
    fn travel(&mut self, through_history: fn(&mut Document<Lesson>)) {
        let place = self.place();
        self.commit();
        through_history(&mut self.document);
        self.go_to(place);
    }
}
