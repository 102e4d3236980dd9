//! The edge of LBreakout's or KBreakout's grid, beyond which an export has no room for a block.

use eframe::egui::{Align2, Stroke, vec2};

use super::overlays::Overlays;
use crate::exchange::grid_limits;
use crate::ui::theme::regular;

impl Overlays<'_> {
    pub fn grid_limits(&self) {
        let Some(limits) = grid_limits(self.session.level()) else { return };
        let (corners, color) = (limits.area.corners(), self.theme.warning.gamma_multiply(0.8));
        for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            self.dashes(*from, *to, Stroke::new(1.0, color));
        }
        self.painter.text(
            self.view.rect(limits.area).left_bottom() + vec2(6.0, 4.0),
            Align2::LEFT_TOP,
            format!("{}'s grid, {} × {}", limits.game, limits.columns, limits.rows),
            regular(12.0),
            color,
        );
    }
}
