//! Whatever can be placed in the Lab, by hand, by keyboard or by typing.

use super::Lab;
use crate::geometry::{Pose, direction, heading, normalize_degrees, tidy};
use crate::level::lesson::{Aid, ItemKind, Measure};
use crate::level::{Block, BlockId, Point, Shape};
use crate::words::message_id;

const MOST_BALLS: usize = 12;
const MOST_BLOCKS: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Thing {
    /// By its place in the apparatus, or among the scene's balls.
    Item(usize),
    Ball(usize),
    Block(BlockId),
    Protractor,
    RulerEnd(usize),
}

/// It has no angle or no length where the thing has none.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Placement {
    pub at: Point,
    pub angle: Option<f64>,
    pub length: Option<f64>,
}

impl Lab {
    /// The scene's blocks that can break are among them only for its author.
    pub fn things(&self) -> Vec<Thing> {
        let scene = self.scene();
        let is_wall = |block: &Block| {
            self.is_editing || scene.kinds.get(&block.kind).is_some_and(|kind| !kind.breakable)
        };
        let blocks = scene.blocks.iter().filter(|(_, block)| is_wall(block)).take(MOST_BLOCKS);
        let is_offered = |place: &usize| {
            self.is_editing || !matches!(self.setup().apparatus[*place].kind, ItemKind::Label(_))
        };
        (0..self.setup().apparatus.len())
            .filter(is_offered)
            .map(Thing::Item)
            .chain((0..scene.balls.len().min(MOST_BALLS)).map(Thing::Ball))
            .chain(blocks.map(|(id, _)| Thing::Block(id)))
            .chain(self.shows(Aid::Protractor).then_some(Thing::Protractor))
            .chain([0, 1].map(Thing::RulerEnd).into_iter().filter(|_| self.shows(Aid::Ruler)))
            .collect()
    }

    /// What has its handle for turning out as a step opens.
    pub(super) fn first_to_turn(&self) -> Option<Thing> {
        let is_tilted = self.control().is_some_and(|control| control.sets == Measure::Tilt);
        let mirror = self
            .setup()
            .apparatus
            .iter()
            .position(|item| item.kind.is_mirror() && is_tilted)
            .map(Thing::Item);
        let block = || {
            self.things()
                .into_iter()
                .find(|thing| matches!(thing, Thing::Block(_)) && self.step.columns.is_none())
        };
        mirror.or_else(block)
    }

    /// With a number, where there are several of its name.
    pub fn name_of(&self, thing: Thing) -> String {
        let noun = |thing: Thing| match thing {
            Thing::Item(place) => {
                let kind = self
                    .setup()
                    .apparatus
                    .get(place)
                    .map(|item| format!("{:?}", item.kind))
                    .unwrap_or_default();
                message_id("thing", kind.split('(').next().unwrap_or_default())
            }
            Thing::Ball(_) => "thing-ball".into(),
            Thing::Block(_) => "thing-block".into(),
            Thing::Protractor => "tool-protractor".into(),
            Thing::RulerEnd(_) => "thing-ruler-end".into(),
        };
        let (own, all) = (noun(thing), self.things());
        let alike: Vec<&Thing> = all.iter().filter(|other| noun(**other) == own).collect();
        match alike.iter().position(|other| **other == thing).filter(|_| alike.len() > 1) {
            Some(place) => format!("{} {}", self.words.get(&own), place + 1),
            None => self.words.get(&own),
        }
    }

    pub fn placement(&self, thing: Thing) -> Option<Placement> {
        let (at, angle, length) = match thing {
            Thing::Item(place) => {
                let item = self.setup().apparatus.get(place)?;
                (
                    item.at,
                    item.kind.has_angle().then_some(item.angle),
                    item.kind.has_length().then_some(item.length),
                )
            }
            Thing::Ball(place) => {
                let ball = self.scene().balls.get(place)?;
                (ball.at, Some(heading(ball.velocity.vec())), None)
            }
            Thing::Block(id) => {
                let block = self.scene().blocks.get(id)?;
                (
                    block.at,
                    Some(block.angle).filter(|_| !matches!(block.shape, Shape::Circle(_))),
                    Some(block.shape.bounds().size().x),
                )
            }
            Thing::Protractor => {
                (Point::of(self.protractor.at), Some(heading(self.protractor.turn)), None)
            }
            Thing::RulerEnd(end) => (Point::of(self.ruler[end]), None, None),
        };
        Some(Placement { at, angle, length })
    }

    /// It is kept in the field.
    pub fn put(&mut self, thing: Thing, change: impl FnOnce(&mut Placement)) {
        let Some(old) = self.placement(thing) else { return };
        let (mut new, field) = (old, self.scene().field.bounds());
        change(&mut new);
        let at = if new.at == old.at {
            old.at
        } else {
            Point::of(new.at.vec().clamp(field.min, field.max).map(tidy))
        };
        let angle = new
            .angle
            .filter(|_| new.angle != old.angle)
            .map(|angle| tidy(normalize_degrees(angle)));
        let length = new.length.filter(|_| new.length != old.length);
        match thing {
            Thing::Item(place) => self.change(|_, setup| {
                let item = &mut setup.apparatus[place];
                (item.at, item.angle, item.length) =
                    (at, angle.unwrap_or(item.angle), length.unwrap_or(item.length));
            }),
            Thing::Ball(place) => self.change(|_, setup| {
                let (usual, ball) = (setup.scene.ball.speed, &mut setup.scene.balls[place]);
                let speed = Some(tidy(ball.velocity.vec().length()))
                    .filter(|speed| *speed > 0.0)
                    .unwrap_or(usual);
                (ball.at, ball.velocity) =
                    (at, angle.map_or(ball.velocity, |angle| Point::of(direction(angle) * speed)));
            }),
            Thing::Block(id) => self.change(|_, setup| {
                let Some(block) = setup.scene.blocks.get_mut(id) else { return };
                (block.at, block.angle) = (at, angle.unwrap_or(block.angle));
                if let Some(factor) = length.zip(old.length).map(|(new, old)| new / old) {
                    let is_bar = matches!(block.shape, Shape::Rect(..));
                    block.shape =
                        block.shape.stretched([factor, if is_bar { 1.0 } else { factor }].into());
                }
            }),
            Thing::Protractor => {
                self.protractor = angle.map_or(Pose { at: at.vec(), ..self.protractor }, |angle| {
                    Pose::new(at.vec(), angle)
                })
            }
            Thing::RulerEnd(end) => self.ruler[end] = at.vec(),
        }
    }
}
