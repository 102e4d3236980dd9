use eframe::egui::{self, Mesh, Rect, Ui};

use super::{MeshCanvas, View};
use crate::level::{BlockId, Level};
use crate::picture::{BlockLook, draw_block, draw_paddle_part};
use crate::ui::theme::Theme;

/// A thumbnail has fewer pixels than a large level has blocks, so a sample of `most` is drawn, enlarged.
pub(in crate::ui) fn draw_thumbnail(ui: &Ui, size: egui::Vec2, level: &Level, most: usize) -> Mesh {
    let view = View::fitting(
        level.field.bounds(),
        Rect::from_min_size(egui::Pos2::ZERO, size).shrink(4.0),
    );
    let mut canvas = MeshCanvas::new(ui.ctx(), view);
    let ids = level.blocks.id_count();
    let share = (ids as f64 / most as f64).max(1.0);
    // Golden-ratio steps spread the sample evenly, whatever the length of the level's rows.
    let number = |n: usize| {
        if share > 1.0 { ((n as f64 * 0.618_033_988_75).fract() * ids as f64) as usize } else { n }
    };
    for block in (0..ids.min(most)).filter_map(|n| level.blocks.get(BlockId(number(n) as u32))) {
        if let Some(kind) = level.kinds.get(&block.kind) {
            let shape = block.shape.stretched(glam::DVec2::splat(if share > 1.0 {
                share.sqrt()
            } else {
                0.85
            }));
            draw_block(&mut canvas, &BlockLook::plain(&shape, block.pose(), kind.color.into()));
        }
    }
    for (paddle, part) in
        level.paddle.iter().flat_map(|paddle| paddle.parts.iter().map(move |part| (paddle, part)))
    {
        draw_paddle_part(
            &mut canvas,
            &part.body().moved(paddle.at.vec()),
            Theme::of(ui).palette.paddle,
        );
    }
    canvas.into_mesh()
}
