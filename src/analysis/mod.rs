//! Questions about a level that the real simulation answers.

mod facets;
mod forecast;
mod player;
mod problems;
mod response;

pub(crate) use facets::{arch, facets_for, worst_miss};
pub(crate) use forecast::Forecast;
pub(crate) use player::Player;
pub(crate) use problems::{Culprit, Problem, problems, unsafe_speed};
pub(crate) use response::{ResponseSample, paddle_response};
