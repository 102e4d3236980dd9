//! The row that says whether something is the pack's or this level's own, and changes that.

use eframe::egui::{self, Align, Layout, RichText, Ui, WidgetInfo, WidgetType, vec2};

use crate::editor::definitions::Definition;
use crate::editor::{Session, SharingChange, Standing, sharing};
use crate::level::shared::{Item, Setting};
use crate::ui::theme::{ROW, Theme, icon, regular};
use crate::ui::widgets::Form;
use crate::wording::counted;

pub(super) fn settings_row(
    form: &mut Form,
    noun: &str,
    settings: &[Setting],
    session: &mut Session,
) {
    row(form.ui, noun, &Vec::from_iter(settings.iter().copied().map(Item::Setting)), session);
}

pub(super) fn definition_row(form: &mut Form, definition: &Definition, session: &mut Session) {
    row(form.ui, &definition.to_string(), &[definition.item()], session);
}

fn row(ui: &mut Ui, noun: &str, items: &[Item], session: &mut Session) {
    const KEEP: Offer = (
        Some(SharingChange::KeepHere),
        "Only in this level",
        "Edits then leave the other levels as they are",
    );
    const DROP: Offer = (
        Some(SharingChange::UseShared),
        "Use the shared one",
        "Drops what this level has of its own",
    );
    const SHARE: Offer = (
        Some(SharingChange::ShareThis),
        "Share this one",
        "Makes it the pack's, for every level that has no override",
    );
    const FIND: Offer =
        (None, "Share what is identical", "Each edit then reaches every level that has the same");
    type Offer = (Option<SharingChange>, &'static str, &'static str);

    let Some(standing) =
        sharing::standing(items, session.document.draft(), session.document.page())
    else {
        return;
    };
    let theme = Theme::of(ui);
    let (symbol, text, color, offers): (_, String, _, &[Offer]) = match standing {
        Standing::NothingShared => {
            (icon::LINK_BREAK, "Each level has its own".into(), theme.weak, &[FIND])
        }
        Standing::Shared(count) => {
            (icon::LINK, format!("Shared by {}", counted(count, "level")), theme.accent, &[KEEP])
        }
        Standing::Override => (icon::PUSH_PIN, "Override".into(), theme.warning, &[DROP, SHARE]),
        Standing::Own => (icon::PUSH_PIN, "Only in this level".into(), theme.warning, &[SHARE]),
    };
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), ROW),
        Layout::left_to_right(Align::Center),
        |ui| {
            ui.label(RichText::new(format!("{symbol} {text}")).font(regular(12.0)).color(color));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                for (change, label, hint) in offers {
                    let button =
                        ui.add(egui::Button::new(RichText::new(*label).font(regular(12.0))));
                    button.widget_info(|| {
                        WidgetInfo::labeled(WidgetType::Button, true, format!("{label}: {noun}"))
                    });
                    // The second half of a double click would take back the first.
                    if button.clicked() && !button.double_clicked() {
                        match change {
                            Some(change) => session.change_sharing(items, *change),
                            None => session.share_identical(),
                        }
                    }
                    button.on_hover_text(*hint);
                }
            });
        },
    );
}
