//! Questions about a level that the real simulation answers.

mod aiming;
mod ball_layers;
mod bot;
mod dead_triggers;
mod facets;
mod findings;
mod forecast;
mod offers;
mod optics;
mod overlaps;
mod player;
mod playtest;
mod problems;
mod reach;
mod rebound;
mod report;
mod response;
mod sealed;
#[cfg(test)]
mod tests;
mod top_speed;
mod trial;

pub(crate) use ball_layers::debris_affects_play;
pub(crate) use bot::{Bot, Skill};
pub(crate) use facets::{arch, facets_for, worst_miss};
pub(crate) use findings::{Evidence, Finding};
pub(crate) use forecast::{Arrival, Forecast};
pub(crate) use offers::offered_power_ups;
pub(crate) use optics::{Bench, EYE_RADIUS, Image, Light, face_line, field_of_view};
pub(crate) use player::Player;
pub(crate) use playtest::{Plan, Playtest, PlaytestWorker};
pub(crate) use problems::{Culprit, Problem, problem_search, problems, unsafe_speed};
pub(crate) use rebound::{Rebound, degrees_between};
pub(crate) use report::{HEAT_CELLS, Report, clock_time};
pub(crate) use response::{ResponseSample, paddle_response};
pub(crate) use trial::{Extent, Passage, Track, Trial};
