use eframe::egui::{
    self, CursorIcon, Event, Key, Modifiers, PointerButton, Pos2, Response, Ui, vec2,
};
use glam::DVec2;

use super::{Viewport, cursor_for};
use crate::editor::{Cursor, Pointer, Session};
use crate::realtime::Controls;

/// What the pointer has hold of.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Held {
    #[default]
    Nothing,
    Tool(PointerButton),
    Camera(PointerButton, Pos2),
    /// The paddle, with the distance from the pointer to its centre.
    Paddle(f64),
}

impl Viewport {
    pub(super) fn take_input(&mut self, ui: &Ui, response: &Response, session: &mut Session) {
        // Every event is used, not only the frame's last place, so that a fast stroke keeps its shape.
        let (events, modifiers) = ui.input(|input| (input.events.clone(), input.modifiers));
        let is_open = |at: Pos2| {
            response.rect.contains(at)
                && ui.ctx().layer_id_at(at).is_none_or(|layer| layer == ui.layer_id())
                && !self.had_popup
        };
        let presses: Vec<bool> = events
            .iter()
            .map(|event| matches!(event, Event::PointerButton { pos, .. } if is_open(*pos)))
            .collect();
        (self.had_popup, self.was_typing) =
            (ui.ctx().any_popup_open(), ui.ctx().text_edit_focused());
        let mut clicked = false;
        for (index, event) in events.iter().enumerate() {
            match *event {
                Event::PointerButton { pos, button, pressed: true, modifiers }
                    if presses[index] && self.held == Held::Nothing =>
                {
                    ui.memory_mut(|memory| memory.stop_text_input());
                    clicked |= button == PointerButton::Primary;
                    self.press(session, pos, button, modifiers);
                }
                Event::PointerButton { button, pressed: false, .. } => {
                    self.release(session, button)
                }
                Event::PointerMoved(pos) => {
                    // Only a stroke needs the way there. A drag of many blocks is too dear to repeat.
                    let is_stroke = session.tools.is_stroking();
                    if is_stroke || !matches!(events.get(index + 1), Some(Event::PointerMoved(_))) {
                        self.drag(session, pos, modifiers);
                    }
                }
                Event::WindowFocused(false) => {
                    self.held = Held::Nothing;
                    session.release();
                }
                _ => {}
            }
        }
        if response.hovered() {
            self.scroll(ui);
        }
        let place = if self.held == Held::Nothing {
            response.hover_pos()
        } else {
            ui.input(|input| input.pointer.latest_pos())
        };
        self.pointer = place.map(|place| self.camera.view().to_field(place));
        self.drive_paddle(ui, session, clicked);
        if let Some(at) = self.pointer {
            ui.set_cursor_icon(self.cursor(session, at));
        }
    }

    fn pointer_at(&self, place: Pos2, modifiers: Modifiers) -> Pointer {
        let view = self.camera.view();
        Pointer {
            at: view.to_field(place),
            pixel: 1.0 / view.scale,
            erases: self.held == Held::Tool(PointerButton::Secondary),
            picks: modifiers.alt,
            adds: modifiers.shift,
            unsnapped: modifiers.command,
        }
    }

    fn press(
        &mut self,
        session: &mut Session,
        place: Pos2,
        button: PointerButton,
        modifiers: Modifiers,
    ) {
        let at = self.camera.view().to_field(place);
        self.held = match (button, paddle_under(session, at)) {
            (PointerButton::Primary, Some(offset)) => Held::Paddle(offset),
            (PointerButton::Primary, None) => Held::Tool(button),
            (PointerButton::Secondary, _) if session.tools.active.uses_right_button() => {
                Held::Tool(button)
            }
            _ => Held::Camera(button, place),
        };
        if self.held == Held::Tool(button) {
            session.press(self.pointer_at(place, modifiers));
        }
    }

    fn drag(&mut self, session: &mut Session, place: Pos2, modifiers: Modifiers) {
        match &mut self.held {
            Held::Tool(_) => session.drag(self.pointer_at(place, modifiers)),
            Held::Camera(_, last) => self.camera.pan(place - std::mem::replace(last, place)),
            Held::Nothing | Held::Paddle(_) => {}
        }
    }

    fn release(&mut self, session: &mut Session, button: PointerButton) {
        match self.held {
            Held::Tool(held) if held == button => session.release(),
            Held::Paddle(_) if button == PointerButton::Primary => session.run.controls = None,
            Held::Camera(held, _) if held == button => {}
            Held::Nothing | Held::Tool(_) | Held::Paddle(_) | Held::Camera(..) => return,
        }
        self.held = Held::Nothing;
    }

    /// The wheel zooms. Shift turns it into sideways scrolling, and Alt into upright.
    fn scroll(&mut self, ui: &Ui) {
        let (scroll, pinch, pivot, pans) = ui.input(|input| {
            (
                input.smooth_scroll_delta,
                input.zoom_delta(),
                input.pointer.hover_pos(),
                input.modifiers.alt,
            )
        });
        let (pan, wheel) = if pans { (scroll, 0.0) } else { (vec2(scroll.x, 0.0), scroll.y) };
        if pan != egui::Vec2::ZERO {
            self.camera.pan(pan);
        }
        if wheel != 0.0 || pinch != 1.0 {
            self.camera.zoom(f64::from(pinch * (wheel / 250.0).exp()), pivot);
        }
    }

    fn drive_paddle(&mut self, ui: &Ui, session: &mut Session, clicked: bool) {
        let has_keys =
            !ui.ctx().egui_wants_keyboard_input() && ui.input(|input| input.modifiers.is_none());
        let nudges = session.tools.active.selects() && !session.selection().is_empty();
        if has_keys && nudges {
            let presses = |key: Key| ui.input(|input| input.num_presses(key)) as f64;
            let steps = DVec2::new(
                presses(Key::ArrowRight) - presses(Key::ArrowLeft),
                presses(Key::ArrowUp) - presses(Key::ArrowDown),
            );
            if steps != DVec2::ZERO {
                session.nudge_selected(steps * session.tools.lattice.cell / 2.0);
            }
        }
        // A key that went down as part of a shortcut does not steer, even once its modifier is let go.
        ui.input(|input| {
            self.plain_keys.retain(|key| input.key_down(*key));
            self.plain_keys.extend(input.events.iter().filter_map(|event| match event {
                Event::Key { key, pressed: true, repeat: false, modifiers, .. }
                    if has_keys && modifiers.is_none() =>
                {
                    Some(*key)
                }
                _ => None,
            }));
        });
        let is_down = |key: Key| self.plain_keys.contains(&key);
        let holds =
            |letter: Key, arrow: Key| has_keys && (is_down(letter) || (!nudges && is_down(arrow)));
        let push =
            f64::from(holds(Key::D, Key::ArrowRight)) - f64::from(holds(Key::A, Key::ArrowLeft));
        let offset = match self.held {
            Held::Paddle(offset) => Some(offset),
            Held::Nothing | Held::Tool(_) | Held::Camera(..) => {
                session.tools.active.drives_paddle().then_some(0.0)
            }
        };
        let is_pressing =
            clicked || matches!(self.held, Held::Paddle(_) | Held::Tool(PointerButton::Primary));
        let trigger = holds(Key::W, Key::ArrowUp) || (offset.is_some() && is_pressing);
        let run = &mut session.run;
        if run.world().paddle().is_some()
            && (run.controls.is_some() || offset.is_some() || push != 0.0 || trigger)
        {
            // After the keys, the pointer has the paddle back only when it moves.
            let moved = ui.input(|input| input.pointer.delta() != egui::Vec2::ZERO);
            let pointed = ui
                .input(|input| input.pointer.latest_pos())
                .zip(offset)
                .filter(|_| moved || clicked);
            let kept = run.controls.and_then(|controls| controls.target_x).filter(|_| push == 0.0);
            let target_x = pointed
                .map(|(place, offset)| self.camera.view().to_field(place).x + offset)
                .or(kept);
            run.controls = Some(Controls { target_x, push, trigger, fires: false });
        }
    }

    fn cursor(&self, session: &Session, at: DVec2) -> CursorIcon {
        match self.held {
            Held::Camera(..) | Held::Paddle(_) => return CursorIcon::Grabbing,
            Held::Nothing | Held::Tool(_) => {}
        }
        if session.tools.is_idle() && paddle_under(session, at).is_some() {
            return CursorIcon::Grab;
        }
        match session.tools.cursor(at, 1.0 / self.camera.view().scale, session.view()) {
            Cursor::Arrow => CursorIcon::Default,
            Cursor::Crosshair => CursorIcon::Crosshair,
            Cursor::Sideways => CursorIcon::ResizeHorizontal,
            Cursor::Grip(grip) => cursor_for(grip),
        }
    }
}

/// The distance to the paddle's centre, if `at` is on the paddle of a running game.
fn paddle_under(session: &Session, at: DVec2) -> Option<f64> {
    let world = session.run.world();
    let (paddle, bounds) = world.paddle().zip(world.paddle_bounds())?;
    let is_on = bounds.moved(paddle.at.vec()).grown(0.15).contains(at);
    (is_on && !session.run.paused && !session.tools.active.drives_paddle())
        .then_some(paddle.at.x - at.x)
}
