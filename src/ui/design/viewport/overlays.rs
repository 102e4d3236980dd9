//! What the viewport draws that is not part of the game: the grid, the path, the selection, the score.

use eframe::egui::{
    Align2, Color32, CursorIcon, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2,
};
use glam::DVec2;

use crate::analysis::Arrival;
use crate::editor::{Grip, Handles, Preview, Session, Tool};
use crate::geometry::{Aabb, Body};
use crate::level::{Block, Color, Loot, Motion};
use crate::picture::{BlockLook, Canvas, Ink, draw_block, draw_pickup, outline_of};
use crate::sim::Outcome;
use crate::ui::theme::{Theme, bold, color32, regular, solid_icons};
use crate::ui::widgets::{MeshCanvas, View};

/// Past this many, selected blocks are marked with plain patches.
const OUTLINED_BLOCKS: usize = 1_000;

pub(super) struct Overlays<'a> {
    pub painter: &'a Painter,
    pub view: View,
    pub theme: &'a Theme,
    pub session: &'a Session,
}

impl Overlays<'_> {
    pub(super) fn visible(&self) -> Aabb {
        self.view.area(self.painter.clip_rect())
    }

    pub(super) fn accent(&self) -> Ink {
        let [r, g, b, _] = self.theme.accent.to_array();
        Color { r, g, b }.into()
    }

    pub fn grid(&self) {
        let (field, cell) = (self.session.level().field.bounds(), self.session.tools.lattice.cell);
        let shown =
            Aabb { min: field.min.max(self.visible().min), max: field.max.min(self.visible().max) };
        if cell.min_element() * self.view.scale < 7.0 || shown.size().min_element() <= 0.0 {
            return;
        }
        let (rect, stroke) = (self.view.rect(shown), Stroke::new(1.0, self.theme.grid));
        let lines = |axis: usize| {
            let first = (shown.min[axis] / cell[axis]).floor() as i64 + 1;
            (first..)
                .map(move |line| line as f64 * cell[axis])
                .take_while(move |at| *at < shown.max[axis] - 1e-9)
        };
        let lattice = self.session.tools.lattice;
        if lattice.staggered {
            for (x, y) in lines(1)
                .chain([shown.max.y])
                .flat_map(|y| lines(0).chain([shown.max.x]).map(move |x| (x, y)))
            {
                let top = DVec2::new(
                    x - cell.x * lattice.shift_of(((y - 1e-6) / cell.y).floor() as i64),
                    y,
                );
                self.painter.line_segment(
                    [top, top - DVec2::Y * cell.y]
                        .map(|end| self.view.to_screen(end.max(shown.min))),
                    stroke,
                );
            }
        }
        for x in lines(0).filter(|_| !lattice.staggered) {
            self.painter.vline(self.view.to_screen(DVec2::X * x).x, rect.y_range(), stroke);
        }
        for y in lines(1) {
            self.painter.hline(rect.x_range(), self.view.to_screen(DVec2::Y * y).y, stroke);
        }
    }

    /// Only what is on screen is dashed: zoomed far in, the whole line would be millions of dashes.
    pub(super) fn dashes(&self, from: DVec2, to: DVec2, stroke: Stroke) {
        let (visible, way) = (self.visible(), to - from);
        let (a, b) = ((visible.min - from) / way, (visible.max - from) / way);
        let (enters, leaves) = (a.min(b).max_element().max(0.0), a.max(b).min_element().min(1.0));
        if enters < leaves {
            // Counted from the far end, the dashes stand still while the ball moves along them.
            let ends = [leaves, enters].map(|share| self.view.to_screen(from + way * share));
            self.painter.extend(Shape::dashed_line(&ends, stroke, 6.0, 5.0));
        }
    }

    /// The blocks are only dimmed, so that they can still be edited.
    pub fn darkness(&self) {
        if self.session.run.world().is_dark() {
            let field = self.view.rect(self.session.level().field.bounds());
            self.painter.rect_filled(field, 0, Color32::from_black_alpha(170));
        }
    }

    /// The drops that wait on empty cells, and with the power-up brush, what every block drops.
    pub fn drops(&self) {
        const MOST_LABELS: usize = 2_000;
        let (level, visible) = (self.session.level(), self.visible());
        let is_painting = self.session.tools.active.shows_drops();
        let mut canvas = MeshCanvas::new(self.painter.ctx(), self.view);
        let blocks = level.blocks.values().take_while(|_| is_painting);
        let held = blocks.filter_map(|block| Some((block.at, level.loot_of(block)?)));
        let waiting = level.waiting.iter().map(|waiting| (waiting.at, &waiting.drop));
        for (at, loot) in
            waiting.chain(held).filter(|(at, _)| visible.contains(at.vec())).take(MOST_LABELS)
        {
            let power_up = if let Loot::PowerUp(name) = loot {
                level.power_ups.get(name).map(|one| (name, one))
            } else {
                None
            };
            match power_up.filter(|_| is_painting) {
                Some((name, power_up)) => draw_pickup(&mut canvas, at.vec(), name, power_up),
                None => {
                    let ink = power_up.map_or(self.theme.palette.ball, |(_, one)| one.color.into());
                    let ring = Body::Disc { centre: at.vec(), radius: 0.25 };
                    canvas.stroke(
                        &outline_of(&ring, 0.0, 0.0, self.view.scale),
                        1.5,
                        ink.faded(0.7),
                    );
                }
            }
        }
        canvas.paint(self.painter);
    }

    pub fn predicted_paths(&self) {
        let (run, time) = (&self.session.run, self.session.run.shown_time());
        for path in run.forecast().into_iter().flat_map(|forecast| forecast.paths(time)) {
            let Some(ball) = run.world().balls_at(time).find(|ball| ball.id == path.ball) else {
                continue;
            };
            let mut from = ball.at.vec();
            let mut bounces = 0.0;
            for (to, arrival) in path.places {
                let stroke =
                    Stroke::new(1.5, self.theme.accent.gamma_multiply(1.0 - 0.14 * bounces));
                let (start, to) = (std::mem::replace(&mut from, to.vec()), to.vec());
                if arrival != Arrival::Jump {
                    self.dashes(start, to, stroke);
                }
                if arrival == Arrival::Bounce {
                    let radius = ((ball.radius * self.view.scale) as f32).max(2.5);
                    self.painter.circle_stroke(self.view.to_screen(to), radius, stroke);
                    bounces += 1.0;
                }
            }
        }
    }

    /// `hover` is where the pointer is, while it holds nothing.
    pub fn editing(&self, hover: Option<DVec2>) {
        let session = self.session;
        let mut canvas = MeshCanvas::new(self.painter.ctx(), self.view);
        let outline = |block: &Block| outline_of(&block.body(), 0.0, 0.0, self.view.scale);
        let visible = self.visible();
        for block in session.selected_blocks() {
            if session.selection().len() <= OUTLINED_BLOCKS {
                canvas.stroke(&outline(block), 2.0, self.accent());
                self.route(block.at.vec(), block.motion.as_ref());
            } else if visible.contains(block.at.vec()) {
                canvas.fill_roughly(
                    block.shape.bounds().corners().map(|c| block.pose().to_world(c)),
                    self.accent().faded(0.45),
                );
            }
        }
        let unsnapped = self.painter.ctx().input(|input| input.modifiers.command);
        let mut marquee = None;
        match session.tools.preview(hover, unsnapped, session.view()) {
            Preview::Nothing => {}
            Preview::Blocks(blocks) => {
                for block in blocks.iter() {
                    let Some(kind) = session.level().kinds.get(&block.kind) else { continue };
                    let ink = Ink::from(kind.color).faded(0.5);
                    draw_block(&mut canvas, &BlockLook::plain(&block.shape, block.pose(), ink));
                }
            }
            Preview::Outline(block) => {
                canvas.stroke(&outline(block), 1.5, self.theme.palette.ball.faded(0.8))
            }
            Preview::Shapes(shapes) => {
                for shape in shapes {
                    canvas.stroke(
                        &outline_of(&shape.body(), 0.0, 0.0, self.view.scale),
                        2.0,
                        self.accent(),
                    );
                }
            }
            Preview::Marquee(area) => marquee = Some(area),
        }
        self.symmetry_lines();
        canvas.paint(self.painter);
        if let Some(area) = marquee {
            let (rect, accent) = (self.view.rect(area), self.theme.accent);
            self.painter.rect(
                rect,
                0,
                accent.gamma_multiply(0.1),
                Stroke::new(1.0, accent),
                StrokeKind::Middle,
            );
        } else if let Some(handles) = session.tools.handles(session.view()) {
            draw_handles(self.painter, self.view, self.theme, handles);
        }
    }

    fn symmetry_lines(&self) {
        let (symmetry, field) = (self.session.tools.symmetry, self.session.level().field.bounds());
        let (centre, stroke) =
            (field.centre(), Stroke::new(1.0, self.theme.accent.gamma_multiply(0.45)));
        for (is_on, reach) in
            [(symmetry.left_right, DVec2::Y * centre), (symmetry.top_bottom, DVec2::X * centre)]
        {
            if is_on {
                self.dashes(centre - reach, centre + reach, stroke);
            }
        }
        for spoke in (0..symmetry.radial).filter(|_| symmetry.radial > 1) {
            let way = crate::geometry::direction(
                90.0 + 360.0 * f64::from(spoke) / f64::from(symmetry.radial),
            );
            self.dashes(centre, centre + way * centre.min_element(), stroke);
        }
    }

    /// The way that a selected block or group travels.
    pub(super) fn route(&self, home: DVec2, motion: Option<&Motion>) {
        let stroke = Stroke::new(1.0, self.theme.weak);
        match motion {
            Some(Motion::Path { through, closed, .. }) => {
                let stops =
                    || through.iter().map(|point| home + point.vec()).chain(closed.then_some(home));
                std::iter::once(home)
                    .chain(stops())
                    .zip(stops())
                    .for_each(|(from, to)| self.dashes(from, to, stroke));
            }
            Some(Motion::Orbit { around, .. }) => {
                let radius = (around.vec().length() * self.view.scale) as f32;
                self.painter.circle_stroke(
                    self.view.to_screen(home + around.vec()),
                    radius,
                    stroke,
                );
            }
            None => {}
        }
    }

    pub fn scoreboard(&self) {
        let (world, theme) = (self.session.run.world(), self.theme);
        let (clip, field) =
            (self.painter.clip_rect(), self.view.rect(world.level().field.bounds()));
        let across = if field.width() > 320.0 {
            field.intersect(clip.shrink(16.0)).x_range()
        } else {
            clip.shrink(16.0).x_range()
        };
        let y = (field.top() - 20.0).clamp(clip.top() + 18.0, clip.bottom().max(clip.top() + 18.0));
        let put = |x: f32, align: Align2, text: String, font, color: Color32| {
            self.painter.text(Pos2::new(x, y), align, text, font, color)
        };

        let label = put(across.min, Align2::LEFT_CENTER, "Score".into(), regular(12.0), theme.weak);
        let mut x = put(
            label.right() + 6.0,
            Align2::LEFT_CENTER,
            world.score().to_string(),
            bold(13.0),
            theme.text,
        )
        .right()
        .max(label.right() + 44.0);
        let lives = put(
            across.max,
            Align2::RIGHT_CENTER,
            world.lives().to_string(),
            bold(13.0),
            theme.text,
        );
        let heart = put(
            lives.left() - 4.0,
            Align2::RIGHT_CENTER,
            crate::ui::theme::icons::fill::HEART.into(),
            solid_icons(13.0),
            theme.forbidden,
        );
        for effect in world.effects() {
            if x > heart.left() - 130.0 {
                break;
            }
            self.painter.circle_filled(
                Pos2::new(x + 16.0, y),
                4.0,
                color32(effect.power_up.color.into()),
            );
            let left = effect
                .seconds_left
                .map(|seconds| format!(" {:.0} s", seconds.ceil()))
                .unwrap_or_default();
            let name: String = effect.name.chars().take(14).collect();
            x = put(
                x + 24.0,
                Align2::LEFT_CENTER,
                format!("{name}{left}"),
                regular(12.0),
                theme.weak,
            )
            .right();
        }
        let verdict = match world.outcome() {
            Outcome::Won => "Cleared",
            Outcome::Lost => "No lives left",
            Outcome::Running
                if world.level().blocks.is_empty() && self.session.tools.active == Tool::Brush =>
            {
                "Drag here to paint blocks"
            }
            Outcome::Running
                if self.session.run.is_waiting() && !world.level().blocks.is_empty() =>
            {
                let (at, text) = (
                    field.intersect(clip).center_bottom() - vec2(0.0, 64.0),
                    "Press Space to play",
                );
                self.painter.text(at, Align2::CENTER_BOTTOM, text, regular(13.0), theme.weak);
                return;
            }
            Outcome::Running => return,
        };
        let text = self.painter.layout_no_wrap(verdict.into(), bold(17.0), theme.weak);
        let place =
            Rect::from_center_size(field.intersect(clip).center() - vec2(0.0, 40.0), text.size());
        self.painter.rect_filled(place.expand2(vec2(12.0, 6.0)), 6, color32(theme.palette.field));
        self.painter.galley(place.min, text, theme.weak);
    }
}

pub(in crate::ui) fn draw_handles(painter: &Painter, view: View, theme: &Theme, handles: &Handles) {
    let (pixel, stroke) = (1.0 / view.scale, Stroke::new(1.0, theme.accent));
    let corners = handles.outline(pixel).map(|corner| view.to_screen(corner));
    painter.add(Shape::closed_line(corners.into(), stroke));
    for (grip, at) in handles.grips(pixel) {
        let at = view.to_screen(at);
        match grip {
            Grip::Resize(_) => {
                painter.rect(
                    Rect::from_center_size(at, Vec2::splat(7.0)),
                    1,
                    Color32::WHITE,
                    stroke,
                    StrokeKind::Middle,
                );
            }
            Grip::Rotate => {
                painter.line_segment([corners[2].lerp(corners[3], 0.5), at], stroke);
                painter.circle(at, 4.5, Color32::WHITE, stroke);
            }
            Grip::Pivot => {
                painter.circle(at, 6.0, theme.backdrop, Stroke::new(1.5, theme.accent));
                for arm in [vec2(10.0, 0.0), vec2(0.0, 10.0)] {
                    painter.line_segment([at - arm, at + arm], Stroke::new(1.5, theme.text));
                }
            }
            Grip::Blast => {
                _ = painter.circle(at, 4.5, theme.warning, Stroke::new(1.5, Color32::WHITE))
            }
            Grip::Move | Grip::Corner(_) | Grip::Waypoint(_) => {
                _ = painter.circle(at, 4.5, theme.accent, Stroke::new(1.5, Color32::WHITE))
            }
        }
    }
}

pub(in crate::ui) fn cursor_for(grip: Grip) -> CursorIcon {
    match grip {
        Grip::Resize(side) if side.y == 0.0 => CursorIcon::ResizeHorizontal,
        Grip::Resize(side) if side.x == 0.0 => CursorIcon::ResizeVertical,
        Grip::Resize(side) if side.x == side.y => CursorIcon::ResizeNeSw,
        Grip::Resize(_) => CursorIcon::ResizeNwSe,
        Grip::Rotate => CursorIcon::Grab,
        Grip::Move | Grip::Corner(_) | Grip::Waypoint(_) | Grip::Pivot | Grip::Blast => {
            CursorIcon::Move
        }
    }
}
