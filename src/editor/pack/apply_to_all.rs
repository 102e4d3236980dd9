//! Applying one level's settings to the other levels of its pack.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::sharing;
use crate::documents::Draft;
use crate::editor::definitions::{Definition, Sort, add_layers_from, lacking, unlike_fields};
use crate::level::shared::{self, Item};
use crate::level::{Layers, Level};
use crate::wording::{counted, listed};

/// What one level can give to all the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shared {
    Paddle,
    Matrix,
    Rules,
    Kinds,
    PowerUps,
}

impl Shared {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Paddle => "paddle",
            Self::Matrix => "layers",
            Self::Rules => "rules",
            Self::Kinds => "kinds",
            Self::PowerUps => "power-ups",
        }
    }

    /// The settings of `from` that some of `levels` do not have.
    pub(in crate::editor) fn proposals(self, from: &Level, levels: &[Arc<Level>]) -> Vec<Proposal> {
        self.settings(from).into_iter().filter_map(|one| Proposal::new(one, from, levels)).collect()
    }

    fn settings(self, level: &Level) -> Vec<Setting> {
        let defined =
            |sorts| Definition::all_in(level, sorts).into_iter().map(Setting::Defined).collect();
        match self {
            Self::Paddle => vec![Setting::Paddle],
            Self::Matrix => vec![Setting::Matrix, Setting::Debris],
            Self::Rules => vec![Setting::Rules, Setting::Ball],
            Self::Kinds => defined(&[Sort::Kind]),
            Self::PowerUps => defined(&[Sort::PowerUp, Sort::Table]),
        }
    }
}

/// The smallest part of a level that can be applied by itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Setting {
    Paddle,
    Matrix,
    Debris,
    Rules,
    Ball,
    Defined(Definition),
}

impl std::fmt::Display for Setting {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(match self {
            Self::Paddle => "the paddle",
            Self::Matrix => "the collision matrix",
            Self::Debris => "the debris",
            Self::Rules => "the rules",
            Self::Ball => "the ball",
            Self::Defined(definition) => return definition.fmt(formatter),
        })
    }
}

/// What applying a setting does to one level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Consequence {
    /// Holds the names of the fields that change.
    Overwrites(String),
    Adds,
    Removes,
}

impl Consequence {
    fn of_optional<T: serde::Serialize + PartialEq>(
        from: &Option<T>,
        to: &Option<T>,
    ) -> Option<Self> {
        match (from, to) {
            (Some(from), Some(to)) => unlike_fields(from, to).map(Self::Overwrites),
            (Some(_), None) => Some(Self::Adds),
            (None, Some(_)) => Some(Self::Removes),
            (None, None) => None,
        }
    }
}

impl Setting {
    fn item(&self) -> Item {
        Item::Setting(match self {
            Self::Paddle => shared::Setting::Paddle,
            Self::Matrix => shared::Setting::Layers,
            Self::Debris => shared::Setting::Debris,
            Self::Rules => shared::Setting::Rules,
            Self::Ball => shared::Setting::Ball,
            Self::Defined(definition) => return definition.item(),
        })
    }

    /// None if `to` already has the setting as it is.
    fn consequence(&self, from: &Level, to: &Level) -> Option<Consequence> {
        match self {
            Self::Paddle => Consequence::of_optional(&from.paddle, &to.paddle),
            Self::Debris => Consequence::of_optional(&from.debris, &to.debris),
            Self::Rules => unlike_fields(&from.rules, &to.rules).map(Consequence::Overwrites),
            Self::Ball => unlike_fields(&from.ball, &to.ball).map(Consequence::Overwrites),
            Self::Matrix => {
                let pairs = unlike_pairs(&from.layers, &to.layers);
                let is_known = |name: &str| to.layers.find(name).is_some();
                let known = pairs.iter().filter(|(a, b)| is_known(a) && is_known(b));
                let names: Vec<_> = known.map(|(a, b)| format!("{a}–{b}")).collect();
                if names.is_empty() {
                    (!from.layers.names().all(is_known)).then_some(Consequence::Adds)
                } else {
                    Some(Consequence::Overwrites(listed(&names)))
                }
            }
            Self::Defined(one) if one.is_in(to) => {
                one.differences(from, to).map(Consequence::Overwrites)
            }
            Self::Defined(_) => Some(Consequence::Adds),
        }
    }

    /// Replaces this setting alone. Returns what had to be added for its references to hold.
    fn apply(&self, from: &Level, to: &mut Level) -> Vec<Definition> {
        let mut added = Vec::new();
        match self {
            Self::Paddle => to.paddle.clone_from(&from.paddle),
            Self::Debris => to.debris = from.debris,
            Self::Rules => to.rules = from.rules,
            Self::Ball => to.ball.clone_from(&from.ball),
            Self::Matrix => {
                for name in &from.layers.custom {
                    if to.layers.find(name).is_none() {
                        to.layers.custom.push(name.clone());
                    }
                }
                for (a, b) in unlike_pairs(&from.layers, &to.layers) {
                    to.layers.set(a, b, from.layers.collides(a, b));
                }
            }
            Self::Defined(one) => {
                one.copy(from, to);
                added = lacking(one.references(from), from, to);
                added.iter().for_each(|one| one.copy(from, to));
            }
        }
        added.extend(add_layers_from(&from.layers, to));
        added
    }
}

/// The pairs of `from`'s layers that collide in just one of the two.
fn unlike_pairs<'a>(from: &'a Layers, to: &Layers) -> Vec<(&'a str, &'a str)> {
    let pairs =
        from.names().enumerate().flat_map(|(at, a)| from.names().skip(at).map(move |b| (a, b)));
    pairs.filter(|(a, b)| from.collides(a, b) != to.collides(a, b)).collect()
}

/// A setting that some other level does not have as this one does.
#[derive(Clone, Debug)]
pub(crate) struct Proposal {
    pub setting: Setting,
    /// Each consequence with the levels that it is for, counted from 1.
    pub consequences: Vec<(Consequence, Vec<usize>)>,
    /// What the setting refers to and some level lacks.
    pub brings: BTreeSet<Definition>,
    pub is_chosen: bool,
}

impl Proposal {
    fn new(setting: Setting, from: &Level, levels: &[Arc<Level>]) -> Option<Self> {
        let mut consequences: Vec<(Consequence, Vec<usize>)> = Vec::new();
        let mut brings = BTreeSet::new();
        for (level, number) in levels.iter().zip(1..) {
            let Some(consequence) = setting.consequence(from, level) else { continue };
            match consequences.iter_mut().find(|(known, _)| *known == consequence) {
                Some((_, numbers)) => numbers.push(number),
                None => consequences.push((consequence, vec![number])),
            }
            brings.extend(setting.apply(from, &mut Level::clone(level)));
        }
        (!consequences.is_empty()).then_some(Self {
            setting,
            consequences,
            brings,
            is_chosen: true,
        })
    }

    /// Gives every level the chosen settings of `from`, which a pack that shares then holds once.
    /// Says what changed, if anything did.
    pub(in crate::editor) fn apply_chosen(
        proposals: &[Self],
        from: &Level,
        draft: &mut Draft,
    ) -> Option<String> {
        let chosen = proposals.iter().filter(|proposal| proposal.is_chosen);
        let settings: Vec<&Setting> = chosen.map(|proposal| &proposal.setting).collect();
        let mut changed = 0;
        for level in &mut draft.levels {
            let differs = |setting: &&&Setting| setting.consequence(from, level).is_some();
            let needed: Vec<_> = settings.iter().filter(differs).collect();
            changed += usize::from(!needed.is_empty());
            needed.iter().for_each(|setting| _ = setting.apply(from, Arc::make_mut(level)));
        }
        for item in settings.iter().map(|setting| setting.item()) {
            sharing::share(draft, &item, from, |level| item.is_alike_in(level, from));
        }
        (changed > 0).then(|| {
            format!("Applied {} to {}", listed(&settings), counted(changed, "other level"))
        })
    }
}
