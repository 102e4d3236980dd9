//! An estimate of the memory that an undo step keeps alive.

use std::collections::HashSet;
use std::sync::Arc;

use super::Draft;
use crate::level::lesson::{Lesson, LessonStep};
use crate::level::{Block, Kind, Level, Loot, Motion, Named, PowerUp, Properties, Shape, Value};

/// What `old` holds that it does not share with `new`, in bytes.
pub(super) fn of_draft(old: &Draft, new: &Draft) -> usize {
    let shared: HashSet<*const Level> = new.levels.iter().map(Arc::as_ptr).collect();
    let own = old.levels.iter().enumerate().filter(|(_, one)| !shared.contains(&Arc::as_ptr(one)));
    let of_each = own.map(|(index, level)| of_level(level, new.levels.get(index).map(Arc::as_ref)));
    list(&old.levels) + of_each.sum::<usize>()
}

/// What `old` holds that it does not share with `new`, in bytes.
pub(super) fn of_lesson(old: &Lesson, new: &Lesson) -> usize {
    let of_step = |(index, step): (usize, &LessonStep)| {
        let successor = new.steps.get(index).and_then(|step| step.scene.as_ref());
        let words: usize = [&step.text, &step.question, &step.answer]
            .map(|text| allocation(text.len()))
            .iter()
            .sum();
        words
            + step.apparatus.as_ref().map_or(0, |items| list(items))
            + step.scene.as_ref().map_or(0, |scene| of_level(scene, successor))
    };
    list(&old.steps) + old.steps.iter().enumerate().map(of_step).sum::<usize>()
}

fn of_level(level: &Level, successor: Option<&Level>) -> usize {
    let none = Default::default();
    let blocks = successor.map_or(&none, |level| &level.blocks);
    settings(level) + level.blocks.unshared_slots(blocks).map(slot).sum::<usize>()
}

/// With an allocator's usual header and rounding, which triple the cost of a short name.
fn allocation(bytes: usize) -> usize {
    if bytes == 0 { 0 } else { (bytes + 8).next_multiple_of(16).max(32) }
}

fn list<T>(items: &[T]) -> usize {
    allocation(size_of_val(items))
}

fn slot(block: &Option<Block>) -> usize {
    let held = |block: &Block| {
        let shape = match &block.shape {
            Shape::Polygon(corners) => list(corners),
            Shape::Rect(..)
            | Shape::Circle(_)
            | Shape::Arc { .. }
            | Shape::Ellipse { .. }
            | Shape::Parabola { .. } => 0,
        };
        let motion = match &block.motion {
            Some(Motion::Path { through, .. }) => list(through),
            Some(Motion::Orbit { .. }) | None => 0,
        };
        let drop = match &block.drop {
            Some(Loot::PowerUp(name) | Loot::Table(name)) => allocation(name.len()),
            Some(Loot::Nothing) | None => 0,
        };
        let optional = |name: &Option<String>| allocation(name.as_ref().map_or(0, String::len));
        let names = allocation(block.kind.len()) + optional(&block.name) + optional(&block.group);
        shape + motion + drop + names + properties(&block.properties)
    };
    size_of_val(block) + block.as_ref().map_or(0, held)
}

/// Everything in a level but its blocks.
fn settings(level: &Level) -> usize {
    let kind = |kind: &Kind| list(&kind.grows) + properties(&kind.properties);
    size_of::<Level>()
        + level.blocks.bytes_beyond(&level.blocks)
        + named(&level.kinds, kind)
        + named(&level.power_ups, |power_up: &PowerUp| list(&power_up.effects))
        + named(&level.tables, |table| named(&table.weights, |_| 0))
        + level.paddle.as_ref().map_or(0, |paddle| list(&paddle.parts))
        + named(&level.groups, |_| 0)
        + named(&level.zones, |_| 0)
        + list(&level.triggers)
        + level.triggers.iter().map(|trigger| list(&trigger.then)).sum::<usize>()
        + list(&level.layers.collide)
        + list(&level.waiting)
        + list(&level.balls)
        + properties(&level.properties)
}

fn named<T>(all: &Named<T>, held: impl Fn(&T) -> usize) -> usize {
    let entry =
        |(name, one): (&str, &T)| size_of::<(String, T)>() + allocation(name.len()) + held(one);
    all.iter().map(entry).sum()
}

fn properties(all: &Properties) -> usize {
    // A B-tree allocates room for this many entries at a time.
    const NODE: usize = 11;
    let nodes = all.iter().count().div_ceil(NODE) * allocation(NODE * size_of::<(String, Value)>());
    nodes + all.iter().map(|(name, one)| allocation(name.len()) + value(one)).sum::<usize>()
}

fn value(one: &Value) -> usize {
    match one {
        Value::Bool(_) | Value::Int(_) | Value::Float(_) => 0,
        Value::Text(text) => allocation(text.len()),
        Value::List(values) => list(values) + values.iter().map(value).sum::<usize>(),
        Value::Map(all) => properties(all),
    }
}
