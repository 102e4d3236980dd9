//! A thin wall along part of a circle, an ellipse or a parabola, which can be met from either side.

use std::sync::{Arc, OnceLock};

use glam::DVec2;
use smallvec::SmallVec;

use super::{Aabb, Gap, Pose, direction, heading};

/// How far the chords that stand for a curve may stray from it, in field units.
pub(super) const CHORD_ERROR: f64 = 0.005;

/// Places along a line, by its parameter.
pub(super) type Places = SmallVec<[f64; 12]>;

/// Each turns left as its parameter rises, so its hollow side is on the left.
#[derive(Clone, Copy, Debug)]
pub(super) enum Line {
    /// With these half axes. Its parameter is in degrees.
    Ellipse(DVec2),
    /// With its focus this far above its vertex. Its parameter is x.
    Parabola(f64),
}

/// A place on a line, with the line's first and second derivatives there.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spot {
    pub at: DVec2,
    pub tangent: DVec2,
    pub bend: DVec2,
}

impl Spot {
    /// The unit normal on the hollow side.
    pub fn inward(&self) -> DVec2 {
        self.tangent.perp().normalize()
    }

    pub fn curvature(&self) -> f64 {
        let pace = self.tangent.length();
        self.tangent.perp_dot(self.bend) / (pace * pace * pace)
    }
}

impl Line {
    pub fn spot(self, place: f64) -> Spot {
        match self {
            Self::Ellipse(half) => {
                let (way, degree) = (direction(place), 1_f64.to_radians());
                let at = way * half;
                Spot { at, tangent: way.perp() * half * degree, bend: -at * degree * degree }
            }
            Self::Parabola(focus) => Spot {
                at: DVec2::new(place, place * place / (4.0 * focus)),
                tangent: DVec2::new(1.0, place / (2.0 * focus)),
                bend: DVec2::new(0.0, 1.0 / (2.0 * focus)),
            },
        }
    }

    /// Where it runs along `way`, or against it.
    pub fn places_along(self, way: DVec2) -> Places {
        match self {
            Self::Ellipse(half) => {
                let place = heading(DVec2::new(half.x * way.y, -half.y * way.x));
                Places::from_slice(&[place, place + 180.0])
            }
            Self::Parabola(focus) => Places::from_slice(&[2.0 * focus * way.y / way.x]),
        }
    }

    /// Where it bends exactly as tightly as a circle of `radius`. A place may be NaN, for none.
    pub fn places_bending_as(self, radius: f64) -> Places {
        match self {
            Self::Ellipse(half) => {
                let (pace, squares) = (libm::cbrt(radius * half.x * half.y), half * half);
                let sine = ((pace * pace - squares.y) / (squares.x - squares.y)).sqrt();
                let place = libm::asin(sine).to_degrees();
                Places::from_slice(&[place, -place, 180.0 - place, 180.0 + place])
            }
            Self::Parabola(focus) => {
                let pace = libm::cbrt(radius / (2.0 * focus));
                let place = 2.0 * focus * (pace * pace - 1.0).sqrt();
                Places::from_slice(&[-place, place])
            }
        }
    }

    /// Between two of these, the distance from `point` has at most one turning point.
    fn places_between_feet(self, point: DVec2) -> Places {
        match self {
            Self::Ellipse(half) => {
                let weights = point * half;
                let fold = heading(DVec2::new(libm::cbrt(weights.x), -libm::cbrt(weights.y)));
                Places::from_slice(&[0.0, 90.0, 180.0, 270.0, fold, fold + 180.0])
            }
            Self::Parabola(focus) => {
                let place = (4.0 * focus * (point.y - 2.0 * focus) / 3.0).sqrt();
                Places::from_slice(&[-place, place])
            }
        }
    }
}

/// Everything within `rounding` of a stretch of a line.
#[derive(Clone, Debug)]
pub(crate) struct Curve {
    pub(super) pose: Pose,
    pub(super) line: Line,
    /// The parameters of its ends.
    pub(super) range: [f64; 2],
    pub(super) ends: [Spot; 2],
    pub rounding: f64,
    pub bounds: Aabb,
    chords: OnceLock<Arc<[DVec2]>>,
}

impl Curve {
    pub(super) fn new(line: Line, range: [f64; 2], rounding: f64, pose: Pose) -> Self {
        let ends = range.map(|place| line.spot(place));
        let mut curve = Self {
            pose,
            line,
            range,
            ends,
            rounding,
            bounds: Aabb::EMPTY,
            chords: OnceLock::new(),
        };
        let axes = [DVec2::X, DVec2::Y].map(|axis| pose.unturned(axis));
        let extremes = curve.cut_at(axes.into_iter().flat_map(|axis| line.places_along(axis)));
        let points = extremes.into_iter().map(|place| pose.to_world(line.spot(place).at));
        curve.bounds = Aabb::of_points(points).grown(rounding);
        curve
    }

    pub fn is_closed(&self) -> bool {
        matches!(self.line, Line::Ellipse(_)) && self.range[1] - self.range[0] >= 360.0
    }

    /// Its radius, if it is an arc with its middle on its own x axis.
    pub(super) fn circle(&self) -> Option<f64> {
        let Line::Ellipse(half) = self.line else { return None };
        (half.x == half.y && self.range[0] == -self.range[1]).then_some(half.x)
    }

    /// For such an arc: whether it reaches as far round as `spoke`.
    pub(super) fn spans(&self, spoke: DVec2) -> bool {
        self.is_closed() || self.ends[1].at.perp_dot(DVec2::new(spoke.x, spoke.y.abs())) <= 0.0
    }

    /// Its ends, and those of `places` that are between them, in order.
    pub(super) fn cut_at(&self, places: impl IntoIterator<Item = f64>) -> Places {
        let [first, last] = self.range;
        let within_a_turn = |place: f64| match self.line {
            Line::Ellipse(_) => first + (place - first).rem_euclid(360.0),
            Line::Parabola(_) => place,
        };
        let inner = places.into_iter().map(within_a_turn).filter(|&at| first < at && at < last);
        let mut cuts: Places = inner.chain(self.range).collect();
        cuts.sort_unstable_by(f64::total_cmp);
        cuts
    }

    pub(super) fn moved(&self, by: DVec2) -> Self {
        let pose = Pose { at: self.pose.at + by, ..self.pose };
        Self { pose, bounds: self.bounds.moved(by), ..self.clone() }
    }

    /// Stretched sideways about x = 0, which makes another ellipse or parabola of it.
    pub(super) fn widened(&self, factor: f64) -> Self {
        let scale = DVec2::new(factor, 1.0);
        let stretched = |local: DVec2| self.pose.turn.rotate(local) * scale;
        let (across, up, origin) = (stretched(DVec2::X), stretched(DVec2::Y), self.pose.at * scale);
        let (line, range, pose) = match self.line {
            Line::Ellipse(half) => {
                let (a, b) = (across * half.x, up * half.y);
                let shift = heading(DVec2::new(a.dot(a) - b.dot(b), 2.0 * a.dot(b))) / 2.0;
                let way = direction(shift);
                let (turn, major) = (a * way.x + b * way.y).normalize_and_length();
                let line = Line::Ellipse(DVec2::new(major, (b * way.x - a * way.y).length()));
                let range = self.range.map(|end| if self.is_closed() { end } else { end - shift });
                (line, range, Pose { at: origin, turn })
            }
            Line::Parabola(focus) => {
                let rise = up / (4.0 * focus);
                let vertex = -across.dot(rise) / (2.0 * rise.dot(rise));
                let (turn, pace) = (across + rise * 2.0 * vertex).normalize_and_length();
                let at = origin + (across + rise * vertex) * vertex;
                let line = Line::Parabola(pace * pace / (4.0 * rise.length()));
                (line, self.range.map(|end| (end - vertex) * pace), Pose { at, turn })
            }
        };
        Self::new(line, range, self.rounding, pose)
    }

    /// The ends of the chords that stand for the line, in its own frame.
    pub(super) fn chords(&self) -> &[DVec2] {
        self.chords.get_or_init(|| self.spots(CHORD_ERROR).map(|spot| spot.at).collect())
    }

    /// Points along the line, each with its inward normal, whose chords stray by about `error`.
    pub fn points(&self, error: f64) -> Vec<(DVec2, DVec2)> {
        let placed =
            |spot: Spot| (self.pose.to_world(spot.at), self.pose.turn.rotate(spot.inward()));
        self.spots(error).map(placed).collect()
    }

    fn spots(&self, error: f64) -> impl Iterator<Item = Spot> {
        let [first, last] = self.range;
        let bend = match self.line {
            Line::Ellipse(half) => half.max_element() * 1_f64.to_radians() * 1_f64.to_radians(),
            Line::Parabola(focus) => 1.0 / (2.0 * focus),
        };
        let least = if self.is_closed() { 12.0 } else { 2.0 };
        let chords = ((last - first) * (bend / (8.0 * error)).sqrt()).ceil().clamp(least, 360.0);
        (0..=chords as u32)
            .map(move |number| self.line.spot(first + (last - first) * f64::from(number) / chords))
    }

    /// The nearest place on the line to `point`, which is in the line's frame, and whether it is an end.
    fn foot(&self, point: DVec2) -> (Spot, bool) {
        if let Some(radius) = self.circle() {
            let way = point.normalize_or(DVec2::X);
            if !self.spans(way) {
                return (self.ends[usize::from(point.y > 0.0)], true);
            }
            let at = way * radius;
            return (Spot { at, tangent: at.perp(), bend: -at }, false);
        }
        let slope = |spot: Spot| {
            let offset = spot.at - point;
            (offset.dot(spot.tangent), spot.tangent.length_squared() + offset.dot(spot.bend))
        };
        let cuts = self.cut_at(self.line.places_between_feet(point));
        let slopes: Places = cuts.iter().map(|&cut| slope(self.line.spot(cut)).0).collect();
        let dips = (1..cuts.len()).filter(|&next| slopes[next - 1] <= 0.0 && slopes[next] >= 0.0);
        let feet = dips.map(|next| {
            let place = rising_root([cuts[next - 1], cuts[next]], |at| slope(self.line.spot(at)));
            (self.line.spot(place), false)
        });
        let distance = |(spot, _): &(Spot, bool)| spot.at.distance_squared(point);
        let ends = self.ends.map(|end| (end, !self.is_closed()));
        feet.chain(ends).min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(ends[0])
    }

    pub fn gap(&self, point: DVec2) -> Gap {
        self.gap_and_hollowness(point).0
    }

    /// The second is the curvature of the path that keeps this gap, or 0 unless the wall curls round it.
    pub fn gap_and_hollowness(&self, point: DVec2) -> (Gap, f64) {
        let local = self.pose.to_local(point);
        let (foot, is_end) = self.foot(local);
        let (inward, height) = (foot.inward(), (local - foot.at).dot(foot.inward()));
        let gap = if is_end {
            Gap::to_disc(local, foot.at, self.rounding)
        } else {
            Gap {
                distance: height.abs() - self.rounding,
                normal: inward * height.signum(),
                curved: true,
            }
        };
        let is_hollow = gap.normal.dot(inward) > 1.0 - 1e-6;
        let hollowness =
            if is_hollow { 1.0 / (1.0 / foot.curvature() - height).max(1e-3) } else { 0.0 };
        (Gap { normal: self.pose.turn.rotate(gap.normal), ..gap }, hollowness)
    }
}

/// Where a function rises through 0 between two places. It gives its value and its slope.
pub(super) fn rising_root(
    [mut low, mut high]: [f64; 2],
    function: impl Fn(f64) -> (f64, f64),
) -> f64 {
    let (mut place, fine) = ((low + high) / 2.0, 1e-15 * low.abs().max(high.abs()));
    for _ in 0..100 {
        let (value, slope) = function(place);
        let newton = place - value / slope;
        if slope > 0.0 && (newton - place).abs() <= fine {
            return newton;
        }
        *(if value < 0.0 { &mut low } else { &mut high }) = place;
        place =
            if slope > 0.0 && low < newton && newton < high { newton } else { (low + high) / 2.0 };
        if high - low <= fine {
            break;
        }
    }
    place
}
