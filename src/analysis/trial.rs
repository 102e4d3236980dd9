//! A scene played to its end in advance, so that the Lab can draw, measure and scrub it.

use glam::DVec2;

use super::Rebound;
use crate::geometry::{Aabb, Body, Pose, Ray};
use crate::level::{BlockId, Detection, Level, Point};
use crate::sim::{BallId, BallState, EventKind, Input, World};

pub(super) const BALLS_FOLLOWED: u64 = 12;
/// Steps times objects, so that any level can be dragged about.
const WORK: usize = 400_000;

/// One ball's path.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Track {
    pub ball: BallId,
    pub radius: f64,
    /// The time and the place of its start, each turn, and its end. Under a force it turns in every step.
    /// A portal gives two at one time.
    pub corners: Vec<(f64, DVec2)>,
    /// The block that it ended on.
    pub stopped_by: Option<BlockId>,
    bounces: u32,
    is_over: bool,
}

/// Where a trial's paths end.
#[derive(Clone, Copy)]
pub(crate) struct Extent {
    /// It can be infinite.
    pub seconds: f64,
    /// A path ends at the bounce after this many.
    pub bounces: u32,
}

impl Track {
    pub fn at(&self, time: f64) -> DVec2 {
        let next = self.corners.partition_point(|corner| corner.0 <= time);
        let (from, to) =
            (self.corners[next.saturating_sub(1)], self.corners[next.min(self.corners.len() - 1)]);
        from.1.lerp(to.1, if to.0 > from.0 { (time - from.0) / (to.0 - from.0) } else { 0.0 })
    }

    /// The places of its corners up to `time`, and where it is then.
    pub fn until(&self, time: f64) -> Vec<DVec2> {
        let passed = self.corners.iter().take_while(|corner| corner.0 < time);
        passed.map(|corner| corner.1).chain([self.at(time)]).collect()
    }
}

/// A ball went through something.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Passage {
    pub time: f64,
    pub at: DVec2,
    /// Its layer and the other thing's, if the matrix has them apart. Otherwise it tunnelled.
    pub layers: Option<[String; 2]>,
}

#[derive(Clone, Debug)]
pub(crate) struct Trial {
    pub start: World,
    pub seconds: f64,
    pub tracks: Vec<Track>,
    pub rebounds: Vec<Rebound>,
    pub passages: Vec<Passage>,
    /// Where the first ball was tested, under `Discrete` detection, each with its time.
    pub samples: Vec<(f64, DVec2)>,
    /// The time, and the first ball's speed.
    pub speeds: Vec<[f64; 2]>,
    /// The time, the loose objects that are alive, and all that there have been.
    pub census: Vec<[f64; 3]>,
}

impl Trial {
    /// `level` is valid, and no game of it ends. Its first `followed` balls are, each until it `is_absorbed`.
    pub(super) fn play(
        level: &Level,
        extent: Extent,
        followed: u64,
        is_absorbed: &dyn Fn(&Rebound) -> bool,
    ) -> Self {
        let Extent { seconds, bounces: most_bounces } = extent;
        let mut world = World::from_valid(level, 0);
        let (tracks, rebounds, passages, samples, speeds, census) = Default::default();
        let mut trial = Self {
            start: world.clone(),
            seconds: 0.0,
            tracks,
            rebounds,
            passages,
            samples,
            speeds,
            census,
        };
        let (mut work, mut made) = (0, world.ball_count());
        trial.observe(&world, made, followed);
        let is_curved = level.has_forces();
        let is_moving = |track: &Track, world: &World| {
            let goes =
                |ball: BallState| is_curved || ball.held || ball.velocity != Point::default();
            !track.is_over && (seconds.is_finite() || world.ball(track.ball).is_some_and(goes))
        };
        while world.time() < seconds - 1e-9
            && work < WORK
            && trial.tracks.iter().any(|track| is_moving(track, &world))
        {
            let before: Vec<_> = trial.tracks.iter().map(|track| world.ball(track.ball)).collect();
            world.step(Input::default());
            work += 1 + world.ball_count() + world.debris().count();
            let mut was_guarded = false;
            for event in world.recent_events() {
                let (ball, at) = match event.kind {
                    EventKind::Bounce { ball, at, .. } | EventKind::Moved { ball, at, .. } => {
                        (ball, Some(at))
                    }
                    EventKind::Teleported { ball, from, at, .. } => {
                        let track = trial
                            .tracks
                            .iter_mut()
                            .find(|track| track.ball == ball && !track.is_over);
                        let ends = [from, at].map(|end| (event.t, end.vec()));
                        track.into_iter().for_each(|track| track.corners.extend(ends));
                        continue;
                    }
                    EventKind::BallLost { ball } | EventKind::Held { ball } => (ball, None),
                    EventKind::Rested { ball, .. } if seconds.is_infinite() => (ball, None),
                    ref other => {
                        was_guarded |= matches!(other, EventKind::LoopGuard { .. });
                        let leaves_debris =
                            matches!(other, EventKind::Destroyed { .. }) && level.debris.is_some();
                        made += usize::from(
                            leaves_debris
                                || matches!(
                                    other,
                                    EventKind::Dropped { .. } | EventKind::Launched { .. }
                                ),
                        );
                        continue;
                    }
                };
                let rebound = Rebound::of(event, std::mem::take(&mut was_guarded), &world);
                let Some((track, old)) = trial
                    .tracks
                    .iter_mut()
                    .zip(&before)
                    .find(|(track, _)| track.ball == ball && !track.is_over)
                else {
                    continue;
                };
                let coasted = old.map(|old| {
                    old.at.vec()
                        + old.velocity.vec() * (event.t - world.time() + world.step_seconds())
                });
                track.corners.extend(at.map(Point::vec).or(coasted).map(|at| (event.t, at)));
                track.bounces += u32::from(rebound.is_some());
                track.is_over = at.is_none()
                    || track.bounces > most_bounces
                    || rebound.as_ref().is_some_and(is_absorbed);
                track.stopped_by =
                    rebound.as_ref().and_then(|rebound| rebound.block).filter(|_| track.is_over);
                trial.rebounds.extend(rebound.filter(|_| !track.is_over));
            }
            for (index, old) in before.iter().enumerate() {
                old.iter()
                    .filter(|old| old.radius > 0.0)
                    .for_each(|old| trial.note_passages(&world, index, old.at.vec()));
            }
            if is_curved {
                trial.add_corners(&world);
            }
            trial.observe(&world, made, followed);
        }
        trial.add_corners(&world);
        trial.seconds = trial
            .tracks
            .iter()
            .filter_map(|track| track.corners.last())
            .map(|end| end.0)
            .fold(0.0, f64::max);
        trial
    }

    fn add_corners(&mut self, world: &World) {
        for track in self.tracks.iter_mut().filter(|track| !track.is_over) {
            track.corners.extend(world.ball(track.ball).map(|ball| (world.time(), ball.at.vec())));
        }
    }

    fn observe(&mut self, world: &World, made: usize, followed: u64) {
        let time = world.time();
        for ball in
            world.balls().take_while(|ball| ball.id.number() < followed).filter(|ball| !ball.held)
        {
            if self
                .tracks
                .binary_search_by_key(&ball.id.number(), |track| track.ball.number())
                .is_err()
                && self.tracks.iter().all(|track| track.ball != ball.id)
            {
                let corners = vec![(time, ball.at.vec())];
                self.tracks.push(Track {
                    ball: ball.id,
                    radius: ball.radius,
                    corners,
                    stopped_by: None,
                    bounces: 0,
                    is_over: false,
                });
            }
        }
        if let Some(ball) = self
            .tracks
            .first()
            .filter(|track| !track.is_over)
            .and_then(|track| world.ball(track.ball))
        {
            self.speeds.push([time, ball.velocity.vec().length()]);
            let is_sampled = world.level().rules.detection == Detection::Discrete;
            self.samples.extend(is_sampled.then_some((time, ball.at.vec())));
        }
        let alive = world.ball_count() + world.debris().count() + world.pickups().count();
        self.census.push([time, alive as f64, made as f64]);
    }

    /// Looks for what a ball's centre has entered in a step that began at `from`.
    fn note_passages(&mut self, world: &World, index: usize, from: DVec2) {
        let track = &self.tracks[index];
        let has_turned = track
            .corners
            .last()
            .is_some_and(|corner| corner.0 > world.time() - world.step_seconds() + 1e-12);
        let Some((ball, own)) = world
            .ball(track.ball)
            .zip(world.layer_of(track.ball))
            .filter(|_| !track.is_over && !has_turned)
        else {
            return;
        };
        let (level, to) = (world.level(), ball.at.vec());
        let blocks =
            world.blocks_starting_near(Aabb::between(from, to)).filter_map(|id| world.block(id));
        let blocks = blocks.map(|one| {
            (
                Body::new(&one.block.shape, Pose::new(one.at.vec(), one.angle)),
                one.kind.layer.as_str(),
            )
        });
        let paddle = world.paddle().zip(level.paddle.as_ref());
        let parts = paddle.iter().flat_map(|(now, paddle)| {
            paddle.parts.iter().map(|part| (part.body().moved(now.at.vec()), part.layer.as_str()))
        });
        let later = self.tracks[index + 1..]
            .iter()
            .filter_map(|other| world.ball(other.ball).zip(world.layer_of(other.ball)));
        let balls = later.map(|(other, layer)| {
            (Body::Disc { centre: other.at.vec(), radius: other.radius }, layer)
        });
        let ray = Ray::new(from, to - from, 0.0);
        let entered =
            blocks.chain(parts).chain(balls).filter(|(body, _)| body.gap(from).distance > 0.0);
        let passage = |(body, layer): (Body, &str)| {
            let layers = match level.layers.collides(own, layer) {
                false => Some([own, layer].map(String::from)),
                true if level.rules.detection == Detection::Discrete => None,
                true => return None,
            };
            let impact = ray.sweep(&body).filter(|impact| impact.time <= 1.0)?;
            Some(Passage {
                time: world.time() - (1.0 - impact.time) * world.step_seconds(),
                at: ray.at(impact.time),
                layers,
            })
        };
        let found: Vec<Passage> = entered.filter_map(passage).collect();
        for passage in found {
            if self.passages.last().is_none_or(|last| last.at.distance(passage.at) > 0.5) {
                self.passages.push(passage);
            }
        }
    }

    pub fn rebounds_of(
        &self,
        track: &Track,
    ) -> impl DoubleEndedIterator<Item = &Rebound> + use<'_> {
        let ball = track.ball;
        self.rebounds.iter().filter(move |rebound| rebound.ball == ball)
    }
}
