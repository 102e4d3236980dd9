//! How the paddle follows the input.

use glam::DVec2;

use super::Paddle;
use crate::geometry::slide_distance;
use crate::sim::blocks::Blocks;
use crate::sim::common::{Clock, Input};
use crate::sim::power_ups::Modifiers;

impl Paddle {
    /// Sets its travel for this step.
    #[inline]
    pub fn drive(&mut self, input: Input, blocks: &Blocks, modifiers: &Modifiers, clock: &Clock) {
        let Some(settings) = &blocks.scene().level.paddle else { return };
        let goal = input.usable_x().map_or(self.x, |x| x.clamp(self.travel.0, self.travel.1));
        let distance = (goal - self.x).abs();
        let mut most = settings.top_speed * modifiers.paddle_speed * clock.step_seconds;
        if self.meets_blocks && goal != self.x {
            let way = DVec2::X * (goal - self.x).signum();
            most = self.clear_distance(way, most.min(distance), blocks, clock);
        }
        // Rounding must not leave it a hair short, with one more step to go.
        let x =
            if distance < most + 1e-12 { goal } else { goal.clamp(self.x - most, self.x + most) };
        (self.from_x, self.x) = (self.x, x);
        self.velocity = (self.x - self.from_x) / (clock.end - clock.start);
    }

    /// Fades a paddle that has been still for too long. Returns whether it has just come back.
    #[inline]
    pub fn fade(&mut self, holds_a_ball: bool, modifiers: &Modifiers, clock: &Clock) -> bool {
        if self.velocity != 0.0 || holds_a_ball {
            self.stirred_at = clock.end;
        }
        let is_gone = modifiers
            .fades_after
            .is_some_and(|seconds| clock.reaches(clock.start, self.stirred_at + seconds));
        std::mem::replace(&mut self.is_gone, is_gone) && !is_gone
    }

    /// How far the paddle can go, up to `most`, before a block that it meets is in the way.
    fn clear_distance(&self, way: DVec2, mut most: f64, blocks: &Blocks, clock: &Clock) -> f64 {
        for (body, layer) in self.parts.iter() {
            let body = body.moved(self.centre());
            for id in blocks.near(
                body.bounds().union(body.bounds().moved(way * most)),
                Some(*layer),
                clock,
            ) {
                most = slide_distance(&body, way, most, &blocks.body(id, clock.end));
            }
        }
        most
    }
}
