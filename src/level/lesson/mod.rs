//! The Lab's lessons: `*.lesson.ron` files.

mod apparatus;
mod contrast;
mod file;
mod measure;

use serde::{Deserialize, Serialize};

pub(crate) use self::apparatus::{Item, ItemKind};
pub(crate) use self::contrast::Contrast;
pub(crate) use self::measure::{Control, Measure};
use super::file::version::Version;
use super::{Ball, Block, Floor, Kind, Level, Named, Point, Shape};

const MOST_STEPS: usize = 100;
pub(crate) const SECONDS: std::ops::RangeInclusive<f64> = 0.1..=120.0;
pub(crate) const MOST_BOUNCES: u32 = 1_000;
pub(crate) const MOST_COLUMNS: usize = 4;
pub(crate) const MOST_STOPS: usize = 12;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Lesson {
    /// As the file states it. Once it is checked, it is always the first.
    #[serde(default)]
    version: Version,
    pub title: String,
    pub aim: String,
    /// The youngest and the oldest that it suits.
    pub ages: Option<(u32, u32)>,
    /// The code of the language that it is written in, if that is known.
    pub language: String,
    pub audience: Audience,
    /// At least one.
    pub steps: Vec<LessonStep>,
}

impl Default for Lesson {
    fn default() -> Self {
        let [title, aim, language] = Default::default();
        Self {
            version: Version::FIRST,
            title,
            aim,
            ages: None,
            language,
            audience: Audience::Teacher,
            steps: vec![LessonStep::default()],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Audience {
    Teacher,
    /// It cannot be edited.
    Pupils,
    /// The same, and nothing is revealed.
    PupilsWithoutAnswers,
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
    /// The path goes on however long it takes, and `seconds` does not count. Light always does.
    pub to_last_bounce: bool,
    pub aids: Vec<Aid>,
    /// Shows the same shot again beside it, with this changed.
    pub compare: Option<Contrast>,
    /// With none, it sets the angle of incidence where there is just one.
    pub control: Option<Control>,
    /// The table's. With none they are the two angles.
    pub columns: Option<Vec<Measure>>,
    /// With neither of these, both are those of the step before.
    pub apparatus: Option<Vec<Item>>,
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
            to_last_bounce: false,
            aids: Vec::new(),
            compare: None,
            control: None,
            columns: None,
            apparatus: None,
            scene: None,
        }
    }
}

impl LessonStep {
    pub fn has_setup(&self) -> bool {
        self.scene.is_some() || self.apparatus.is_some()
    }

    pub fn columns(&self) -> &[Measure] {
        self.columns.as_deref().unwrap_or(&[Measure::Incidence, Measure::Reflection])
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
    /// The mirror-image construction. Light is traced back to its images.
    Unfold,
    Protractor,
    Ruler,
    /// A plot of how many objects are alive.
    Census,
    /// Hides the results, so that pupils take their own readings.
    HideNumbers,
    /// Leaves out the normals and the angles.
    HideAngles,
    /// A curved mirror's axis and foci.
    Foci,
    /// What the eye can see in the first plane mirror.
    FieldOfView,
    Magnifier,
    /// Sends a ball along each ray.
    AsBall,
}

/// All that is in a step's field.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Setup {
    pub scene: Level,
    pub apparatus: Vec<Item>,
}

impl Setup {
    pub fn has_light(&self) -> bool {
        self.apparatus.iter().any(|item| item.kind.is_source() || item.kind == ItemKind::Eye)
    }

    /// Of length: an optics bench is small, and a table for balls is large.
    pub fn unit(&self) -> &'static str {
        let is_optics =
            self.has_light() || (self.scene.balls.is_empty() && !self.apparatus.is_empty());
        if is_optics { "cm" } else { "m" }
    }

    pub fn first(&self, is_wanted: impl Fn(&ItemKind) -> bool) -> Option<&Item> {
        self.apparatus.iter().find(|item| is_wanted(&item.kind))
    }

    pub fn first_mut(&mut self, is_wanted: impl Fn(&ItemKind) -> bool) -> Option<&mut Item> {
        self.apparatus.iter_mut().find(|item| is_wanted(&item.kind))
    }
}

/// An empty field, with no rule that could make the angles unequal.
pub(crate) fn empty_bench() -> Level {
    let mut level = Level { paddle: None, kinds: Named::default(), ..Level::default() };
    (level.field.size, level.field.floor) = (Point::new(16.0, 10.0), Floor::Solid);
    (level.rules.clamp, level.rules.loop_guard) = (None, None);
    level.kinds.insert("mirror", Kind { breakable: false, ..Kind::default() });
    level
}

/// One wall and one ball.
pub(crate) fn plain_scene() -> Level {
    let mut level = empty_bench();
    level.field.size.y = 13.0;
    level.blocks.push(Block { shape: Shape::Rect(8.0, 0.5), ..Block::new("mirror", [8.0, 2.5]) });
    level.balls.push(Ball::new([3.5, 9.0], [3.0, -4.0]));
    level
}

impl Lesson {
    pub fn of_step(title: &str, step: LessonStep) -> Self {
        Self { title: title.into(), steps: vec![step], ..Self::default() }
    }

    pub fn of_scene(title: &str, scene: Level) -> Self {
        Self::of_step(title, LessonStep { scene: Some(scene), ..LessonStep::default() })
    }

    /// The step that sets up what this one shows.
    pub fn owner_of(&self, step: usize) -> Option<&LessonStep> {
        self.steps.iter().take(step + 1).rfind(|step| step.has_setup())
    }

    pub fn setup_of(&self, step: usize) -> Setup {
        let owner = self.owner_of(step);
        Setup {
            scene: owner
                .map_or_else(plain_scene, |owner| owner.scene.clone().unwrap_or_else(empty_bench)),
            apparatus: owner.and_then(|owner| owner.apparatus.clone()).unwrap_or_default(),
        }
    }

    pub fn is_full(&self) -> bool {
        self.steps.len() >= MOST_STEPS
    }

    /// A copy to hand out. Answers that are locked are not in it at all.
    pub fn for_audience(&self, audience: Audience) -> Self {
        let audience =
            if self.audience == Audience::PupilsWithoutAnswers { self.audience } else { audience };
        let mut copy = Self { audience, ..self.clone() };
        if audience == Audience::PupilsWithoutAnswers {
            copy.steps.iter_mut().for_each(|step| step.answer.clear());
        }
        copy
    }
}
