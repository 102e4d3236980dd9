//! The paddle, large, with handles on the chosen part and rays where it sends the ball.

use eframe::egui::{Rect, Sense, Stroke, WidgetInfo, WidgetType, vec2};
use glam::DVec2;

use crate::analysis::ResponseSample;
use crate::editor::{Drag, Grip, Handles, Placed, Snap};
use crate::geometry::direction;
use crate::level::Paddle;
use crate::picture::{Ink, draw_paddle_part};
use crate::ui::design::viewport::{cursor_for, draw_handles};
use crate::ui::theme::{RADIUS, Theme};
use crate::ui::widgets::Form;
use crate::ui::widgets::{MeshCanvas, View};

const RAYS: usize = 9;
const SNAP: Snap = Snap { travel: DVec2::splat(0.05), size: DVec2::splat(0.05), degrees: 1.0 };

#[derive(Default)]
pub(super) struct PaddleCanvas {
    /// The view stands still during a drag, or the part would slide from under the pointer.
    held: Option<(Drag, Placed, View)>,
}

pub(in crate::ui) fn view_of(paddle: &Paddle, rect: Rect) -> View {
    View::fitting(
        paddle.bounds(),
        Rect::from_min_max(rect.min + vec2(32.0, 72.0), rect.max - vec2(32.0, 16.0)),
    )
}

impl PaddleCanvas {
    pub fn show(
        &mut self,
        form: &mut Form,
        paddle: &mut Paddle,
        chosen: &mut usize,
        samples: &[ResponseSample],
    ) {
        let (rect, response) =
            form.ui.allocate_exact_size(vec2(form.ui.available_width(), 160.0), Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, "Paddle canvas"));
        let view = self.held.as_ref().map_or_else(|| view_of(paddle, rect), |(.., view)| *view);
        let pixel = 1.0 / view.scale;
        *chosen = (*chosen).min(paddle.parts.len() - 1);
        let handles_of = |paddle: &Paddle, index: usize| {
            Handles::around(std::iter::once(Placed::of_part(&paddle.parts[index])))
        };
        let target = |paddle: &Paddle, at: DVec2| {
            let grip = handles_of(paddle, *chosen)
                .and_then(|handles| handles.grip_at(at, pixel))
                .map(|grip| (*chosen, grip));
            grip.or(paddle
                .parts
                .iter()
                .rposition(|part| part.body().gap(at).distance < 2.0 * pixel)
                .map(|index| (index, Grip::Move)))
        };

        if let Some((_, grip)) =
            response.hover_pos().and_then(|at| target(paddle, view.to_field(at)))
        {
            form.ui.set_cursor_icon(cursor_for(grip));
        }
        let (origin, unsnapped) =
            form.ui.input(|input| (input.pointer.press_origin(), input.modifiers.command));
        if let Some(from) =
            origin.filter(|_| response.drag_started()).map(|origin| view.to_field(origin))
            && let Some((index, grip)) = target(paddle, from)
        {
            *chosen = index;
            self.held = handles_of(paddle, index).map(|handles| {
                (Drag { grip, handles, from }, Placed::of_part(&paddle.parts[index]), view)
            });
        }
        if let (Some((drag, original, _)), Some(to)) = (&self.held, response.interact_pointer_pos())
        {
            let to = view.to_field(to);
            let placed = if to == drag.from {
                original.clone()
            } else {
                drag.apply(original, to, if unsnapped { Snap::FINE } else { SNAP })
            };
            placed.put_in_part(&mut paddle.parts[*chosen]);
            form.changed(match drag.grip {
                Grip::Move => "Move a paddle part",
                Grip::Rotate => "Rotate a paddle part",
                Grip::Resize(_)
                | Grip::Corner(_)
                | Grip::Waypoint(_)
                | Grip::Pivot
                | Grip::Blast => "Reshape a paddle part",
            });
        }
        self.held.take_if(|_| !response.dragged());

        let (theme, painter) = (Theme::of(form.ui), form.ui.painter_at(rect));
        painter.rect_filled(rect, RADIUS, theme.well);
        painter.vline(view.to_screen(DVec2::ZERO).x, rect.y_range(), Stroke::new(1.0, theme.line));
        for sample in
            (0..RAYS).filter_map(|ray| samples.get((2 * ray + 1) * samples.len() / (2 * RAYS)))
        {
            let ends = [sample.at, sample.at + direction(sample.outgoing) * 52.0 * pixel];
            painter.line_segment(
                ends.map(|end| view.to_screen(end)),
                Stroke::new(1.2, theme.accent.gamma_multiply(0.8)),
            );
        }
        let mut canvas = MeshCanvas::new(form.ui.ctx(), view);
        for (index, part) in paddle.parts.iter().enumerate() {
            let tint = if index == *chosen { 0.3 } else { 0.0 };
            draw_paddle_part(
                &mut canvas,
                &part.body(),
                theme.palette.paddle.mixed(Ink::hex(0x4c9aff), tint),
            );
        }
        canvas.paint(&painter);
        handles_of(paddle, *chosen)
            .iter()
            .for_each(|handles| draw_handles(&painter, view, theme, handles));
        response.on_hover_text(
            "Click a part to choose it. Drag it or its handles to move, resize and rotate it.",
        );
    }
}
