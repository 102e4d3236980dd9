//! The Triggers panel. Each trigger is a sentence.

mod clauses;
mod words;

use eframe::egui::{self, Align};

use self::words::Words;
use crate::editor::Session;
use crate::editor::triggers::Clause;
use crate::level::{Condition, Level, Trigger, limits};
use crate::ui::theme::icon;
use crate::ui::widgets::{Form, Quantity, drop_down, small_button};

#[derive(Default)]
pub(super) struct TriggersPanel {
    /// One to scroll to.
    pub wanted: Option<usize>,
}

impl TriggersPanel {
    pub fn show(&mut self, form: &mut Form, level: &mut Level, session: &mut Session) {
        const UP: &str = "Make the trigger act earlier";
        const COPY: &str = "Duplicate the trigger";
        let mut triggers = level.triggers.clone();
        let is_added = form.buttons(&[(
            icon::PLUS,
            "Add a trigger",
            "Something that the level does when something has happened",
        )]);
        if triggers.is_empty() {
            form.hint("A trigger opens a gate when its key is broken, brings in a wave after a time, or lets a boss shoot. Groups, zones and power-ups give it more to choose from.");
        }
        let mut request = None;
        for (index, trigger) in triggers.iter_mut().enumerate() {
            form.part(index, |form| {
                if self.wanted.take_if(|wanted| *wanted == index).is_some() {
                    form.ui.scroll_to_cursor(Some(Align::TOP));
                }
                let fired = session.run.world().times_fired().nth(index).unwrap_or(0);
                let title = format!(
                    "Trigger {}{}",
                    index + 1,
                    if fired > 0 { format!(" · fired {fired}×") } else { String::new() }
                );
                let buttons = [
                    (icon::TRASH, "Remove the trigger"),
                    (icon::ARROW_UP, UP),
                    (icon::COPY_SIMPLE, COPY),
                ];
                request =
                    form.section_with(&title, &buttons).map(|clicked| (index, clicked)).or(request);
                sentence(form, index, trigger, level, &mut session.tools.aim);
            });
        }
        match request {
            Some((index, UP)) => triggers.swap(index, index.saturating_sub(1)),
            Some((index, COPY)) => triggers.insert(index + 1, triggers[index].clone()),
            Some((index, _)) => drop(triggers.remove(index)),
            None => {}
        }
        session.tools.aim.take_if(|_| request.is_some());
        if is_added.is_some() {
            self.wanted = Some(triggers.len());
            triggers.push(Trigger::new(Condition::After(5.0), Vec::new()));
        }
        level.triggers = triggers;
    }
}

fn sentence(
    form: &mut Form,
    index: usize,
    trigger: &mut Trigger,
    level: &Level,
    aim: &mut Option<Clause>,
) {
    let mut line = |form: &mut Form,
                    action: Option<usize>,
                    opening: &str,
                    contents: &mut dyn FnMut(&mut Words)| {
        let clause = Clause { trigger: index, action };
        if Words::line(form.ui, clause, opening, level, aim, contents) {
            form.changed(format!("Change trigger {}", index + 1));
        }
    };
    line(form, None, "When", &mut |words| clauses::condition(words, &mut trigger.when));
    let mut removed = None;
    for (place, action) in trigger.then.iter_mut().enumerate() {
        line(form, Some(place), if place == 0 { "then" } else { "and" }, &mut |words| {
            clauses::action(words, action);
            if small_button(words.ui, icon::X, &format!("Remove {}", words.name.to_lowercase())) {
                removed = Some(place);
            }
        });
    }
    if let Some(place) = removed {
        trigger.then.remove(place);
        *aim = None;
        form.changed("Remove an action");
    }
    let added = form.ui.horizontal(|ui: &mut egui::Ui| {
        words::opening(ui, if trigger.then.is_empty() { "then" } else { "" });
        let options = || {
            clauses::actions(level).map(|action| (action.clone(), clauses::verb_of(&action).into()))
        };
        drop_down(
            ui,
            &format!("Add an action to trigger {}", index + 1),
            "add an action…",
            140.0,
            "It does these in order",
            options,
        )
    });
    if let Some(action) = added.inner {
        *aim = Some(Clause { trigger: index, action: Some(trigger.then.len()) });
        trigger.then.push(action);
        form.changed("Add an action");
    }
    let hint = "Otherwise it fires whenever its condition comes true";
    if let Some(times) = form.optional("Only so many times", &mut trigger.times, || 1, hint) {
        form.number("At most", times, Quantity::new("×", 1.0..=20.0, limits::TIMES, 1.0), hint);
    }
}
