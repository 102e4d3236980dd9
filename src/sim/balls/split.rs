//! Multi-ball. Two balls that share a place and a heading look like one for good, so no copy does.

use std::collections::BTreeSet;

use glam::DVec2;

use super::{Ball, Balls, Surroundings};
use crate::geometry::{direction, heading};
use crate::level::limits;
use crate::sim::common::{Cap, Step, caps};

/// Degrees between the copies of a split ball.
const FAN: f64 = 23.0;

/// Its multiples spread evenly round the circle, however many are taken.
const GOLDEN_ANGLE: f64 = 137.507_764_050_037_85;

/// Headings that are tried for a copy once the fan is full.
const SPARE_TRIES: u32 = 32;

/// Headings are kept in millionths of a degree.
const DEGREE: i64 = 1_000_000;

/// The headings of the balls in each square of the field.
struct TakenHeadings {
    square: f64,
    taken: BTreeSet<(i64, i64, i64)>,
}

impl TakenHeadings {
    fn key(&self, at: DVec2, way: DVec2) -> (i64, i64, i64) {
        let square = (at / self.square).floor();
        let turn = (heading(way) * DEGREE as f64).round() as i64;
        (square.x as i64, square.y as i64, turn.rem_euclid(360 * DEGREE))
    }

    fn take(&mut self, at: DVec2, way: DVec2) {
        self.taken.insert(self.key(at, way));
    }

    /// Whether no ball in this square or the eight around it has a heading within `margin`.
    fn is_free(&self, at: DVec2, way: DVec2, margin: i64) -> bool {
        let (x, y, turn) = self.key(at, way);
        let squares = [0, -1, 1].into_iter().flat_map(|dx| [0, -1, 1].map(|dy| (x + dx, y + dy)));
        let turns = [turn, turn - 360 * DEGREE, turn + 360 * DEGREE];
        squares.flat_map(|square| turns.map(|turn| (square, turn))).all(|((x, y), turn)| {
            self.taken.range((x, y, turn - margin)..=(x, y, turn + margin)).next().is_none()
        })
    }
}

impl Balls {
    /// Turns each ordinary ball into `count`, fanned out from where it is.
    pub fn split(&mut self, count: u32, around: &Surroundings, step: &mut Step) {
        if self.list.len() >= caps::BALLS {
            return step.reach_cap(Cap::Balls);
        }
        let now = step.clock.end;
        let splits = |ball: &&Ball| !ball.lost && !ball.spec.ghost;
        let mut room = self.room(self.list.len() * (count as usize - 1), false, around, step);
        if self.list.iter().find(splits).is_none_or(|first| !room.clone().take(first.radius, step))
        {
            return;
        }
        let originals: Vec<Ball> = self.list.iter().filter(splits).cloned().collect();
        let largest =
            originals.iter().map(|ball| ball.radius).fold(*limits::BALL_RADIUS.start(), f64::max);
        let mut headings = TakenHeadings { square: 2.0 * largest, taken: BTreeSet::new() };
        originals
            .iter()
            .for_each(|ball| headings.take(ball.leg.at(now), self.way_of(ball, around)));
        for ball in &originals {
            for _ in 1..count {
                if !room.take(ball.radius, step) {
                    return;
                }
                let (at, way) =
                    (ball.leg.at(now), self.way_for_copy(ball, &headings, around, step));
                let Some(copy) = self.add_ball(ball.spec, at, way * ball.base_speed, around, step)
                else {
                    return;
                };
                headings.take(at, way);
                (self.list[copy].radius, self.list[copy].served_speed) =
                    (ball.radius, ball.served_speed);
                if !ball.zones().is_empty() {
                    self.list[copy].flight_mut().zones = ball.zones().into();
                }
                self.raise_launched(copy, step);
            }
        }
    }

    /// Where a ball is going, or will go when it is launched.
    fn way_of(&self, ball: &Ball, around: &Surroundings) -> DVec2 {
        ball.held()
            .map_or(ball.velocity.normalize_or(DVec2::Y), |hold| self.launch_way(hold, around))
    }

    /// The first free heading of the fan, or else any free one. A clamp may leave none.
    fn way_for_copy(
        &self,
        ball: &Ball,
        headings: &TakenHeadings,
        around: &Surroundings,
        step: &Step,
    ) -> DVec2 {
        let (at, way) = (ball.leg.at(step.clock.end), self.way_of(ball, around));
        let normal = if ball.hold.is_some() { DVec2::Y } else { DVec2::ZERO };
        let fan = (2..32).map(|n| (f64::from(n / 2) * if n % 2 == 0 { FAN } else { -FAN }, DEGREE));
        let first_spare = self.next_id as f64 * f64::from(SPARE_TRIES);
        let spare =
            (0..SPARE_TRIES).map(|n| ((first_spare + f64::from(n)) * GOLDEN_ANGLE % 360.0, 1));
        let free = fan.chain(spare).find_map(|(turn, margin)| {
            let turned = around.scene.clamped_launch(direction(turn).rotate(way), normal);
            (turned.dot(normal) >= 0.0 && headings.is_free(at, turned, margin)).then_some(turned)
        });
        free.unwrap_or(way)
    }
}
