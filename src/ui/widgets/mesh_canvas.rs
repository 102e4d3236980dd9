//! Draws pictures into one mesh. A shape for each block would cost a hundred times as much.

use eframe::egui::epaint::tessellator::Path;
use eframe::egui::epaint::{PathStroke, Vertex, WHITE_UV};
use eframe::egui::{self, Align2, Color32, Mesh, Painter, Pos2, Rect, pos2};
use glam::DVec2;

use crate::geometry::Aabb;
use crate::picture::{Canvas, Ink};
use crate::ui::theme::{bold, color32};

/// Maps field units, with y up, to the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::ui) struct View {
    /// Where the field's origin is on screen.
    pub origin: DVec2,
    /// Points on screen to a unit.
    pub scale: f64,
}

impl View {
    pub fn centred(centre: DVec2, scale: f64, rect: Rect) -> Self {
        let middle = DVec2::new(rect.center().x.into(), rect.center().y.into());
        Self { origin: middle - DVec2::new(centre.x, -centre.y) * scale, scale }
    }

    pub fn fitting(bounds: Aabb, rect: Rect) -> Self {
        let room = DVec2::new(rect.width().into(), rect.height().into()).max(DVec2::ONE);
        Self::centred(bounds.centre(), (room / bounds.size()).min_element(), rect)
    }

    #[inline]
    pub fn to_screen(self, point: DVec2) -> Pos2 {
        pos2(
            (self.origin.x + point.x * self.scale) as f32,
            (self.origin.y - point.y * self.scale) as f32,
        )
    }

    pub fn to_field(self, point: Pos2) -> DVec2 {
        DVec2::new(f64::from(point.x) - self.origin.x, self.origin.y - f64::from(point.y))
            / self.scale
    }

    pub fn rect(self, bounds: Aabb) -> Rect {
        Rect::from_two_pos(self.to_screen(bounds.min), self.to_screen(bounds.max))
    }

    pub fn area(self, rect: Rect) -> Aabb {
        Aabb::between(self.to_field(rect.min), self.to_field(rect.max))
    }
}

pub(in crate::ui) struct MeshCanvas {
    view: View,
    feathering: f32,
    mesh: Mesh,
    path: Path,
    points: Vec<Pos2>,
    texts: Vec<(Pos2, f32, String, Color32)>,
}

impl MeshCanvas {
    pub fn new(ctx: &egui::Context, view: View) -> Self {
        let feathering = 1.0 / ctx.pixels_per_point();
        Self {
            view,
            feathering,
            mesh: Mesh::default(),
            path: Path::default(),
            points: Vec::new(),
            texts: Vec::new(),
        }
    }

    pub fn reserve_quads(&mut self, count: usize) {
        self.mesh.reserve_vertices(4 * count);
        self.mesh.reserve_triangles(2 * count);
    }

    pub fn into_mesh(self) -> Mesh {
        self.mesh
    }

    pub fn paint(self, painter: &Painter) {
        painter.add(self.mesh);
        for (at, height, text, color) in self.texts {
            painter.text(at, Align2::CENTER_CENTER, text, bold(height), color);
        }
    }

    /// Returns whether there is enough of it to draw.
    fn trace(&mut self, corners: &[DVec2]) -> bool {
        self.points.clear();
        self.points.extend(corners.iter().rev().map(|&corner| self.view.to_screen(corner)));
        self.points.dedup_by(|a, b| a.distance_sq(*b) < 0.01);
        self.path.clear();
        if self.points.len() > 2 {
            self.path.add_line_loop(&self.points);
        }
        self.points.len() > 2
    }
}

impl Canvas for MeshCanvas {
    #[inline]
    fn scale(&self) -> f64 {
        self.view.scale
    }

    fn fill(&mut self, corners: &[DVec2], ink: Ink) {
        if self.trace(corners) {
            self.path.fill(self.feathering, color32(ink), &mut self.mesh);
        }
    }

    #[inline]
    fn fill_roughly(&mut self, corners: [DVec2; 4], ink: Ink) {
        let (first, color) = (self.mesh.vertices.len() as u32, color32(ink));
        self.mesh.vertices.extend(corners.map(|corner| Vertex {
            pos: self.view.to_screen(corner),
            uv: WHITE_UV,
            color,
        }));
        self.mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|offset| first + offset));
    }

    fn stroke(&mut self, corners: &[DVec2], width: f32, ink: Ink) {
        if self.trace(corners) {
            self.path.stroke_closed(
                self.feathering,
                &PathStroke::new(width, color32(ink)),
                &mut self.mesh,
            );
        }
    }

    fn line(&mut self, points: &[DVec2], width: f32, ink: Ink) {
        self.points.clear();
        self.points.extend(points.iter().map(|&point| self.view.to_screen(point)));
        self.points.dedup_by(|a, b| a.distance_sq(*b) < 0.01);
        if self.points.len() > 1 {
            self.path.clear();
            self.path.add_open_points(&self.points);
            self.path.stroke_open(
                self.feathering,
                &PathStroke::new(width, color32(ink)),
                &mut self.mesh,
            );
        }
    }

    fn disc(&mut self, centre: DVec2, radius: f64, ink: Ink) {
        let on_screen = (radius * self.view.scale) as f32;
        if on_screen < 1.6 {
            return self.fill_roughly(Aabb::of_disc(centre, radius * 0.9).corners(), ink);
        }
        self.path.clear();
        self.path.add_circle(self.view.to_screen(centre), on_screen);
        self.path.fill(self.feathering, color32(ink), &mut self.mesh);
    }

    fn text(&mut self, at: DVec2, height: f64, text: &str, ink: Ink) {
        // Whole sizes keep zooming from filling the font atlas.
        let height = (height * self.view.scale).round() as f32;
        if height >= 5.0 {
            self.texts.push((self.view.to_screen(at), height.min(64.0), text.into(), color32(ink)));
        }
    }
}
