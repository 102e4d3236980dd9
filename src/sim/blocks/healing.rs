use super::{Blocks, DEAD};
use crate::level::{BlockId, Heal};
use crate::sim::common::{EventKind, Step};

impl Blocks {
    #[inline]
    pub fn heal(&mut self, step: &mut Step) {
        if step.clock.reaches(step.clock.end, self.next_heal) {
            self.heal_those_due(step);
        }
    }

    /// Gives a hit to each block whose wait is over, and finds when the next one's will be.
    #[cold]
    fn heal_those_due(&mut self, step: &mut Step) {
        let scene = self.scene.clone();
        self.next_heal = f64::INFINITY;
        let kinds: Vec<_> = scene.level.kinds.values().collect();
        if kinds.iter().all(|kind| kind.heal.is_none()) {
            return;
        }
        for (number, collider) in
            scene.colliders.all().iter().enumerate().filter(|(_, collider)| collider.exists)
        {
            let (block, kind) = (BlockId(number as u32), kinds[usize::from(collider.kind)]);
            let Some(Heal { every, up_to }) =
                kind.heal.filter(|_| self.damage[number] != DEAD && self.pool_of(block).is_none())
            else {
                continue;
            };
            let mut hits_left = self.hits_left(block, kind);
            if hits_left < up_to
                && step.clock.reaches(step.clock.end, self.marks[number].resting_since + every)
            {
                hits_left += 1;
                *self.damage.edit(number) = kind.hits as i16 - hits_left as i16;
                self.marks.edit(number).resting_since = step.clock.end;
                step.raise_now(EventKind::Healed { block, hits_left });
            }
            if hits_left < up_to {
                self.next_heal = self.next_heal.min(self.marks[number].resting_since + every);
            }
        }
    }
}
