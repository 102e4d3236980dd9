use glam::DVec2;

use super::ball::Build;
use super::blocks::DEAD;
use super::replay::{Checkpoint, Digits, SavedBall};
use super::{Event, Outcome, Replay, World};
use crate::level::BlockId;

/// A [`Replay`] being played.
///
/// If the physics has been corrected since it was recorded, the game drifts from the recording.
/// The playback then puts it back on course at each checkpoint, and says so through
/// [`is_exact`](Self::is_exact).
#[derive(Clone, Debug)]
pub struct Playback {
    replay: Replay,
    world: World,
    events: Vec<Event>,
    steps: u64,
    /// The run of inputs under way, and the steps taken from it.
    run: (usize, u32),
    next_checkpoint: usize,
    is_exact: bool,
}

impl Playback {
    /// A playback at the start of the game.
    pub fn new(replay: Replay) -> Self {
        let world = World::from_valid(replay.level(), replay.seed());
        Self {
            replay,
            world,
            events: Vec::new(),
            steps: 0,
            run: (0, 0),
            next_checkpoint: 0,
            is_exact: true,
        }
    }

    /// Plays the next step and returns its events, or `None` once the inputs have run out.
    pub fn step(&mut self) -> Option<&[Event]> {
        while self.run.1 >= self.replay.runs.get(self.run.0)?.steps {
            self.run = (self.run.0 + 1, 0);
        }
        self.run.1 += 1;
        self.steps += 1;
        self.events.clear();
        self.events.extend_from_slice(self.world.step(self.replay.runs[self.run.0].input()));
        let checkpoints = &self.replay.checkpoints;
        if let Some(checkpoint) =
            checkpoints.get(self.next_checkpoint).filter(|next| next.step <= self.steps)
        {
            self.next_checkpoint += 1;
            if checkpoint.hash.0 != self.world.hash() {
                self.is_exact = false;
                self.world.restore(&checkpoints[..self.next_checkpoint]);
            }
        }
        Some(&self.events)
    }

    /// The game as it stands.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// Whether the game has matched the recording, bit for bit, at every checkpoint so far.
    pub fn is_exact(&self) -> bool {
        self.is_exact
    }

    /// Whether a checkpoint is still to come. It revives a game that has drifted to an early end.
    pub(crate) fn has_checkpoint_ahead(&self) -> bool {
        self.next_checkpoint < self.replay.checkpoints.len()
    }
}

impl World {
    pub(super) fn checkpoint(&self, last: &Self) -> Checkpoint {
        let suspects = self.damage.unshared(&last.damage).flatten();
        let hit = suspects.filter(|&number| self.damage.get(number) != last.damage.get(number));
        Checkpoint {
            step: self.steps(),
            hash: Digits(self.hash()),
            score: self.score,
            lives: self.lives,
            paddle_x: self.bat.as_ref().map_or(0.0, |bat| bat.x),
            balls: (self.balls())
                .map(|ball| SavedBall {
                    at: ball.at,
                    velocity: ball.velocity,
                    ghost: ball.ghost,
                    held: ball.held,
                })
                .collect(),
            altered: (self.stage.level.blocks.changed_since(&last.stage.level.blocks))
                .filter_map(|id| Some((id.0, self.stage.level.blocks.get(id)?.clone())))
                .collect(),
            blocks: hit
                .map(|number| {
                    (number as u32, self.block(BlockId(number as u32)).map_or(0, |b| b.hits_left))
                })
                .collect(),
        }
    }

    /// Takes on the state at the last of `checkpoints`, which run from the start of the game.
    fn restore(&mut self, checkpoints: &[Checkpoint]) {
        let Some(checkpoint) = checkpoints.last() else { return };
        self.stage = self.design.clone();
        self.alter_blocks(|blocks| {
            for (number, block) in checkpoints.iter().flat_map(|checkpoint| &checkpoint.altered) {
                blocks.put(Some(BlockId(*number)), block.clone());
            }
        });
        let count = self.stage.level.blocks.id_count();
        self.damage = crate::geometry::SharedVec::with_len(self.stage.solids.len());
        for &(number, hits_left) in checkpoints.iter().flat_map(|checkpoint| &checkpoint.blocks) {
            if (number as usize) < count {
                let hits = self.stage.kind(BlockId(number)).map_or(1, |kind| kind.hits);
                let damage = if hits_left == 0 { DEAD } else { hits as i16 - hits_left as i16 };
                *self.damage.edit(number as usize) = damage;
                self.marks.edit(number as usize).is_revealed |= damage != 0;
            }
        }
        self.sprouts.clear();
        self.is_granted = false;
        self.count_needed();
        while self.clock.steps < checkpoint.step.min(self.clock.steps + 100_000) {
            self.clock.advance();
        }
        (self.score, self.lives) = (checkpoint.score, checkpoint.lives);
        let has_ball = self.bat.is_some() || checkpoint.balls.iter().any(|ball| !ball.ghost);
        self.outcome = match (self.is_sandbox, self.needed, self.lives > 0 && has_ball) {
            (false, 0, _) => Outcome::Won,
            (false, _, false) => Outcome::Lost,
            _ => Outcome::Running,
        };
        if let Some(bat) = &mut self.bat {
            bat.x = checkpoint.paddle_x.clamp(bat.travel.0, bat.travel.1);
            (bat.from_x, bat.velocity) = (bat.x, 0.0);
        }
        self.clear_balls();
        for saved in &checkpoint.balls {
            if saved.held {
                self.serve();
            } else {
                let velocity: DVec2 = saved.velocity.vec() / self.modifiers.speed;
                self.add_ball(
                    Build::new(&self.stage.level, saved.ghost, None),
                    saved.at.vec(),
                    velocity,
                );
            }
        }
        self.settle();
    }
}
