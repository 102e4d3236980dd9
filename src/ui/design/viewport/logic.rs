//! What a designer has to see and a player does not: zones' names, blasts, groups' paths and triggers.

use glam::DVec2;

use super::overlays::Overlays;
use crate::editor::Thing;
use crate::editor::triggers::{Link, Site};
use crate::geometry::{Aabb, Body, Pose};
use crate::level::{Color, Zone, ZoneEffect};
use crate::picture::{Canvas, Ink, Pen, outline_of};
use crate::ui::widgets::MeshCanvas;

const MOST_BLASTS: usize = 50;
/// A trigger's number moves aside for this many of those before it.
const MOST_APART: usize = 30;

type FieldPen<'a> = Pen<'a, MeshCanvas>;

fn dashed_outline(pen: &mut FieldPen, body: &Body, ink: Ink) {
    let outline = outline_of(body, 0.0, 0.0, pen.canvas.scale());
    let sides = outline.iter().zip(outline.iter().cycle().skip(1));
    sides.for_each(|(from, to)| pen.dashes(*from, *to, 1.5, ink));
}

/// Where the line from the middle of `area` toward `other` leaves it.
fn edge_toward(area: Aabb, other: DVec2) -> DVec2 {
    let way = other - area.centre();
    area.centre() + way * (area.size() / 2.0 / way.abs()).min_element().min(0.4)
}

impl Overlays<'_> {
    /// The triggers' arrows are faint unless `is_about_triggers`.
    pub fn logic(&self, links: &[Link], is_about_triggers: bool) {
        let mut canvas = MeshCanvas::new(self.painter.ctx(), self.view);
        let pen = &mut Pen::new(&mut canvas, 1.0, self.visible());
        let (level, selection) = (self.session.level(), self.session.selection());
        let [r, g, b, _] = self.theme.warning.to_array();
        let amber = Ink::from(Color { r, g, b });
        self.zones(pen);
        let blasts = selection
            .ids()
            .iter()
            .take(MOST_BLASTS)
            .filter_map(|&id| Thing::Blast(id).placed(level));
        blasts.for_each(|blast| dashed_outline(pen, &blast.body(), amber));
        if let Some(group) = selection.group().and_then(|name| level.groups.get(name)) {
            self.route(group.pivot.vec(), group.motion.as_ref());
        }
        let (run, mut badges) = (&self.session.run, Vec::new());
        let area = |Site { bounds, group }: &Site| {
            let carriage = run.world().carriage(group.as_deref(), run.shown_time());
            bounds.moved(carriage.to_world(bounds.centre()) - bounds.centre())
        };
        for (link, number) in links.iter().zip(1..) {
            let to: Vec<Aabb> = link.to.iter().map(area).collect();
            arrows(
                pen,
                (link.from.as_ref().map(area), &to),
                number,
                &mut badges,
                amber.faded(if is_about_triggers { 1.0 } else { 0.35 }),
            );
        }
        canvas.paint(self.painter);
    }

    fn zones(&self, pen: &mut FieldPen) {
        let (session, faint) = (self.session, self.theme.palette.ball.faded(0.45));
        let (level, selection) = (session.level(), session.selection());
        let is_shown = |zone: &Zone| !selection.guards().hide_group(zone.group.as_deref(), level);
        for state in session
            .run
            .world()
            .moment_at(session.run.shown_time())
            .zones()
            .filter(|state| is_shown(state.zone))
        {
            let (zone, body) =
                (state.zone, Body::new(&state.zone.shape, Pose::new(state.at.vec(), state.angle)));
            let is_exit =
                || level.zones.values().any(|other| other.does.exit() == Some(state.name));
            if !state.present || (zone.does == ZoneEffect::Nothing && !is_exit()) {
                dashed_outline(pen, &body, faint);
            }
            let below = DVec2::new(state.at.x, body.bounds().min.y - pen.pixels(9.0));
            let height = pen.pixels(11.0);
            pen.canvas.text(below, height, &state.name.chars().take(24).collect::<String>(), faint);
            if selection.zones().contains(state.name) {
                let outline =
                    outline_of(&Body::new(&zone.shape, zone.pose()), 0.0, 0.0, self.view.scale);
                pen.canvas.stroke(&outline, 2.0, self.accent());
                if let Some(exit) = zone.does.exit().and_then(|exit| level.zones.get(exit)) {
                    pen.arrow(zone.at.vec(), exit.at.vec(), 1.5, self.accent().faded(0.6));
                }
            }
        }
    }
}

/// From what sets a trigger off to what it acts on, with its number. One with no place points from above.
fn arrows(
    pen: &mut FieldPen,
    (from, to): (Option<Aabb>, &[Aabb]),
    number: usize,
    taken: &mut Vec<DVec2>,
    ink: Ink,
) {
    let stub = pen.pixels(34.0) * DVec2::new(0.6 * (number % 3) as f64 - 0.6, 1.0);
    let top = |area: Aabb| DVec2::new(area.centre().x, area.max.y);
    let mut badges = Vec::new();
    for &target in to {
        let ends = match from
            .filter(|from| !from.contains(target.centre()) && !target.contains(from.centre()))
        {
            Some(from) => [edge_toward(from, target.centre()), edge_toward(target, from.centre())],
            None => [top(target) + stub, top(target)],
        };
        pen.arrow(ends[0], ends[1], 2.0, ink);
        badges.push(ends[0]);
    }
    badges.extend(from.filter(|_| to.is_empty()).map(top));
    let (radius, height) = (pen.pixels(8.0), pen.pixels(11.0));
    for mut at in badges {
        while taken.iter().rev().take(MOST_APART).any(|other| other.distance(at) < 1.9 * radius) {
            at.x += 2.0 * radius;
        }
        taken.push(at);
        pen.canvas.disc(at, radius, ink);
        pen.canvas.text(at, height, &number.to_string(), Ink::BLACK);
    }
}
