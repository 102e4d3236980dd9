use eframe::egui::{self, Key, Ui};

use crate::editor::Session;
use crate::editor::presets::{Library, Preset, Topic};
use crate::level::Level;
use crate::ui::theme::{GAP, ROW, icon};
use crate::ui::widgets::{Form, IconButton, drop_down, hint, primary_button, text_box, warning};

/// The row at the top of a panel that applies presets and saves the user's own.
pub(super) struct PresetBar {
    library: Library,
    name: String,
}

fn title(preset: &Preset) -> String {
    if preset.file.is_some() { format!("{} (yours)", preset.name) } else { preset.name.clone() }
}

impl PresetBar {
    pub fn new(library: Library) -> Self {
        Self { library, name: String::new() }
    }

    pub fn show(
        &mut self,
        form: &mut Form,
        topic: Topic,
        level: &mut Level,
        session: &mut Session,
    ) {
        let explanation = match topic {
            Topic::Group => "Loads the stamp with a group that you have kept",
            Topic::PowerUps => "Adds a ready-made set of power-ups to this level's",
            Topic::Paddle | Topic::Layers | Topic::Angles => {
                "Replaces these settings with ready-made ones"
            }
        };
        let current = self
            .library
            .on(topic)
            .filter(|preset| topic != Topic::Group && preset.is_in(level))
            .last()
            .map_or_else(|| self.placeholder(topic).into(), title);
        let chosen = form.row("Preset", explanation, |ui| {
            let options = || self.library.on(topic).map(|preset| (preset.clone(), title(preset)));
            let chosen = drop_down(
                ui,
                "Preset",
                &current,
                ui.available_width() - ROW - GAP,
                explanation,
                options,
            );
            let label = "Save as a preset";
            let button = ui.add(IconButton {
                icon: icon::FLOPPY_DISK,
                label,
                size: ROW,
                framed: true,
                chosen: false,
            });
            let just_opened = button.clicked();
            egui::Popup::from_toggle_button_response(&button.on_hover_text(
                if topic == Topic::Group {
                    "Keep the selection as your own preset"
                } else {
                    "Save these settings as your own preset"
                },
            ))
            .close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside)
            .show(|ui| self.ask_for_name(ui, topic, level, session, just_opened));
            chosen
        });
        if let Some(preset) = chosen {
            if let Some(excerpt) = preset.excerpt() {
                return session.load_stamp(excerpt.clone());
            }
            preset.apply(level);
            form.changed(format!("Apply the preset {}", preset.name));
        }
        for error in &self.library.errors {
            warning(form.ui, &format!("A preset was skipped. {error}"));
        }
    }

    fn placeholder(&self, topic: Topic) -> &'static str {
        match (topic == Topic::Group, self.library.on(topic).next()) {
            (true, Some(_)) => "Choose a group…",
            (true, None) => "Select a group, and save it",
            (false, _) => "Custom",
        }
    }

    fn ask_for_name(
        &mut self,
        ui: &mut Ui,
        topic: Topic,
        level: &Level,
        session: &mut Session,
        just_opened: bool,
    ) {
        hint(ui, "Name your preset");
        let field = text_box(ui, "Preset name", &mut self.name, 220.0);
        if just_opened {
            field.request_focus();
        }
        let name = self.name.trim();
        let verb = if self.library.own_file(topic, name).is_some() {
            "Replace preset"
        } else {
            "Save preset"
        };
        let clicked = ui.add_enabled(!name.is_empty(), primary_button(ui, verb)).clicked();
        if clicked
            || (!name.is_empty()
                && field.lost_focus()
                && ui.input(|input| input.key_pressed(Key::Enter)))
        {
            let excerpt = (topic == Topic::Group).then(|| session.excerpt());
            let saved = self.library.save(topic, name, excerpt.as_ref().unwrap_or(level));
            session.notice =
                Some(saved.map_or_else(
                    |why| why,
                    |path| format!("Saved the preset as {}", path.display()),
                ));
            self.name.clear();
            ui.close();
        }
    }
}
