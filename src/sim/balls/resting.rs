//! A ball with too little left to bounce lies or slides on what it has met, with no event and no hit.

use glam::DVec2;

use super::ball::with_speed;
use super::{Ball, Balls, Surroundings};
use crate::geometry::{Body, GRAZING, direction};
use crate::level::Point;
use crate::sim::collision::{Obstacle, Touch};
use crate::sim::common::{EventKind, Step};

/// A ball has too little left when a force would take its speed off the surface in this many steps.
const STEPS_TO_STOP: f64 = 2.5;
/// The least and the most that a ball which follows a hollow wall is aimed off it, in radians.
const LIFT: (f64, f64) = (10.0 * GRAZING, 0.2);
/// Slides in one step after which a ball is in a corner, or on a surface that is outrunning it.
const MOST_SLIDES: u32 = 8;
/// A ball that is slower than this share of the level's ball speed has come to rest.
const RESTING_SHARE: f64 = 0.1;
/// One that keeps sliding or circling is kicked after this many times the loop guard's time.
const RESTLESS_PATIENCE: f64 = 3.0;

/// What a ball has slid on, since its last bounce.
#[derive(Clone, Copy, Debug)]
pub(super) struct Support {
    normal: DVec2,
    surface: DVec2,
    step: u64,
}

impl Ball {
    fn support(&self) -> Option<Support> {
        self.flight.as_ref()?.support
    }

    fn is_supported(&self, step: &Step) -> bool {
        self.support().is_some_and(|support| support.step + 1 >= step.clock.steps)
    }

    /// The speed off a surface below which its forces hold it there.
    fn resting_speed(&self, normal: DVec2, step: &Step) -> f64 {
        let press = |chord: &super::flight::Chord| {
            (-chord.force.dot(normal)).max(-chord.acceleration.dot(normal))
        };
        STEPS_TO_STOP * step.clock.step_seconds * self.chord().map_or(0.0, press).max(0.0)
    }

    /// The angle at which a chord of a hollow wall that takes one step leaves it.
    fn lift(&self, hollowness: f64, step: &Step) -> f64 {
        let angle = hollowness * self.speed * step.clock.step_seconds / 2.0;
        if hollowness > 0.0 { angle.clamp(LIFT.0, LIFT.1) } else { 0.0 }
    }

    /// Whether it has too little left to leave a surface at `velocity`.
    pub(super) fn comes_to_rest(&self, velocity: DVec2, touch: &Touch, step: &Step) -> bool {
        let is_block = matches!(touch.obstacle, Obstacle::Block(_));
        let least = self.resting_speed(touch.normal, step);
        // A block that rises under it takes it along. Anything else only carries it clear.
        let surface = if is_block && least > 0.0 { touch.surface } else { DVec2::ZERO };
        let leaving = (velocity - surface).dot(touch.normal);
        leaving < least.max(1e-9) && (least > 0.0 || leaving > -1e-9)
    }
}

impl Surroundings<'_> {
    /// Whether a contact with this may be a slide, though no force acts.
    #[inline]
    pub(super) fn may_be_hollow(&self, obstacle: Obstacle) -> bool {
        match obstacle {
            Obstacle::Block(id) => self.scene.colliders.get(id).body.is_curve(),
            Obstacle::Paddle => self
                .paddle
                .is_some_and(|paddle| paddle.parts().iter().any(|(part, _)| part.is_curve())),
            Obstacle::Wall
            | Obstacle::Shield
            | Obstacle::Exit
            | Obstacle::Ball(_)
            | Obstacle::Debris(_)
            | Obstacle::Zone(_) => false,
        }
    }

    /// The curvature of the path along a surface that curls round the ball, or else 0.
    fn hollowness(&self, touch: &Touch, step: &Step) -> f64 {
        let of = |body: &Body, at: DVec2| match body {
            Body::Curve(curve) => {
                let (gap, hollowness) = curve.gap_and_hollowness(at);
                (gap.distance, hollowness)
            }
            Body::Box(_) | Body::Disc { .. } | Body::Hull { .. } => (body.gap(at).distance, 0.0),
        };
        match (touch.obstacle, self.paddle) {
            (obstacle, _) if !self.may_be_hollow(obstacle) => 0.0,
            (Obstacle::Block(id), _) => {
                let (body, frame) = self.blocks.body_in_frame(id, touch.time);
                of(body, frame.pose.to_local(touch.at)).1
            }
            (_, paddle) => paddle.map_or(0.0, |paddle| {
                let at = touch.at - paddle.at(touch.time, &step.clock);
                let parts = paddle.parts().iter().map(|(part, _)| of(part, at));
                parts.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0.0, |(_, hollowness)| hollowness)
            }),
        }
    }
}

impl Balls {
    /// Plays a contact as a slide if it is too gentle for a bounce, and returns whether it was.
    pub(super) fn glance(
        &mut self,
        index: usize,
        touch: &Touch,
        around: &Surroundings,
        step: &mut Step,
    ) -> bool {
        let ball = &mut self.list[index];
        if !matches!(touch.obstacle, Obstacle::Zone(_)) {
            ball.catch_up(touch.time, touch.at - ball.leg.at(touch.time), around);
        }
        match touch.obstacle {
            Obstacle::Exit | Obstacle::Zone(_) => false,
            Obstacle::Ball(other) => self.lean_on_ball(index, other as usize, touch, around, step),
            Obstacle::Paddle if ball.spec.listed.is_none() && ball.chord().is_some() => {
                // The paddle gives a served ball its speed back, so it always bounces.
                let shortfall = (touch.surface - ball.velocity).dot(touch.normal) - 1e-6;
                if shortfall < 0.0
                    && ball.velocity.dot(touch.normal) < ball.resting_speed(touch.normal, step)
                {
                    ball.velocity += touch.normal * shortfall;
                }
                self.slide_if_gentle(index, touch, false, around, step)
            }
            Obstacle::Wall
            | Obstacle::Shield
            | Obstacle::Block(_)
            | Obstacle::Paddle
            | Obstacle::Debris(_) => self.slide_if_gentle(index, touch, true, around, step),
        }
    }

    fn slide_if_gentle(
        &mut self,
        index: usize,
        touch: &Touch,
        may_rest: bool,
        around: &Surroundings,
        step: &mut Step,
    ) -> bool {
        let (ball, hollowness) = (&self.list[index], around.hollowness(touch, step));
        let closing = (touch.surface - ball.velocity).dot(touch.normal);
        let following = match ball.support() {
            Some(_) => STEPS_TO_STOP * ball.lift(hollowness, step),
            None => ball.lift(hollowness, step).min(LIFT.0) / 2.0,
        };
        let most = following * ball.speed
            + if may_rest { ball.resting_speed(touch.normal, step) } else { 0.0 };
        // A chord can meet what the parabola is just leaving.
        let bend = ball.chord().map_or(0.0, |chord| chord.force.length() * step.clock.step_seconds);
        let is_gentle = closing < most && closing > -STEPS_TO_STOP * bend - following * ball.speed;
        if is_gentle {
            let kind =
                if let Obstacle::Block(id) = touch.obstacle { around.scene.kind(id) } else { None };
            self.rest(index, touch, kind.is_none_or(|kind| kind.bounciness >= 1.0), around, step);
        }
        is_gentle
    }

    /// Of two balls that meet gently where one lies on something, the one that was coming slides.
    fn lean_on_ball(
        &mut self,
        index: usize,
        other: usize,
        touch: &Touch,
        around: &Surroundings,
        step: &mut Step,
    ) -> bool {
        self.list[other].catch_up(touch.time, DVec2::ZERO, around);
        let [ours, theirs] = [index, other].map(|one| self.list[one].leg);
        if ![index, other].iter().any(|&one| self.list[one].is_supported(step)) {
            return false;
        }
        if (ours.velocity + theirs.velocity).dot(touch.normal) <= 0.0 {
            return self.slide_if_gentle(
                index,
                &Touch { surface: theirs.velocity, ..*touch },
                true,
                around,
                step,
            );
        }
        let (at, normal) = (theirs.at(touch.time), -touch.normal);
        self.slide_if_gentle(
            other,
            &Touch { at, normal, surface: ours.velocity, ..*touch },
            true,
            around,
            step,
        )
    }

    /// Sends a ball along a surface for the rest of the step. Off one that `is_elastic` it loses no speed.
    pub(super) fn rest(
        &mut self,
        index: usize,
        touch: &Touch,
        is_elastic: bool,
        around: &Surroundings,
        step: &mut Step,
    ) {
        let Touch { time, at, normal, surface, .. } = *touch;
        let (ball, hollowness) = (&mut self.list[index], around.hollowness(touch, step));
        let (earlier, force) = (ball.support(), ball.force(at, time, around, step));
        let rising = normal * surface.dot(normal);
        let relative = ball.velocity - rising;
        let mut along = relative - normal * relative.dot(normal);
        let goes_on = earlier.is_some_and(|support| support.normal.dot(normal) > 0.8);
        if (is_elastic || goes_on) && along.length() > 2.0 * relative.dot(normal).abs() {
            along = with_speed(along, relative.length());
        }
        let pace = along.length();
        let mut velocity =
            with_speed(along + normal * (ball.lift(hollowness, step) * pace), pace) + rising;
        let mut acceleration = force - normal * force.dot(normal).min(0.0);
        let chord = velocity + acceleration * ((step.clock.end - time) / 2.0);
        let is_blocked_by = |other: Support| {
            other.step == step.clock.steps
                && !goes_on
                && (chord - other.surface).dot(other.normal) < 0.0
        };
        let standstills = ball.counts.standstills;
        if (standstills > 0 && earlier.is_some_and(is_blocked_by)) || standstills >= MOST_SLIDES {
            (velocity, acceleration) = (rising, DVec2::ZERO);
        }
        if earlier.is_none() && force.dot(normal) < 0.0 {
            step.raise(time, EventKind::Rested { ball: ball.id, at: Point::of(at) });
        }
        let speed = ball.within_top_speed(velocity.length(), around);
        if (speed - ball.speed).abs() > 1e-12 * speed {
            ball.change_speed(speed, around);
        }
        ball.flight_mut().support = Some(Support { normal, surface, step: step.clock.steps });
        self.start_leg_unturned(index, at, time, with_speed(velocity, speed));
        let ball = &mut self.list[index];
        if force != DVec2::ZERO {
            // A surface that moves does work too.
            ball.bend(
                if surface == DVec2::ZERO { force } else { acceleration },
                acceleration,
                around,
                step,
            );
        }
        if surface != DVec2::ZERO {
            self.keep_ahead(index, touch, step);
        }
    }

    /// Lifts a sliding ball off a moving surface, which may curve into it, by more each time that it has.
    fn keep_ahead(&mut self, index: usize, touch: &Touch, step: &Step) {
        let ball = &mut self.list[index];
        ball.counts.slides += 1;
        let shortfall = (touch.surface - ball.leg.velocity).dot(touch.normal).max(0.0);
        let lead = f64::from((1_u32 << ball.counts.slides.min(20)) - 2)
            * 0.002
            * (touch.surface.length() + ball.speed);
        ball.leg.velocity += touch.normal * (shortfall + lead);
        if ball.counts.slides > MOST_SLIDES {
            self.halt(index, touch.at, step);
        }
        self.unsettle(index);
    }

    /// The loop guard's part for balls that have stopped bouncing.
    pub fn kick_the_resting(&mut self, around: &Surroundings, step: &mut Step) {
        let (level, now) = (&around.scene.level, step.clock.end);
        let Some(patience) = level.rules.loop_guard else { return };
        for index in 0..self.list.len() {
            let ball = &self.list[index];
            let idle = now - ball.useful_at;
            let Some(flight) =
                ball.flight.as_ref().filter(|_| ball.in_flight() && idle >= patience)
            else {
                continue;
            };
            let support =
                flight.support.filter(|_| ball.chord().is_none() || ball.is_supported(step));
            let is_adrift = flight.is_slowed && ball.chord().is_none();
            let is_at_rest =
                ball.speed < RESTING_SHARE * level.ball.speed && (support.is_some() || is_adrift);
            let is_held_up = support.is_some()
                || ball.chord().is_some_and(|chord| chord.force != level.gravity.vec());
            if is_at_rest || (is_held_up && idle >= RESTLESS_PATIENCE * patience) {
                self.kick(index, support.map(|support| support.normal), around, step);
            }
        }
    }

    fn kick(
        &mut self,
        index: usize,
        normal: Option<DVec2>,
        around: &Surroundings,
        step: &mut Step,
    ) {
        let (now, spread) = (step.clock.end, if normal.is_some() { 45.0 } else { 180.0 });
        let way =
            direction(step.random.between(-spread, spread)).rotate(normal.unwrap_or(DVec2::Y));
        let way = around.scene.clamped_launch(way, normal.unwrap_or_default());
        let base_speed =
            self.list[index].served_speed.take().unwrap_or(around.scene.level.ball.speed);
        let speed = self.speed_for(base_speed, around);
        let ball = &mut self.list[index];
        (ball.base_speed, ball.speed, ball.useful_at) = (base_speed, speed, now);
        (ball.flight_mut().support, ball.flight_mut().is_slowed) = (None, false);
        step.raise_now(EventKind::LoopGuard { ball: ball.id });
        self.start_leg(index, self.list[index].leg.at(now), now, way * speed);
        self.raise_launched(index, step);
    }
}
