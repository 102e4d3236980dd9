//! The field, and everything in it that is not a standing block.

use glam::DVec2;

use super::captions::draw_captions;
use super::outline::{fill_body, outline_of, top_of};
use super::zones::draw_zones;
use super::{BlockLook, Canvas, Ink, Palette, draw_block};
use crate::geometry::{Aabb, Body, Pose};
use crate::level::{Field, Floor, PowerUp};
use crate::sim::{BallState, PICKUP_RADIUS, SHOT_RADIUS, World};

/// Debris fades over the last of its lifetime.
const FADE_SECONDS: f64 = 0.5;

pub(crate) fn draw_field(canvas: &mut impl Canvas, field: &Field, palette: &Palette) {
    let inside = field.bounds();
    let mut walls = inside.grown((0.012 * inside.size().x).min(3.0 / canvas.scale()));
    if field.floor == Floor::Open {
        walls.min.y = 0.0;
    }
    canvas.fill_roughly(walls.corners(), palette.wall);
    canvas.fill_roughly(inside.corners(), palette.field);
}

pub(crate) fn draw_paddle_part(canvas: &mut impl Canvas, body: &Body, ink: Ink) {
    if body.is_curve() {
        return fill_body(canvas, body, 0.0, ink);
    }
    let softness = (body.bounds().size().min_element() * 0.15).min(0.06);
    let outline = outline_of(body, 0.0, softness, canvas.scale());
    canvas.fill(&outline, ink.mixed(Ink::BLACK, 0.12));
    canvas.fill(&top_of(&outline, DVec2::Y, 0.7), ink);
    if softness * canvas.scale() > 1.0 {
        canvas.stroke(&outline, 1.0, ink.mixed(Ink::BLACK, 0.4));
    }
}

pub(crate) fn draw_pickup(canvas: &mut impl Canvas, at: DVec2, name: &str, power_up: &PowerUp) {
    let ink = Ink::from(power_up.color);
    let disc = Body::Disc { centre: DVec2::ZERO, radius: PICKUP_RADIUS * 0.85 };
    // A harmful one has corners, so that it is not told by colour alone.
    let body =
        if power_up.harmful { Body::Box(disc.widened(2.1).bounds()) } else { disc.widened(2.1) };
    canvas.fill(&outline_of(&body.moved(at), 0.0, 0.0, canvas.scale()), ink);
    let label: String =
        if power_up.label.is_empty() { name.to_uppercase() } else { power_up.label.clone() }
            .chars()
            .take(4)
            .collect();
    canvas.text(at, 0.44, &label, if ink.lightness() < 0.4 { Ink::WHITE } else { Ink::BLACK });
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Style {
    pub shows_debris: bool,
    /// Draws the paddle where the last step left it, so that it does not trail the player's hand.
    pub has_prompt_paddle: bool,
}

impl Style {
    pub const PLAIN: Self = Self { shows_debris: true, has_prompt_paddle: false };
}

/// Draws what moves, as it is at `time`, a moment of the world's last step.
pub(crate) fn draw_actors(
    canvas: &mut impl Canvas,
    world: &World,
    time: f64,
    palette: &Palette,
    style: Style,
) {
    draw_zones(canvas, world, time, palette);
    draw_captions(canvas, world, time, palette);
    if style.shows_debris {
        draw_debris(canvas, world, time);
    }
    if let Some(height) = world.shield() {
        let bar = Aabb::between(
            DVec2::new(0.0, height - 0.15),
            DVec2::new(world.level().field.size.x, height),
        );
        canvas.fill(&bar.corners(), palette.shield);
    }
    for at in world.shots_at(time) {
        let beam = Aabb::around(
            at.vec() - DVec2::Y * 0.25,
            DVec2::new(SHOT_RADIUS * 0.7, 0.25 + SHOT_RADIUS),
        );
        canvas.fill(&beam.corners(), palette.shot);
    }
    draw_paddle(canvas, world, if style.has_prompt_paddle { world.time() } else { time }, palette);
    for pickup in world.pickups_at(time) {
        draw_pickup(canvas, pickup.at.vec(), pickup.name, pickup.power_up);
    }
    for ball in world.balls_at(time) {
        draw_ball(
            canvas,
            &ball,
            if world.is_piercing() || world.is_explosive() {
                palette.piercing
            } else {
                palette.ball
            },
            palette,
        );
    }
}

fn draw_ball(canvas: &mut impl Canvas, ball: &BallState, ink: Ink, palette: &Palette) {
    let radius = ball.radius.max(if ball.radius == 0.0 { 2.5 } else { 1.0 } / canvas.scale());
    canvas.disc(ball.at.vec(), radius, if ball.ghost { palette.ghost } else { ink });
    if ball.ghost && radius * canvas.scale() > 3.0 {
        canvas.disc(ball.at.vec(), radius * 0.45, palette.field);
    }
}

pub(super) fn draw_debris(canvas: &mut impl Canvas, world: &World, time: f64) {
    for piece in world.debris_at(time) {
        let ink = Ink::from(piece.color)
            .faded(0.62 * (piece.seconds_left / FADE_SECONDS).clamp(0.0, 1.0) as f32);
        draw_block(
            canvas,
            &BlockLook::plain(piece.shape, Pose::new(piece.at.vec(), piece.angle), ink),
        );
    }
}

pub(super) fn draw_paddle(canvas: &mut impl Canvas, world: &World, time: f64, palette: &Palette) {
    if let Some((paddle, bounds)) = world.paddle_at(time).zip(world.paddle_bounds()) {
        let bounds = bounds.moved(paddle.at.vec());
        for x in [bounds.min.x + 0.25, bounds.max.x - 0.25].into_iter().filter(|_| paddle.armed) {
            let barrel = Aabb::between(
                DVec2::new(x - 0.09, bounds.min.y + 0.1),
                DVec2::new(x + 0.09, bounds.max.y + 0.25),
            );
            canvas.fill(&barrel.corners(), palette.shot);
        }
        for body in world.paddle_bodies() {
            let ink = palette.paddle.faded(if paddle.faded { 0.12 } else { 1.0 });
            draw_paddle_part(canvas, &body.moved(paddle.at.vec()), ink);
        }
    }
}
