//! What the characters of a set mean. Scores, speeds and times are those of medium difficulty.

use std::sync::LazyLock;

use super::{COLUMNS, ROWS};
use crate::exchange::board::Legend;
use crate::exchange::stock::{self, brick, paddle};
use crate::level::{
    Blast, Breaker, DropTable, Effect, Heal, Kind, Level, Named, Point, PowerUp, SpeedUp, Stacking,
    Visibility, limits,
};

/// The character for each of the game's power-ups.
pub(super) const BONUSES: &str = "012345g+-lsmbwfp?><jdc~!&*}{W";

const LOWEST_SPEED: f64 = 13.5;
const TOP_SPEED: f64 = 21.5;
/// The games add 1.6 pixels a second to the speed every 1.8 s.
const SPEED_GAIN: f64 = 0.044;
/// How fast a bonus falls, and a magnet pulls it.
const BONUS_SPEED: f64 = 2.5;
const ANY_BONUS: &str = "any bonus";
const RANDOM_BONUS: &str = "random bonus";

pub(in crate::exchange) static GAME: LazyLock<Legend> = LazyLock::new(|| {
    let power_ups = bonuses();
    let weights =
        power_ups.names().filter(|name| *name != RANDOM_BONUS).map(|name| (name, 1.0)).collect();
    let mut level = Level {
        kinds: bricks(),
        tables: Named::from_iter([(ANY_BONUS, DropTable { weights, nothing: 0.0 })]),
        power_ups,
        // It has three square segments, and can have from two to eight.
        paddle: Some(paddle(Point::new(14.0, 1.55), [2.7, 0.9], (2.0 / 3.0, 8.0 / 3.0))),
        ..Level::default()
    };
    level.field.size = Point::new(28.0, 23.0);
    (level.ball.radius, level.ball.speed) = (0.3, LOWEST_SPEED);
    level.ball.speed_up = Some(SpeedUp { rate: SPEED_GAIN, top_speed: TOP_SPEED });
    (level.rules.lives, level.rules.most_lives) = (5, Some(7));
    Legend {
        name: "LBreakout",
        level,
        bricks: "defghijkabcxyzv*!#@E",
        columns: COLUMNS,
        rows: ROWS,
        stranger: None,
    }
});

fn bricks() -> Named<Kind> {
    let healing = |rgb: u32, hits: u32| Kind {
        heal: Some(Heal::default()),
        ..brick(rgb, hits, 200 * i64::from(hits))
    };
    let metal = |rgb: u32| Kind {
        breakable: false,
        broken_by: vec![Breaker::Piercing],
        ..brick(rgb, 1, 1000)
    };
    let grows = ["green", "blue", "yellow", "magenta", "white", "grey"].map(String::from).into();
    Named::from_iter([
        ("red", brick(0xa63a3a, 1, 100)),
        ("orange", brick(0xd28616, 1, 100)),
        ("green", brick(0x3aa63a, 1, 100)),
        ("blue", brick(0x3e3eaa, 1, 100)),
        ("yellow", brick(0xcac60e, 1, 100)),
        ("magenta", brick(0xce1ace, 1, 100)),
        ("white", brick(0xdededa, 1, 100)),
        ("grey", brick(0x727272, 1, 100)),
        ("strong 1", brick(0xb9a184, 1, 100)),
        ("strong 2", brick(0xa3855f, 2, 200)),
        ("strong 3", brick(0x8a6a42, 3, 300)),
        ("healing 1", healing(0x86d9c3, 1)),
        ("healing 2", healing(0x4fbfa3, 2)),
        ("healing 3", healing(0x2a9d82, 3)),
        ("invisible", Kind { visibility: Visibility::Hidden, ..brick(0x8a6a42, 4, 400) }),
        ("explosive", Kind { blast: Some(Blast::default()), ..brick(0xf0582b, 1, 200) }),
        ("growing", Kind { grows, ..brick(0x9bd13b, 1, 200) }),
        ("metal", metal(0x8b96a8)),
        ("chaotic metal", Kind { scatters: true, ..metal(0x8f7fb8) }),
        ("wall", Kind { breakable: false, ..brick(0x555e6e, 1, 0) }),
    ])
}

fn bonuses() -> Named<PowerUp> {
    let bonus = |label: &str, effects: Vec<Effect>, harmful: bool| PowerUp {
        fall_speed: BONUS_SPEED,
        ..stock::bonus(label, effects, harmful)
    };
    let good = |label: &str, effect: Effect| bonus(label, vec![effect], false);
    let bad = |label: &str, effect: Effect| bonus(label, vec![effect], true);
    // The effect that was caught last wins, so one at its least strength cancels an earlier one.
    let strong_ball =
        |label: &str, effect: Effect| bonus(label, vec![effect, Effect::WeakBall(0.0)], false);
    let magnet = |harmful: bool| {
        let cancel_other = Effect::magnet(!harmful, *limits::SPEED.start());
        bonus("PULL", vec![Effect::magnet(harmful, BONUS_SPEED), cancel_other], harmful)
    };
    let timed = |seconds: f64, one: PowerUp| PowerUp {
        duration: Some(seconds),
        stacking: Stacking::Extend,
        ..one
    };
    let freeze =
        PowerUp { stacking: Stacking::Refresh, ..timed(1.0, bad("ICE", Effect::PaddleSpeed(0.0))) };
    Named::from_iter([
        ("200 points", good("200", Effect::Points(200))),
        ("500 points", good("500", Effect::Points(500))),
        ("1000 points", good("1k", Effect::Points(1_000))),
        ("2000 points", good("2k", Effect::Points(2_000))),
        ("5000 points", good("5k", Effect::Points(5_000))),
        ("10000 points", good("10k", Effect::Points(10_000))),
        ("gold shower", timed(20.0, good("GOLD", Effect::DefaultDrop("1000 points".into())))),
        ("wider paddle", good("WIDE", Effect::PaddleWidth(4.0 / 3.0))),
        ("narrower paddle", bad("THIN", Effect::PaddleWidth(0.75))),
        ("extra life", good("LIFE", Effect::ExtraLife(1))),
        ("sticky paddle", timed(20.0, good("GLUE", Effect::Sticky(20.0)))),
        ("energy ball", timed(5.0, strong_ball("ZAP", Effect::Piercing(4)))),
        ("extra ball", good("BALL", Effect::ExtraBall(1))),
        ("floor", timed(10.0, good("WALL", Effect::FloorShield(0.0)))),
        ("frozen paddle", freeze),
        ("paddle gun", timed(5.0, good("GUN", Effect::laser(0.15, 10.0)))),
        (RANDOM_BONUS, good("?", Effect::Draw(ANY_BONUS.into()))),
        ("top speed", timed(20.0, bad("FAST", Effect::FixedSpeed(TOP_SPEED)))),
        ("lowest speed", timed(20.0, good("SLOW", Effect::FixedSpeed(LOWEST_SPEED)))),
        ("joker", bonus("JOKE", vec![Effect::CatchAll(2), Effect::ClearHarmful], false)),
        ("darkness", timed(20.0, bad("DARK", Effect::Darkness))),
        ("random rebounds", timed(10.0, bad("WILD", Effect::Scatter))),
        ("ghost paddle", timed(20.0, bad("HIDE", Effect::PaddleFades(0.2)))),
        ("end all effects", bad("END", Effect::EndEffects)),
        ("more time", good("TIME", Effect::AddTime(7.0))),
        (
            "explosive balls",
            timed(10.0, strong_ball("BOOM", Effect::ExplosiveBall(Blast::default()))),
        ),
        ("good magnet", timed(20.0, magnet(false))),
        ("bad magnet", timed(20.0, magnet(true))),
        ("weak ball", timed(10.0, bad("WEAK", Effect::WeakBall(0.4)))),
    ])
}
