//! The list of what a power-up does.

use crate::level::{Effect, Level, Parameter, Scale, Slot};
use crate::ui::theme::icon;
use crate::ui::widgets::{Form, Quantity};

pub(super) fn show(form: &mut Form, effects: &mut Vec<Effect>, level: &Level) {
    let mut index = 0;
    effects.retain_mut(|effect| {
        index += 1;
        let mut is_kept = true;
        form.part(index, |form| {
            is_kept = form
                .section_with(
                    &format!("Effect: {}", effect.name()),
                    &[(icon::X, "Remove this effect")],
                )
                .is_none();
            effect.parameters().into_iter().for_each(|one| parameter(form, one, level));
        });
        is_kept
    });
    let options = || Effect::catalogue(level).map(|effect| (effect.clone(), effect.name().into()));
    if let Some(effect) =
        form.menu("Add effect", "Choose…", "A power-up can have several effects", options)
    {
        effects.push(effect);
        form.changed("Add an effect");
    }
}

fn parameter(form: &mut Form, Parameter { label, hint, value, .. }: Parameter, level: &Level) {
    let quantity =
        |Scale { unit, usual, allowed, notch }| Quantity::new(unit, usual, allowed, notch);
    match value {
        Slot::Real(number, scale) => _ = form.number(label, number, quantity(scale), hint),
        Slot::Count(count, scale) => _ = form.number(label, count, quantity(scale), hint),
        Slot::Points(points) => _ = form.number(label, points, Quantity::POINTS, hint),
        Slot::Name(name, namespace) => {
            form.name_choice(label, name, namespace.names(level).into_iter(), hint);
        }
        Slot::Text(text) => {
            if let Some(typed) = form.finished_text(label, text, hint) {
                *text = typed;
            }
        }
        Slot::Choice(chosen, [no, yes]) => {
            _ = form.choice(label, chosen, &[(false, no), (true, yes)], hint)
        }
        Slot::Blast(blast) => _ = form.part(label, |form| super::kind::blast(form, blast)),
    }
}
