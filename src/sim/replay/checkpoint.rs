use serde::{Deserialize, Serialize};

use super::digits::Digits;
use crate::level::file::write::{Layout, ToRon, Writer, changed_fields, records};
use crate::level::validate::{self, Fault, Within};
use crate::level::{Block, BlockId, Level, limits};
use crate::sim::balls::SavedBall;
use crate::sim::groups::SavedGroup;
use crate::sim::triggers::SavedTriggers;
use crate::sim::world::{Correction, World};

/// Enough of the state to put a playback back on course after the physics has been corrected.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Checkpoint {
    pub step: u64,
    pub hash: Digits,
    pub score: i64,
    pub lives: u32,
    pub paddle_x: f64,
    pub balls: Vec<SavedBall>,
    /// The blocks that were hit since the last checkpoint: each number with the hits left, 0 for dead.
    pub blocks: Vec<(u32, u32)>,
    /// The blocks that grew or changed their kind since then, each with its number.
    pub altered: Vec<(u32, Block)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<SavedGroup>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub triggers: Option<SavedTriggers>,
    /// Under the combo rule, the hits since the paddle.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub streak: Option<u32>,
}

impl Checkpoint {
    /// The state of `world`, with what has happened to the blocks since `last`.
    pub fn new(world: &World, last: &World) -> Self {
        let hits_left = |id: BlockId| world.condition(id).map_or(0, |(_, hits_left)| hits_left);
        Self {
            step: world.steps(),
            hash: Digits(world.hash()),
            score: world.score(),
            lives: world.lives(),
            paddle_x: world.paddle().map_or(0.0, |paddle| paddle.at.x),
            balls: (world.balls())
                .map(|ball| SavedBall {
                    at: ball.at,
                    velocity: ball.velocity,
                    ghost: ball.ghost,
                    held: ball.held,
                })
                .collect(),
            blocks: world.blocks.hit_since(&last.blocks).map(|id| (id.0, hits_left(id))).collect(),
            altered: (world.blocks.changed_since(&last.blocks))
                .map(|(id, block)| (id.0, block.clone()))
                .collect(),
            groups: world.blocks.groups().saved(world.time()).collect(),
            triggers: world.triggers.saved(),
            streak: Some(world.blocks.streak()).filter(|hits| *hits > 0),
        }
    }

    /// The state at the last of `checkpoints`, which go back to the start of the game.
    pub fn correction(checkpoints: &[Self]) -> Option<Correction<'_>> {
        let last = checkpoints.last()?;
        let changed = checkpoints.iter().flat_map(|checkpoint| &checkpoint.altered);
        let hit = checkpoints.iter().flat_map(|checkpoint| &checkpoint.blocks);
        Some(Correction {
            steps: last.step,
            score: last.score,
            lives: last.lives,
            paddle_x: last.paddle_x,
            balls: &last.balls,
            changed_blocks: changed.map(|(number, block)| (BlockId(*number), block)).collect(),
            hits_left: hit.map(|&(number, hits_left)| (BlockId(number), hits_left)).collect(),
            groups: &last.groups,
            triggers: last.triggers.as_ref(),
            streak: last.streak.unwrap_or(0),
        })
    }

    pub fn check(&self, level: &Level, most_blocks: usize) -> Result<(), Fault> {
        const FAR: std::ops::RangeInclusive<f64> = -1e7..=1e7;
        validate::number(self.paddle_x, FAR).within("paddle_x")?;
        validate::count(self.balls.len(), 0..=limits::BALLS, "balls").within("balls")?;
        validate::each(&self.balls, |ball| {
            validate::point(ball.at, FAR).and(validate::point(ball.velocity, FAR))
        })
        .within("balls")?;
        const SECONDS: std::ops::RangeInclusive<f64> = -1e9..=1e9;
        validate::each(&self.groups, |group| {
            validate::number(group.clock, SECONDS).within("clock")
        })
        .within("groups")?;
        let flight_time = self.triggers.as_ref().map_or(0.0, |triggers| triggers.flight_time);
        validate::number(flight_time, SECONDS).within("flight_time").within("triggers")?;
        validate::each(&self.altered, |(_, block)| validate::block(block, level))
            .within("altered")?;
        validate::each(&self.blocks, |(block, hits_left)| {
            validate::number(*hits_left, 0.0..=*limits::HITS.end())?;
            validate::require((*block as usize) < most_blocks, || {
                format!("the level has no block {block}")
            })
        })
        .within("blocks")
    }
}

records! {
    OneLine Checkpoint: step, hash, score, lives, paddle_x, balls, blocks, altered, groups, triggers, streak;
    OneLine SavedGroup: present, health, clock, running, reversed;
    OneLine SavedTriggers: flight_time, fired;
    OneLine SavedBall: at, velocity, ghost, held;
}
