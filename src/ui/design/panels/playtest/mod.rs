//! The Playtest panel. Nothing in it changes the level.

mod plots;

use eframe::egui::{self, Align2, Rect, RichText, Sense, Ui, vec2};

use crate::analysis::{Bot, Evidence, Player, Playtest, Report, Skill, clock_time};
use crate::editor::playtests::{Batch, Knob};
use crate::editor::{Session, Tool};
use crate::sim::Outcome;
use crate::ui::commands::{About, CommandSet};
use crate::ui::design::DesignCommand;
use crate::ui::design::viewport::Heatmap;
use crate::ui::theme::{ROW, Theme, bold, icon, regular};
use crate::ui::widgets::{Form, Quantity, small_button, well};
use crate::wording::sentence;

const KNOBS: [(Knob, &str); 4] = [
    (Knob::BallSpeed, "Ball speed"),
    (Knob::PaddleWidth, "Paddle width"),
    (Knob::FlatBand, "Clamp from level"),
    (Knob::SteepBand, "Clamp from upright"),
];

#[derive(Default)]
pub(super) struct PlaytestPanel {
    pub heatmap: Option<Heatmap>,
    pub power_up_to_show: Option<usize>,
    knob: Knob,
}

fn bots() -> [(Player, &'static str); 3] {
    [(Skill::Novice, "Novice"), (Skill::Average, "Average"), (Skill::Expert, "Expert")]
        .map(|(skill, name)| (Player::Bot(Bot::new(skill)), name))
}

impl PlaytestPanel {
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        let (now, mut unused) = (ui.input(|input| input.time), None);
        let form = &mut Form::new(ui, &mut unused);
        let plan = &mut session.playtests.plan;
        form.choice(
            "Bot",
            &mut plan.player,
            &bots(),
            "A model of a player, not calibrated against people",
        );
        form.number(
            "Games",
            &mut plan.runs,
            Quantity::new("", 50.0..=2_000.0, 1.0..=100_000.0, 50.0),
            "Each has a seed of its own",
        );
        form.number(
            "Time limit",
            &mut plan.time_limit,
            Quantity::new(" s", 60.0..=1_800.0, 1.0..=36_000.0, 30.0),
            "A game that lasts this long counts as stalled",
        );
        let document = &session.document;
        if session.playtests.follow(&document.draft().levels, document.page(), now) {
            form.ui.ctx().request_repaint_after_secs(0.1);
        }
        let Some(batch) = session.playtests.current() else { return };
        let test = batch.tests().first().cloned();
        if progress(form.ui, batch, "Playtest") {
            session.playtests.start_again();
        }
        if let Some(test) = test {
            self.results(form, &test, session);
        }
        self.pack(form, session);
        self.sweep(form, session);
        form.section("Viewport");
        form.choice(
            "Self-play",
            &mut session.run.player,
            &bots(),
            "Who has the paddle while you do not",
        );
    }

    fn results(&mut self, form: &mut Form, test: &Playtest, session: &mut Session) {
        let (report, previous) = (test.report(), session.playtests.previous.clone());
        if report.is_sandbox {
            form.hint(
                "No block is needed to win, so this level is a sandbox and is never cleared.",
            );
        } else {
            headline(form.ui, &report, previous.as_deref());
        }
        form.section("Findings");
        let findings = report.findings(&test.level);
        if findings.is_empty() {
            form.hint(if test.is_complete() { "Nothing to report." } else { "None so far." });
        }
        for finding in findings {
            let (symbol, hint) = match finding.evidence {
                Evidence::Blocks(_) => (icon::SELECTION, "Select these blocks"),
                Evidence::PowerUp(_) => (icon::STAR, "Show this power-up"),
                Evidence::Moment { .. } => {
                    (icon::PLAY, "Open that game on the timeline, just before it happens")
                }
            };
            let text = RichText::new(format!("{symbol}  {}", sentence(&finding.message)))
                .font(regular(12.5));
            let button = egui::Button::new(text);
            if form
                .ui
                .add(button.wrap().min_size(vec2(form.ui.available_width(), ROW)))
                .on_hover_text(hint)
                .clicked()
            {
                match finding.evidence {
                    Evidence::Blocks(blocks) => {
                        session.take_tool(Tool::Select);
                        session.select(blocks);
                    }
                    Evidence::PowerUp(index) => self.power_up_to_show = Some(index),
                    Evidence::Moment { seed, seconds } => {
                        session.run.show_game(test.plan.player, seed, seconds - 1.0)
                    }
                }
            }
        }
        let maps = [
            (None, "None"),
            (Some(Heatmap::Ball), "Where the ball goes"),
            (Some(Heatmap::Falls), "How late each block falls"),
        ];
        form.choice("Heatmap", &mut self.heatmap, &maps, "Drawn over the field");
        form.section("Clear times");
        plots::clear_times(form.ui, &report, previous.as_deref());
        form.section("Blocks left, on average");
        plots::blocks_left(form.ui, &report, previous.as_deref());
        form.section("Lives lost in a game");
        plots::lives_lost(form.ui, &report, previous.as_deref());
        if previous.is_some() {
            form.hint("Dashed lines show the result before the last change.");
        }
    }

    fn pack(&self, form: &mut Form, session: &mut Session) {
        let levels = &session.document.draft().levels;
        if levels.len() < 2 {
            return;
        }
        form.section("Difficulty across the pack");
        let About { icon, label, hint, .. } = DesignCommand::TestPack.about();
        if form.buttons(&[(icon, label, hint)]).is_some()
            || session
                .playtests
                .pack
                .as_ref()
                .is_some_and(|batch| progress(form.ui, batch, "Pack test"))
        {
            session.playtests.test_pack(levels);
        }
        if session.playtests.pack.is_some() {
            let tested = levels.iter().zip(1..).filter_map(|(level, number)| {
                Some((f64::from(number), session.playtests.report_on(level)?))
            });
            plots::comparison(
                form.ui,
                "pack",
                &tested.collect::<Vec<_>>(),
                [1.0, levels.len() as f64],
                None,
                "",
            );
        }
    }

    fn sweep(&mut self, form: &mut Form, session: &mut Session) {
        form.section("Tuning sweep");
        form.choice("Vary", &mut self.knob, &KNOBS, "The setting that is tried at nine values");
        let level = session.level().clone();
        if form
            .buttons(&[(
                icon::SLIDERS_HORIZONTAL,
                "Run the sweep",
                "Playtest copies of the level; it stays as it is",
            )])
            .is_some()
            || session
                .playtests
                .sweep
                .as_ref()
                .is_some_and(|sweep| progress(form.ui, &sweep.batch, "Sweep"))
        {
            session.playtests.start_sweep(self.knob, &level);
        }
        let Some(sweep) = &session.playtests.sweep else { return };
        let points: Vec<_> = sweep
            .batch
            .tests()
            .iter()
            .map(|test| (sweep.knob.value_in(&test.level), test.report()))
            .collect();
        let Some((first, last)) =
            points.first().zip(points.last()).filter(|(first, last)| first.0 < last.0)
        else {
            return form.hint("This level has no such setting to vary.");
        };
        let unit = match sweep.knob {
            Knob::BallSpeed => " u/s",
            Knob::PaddleWidth => " u",
            Knob::FlatBand | Knob::SteepBand => "°",
        };
        plots::comparison(
            form.ui,
            "sweep",
            &points,
            [first.0, last.0],
            Some(sweep.knob.value_in(&sweep.of)),
            unit,
        );
        let is_fresh = std::sync::Arc::ptr_eq(&sweep.of, &level);
        form.hint(if is_fresh {
            "The upright line is the level's own value."
        } else {
            "The level has changed since this sweep."
        });
    }
}

/// A bar with a button that cancels, or once it has stopped, runs it again. Returns whether to do that.
fn progress(ui: &mut Ui, batch: &Batch, what: &str) -> bool {
    let (theme, (done, all)) = (Theme::of(ui), batch.progress());
    let row = ui.horizontal(|ui| {
        let (rect, _) =
            ui.allocate_exact_size(vec2(ui.available_width() - 30.0, ROW), Sense::hover());
        let text =
            if done == all { format!("{all} games") } else { format!("{done} of {all} games") };
        let label = ui.painter().text(
            rect.right_center(),
            Align2::RIGHT_CENTER,
            text,
            regular(12.0),
            theme.weak,
        );
        let rail = Rect::from_min_max(
            rect.left_center() - vec2(0.0, 2.0),
            egui::pos2(label.left().min(rect.right() - 110.0) - 8.0, rect.center().y + 2.0),
        );
        ui.painter().rect_filled(rail, 2, theme.control_hovered);
        ui.painter().rect_filled(
            rail.with_max_x(egui::lerp(rail.x_range(), done as f32 / all.max(1) as f32)),
            2,
            theme.accent,
        );
        if !batch.is_running() {
            return small_button(
                ui,
                icon::ARROW_CLOCKWISE,
                &format!("Run the {} again", what.to_lowercase()),
            );
        }
        if small_button(ui, icon::X, &format!("Cancel the {}", what.to_lowercase())) {
            batch.cancel();
        }
        false
    });
    row.inner
}

fn figures(report: &Report) -> [String; 5] {
    let (percent, none) = (|share: f64| format!("{:.0}%", 100.0 * share), || "–".to_string());
    let [low, high] = report.interval();
    [
        format!("{} ({:.0}–{})", percent(report.clear_rate()), 100.0 * low, percent(high)),
        report.clear_time().map_or_else(none, clock_time),
        format!("{:.1}", report.lives_lost()),
        report.ended(Outcome::Running).count().to_string(),
        report.tail_share().map_or_else(none, percent),
    ]
    .map(|figure| if report.games.is_empty() { none() } else { figure })
}

fn headline(ui: &mut Ui, report: &Report, previous: Option<&Report>) {
    let theme = Theme::of(ui);
    let names = [
        ("Cleared", "The share of games that were won, with its 95% confidence interval"),
        ("Clear time", "The median of the games that were won"),
        ("Lives lost", "In a game, on average"),
        ("Stalled", "Games that ran until the time limit"),
        ("Last tenth", "The share of a won game that goes on the last tenth of the blocks"),
    ];
    well(ui, |ui| {
        let width = (ui.available_width() - 16.0) / 3.0;
        egui::Grid::new("figures")
            .min_col_width(width)
            .min_row_height(18.0)
            .spacing([8.0, 2.0])
            .show(ui, |ui| {
                ["", "Now", "Before"].into_iter().for_each(|title| _ = ui.label(title));
                ui.end_row();
                let before = figures(previous.unwrap_or(&Report::default()));
                for (((name, hint), now), before) in
                    names.into_iter().zip(figures(report)).zip(before)
                {
                    ui.label(RichText::new(name).font(regular(13.0))).on_hover_text(hint);
                    ui.label(RichText::new(now).font(bold(13.0)).color(theme.text));
                    ui.label(RichText::new(before).font(regular(13.0)));
                    ui.end_row();
                }
            });
    });
}
