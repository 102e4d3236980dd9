use egui_phosphor::regular as icon;
use glam::DVec2;

use super::several::{Changes, PointRow, Several};
use crate::editor::tidy_shape;
use crate::geometry::direction;
use crate::level::{Point, Shape, limits};
use crate::ui::widgets::{Form, Quantity};

/// A polygon with `count` corners that fills `size`, flat at the bottom.
pub(super) fn regular_polygon(count: usize, size: DVec2) -> Shape {
    let corner =
        |index: usize| Point::of(direction((index as f64 + 0.5) * 360.0 / count as f64 - 90.0));
    let unit = Shape::Polygon((0..count).map(corner).collect());
    tidy_shape(unit.stretched(size / unit.bounds().size()))
}

/// The rows for a shape, whose sliders go up to `most`.
pub(super) fn show(form: &mut Form, shape: &mut Shape, most: f64) {
    rows(form, [&*shape], most).apply(shape);
}

fn name_of(shape: &Shape) -> &'static str {
    match shape {
        Shape::Rect(..) => "Rectangle",
        Shape::Circle(_) => "Circle",
        Shape::Polygon(_) => "Polygon",
    }
}

/// A shape of each sort that fits in `size`.
fn sorts(size: DVec2) -> [Shape; 3] {
    [Shape::Rect(size.x, size.y), Shape::Circle(size.min_element() / 2.0), regular_polygon(3, size)]
}

/// The rows for several shapes, whose sliders go up to `most`.
pub(super) fn rows<'a>(
    form: &mut Form,
    shapes: impl IntoIterator<Item = &'a Shape>,
    most: f64,
) -> Changes<Shape> {
    let mut shapes = Several::new(shapes);
    let current = shapes.read(|shape| Some(name_of(shape))).map_or("", |now| now.text());
    let options = || sorts(DVec2::ONE).map(|shape| (name_of(&shape), name_of(&shape).into()));
    if let Some(name) = form.menu("Shape", current, "The outline", options) {
        shapes.change(move |shape| {
            let new = sorts(shape.bounds().size()).into_iter().find(|new| name_of(new) == name);
            if let Some(new) = new.filter(|_| name_of(shape) != name) {
                *shape = tidy_shape(new);
            }
        });
    }
    let sides = [
        ("Width", "Before rotation. A standard block is 2 units wide"),
        ("Height", "Before rotation. A standard block is 1 unit high"),
    ];
    for (axis, (label, hint)) in sides.into_iter().enumerate() {
        shapes.number(
            form,
            label,
            |shape| {
                if let Shape::Rect(width, height) = *shape {
                    Some([width, height][axis])
                } else {
                    None
                }
            },
            move |shape, to| {
                if let Shape::Rect(width, height) = shape {
                    *[width, height][axis] = to;
                }
            },
            Quantity::length(most),
            hint,
        );
    }
    shapes.number(
        form,
        "Radius",
        |shape| if let Shape::Circle(radius) = *shape { Some(radius) } else { None },
        |shape, to| {
            if let Shape::Circle(radius) = shape {
                *radius = to;
            }
        },
        Quantity::length(most / 2.0),
        "Half its width",
    );
    polygon_rows(form, &mut shapes, most);
    shapes.finish()
}

fn corners(shape: &Shape) -> Option<&Vec<Point>> {
    if let Shape::Polygon(corners) = shape { Some(corners) } else { None }
}

fn corners_mut(shape: &mut Shape) -> Option<&mut Vec<Point>> {
    if let Shape::Polygon(corners) = shape { Some(corners) } else { None }
}

fn polygon_rows(form: &mut Form, shapes: &mut Several<Shape>, most: f64) {
    if !shapes.things.iter().any(|shape| corners(shape).is_some()) {
        return;
    }
    shapes.number(
        form,
        "Corners",
        |shape| corners(shape).map(|corners| corners.len() as f64),
        |shape, to| {
            let count = to.round() as usize;
            if corners(shape).is_some_and(|corners| corners.len() != count) {
                *shape = regular_polygon(count, shape.bounds().size());
            }
        },
        Quantity::new("", 3.0..=12.0, 3.0..=limits::CORNERS as f64, 1.0),
        "Makes it a regular polygon with this many corners",
    );
    if form.ui.collapsing(format!("{} Corner places", icon::POLYGON), |_| ()).fully_open() {
        let hint = "From the centre. The polygon has to stay convex";
        let row = PointRow::new("Corner", Quantity::place(-most..=most), hint);
        shapes.points(form, row, 3, corners, corners_mut);
    }
}
