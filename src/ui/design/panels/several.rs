//! Rows that show a field of several things at once, and change that field alone in each.

use crate::geometry::tidy;
use crate::level::Point;
use crate::ui::widgets::{Entry, Form, Quantity, Reading};

/// Places closer than this are one place, since turning and stretching round them.
const SAME_PLACE: f64 = 5e-4;

type Change<T> = Box<dyn Fn(&mut T)>;

/// What the user has changed in one frame.
pub(super) struct Changes<T>(Vec<Change<T>>);

impl<T> Changes<T> {
    pub fn apply(&self, thing: &mut T) {
        self.0.iter().for_each(|change| change(thing));
    }
}

/// A row is shown if any of the things has its field, and leaves the others alone.
pub(super) struct Several<'a, T> {
    pub things: Vec<&'a T>,
    changes: Changes<T>,
}

impl<'a, T: 'static> Several<'a, T> {
    pub fn new(things: impl IntoIterator<Item = &'a T>) -> Self {
        Self { things: things.into_iter().collect(), changes: Changes(Vec::new()) }
    }

    pub fn finish(self) -> Changes<T> {
        self.changes
    }

    /// Notes a change to make in each of the things.
    pub fn change(&mut self, change: impl Fn(&mut T) + 'static) {
        self.changes.0.push(Box::new(change));
    }

    pub fn read<V: PartialEq>(&self, get: impl Fn(&'a T) -> Option<V>) -> Option<Reading<V>> {
        Reading::of(self.things.iter().copied().filter_map(get))
    }

    pub fn number(
        &mut self,
        form: &mut Form,
        label: &str,
        get: impl Fn(&T) -> Option<f64>,
        set: impl Fn(&mut T, f64) + 'static,
        quantity: Quantity,
        hint: &str,
    ) {
        let entered = self.read(get).and_then(|now| form.mixed_number(label, now, quantity, hint));
        if let Some(number) = entered {
            self.change(move |thing| set(thing, number));
        }
    }

    /// A typed coordinate is given to all. Dragging one that differs moves them all by as much.
    /// Returns whether the button for `row.remove` was clicked.
    pub fn point(
        &mut self,
        form: &mut Form,
        row: PointRow,
        get: impl Fn(&T) -> Option<Point> + Copy + 'static,
        set: impl Fn(&mut T, usize, f64) + Copy + 'static,
    ) -> bool {
        let mut points = self.things.iter().copied().filter_map(get).map(Point::vec);
        let Some(first) = points.next() else { return false };
        let spread = points.fold(glam::DVec2::ZERO, |most, point| most.max((point - first).abs()));
        let readings =
            [0, 1].map(|axis| Reading { first: first[axis], is_mixed: spread[axis] > SAME_PLACE });
        let quantities = [row.quantity.clone(), row.quantity];
        let (entries, is_removed) =
            form.mixed_pair(row.label, readings, quantities, row.remove, row.hint);
        for (axis, entry) in entries.into_iter().enumerate() {
            match entry {
                Some(Entry::Dragged(to)) if readings[axis].is_mixed => self.change(move |thing| {
                    if let Some(point) = get(thing) {
                        set(thing, axis, tidy(point.vec()[axis] + to - first[axis]));
                    }
                }),
                Some(Entry::Dragged(to) | Entry::Typed(to)) => {
                    self.change(move |thing| set(thing, axis, to))
                }
                None => {}
            }
        }
        is_removed
    }

    /// A row for each point of a list, which can be removed from a list of more than `least`.
    pub fn points(
        &mut self,
        form: &mut Form,
        row: PointRow,
        least: usize,
        list: fn(&T) -> Option<&Vec<Point>>,
        list_mut: fn(&mut T) -> Option<&mut Vec<Point>>,
    ) {
        let longest = self.things.iter().copied().filter_map(list).map(Vec::len).max().unwrap_or(0);
        for index in 0..longest {
            let label = format!("{} {}", row.label, index + 1);
            let remove = format!("Remove {}", label.to_lowercase());
            let remove = (longest > least).then_some(remove.as_str());
            let get = move |thing: &T| list(thing)?.get(index).copied();
            let set = move |thing: &mut T, axis: usize, to: f64| {
                if let Some(point) = list_mut(thing).and_then(|points| points.get_mut(index)) {
                    set_coordinate(point, axis, to);
                }
            };
            if self.point(form, PointRow { label: &label, remove, ..row.clone() }, get, set) {
                self.change(move |thing| {
                    if let Some(points) = list_mut(thing).filter(|all| all.len() > least.max(index))
                    {
                        points.remove(index);
                    }
                });
            }
        }
    }
}

#[derive(Clone)]
pub(super) struct PointRow<'a> {
    label: &'a str,
    quantity: Quantity,
    hint: &'a str,
    /// The label of a button at the row's end.
    remove: Option<&'a str>,
}

impl<'a> PointRow<'a> {
    pub fn new(label: &'a str, quantity: Quantity, hint: &'a str) -> Self {
        Self { label, quantity, hint, remove: None }
    }
}

pub(super) fn set_coordinate(point: &mut Point, axis: usize, to: f64) {
    *[&mut point.x, &mut point.y][axis] = to;
}
