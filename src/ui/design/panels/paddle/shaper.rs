//! Builds a paddle's parts: as an arch, or from the response that is wanted of it.

use crate::analysis::{arch, facets_for, worst_miss};
use crate::geometry::{direction, tidy};
use crate::level::{Level, Paddle, Part, Response, Shape, limits};
use crate::ui::theme::icon;
use crate::ui::widgets::{Form, Quantity, folding_section};

pub(super) struct PaddleShaper {
    is_open: bool,
    facets: usize,
    tilt: f64,
    /// The paddle that was last built from a response, and how far it is from that.
    built: Option<(Paddle, f64)>,
}

impl Default for PaddleShaper {
    fn default() -> Self {
        Self { is_open: false, facets: 15, tilt: 30.0, built: None }
    }
}

/// As wide as `width`, with its ends tilted by `tilt` degrees, level with the paddle's centre.
fn smooth_arc(width: f64, tilt: f64) -> Part {
    const THICKNESS: f64 = 0.3;
    let (half_span, up) = (tilt.abs().max(5.0), if tilt < 0.0 { -1.0 } else { 1.0 });
    let end = direction(half_span);
    let radius = tidy((width - THICKNESS).max(0.1) / 2.0 / end.y);
    let shape = Shape::Arc { radius, span: 2.0 * half_span, thickness: THICKNESS };
    Part::new(shape, [0.0, tidy(-up * radius * end.x)], up * 90.0)
}

impl PaddleShaper {
    pub fn show(&mut self, form: &mut Form, level: &mut Level) {
        const ARCH: &str = "Make an arch";
        let Some(paddle) = &mut level.paddle else { return };
        let hint =
            "Replace the parts with one curved part of the same width, which the ball mirrors off";
        if form.buttons(&[(icon::BEZIER_CURVE, "Make it one smooth arc", hint)]).is_some() {
            (paddle.parts, paddle.response) =
                (vec![smooth_arc(paddle.bounds().size().x, self.tilt)], Response::Surface);
        }
        let title = "Build an arch, or match a curve";
        folding_section(form.ui, title, "the part builder", &mut self.is_open);
        if !self.is_open {
            return;
        }
        let counts = Quantity::new("", 2.0..=31.0, 1.0..=limits::PADDLE_PARTS as f64, 1.0);
        form.number("Facets", &mut self.facets, counts, "How many flat parts");
        form.number(
            "Arch tilt",
            &mut self.tilt,
            Quantity::within("°", -45.0..=45.0, 1.0),
            "Of the ends of an arch or a smooth arc",
        );
        let buttons = [
            (icon::RAINBOW, ARCH, "Replace the parts with an arch of the same width"),
            (
                icon::MAGIC_WAND,
                "Match the response",
                "Replace the parts with facets whose true reflections give this response",
            ),
        ];
        let (width, is_surface) = (paddle.bounds().size().x, paddle.response == Response::Surface);
        match form.buttons(&buttons[..if is_surface { 1 } else { 2 }]) {
            Some(ARCH) => {
                (paddle.parts, paddle.response) =
                    (arch(self.facets, width, self.tilt), Response::Surface)
            }
            Some(_) => {
                let wanted = std::mem::replace(&mut paddle.response, Response::Surface);
                paddle.parts = facets_for(&wanted, self.facets, width, level.ball.radius);
                let is_valid = level.validate().is_ok();
                self.built = level
                    .paddle
                    .clone()
                    .zip(is_valid.then(|| worst_miss(level, &wanted)).flatten());
            }
            None => {}
        }
        match self.built.as_ref().filter(|(built, _)| Some(built) == level.paddle.as_ref()) {
            Some((_, miss)) => form.hint(&format!("For a ball falling straight down, this is within {miss:.1}° of the response it was built from.")),
            None if is_surface => form.hint("To build a shape from a curve, choose the Steer or Curve response first."),
            None => {}
        }
    }
}
