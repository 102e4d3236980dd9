//! Each object's place, angle and size, to type.

use eframe::egui::Ui;

use crate::geometry::{normalize_degrees, tidy};
use crate::lab::{Lab, Thing};
use crate::level::lesson::ItemKind;
use crate::level::{Point, limits};
use crate::ui::widgets::{Form, Quantity};

pub(super) fn show(ui: &mut Ui, lab: &mut Lab) {
    let mut unused = None;
    rows(&mut Form::new(ui, &mut unused), lab);
}

pub(super) fn rows(form: &mut Form, lab: &mut Lab) {
    let (words, things) = (lab.words.clone(), lab.things());
    let shown = lab.chosen.filter(|thing| things.contains(thing)).or(things.first().copied());
    let current = shown.map(|thing| lab.name_of(thing)).unwrap_or_default();
    let picked = form.menu(&words.get("thing"), &current, &words.get("page-objects-hint"), || {
        things.iter().map(|&thing| (thing, lab.name_of(thing)))
    });
    lab.chosen = picked.or(lab.chosen);
    let Some((thing, old)) =
        picked.or(shown).and_then(|thing| Some((thing, lab.placement(thing)?)))
    else {
        return;
    };
    let unit = if lab.setup().unit() == "cm" { " cm" } else { " m" };
    let round = |value: f64| tidy((value * 100.0).round() / 100.0);
    form.part(thing, |form| {
        let shown = Point::new(round(old.at.x), round(old.at.y));
        let mut at = shown;
        form.point(
            &words.get("position"),
            &mut at,
            Quantity::new(unit, 0.0..=16.0, limits::COORDINATE, 0.05),
            &words.get("position-hint"),
        );
        if at != shown {
            lab.put(thing, |placement| placement.at = at);
        }
        if let Some(mut angle) = old.angle.map(|angle| round(normalize_degrees(angle)))
            && form.number(
                &words.get("angle"),
                &mut angle,
                Quantity::ANGLE,
                &words.get("angle-hint"),
            )
        {
            lab.put(thing, |placement| placement.angle = Some(angle));
        }
        if let Some(mut length) = old.length.map(round)
            && form.number(
                &words.get("length"),
                &mut length,
                Quantity::new(unit, 0.5..=16.0, ItemKind::SIZE, 0.1),
                &words.get("length"),
            )
        {
            lab.put(thing, |placement| placement.length = Some(length));
        }
        own_rows(form, lab, thing);
    });
}

/// What only some things have.
fn own_rows(form: &mut Form, lab: &mut Lab, thing: Thing) {
    let (words, mut setup) = (lab.words.clone(), lab.setup().clone());
    let mut number = |id: &str, value: &mut f64, quantity: Quantity| {
        form.number(&words.get(id), value, quantity, &words.get(id))
    };
    let rays = |count: &mut u32, number: &mut dyn FnMut(&str, &mut f64, Quantity) -> bool| {
        let mut value = f64::from(*count);
        number("rays", &mut value, Quantity::within("", ItemKind::RAYS, 1.0));
        *count = value.round() as u32;
    };
    let size = |most: f64| Quantity::new(" cm", 0.5..=most, ItemKind::SIZE, 0.1);
    match thing {
        Thing::Item(place) => match &mut setup.apparatus[place].kind {
            ItemKind::Circular(radius) => {
                _ = number(
                    "radius",
                    radius,
                    Quantity::new(" cm", -20.0..=20.0, ItemKind::RADIUS, 0.5),
                )
            }
            ItemKind::Parabolic(focus) => _ = number("focal-length", focus, size(8.0)),
            ItemKind::Elliptical(height) => _ = number("height", height, size(10.0)),
            ItemKind::Rough(slope) => {
                _ = number("roughness", slope, Quantity::within("°", ItemKind::SLOPE, 1.0))
            }
            ItemKind::Beam(count) => rays(count, &mut number),
            ItemKind::Lamp(count, spread) => {
                rays(count, &mut number);
                number("spread", spread, Quantity::within("°", 0.0..=360.0, 5.0));
            }
            ItemKind::Label(text) => _ = form.text(&words.get("text"), text, &words.get("text")),
            ItemKind::Plane
            | ItemKind::RayBox
            | ItemKind::Object
            | ItemKind::Eye
            | ItemKind::Screen
            | ItemKind::Peg => {}
        },
        Thing::Ball(place) => {
            let (usual, ball) = (setup.scene.ball.radius, &mut setup.scene.balls[place]);
            let (mut speed, mut radius) =
                (tidy(ball.velocity.vec().length()), ball.radius.unwrap_or(usual));
            let mut mass = ball.mass.unwrap_or(tidy(16.0 * radius * radius));
            if number(
                "speed-short",
                &mut speed,
                Quantity::new(" m/s", 0.0..=20.0, 0.0..=*limits::SPEED.end(), 0.5),
            ) {
                ball.velocity = Point::of(ball.velocity.vec().normalize_or(glam::DVec2::X) * speed);
            }
            number(
                "radius",
                &mut radius,
                Quantity::new(" m", 0.1..=1.0, limits::BALL_RADIUS, 0.05),
            )
            .then(|| ball.radius = Some(radius));
            number(
                "measure-mass",
                &mut mass,
                Quantity::new(" kg", 0.25..=10.0, limits::MASS, 0.25),
            )
            .then(|| ball.mass = Some(mass));
        }
        Thing::Block(id) => {
            let kind =
                setup.scene.blocks.get(id).and_then(|block| setup.scene.kinds.get_mut(&block.kind));
            kind.map(|kind| {
                number(
                    "measure-bounciness",
                    &mut kind.bounciness,
                    Quantity::new("", 0.0..=1.0, limits::BOUNCINESS, 0.05),
                )
            });
        }
        Thing::Protractor | Thing::RulerEnd(_) => {}
    }
    lab.change(|_, old| *old = setup);
}
