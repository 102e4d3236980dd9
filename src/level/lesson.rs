//! The Lab's lessons: `*.lesson.ron` files.

use serde::{Deserialize, Serialize};

use super::file::read::{self, Stored};
use super::file::version::{Version, Versioned};
use super::file::write::{Layout, ToRon, Writer, changed_fields, records};
use super::validate::{self, Fault, Within};
use super::{
    Ball, Block, Bounce, Clamp, Detection, Error, Floor, Kind, Level, Named, Point, Response, Shape,
};

const MOST_STEPS: usize = 100;
pub(crate) const SECONDS: std::ops::RangeInclusive<f64> = 0.1..=120.0;
pub(crate) const MOST_BOUNCES: u32 = 100;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Lesson {
    /// As the file states it. Once it is checked, it is always the first.
    #[serde(default)]
    version: Version,
    #[serde(default)]
    pub title: String,
    /// At least one.
    #[serde(default = "one_step")]
    pub steps: Vec<LessonStep>,
}

fn one_step() -> Vec<LessonStep> {
    vec![LessonStep::default()]
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "Step", expecting = "struct Step")]
pub(crate) struct LessonStep {
    pub text: String,
    pub question: String,
    /// Shown when it is asked for.
    pub answer: String,
    /// A path ends after this long, or at the bounce after this many.
    pub seconds: f64,
    pub bounces: u32,
    pub aids: Vec<Aid>,
    /// Shows the same shot again beside it, with this changed.
    pub compare: Option<Contrast>,
    /// With none, it is that of the step before.
    pub scene: Option<Level>,
}

impl Default for LessonStep {
    fn default() -> Self {
        let [text, question, answer] = Default::default();
        Self {
            text,
            question,
            answer,
            seconds: 10.0,
            bounces: 3,
            aids: Vec::new(),
            compare: None,
            scene: None,
        }
    }
}

/// Something that is drawn over a scene, or beside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Aid {
    /// Hides the path after the last bounce until it is revealed.
    Predict,
    /// The velocity's normal and tangential parts.
    Parts,
    Fan,
    /// The mirror-image construction.
    Unfold,
    Protractor,
    Ruler,
    /// A plot of how many objects are alive.
    Census,
}

/// One setting, turned the other way.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Contrast {
    Clamp,
    LoopGuard,
    BounceRule,
    Steering,
    Detection,
    SpeedCap,
    /// Turns the first block by this many degrees.
    Tilt(f64),
    /// The cell of the matrix for these two layers.
    Collision(String, String),
}

impl Contrast {
    pub fn apply(&self, level: &mut Level) {
        let rules = &mut level.rules;
        match self {
            Self::Clamp => rules.clamp = rules.clamp.xor(Some(Clamp::default())),
            Self::LoopGuard => rules.loop_guard = rules.loop_guard.xor(Some(2.0)),
            Self::BounceRule => {
                rules.bounce =
                    if rules.bounce == Bounce::Mirror { Bounce::Axis } else { Bounce::Mirror }
            }
            Self::Detection => {
                rules.detection = if rules.detection == Detection::Swept {
                    Detection::Discrete
                } else {
                    Detection::Swept
                }
            }
            Self::SpeedCap => rules.safe_speed.cap ^= true,
            Self::Steering => level.paddle.iter_mut().for_each(|paddle| {
                let steers = paddle.response != Response::Surface;
                paddle.response = if steers {
                    Response::Surface
                } else {
                    Response::Steer(Response::DEFAULT_STEER)
                };
            }),
            Self::Tilt(degrees) => {
                let first = level.blocks.iter().next().map(|(id, _)| id);
                let turn = |block: &mut Block| {
                    block.angle = crate::geometry::normalize_degrees(block.angle + degrees)
                };
                first.and_then(|id| level.blocks.get_mut(id)).map(turn);
            }
            Self::Collision(a, b) => {
                let meets = level.layers.collides(a, b);
                let can_meet = level
                    .layers
                    .find(a)
                    .zip(level.layers.find(b))
                    .is_some_and(|(a, b)| a.why_never_meets(b).is_none());
                level.layers.set(a, b, can_meet && !meets);
            }
        }
    }

    /// How the setting stands in `level`.
    pub fn describe(&self, level: &Level) -> String {
        let (rules, state) = (level.rules, |is_on: bool| if is_on { "on" } else { "off" });
        match self {
            Self::Clamp => format!("Clamp {}", state(rules.clamp.is_some())),
            Self::LoopGuard => format!("Loop guard {}", state(rules.loop_guard.is_some())),
            Self::SpeedCap => format!("Speed cap {}", state(rules.safe_speed.cap)),
            Self::BounceRule if rules.bounce == Bounce::Mirror => "True normals".into(),
            Self::BounceRule => "Arcade rule".into(),
            Self::Detection if rules.detection == Detection::Swept => "Swept".into(),
            Self::Detection => "Discrete".into(),
            Self::Steering => format!(
                "Steering {}",
                state(
                    level
                        .paddle
                        .as_ref()
                        .is_some_and(|paddle| paddle.response != Response::Surface)
                )
            ),
            Self::Tilt(_) => format!(
                "Tilt {:.1}°",
                level.blocks.values().next().map_or(0.0, |block| block.angle)
            ),
            Self::Collision(a, b) => format!("{a} × {b} {}", state(level.layers.collides(a, b))),
        }
    }
}

/// One mirror and one ball, with no rule that could make the angles unequal.
pub(crate) fn plain_scene() -> Level {
    let mut level = Level { paddle: None, kinds: Named::default(), ..Level::default() };
    (level.field.size, level.field.floor) = (Point::new(16.0, 13.0), Floor::Solid);
    (level.rules.clamp, level.rules.loop_guard) = (None, None);
    level.kinds.insert("mirror", Kind { breakable: false, ..Kind::default() });
    level.blocks.push(Block { shape: Shape::Rect(8.0, 0.5), ..Block::new("mirror", [8.0, 2.5]) });
    level.balls.push(Ball::new([3.5, 9.0], [3.0, -4.0]));
    level
}

impl Lesson {
    pub fn of_scene(title: &str, scene: Level) -> Self {
        let step = LessonStep { scene: Some(scene), ..LessonStep::default() };
        Self { version: Version::FIRST, title: title.into(), steps: vec![step] }
    }

    pub fn from_ron(text: &str) -> Result<Self, Error> {
        read::from_ron::<Self>(text)
    }

    #[cfg(test)]
    pub fn to_ron(&self) -> String {
        super::file::write::to_ron(self)
    }

    pub fn scene_of(&self, step: usize) -> Level {
        self.steps
            .iter()
            .take(step + 1)
            .rev()
            .find_map(|step| step.scene.clone())
            .unwrap_or_else(plain_scene)
    }

    pub fn is_full(&self) -> bool {
        self.steps.len() >= MOST_STEPS
    }
}

impl Versioned for Lesson {
    fn fits_version_1(&self) -> Result<(), Fault> {
        let fits = |step: &LessonStep| {
            step.scene.iter().try_for_each(Level::fits_version_1).within("scene")
        };
        validate::each(&self.steps, fits).within("steps")
    }
}

impl Stored for Lesson {
    type Checked = Self;
    const TAG: &'static str = "Lesson";

    fn check(self) -> Result<Self, Fault> {
        self.version.require_for(&self)?;
        validate::count(self.steps.len(), 1..=MOST_STEPS, "steps").within("steps")?;
        let step = |step: &LessonStep| {
            validate::number(step.seconds, SECONDS).within("seconds")?;
            validate::number(step.bounces, 1.0..=MOST_BOUNCES.into()).within("bounces")?;
            match step.compare {
                Some(Contrast::Tilt(degrees)) => {
                    validate::number(degrees, -180.0..=180.0).within("compare")
                }
                _ => Ok(()),
            }
        };
        validate::each(&self.steps, step)
            .within("steps")
            .map(|()| Self { version: Version::FIRST, ..self })
    }
}

records! {
    Lines LessonStep: text, question, answer, seconds, bounces, aids, compare, scene;
}

impl ToRon for Aid {
    fn write(&self, out: &mut Writer) {
        out.variant(self);
    }
}

impl ToRon for Contrast {
    fn write(&self, out: &mut Writer) {
        out.variant(self);
    }
}

impl ToRon for Lesson {
    fn write(&self, out: &mut Writer) {
        out.file("Lesson", Version::of(self), |out| {
            out.field("title", &self.title);
            out.field("steps", &self.steps);
        });
    }
}
