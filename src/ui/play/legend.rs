//! A level's power-ups, and what each does in a player's words.

use eframe::egui::{self, Rect, Sense, Ui, WidgetInfo, WidgetType, vec2};
use glam::DVec2;

use crate::analysis::offered_power_ups;
use crate::level::{Effect, Level, PowerUp, limits};
use crate::picture::draw_pickup;
use crate::ui::mesh_canvas::{MeshCanvas, View};
use crate::ui::theme::Theme;
use crate::ui::widgets::{elided_text, section};

const NAME_LEFT: f32 = 48.0;
const SUMMARY_LEFT: f32 = 164.0;

/// It scrolls if it is taller than `room`.
pub(super) fn show(ui: &mut Ui, level: &Level, room: f32) {
    let shown: Vec<_> = offered_power_ups(level).collect();
    if shown.is_empty() {
        return;
    }
    let has_harmful = shown.iter().any(|(_, power_up)| power_up.harmful);
    section(ui, if has_harmful { "Power-ups · avoid the square ones" } else { "Power-ups" });
    egui::ScrollArea::vertical().max_height(room).min_scrolled_height(room).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (name, power_up) in shown {
            let (theme, summary) = (Theme::of(ui), summary(power_up, level));
            let (row, response) =
                ui.allocate_exact_size(vec2(ui.available_width(), 26.0), Sense::hover());
            let pill = Rect::from_min_size(row.min + vec2(0.0, 2.0), vec2(40.0, 22.0));
            let mut canvas = MeshCanvas::new(ui.ctx(), View::centred(DVec2::ZERO, 24.0, pill));
            draw_pickup(&mut canvas, DVec2::ZERO, name, power_up);
            canvas.paint(ui.painter());
            for (text, left, right, color) in [
                (name, NAME_LEFT, SUMMARY_LEFT - 8.0, theme.text),
                (&summary, SUMMARY_LEFT, row.width(), theme.weak),
            ] {
                elided_text(
                    ui,
                    row.left_center() + vec2(left, 0.0),
                    right - left,
                    text,
                    13.0,
                    color,
                );
            }
            let whole = format!("{name}: {summary}");
            response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, &whole));
            response.on_hover_text(whole);
        }
    });
}

fn summary(power_up: &PowerUp, level: &Level) -> String {
    let effects = power_up.effects.iter().filter(|effect| is_felt(effect));
    let duration = power_up.duration.filter(|_| effects.clone().any(Effect::lasts));
    let mut told: Vec<String> = effects.map(|effect| in_words(effect, level)).collect();
    told.dedup();
    match duration {
        _ if told.is_empty() => "does nothing here".into(),
        Some(seconds) => format!("{}, for {seconds} s", told.join(", ")),
        None => told.join(", "),
    }
}

/// A custom effect is the host game's, and one at its least strength only cancels an earlier one.
fn is_felt(effect: &Effect) -> bool {
    !matches!(effect, Effect::Custom(_) | Effect::WeakBall(0.0))
        && !matches!(effect, Effect::Magnet { speed, .. } if speed <= limits::SPEED.start())
}

fn in_words(effect: &Effect, level: &Level) -> String {
    let either =
        |is_more: bool, more: &'static str, less: &'static str| if is_more { more } else { less };
    let plain = match effect {
        Effect::BallSize(factor) => either(*factor >= 1.0, "a bigger ball", "a smaller ball"),
        Effect::BallSpeed(factor) => either(*factor >= 1.0, "a faster ball", "a slower ball"),
        Effect::FixedSpeed(speed) => {
            either(*speed >= level.ball.speed, "a steady, fast ball", "a steady, slow ball")
        }
        Effect::PaddleWidth(factor) => {
            either(*factor >= 1.0, "a wider paddle", "a narrower paddle")
        }
        Effect::PaddleSpeed(0.0) => "a frozen paddle",
        Effect::PaddleSpeed(factor) => either(*factor >= 1.0, "a faster paddle", "a slower paddle"),
        Effect::BallLayer(_) => "changes what stops the ball",
        Effect::Piercing(_) => "the ball cuts through blocks",
        Effect::Sticky(_) => "the paddle holds the ball",
        Effect::Laser { .. } => "click to fire",
        Effect::FloorShield(_) => "closes the floor",
        Effect::PaddleFades(_) => "a still paddle vanishes",
        Effect::ExplosiveBall(_) => "every hit explodes",
        Effect::WeakBall(_) => "some hits do nothing",
        Effect::Scatter => "random rebounds",
        Effect::Darkness => "hides the blocks",
        Effect::Magnet { harmful, .. } => {
            either(*harmful, "draws harmful pickups", "draws good pickups")
        }
        Effect::DefaultDrop(name) => return format!("plain blocks drop “{name}”"),
        Effect::ExtraBall(1) => "one more ball",
        Effect::ExtraBall(count) => return format!("{count} more balls"),
        Effect::GhostBall(1) => "a ball that costs nothing to lose",
        Effect::GhostBall(count) => return format!("{count} balls that cost nothing to lose"),
        Effect::MultiBall(count) => return format!("splits each ball into {count}"),
        Effect::ExtraLife(1) => "one more life",
        Effect::ExtraLife(count) => return format!("{count} more lives"),
        Effect::Points(points) => return format!("{points:+} points"),
        Effect::LoseLife => "costs a life",
        Effect::Win => "wins the level",
        Effect::Draw(_) => "a random power-up",
        Effect::CatchAll(_) => "catches good pickups",
        Effect::ClearHarmful => "clears harmful pickups",
        Effect::EndEffects => "ends every power-up",
        Effect::AddTime(seconds) => return format!("adds {seconds} s to every power-up"),
        Effect::Reveal => "shows hidden blocks",
        Effect::ChangeKind { .. } => "changes some blocks",
        Effect::SpreadBlasts => "more blocks become explosive",
        Effect::Custom(name) => name,
    };
    plain.into()
}
