use crate::analysis::{Bench, Extent, Light, Rebound, Track, Trial};
use crate::geometry::normalize_degrees;
use crate::level::lesson::{Aid, Contrast, ItemKind, LessonStep, Setup};
use crate::level::{Bounce, Detection, Response};
use crate::sim::{Surface, World};
use crate::words::Words;

/// One of the trials that are shown side by side.
pub(crate) struct Side {
    pub bench: Bench,
    pub trial: Trial,
    pub light: Light,
    pub(super) fan: Vec<Track>,
    /// The trial's world, played as far as the Lab's time.
    pub(super) world: World,
}

impl Side {
    pub(super) fn new(setup: &Setup, step: &LessonStep) -> Self {
        let is_untimed = step.to_last_bounce || setup.has_light();
        let extent = Extent {
            seconds: if is_untimed { f64::INFINITY } else { step.seconds },
            bounces: step.bounces,
        };
        let bench = Bench::new(setup);
        let (trial, light) = bench.play(extent, step.aids.contains(&Aid::AsBall));
        let fan =
            if step.aids.contains(&Aid::Fan) { bench.fan(&trial, extent) } else { Vec::new() };
        Self { world: trial.start.clone(), bench, trial, light, fan }
    }

    /// The first path's first bounce, unless that is off the frame.
    pub fn first_hit(&self) -> Option<&Rebound> {
        self.trial
            .rebounds_of(self.trial.tracks.first()?)
            .next()
            .filter(|rebound| rebound.with != Surface::Wall)
    }

    /// How the setting that is compared stands on this side.
    pub fn caption(&self, contrast: &Contrast, words: &Words) -> String {
        let Setup { scene, .. } = &self.bench.setup;
        let switch = |name: String, is_on: bool| {
            words.with(if is_on { "switched-on" } else { "switched-off" }, &[("name", name.into())])
        };
        match contrast {
            Contrast::Clamp => switch(words.get("clamp"), scene.rules.clamp.is_some()),
            Contrast::LoopGuard => {
                switch(words.get("rule-loop-guard"), scene.rules.loop_guard.is_some())
            }
            Contrast::SpeedCap => switch(words.get("speed-limit"), scene.rules.safe_speed.cap),
            Contrast::Steering => switch(
                words.get("steering"),
                scene.paddle.as_ref().is_some_and(|paddle| paddle.response != Response::Surface),
            ),
            Contrast::Collision(a, b) => switch(format!("{a} × {b}"), scene.layers.collides(a, b)),
            Contrast::BounceRule => words.get(if scene.rules.bounce == Bounce::Mirror {
                "true-normals"
            } else {
                "rule-arcade-rule"
            }),
            Contrast::Detection => words.get(if scene.rules.detection == Detection::Swept {
                "swept"
            } else {
                "stepped"
            }),
            Contrast::Tilt(_) => words.with(
                "tilted-by",
                &[("angle", words.degrees(tilt_of(&self.bench.setup).unwrap_or(0.0)).into())],
            ),
        }
    }
}

/// Of the first mirror, or else of the first block.
pub(super) fn tilt_of(setup: &Setup) -> Option<f64> {
    let block = || setup.scene.blocks.values().next().map(|block| block.angle);
    setup.first(ItemKind::is_mirror).map(|mirror| mirror.angle).or_else(block)
}

pub(super) fn contrasted(setup: &Setup, contrast: &Contrast) -> Setup {
    let mut other = setup.clone();
    match (contrast, other.first_mut(ItemKind::is_mirror)) {
        (Contrast::Tilt(degrees), Some(mirror)) => {
            mirror.angle = normalize_degrees(mirror.angle + degrees)
        }
        (_, _) => contrast.apply(&mut other.scene),
    }
    other
}
