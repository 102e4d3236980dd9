use glam::DVec2;

use super::several::{Changes, PointRow, Several};
use crate::editor::tidy_shape;
use crate::geometry::direction;
use crate::level::{Point, Shape, limits};
use crate::ui::theme::icon;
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

/// The same for a zone or a blast, which cannot be a curve.
pub(super) fn show_area(form: &mut Form, shape: &mut Shape, most: f64) {
    rows_among(form, [&*shape], most, |shape| !shape.is_curve()).apply(shape);
}

fn name_of(shape: &Shape) -> &'static str {
    match shape {
        Shape::Rect(..) => "Rectangle",
        Shape::Circle(_) => "Circle",
        Shape::Polygon(_) => "Polygon",
        Shape::Arc { .. } => "Arc or ring",
        Shape::Ellipse { .. } => "Hollow ellipse",
        Shape::Parabola { .. } => "Parabola",
    }
}

/// A shape of each sort that fits in `size`.
fn sorts(size: DVec2) -> [Shape; 6] {
    let (DVec2 { x: width, y: height }, thickness) = (size, 0.25);
    [
        Shape::Rect(width, height),
        Shape::Circle(size.min_element() / 2.0),
        regular_polygon(3, size),
        Shape::Arc { radius: size.max_element() / 2.0, span: 180.0, thickness },
        Shape::Ellipse { width, height, thickness },
        Shape::Parabola { focus: (width * width / (16.0 * height)).max(0.05), width, thickness },
    ]
}

/// A number that some sorts of shape have.
type Measure = fn(&mut Shape) -> Option<&mut f64>;

fn thickness(shape: &mut Shape) -> Option<&mut f64> {
    match shape {
        Shape::Arc { thickness, .. }
        | Shape::Ellipse { thickness, .. }
        | Shape::Parabola { thickness, .. } => Some(thickness),
        Shape::Rect(..) | Shape::Circle(_) | Shape::Polygon(_) => None,
    }
}

fn measures(most: f64) -> [(&'static str, Measure, Quantity, &'static str); 6] {
    let width: Measure = |shape| match shape {
        Shape::Rect(width, _) | Shape::Ellipse { width, .. } | Shape::Parabola { width, .. } => {
            Some(width)
        }
        Shape::Circle(_) | Shape::Polygon(_) | Shape::Arc { .. } => None,
    };
    let height: Measure = |shape| {
        if let Shape::Rect(_, height) | Shape::Ellipse { height, .. } = shape {
            Some(height)
        } else {
            None
        }
    };
    let radius: Measure = |shape| {
        if let Shape::Circle(radius) | Shape::Arc { radius, .. } = shape {
            Some(radius)
        } else {
            None
        }
    };
    let span: Measure = |shape| if let Shape::Arc { span, .. } = shape { Some(span) } else { None };
    let focus: Measure =
        |shape| if let Shape::Parabola { focus, .. } = shape { Some(focus) } else { None };
    [
        (
            "Width",
            width,
            Quantity::length(most),
            "Before rotation. A standard block is 2 units wide",
        ),
        (
            "Height",
            height,
            Quantity::length(most),
            "Before rotation. A standard block is 1 unit high",
        ),
        ("Radius", radius, Quantity::length(most / 2.0), "From its centre"),
        (
            "Span",
            span,
            Quantity::new("°", 5.0..=360.0, limits::SPAN, 5.0),
            "How far round it goes. 360° is a ring",
        ),
        (
            "Focus",
            focus,
            Quantity::length(most / 2.0),
            "From the vertex to where parallel paths meet",
        ),
        (
            "Thickness",
            thickness,
            Quantity::new(" u", 0.0..=1.0, limits::THICKNESS, 0.05),
            "Of the wall. With none it still stops a ball",
        ),
    ]
}

/// The rows for several shapes, whose sliders go up to `most`.
pub(super) fn rows<'a>(
    form: &mut Form,
    shapes: impl IntoIterator<Item = &'a Shape>,
    most: f64,
) -> Changes<Shape> {
    rows_among(form, shapes, most, |_| true)
}

fn rows_among<'a>(
    form: &mut Form,
    shapes: impl IntoIterator<Item = &'a Shape>,
    most: f64,
    is_offered: fn(&Shape) -> bool,
) -> Changes<Shape> {
    let mut shapes = Several::new(shapes);
    let current = shapes.read(|shape| Some(name_of(shape))).map_or("", |now| now.text());
    let options = || {
        sorts(DVec2::ONE)
            .into_iter()
            .filter(is_offered)
            .map(|shape| (name_of(&shape), name_of(&shape).into()))
    };
    if let Some(name) = form.menu("Shape", current, "The outline", options) {
        shapes.change(move |shape| {
            let new = sorts(shape.bounds().size()).into_iter().find(|new| name_of(new) == name);
            if let Some(mut new) = new.filter(|_| name_of(shape) != name) {
                if let Some((new, old)) = thickness(&mut new).zip(thickness(shape)) {
                    *new = *old;
                }
                *shape = tidy_shape(new);
            }
        });
    }
    for (label, measure, quantity, hint) in measures(most) {
        let get = |shape: &Shape| {
            corners(shape).is_none().then(|| measure(&mut shape.clone()).copied())?
        };
        shapes.number(
            form,
            label,
            get,
            move |shape, to| _ = measure(shape).map(|number| *number = to),
            quantity,
            hint,
        );
    }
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
