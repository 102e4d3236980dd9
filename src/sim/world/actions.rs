//! Firing triggers: what each action does to the other subjects.

use glam::DVec2;

use super::World;
use crate::level::{Action, Condition, Level, Target};
use crate::sim::blocks::Hit;
use crate::sim::collision::GroupClock;
use crate::sim::common::EventKind;
use crate::sim::paddle::Paddle;

/// How fast a block that a trigger destroys is thrown, in units a second.
const THROW: f64 = 6.0;

impl World {
    /// Fires the triggers that are due and that `is_wanted`. Those that they set off wait for the next step.
    pub(super) fn fire_triggers(&mut self, is_wanted: impl Fn(&Condition) -> bool) {
        self.triggers.notice(0, &mut self.blocks, &mut self.step);
        let due = self.triggers.due();
        if due.is_empty() {
            return;
        }
        let design = self.blocks.design().clone();
        // They have an allowance of their own, so that a busy level cannot hold them off for ever.
        self.step.reset_work();
        for index in due {
            let trigger = &design.level.triggers[index];
            if !is_wanted(&trigger.when) || self.step.is_overworked() {
                continue;
            }
            let depth = self.triggers.fire(index);
            self.step.raise_now(EventKind::Triggered { trigger: index });
            for action in &trigger.then {
                self.act(action, &trigger.when, &design.level);
                self.triggers.notice(depth, &mut self.blocks, &mut self.step);
            }
        }
    }

    fn act(&mut self, action: &Action, when: &Condition, level: &Level) {
        let now = self.step.clock.end;
        match action {
            Action::Destroy(target) => {
                let (inward, velocity) = (DVec2::Y, DVec2::Y * THROW);
                let hit = Hit {
                    time: now,
                    hits: u32::MAX,
                    breaker: None,
                    explodes: false,
                    from: DVec2::ZERO,
                    inward,
                    velocity,
                };
                self.destroy_all(target, &hit);
            }
            Action::Remove(target) => self.remove_blocks(target),
            Action::Toggle(target) if self.blocks.is_there(target) => self.remove_blocks(target),
            Action::Place(target) | Action::Toggle(target) => {
                self.blocks.place(target, &mut self.step);
                // A contact that was planned before may now be behind a block, or the ball inside one.
                self.step.spend(self.balls.all().len());
                self.refresh_balls();
                self.debris.wake_all();
            }
            Action::Start(name) => self.set_clock(
                name,
                |clock| clock.is_running = true,
                |group| EventKind::Started { group },
            ),
            Action::Stop(name) => self.set_clock(
                name,
                |clock| clock.is_running = false,
                |group| EventKind::Stopped { group },
            ),
            Action::Reverse(name) => self.set_clock(
                name,
                |clock| clock.runs_back ^= true,
                |group| EventKind::Reversed { group },
            ),
            Action::Give(name) => {
                let at = self.paddle.as_ref().map_or(level.field.bounds().centre(), Paddle::centre);
                self.step.spend(self.balls.all().len());
                level.power_ups.index_of(name).into_iter().for_each(|index| self.catch(index, at));
            }
            Action::Drop(name, target) => {
                let Some(index) = level.power_ups.index_of(name) else { return };
                // A boss that is dead stops shooting, and can still leave a prize.
                for at in self.blocks.drop_places(target, !when.is_timed(), &mut self.step) {
                    self.pickups.add(index, at, now, level, &mut self.step);
                }
            }
            Action::Say(text) => {
                self.triggers.say(text, now);
                self.step.raise_now(EventKind::Said { text: text.clone() });
            }
        }
    }

    fn remove_blocks(&mut self, target: &Target) {
        self.blocks.remove(target, &mut self.step);
        self.debris.wake_all();
    }

    fn set_clock(
        &mut self,
        group: &str,
        change: fn(&mut GroupClock),
        event: fn(String) -> EventKind,
    ) {
        if self.blocks.set_clock(group, self.step.clock.end, change) {
            self.step.raise_now(event(group.into()));
        }
    }
}
