use super::blocks::DEAD;
use super::{EventKind, World};
use crate::level::{BlockId, Heal};

impl World {
    /// Gives a hit to each block whose wait is over, and finds when the next one's will be.
    #[cold]
    pub(super) fn heal_blocks(&mut self) {
        let stage = self.stage.clone();
        self.next_heal = f64::INFINITY;
        let kinds: Vec<_> = stage.level.kinds.values().collect();
        if kinds.iter().all(|kind| kind.heal.is_none()) {
            return;
        }
        for (number, solid) in stage.solids.iter().enumerate().filter(|(_, solid)| solid.exists) {
            let (block, kind) = (BlockId(number as u32), kinds[usize::from(solid.kind)]);
            let Some(Heal { every, up_to }) = kind.heal.filter(|_| self.damage[number] != DEAD)
            else {
                continue;
            };
            let mut hits_left = self.hits_left(block, kind);
            if hits_left < up_to
                && self.clock.reaches(self.clock.end, self.marks[number].resting_since + every)
            {
                hits_left += 1;
                *self.damage.edit(number) = kind.hits as i16 - hits_left as i16;
                self.marks.edit(number).resting_since = self.clock.end;
                self.raise_now(EventKind::Healed { block, hits_left });
            }
            if hits_left < up_to {
                self.next_heal = self.next_heal.min(self.marks[number].resting_since + every);
            }
        }
    }
}
