use super::*;
use crate::lab::Lab;
use crate::level::lesson::{Contrast, Lesson};

impl Rig {
    fn in_lab() -> Self {
        let mut rig = Self::new("");
        rig.open_new("a.level.ron", "Level(version: 1)");
        rig.click("Lab workspace");
        rig.key(Modifiers::COMMAND, Key::N);
        rig
    }

    fn lab(&mut self) -> &Lab {
        &self.app().workspaces.lab.lab
    }

    fn on_board(&mut self, x: f64, y: f64) -> Pos2 {
        self.app().workspaces.lab.view.unwrap().to_screen([x, y].into())
    }
}

#[test]
fn the_ball_and_the_mirror_are_dragged_the_angles_follow_and_one_key_resets() {
    let mut rig = Rig::in_lab();
    let start = rig.lab().scene().clone();
    assert!(rig.shows("36.9° from the normal"));
    let (from, to) = (rig.on_board(3.5, 9.0), rig.on_board(5.0, 8.0));
    rig.drag(from, to);
    rig.drag(to + vec2(0.6, 0.8) * 64.0, to + vec2(100.0, 173.2));
    let (knob, up) = (
        rig.on_board(12.0, 2.5) + vec2(18.0, 0.0),
        rig.on_board(8.0 + 5.0 * 10_f64.to_radians().cos(), 2.5 + 5.0 * 10_f64.to_radians().sin()),
    );
    rig.drag(knob, up);
    // Heading 300 degrees is 30 from upright, and the mirror has turned 10 toward it.
    assert!(rig.shows("20.0° from the normal") && rig.shows("heading 80.0°"));
    rig.click("Angles from the surface");
    rig.harness.get_by_role_and_label(Role::SpinButton, "Heading").click();
    rig.type_over("290");
    assert!(rig.shows("80.0° from the surface"));

    let (empty, elsewhere, moved) =
        (rig.on_board(14.0, 11.0), rig.on_board(9.0, 9.0), rig.lab().scene().clone());
    rig.drag(empty, elsewhere);
    assert!(*rig.lab().scene() == moved && !rig.lab().document.has_unsaved_changes());
    rig.key(Modifiers::NONE, Key::R);
    assert_eq!(*rig.lab().scene(), start);
}

#[test]
fn a_prediction_is_hidden_until_it_is_revealed_and_the_exports_match_the_screen() {
    let mut rig = Rig::in_lab();
    rig.click("Predict");
    assert!(!rig.shows("Mirror direction"));
    rig.key(Modifiers::NONE, Key::Enter);
    assert!(rig.shows("Mirror direction"));
    for (format, expected) in [("CSV", "36.870,36.870"), ("SVG", ">36.9°<")] {
        rig.click(format);
        rig.save_under("out");
        let path = PathBuf::from("out").with_extension(format.to_lowercase());
        assert!(rig.storage.text(path).contains(expected));
    }
}

#[test]
fn an_edited_lesson_is_not_dropped_unasked_and_is_saved_and_opened_again() {
    let mut rig = Rig::in_lab();
    rig.click("Edit");
    rig.enter("Title", "Mine");
    rig.click("Round mirror");
    rig.harness.run_steps(100);
    let copies = rig.storage.list("/recovery".as_ref());
    assert!(copies.iter().any(|copy| rig.storage.text(copy).contains("title: \"Mine\"")));
    rig.key(Modifiers::COMMAND, Key::N);
    assert!(rig.shows("Save your changes to Mine?"));
    rig.click("Cancel");
    rig.click("Save the lesson");
    rig.save_under("mine");
    assert!(rig.shows("mine.lesson.ron · saved"));
    rig.click("Add a step");
    assert!(rig.shows("mine.lesson.ron · unsaved changes"));
    rig.key(Modifiers::COMMAND, Key::N);
    rig.click("Save");
    assert_eq!(rig.lab().lesson().title, "New lesson");

    let path = PathBuf::from("mine.lesson.ron");
    let saved = Lesson::from_ron(&rig.storage.text(&path)).unwrap();
    assert_eq!((saved.steps.len(), saved.scene_of(1).blocks.len()), (2, 2));
    rig.click("Design workspace");
    rig.open(&path);
    assert!(*rig.lab().lesson() == saved && rig.shows("Step 1 of 2"));
}

#[test]
fn projector_mode_is_light_and_large_and_is_left_without_a_trace() {
    let mut rig = Rig::in_lab();
    rig.harness.set_size(vec2(1024.0, 768.0));
    let look = |rig: &Rig| (rig.harness.ctx.theme(), rig.harness.ctx.zoom_factor() > 1.2);
    rig.key(Modifiers::NONE, Key::F11);
    assert_eq!(look(&rig), (eframe::egui::Theme::Light, true));
    rig.key(Modifiers::NONE, Key::Escape);
    assert_eq!(look(&rig), (eframe::egui::Theme::Dark, false));
}

#[test]
fn two_shots_are_explained_in_columns_and_can_take_the_panels_room() {
    let mut rig = Rig::in_lab();
    rig.harness.set_size(vec2(1024.0, 768.0));
    rig.app().workspaces.lab.lab.compare(Some(Contrast::Tilt(10.0)));
    rig.settle();
    // The ball comes in at 36.9 degrees. Turning the mirror by 10 turns its path by 20.
    assert!(
        ["Final heading", "36.9°", "26.9°", "53.1°", "73.1°"].iter().all(|text| rig.shows(text))
    );
    let scale = |rig: &mut Rig| rig.app().workspaces.lab.view.unwrap().scale;
    let before = scale(&mut rig);
    rig.key(Modifiers::NONE, Key::D);
    assert!(!rig.shows("Final heading") && scale(&mut rig) > 1.2 * before);
    rig.click("Enlarge");
    assert!(rig.shows("Final heading"));
}

#[test]
fn back_takes_back_a_next_that_ran_into_the_next_lesson() {
    let mut rig = Rig::new("");
    rig.click("Lab workspace");
    (0..4).for_each(|_| rig.key(Modifiers::NONE, Key::PageDown));
    assert!(rig.shows("Tilt the mirror") && rig.shows("Step 1 of 3"));
    rig.key(Modifiers::NONE, Key::PageUp);
    assert!(rig.shows("Equal angles") && rig.shows("Step 4 of 4"));
}
