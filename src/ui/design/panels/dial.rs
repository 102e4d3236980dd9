//! The circle of headings, with the forbidden bands and a handle on each of their edges.

use eframe::egui::{
    self, Align2, Color32, CursorIcon, Pos2, Rect, Sense, Shape, Stroke, WidgetInfo, vec2,
};
use glam::DVec2;

use crate::geometry::{direction, heading};
use crate::level::Clamp;
use crate::ui::theme::{RADIUS, Theme, regular};
use crate::ui::widgets::Form;

const DIAL_RADIUS: f32 = 76.0;

fn spoke(centre: Pos2, degrees: f64, length: f32) -> Pos2 {
    let way = direction(degrees).as_vec2();
    centre + vec2(way.x, -way.y) * length
}

/// `ball` is the velocity to show as a needle.
pub(super) fn show(form: &mut Form, clamp: Option<&mut Clamp>, ball: Option<DVec2>) {
    let theme = Theme::of(form.ui);
    let (rect, _) =
        form.ui.allocate_exact_size(vec2(form.ui.available_width(), 216.0), Sense::hover());
    let (centre, painter) = (rect.center(), form.ui.painter_at(rect));
    painter.rect_filled(rect, RADIUS, theme.well);
    painter.circle(
        centre,
        DIAL_RADIUS,
        theme.accent.gamma_multiply(0.12),
        Stroke::new(1.0, theme.control_hovered),
    );
    if let Some(clamp) = clamp {
        bands(&painter, centre, *clamp, theme);
        handles(form, centre, clamp);
    }
    if let Some(velocity) = ball.filter(|velocity| *velocity != DVec2::ZERO) {
        painter.line_segment(
            [centre, spoke(centre, heading(velocity), DIAL_RADIUS - 12.0)],
            Stroke::new(2.0, theme.text),
        );
        let text = format!("ball {:.0}°", heading(velocity));
        painter.text(
            rect.left_bottom() + vec2(10.0, -8.0),
            Align2::LEFT_BOTTOM,
            text,
            regular(11.0),
            theme.weak,
        );
    }
    painter.circle_filled(centre, 4.0, theme.text);
}

fn bands(painter: &egui::Painter, centre: Pos2, clamp: Clamp, theme: &Theme) {
    for quarter in 0..4 {
        let (middle, half) = (
            f64::from(quarter) * 90.0,
            if quarter % 2 == 0 { clamp.horizontal } else { clamp.vertical },
        );
        if half > 0.0 {
            let rim = (0..=16).map(|step| {
                spoke(centre, middle + half * (1.0 - f64::from(step) / 8.0), DIAL_RADIUS)
            });
            let fill = theme.well.lerp_to_gamma(theme.forbidden, 0.26);
            painter.add(Shape::convex_polygon(
                std::iter::once(centre).chain(rim).collect(),
                fill,
                Stroke::NONE,
            ));
        }
        if half >= 10.0 {
            let symbol = crate::ui::theme::icon::PROHIBIT;
            painter.text(
                spoke(centre, middle, DIAL_RADIUS - 18.0),
                Align2::CENTER_CENTER,
                symbol,
                regular(13.0),
                theme.forbidden,
            );
        }
    }
}

fn handles(form: &mut Form, centre: Pos2, clamp: &mut Clamp) {
    let theme = Theme::of(form.ui);
    let quadrants = [
        (0.0, 1.0, "upper right"),
        (180.0, -1.0, "upper left"),
        (180.0, 1.0, "lower left"),
        (360.0, -1.0, "lower right"),
    ];
    for ((start, turn, place), is_flat) in
        quadrants.into_iter().flat_map(|quadrant| [(quadrant, true), (quadrant, false)])
    {
        let degrees = start + turn * if is_flat { clamp.horizontal } else { 90.0 - clamp.vertical };
        let (at, band) =
            (spoke(centre, degrees, DIAL_RADIUS), if is_flat { "horizontal" } else { "vertical" });
        let response = form.ui.interact(
            Rect::from_center_size(at, vec2(18.0, 18.0)),
            form.ui.id().with((place, band)),
            Sense::DRAG,
        );
        response.widget_info(|| {
            WidgetInfo::slider(true, degrees, format!("Edge of the {band} band, {place}"))
        });
        if let Some(pointer) = response.interact_pointer_pos() {
            let rise = heading(DVec2::new(
                (pointer.x - centre.x).abs().into(),
                (pointer.y - centre.y).abs().into(),
            ))
            .round();
            if is_flat {
                clamp.horizontal = rise.min(90.0 - clamp.vertical).min(89.0);
            } else {
                clamp.vertical = (90.0 - rise).min(90.0 - clamp.horizontal).min(89.0);
            }
            form.changed(format!("Change the {band} band"));
        }
        let painter = form.ui.painter();
        painter.line_segment([centre, at], Stroke::new(1.0, theme.forbidden.gamma_multiply(0.7)));
        painter.circle(
            at,
            if response.hovered() { 7.0 } else { 5.5 },
            Color32::WHITE,
            Stroke::new(1.5, theme.accent),
        );
        painter.text(
            spoke(centre, degrees, DIAL_RADIUS + if is_flat { 27.0 } else { 20.0 }),
            Align2::CENTER_CENTER,
            format!("{degrees:.0}°"),
            regular(11.0),
            theme.weak,
        );
        response
            .on_hover_cursor(CursorIcon::Grab)
            .on_hover_text(format!("Drag to widen or narrow the {band} bands"));
    }
}
