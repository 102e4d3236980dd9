use super::{PICKUP_RADIUS, Pickups};
use crate::level::{Level, Point, PowerUp};
use crate::sim::common::Clock;

/// A falling pickup.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PickupState<'a> {
    /// The power-up's name.
    pub name: &'a str,
    /// The power-up.
    pub power_up: &'a PowerUp,
    /// Its centre.
    pub at: Point,
    /// It is caught as a disc of this radius, in field units.
    pub radius: f64,
}

impl Pickups {
    pub fn states<'a>(
        &'a self,
        time: f64,
        level: &'a Level,
        clock: &Clock,
    ) -> impl Iterator<Item = PickupState<'a>> + use<'a> {
        let share = (clock.end - time) / clock.step_seconds;
        self.falling.iter().filter_map(move |pickup| {
            let (name, power_up) = level.power_ups.at(pickup.power_up)?;
            Some(PickupState {
                name,
                power_up,
                at: Point::of(pickup.at - pickup.moved * share),
                radius: PICKUP_RADIUS,
            })
        })
    }
}
