//! The diagram, and the pointer that acts on it.

use eframe::egui::{
    Align2, CursorIcon, Rect, Response, Sense, Stroke, StrokeKind, Ui, WidgetInfo, WidgetType, vec2,
};

use super::LabView;
use crate::geometry::Aabb;
use crate::lab::Handle;
use crate::picture::Pen;
use crate::ui::theme::{Theme, bold};
use crate::ui::widgets::{MeshCanvas, View};

const CAPTION: f32 = 34.0;
/// Makes a handle 48 points across for a finger.
const FINGER_SLACK: f64 = 8.0;

/// Beside each other or one over the other, whichever shows them larger.
fn views(rect: Rect, area: Aabb, count: usize) -> Vec<(Rect, View)> {
    let fit = |part: Rect| {
        let room = part.shrink(8.0);
        (
            part,
            View::fitting(
                area,
                room.with_min_y(room.top() + if count > 1 { CAPTION - 8.0 } else { 0.0 }),
            ),
        )
    };
    if count < 2 {
        return vec![fit(rect)];
    }
    let [beside, stacked] =
        [rect.split_left_right_at_fraction(0.5), rect.split_top_bottom_at_fraction(0.5)]
            .map(|(a, b)| vec![fit(a), fit(b)]);
    if beside[0].1.scale * 1.1 >= stacked[0].1.scale { beside } else { stacked }
}

impl LabView {
    pub(super) fn show_board(&mut self, ui: &mut Ui, is_touched: bool) {
        let (rect, response) = ui.allocate_exact_size(
            ui.available_size().max(vec2(1.0, 1.0)),
            Sense::CLICK | Sense::DRAG,
        );
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, "Diagram"));
        let field = self.lab.frame();
        let views = views(rect, field, self.lab.sides().len());
        self.view = Some(views[0].1);
        self.take_pointer(ui, &response, &views, if is_touched { FINGER_SLACK } else { 0.0 });

        let theme = Theme::of(ui);
        for (side, (diagram, (part, view))) in
            self.lab.diagrams().iter_mut().zip(&views).enumerate()
        {
            let weight = (view.scale * field.size().max_element() / 620.0).clamp(0.8, 1.25);
            let shown = view.rect(field);
            if let Some(caption) = &diagram.caption {
                ui.painter_at(*part).text(
                    shown.center_top() - vec2(0.0, 4.0),
                    Align2::CENTER_BOTTOM,
                    caption,
                    bold(14.0),
                    theme.text,
                );
                ui.painter().rect_stroke(shown, 0, (1.0, theme.line), StrokeKind::Outside);
            }
            let (painter, mut canvas) = (ui.painter_at(shown), MeshCanvas::new(ui.ctx(), *view));
            let knobs = if side == 0 { self.lab.knobs(1.0 / view.scale) } else { Vec::new() };
            diagram.handles = knobs.iter().map(|(_, at)| *at).collect();
            diagram.draw(&mut canvas, &theme.palette, weight);
            for pair in knobs.windows(2) {
                if let [(Handle::Ball(_), from), (Handle::Arrow(_), tip)] = *pair {
                    let way = (tip - from).normalize_or_zero() * 7.0 / view.scale;
                    Pen::new(&mut canvas, 1.0, field).arrow(
                        from + way,
                        tip - way,
                        3.0,
                        theme.palette.ball,
                    );
                }
            }
            canvas.paint(&painter);
            for (handle, at) in knobs {
                let painter = ui.painter_at(*part);
                let (at, stroke) = (view.to_screen(at), Stroke::new(2.0, theme.accent));
                match handle {
                    Handle::Ball(_) => painter.circle_stroke(
                        at,
                        (self.lab.scene().ball.radius * view.scale) as f32
                            + if is_touched { 9.0 } else { 4.0 },
                        stroke,
                    ),
                    _ => {
                        painter.circle(at, if is_touched { 11.0 } else { 7.0 }, theme.well, stroke)
                    }
                };
            }
        }
    }

    fn take_pointer(&mut self, ui: &Ui, response: &Response, views: &[(Rect, View)], slack: f64) {
        let side_at = |place| views.iter().position(|(part, _)| part.contains(place)).unwrap_or(0);
        let under = |place| {
            let view = views[side_at(place)].1;
            self.lab
                .handle_at(view.to_field(place), 1.0 / view.scale, slack)
                .filter(|_| side_at(place) == 0)
        };
        let (pressed_at, is_fine) =
            ui.input(|input| (input.pointer.press_origin(), input.modifiers.command));
        let hovered = response.hover_pos().map(under);
        if response.drag_started() {
            self.held = pressed_at.and_then(|place| Some((under(place)?, side_at(place))));
        }
        match (response.interact_pointer_pos(), self.held) {
            (Some(place), Some((handle, side))) => {
                let view = views[side.min(views.len() - 1)].1;
                self.lab.drag(handle, view.to_field(place), 1.0 / view.scale, is_fine);
            }
            (Some(place), None) if response.clicked() => match under(place) {
                Some(Handle::Mirror(id, _)) => self.lab.mirror = Some(id),
                Some(_) => {}
                None => self.lab.guess(views[side_at(place)].1.to_field(place)),
            },
            _ => {}
        }
        self.held.take_if(|_| !response.dragged());
        match hovered {
            _ if self.held.is_some() => ui.set_cursor_icon(CursorIcon::Grabbing),
            Some(Some(_)) => ui.set_cursor_icon(CursorIcon::Grab),
            Some(None) if self.lab.is_predicting() => ui.set_cursor_icon(CursorIcon::Crosshair),
            _ => {}
        }
        if response.clicked() || response.dragged() {
            // The panel beside it was drawn before this change.
            ui.ctx().request_repaint();
        }
    }
}
