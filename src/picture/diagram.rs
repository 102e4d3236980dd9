//! A trial as a teaching diagram. The window and the exported pictures both draw this.

use glam::{DAffine2, DMat2, DVec2};

use super::actors::{draw_debris, draw_paddle};
use super::scene::draw_standing_blocks;
use super::zones::draw_zones;
use super::{Canvas, Ink, Instruments, Palette, Pen, Svg, draw_field, outline_of};
use crate::analysis::{Rebound, Track, Trial, degrees_between};
use crate::geometry::{Aabb, Body};
use crate::sim::World;

/// With more bounces than this, only the one that is being explained has its angles drawn.
const MOST_MEASURED: usize = 6;

/// Labels keep off this many blocks.
const MOST_AVOIDED: usize = 200;

pub(crate) struct Diagram<'a> {
    pub trial: &'a Trial,
    /// As it is at `time`.
    pub world: &'a World,
    pub time: f64,
    /// The part of the field that is shown.
    pub frame: Aabb,
    pub caption: Option<String>,
    /// The bounce that is being explained.
    pub focus: Option<&'a Rebound>,
    /// Nothing of the paths is shown from this time on.
    pub hidden_from: f64,
    /// Points that the class thinks the ball will head for, from the bounce in focus.
    pub guesses: &'a [DVec2],
    pub fan: &'a [Track],
    pub from_surface: bool,
    pub shows_parts: bool,
    pub unfolds: bool,
    pub instruments: Instruments,
    /// Where the window draws handles over it.
    pub handles: Vec<DVec2>,
}

impl Diagram<'_> {
    /// Side by side, on white.
    pub fn to_svg(diagrams: &[Self], title: &str) -> Svg {
        const WIDTH: f64 = 1_000.0;
        let field = diagrams
            .first()
            .map_or(Aabb::of_disc(DVec2::ZERO, 1.0), |first| first.world.level().field.bounds());
        let area = field.grown(0.015 * field.size().max_element());
        let scale = WIDTH / area.size().max_element();
        let area = Aabb { max: area.max + DVec2::Y * 56.0 / scale, ..area };
        let whole = Aabb {
            max: area.max + DVec2::X * area.size().x * (diagrams.len() as f64 - 1.0),
            ..area
        };
        let mut svg = Svg::new(whole, scale);
        svg.title(title);
        svg.fill(&whole.grown(1.0).corners(), Ink::WHITE);
        for diagram in diagrams {
            diagram.draw(&mut svg, &Palette::LIGHT, 1.3);
            let top = DVec2::new(field.centre().x, area.max.y - 30.0 / scale);
            svg.text(top, 22.0 / scale, diagram.caption.as_deref().unwrap_or(title), Ink::BLACK);
            svg.move_origin(DVec2::X * area.size().x);
        }
        svg
    }

    pub fn draw(&self, canvas: &mut impl Canvas, palette: &Palette, weight: f64) {
        let (world, field) = (self.world, self.world.level().field);
        draw_field(canvas, &field, palette);
        draw_standing_blocks(canvas, world, self.time);
        draw_debris(canvas, world, self.time);
        draw_paddle(canvas, world, self.time, palette);
        let pen = &mut Pen::new(
            canvas,
            weight,
            Aabb {
                min: self.frame.min.max(DVec2::ZERO),
                max: self.frame.max.min(field.size.vec()),
            },
        );
        draw_zones(pen.canvas, self.world, self.time, palette);
        self.reserve_solids(pen);
        for track in self.fan {
            let corners = track.until(self.hidden_from);
            corners
                .windows(2)
                .for_each(|leg| pen.line(leg[0], leg[1], 1.0, palette.outgoing.faded(0.55)));
            pen.canvas.disc(track.at(self.time), 0.6 * track.radius, palette.outgoing.faded(0.7));
        }
        self.paths(pen, palette);
        self.instruments.draw(pen, palette.aid);
        if let Some(rebound) = self.focus {
            self.explain(pen, rebound, palette);
        }
        let is_shown = |time: f64| time < self.hidden_from;
        let is_large = self.frame.size().max_element() > pen.pixels(380.0);
        let has_room =
            self.trial.rebounds.len() <= MOST_MEASURED && self.fan.is_empty() && is_large;
        for rebound in self
            .trial
            .rebounds
            .iter()
            .filter(|one| has_room && Some(*one) != self.focus && is_shown(one.time))
        {
            self.angles(pen, rebound, false, palette);
        }
        if self.unfolds {
            self.unfold(pen, palette);
        }
        let mut told = None;
        for passage in
            self.trial.passages.iter().filter(|passage| is_shown(passage.time)).take(MOST_MEASURED)
        {
            pen.ring(passage.at, pen.pixels(8.0), 2.0, palette.aid);
            if told.replace(&passage.why) != Some(&passage.why) {
                pen.label(
                    passage.at + DVec2::new(-70.0, 30.0) * pen.pixels(1.0),
                    &[(&passage.why, 16.0)],
                    palette.aid,
                );
            }
        }
        for track in &self.trial.tracks {
            pen.canvas.disc(track.at(self.time), track.radius.max(pen.pixels(4.0)), palette.ball);
        }
    }

    /// As they are at the start, so that labels keep still while the trial plays.
    fn reserve_solids(&self, pen: &mut Pen<impl Canvas>) {
        let start = &self.trial.start;
        let blocks = start.blocks().take(MOST_AVOIDED).map(|one| one.block.body());
        let at = start.paddle().map_or(DVec2::ZERO, |paddle| paddle.at.vec());
        let parts = start.paddle_bodies().map(|body| body.moved(at));
        blocks.chain(parts).for_each(|body| pen.reserve_solid(body));
        let balls = self.trial.tracks.iter().map(|track| (track.at(0.0), track.radius));
        for (centre, radius) in balls.chain(self.handles.iter().map(|at| (*at, 0.0))) {
            pen.reserve_solid(Body::Disc { centre, radius: radius + pen.pixels(10.0) });
        }
    }

    fn paths(&self, pen: &mut Pen<impl Canvas>, palette: &Palette) {
        let is_crowded = self.trial.rebounds.len() > 2 * MOST_MEASURED || !self.fan.is_empty();
        for track in &self.trial.tracks {
            let corners = track.until(self.hidden_from);
            let turned_at =
                self.focus.filter(|focus| focus.ball == track.ball).map(|focus| focus.time);
            let first = self.trial.rebounds.iter().find(|rebound| rebound.ball == track.ball);
            let turned_at =
                turned_at.or(first.map(|rebound| rebound.time)).unwrap_or(f64::INFINITY);
            for (leg, times) in corners.windows(2).zip(track.corners.windows(2)) {
                let start = &times[0].0;
                // A portal's two ends.
                if *start == times[1].0 {
                    continue;
                }
                let ink = if *start < turned_at { palette.incoming } else { palette.outgoing };
                pen.line(leg[0], leg[1], if is_crowded { 2.0 } else { 3.5 }, ink);
                pen.reserve_line(leg[0], leg[1]);
                if leg[0].distance(leg[1]) > pen.pixels(50.0) {
                    let along = if *start < turned_at { 0.42 } else { 0.7 };
                    let (tip, way) = (leg[0].lerp(leg[1], along), (leg[1] - leg[0]).normalize());
                    pen.arrowhead(tip, way, if is_crowded { 11.0 } else { 17.0 }, ink);
                    pen.reserve(Aabb::of_disc(tip - way * pen.pixels(11.0), pen.pixels(8.0)));
                }
            }
        }
        let radius = self.trial.tracks.first().map_or(0.0, |track| track.radius);
        for (_, at) in
            self.trial.samples.iter().take(200).filter(|(time, _)| *time < self.hidden_from)
        {
            pen.ring(*at, radius, 1.5, palette.ball.faded(0.6));
        }
    }

    /// The normal, and both angles with their values.
    fn angles(
        &self,
        pen: &mut Pen<impl Canvas>,
        rebound: &Rebound,
        is_focus: bool,
        palette: &Palette,
    ) {
        let (at, normal, tangent) = (rebound.at, rebound.normal, rebound.tangent());
        let room = 0.16 * self.world.level().field.size.vec().min_element();
        let radius = pen.pixels(if is_focus { 78.0 } else { 34.0 }).min(room);
        let top = at + normal * radius * if is_focus { 2.5 } else { 1.6 };
        pen.dashes(at, top, if is_focus { 2.0 } else { 1.2 }, palette.ball);
        pen.reserve_line(at, top);
        if self.from_surface {
            pen.dashes(at - tangent * 1.5 * radius, at + tangent * 1.5 * radius, 1.2, palette.ball);
        }
        let sides = [
            (-rebound.incoming, "incidence", palette.incoming),
            (rebound.outgoing, "reflection", palette.outgoing),
        ];
        let shown = if rebound.time < self.hidden_from { 2 } else { 1 };
        for (index, ((way, name, ink), angle)) in
            sides.into_iter().zip(rebound.angles(self.from_surface)).enumerate().take(shown)
        {
            let way = way.normalize_or(normal);
            let side = tangent
                * if way.dot(tangent).abs() < 1e-9 {
                    2.0 * index as f64 - 1.0
                } else {
                    way.dot(tangent).signum()
                };
            let base = if self.from_surface { side } else { normal };
            pen.wedge(at, [base, way], radius * (1.0 + 0.08 * index as f64), ink);
            // A narrow wedge has no room for its label, which then goes on the far side of the path.
            let toward = if angle.abs() > 24.0 {
                base + way
            } else {
                way + (side + normal - 2.0 * base) * 0.4
            };
            let value = format!("{angle:.1}°");
            let lines = [(value.as_str(), if is_focus { 22.0 } else { 14.0 }), (name, 13.0)];
            let wanted = at
                + toward.normalize_or(normal)
                    * (radius + pen.pixels(if is_focus { 40.0 } else { 18.0 }));
            pen.label(wanted, &lines[..if is_focus { 2 } else { 1 }], ink);
        }
        if is_focus {
            pen.label(top + normal * pen.pixels(14.0), &[("normal", 14.0)], palette.ball);
        }
        let ball = self
            .trial
            .tracks
            .iter()
            .find(|track| track.ball == rebound.ball)
            .map_or(0.0, |track| track.radius);
        pen.canvas.disc(at, ball, palette.field);
        pen.ring(at, ball, 2.0, palette.ball);
    }

    fn explain(&self, pen: &mut Pen<impl Canvas>, rebound: &Rebound, palette: &Palette) {
        let (at, is_shown) = (rebound.at, rebound.time < self.hidden_from);
        let reach = 0.42 * self.world.level().field.size.vec().min_element();
        let pure = at + rebound.mirror().normalize_or_zero() * reach;
        let is_turned = is_shown && !rebound.turns.is_empty();
        if is_turned {
            pen.dashes(at, pure, 2.5, palette.aid);
            pen.reserve_line(at, pure);
        }
        self.guesses.iter().for_each(|guess| pen.reserve_line(at, *guess));
        self.angles(pen, rebound, true, palette);
        if is_turned {
            pen.label(
                pure + (pure - at).normalize_or_zero() * pen.pixels(16.0),
                &[("pure reflection", 14.0)],
                palette.aid,
            );
        }
        for (guess, number) in self.guesses.iter().zip(1..) {
            pen.dashes(at, *guess, 2.0, palette.aid);
            pen.canvas.disc(*guess, pen.pixels(5.0), palette.aid);
            let error = if is_shown {
                format!(": {:.1}° off", degrees_between(*guess - at, rebound.outgoing))
            } else {
                String::new()
            };
            pen.label(
                *guess + DVec2::Y * pen.pixels(18.0),
                &[(&format!("guess {number}{error}"), 15.0)],
                palette.aid,
            );
        }
        if self.shows_parts {
            self.parts(pen, rebound, 0.62 * reach, palette);
        }
    }

    /// Each velocity as the diagonal of a box, whose sides are its parts.
    fn parts(&self, pen: &mut Pen<impl Canvas>, rebound: &Rebound, length: f64, palette: &Palette) {
        let scale = length / rebound.incoming.length().max(1e-9);
        let arriving = rebound.at - rebound.incoming * scale * 1.7;
        let leaving = rebound.at + rebound.outgoing * scale * 0.7;
        let sides = [
            (arriving, rebound.incoming, palette.incoming),
            (leaving, rebound.outgoing, palette.outgoing),
        ];
        for (index, (from, velocity, ink)) in
            sides.into_iter().enumerate().take(if rebound.time < self.hidden_from { 2 } else { 1 })
        {
            let [across, along] = rebound.parts_of(velocity);
            let mut legs = [
                (rebound.normal * across, "normal", across),
                (rebound.tangent() * along, "tangential", along),
            ];
            legs.rotate_left(index);
            let mut start = from;
            for (part, name, size) in legs {
                let end = start + part * scale;
                pen.arrow(start, end, 2.0, ink);
                pen.reserve_line(start, end);
                let outward = (start.midpoint(end) - from - velocity * scale / 2.0)
                    .normalize_or(rebound.normal);
                pen.label(
                    start.midpoint(end) + outward * pen.pixels(26.0),
                    &[(&format!("{size:+.1}"), 15.0), (name, 12.0)],
                    ink,
                );
                start = end;
            }
        }
    }

    /// The first ball's path as it is seen in each mirror in turn, which is one straight line.
    fn unfold(&self, pen: &mut Pen<impl Canvas>, palette: &Palette) {
        let Some(track) = self.trial.tracks.first() else { return };
        let (field, ink) = (self.world.level().field.bounds(), palette.aid);
        let (mut seen, mut struck) = (DAffine2::IDENTITY, Vec::new());
        for rebound in self
            .trial
            .rebounds
            .iter()
            .filter(|one| one.ball == track.ball && one.time < self.hidden_from)
        {
            let normal = rebound.normal;
            let flip = DMat2::from_cols(
                DVec2::X - 2.0 * normal.x * normal,
                DVec2::Y - 2.0 * normal.y * normal,
            );
            seen *= DAffine2::from_mat2_translation(flip, rebound.at - flip * rebound.at);
            struck.extend(rebound.block);
            let others =
                self.world.blocks().take(MOST_MEASURED).filter(|one| !struck.contains(&one.id));
            for other in others.filter(|one| field.contains(seen.transform_point2(one.at.vec()))) {
                let outline = outline_of(&other.block.body(), 0.0, 0.0, pen.canvas.scale());
                let image: Vec<DVec2> = outline
                    .iter()
                    .map(|at| seen.transform_point2(*at).clamp(field.min, field.max))
                    .collect();
                pen.canvas.stroke(&image, 1.5 * pen.weight as f32, ink);
            }
            let next = track
                .corners
                .iter()
                .map(|corner| corner.0)
                .find(|time| *time > rebound.time)
                .unwrap_or(rebound.time);
            let [from, to] = [rebound.time, next].map(|time| seen.transform_point2(track.at(time)));
            let inside = (0..=100)
                .map(|step| from.lerp(to, f64::from(step) / 100.0))
                .take_while(|at| field.contains(*at));
            if let Some(end) = inside.last() {
                pen.dashes(from, end, 2.5, ink);
            }
            let ball = seen.transform_point2(track.at(self.time));
            if (rebound.time..=next).contains(&self.time) && field.contains(ball) {
                pen.ring(ball, track.radius, 2.0, ink);
                pen.label(ball + DVec2::X * pen.pixels(40.0), &[("image", 14.0)], ink);
            }
        }
    }
}
