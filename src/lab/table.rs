//! Every bounce on show, with all its measurements, for a spreadsheet.

use super::Lab;
use crate::analysis::Rebound;
use crate::exchange::{csv_row, csv_text};
use crate::geometry::heading;
use crate::sim::Surface;

impl Lab {
    /// It leaves out the frame's bounces, and whatever is being kept back.
    pub fn bounces_csv(&self) -> Vec<u8> {
        let mut out = csv_row([
            "shot",
            "bounce",
            "ball",
            "with",
            "measured_from",
            "turned_by",
            "seconds",
            "x",
            "y",
            "tilt",
            "incidence",
            "reflection",
            "heading_in",
            "mirror_heading",
            "heading_out",
            "speed_in",
            "speed_out",
            "normal_in",
            "tangential_in",
            "normal_out",
            "tangential_out",
        ]);
        let diagrams = self.diagrams();
        let rows = diagrams.iter().filter(|diagram| !diagram.secrecy.numbers).flat_map(|diagram| {
            let is_shown = |rebound: &&Rebound| {
                rebound.time < diagram.hidden_from && rebound.with != Surface::Wall
            };
            diagram
                .trial
                .rebounds
                .iter()
                .filter(is_shown)
                .zip(1_usize..)
                .map(|(rebound, number)| (diagram.caption.as_deref(), number, rebound))
        });
        for (shot, number, rebound) in rows {
            let Rebound { time, at, incoming, outgoing, .. } = *rebound;
            let words = [
                csv_text(shot.unwrap_or("now")),
                number.to_string(),
                rebound.ball.number().to_string(),
                format!("{:?}", rebound.with).to_lowercase(),
                if self.from_surface { "surface" } else { "normal" }.into(),
                rebound.turns.iter().map(|(rule, _)| *rule).collect::<Vec<_>>().join("; "),
            ];
            let numbers = ([time, at.x, at.y, rebound.tilt()].into_iter())
                .chain(rebound.angles(self.from_surface))
                .chain([incoming, rebound.mirror(), outgoing].map(heading))
                .chain([incoming.length(), outgoing.length()])
                .chain(
                    [incoming, outgoing]
                        .into_iter()
                        .flat_map(|velocity| rebound.parts_of(velocity)),
                );
            out.extend(csv_row(words.into_iter().chain(
                numbers.map(|number| format!("{:.3}", crate::geometry::tidy(number) + 0.0)),
            )));
        }
        out
    }
}
