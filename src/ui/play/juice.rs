//! Trails, flashes, cracks and shake. They follow the world's events, and never act on it.

use std::collections::{BTreeSet, VecDeque};

use glam::DVec2;

use crate::geometry::{Body, Pose, direction};
use crate::level::{BlockId, Color};
use crate::picture::{Canvas, Ink, Palette, fill_body};
use crate::sim::random::Random;
use crate::sim::{BallId, Event, EventKind, Surface, World};

const TRAIL_SECONDS: f64 = 0.16;
const FLASH_SECONDS: f64 = 0.28;
const SHAKE_SECONDS: f64 = 0.22;
/// Of trails, of flashes and of cracked blocks.
const MOST: usize = 64;

enum Flash {
    Block(BlockId),
    Burst { at: DVec2, radius: f64, color: Option<Color> },
}

#[derive(Default)]
pub(super) struct Juice {
    /// The recent turns of each ball, oldest first.
    turns: VecDeque<(f64, BallId, DVec2, DVec2)>,
    flashes: VecDeque<(f64, Flash)>,
    cracked: BTreeSet<BlockId>,
    /// When it began, and how far it goes, in pixels.
    jolt: (f64, f64),
}

impl Juice {
    pub fn note(&mut self, events: &[Event], world: &World) {
        for &Event { t, ref kind } in events {
            let mut jolt = |pixels: f64| {
                if pixels >= self.jolt.1 * (1.0 - (t - self.jolt.0) / SHAKE_SECONDS) {
                    self.jolt = (t, pixels);
                }
            };
            match *kind {
                EventKind::Bounce { ball, with, at, incoming, .. } => {
                    self.turns.push_back((t, ball, at.vec(), incoming.vec()));
                    let burst = Flash::Burst { at: at.vec(), radius: 0.8, color: None };
                    self.flashes.extend((with == Surface::Paddle).then_some((t, burst)));
                }
                EventKind::Launched { ball, at, .. } => {
                    self.turns.push_back((t, ball, at.vec(), DVec2::ZERO))
                }
                EventKind::Damaged { block, .. } => {
                    self.flashes.push_back((t, Flash::Block(block)));
                    self.cracked.extend((self.cracked.len() < 16 * MOST).then_some(block));
                }
                EventKind::Destroyed { block, at, .. } => {
                    self.cracked.remove(&block);
                    let kind = world
                        .blocks_in_play()
                        .get(block)
                        .and_then(|block| world.level().kinds.get(&block.kind));
                    let explodes = kind.is_some_and(|kind| kind.blast.is_some());
                    jolt(if explodes { 6.0 } else { 1.5 });
                    let color = kind.map(|kind| kind.color);
                    self.flashes.push_back((
                        t,
                        Flash::Burst {
                            at: at.vec(),
                            radius: if explodes { 3.2 } else { 1.4 },
                            color,
                        },
                    ));
                }
                EventKind::LifeLost { .. } => jolt(7.0),
                _ => {}
            }
        }
        let now = world.time();
        self.turns.retain(|turn| turn.0 > now - 2.0 * TRAIL_SECONDS);
        self.flashes.retain(|flash| flash.0 > now - FLASH_SECONDS);
        self.turns.drain(..self.turns.len().saturating_sub(8 * MOST));
        self.flashes.drain(..self.flashes.len().saturating_sub(MOST));
    }

    /// In pixels.
    pub fn shake(&self, time: f64) -> DVec2 {
        let left = (1.0 - (time - self.jolt.0) / SHAKE_SECONDS).clamp(0.0, 1.0);
        DVec2::new((time * 97.0).sin(), (time * 131.0).cos()) * self.jolt.1 * left
    }

    pub fn draw(&self, canvas: &mut impl Canvas, world: &World, time: f64, palette: &Palette) {
        if !world.is_dark() {
            self.cracked.iter().for_each(|&id| crack(canvas, world, id, time));
        }
        for (began, flash) in &self.flashes {
            let age = ((time - began) / FLASH_SECONDS).clamp(0.0, 1.0);
            match *flash {
                Flash::Block(id) => world.block_at(id, time).into_iter().for_each(|one| {
                    let body = Body::new(&one.block.shape, Pose::new(one.at.vec(), one.angle));
                    fill_body(canvas, &body, 0.1, Ink::WHITE.faded(0.7 * (1.0 - age) as f32));
                }),
                Flash::Burst { at, radius, color } => {
                    let (ink, reach) = (
                        color.map_or(palette.ball, Ink::from).faded((1.0 - age) as f32),
                        radius * age.sqrt(),
                    );
                    for way in (0..10).map(|spark| direction(36.0 * f64::from(spark) + 90.0 * at.x))
                    {
                        canvas.line(&[at + way * reach * 0.7, at + way * reach], 2.0, ink);
                    }
                }
            }
        }
        for ball in world.balls_at(time).take(MOST).filter(|ball| !ball.held) {
            let ink = if ball.ghost { palette.ghost } else { palette.ball };
            for age in (1..=12).map(|dot| f64::from(dot) / 12.0) {
                let then = time - age * TRAIL_SECONDS;
                let next = self.turns.iter().find(|turn| turn.1 == ball.id && turn.0 > then);
                let at = next.map_or(
                    ball.at.vec() - ball.velocity.vec() * (time - then),
                    |&(t, _, at, incoming)| at - incoming * (t - then),
                );
                canvas.disc(
                    at,
                    ball.radius * (1.0 - 0.6 * age),
                    ink.faded(0.2 * (1.0 - age) as f32),
                );
            }
        }
    }
}

/// More cracks for more damage.
fn crack(canvas: &mut impl Canvas, world: &World, id: BlockId, time: f64) {
    let Some(one) = world.block_at(id, time).filter(|one| one.hits_left < one.kind.hits) else {
        return;
    };
    let (pose, reach) = (Pose::new(one.at.vec(), one.angle), one.block.shape.thickness() / 2.0);
    let (body, mut random) = (Body::new(&one.block.shape, pose), Random(id.number() as u64));
    let share = 1.0 - f64::from(one.hits_left) / f64::from(one.kind.hits);
    for _ in 0..(1.0 + 4.0 * share) as u32 {
        let mut at = DVec2::new(
            random.between(-0.7, 0.7) * one.block.shape.bounds().max.x,
            reach * 0.9_f64.copysign(random.share() - 0.5),
        );
        let inward = -at.y.signum();
        let mut points = vec![pose.to_world(at)];
        for _ in 0..3 {
            at +=
                DVec2::new(random.between(-0.45, 0.45), inward * random.between(0.2, 0.45)) * reach;
            points.push(pose.to_world(at));
        }
        points.retain(|point| body.gap(*point).distance < 0.0);
        canvas.line(&points, 1.5, Ink::BLACK.faded(0.6));
    }
}
