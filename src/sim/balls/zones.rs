//! What a ball does at the edge of a zone.

use glam::DVec2;

use super::ball::with_speed;
use super::{Ball, Balls, Surroundings};
use crate::level::{Level, Point};
use crate::sim::collision::{Earliest, Obstacle, Touch};
use crate::sim::common::{EventKind, Step};

impl Ball {
    pub(super) fn search_zones(&self, earliest: &mut Earliest, around: &Surroundings, step: &Step) {
        let known = (self.zones(), self.flight.as_ref().map_or(0.0, |flight| flight.crossed_at));
        around.zones.sweep((&self.leg, self.layer), known, around.blocks.groups(), earliest, step);
    }

    fn set_inside(&mut self, zone: u32, is_inside: bool) {
        let zones = &mut self.flight_mut().zones;
        match zones.binary_search(&zone) {
            Ok(place) if !is_inside => drop(zones.remove(place)),
            Err(place) if is_inside => zones.insert(place, zone),
            Ok(_) | Err(_) => {}
        }
    }

    /// Follows an edit from `old` to `level`, which may have moved zones in the list.
    pub(super) fn follow_zones(&mut self, old: &Level, level: &Level) {
        let Some(flight) = &mut self.flight else { return };
        let was_inside = |name: &str| {
            let place = level.zones.earlier_place(name, &old.zones);
            place.is_some_and(|place| flight.zones.contains(&(place as u32)))
        };
        let kept = (0..).zip(level.zones.names()).filter(|(_, name)| was_inside(name));
        flight.zones = kept.map(|(zone, _)| zone).collect();
    }
}

impl Balls {
    pub(super) fn cross_zone(
        &mut self,
        index: usize,
        zone: u32,
        touch: &Touch,
        around: &Surroundings,
        step: &mut Step,
    ) {
        let Some((name, design)) = around.scene.level.zones.at(zone as usize) else { return };
        let ball = &mut self.list[index];
        let enters = !ball.zones().contains(&zone);
        ball.set_inside(zone, enters);
        ball.flight_mut().crossed_at = touch.time;
        if enters {
            step.raise(
                touch.time,
                EventKind::Entered { ball: ball.id, zone: name.into(), at: Point::of(touch.at) },
            );
        }
        let passage =
            around.zones.passage(zone, touch.time, around.blocks.groups()).filter(|_| enters);
        if passage.is_some() || design.does.is_force() {
            ball.catch_up(touch.time, DVec2::ZERO, around);
        }
        if let Some((exit, [entrance, outlet])) = passage {
            ball.set_inside(exit, true);
            let velocity =
                with_speed(outlet.turn.rotate(entrance.unturned(ball.velocity)), ball.speed);
            self.teleport(
                index,
                touch,
                outlet.to_world(entrance.to_local(touch.at)),
                velocity,
                around,
                step,
            );
        } else if design.does.is_force() {
            self.fly_on(index, touch.at, touch.time, around, step);
        }
    }

    fn teleport(
        &mut self,
        index: usize,
        touch: &Touch,
        at: DVec2,
        mut velocity: DVec2,
        around: &Surroundings,
        step: &mut Step,
    ) {
        // A ball that goes from portal to portal has no bounce at which to be turned.
        if self.is_looping(index, touch.time, around) {
            let ahead = Touch { normal: velocity.normalize_or_zero(), ..*touch };
            velocity = self.break_loop(index, &ahead, velocity, around, step);
        }
        self.start_leg(index, at, touch.time, velocity);
        let ball = &mut self.list[index];
        (ball.flight_mut().support, ball.crossings, ball.last_normal) = (None, 0, DVec2::ZERO);
        let [from, to, velocity] = [touch.at, at, velocity].map(Point::of);
        step.raise(touch.time, EventKind::Teleported { ball: ball.id, from, at: to, velocity });
        self.unsettle(index);
        let (ball, colliders) = (&self.list[index], &around.scene.colliders);
        let is_fixed_block = |obstacle: Obstacle| matches!(obstacle, Obstacle::Block(id) if !colliders.get(id).moves);
        let overlap = self.deepest_overlap(index, at, ball.radius, around, step);
        if !around.edges(ball, ball.radius).centres.grown(1e-7).contains(at)
            || overlap.is_some_and(|one| is_fixed_block(one.obstacle))
        {
            self.halt(index, at, step);
        }
    }

    /// Plays a ball's zones along its leg, which `Discrete` detection does not otherwise search.
    pub fn cross_zones(&mut self, index: usize, around: &Surroundings, step: &mut Step) {
        while self.list[index].in_flight() && self.list[index].leg.start < step.clock.end {
            let ball = &self.list[index];
            let mut earliest = Earliest::new(&ball.leg, step.clock.start, step.clock.end);
            ball.search_zones(&mut earliest, around, step);
            step.spend(earliest.tests);
            let Some(contact) = earliest.found().filter(|_| !step.is_overworked()) else { return };
            let (time, _) = self.play_contact(index, &contact, around, step);
            self.bend_new_leg(index, time, around, step);
        }
    }
}
