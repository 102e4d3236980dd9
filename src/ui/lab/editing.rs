//! Writing a lesson.

use eframe::egui::{self, Ui};

use super::LabCommand;
use crate::lab::Lab;
use crate::level::lesson::{self, Aid, Contrast};
use crate::level::{Ball, Bounce, Detection, Paddle, Response, Shape};
use crate::ui::theme::icon;
use crate::ui::widgets::{Form, Quantity, editable_text, hint};

/// Returns a command that was asked for.
pub(super) fn show(ui: &mut Ui, lab: &mut Lab) -> Option<LabCommand> {
    let mut unused = None;
    let form = &mut Form::new(ui, &mut unused);
    let (mut title, mut step) = (lab.lesson().title.clone(), lab.step().clone());
    if form.text("Title", &mut title, "Of the whole lesson") {
        lab.rename(title);
    }
    for (label, text) in [
        ("What to do", &mut step.text),
        ("Question", &mut step.question),
        ("Answer", &mut step.answer),
    ] {
        hint(form.ui, label);
        let response = form.ui.add(
            egui::TextEdit::multiline(text)
                .layouter(&mut editable_text::wrapped_lines)
                .id_salt(label)
                .desired_rows(2)
                .desired_width(f32::INFINITY),
        );
        form.ui.ctx().accesskit_node_builder(response.id, |node| node.set_label(label));
    }
    form.number(
        "Path lasts",
        &mut step.seconds,
        Quantity::new(" s", 0.5..=20.0, lesson::SECONDS, 0.1),
        "The longest that the ball flies",
    );
    form.number(
        "Bounces",
        &mut step.bounces,
        Quantity::new("", 1.0..=20.0, 1.0..=lesson::MOST_BOUNCES.into(), 1.0),
        "The path ends at the one after this many",
    );
    if step != *lab.step() {
        lab.change(|old, _| *old = step);
    }
    if form.check(
        "Plot the moving objects",
        &mut lab.shows(Aid::Census),
        "With and without clean-up",
    ) {
        lab.toggle(Aid::Census);
    }
    let save = form.buttons(&[
        (icon::PLUS, "Add a step", "After this one, in the same scene"),
        (icon::TRASH, "Remove the step", "Undo brings it back"),
        (icon::FLOPPY_DISK, "Save the lesson", "To a file of your own"),
    ]);
    match save {
        Some("Add a step") => lab.add_step(),
        Some("Remove the step") => lab.remove_step(),
        _ => {}
    }
    scene(form, lab);
    (save == Some("Save the lesson")).then_some(LabCommand::Save)
}

fn scene(form: &mut Form, lab: &mut Lab) {
    form.section("Scene");
    form.hint(
        "While you edit, what you drag and the tools that you switch on are kept in this step.",
    );
    match form.buttons(&[
        (icon::MINUS, "Flat mirror", "Add one in the middle"),
        (icon::CIRCLE, "Round mirror", "Add one in the middle"),
        (icon::PLUS, "Another ball", "Add one beside the last"),
        (icon::TRASH, "Remove the mirror", "The one that was last touched"),
    ]) {
        Some("Flat mirror") => lab.add_mirror(Shape::Rect(5.0, 0.5)),
        Some("Round mirror") => lab.add_mirror(Shape::Circle(1.5)),
        Some("Another ball") => lab.change(|_, scene| {
            let last = scene.balls.last().cloned().unwrap_or_default();
            scene.balls.push(Ball::new(
                [(last.at.x + 1.5) % scene.field.size.x, last.at.y],
                last.velocity,
            ));
        }),
        Some(_) => lab.remove_mirror(),
        None => {}
    }
    let rules = lab.scene().rules;
    let switches = [
        ("Angle clamp", rules.clamp.is_some(), Contrast::Clamp),
        ("Loop guard", rules.loop_guard.is_some(), Contrast::LoopGuard),
        ("Arcade bounce rule", rules.bounce == Bounce::Axis, Contrast::BounceRule),
        ("Discrete detection", rules.detection == Detection::Discrete, Contrast::Detection),
    ];
    for (label, mut is_on, contrast) in switches {
        if form.check(label, &mut is_on, "With all of these off, the angles are always equal") {
            lab.change(|_, scene| contrast.apply(scene));
        }
    }
    let mut response = lab.scene().paddle.as_ref().map(|paddle| paddle.response.clone());
    let paddles = [
        (None, "None"),
        (Some(Response::Surface), "Reflects"),
        (Some(Response::Steer(Response::DEFAULT_STEER)), "Steers"),
    ];
    if form.choice("Paddle", &mut response, &paddles, "For other paddles and blocks, make a level in Design, and then File > Lesson from the open level") {
        lab.change(|_, scene| {
            let fresh = Paddle { at: [scene.field.size.x / 2.0, 0.75].into(), ..Paddle::default() };
            scene.paddle = response.map(|response| Paddle { response, ..scene.paddle.take().unwrap_or(fresh) });
        });
    }
}
