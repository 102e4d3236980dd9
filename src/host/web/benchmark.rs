//! Lets the benchmarks time the engine in the very program that the site serves.

use std::hint::black_box;

use wasm_bindgen::prelude::*;

use crate::level::Level;
use crate::sim::{Input, World};

#[wasm_bindgen]
pub struct TimedWorld(World);

#[wasm_bindgen]
impl TimedWorld {
    pub fn of_ron(level: &str) -> Result<Self, JsError> {
        Ok(Self(World::new(&Level::from_ron(level)?, 0)?))
    }

    pub fn step(&mut self, steps: u32) {
        (0..steps).for_each(|_| _ = black_box(self.0.step(black_box(Input::default())).len()));
    }
}
