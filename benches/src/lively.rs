//! Scenes in which things move, fall and collide.

use carom::Level;
use carom::level::{Ball, Block, Floor, Group, Kind, Motion, Point, Shape};

use crate::random::Random;
use crate::scene::{BUSY, SPEED, Scene, closed_field};

fn ball_at(at: [f64; 2], random: &mut Random) -> Ball {
    Ball::new(at, random.velocity(SPEED))
}

/// 1,000 blocks on a 5-unit lattice, each made to circle the middle by `set_moving`, and 100 balls.
fn lattice(set_moving: impl Fn(&mut Block, Point)) -> Level {
    let (mut level, mut random) = (closed_field(163.0, 183.0), Random(1));
    for number in 0..1_000 {
        let at = [4.0 + 5.0 * f64::from(number % 32), 15.0 + 5.0 * f64::from(number / 32)];
        let mut block = Block::new("steel", at);
        set_moving(&mut block, [81.5 - at[0], 91.5 - at[1]].into());
        level.blocks.push(block);
    }
    let between =
        |number: u32| [14.0 + 15.0 * f64::from(number % 10), 22.5 + 15.0 * f64::from(number / 10)];
    level.balls = (0..100).map(|number| ball_at(between(number), &mut random)).collect();
    level
}

pub fn orbits() -> Level {
    lattice(|block, middle| block.motion = Some(Motion::orbit(middle, 20.0)))
}

pub fn turning_group() -> Level {
    let mut level = lattice(|block, _| block.group = Some("wheel".into()));
    let mut wheel = Group::default();
    (wheel.pivot, wheel.spin) = ([81.5, 91.5].into(), 20.0);
    level.groups.insert("wheel", wheel);
    level
}

/// 1,000 balls that collide, spread evenly over an empty field.
pub fn gas(width: f64, height: f64) -> Level {
    let (mut level, mut random) = (closed_field(width, height), Random(2));
    level.layers.set("ball", "ball", true);
    let place = |number: u32| {
        [
            width * (f64::from(number % 32) + 0.5) / 32.0,
            height * (f64::from(number / 32) + 0.5) / 32.0,
        ]
    };
    level.balls = (0..1_000).map(|number| ball_at(place(number), &mut random)).collect();
    level
}

/// A slow ball sets off a blast that turns 480 blocks into pieces, which fall and pile up.
pub fn rubble() -> Level {
    let mut level = closed_field(24.0, 26.0);
    ["debris", "wall"].into_iter().for_each(|other| level.layers.set("debris", other, true));
    let mut bomb = Kind::default();
    bomb.blast.get_or_insert_default().area = Shape::Circle(30.0);
    bomb.blast.get_or_insert_default().delay = 0.0;
    level.kinds.insert("bomb", bomb);
    for number in 0..480 {
        let at = [0.5 + f64::from(number % 24), 12.25 + 0.5 * f64::from(number / 24)];
        let mut block = Block::new(if number == 12 { "bomb" } else { "block" }, at);
        block.shape = Shape::Rect(1.0, 0.5);
        level.blocks.push(block);
    }
    // Out of reach, so that the game goes on.
    level.blocks.push(Block::new("block", [-50.0, 0.0]));
    level.balls.push(Ball::new([12.5, 11.745], [0.0, 1.0]));
    level
}

pub fn gravity() -> Level {
    let mut level = BUSY.level();
    level.gravity = [0.0, -9.8].into();
    level
}

/// The balls of *busy* among 400 arcs, hollow ellipses and parabolas, in place of its rows of blocks.
pub fn curves() -> Level {
    let mut level = BUSY.level();
    let Scene { columns, rows, .. } = BUSY;
    let curve = |number: u32| {
        let (column, row) = (number % columns, number / columns);
        let x = 14.0 * f64::from(column) + 6.0 + 2.0 * f64::from(row % 2);
        let mut block = Block::new("steel", [x, 4.0 * f64::from(row) + 2.0]);
        (block.shape, block.at.y, block.angle) = match number % 3 {
            0 => {
                (Shape::Arc { radius: 13.0, span: 43.0, thickness: 0.1 }, block.at.y - 12.55, 90.0)
            }
            1 => (Shape::Ellipse { width: 9.8, height: 0.9, thickness: 0.1 }, block.at.y, 0.0),
            _ => {
                (Shape::Parabola { focus: 6.7, width: 9.8, thickness: 0.1 }, block.at.y - 0.45, 0.0)
            }
        };
        block
    };
    level.blocks = (0..columns * rows).map(curve).collect();
    level
}

/// One ball, a paddle and 100 blocks that break, with the usual rules and debris.
pub fn play() -> Level {
    let mut level = Level::default();
    level.field.floor = Floor::Solid;
    let place = |number: u32| [3.0 + 2.0 * f64::from(number % 10), 22.5 - f64::from(number / 10)];
    level.blocks = (0..100).map(|number| Block::new("block", place(number))).collect();
    level.balls.push(Ball::new([12.0, 2.0], [0.6 * SPEED, 0.8 * SPEED]));
    level
}
