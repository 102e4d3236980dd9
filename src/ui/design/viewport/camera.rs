use eframe::egui::{Pos2, Rect, Vec2, vec2};
use glam::DVec2;

use crate::geometry::Aabb;
use crate::ui::widgets::View;

const CLOSEST: f64 = 2_000.0;

pub(super) struct Camera {
    /// The centre and the scale. With none, the whole field is shown whatever the window's size.
    placed: Option<(DVec2, f64)>,
    field: Aabb,
    rect: Rect,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            placed: None,
            field: Aabb::of_disc(DVec2::ZERO, 1.0),
            rect: Rect::from_min_size(Pos2::ZERO, Vec2::splat(100.0)),
        }
    }
}

impl Camera {
    pub fn frame(&mut self, field: Aabb, rect: Rect) {
        (self.field, self.rect) = (field, rect);
    }

    pub fn fit(&mut self) {
        self.placed = None;
    }

    fn fitted(&self) -> View {
        // The scoreboard is above the field.
        View::fitting(
            self.field,
            Rect::from_min_max(self.rect.min + vec2(24.0, 44.0), self.rect.max - vec2(24.0, 28.0)),
        )
    }

    pub fn view(&self) -> View {
        self.placed.map_or_else(
            || self.fitted(),
            |(centre, scale)| View::centred(centre, scale, self.rect),
        )
    }

    pub fn pan(&mut self, by: Vec2) {
        let view = self.view();
        self.placed = Some((view.to_field(self.rect.center() - by), view.scale));
    }

    /// Keeps what is under `pivot`, or the middle, where it is.
    pub fn zoom(&mut self, factor: f64, pivot: Option<Pos2>) {
        let view = self.view();
        let scale = (view.scale * factor).min(CLOSEST).max(self.fitted().scale / 5.0);
        let (centre, pivot) =
            (view.to_field(self.rect.center()), view.to_field(pivot.unwrap_or(self.rect.center())));
        self.placed = Some((pivot + (centre - pivot) * view.scale / scale, scale));
    }
}
