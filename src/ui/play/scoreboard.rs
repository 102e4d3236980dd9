//! Score, lives and timers, above and below the field.

use eframe::egui::{Align2, Painter, Rect, pos2, vec2};

use crate::game::{Game, Phase};
use crate::ui::theme::{Theme, bold, color32, regular, solid_icons, words};
use crate::wording::level_title;

pub(super) fn show(painter: &Painter, field: Rect, theme: &Theme, game: &Game, is_touched: bool) {
    let (world, words) = (game.world(), words(painter.ctx()));
    let width = field.width().max(420.0).min(painter.clip_rect().width() - 24.0);
    let across = Rect::from_center_size(field.center(), vec2(width, field.height()));
    let y = field.top() - 26.0;
    painter.text(
        pos2(across.left(), y),
        Align2::LEFT_CENTER,
        world.score(),
        bold(22.0),
        theme.text,
    );
    let title: String = level_title(&world.level().name, game.place())
        .chars()
        .take(((width / 15.0) as usize).min(28))
        .collect();
    let title =
        if game.is_replay() { format!("{} · {title}", words.get("replay")) } else { title };
    painter.text(
        pos2(across.center().x, y),
        Align2::CENTER_CENTER,
        title,
        regular(15.0),
        theme.weak,
    );
    let heart = crate::ui::theme::icons::fill::HEART;
    let hearts =
        if world.lives() <= 6 { heart.repeat(world.lives() as usize) } else { heart.into() };
    let lives = painter.text(
        pos2(across.right(), y),
        Align2::RIGHT_CENTER,
        hearts,
        solid_icons(19.0),
        theme.forbidden,
    );
    if world.lives() > 6 {
        painter.text(
            lives.left_center() - vec2(4.0, 0.0),
            Align2::RIGHT_CENTER,
            world.lives(),
            bold(17.0),
            theme.text,
        );
    }

    let mut at = pos2(across.left(), field.bottom() + 18.0);
    for effect in world.effects() {
        let left = effect
            .seconds_left
            .map(|seconds| format!(" {:.0} s", seconds.ceil()))
            .unwrap_or_default();
        let name: String = effect.name.chars().take(18).collect();
        let label = painter.text(
            at,
            Align2::LEFT_CENTER,
            format!("{name}{left}"),
            regular(13.0),
            theme.text,
        );
        let share = effect
            .seconds_left
            .zip(effect.power_up.duration)
            .map_or(1.0, |(left, whole)| (left / whole).min(1.0));
        let bar = Rect::from_min_size(
            label.left_bottom() + vec2(0.0, 2.0),
            vec2(label.width() * share as f32, 3.0),
        );
        painter.rect_filled(bar, 1, color32(effect.power_up.color.into()));
        at.x = label.right() + 16.0;
    }
    let is_waiting = game.phase == Phase::Running
        && !game.is_replay()
        && (game.is_held_back() || world.balls().all(|ball| ball.held));
    let notice = match (game.has_drifted(), is_waiting) {
        _ if let Some(percent) = game.slowness() => {
            words.with("running-slowly", &[("percent", percent.into())])
        }
        (true, _) => words.get("replay-may-jump"),
        (_, true) if is_touched => words.get("lift-to-launch"),
        (_, true) => words.get("click-to-launch"),
        _ => return,
    };
    painter.text(
        pos2(across.right(), at.y),
        Align2::RIGHT_CENTER,
        notice,
        regular(13.0),
        theme.weak,
    );
}
