//! The shot in numbers, the table and the plots.

use eframe::egui::{self, Align, Layout, RichText, Ui};
use egui_plot::{Line, LineStyle, MarkerShape, Points, VLine};

use super::LabCommand;
use super::explanation::{self, fact};
use crate::geometry::{heading, tidy};
use crate::lab::Lab;
use crate::level::lesson::Aid;
use crate::level::{Point, limits};
use crate::picture::PictureFormat;
use crate::ui::theme::{Theme, regular};
use crate::ui::widgets::{Axis, Form, Quantity, chart, hint, section, section_with};

const ROWS_SHOWN: usize = 40;

/// Returns an export that was asked for.
pub(super) fn show(ui: &mut Ui, lab: &mut Lab) -> Option<LabCommand> {
    if lab.shows(Aid::Census) {
        census(ui, lab);
    }
    explanation::show(ui, &lab.diagrams());
    shot(ui, lab);
    let export = section_with(ui, "Measurements", |ui| {
        let outlets = [
            ("PNG", LabCommand::ExportPicture(PictureFormat::Png)),
            ("SVG", LabCommand::ExportPicture(PictureFormat::Svg)),
            ("CSV", LabCommand::ExportTable),
        ];
        let mut clicked =
            |name: &str| ui.small_button(name).on_hover_text(format!("Export as {name}")).clicked();
        outlets.into_iter().filter(|(name, _)| clicked(name)).last().map(|(_, outlet)| outlet)
    });
    table(ui, lab);
    plots(ui, lab);
    export
}

fn shot(ui: &mut Ui, lab: &mut Lab) {
    let mut unused = None;
    let form = &mut Form::new(ui, &mut unused);
    form.section("The shot");
    let Some(velocity) = lab.scene().balls.first().map(|ball| ball.velocity.vec()) else { return };
    let (mut degrees, mut speed) = (tidy(heading(velocity)), tidy(velocity.length()));
    if form.number(
        "Heading",
        &mut degrees,
        Quantity::new("°", 0.0..=360.0, -360.0..=360.0, 1.0),
        "Anticlockwise from the right",
    ) {
        lab.aim(0, degrees);
    }
    if form.number("Ball speed", &mut speed, Quantity::speed(30.0), "At the start") {
        lab.change(|_, scene| {
            scene.balls[0].velocity = Point::of(velocity.normalize_or(glam::DVec2::Y) * speed)
        });
    }
    if let Some((id, mut angle)) =
        lab.mirror.and_then(|id| Some((id, lab.scene().blocks.get(id)?.angle)))
        && form.number(
            "Mirror tilt",
            &mut angle,
            Quantity::new("°", -90.0..=90.0, limits::ANGLE, 1.0),
            "Of the mirror that was last touched",
        )
    {
        lab.change(|_, scene| {
            scene.blocks.get_mut(id).into_iter().for_each(|block| block.angle = angle)
        });
    }
}

fn table(ui: &mut Ui, lab: &Lab) {
    let (theme, rows) = (Theme::of(ui), lab.rows());
    if rows.is_empty() {
        return hint(ui, "Each bounce adds a row here.");
    }
    let width = ui.available_width() / 5.0;
    let line = |ui: &mut Ui, cells: [String; 5], size: f32, color: egui::Color32| {
        ui.allocate_ui_with_layout(
            egui::vec2(5.0 * width, 16.0),
            Layout::left_to_right(Align::Center),
            |ui| {
                ui.spacing_mut().item_spacing.x = 0.0;
                for (cell, share) in cells.into_iter().zip([0.8, 0.8, 1.15, 1.2, 1.05]) {
                    ui.allocate_ui_with_layout(
                        egui::vec2(share * width, 16.0),
                        Layout::right_to_left(Align::Center),
                        |ui| {
                            ui.set_min_width(share * width);
                            ui.add(
                                egui::Label::new(
                                    RichText::new(cell).font(regular(size)).color(color),
                                )
                                .extend(),
                            );
                        },
                    );
                }
            },
        );
    };
    line(
        ui,
        ["Bounce", "Tilt", "Incidence", "Reflection", "Heading"].map(String::from),
        12.0,
        theme.weak,
    );
    let mut shot = "now";
    for row in rows.iter().take(ROWS_SHOWN) {
        let group = if row.number.is_some() { &row.shot } else { "Earlier shots" };
        if std::mem::replace(&mut shot, group) != group {
            hint(ui, group);
        }
        let ([incidence, reflection], rebound) =
            (row.rebound.angles(lab.from_surface), row.rebound);
        let [tilt, incidence, reflection, out] =
            [rebound.tilt(), incidence, reflection, heading(rebound.outgoing)]
                .map(|angle| format!("{:.1}°", tidy(angle) + 0.0));
        line(
            ui,
            [
                row.number.map(|number| number.to_string()).unwrap_or_default(),
                tilt,
                incidence,
                reflection,
                out,
            ],
            14.0,
            theme.text,
        );
    }
    if rows.len() > ROWS_SHOWN {
        hint(ui, &format!("The CSV has all {} rows.", rows.len()));
    }
}

fn seconds_axis(lab: &Lab) -> Axis {
    Axis::between(
        0.0,
        lab.sides().iter().map(|side| side.trial.seconds).fold(0.1, f64::max),
        |seconds| format!("{seconds} s"),
    )
}

fn plots(ui: &mut Ui, lab: &Lab) {
    let theme = Theme::of(ui);
    section(ui, "Reflection against incidence");
    let angles = || Axis::new(-3.0, 95.0, 30.0, |angle| format!("{angle}°"));
    chart(ui, "angles", 150.0, [angles(), angles()], |plot| {
        plot.line(
            Line::new("", vec![[0.0, 0.0], [90.0, 90.0]])
                .color(theme.weak)
                .style(LineStyle::dashed_dense()),
        );
        for (is_turned, shape) in [(false, MarkerShape::Circle), (true, MarkerShape::Diamond)] {
            let rows =
                lab.rows().into_iter().filter(|row| row.rebound.turns.is_empty() != is_turned);
            let points: Vec<[f64; 2]> =
                rows.map(|row| row.rebound.angles(lab.from_surface)).collect();
            plot.points(Points::new("", points).shape(shape).radius(4.5).color(if is_turned {
                theme.warning
            } else {
                theme.accent
            }));
        }
    });
    hint(
        ui,
        "On the dashed line the angles are equal. A diamond is a bounce that a rule has turned.",
    );
    section(ui, "Speed over time");
    let speeds = || {
        lab.sides().iter().map(|side| {
            side.trial
                .speeds
                .iter()
                .copied()
                .take_while(|point| point[0] <= lab.end())
                .collect::<Vec<_>>()
        })
    };
    let fastest = speeds().flatten().map(|point| point[1]).fold(1.0, f64::max);
    chart(
        ui,
        "speed",
        100.0,
        [seconds_axis(lab), Axis::up_to(fastest, |speed| format!("{speed} u/s"))],
        |plot| {
            for (points, style) in speeds().zip([LineStyle::Solid, LineStyle::dashed_loose()]) {
                plot.line(Line::new("", points).color(theme.accent).width(2.5).style(style));
            }
            plot.vline(VLine::new("", lab.time()).color(theme.weak));
        },
    );
}

fn census(ui: &mut Ui, lab: &Lab) {
    let (theme, counts) = (Theme::of(ui), &lab.sides()[0].trial.census);
    let [_, alive, made] = counts
        .iter()
        .copied()
        .find(|count| count[0] >= lab.time())
        .or(counts.last().copied())
        .unwrap_or_default();
    section(ui, "Moving objects");
    let most = counts.last().map_or(4.0, |count| count[2].max(4.0));
    chart(
        ui,
        "census",
        100.0,
        [seconds_axis(lab), Axis::up_to(most, |count| format!("{count}"))],
        |plot| {
            for (column, color, style) in
                [(2, theme.warning, LineStyle::dashed_dense()), (1, theme.accent, LineStyle::Solid)]
            {
                let points: Vec<[f64; 2]> =
                    counts.iter().step_by(5).map(|count| [count[0], count[column]]).collect();
                plot.line(Line::new("", points).color(color).width(2.5).style(style));
            }
            plot.vline(VLine::new("", lab.time()).color(theme.weak));
        },
    );
    fact(ui, "With clean-up (solid)", &alive.to_string());
    fact(ui, "Without (dashed)", &made.to_string());
}
