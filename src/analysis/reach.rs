//! Where the centre of a disc can get to among obstacles. It errs only toward more room.
//!
//! The field is cut into level strips. An obstacle, grown by the disc's radius, is convex, so it blocks
//! a strip over the stretch that it covers at both the strip's edges.

use glam::DVec2;

use crate::geometry::{Aabb, Body, Ray};
use crate::slices::Meter;

/// Strips to a radius, which sets how closely a gap between corners is judged.
const FINENESS: f64 = 24.0;
const MOST_STRIPS: f64 = 6_000.0;
/// How many times the obstacles may cross a strip, in all and for each one, before strips are made wider.
const CROSSINGS: (f64, f64) = (100_000.0, 40.0);
/// A gap this much too narrow still counts as open, since rounding may let a ball through.
const SLACK: f64 = 1e-5;

type Span = (f64, f64);

pub(super) struct Reach {
    radius: f64,
    /// The strips' edges, from the bottom.
    edges: Vec<f64>,
    /// For each strip, from the left.
    reached: Vec<Vec<Span>>,
}

/// The stretch of the line at `y` that is within `radius` of a body.
fn section(body: &Body, bounds: Aabb, radius: f64, y: f64) -> Option<Span> {
    let side = |x: f64, way: f64| {
        let ray = Ray::new(DVec2::new(x - way * (radius + 1.0), y), DVec2::X * way, radius);
        ray.sweep(body).map(|impact| ray.at(impact.time).x)
    };
    side(bounds.min.x, 1.0).zip(side(bounds.max.x, -1.0))
}

fn overlap(a: Span, b: Span) -> Option<Span> {
    Some((a.0.max(b.0), a.1.min(b.1))).filter(|(from, to)| from <= to)
}

/// The places of those of `spans`, which are in order and apart, that touch `span`.
fn touching(spans: &[Span], span: Span) -> std::ops::Range<usize> {
    spans.partition_point(|other| other.1 < span.0)
        ..spans.partition_point(|other| other.0 <= span.1)
}

/// From the bottom.
fn strip_edges(room: Aabb, radius: f64, obstacles: &[Body]) -> Vec<f64> {
    let heights =
        obstacles.iter().map(|body| (body.bounds().size().y + 2.0 * radius).min(room.size().y));
    let affordable = (CROSSINGS.0 + CROSSINGS.1 * obstacles.len() as f64)
        / heights.fold(0.0, |sum, one| sum + one);
    let count = (room.size().y * affordable.min(FINENESS / radius)).ceil().clamp(1.0, MOST_STRIPS);
    let even = (0..=count as u32).map(|edge| room.min.y + room.size().y * f64::from(edge) / count);
    // With an edge just inside each flat top and bottom, a level gap is judged exactly.
    let flats = obstacles.iter().filter(|body| matches!(body, Body::Box(_))).flat_map(|body| {
        let grown = body.bounds().grown(radius - 2.0 * SLACK);
        [grown.min.y, grown.max.y]
    });
    let mut edges: Vec<f64> =
        even.chain(flats.filter(|y| (room.min.y..room.max.y).contains(y))).collect();
    edges.sort_by(f64::total_cmp);
    edges.dedup();
    edges
}

impl Reach {
    /// All the free room, or none if finding it would take more than is left of `work`.
    pub async fn free_room(
        room: Aabb,
        radius: f64,
        obstacles: &[Body],
        work: &mut usize,
        meter: &mut Meter,
    ) -> Option<Self> {
        let edges = strip_edges(room, radius, obstacles);
        meter.spend(edges.len()).await;
        let mut free = Self { radius, reached: vec![Vec::new(); edges.len() - 1], edges };
        for body in obstacles {
            let (bounds, mut below) = (body.bounds(), None);
            let strips = free.strips(bounds.grown(radius));
            *work = work.checked_sub(strips.len())?;
            meter.spend(1 + strips.len()).await;
            for edge in strips.start..=strips.end.max(strips.start) {
                let here = section(body, bounds, radius - SLACK, free.edges[edge]);
                if let Some(blocked) =
                    std::mem::replace(&mut below, here).zip(here).and_then(|(a, b)| overlap(a, b))
                {
                    match free.reached[edge - 1].last_mut() {
                        Some(last) if overlap(*last, blocked).is_some() => {
                            *last = (last.0.min(blocked.0), last.1.max(blocked.1))
                        }
                        _ => free.reached[edge - 1].push(blocked),
                    }
                }
            }
        }
        for spans in &mut free.reached {
            meter.spend(1 + spans.len() / 4).await;
            spans.sort_by(|a, b| a.0.total_cmp(&b.0));
            let mut from = room.min.x;
            let gaps = spans.iter().copied().chain([(room.max.x, f64::INFINITY)]).filter_map(
                |(start, end)| {
                    let gap = (from, start.min(room.max.x));
                    from = from.max(end);
                    (gap.0 <= gap.1).then_some(gap)
                },
            );
            *spans = gaps.collect();
        }
        Some(free)
    }

    fn strips(&self, area: Aabb) -> std::ops::Range<usize> {
        let first = self
            .edges
            .partition_point(|y| *y < area.min.y)
            .saturating_sub(1)
            .min(self.reached.len());
        first..self.edges.partition_point(|y| *y <= area.max.y).min(self.reached.len())
    }

    /// The part that is joined to any of `starts`.
    pub async fn joined_to(mut self, starts: &[Aabb], meter: &mut Meter) -> Self {
        let mut is_reached: Vec<Vec<bool>> =
            self.reached.iter().map(|spans| vec![false; spans.len()]).collect();
        for start in starts {
            let mut waiting: Vec<(usize, Span)> =
                self.strips(*start).map(|strip| (strip, (start.min.x, start.max.x))).collect();
            while let Some((strip, span)) = waiting.pop() {
                meter.spend(1).await;
                let Some(spans) = self.reached.get(strip) else { continue };
                for index in touching(spans, span) {
                    if !std::mem::replace(&mut is_reached[strip][index], true) {
                        waiting.extend(
                            [strip.wrapping_sub(1), strip + 1].map(|next| (next, spans[index])),
                        );
                    }
                }
            }
        }
        for (spans, flags) in self.reached.iter_mut().zip(is_reached) {
            let mut flags = flags.into_iter();
            spans.retain(|_| flags.next() == Some(true));
        }
        self
    }

    /// The part that is straight above free room at the height `y`.
    pub async fn straight_up_from(mut self, y: f64, meter: &mut Meter) -> Self {
        let first = self.strips(Aabb::of_disc(DVec2::Y * y, 0.0)).start;
        self.reached[..first].fill(Vec::new());
        for strip in first + 1..self.reached.len() {
            meter.spend(1 + self.reached[strip].len()).await;
            let (below, own) = (&self.reached[strip - 1], &self.reached[strip]);
            let lit = below.iter().flat_map(|&beam| {
                touching(own, beam).filter_map(move |index| overlap(beam, own[index]))
            });
            self.reached[strip] = lit.collect();
        }
        self
    }

    /// The most work that [`Self::touches`] can be for a body.
    pub fn work_to_touch(&self, body: &Body) -> usize {
        2 + self.strips(body.bounds().grown(self.radius)).len() / 4
    }

    /// Whether the disc may touch a body from somewhere in here.
    pub fn touches(&self, body: &Body) -> bool {
        let bounds = body.bounds();
        self.strips(bounds.grown(self.radius + SLACK))
            .filter(|&strip| !self.reached[strip].is_empty())
            .any(|strip| {
                let (bottom, top) = (self.edges[strip], self.edges[strip + 1]);
                let near = section(
                    body,
                    bounds,
                    self.radius + (top - bottom) / 2.0 + SLACK,
                    (bottom + top) / 2.0,
                );
                near.is_some_and(|span| !touching(&self.reached[strip], span).is_empty())
            })
    }
}
