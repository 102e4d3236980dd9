//! The list of what a power-up does.

use egui_phosphor::regular as icon;

use crate::level::{Blast, Effect, Level, limits};
use crate::ui::widgets::{Form, Quantity};

/// One of each effect that the level can have, as it is when it is added.
fn catalogue(level: &Level) -> impl Iterator<Item = Effect> {
    let kinds = level.kinds.names().last().zip(level.kinds.names().next());
    let naming = [
        level.power_ups.names().next().map(|name| Effect::DefaultDrop(name.into())),
        level.tables.names().next().map(|name| Effect::Draw(name.into())),
        kinds.map(|(from, to)| Effect::ChangeKind { from: from.into(), to: to.into() }),
    ];
    let plain = [
        Effect::BallSize(2.0),
        Effect::GhostBall(1),
        Effect::MultiBall(3),
        Effect::PaddleWidth(1.5),
        Effect::default_laser(),
        Effect::Sticky(3.0),
        Effect::BallSpeed(0.7),
        Effect::Piercing(3),
        Effect::FloorShield(0.0),
        Effect::ExtraLife(1),
        Effect::Points(500),
        Effect::BallLayer("ghost".into()),
        Effect::Custom("my effect".into()),
        Effect::ExtraBall(1),
        Effect::FixedSpeed(20.0),
        Effect::ExplosiveBall(Blast::default()),
        Effect::WeakBall(0.4),
        Effect::Scatter,
        Effect::PaddleSpeed(0.5),
        Effect::PaddleFades(0.2),
        Effect::Darkness,
        Effect::default_magnet(false),
        Effect::CatchAll(1),
        Effect::ClearHarmful,
        Effect::AddTime(5.0),
        Effect::EndEffects,
        Effect::Reveal,
        Effect::SpreadBlasts,
        Effect::LoseLife,
        Effect::Win,
    ];
    plain.into_iter().chain(naming.into_iter().flatten())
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
        Effect::FixedSpeed(_) => "Fixed ball speed",
        Effect::PaddleSpeed(_) => "Paddle speed",
        Effect::PaddleFades(_) => "Fading paddle",
        Effect::ExplosiveBall(_) => "Explosive ball",
        Effect::WeakBall(_) => "Weak ball",
        Effect::Scatter => "Random rebounds",
        Effect::Darkness => "Darkness",
        Effect::Magnet { .. } => "Magnet",
        Effect::DefaultDrop(_) => "Every block drops",
        Effect::ExtraBall(_) => "Extra ball",
        Effect::LoseLife => "Lose a life",
        Effect::Win => "Win the level",
        Effect::Draw(_) => "Random power-up",
        Effect::CatchAll(_) => "Catch all pickups",
        Effect::ClearHarmful => "Clear harmful pickups",
        Effect::EndEffects => "End all effects",
        Effect::AddTime(_) => "More time",
        Effect::Reveal => "Show hidden blocks",
        Effect::ChangeKind { .. } => "Change a kind",
        Effect::SpreadBlasts => "Spread explosives",
    }
}

pub(super) fn show(form: &mut Form, effects: &mut Vec<Effect>, level: &Level) {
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
            parameters(form, effect, level);
        });
        is_kept
    });
    let options = || catalogue(level).map(|effect| (effect.clone(), name(&effect).into()));
    if let Some(effect) =
        form.menu("Add effect", "Choose…", "A power-up can have several effects", options)
    {
        effects.push(effect);
        form.changed("Add an effect");
    }
}

fn parameters(form: &mut Form, effect: &mut Effect, level: &Level) {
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
            form.number("Interval", interval, short_time(), "The least time between volleys")
                | form.number("Shot speed", speed, Quantity::speed(80.0), "How fast shots fly")
        }
        Effect::BallLayer(layer) => form.name_choice(
            "Moves to",
            layer,
            level.layers.names(),
            "The layer that ordinary balls are on meanwhile",
        ),
        Effect::FixedSpeed(speed) => form.number(
            "Speed",
            speed,
            Quantity::speed(40.0),
            "Every ball flies this fast meanwhile",
        ),
        Effect::PaddleSpeed(factor) => form.number(
            "Top speed",
            factor,
            Quantity::new("×", 0.0..=2.0, 0.0..=*limits::FACTOR.end(), 0.05),
            "Multiplies the paddle's top speed. 0 freezes it",
        ),
        Effect::PaddleFades(seconds) => form.number(
            "Fades after",
            seconds,
            short_time(),
            "Once it has been still this long, it is gone until it moves",
        ),
        Effect::ExplosiveBall(blast) => {
            form.part("blast", |form| super::kind::blast(form, blast)).is_some()
        }
        Effect::WeakBall(share) => form.number(
            "Hits that fail",
            share,
            Quantity::SHARE,
            "The share of hits that do no damage",
        ),
        Effect::Magnet { harmful, speed } => {
            form.choice(
                "Draws",
                harmful,
                &[(false, "Helpful pickups"), (true, "Harmful pickups")],
                "Which pickups drift toward the paddle",
            ) | form.number("Pull", speed, Quantity::speed(20.0), "How fast they drift")
        }
        Effect::DefaultDrop(name) => form.name_choice(
            "Power-up",
            name,
            level.power_ups.names(),
            "Dropped by blocks that would drop nothing",
        ),
        Effect::Draw(name) => form.name_choice(
            "From the table",
            name,
            level.tables.names(),
            "The power-up is drawn from it at each catch",
        ),
        Effect::ChangeKind { from, to } => {
            form.name_choice("Every", from, level.kinds.names(), "The kind that changes")
                | form.name_choice("Becomes", to, level.kinds.names(), "The kind that it becomes")
        }
        Effect::ExtraBall(balls) => form.number(
            "Balls",
            balls,
            count(1.0, 5.0, 12.0),
            "Ordinary balls, which wait on the paddle",
        ),
        Effect::CatchAll(times) => form.number(
            "Times each",
            times,
            count(1.0, 4.0, 12.0),
            "Every falling pickup that is not harmful is caught this many times",
        ),
        Effect::AddTime(seconds) => form.number(
            "Adds",
            seconds,
            Quantity::seconds(30.0),
            "To every power-up that is running",
        ),
        Effect::Scatter
        | Effect::Darkness
        | Effect::LoseLife
        | Effect::Win
        | Effect::ClearHarmful
        | Effect::EndEffects
        | Effect::Reveal
        | Effect::SpreadBlasts => false,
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

fn short_time() -> Quantity {
    Quantity::new(" s", 0.05..=2.0, limits::SECONDS, 0.05)
}
