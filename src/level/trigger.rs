use serde::{Deserialize, Serialize};

use super::file::write::{Layout, ToRon, Writer};
use super::validate::{self, Checked, Within};
use super::{Block, Level, Namespace, limits};

/// Something that the level does when something has happened. Triggers act at the end of a step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Trigger {
    /// What sets it off.
    pub when: Condition,
    /// What it does, in order.
    #[serde(default)]
    pub then: Vec<Action>,
    /// The most times that it fires. With none, it fires whenever its condition comes true.
    #[serde(default)]
    pub times: Option<u32>,
}

/// The blocks that a trigger watches or acts on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Target {
    /// Those that have this name.
    Named(String),
    /// Those of the kind of this name.
    Kind(String),
    /// Those in the group of this name, and in the groups inside it.
    Group(String),
}

/// What sets a [`Trigger`] off.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Condition {
    /// A ball, a shot or a blast has hit one of these blocks, breakable or not.
    Hit(Target),
    /// The last of these blocks has gone, however it went.
    Cleared(Target),
    /// A ball has been in flight for this many seconds.
    After(f64),
    /// A ball has been in flight for another this many seconds.
    Every(f64),
    /// The health of the group of this name has fallen below this.
    HealthBelow(String, u32),
    /// The blocks that are needed to win have come down to this many.
    BlocksLeft(u32),
    /// The power-up of this name has been caught.
    Caught(String),
    /// A ball has entered the zone of this name.
    Entered(String),
    /// A life has been lost.
    LifeLost,
}

/// What a [`Trigger`] does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Action {
    /// Destroys these blocks, with points, drops and debris.
    Destroy(Target),
    /// Takes these blocks away, with none of those.
    Remove(Target),
    /// Brings these blocks in, or back, whole.
    Place(Target),
    /// Removes these blocks if any of them stands, and places them if none does.
    Toggle(Target),
    /// Sets the group of this name moving.
    Start(String),
    /// Stops it where it is.
    Stop(String),
    /// Sends it back the way it came.
    Reverse(String),
    /// Gives the player the power-up of this name.
    Give(String),
    /// Lets its pickup fall from each of these blocks, or from the middle of a group.
    Drop(String, Target),
    /// Shows the player this text.
    Say(String),
}

/// A name in a trigger, with the list that it is from.
pub(crate) type Reference<'a> = (Namespace, &'a mut String);

impl Target {
    pub(crate) fn holds(&self, block: &Block, level: &Level) -> bool {
        match self {
            Self::Named(name) => block.name.as_ref() == Some(name),
            Self::Kind(name) => block.kind == *name,
            Self::Group(name) => level.is_within(block.group.as_deref(), name),
        }
    }

    fn name_mut(&mut self) -> Reference<'_> {
        match self {
            Self::Named(name) => (Namespace::Blocks, name),
            Self::Kind(name) => (Namespace::Kinds, name),
            Self::Group(name) => (Namespace::Groups, name),
        }
    }
}

impl Condition {
    pub(crate) fn target(&self) -> Option<&Target> {
        if let Self::Hit(target) | Self::Cleared(target) = self { Some(target) } else { None }
    }

    pub(crate) fn is_timed(&self) -> bool {
        matches!(self, Self::After(_) | Self::Every(_))
    }

    pub(crate) fn name_mut(&mut self) -> Option<Reference<'_>> {
        match self {
            Self::Hit(target) | Self::Cleared(target) => Some(target.name_mut()),
            Self::HealthBelow(name, _) => Some((Namespace::Groups, name)),
            Self::Caught(name) => Some((Namespace::PowerUps, name)),
            Self::Entered(name) => Some((Namespace::Zones, name)),
            Self::After(_) | Self::Every(_) | Self::BlocksLeft(_) | Self::LifeLost => None,
        }
    }

    pub(crate) fn check(&self, names: &validate::Names) -> Checked {
        self.clone().name_mut().into_iter().try_for_each(|name| names.check(name))?;
        match self {
            Self::After(seconds) => validate::number(*seconds, limits::WAIT),
            Self::Every(seconds) => validate::number(*seconds, limits::SECONDS),
            Self::HealthBelow(name, health) => {
                let group = names.level.groups.get(name);
                validate::require(group.is_some_and(|group| group.health.is_some()), || {
                    format!("the group `{name}` has no health")
                })?;
                validate::number(*health, limits::HEALTH)
            }
            Self::BlocksLeft(count) => validate::number(*count, limits::BLOCK_COUNT),
            Self::Hit(_)
            | Self::Cleared(_)
            | Self::Caught(_)
            | Self::Entered(_)
            | Self::LifeLost => Ok(()),
        }
    }
}

impl Action {
    pub(crate) fn target(&self) -> Option<&Target> {
        match self {
            Self::Destroy(target)
            | Self::Remove(target)
            | Self::Place(target)
            | Self::Toggle(target)
            | Self::Drop(_, target) => Some(target),
            Self::Start(_) | Self::Stop(_) | Self::Reverse(_) | Self::Give(_) | Self::Say(_) => {
                None
            }
        }
    }

    /// The blocks that it can bring in.
    pub(crate) fn places(&self) -> Option<&Target> {
        if let Self::Place(target) | Self::Toggle(target) = self { Some(target) } else { None }
    }

    /// The blocks that it can take away.
    pub(crate) fn takes(&self) -> Option<&Target> {
        if let Self::Destroy(target) | Self::Remove(target) | Self::Toggle(target) = self {
            Some(target)
        } else {
            None
        }
    }

    /// The power-up that it can lead to.
    pub(crate) fn power_up(&self) -> Option<&str> {
        if let Self::Give(name) | Self::Drop(name, _) = self { Some(name) } else { None }
    }

    pub(crate) fn names_mut(&mut self) -> Vec<Reference<'_>> {
        match self {
            Self::Destroy(target)
            | Self::Remove(target)
            | Self::Place(target)
            | Self::Toggle(target) => {
                vec![target.name_mut()]
            }
            Self::Start(name) | Self::Stop(name) | Self::Reverse(name) => {
                vec![(Namespace::Groups, name)]
            }
            Self::Give(name) => vec![(Namespace::PowerUps, name)],
            Self::Drop(name, target) => vec![(Namespace::PowerUps, name), target.name_mut()],
            Self::Say(_) => Vec::new(),
        }
    }

    pub(crate) fn check(&self, names: &validate::Names) -> Checked {
        if let Self::Say(text) = self {
            validate::count(text.chars().count(), 0..=limits::MESSAGE, "characters")?;
        }
        self.clone().names_mut().into_iter().try_for_each(|name| names.check(name))
    }
}

impl Trigger {
    /// One that fires whenever `when` comes true.
    pub fn new(when: Condition, then: Vec<Action>) -> Self {
        Self { when, then, times: None }
    }

    pub(crate) fn names_mut(&mut self) -> impl Iterator<Item = Reference<'_>> {
        self.when.name_mut().into_iter().chain(self.then.iter_mut().flat_map(Action::names_mut))
    }

    pub(super) fn check(&self, names: &validate::Names) -> Checked {
        self.when.check(names).within("when")?;
        validate::count(self.then.len(), 0..=limits::ACTIONS, "actions").within("then")?;
        validate::each(&self.then, |action| action.check(names)).within("then")?;
        validate::optional(self.times.map(f64::from), limits::TIMES).within("times")
    }
}

impl ToRon for Trigger {
    fn write(&self, out: &mut Writer) {
        out.group(["(", ")"], Layout::OneLine, |out| {
            out.field("when", &self.when);
            out.field("then", &self.then);
            self.times.iter().for_each(|_| out.field("times", &self.times));
        });
    }
}
