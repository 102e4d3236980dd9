//! Asks how a picture is to become a level, and shows the answer as it changes.

use std::path::Path;
use std::sync::Arc;

use eframe::egui::{Sense, Ui, vec2};
use image::RgbaImage;

use super::sidebar::draw_thumbnail;
use super::theme::{RADIUS, Theme};
use super::widgets::{Form, Quantity};
use crate::editor::counted;
use crate::exchange::Mosaic;
use crate::level::Level;

#[derive(Clone, Debug)]
pub(super) struct MosaicDialog {
    image: Arc<RgbaImage>,
    mosaic: Mosaic,
    pub level: Box<Level>,
}

impl MosaicDialog {
    pub fn new(image: Arc<RgbaImage>, path: &Path) -> Self {
        let mosaic = Mosaic::suiting(&image);
        let level =
            mosaic.level(&image, &path.file_stem().unwrap_or_default().to_string_lossy()).into();
        Self { image, mosaic, level }
    }

    pub fn show(&mut self, ui: &mut Ui) {
        ui.heading("Make a level of this picture");
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 280.0), Sense::hover());
        ui.painter().rect_filled(rect, RADIUS, Theme::of(ui).well);
        let mut mesh = draw_thumbnail(ui, rect.size(), &self.level, 20_000);
        mesh.translate(rect.min.to_vec2());
        ui.painter_at(rect).add(mesh);

        let (mut change, mosaic) = (None, &mut self.mosaic);
        let form = &mut Form::new(ui, &mut change);
        let up_to = |usual: f64, most: u32| Quantity::new("", 1.0..=usual, 1.0..=most.into(), 1.0);
        if form.number(
            "Columns",
            &mut mosaic.columns,
            up_to(80.0, Mosaic::MOST_SIDE),
            "Blocks across. The rows follow, to keep them square",
        ) {
            *mosaic = mosaic.with_columns(mosaic.columns, &self.image);
        }
        form.number("Rows", &mut mosaic.rows, up_to(80.0, Mosaic::MOST_SIDE), "Blocks down");
        form.number(
            "Colours",
            &mut mosaic.colors,
            up_to(24.0, Mosaic::MOST_COLORS),
            "The most kinds that the picture's colours become",
        );
        let (blocks, kinds) =
            (counted(self.level.blocks.len(), "block"), counted(self.level.kinds.len(), "kind"));
        form.hint(&format!("{blocks} of {kinds}. Transparent parts stay empty."));
        if change.is_some() {
            *self.level = mosaic.level(&self.image, &self.level.name);
            ui.ctx().request_repaint();
        }
    }
}
