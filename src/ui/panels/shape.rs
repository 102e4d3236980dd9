use egui_phosphor::regular as icon;
use glam::DVec2;

use crate::editor::tidy_shape;
use crate::geometry::direction;
use crate::level::{Point, Shape, limits};
use crate::ui::widgets::{Form, Quantity};

/// One with `count` corners that fills `size`, flat at the bottom.
pub(super) fn regular_polygon(count: usize, size: DVec2) -> Shape {
    let corner =
        |index: usize| Point::of(direction((index as f64 + 0.5) * 360.0 / count as f64 - 90.0));
    let unit = Shape::Polygon((0..count).map(corner).collect());
    tidy_shape(unit.stretched(size / unit.bounds().size()))
}

/// The rows for a shape, whose sliders go up to `most`.
pub(super) fn show(form: &mut Form, shape: &mut Shape, most: f64) {
    let size = shape.bounds().size();
    let options = [
        (Shape::Rect(size.x, size.y), "Rectangle"),
        (Shape::Circle(size.min_element() / 2.0), "Circle"),
        (regular_polygon(3, size), "Polygon"),
    ];
    let same_sort = |other: &Shape| std::mem::discriminant(other) == std::mem::discriminant(shape);
    let current = options.iter().find(|(option, _)| same_sort(option)).map_or("", |(_, name)| name);
    let chosen = form.menu("Shape", current, "The outline", || {
        options.iter().map(|(option, name)| (option.clone(), (*name).into()))
    });
    if let Some(chosen) = chosen.filter(|chosen| !same_sort(chosen)) {
        *shape = tidy_shape(chosen);
    }
    match shape {
        Shape::Rect(width, height) => {
            form.number(
                "Width",
                width,
                Quantity::length(most),
                "Before rotation. A standard block is 2 units wide",
            );
            form.number(
                "Height",
                height,
                Quantity::length(most),
                "Before rotation. A standard block is 1 unit high",
            );
        }
        Shape::Circle(radius) => {
            _ = form.number("Radius", radius, Quantity::length(most / 2.0), "Half its width")
        }
        Shape::Polygon(corners) => {
            let mut count = corners.len();
            let counts = Quantity::new("", 3.0..=12.0, 3.0..=limits::CORNERS as f64, 1.0);
            let place = [Quantity::place(-most..=most), Quantity::place(-most..=most)];
            if form.number(
                "Corners",
                &mut count,
                counts,
                "Makes it a regular polygon with this many corners",
            ) {
                *shape = regular_polygon(count, size);
            } else if form
                .ui
                .collapsing(format!("{} Corner places", icon::POLYGON), |_| ())
                .fully_open()
            {
                form.points(
                    "Corner",
                    corners,
                    3,
                    place,
                    "From the centre. The polygon has to stay convex",
                );
            }
        }
    }
}
