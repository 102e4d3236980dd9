use egui_phosphor::regular as icon;

use crate::level::write::to_one_line;
use crate::level::{Properties, Value};
use crate::ui::widgets::{Form, finished_text_box, small_button};

/// The rows for some free properties. `owner` is what they belong to, such as "Level".
pub(super) fn show(form: &mut Form, owner: &str, properties: &mut Properties) {
    form.part(owner, |form| {
        if form
            .section_with(&format!("{owner} properties"), &[(icon::PLUS, "Add a property")])
            .is_some()
        {
            let name = (1..)
                .map(|number| format!("property {number}"))
                .find(|name| properties.get(name).is_none());
            properties.insert(name.unwrap_or_default(), Value::Bool(true));
        }
        if properties.iter().next().is_none() {
            form.hint("Free data for your game.");
        }
        let entries: Vec<(String, Value)> =
            properties.iter().map(|(name, value)| (name.into(), value.clone())).collect();
        for (name, value) in entries {
            let row = form.ui.horizontal(|ui| {
                let new_name = finished_text_box(ui, &format!("Name of {name}"), &name, 112.0);
                let new_value = finished_text_box(
                    ui,
                    &format!("Value of {name}"),
                    &to_one_line(&value),
                    ui.available_width() - 30.0,
                );
                (new_name, new_value, small_button(ui, icon::X, &format!("Remove {name}")))
            });
            match row.inner {
                (.., true) => _ = properties.remove(&name),
                // What does not read as a number, a list or the like is meant as text.
                (_, Some(text), _) => {
                    _ = properties.insert(name, ron::from_str(&text).unwrap_or(Value::Text(text)))
                }
                (Some(new), ..) if !new.is_empty() && properties.get(&new).is_none() => {
                    properties.remove(&name);
                    properties.insert(new, value);
                }
                _ => continue,
            }
            form.changed("Change a property");
        }
    });
}
