//! When each condition comes true.

use super::Watch;
use crate::level::{BlockId, Condition};
use crate::sim::blocks::Blocks;
use crate::sim::common::{Event, EventKind};

/// What has happened since the last look.
pub(super) struct News<'a> {
    pub events: &'a [Event],
    pub hits: &'a [BlockId],
    pub have_blocks_changed: bool,
}

impl Watch {
    /// A timed condition comes true with the clock, and not here. Searches are added to `work`.
    pub(super) fn comes_true(
        &mut self,
        when: &Condition,
        news: &News,
        blocks: &Blocks,
        work: &mut usize,
    ) -> bool {
        let mut events = news.events.iter().map(|event| &event.kind);
        let holds = match when {
            Condition::Hit(target) => {
                return !news.hits.is_empty()
                    && news.hits.iter().copied().any(blocks.matcher(target));
            }
            Condition::Caught(name) => {
                return events.any(
                    |event| matches!(event, EventKind::Caught { power_up } if power_up == name),
                );
            }
            Condition::Entered(name) => {
                return events
                    .any(|event| matches!(event, EventKind::Entered { zone, .. } if zone == name));
            }
            Condition::LifeLost => {
                return events.any(|event| matches!(event, EventKind::LifeLost { .. }));
            }
            Condition::After(_) | Condition::Every(_) => return false,
            _ if !news.have_blocks_changed => return false,
            Condition::HealthBelow(group, least) => {
                blocks.health_of(group).is_some_and(|health| health < *least)
            }
            Condition::BlocksLeft(count) => blocks.needed() <= *count as usize,
            Condition::Cleared(target) => {
                if !self.witness.is_some_and(|id| blocks.stands(id) && blocks.matcher(target)(id)) {
                    *work += blocks.scene().colliders.all().len();
                    self.witness = blocks.first_standing(target);
                }
                self.witness.is_none()
            }
        };
        !std::mem::replace(&mut self.holds, holds) && holds
    }
}
