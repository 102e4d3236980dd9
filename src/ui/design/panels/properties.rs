use super::several::{Changes, Several};
use crate::level::file::write::to_one_line;
use crate::level::{Properties, Value};
use crate::ui::theme::icon;
use crate::ui::widgets::{Form, MIXED, finished_text_box, small_button};

/// The rows for some free properties. `owner` is what they belong to, such as "Level".
pub(super) fn show(form: &mut Form, owner: &str, properties: &mut Properties) {
    rows(form, owner, [&*properties]).apply(properties);
}

/// The rows for the properties that several owners all have.
pub(super) fn rows<'a>(
    form: &mut Form,
    owner: &str,
    all: impl IntoIterator<Item = &'a Properties>,
) -> Changes<Properties> {
    let mut all = Several::new(all);
    form.part(owner, |form| {
        let title = format!("{owner} properties");
        if form.section_with(&title, &[(icon::PLUS, "Add a property")]).is_some() {
            let mut names = (1..).map(|number| format!("property {number}"));
            let name = names.find(|name| is_free(&all, name)).unwrap_or_default();
            all.change(move |properties| _ = properties.insert(&name, Value::Bool(true)));
        }
        let names = all.things.first().copied().into_iter().flat_map(Properties::iter);
        let shared: Vec<&str> = names
            .map(|(name, _)| name)
            .filter(|name| all.things.iter().all(|one| one.get(name).is_some()))
            .collect();
        shared.iter().for_each(|name| row(form, &mut all, name));
        if all.things.iter().any(|one| one.iter().count() > shared.len()) {
            form.hint(
                "Properties that only some of them have are not listed, and stay as they are.",
            );
        } else if shared.is_empty() {
            form.hint("Free data for your game.");
        }
    });
    all.finish()
}

fn is_free(all: &Several<Properties>, name: &str) -> bool {
    all.things.iter().all(|properties| properties.get(name).is_none())
}

fn row(form: &mut Form, all: &mut Several<Properties>, name: &str) {
    let value = all.read(|properties| properties.get(name)).and_then(|now| now.common());
    let shown = value.map_or(MIXED.into(), to_one_line);
    let row = form.ui.horizontal(|ui| {
        let new_name = finished_text_box(ui, &format!("Name of {name}"), name, 112.0);
        let width = ui.available_width() - 30.0;
        let new_value = finished_text_box(ui, &format!("Value of {name}"), &shown, width);
        (new_name, new_value, small_button(ui, icon::X, &format!("Remove {name}")))
    });
    let name = name.to_string();
    match row.inner {
        (.., true) => all.change(move |properties| _ = properties.remove(&name)),
        (_, Some(text), _) => {
            // What does not read as a number, a list or the like is meant as text.
            let value = ron::from_str(&text).unwrap_or(Value::Text(text));
            all.change(move |properties| _ = properties.insert(&name, value.clone()));
        }
        (Some(new), ..) if !new.is_empty() && is_free(all, &new) => all.change(move |properties| {
            if let Some(value) = properties.remove(&name) {
                properties.insert(&new, value);
            }
        }),
        _ => return,
    }
    form.changed("Change a property");
}
