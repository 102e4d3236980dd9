//! All that the program knows of each effect, apart from how it plays.

use serde::{Deserialize, Serialize};

use super::validate::Checked;
use super::{Blast, Level, Namespace, Parameter, Scale, Slot, limits};

/// One thing that a power-up does, at once or for as long as it lasts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub enum Effect {
    /// Lasting: multiplies every ball's radius.
    BallSize(f64),
    /// Lasting: multiplies every ball's speed.
    BallSpeed(f64),
    /// Lasting: moves ordinary balls to the layer of this name.
    BallLayer(String),
    /// Lasting: a ball deals this many hits at once, and flies on through what it destroys.
    Piercing(u32),
    /// Lasting: multiplies the paddle's width.
    PaddleWidth(f64),
    /// Lasting: the paddle holds a ball until it is launched, or for this many seconds.
    Sticky(f64),
    /// Lasting: the paddle fires a shot from each tip.
    #[non_exhaustive]
    Laser {
        /// The least time between volleys, in seconds.
        #[serde(default = "default_interval")]
        interval: f64,
        /// Of a shot, in units a second.
        #[serde(default = "default_shot_speed")]
        speed: f64,
    },
    /// Lasting: closes the floor at this height.
    FloorShield(f64),
    /// Lasting: every ball flies at this speed, in units a second.
    FixedSpeed(f64),
    /// Lasting: multiplies the paddle's top speed. 0 freezes it.
    PaddleSpeed(f64),
    /// Lasting: once the paddle has been still for this many seconds, it is gone until it moves.
    PaddleFades(f64),
    /// Lasting: a block that a ball hits is destroyed as if by this blast, and sets it off.
    ExplosiveBall(Blast),
    /// Lasting: this share of the balls' hits do no damage.
    WeakBall(f64),
    /// Lasting: balls leave every block in a random direction.
    Scatter,
    /// Lasting: the blocks cannot be seen.
    Darkness,
    /// Lasting: falling pickups drift toward the paddle.
    #[non_exhaustive]
    Magnet {
        /// Whether it draws the harmful ones, or the others.
        #[serde(default)]
        harmful: bool,
        /// Sideways, in units a second.
        #[serde(default = "default_pull")]
        speed: f64,
    },
    /// Lasting: blocks that would drop nothing drop the power-up of this name.
    DefaultDrop(String),
    /// Puts this many ordinary balls on the paddle.
    ExtraBall(u32),
    /// Adds this many balls whose loss costs nothing.
    GhostBall(u32),
    /// Turns each ordinary ball into this many.
    MultiBall(u32),
    /// Adds this many lives.
    ExtraLife(u32),
    /// Adds this to the score.
    Points(i64),
    /// Takes every ordinary ball, and so a life.
    LoseLife,
    /// Wins the level, unless it is a sandbox.
    Win,
    /// Gives a power-up drawn from the table of this name.
    Draw(String),
    /// Catches every falling pickup that is not harmful, this many times each.
    CatchAll(u32),
    /// Removes every falling pickup that is harmful.
    ClearHarmful,
    /// Ends every running power-up.
    EndEffects,
    /// Adds this many seconds to every running power-up.
    AddTime(f64),
    /// Shows every hidden block. That counts as a hit on it, unless it would be its last.
    Reveal,
    /// Turns every block of one kind into a whole block of another.
    #[non_exhaustive]
    ChangeKind {
        /// The name of the kind that changes.
        from: String,
        /// The name of the kind that it becomes.
        to: String,
    },
    /// Every block that an exploding one's blast would reach becomes its kind.
    SpreadBlasts,
    /// Only raises an event with this name, for the host game.
    Custom(String),
}

/// A pattern for the effects that act while their power-up runs. `Custom` is in neither pattern.
macro_rules! lasting_effect {
    () => {
        Effect::BallSize(_)
            | Effect::BallSpeed(_)
            | Effect::BallLayer(_)
            | Effect::Piercing(_)
            | Effect::PaddleWidth(_)
            | Effect::Sticky(_)
            | Effect::Laser { .. }
            | Effect::FloorShield(_)
            | Effect::FixedSpeed(_)
            | Effect::PaddleSpeed(_)
            | Effect::PaddleFades(_)
            | Effect::ExplosiveBall(_)
            | Effect::WeakBall(_)
            | Effect::Scatter
            | Effect::Darkness
            | Effect::Magnet { .. }
            | Effect::DefaultDrop(_)
    };
}

/// A pattern for the effects that act once, when their power-up is caught.
macro_rules! instant_effect {
    () => {
        Effect::ExtraBall(_)
            | Effect::GhostBall(_)
            | Effect::MultiBall(_)
            | Effect::ExtraLife(_)
            | Effect::Points(_)
            | Effect::LoseLife
            | Effect::Win
            | Effect::Draw(_)
            | Effect::CatchAll(_)
            | Effect::ClearHarmful
            | Effect::EndEffects
            | Effect::AddTime(_)
            | Effect::Reveal
            | Effect::ChangeKind { .. }
            | Effect::SpreadBlasts
    };
}

pub(crate) use {instant_effect, lasting_effect};

impl Effect {
    /// A [`Laser`](Self::Laser) with `interval` seconds between volleys, whose shots fly at `speed`.
    pub fn laser(interval: f64, speed: f64) -> Self {
        Self::Laser { interval, speed }
    }

    /// A [`Magnet`](Self::Magnet) that draws the `harmful` pickups, or the others, at `speed`.
    pub fn magnet(harmful: bool, speed: f64) -> Self {
        Self::Magnet { harmful, speed }
    }

    /// A [`ChangeKind`](Self::ChangeKind) between the kinds of these names.
    pub fn change_kind(from: impl Into<String>, to: impl Into<String>) -> Self {
        Self::ChangeKind { from: from.into(), to: to.into() }
    }

    pub(crate) fn default_laser() -> Self {
        Self::laser(default_interval(), default_shot_speed())
    }

    pub(crate) fn default_magnet(harmful: bool) -> Self {
        Self::magnet(harmful, default_pull())
    }

    /// Whether it runs for the power-up's duration. A host may want that of a custom one too.
    pub(crate) fn lasts(&self) -> bool {
        match self {
            lasting_effect!() | Self::Custom(_) => true,
            instant_effect!() => false,
        }
    }
}

/// Whether an effect lets balls or shots get to, or destroy, blocks that they otherwise could not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Reach {
    Same,
    Wider,
}

/// Makes exhaustive matches and a list from the same rows, so that the list can miss no effect.
macro_rules! catalogue {
    (|$level:ident| $($variant:ident => ($name:literal, $reach:ident, $example:expr),)*) => {
        impl Effect {
            /// What the editor calls it.
            pub(crate) fn name(&self) -> &'static str {
                match self { $(Self::$variant { .. } => $name,)* }
            }

            /// Whether it can open a block that would be sealed without it.
            pub(crate) fn widens_reach(&self) -> bool {
                Reach::Wider == match self { $(Self::$variant { .. } => Reach::$reach,)* }
            }

            /// One of each effect that the level can have, as it is when it is added.
            pub(crate) fn catalogue(level: &Level) -> impl Iterator<Item = Self> {
                let examples: &[fn(&Level) -> Option<Self>] =
                    &[$(|#[allow(unused_variables)] $level| Some($example),)*];
                examples.iter().filter_map(move |example| example(level))
            }
        }
    };
}

// In the order of the editor's menu: the name, the reach, and the effect as it is added.
catalogue! { |level|
    BallSize => ("Ball size", Wider, Self::BallSize(2.0)),
    GhostBall => ("Ghost ball", Wider, Self::GhostBall(1)),
    MultiBall => ("Multi-ball", Same, Self::MultiBall(3)),
    PaddleWidth => ("Paddle width", Same, Self::PaddleWidth(1.5)),
    Laser => ("Laser", Wider, Self::default_laser()),
    Sticky => ("Sticky paddle", Same, Self::Sticky(3.0)),
    BallSpeed => ("Ball speed", Same, Self::BallSpeed(0.7)),
    Piercing => ("Piercing ball", Wider, Self::Piercing(3)),
    FloorShield => ("Floor shield", Same, Self::FloorShield(0.0)),
    ExtraLife => ("Extra life", Same, Self::ExtraLife(1)),
    Points => ("Points", Same, Self::Points(500)),
    BallLayer => ("Ball layer", Wider, Self::BallLayer("ghost".into())),
    Custom => ("Custom", Same, Self::Custom("my effect".into())),
    ExtraBall => ("Extra ball", Same, Self::ExtraBall(1)),
    FixedSpeed => ("Fixed ball speed", Same, Self::FixedSpeed(20.0)),
    ExplosiveBall => ("Explosive ball", Wider, Self::ExplosiveBall(Blast::default())),
    WeakBall => ("Weak ball", Same, Self::WeakBall(0.4)),
    Scatter => ("Random rebounds", Same, Self::Scatter),
    PaddleSpeed => ("Paddle speed", Same, Self::PaddleSpeed(0.5)),
    PaddleFades => ("Fading paddle", Same, Self::PaddleFades(0.2)),
    Darkness => ("Darkness", Same, Self::Darkness),
    Magnet => ("Magnet", Same, Self::default_magnet(false)),
    CatchAll => ("Catch all pickups", Same, Self::CatchAll(1)),
    ClearHarmful => ("Clear harmful pickups", Same, Self::ClearHarmful),
    AddTime => ("More time", Same, Self::AddTime(5.0)),
    EndEffects => ("End all effects", Same, Self::EndEffects),
    Reveal => ("Show hidden blocks", Same, Self::Reveal),
    SpreadBlasts => ("Spread explosives", Wider, Self::SpreadBlasts),
    LoseLife => ("Lose a life", Same, Self::LoseLife),
    Win => ("Win the level", Same, Self::Win),
    DefaultDrop => ("Every block drops", Same,
        Self::DefaultDrop(level.power_ups.names().next()?.into())),
    Draw => ("Random power-up", Same, Self::Draw(level.tables.names().next()?.into())),
    ChangeKind => ("Change a kind", Wider,
        Self::change_kind(level.kinds.names().last()?, level.kinds.names().next()?)),
}

impl Effect {
    /// The values that it holds, in the order of its form.
    pub(crate) fn parameters(&mut self) -> Vec<Parameter<'_>> {
        use Slot::{Choice, Count, Name, Points, Real, Text};
        let only = match self {
            Self::BallSize(factor) => {
                Real(factor, Scale::FACTOR).labelled("Size", "Multiplies every ball's radius")
            }
            Self::BallSpeed(factor) => {
                Real(factor, Scale::FACTOR).labelled("Speed", "Multiplies every ball's speed")
            }
            Self::BallLayer(name) => Name(name, Namespace::Layers)
                .labelled("Moves to", "The layer that ordinary balls are on meanwhile"),
            Self::Piercing(hits) => Count(hits, Scale::count(10.0, limits::HITS))
                .labelled("Hits dealt", "At once. The ball flies on through what it destroys"),
            Self::PaddleWidth(factor) => {
                Real(factor, Scale::FACTOR).labelled("Width", "Multiplies the paddle's width")
            }
            Self::Sticky(seconds) => Real(seconds, Scale::seconds(10.0))
                .labelled("Holds for", "The longest that the paddle keeps a ball"),
            Self::Laser { interval, speed } => {
                return vec![
                    Real(interval, Scale::SHORT_TIME)
                        .labelled("Interval", "The least time between volleys")
                        .in_field("interval"),
                    Real(speed, Scale::speed(80.0))
                        .labelled("Shot speed", "How fast shots fly")
                        .in_field("speed"),
                ];
            }
            Self::FloorShield(height) => {
                Real(height, Scale::new(" u", 0.0..=5.0, limits::SHIELD_HEIGHT, 0.05))
                    .labelled("Height", "Where the floor is closed")
            }
            Self::FixedSpeed(speed) => Real(speed, Scale::speed(40.0))
                .labelled("Speed", "Every ball flies this fast meanwhile"),
            Self::PaddleSpeed(factor) => {
                Real(factor, Scale::new("×", 0.0..=2.0, limits::PADDLE_SPEED_FACTOR, 0.05))
                    .labelled("Top speed", "Multiplies the paddle's top speed. 0 freezes it")
            }
            Self::PaddleFades(seconds) => Real(seconds, Scale::SHORT_TIME).labelled(
                "Fades after",
                "Once it has been still this long, it is gone until it moves",
            ),
            // A blast's form has labels of its own.
            Self::ExplosiveBall(blast) => Slot::Blast(blast).labelled("blast", ""),
            Self::WeakBall(share) => Real(share, Scale::SHARE)
                .labelled("Hits that fail", "The share of hits that do no damage"),
            Self::Magnet { harmful, speed } => {
                return vec![
                    Choice(harmful, ["Helpful pickups", "Harmful pickups"])
                        .labelled("Draws", "Which pickups drift toward the paddle")
                        .in_field("harmful"),
                    Real(speed, Scale::speed(20.0))
                        .labelled("Pull", "How fast they drift")
                        .in_field("speed"),
                ];
            }
            Self::DefaultDrop(name) => Name(name, Namespace::PowerUps)
                .labelled("Power-up", "Dropped by blocks that would drop nothing"),
            Self::ExtraBall(balls) => Count(balls, Scale::count(5.0, limits::EFFECT_COUNT))
                .labelled("Balls", "Ordinary balls, which wait on the paddle"),
            Self::GhostBall(balls) => Count(balls, Scale::count(10.0, limits::GHOST_BALLS))
                .labelled("Ghosts", "Pink balls whose loss costs nothing"),
            Self::MultiBall(balls) => Count(balls, Scale::count(12.0, limits::MULTI_BALLS))
                .labelled("Splits into", "Each ordinary ball becomes this many"),
            Self::ExtraLife(lives) => {
                Count(lives, Scale::count(5.0, limits::LIVES)).labelled("Lives", "Added at once")
            }
            Self::Points(points) => Points(points).labelled("Score", "Added at once"),
            Self::Draw(name) => Name(name, Namespace::Tables)
                .labelled("From the table", "The power-up is drawn from it at each catch"),
            Self::CatchAll(times) => Count(times, Scale::count(4.0, limits::EFFECT_COUNT))
                .labelled(
                    "Times each",
                    "Every falling pickup that is not harmful is caught this many times",
                ),
            Self::AddTime(seconds) => Real(seconds, Scale::seconds(30.0))
                .labelled("Adds", "To every power-up that is running"),
            Self::ChangeKind { from, to } => {
                return vec![
                    Name(from, Namespace::Kinds)
                        .labelled("Every", "The kind that changes")
                        .in_field("from"),
                    Name(to, Namespace::Kinds)
                        .labelled("Becomes", "The kind that it becomes")
                        .in_field("to"),
                ];
            }
            Self::Custom(name) => Text(name).labelled(
                "Event name",
                "Carom only raises an event with this name, for your game to act on",
            ),
            Self::Scatter
            | Self::Darkness
            | Self::LoseLife
            | Self::Win
            | Self::ClearHarmful
            | Self::EndEffects
            | Self::Reveal
            | Self::SpreadBlasts => return Vec::new(),
        };
        vec![only]
    }

    /// The kinds, power-ups, tables and layers that it names.
    pub(crate) fn names_mut(&mut self) -> impl Iterator<Item = (Namespace, &mut String)> {
        self.parameters().into_iter().filter_map(Parameter::into_name)
    }

    pub(super) fn check(&self, level: &Level) -> Checked {
        self.clone().parameters().into_iter().try_for_each(|parameter| parameter.check(level))
    }

    /// What it does, in a player's words, unless the player feels nothing of it.
    pub(crate) fn in_words(&self, level: &Level) -> Option<String> {
        let either = |is_more: bool, more: &'static str, less: &'static str| {
            if is_more { more } else { less }
        };
        let plain = match self {
            // A custom effect is the host game's. One at its least strength only cancels another.
            Self::Custom(_) | Self::WeakBall(0.0) => return None,
            Self::Magnet { speed, .. } if speed <= limits::SPEED.start() => return None,
            Self::BallSize(factor) => either(*factor >= 1.0, "a bigger ball", "a smaller ball"),
            Self::BallSpeed(factor) => either(*factor >= 1.0, "a faster ball", "a slower ball"),
            Self::FixedSpeed(speed) => {
                either(*speed >= level.ball.speed, "a steady, fast ball", "a steady, slow ball")
            }
            Self::PaddleWidth(factor) => {
                either(*factor >= 1.0, "a wider paddle", "a narrower paddle")
            }
            Self::PaddleSpeed(0.0) => "a frozen paddle",
            Self::PaddleSpeed(factor) => {
                either(*factor >= 1.0, "a faster paddle", "a slower paddle")
            }
            Self::BallLayer(_) => "changes what stops the ball",
            Self::Piercing(_) => "the ball cuts through blocks",
            Self::Sticky(_) => "the paddle holds the ball",
            Self::Laser { .. } => "click to fire",
            Self::FloorShield(_) => "closes the floor",
            Self::PaddleFades(_) => "a still paddle vanishes",
            Self::ExplosiveBall(_) => "every hit explodes",
            Self::WeakBall(_) => "some hits do nothing",
            Self::Scatter => "random rebounds",
            Self::Darkness => "hides the blocks",
            Self::Magnet { harmful, .. } => {
                either(*harmful, "draws harmful pickups", "draws good pickups")
            }
            Self::DefaultDrop(name) => return Some(format!("plain blocks drop “{name}”")),
            Self::ExtraBall(1) => "one more ball",
            Self::ExtraBall(count) => return Some(format!("{count} more balls")),
            Self::GhostBall(1) => "a ball that costs nothing to lose",
            Self::GhostBall(count) => {
                return Some(format!("{count} balls that cost nothing to lose"));
            }
            Self::MultiBall(count) => return Some(format!("splits each ball into {count}")),
            Self::ExtraLife(1) => "one more life",
            Self::ExtraLife(count) => return Some(format!("{count} more lives")),
            Self::Points(points) => return Some(format!("{points:+} points")),
            Self::LoseLife => "costs a life",
            Self::Win => "wins the level",
            Self::Draw(_) => "a random power-up",
            Self::CatchAll(_) => "catches good pickups",
            Self::ClearHarmful => "clears harmful pickups",
            Self::EndEffects => "ends every power-up",
            Self::AddTime(seconds) => return Some(format!("adds {seconds} s to every power-up")),
            Self::Reveal => "shows hidden blocks",
            Self::ChangeKind { .. } => "changes some blocks",
            Self::SpreadBlasts => "more blocks become explosive",
        };
        Some(plain.into())
    }
}

fn default_pull() -> f64 {
    6.0
}

fn default_interval() -> f64 {
    0.4
}

fn default_shot_speed() -> f64 {
    30.0
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_effect_is_offered_once_and_is_valid_as_it_is_added() {
        let text = r#"Level(version: 1, power_ups: {"a": ()}, tables: {"b": ()})"#;
        let level = Level::from_ron(text).unwrap();
        let mut names = HashSet::new();
        for effect in Effect::catalogue(&level) {
            assert!(effect.check(&level).is_ok() && names.insert(effect.name()), "{effect:?}");
        }
        let without_names = Effect::catalogue(&Level::default()).count();
        assert_eq!(without_names + 2, names.len(), "two effects name a power-up or a table");
    }
}
