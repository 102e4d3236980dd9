//! A closed field of cells, each 14 x 4 and holding five abutting unbreakable blocks.

use carom::Level;
use carom::level::{Ball, Block, Floor, Kind};

#[derive(Clone, Copy)]
pub struct Scene {
    pub columns: u32,
    pub rows: u32,
    pub balls: usize,
    pub balls_collide: bool,
}

pub const SMALL: Scene = Scene::new(4, 10, 1);
pub const BUSY: Scene = Scene::new(10, 40, 1_000);
pub const HUGE: Scene = Scene::new(25, 80, 10_000);

pub const RADIUS: f64 = 0.25;
const SPEED: f64 = 15.0;

impl Scene {
    pub const fn new(columns: u32, rows: u32, balls: usize) -> Self {
        Self { columns, rows, balls, balls_collide: false }
    }

    pub fn level(self) -> Level {
        let mut level = Level::default();
        let (width, height) = (f64::from(self.columns) * 14.0, f64::from(self.rows) * 4.0);
        (level.field.size, level.field.floor) = ([width, height].into(), Floor::Solid);
        (level.paddle, level.rules.clamp, level.rules.loop_guard) = (None, None, None);
        level.layers.set("ball", "ball", self.balls_collide);
        let mut steel = Kind::default();
        steel.breakable = false;
        level.kinds.insert("steel", steel);

        let run_start = |row: u32| 1.0 + f64::from(row % 2) * 2.0;
        for (row, column) in
            (0..self.rows).flat_map(|row| (0..self.columns).map(move |column| (row, column)))
        {
            for block in 0..5 {
                let x = f64::from(column) * 14.0 + run_start(row) + f64::from(block) * 2.0 + 1.0;
                level.blocks.push(Block::new("steel", [x, f64::from(row) * 4.0 + 2.0]));
            }
        }

        let mut state = 1_u64;
        let mut random = || {
            state = state
                .wrapping_mul(6_364_136_223_846_793_005)
                .wrapping_add(1_442_695_040_888_963_407);
            (state >> 11) as f64 / (1_u64 << 53) as f64
        };
        while level.balls.len() < self.balls {
            let (x, y) = (
                RADIUS + random() * (width - 2.0 * RADIUS),
                RADIUS + random() * (height - 2.0 * RADIUS),
            );
            let along_run = x % 14.0 - run_start((y / 4.0) as u32);
            if (y % 4.0 - 2.0).abs() > 0.5 + RADIUS
                || !(-RADIUS..10.0 + RADIUS).contains(&along_run)
            {
                let (sin, cos) = (random() * std::f64::consts::TAU).sin_cos();
                level.balls.push(Ball::new([x, y], [cos * SPEED, sin * SPEED]));
            }
        }
        level
    }
}
