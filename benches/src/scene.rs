//! A closed field of cells, each 14 x 4 and holding five abutting unbreakable blocks.

use carom::Level;
use carom::level::{Ball, Block, Floor, Kind};

use crate::random::Random;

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
pub const SPEED: f64 = 15.0;

/// Four walls, with no paddle and no rule that turns a ball, and the unbreakable kind "steel".
pub fn closed_field(width: f64, height: f64) -> Level {
    let (mut level, mut steel) = (Level::default(), Kind::default());
    (level.field.size, level.field.floor) = ([width, height].into(), Floor::Solid);
    (level.paddle, level.rules.clamp, level.rules.loop_guard) = (None, None, None);
    steel.breakable = false;
    level.kinds.insert("steel", steel);
    level
}

impl Scene {
    pub const fn new(columns: u32, rows: u32, balls: usize) -> Self {
        Self { columns, rows, balls, balls_collide: false }
    }

    pub fn level(self) -> Level {
        let (width, height) = (f64::from(self.columns) * 14.0, f64::from(self.rows) * 4.0);
        let mut level = closed_field(width, height);
        level.layers.set("ball", "ball", self.balls_collide);

        let run_start = |row: u32| 1.0 + f64::from(row % 2) * 2.0;
        for (row, column) in
            (0..self.rows).flat_map(|row| (0..self.columns).map(move |column| (row, column)))
        {
            for block in 0..5 {
                let x = f64::from(column) * 14.0 + run_start(row) + f64::from(block) * 2.0 + 1.0;
                level.blocks.push(Block::new("steel", [x, f64::from(row) * 4.0 + 2.0]));
            }
        }

        let mut random = Random(1);
        while level.balls.len() < self.balls {
            let [x, y] = [width, height].map(|side| random.between(RADIUS, side - RADIUS));
            let along_run = x % 14.0 - run_start((y / 4.0) as u32);
            if (y % 4.0 - 2.0).abs() > 0.5 + RADIUS
                || !(-RADIUS..10.0 + RADIUS).contains(&along_run)
            {
                level.balls.push(Ball::new([x, y], random.velocity(SPEED)));
            }
        }
        level
    }
}
