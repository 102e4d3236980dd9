pub(in crate::ui) mod canvas;
mod response_plot;
mod shaper;

use std::cmp::Ordering;

use glam::DVec2;

use self::canvas::PaddleCanvas;
use self::response_plot::ResponsePlot;
use self::shaper::PaddleShaper;
use super::shape;
use crate::analysis::{ResponseSample, paddle_response};
use crate::editor::{Axis, Placed};
use crate::geometry::tidy;
use crate::level::{BallSettings, Clamp, Layers, Level, Paddle, Part, Point, Response, Shape};
use crate::ui::theme::icon;
use crate::ui::widgets::{Form, Quantity};

const SAMPLES: usize = 240;

/// What the response depends on.
type Conditions = (Option<Paddle>, BallSettings, Option<Clamp>, Layers, f64);

pub(super) struct PaddlePanel {
    part: usize,
    /// The heading of the ball that the plot and the rays are for.
    incoming: f64,
    canvas: PaddleCanvas,
    plot: ResponsePlot,
    shaper: PaddleShaper,
    keeps_symmetric: bool,
    response: Option<(Conditions, Vec<ResponseSample>)>,
}

impl Default for PaddlePanel {
    fn default() -> Self {
        Self {
            part: 0,
            incoming: 270.0,
            canvas: Default::default(),
            plot: Default::default(),
            shaper: Default::default(),
            keeps_symmetric: false,
            response: None,
        }
    }
}

impl PaddlePanel {
    pub fn show(&mut self, form: &mut Form, level: &mut Level) {
        let conditions = (
            level.paddle.clone(),
            level.ball.clone(),
            level.rules.clamp,
            level.layers.clone(),
            self.incoming,
        );
        let known = self.response.take().filter(|(old, _)| *old == conditions);
        let (conditions, samples) =
            known.unwrap_or_else(|| (conditions, paddle_response(level, self.incoming, SAMPLES)));

        if let Level { paddle: Some(paddle), layers, .. } = level {
            response_rows(form, &mut paddle.response);
            let old_parts = paddle.parts.clone();
            let (before, mut grabbed) = (self.part, self.part);
            self.canvas.show(form, paddle, &mut grabbed, &samples);
            // The rows finish with the part that they were showing before they move to another.
            self.part_rows(form, paddle, layers);
            if grabbed != before {
                self.part = grabbed;
            }
            form.check(
                "Keep symmetric",
                &mut self.keeps_symmetric,
                "What you do to a part is mirrored in its twin on the other side",
            );
            if self.keeps_symmetric {
                keep_symmetric(&old_parts, &mut paddle.parts);
            }
        }
        self.shaper.show(form, level);
        let Level { paddle, field, rules, .. } = level;
        if let Some(paddle) = paddle {
            form.section("Response");
            self.plot.show(form, &mut paddle.response, rules.clamp, &samples);
            let arrival = Quantity::within("°", 190.0..=350.0, 1.0);
            form.number(
                "Ball arrives at",
                &mut self.incoming,
                arrival,
                "The heading of the ball that the plot is for. 270° is straight down",
            );
            form.section("Movement");
            form.number(
                "Top speed",
                &mut paddle.top_speed,
                Quantity::speed(200.0),
                "The fastest that the paddle travels",
            );
            form.number(
                "Ball spin",
                &mut paddle.spin,
                Quantity::SHARE,
                "The share of its sideways velocity that the paddle gives to the ball",
            );
            let why = "Keeps power-ups from making it too narrow or too wide";
            if let Some((least, most)) =
                form.optional("Limit its stretch", &mut paddle.stretch_limits, || (0.5, 3.0), why)
            {
                form.number("Narrowest", least, Quantity::within("×", 0.05..=1.0, 0.05), why);
                form.number("Widest", most, Quantity::new("×", 1.0..=6.0, 1.0..=20.0, 0.05), why);
            }
            form.point(
                "Start",
                &mut paddle.at,
                Quantity::place(0.0..=24.0),
                "Where the paddle's centre starts",
            );
        } else {
            form.hint(
                "With no paddle nothing serves a ball. List the level's balls in the World panel.",
            );
        }
        let fresh = || Paddle {
            at: Point::new(field.size.x / 2.0, Paddle::default().at.y),
            ..Paddle::default()
        };
        form.optional(
            "This level has a paddle",
            paddle,
            fresh,
            "A level without one is a billiard table",
        );
        self.response = Some((conditions, samples));
    }

    fn part_rows(&mut self, form: &mut Form, paddle: &mut Paddle, layers: &Layers) {
        const RECTANGLE: &str = "Add a rectangle";
        const CIRCLE: &str = "Add a circle";
        const POLYGON: &str = "Add a polygon";
        const MIRROR: &str = "Add a mirrored copy";
        const REMOVE: &str = "Remove this part";
        let count = paddle.parts.len();
        self.part = self.part.min(count - 1);
        let buttons = [
            (icon::RECTANGLE, RECTANGLE),
            (icon::CIRCLE, CIRCLE),
            (icon::TRIANGLE, POLYGON),
            (icon::FLIP_HORIZONTAL, MIRROR),
            (icon::TRASH, REMOVE),
        ];
        let beside = |shape: Shape| {
            Part::new(shape.clone(), [tidy(paddle.bounds().max.x - shape.bounds().min.x), 0.0], 0.0)
        };
        let added = match form.section_with(
            &format!("Part {} of {count}", self.part + 1),
            &buttons[..if count > 1 { 5 } else { 4 }],
        ) {
            Some(RECTANGLE) => Some(beside(Shape::Rect(1.0, 0.5))),
            Some(CIRCLE) => Some(beside(Shape::Circle(0.4))),
            Some(POLYGON) => Some(beside(shape::regular_polygon(3, DVec2::new(1.0, 0.6)))),
            Some(MIRROR) => Some(mirrored(&paddle.parts[self.part])),
            Some(_) => return drop(paddle.parts.remove(self.part)),
            None => None,
        };
        if let Some(part) = added {
            paddle.parts.push(part);
            self.part = count;
        }
        let part = &mut paddle.parts[self.part];
        form.part(self.part, |form| {
            shape::show(form, &mut part.shape, 8.0);
            form.point(
                "Offset",
                &mut part.at,
                Quantity::place(-4.0..=4.0),
                "From the paddle's centre",
            );
            form.number(
                "Rotation",
                &mut part.angle,
                Quantity { usual: -90.0..=90.0, ..Quantity::ANGLE },
                "Anticlockwise",
            );
            form.name_choice(
                "Layer",
                &mut part.layer,
                layers.names(),
                "Decides what collides with this part",
            );
        });
    }
}

fn mirrored(part: &Part) -> Part {
    let mut twin = part.clone();
    Placed::of_part(part).flipped(Axis::X, 0.0).put_in_part(&mut twin);
    twin
}

/// Repeats the one part that was changed, added or removed in its twin.
fn keep_symmetric(old: &[Part], parts: &mut Vec<Part>) {
    let Some(index) =
        (0..old.len().max(parts.len())).find(|&index| old.get(index) != parts.get(index))
    else {
        return;
    };
    let twin_in = |parts: &[Part], of: &Part| {
        parts.iter().position(|part| part.at.vec().distance(mirrored(of).at.vec()) < 1e-3)
    };
    match (parts.len().cmp(&old.len()), old.get(index)) {
        (Ordering::Greater, _) if twin_in(parts, &parts[index]).is_none() => {
            parts.push(mirrored(&parts[index]))
        }
        (Ordering::Less, Some(gone)) if parts.len() > 1 => {
            _ = twin_in(parts, gone).map(|twin| parts.remove(twin))
        }
        (Ordering::Equal, Some(was)) => match twin_in(old, was) {
            // A part in the middle is its own twin, and stays there.
            Some(twin) if twin == index => {
                (parts[index].at.x, parts[index].angle) = (0.0, was.angle)
            }
            Some(twin) => parts[twin] = mirrored(&parts[index]),
            None => {}
        },
        _ => {}
    }
}

fn response_rows(form: &mut Form, response: &mut Response) {
    const NAMES: [&str; 3] =
        ["Surface: true reflection", "Steer: by contact point", "Curve: your own"];
    let current = match response {
        Response::Surface => 0,
        Response::Steer(_) => 1,
        Response::Curve(_) => 2,
    };
    let options = || NAMES.into_iter().enumerate().map(|(index, name)| (index, name.into()));
    let steer = Response::Steer(Response::DEFAULT_STEER);
    match form
        .menu("Response", NAMES[current], "How the paddle decides where the ball goes", options)
        .filter(|new| *new != current)
    {
        Some(0) => *response = Response::Surface,
        Some(1) => *response = steer,
        Some(_) => {
            let point = |offset: f64| {
                Point::new(
                    offset,
                    response.heading(offset).or(steer.heading(offset)).unwrap_or(90.0),
                )
            };
            *response = Response::Curve([-1.0, -0.5, 0.0, 0.5, 1.0].map(point).into());
        }
        None => {}
    }
    if let Response::Steer(most) = response {
        form.number(
            "Steering",
            most,
            Quantity::within("°", 0.0..=89.0, 1.0),
            "How far from upright the ball leaves at the paddle's tips",
        );
    }
}
