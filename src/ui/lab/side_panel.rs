//! The panel beside the diagram: the table, the explanation or the objects.

use eframe::egui::{self, Margin, Ui};

use super::{LabView, enlarge_text, explanation, objects, plots};
use crate::level::lesson::Aid;
use crate::ui::theme::{Theme, is_narrow};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Page {
    Table,
    Details,
    Objects,
}

impl Page {
    pub const ALL: [Self; 3] = [Self::Table, Self::Details, Self::Objects];

    /// Its message.
    pub fn name(self) -> &'static str {
        match self {
            Self::Table => "page-table",
            Self::Details => "page-details",
            Self::Objects => "page-objects",
        }
    }
}

impl LabView {
    /// The user's choice, or else what the step is about. With nothing to show, the diagram has the room.
    pub(super) fn shown_page(&self) -> Option<Page> {
        let (lab, diagrams) = (&self.lab, self.lab.diagrams());
        let is_turned = diagrams.iter().any(|diagram| {
            diagram.focus.is_some_and(|focus| !focus.turns.is_empty()) && diagram.marks_angles()
        });
        let explains = lab.shows(Aid::Census) || (is_turned && !lab.secrecy().reasons);
        let has_own_columns =
            lab.step().columns.as_ref().is_some_and(|columns| !columns.is_empty());
        let is_wanted = has_own_columns || (!lab.secrecy().outcome && lab.sides().len() == 1);
        let table = (lab.has_table() && is_wanted).then_some(Page::Table);
        let usual = if explains && !has_own_columns { Some(Page::Details) } else { table };
        self.page.or(usual).filter(|_| !self.is_enlarged)
    }

    pub(super) fn side_panel(&mut self, ui: &mut Ui) {
        let Some(page) =
            self.shown_page().filter(|_| !self.lab.is_editing || ui.available_width() > 900.0)
        else {
            return;
        };
        let panel = match is_narrow(ui.ctx()) && ui.available_height() > ui.available_width() {
            true => egui::Panel::bottom("lab panel below").exact_size(0.36 * ui.available_height()),
            false => egui::Panel::right("lab panel")
                .exact_size((0.3 * ui.available_width()).clamp(250.0, 400.0)),
        };
        panel.resizable(false).frame(Theme::of(ui).panel_frame(Margin::symmetric(10, 8))).show(
            ui,
            |ui| {
                let height = ui.available_height();
                egui::ScrollArea::vertical().id_salt(page).auto_shrink(false).show(ui, |ui| {
                    match page {
                        Page::Table => {
                            enlarge_text(ui);
                            self.table(ui, height);
                        }
                        Page::Details => {
                            plots::census(ui, &self.lab);
                            if !self.lab.shows(Aid::Census) {
                                explanation::show(ui, &self.lab.diagrams(), !self.lab.is_locked());
                                plots::speed(ui, &self.lab);
                            }
                        }
                        Page::Objects => objects::show(ui, &mut self.lab),
                    }
                });
            },
        );
    }
}
