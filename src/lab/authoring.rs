//! A teacher's changes to a lesson, and their undoing.

use super::Lab;
use crate::editor::saving::Sighting;
use crate::level::lesson::{Lesson, LessonStep};
use crate::level::{Block, Kind, Point, Shape};
use crate::wording::unused_name;

pub(super) struct History {
    states: Vec<Lesson>,
    current: usize,
}

impl History {
    pub fn new(lesson: &Lesson) -> Self {
        Self { states: vec![lesson.clone()], current: 0 }
    }

    pub fn commit(&mut self, lesson: &Lesson) {
        if self.states[self.current] != *lesson {
            self.current += 1;
            self.states.splice(self.current.., [lesson.clone()]);
        }
    }
}

impl Lab {
    pub fn has_unsaved_changes(&self) -> bool {
        self.lesson != self.saved
    }

    /// `lesson` is what was written, which may be older than what is open by now.
    pub fn mark_saved(&mut self, lesson: Lesson, file: Sighting) {
        (self.saved, self.file) = (lesson, Some(file));
    }

    /// Becomes what its file now holds, at the same step, as a change that can be undone.
    pub fn reload(&mut self, lesson: Lesson, file: Sighting) {
        self.commit();
        self.lesson = lesson.clone();
        self.mark_saved(lesson, file);
        self.go_to(self.place);
        self.commit();
    }

    /// For when no file holds any state of it.
    pub fn mark_unsaved(&mut self) {
        self.saved.steps.clear();
    }

    /// Editing starts from what is on show, so that a scene which has been set up can be kept.
    pub fn set_editing(&mut self, is_editing: bool) {
        self.is_editing = is_editing;
        if is_editing {
            self.keep_step(*self.scene() != super::as_sandbox(self.lesson.scene_of(self.place)));
        }
    }

    /// A step gets a scene of its own once its scene is changed. Later steps that have none follow it.
    pub(super) fn keep_step(&mut self, with_scene: bool) {
        let old = &mut self.lesson.steps[self.place];
        let scene = if with_scene { self.step.scene.clone() } else { old.scene.take() };
        *old = LessonStep { scene, ..self.step.clone() };
    }

    pub fn rename(&mut self, title: String) {
        self.lesson.title = title;
    }

    pub fn add_step(&mut self) {
        if !self.lesson.is_full() {
            let LessonStep { seconds, bounces, .. } = self.step;
            self.lesson
                .steps
                .insert(self.place + 1, LessonStep { seconds, bounces, ..LessonStep::default() });
            self.go_to(self.place + 1);
        }
    }

    pub fn remove_step(&mut self) {
        if self.lesson.steps.len() > 1 {
            let scene = self.lesson.steps.remove(self.place).scene;
            if let Some(next) = self.lesson.steps.get_mut(self.place) {
                next.scene = next.scene.take().or(scene);
            }
            self.go_to(self.place);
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

    /// Whether there is a state of the lesson that many changes on, or back.
    pub fn can_travel(&self, steps: isize) -> bool {
        self.history
            .current
            .checked_add_signed(steps)
            .is_some_and(|place| place < self.history.states.len())
    }

    pub fn travel(&mut self, steps: isize) {
        self.commit();
        if self.can_travel(steps) {
            self.history.current = self.history.current.saturating_add_signed(steps);
            self.lesson = self.history.states[self.history.current].clone();
            self.go_to(self.place);
        }
    }
}
