//! The pieces that the other games' legends are built from.

use crate::level::{
    Color, Effect, Kind, Level, Paddle, Part, Point, PowerUp, Response, Shape, Stacking,
};

pub(super) fn brick(rgb: u32, hits: u32, points: i64) -> Kind {
    Kind { color: Color::hex(rgb), hits, points, ..Kind::default() }
}

/// It lasts until a life is lost, and adds up when it is caught again.
pub(super) fn bonus(label: &str, effects: Vec<Effect>, harmful: bool) -> PowerUp {
    let color = Color::hex(match effects.first() {
        _ if harmful => 0xe5484d,
        Some(Effect::Points(_)) => 0xf2c43c,
        _ => 0x4cc38a,
    });
    PowerUp {
        label: label.into(),
        color,
        effects,
        duration: None,
        stacking: Stacking::Multiply,
        harmful,
        ..PowerUp::default()
    }
}

pub(super) fn paddle(at: Point, [width, height]: [f64; 2], stretch_limits: (f64, f64)) -> Paddle {
    Paddle {
        at,
        parts: vec![Part::new(Shape::Rect(width, height), Point::default(), 0.0)],
        response: Response::Steer(Response::DEFAULT_STEER),
        stretch_limits: Some(stretch_limits),
        ..Paddle::default()
    }
}

/// An empty level of this size, with a paddle in the middle that steers.
pub(super) fn playable_field(size: Point) -> Level {
    let mut level = Level::default();
    level.field.size = size;
    if let Some(paddle) = &mut level.paddle {
        (paddle.at.x, paddle.response) = (size.x / 2.0, Response::Steer(Response::DEFAULT_STEER));
    }
    level
}
