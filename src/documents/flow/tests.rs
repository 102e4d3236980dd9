//! The state machine by itself: no window, no disk and no threads.

use std::sync::Arc;

use super::Answer::{Cancel, Discard, Proceed};
use super::*;
use crate::documents::{Document, OpenDocument};
use crate::host::Platform;
use crate::host::memory::MemoryStorage;
use crate::level::Level;
use crate::level::lesson::{Lesson, plain_scene};

const LEVEL: &str = "a.level.ron";
const LESSON: &str = "a.lesson.ron";

fn level_named(name: &str) -> String {
    format!("Level(version: 1, name: {name:?})")
}

fn lesson_titled(title: &str) -> String {
    format!("Lesson(version: 1, title: {title:?}, steps: [(), ()])")
}

/// All that a window is to the flow.
struct Window {
    flow: FileFlow,
    storage: Arc<MemoryStorage>,
    pack: Document,
    lesson: Document<Lesson>,
    is_closed: bool,
}

impl Window {
    fn blank(storage: Arc<MemoryStorage>, platform: Platform) -> Self {
        Self {
            flow: FileFlow::new(&Host { platform, ..Host::on(storage.clone()) }),
            pack: Document::of_level(Level::default()),
            lesson: Document::new(Lesson::of_scene("", plain_scene())),
            is_closed: false,
            storage,
        }
    }

    fn new() -> Self {
        Self::on(Platform::Desktop)
    }

    /// With a level and a lesson open, each from a file in which it is called "First".
    fn on(platform: Platform) -> Self {
        let mut window = Self::blank(Arc::default(), platform);
        for (name, text) in [(LEVEL, level_named("First")), (LESSON, lesson_titled("First"))] {
            window.flow.request(Intent::Open(window.storage.put(name, text)));
            window.settle();
        }
        window
    }

    fn with_desk<R>(&mut self, act: impl FnOnce(&mut FileFlow, &mut Desk) -> R) -> R {
        let mut desk = Desk {
            pack: &mut self.pack,
            lesson: &mut self.lesson,
            recent_file: None,
            is_covered: false,
            takes_guesses: false,
            can_reload_lesson: true,
        };
        act(&mut self.flow, &mut desk)
    }

    /// Goes as far as it can with no job done.
    fn frame(&mut self) {
        while let Some(change) = self.with_desk(FileFlow::next_change) {
            if let Change::Pack(pack) = change {
                self.pack = pack.document;
            } else if let Change::Lesson(lesson) = change {
                self.lesson = *lesson;
            } else {
                self.is_closed |= matches!(change, Change::Close);
            }
        }
    }

    fn settle(&mut self) {
        self.frame();
        while self.flow.is_busy() {
            self.flow.host.finish_jobs();
            self.frame();
        }
    }

    fn rename(&mut self, subject: Subject, name: &str) {
        match subject {
            Subject::Pack => self.pack.edit("Rename", |level| level.name = name.into()).unwrap(),
            Subject::Lesson => {
                let mut lesson = self.lesson.content().clone();
                lesson.title = name.into();
                self.lesson.change("Rename", lesson, 0);
            }
        }
    }

    fn question(&self) -> String {
        self.flow.question().map(|prompt| prompt.title).unwrap_or_default()
    }

    fn answer(&mut self, answer: Answer) {
        self.with_desk(|flow, desk| flow.answer(answer, desk));
    }

    fn choose(&mut self, name: &str) {
        assert!(self.flow.file_request().is_some());
        self.with_desk(|flow, desk| flow.answer_file_request(vec![name.into()], desk));
    }

    fn has_saved(&self, name: &str, title: &str) -> bool {
        self.storage.text(name).contains(&format!("{title:?}"))
    }
}

#[test]
fn quitting_asks_about_each_unsaved_document_and_any_cancel_keeps_the_window() {
    for first in [Proceed, Discard, Cancel] {
        for second in [Proceed, Discard, Cancel] {
            let mut window = Window::new();
            Subject::ALL.into_iter().for_each(|subject| window.rename(subject, "Mine"));
            window.flow.request(Intent::Quit);
            window.settle();
            assert_eq!(window.question(), "Save your changes to a.level.ron?");
            window.answer(first);
            window.settle();
            if first != Cancel {
                assert_eq!(window.question(), "Save your changes to a.lesson.ron?");
                window.answer(second);
                window.settle();
            }
            assert_eq!(
                (
                    window.has_saved(LEVEL, "Mine"),
                    window.has_saved(LESSON, "Mine"),
                    window.is_closed,
                    window.question().as_str()
                ),
                (
                    first == Proceed,
                    first != Cancel && second == Proceed,
                    first != Cancel && second != Cancel,
                    ""
                ),
                "{first:?}, {second:?}"
            );
        }
    }
}

#[test]
fn a_quit_is_given_up_when_its_save_fails_and_no_other_file_is_chosen() {
    let mut window = Window::new();
    window.rename(Subject::Pack, "Mine");
    window.storage.make_read_only(LEVEL);
    window.flow.request(Intent::Quit);
    for expected in ["Save your changes to a.level.ron?", "a.level.ron was not saved"] {
        window.settle();
        assert_eq!(window.question(), expected);
        window.answer(Proceed);
    }
    window.with_desk(|flow, desk| flow.answer_file_request(Vec::new(), desk));
    window.settle();
    assert!(!window.is_closed && window.pack.has_unsaved_changes());
}

#[test]
fn an_edit_made_while_saving_stays_unsaved_and_is_asked_about_again() {
    let mut window = Window::new();
    window.rename(Subject::Pack, "Mine");
    window.flow.request(Intent::Quit);
    window.frame();
    window.answer(Proceed);
    window.rename(Subject::Pack, "Later");
    window.settle();
    assert!(window.has_saved(LEVEL, "Mine") && !window.is_closed);
    assert_eq!(window.question(), "Save your changes to a.level.ron?");
}

#[test]
fn a_save_that_had_to_wait_never_writes_the_next_document() {
    let blank = Intent::Pack(Document::of_level(Level::default()).into());
    let lesson = Intent::Lesson(Document::new(Lesson::of_scene("Next", plain_scene())).into());
    for (subject, file, next) in [
        (Subject::Pack, LEVEL, blank),
        (Subject::Pack, LEVEL, Intent::Open("b.level.ron".into())),
        (Subject::Lesson, LESSON, lesson),
    ] {
        let mut window = Window::new();
        window.storage.put("b.level.ron", level_named("Next"));
        window.rename(subject, "Mine");
        window.flow.request(next);
        window.frame();
        window.answer(Proceed);
        window.flow.save(subject);
        window.settle();
        assert!(window.has_saved(file, "Mine") && window.flow.file_request().is_none());
        assert_eq!(window.storage.text("b.level.ron"), level_named("Next"));
        let name = window.with_desk(|_, desk| desk.document(subject).name());
        assert_ne!(name, file);
    }
}

#[test]
fn a_save_that_had_to_wait_asks_about_a_change_made_meanwhile() {
    for (subject, file, theirs) in [
        (Subject::Pack, LEVEL, level_named("Theirs")),
        (Subject::Lesson, LESSON, lesson_titled("Theirs")),
    ] {
        let mut window = Window::new();
        window.rename(subject, "Mine");
        window.flow.save(subject);
        window.frame();
        window.storage.put(file, &theirs);
        window.settle();
        assert_eq!(window.storage.text(file), theirs);
        assert_eq!(window.question(), format!("Another program has changed {file}"));
    }
}

#[test]
fn a_save_that_waited_for_save_as_goes_to_the_new_file() {
    let mut window = Window::new();
    window.rename(Subject::Pack, "Mine");
    window.flow.choose(Purpose::Save(Payload::Document(Subject::Pack, None)));
    window.frame();
    window.choose("b");
    window.rename(Subject::Pack, "Later");
    window.flow.save(Subject::Pack);
    window.settle();
    assert!(window.has_saved(LEVEL, "First") && window.has_saved("b.level.ron", "Later"));
}

#[test]
fn the_pack_and_the_lesson_are_both_saved_when_one_has_to_wait() {
    let mut window = Window::new();
    for subject in Subject::ALL {
        window.rename(subject, "Mine");
        window.flow.save(subject);
    }
    assert!(!window.with_desk(|flow, desk| flow.may_close(desk)));
    window.settle();
    assert!(window.has_saved(LEVEL, "Mine") && window.has_saved(LESSON, "Mine"));
    assert!(window.with_desk(|flow, desk| flow.may_close(desk)));
}

#[test]
fn a_lesson_that_is_too_large_to_open_is_not_saved_over_its_file() {
    let mut window = Window::new();
    let mut lesson = window.lesson.content().clone();
    lesson.steps[1].answer = "a".repeat(64 << 20);
    window.lesson.change("Answer", lesson, 1);
    window.flow.save(Subject::Lesson);
    window.settle();
    let lines = window.flow.question().unwrap().lines;
    assert!(lines[0].contains("larger than 64 MiB, which is more than Carom opens"));
    assert_eq!(window.storage.text(LESSON), lesson_titled("First"));
}

#[test]
fn one_unreadable_file_does_not_stop_the_import_of_the_others() {
    let mut window = Window::new();
    let paths =
        vec![window.storage.put("1.txt", "xxxx\nx..x"), window.storage.put("2.tmx", "<map")];
    window.flow.choose(Purpose::Import(Aim::Import));
    window.frame();
    window.with_desk(|flow, desk| flow.answer_file_request(paths, desk));
    window.flow.host.finish_jobs();
    let change = window.with_desk(FileFlow::next_change);
    assert!(matches!(change, Some(Change::ShowImport(files, _)) if files.len() == 1));
    assert_eq!(window.question(), "1 of 2 files cannot be read");
}

/// A tab of the site that has just been loaded, after `before` was closed with nothing asked.
fn reloaded(mut before: Window) -> Window {
    before.with_desk(FileFlow::keep_copies_now);
    let storage = before.storage.clone();
    drop(before);
    let mut window = Window::blank(storage, Platform::Site);
    window.flow.resume(None);
    window.settle();
    window
}

#[test]
fn a_reloaded_site_goes_on_with_saved_and_unsaved_work_and_asks_nothing() {
    let mut window = Window::on(Platform::Site);
    window.rename(Subject::Lesson, "Mine");
    window.lesson.turn_to(1);
    let window = reloaded(reloaded(window));
    assert_eq!((window.question().as_str(), window.lesson.page()), ("", 1));
    assert_eq!(
        (window.pack.level().name.as_str(), window.pack.has_unsaved_changes()),
        ("First", false)
    );
    assert_eq!(
        (&*window.lesson.content().title, window.lesson.has_unsaved_changes()),
        ("Mine", true)
    );
}

#[test]
fn a_tab_that_is_opened_by_a_link_leaves_unsaved_work_for_the_next() {
    let mut closed = Window::on(Platform::Site);
    Subject::ALL.into_iter().for_each(|subject| closed.rename(subject, "Mine"));
    closed.with_desk(FileFlow::keep_copies_now);
    let storage = closed.storage.clone();
    drop(closed);
    let mut window = Window::blank(storage, Platform::Site);
    let sent = Level { name: "Sent".into(), ..Level::default() };
    let source = crate::slices::at_once(crate::exchange::Source::of_contents(
        &crate::exchange::Contents::Level(sent.into()),
    ));
    window.flow.resume(Some(source.unwrap().link("")));
    window.settle();
    assert_eq!((window.question().as_str(), window.pack.level().name.as_str()), ("", "Sent"));
    assert_eq!(window.lesson.content().title, "Mine");
    assert_eq!(reloaded(window).pack.level().name, "Mine");
}

#[test]
fn a_reloaded_tab_gets_its_own_work_and_leaves_a_closed_tabs_for_the_next() {
    let own = Window::on(Platform::Site);
    let mut closed = Window::blank(own.storage.clone(), Platform::Site);
    closed.rename(Subject::Pack, "Left");
    closed.with_desk(FileFlow::keep_copies_now);
    drop(closed);
    let own = reloaded(own);
    assert_eq!((own.question().as_str(), own.pack.level().name.as_str()), ("", "First"));
    assert_eq!(
        reloaded(Window::blank(own.storage.clone(), Platform::Site)).pack.level().name,
        "Left"
    );
}

#[test]
fn work_that_is_recovered_is_not_given_up_for_the_file_that_carom_was_started_on() {
    let mut crashed = Window::new();
    crashed.rename(Subject::Pack, "Mine");
    crashed.with_desk(FileFlow::keep_copies_now);
    let storage = crashed.storage.clone();
    drop(crashed);
    let mut window = Window::blank(storage, Platform::Desktop);
    window.flow.request(Intent::Open(LEVEL.into()));
    window.answer(Proceed);
    window.settle();
    assert_eq!((window.question().as_str(), window.pack.level().name.as_str()), ("", "Mine"));
}

#[test]
fn dismissing_the_question_about_another_programs_change_does_not_give_that_up() {
    let mut window = Window::new();
    window.rename(Subject::Pack, "Mine");
    window.storage.put(LEVEL, level_named("Theirs"));
    for answer in [Cancel, Cancel, Discard] {
        window.flow.save(Subject::Pack);
        window.settle();
        assert!(
            window.question().starts_with("Another program") && window.has_saved(LEVEL, "Theirs")
        );
        window.answer(answer);
    }
    window.flow.save(Subject::Pack);
    window.settle();
    assert!(window.has_saved(LEVEL, "Mine"));
}
