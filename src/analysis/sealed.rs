//! Breakable blocks that no game can destroy, as a matter of geometry.
//!
//! Every doubt goes the other way: breakable blocks are taken to be cleared, every power-up that can
//! drop to be caught, every trigger to fire, and a level in which a ball might jump a wall has no sealed block at all.

use std::collections::HashSet;

use glam::DVec2;

use super::offered_power_ups;
use super::reach::Reach;
use crate::geometry::{Aabb, Body, Pose};
use crate::level::{
    Action, Blast, Block, BlockId, Breaker, Detection, Effect, Kind, Layer, Level, OnDeath,
    Stacking, Target, limits,
};
use crate::sim::{SHOT_RADIUS, World};
use crate::slices::Meter;

/// Strips times obstacles, and blasts times blocks, after which the question is left open.
const WORK: usize = 30_000_000;
const WORK_PER_BLOCK: usize = 200;
/// More than the chords that stand for a curve stray from it.
const CHORD_ALLOWANCE: f64 = 0.02;

/// Of the level that `world` plays, in the order of their ids.
pub(super) async fn sealed_blocks(world: &World, meter: &mut Meter) -> Vec<BlockId> {
    let level = world.level();
    if !level
        .blocks
        .values()
        .any(|block| level.kinds.get(&block.kind).is_some_and(|kind| kind.breakable))
    {
        return Vec::new();
    }
    let start = world.restarted(0);
    let Some(search) = Search::new(&start, meter).await else { return Vec::new() };
    search.finish(meter).await.unwrap_or_default()
}

/// Every effect that a drop can lead to, and whether it can be had more than once at a time.
fn offered(level: &Level) -> impl Iterator<Item = (&Effect, bool)> {
    offered_power_ups(level).flat_map(|(_, power_up)| {
        power_up.effects.iter().map(|effect| (effect, power_up.stacking == Stacking::Multiply))
    })
}

/// What a level's power-ups can do to its blocks.
#[derive(Default)]
struct Powers<'a> {
    pierces: bool,
    has_laser: bool,
    has_ghosts: bool,
    /// The least and the most that a ball's radius can be multiplied by.
    sizes: (f64, f64),
    /// Set off by whatever a ball touches.
    ball_blasts: Vec<&'a Blast>,
    /// Any block may come to have these.
    loose_blasts: Vec<&'a Blast>,
    changing_kinds: HashSet<&'a str>,
}

impl<'a> Powers<'a> {
    fn of(level: &'a Level) -> Option<Self> {
        let mut powers = Self { sizes: (1.0, 1.0), ..Self::default() };
        for (effect, stacks) in offered(level) {
            match effect {
                Effect::Piercing(_) => powers.pierces = true,
                Effect::Laser { .. } => powers.has_laser = true,
                Effect::GhostBall(_) => powers.has_ghosts = true,
                Effect::BallSize(factor) if *factor < 1.0 => {
                    powers.sizes.0 *= if stacks { 0.0 } else { *factor }
                }
                Effect::BallSize(factor) => {
                    powers.sizes.1 *= if stacks { f64::MAX } else { *factor }
                }
                Effect::ExplosiveBall(blast) => powers.ball_blasts.push(blast),
                Effect::SpreadBlasts => powers
                    .loose_blasts
                    .extend(level.kinds.values().filter_map(|kind| kind.blast.as_ref())),
                Effect::ChangeKind { from, to } => {
                    let (old, new) = level.kinds.get(from).zip(level.kinds.get(to))?;
                    (new.grows.is_empty() && new.layer == old.layer).then_some(())?;
                    powers.loose_blasts.extend(&new.blast);
                    powers.changing_kinds.insert(from);
                }
                // A ball that changes layer inside a wall is put out on either side of it.
                Effect::BallLayer(_) => return None,
                // One that this search does not model leaves the question open.
                other => (!other.widens_reach()).then_some(())?,
            }
        }
        Some(powers)
    }
}

struct Piece<'a> {
    id: BlockId,
    block: &'a Block,
    kind: &'a Kind,
    layer: Layer,
    /// For one that moves, a box around everywhere that it goes.
    ground: Body,
    moves: bool,
    /// It is not there at the start, or a trigger can take it away.
    comes_and_goes: bool,
    may_fall: bool,
    is_touched: bool,
}

impl Piece<'_> {
    fn yields_to(&self, breaker: Breaker, powers: &Powers) -> bool {
        self.kind.breakable
            || self.kind.broken_by.contains(&breaker)
            || powers.changing_kinds.contains(&*self.block.kind)
    }
}

struct Search<'a> {
    world: &'a World,
    powers: Powers<'a>,
    pieces: Vec<Piece<'a>>,
    ball_layers: Vec<Layer>,
    radius: f64,
    /// Where a ball starts, or can be put when it is pinched.
    starts: Vec<Aabb>,
    work: usize,
    /// The groups whose health may run out.
    emptied: HashSet<&'a str>,
}

/// Around everywhere that a portal can put a ball, with any wall that the ball is then moved out of.
fn portal_exits(world: &World) -> impl Iterator<Item = Aabb> {
    let zones = &world.level().zones;
    zones.values().filter_map(|zone| zones.get(zone.does.exit()?)).map(|exit| {
        let area =
            world.range_in(exit.group.as_deref(), Body::new(&exit.shape, exit.pose()).bounds());
        let walls = world.fixed_blocks_near(area).map(|id| world.starting_bounds(id));
        walls.filter(|wall| wall.touches(area)).fold(area, Aabb::union)
    })
}

impl<'a> Search<'a> {
    async fn new(world: &'a World, meter: &mut Meter) -> Option<Self> {
        let level = world.level();
        let (powers, matrix) = (Powers::of(level)?, level.layers.matrix());
        let names =
            level.balls.iter().filter_map(|ball| ball.layer.as_ref()).chain([&level.ball.layer]);
        let mut ball_layers: Vec<Layer> =
            names.filter_map(|name| level.layers.find(name)).collect();
        ball_layers.extend(powers.has_ghosts.then_some(Layer::GHOST));
        ball_layers.sort_by_key(|layer| layer.0);
        ball_layers.dedup();
        let is_jostled = ball_layers.iter().any(|&ball| {
            ball_layers.iter().chain(&[Layer::DEBRIS]).any(|&other| matrix.meets(ball, other))
        });
        if is_jostled
            || level.rules.detection != Detection::Swept
            || (powers.has_ghosts && level.paddle.is_none())
        {
            return None;
        }

        // A ray fits through gaps that are finer than this search.
        level.balls.iter().all(|ball| ball.radius != Some(0.0)).then_some(())?;
        let radii = || level.balls.iter().filter_map(|ball| ball.radius).chain([level.ball.radius]);
        // A ball that grows several times over can be pushed through a gap as it does so.
        let shrink =
            if powers.sizes.1 > 2.5 { 0.0 } else { powers.sizes.0.max(*limits::FACTOR.start()) };
        let radius = (radii().fold(f64::MAX, f64::min) * shrink).max(*limits::BALL_RADIUS.start());
        let leap = 4.0 * radii().fold(0.0, f64::max);
        let mut starts: Vec<Aabb> =
            world.balls().map(|ball| Aabb::of_disc(ball.at.vec(), 0.0)).collect();
        if let Some((paddle, bounds)) = world.paddle().zip(world.paddle_bounds()) {
            let band = bounds.moved(paddle.at.vec()).grown(leap + bounds.size().y);
            starts.push(Aabb::between(
                DVec2::new(f64::MIN, band.min.y),
                DVec2::new(f64::MAX, band.max.y),
            ));
        }
        starts.extend(portal_exits(world).map(|exit| exit.grown(leap)));
        let actions = || level.triggers.iter().flat_map(|trigger| &trigger.then);
        let taken: Vec<&Target> = actions().filter_map(Action::takes).collect();
        let placed: Vec<&Target> = actions().filter_map(Action::places).collect();
        let work = (WORK + WORK_PER_BLOCK * level.blocks.len())
            .checked_sub((taken.len() + placed.len()).saturating_mul(level.blocks.len()))?;
        let mut pieces = Vec::new();
        for (id, block) in level.blocks.iter() {
            meter.spend(2 + (taken.len() + placed.len()) / 4).await;
            let kind = level.kinds.get(&block.kind)?;
            let range = world.range_of(id);
            starts.extend(range.map(|range| range.grown(leap + 2.0 * block.shape.reach())));
            let is_among =
                |targets: &[&Target]| targets.iter().any(|target| target.holds(block, level));
            // One that is placed on a ball puts it out on any side.
            starts.extend(is_among(&placed).then(|| block.body().bounds().grown(leap)));
            let ground = range.map_or_else(|| block.body(), Body::Box);
            pieces.push(Piece {
                id,
                block,
                kind,
                layer: level.layers.find(&kind.layer)?,
                ground,
                moves: range.is_some(),
                comes_and_goes: is_among(&taken) || !level.starts_present(block.group.as_deref()),
                may_fall: is_among(&taken),
                is_touched: false,
            });
        }
        Some(Self {
            world,
            powers,
            pieces,
            ball_layers,
            radius,
            starts,
            work,
            emptied: HashSet::new(),
        })
    }

    /// The room for a disc on any of `layers`, among the blocks that stop all of those for good.
    async fn free_room(
        &mut self,
        layers: &[Layer],
        radius: f64,
        room: Aabb,
        meter: &mut Meter,
    ) -> Option<Reach> {
        let matrix = self.world.level().layers.matrix();
        let stays = |piece: &&Piece| {
            let is_firm =
                !piece.kind.breakable && !piece.may_fall && !piece.moves && !piece.comes_and_goes;
            is_firm
                && !self.powers.changing_kinds.contains(&*piece.block.kind)
                && layers.iter().all(|&layer| matrix.meets(layer, piece.layer))
        };
        let firm = || self.pieces.iter().filter(stays).map(|piece| &piece.ground);
        let obstacles: Vec<Body> =
            firm().flat_map(|body| body.convex_parts(room.grown(radius))).collect();
        let radius = if firm().any(Body::is_curve) { radius - CHORD_ALLOWANCE } else { radius };
        (radius > 0.0).then_some(())?;
        Reach::free_room(room, radius, &obstacles, &mut self.work, meter).await
    }

    async fn finish(mut self, meter: &mut Meter) -> Option<Vec<BlockId>> {
        let level = self.world.level();
        let (field, matrix, layers) =
            (level.field.bounds(), level.layers.matrix(), self.ball_layers.clone());
        let is_walled =
            level.rules.hard_bounds || layers.iter().all(|&layer| matrix.meets(layer, Layer::WALL));
        let largest =
            level.balls.iter().filter_map(|ball| ball.radius).fold(level.ball.radius, f64::max);
        let outside = field.grown(largest * self.powers.sizes.1.min(*limits::FACTOR.end()) * 2.0);
        let mut room = if is_walled { field.grown(1e-6 - self.radius) } else { outside };
        room.min.y = outside.min.y;
        let gun =
            self.world.paddle().zip(self.world.paddle_bounds()).filter(|_| self.powers.has_laser);
        let taken = (0..self.pieces.len()).filter(|&index| self.pieces[index].may_fall).collect();
        self.follow_blasts(taken, meter).await?;
        loop {
            let walls_left = |search: &Self| {
                search
                    .pieces
                    .iter()
                    .filter(|piece| !piece.kind.breakable && !piece.may_fall)
                    .count()
            };
            let walls_before = walls_left(&self);
            let balls = self.free_room(&layers, self.radius, room, meter).await?;
            let balls = balls.joined_to(&self.starts, meter).await;
            let shots = match gun {
                Some((paddle, bounds)) => {
                    let sky = field.grown(field.size().max_element());
                    let sky =
                        Aabb { min: DVec2::new(sky.min.x, field.min.y.min(paddle.at.y)), ..sky };
                    let free = self.free_room(&[Layer::LASER], SHOT_RADIUS, sky, meter).await?;
                    let muzzle = paddle.at.y + bounds.max.y + SHOT_RADIUS;
                    Some(free.straight_up_from(muzzle, meter).await)
                }
                None => None,
            };
            self.work = self.work.checked_sub(20 * self.pieces.len())?;
            let mut fallen = Vec::new();
            for (index, piece) in self.pieces.iter_mut().enumerate() {
                if piece.is_touched {
                    continue;
                }
                meter.spend(balls.work_to_touch(&piece.ground)).await;
                let powers = &self.powers;
                let meets_ball = layers.iter().any(|&layer| matrix.meets(layer, piece.layer));
                let yields_to_ball = piece.kind.breakable
                    || powers.changing_kinds.contains(&*piece.block.kind)
                    || (powers.pierces && piece.yields_to(Breaker::Piercing, powers))
                    || (!(powers.ball_blasts.is_empty() && powers.loose_blasts.is_empty())
                        && piece.yields_to(Breaker::Blast, powers));
                piece.is_touched = meets_ball && yields_to_ball && balls.touches(&piece.ground);
                let is_shot = || {
                    matrix.meets(Layer::LASER, piece.layer)
                        && piece.yields_to(Breaker::Laser, powers)
                        && shots.as_ref().is_some_and(|shots| shots.touches(&piece.ground))
                };
                if piece.is_touched || (!piece.may_fall && is_shot()) {
                    piece.may_fall = true;
                    fallen.push(index);
                }
            }
            self.follow_blasts(fallen, meter).await?;
            if walls_left(&self) == walls_before {
                let is_sealed = |piece: &&Piece| piece.kind.breakable && !piece.may_fall;
                let sealed = self.pieces.iter().filter(is_sealed);
                return Some(sealed.map(|piece| piece.id).collect());
            }
        }
    }

    /// Where a blast may reach when this block falls, or one that grows around it.
    fn blast_areas(&self, piece: &Piece) -> Option<Vec<Body>> {
        let (powers, kinds) = (&self.powers, &self.world.level().kinds);
        let lent = || powers.ball_blasts.iter().copied();
        let OnDeath { blast, grows } = piece.kind.behaviours().on_death;
        let own = blast
            .into_iter()
            .chain(powers.loose_blasts.iter().copied())
            .chain(lent().filter(|_| piece.is_touched));
        let mut placed: Vec<(&Blast, DVec2)> = own.map(|blast| (blast, DVec2::ZERO)).collect();
        let grown = || grows.iter().filter_map(|name| kinds.get(name));
        if grown().any(|kind| !kind.grows.is_empty()) {
            return None;
        }
        let theirs = grown()
            .filter_map(|kind| kind.blast.as_ref())
            .chain(powers.loose_blasts.iter().copied())
            .chain(lent());
        for blast in theirs.filter(|_| !grows.is_empty()) {
            let steps =
                (0..9).map(|cell| DVec2::new(f64::from(cell % 3 - 1), f64::from(cell / 3 - 1)));
            placed.extend(steps.map(|step| (blast, step * piece.block.shape.bounds().size())));
        }
        let area = |(blast, offset): (&Blast, DVec2)| match piece.moves {
            true => Body::Box(piece.ground.bounds().grown(blast.area.reach() + offset.length())),
            false => Body::new(
                &blast.area,
                Pose { at: piece.block.pose().to_world(offset), ..piece.block.pose() },
            ),
        };
        Some(placed.into_iter().map(area).collect())
    }

    /// The blocks that fall with this one, since it draws on their group's health.
    fn empty_pools(&mut self, index: usize) -> Option<Vec<usize>> {
        let (level, mut fallen) = (self.world.level(), Vec::new());
        for (name, group) in level.lineage(self.pieces[index].block.group.as_deref()) {
            if group.health.is_some() && self.emptied.insert(name) {
                self.work = self.work.checked_sub(self.pieces.len())?;
                for (index, piece) in self.pieces.iter_mut().enumerate() {
                    if !piece.may_fall && level.is_within(piece.block.group.as_deref(), name) {
                        piece.may_fall = true;
                        fallen.push(index);
                    }
                }
            }
        }
        Some(fallen)
    }

    async fn follow_blasts(&mut self, mut fallen: Vec<usize>, meter: &mut Meter) -> Option<()> {
        while let Some(index) = fallen.pop() {
            meter.spend(1).await;
            fallen.extend(self.empty_pools(index)?);
            for area in self.blast_areas(&self.pieces[index])? {
                let work_before = self.work;
                for id in self.world.blocks_starting_near(area.bounds()) {
                    self.work = self.work.checked_sub(1)?;
                    let index = self.pieces.binary_search_by_key(&id, |piece| piece.id).ok()?;
                    let piece = &mut self.pieces[index];
                    let is_within = || match piece.moves {
                        true => piece.ground.bounds().touches(area.bounds()),
                        false => area.gap(piece.block.at.vec()).distance <= 1e-6,
                    };
                    if !piece.may_fall
                        && piece.yields_to(Breaker::Blast, &self.powers)
                        && is_within()
                    {
                        piece.may_fall = true;
                        fallen.push(index);
                    }
                }
                meter.spend(2 + work_before - self.work).await;
            }
        }
        Some(())
    }
}
