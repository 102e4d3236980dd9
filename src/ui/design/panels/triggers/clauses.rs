//! How each condition and each action reads.

use super::words::Words;
use crate::level::{Action, Condition, Level, Namespace, Target, limits};
use crate::ui::widgets::Quantity;

fn first(namespace: Namespace, level: &Level) -> Option<String> {
    namespace.names(level).first().map(|name| (*name).into())
}

/// It stands in until the user has picked one.
fn any_target(level: &Level) -> Option<Target> {
    first(Namespace::Groups, level)
        .map(Target::Group)
        .or_else(|| first(Namespace::Kinds, level).map(Target::Kind))
}

fn with_health(level: &Level) -> impl Iterator<Item = (&str, u32)> {
    level.groups.iter().filter_map(|(name, group)| Some((name, group.health?)))
}

/// One of each sort that the level has the means for. Those with a target keep that of `now`.
fn conditions(now: &Condition, level: &Level) -> impl Iterator<Item = Condition> + use<> {
    let target = now.target().cloned().or_else(|| any_target(level));
    [
        target.clone().map(Condition::Cleared),
        target.map(Condition::Hit),
        Some(Condition::After(5.0)),
        Some(Condition::Every(5.0)),
        with_health(level)
            .next()
            .map(|(name, health)| Condition::HealthBelow(name.into(), health.div_ceil(2))),
        Some(Condition::BlocksLeft(5)),
        first(Namespace::PowerUps, level).map(Condition::Caught),
        first(Namespace::Zones, level).map(Condition::Entered),
        Some(Condition::LifeLost),
    ]
    .into_iter()
    .flatten()
}

fn phrase_of(condition: &Condition) -> &'static str {
    match condition {
        Condition::Hit(_) => "a hit lands on",
        Condition::Cleared(_) => "nothing is left of",
        Condition::After(_) => "the time reaches",
        Condition::Every(_) => "a timer ticks, every",
        Condition::HealthBelow(..) => "the health of",
        Condition::BlocksLeft(_) => "blocks left come to",
        Condition::Caught(_) => "the player catches",
        Condition::Entered(_) => "a ball enters",
        Condition::LifeLost => "a life is lost",
    }
}

pub(super) fn condition(words: &mut Words, condition: &mut Condition) {
    let (level, had_target) = (words.level, condition.target().is_some());
    let options = || conditions(condition, level).map(|one| (one.clone(), phrase_of(&one).into()));
    if let Some(new) = words.verb(phrase_of(condition), options) {
        words.aim_if(!had_target && new.target().is_some());
        *condition = new;
    }
    match condition {
        Condition::Hit(target) | Condition::Cleared(target) => words.target(target),
        Condition::After(seconds) => {
            words.number(seconds, Quantity::new(" s", 0.0..=60.0, limits::WAIT, 0.5))
        }
        Condition::Every(seconds) => words.number(seconds, Quantity::seconds(60.0)),
        Condition::HealthBelow(name, health) => {
            words.choose("group", name, || with_health(level).map(|(name, _)| name).collect());
            words.pick();
            words.ui.label("falls below");
            words.number(health, Quantity::new(" hits", 1.0..=100.0, limits::HEALTH, 1.0));
        }
        Condition::BlocksLeft(count) => {
            words.number(count, Quantity::new("", 0.0..=100.0, limits::BLOCK_COUNT, 1.0))
        }
        Condition::Caught(name) => {
            words.choose("power-up", name, || Namespace::PowerUps.names(level))
        }
        Condition::Entered(name) => {
            words.choose("zone", name, || Namespace::Zones.names(level));
            words.pick();
        }
        Condition::LifeLost => {}
    }
}

/// One of each sort that the level has the means for.
pub(super) fn actions(level: &Level) -> impl Iterator<Item = Action> + use<> {
    actions_on(any_target(level), level)
}

fn actions_on(target: Option<Target>, level: &Level) -> impl Iterator<Item = Action> + use<> {
    let (group, power_up) = (first(Namespace::Groups, level), first(Namespace::PowerUps, level));
    let on_blocks = [Action::Remove, Action::Destroy, Action::Place, Action::Toggle]
        .map(|make| target.clone().map(make));
    let on_groups =
        [Action::Start, Action::Stop, Action::Reverse].map(|make| group.clone().map(make));
    let others = [
        power_up.clone().map(Action::Give),
        power_up.zip(target).map(|(name, target)| Action::Drop(name, target)),
        Some(Action::Say("Well done".into())),
    ];
    on_blocks.into_iter().chain(on_groups).chain(others).flatten()
}

pub(super) fn verb_of(action: &Action) -> &'static str {
    match action {
        Action::Destroy(_) => "destroy",
        Action::Remove(_) => "remove",
        Action::Place(_) => "place",
        Action::Toggle(_) => "toggle",
        Action::Start(_) => "start",
        Action::Stop(_) => "stop",
        Action::Reverse(_) => "reverse",
        Action::Give(_) => "give",
        Action::Drop(..) => "drop",
        Action::Say(_) => "say",
    }
}

pub(super) fn action(words: &mut Words, action: &mut Action) {
    let (level, target) = (words.level, action.target().cloned());
    let options = || {
        actions_on(target.clone().or_else(|| any_target(level)), level)
            .map(|one| (one.clone(), verb_of(&one).into()))
    };
    if let Some(new) = words.verb(verb_of(action), options) {
        words.aim_if(target.is_none() && new.target().is_some());
        *action = new;
    }
    match action {
        Action::Destroy(target)
        | Action::Remove(target)
        | Action::Place(target)
        | Action::Toggle(target) => words.target(target),
        Action::Start(name) | Action::Stop(name) | Action::Reverse(name) => {
            words.choose("group", name, || Namespace::Groups.names(level));
            words.pick();
        }
        Action::Give(name) => words.choose("power-up", name, || Namespace::PowerUps.names(level)),
        Action::Drop(name, target) => {
            words.choose("power-up", name, || Namespace::PowerUps.names(level));
            words.ui.label("from");
            words.target(target);
        }
        Action::Say(text) => words.text(text),
    }
}
