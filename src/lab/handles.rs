//! What a drag in the Lab takes hold of, and what it does.

use glam::DVec2;

use super::{Lab, Thing};
use crate::analysis::face_line;
use crate::geometry::{direction, heading, normalize_degrees, tidy};
use crate::level::Point;
use crate::level::lesson::{Item, ItemKind};
use crate::picture::grip_of;

const MOST_GUESSES: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Handle {
    /// With the way from the pointer to its place.
    Move(Thing, DVec2),
    /// With the angle from the way that it points to its handle.
    Turn(Thing, f64),
    /// A ray box goes round the point that its ray hits.
    Swing(Thing),
}

impl Handle {
    pub fn thing(self) -> Thing {
        let (Self::Move(thing, _) | Self::Turn(thing, _) | Self::Swing(thing)) = self;
        thing
    }
}

fn distance_to(item: &Item, at: DVec2) -> f64 {
    let line = match item.kind {
        ItemKind::Object => vec![item.at.vec(), item.tip()],
        ItemKind::Beam(_) => {
            [-0.5, 0.5].map(|share| grip_of(item) + item.face() * (share * item.length)).into()
        }
        _ if item.kind.has_length() => face_line(item),
        _ => return grip_of(item).distance(at) - 0.45,
    };
    let to_side = |ends: &[DVec2]| {
        let share = ((at - ends[0]).dot(ends[1] - ends[0]) / ends[0].distance_squared(ends[1]))
            .clamp(0.0, 1.0);
        at.distance(ends[0].lerp(ends[1], share))
    };
    line.windows(2).map(to_side).fold(f64::INFINITY, f64::min) - 0.15
}

impl Lab {
    pub(super) fn protractor_radius(&self) -> f64 {
        0.42 * self.scene().field.size.vec().min_element()
    }

    fn item(&self, thing: Thing) -> Option<&Item> {
        if let Thing::Item(place) = thing { self.setup().apparatus.get(place) } else { None }
    }

    /// Where a thing is taken hold of, and where the keyboard's focus is shown.
    pub fn grip(&self, thing: Thing) -> Option<DVec2> {
        self.item(thing).map(grip_of).or(self.placement(thing).map(|placement| placement.at.vec()))
    }

    fn hold(&self, thing: Thing, from: DVec2) -> Option<Handle> {
        let swings = self.item(thing).is_some_and(|item| item.kind == ItemKind::RayBox)
            && self.sides[0].can_swing();
        let is_aimed = self
            .step
            .control
            .as_ref()
            .is_some_and(|control| control.sets != crate::level::lesson::Measure::Incidence);
        Some(if swings && !self.is_editing && !is_aimed {
            Handle::Swing(thing)
        } else {
            Handle::Move(thing, self.placement(thing)?.at.vec() - from)
        })
    }

    fn turning_knob(&self, thing: Thing, pixel: f64) -> Option<(Handle, DVec2)> {
        let placement = self.placement(thing)?;
        let (reach, aside) = match thing {
            Thing::Ball(place) if self.scene().balls[place].velocity != Point::default() => {
                (46.0 * pixel, 0.0)
            }
            Thing::Protractor => (self.protractor_radius() - 6.0 * pixel, -90.0),
            Thing::Block(id) if self.chosen == Some(thing) => {
                let most = self.scene().blocks.get(id)?.shape.bounds().max;
                if most.y > most.x { (most.y, 90.0) } else { (most.x, 0.0) }
            }
            Thing::Item(_)
                if self.chosen == Some(thing)
                    && (self.is_editing
                        || !matches!(self.hold(thing, DVec2::ZERO)?, Handle::Swing(_))) =>
            {
                match self.item(thing)? {
                    item if item.kind == ItemKind::Object => (item.length, 0.0),
                    item if item.kind.is_mirror() || item.kind == ItemKind::Screen => {
                        (item.length / 2.0, 0.0)
                    }
                    _ => (30.0 * pixel, 0.0),
                }
            }
            Thing::Ball(_) | Thing::Block(_) | Thing::Item(_) | Thing::RulerEnd(_) => return None,
        };
        Some((
            Handle::Turn(thing, aside),
            placement.at.vec() + direction(placement.angle? + aside) * (reach + 18.0 * pixel),
        ))
    }

    /// The handles that are drawn, each with its place. `pixel` is in field units.
    pub fn knobs(&self, pixel: f64) -> Vec<(Handle, DVec2)> {
        let mut knobs = Vec::new();
        for thing in self.things() {
            let has_knob = match thing {
                Thing::Item(_) => self.item(thing).is_some_and(|item| {
                    matches!(
                        item.kind,
                        ItemKind::RayBox | ItemKind::Beam(_) | ItemKind::Peg | ItemKind::Object
                    )
                }),
                Thing::Ball(_) | Thing::RulerEnd(_) => true,
                Thing::Block(_) | Thing::Protractor => false,
            };
            knobs.extend(
                self.grip(thing)
                    .filter(|_| has_knob)
                    .and_then(|at| Some((self.hold(thing, at)?, at))),
            );
            knobs.extend(self.turning_knob(thing, pixel));
        }
        knobs
    }

    /// `slack` is how many pixels a finger may miss by, beyond what a mouse may.
    pub fn handle_at(&self, at: DVec2, pixel: f64, slack: f64) -> Option<Handle> {
        let knobs = self
            .knobs(pixel)
            .into_iter()
            .filter(|(_, place)| place.distance(at) < (16.0 + slack) * pixel);
        let knob = knobs
            .min_by(|a, b| a.1.distance(at).total_cmp(&b.1.distance(at)))
            .map(|(handle, _)| handle);
        let distance = |thing: Thing| match thing {
            Thing::Item(_) => self.item(thing).map(|item| distance_to(item, at)),
            Thing::Block(id) => {
                self.scene().blocks.get(id).map(|block| block.body().gap(at).distance.max(0.0))
            }
            // Only by its rim, and last of all.
            Thing::Protractor => {
                let local = self.protractor.to_local(at);
                (local.x > 0.0
                    && (0.0..30.0 * pixel).contains(&(self.protractor_radius() - local.length())))
                .then_some(3.9 * pixel)
            }
            Thing::Ball(_) | Thing::RulerEnd(_) => None,
        };
        let near = self.things().into_iter().filter_map(|thing| {
            Some((distance(thing).filter(|gap| *gap < (4.0 + slack) * pixel)?, thing))
        });
        knob.or_else(|| self.hold(near.min_by(|a, b| a.0.total_cmp(&b.0))?.1, at))
    }

    /// Angles move in whole degrees and places in twentieths, unless `is_fine`.
    pub fn drag(&mut self, handle: Handle, to: DVec2, pixel: f64, is_fine: bool) {
        let snap = |number: f64, step: f64| tidy((number / step).round() * step);
        let angle = |degrees: f64| snap(degrees, if is_fine { 0.1 } else { 1.0 });
        self.chosen = Some(handle.thing());
        match handle {
            Handle::Move(thing, offset) => {
                let free = (to + offset).map(|part| snap(part, if is_fine { 0.001 } else { 0.05 }));
                let is_instrument = matches!(thing, Thing::Protractor | Thing::RulerEnd(_));
                let held = self
                    .landmarks()
                    .find(|mark| is_instrument && mark.distance(free) < 12.0 * pixel);
                self.put(thing, |placement| placement.at = Point::of(held.unwrap_or(free)));
            }
            Handle::Turn(thing, aside) => self.put(thing, |placement| {
                placement.angle = Some(angle(heading(to - placement.at.vec()) - aside))
            }),
            Handle::Swing(_) => {
                let (Some(hit), mut setup) = (self.sides[0].first_hit(), self.setup().clone())
                else {
                    return;
                };
                let from = to - hit.at;
                let degrees = normalize_degrees(heading(DVec2::new(
                    from.dot(hit.normal),
                    -from.dot(hit.tangent()),
                )));
                self.sides[0].swing(angle(degrees.clamp(-85.0, 85.0)), &mut setup);
                self.change(|_, old| *old = setup);
            }
        }
    }

    /// What an instrument takes hold of when it is brought near: corners of the paths, objects, and images on show.
    fn landmarks(&self) -> impl Iterator<Item = DVec2> {
        let side = &self.sides[0];
        let corners = side
            .trial
            .rebounds
            .iter()
            .filter(|rebound| rebound.time <= self.end())
            .map(|rebound| rebound.at);
        let starts = side.trial.tracks.iter().map(|track| track.at(0.0));
        let images = side
            .light
            .images
            .iter()
            .filter(|_| !self.secrecy().outcome)
            .flat_map(|image| [image.foot, image.tip]);
        // The foot of the perpendicular from an object, where its distance is measured to.
        let mirror = self.setup().first(ItemKind::is_mirror);
        let feet =
            self.setup().first(|kind| *kind == ItemKind::Object).zip(mirror).into_iter().flat_map(
                |(object, mirror)| {
                    [object.at.vec(), object.tip()].map(|point| {
                        point - mirror.face() * (point - mirror.at.vec()).dot(mirror.face())
                    })
                },
            );
        feet.chain(images)
            .chain(self.setup().apparatus.iter().map(|item| item.at.vec()))
            .chain(starts)
            .chain(corners)
    }

    /// Marks where the class thinks that it will go.
    pub fn guess(&mut self, at: DVec2) {
        if self.secrecy().outcome && self.scene().field.bounds().contains(at) {
            self.guesses.push(at);
            self.guesses.drain(..self.guesses.len().saturating_sub(MOST_GUESSES));
        }
    }
}
