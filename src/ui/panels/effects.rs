//! The list of what a power-up does.

use egui_phosphor::regular as icon;

use crate::level::{Effect, Layers, limits};
use crate::ui::widgets::{Form, Quantity};

/// One of each effect, as it is when it is added.
fn catalogue() -> [Effect; 13] {
    [
        Effect::BallSize(2.0),
        Effect::GhostBall(1),
        Effect::MultiBall(3),
        Effect::PaddleWidth(1.5),
        Effect::laser(),
        Effect::Sticky(3.0),
        Effect::BallSpeed(0.7),
        Effect::Piercing(3),
        Effect::FloorShield(0.0),
        Effect::ExtraLife(1),
        Effect::Points(500),
        Effect::BallLayer("ghost".into()),
        Effect::Custom("my effect".into()),
    ]
}

pub(super) fn name(effect: &Effect) -> &'static str {
    match effect {
        Effect::BallSize(_) => "Ball size",
        Effect::GhostBall(_) => "Ghost ball",
        Effect::MultiBall(_) => "Multi-ball",
        Effect::PaddleWidth(_) => "Paddle width",
        Effect::Laser { .. } => "Laser",
        Effect::Sticky(_) => "Sticky paddle",
        Effect::BallSpeed(_) => "Ball speed",
        Effect::Piercing(_) => "Piercing ball",
        Effect::FloorShield(_) => "Floor shield",
        Effect::ExtraLife(_) => "Extra life",
        Effect::Points(_) => "Points",
        Effect::BallLayer(_) => "Ball layer",
        Effect::Custom(_) => "Custom",
    }
}

pub(super) fn show(form: &mut Form, effects: &mut Vec<Effect>, layers: &Layers) {
    let mut index = 0;
    effects.retain_mut(|effect| {
        index += 1;
        let mut is_kept = true;
        form.part(index, |form| {
            is_kept = form
                .section_with(
                    &format!("Effect: {}", name(effect)),
                    &[(icon::X, "Remove this effect")],
                )
                .is_none();
            parameters(form, effect, layers);
        });
        is_kept
    });
    let options = || catalogue().map(|effect| (effect.clone(), name(&effect).into()));
    if let Some(effect) =
        form.menu("Add effect", "Choose…", "A power-up can have several effects", options)
    {
        effects.push(effect);
        form.changed("Add an effect");
    }
}

fn parameters(form: &mut Form, effect: &mut Effect, layers: &Layers) {
    let count =
        |least: f64, usual: f64, most: f64| Quantity::new("", least..=usual, least..=most, 1.0);
    match effect {
        Effect::BallSize(factor) => {
            form.number("Size", factor, Quantity::FACTOR, "Multiplies every ball's radius")
        }
        Effect::BallSpeed(factor) => {
            form.number("Speed", factor, Quantity::FACTOR, "Multiplies every ball's speed")
        }
        Effect::PaddleWidth(factor) => {
            form.number("Width", factor, Quantity::FACTOR, "Multiplies the paddle's width")
        }
        Effect::GhostBall(balls) => form.number(
            "Ghosts",
            balls,
            count(1.0, 10.0, 1000.0),
            "Pink balls whose loss costs nothing",
        ),
        Effect::MultiBall(balls) => form.number(
            "Splits into",
            balls,
            count(2.0, 12.0, 12.0),
            "Each ordinary ball becomes this many",
        ),
        Effect::ExtraLife(lives) => {
            form.number("Lives", lives, count(1.0, 5.0, 1000.0), "Added at once")
        }
        Effect::Points(points) => form.number("Score", points, Quantity::POINTS, "Added at once"),
        Effect::Piercing(hits) => form.number(
            "Hits dealt",
            hits,
            count(1.0, 10.0, 1000.0),
            "At once. The ball flies on through what it destroys",
        ),
        Effect::Sticky(seconds) => form.number(
            "Holds for",
            seconds,
            Quantity::seconds(10.0),
            "The longest that the paddle keeps a ball",
        ),
        Effect::FloorShield(height) => form.number(
            "Height",
            height,
            Quantity::new(" u", 0.0..=5.0, 0.0..=*limits::FIELD_SIDE.end(), 0.05),
            "Where the floor is closed",
        ),
        Effect::Laser { interval, speed } => {
            form.number(
                "Interval",
                interval,
                Quantity::new(" s", 0.05..=2.0, limits::SECONDS, 0.05),
                "The least time between volleys",
            ) | form.number("Shot speed", speed, Quantity::speed(80.0), "How fast shots fly")
        }
        Effect::BallLayer(layer) => form.name_choice(
            "Moves to",
            layer,
            layers.names(),
            "The layer that ordinary balls are on meanwhile",
        ),
        Effect::Custom(name) => {
            let typed = form.finished_text(
                "Event name",
                name,
                "Carom only raises an event with this name, for your game to act on",
            );
            typed.map(|typed| *name = typed).is_some()
        }
    };
}
