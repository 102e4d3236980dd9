//! Plays the contacts of balls, shots and blasts, and passes on what each does to other subjects.

use super::World;
use crate::level::{BlockId, Layer, Target};
use crate::sim::balls::{Balls, Reaction};
use crate::sim::blocks::{Destroyed, Fall, Hit};
use crate::sim::collision::{Actor, Contact};

impl World {
    #[inline]
    pub(super) fn schedule_balls(&mut self) {
        self.balls.schedule_all(surroundings!(self), &mut self.queue, &mut self.step);
    }

    #[inline]
    pub(super) fn schedule_shots(&mut self) {
        for index in 0..self.lasers.count() {
            self.lasers.schedule(index, &self.blocks, &mut self.queue, &mut self.step);
        }
    }

    #[inline]
    pub(super) fn play_contacts(&mut self) {
        if !self.queue.is_empty() {
            self.play_queue();
        }
    }

    fn play_queue(&mut self) {
        self.queue.open(self.step.clock.start, self.step.clock.end);
        while let Some((actor, ticket, contact)) = self.queue.pop() {
            match actor {
                Actor::Ball(index) => self.play_ball_contact(index, ticket, &contact),
                Actor::Shot(index) => self.play_shot_contact(index, &contact),
            }
        }
    }

    #[inline]
    fn play_ball_contact(&mut self, index: usize, ticket: u32, contact: &Contact) {
        let (around, queue, step) = (surroundings!(self), &mut self.queue, &mut self.step);
        if !self.balls.confirm(index, ticket, contact, around, queue, step) {
            return;
        }
        let (time, reaction) = self.balls.play_contact(index, contact, around, step);
        if let Some(reaction) = &reaction {
            self.react(reaction);
        }
        let (around, queue, step) = (surroundings!(self), &mut self.queue, &mut self.step);
        self.balls.reschedule(index, contact.obstacle, time, around, queue, step);
    }

    fn play_shot_contact(&mut self, index: usize, contact: &Contact) {
        let (queue, step) = (&mut self.queue, &mut self.step);
        if let Some((id, hit)) = self.lasers.land(index, contact, &self.blocks, queue, step) {
            self.strike(id, &hit);
        }
    }

    pub(super) fn play_overlaps(&mut self) {
        if !self.zones.is_empty() {
            for index in 0..self.balls.all().len() {
                self.balls.cross_zones(index, surroundings!(self), &mut self.step);
            }
        }
        self.land_balls();
        self.balls.begin_overlaps(surroundings!(self), &self.step);
        for index in 0..self.balls.all().len() {
            for _ in 0..Balls::OVERLAP_ROUNDS {
                let (around, step) = (surroundings!(self), &mut self.step);
                let Some(touch) = self.balls.closing_overlap(index, around, step) else { break };
                if let Some(reaction) = self.balls.play_overlap(index, &touch, around, step) {
                    self.react(&reaction);
                }
            }
            self.balls.check_edges(index, surroundings!(self), &mut self.step);
        }
    }

    fn react(&mut self, reaction: &Reaction) {
        match *reaction {
            Reaction::Strike(id, ref hit) => self.strike(id, hit),
            Reaction::Push { piece, time, point, impulse } => {
                self.debris.push(piece, time, point, impulse)
            }
            Reaction::Returned => self.blocks.set_streak(0),
        }
    }

    pub(in crate::sim) fn strike(&mut self, id: BlockId, hit: &Hit) {
        match self.blocks.strike(id, hit, self.power_ups.modifiers(), &mut self.step) {
            Some(Fall::Block(place)) => self.shatter(id, place, hit),
            Some(Fall::Group(group)) => self.destroy_all(&group, hit),
            None => {}
        }
    }

    #[cold]
    pub(super) fn destroy_all(&mut self, target: &Target, hit: &Hit) {
        let hit = Hit { explodes: false, ..*hit };
        for id in self.blocks.doom(target, true, &mut self.step) {
            if let Some(place) =
                self.blocks.destroy(id, &hit, self.power_ups.modifiers(), &mut self.step)
            {
                // Each is thrown as if it had been hit just off its centre, so that it spins gently.
                self.shatter(
                    id,
                    place,
                    &Hit { from: place.centre + hit.inward.perp() * 0.1, ..hit },
                );
            }
        }
    }

    /// A block that has been destroyed scores, drops its pickup and becomes debris.
    fn shatter(&mut self, id: BlockId, place: Destroyed, hit: &Hit) {
        let (modifiers, step) = (self.power_ups.modifiers(), &mut self.step);
        let scene = self.blocks.scene();
        let level = &scene.level;
        let Some((block, kind)) = level.blocks.get(id).zip(scene.kind(id)) else { return };
        self.scoreboard.add_points(place.points);
        if let Some(power_up) = self.pickups.power_up_in(id, level).or(modifiers.default_drop) {
            self.pickups.add(power_up, place.centre, hit.time, level, step);
        }
        if self.debris.add(block, kind.color, place, hit, level, step)
            && self.balls.may_meet(Layer::DEBRIS, &scene.matrix)
        {
            self.balls.unsettle_all(step);
        }
    }

    #[inline]
    pub(super) fn set_off_blasts(&mut self) {
        if self.blocks.has_fuses() {
            while let Some(hits) = self.blocks.next_blast(&mut self.step) {
                hits.for_each(|(id, hit)| self.strike(id, &hit));
            }
            self.debris.index_newcomers(self.blocks.scene(), self.step.clock.end);
        }
    }

    #[inline]
    pub(super) fn finish_shots(&mut self) {
        if self.lasers.count() == 0 {
            return;
        }
        let scene = self.blocks.scene();
        for index in 0..self.lasers.count() {
            let Self { lasers, pickups, debris, balls, step, .. } = self;
            if let Some(ball) =
                lasers.hit_loose_thing(index, pickups, debris, balls, &scene.matrix, &step.clock)
            {
                self.balls.turn_upward(ball, surroundings!(self), &mut self.step);
            }
        }
        self.lasers.clean_up(scene, self.step.clock.end);
    }
}
