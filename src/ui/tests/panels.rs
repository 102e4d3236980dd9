use super::*;
use crate::geometry::heading;
use crate::level::{Bounce, ClampWhen, Detection, Effect, Loot, Motion, Point, Response, Shape};
use crate::sim::EventKind;
use crate::sim::tests::{ball, bounces, count};

const UNDER_A_BLOCK: &str =
    "blocks: [(at: (12, 8)), (at: (22, 25))], balls: [(at: (12, 5), velocity: (0, 10))]";

/// With the paddle held still.
fn first_heading(rig: &mut Rig) -> f64 {
    rig.design().session.run.controls = Some(Default::default());
    rig.click("Restart");
    (heading(bounces(&rig.play(1.0))[0].velocity) * 1e6).round() / 1e6
}

#[test]
fn the_blocks_panel_edits_the_kind_that_the_ball_then_meets() {
    let mut rig = Rig::new(UNDER_A_BLOCK);
    rig.play(0.1);
    rig.enter("Hits", "2");
    rig.enter("Points", "70");
    rig.enter("Colour code", "#123456");
    rig.enter("Name", "brick");
    let kind = rig.level().kinds.get("brick").unwrap();
    assert_eq!((kind.hits, kind.points, kind.color.to_string()), (2, 70, "#123456".into()));
    assert_eq!(count!(rig.play(0.2), EventKind::Damaged { hits_left: 1, .. }), 1);

    rig.click("Unbreakable");
    assert_eq!(rig.world().blocks_left(), 0);
    rig.choose("Layer", "debris");
    rig.click("Restart");
    assert!(bounces(&rig.play(0.5)).is_empty());
    rig.enter("Name", "steel");
    assert!(
        rig.shows("There is already a kind called") && rig.session().document.undo_steps() == 6
    );
}

#[test]
fn the_blocks_panel_reshapes_and_moves_the_selection() {
    let mut rig = Rig::new(UNDER_A_BLOCK);
    rig.key(Modifiers::NONE, Key::V);
    rig.drag_in_field([12.0, 8.0], [12.0, 8.0]);
    rig.enter("Rotation", "20");
    assert_eq!(first_heading(&mut rig), 310.0);
    rig.choose("Shape", "Circle");
    rig.choose("Motion", "Along a path");
    let block = rig.session().selected_blocks().next().unwrap();
    assert_eq!((&block.shape, &block.motion), (&Shape::Circle(0.5), &Some(Motion::default_path())));
    rig.click("Restart");
    rig.play(1.0);
    assert_eq!(rig.world().blocks().next().unwrap().at, Point::new(15.0, 8.0));
    rig.key(Modifiers::NONE, Key::ArrowUp);
    assert_eq!(rig.session().selected_blocks().next().unwrap().at, Point::new(12.0, 8.5));
    rig.key(Modifiers::NONE, Key::Delete);
    assert_eq!(rig.level().blocks.len(), 1);
}

#[test]
fn a_slider_takes_effect_while_it_is_dragged_and_is_one_undo_step() {
    let mut rig = Rig::new("");
    rig.play(1.0);
    rig.click("World panel");
    let rail = rig.harness.get_by_role_and_label(Role::Slider, "Radius").rect();
    rig.button(rail.center(), PointerButton::Primary, true);
    assert_eq!(ball(rig.world()).radius, 0.8);
    rig.harness.hover_at(rail.right_center());
    rig.button(rail.right_center(), PointerButton::Primary, false);
    assert_eq!((ball(rig.world()).radius, rig.session().document.undo_steps()), (1.5, 1));
}

#[test]
fn the_paddle_panel_changes_where_the_ball_goes() {
    let mut rig = Rig::new("balls: [(at: (13, 3), velocity: (0, -10))]");
    rig.click("Paddle panel");
    assert_eq!(first_heading(&mut rig), 90.0);
    rig.choose("Response", "Steer: by contact point");
    rig.enter("Steering", "40");
    assert_eq!(first_heading(&mut rig), 70.0);

    rig.choose("Response", "Curve: your own");
    let plot = rig.node("Response plot").rect();
    let point = |offset: f32, degrees: f32| {
        plot.lerp_inside(vec2(0.5 + offset / 2.1, 1.0 - degrees / 180.0))
    };
    rig.drag(point(0.5, 70.0), point(0.5, 120.0));
    assert!(
        matches!(&rig.level().paddle.as_ref().unwrap().response, Response::Curve(points) if points.len() == 5)
    );
    assert_eq!(first_heading(&mut rig), 120.0);

    rig.choose("Response", "Surface: true reflection");
    rig.enter("Rotation", "-10");
    assert_eq!(first_heading(&mut rig), 70.0);
}

#[test]
fn parts_are_added_dragged_resized_and_rotated_on_the_paddles_canvas() {
    let mut rig = Rig::new("");
    rig.click("Paddle panel");
    rig.click("Add a rectangle");
    let drag = |rig: &mut Rig, from: [f64; 2], pixels_off: [f32; 2], to: [f64; 2]| {
        let paddle = rig.level().paddle.as_ref().unwrap();
        let view = crate::ui::design::panels::paddle::canvas::view_of(
            paddle,
            rig.node("Paddle canvas").rect(),
        );
        let [from, to] = [from, to].map(|at| view.to_screen(at.into()) + pixels_off.into());
        rig.drag(from, to);
        let part = &rig.level().paddle.as_ref().unwrap().parts[1];
        (part.shape.clone(), <[f64; 2]>::from(part.at), part.angle)
    };
    assert_eq!(
        drag(&mut rig, [2.5, 0.0], [0.0, 0.0], [2.5, 0.3]),
        (Shape::Rect(1.0, 0.5), [2.5, 0.3], 0.0)
    );
    assert_eq!(
        drag(&mut rig, [3.0, 0.3], [3.0, 0.0], [3.4, 0.3]),
        (Shape::Rect(1.4, 0.5), [2.7, 0.3], 0.0)
    );
    assert!(drag(&mut rig, [2.7, 0.55], [0.0, -23.0], [3.0, 0.55]).2 < -15.0);
    assert_eq!((rig.session().document.undo_steps(), rig.world().paddle_bodies().count()), (4, 2));
}

#[test]
fn the_layers_panel_switches_cells_and_adds_renames_and_removes_layers() {
    let mut rig = Rig::new(UNDER_A_BLOCK);
    rig.click("Layers panel");
    rig.play(0.1);
    rig.click("ball and block");
    assert!(!rig.level().layers.collides("block", "ball") && bounces(&rig.play(0.5)).is_empty());
    assert!(rig.harness.query_by_label("wall and wall").is_none());

    rig.click("Add a layer");
    rig.enter("Name of layer 1", "glass");
    rig.click("ball and glass");
    rig.click("Blocks panel");
    rig.choose("Layer", "glass");
    assert_eq!(first_heading(&mut rig), 270.0);
    rig.click("Layers panel");
    rig.click("Remove the layer glass");
    assert!(
        rig.level().layers.custom.is_empty()
            && rig.level().kinds.get("block").unwrap().layer == "block"
    );
    rig.choose("Preset", "Classic");
    rig.click("Restart");
    assert_eq!(
        (count!(rig.play(0.4), EventKind::Destroyed { .. }), rig.world().debris().count()),
        (1, 0)
    );
}

#[test]
fn a_power_up_that_is_defined_and_assigned_falls_is_caught_and_works() {
    let mut rig = Rig::new(UNDER_A_BLOCK);
    rig.click("Power-ups panel");
    rig.click("Add a power-up");
    rig.enter("Name", "both");
    rig.enter("Size", "3");
    rig.choose("Add effect", "Ghost ball");
    rig.choose("All block", "both");
    assert_eq!(
        rig.level().power_ups.get("both").unwrap().effects,
        [Effect::BallSize(3.0), Effect::GhostBall(1)]
    );
    assert_eq!(count!(rig.play(1.6), EventKind::Caught { .. }), 1);
    assert_eq!(
        rig.world().balls().map(|ball| (ball.radius, ball.ghost)).collect::<Vec<_>>(),
        [(0.75, false), (0.75, true)]
    );
}

#[test]
fn selected_blocks_draw_from_a_weighted_table() {
    let mut rig = Rig::new(UNDER_A_BLOCK);
    rig.click("Power-ups panel");
    rig.choose("Preset", "Big and ghost");
    rig.key(Modifiers::COMMAND, Key::A);
    rig.choose("Selected blocks", "A draw from surprise");
    rig.enter("big ball", "0");
    assert!(
        rig.level().blocks.values().all(|block| block.drop == Some(Loot::Table("surprise".into())))
    );
    rig.play(0.4);
    assert_eq!(rig.world().pickups().map(|pickup| pickup.name).collect::<Vec<_>>(), ["ghost ball"]);
}

#[test]
fn the_angles_panel_clamps_by_its_dial_and_its_numbers_and_counts_headings() {
    let mut rig = Rig::new("balls: [(at: (20, 13), velocity: (10, 1))]");
    rig.click("Angles panel");
    rig.click("Forbid flat and steep headings");
    assert_eq!(first_heading(&mut rig), 150.0);
    assert_eq!(
        (rig.session().run.headings[29], rig.session().run.headings.iter().sum::<u32>()),
        (1, 1)
    );

    let handle = rig.node("Edge of the horizontal band, upper right").rect().center();
    let centre =
        handle.lerp(rig.node("Edge of the horizontal band, lower left").rect().center(), 0.5);
    rig.drag(handle, centre + vec2(60.0, -60.0));
    assert_eq!(
        (rig.level().rules.clamp.unwrap().horizontal, first_heading(&mut rig)),
        (45.0, 135.0)
    );
    rig.enter("Horizontal", "20");
    assert_eq!(first_heading(&mut rig), 160.0);

    rig.choose("Applies", "At launch and the paddle");
    rig.choose("Bounce rule", "Axis: the arcade rule");
    assert_eq!(
        (rig.level().rules.clamp.unwrap().when, rig.level().rules.bounce),
        (ClampWhen::Paddle, Bounce::Axis)
    );
    assert!((first_heading(&mut rig) - (180.0 - 0.1_f64.atan().to_degrees())).abs() < 1e-6);
}

#[test]
fn the_world_panel_warns_of_an_unsafe_speed_and_caps_it() {
    let mut rig = Rig::new("");
    rig.play(1.0);
    rig.click("World panel");
    rig.choose("Method", "Discrete: by overlap");
    assert!(
        rig.level().rules.detection == Detection::Discrete
            && rig.shows("above the safe speed of 12.5")
    );
    rig.enter("Step rate", "50");
    rig.click("Cap balls at the safe speed");
    assert!(
        !rig.shows("above the safe speed")
            && (ball(rig.world()).velocity.vec().length() - 6.25).abs() < 1e-12
    );
    assert!(rig.shows("ball 1"));
}

#[test]
fn each_panel_saves_a_preset_that_another_level_can_use() {
    let mut rig = Rig::new(
        r#"paddle: Some((spin: 0.5)), debris: Some((gravity: 3)), power_ups: {"mine": ()}, rules: (loop_guard: Some(4))"#,
    );
    let source = rig.level().clone();
    let panels = ["Paddle panel", "Layers panel", "Power-ups panel", "Angles panel"];
    for panel in panels {
        rig.click(panel);
        rig.click("Save as a preset");
        rig.type_over("Mine");
    }
    rig.key(Modifiers::COMMAND, Key::N);
    for panel in panels {
        rig.click(panel);
        rig.choose("Preset", "Mine (yours)");
    }
    assert_eq!(Level { kinds: source.kinds.clone(), ..rig.level().clone() }, source);
    assert!(rig.has_file("/settings/presets/angles/mine.preset.ron"));
}

#[test]
fn a_number_goes_to_the_thing_it_was_typed_for_however_quick_the_click_away() {
    let mut rig = Rig::new("");
    let mut type_and_tap = |field: &str, text: &str, elsewhere: &str| {
        rig.click(field);
        rig.key(Modifiers::COMMAND, Key::A);
        rig.harness.event(Event::Text(text.into()));
        rig.settle();
        // Pressed and released within one frame.
        let (pos, button, modifiers) =
            (rig.node(elsewhere).rect().center(), PointerButton::Primary, Modifiers::NONE);
        let tap =
            [true, false].map(|pressed| Event::PointerButton { pos, button, pressed, modifiers });
        rig.harness.input_mut().events.extend([Event::PointerMoved(pos)].into_iter().chain(tap));
        rig.settle();
    };
    type_and_tap("Hits", "4", "Kind tough");
    type_and_tap("Name", "hard", "World panel");
    type_and_tap("Speed", "22", "Blocks panel");
    let hits = |kind: &str| rig.level().kinds.get(kind).unwrap().hits;
    assert_eq!((hits("block"), hits("hard"), rig.level().ball.speed), (4, 9, 22.0));
}

#[test]
fn symmetric_editing_and_inverse_design_shape_the_paddle() {
    let mut rig = Rig::new("balls: [(at: (13, 3), velocity: (0, -10))]");
    rig.click("Paddle panel");
    rig.click("Keep symmetric");
    rig.click("Add a rectangle");
    rig.enter("Rotation", "-20");
    let parts =
        rig.level().paddle.as_ref().unwrap().parts.iter().map(|part| (part.at.x, part.angle));
    assert_eq!(parts.collect::<Vec<_>>(), [(0.0, 0.0), (2.5, -20.0), (-2.5, 20.0)]);
    rig.choose("Response", "Steer: by contact point");
    rig.click("BUILD AN ARCH, OR MATCH A CURVE");
    rig.click("Match the response");
    // The ball falls a third of the way to the tip.
    assert!(
        rig.shows("of the response it was built from")
            && (first_heading(&mut rig) - 70.0).abs() < 5.0
    );
    assert_eq!(rig.level().paddle.as_ref().unwrap().response, Response::Surface);
}

#[test]
fn properties_take_numbers_lists_and_plain_text() {
    use crate::level::Value;
    let mut rig = Rig::new("");
    rig.click("Add a property");
    rig.enter("Name of property 1", "sound");
    let mut value_for = |text: &str| {
        rig.enter("Value of sound", text);
        rig.level().kinds.get("block").unwrap().properties.get("sound").cloned().unwrap()
    };
    assert_eq!(value_for("[1, 0.5]"), Value::List(vec![Value::Int(1), Value::Float(0.5)]));
    assert_eq!(value_for("glass chime"), Value::Text("glass chime".into()));
}

#[test]
fn a_kind_is_made_to_grow_and_heal_and_a_drop_is_painted_beside_it() {
    let mut rig = Rig::new(r#"power_ups: {"it": ()}, blocks: [(at: (5, 10.5))]"#);
    ["Grows blocks", "Heals", "Random rebounds"].into_iter().for_each(|label| rig.click(label));
    rig.choose("Visible", "Once it is hit");
    rig.key(Modifiers::NONE, Key::Y);
    rig.drag_in_field([7.0, 10.5], [13.0, 10.5]);
    rig.click("Power-ups panel");
    rig.enter("At random in", "3");
    let expected = level(
        r#"power_ups: {"it": ()}, scattered: {"it": 3}, blocks: [(at: (5, 10.5))], waiting: [(at: (7, 10.5), drop: PowerUp("it"))],
        kinds: {"block": (grows: ["tough"], heal: Some(()), scatters: true, visibility: Hidden), "steel": (breakable: false), "tough": (hits: 9)}"#,
    );
    assert_eq!(*rig.level(), expected);
}
