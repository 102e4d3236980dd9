use egui_plot::{Bar, BarChart, PlotBounds, Span};

use super::dial;
use crate::editor::Session;
use crate::level::{Bounce, Clamp, ClampWhen, Level};
use crate::ui::theme::Theme;
use crate::ui::widgets::{Form, Quantity, marks, still_plot, well};

pub(super) fn show(form: &mut Form, level: &mut Level, session: &Session) {
    let rules = &mut level.rules;
    let ways = [(Bounce::Mirror, "Mirror: equal angles"), (Bounce::Axis, "Axis: the arcade rule")];
    form.choice(
        "Bounce rule",
        &mut rules.bounce,
        &ways,
        "Mirror reflects about the true normal. Axis flips x or y, even at a corner",
    );

    form.section("Clamp");
    form.optional(
        "Forbid flat and steep headings",
        &mut rules.clamp,
        Clamp::default,
        "Turns the ball to the nearest legal heading",
    );
    let ball = session.run.world().balls().next().map(|ball| ball.velocity.vec());
    dial::show(form, rules.clamp.as_mut(), ball);
    if let Some(clamp) = &mut rules.clamp {
        let room = |other: f64| Quantity::new("°", 0.0..=60.0, 0.0..=(90.0 - other).min(89.0), 1.0);
        let (flat, steep) = (clamp.horizontal, clamp.vertical);
        form.number(
            "Horizontal",
            &mut clamp.horizontal,
            room(steep),
            "Headings within this of level are forbidden",
        );
        form.number(
            "Vertical",
            &mut clamp.vertical,
            room(flat),
            "Headings within this of upright are forbidden",
        );
        (clamp.horizontal, clamp.vertical) =
            (clamp.horizontal.min(90.0 - steep), clamp.vertical.min(90.0 - flat));
        let times = [
            (ClampWhen::Always, "After every bounce"),
            (ClampWhen::Paddle, "At launch and the paddle"),
        ];
        form.choice("Applies", &mut clamp.when, &times, "With the Axis rule, the paddle is enough");
    }

    form.section("Headings in this run");
    histogram(form, &session.run.headings, rules.clamp);

    form.section("Loop guard");
    let why = "Turns a ball that has touched neither the paddle nor a breakable block for a while";
    if let Some(seconds) =
        form.optional("Free a ball that loops", &mut rules.loop_guard, || 10.0, why)
    {
        form.number(
            "Patience",
            seconds,
            Quantity::seconds(30.0),
            "How long a ball may go without a useful hit",
        );
    }
}

fn histogram(form: &mut Form, counts: &[u32], clamp: Option<Clamp>) {
    let theme = Theme::of(form.ui);
    let width = 360.0 / counts.len() as f64;
    let most = f64::from(counts.iter().copied().max().unwrap_or(0).max(4));
    let bar = |(index, count): (usize, &u32)| {
        Bar::new((index as f64 + 0.5) * width, f64::from(*count))
            .width(width * 0.85)
            .fill(theme.accent)
            .stroke(eframe::egui::Stroke::NONE)
    };
    let bars: Vec<Bar> =
        counts.iter().enumerate().filter(|(_, count)| **count > 0).map(bar).collect();
    well(form.ui, |ui| {
        let plot = still_plot(ui, "headings", 110.0)
            .x_grid_spacer(marks(vec![90.0, 180.0, 270.0]))
            .y_grid_spacer(marks(vec![(most / 2.0).round(), most]))
            .x_axis_formatter(|mark, _| {
                format!(
                    "{}° {}",
                    mark.value,
                    ["up", "left", "down"][(mark.value / 90.0 - 1.0) as usize % 3]
                )
            })
            .y_axis_formatter(|mark, _| format!("{}", mark.value));
        plot.show(ui, |plot| {
            plot.set_plot_bounds(PlotBounds::from_min_max([0.0, 0.0], [360.0, most * 1.15]));
            for (clamp, quarter) in
                clamp.into_iter().flat_map(|clamp| (0..5).map(move |quarter| (clamp, quarter)))
            {
                let (middle, half) = (
                    f64::from(quarter) * 90.0,
                    if quarter % 2 == 0 { clamp.horizontal } else { clamp.vertical },
                );
                plot.span(
                    Span::new("", middle - half..=middle + half)
                        .fill(theme.forbidden_band())
                        .border_width(0.0),
                );
            }
            plot.bar_chart(BarChart::new("", bars).allow_hover(false));
        });
    });
    form.hint(
        "How many bounces have left on each heading. It starts again when you change the rules.",
    );
}
