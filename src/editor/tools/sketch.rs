//! The tools that make one thing of a drag: a curved wall, a zone, or a pair of portals.

use glam::DVec2;

use super::{Request, Tools};
use crate::editor::definitions::Sort;
use crate::editor::placement::{Placed, tidy_point};
use crate::editor::selection::Choice;
use crate::geometry::{heading, normalize_degrees, tidy};
use crate::level::{Block, Level, Shape, Zone, ZoneEffect};

const CURVE_THICKNESS: f64 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sketch {
    Curve,
    Zone,
    Portal,
}

impl Tools {
    /// The shapes for a drag between two points. A click makes ones of a usual size.
    pub(super) fn sketched(
        &self,
        sketch: Sketch,
        ends: [DVec2; 2],
        unsnapped: bool,
    ) -> Vec<Placed> {
        let step = self.lattice.snap(unsnapped).travel;
        let [from, to] = ends.map(|end| (end / step).round() * step);
        let is_click = from.distance(to) < 0.2;
        let round = |at: DVec2| Placed::still(Shape::Circle(1.0), tidy_point(at), 0.0);
        match sketch {
            Sketch::Zone if (to - from).abs().min_element() < 0.1 => {
                vec![Placed {
                    shape: Shape::Circle(tidy(from.distance(to).max(1.0))),
                    ..round(from)
                }]
            }
            Sketch::Zone => {
                let size = (to - from).abs().map(tidy);
                vec![Placed { shape: Shape::Rect(size.x, size.y), ..round(from.midpoint(to)) }]
            }
            Sketch::Portal => {
                vec![round(from), round(if is_click { from + DVec2::Y * 4.0 } else { to })]
            }
            Sketch::Curve => {
                let [from, to] = if is_click {
                    [from - 2.0 * DVec2::X, from + 2.0 * DVec2::X]
                } else {
                    [from, to]
                };
                // A quarter of a circle, which bulges to the left of the drag.
                let left = (to - from).perp() / 2.0;
                let radius = tidy(left.length() * std::f64::consts::SQRT_2);
                let shape = Shape::Arc { radius, span: 90.0, thickness: CURVE_THICKNESS };
                vec![Placed::still(
                    shape,
                    tidy_point(from.midpoint(to) - left),
                    tidy(normalize_degrees(heading(left))),
                )]
            }
        }
    }

    pub(super) fn finish_sketch(&self, sketch: Sketch, shapes: Vec<Placed>) -> Request {
        let kind = self.kind.clone();
        let add_zone = |level: &mut Level, stem: &str, placed: &Placed, does: ZoneEffect| {
            let name = Sort::Zone.unused_name(level, stem);
            level.zones.insert(
                &name,
                Zone {
                    at: placed.at,
                    shape: placed.shape.clone(),
                    angle: placed.angle,
                    does,
                    ..Zone::default()
                },
            );
            name
        };
        match sketch {
            Sketch::Curve => Request::Make(
                "Add a curve",
                Box::new(move |level| {
                    let add = |placed: Placed| {
                        let mut block = Block::new(&kind, placed.at);
                        placed.put_in_block(&mut block);
                        level.blocks.push(block)
                    };
                    // The one that was drawn is selected, so that its twins follow its handles.
                    Choice::blocks(shapes.into_iter().map(add).min())
                }),
            ),
            Sketch::Zone => Request::Make(
                "Add a zone",
                Box::new(move |level| {
                    let add =
                        |placed: &Placed| add_zone(level, "zone", placed, ZoneEffect::Nothing);
                    Choice::zone(&shapes.iter().map(add).collect::<Vec<_>>()[0])
                }),
            ),
            Sketch::Portal => Request::Make(
                "Add a portal",
                Box::new(move |level| {
                    let add = |ends: &[Placed]| {
                        let exit = add_zone(level, "exit", &ends[1], ZoneEffect::Nothing);
                        let entrance =
                            add_zone(level, "portal", &ends[0], ZoneEffect::Portal(exit.clone()));
                        // It leads back too, so that it traps no ball.
                        level
                            .zones
                            .get_mut(&exit)
                            .into_iter()
                            .for_each(|zone| zone.does = ZoneEffect::Portal(entrance.clone()));
                        entrance
                    };
                    Choice::zone(&shapes.chunks_exact(2).map(add).collect::<Vec<_>>()[0])
                }),
            ),
        }
    }
}
