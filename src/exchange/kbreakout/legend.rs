//! What the game's bricks and gifts do.

use std::sync::LazyLock;

use super::{COLUMNS, ROWS};
use crate::exchange::board::Legend;
use crate::exchange::stock::{bonus, brick, paddle};
use crate::level::{
    Blast, Breaker, Effect, Kind, Level, Named, Point, PowerUp, Shape, SpeedUp, Visibility, limits,
};

/// The game gives up to this for a hit on a brick, and less the longer it has been since the last one.
const BRICK_POINTS: i64 = 15;
const CATCH_POINTS: i64 = 30;

const START_SPEED: f64 = 15.0;
/// The game adds 5% to the speed every 1,024 ticks of 16 ms, without end. This is the first step's
/// rate, and a top speed that it takes six hours to reach.
const SPEED_UP: SpeedUp = SpeedUp { rate: 0.046, top_speed: 1_000.0 };

pub(in crate::exchange) static GAME: LazyLock<Legend> = LazyLock::new(|| {
    let mut level = Level {
        kinds: bricks(),
        power_ups: gifts(),
        paddle: Some(paddle(Point::new(20.0, 0.5), [4.0, 1.0], (0.5, 250.0 / 60.0))),
        ..Level::default()
    };
    level.field.size = Point::new(40.0, 24.0);
    (level.ball.radius, level.ball.speed) = (1.0 / 3.0, START_SPEED);
    level.ball.speed_up = Some(SPEED_UP);
    level.rules.most_lives = Some(10);
    let stranger = Some(gift("?", Vec::new(), false));
    Legend {
        name: "KBreakout",
        level,
        bricks: "123456mxuh",
        columns: COLUMNS,
        rows: ROWS,
        stranger,
    }
});

/// Reaches the four side neighbours, and not the corners.
fn burn() -> Blast {
    let diamond = [[2.5, 0.0], [0.0, 1.25], [-2.5, 0.0], [0.0, -1.25]];
    Blast { area: Shape::Polygon(diamond.map(Point::from).into()), delay: 0.1 }
}

fn bricks() -> Named<Kind> {
    let plain = |rgb: u32| brick(rgb, 1, BRICK_POINTS);
    let broken_by = vec![Breaker::Piercing, Breaker::Blast];
    Named::from_iter([
        ("red", plain(0xd9453f)),
        ("blue", plain(0x3f7fd9)),
        ("green", plain(0x4cb050)),
        ("purple", plain(0x9b59d0)),
        ("cyan", plain(0x3cc4d0)),
        ("yellow", plain(0xe6c93a)),
        ("multiple", brick(0xa3855f, 3, 3 * BRICK_POINTS)),
        ("exploding", Kind { blast: Some(burn()), ..plain(0xf0782b) }),
        ("unbreakable", Kind { breakable: false, broken_by, ..plain(0x7d8797) }),
        ("hidden", Kind { visibility: Visibility::Secret, ..brick(0xb8c2d4, 2, BRICK_POINTS) }),
    ])
}

fn gift(label: &str, mut effects: Vec<Effect>, harmful: bool) -> PowerUp {
    effects.push(Effect::Points(CATCH_POINTS));
    bonus(label, effects, harmful)
}

fn gifts() -> Named<PowerUp> {
    let good = |label: &str, effect: Effect| gift(label, vec![effect], false);
    let bad = |label: &str, effect: Effect| gift(label, vec![effect], true);
    let points = |label: &str, points: i64| bonus(label, vec![Effect::Points(points)], false);
    let soften = |from: &str| Effect::ChangeKind { from: from.into(), to: "red".into() };
    Named::from_iter([
        ("Gift100Points", points("100", 100)),
        ("Gift200Points", points("200", 200)),
        ("Gift500Points", points("500", 500)),
        ("Gift1000Points", points("1k", 1_000)),
        ("GiftAddLife", good("LIFE", Effect::ExtraLife(1))),
        ("GiftLoseLife", bad("DIE", Effect::LoseLife)),
        ("GiftNextLevel", good("NEXT", Effect::Win)),
        ("GiftAddBall", good("BALL", Effect::ExtraBall(1))),
        ("GiftSplitBall", good("×2", Effect::MultiBall(2))),
        ("GiftIncreaseSpeed", bad("FAST", Effect::BallSpeed(1.3))),
        ("GiftDecreaseSpeed", good("SLOW", Effect::BallSpeed(1.0 / 1.3))),
        ("GiftEnlargeBar", good("WIDE", Effect::PaddleWidth(1.4))),
        ("GiftShrinkBar", bad("THIN", Effect::PaddleWidth(1.0 / 1.4))),
        ("GiftStickyBar", good("GLUE", Effect::Sticky(*limits::SECONDS.end()))),
        ("GiftUnstoppableBall", good("ZAP", Effect::Piercing(3))),
        ("GiftBurningBall", good("FIRE", Effect::ExplosiveBall(burn()))),
        ("GiftMagicEye", good("EYE", Effect::Reveal)),
        ("GiftMagicWand", gift("WAND", vec![soften("unbreakable"), soften("multiple")], false)),
        ("GiftMoreExplosion", good("BOOM", Effect::SpreadBlasts)),
    ])
}
