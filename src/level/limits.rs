//! How large and how many. Together they bound the time and memory that any file can cost.

use std::ops::RangeInclusive;

pub const FILE_BYTES: usize = 64 << 20;
pub const LEVELS: usize = 2_000;
pub const BLOCKS: usize = 200_000;
pub const MOVING_BLOCKS: usize = 2_000;
pub const BALLS: usize = 20_000;
/// Of kinds, of power-ups, and of drop tables.
pub const DEFINITIONS: usize = 4_096;
pub const LAYERS: usize = 32;
pub const PADDLE_PARTS: usize = 64;
pub const CORNERS: usize = 32;
/// Of a motion path or a response curve.
pub const PATH_POINTS: usize = 256;
pub const WAITING_DROPS: usize = 10_000;
/// That one kind can grow.
pub const GROWN_KINDS: usize = 64;
pub const EFFECTS: usize = 16;
pub const PROPERTY_DEPTH: usize = 16;

pub const FIELD_SIDE: RangeInclusive<f64> = 1.0..=10_000.0;
pub const COORDINATE: RangeInclusive<f64> = -20_000.0..=20_000.0;
pub const LENGTH: RangeInclusive<f64> = 0.01..=20_000.0;
pub const ANGLE: RangeInclusive<f64> = -3_600.0..=3_600.0;
pub const BALL_RADIUS: RangeInclusive<f64> = 0.01..=100.0;
pub const SPEED: RangeInclusive<f64> = 0.01..=100_000.0;
pub const MASS: RangeInclusive<f64> = 0.001..=1_000_000.0;
pub const SECONDS: RangeInclusive<f64> = 0.01..=86_400.0;
pub const FACTOR: RangeInclusive<f64> = 0.05..=20.0;
pub const STEP_RATE: RangeInclusive<f64> = 1.0..=1_000.0;
pub const HITS: RangeInclusive<f64> = 1.0..=1_000.0;
pub const LIVES: RangeInclusive<f64> = 1.0..=1_000.0;
pub const POINTS: RangeInclusive<f64> = -1e9..=1e9;
