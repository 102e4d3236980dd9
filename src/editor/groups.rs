//! Making groups, and the tree that they form.

use glam::{DMat2, DVec2};

use super::definitions::Sort;
use super::placement::{Thing, tidy_point};
use super::selection::Selection;
use crate::geometry::Aabb;
use crate::level::{Group, Level};

/// Of a ring that is made to turn, in degrees a second.
const RING_SPIN: f64 = 45.0;

/// A row of the outline: a group or a zone, inside `depth` groups.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Row {
    pub sort: Sort,
    pub name: String,
    pub depth: usize,
}

/// Each group is followed by what is in it.
pub(crate) fn outline(level: &Level) -> Vec<Row> {
    let place = |group: Option<&str>, last: usize| {
        let mut path: Vec<usize> =
            level.lineage(group).filter_map(|(name, _)| level.groups.index_of(name)).collect();
        path.reverse();
        path.push(last);
        path
    };
    let groups = level.groups.iter().enumerate();
    let groups = groups
        .map(|(index, (name, group))| (place(group.parent.as_deref(), index), Sort::Group, name));
    let zones = level.zones.iter().zip(level.groups.len()..);
    let zones =
        zones.map(|((name, zone), index)| (place(zone.group.as_deref(), index), Sort::Zone, name));
    let mut rows: Vec<_> = groups.chain(zones).collect();
    rows.sort();
    rows.into_iter()
        .map(|(path, sort, name)| Row { sort, name: name.into(), depth: path.len() - 1 })
        .collect()
}

/// The group that a thing is directly in.
pub(crate) fn holder_of<'a>(thing: &Thing, level: &'a mut Level) -> Option<&'a mut Option<String>> {
    match thing {
        Thing::Block(id) => Some(&mut level.blocks.get_mut(*id)?.group),
        Thing::Zone(name) => Some(&mut level.zones.get_mut(name)?.group),
        Thing::Group(name) => Some(&mut level.groups.get_mut(name)?.parent),
        Thing::Blast(_) => None,
    }
}

/// Puts the selection into a new group, inside the one that all of it was in. Returns its name.
pub(super) fn gather(selection: &Selection, stem: &str, level: &mut Level) -> String {
    let whole: Vec<String> = selection.whole_groups(level).into_iter().map(String::from).collect();
    let (name, things) = (Sort::Group.unused_name(level, stem), selection.things(level));
    let solids = things.iter().filter(|thing| !matches!(thing, Thing::Group(_)));
    let bodies =
        solids.filter_map(|thing| thing.placed(level)).map(|placed| placed.body().bounds());
    let bounds = bodies.reduce(Aabb::union).unwrap_or(level.field.bounds());
    // The box around a ring of an odd number is a little off its centre, which the mean is not.
    let places: Vec<DVec2> = selection.blocks(level).map(|block| block.at.vec()).collect();
    let is_near =
        |centre: &DVec2| centre.distance(bounds.centre()) < 0.03 * bounds.size().min_element();
    let is_round = selection.blocks(level).any(|block| block.angle % 90.0 != 0.0);
    let pivot = tidy_point(
        ring_centre(&places)
            .filter(|centre| is_round && is_near(centre))
            .unwrap_or(bounds.centre()),
    );
    let mut holders = Vec::new();
    for thing in &things {
        let outermost = holder_of(thing, level)
            .filter(|holder| holder.as_ref().is_none_or(|name| !whole.contains(name)));
        holders.extend(outermost.map(|holder| holder.replace(name.clone())));
    }
    holders.dedup();
    let parent = if let [common] = &holders[..] { common.clone() } else { None };
    level.groups.insert(&name, Group { parent, pivot, ..Group::default() });
    name
}

/// Sets the selected group, or a new one of the selection, spinning about its ring's centre.
pub(super) fn set_turning(selection: &Selection, level: &mut Level) -> String {
    let places: Vec<DVec2> = selection.blocks(level).map(|block| block.at.vec()).collect();
    let name = selection.group().map_or_else(|| gather(selection, "ring", level), String::from);
    if let Some(group) = level.groups.get_mut(&name) {
        group.pivot = ring_centre(&places).map_or(group.pivot, tidy_point);
        group.spin = if group.spin == 0.0 { RING_SPIN } else { group.spin };
    }
    name
}

/// The centre of the circle that the places are on, which a ring with a gap has too, or else their mean.
fn ring_centre(places: &[DVec2]) -> Option<DVec2> {
    let mean = places.iter().copied().reduce(|sum, place| sum + place)? / places.len() as f64;
    let (mut spread, mut pull) = (DMat2::ZERO, DVec2::ZERO);
    for offset in places.iter().map(|place| *place - mean) {
        spread += DMat2::from_cols(offset * offset.x, offset * offset.y);
        pull += offset * offset.length_squared() / 2.0;
    }
    let centre = mean + spread.inverse() * pull;
    let radius = places[0].distance(centre);
    let is_ring = places.iter().all(|place| (place.distance(centre) - radius).abs() < 0.01);
    Some(if is_ring && radius < 1e3 { centre } else { mean })
}
