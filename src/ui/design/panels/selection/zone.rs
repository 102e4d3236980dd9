//! The rows for the selected zone.

use super::{DESELECT, group_choice};
use crate::editor::definitions::Sort;
use crate::editor::{Session, match_portals};
use crate::level::{Layer, Level, Point, Zone, ZoneEffect, limits};
use crate::ui::design::panels::{rename, shape};
use crate::ui::theme::icon;
use crate::ui::widgets::{Form, Quantity};

const ACCELERATION: Quantity = Quantity::new(" u/s²", -60.0..=60.0, limits::ACCELERATION, 1.0);

pub(super) fn show(form: &mut Form, name: &str, level: &mut Level, session: &mut Session) {
    let Some(mut zone) = level.zones.get(name).cloned() else { return };
    match form.section_with(&format!("Zone: {name}"), &[(icon::TRASH, "Delete the zone"), DESELECT])
    {
        Some(label) if label == DESELECT.1 => return session.select([]),
        Some(_) => return session.delete_selected(),
        None => {}
    }
    let typed = form.finished_text("Zone name", name, "What portals and triggers call it");
    effect(form, name, &mut zone, level);
    form.point(
        "Position",
        &mut zone.at,
        Quantity::place(0.0..=24.0),
        "Of the centre, from the field's bottom left corner",
    );
    shape::show_area(form, &mut zone.shape, 24.0);
    let hint = "Anticlockwise. A portal turns the ball by the difference between its two ends";
    form.number("Rotation", &mut zone.angle, Quantity::ANGLE, hint);
    if !level.groups.is_empty() {
        zone.group = group_choice(form, Some(&zone.group), level, |_| true).unwrap_or(zone.group);
    }
    let hint = "Only the balls that collide with a layer enter it";
    if let Some(layer) = form.optional(
        "Only for some balls",
        &mut zone.layer,
        || Layer::BLOCK.built_in_name().into(),
        hint,
    ) {
        form.name_choice("Zone layer", layer, level.layers.names(), hint);
    }
    if level.zones.get(name) != Some(&zone) {
        level.zones.insert(name, zone);
        match_portals(level, name);
    }
    rename(Sort::Zone, name, typed, session);
}

fn name_of(effect: &ZoneEffect) -> &'static str {
    match effect {
        ZoneEffect::Nothing => "Nothing: an exit, or for a trigger",
        ZoneEffect::Portal(_) => "Portal: moves the ball",
        ZoneEffect::Push(..) => "Push: like a wind",
        ZoneEffect::Attract(_) => "Attract: toward its centre",
    }
}

fn effect(form: &mut Form, name: &str, zone: &mut Zone, level: &mut Level) {
    let others: Vec<String> =
        level.zones.names().filter(|other| *other != name).map(String::from).collect();
    let portal = others.first().cloned().map(ZoneEffect::Portal);
    let sorts = [
        Some(ZoneEffect::Nothing),
        portal,
        Some(ZoneEffect::Push(0.0, 20.0)),
        Some(ZoneEffect::Attract(20.0)),
    ];
    let options =
        || sorts.into_iter().flatten().map(|effect| (effect.clone(), name_of(&effect).into()));
    let chosen = form.menu(
        "Does",
        name_of(&zone.does),
        "What it does to a ball whose centre is in it",
        options,
    );
    chosen
        .filter(|new| name_of(new) != name_of(&zone.does))
        .into_iter()
        .for_each(|new| zone.does = new);
    match &mut zone.does {
        ZoneEffect::Nothing => {}
        ZoneEffect::Portal(exit) => {
            form.name_choice(
                "Leads to",
                exit,
                others.iter().map(String::as_str),
                "That zone is given this one's shape",
            );
            let Some(other) = level.zones.get_mut(exit) else { return };
            let mut leads_back = other.does.exit() == Some(name);
            if form.check(
                "Leads back too",
                &mut leads_back,
                "A ball that enters the other end comes out here",
            ) {
                other.does =
                    if leads_back { ZoneEffect::Portal(name.into()) } else { ZoneEffect::Nothing };
            }
        }
        ZoneEffect::Push(x, y) => {
            let mut push = Point::new(*x, *y);
            form.point("Push", &mut push, ACCELERATION, "To the right, and upward");
            (*x, *y) = (push.x, push.y);
        }
        ZoneEffect::Attract(strength) => {
            _ = form.number("Strength", strength, ACCELERATION, "Below 0 it repels")
        }
    }
}
