use super::*;
use crate::sim::tests::{ball, bounces};

const CLIMBING: &str = "balls: [(at: (5, 5), velocity: (0, 5))]";

#[test]
fn painting_is_one_undo_step_that_the_path_and_the_ball_follow_at_once() {
    let mut rig = Rig::new(CLIMBING);
    rig.play(0.1);
    rig.click("Kind steel");
    rig.drag_in_field([1.0, 12.5], [23.0, 12.5]);
    assert_eq!(rig.level().blocks.len(), 12);
    let path = rig.session().run.forecast().unwrap().paths(0.0).next().unwrap();
    assert_eq!(path.places[0].0, [5.0, 11.75].into());
    assert_eq!(bounces(&rig.play(1.5))[0].at.y, 11.75);

    let (from, to) = (rig.at(1.0, 12.5), rig.at(7.0, 12.5));
    rig.drag_with(PointerButton::Secondary, from, to);
    assert_eq!(rig.level().blocks.len(), 8);
    rig.key(Modifiers::COMMAND, Key::Z);
    rig.key(Modifiers::COMMAND, Key::Z);
    assert_eq!((rig.level().blocks.len(), rig.world().blocks().count()), (0, 0));
    rig.key(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    assert_eq!(rig.level().blocks.len(), 12);
}

#[test]
fn escape_takes_a_stroke_back_and_a_click_that_closes_a_menu_does_not_paint() {
    let mut rig = Rig::new("");
    let place = rig.at(9.0, 9.5);
    rig.button(place, PointerButton::Primary, true);
    assert_eq!(rig.level().blocks.len(), 1);
    rig.key(Modifiers::NONE, Key::Escape);
    rig.button(place + vec2(90.0, 0.0), PointerButton::Primary, false);
    rig.click("View");
    rig.drag(place, place);
    assert_eq!((rig.level().blocks.len(), rig.session().document.undo_steps()), (0, 0));
}

#[test]
fn the_view_pans_zooms_about_the_pointer_and_fits() {
    let mut rig = Rig::new("");
    let place = rig.at(6.0, 20.0);
    rig.drag_with(PointerButton::Middle, place, place + vec2(40.0, 30.0));
    assert!(rig.at(6.0, 20.0).distance(place + vec2(40.0, 30.0)) < 0.01);
    let scale = rig.design().viewport.view().scale;
    rig.harness.event(Event::Zoom(2.0));
    rig.settle();
    assert!(
        rig.at(6.0, 20.0).distance(place + vec2(40.0, 30.0)) < 0.01
            && rig.design().viewport.view().scale == 2.0 * scale
    );
    rig.click("Fit the field");
    assert_eq!(rig.at(6.0, 20.0), place);
}

#[test]
fn the_transport_runs_pauses_steps_scrubs_and_restarts() {
    let mut rig = Rig::new("field: (floor: Solid), balls: [(at: (12, 13), velocity: (10, 0))]");
    rig.click("Step forward");
    assert_eq!(rig.world().steps(), 1);
    rig.choose("Simulation speed", "4×");
    rig.click("Run");
    let before = rig.world().time();
    rig.harness.run_steps(200);
    assert!((rig.world().time() - before - 200.0 * 0.02 * 4.0).abs() < 0.1);
    // The bar spans thirty seconds.
    let bar = rig.node("Timeline").rect().shrink2(vec2(7.0, 0.0));
    rig.drag(bar.center(), bar.lerp_inside(vec2(0.2, 0.5)));
    assert!(rig.session().run.paused && (rig.world().time() - 6.0).abs() < 0.05);
    rig.click("Previous bounce");
    assert_eq!(rig.world().steps(), 588);
    rig.click("Restart");
    assert_eq!((rig.world().steps(), ball(rig.world()).at.x), (0, 12.0));
}

#[test]
fn the_mouse_and_the_keys_take_the_paddle_and_escape_gives_it_back() {
    let mut rig = Rig::new("");
    rig.click("Take the paddle");
    let place = rig.at(5.0, 9.0);
    rig.harness.hover_at(place);
    rig.harness.run_steps(20);
    assert!((rig.world().paddle().unwrap().at.x - 5.0).abs() < 1e-4 && ball(rig.world()).held);
    rig.drag(place, place);
    assert!(!ball(rig.world()).held && rig.level().blocks.is_empty());
    rig.key(Modifiers::NONE, Key::Escape);
    assert_eq!(rig.session().run.controls, None);

    rig.harness.key_down(Key::A);
    rig.harness.run_steps(50);
    assert!(rig.session().run.controls.is_some() && rig.world().paddle().unwrap().at.x == 2.0);
}

#[test]
fn a_paused_untouched_window_asks_for_no_repaint() {
    let mut rig = Rig::new(CLIMBING);
    let delay =
        |rig: &Rig| rig.harness.output().viewport_output.values().next().unwrap().repaint_delay;
    for panel in ["Blocks", "Paddle", "Layers", "Power-ups", "Angles", "World"] {
        rig.click(&format!("{panel} panel"));
        rig.harness.remove_cursor();
        rig.harness.run_steps(30);
        assert_eq!(delay(&rig), std::time::Duration::MAX, "{panel}");
    }
    rig.key(Modifiers::NONE, Key::Space);
    assert_eq!(delay(&rig), std::time::Duration::ZERO);
}

#[test]
fn reaching_a_cap_is_told_and_a_problem_selects_its_blocks() {
    let mut rig = Rig::new(
        "field: (size: (1, 1), floor: Solid), ball: (radius: 0.5), paddle: None, blocks: [(at: (9, 9))], balls: [(at: (0.5, 0.5), velocity: (3, 4))]",
    );
    rig.click("Step forward");
    assert!(rig.shows("256 contacts in one step"));
    rig.harness.get_by_label_contains("1 problem").click();
    rig.settle();
    rig.click("1 block is outside the field");
    assert_eq!(rig.session().selection().len(), 1);
}

#[test]
fn the_palette_finds_a_command_and_the_history_goes_back_several_steps() {
    let mut rig = Rig::new("");
    rig.key(Modifiers::COMMAND, Key::K);
    rig.type_over("mirror right");
    rig.drag_in_field([3.0, 9.5], [3.0, 9.5]);
    rig.drag_in_field([3.0, 12.5], [3.0, 12.5]);
    assert_eq!(rig.level().blocks.len(), 4);
    rig.menu("Edit", "History");
    rig.click("As it was opened");
    assert!(rig.level().blocks.is_empty() && rig.session().document.history().count() == 2);
}

#[test]
fn the_palette_finds_the_panels_and_the_packs_playtest() {
    let mut rig = Rig::new("");
    rig.key(Modifiers::COMMAND, Key::K);
    rig.type_over("clamp");
    assert_eq!(rig.app().common.preferences.tab, crate::ui::preferences::Tab::Angles);
    rig.menu("Pack", "Add a level");
    rig.key(Modifiers::COMMAND, Key::K);
    rig.type_over("playtest every");
    assert!(rig.session().playtests.pack.is_some());
}

#[test]
fn letting_go_of_a_shortcuts_modifier_first_does_not_take_the_paddle() {
    let mut rig = Rig::new("");
    for (modifiers, key) in [(Modifiers::SHIFT, Key::ArrowRight), (Modifiers::COMMAND, Key::A)] {
        rig.harness.key_down_modifiers(modifiers, key);
        rig.settle();
        assert_eq!(rig.session().run.controls, None);
        rig.harness.key_up(key);
    }
}
